// The tests that `judge` runs: a package's, or those that a user gives to --tests.
import { dirname, join, parse, relative, sep } from "node:path";
import { type Test, testOf } from "../../solvers/diagnose/answer_key.ts";
import type { MapPool } from "../../solvers/diagnose/pool.ts";
import { contestFiles } from "../../solvers/diagnose/test_files.ts";
import { StateBudgetError } from "../../solvers/engine/search.ts";
import { printable, quote } from "../../solvers/engine/text.ts";
import type { Level } from "../../solvers/engine/types.ts";
import {
  expectedOutput,
  splitCases,
  squeezed,
} from "../../solvers/format/output.ts";
import { InputError } from "../../solvers/format/problems.ts";
import { parseCases } from "../../solvers/format/reader.ts";
import { type Invocation, UsageError } from "../command.ts";
import { tell } from "../output.ts";
import { solutionsIn, wrongCases } from "../programs/verdict.ts";
import { filesAt, kindOf, readFile, readText } from "../runtime/files.ts";

export interface NamedTest extends Test {
  readonly name: string;
  /** If the user's answer file is not our output: ours, and where they part. */
  readonly dispute?: { readonly ours: Test; readonly case?: number };
}

export function packageTests(pool: MapPool, maxStates?: number): NamedTest[] {
  return contestFiles(pool).map(({ name, levels }) => ({
    name,
    ...testOf(levels, "full", maxStates),
  }));
}

function describeDifference(ours: Test, theirs: string, at?: number): string {
  if (at === undefined) return "more follows the last case";
  const [given, wanted] = [theirs, ours.expected].map((output) => {
    const text = splitCases(ours, output).cases[at - 1];
    return text === undefined ? "missing" : quote(squeezed(text));
  });
  return `case ${at} is ${given}, and ours is ${wanted}`;
}

/** The file's cases. The user's answers stand even where ours differ. */
function casesIn(
  { puzzle, maxStates }: Invocation,
  path: string,
  { input, expected }: Pick<Test, "input" | "expected">,
): Pick<NamedTest, "levels" | "best" | "dispute"> {
  const warn = (what: string): void =>
    tell("warning", `"${printable(path)}" ${what}`);
  // Any path is right that is as good as the one in the file.
  const theirs = (levels: readonly Level[]): Test["best"] =>
    puzzle.answer && solutionsIn(levels, expected) || [];
  let cases: Level[] = [];
  try {
    cases = parseCases(puzzle, input);
    if (cases.length === 0) return { levels: [], best: [] };
    const solved = testOf(cases, "light", maxStates);
    const ours = { ...solved, expected: expectedOutput(solved, expected) };
    const { levels, best } = ours;
    if (squeezed(ours.expected) === squeezed(expected)) return { levels, best };
    const at = wrongCases(ours, expected).at(0);
    const difference = describeDifference(ours, expected, at);
    warn(`has answers that are not ours (${difference}); yours are used`);
    return { levels, best: theirs(levels), dispute: { ours, case: at } };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof StateBudgetError)) {
      throw error;
    }
    const best = theirs(cases);
    if (best.length > 0) return { levels: cases, best };
    warn(`is used whole, with no case numbers: ${error.message}`);
    return { levels: [], best: [] };
  }
}

const INPUT_FOLDER = /^(in|inputs?)$/i;
const ANSWER_FOLDERS = ["out", "output", "outputs", "ans", "answers"];

/** The places where an input's answers may be, or none if it is no input. */
function answerPaths(path: string): string[] {
  const { dir, name, ext } = parse(path);
  const own = [`${name}.ans`, `${name}.out`];
  const beside = own.map((file) => join(dir, file));
  if (!INPUT_FOLDER.test(parse(dir).base) || [".ans", ".out"].includes(ext)) {
    return ext === ".in" ? beside : [];
  }
  const names = [...own, name + ext, name.replace(/^in(put)?/, "out$1") + ext];
  const apart = ANSWER_FOLDERS.flatMap((folder) =>
    names.map((file) => join(dirname(dir), folder, file))
  );
  return [...apart, ...beside];
}

/** The test's name: its path, less its ending and its in/ folder. */
function nameOf(folder: string, path: string): string {
  const { dir, name } = parse(relative(folder, path));
  const parts = dir.split(sep).filter((part) => !INPUT_FOLDER.test(part));
  return join(...parts, name);
}

/** Each `.in` file with its `.ans` or `.out`, and each file of in/ with that of out/. */
export function ownTests(invocation: Invocation, folder: string): NamedTest[] {
  const inputs = filesAt(folder, "follow")
    .filter((path) => answerPaths(path).length > 0);
  if (inputs.length === 0) {
    throw new UsageError(
      "--tests takes a folder of .in and .ans files, or one that holds in/ " +
        `and out/; ${quote(folder)} has no .in file and nothing in in/`,
    );
  }
  return inputs.map((path) => {
    const places = answerPaths(path);
    const answers = places.find(kindOf);
    if (!answers) {
      const [input, first] = [path, places[0]].map(printable);
      throw new UsageError(`"${input}" has no answers, such as "${first}"`);
    }
    const test = { input: readFile(path), expected: readText(answers) };
    const cases = casesIn(invocation, path, test);
    return { name: nameOf(folder, path), ...cases, ...test };
  });
}
