import { Level, type Point } from "../level.ts";
import type { Puzzle } from "../puzzle.ts";
import { unknownCharacter } from "./alphabet.ts";
import { endRefusal, settingRefusal } from "./assemble.ts";
import { mapBreaches, marksBreach } from "./breaches.ts";
import type { End } from "./census.ts";
import type { Field, Flaw } from "./format.ts";
import { Grid } from "./grid.ts";
import type { Log, Place } from "./input_error.ts";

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

/** A grid that takes rows as typed, and logs what is wrong with them, and where. */
export class Draft extends Grid {
  readonly log: Log;
  /** Whether the checker has gone on past something that spoils the map. */
  damaged = false;
  /** A clean row's line number, or else the row as typed. */
  readonly #sources: (number | TypedRow)[] = [];

  constructor(puzzle: Puzzle, log: Log) {
    super(puzzle);
    this.log = log;
  }

  override begin(rows: number, cols: number, floors = 1): void {
    super.begin(rows, cols, floors);
    this.damaged = false;
  }

  /** Notes that the rows from this one on were clean lines, from that one on. */
  traceRows(row: number, line: number): void {
    while (row < this.filled) this.#sources[row++] = line++;
  }

  /** Adds a row. Only the checker may bring one of the wrong length. */
  addRow(row: TypedRow): void {
    const { alphabet: { cellFor, plain }, cells, log } = this;
    const first = this.filled * this.cols;
    this.#sources[this.filled++] = row;
    for (let col = 0; col < row.cells.length; col++) {
      const typed = row.cells.charCodeAt(col);
      const code = cellFor[typed];
      if (!code || log.strict && code !== typed && !this.#maySpell(typed)) {
        this.refuseCharacter(row, col);
      }
      if (!code) this.damaged = true;
      if (col >= this.cols) continue;
      cells[first + col] = code;
      if (code && plain[code] === 0) this.census.note(first + col);
    }
  }

  /** A format that reads for itself has no one exact layout, so spellings pass. */
  #maySpell(code: number): boolean {
    const { read, spellings = {} } = this.puzzle.format;
    return read !== undefined && String.fromCharCode(code) in spellings;
  }

  refuseCharacter(row: TypedRow, index: number): void {
    const character = String.fromCodePoint(row.cells.codePointAt(index)!);
    const reason = unknownCharacter(this.puzzle.format, character);
    this.log.refuse(placeIn(row, index), reason);
  }

  /** Refuses a setting that the solver does not take. */
  checkSetting(field: Field, value: number, place: Place): void {
    const refusal = settingRefusal(field, value);
    // The checker holds it to the statement's limits, which are no wider.
    if (refusal && this.log.strict) this.damaged = true;
    else if (refusal) this.log.fail(place, refusal);
  }

  /** Finds the filled map's start, goal and marks, and checks its counts. */
  count(): void {
    const { census, log } = this;
    census.take(this.cells);
    for (let i = 0; i < census.miscounts.length; i++) {
      const { cell, reason, first, ofMarks } = census.miscounts[i];
      // The checker has the statement's own, lower limit.
      if (ofMarks && log.strict) continue;
      const at = first === undefined ? undefined : this.placeOf(first);
      const also = at && !log.strict
        ? `; the first is at line ${at.line}, column ${at.column}`
        : "";
      log.refuse(this.placeOf(cell), reason + also);
      this.damaged = true;
    }
  }

  /** Sets the start or the goal of a counted map from coordinates. */
  placeEnd(end: End, point: Point, place: Place): void {
    const { puzzle, rows, cols, cells, census } = this;
    const map = { puzzle, rows, cols, cells, start: census.start };
    const refusal = endRefusal(map, end, point);
    if (refusal) {
      this.log.refuse(place, refusal);
      this.damaged = true;
    } else census[end] = (point.y - 1) * cols + point.x - 1;
  }

  /** The level, once the format has found no fault with it. */
  finish(settings: Level["settings"], data?: Level["data"]): Level {
    const { puzzle } = this;
    const level = this.level(settings, data);
    if (this.log.strict) this.#refuse(marksBreach(level));
    if (this.damaged) return level;
    if (puzzle.format.flaws) this.#refuse(puzzle.format.flaws(level));
    if (this.log.strict) this.#refuse(mapBreaches(level));
    return level;
  }

  placeOf(cell: number): Place {
    // A format's own flaw may be about no cell in particular.
    if (!(cell >= 0 && cell < this.rows * this.cols)) cell = 0;
    const col = cell % this.cols;
    const source = this.#sources[(cell - col) / this.cols];
    if (typeof source !== "number") return placeIn(source, col);
    const gap = this.puzzle.format.spaced ? " " : "";
    const codes = this.cells.subarray(cell - col, cell - col + this.cols);
    const row = new TextDecoder().decode(codes);
    const column = col * (1 + gap.length) + 1;
    return { line: source, column, row: gap ? [...row].join(gap) : row };
  }

  #refuse(flaws: readonly Flaw[]): void {
    for (let i = 0; i < flaws.length; i++) {
      const place = this.placeOf(flaws[i].cell);
      // A blank that should not be there cannot be seen, so it is named.
      if (place.column === place.row.length && place.row.endsWith(" ")) {
        this.log.blemish(place, "blanks at the end of the line");
      }
      this.log.refuse(place, flaws[i].reason);
    }
  }
}

/** A level that owns its cells. */
export function detach<Options>(level: Level<Options>): Level<Options> {
  const [cells, marks] = [level.cells.slice(), level.marks.slice()];
  return new Level({ ...level, cells, marks });
}
