// From lines to a level: cuts rows as people type and paste them, makes a level of
// them, and says where in the input each fault lies.
import {
  type Alphabet,
  alphabetOf,
  closingOf,
  firstUnknown,
  headerSymbols,
  isCell,
  unknownCharacter,
} from "../engine/legend.ts";
import { count } from "../engine/text.ts";
import type { Level, LevelData, Puzzle } from "../engine/types.ts";
import { Cursor, itemsOf, numbersIn } from "./lines.ts";
import type { Log, Place } from "./problems.ts";
import {
  flawsOf,
  mapBreaches,
  marksBreach,
  type Refusal,
  shapeRefusal,
  TileCounter,
} from "./validity.ts";

/** A row as it was typed, with the place of each of its cells. */
export interface TypedRow {
  readonly line: number;
  /** The whole line. */
  readonly text: string;
  /** The row's characters. */
  readonly cells: string;
  /** The column, from 1, of the row's nth character. */
  columnOf(index: number): number;
}

/** A row whose cells stand side by side in its line, from an index. */
export function rowAt(
  line: number,
  text: string,
  from: number,
  cells: string,
): TypedRow {
  return { line, text, cells, columnOf: (index) => from + index + 1 };
}

/** The place of a row's nth character. */
export function placeIn(row: TypedRow, index: number): Place {
  return { line: row.line, column: row.columnOf(index), row: row.text };
}

/** Below this many cells, making a view of them costs as much as a solve. */
const SMALL = 1024;

export class LevelBuilder {
  readonly alphabet: Alphabet;
  readonly counter: TileCounter;
  cols = 0;
  /** How many rows have been added. */
  filled = 0;
  /** Room for the cells; reused from case to case. */
  cells: Uint8Array = new Uint8Array(0);
  view: DataView = new DataView(this.cells.buffer);
  private smallViews: Uint8Array[] = [];

  constructor(readonly puzzle: Puzzle, readonly log: Log) {
    this.alphabet = alphabetOf(puzzle.format);
    this.counter = new TileCounter(puzzle.format);
  }

  /** Begins a map, and gives its cells. They are a view that the next map overwrites. */
  begin(rows: number, cols: number): Uint8Array {
    const size = rows * cols;
    this.cols = cols;
    this.filled = this.counter.size = 0;
    if (this.cells.length < size) {
      this.cells = new Uint8Array(Math.max(size, SMALL));
      this.view = new DataView(this.cells.buffer);
      this.smallViews = new Array(SMALL);
    }
    if (size >= SMALL) return this.cells.subarray(0, size);
    return this.smallViews[size] ??= this.cells.subarray(0, size);
  }

  /** Notes a byte that is not plain. False if it is no cell as it stands. */
  note(code: number, cell: number): boolean {
    if (code === 0 || code > 127 || this.alphabet.cellFor[code] !== code) {
      return false;
    }
    this.counter.note(cell);
    return true;
  }

  /**
   * The level of these rows, of which the short ones are padded. `placeOf` says where a
   * header field was read, and `cellPlaces` where coordinates were.
   * If the checker has `spoiled` a row, the rules see no map.
   */
  build(
    typed: readonly TypedRow[],
    { floors = 1, settings, start, goal, data }: Omit<LevelData, "rows"> = {},
    placeOf: (field: string) => Place | undefined = () => undefined,
    cellPlaces?: ReadonlyMap<number, Place>,
    spoiled = false,
  ): Level {
    const { puzzle, log } = this;
    const rows = typed.length;
    const cols = typed.reduce(
      (most, row) => Math.max(most, row.cells.length),
      0,
    );
    const top = rows > 0
      ? placeIn(typed[0], 0)
      : { line: 1, column: 1, row: "" };
    const misshapen = shapeRefusal(puzzle.format, rows, cols, floors);
    if (misshapen) log.fail("map", placeOf("rows") ?? top, misshapen);
    const cells = this.begin(rows, cols);
    for (const row of typed) spoiled = !this.addRow(row) || spoiled;
    const refusals: Refusal[] = [];
    const level = this.counter.levelOf(
      {
        puzzle,
        rows,
        cols,
        floors,
        cells,
        settings: { ...settings },
        start,
        goal,
        data,
      },
      refusals,
    );
    // A format's own flaw may be about no cell in particular.
    const placeOfCell = (cell: number, isTyped = false): Place =>
      cellPlaces?.get(isTyped ? -1 : cell) ??
        (cell > 0 && cell < cells.length
          ? placeIn(typed[Math.floor(cell / cols)], cell % cols)
          : top);
    const refuse = ({ cell, reason, field, first, isTyped }: Refusal): void => {
      const place = field && field !== "marks"
        ? placeOf(field) ?? top
        : placeOfCell(cell, isTyped);
      // A blank that should not be there cannot be seen, so it is named.
      if (place.column === place.row.length && place.row.endsWith(" ")) {
        log.forgive(place, "blanks at the end of the line");
      }
      const at = first !== undefined && !log.strict && placeOfCell(first);
      const also = at
        ? `; the first is at line ${at.line}, column ${at.column}`
        : "";
      log.refuse(field ? "value" : "map", place, reason + also);
    };
    // The checker holds settings and marks to the statement's limits, which are no wider.
    refusals.filter(({ field = "" }) =>
      !log.strict || field !== "marks" && !(field in level.settings)
    )
      .forEach(refuse);
    if (log.strict) marksBreach(level).forEach(refuse);
    if (spoiled || refusals.length > 0) return level;
    flawsOf(level).forEach(refuse);
    if (log.strict) mapBreaches(level).forEach(refuse);
    return level;
  }

  /** Refuses the row's first character that is no cell, if it has one. */
  refuseUnknown(
    row: TypedRow,
    index: number = firstUnknown(this.alphabet, row.cells),
  ): void {
    if (index < 0) return;
    const { format } = this.puzzle;
    const character = String.fromCodePoint(row.cells.codePointAt(index)!);
    this.log.refuse(
      "character",
      placeIn(row, index),
      unknownCharacter(format, character),
    );
  }

  /** Returns false if the checker has gone on past a character that is no cell. */
  private addRow(row: TypedRow): boolean {
    const { alphabet: { cellFor, plain, floor }, cells, cols, log } = this;
    const { read, spellings = {} } = this.puzzle.format;
    const first = this.filled++ * cols;
    let isWhole = true;
    if (row.cells.length < cols && floor < 0) {
      const reason = "the row is short, and the legend has no floor to pad it";
      log.fail("length", placeIn(row, row.cells.length), reason);
    }
    for (let col = 0; col < cols; col++) {
      const typed = col < row.cells.length ? row.cells.charCodeAt(col) : floor;
      const code = cells[first + col] = cellFor[typed];
      if (code && plain[code] === 0) this.counter.note(first + col);
      if (code === typed && code || code && !log.strict) continue;
      // A format that reads for itself has no one exact layout, so its spellings pass.
      if (!(code && read && row.cells[col] in spellings)) {
        this.refuseUnknown(row, col);
      }
      isWhole &&= code > 0;
    }
    return isWhole;
  }
}

/** Whether blanks are cells, and so cannot simply be trimmed. */
export function blanksAreCells({ puzzle: { format } }: LevelBuilder): boolean {
  return " " in format.legend && !format.spaced;
}

/**
 * Takes one row of about `cols` cells from the cursor: the rest of the line or, in a
 * case that is `flat`tened onto one line, no more than it needs.
 */
export function cutRow(
  cursor: Cursor,
  builder: LevelBuilder,
  cols: number,
  flat = false,
): TypedRow {
  const { line, text, at, place } = cursor;
  const { alphabet, log, puzzle: { format: { spaced } } } = builder;
  const cells = flat ? cursor.word() : cursor.rest();
  const isSeparated = spaced
    ? cursor.item().length === 1
    : !flat && isSpreadOut(builder, cells, cols);
  let row = rowAt(line, text, at, cells);
  if (isSeparated) row = cutItems(cursor, flat ? cols : Infinity);
  else cursor.skip(cells.length);
  if (!spaced) {
    if (isSeparated) log.forgive(place, "cells must have nothing between them");
    // Blanks at the ends are cells if the row needs them. `alignRows` says which.
    const needsBlanks = !flat && cells.length < cols && text.length >= cols &&
      blanksAreCells(builder);
    return needsBlanks
      ? slice(cursor, Math.min(cursor.indent, text.length - cols), cols)
      : row;
  }
  if (log.strict && text.slice(at, cursor.end) !== [...row.cells].join(" ")) {
    log.forgive(place, "cells must be one space apart");
  }
  const gap = row.cells.indexOf(" ");
  if (gap < 0 || !isSeparated && firstUnknown(alphabet, row.cells) < gap) {
    return row;
  }
  const reason = "the row mixes cells with and without spaces between them";
  return log.fail("character", placeIn(row, isSeparated ? gap + 1 : 0), reason);
}

export function slice(
  { line, text }: Cursor,
  from: number,
  cols: number,
): TypedRow {
  return rowAt(line, text, from, text.slice(from, from + cols));
}

/** Whether a row that should be packed has blanks or commas between all cells. */
function isSpreadOut(
  { alphabet }: LevelBuilder,
  text: string,
  cols: number,
): boolean {
  return /^.[ \t,;]/.test(text) && firstUnknown(alphabet, text) === 1 &&
    !isCell(alphabet, " ") && !isCell(alphabet, ",") &&
    !isCell(alphabet, ";") &&
    !/[^ \t,;]{2}/.test(text) &&
    // Unless a header bears it out, a space may be meant for a floor.
    (itemsOf(text).length === cols || /[\t,;]/.test(text));
}

function cutItems(cursor: Cursor, most: number): TypedRow {
  const { line, text } = cursor;
  const columns: number[] = [];
  let cells = "";
  while (!cursor.done && cells.length < most) {
    const item = cursor.item();
    // An item of two digits is no cell. Its blank is kept to be complained of.
    const taken = item.length > 1 ? ` ${item}` : item;
    for (let i = taken.length; i > 0; i--) {
      columns.push(cursor.at + item.length - i + 1);
    }
    cells += taken;
    cursor.skipItem(item.length);
  }
  const past = columns[columns.length - 1] + 1;
  return { line, text, cells, columnOf: (index) => columns[index] ?? past };
}

/**
 * The rows of a map that has blank cells at its sides, and so must begin at the same
 * column of every line. The lines may leave one choice, or else the header may be
 * padded as they are.
 */
export function alignRows(
  { log }: LevelBuilder,
  lines: readonly Cursor[],
  cols: number,
  header: Place,
): TypedRow[] {
  let [least, most] = [0, Infinity];
  for (const line of lines) {
    const { text, indent, end } = line;
    if (indent < text.length) least = Math.max(least, end - cols);
    most = Math.min(most, indent, text.length - cols);
    if (least <= most) continue;
    const reason =
      "the rows are indented unevenly, so it is unclear which blanks are cells";
    log.fail("ambiguous", line.placeAt(0), reason);
  }
  const { text, indent, end } = new Cursor(header.row, 0);
  const isPaddedAlike = indent >= least && indent <= most &&
    indent + text.length - end + cols === lines[0].text.length;
  if (least < most && !isPaddedAlike) {
    log.fail(
      "ambiguous",
      lines[0].placeAt(0),
      `the rows are wider than ${cols}, with blanks at both ends, so it is ` +
        "unclear which blanks are cells; remove those that are not",
    );
  }
  return lines.map((line) => slice(line, least < most ? indent : least, cols));
}

/** Whether a line where a row is due is plainly numbers, such as the next header. */
export function isNumbers(
  { alphabet, puzzle: { format } }: LevelBuilder,
  text: string,
  cols: number,
): boolean {
  const numbers = numbersIn(text);
  if (numbers === 0 || firstUnknown(alphabet, text) < 0) return false;
  const items = itemsOf(text);
  const areCells = items.every((item) => isCell(alphabet, item));
  const likeHeader = numbers === format.header[0].length;
  if (numbers === cols && (format.spaced || areCells && !likeHeader)) {
    return false;
  }
  if (!format.spaced) return numbers > 1 || !isCell(alphabet, text[0]);
  return likeHeader && !areCells || items.join(" ") === closingOf(format);
}

/** Refuses the last of these rows, whose length is wrong, with the likeliest cause. */
export function failLength(
  builder: LevelBuilder,
  rows: readonly TypedRow[],
  cols: number,
  { swapped = false, flat = false } = {},
): never {
  const { format } = builder.puzzle;
  const row = rows.at(-1)!;
  const { length } = row.cells;
  builder.refuseUnknown(row);
  const collapsed = blanksAreCells(builder) && length < cols &&
    (flat ||
      row.cells.includes(" ") &&
        !rows.some(({ cells }) => cells.includes("  ")));
  const first = format.header.flat().find(({ name }) =>
    name === "rows" || name === "cols"
  )?.name;
  const dot = Object.entries(format.spellings ?? {}).find(([, cell]) =>
    cell === " "
  )?.[0];
  const hint = collapsed
    ? "; runs of spaces look collapsed, as a web page does to them: copy the " +
      `map from the page's source${
        dot ? `, or type "${dot}" for each space` : ""
      }`
    : swapped && first && !format.read
    ? `; rows and columns look swapped: in the header "${
      headerSymbols(format)
    }" ` +
      `the number of ${first === "rows" ? "rows" : "columns"} comes first`
    : "";
  return builder.log.fail(
    "length",
    placeIn(row, Math.min(length, cols)),
    `row ${rows.length} is too ${length < cols ? "short" : "long"}: it has ` +
      `${count(length, "cell")}, expected ${cols}${hint}`,
  );
}
