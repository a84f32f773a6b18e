import { editDistance } from "../suggest.ts";
import type { Run } from "./child.ts";

export type Fault =
  | "wrong answer"
  | "crash"
  | "time-out"
  | "output flood"
  | "missing lines"
  | "extra lines"
  | "spelling or whitespace";

/** The output's lines. Like a judge, it does not insist on the last line end. */
export function linesOf(output: string): string[] {
  const lines = output.split(Deno.build.os === "windows" ? /\r?\n/ : "\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** How many answers, from the first, are exactly right. */
export function rightSoFar(expected: readonly string[], run: Run): number {
  const actual = linesOf(run.stdout);
  const wrong = expected.findIndex((line, i) => line !== actual[i]);
  return wrong < 0 ? expected.length : wrong;
}

/** Whether a line gives the expected answer, however it is spelled. */
function meansTheSame(expected: string, actual: string): boolean {
  const answer = actual.replace(/^\s*case\s*#?\d+\s*:/i, "").trim();
  if (/\d/.test(expected)) {
    return /^[-+]?\d+(\.0*)?$/.test(answer) &&
      Number(answer) === Number(expected);
  }
  const letters = (line: string): string =>
    line.toLowerCase().replace(/[^a-z]/g, "").slice(0, 80);
  const wanted = letters(expected);
  return editDistance(wanted, letters(answer)) <= wanted.length / 4;
}

/** What is wrong with a run, if anything. */
export function faultOf(
  expected: readonly string[],
  run: Run,
): Fault | undefined {
  if (run.stopped) return run.stopped === "time" ? "time-out" : "output flood";
  if (!run.status.success) return "crash";
  const lines = linesOf(run.stdout);
  const sameLength = lines.length === expected.length;
  if (sameLength && lines.every((line, i) => line === expected[i])) return;
  const answers = lines.filter((line) => line.trim() !== "");
  const squeezed = (all: readonly string[]): string =>
    all.join(" ").trim().replace(/\s+/g, " ");
  if (squeezed(answers) === squeezed(expected)) return "spelling or whitespace";
  if (answers.length < expected.length) return "missing lines";
  if (answers.length > expected.length) return "extra lines";
  return answers.every((line, i) => meansTheSame(expected[i], line))
    ? "spelling or whitespace"
    : "wrong answer";
}
