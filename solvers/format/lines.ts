import type { Place } from "./problems.ts";
const FULL_WIDTH_OFFSET = 0xfee0;

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });
/** By the first byte of a byte-order mark, which is in no UTF-8 text. */
const UTF16: Readonly<Record<number, string>> = {
  255: "utf-16le",
  254: "utf-16be",
};

/** Makes odd spaces and full-width forms plain, and drops BOMs and Ctrl-Z. */
export function tidyLine(line: string): string {
  if (!/[^\t -~]/.test(line)) return line;
  return line.replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, " ")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(
      /[\uff01-\uff5e]/g,
      (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET),
    )
    // deno-lint-ignore no-control-regex
    .replace(/\x1a[ \t]*$/, "");
}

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
  private limit = 0;
  private length = 0;
  private hasBegun = false;
  private utf16: TextDecoder | undefined;

  constructor(private readonly strict: boolean) {}

  /** How many bytes of whole lines are still to be taken. */
  get waiting(): number {
    return this.limit - this.position;
  }

  get isUtf16(): boolean {
    return this.utf16 !== undefined;
  }

  /** Whether to wait for so many bytes before reading any of them. */
  awaits(bytes: number): boolean {
    const { waiting, ended, overflowed } = this;
    return waiting < bytes && waiting >= BULK_BYTES && !ended && !overflowed;
  }

  /** Where the line ends, if it does so from here on with no call for a remark; else -1. */
  cleanEndFrom(at: number): number {
    const { bytes, strict } = this;
    if (bytes[at] === LF) return at;
    while (bytes[at] === SPACE) at++;
    return !strict && endsLine(bytes[at]) ? at : -1;
  }

  push(chunk: Uint8Array): void {
    // In pieces, so that only a line that spans pieces can be too long.
    const piece = 1 << 20;
    for (let from = 0; from < chunk.length; from += piece) {
      this.decode(chunk.subarray(from, from + piece));
    }
  }

  end(): void {
    if (this.utf16) this.appendText(this.utf16.decode());
    this.unterminated ||= this.length > this.limit;
    if (this.length > this.limit) this.appendText("\n");
    this.ended = true;
  }

  hasLine(): boolean {
    if (this.position >= this.limit) return false;
    if (!this.afterCarriageReturn) return true;
    this.afterCarriageReturn = false;
    if (this.bytes[this.position] === LF) this.position++;
    return this.position < this.limit;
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
    return end === position ? "" : UTF8.decode(bytes.subarray(position, end));
  }

  /** The text of the line just taken, if it is still here. */
  lastLine(): string {
    let from = Math.max(0, this.position - 1);
    while (from > 0 && !endsLine(this.bytes[from - 1])) from--;
    return UTF8.decode(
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

  private decode(chunk: Uint8Array): void {
    if (!this.hasBegun && UTF16[chunk[0]]) {
      this.utf16 = new TextDecoder(UTF16[chunk[0]]);
    }
    this.hasBegun = true;
    if (this.utf16) this.appendText(this.utf16.decode(chunk, { stream: true }));
    else this.append(chunk);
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
    if (this.position > 0) {
      this.bytes.copyWithin(0, this.position, this.length);
      this.length -= this.position;
      this.limit -= this.position;
      this.position = 0;
    }
    if (this.length + extra <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + extra));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}

function isBlank(code: number): boolean {
  return code === 32 || code === 9;
}

/** A comma or a semicolon. */
function isComma(code: number): boolean {
  return code === 44 || code === 59;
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
    while (end > this.at && isBlank(text.charCodeAt(end - 1))) end--;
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
    let end = this.at;
    while (end < this.end && !isBlank(this.text.charCodeAt(end))) end++;
    return this.text.slice(this.at, end);
  }

  /** The next word, up to any comma in it. */
  item(): string {
    let end = this.at + 1;
    for (; end < this.end; end++) {
      const code = this.text.charCodeAt(end);
      if (isBlank(code) || isComma(code)) break;
    }
    return this.text.slice(this.at, end);
  }

  /** What is left of the line, less trailing blanks. */
  rest(): string {
    return this.text.slice(this.at, this.end);
  }

  /** Moves past this many characters and the blanks after them. */
  skip(length: number): void {
    this.at += length;
    while (!this.done && isBlank(this.text.charCodeAt(this.at))) this.at++;
  }

  /** Moves past the rest of the line. */
  finish(): void {
    this.at = this.text.length;
  }

  /** Moves past an item and its commas. Returns whether one space was all. */
  skipItem(length: number): boolean {
    const after = this.at + length;
    this.skip(length);
    while (!this.done && isComma(this.text.charCodeAt(this.at))) this.skip(1);
    return after >= this.end ||
      this.at === after + 1 && this.text[after] === " ";
  }
}
