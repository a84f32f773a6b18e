import { toText } from "../../render/text.ts";
import { wrap } from "../../render/wrap.ts";
import { count, printable } from "../../solvers/core/words.ts";
import { usesColour } from "../output.ts";
import type { Finding } from "./trials.ts";
import { type Fault, linesOf } from "./verdict.ts";

const MOST_LINES_SHOWN = 8;
const LONGEST_LINE_SHOWN = 100;
const MOST_CASES_DRAWN = 2;
const WIDEST_MAP_DRAWN = 60;

function detailOf({ run, expected }: Finding, fault: Fault): string {
  const printed = linesOf(run.stdout).filter((line) => line.trim()).length;
  const tally = `${count(printed, "line")} for ${
    count(expected.length, "case")
  }`;
  const { signal, code } = run.status;
  const details: Record<Fault, string> = {
    "wrong answer": "the program's answer is not ours",
    crash: signal ? `killed by ${signal}` : `exit status ${code}`,
    "time-out": `stopped after ${run.seconds.toFixed(1)} seconds`,
    "output flood": "stopped after megabytes of output",
    "missing lines": tally,
    "extra lines": tally,
    "spelling or whitespace": "the answers are right, but not as the judge " +
      "writes them (· is a space, ␉ a tab, ␍ a carriage return, ⏎ a line end)",
  };
  return details[fault];
}

function listing(
  name: string,
  lines: readonly string[],
  visible: boolean,
): string {
  const shown = lines.slice(0, MOST_LINES_SHOWN).map((line) => {
    const cut = line.length > LONGEST_LINE_SHOWN ? "…" : "";
    const text = printable(line.slice(0, LONGEST_LINE_SHOWN)) + cut;
    return visible ? `${text.replaceAll(" ", "·").replace(/\s/g, "⍽")}⏎` : text;
  });
  if (lines.length > shown.length) shown.push("…");
  return `  ${name}:`.padEnd(12) +
    (shown.join(`\n${" ".repeat(12)}`) || "(nothing)");
}

/** A word as a POSIX shell must be given it. */
export function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  const bytes = [...new TextEncoder().encode(word)];
  return `$'${
    bytes.map((b) => `\\x${b.toString(16).padStart(2, "0")}`).join("")
  }'`;
}

/** All that goes to stderr about a failure. */
export function describeFinding(finding: Finding, rules: object): string {
  const { levels, expected, run, caveat } = finding;
  const fault = finding.fault!;
  const visible = fault === "spelling or whitespace";
  const colour = usesColour(Deno.stderr);
  const heading = `${fault[0].toUpperCase()}${fault.slice(1)}`;
  const needsCompany = levels.length > 1 && !caveat &&
    `It takes these ${levels.length} cases together: with any one left out, ` +
      "the fault goes away. Look for state that is not reset between cases.";
  const maps = levels.slice(0, MOST_CASES_DRAWN).map((level, i) =>
    level.cols > WIDEST_MAP_DRAWN || level.rows > WIDEST_MAP_DRAWN
      ? `case ${i + 1} is ${level.rows} × ${level.cols}, too large to draw ` +
        `here; use "show ${level.puzzle.name} --format svg".`
      : toText(level, { ...rules, colour }).trimEnd()
  );
  const stderr = linesOf(run.stderr).slice(-MOST_LINES_SHOWN);
  return [
    wrap(`${heading}: ${detailOf(finding, fault)}.`),
    [
      listing("expected", expected, visible),
      listing("actual", linesOf(run.stdout), visible),
      ...stderr.length > 0 ? [listing("stderr", stderr, false)] : [],
    ].join("\n"),
    ...[needsCompany, caveat].map((note) => note && wrap(note)),
    ...maps,
  ].filter(Boolean).join("\n\n");
}
