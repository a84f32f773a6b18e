// What can be said of why a program fails. `stress` and `judge` both say this.
import { basename } from "node:path";
import { wrap } from "../../render/wrap.ts";
import { diagnoseWith } from "../../solvers/diagnose/diagnose.ts";
import type { MapPool } from "../../solvers/diagnose/pool.ts";
import type { Diagnosis } from "../../solvers/diagnose/verdict.ts";
import { count, grouped, printable } from "../../solvers/engine/text.ts";
import { filledLines, squeezed } from "../../solvers/format/output.ts";
import { parseCases } from "../../solvers/format/reader.ts";
import type { Language, SourceFile } from "./languages.ts";
import { STACK_MEGABYTES } from "./monitor.ts";
import { isStuck, lateAfter, type Trial, type Trials } from "./trials.ts";
import type { Fault } from "./verdict.ts";

export interface Explanation {
  readonly diagnosis?: Diagnosis;
  /** Paragraphs. One that starts with a dash is an item of a list. */
  readonly notes: readonly string[];
}

/** What fails a program before its search matters. */
interface Cause {
  readonly text: string;
  /** How it shows on stderr. */
  readonly sign?: RegExp;
  /** The sources that it can befall, if not all. */
  readonly only?: Language["family"];
}

const NOTABLE_MEGABYTES = 256;
const DEBUG_PRINTS = "Debug prints or prompts on stdout; print them to stderr.";

const CAUSES: readonly Cause[] = [{
  text:
    "freopen, or another way of opening a file: a judge uses stdin and stdout.",
  sign: /FileNotFound|ENOENT/,
}, {
  text:
    "A missing return in a function that is not void, which g++ -O2 turns " +
    "into a crash or an endless loop.",
  only: "native",
}, {
  text:
    "The wrong Python: print x, raw_input and xrange work only in Python 2.",
  sign: /Missing parentheses|name '(raw_input|xrange)'/,
  only: "python",
}, {
  text: "A stack overflow, from endless recursion or a large local array.",
  sign: /StackOverflowError|Maximum call stack|has overflowed its stack/,
}, {
  text: DEBUG_PRINTS,
}];

/** The causes that a compiler's or a program's messages point to. */
export function hintsInErrors(stderr: string): string[] {
  return CAUSES.flatMap(({ sign, text }) => sign?.test(stderr) ? text : []);
}

/** What a web page leaves in code, outside comments and strings. */
const PASTED: readonly (readonly [RegExp, string])[] = [
  // Windows-1252 has the quotes at 0x91.
  [/[‘’“”\x91-\x94]/, "curly quotes"],
  [/[\xa0\u2000-\u200b\u202f\u3000]/, "non-breaking or other unusual spaces"],
  [/&lt;[\w./+]{1,40}&gt;|&amp;&amp;|&nbsp;/, "HTML entities"],
  [/^\s*0*1\b.*\n\s*0*2\b/, "line numbers"],
];

/** Why a source may not compile, if it bears the marks of a web page. */
export function pastingIn(files: readonly SourceFile[]): string | undefined {
  // JavaScript allows any space.
  const codes = files.map(({ code, language }) =>
    language.family === "script" ? code.replace(/[^\S\n]/g, " ") : code
  );
  const marks = PASTED.filter(([sign]) => codes.some((code) => sign.test(code)))
    .map(([, name]) => name).join(" and ");
  if (!marks) return;
  return `The source has ${marks}, as if pasted from a web page; copy it as plain text`;
}

const SANITIZER_REPORT =
  /^.{0,500}runtime error: (.{1,200}?)( out of bounds.*)?$|ERROR: AddressSanitizer: (?:attempting )?([\w-]+)/m;

/** A sanitizer's finding, at the innermost line that is the program's own. */
export function sanitizerHint(
  stderr: string,
  files: readonly SourceFile[],
): string | undefined {
  const report = SANITIZER_REPORT.exec(stderr);
  if (!report) return;
  const [, fault, bounds = "", kind] = report;
  const places = stderr.slice(report.index).split("\n").flatMap((text) =>
    files.flatMap(({ shown }) => {
      const name = basename(shown);
      const [before, after = ""] = text.split(`${name}:`);
      const line = /(^|[ /])$/.test(before) && parseInt(after);
      return line ? `${line}${files.length > 1 ? ` of ${name}` : ""}` : [];
    })
  );
  if (places.length === 0) return;
  const found = `${fault ?? kind} at line ${places[0]}${
    bounds && ","
  }${bounds}`;
  return `Built with the compiler's sanitizers, it stops on ${clipped(found)}.`;
}

/** The causes that the run itself points to. */
function evidentCauses(failure: Trial): string[] {
  const { run, run: { stderr, status, stopped }, expected, fault } = failure;
  const [actual, right] = [run.stdout, expected].map(squeezed);
  const allRight = `${actual} `.startsWith(`${right} `);
  const heldItsStack =
    Math.abs((run.megabytes ?? 0) / STACK_MEGABYTES - 1) < 0.1;
  const found = [
    ...hintsInErrors(stderr),
    stopped === "flood" &&
    "Look first for a loop that ignores the end of input: scanf returns EOF, " +
      "which counts as true, and a failed read leaves the last case in place.",
    status.signal === "SIGSEGV" && heldItsStack &&
    "A stack overflow, it seems: it died holding as much memory as its stack.",
    /RecursionError/.test(stderr) &&
    "A stack overflow: Python allows 1,000 nested calls, unless " +
      "sys.setrecursionlimit allows more.",
    /EOFError|NoSuchElementException/.test(stderr) &&
    "It reads past the end of the input.",
    allRight && fault === "crash" && !status.signal && !stderr &&
    "Every answer is right, but most judges call any exit status other " +
      "than 0 a runtime error. End main with return 0.",
    allRight && (isStuck(failure) || fault === "extra lines") &&
    "Every answer is right, but it goes on after the last case. Look for " +
      "debug prints there, and at how it stops: scanf returns EOF, which " +
      "counts as true, and eof() is true only after a read has failed.",
  ].filter((cause) => typeof cause === "string");
  const saysMore = fault === "extra lines" ||
    !stopped && hasAmong(actual, right);
  return found.length === 0 && saysMore ? [DEBUG_PRINTS] : found;
}

/** Whether the right words all come in order, with at least a word that is no number. */
function hasAmong(actual: string, right: string): boolean {
  const wanted = right.split(" ");
  let [found, hasOther] = [0, false];
  for (const word of actual.split(" ")) {
    if (word === wanted[found]) found++;
    else hasOther ||= /\p{L}/u.test(word) && !right.includes(word);
  }
  return found === wanted.length && hasOther;
}

async function failsOnSample(trials: Trials, failure: Trial): Promise<boolean> {
  const puzzle = failure.levels[0]?.puzzle;
  const sample = puzzle?.about?.sample;
  if (!sample) return false;
  const seconds = trials.shortTimeout + (isStuck(failure) ? 0.5 : 2);
  const levels = parseCases(puzzle, sample);
  return (await trials.runCases(levels, seconds, seconds)).fault !== undefined;
}

/** Diagnoses a failure for so many seconds, and else gives the likely causes. */
export async function explain(
  failure: Trial,
  trials: Trials,
  pool: MapPool,
  seconds: number,
): Promise<Explanation> {
  const { levels, fault, run } = failure;
  const { family, hints = [] } = trials.program;
  if (fault === "spelling or whitespace") {
    return { notes: evidentCauses(failure) };
  }
  const answers = trials.answers.bind(trials);
  let diagnosis = await trials.isDiagnosable(failure)
    ? await diagnoseWith(pool, answers, levels, lateAfter(seconds))
    : undefined;
  const isExplained = !!diagnosis?.sentence;
  const causes = isExplained ? [] : [...evidentCauses(failure), ...hints];
  const line = fault === "crash" &&
    await trials.program.sanitize?.(failure.input);
  if (line) causes.unshift(line);
  if (diagnosis?.cutShort) {
    const advice = `The diagnosis was cut short after ${+seconds.toFixed(3)} ` +
      "seconds. To let it finish, give a longer --time, or none.";
    return { notes: [advice, ...causes] };
  }
  if (diagnosis?.wrong === 0 && fault === "wrong answer") {
    diagnosis = undefined;
    causes.push("No diagnosis was reached: the fault did not come again.");
  }
  if (!await failsOnSample(trials, failure)) {
    return { diagnosis, notes: causes };
  }
  // The usual ones are noise for a source that prints an answer or names its error.
  const isPlain = isExplained ||
    family && (fault === "wrong answer" || exceptionIn(run.stderr));
  const usual = CAUSES.filter(({ only = family }) =>
    !family || only === family
  );
  if (!isPlain && !causes[0]) causes.push(...usual.map(({ text }) => text));
  const lead = ` The likely cause${causes.length > 1 ? "s" : ""}:`;
  const heading = "The program fails on the statement's sample itself." +
    (causes.length > 0 ? lead : "");
  return { diagnosis, notes: [heading, ...causes.map((text) => `- ${text}`)] };
}

/** A note in lines. An item of a list hangs from its dash. */
export function wrapNote(note: string, indent = 0): string {
  if (!note.startsWith("- ")) return wrap(note, indent);
  const text = wrap(note.slice(2), indent + 4).trimStart();
  return `${" ".repeat(indent)}  - ${text}`;
}

/** The first few items of a list or a listing, and "…" if there are more. */
export function firstFew(items: readonly string[], most = 8): string[] {
  return items.length > most ? [...items.slice(0, most), "…"] : [...items];
}

/** A line of a program's or a compiler's, made safe and short. */
export function clipped(line: string): string {
  const cut = line.length > LONGEST_LINE ? "…" : "";
  return printable(line.slice(0, LONGEST_LINE)) + cut;
}

export function megabytesText(megabytes: number): string {
  return `${grouped(Math.ceil(megabytes))} MB`;
}

/** What happened, in a clause that follows the fault's name. */
export function detailOf({ run, levels, fault }: Trial): string {
  const tally = `${count(filledLines(run.stdout).length, "line")} for ` +
    count(levels.length, "case");
  const { megabytes = 0, status: { signal, code } } = run;
  const held = megabytes > NOTABLE_MEGABYTES
    ? `, holding ${megabytesText(megabytes)}`
    : "";
  const details: Record<Fault, string> = {
    "wrong answer": "the program's answer is not ours",
    crash: signal ? `killed by ${signal}` : `exit status ${code}`,
    "time-out": `stopped after ${run.seconds.toFixed(1)} seconds${held}`,
    "out of memory": run.stopped
      ? `stopped at ${megabytesText(megabytes)}`
      : "an allocation failed",
    "output flood": "stopped after megabytes of output",
    "missing lines": tally,
    "extra lines": tally,
    "spelling or whitespace":
      "the answers are right, but not as the judge writes them",
  };
  return details[fault!];
}

const MOST_LINES = 10;
const LONGEST_LINE = 200;
const FRAMES_KEPT = 3;
const FRAME = /^\s+(at |\.\.\. \d+ more)/;
/** Frames inside the language's own library, and runtimes' last words. */
const NOISE =
  /^\s+at .*\b(java\.base\/|node:|ext:)|^Node\.js v|^note: run with `RUST/;

/**
 * The part of stderr worth showing. Python names its exception last, but Java
 * and JavaScript name it above a list of frames of any length.
 */
export function traceOf(stderr: string): string[] {
  let frames = 0;
  const lines = filledLines(stderr).map((line) => line.slice(0, LONGEST_LINE));
  return lines.filter((line) => {
    if (NOISE.test(line)) return false;
    frames = FRAME.test(line) ? frames + 1 : 0;
    return frames <= FRAMES_KEPT;
  }).slice(-MOST_LINES).map((line) => line.replaceAll("\t", "  "));
}

/** The exception's line, if stderr has one. */
export function exceptionIn(stderr: string): string | undefined {
  return traceOf(stderr).map((line) =>
    /\b[A-Z]\w*(Error|Exception)\b(:.*|$)|(?<!\d: )\bstd::\w+|^panic: .*|panicked at .*\d/
      .exec(line)?.[0]
  ).findLast(Boolean);
}
