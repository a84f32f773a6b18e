// The files of a Kattis problem package, in the legacy version.
import { createHash } from "node:crypto";
import { statementOf, toLatex, toWebPage } from "../render/statement.ts";
import { type Test, testOf } from "../solvers/diagnose/answer_key.ts";
import { misreadingsOf } from "../solvers/diagnose/catalogue.ts";
import { misreadOutput } from "../solvers/diagnose/runner.ts";
import {
  type ContestTest,
  contestTests,
  packageLimits,
} from "../solvers/diagnose/test_files.ts";
import { printable } from "../solvers/engine/text.ts";
import type { JudgeLimits, Puzzle } from "../solvers/engine/types.ts";
import { expectedOutput, printsPath } from "../solvers/format/output.ts";
import { judgeScript } from "./bundle/scripts.ts";
import type { Invocation } from "./command.ts";
import { hasSameTokens, solutionsIn } from "./programs/verdict.ts";
import type { NewFile } from "./runtime/files.ts";

/** A file's path in the package, and the file. */
type Entry = readonly [string, NewFile];

export type PackageTest = ContestTest & Test;

export interface ProblemPackage {
  readonly tests: readonly PackageTest[];
  readonly limits: JudgeLimits;
  /** Whether answers are paths, which an output validator must replay. */
  readonly hasPaths: boolean;
  readonly files: ReadonlyMap<string, NewFile>;
}

/** Node cannot start under `verifyproblem` with the memory that `judge` allows. */
const MEGABYTES = 2048;
const TIME_MULTIPLIER = 2;
/** So far below a whole second, a time comes to it whether rounded up or to the nearest. */
const ROUNDING_SECONDS = 0.45;

const BUILD = "#!/bin/sh\n# The script is ready to run.\n";
const RUN = `#!/bin/sh
node=$(command -v node || command -v nodejs) || {
  echo "This validator needs Node.js; install it on the judging machine." >&2
  exit 1
}
set -- "$(dirname "$0")/validate.cjs" "$@"
# Node 24 and later cannot start their compiler in a small address space.
[ "$(ulimit -v)" = unlimited ] || set -- --jitless "$@"
exec "$node" "$@"
`;

function file(path: string, content: string | Uint8Array): Entry {
  return [path, { content }];
}

/** The tests with their answers. Each catches only what its wrong program shows. */
function packageTests(
  { puzzle, maxStates }: Invocation,
  seed: number,
): PackageTest[] {
  const shown = new Set<string>();
  return contestTests(puzzle, { seed }).map((planned) => {
    const test = testOf(planned.levels, "full", maxStates);
    const catches = planned.catches.filter((name) => {
      if (shown.has(name)) return true;
      const output = misreadOutput(test.levels, name);
      const isWrong = !hasSameTokens(output, expectedOutput(test, output));
      if (isWrong) shown.add(name);
      return isWrong;
    });
    return { ...planned, ...test, catches };
  });
}

function testFiles(test: PackageTest): Entry[] {
  const { name, sample, description, catches, input, expected } = test;
  const stem = `data/${sample ? "sample" : "secret"}/${name}`;
  const caught = catches.length > 0 ? ` Catches: ${catches.join(", ")}.` : "";
  return [
    file(`${stem}.in`, input),
    file(`${stem}.ans`, expected),
    file(
      `${stem}.desc`,
      `${printable(description.replace(/\.?$/, ".") + caught)}\n`,
    ),
  ];
}

/** A name-based UUID, so that the same tests are the same problem. */
function uuidOf({ name }: Puzzle, tests: readonly Test[]): string {
  const hash = createHash("sha1").update(name);
  for (const { input, expected } of tests) hash.update(input).update(expected);
  return hash.digest("hex").replace(
    /(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/,
    "$1-$2-5$3-8$4-$5",
  );
}

/** The statement and the settings. */
export function problemFiles(
  puzzle: Puzzle,
  { tests, limits, hasPaths }: Omit<ProblemPackage, "files">,
): Entry[] {
  const statement = statementOf(puzzle);
  const samples = tests.filter((test) => test.sample).map((test) => ({
    input: new TextDecoder().decode(test.input),
    answer: test.expected,
  }));
  const origin = puzzle.about?.origin;
  const yaml = [
    `name: ${JSON.stringify(printable(statement.title))}`,
    `uuid: ${uuidOf(puzzle, tests)}`,
    ...origin ? [`source: ${JSON.stringify(printable(origin))}`] : [],
    hasPaths ? "validation: custom" : "validator_flags: case_sensitive",
    "limits:",
    "  # Node reserves about this much address space, which verifyproblem counts.",
    `  memory: ${limits.megabytes}`,
    `  # With submissions/accepted/time_limit.js, this makes ${limits.seconds} s.`,
    `  time_multiplier: ${TIME_MULTIPLIER}`,
    "",
  ];
  return [
    file("problem.yaml", yaml.join("\n")),
    file(".timelimit", `${limits.seconds}\n`),
    file("problem_statement/problem.en.tex", toLatex(statement)),
    file("problem.html", toWebPage(statement, samples, limits)),
  ];
}

/** A folder with its own scripts, which needs no language that a judge may lack. */
async function validatorFiles(
  invocation: Invocation,
  kind: "input" | "output",
): Promise<Entry[]> {
  const folder = `${kind}_validators/${kind}_validator`;
  const entry = kind === "input" ? "validator" : "output_validator";
  return [
    [`${folder}/build`, { content: BUILD, isExecutable: true }],
    [`${folder}/run`, { content: RUN, isExecutable: true }],
    file(`${folder}/validate.cjs`, await judgeScript(invocation, entry)),
  ];
}

/** This version of the format has no time limit but the one that Kattis derives. */
async function acceptedFiles(
  invocation: Invocation,
  { seconds }: JudgeLimits,
): Promise<Entry[]> {
  const solver = await judgeScript(invocation, "solver");
  const microseconds = 1e6 * (seconds - ROUNDING_SECONDS) / TIME_MULTIPLIER;
  const slowed =
    `// Kattis derives the time limit from the slowest accepted submission. This is the
// solver, kept busy for as long as makes that limit ${seconds} s on any machine.
process.on("exit", () => {
  const used = ({ user, system }) => user + system;
  while (used(process.cpuUsage()) < ${Math.round(microseconds)});
});
`;
  return [
    file("submissions/accepted/fewest.js", solver),
    file("submissions/accepted/time_limit.js", slowed + solver),
  ];
}

/** A submission for each misreading that a test catches. */
async function wrongFiles(
  invocation: Invocation,
  tests: readonly PackageTest[],
): Promise<Entry[]> {
  const script = await judgeScript(invocation, "wrong");
  const caught = new Set(tests.flatMap(({ catches }) => catches));
  const comment = (text: string): string => `// ${printable(text)}\n`;
  return misreadingsOf(invocation.puzzle).filter(({ name }) => caught.has(name))
    .map(({ name, belief, truth }) =>
      file(
        `submissions/wrong_answer/${name.replace(/[^\w-]|^-/g, "_")}.js`,
        comment(`Acts as if ${belief}.`) + comment(truth) +
          `globalThis.misreading = ${JSON.stringify(name)};\n${script}`,
      )
    );
}

export async function problemPackage(
  invocation: Invocation,
  seed: number,
): Promise<ProblemPackage> {
  const { puzzle } = invocation;
  // It refuses a puzzle whose output is not known, which is better done first.
  statementOf(puzzle);
  const tests = packageTests(invocation, seed);
  const hasPaths = tests.some(({ levels, best }) =>
    levels.some((level, i) => printsPath(level, best[i]))
  );
  const unread = hasPaths &&
    tests.find(({ levels, expected }) => !solutionsIn(levels, expected));
  if (unread) {
    throw new TypeError(
      `${puzzle.name}: the paths in the answers to ${unread.name} cannot be read ` +
        "back and replayed; add pathIn(text, level), which returns the moves",
    );
  }
  const seconds = Math.ceil(packageLimits(puzzle).seconds);
  const problem = {
    tests,
    hasPaths,
    limits: { seconds, megabytes: MEGABYTES },
  };
  const programs = await Promise.all([
    validatorFiles(invocation, "input"),
    hasPaths ? validatorFiles(invocation, "output") : [],
    acceptedFiles(invocation, problem.limits),
    wrongFiles(invocation, tests),
  ]);
  const files = new Map([
    ...problemFiles(puzzle, problem),
    ...tests.flatMap(testFiles),
    ...programs.flat(),
  ]);
  return { ...problem, files };
}
