// `export` writes a Kattis problem package, in the format's legacy version.
import { strToU8, zipSync } from "fflate";
import { basename, join } from "node:path";
import { createHash } from "node:crypto";
import { statementOf, toLatex, toWebPage } from "../../render/statement.ts";
import { wrap } from "../../render/wrap.ts";
import { type Test, testOf } from "../../solvers/diagnose/answer_key.ts";
import { misreadingsOf } from "../../solvers/diagnose/catalogue.ts";
import { misreadOutput } from "../../solvers/diagnose/runner.ts";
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
function refuseToOverwrite(
  words: string,
  folder: string,
  archive: string | undefined,
): void {
  const kind = kindOf(folder);
  if (kind === "file" || kind && listFolder(folder).length > 0) {
    const what = kind === "file" ? "is a file" : "has files in it";
    throw new UsageError(`${quote(words)} ${what}; name a new folder`);
  }
  if (archive && kindOf(archive)) {
    throw new UsageError(
      `"${printable(archive)}" exists; move it, or name another folder`,
    );
  }
}

/** Dated alike, so that a seed gives one archive. */
function zipped(files: readonly PackageFile[]): Uint8Array {
  const entries = files.map(([path, { content, isExecutable }]) => [path, [
    typeof content === "string" ? strToU8(content) : content,
    { os: UNIX, attrs: MODES[isExecutable ? "executable" : "plain"] << 16 },
  ]]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(1980, 0, 2) });
}

/** Each misreading is listed under the first test that catches it. */
function describeTests(tests: readonly PackageTest[]): string {
  const caught = new Set<string>();
  return tests.map(({ name, sample, description, catches }) => {
    const fresh = catches.filter((misreading) => !caught.has(misreading));
    for (const misreading of fresh) caught.add(misreading);
    const again = catches.length - fresh.length;
    const names = [...fresh, ...again > 0 ? [`${again} named above`] : []];
    const list = names.length > 0 ? [`catches: ${names.join(", ")}`] : [];
    const lines = [description, ...list].map((text) =>
      wrap(printable(text), 2)
    );
    return `${sample ? "sample" : "secret"}/${name}\n${lines.join("\n")}\n`;
  }).join("");
}

function warnOfGaps(
  { puzzle }: Invocation,
  folder: string,
  missed: readonly string[],
): void {
  if (!puzzle.about) {
    tell("warning", 'the statement has no rules; give the puzzle an "about"');
  }
  if (puzzle.format.read && !puzzle.about?.input) {
    tell(
      "warning",
      'the statement does not describe a case; set "about.input"',
    );
  }
  if (missed.length > 0) {
    tell("warning", printable(`no test catches ${missed.join(", ")}`));
  }
  const name = basename(folder);
  if (/^[a-z0-9]+$/.test(name)) return;
  tell(
    "warning",
    "Kattis's tools take the folder's name for the problem's, and allow only " +
      `a to z and digits; rename ${quote(name)} before you use them`,
  );
}

export async function run(invocation: Invocation): Promise<void> {
  const { puzzle, operands: [words], flags } = invocation;
  if (!words) {
    throw new UsageError("name the folder to write, after the puzzle");
  }
  const seed = flags.wholeNumber("seed", 0) ?? 1;
  for (const name of usage.permissions!) permit("export", name);
  const folder = physicalPath(words);
  const archive = flags.has("zip") ? `${folder}.zip` : undefined;
  refuseToOverwrite(words, folder, archive);

  showProgress("making the tests");
  const problem = problemOf(invocation, seed);
  const { tests, limits, hasPaths } = problem;
  const caught = new Set(tests.flatMap((test) => test.catches));
  const files = [
    ...problemFiles(puzzle, problem),
    ...await programFiles(invocation, problem, caught),
  ];
  const placed = new Map(files.map(([at, file]) => [join(folder, at), file]));
  if (archive) placed.set(archive, { content: zipped(files) });
  // That took a while, and files may have come meanwhile.
  refuseToOverwrite(words, folder, archive);
  await createFiles(placed);

  print(
    `${describeTests(tests)}\n${wrap(JURY_NEEDS)}\n` +
      `${count(tests.length, "test")} catch ` +
      `${count(caught.size, "misreading")}. ` +
      `The limits are ${limits.seconds} s and ${limits.megabytes} MB.\n`,
  );
  if (hasPaths) tell("warning", VALIDATOR_NEEDS);
  // A built-in catalogue also covers readings that were not chosen.
  const own = invocation.module
    ? puzzle.misreadings?.map(({ name }) => name) ?? []
    : [];
  warnOfGaps(invocation, folder, own.filter((name) => !caught.has(name)));
}

/** A file's path in the package, and the file. */
type PackageFile = readonly [string, NewFile];

type PackageTest = ContestTest & Test;

interface Problem {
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

function file(path: string, content: string | Uint8Array): PackageFile {
  return [path, { content }];
}

/** Each test is said to catch only what the wrong program that is written shows. */
function problemOf({ puzzle, maxStates }: Invocation, seed: number): Problem {
  // It refuses a puzzle whose output is not known, which is better done first.
  statementOf(puzzle);
  const shown = new Set<string>();
  const tests = contestTests(puzzle, { seed }).map((planned) => {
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
  return { tests, hasPaths, limits: { seconds, megabytes: MEGABYTES } };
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
): PackageFile[] {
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
    ...tests.flatMap(({ name, sample, description, catches, ...test }) => {
      const stem = `data/${sample ? "sample" : "secret"}/${name}`;
      const caught = catches[0] ? ` Catches: ${catches.join(", ")}.` : "";
      return [
        file(`${stem}.in`, test.input),
        file(`${stem}.ans`, test.expected),
        file(`${stem}.desc`, `${printable(description + caught)}\n`),
      ];
    }),
  ];
}

/** The validators, the accepted submissions, and a wrong one for each misreading caught. */
async function programFiles(
  invocation: Invocation,
  { limits: { seconds }, hasPaths }: Problem,
  caught: ReadonlySet<string>,
): Promise<PackageFile[]> {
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
  const files = [
    file("submissions/accepted/fewest.js", solver),
    file("submissions/accepted/time_limit.js", slowed + solver),
  ];
  // A validator has its own scripts, and so needs no language that a judge may lack.
  for (const [kind, script] of Object.entries({ input, output })) {
    if (!script) continue;
    const folder = `${kind}_validators/${kind}_validator`;
    files.push(
      [`${folder}/build`, { content: BUILD, isExecutable: true }],
      [`${folder}/run`, { content: RUN, isExecutable: true }],
      file(`${folder}/validate.cjs`, script),
    );
  }
  for (const { name, belief, truth } of misreadingsOf(invocation.puzzle)) {
    if (!caught.has(name)) continue;
    const script =
      `// Acts as if ${printable(belief)}.\n// ${printable(truth)}\n` +
      `globalThis.misreading = ${JSON.stringify(name)};\n${wrong}`;
    files.push(file(`submissions/wrong_answer/${name}.js`, script));
  }
  return files;
}
