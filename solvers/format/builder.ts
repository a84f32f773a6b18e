// Makes levels of rows, and says where in the input each fault lies.
import {
  type Alphabet,
  alphabetOf,
  firstUnknown,
  unknownCharacter,
} from "../engine/legend.ts";
import type { Level, LevelData, Puzzle } from "../engine/types.ts";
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
   * header field was read. If the checker has `spoiled` a row, the rules see no map.
   */
  build(
    typed: readonly TypedRow[],
    { floors = 1, settings, start, goal, data }: Omit<LevelData, "rows"> = {},
    placeOf: (field: string) => Place | undefined = () => undefined,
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
    const placeOfCell = (cell: number): Place =>
      cell > 0 && cell < cells.length
        ? placeIn(typed[Math.floor(cell / cols)], cell % cols)
        : top;
    const refuse = ({ cell, reason, field, first }: Refusal): void => {
      const place = field && field !== "marks"
        ? placeOf(field) ?? top
        : placeOfCell(cell);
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
