// The words that a case is read in: numbers, words, lines and rows. A declared header
// and a puzzle's own `read` are both written in them, so both are forgiven, checked and
// blamed in the same way.
import { fieldOf, settingFields, symbolsOf } from "../engine/legend.ts";
import { count, groupBy, quote } from "../engine/text.ts";
import type {
  Field,
  Input,
  LevelData,
  NumberKind,
  Point,
  Surroundings,
} from "../engine/types.ts";
import { type Cursor, isNumber, numbersIn } from "./lines.ts";
import type { Log, Place, ProblemCode } from "./problems.ts";
import {
  alignRows,
  cutRow,
  failLength,
  isNumbers,
  refuseUnknown,
  rowIn,
  type Sources,
  type TypedRow,
} from "./rows.ts";
import type { Mark, Scanner } from "./scanner.ts";
import { isDrawnLikeRow } from "./titles.ts";
import {
  limitBreach,
  partsGiven,
  settingRefusal,
  sizeRefusal,
} from "./validity.ts";

/** So much of a line, on each side of a character, shows whether it is drawn like a row. */
const SAMPLE = 500;

/** The likely causes of finding something else where a row is due. */
export const NO_ROW = "is a row missing, or the header wrong?";

/** The header's fields that give a map's size. */
export const SIZES: readonly string[] = ["rows", "cols", "side"];

/** The reason to give for what stands where these fields should. */
export function badHeader(fields: readonly Field[], found: string): string {
  const noun = fields.length > 1 ? "numbers" : "number";
  const wanted = `the ${noun} "${symbolsOf(fields)}"`;
  return `bad header: expected ${wanted}, found ${found}`;
}

/** Takes the number that is next, and logs where it departs from the statement. */
export function takeNumber(cursor: Cursor, log: Log, field?: Field): number {
  const { place } = cursor;
  const item = cursor.item();
  const value = Number(item) || 0;
  const gap = cursor.placeAt(cursor.at + item.length);
  if (!cursor.skipItem(item.length)) {
    log.forgive(gap, "numbers must be one space apart");
  }
  if (!Number.isSafeInteger(value)) {
    log.fail("limit", place, `the number ${quote(item)} is too large`);
  }
  if (`${value}` !== item) {
    log.forgive(place, `${field?.symbol ?? item} has a sign or a leading zero`);
  }
  const breach = field && limitBreach(field, value);
  if (breach) log.forgive(place, breach, "value");
  return value;
}

/** Whether the next item is a number of a sign that the field can have. */
export function numberIsNext(cursor: Cursor, field?: Field): boolean {
  const item = cursor.item();
  return isNumber(item) &&
    (!field || Number(item) >= 0 || (field.accepts ?? field.limits)[0] < 0);
}

/** The reading of one case, which remembers where all that it took came from. */
export class CaseInput implements Input, Sources {
  /** The numbers that were read by their fields' names. A `side` gives `rows` and `cols`. */
  readonly values: Record<string, number> = {};
  readonly places: Map<string | number, Place> = new Map();
  /** Where the case begins, once it has. */
  top: Place | undefined;
  /** The lines that `block` passed over, with "" for blank ones. */
  readonly above: string[] = [];
  /** Where the last block ends, if the case began with one. */
  end: Mark | undefined;
  /** A block's first mistyped row. It waits until `read` has taken all of the case. */
  mistake: [ProblemCode, Place, string] | undefined;
  private isRow: ((line: string) => boolean) | undefined;
  private lastRows: readonly TypedRow[] = [];
  spoiled = false;
  private readonly takenRows: TypedRow[] = [];
  /** The words and lines, any of which may be returned as a row. */
  private readonly takenLines: TypedRow[] = [];
  private last: Place | undefined;
  /** The fields of the line of numbers that was taken last, if it was all fields. */
  private fields: readonly Field[] | undefined;
  private blankIsDue = false;

  constructor(private readonly scanner: Scanner) {}

  number(kind?: NumberKind): number {
    const { values, scanner: { format, log } } = this;
    const field = typeof kind === "string" ? this.field(kind) : undefined;
    const wanted = field ? `the number ${field.symbol}` : "a number";
    const cursor = this.scanner.words() ?? this.failAtEnd(wanted);
    const place = this.at(cursor.place);
    if (!numberIsNext(cursor, field)) {
      const found = quote(cursor.word());
      log.fail("header", place, `expected ${wanted}, found ${found}`);
    }
    const value = takeNumber(cursor, log, field);
    const breach = typeof kind === "object" &&
      limitBreach({ name: "", symbol: "the number", limits: kind }, value);
    if (breach) log.fail("value", place, breach);
    if (!field) return value;
    const refusal = !log.strict && settingFields(format).includes(field) &&
      settingRefusal(field, value);
    if (refusal && !this.isClosing) log.fail("value", place, refusal);
    for (const name of kind === "side" ? SIZES : [kind as string]) {
      values[name] = value;
      this.places.set(name, place);
    }
    // Refused now, before a format's own `read` makes a map of that size.
    const { rows, cols, floors = 1 } = values;
    if (rows * floors * cols > format.maxCells) {
      log.fail("limit", this.top!, sizeRefusal(format, rows * floors, cols)!);
    }
    return value;
  }

  numbers(...kinds: NumberKind[]): number[] {
    const { scanner, scanner: { format, log } } = this;
    const fields = this.fields = kinds.every((kind) => typeof kind === "string")
      ? kinds.map((name) => this.field(name))
      : undefined;
    const line = `a line of ${count(kinds.length, "number")}`;
    if (log.strict && kinds.length > 0) {
      const { open } = scanner;
      if (open?.begun) log.forgive(open.place, `expected ${line}`);
      const cursor = scanner.words();
      if (numbersIn(cursor?.rest() ?? "") !== kinds.length) {
        const named = fields &&
          `${this.top ? "" : "a header "}"${symbolsOf(fields)}", `;
        const place = cursor?.placeAt(0) ?? scanner.lastPlace;
        log.fail("header", place, `expected ${named ?? ""}${line}`);
      }
    }
    const fail = (place: Place, found: string): never => {
      const reason = fields ? badHeader(fields, found) : `expected ${line}`;
      return log.fail("header", place, reason);
    };
    // The reader lets numbers run on from line to line.
    return kinds.map((kind, index) => {
      const few = `only ${count(index, "number")}`;
      // Where cells are numbers too, a row could pass for the line's rest.
      if (index > 0 && !scanner.open && format.spaced) fail(this.last!, few);
      const cursor = scanner.words();
      if (fields && cursor && !numberIsNext(cursor, fields[index])) {
        const ranOut = index > 0 && !cursor.begun && !numbersIn(cursor.word());
        if (ranOut) fail(this.last!, few);
        fail(cursor.place, quote(cursor.word()));
      }
      const isCut = fields && !cursor && index > 0;
      if (isCut) fail(this.last!, `${few} before the file ends`);
      return this.number(kind);
    });
  }

  cell(): number {
    const { puzzle: { name }, format: { origin = 1 } } = this.scanner;
    const { rows, cols } = this.values;
    if (Number.isNaN(rows * cols)) {
      throw new TypeError(
        `${name}: input.cell needs the map's size; read that first, by its fields' names`,
      );
    }
    const place = this.scanner.words()?.place;
    const within = (size: number): NumberKind => [origin, origin + size - 1];
    const [row, col] = this.numbers(within(rows), within(cols));
    const cell = (row - origin) * cols + col - origin;
    this.places.set(cell, place!);
    return cell;
  }

  word(): string {
    const cursor = this.scanner.words() ?? this.failAtEnd("a word");
    const word = cursor.word();
    const after = cursor.at + word.length;
    this.takenLines.push(this.take(cursor, cursor.at, word));
    if (!cursor.done && cursor.text.slice(after, cursor.at) !== " ") {
      const place = cursor.placeAt(after);
      this.scanner.log.forgive(place, "words must be one space apart");
    }
    return word;
  }

  line(): string {
    const row = this.takeLine(this.rawLine() ?? this.failAtEnd("a line"));
    this.takenLines.push(row);
    return row.cells;
  }

  peek(): string | undefined {
    return this.scanner.lookahead(() => {
      const cursor = this.rawLine();
      return cursor && textOf(cursor);
    });
  }

  blankLine(): void {
    if (this.scanner.log.strict) this.scanner.wantBlankLine();
    // The reader waits for the line only if the case turns out to go on.
    else this.blankIsDue = true;
  }

  rows(height: number, cols?: number): string[] {
    if (!Number.isInteger(height) || !Number.isInteger(cols ?? 1)) {
      throw new TypeError(
        `input.rows takes whole numbers, not ${height}, ${cols}`,
      );
    }
    const { format, log } = this.scanner;
    const refusal = sizeRefusal(format, height, cols ?? 1);
    if (refusal) {
      const place = this.places.get(height < 1 ? "rows" : "cols");
      log.fail("header", place ?? this.lastPlace, `bad header: ${refusal}`);
    }
    const rows = cols
      ? this.evenRows(height, cols)
      : Array.from({ length: height }, () => this.raggedRow());
    return this.keepRows(rows);
  }

  block(isRow: (line: string) => boolean): string[] {
    const { scanner } = this;
    const rows: TypedRow[] = [];
    const standsApart = !this.top || this.end;
    let above: Cursor | undefined;
    this.isRow = isRow;
    while (true) {
      if (rows.length === 0 && scanner.lines.skipBlankLines()) {
        this.above.push("");
      }
      const mark = scanner.mark();
      const cursor = scanner.rawLine();
      if (cursor && !cursor.done && isRow(textOf(cursor))) {
        if (rows.length === 0 && above?.line === cursor.line - 1) {
          this.isMistyped(above, textOf(cursor));
        }
        rows.push(this.takeLine(cursor));
      } else if (cursor && this.isMistyped(cursor, rows.at(-1)?.cells)) {
        rows.push(this.takeLine(cursor));
      } else if (cursor && rows.length === 0) {
        this.above.push(textOf(cursor));
        (above = cursor).finish();
      } else {
        scanner.rewind(mark);
        if (standsApart && rows.length > 0) this.end = mark;
        return this.keepRows(rows);
      }
    }
  }

  /** The lines from here to the next block. It takes none. */
  ahead(): Pick<Surroundings, "below" | "isLast"> {
    return this.scanner.lookahead(() => {
      const below: string[] = [];
      for (let line; this.isRow && (line = this.scanner.rawLine());) {
        const text = textOf(line);
        if (text && this.isRow(text)) return { below, isLast: false };
        below.push(text);
        line.finish();
      }
      return { below, isLast: true };
    });
  }

  fail(reason: string, at?: Point): never {
    const row = at && this.lastRows[at.y - 1];
    const place = row ? row.placeAt(at.x - 1) : this.lastPlace;
    return this.scanner.log.fail("refused", place, reason);
  }

  /** Whether the size that has been read is zero, which ends some files. */
  get isClosing(): boolean {
    const { format: { framing, closing }, open } = this.scanner;
    const { rows, cols } = this.values;
    return framing === "zeros" && !closing && !open && rows === 0 && cols === 0;
  }

  /** The case with the numbers that were read by name, which need not be returned too. */
  completed(given: LevelData): LevelData {
    const read = partsGiven(this.scanner.format, this.values);
    const settings = { ...read.settings, ...given?.settings };
    return { ...read, ...given, settings };
  }

  /** Where each row was typed. One that `read` made up is placed at the case's top. */
  typed(rows: readonly string[]): TypedRow[] {
    const { takenRows, takenLines } = this;
    if (takenRows.length === rows.length) {
      return rows.map((cells, i) => ({ ...takenRows[i], cells }));
    }
    const taken = [...takenRows, ...takenLines].reverse();
    const byText = groupBy(taken, ({ cells }) => cells);
    const top = { ...this.top ?? this.lastPlace, column: 1 };
    const madeUp = (cells: string): TypedRow => ({ cells, placeAt: () => top });
    return rows.map((cells) => byText.get(cells)?.pop() ?? madeUp(cells));
  }

  private evenRows(height: number, cols: number): TypedRow[] {
    const { scanner, scanner: { open, alphabet, format, log }, fields } = this;
    const header = this.top ?? scanner.lastPlace;
    const flat = open !== undefined;
    const rest = open?.rest() ?? "";
    const surplus = rest.length < 40 ? numbersIn(rest) : 0;
    const isSurplus = surplus > 0 && !alphabet.isCell(rest[0]) ||
      surplus === 1 && rest.length !== cols;
    if (fields && isSurplus) {
      const reason = badHeader(fields, "more numbers than that");
      log.fail("header", open!.place, reason);
    }
    scanner.expect(height * (cols + 1));
    const lines: Cursor[] = [];
    const rows: TypedRow[] = [];
    while (rows.length < height) {
      const mark = scanner.mark();
      const cursor = this.rowLine(lines, height - rows.length, cols);
      if (!cursor || !flat && isNumbers(scanner, cursor.rest(), cols)) {
        const found = cursor?.place;
        scanner.rewind(mark);
        this.failMissing(rows, height, header, found);
      }
      const row = cutRow(scanner, cursor, cols, flat);
      const { length } = row.cells;
      lines.push(cursor);
      // A format's own `read` may yet turn other characters into cells.
      if (!format.read && !log.strict) refuseUnknown(scanner, row);
      if (length !== cols && !log.strict) {
        // A first row as long as the map is high is only a mistake if the next two fit.
        const fits = (line: Cursor): boolean =>
          cutRow(scanner, line, cols, flat).cells.length === cols;
        const swapped = rows.length === 0 && length === height &&
          (height < 3 || scanner.peekLines(2).filter(fits).length < 2);
        failLength(scanner, [...rows, row], cols, { swapped, flat });
      }
      rows.push(length === cols ? row : this.fitted(row, cols));
    }
    const hasBlankSides = !flat && !this.spoiled && alphabet.hasBlanks &&
      lines.some(({ indent, end }) => end - indent < cols);
    return hasBlankSides ? alignRows(log, lines, cols, header) : rows;
  }

  /**
   * The line of the next row, of which so many are `due`. Where blanks are cells, a line
   * of them as wide as the map is a row, unless enough rows follow without it.
   */
  private rowLine(above: Cursor[], due: number, cols: number): Cursor | void {
    const { scanner, scanner: { alphabet, log } } = this;
    if (scanner.open || !alphabet.hasBlanks) return scanner.words();
    const isRow = (line: Cursor): boolean =>
      line.rest().length <= cols && alphabet.firstUnknown(line.rest()) < 0;
    for (let cursor; (cursor = scanner.rawLine());) {
      const { length } = cursor.text;
      if (length !== cols) scanner.logBlanks(cursor);
      if (!cursor.done) return cursor;
      const fits = log.strict ? length === cols : length >= cols;
      if (!fits || cursor.text.includes("\t")) continue;
      const isNeeded = log.strict || scanner.peekLines(due, isRow).length < due;
      if (isNeeded) return cursor;
      const isBlank = ({ text }: Cursor): boolean => text.trim() === "";
      if (!above.some(isBlank) || isBlank(above.at(-1)!)) continue;
      const reason =
        "it is unclear which lines of blanks are rows; remove those that are not";
      log.fail("ambiguous", cursor.placeAt(0), reason);
    }
  }

  private failMissing(
    rows: readonly TypedRow[],
    height: number,
    header: Place,
    numbers?: Place,
  ): never {
    const { log } = this.scanner;
    const [row, { length }] = [rows.at(-1), rows];
    const last = row ? row.placeAt(row.cells.length - 1) : this.lastPlace;
    if (log.strict) {
      const reason = `the case has ${count(length, "row")}, but its header ` +
        `on line ${header.line} promises ${height}`;
      log.fail("missing", { ...last, column: 1 }, reason);
    }
    const all = count(height, "row");
    const reason = numbers
      ? `expected row ${length + 1} of ${height} but found numbers; ${NO_ROW}`
      : `the file is truncated: it ends after ${length} of this case's ${all}`;
    return log.fail("missing", numbers ?? last, reason);
  }

  /** The checker goes on past a row of the wrong length, which is cut or padded. */
  private fitted(row: TypedRow, cols: number): TypedRow {
    const [{ alphabet, log }, { length }] = [this.scanner, row.cells];
    const reason = `the row has ${count(length, "cell")}, expected ${cols}`;
    log.refuse("length", row.placeAt(Math.min(length, cols)), reason);
    this.spoiled = true;
    const padding = String.fromCharCode(alphabet.blank);
    return { ...row, cells: row.cells.slice(0, cols).padEnd(cols, padding) };
  }

  private raggedRow(): TypedRow {
    if (this.scanner.alphabet.hasBlanks) {
      return this.takeLine(this.rawLine() ?? this.failAtEnd("a row"));
    }
    const cursor = this.scanner.words() ?? this.failAtEnd("a row");
    this.at(cursor.place);
    return cutRow(this.scanner, cursor, Infinity);
  }

  private keepRows(rows: readonly TypedRow[]): string[] {
    this.lastRows = rows;
    return rows.map((row) => {
      this.at(row.placeAt(0));
      this.takenRows.push(row);
      return row.cells;
    });
  }

  /** To pass over a mistyped row would lose a level, or part one in two. */
  private isMistyped(cursor: Cursor, beside?: string): boolean {
    const [{ alphabet, format }, isRow] = [this.scanner, this.isRow!];
    const line = cursor.text.slice(0, cursor.end);
    const odd = alphabet.firstUnknown(line);
    if (odd < 0) {
      // All cells, but refused by the test: only beside a row can it be part of one.
      const isAsWide = line.trim().length === beside?.trim().length;
      if (cursor.done || !isAsWide) return false;
      const reason =
        "this line touches the map, but is not one of its rows; if it is a title, put a blank line between them";
      this.mistake ??= ["ambiguous", cursor.placeAt(cursor.indent), reason];
      return true;
    }
    const text = line.slice(Math.max(0, odd - SAMPLE), odd + SAMPLE);
    const cells = alphabet.cellsIn(text);
    const mend = (mark: string): string => alphabet.cellsIn(mark) || cells[0];
    const mended = text.replace(/./gs, mend);
    // The dashes in a title may be spellings of a blank, and blanks draw nothing.
    const isBlank = [...cells].every((cell) =>
      (format.spellings?.[cell] ?? cell) === " "
    );
    if (isBlank || !isRow(cells) && !isRow(mended)) return false;
    if (!isDrawnLikeRow(text, alphabet, beside)) return false;
    const reason = alphabet.unknown(line[odd]);
    this.mistake ??= ["character", cursor.placeAt(odd), reason];
    return true;
  }

  private rawLine(): Cursor | undefined {
    if (this.blankIsDue) this.scanner.takeBlankLine();
    return this.scanner.rawLine();
  }

  private takeLine(cursor: Cursor): TypedRow {
    const { begun, at, end, text } = cursor;
    if (!begun && end < text.length && !this.scanner.alphabet.hasBlanks) {
      const place = cursor.placeAt(end);
      this.scanner.log.forgive(place, "blanks at the end of the line");
    }
    return this.take(cursor, begun ? at : 0, textOf(cursor));
  }

  private take(cursor: Cursor, from: number, text: string): TypedRow {
    this.at(cursor.placeAt(from));
    cursor.at = from;
    cursor.skip(text.length);
    return rowIn(cursor, from, from + text.length);
  }

  private at(place: Place): Place {
    this.top ??= place;
    this.blankIsDue = false;
    return this.last = place;
  }

  /** What was read last or, before anything, what comes next. */
  private get lastPlace(): Place {
    return this.last ?? this.scanner.peekLines(1)[0]?.place ??
      this.scanner.lastPlace;
  }

  private field(name: string): Field {
    const { puzzle } = this.scanner;
    const field = fieldOf(puzzle.format, name);
    if (field) return field;
    const names = puzzle.format.header.flat().map((field) => field.name);
    throw new TypeError(
      `${puzzle.name}: format.read asks for the number ${quote(name)}, but ` +
        `format.header has only ${names.join(", ")}`,
    );
  }

  private failAtEnd(wanted: string): never {
    const reason = `the file is truncated: it ends where ${wanted} is due`;
    return this.scanner.log.fail("missing", this.lastPlace, reason);
  }
}

/** A line keeps its indentation, but not the blanks at its end. */
function textOf(cursor: Cursor): string {
  if (cursor.begun || cursor.done) return cursor.rest();
  return cursor.text.slice(0, cursor.end);
}
