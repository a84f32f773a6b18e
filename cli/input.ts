import { toBytes } from "@std/streams/to-bytes";
import { CaseReader } from "../solvers/core/format/case_reader.ts";
import type { Level } from "../solvers/core/level.ts";
import type { Puzzle } from "../solvers/core/puzzle.ts";
import { count, printable } from "../solvers/core/words.ts";
import { CHUNK_BYTES } from "./bulk.ts";
import { at, type Invocation, UsageError } from "./command.ts";
import { wholeNumber } from "./flags.ts";
import { fileChunks, system } from "./runtime/mod.ts";
import { promptFor, type Source, stdinSource, warnOfInput } from "./source.ts";

export { warnOfInput };

const STDIN = "-";
const MAX_WHOLE_FILE_BYTES = 256 * 1024 * 1024;

type Input = Pick<Invocation, "puzzle" | "operands">;

/** A case of the input. */
export interface Case {
  /** Valid until the next case is asked for. */
  readonly level: Level;
  /** From 1, in its own file. */
  readonly number: number;
  /** `case 2` or, among several files, `a.txt, case 2`. */
  readonly label: string;
  /** The same, as the first fields of a JSON result. */
  readonly id: { readonly file?: string; readonly case: number };
}

/** The files that the command names, or else stdin. Each is a judge file. */
export function* inputSources({ puzzle, operands }: Input): Generator<Source> {
  if (operands.indexOf(STDIN) !== operands.lastIndexOf(STDIN)) {
    throw new UsageError('"-" is given twice, and stdin can be read only once');
  }
  const several = operands.length > 1;
  for (const path of operands.length > 0 ? operands : [STDIN]) {
    const file = several ? path : undefined;
    if (path === STDIN) {
      yield { ...stdinSource(puzzle), name: file && "stdin", file };
    } else {
      const chunks = fileChunks(path, new Uint8Array(CHUNK_BYTES));
      yield { name: printable(path), file, typed: false, chunks };
    }
  }
}

/** Gives the same reader each time that more of the source is in it. */
function* fedReader(
  puzzle: Puzzle,
  { name, chunks }: Source,
): Generator<CaseReader> {
  const reader = new CaseReader(puzzle, {
    onWarning: (warning) => warnOfInput(warning, name),
  });
  for (const chunk of chunks) {
    reader.push(chunk);
    yield reader;
  }
  reader.end();
  yield reader;
}

function* casesOf(
  puzzle: Puzzle,
  source: Source,
  wanted?: number,
): Generator<Case> {
  const { name, file } = source;
  let number = 0;
  for (const reader of fedReader(puzzle, source)) {
    for (let level; (level = at(name, () => reader.next()));) {
      if (++number !== (wanted ?? number)) continue;
      const label = `${file ? `${name}, ` : ""}case ${number}`;
      yield { level, number, label, id: { file, case: number } };
      if (number === wanted) return;
    }
  }
  if (wanted === undefined) return;
  const has = `${name ?? "the input"} has ${count(number, "case")}`;
  throw new UsageError(`there is no case ${wanted}: ${has}`);
}

/** Every case of every file or, with --case, that one of each. */
export function* inputCases(invocation: Invocation): Generator<Case> {
  const wanted = wholeNumber(invocation, "case", 1);
  for (const source of inputSources(invocation)) {
    yield* casesOf(invocation.puzzle, source, wanted);
  }
}

/** The case that --case names, or else the first, of a command's one file. */
export function inputCase(invocation: Invocation): Case {
  if (invocation.operands.length > 1) {
    throw new UsageError("this command works on one case, so name one file");
  }
  const wanted = wholeNumber(invocation, "case", 1) ?? 1;
  const [source] = inputSources(invocation);
  const [found] = casesOf(invocation.puzzle, source, wanted);
  return found;
}

/** All of one file, or of stdin for `-`. Signals are heard while it waits. */
export async function inputBytes(
  puzzle: Puzzle,
  path: string,
): Promise<Uint8Array> {
  if (path === STDIN) promptFor(puzzle);
  const chunks = path === STDIN
    ? system.stdin()
    : fileChunks(path, new Uint8Array(CHUNK_BYTES));
  return await toBytes(ReadableStream.from(withinLimit(chunks)));
}

async function* withinLimit(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  let total = 0;
  for await (const chunk of chunks) {
    if ((total += chunk.length) > MAX_WHOLE_FILE_BYTES) {
      const limit = `${MAX_WHOLE_FILE_BYTES >> 20} MiB`;
      throw new UsageError(`the input is too large: the limit is ${limit}`);
    }
    yield new Uint8Array(chunk);
  }
}
