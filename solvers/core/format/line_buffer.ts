import { decodeLine, utf16Label } from "./encodings.ts";

/** The longest line, in bytes. A file flattened onto one line must fit too. */
export const MAX_LINE_BYTES = 32 * 1024 * 1024;

/** With less than this in hand, somebody may be typing and wants errors now. */
const BULK_BYTES = 4096;
const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;

/** Whether the byte starts a line end. */
function endsLine(byte: number): boolean {
  return byte === LF || byte === CR;
}

/**
 * Gathers chunks into whole lines of UTF-8. Its user never sees part of a line,
 * so nothing that is read can depend on where the chunks split.
 */
export class LineBuffer {
  bytes: Uint8Array = new Uint8Array(256);
  view: DataView = new DataView(this.bytes.buffer);
  /** Where the next line starts. */
  position = 0;
  /** That line's number. */
  line = 1;
  /** Whether the input is over. */
  ended = false;
  /** Whether the line after the whole ones is too long to take. */
  overflowed = false;
  /** Whether the last line had no line end. */
  unterminated = false;
  /** Whether a line feed at `position` belongs to the line before. */
  afterCarriageReturn = false;
  /** Where the whole lines end. */
  #limit = 0;
  #length = 0;
  #sniffed = false;
  #utf16: TextDecoder | undefined;
  readonly #otherCleanEnd: number;

  constructor(strict: boolean) {
    this.#otherCleanEnd = strict ? LF : CR;
  }

  /** How many bytes of whole lines are still to be taken. */
  get waiting(): number {
    return this.#sniffed ? this.#limit - this.position : 0;
  }

  get isUtf16(): boolean {
    return this.#utf16 !== undefined;
  }

  /** Whether to wait for so many bytes before reading any of them. */
  awaits(bytes: number): boolean {
    const { waiting, ended, overflowed } = this;
    return waiting < bytes && waiting >= BULK_BYTES && !ended && !overflowed;
  }

  /** Whether the byte starts a line end that calls for no remark. */
  endsCleanly(byte: number): boolean {
    return byte === LF || byte === this.#otherCleanEnd;
  }

  push(chunk: Uint8Array): void {
    // In pieces, so that only a line that spans pieces can be too long.
    const piece = 1 << 20;
    for (let from = 0; from < chunk.length; from += piece) {
      this.#decode(chunk.subarray(from, from + piece));
    }
  }

  end(): void {
    if (this.#utf16) this.#appendText(this.#utf16.decode());
    this.unterminated ||= this.#length > this.#limit;
    if (this.#length > this.#limit) this.#appendText("\n");
    this.#sniffed = this.ended = true;
  }

  hasLine(): boolean {
    if (this.position >= this.#limit || !this.#sniffed) return false;
    if (!this.afterCarriageReturn) return true;
    this.afterCarriageReturn = false;
    if (this.bytes[this.position] === LF) this.position++;
    return this.position < this.#limit;
  }

  /** Moves past the line whose line end is at `end`. */
  finishLine(end: number): void {
    this.afterCarriageReturn = this.bytes[end] === CR;
    this.position = end + 1;
    this.line++;
  }

  /** Goes back to the start of a line that has been taken since the last push. */
  backTo(position: number, line: number): void {
    this.position = position;
    this.line = line;
    this.afterCarriageReturn = false;
  }

  takeLine(): string {
    const { bytes, position } = this;
    let end = position;
    while (!endsLine(bytes[end])) end++;
    this.finishLine(end);
    return end === position ? "" : decodeLine(bytes.subarray(position, end));
  }

  /** The text of the line just taken, if it is still here. */
  lastLine(): string {
    let from = Math.max(0, this.position - 1);
    while (from > 0 && !endsLine(this.bytes[from - 1])) from--;
    return decodeLine(
      this.bytes.subarray(from, Math.max(0, this.position - 1)),
    );
  }

  /** Moves past lines of nothing but blanks. Returns whether there were any. */
  skipBlankLines(): boolean {
    const { bytes, line } = this;
    while (this.hasLine()) {
      let end = this.position;
      while (bytes[end] === SPACE || bytes[end] === TAB) end++;
      if (!endsLine(bytes[end])) break;
      this.finishLine(end);
    }
    return this.line > line;
  }

  #decode(chunk: Uint8Array): void {
    if (this.#utf16) {
      return this.#appendText(this.#utf16.decode(chunk, { stream: true }));
    }
    this.#append(chunk);
    if (this.#sniffed || this.#length < 2) return;
    this.#sniffed = true;
    const label = utf16Label(this.bytes[0], this.bytes[1]);
    if (!label) return;
    const soFar = this.bytes.slice(0, this.#length);
    this.#length = this.#limit = 0;
    this.#utf16 = new TextDecoder(label);
    this.#decode(soFar);
  }

  #appendText(text: string): void {
    this.#append(new TextEncoder().encode(text));
  }

  #append(chunk: Uint8Array): void {
    const room = MAX_LINE_BYTES - (this.#length - this.#limit);
    if (chunk.length > room && !chunk.subarray(0, room + 1).some(endsLine)) {
      this.overflowed = true;
    }
    if (this.overflowed) return;
    this.#makeRoom(chunk.length);
    this.bytes.set(chunk, this.#length);
    let whole = chunk.length;
    while (whole > 0 && !endsLine(chunk[whole - 1])) whole--;
    if (whole > 0) this.#limit = this.#length + whole;
    this.#length += chunk.length;
  }

  #makeRoom(extra: number): void {
    if (this.position > 0) {
      this.bytes.copyWithin(0, this.position, this.#length);
      this.#length -= this.position;
      this.#limit -= this.position;
      this.position = 0;
    }
    if (this.#length + extra <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.#length + extra));
    larger.set(this.bytes.subarray(0, this.#length));
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
