// The words that a case is read in: numbers, words, lines and rows. A declared header
// and a puzzle's own `read` are both written in them, so both are forgiven, checked and
// blamed in the same way.
import {
  ENDS,
  fieldOf,
  firstUnknown,
  isCell,
  isSetting,
  unknownCharacter,
} from "../engine/legend.ts";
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
  blanksAreCells,
  cutRow,
  failLength,
  isNumbers,
  type LevelBuilder,
  placeIn,
  rowAt,
  type TypedRow,
} from "./rows.ts";
import type { Mark, Scanner } from "./scanner.ts";
import { cellsIn, isDrawnLikeRow } from "./titles.ts";
import { limitBreach, settingRefusal, sizeRefusal } from "./validity.ts";

/** So much of a line, on each side of a character, shows whether it is drawn like a row. */
const SAMPLE = 500;

/** The reason to give for what stands where these fields should. */
export function badHeader(fields: readonly Field[], found: string): string {
  const symbols = fields.map(({ symbol }) => symbol).join(" ");
  return `bad header: expected the number${
    fields.length > 1 ? "s" : ""
  } "${symbols}", found ${found}`;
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
export class CaseInput implements Input {
  /** The numbers that were read by their fields' names. */
  readonly named: Map<string, { value: number; place: Place }> = new Map();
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
  /** Whether the checker has gone on past a row of the wrong length. */
  spoiled = false;
  /** Where each cell that was given by coordinates was given last. */
  readonly cellPlaces: Map<number, Place> = new Map();
  private readonly takenRows: TypedRow[] = [];
  /** The words and lines, any of which may be returned as a row. */
  private readonly takenLines: TypedRow[] = [];
  private last: Place | undefined;
  /** The fields of the line of numbers that was taken last, if it was all fields. */
  private fields: readonly Field[] | undefined;
  private blankIsDue = false;
  private readonly log: Log;

  constructor(
    private readonly scanner: Scanner,
    private readonly builder: LevelBuilder,
  ) {
    this.log = scanner.log;
  }

  number(kind?: NumberKind): number {
    const { log, named, builder: { puzzle: { format } } } = this;
    const field = typeof kind === "string" ? this.field(kind) : undefined;
    const wanted = field ? `the number ${field.symbol}` : "a number";
    const cursor = this.scanner.words() ?? this.failAtEnd(wanted);
    const place = this.at(cursor.place);
    if (!numberIsNext(cursor, field)) {
      log.fail(
        "header",
        place,
        `expected ${wanted}, found ${quote(cursor.word())}`,
      );
    }
    const value = takeNumber(cursor, log, field);
    if (typeof kind === "object" && !(value >= kind[0] && value <= kind[1])) {
      log.fail(
        "value",
        place,
        `the number is ${value}; it must be ${kind[0]} to ${kind[1]}`,
      );
    }
    if (!field) return value;
    const refusal = isSetting(field) && !log.strict &&
      settingRefusal(field, value);
    if (refusal && !this.isClosing) log.fail("value", place, refusal);
    named.set(kind as string, { value, place });
    // Refused now, before a format's own `read` makes a map of that size.
    const [rows, cols] = [
      this.size("rows") * (named.get("floors")?.value ?? 1),
      this.size("cols"),
    ];
    if (rows * cols > format.maxCells) {
      log.fail("limit", this.top!, sizeRefusal(format, rows, cols)!);
    }
    return value;
  }

  numbers(...kinds: NumberKind[]): number[] {
    const { scanner, log, builder: { puzzle: { format } } } = this;
    const fields = this.fields = kinds.every((kind) => typeof kind === "string")
      ? kinds.map((name) => this.field(name))
      : undefined;
    const line = `a line of ${count(kinds.length, "number")}`;
    if (log.strict && kinds.length > 0) {
      if (scanner.open?.begun) {
        log.forgive(scanner.open.place, `expected ${line}`);
      }
      const cursor = scanner.words();
      const symbols = fields?.map(({ symbol }) => symbol).join(" ");
      const reason = `expected ${
        !fields ? "" : this.top ? `"${symbols}", ` : `a header "${symbols}", `
      }${line}`;
      if (numbersIn(cursor?.rest() ?? "") !== kinds.length) {
        log.fail("header", cursor?.placeAt(0) ?? scanner.lastPlace, reason);
      }
    }
    // The reader lets numbers run on from line to line.
    return kinds.map((kind, index) => {
      const few = `only ${count(index, "number")}`;
      // Where cells are numbers too, a row could pass for the line's rest.
      if (index > 0 && !scanner.open && format.spaced) {
        log.fail(
          "header",
          this.last!,
          fields ? badHeader(fields, few) : `expected ${line}`,
        );
      }
      const cursor = scanner.words();
      if (
        !fields || (cursor ? numberIsNext(cursor, fields[index]) : index === 0)
      ) return this.number(kind);
      const ranOut = !cursor ||
        index > 0 && !cursor.begun && !numbersIn(cursor.word());
      const found = !cursor
        ? `${few} before the file ends`
        : ranOut
        ? few
        : quote(cursor.word());
      return log.fail(
        "header",
        ranOut ? this.last! : cursor.place,
        badHeader(fields, found),
      );
    });
  }

  cell(): number {
    const { puzzle: { name, format: { origin = 1 } } } = this.builder;
    const [rows, cols] = [this.size("rows"), this.size("cols")];
    if (Number.isNaN(rows * cols)) {
      throw new TypeError(
        `${name}: input.cell needs the map's size; read that first, by its fields' names`,
      );
    }
    const place = this.scanner.words()?.place;
    const [row, col] = this.numbers([origin, origin + rows - 1], [
      origin,
      origin + cols - 1,
    ]);
    const cell = (row - origin) * cols + col - origin;
    this.cellPlaces.set(cell, place!);
    return cell;
  }

  word(): string {
    const cursor = this.scanner.words() ?? this.failAtEnd("a word");
    const word = cursor.word();
    const after = cursor.at + word.length;
    this.takenLines.push(this.take(cursor, cursor.at, word));
    if (!cursor.done && cursor.text.slice(after, cursor.at) !== " ") {
      this.log.forgive(cursor.placeAt(after), "words must be one space apart");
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
    if (this.log.strict) this.scanner.wantBlankLine();
    // The reader waits for the line only if the case turns out to go on.
    else this.blankIsDue = true;
  }

  rows(height: number, cols?: number): string[] {
    if (!Number.isInteger(height) || !Number.isInteger(cols ?? 1)) {
      throw new TypeError(
        `input.rows takes whole numbers, not ${height}, ${cols}`,
      );
    }
    const refusal = sizeRefusal(this.builder.puzzle.format, height, cols ?? 1);
    if (refusal) {
      const place = this.placeOf(height < 1 ? "rows" : "cols") ??
        this.lastPlace;
      this.log.fail("header", place, `bad header: ${refusal}`);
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
          this.isMistyped(above, isRow, textOf(cursor));
        }
        rows.push(this.takeLine(cursor));
      } else if (cursor && this.isMistyped(cursor, isRow, rows.at(-1)?.cells)) {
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
    const place = row ? placeIn(row, at.x - 1) : this.lastPlace;
    return this.log.fail("refused", place, reason);
  }

  /** Whether the size that has been read is zero, which ends some files. */
  get isClosing(): boolean {
    const { framing, closing } = this.builder.puzzle.format;
    return framing === "zeros" && !closing && !this.scanner.open &&
      this.size("rows") === 0 &&
      this.size("cols") === 0;
  }

  /** Where a field's number was read. `side` stands in for `rows` and `cols`. */
  placeOf(name: string): Place | undefined {
    const isSide = name === "rows" || name === "cols";
    return (this.named.get(name) ??
      (isSide ? this.named.get("side") : undefined))?.place;
  }

  /** The case with the numbers that were read by name, which need not be returned too. */
  completed(given: LevelData): LevelData {
    const { named, builder: { puzzle: { format } } } = this;
    const shift = 1 - (format.origin ?? 1);
    const [start, goal] = ENDS.map((end): Point | undefined => {
      const [x, y] = [named.get(`${end}X`), named.get(`${end}Y`)];
      return x && y && { x: x.value + shift, y: y.value + shift };
    });
    const settings = [...named].filter(([name]) =>
      isSetting(fieldOf(format, name))
    )
      .map(([name, { value }]) => [name, value]);
    return {
      floors: named.get("floors")?.value,
      start,
      goal,
      ...given,
      settings: { ...Object.fromEntries(settings), ...given?.settings },
    };
  }

  /** Where each row was typed. One that `read` made up is placed at the case's top. */
  typed(rows: readonly string[]): TypedRow[] {
    const { takenRows, takenLines } = this;
    if (takenRows.length === rows.length) {
      return rows.map((cells, i) => ({ ...takenRows[i], cells }));
    }
    const byText = groupBy(
      [...takenRows, ...takenLines].reverse(),
      ({ cells }) => cells,
    );
    const { line, row: text } = this.top ?? this.lastPlace;
    return rows.map((cells) =>
      byText.get(cells)?.pop() ?? { line, text, cells, columnOf: () => 1 }
    );
  }

  /** A side as it was read by name, or `NaN`. */
  size(name: "rows" | "cols"): number {
    return (this.named.get(name) ?? this.named.get("side"))?.value ?? NaN;
  }

  private evenRows(height: number, cols: number): TypedRow[] {
    const { scanner, builder, log, fields } = this;
    const header = this.top ?? scanner.lastPlace;
    const flat = scanner.open !== undefined;
    const rest = scanner.open?.rest() ?? "";
    const surplus = rest.length < 40 ? numbersIn(rest) : 0;
    if (
      fields &&
      (surplus > 0 && !isCell(builder.alphabet, rest[0]) ||
        surplus === 1 && rest.length !== cols)
    ) {
      log.fail(
        "header",
        scanner.open!.place,
        badHeader(fields, "more numbers than that"),
      );
    }
    scanner.expect(height * (cols + 1));
    const lines: Cursor[] = [];
    const rows: TypedRow[] = [];
    while (rows.length < height) {
      const mark = scanner.mark();
      const cursor = this.rowLine(lines, height, cols);
      if (!cursor || !flat && isNumbers(builder, cursor.rest(), cols)) {
        const found = cursor?.place;
        scanner.rewind(mark);
        this.failMissing(rows, height, header, found);
      }
      lines.push(cursor);
      rows.push(cutRow(cursor, builder, cols, flat));
      // A format's own `read` may yet turn other characters into cells.
      if (!builder.puzzle.format.read && !log.strict) {
        builder.refuseUnknown(rows.at(-1)!);
      }
      if (rows.at(-1)!.cells.length !== cols) {
        this.refuseLength(rows, height, cols, flat);
      }
    }
    const hasBlankSides = !flat && !this.spoiled && blanksAreCells(builder) &&
      lines.some(({ indent, end }) => end - indent < cols);
    return hasBlankSides ? alignRows(builder, lines, cols, header) : rows;
  }

  /**
   * The line of the next row. Where blanks are cells, a line of them as wide as the map
   * is a row, unless enough rows follow without it.
   */
  private rowLine(
    above: readonly Cursor[],
    height: number,
    cols: number,
  ): Cursor | undefined {
    const { scanner, builder, log } = this;
    if (scanner.open || !blanksAreCells(builder)) return scanner.words();
    const isRow = (line: Cursor): boolean =>
      line.rest().length <= cols &&
      firstUnknown(builder.alphabet, line.rest()) < 0 &&
      !isNumbers(builder, line.rest(), cols);
    for (let cursor; (cursor = scanner.rawLine());) {
      if (cursor.text.length !== cols) scanner.logBlanks(cursor);
      if (!cursor.done) return cursor;
      const { length } = cursor.text;
      if (
        /\t/.test(cursor.text) || length < cols || log.strict && length > cols
      ) continue;
      const due = height - above.length;
      if (log.strict || scanner.peekLines(due, isRow).length < due) {
        return cursor;
      }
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
    const { log } = this;
    const row = rows.at(-1);
    const last = row ? placeIn(row, row.cells.length - 1) : this.lastPlace;
    const reason = log.strict
      ? `the case has ${
        count(rows.length, "row")
      }, but its header on line ${header.line} promises ${height}`
      : numbers
      ? `expected row ${
        rows.length + 1
      } of ${height} but found numbers; is a row missing, or the header wrong?`
      : `the file is truncated: it ends after ${rows.length} of this case's ${
        count(height, "row")
      }`;
    return log.fail(
      "missing",
      log.strict ? { ...last, column: 1 } : numbers ?? last,
      reason,
    );
  }

  /** The checker goes on, with the last row cut or padded to its length. */
  private refuseLength(
    rows: TypedRow[],
    height: number,
    cols: number,
    flat: boolean,
  ): void {
    const { scanner, builder, log } = this;
    const row = rows.at(-1)!;
    const { length } = row.cells;
    if (!log.strict) {
      // A first row as long as the map is high is only a mistake if the next two fit.
      const swapped = rows.length === 1 && length === height && (height < 3 ||
        scanner.peekLines(2).filter((line) =>
            cutRow(line, builder, cols, flat).cells.length === cols
          ).length < 2);
      failLength(builder, rows, cols, { swapped, flat });
    }
    log.refuse(
      "length",
      placeIn(row, Math.min(length, cols)),
      `the row has ${count(length, "cell")}, expected ${cols}`,
    );
    const padding = String.fromCharCode(builder.alphabet.blank);
    rows[rows.length - 1] = {
      ...row,
      cells: row.cells.slice(0, cols).padEnd(cols, padding),
    };
    this.spoiled = true;
  }

  private raggedRow(): TypedRow {
    if (blanksAreCells(this.builder)) {
      return this.takeLine(this.rawLine() ?? this.failAtEnd("a row"));
    }
    const cursor = this.scanner.words() ?? this.failAtEnd("a row");
    this.at(cursor.place);
    return cutRow(cursor, this.builder, Infinity);
  }

  private keepRows(rows: readonly TypedRow[]): string[] {
    this.lastRows = rows;
    return rows.map((row) => {
      this.at(placeIn(row, 0));
      this.takenRows.push(row);
      return row.cells;
    });
  }

  /** To pass over a mistyped row would lose a level, or part one in two. */
  private isMistyped(
    cursor: Cursor,
    isRow: (line: string) => boolean,
    beside?: string,
  ): boolean {
    const { alphabet, puzzle: { format } } = this.builder;
    const line = cursor.text.slice(0, cursor.end);
    const odd = firstUnknown(alphabet, line);
    if (odd < 0) {
      // All cells, but refused by the test: only beside a row can it be part of one.
      if (cursor.done || line.trim().length !== beside?.trim().length) {
        return false;
      }
      const reason =
        "this line touches the map, but is not one of its rows; if it is a title, put a blank line between them";
      this.mistake ??= ["ambiguous", cursor.placeAt(cursor.indent), reason];
      return true;
    }
    const text = line.slice(Math.max(0, odd - SAMPLE), odd + SAMPLE);
    const cells = cellsIn(text, alphabet);
    const mended = text.replace(
      /./gs,
      (mark) => isCell(alphabet, mark) ? mark : cells[0],
    );
    // The dashes in a title may be spellings of a blank, and blanks draw nothing.
    const isBlank = [...cells].every((cell) =>
      (format.spellings?.[cell] ?? cell) === " "
    );
    if (isBlank || !isRow(cells) && !isRow(mended)) return false;
    if (!isDrawnLikeRow(text, alphabet, beside)) return false;
    const reason = unknownCharacter(format, line[odd]);
    this.mistake ??= ["character", cursor.placeAt(odd), reason];
    return true;
  }

  private rawLine(): Cursor | undefined {
    if (this.blankIsDue) this.scanner.takeBlankLine();
    return this.scanner.rawLine();
  }

  private takeLine(cursor: Cursor): TypedRow {
    if (
      !cursor.begun && cursor.end < cursor.text.length &&
      !blanksAreCells(this.builder)
    ) {
      this.log.forgive(
        cursor.placeAt(cursor.end),
        "blanks at the end of the line",
      );
    }
    return this.take(cursor, cursor.begun ? cursor.at : 0, textOf(cursor));
  }

  private take(cursor: Cursor, from: number, text: string): TypedRow {
    this.at(cursor.placeAt(from));
    cursor.at = from;
    cursor.skip(text.length);
    return rowAt(cursor.line, cursor.text, from, text);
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
    const { puzzle } = this.builder;
    const field = fieldOf(puzzle.format, name);
    if (field) return field;
    const names = puzzle.format.header.flat().map((field) => field.name);
    throw new TypeError(
      `${puzzle.name}: format.read asks for the number ${quote(name)}, but ` +
        `format.header has only ${names.join(", ")}`,
    );
  }

  private failAtEnd(wanted: string): never {
    return this.log.fail(
      "missing",
      this.lastPlace,
      `the file is truncated: it ends where ${wanted} is due`,
    );
  }
}

/** A line keeps its indentation, but not the blanks at its end. */
function textOf(cursor: Cursor): string {
  if (cursor.begun || cursor.done) return cursor.rest();
  return cursor.text.slice(0, cursor.end);
}
