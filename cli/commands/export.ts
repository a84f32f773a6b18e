// `export` writes a Kattis problem package, in the format's legacy version.
import { strToU8, zipSync } from "fflate";
import { basename, join } from "node:path";
import { createHash } from "node:crypto";
import { statementOf, toLatex, toWebPage } from "../../render/statement.ts";
import { wrap } from "../../render/wrap.ts";
import { type Test, testOf } from "../../solvers/diagnose/answer_key.ts";
import { misreadingsOf } from "../../solvers/diagnose/catalogue.ts";
import { misreadOutput } from "../../solvers/diagnose/mutant.ts";
import {
  type ContestTest,
  contestTests,
  packageLimits,
} from "../../solvers/diagnose/test_files.ts";
import { printsPath } from "../../solvers/engine/solve.ts";
import { count, printable, quote } from "../../solvers/engine/text.ts";
import type { JudgeLimits, Puzzle } from "../../solvers/engine/types.ts";
import { expectedOutput } from "../../solvers/format/output.ts";
import { judgeScript } from "../bundle/scripts.ts";
import { type Invocation, type Usage, UsageError } from "../command.ts";
import { print, showProgress, tell } from "../output.ts";
import { hasSameTokens, solutionsIn } from "../programs/verdict.ts";
import {
  createFiles,
  kindOf,
  listFolder,
  type NewFile,
  physicalPath,
} from "../runtime/files.ts";
import { permit } from "../runtime/system.ts";

export const usage: Usage = {
  flags: {
    "--seed N": "the seed (default 1)",
    "--zip": "also write FOLDER.zip, to upload",
  },
  operands: "FOLDER",
  mostOperands: 1,
  permissions: ["read", "write", "run"],
  notes: [
    "The package is in Kattis's legacy format, which DOMjudge imports too. " +
    "The folder must be new or empty.",
  ],
};

const JURY_NEEDS =
  "DOMjudge runs the jury's submissions only if JavaScript is " +
  "enabled there, and nodejs is installed in its chroot.";
const VALIDATOR_NEEDS = "the output validator needs Node, which a default " +
  "DOMjudge lacks. Before you import this, install nodejs on each judgehost, " +
  'as with "sudo apt install nodejs"';
/** A zip file's code for the system whose file modes it holds. */
const UNIX = 3;
const MODES = { plain: 0o100644, executable: 0o100755 };

/** `folder` is where the user's words lead. */
function refuseToOverwrite(words: string, folder: string, zip?: string): void {
  const kind = kindOf(folder);
  if (kind === "file" || kind && listFolder(folder).length > 0) {
    const what = kind === "file" ? "is a file" : "has files in it";
    throw new UsageError(`${quote(words)} ${what}; name a new folder`);
  }
  if (zip && kindOf(zip)) {
    const advice = "move it, or name another folder";
    throw new UsageError(`"${printable(zip)}" exists; ${advice}`);
  }
}

/** Dated alike, so that a seed gives one archive. */
function zipped(files: readonly NewFile[]): Uint8Array {
  const entries = files.map(([path, content, kind]) => [path, [
    typeof content === "string" ? strToU8(content) : content,
    { os: UNIX, attrs: MODES[kind ?? "plain"] << 16 },
  ]]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(1980, 0, 2) });
}

/** Each misreading is listed under the first test that catches it. */
function describeTests(tests: readonly PackageTest[]): string {
  const caught = new Set<string>();
  return tests.map(({ stem, description, catches }) => {
    const fresh = catches.filter((misreading) => !caught.has(misreading));
    for (const misreading of fresh) caught.add(misreading);
    const again = catches.length - fresh.length;
    const names = [...fresh, ...again > 0 ? [`${again} named above`] : []];
    const list = names.length > 0 ? [`catches: ${names.join(", ")}`] : [];
    const lines = [description, ...list].map((one) => wrap(printable(one), 2));
    return `${stem}\n${lines.join("\n")}\n`;
  }).join("");
}

/** What the user should know or mend before using the package. */
function warningsOf(
  { puzzle: { about, format, misreadings = [] }, module }: Invocation,
  { hasPaths, caught }: Problem,
  name: string,
): string[] {
  // A built-in catalogue also covers readings that were not chosen.
  const own = module ? misreadings.map(({ name }) => name) : [];
  const missed = own.filter((name) => !caught.has(name));
  return [
    hasPaths && VALIDATOR_NEEDS,
    !about && 'the statement has no rules; give the puzzle an "about"',
    format.read && !about?.input &&
    'the statement does not describe a case; set "about.input"',
    missed.length > 0 && printable(`no test catches ${missed.join(", ")}`),
    !/^[a-z0-9]+$/.test(name) &&
    "Kattis's tools take the folder's name for the problem's, and allow only " +
      `a to z and digits; rename ${quote(name)} before you use them`,
  ].filter((warning) => typeof warning === "string");
}

export async function run(invocation: Invocation): Promise<void> {
  const { puzzle, operands: [words], flags } = invocation;
  if (!words) {
    throw new UsageError("name the folder to write, after the puzzle");
  }
  const seed = flags.wholeNumber("seed", 0) ?? 1;
  permit("export", usage.permissions!);
  const folder = physicalPath(words);
  const archive = flags.has("zip") ? `${folder}.zip` : undefined;
  refuseToOverwrite(words, folder, archive);

  showProgress("making the tests");
  const problem = problemOf(invocation, seed);
  const { tests, limits, caught } = problem;
  const programs = await programFiles(invocation, problem);
  const files = [...problemFiles(puzzle, problem), ...programs];
  const placed = files
    .map(([path, ...rest]): NewFile => [join(folder, path), ...rest]);
  if (archive) placed.push([archive, zipped(files)]);
  // That took a while, and files may have come meanwhile.
  refuseToOverwrite(words, folder, archive);
  await createFiles(placed);

  print(
    `${describeTests(tests)}\n${wrap(JURY_NEEDS)}\n` +
      `${count(tests.length, "test")} catch ` +
      `${count(caught.size, "misreading")}. ` +
      `The limits are ${limits.seconds} s and ${limits.megabytes} MB.\n`,
  );
  for (const warning of warningsOf(invocation, problem, basename(folder))) {
    tell("warning", warning);
  }
}

/** `stem` is its path below data/, less the ending. */
type PackageTest = ContestTest & Test & { readonly stem: string };

interface Problem {
  /** The names of the misreadings that some test catches. */
  readonly caught: ReadonlySet<string>;
  readonly tests: readonly PackageTest[];
  readonly limits: JudgeLimits;
  /** Whether answers are paths, which an output validator must replay. */
  readonly hasPaths: boolean;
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

/** Each test is said to catch only what the wrong program that is written shows. */
function problemOf({ puzzle, maxStates }: Invocation, seed: number): Problem {
  // It refuses a puzzle whose output is not known, which is better done first.
  statementOf(puzzle);
  const caught = new Set<string>();
  const tests = contestTests(puzzle, { seed }).map((planned) => {
    const test = testOf(planned.levels, "full", maxStates);
    for (const name of planned.catches.filter((name) => !caught.has(name))) {
      const said = misreadOutput(test.levels, name);
      if (!hasSameTokens(said, expectedOutput(test, said))) caught.add(name);
    }
    const catches = planned.catches.filter((name) => caught.has(name));
    const stem = `${planned.sample ? "sample" : "secret"}/${planned.name}`;
    return { ...planned, ...test, catches, stem };
  });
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
  return { tests, caught, hasPaths, limits: { seconds, megabytes: MEGABYTES } };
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

/** The settings, the statement and the tests. */
export function problemFiles(
  puzzle: Puzzle,
  { tests, limits, hasPaths }: Problem,
): NewFile[] {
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
    ["problem.yaml", yaml.join("\n")],
    [".timelimit", `${limits.seconds}\n`],
    ["problem_statement/problem.en.tex", toLatex(statement)],
    ["problem.html", toWebPage(statement, samples, limits)],
    ...tests.flatMap(({ stem, description, catches, ...test }): NewFile[] => {
      const caught = catches[0] ? ` Catches: ${catches.join(", ")}.` : "";
      return [
        [`data/${stem}.in`, test.input],
        [`data/${stem}.ans`, test.expected],
        [`data/${stem}.desc`, `${printable(description + caught)}\n`],
      ];
    }),
  ];
}

/** The validators, the accepted submissions, and a wrong one for each misreading caught. */
async function programFiles(
  invocation: Invocation,
  { limits: { seconds }, hasPaths, caught }: Problem,
): Promise<NewFile[]> {
  const [input, output, solver, wrong] = await Promise.all([
    judgeScript(invocation, "validator"),
    hasPaths && judgeScript(invocation, "output_validator"),
    judgeScript(invocation, "solver"),
    judgeScript(invocation, "wrong"),
  ]);
  // This version of the format has no time limit but the one that Kattis derives.
  const microseconds = 1e6 * (seconds - ROUNDING_SECONDS) / TIME_MULTIPLIER;
  const slowed =
    `// Kattis derives the time limit from the slowest accepted submission. This is the
// solver, kept busy for as long as makes that limit ${seconds} s on any machine.
process.on("exit", () => {
  const used = ({ user, system }) => user + system;
  while (used(process.cpuUsage()) < ${Math.round(microseconds)});
});
`;
  const files: NewFile[] = [
    ["submissions/accepted/fewest.js", solver],
    ["submissions/accepted/time_limit.js", slowed + solver],
  ];
  // A validator has its own scripts, and so needs no language that a judge may lack.
  for (const [kind, script] of Object.entries({ input, output })) {
    if (!script) continue;
    const folder = `${kind}_validators/${kind}_validator`;
    files.push(
      [`${folder}/build`, BUILD, "executable"],
      [`${folder}/run`, RUN, "executable"],
      [`${folder}/validate.cjs`, script],
    );
  }
  for (const { name, belief, truth } of misreadingsOf(invocation.puzzle)) {
    if (!caught.has(name)) continue;
    const script =
      `// Acts as if ${printable(belief)}.\n// ${printable(truth)}\n` +
      `globalThis.misreading = ${JSON.stringify(name)};\n${wrong}`;
    files.push([`submissions/wrong_answer/${name}.js`, script]);
  }
  return files;
}
