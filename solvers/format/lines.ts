import type { Place } from "./problems.ts";

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Makes odd spaces and full-width forms plain, and drops BOMs and Ctrl-Z. */
export function tidyLine(line: string): string {
  if (!/[^\t -~]/.test(line)) return line;
  return line.replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, " ")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    // deno-lint-ignore no-control-regex
    .replace(/\x1a[ \t]*$/, "");
}

/** The longest line, in bytes. A file flattened onto one line must fit too. */
export const MAX_LINE_BYTES = 32 * 1024 * 1024;

/** Bytes are taken in pieces of this size. */
export const PIECE = 1 << 20;
const TAB = 9;
export const LF = 10;
const CR = 13;
export const SPACE = 32;

/** Whether the byte starts a line end. */
export function endsLine(byte: number): boolean {
  return byte === LF || byte === CR;
}

/**
 * Gathers chunks into whole lines of UTF-8. Its user never sees part of a line,
 * so nothing that is read can depend on where the chunks split.
 */
export class LineBuffer {
  /** They begin with the end of the line before, which may be half of a CRLF. */
  bytes: Uint8Array = new Uint8Array(256).fill(LF);
  view: DataView = new DataView(this.bytes.buffer);
  /** Where the next line starts. */
  position = 1;
  /** That line's number. */
  line = 1;
  /** Whether the input is over. */
  ended = false;
  /** Whether the line after the whole ones is too long to take. */
  overflowed = false;
  /** Whether the last line had no line end. */
  unterminated = false;
  /** It is `null` once the first byte has shown that the text is not UTF-16. */
  utf16: TextDecoder | null | undefined;
  /** Where the whole lines end. */
  private limit = 1;
  private length = 1;

  /** How many bytes of whole lines are still to be taken. */
  get waiting(): number {
    return this.limit - this.position;
  }

  /** Whether a line feed at `position` belongs to the line before. */
  get afterCarriageReturn(): boolean {
    return this.bytes[this.position - 1] === CR;
  }

  push(chunk: Uint8Array): void {
    if (this.utf16 === undefined && chunk.length > 0) {
      // No UTF-8 text has either byte of a byte-order mark.
      const order = chunk[0] === 0xff ? "utf-16le" : "utf-16be";
      this.utf16 = chunk[0] >= 0xfe ? new TextDecoder(order) : null;
    }
    // In pieces, so that only a line that spans pieces can be too long.
    for (let from = 0; from < chunk.length; from += PIECE) {
      const piece = chunk.subarray(from, from + PIECE);
      if (!this.utf16) this.append(piece);
      else this.appendText(this.utf16.decode(piece, { stream: true }));
    }
  }

  end(): void {
    if (this.utf16) this.appendText(this.utf16.decode());
    this.unterminated ||= this.length > this.limit;
    if (this.length > this.limit) this.appendText("\n");
    this.ended = true;
  }

  hasLine(): boolean {
    const isHalf = this.bytes[this.position] === LF && this.afterCarriageReturn;
    if (isHalf && this.waiting > 0) this.position++;
    return this.waiting > 0;
  }

  /** Moves past the line whose line end is at `end`. */
  finishLine(end: number): void {
    this.position = end + 1;
    this.line++;
  }

  takeLine(): string {
    const { bytes, position } = this;
    let end = position;
    while (!endsLine(bytes[end])) end++;
    this.finishLine(end);
    return end === position ? "" : UTF8.decode(bytes.subarray(position, end));
  }

  /** The text of the line just taken, if it is still here. */
  lastLine(): string {
    const before = this.bytes.subarray(0, this.position - 1);
    let from = before.length;
    while (from > 0 && !endsLine(before[from - 1])) from--;
    return UTF8.decode(before.subarray(from));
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

  private appendText(text: string): void {
    this.append(new TextEncoder().encode(text));
  }

  private append(chunk: Uint8Array): void {
    const room = MAX_LINE_BYTES - (this.length - this.limit);
    if (chunk.length > room && !chunk.subarray(0, room + 1).some(endsLine)) {
      this.overflowed = true;
    }
    if (this.overflowed) return;
    this.makeRoom(chunk.length);
    this.bytes.set(chunk, this.length);
    let whole = chunk.length;
    while (whole > 0 && !endsLine(chunk[whole - 1])) whole--;
    if (whole > 0) this.limit = this.length + whole;
    this.length += chunk.length;
  }

  private makeRoom(extra: number): void {
    const taken = this.position - 1;
    if (taken > 0) this.bytes.copyWithin(0, taken, this.length);
    this.length -= taken;
    this.limit -= taken;
    this.position = 1;
    if (this.length + extra <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + extra));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}

/** The parts of a text that blanks, commas or semicolons separate. */
export function itemsOf(text: string): string[] {
  return text.match(/[^ \t,;]+/g) ?? [];
}

/** Whether the text is a whole number. */
export function isNumber(text: string): boolean {
  return /^[-+]?\d+$/.test(text);
}

/** How many whole numbers the text is; 0 if it has anything else. */
export function numbersIn(text: string): number {
  if (/[^-+\d \t,;]/.test(text)) return 0;
  const items = itemsOf(text);
  return items.every(isNumber) ? items.length : 0;
}

/** A line of text that is being taken word by word. */
export class Cursor {
  /** How many blanks open the line. */
  readonly indent: number;
  /** Where the blanks that close it begin. */
  readonly end: number;
  /** Where the next word starts. */
  at = 0;

  constructor(readonly text: string, readonly line: number) {
    this.skip(0);
    this.indent = this.at;
    let end = text.length;
    while (end > this.at && " \t".includes(text[end - 1])) end--;
    this.end = end;
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  /** Whether some of the line has been taken. */
  get begun(): boolean {
    return this.at > this.indent;
  }

  get place(): Place {
    return this.placeAt(this.at);
  }

  placeAt(index: number): Place {
    return { line: this.line, column: index + 1, row: this.text };
  }

  /** The next word, which stays next. */
  word(): string {
    return this.next(/[^ \t]*/y);
  }

  /** The next word, up to any comma or semicolon in it. */
  item(): string {
    return this.next(/[^][^ \t,;]*/y);
  }

  /** What is left of the line, less trailing blanks. */
  rest(): string {
    return this.text.slice(this.at, this.end);
  }

  /** Moves past this many characters and the blanks after them. */
  skip(length: number): void {
    this.at += length;
    this.at += this.next(/[ \t]*/y).length;
  }

  /** Moves past the rest of the line. */
  finish(): void {
    this.at = this.text.length;
  }

  /** Moves past an item and its commas. Returns whether one space was all. */
  skipItem(length: number): boolean {
    const isLast = (this.at += length) >= this.end;
    const gap = this.next(/[ \t,;]*/y);
    this.at += gap.length;
    return isLast || gap === " ";
  }

  /** What a sticky pattern matches from here. */
  private next(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0] ?? "";
  }
}
