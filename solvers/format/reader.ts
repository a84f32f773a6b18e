// Reads a judge file, whole or as it arrives.
import { defined } from "../engine/define.ts";
import { detach } from "../engine/level.ts";
import { checkKeys, describe } from "../engine/text.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { Grammar } from "./grammar.ts";
import { Paste, type PastedAnswers } from "./paste.ts";
import { InputError, type InputProblem } from "./problems.ts";
import { Scanner } from "./scanner.ts";

/** What the readers can be asked. */
export interface ReadOptions {
  /** Told of input that is doubtful but has one clear reading. */
  readonly onWarning?: (warning: InputProblem) => void;
  /** Told of the answers below a heading such as "Sample Output". */
  readonly onAnswers?: (answers: PastedAnswers) => void;
}

const READ_OPTIONS = ["onWarning", "onAnswers"];

/** Reads a judge file that arrives in chunks, one case at a time. */
export class CaseReader<Bad = never> {
  readonly grammar: Grammar;
  protected readonly scanner: Scanner;
  protected paste: Paste | undefined;
  private isOver = false;

  constructor(
    puzzle: Puzzle<unknown>,
    private readonly options: ReadOptions = {},
  ) {
    this.scanner = new Scanner(defined(puzzle));
    this.grammar = new Grammar(this.scanner);
  }

  /** Whether the file has said that it has no more cases. */
  get finished(): boolean {
    return this.grammar.finished;
  }

  /** The title that the latest case had above it, if it had one. */
  get title(): string | undefined {
    const line = this.grammar.title ?? this.paste?.lastTitle;
    return line?.replace(/^\s*(;+|\/\/|#+ )/, "").trim();
  }

  /**
   * The one read loop. For each chunk it gives the cases that the chunk completes.
   * A level's cells are only lent: the next case overwrites them.
   */
  async *read(
    chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  ): AsyncGenerator<Iterable<Level | Bad>> {
    for await (const chunk of chunks) {
      this.scanner.lines.push(chunk);
      yield this.arrived();
    }
    yield this.readLast();
  }

  /** The cases that are left once these bytes have ended the file. */
  readLast(bytes?: Uint8Array): Iterable<Level | Bad> {
    if (bytes) this.scanner.lines.push(bytes);
    this.scanner.lines.end();
    return this.arrived();
  }

  /** What stands in the place of a bad case that the file can go on after. */
  protected refused(error: InputError): Bad {
    throw error;
  }

  private *arrived(): Generator<Level | Bad> {
    const { scanner, scanner: { log: { problems } }, options } = this;
    const step = (): Level | InputError | undefined => this.step();
    while (!this.isOver && scanner.ready) {
      const level = scanner.attempt(step);
      if (problems.length > 0) {
        for (const warning of problems.splice(0)) options.onWarning?.(warning);
      }
      if (level instanceof InputError) yield this.refused(level);
      else if (level) yield level;
    }
  }

  private step(): Level | InputError | undefined {
    const { scanner, grammar, paste } = this;
    const clean = (paste ?? grammar).takeClean();
    if (clean) return clean;
    if (!scanner.open && scanner.lines.skipBlankLines()) {
      return void grammar.passed.push("");
    }
    if (scanner.open || scanner.hasLine()) return (paste ?? grammar).step();
    this.isOver = true;
    paste?.finish();
    grammar.settleCount("the file ends");
  }
}

/** Also reads what people paste. A script for a judge, where bytes count, does without. */
export class PasteReader<Bad = never> extends CaseReader<Bad> {
  constructor(puzzle: Puzzle<unknown>, options: ReadOptions = {}) {
    super(puzzle, options);
    this.paste = new Paste(this.scanner, this.grammar, options.onAnswers);
  }
}

/** Where a file's cases stand apart, this gives a bad one's error and goes on. */
export class CollectionReader extends PasteReader<InputError> {
  protected override refused(error: InputError): InputError {
    return error;
  }
}

/**
 * Reads every case of a judge file. Throws an `InputError` for bad input.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseCases, solve } from "fewest";
 *
 * const levels = parseCases(dating, "2\n1 4 3\n.Y#G\n1 3 2\nY#G\n");
 * assertEquals(levels.map((level) => solve(level).moves), [4, null]);
 * ```
 */
export function parseCases<Options>(
  puzzle: Puzzle<Options>,
  file: FileContent,
  options: ReadOptions = {},
): Level<Options>[] {
  checkKeys("parseCases", options, READ_OPTIONS);
  const reader = new PasteReader(puzzle, options);
  const levels = reader.readLast(bytesOf(file, "parseCases"));
  return Array.from(levels, detach) as Level<Options>[];
}

/**
 * Reads a judge file from a stream or any other source, yielding each case once
 * its last line has arrived. Throws an `InputError` on reaching bad input.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { readCases, swipeBo } from "fewest";
 *
 * const stream = new Blob(["1 4\nSK.E\n"]).stream();
 * const levels = await Array.fromAsync(readCases(swipeBo, stream));
 * assertEquals(levels[0].toRows(), ["SK.E"]);
 * ```
 */
export async function* readCases<Options>(
  puzzle: Puzzle<Options>,
  source: FileSource,
  options: ReadOptions = {},
): AsyncGenerator<Level<Options>> {
  checkKeys("readCases", options, READ_OPTIONS);
  const reader = new PasteReader(puzzle, options);
  for await (const arrived of reader.read(chunksOf(source))) {
    for (const level of arrived) yield detach(level) as Level<Options>;
  }
}

/** A whole file that is at hand: its text or its bytes. */
export type FileContent = string | ArrayBufferLike | ArrayBufferView;

/** A file that may be still on its way: whole, in chunks, or promised. */
export type FileSource = FileChunks | PromiseLike<FileChunks>;

/** A file, whole or in chunks. */
export type FileChunks =
  | FileContent
  | Blob
  | Response
  | AsyncIterable<FileContent>
  | Iterable<FileContent>;

/** A file's bytes. Throws a `TypeError` that says what to do with anything else. */
export function bytesOf(file: unknown, caller: string): Uint8Array {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (ArrayBuffer.isView(file)) {
    return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  }
  if (isContent(file)) return new Uint8Array(file as ArrayBuffer);
  throw new TypeError(
    `${caller} takes a file's text or bytes, not ${describe(file)}; await a ` +
      'promise, join lines with "\\n", and give a stream or a Blob to readCases',
  );
}

function isContent(file: unknown): boolean {
  return typeof file === "string" ||
    typeof Object(file).byteLength === "number";
}

/** A source's bytes, as they arrive. */
async function* chunksOf(promised: FileSource): AsyncGenerator<Uint8Array> {
  // A surrogate pair may be split between two chunks of text.
  let held = "";
  for await (let chunk of streamOf(await promised)) {
    if (typeof chunk === "string") {
      const text = held + chunk;
      held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      chunk = text.slice(0, text.length - held.length);
    }
    yield bytesOf(chunk, "a chunk for readCases");
  }
  yield bytesOf(held, "readCases");
}

function streamOf(source: unknown): AsyncIterable<unknown> | Iterable<unknown> {
  if (isContent(source)) return [source];
  const object = Object(source);
  const { ok, status, body } = object;
  if (ok === false) {
    throw new TypeError(`readCases was given a response of status ${status}`);
  }
  const areLines = Array.isArray(source) && source.length > 1 &&
    source.every((line) => typeof line === "string" && !/[\r\n]/.test(line));
  if (Symbol.asyncIterator in object) return object;
  const stream = ok
    ? body ?? []
    : object.stream?.() ?? object.readable ?? object;
  const isIterable = stream[Symbol.asyncIterator] || stream[Symbol.iterator];
  if (isIterable && !areLines) return stream;
  const given = areLines ? 'lines; join them with "\\n"' : describe(source);
  throw new TypeError(
    `readCases takes text, bytes, a stream of either, a Blob, a Response or a promise of one, not ${given}`,
  );
}
