// All that solving the mine labyrinth needs: its rules, its format and its tuned solver.
import { definePuzzle } from "../engine/define.ts";
import { manhattan, neighbours } from "../engine/grid.ts";
import { DIRECTIONS } from "../engine/level.ts";
import { solve, unsolvable } from "../engine/solve.ts";
import type {
  Level,
  Point,
  Puzzle,
  Rules,
  Solution,
  SolveOptions,
} from "../engine/types.ts";
import { EMPTY, filled, solverOf, withRoom } from "../engine/workspace.ts";
import { type MapInput, toLevel } from "../format/parse_level.ts";

/** What has become of the mine. */
export const STAGES = ["carried", "planted", "exploded", "revisited"] as const;

export type MineState = {
  readonly cell: number;
  readonly stage: typeof STAGES[number];
  /** The mine's cell, once it is planted. */
  readonly mine?: number;
};

/** Planting commits the player: B wins again only after the blast and return. */
function mineRules(level: Level, reading: MineSteps): Rules<MineState> {
  const { blast = blastedWalls } = reading;
  const sites = new Map(level.marks.map((cell) => [cell, {
    blasted: blast(level, cell),
    isSafe: safetyFrom(level, cell, reading),
  }]));
  const hasExploded = ({ stage }: MineState): boolean =>
    stage === "exploded" || stage === "revisited";

  function plant({ cell, stage }: MineState): MineState | string {
    if (stage === "planted") return "the only mine is already planted";
    if (!sites.has(cell)) return "this cell is not a mine site";
    return { cell, stage: "planted", mine: cell };
  }

  function explode({ cell, stage, mine }: MineState): MineState | string {
    if (stage === "carried") return "the mine has not been planted";
    if (sites.get(mine!)!.isSafe(cell)) {
      return { cell, stage: "exploded", mine };
    }
    return "this cell is not safe: it is near the mine, with no cover";
  }

  function step(from: MineState, letter: string): MineState | string {
    const { stage, mine } = from;
    const cell = level.step(from.cell, letter);
    if (cell < 0) return "the outer wall is in the way";
    if (level.cells[cell] === WALL) {
      const gone = hasExploded(from) &&
        sites.get(mine!)!.blasted.includes(cell);
      if (!gone) return "a wall is in the way";
    }
    const returns = stage === "exploded" && cell === mine;
    return { cell, stage: returns ? "revisited" : stage, mine };
  }

  return {
    // States that all have the same parts are searched twice as fast.
    start: { cell: level.start, stage: "carried", mine: undefined },
    move(from, letter) {
      if (letter !== "P" && letter !== "X") return step(from, letter);
      if (hasExploded(from)) return "the only mine has already exploded";
      return letter === "P" ? plant(from) : explode(from);
    },
    won: ({ cell, stage }) =>
      cell === level.goal && (stage === "carried" || stage === "revisited"),
  };
}

export const WALL = 42;
export const SAFE_DISTANCE = 5;

/**
 * The readings of the safe-cell rule, whose text has not survived. A cell is
 * safe if it is 5 or more from the mine, or if the segment between their centres
 * meets a wall that survives the blast.
 */
export interface MineRules {
  /** How the 5 is counted: `|Δx| + |Δy|` (the default), or on foot. */
  readonly safeDistance?: "coordinate" | "walk";
  /** Whether touching a wall's corner counts. Defaults to `true`. */
  readonly cornerCover?: boolean;
}

/** The steps of the mine's rules, any of which a variant may replace. */
export interface MineSteps extends MineRules {
  /** The least distance that is safe without cover. */
  readonly safeFrom?: number;
  /** The distance to a cell so many columns and rows from the mine. */
  distance?(dx: number, dy: number): number;
  /** Whether a wall so far from the mine gives cover. */
  covers?(dx: number, dy: number): boolean;
  /** Whether the segment to a cell so far away meets the wall at (x, y). */
  meets?(x: number, y: number, dx: number, dy: number): boolean;
  /** The walls that the mine destroys. */
  blast?(level: Level, mine: number): number[];
}

function coordinateDistance(dx: number, dy: number): number {
  return Math.abs(dx) + Math.abs(dy);
}

/** `walked` is the cell's distance from the mine on the old map. */
function isSafe(
  { cells, cols }: Level,
  mine: number,
  cell: number,
  walked: number,
  rules: MineSteps,
): boolean {
  const { distance = coordinateDistance } = rules;
  const dx = cell % cols - mine % cols;
  const dy = (cell / cols | 0) - (mine / cols | 0);
  const away = rules.safeDistance === "walk" ? walked : distance(dx, dy);
  if (away >= (rules.safeFrom ?? SAFE_DISTANCE)) return true;
  // The segment meets a cell when twice their cross product is at most `apart`;
  // when equal, it only touches a corner.
  const apart = coordinateDistance(dx, dy);
  const reach = rules.cornerCover === false ? apart - 1 : apart;
  for (let y = Math.min(0, dy); y <= Math.max(0, dy); y++) {
    for (let x = Math.min(0, dx); x <= Math.max(0, dx); x++) {
      if (cells[mine + y * cols + x] !== WALL) continue;
      if (!(rules.covers?.(x, y) ?? coordinateDistance(x, y) > 1)) continue;
      const cross = Math.abs(x * dy - y * dx);
      if (rules.meets?.(x, y, dx, dy) ?? 2 * cross <= reach) return true;
    }
  }
  return false;
}

/** The test for whether a floor cell is safe from one mine. */
export function safetyFrom(
  level: Level,
  mine: number,
  rules: MineSteps,
): (cell: number) => boolean {
  const far = rules.safeFrom ?? SAFE_DISTANCE;
  const walks = new Map(rules.safeDistance === "walk" ? [[mine, 0]] : []);
  for (const [cell, walked] of walks) {
    for (const next of walked + 1 < far ? neighbours(level, cell) : []) {
      if (level.cells[next] === WALL || walks.has(next)) continue;
      walks.set(next, walked + 1);
    }
  }
  return (cell) => isSafe(level, mine, cell, walks.get(cell) ?? far, rules);
}

/** The walls that the mine destroys. */
export function blastedWalls(level: Level, mine: number): number[] {
  return neighbours(level, mine).filter((cell) => level.cells[cell] === WALL);
}

// The tuned solver

/** No neighbour of the mine is safe, so it is two steps out and two back. */
const LEAST_RETREAT = 4;

/** The distance of all that a flood has not reached. */
export const FAR = 1 << 26;
/** No spot or cell. */
const NOWHERE = -1;

/** The grids: two for the whole map, and two for the retreat from one mine. */
export const FROM_ENTRY = 0;
export const FROM_EXIT = 1;
const BEFORE_BLAST = 2;
const AFTER_BLAST = 3;
/** And one that no flood touches. */
const AS_TYPED = 4;

/** The code of `.`. It has a bit that a wall's code and `SHUT` lack. */
const FLOOR = 46;
const FLOOR_BIT = 2;
/** The frame, and all that a flood has reached or run into. */
const SHUT = 0;

/**
 * Several framed copies of the map in one array, each for one flood. A spot is
 * an index into that array. The copies keep the map's own codes, so that they
 * are made by moving memory.
 */
export class Floods {
  private codes: Uint8Array = new Uint8Array(0);
  private distance: Int32Array = EMPTY;
  /** The spots of the last flood, in the order reached, and how many they are. */
  private queue: Int32Array = EMPTY;
  private length = 0;
  /** From a spot to its neighbours, in the order of `DIRECTIONS`. */
  private readonly steps: Int32Array = Int32Array.of(0, 0, -1, 1);
  /** From a spot to the same cell on the next grid. */
  private size = 0;
  private cols = 0;
  /** The safe cell of the last `retreat`. */
  private shelter = NOWHERE;

  /** One flood from A, one from B, and then only local work for each site. */
  solve(level: Level, options: MineRules & SolveOptions): Solution {
    const { start, goal } = level;
    this.layOut(level);
    // A site that is further than B cannot help.
    let moves = this.flood(FROM_ENTRY, start, FAR, goal);
    let [best, shelter] = [NOWHERE, NOWHERE];
    for (const mine of level.marks) {
      const toMine = this.stepsTo(FROM_ENTRY, mine);
      const least = toMine + LEAST_RETREAT + manhattan(level, mine, goal);
      if (least >= moves || !this.opensShortcut(mine)) continue;
      if (this.stepsTo(FROM_EXIT, goal) > 0) this.flood(FROM_EXIT, goal, moves);
      const through = toMine + this.onward(mine);
      if (through + LEAST_RETREAT >= moves) continue;
      const total = through + this.retreat(level, mine, options);
      if (total < moves) [moves, best, shelter] = [total, mine, this.shelter];
    }
    if (moves >= FAR) return unsolvable(options);
    if (!options.path) return { moves };
    if (best === NOWHERE) return { moves, path: this.walk(FROM_ENTRY, goal) };
    this.setBlasted(best, FLOOR);
    this.flood(BEFORE_BLAST, best, FAR, shelter);
    this.flood(AFTER_BLAST, best, moves);
    const path = `${this.walk(FROM_ENTRY, best)}P` +
      `${this.walk(BEFORE_BLAST, shelter)}X` +
      this.walk(AFTER_BLAST, shelter, "back") + this.walk(AFTER_BLAST, goal);
    return { moves, path };
  }

  layOut({ cells, rows, cols, marks }: Level): void {
    const grids = marks.length === 0 ? 1 : AS_TYPED + 1;
    const stride = cols + 1;
    const size = this.size = (rows + 2) * stride;
    this.cols = cols;
    this.steps[0] = -(this.steps[1] = stride);
    this.queue = withRoom(this.queue, size);
    const flooded = size * Math.min(grids, AS_TYPED);
    this.distance = filled(this.distance, flooded, FAR);
    if (this.codes.length < size * grids) {
      this.codes = new Uint8Array(2 * size * grids);
    }
    const codes = this.codes;
    codes.set(cells);
    for (const mark of marks) codes[mark] = FLOOR;
    for (let row = rows; row > 0; row--) {
      codes.copyWithin(row * stride, (row - 1) * cols, row * cols);
      codes[row * stride + cols] = SHUT;
    }
    codes.fill(SHUT, 0, stride).fill(SHUT, size - stride, size);
    for (let grid = 1; grid < grids; grid++) {
      codes.copyWithin(grid * size, 0, size);
    }
  }

  /**
   * Floods a grid from a cell until it has every spot within `radius`, or reaches
   * `target`. Gives the steps to that.
   */
  flood(grid: number, from: number, radius: number, target = NOWHERE): number {
    const last = this.spotOf(grid, target);
    let length = visit(this.codes, this.spotOf(grid, from), this.queue, 0);
    for (let head = 0, steps = 0; head < length; steps++) {
      const end = length;
      length = this.spread(head, end, steps);
      head = end;
      if (steps >= radius || this.distance[last] < FAR) break;
    }
    this.length = length;
    return this.distance[last];
  }

  stepsTo(grid: number, cell: number): number {
    return this.distance[this.spotOf(grid, cell)];
  }

  /**
   * From the mine to B on the new map. A shortest way leaves the mine's
   * neighbours at once and never returns to them, so the rest is on the old map.
   */
  onward(mine: number): number {
    let best = this.stepsTo(FROM_EXIT, mine);
    for (const spot of this.beyondBlast(FROM_EXIT, mine)) {
      best = Math.min(best, 2 + this.distance[spot]);
    }
    return best;
  }

  /** The steps out to the best safe cell on the old map and back on the new, or `FAR`. */
  retreat(level: Level, mine: number, rules: MineRules): number {
    const shelters = this.nearShelters(level, mine, rules);
    this.setBlasted(mine, FLOOR);
    // A later shelter is no nearer, so to win it needs a shorter way back.
    this.flood(AFTER_BLAST, mine, shelters[0]?.out ?? 0);
    let best = FAR;
    for (const { cell, out } of shelters) {
      const steps = out + this.stepsTo(AFTER_BLAST, cell);
      if (steps < best) [best, this.shelter] = [steps, cell];
    }
    this.drain();
    this.setBlasted(mine, SHUT);
    return best;
  }

  /**
   * Whether the blast reaches some floor sooner than the old map does. If not,
   * whatever follows is better done without the mine.
   */
  private opensShortcut(mine: number): boolean {
    const viaBlast = this.stepsTo(FROM_ENTRY, mine) + LEAST_RETREAT + 2;
    return this.beyondBlast(FROM_ENTRY, mine)
      .some((spot) => this.distance[spot] > viaBlast);
  }

  /** The floor that is two steps from the mine by way of a wall that it destroys. */
  private beyondBlast(grid: number, mine: number): number[] {
    const beyond: number[] = [];
    for (let out = 0; out < 4; out++) {
      const wall = this.spotOf(grid, mine) + this.steps[out];
      if (this.typedAt(wall) !== WALL) continue;
      for (let on = 0; on < 4; on++) {
        const spot = wall + this.steps[on];
        if (this.typedAt(spot) === FLOOR) beyond.push(spot);
      }
    }
    return beyond;
  }

  /**
   * Nearest first. Going on past a safe cell adds a step out for each step that it
   * could save on the way back, so the flood stops at safe cells, and stays within
   * 5 of the mine.
   */
  private nearShelters(
    level: Level,
    mine: number,
    rules: MineRules,
  ): Shelter[] {
    const { codes, distance, queue, steps } = this;
    const shelters: Shelter[] = [];
    this.length = visit(codes, this.spotOf(BEFORE_BLAST, mine), queue, 0);
    distance[queue[0]] = 0;
    for (let head = 0; head < this.length; head++) {
      const cell = this.cellOf(queue[head]);
      const out = distance[queue[head]];
      // Any cell further out than the whole first round trip is no better.
      if (shelters.length > 0 && out >= 2 * shelters[0].out) break;
      const isShelter = isSafe(level, mine, cell, out, rules);
      if (isShelter) shelters.push({ cell, out });
      for (let move = 0; move < 4 && !isShelter; move++) {
        const next = queue[head] + steps[move];
        if (codes[next] !== FLOOR) continue;
        this.length = visit(codes, next, queue, this.length);
        distance[next] = out + 1;
      }
    }
    this.drain();
    return shelters;
  }

  /** Gives this code to the mine's neighbours that are walls on the old map. */
  private setBlasted(mine: number, code: number): void {
    for (let move = 0; move < 4; move++) {
      const spot = this.spotOf(AFTER_BLAST, mine) + this.steps[move];
      if (this.typedAt(spot) === WALL) this.codes[spot] = code;
    }
  }

  /** Gives a layer its distance, queues the next, and returns the queue's length. */
  private spread(head: number, end: number, steps: number): number {
    const { codes, distance, queue } = this;
    const stride = this.steps[1];
    let length = end;
    for (; head < end; head++) {
      const spot = queue[head];
      distance[spot] = steps;
      length = visit(codes, (spot - stride) | 0, queue, length);
      length = visit(codes, (spot + stride) | 0, queue, length);
      length = visit(codes, (spot - 1) | 0, queue, length);
      length = visit(codes, (spot + 1) | 0, queue, length);
    }
    return length;
  }

  /** Undoes the last flood. */
  private drain(): void {
    for (let i = 0; i < this.length; i++) {
      this.distance[this.queue[i]] = FAR;
      this.codes[this.queue[i]] = FLOOR;
    }
  }

  /** The moves between a flood's source and a cell: `out` to it, or back. */
  private walk(
    grid: number,
    cell: number,
    way: "out" | "back" = "out",
  ): string {
    const { distance, steps } = this;
    let path = "";
    for (let spot = this.spotOf(grid, cell); distance[spot] > 0;) {
      let move = 0;
      while (distance[spot + steps[move]] !== distance[spot] - 1) move++;
      spot += steps[move];
      if (way === "back") path += DIRECTIONS[move];
      else path = DIRECTIONS[move ^ 1] + path;
    }
    return path;
  }

  private spotOf(grid: number, cell: number): number {
    const { size, cols } = this;
    return grid * size + cols + 1 + cell + Math.floor(cell / cols);
  }

  private cellOf(spot: number): number {
    const inner = (spot % this.size) - this.cols - 1;
    return inner - Math.floor(inner / (this.cols + 1));
  }

  private typedAt(spot: number): number {
    return this.codes[AS_TYPED * this.size + (spot % this.size)];
  }
}

export const fewestSteps: Floods["solve"] = solverOf(Floods);

/** A safe cell, with the steps out to it. */
type Shelter = { readonly cell: number; readonly out: number };

/** Walls make branches costly, so any spot is written, and only a fresh one is counted. */
function visit(
  codes: Uint8Array,
  spot: number,
  queue: Int32Array,
  length: number,
): number {
  const isFresh = (codes[spot] >> FLOOR_BIT) & 1;
  codes[queue[length] = spot] = SHUT;
  return (length + isFresh) | 0;
}

/**
 * The mine labyrinth (NEERC Western Subregional 2008): one blast may open a
 * shorter way. Which cells are safe is a reconstruction; see `MineRules`.
 */
export const mineLabyrinth: Puzzle<MineRules> = definePuzzle({
  name: "mine-labyrinth",
  format: {
    legend: { "*": "wall", ".": "floor", "@": "site" },
    names: { start: "entry A", goal: "exit B", site: "mine site" },
    header: [[
      { name: "rows", symbol: "M", limits: [1, 100] },
      { name: "cols", symbol: "N", limits: [1, 100] },
      { name: "marks", symbol: "K", limits: [0, 10] },
    ], [
      { name: "startX", symbol: "xA", limits: [1, 100] },
      { name: "startY", symbol: "yA", limits: [1, 100] },
    ], [
      { name: "goalX", symbol: "xB", limits: [1, 100] },
      { name: "goalY", symbol: "yB", limits: [1, 100] },
    ]],
    maxCells: 1_000_000,
    marks: { cell: "@", noun: "mine sites", limit: 10, accepts: 500 },
  },
  noSolution: "0",
  solve: fewestSteps,
  verified: true,
  moves: "UDLRPX",
  freeMoves: "PX",
  options: [{
    name: "safeDistance",
    values: ["coordinate", "walk"],
    help: "walk counts the five cells on foot",
  }, {
    name: "cornerCover",
    values: [true, false],
    help: "a wall's corner alone gives no cover",
  }],
  rules: mineRules,
});

/** What `solveMineLabyrinth` can be asked. */
export interface MineOptions extends SolveOptions, MineRules {
  /** The entry A. A map needs it; a level has its own. */
  readonly start?: Point;
  /** The exit B. A map needs it; a level has its own. */
  readonly goal?: Point;
}

/**
 * The fewest steps from A to B, with or without the mine, in O(cells + sites).
 * Takes up to 1,000,000 cells and 500 sites.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveMineLabyrinth } from "fewest";
 *
 * const ends = { start: { x: 6, y: 1 }, goal: { x: 8, y: 1 } };
 * const solution = solveMineLabyrinth(".....@*.", { ...ends, path: true });
 * assertEquals(solution, { moves: 12, path: "PLLLLLXRRRRRRR" });
 * ```
 */
export function solveMineLabyrinth(
  map: MapInput | Level,
  options: MineOptions = {},
): Solution {
  const { start, goal, ...rest } = options;
  return solve(toLevel(mineLabyrinth, map, { start, goal }), rest);
}
