// What `stress` says of a failure or of a program's costs, as text and as JSON.
import process from "node:process";
import { capitalised } from "../../render/markup.ts";
import { pictureOf } from "../../render/picture.ts";
import { boardText, type TextOptions, toText } from "../../render/text.ts";
import { wrap } from "../../render/wrap.ts";
import type { Diagnosis, Example } from "../../solvers/diagnose/verdict.ts";
import { sizeName } from "../../solvers/engine/level.ts";
import { count, grouped, printable, quote } from "../../solvers/engine/text.ts";
import type { JudgeLimits, Level } from "../../solvers/engine/types.ts";
import { squeezed } from "../../solvers/format/output.ts";
import type { Invocation } from "../command.ts";
import { usesColour } from "../output.ts";
import {
  clipped,
  detailOf,
  firstFew,
  megabytesText,
  traceOf,
  wrapNote,
} from "../programs/hints.ts";
import {
  type MeasuredRun,
  secondsUsed,
  whyUnmeasured,
} from "../programs/monitor.ts";
import { linesOf } from "../programs/verdict.ts";
import { system } from "../runtime/system.ts";
import type { Permission } from "../runtime/types.ts";
import type { Hunt, Measurement } from "./hunt.ts";
import type { CompileError } from "../programs/build.ts";
import type { Counterexample } from "./minimise.ts";

const MOST_LINES_SHOWN = 8;
const MOST_CASES_DRAWN = 2;
const WIDEST_MAP_DRAWN = 60;

function listing(name: string, lines: readonly string[]): string {
  const text = lines.join(`\n${" ".repeat(12)}`);
  return `  ${name}:`.padEnd(12) + (text || "(nothing)");
}

function withVisibleSpaces(line: string): string {
  return `${clipped(line).replaceAll(" ", "·").replace(/\s/g, "⍽")}⏎`;
}

/** The two outputs around the first line on which they differ, and stderr. */
function comparison({ expected, run, fault }: Counterexample): string {
  const [right, actual] = [expected, run.stdout].map(linesOf);
  const differs = actual.findIndex((line, i) => line !== right[i]);
  const first = differs < 0 ? actual.length : differs;
  const from = first < MOST_LINES_SHOWN ? 0 : first - 1;
  const to = from + MOST_LINES_SHOWN;
  const visible = fault === "spelling or whitespace";
  const shown = visible ? withVisibleSpaces : clipped;
  const part = (lines: readonly string[]): string[] => [
    ...from > 0 ? ["…"] : [],
    ...lines.slice(from, to).map(shown),
    ...to < lines.length ? ["…"] : [],
  ];
  const trace = traceOf(run.stderr).map(clipped);
  // What a stopped program printed is no evidence, unless it is too much.
  const compares = (!run.stopped || run.stopped === "flood") &&
    (visible || squeezed(expected) !== squeezed(run.stdout));
  return [
    compares && listing("expected", part(right)),
    compares && listing("actual", part(actual)),
    trace.length > 0 && listing("stderr", trace),
  ].filter(Boolean).join("\n");
}

function spellingKey({ expected, run }: Counterexample): string {
  return "Here · is a space, ␉ a tab, ␍ a carriage return and ⏎ a line end." +
    (squeezed(expected) === squeezed(run.stdout)
      ? " Many judges forgive whitespace, and so does --tokens."
      : "");
}

/** Which of the user's own cases failed. */
function blame({ blamed }: Counterexample, culprit?: string): string {
  if (!culprit || blamed.length === 0) return "";
  const [first, ...others] = blamed;
  const cases = others.length > 1 ? "cases" : "case";
  const named = firstFew(others.map(String)).join(", ");
  const also = named && `, and on ${cases} ${named}`;
  return `It fails on case ${first} of ${culprit}${also}.`;
}

function drawing(level: Level, number: number, options: TextOptions): string {
  const fits = Math.max(level.rows, level.cols) <= WIDEST_MAP_DRAWN;
  if (fits) return toText(level, options).trimEnd();
  return wrap(
    `case ${number} is ${sizeName(level)}, too large to draw here; use ` +
      `"show ${level.puzzle.name} --format svg".`,
  );
}

function paragraphs(notes: readonly string[]): string {
  return notes.map((note, i) =>
    (note.startsWith("- ") ? "\n" : i > 0 ? "\n\n" : "") + wrapNote(note)
  ).join("");
}

/** All that goes to stderr about a failure, the diagnosis first. */
function describeFinding(hunt: Hunt, finding: Counterexample): string {
  const { culprit, diagnosis, notes, invocation: { maxStates } } = hunt;
  const { levels, blamed, fault } = finding;
  const options = { maxStates, colour: usesColour("stderr") };
  const heading = capitalised(fault!);
  const diagnosed = diagnosis && toDiagnosis(diagnosis, options.colour);
  // In a file that was not shrunk, only the case to blame is worth drawing.
  const drawn = levels.length <= MOST_CASES_DRAWN
    ? levels.map((_, i) => i + 1)
    : blamed.slice(0, 1).filter((number) => number <= levels.length);
  return [
    diagnosis?.sentence && diagnosed,
    wrap(`${heading}: ${detailOf(finding)}. ${blame(finding, culprit)}`.trim()),
    comparison(finding),
    fault === "spelling or whitespace" && wrap(spellingKey(finding)),
    paragraphs(notes),
    fault === "wrong answer" && !diagnosis?.sentence && diagnosed,
    ...drawn.filter((nth) => levels[nth - 1] !== diagnosis?.example?.level)
      .map((nth) => drawing(levels[nth - 1], nth, options)),
  ].filter(Boolean).join("\n\n");
}

function compilerText({ cause, errors }: CompileError): string {
  return cause ? `${wrap(`${cause}.`)}\n\n${errors}` : errors;
}

export function toJson(hunt: Hunt): string {
  const { fault, failure, culprit, cases, notes, costs, unbuilt } = hunt;
  const trace = failure ? traceOf(failure.run.stderr).join("\n") : null;
  const most = (part: "seconds" | "megabytes"): number | null => {
    const figures = costs.flatMap(({ run }) => figuresOf(run)[part] ?? []);
    return figures.length > 0 ? +Math.max(...figures).toFixed(3) : null;
  };
  return JSON.stringify({
    fault: fault ?? null,
    input: failure ? new TextDecoder().decode(failure.input) : null,
    expected: failure?.expected ?? null,
    actual: failure?.run.stdout ?? null,
    stderr: unbuilt ? compilerText(unbuilt) : trace,
    diagnosis: hunt.diagnosis?.sentence ?? null,
    notes: notes.map((note) => note.replace(/^- /, "")),
    case: culprit ? failure!.blamed[0] ?? null : null,
    cases,
    seconds: most("seconds"),
    megabytes: most("megabytes"),
  });
}

/** A word as a POSIX shell must be given it. */
export function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  const bytes = [...new TextEncoder().encode(word)];
  const codes = bytes.map((b) => `\\x${b.toString(16).padStart(2, "0")}`);
  return `$'${codes.join("")}'`;
}

/** The command line again, with the seed spelled out. */
function commandAgain({ flags, operands, module }: Invocation): string {
  const args = process.argv.slice(2);
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const seed = flags.has("seed") || flags.has("input") ? [] : ["--seed", "1"];
  const needs: Permission[] = ["run"];
  if (operands.length > 0) needs.push("read", "write");
  else if (module || flags.has("input")) needs.push("read");
  const words = [...system.launcher(needs), ...args.toSpliced(end, 0, ...seed)];
  return words.map(shellWord).join(" ");
}

/** What a run used. Its time is the processor's, so that a busy machine accuses no one. */
function figuresOf(run: MeasuredRun): Partial<JudgeLimits> {
  return { seconds: secondsUsed(run), megabytes: run.megabytes };
}

/** What stands beside the figures. */
interface KnownLimits {
  readonly given: Partial<JudgeLimits>;
  readonly judge?: JudgeLimits;
  /** Why memory cannot be measured, if it cannot. */
  readonly unmeasured?: string;
}

function row(
  run: MeasuredRun,
  part: keyof JudgeLimits,
  { given, judge }: KnownLimits,
): string {
  const [name, unit] = part === "seconds" ? ["time", "s"] : ["memory", "MB"];
  const used = figuresOf(run)[part];
  if (used === undefined) return listing(name, ["not measured"]);
  const figure = (run.stopped ? "over " : "") +
    (part === "seconds" ? `${used.toFixed(2)} s` : megabytesText(used));
  // A heap that follows the limit has kept it, whatever its runtime holds besides.
  const isKept = part === "megabytes" && run.isHeapLimited;
  const limits = {
    your: isKept ? undefined : given[part],
    "the judge's": judge?.[part],
  };
  const beside = Object.entries(limits).flatMap(([whose, limit]) => {
    // A stopped run would have used more, so it is within no limit that we know of.
    if (!limit || run.stopped && used <= limit) return [];
    const side = used > limit ? "ABOVE" : "within";
    return `${side} ${whose} limit of ${limit} ${unit}`;
  });
  return listing(name, [figure.padEnd(15) + beside.join(", ")]).trimEnd();
}

function waiting({ seconds, cpuSeconds = Infinity }: MeasuredRun): string {
  if (seconds < 0.2 + 1.5 * cpuSeconds) return "";
  return `By the clock it took ${seconds.toFixed(2)} s: it waited, or the ` +
    "machine was busy.";
}

export function describeCosts(
  costs: readonly Measurement[],
  known: KnownLimits,
): string {
  const { given, judge, unmeasured } = known;
  const tables = costs.map(({ description, run }) => {
    const rows = [row(run, "seconds", known), row(run, "megabytes", known)];
    return `${description}:\n${rows.join("\n")}`;
  });
  const notes = [
    judge
      ? "The real judge's files may be lighter, and its machine is not this one."
      : "The judge's limits are not known, and its files may be lighter.",
    waiting(costs.at(-1)!.run),
    !given.seconds && !given.megabytes &&
    "Only --time-limit or --memory-limit makes this a failure.",
    unmeasured && `Memory cannot be measured ${unmeasured}.`,
  ];
  return [...tables, wrap(notes.filter(Boolean).join(" "))].join("\n\n");
}

/** The paragraphs for stderr. */
export async function reportOf(hunt: Hunt): Promise<string[]> {
  const { invocation, fault, failure, account, costs, unbuilt, notes } = hunt;
  if (unbuilt) {
    const heading = `Compile error in ${quote(invocation.operands[0])}:`;
    return [heading, compilerText(unbuilt), ...notes.map((hint) => wrap(hint))];
  }
  const again = `To run this again:\n  ${commandAgain(invocation)}`;
  // A run that was measured has the right answers, if it has any.
  if (failure && costs.length === 0) {
    return [describeFinding(hunt, failure), again];
  }
  const [given, judge] = [hunt.limits, invocation.puzzle.judge];
  const known = { given, judge, unmeasured: await whyUnmeasured() };
  const figures = costs.length > 0 ? [describeCosts(costs, known)] : [];
  if (!fault) return [`No difference found: ${account}.`, ...figures];
  const heading = `${capitalised(fault)} exceeded, though the answers agree`;
  return [`${heading}: ${account}.`, ...figures, again];
}

const LONGEST_PATH_SPELLED = 60;

function exampleText(
  example: Example,
  isProved: boolean,
  colour: boolean,
): string[] {
  const { level, expected, actual, path, believed, fault } = example;
  const { length } = level.puzzle.moves ? path : path.split(" ");
  const isLong = path.length > LONGEST_PATH_SPELLED;
  const spelled = isLong ? `of ${count(length, "move")}` : path;
  const isDrawn = Math.max(level.rows, level.cols) <= WIDEST_MAP_DRAWN / 2;
  const place = isDrawn ? "this map" : `a map of ${level.rows} × ${level.cols}`;
  const subject = isProved ? "It" : "If it has that fault, it";
  const verb = believed ? "believes in" : "misses";
  const story = `${subject} ${verb} the path ${spelled}.`;
  const text = wrap(
    `On ${place} it prints ${quote(actual)}, and the answer is ` +
      `${quote(expected)}.${path && ` ${story} ${fault}`}`,
  );
  if (!isDrawn) return [text];
  const picture = pictureOf(level, { moves: path, layers: false });
  return [text, boardText(picture, colour).trimEnd()];
}

/**
 * A diagnosis for a terminal: the finding, the true rule, and one wrong answer
 * with the path behind it.
 */
export function toDiagnosis(
  { fit, sentence, misreadings, answers, wrong, example, clues }: Diagnosis,
  colour = false,
): string {
  if (sentence === null) {
    const finding = wrong === 0
      ? "No diagnosis: the program gave no wrong answer to go by."
      : "No known misreading explains the program's " +
        `${count(answers, "answer")}, ${grouped(wrong)} of them wrong.`;
    return wrap([finding, ...clues].join(" "));
  }
  const truths = new Set(misreadings.map(({ truth }) => truth));
  return [
    colour ? `\x1b[1m${wrap(sentence)}\x1b[0m` : wrap(sentence),
    ...clues.length > 0 ? [wrap(clues.join(" "))] : [],
    ...[...truths].map((truth) => wrap(`The rule: ${truth}`)),
    ...example ? exampleText(example, fit !== "partly", colour) : [],
  ].join("\n\n");
}
