// The judge files that a command is given, and their cases.
import { count, printable } from "../solvers/engine/text.ts";
import type { Level, Puzzle } from "../solvers/engine/types.ts";
import type { PastedAnswers } from "../solvers/format/paste.ts";
import { describeProblem, InputError } from "../solvers/format/problems.ts";
import { CollectionReader } from "../solvers/format/reader.ts";
import { at, type Invocation, PlacedError, UsageError } from "./command.ts";
import { print, tell } from "./output.ts";
import { streams } from "./runtime/streams.ts";

const STDIN = "-";
const CHUNK_BYTES = 1 << 18;

/** One judge file: stdin, or a file on disk. */
export interface Source {
  /** Stdin has none. */
  readonly path?: string;
  /** For messages. Stdin has none, unless it is one of several. */
  readonly name?: string;
  /** The name again if it is one of several, when results need it too. */
  readonly file?: string;
  /** Whether a person is typing it. */
  readonly isTyped?: boolean;
  /** Its chunks, each valid until the next. */
  readonly chunks: Iterable<Uint8Array>;
}

/** Where a case stands in the input. */
interface CasePlace extends Pick<Source, "name" | "file"> {
  /** From 1, in its own file. */
  readonly number: number;
  readonly title: string | undefined;
}

/** A case of the input. Its level is valid until the next case is asked for. */
export type Case = CasePlace & { readonly level: Level };

/** A case that cannot be read, in a file whose cases stand apart. */
export type BadCase = CasePlace & { readonly error: InputError };

/** `case 2` or, among several files, `a.txt, case 2`. */
export function labelOf({ name, file, number }: CasePlace): string {
  return `${file ? `${name}, ` : ""}case ${number}`;
}

/** A line of JSON that begins with the same. */
export function jsonOf({ file, number }: CasePlace, fields: object): string {
  return `${JSON.stringify({ file, case: number, ...fields })}\n`;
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
    const chunks = fileChunks(path, buffer);
    return { path, name: printable(path), chunks };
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

/** Which of a file's cases a command takes, and what else it wants of the file. */
export interface CaseChoice {
  /** The one case to take, unless --case names another. By default, all. */
  readonly only?: number;
  readonly onAnswers?: (answers: PastedAnswers) => void;
  /** Whether a file with no cases needs no note. */
  readonly mayBeEmpty?: boolean;
  /** Whether to wait for the lines below a case, where its title may be. */
  readonly wantsTitles?: boolean;
}

/** A file's cases, or only the chosen one, in the groups in which they arrive. */
export async function* casesIn(
  { puzzle, flags }: Invocation,
  source: Source,
  { only, onAnswers, mayBeEmpty, wantsTitles = false }: CaseChoice,
): AsyncGenerator<Iterable<Case | BadCase>> {
  const wanted = flags.wholeNumber("case", 1) ?? only;
  const { name, file, isTyped } = source;
  const reader = new CollectionReader(puzzle, {
    onWarning: (warning) => tell("warning", describeProblem(warning), name),
    onAnswers,
  });
  reader.grammar.wantsTitles = wantsTitles;
  let number = 0;
  function* numbered(
    levels: Iterable<Level | InputError>,
  ): Generator<Case | BadCase> {
    try {
      for (const level of levels) {
        if (++number !== (wanted ?? number)) continue;
        const place = { number, title: reader.title, name, file };
        if (!(level instanceof InputError)) yield { level, ...place };
        else if (wanted) throw level;
        else yield { error: level, ...place };
        if (number === wanted) return;
      }
    } catch (cause) {
      throw name ? new PlacedError(name, { cause }) : cause;
    }
  }
  const chunks = isTyped
    ? (await import("./pasted.ts")).typedChunks(reader)
    : source.chunks;
  for await (const levels of reader.read(chunks)) {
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
  choice: CaseChoice = {},
): AsyncGenerator<Case | BadCase> {
  for await (const source of sourcesOf(invocation)) {
    for await (const cases of casesIn(invocation, source, choice)) yield* cases;
  }
}

/** Prints what `textOf` makes of the case that --case names, or else of the first. */
export async function printOneCase(
  invocation: Invocation,
  textOf: (found: Case, label: string) => string,
): Promise<void> {
  if (invocation.operands.length > 1) {
    throw new UsageError("this command works on one case, so name one file");
  }
  const { value: found } = await inputCases(invocation, { only: 1 }).next();
  print(at(labelOf(found), () => textOf(found, labelOf(found))));
}
