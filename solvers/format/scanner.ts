// Lets the grammar be plain code that asks for lines and words, though the input comes
// in chunks: a step that runs out of lines is undone, and taken again when more arrive.
import { type Alphabet, alphabetOf } from "../engine/legend.ts";
import type { Format, Puzzle } from "../engine/types.ts";
import { Cursor, LF, LineBuffer, MAX_LINE_BYTES, tidyLine } from "./lines.ts";
import { Log, type Place, startOfLine } from "./problems.ts";

/** Thrown when the grammar wants a line that has not arrived yet. */
export const STARVED: unique symbol = Symbol("starved");

/** A point to come back to. It lasts until the next chunk is pushed. */
export interface Mark {
  readonly position: number;
  readonly line: number;
  readonly cursor: Cursor | undefined;
  readonly at: number;
  readonly problems: number;
}

const MAX_CASE_BYTES = 2 * MAX_LINE_BYTES;
/** With less than this in hand, somebody may be typing and wants errors now. */
const BULK_BYTES = 4096;

/** The puzzle whose text is being read, and where to say what is wrong with it. */
export class Reading {
  readonly format: Format;
  readonly alphabet: Alphabet;

  constructor(readonly puzzle: Puzzle, readonly log: Log = new Log()) {
    this.format = puzzle.format;
    this.alphabet = alphabetOf(puzzle.format);
  }
}

export class Scanner extends Reading {
  readonly lines: LineBuffer = new LineBuffer();
  /** Whether this step has starved, even if a format's `read` caught that. */
  starved = false;
  private cursor: Cursor | undefined;
  /** Where this step began. */
  start: Mark = this.mark();
  /** How many bytes the step waits for, and how many it has read in vain. */
  private awaited = 0;
  private wasted = 0;

  /** The line in hand, if some of it is left. */
  get open(): Cursor | undefined {
    if (this.cursor?.done) this.cursor = undefined;
    return this.cursor;
  }

  /** The start of the line that was taken last. */
  get lastPlace(): Place {
    const line = Math.max(1, this.lines.line - 1);
    return { line, column: 1, row: tidyLine(this.lines.lastLine()) };
  }

  /** Whether anything has been taken in this step. */
  get moved(): boolean {
    const { start, open } = this;
    return this.lines.line > start.line || open !== start.cursor ||
      open !== undefined && open.at > start.at;
  }

  /** Whether enough has arrived since the last step starved. */
  get ready(): boolean {
    const { waiting, ended, overflowed } = this.lines;
    return waiting >= this.awaited || ended || overflowed;
  }

  /** What the step gives, or `undefined` if it starves and is undone. */
  attempt<T>(step: () => T): T | undefined {
    this.starved = false;
    this.start = this.mark();
    try {
      const result = step();
      this.awaited = this.wasted = 0;
      return result;
    } catch (error) {
      if (!this.starved) throw error;
      const read = this.lines.position - this.start.position;
      this.rewind(this.start);
      this.wait(read);
    }
  }

  /** Waits for more, after so many bytes of a case were read to no end. */
  private wait(read: number): void {
    const { lines } = this;
    this.wasted += read;
    // Doubling keeps a long case that trickles in from taking quadratic time.
    const patience = this.wasted > MAX_CASE_BYTES / 16 ? 2 * read : 0;
    const wanted = Math.min(Math.max(patience, this.awaited), MAX_CASE_BYTES);
    this.awaited = Math.max(wanted, lines.waiting + 1);
    if (lines.waiting < MAX_CASE_BYTES) return;
    this.failTooLong("the case that begins here", MAX_CASE_BYTES);
  }

  /** Starves now if so many bytes are to come, rather than read some twice. */
  expect(bytes: number): void {
    const { waiting, ended, overflowed } = this.lines;
    const isComing = waiting < bytes && waiting >= BULK_BYTES;
    if (!isComing || ended || overflowed || this.open) return;
    this.awaited = this.lines.position - this.start.position + bytes;
    this.starve();
  }

  mark(): Mark {
    const { lines: { position, line }, open: cursor, log: { problems } } = this;
    const at = cursor?.at ?? 0;
    return { position, line, cursor, at, problems: problems.length };
  }

  /** Goes back to the mark, and forgets what was logged since. */
  rewind(mark: Mark): void {
    this.lines.position = mark.position;
    this.lines.line = mark.line;
    this.cursor = mark.cursor;
    if (mark.cursor) mark.cursor.at = mark.at;
    this.log.problems.splice(mark.problems);
  }

  /** What the function finds by reading on, with nothing taken. */
  lookahead<T>(read: () => T): T {
    const mark = this.mark();
    const found = read();
    this.rewind(mark);
    return found;
  }

  /** Whether another line follows. Starves if it is too early to tell. */
  hasLine(): boolean {
    if (this.lines.hasLine()) return true;
    if (this.lines.overflowed) this.failTooLong("the line", MAX_LINE_BYTES);
    return !this.lines.ended && this.starve();
  }

  /** The line in hand, or else the next, whose blanks may mean something. */
  rawLine(): Cursor | undefined {
    const { open, lines } = this;
    if (open || !this.hasLine()) return open;
    const { line } = lines;
    const raw = lines.takeLine();
    const cursor = this.cursor = new Cursor(tidyLine(raw), line);
    if (this.log.strict) this.logEncoding(cursor, raw);
    return cursor;
  }

  /** The line in hand, or else the next that is not blank. */
  words(): Cursor | undefined {
    if (this.open) return this.open;
    while (true) {
      if (!this.log.strict) this.lines.skipBlankLines();
      const cursor = this.rawLine();
      if (cursor && this.log.strict) this.logBlanks(cursor);
      if (!cursor?.done) return cursor;
    }
  }

  /** The next so many lines that are not blank, or fewer at the end. It takes none. */
  peekLines(count: number, goesOn = (_line: Cursor) => true): Cursor[] {
    return this.lookahead(() => {
      const found: Cursor[] = [];
      for (let line; found.length < count && (line = this.words());) {
        const copy = new Cursor(line.text, line.line);
        copy.at = line.at;
        if (!goesOn(copy)) break;
        found.push(copy);
        line.finish();
      }
      return found;
    });
  }

  /** The text that is next, or so many lines later; "" if there is none. */
  peek(skipped = 0): string {
    return this.peekLines(skipped + 1)[skipped]?.rest() ?? "";
  }

  /** Takes the next line if it is blank. */
  takeBlankLine(): Cursor | undefined {
    if (this.open) return;
    const mark = this.mark();
    const cursor = this.rawLine();
    if (cursor?.done) return cursor;
    this.rewind(mark);
  }

  /** The statement has a blank line here, on which only the checker insists. */
  wantBlankLine(): void {
    const cursor = this.takeBlankLine();
    if (cursor?.text === "") return;
    const reason = cursor
      ? "blanks on a line that must be empty"
      : "expected a blank line after this one";
    this.log.forgive(cursor?.placeAt(0) ?? this.lastPlace, reason);
  }

  /** Logs a blank line, or the blanks at a line's ends. */
  logBlanks(cursor: Cursor): void {
    const { indent, end, text: { length } } = cursor;
    const remark = (at: number, reason: string): void =>
      this.log.forgive(cursor.placeAt(at), reason);
    if (indent === length) return remark(0, "a blank line");
    if (indent > 0) remark(0, "blanks at the start of the line");
    if (end < length) remark(end, "blanks at the end of the line");
  }

  private logEncoding(cursor: Cursor, raw: string): void {
    const { lines, log } = this;
    if (cursor.text !== raw) {
      const odd = raw.search(/[^\t -~]/);
      log.forgive(cursor.placeAt(odd), invisibleName(raw[odd]));
    }
    if (!lines.afterCarriageReturn) return;
    if (lines.waiting === 0) this.hasLine();
    const isPair = lines.waiting > 0 && lines.bytes[lines.position] === LF;
    const reason = `the line ends in ${isPair ? "CRLF" : "CR"}, not LF`;
    log.forgive(cursor.placeAt(cursor.text.length), reason);
  }

  private starve(): never {
    this.starved = true;
    throw STARVED;
  }

  private failTooLong(what: string, most: number): never {
    const reason = `${what} is too long: the limit is ${most >> 20} MiB`;
    return this.log.fail("limit", startOfLine(this.lines.line), reason);
  }
}

function invisibleName(character: string): string {
  if (character === "\ufeff") return "a byte-order mark";
  return character === "\x1a" ? "a Ctrl-Z" : "a character that is not ASCII";
}
