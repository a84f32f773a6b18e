import type { Puzzle } from "./puzzle.ts";

/** A cell's place as the statements write it: column and row, from 1. */
export interface Point {
  /** The column, from 1 at the left. */
  readonly x: number;
  /** The row, from 1 at the top. */
  readonly y: number;
}

/**
 * One valid case of a puzzle. A cell is named by its index, `row * cols + col`,
 * both counted from 0. `Options` is the puzzle's rule options.
 */
export class Level<Options = object> {
  /** The puzzle that this is a case of. */
  declare readonly puzzle: Puzzle<Options>;
  /** The map's height. */
  declare readonly rows: number;
  /** The map's width. */
  declare readonly cols: number;
  /** The legend's character codes, row by row. Do not write to it. */
  declare readonly cells: Uint8Array;
  /** The cell where the player starts. */
  declare readonly start: number;
  /** The cell to reach. */
  declare readonly goal: number;
  /** The cells of the keys or mine sites, in reading order. */
  declare readonly marks: readonly number[];
  /** The header's other numbers, such as Dating's `period`. */
  declare readonly settings: Readonly<Record<string, number>>;

  /** Checks nothing: users get levels from the readers and generators. */
  constructor(parts: LevelParts<Options>) {
    this.puzzle = parts.puzzle;
    this.rows = parts.rows;
    this.cols = parts.cols;
    this.cells = parts.cells;
    this.start = parts.start;
    this.goal = parts.goal;
    this.marks = parts.marks;
    this.settings = parts.settings;
  }

  /** The cell's character. */
  at(cell: number): string {
    return String.fromCharCode(this.cells[cell]);
  }

  /** The cell's column and row, from 1. */
  point(cell: number): Point {
    return { x: cell % this.cols + 1, y: Math.floor(cell / this.cols) + 1 };
  }

  /** The next cell up, down, left or right (0 to 3), or -1 off the map. */
  neighbour(cell: number, direction: number): number {
    const { cols } = this;
    if (direction === 0) return cell >= cols ? cell - cols : -1;
    if (direction === 2) return cell % cols > 0 ? cell - 1 : -1;
    if (direction === 3) return (cell + 1) % cols > 0 ? cell + 1 : -1;
    return cell + cols < this.cells.length ? cell + cols : -1;
  }

  /** The map's rows, one character a cell. */
  toRows(): string[] {
    const text = new TextDecoder().decode(this.cells);
    return Array.from(
      { length: this.rows },
      (_, row) => text.slice(row * this.cols, (row + 1) * this.cols),
    );
  }
}

/** A level's data. */
export type LevelParts<Options = object> = Omit<
  Level<Options>,
  "at" | "point" | "neighbour" | "toRows"
>;

/** The move letters of the four directions, in `Level.neighbour`'s order. */
export const DIRECTIONS = "UDLR";

/** Names a cell for a message. */
export function placeName(level: Level, cell: number): string {
  const { x, y } = level.point(cell);
  return `row ${y}, column ${x}`;
}
