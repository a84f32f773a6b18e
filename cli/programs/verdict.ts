// Compares a program's output with the right one. A package's validator does so too.
import { levenshteinDistance } from "@std/text/levenshtein-distance";
import type { Test } from "../../solvers/diagnose/answer_key.ts";
import {
  answerText,
  type Outcome,
  printsPath,
} from "../../solvers/engine/solve.ts";
import type { Level } from "../../solvers/engine/types.ts";
import {
  filledLines,
  solutionIn,
  splitCases,
  squeezed,
} from "../../solvers/format/output.ts";
import type { MeasuredRun } from "./monitor.ts";

export type Fault =
  | "wrong answer"
  | "crash"
  | "time-out"
  | "out of memory"
  | "output flood"
  | "missing lines"
  | "extra lines"
  | "spelling or whitespace";

const STOPPED = {
  time: "time-out",
  memory: "out of memory",
  flood: "output flood",
} as const;
const ALLOCATION_FAILED =
  /std::bad_alloc|OutOfMemoryError|^MemoryError|heap out of memory|^memory allocation of|runtime: out of memory/m;

/** The most lines that one case's answer is looked for in. */
const MOST_ANSWER_LINES = 1000;

/** As a contest system compares: by letter case too, and with only ASCII for space. */
export function hasSameTokens(one: string, other: string): boolean {
  const tokens = (text: string): string =>
    ` ${text} `.replace(/[\t-\r ]+/g, " ");
  return tokens(one) === tokens(other);
}

/** The solutions that an answer file with paths stands for, if each is legal. */
export function solutionsIn(
  levels: readonly Level[],
  answers: string,
): Outcome[] | undefined {
  const lines = filledLines(answers);
  const unsolved = { moves: null, cost: null };
  const solutions: Outcome[] = [];
  for (const [index, level] of levels.entries()) {
    const lost = squeezed(answerText(level, unsolved, index + 1));
    let [found, length] = [undefined as Outcome | undefined, 0];
    for (; length <= Math.min(lines.length, MOST_ANSWER_LINES); length++) {
      const text = lines.slice(0, length).join("\n");
      found = squeezed(text) === lost
        ? unsolved
        : solutionIn(level, text, index + 1);
      if (found) break;
    }
    if (!found) return;
    solutions.push(found);
    lines.splice(0, length);
  }
  return lines.length === 0 ? solutions : undefined;
}

/** Whether a text gives the expected answer, however it is spelled. */
function meansTheSame(expected: string, actual: string): boolean {
  const [wanted, given] = [expected, actual]
    .map((text) => text.replace(/^\s*case\s*#?\s*\d+\s*:/i, ""));
  const numbers = (text: string): string =>
    text.match(/-?\d+(\.\d+)?/g)?.map(Number).join() ?? "";
  if (numbers(wanted) !== numbers(given)) return false;
  const letters = (text: string): string =>
    text.toLowerCase().replace(/[^a-z]/g, "").slice(0, 80);
  return numbers(wanted) !== "" ||
    levenshteinDistance(letters(wanted), letters(given)) <=
      letters(wanted).length / 4;
}

/** What is wrong with a run, if anything. With `tokens`, whitespace is forgiven. */
export function faultOf(
  test: Test,
  { stopped, status, stdout, stderr }: MeasuredRun,
  { tokens = false } = {},
): Fault | undefined {
  const { levels, best, expected } = test;
  if (stopped) return STOPPED[stopped];
  const isRight = linesOf(stdout).join("\n") === linesOf(expected).join("\n") ||
    tokens && hasSameTokens(stdout, expected);
  if (isRight && status.success) return;
  // Java and Python end with status 0 when it is only a thread that fails.
  if (ALLOCATION_FAILED.test(stderr)) return "out of memory";
  if (!status.success) return "crash";
  if (squeezed(stdout) === squeezed(expected)) return "spelling or whitespace";
  if (levels.length === 0) return "wrong answer";
  const { cases, surplus } = splitCases(test, stdout);
  if (cases.length < levels.length) return "missing lines";
  if (surplus) return "extra lines";
  const right = splitCases(test, expected).cases;
  // In a path, one letter amiss is another answer.
  const isAlike = (text: string, i: number): boolean =>
    best[i] && printsPath(levels[i], best[i])
      ? squeezed(text) === squeezed(right[i] ?? "")
      : meansTheSame(right[i] ?? "", text);
  return cases.every(isAlike) ? "spelling or whitespace" : "wrong answer";
}

/** The numbers, from 1, of the cases whose answers are wrong or missing. */
export function wrongCases(test: Test, stdout: string): number[] {
  const actual = splitCases(test, stdout).cases;
  return splitCases(test, test.expected).cases.flatMap((text, i) =>
    squeezed(text) === squeezed(actual[i] ?? "") ? [] : [i + 1]
  );
}

/** The output's lines. Like a judge, it does not insist on the last line end. */
export function linesOf(output: string): string[] {
  const lines = output.split("\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}
