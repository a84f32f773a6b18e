import { Level } from "../level.ts";
import type { Puzzle } from "../puzzle.ts";
import { type Alphabet, alphabetOf } from "./alphabet.ts";
import { Census } from "./census.ts";

/** The cells of the map being read. */
export class Grid {
  readonly puzzle: Puzzle;
  readonly alphabet: Alphabet;
  readonly census: Census;
  rows = 0;
  cols = 0;
  floors = 1;
  /** How many rows have been added. */
  filled = 0;
  /** Room for the cells; reused from case to case. */
  cells: Uint8Array = new Uint8Array(0);
  view: DataView = new DataView(this.cells.buffer);
  /** Views of `cells` by length: making one costs as much as a tiny solve. */
  #smallViews: Uint8Array[] = [];

  constructor(puzzle: Puzzle) {
    this.puzzle = puzzle;
    this.alphabet = alphabetOf(puzzle.format);
    this.census = new Census(puzzle.format, this.alphabet);
  }

  begin(rows: number, cols: number, floors = 1): void {
    this.rows = rows;
    this.cols = cols;
    this.floors = floors;
    this.filled = this.census.size = 0;
    if (this.cells.length >= rows * cols) return;
    this.cells = new Uint8Array(Math.max(rows * cols, 1024));
    this.view = new DataView(this.cells.buffer);
    this.#smallViews = new Array(1024);
  }

  /** Notes a byte that is not plain. False if it is no cell as it stands. */
  note(code: number, cell: number): boolean {
    if (code === 0 || code > 127 || this.alphabet.cellFor[code] !== code) {
      return false;
    }
    this.census.note(cell);
    return true;
  }

  /** The level, unchecked. Its cells are a view that the next case overwrites. */
  level(settings: Level["settings"], data?: Level["data"]): Level {
    const { puzzle, rows, cols, floors, census: { start, goal, marks } } = this;
    const size = rows * cols;
    const cells = size < 1024
      ? this.#smallViews[size] ??= this.cells.subarray(0, size)
      : this.cells.subarray(0, size);
    return new Level(
      { puzzle, rows, cols, floors, cells, start, goal, marks, settings, data },
    );
  }
}
