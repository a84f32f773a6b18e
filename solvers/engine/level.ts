import { alphabetOf, type End, ENDS, fieldOf } from "./legend.ts";
import { kindsOf, piecesOf } from "./pieces.ts";
import { describe, listed, meantName, quote } from "./text.ts";
import type {
  Character,
  Format,
  Level,
  LevelPiece,
  Point,
  Tile,
} from "./types.ts";
import { cached } from "./workspace.ts";

/** A level's fields. */
export type LevelFields =
  & Pick<Level, "puzzle" | "rows" | "cols" | "cells" | "settings">
  & Pick<Level, "start" | "goal" | "marks">
  & Partial<Pick<Level, "floors" | "data">>;

/** The move letters of the four directions, in `Level.neighbour`'s order. */
export const DIRECTIONS = "UDLR";

const NO_DATA: Level["data"] = Object.freeze({});

/** The one implementation of `Level`. Its constructor checks nothing. */
export class GridLevel implements Level {
  declare readonly puzzle: Level["puzzle"];
  declare readonly rows: number;
  declare readonly cols: number;
  declare readonly floors: number;
  declare readonly cells: Uint8Array;
  declare readonly start: number;
  declare readonly goal: number;
  declare readonly marks: readonly number[];
  declare readonly settings: Level["settings"];
  declare readonly data: Level["data"];

  constructor(fields: LevelFields) {
    this.puzzle = fields.puzzle;
    this.rows = fields.rows;
    this.cols = fields.cols;
    this.floors = fields.floors ?? 1;
    this.cells = fields.cells;
    // A guarded level has no field for what it cannot have.
    this.start = fields.start ?? -1;
    this.goal = fields.goal ?? -1;
    this.marks = fields.marks ?? [];
    this.settings = fields.settings;
    this.data = fields.data ?? NO_DATA;
  }

  at(cell: number): Character {
    return String.fromCharCode(codeAt(this, cell)) as Character;
  }

  is(cell: number, tile: Tile): boolean {
    const { tiles, holds } = alphabetOf(this.puzzle.format);
    const [index, code] = [tiles.indexOf(tile), codeAt(this, cell)];
    if (index < 0) return cell === unmarkedEnd(this, tile);
    return holds[index * 128 + code] === 1;
  }

  cellsOf(tile: Tile): number[] {
    const { tiles, holds } = alphabetOf(this.puzzle.format);
    const row = tiles.indexOf(tile) * 128;
    if (row < 0) return [unmarkedEnd(this, tile)];
    const { cells } = this;
    const found: number[] = [];
    for (let cell = 0; cell < cells.length; cell++) {
      if (holds[row + cells[cell]] === 1) found.push(cell);
    }
    return found;
  }

  pieces(part: string): LevelPiece[] {
    const kinds = kindsOf(this.puzzle);
    const kind = kinds.find((kind) => kind.part === part);
    // A guarded level would refuse to say that it has no goal.
    if (kind) return piecesOf(new GridLevel({ ...this }), kind);
    const known = listed(kinds.map(({ part }) => part));
    const lack = `${this.puzzle.name} has no pieces ${describe(part)}`;
    throw new TypeError(`${lack}; it declares ${known}`);
  }

  hasWall(cell: number, letter: string): boolean {
    const side = DIRECTIONS.indexOf(letter);
    if (side < 0) rareStep(this, cell, letter);
    const { sides } = alphabetOf(this.puzzle.format);
    return (sides[codeAt(this, cell)] >> side & 1) > 0;
  }

  point(cell: number): Point {
    if ((cell | 0) !== cell) refuseCell(this, cell);
    return { x: cell % this.cols + 1, y: Math.floor(cell / this.cols) + 1 };
  }

  coordinates(cell: number): string {
    const { x, y } = this.point(cell);
    const shift = (this.puzzle.format.origin ?? 1) - 1;
    return `${y + shift} ${x + shift}`;
  }

  step(cell: number, letter: string): number {
    // The usual cases come first and call nothing, so that V8 can inline them.
    const { cols } = this;
    if (cell >>> 0 === cell) {
      if (letter === "L") return cell % cols > 0 ? cell - 1 : -1;
      if (letter === "R") return (cell + 1) % cols > 0 ? cell + 1 : -1;
      if (this.floors === 1) {
        if (letter === "U") return cell >= cols ? cell - cols : -1;
        if (letter === "D") {
          return cell < (this.rows - 1) * cols ? cell + cols : -1;
        }
      }
    }
    return rareStep(this, cell, letter);
  }

  neighbour(cell: number, direction: number): number {
    const letter = DIRECTIONS[direction] ??
      refuseArgument("neighbour takes a direction from 0 to 3", direction);
    return this.step(cell, letter);
  }

  offset(cell: number, down: number, right: number): number {
    if ((cell | 0) !== cell) refuseCell(this, cell);
    if ((down | 0) !== down || (right | 0) !== right) {
      throw new TypeError(`offset takes whole numbers, not ${down}, ${right}`);
    }
    const row = Math.floor(cell / this.cols) + down;
    const col = cell % this.cols + right;
    const inside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    if (cell < 0 || !inside) return -1;
    const found = row * this.cols + col;
    const sameFloor = this.floors === 1 ||
      this.floorOf(found) === this.floorOf(cell);
    return sameFloor ? found : -1;
  }

  climb(cell: number, floors: number): number {
    if ((cell | 0) !== cell) refuseCell(this, cell);
    if ((floors | 0) !== floors) {
      throw new TypeError(`climb takes a number of floors, not ${floors}`);
    }
    const found = cell + floors * this.cells.length / this.floors;
    return cell >= 0 && found >= 0 && found < this.cells.length ? found : -1;
  }

  floorOf(cell: number): number {
    if ((cell | 0) !== cell) refuseCell(this, cell);
    return Math.floor(cell * this.floors / this.cells.length);
  }

  toRows(): string[] {
    const text = new TextDecoder().decode(this.cells);
    return Array.from(
      { length: this.rows },
      (_, row) => text.slice(row * this.cols, (row + 1) * this.cols),
    );
  }
}

/** The cell's character code, or 0 off the map. */
function codeAt(level: Level, cell: number): number {
  if (cell >>> 0 === cell) return level.cells[cell] ?? 0;
  return (cell | 0) === cell ? 0 : refuseCell(level, cell);
}

function rareStep(level: Level, cell: number, letter: string): number {
  if (letter === "U") return level.offset(cell, -1, 0);
  if (letter === "D") return level.offset(cell, 1, 0);
  if (letter === "L") return level.offset(cell, 0, -1);
  if (letter === "R") return level.offset(cell, 0, 1);
  return refuseArgument("step takes U, D, L or R", letter, "; see offset");
}

function refuseArgument(wanted: string, given: unknown, advice = ""): never {
  throw new TypeError(`${wanted}, not ${describe(given)}${advice}`);
}

function refuseCell({ puzzle }: Level, cell: unknown): never {
  throw new TypeError(
    `${puzzle.name}: a cell is a whole number, row * cols + col, but the level ` +
      `was asked about ${describe(cell)}`,
  );
}

/** The cell of a start or goal that coordinates give. Refuses any other tile. */
function unmarkedEnd(level: Level, tile: Tile): number {
  const end = ENDS.find((end) => end === tile);
  if (end && level[end] >= 0) return level[end];
  throw new TypeError(missingTile(level, tile));
}

function missingTile({ puzzle: { name, format } }: Level, tile: Tile): string {
  const tiles = alphabetOf(format).tiles.join(", ");
  const advice = Object.hasOwn(format.legend, tile)
    ? `; to test for the character, use level.at(cell) === ${quote(tile)}`
    : tile === "start" || tile === "goal"
    ? `. Add it, or give the header the fields ${tile}X and ${tile}Y`
    : "";
  const lack = `${name} has no tile ${describe(tile)}`;
  return `${lack}; its legend has ${tiles}${advice}`;
}

/** A copy of the level with some fields changed. It checks nothing. */
export function levelWith(level: Level, changes: Partial<LevelFields>): Level {
  return new GridLevel({ ...level, ...changes });
}

/** A level that owns its cells, which a reader only lends. */
export function detach(level: Level): Level {
  return levelWith(level, { cells: level.cells.slice() });
}

/**
 * The level as a puzzle's own code sees it. Asking it for an end, a setting or
 * data that it cannot have is an error, where -1 or `undefined` would change the
 * rules in silence.
 */
export function guarded(level: Level): Level {
  const { start, goal, marks, ...always } = level;
  const { name, format } = level.puzzle;
  const mayHave = (end: End): boolean =>
    level[end] >= 0 || alphabetOf(format)[end] >= 0 ||
    !!fieldOf(format, `${end}X`);
  const settings = refusingOthers(level.settings, (key) => {
    const field = format.header.flat().find(({ symbol }) => symbol === key);
    const advice = field
      ? `a field goes by its name, "${field.name}", not by its symbol`
      : `its header has ${listed(Object.keys(level.settings))}`;
    return `${name} has no setting ${quote(key)}; ${advice}`;
  });
  const data = refusingOthers(level.data, (key) => {
    const meant = meantName(key, Object.keys(level.data));
    // A format's own `read` may give a part for some levels only.
    if (!meant && format.read) return;
    return `${name} has no data ${quote(key)}; ` +
      (meant ? `did you mean "${meant}"?` : "only format.read can give some");
  });
  const view = new (viewClassOf(format))();
  Object.assign(view, always, { cells: level.cells.slice(), settings, data });
  if (mayHave("start")) view.start = start;
  if (mayHave("goal")) view.goal = goal;
  if (format.marks) view.marks = marks;
  return view;
}

type View = { -readonly [Field in keyof Level]: Level[Field] };

/**
 * A class whose `is` has the legend's tiles written out. Where a rule names its
 * tile, V8 then folds the search for it away, which halves the time of most rules.
 */
const viewClassOf = cached((format: Format): new () => View => {
  const { tiles, holds } = alphabetOf(format);
  const rowOf = tiles.map((tile, i) =>
    `tile === ${JSON.stringify(tile)} ? ${i * 128} : `
  );
  const source = `"use strict"; return class {
    is(cell, tile) {
      const row = ${rowOf.join("")}-1;
      return row >= 0 && cell >>> 0 === cell
        ? holds[row + (this.cells[cell] | 0)] === 1
        : usual.is.call(this, cell, tile);
    }
  }`;
  const usual = GridLevel.prototype;
  const Class = Function("usual", "holds", source)(usual, holds);
  // The methods are copied, so that only a name that the level lacks gets to the guard.
  const { is: _, ...methods } = Object.getOwnPropertyDescriptors(usual);
  Object.defineProperties(Class.prototype, methods);
  const guard = guardOver(Object.create(usual), missingField);
  Object.setPrototypeOf(Class.prototype, guard);
  return Class;
});

function missingField(key: string, level: Level): string {
  const { puzzle: { name }, settings } = level;
  if (key === "start" || key === "goal") return missingTile(level, key);
  if (key === "marks") {
    return `${name} has no format.marks; for a tile's cells, see level.cellsOf`;
  }
  const advice = Object.hasOwn(settings, key)
    ? `see level.settings.${key}`
    : "it has rows, cols, cells, start, goal, settings and data, and methods such as is and step";
  return `${name}: a level has no ${quote(key)}; ${advice}`;
}

/** Why an object may not be asked for a name that it lacks, unless it may. */
type Complaint = (key: string, object: Level) => string | undefined;

/** Names that the language itself looks for on any object. */
const PROBED = ["toJSON", "then"];

/** A prototype that throws for a name that gets as far as it, and has a complaint. */
function guardOver(base: object, complaint: Complaint): object {
  return new Proxy(base, {
    get(target, key, object) {
      const isOrdinary = typeof key === "symbol" || key in target ||
        PROBED.includes(key);
      const message = !isOrdinary && complaint(key, object);
      if (message) throw new TypeError(message);
      return Reflect.get(target, key, object);
    },
  });
}

/** A copy that refuses other keys. Reading a true one costs nothing more. */
export function refusingOthers<T>(object: T, complaint: Complaint): T {
  return Object.setPrototypeOf({ ...object }, guardOver({}, complaint));
}

/** Names a cell for a message. */
export function placeName(
  { rows, cols, floors }: Pick<Level, "rows" | "cols" | "floors">,
  cell: number,
): string {
  const [row, height] = [Math.floor(cell / cols), rows / floors];
  const floor = floors > 1 ? `floor ${Math.floor(row / height) + 1}, ` : "";
  return `${floor}row ${row % height + 1}, column ${cell % cols + 1}`;
}

/** Rows × columns, after the floors if there are several. */
export function sizeName({ floors, rows, cols }: Level): string {
  return `${floors > 1 ? `${floors} × ` : ""}${rows / floors} × ${cols}`;
}
