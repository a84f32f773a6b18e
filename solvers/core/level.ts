import { layersOf, type Tile, tilesOf } from "./format/format.ts";
import type { Puzzle } from "./puzzle.ts";

/** A cell's place as the statements write it: column and row, from 1. */
export interface Point {
  /** The column, from 1 at the left. */
  readonly x: number;
  /** The row, from 1 at the top. */
  readonly y: number;
}

const NO_DATA: Level["data"] = Object.freeze({});

/**
 * One valid case of a puzzle. A cell is named by its index, `row * cols + col`,
 * both counted from 0. `Options` is the puzzle's rule options.
 */
export class Level<Options = object> {
  /** The puzzle that this is a case of. */
  declare readonly puzzle: Puzzle<Options>;
  /** The map's height. Floors are stacked, so it counts the rows of all. */
  declare readonly rows: number;
  /** The map's width. */
  declare readonly cols: number;
  /** How many floors of equal height the rows make. */
  declare readonly floors: number;
  /** The legend's character codes, row by row. Do not write to it. */
  declare readonly cells: Uint8Array;
  /** Where the player starts: the first of several, or -1 if there is none. */
  declare readonly start: number;
  /** The cell to reach: the first of several, or -1 if there is none. */
  declare readonly goal: number;
  /** The cells of the keys or mine sites, in reading order. */
  declare readonly marks: readonly number[];
  /** The header's other numbers, such as Dating's `period`. */
  declare readonly settings: Readonly<Record<string, number>>;
  /** What else the format's `read` found, such as a word or a list. */
  declare readonly data: Readonly<Record<string, unknown>>;
  #layers: readonly (readonly Tile[])[] | undefined;
  #checked: Tile | undefined;

  /** Checks nothing: users get levels from the readers and generators. */
  constructor(parts: LevelParts<Options>) {
    this.puzzle = parts.puzzle;
    this.rows = parts.rows;
    this.cols = parts.cols;
    this.floors = parts.floors ?? 1;
    this.cells = parts.cells;
    this.start = parts.start;
    this.goal = parts.goal;
    this.marks = parts.marks;
    this.settings = parts.settings;
    this.data = parts.data ?? NO_DATA;
  }

  /** The cell's character. */
  at(cell: number): string {
    // Reading outside the array would slow every later call.
    if (cell < 0 || cell >= this.cells.length) return "\0";
    return String.fromCharCode(this.cells[cell]);
  }

  /** Whether the cell is, or holds, this tile. Off the map nothing is. */
  is(cell: number, tile: Tile): boolean {
    if (cell < 0 || cell >= this.cells.length) return false;
    this.#layers ??= layersOf(this.puzzle.format);
    const layers = this.#layers[this.cells[cell] ?? 0];
    for (let i = 0; i < layers.length; i++) if (layers[i] === tile) return true;
    if (tile !== "wall" && tile !== this.#checked) this.#check(tile);
    return false;
  }

  /** A misspelt tile would be nowhere, and so change the rules in silence. */
  #check(tile: Tile): void {
    const { name, format } = this.puzzle;
    const tiles = tilesOf(format);
    if (tiles.has(this.#checked = tile) || tile === "goal") return;
    this.#checked = undefined;
    throw new TypeError(
      `${name} has no tile "${tile}"; its legend has ${[...tiles].join(", ")}`,
    );
  }

  /** Every cell that is, or holds, this tile, in reading order. */
  cellsOf(tile: Tile): number[] {
    if (tile !== "wall") this.#check(tile);
    const holds = layersOf(this.puzzle.format).map((on) => on.includes(tile));
    const found: number[] = [];
    for (let cell = 0; cell < this.cells.length; cell++) {
      if (holds[this.cells[cell]]) found.push(cell);
    }
    return found;
  }

  /** The cell's column and row, from 1. */
  point(cell: number): Point {
    return { x: cell % this.cols + 1, y: Math.floor(cell / this.cols) + 1 };
  }

  /** The next cell up, down, left or right (0 to 3), or -1 off the map. */
  neighbour(cell: number, direction: number): number {
    const { cols } = this;
    if (direction < 2 && this.floors > 1) {
      return this.offset(cell, direction === 0 ? -1 : 1, 0);
    }
    if (direction === 0) return cell >= cols ? cell - cols : -1;
    if (direction === 2) return cell % cols > 0 ? cell - 1 : -1;
    if (direction === 3) return (cell + 1) % cols > 0 ? cell + 1 : -1;
    return cell + cols < this.cells.length ? cell + cols : -1;
  }

  /** The next cell for a move `U`, `D`, `L` or `R`, or -1 off the map. */
  step(cell: number, letter: string): number {
    if (cell < 0) return -1;
    if (letter === "U") return this.neighbour(cell, 0);
    if (letter === "D") return this.neighbour(cell, 1);
    if (letter === "L") return this.neighbour(cell, 2);
    if (letter === "R") return this.neighbour(cell, 3);
    throw new TypeError(`step takes U, D, L or R, not ${letter}; see offset`);
  }

  /** The cell so many rows down and columns right, or -1 off the map. */
  offset(cell: number, down: number, right: number): number {
    const row = Math.floor(cell / this.cols) + down;
    const col = cell % this.cols + right;
    const inside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    if (cell < 0 || !inside) return -1;
    const found = row * this.cols + col;
    const sameFloor = this.floors === 1 ||
      this.floorOf(found) === this.floorOf(cell);
    return sameFloor ? found : -1;
  }

  /** The floor that the cell is on, from 0 for the first in the file. */
  floorOf(cell: number): number {
    return Math.floor(cell * this.floors / this.cells.length);
  }

  /** The same place so many floors later in the file, or -1 off the map. */
  climb(cell: number, floors: number): number {
    const found = cell + floors * this.cells.length / this.floors;
    return cell >= 0 && found >= 0 && found < this.cells.length ? found : -1;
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
export type LevelParts<Options = object> =
  & Pick<Level<Options>, "puzzle" | "rows" | "cols" | "cells" | "settings">
  & Pick<Level, "start" | "goal" | "marks">
  & Partial<Pick<Level, "floors" | "data">>;

/** The move letters of the four directions, in `Level.neighbour`'s order. */
export const DIRECTIONS = "UDLR";

/** Names a cell for a message. */
export function placeName(level: Level, cell: number): string {
  const { x, y } = level.point(cell);
  const row = (y - 1) % (level.rows / level.floors) + 1;
  const floor = level.floors > 1 ? `floor ${level.floorOf(cell) + 1}, ` : "";
  return `${floor}row ${row}, column ${x}`;
}
