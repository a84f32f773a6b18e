// The judge files that a command is given, and the run through their cases.
import { StateBudgetError } from "../solvers/engine/search.ts";
import { count, groupBy, grouped, printable } from "../solvers/engine/text.ts";
import type { Level, Puzzle } from "../solvers/engine/types.ts";
import type { PastedAnswers } from "../solvers/format/paste.ts";
import {
  describeProblem,
  type InputProblem,
} from "../solvers/format/problems.ts";
import { PasteReader } from "../solvers/format/reader.ts";
import { wholeNumber } from "./arguments.ts";
import {
  type Invocation,
  PlacedError,
  SUCCESS,
  UNUSABLE,
  UsageError,
} from "./command.ts";
import { print, showProgress, tell } from "./output.ts";
import { streams } from "./runtime/streams.ts";

const STDIN = "-";
const CHUNK_BYTES = 1 << 18;

/** One judge file: stdin, or a file on disk. */
export interface Source {
  /** For messages. Stdin has none, unless it is one of several. */
  readonly name?: string;
  /** The name again if it is one of several, when results need it too. */
  readonly file?: string;
  /** Whether a person is typing it. */
  readonly isTyped: boolean;
  /** Its chunks, each valid until the next. */
  readonly chunks: Iterable<Uint8Array>;
}

/** A case of the input. */
export interface Case {
  /** Valid until the next case is asked for. */
  readonly level: Level;
  /** From 1, in its own file. */
  readonly number: number;
  readonly title: string | undefined;
  readonly source: Source;
}

/** `case 2` or, among several files, `a.txt, case 2`. */
export function labelOf({ source: { name, file }, number }: Case): string {
  return `${file ? `${name}, ` : ""}case ${number}`;
}

/** The same, as the first fields of a JSON result. */
export function idOf(
  { source: { file }, number }: Case,
): { file?: string; case: number } {
  return { file, case: number };
}

/**
 * A web stream would allocate every chunk, and costs 7 MB and more time to load
 * than a judge's file takes to read.
 */
function* stdinChunks(buffer: Uint8Array): Generator<Uint8Array> {
  for (let length; (length = streams.read(buffer)) > 0;) {
    yield buffer.subarray(0, length);
  }
}

/** The file at a path, or stdin for `-`. A terminal is told what is awaited. */
export async function sourceAt(puzzle: Puzzle, path: string): Promise<Source> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  if (path !== STDIN) {
    const { fileChunks } = await import("./runtime/files.ts");
    return {
      name: printable(path),
      isTyped: false,
      chunks: fileChunks(path, buffer),
    };
  }
  const isTyped = streams.isTerminal("stdin");
  if (isTyped) {
    const keys = streams.isWindows() ? "Ctrl-Z, Enter" : "Ctrl-D";
    tell(
      "note",
      `waiting for ${puzzle.name} cases on stdin. Paste them and press ` +
        `${keys}, or name a file. --help shows the format.`,
    );
  }
  return { isTyped, chunks: stdinChunks(buffer) };
}

/** The files that the command names, or else stdin. */
export async function* sourcesOf(
  { puzzle, operands }: Invocation,
): AsyncGenerator<Source> {
  if (operands.indexOf(STDIN) !== operands.lastIndexOf(STDIN)) {
    throw new UsageError('"-" is given twice, and stdin can be read only once');
  }
  for (const path of operands.length > 0 ? operands : [STDIN]) {
    const source = await sourceAt(puzzle, path);
    yield operands.length > 1
      ? { ...source, name: source.name ?? "stdin", file: path }
      : source;
  }
}

/** Tells of doubtful input, in the file of that name if it has one. */
export function warnOfInput(warning: InputProblem, name?: string): void {
  tell("warning", (name ? `${name}: ` : "") + describeProblem(warning));
}

/** Which of a file's cases a command takes, and what else it wants of the file. */
interface CaseChoice {
  readonly wanted?: number;
  readonly onAnswers?: (answers: PastedAnswers) => void;
  /** Whether a file with no cases needs no note. */
  readonly mayBeEmpty?: boolean;
}

/** A file's cases, or only the `wanted` one, in the groups in which they arrive. */
export async function* casesIn(
  puzzle: Puzzle,
  source: Source,
  { wanted, onAnswers, mayBeEmpty }: CaseChoice,
): AsyncGenerator<Iterable<Case>> {
  const { name, isTyped, chunks } = source;
  const reader = new PasteReader(puzzle, {
    onWarning: (warning) => warnOfInput(warning, name),
    onAnswers,
  });
  let number = 0;
  function* numbered(levels: Iterable<Level>): Generator<Case> {
    try {
      for (const level of levels) {
        if (++number === (wanted ?? number)) {
          yield { level, number, title: reader.title, source };
        }
        if (number === wanted) return;
      }
    } catch (cause) {
      throw name ? new PlacedError(name, { cause }) : cause;
    }
  }
  for await (
    const levels of reader.read(
      isTyped ? (await import("./pasted.ts")).typedChunks(reader) : chunks,
    )
  ) {
    yield numbered(levels);
    if (number === wanted) return;
  }
  const input = name ?? "the input";
  if (wanted !== undefined) {
    const cases = count(number, "case");
    throw new UsageError(`there is no case ${wanted}: ${input} has ${cases}`);
  }
  if (number === 0 && !mayBeEmpty) tell("note", `${input} has no cases`);
}

/** Every case of every file or, with --case, that one of each. */
export async function* inputCases(
  invocation: Invocation,
  defaults: CaseChoice = {},
): AsyncGenerator<Case> {
  const wanted = wholeNumber(invocation, "case", 1) ?? defaults.wanted;
  const choice = { ...defaults, wanted };
  for await (const source of sourcesOf(invocation)) {
    for await (const cases of casesIn(invocation.puzzle, source, choice)) {
      yield* cases;
    }
  }
}

/** The case that --case names, or else the first, of a command's one file. */
export async function inputCase(invocation: Invocation): Promise<Case> {
  if (invocation.operands.length > 1) {
    throw new UsageError("this command works on one case, so name one file");
  }
  const { value } = await inputCases(invocation, { wanted: 1 }).next();
  return value;
}

/** Thrown into a search whose level has had its time. */
export class TimeUp extends StateBudgetError {}

/** A level that passes its budget does not end a collection. It is reported at the end. */
export class Unsolved {
  private cases = 0;
  private readonly failures: { label: string; error: StateBudgetError }[] = [];

  /** What the work on a case gives, or the error if it passes its budget. */
  attempt<T>(found: Case, work: () => T): T | StateBudgetError {
    this.cases++;
    try {
      return work();
    } catch (error) {
      const label = labelOf(found);
      if (!(error instanceof StateBudgetError)) {
        throw new PlacedError(label, { cause: error });
      }
      this.failures.push({ label, error });
      // Set now, so that it stands even if the reader goes.
      streams.setStatus(UNUSABLE);
      return error;
    }
  }

  /** Writes the summary, if any case was left, and gives the exit status. */
  report(): number {
    const { cases, failures } = this;
    if (failures.length === 0) return SUCCESS;
    const byCause = groupBy(failures, ({ error }) => error.message);
    for (const [cause, alike] of byCause) {
      tell("error", `${alike.map(({ label }) => label).join(", ")}: ${cause}`);
    }
    const answered = `${grouped(cases - failures.length)} of ${grouped(cases)}`;
    if (cases > 1) tell("note", `${answered} cases were answered`);
    return UNUSABLE;
  }
}

/** The line of a case that has no answer. No judge's begins so. */
export function unsolvedLine(error: StateBudgetError): string {
  const cause = error instanceof TimeUp ? "out of time" : "over budget";
  return `? unsolved: ${cause}`;
}

/** Prints a report on each case of the input, as text or, with --json, as an object. */
export async function reportEach(
  invocation: Invocation,
  reportOn: (level: Level, label: string) => { text(): string; json(): object },
): Promise<number> {
  const unsolved = new Unsolved();
  let gap = "";
  for await (const found of inputCases(invocation)) {
    const label = labelOf(found);
    showProgress(label);
    const report = unsolved.attempt(found, () => reportOn(found.level, label));
    const failed = report instanceof StateBudgetError;
    if (invocation.switches.has("json")) {
      const fields = failed ? { unsolved: "budget" } : report.json();
      print(`${JSON.stringify({ ...idOf(found), ...fields })}\n`);
      continue;
    }
    const text = failed ? `${label}: ${unsolvedLine(report)}\n` : report.text();
    print(gap + text);
    gap = "\n";
  }
  return unsolved.report();
}
