// The one form of a level that is being made or edited.
import { checkedLevel } from "../engine/define.ts";
import {
  type Alphabet,
  alphabetOf,
  codeOf,
  type End,
  ENDS,
  fieldOf,
  withoutTile,
} from "../engine/legend.ts";
import { DIRECTIONS, GridLevel } from "../engine/level.ts";
import { declaredKinds, kindsOf } from "../engine/pieces.ts";
import type { Random } from "../engine/random.ts";
import { checkKeys } from "../engine/text.ts";
import type {
  Flaw,
  Level,
  LevelData,
  Point,
  Puzzle,
  Sketch,
  Tile,
} from "../engine/types.ts";
import { formatCases, levelData, levelFrom } from "./level_data.ts";
import { InputError } from "./problems.ts";
import { parseCases } from "./reader.ts";
import {
  cellAt,
  flawsOf,
  levelOf,
  type Refusal,
  shapeRefusal,
} from "./validity.ts";

/** No cell, and not the -1 of a neighbour off the map either. */
const UNPLACED = -2;

const AXES = ["floors", "rows", "cols"] as const;
export type Axis = typeof AXES[number];
/** A cell's place along each of the axes, from 0. */
type Position = readonly [floor: number, row: number, col: number];

/** A map's size. `rows` is the height of one floor. */
export type Size = Readonly<Record<Axis, number>>;

export class MapSketch implements Sketch {
  readonly cells: Uint8Array;
  readonly alphabet: Alphabet;
  readonly settings: Record<string, number> = {};
  data: Level["data"] = {};
  start: number = UNPLACED;
  goal: number = UNPLACED;

  /** Starts as all floor. `rows` counts those of every floor. */
  constructor(
    readonly puzzle: Puzzle,
    readonly rows: number,
    readonly cols: number,
    readonly floors = 1,
  ) {
    this.alphabet = alphabetOf(puzzle.format);
    this.cells = new Uint8Array(rows * cols).fill(this.alphabet.floor);
  }

  /** A copy to edit. */
  static of(level: Level | Sketch): MapSketch {
    const { puzzle, rows, cols, floors, start, goal, data } = level;
    const sketch = new MapSketch(puzzle, rows, cols, floors);
    sketch.cells.set(level.cells);
    Object.assign(sketch.settings, level.settings);
    return Object.assign(sketch, { start, goal, data });
  }

  /** The sketch of data whose rows are of one length. It need be no valid level. */
  static from(puzzle: Puzzle, data: LevelData): MapSketch {
    const cells = new TextEncoder().encode(data.rows.join(""));
    const [rows, cols] = [data.rows.length, data.rows[0].length];
    const parts = { ...data, settings: { ...data.settings } };
    return MapSketch.of(levelOf({ puzzle, rows, cols, cells }, parts, []));
  }

  get size(): Size {
    const { floors, rows, cols } = this;
    return { floors, rows: rows / floors, cols };
  }

  isEnd(cell: number): boolean {
    return cell === this.start || cell === this.goal;
  }

  put(row: number, col: number, code: number | string): void {
    const inside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    const cell = row * this.cols + col;
    if (!inside || this.isEnd(cell)) return;
    this.cells[cell] = typeof code === "string" ? code.charCodeAt(0) : code;
  }

  wallWhere(test: (row: number, col: number) => boolean): void {
    for (let row = 0; row < this.rows; row++) {
      for (let col = 0; col < this.cols; col++) {
        if (test(row, col)) this.put(row, col, this.alphabet.wall);
      }
    }
  }

  enclose(): void {
    this.wallWhere((row, col) => this.isOnBorder(row * this.cols + col));
  }

  place(end: End, cell: number): void {
    const { floor, wall, [end]: code } = this.alphabet;
    if (code >= 0 && this[end] >= 0) this.cells[this[end]] = floor;
    if (code >= 0) this.cells[cell] = code;
    else if (this.cells[cell] === wall) this.cells[cell] = floor;
    this[end] = cell;
  }

  freeCell(random: Random): number {
    let cell = 0;
    for (let tries = 0; tries < 40; tries++) {
      cell = random.below(this.cells.length);
      if (this.cells[cell] === this.alphabet.floor && !this.isEnd(cell)) break;
    }
    return cell;
  }

  /** Replaces a cell's character. Walls between cells stay as they are. */
  paint(cell: number, code: number): void {
    const walls = this.alphabet.sides[this.cells[cell]];
    this.cells[cell] = code;
    for (let side = 0; this.puzzle.format.walls && side < 4; side++) {
      this.setWall(cell, DIRECTIONS[side], (walls >> side & 1) === 1);
    }
  }

  /** Puts a character on a cell, over or under what is there, if the legend can. */
  stack(cell: number, character: string): boolean {
    const { cells, alphabet: { stacks, floor }, puzzle: { format } } = this;
    const [there = [], own] = [stacks[cells[cell]], format.legend[character]];
    const orders = [[own, ...there], [...there, own]];
    const code = cells[cell] === (floor & 255)
      ? character.charCodeAt(0)
      : codeOf(format, ...orders.map((tiles) => tiles.join(" on ")));
    if (code >= 0) cells[cell] = code;
    return code >= 0;
  }

  /** Takes a tile off a cell, if it is there, and leaves the rest. */
  lift(cell: number, tile: Tile): void {
    this.cells[cell] = withoutTile(this.puzzle.format, this.cells[cell], tile);
  }

  /** Lifts an end off its cell and stacks it on another, if the legend can. */
  moveEnd(end: End, to: number): void {
    const { cells, cols, alphabet, alphabet: { stacks, wall, floor } } = this;
    const from = cells.findIndex((code) => stacks[code]?.includes(end));
    this.lift(from, end);
    // An exit that leaves a wall's line must not leave a hole in it.
    const inWall = cells[from] === floor && this.isOnBorder(from) &&
      [1, cols].some((step) =>
        cells[from - step] === wall && cells[from + step] === wall
      );
    if (inWall) cells[from] = wall;
    if (!this.stack(to, String.fromCharCode(alphabet[end]))) {
      cells[to] = alphabet[end];
    }
    this[end] = to;
  }

  /** Exchanges what is on two cells, and whatever coordinates put there. */
  swap(a: number, b: number): this {
    const { cells } = this;
    // Walls between cells belong to the place.
    if (!this.puzzle.format.walls) [cells[a], cells[b]] = [cells[b], cells[a]];
    const other = (cell: number): number =>
      cell === a || cell === b ? a + b - cell : cell;
    for (const end of ENDS) this[end] = other(this[end]);
    this.data = this.movedData(other);
    return this;
  }

  /** Builds or removes one of `format.walls`, for the cells on both of its sides. */
  setWall(cell: number, way: string, isThere: boolean): this {
    const { cells, alphabet: { sides }, puzzle: { format: { legend } } } = this;
    const side = DIRECTIONS.indexOf(way);
    const other = this.bare().step(cell, way);
    for (const [at, bit] of [[cell, 1 << side], [other, 1 << (side ^ 1)]]) {
      const wanted = sides[cells[at]] & ~bit | (isThere ? bit : 0);
      const character = Object.keys(legend).find((character) =>
        legend[character] === legend[String.fromCharCode(cells[at])] &&
        sides[character.charCodeAt(0)] === wanted
      );
      if (character) cells[at] = character.charCodeAt(0);
    }
    return this;
  }

  /** Gives each side of each cell one of `format.walls`, or none, as the test says. */
  setWalls(isThere: (cell: number, other: number) => boolean): void {
    const { format } = this.puzzle;
    const level = this.bare();
    for (const cell of format.walls ? this.cells.keys() : []) {
      for (const way of DIRECTIONS) {
        const other = level.step(cell, way);
        if (other >= 0 && other < cell) continue;
        const isWall = other < 0 ? !!format.walled : isThere(cell, other);
        this.setWall(cell, way, isWall);
      }
    }
  }

  /** Whether it has data that may hold cells, which a new layout would make wrong. */
  get hasOwnData(): boolean {
    const declared = this.cellKeys();
    return Object.keys(this.data).some((key) => !declared.includes(key));
  }

  isOnBorder(cell: number): boolean {
    const { rows, cols } = this.size;
    const [row, col] = [Math.floor(cell / cols) % rows, cell % cols];
    return row === 0 || row === rows - 1 || col === 0 || col === cols - 1;
  }

  /** Whether walls go all round the map, but for a few cells such as an exit. */
  get isFramed(): boolean {
    const { rows, cols } = this.size;
    const { floor, wall } = this.alphabet;
    const border = this.cells.filter((_, cell) => this.isOnBorder(cell));
    return rows > 2 && cols > 2 && !border.includes(floor) &&
      2 * border.filter((code) => code === wall).length > border.length;
  }

  /**
   * A map made of these floors, rows or columns, in this order. One that is -1 is
   * new, and empty. One that is repeated leaves out what is counted. An end whose
   * own is dropped moves to the nearest that is kept.
   */
  rearranged(lines: Partial<Record<Axis, readonly number[]>>): MapSketch {
    const [floors, rows, cols] = AXES
      .map((axis) => lines[axis] ?? [...Array(this.size[axis]).keys()]);
    return this.remapped(
      { floors: floors.length, rows: rows.length, cols: cols.length },
      ([z, y, x]) => [floors[z], rows[y], cols[x]],
      ([z, y, x]) => [nearest(floors, z), nearest(rows, y), nearest(cols, x)],
    );
  }

  /** Cells come and go at the bottom and the right, inside any frame of walls. */
  resized(size: Size, isFramed = this.isFramed): MapSketch {
    const { size: old, alphabet: { floor, wall } } = this;
    const lines = (axis: Axis): number[] =>
      Array.from({ length: size[axis] }, (_, at) => {
        const frame = Number(isFramed && axis !== "floors");
        if (frame && at === size[axis] - 1) return old[axis] - 1;
        return at < old[axis] - frame ? at : -1;
      });
    const [floors, rows, cols] = AXES.map(lines);
    const sketch = this.rearranged({ floors, rows, cols });
    sketch.cells.forEach((code, cell) => {
      if (isFramed && code === floor && sketch.isOnBorder(cell)) {
        sketch.cells[cell] = wall;
      }
    });
    return sketch;
  }

  /** Each floor with its rows as columns. */
  transposed(): MapSketch {
    const { floors, rows, cols } = this.size;
    const turn = ([z, y, x]: Position): Position => [z, x, y];
    return this.remapped({ floors, rows: cols, cols: rows }, turn, turn);
  }

  toData(): LevelData {
    return levelData(this.unchecked());
  }

  /** A level to draw or to write, valid or not. It shares the cells. */
  unchecked(refusals: Refusal[] = []): Level {
    const { puzzle, cols, floors, data, alphabet } = this;
    // The header's counts of pieces are made afresh, so they are always true.
    const settings = { ...this.settings };
    for (const { field } of kindsOf(puzzle)) if (field) delete settings[field];
    const [start, goal] = ENDS.map((end) => {
      const isGiven = this[end] >= 0 || fieldOf(puzzle.format, `${end}X`);
      if (alphabet[end] >= 0 || !isGiven) return undefined;
      return { x: this[end] % cols + 1, y: Math.floor(this[end] / cols) + 1 };
    });
    return levelOf(this, { floors, settings, start, goal, data }, refusals);
  }

  /** The level, or else the first reason for a reader to refuse it. */
  checked(): Level | Flaw {
    const { puzzle: { format }, cells, alphabet } = this;
    const reason = shapeRefusal(format, this);
    if (reason) return { cell: -1, reason };
    const cell = cells.findIndex((code) => !alphabet.stacks[code]?.length);
    const odd = String.fromCharCode(cells[cell]);
    if (cell >= 0) return { cell, reason: alphabet.unknown(odd) };
    const refusals: Refusal[] = [];
    const level = this.unchecked(refusals);
    return refusals[0] ?? flawsOf(level)[0] ?? level;
  }

  /**
   * The level that a reader gets from this one's text, or else why there is none.
   * A border that must be solid is walled up first.
   */
  finish(): Level | Flaw {
    const { cells, alphabet: { floor, wall }, puzzle: { format } } = this;
    const isGap = (cell: number): boolean =>
      cells[cell] === floor && this.isOnBorder(cell);
    let made = this.checked();
    const leaks = isFlaw(made) ? isGap(Math.max(0, made.cell)) : format.walled;
    if (leaks && wall >= 0) {
      this.wallWhere((row, col) => isGap(row * this.cols + col));
      made = this.checked();
    }
    return isFlaw(made) ? made : asRead(made);
  }

  /** The same, with nothing in place of a flaw. */
  toLevel(): Level | undefined {
    const made = this.finish();
    return isFlaw(made) ? undefined : made;
  }

  /** A level that is good only for finding one's way about the map. */
  private bare(): Level {
    return new GridLevel({ ...this, marks: [] });
  }

  /** The keys of the data that hold declared pieces and their homes. */
  private cellKeys(): string[] {
    return declaredKinds(this.puzzle)
      .flatMap((kind) => [kind.part, kind.homeTile ?? []].flat());
  }

  private movedData(targetOf: (cell: number) => number): Level["data"] {
    const moved = (item: unknown): unknown =>
      Array.isArray(item) ? item.map(moved) : targetOf(item as number);
    const entries = this.cellKeys().filter((key) => key in this.data)
      .map((key) => [key, moved(this.data[key])]);
    return { ...this.data, ...Object.fromEntries(entries) };
  }

  /** This map in a new layout. A source with a part below 0 is new, and so empty. */
  private remapped(
    size: Size,
    sourceOf: (target: Position) => Position,
    targetOf: (source: Position) => Position,
  ): MapSketch {
    const { puzzle, cells, size: old, alphabet: { plain, blank } } = this;
    const { floors, rows, cols } = size;
    const sketch = new MapSketch(puzzle, floors * rows, cols, floors);
    const sources = new Int32Array(sketch.cells.length);
    const taken = new Uint8Array(cells.length);
    for (let cell = 0; cell < sources.length; cell++) {
      const source = sourceOf(positionIn(size, cell));
      const from = sources[cell] = cellIn(old, source);
      const isKept = from >= 0 && (!taken[from]++ || plain[cells[from]]);
      sketch.cells[cell] = isKept ? cells[from] : blank;
    }
    const moved = (cell: number): number =>
      cellIn(size, targetOf(positionIn(old, cell)));
    for (const end of ENDS.filter((end) => this[end] >= 0)) {
      if (taken[this[end]]) sketch[end] = moved(this[end]);
      else sketch.place(end, moved(this[end]));
    }
    Object.assign(sketch.settings, this.settings);
    sketch.data = this.movedData(moved);
    const level = this.bare();
    sketch.setWalls((cell, other) =>
      sources[cell] >= 0 && sources[other] >= 0 &&
      [...DIRECTIONS].some((way) =>
        level.step(sources[cell], way) === sources[other] &&
        level.hasWall(sources[cell], way)
      )
    );
    return sketch;
  }
}

function positionIn({ rows, cols }: Size, cell: number): Position {
  const row = Math.floor(cell / cols);
  return [Math.floor(row / rows), row % rows, cell % cols];
}

function cellIn({ rows, cols }: Size, [floor, row, col]: Position): number {
  return Math.min(floor, row, col) < 0 ? -1 : (floor * rows + row) * cols + col;
}

/** Which of the lines that are kept is the nearest to an old one. */
function nearest(kept: readonly number[], old: number): number {
  const isNearer = (line: number, best: number): boolean =>
    line >= 0 && Math.abs(line - old) < Math.abs(kept[best] - old);
  return kept.reduce((best, line, i) => isNearer(line, best) ? i : best, 0);
}

export function isFlaw(made: Level | Flaw): made is Flaw {
  return "reason" in made;
}

/** Equal just when the levels are. */
export function identityOf(level: Level): string {
  const { cols, floors, start, goal, settings, data } = level;
  return JSON.stringify([cols, floors, start, goal, settings, data]) +
    new TextDecoder().decode(level.cells);
}

/** A puzzle's own reader may add to what its writer was given, or drop some. */
export function asRead(level: Level, tries = 2): Level | Flaw {
  const { puzzle, puzzle: { format }, data } = level;
  const hasBlankEnd = " " in format.legend &&
    level.toRows().some((row) => row.endsWith(" "));
  const hasUnwrittenEnd = ENDS.some((end) =>
    level[end] >= 0 && alphabetOf(format)[end] < 0 &&
    !fieldOf(format, `${end}X`)
  );
  const mayChange = format.read || format.write || hasBlankEnd ||
    hasUnwrittenEnd || Object.keys(data).length > 0;
  if (!mayChange) return level;
  let reason = "its text reads back as another level";
  try {
    const [again, extra] = parseCases(puzzle, formatCases([level]));
    if (again && !extra) {
      if (identityOf(again) === identityOf(level)) return again;
      if (tries > 1) return asRead(again, tries - 1);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    reason = `its text does not read back: ${error.reason}`;
  }
  return { cell: 0, reason };
}

/** What `editLevel` can change. Points refer to the map after resizing. */
export interface LevelChanges {
  /** The new height of each floor. Rows come and go at the bottom. */
  readonly rows?: number;
  /** The new width. Columns come and go at the right. */
  readonly cols?: number;
  /** Characters of the legend, and where to put each. */
  readonly paint?: readonly (Point & { readonly cell: string })[];
  /** Where to move the start. */
  readonly start?: Point;
  /** Where to move the goal. */
  readonly goal?: Point;
  /** The settings that change. */
  readonly settings?: LevelData["settings"];
  /** The parts of the level's `data` that change. */
  readonly data?: LevelData["data"];
}

const CHANGES = ["rows", "cols", "paint", "start", "goal", "settings", "data"];

/**
 * A changed copy of a level. A map with a closed border keeps it when resized.
 * Throws an `InputError` if the result is no level, and a `RangeError` for a
 * size or a point that cannot be.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { editLevel, parseLevel, swipeBo } from "fewest";
 *
 * const edited = editLevel(parseLevel(swipeBo, "S.E"), {
 *   rows: 2,
 *   paint: [{ x: 2, y: 1, cell: "#" }],
 *   start: { x: 1, y: 2 },
 * });
 * assertEquals(edited.toRows(), [".#E", "S.."]);
 * ```
 */
export function editLevel<Options>(
  level: Level<Options>,
  changes: LevelChanges,
): Level<Options> {
  const old = checkedLevel("editLevel", level);
  const { puzzle, floors } = level;
  checkKeys("editLevel", changes, CHANGES);
  const { rows = level.rows / floors, cols = level.cols } = changes;
  const refusal = Number.isInteger(rows) && Number.isInteger(cols)
    ? shapeRefusal(puzzle.format, { rows: rows * floors, cols, floors })
    : "rows and cols must be whole numbers";
  if (refusal) throw new RangeError(refusal);
  const sketch = MapSketch.of(old).resized({ floors, rows, cols });
  const inside = (point: Point): number => {
    const cell = cellAt(sketch, point);
    if (cell >= 0) return cell;
    throw new RangeError(`(${point.x}, ${point.y}) is outside the map`);
  };
  for (const { cell, ...point } of changes.paint ?? []) {
    if (!/^[ -~]$/.test(cell)) throw new TypeError("a cell is one character");
    sketch.cells[inside(point)] = cell.charCodeAt(0);
  }
  const data = sketch.toData();
  const points: Partial<Record<End, Point>> = {};
  for (const end of ENDS) {
    const point = changes[end] ?? levelData(old)[end];
    // Coordinates stay as they are given, so that a bad one is refused.
    if (sketch.alphabet[end] < 0) points[end] = point;
    else if (point) sketch.moveEnd(end, inside(point));
  }
  return levelFrom(puzzle, {
    ...data,
    ...points,
    rows: sketch.toData().rows,
    settings: { ...data.settings, ...changes.settings },
    data: { ...data.data, ...changes.data },
  });
}
