// All that solving the mine labyrinth needs: its rules, its format and its tuned solver.
import { definePuzzle } from "../engine/define.ts";
import { DIRECTIONS } from "../engine/level.ts";
import { solve, unsolvable } from "../engine/solve.ts";
import type {
  Format,
  Level,
  Point,
  Puzzle,
  Rules,
  Solution,
  SolveOptions,
} from "../engine/types.ts";
import { Scratch, withWorkspace } from "../engine/workspace.ts";
import { type MapInput, toLevel } from "../format/parse_level.ts";

const MOVES = "UDLRPX";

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

function survives(dx: number, dy: number): boolean {
  return coordinateDistance(dx, dy) > 1;
}

/** `walked` is the cell's distance from the mine on the old map. */
function isSafe(
  { cells, cols }: Level,
  mine: number,
  cell: number,
  walked: number,
  rules: MineSteps,
): boolean {
  const { distance = coordinateDistance, covers = survives } = rules;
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
      if (
        cells[mine + y * cols + x] === WALL && covers(x, y) &&
        (rules.meets?.(x, y, dx, dy) ?? 2 * Math.abs(x * dy - y * dx) <= reach)
      ) return true;
    }
  }
  return false;
}

/** The walking distance to each cell that is less than `far`. */
function nearbyWalks(
  level: Level,
  mine: number,
  far: number,
): Map<number, number> {
  const walks = new Map([[mine, 0]]);
  for (const [cell, walked] of walks) {
    for (let move = 0; move < 4 && walked + 1 < far; move++) {
      const next = level.neighbour(cell, move);
      if (next >= 0 && level.cells[next] !== WALL && !walks.has(next)) {
        walks.set(next, walked + 1);
      }
    }
  }
  return walks;
}

/** The test for whether a floor cell is safe from one mine. */
export function safetyFrom(
  level: Level,
  mine: number,
  rules: MineSteps,
): (cell: number) => boolean {
  const far = rules.safeFrom ?? SAFE_DISTANCE;
  const walks = nearbyWalks(
    level,
    mine,
    rules.safeDistance === "walk" ? far : 0,
  );
  return (cell) => isSafe(level, mine, cell, walks.get(cell) ?? far, rules);
}

/** The walls that the mine destroys. */
export function blastedWalls(level: Level, mine: number): number[] {
  return [0, 1, 2, 3].map((move) => level.neighbour(mine, move))
    .filter((cell) => level.cells[cell] === WALL);
}

const format: Format = {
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
  framing: "end-of-file",
  maxCells: 1_000_000,
  marks: { cell: "@", noun: "mine sites", limit: 10, accepts: 500 },
};

// The tuned solver

/** No neighbour of the mine is safe, so it is two steps out and two back. */
const LEAST_RETREAT = 4;

/** One flood from A, one from B, and then only local work for each site. */
export function fewestSteps(
  level: Level,
  options: MineRules & SolveOptions,
): Solution {
  return withWorkspace(MineSolver, (solver) => solver.solve(level, options));
}

class MineSolver {
  private readonly grids: DistanceGrids = new DistanceGrids();
  private readonly retreat: Retreat = new Retreat(this.grids);

  solve(level: Level, options: MineRules & SolveOptions): Solution {
    const grids = this.grids;
    grids.layOut(level);
    const { distance } = grids;
    const exit = grids.spotOf(FROM_ENTRY, level.goal);
    // A site that is further than B cannot help.
    grids.flood(grids.spotOf(FROM_ENTRY, level.start), exit, FAR);
    let moves = distance[exit];
    let bestMine = NOWHERE;
    let floodedFromExit = false;
    for (const mine of level.marks) {
      const toMine = distance[grids.spotOf(FROM_ENTRY, mine)];
      if (toMine + LEAST_RETREAT + crowFlies(level, mine) >= moves) continue;
      if (!this.opensShortcut(mine)) continue;
      if (!floodedFromExit) {
        grids.flood(grids.spotOf(FROM_EXIT, level.goal), NOWHERE, moves);
        floodedFromExit = true;
      }
      const through = toMine + this.onwardAfterBlast(mine);
      if (through + LEAST_RETREAT >= moves) continue;
      const total = through + this.retreat.fewestSteps(level, mine, options);
      if (total >= moves) continue;
      moves = total;
      bestMine = mine;
    }
    if (moves >= FAR) return unsolvable(options);
    if (!options.path) return { moves };
    if (bestMine === NOWHERE) return { moves, path: grids.walk(exit, "out") };
    const path = grids.walk(grids.spotOf(FROM_ENTRY, bestMine), "out") +
      this.retreat.pathOnward(level, bestMine, options);
    return { moves, path };
  }

  /**
   * Whether the blast reaches some floor sooner than the old map does. If not,
   * whatever follows is better done without the mine.
   */
  private opensShortcut(mine: number): boolean {
    const { distance, steps } = this.grids;
    const spot = this.grids.spotOf(FROM_ENTRY, mine);
    const viaBlast = distance[spot] + LEAST_RETREAT + 2;
    for (let move = 0; move < 4; move++) {
      const wall = spot + steps[move];
      if (!this.grids.isWall(wall)) continue;
      for (let on = 0; on < 4; on++) {
        const beyond = wall + steps[on];
        if (distance[beyond] > viaBlast && this.grids.isFloor(beyond)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * From the mine to B on the new map. A shortest way leaves the mine's
   * neighbours at once and never returns to them, so the rest is on the old map.
   */
  private onwardAfterBlast(mine: number): number {
    const { distance, steps } = this.grids;
    const spot = this.grids.spotOf(FROM_EXIT, mine);
    let best = distance[spot];
    for (let move = 0; move < 4; move++) {
      const wall = spot + steps[move];
      if (!this.grids.isWall(wall)) continue;
      for (let on = 0; on < 4; on++) {
        best = Math.min(best, 2 + distance[wall + steps[on]]);
      }
    }
    return best;
  }
}

function crowFlies(level: Level, cell: number): number {
  const from = level.point(cell);
  const to = level.point(level.goal);
  return Math.abs(from.x - to.x) + Math.abs(from.y - to.y);
}

/** The distance of all that a flood has not reached. */
const FAR = 1 << 26;
/** No spot or cell. */
const NOWHERE = -1;

/** The grids: two for the whole map, and two for the retreat from one mine. */
const FROM_ENTRY = 0;
const FROM_EXIT = 1;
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
class DistanceGrids {
  distance!: Int32Array;
  /** The spots of the last flood, in the order reached. */
  queue!: Int32Array;
  /** From a spot to its neighbours, in the order of `DIRECTIONS`. */
  readonly steps: Int32Array = Int32Array.of(0, 0, -1, 1);
  private codes: Uint8Array = new Uint8Array(0);
  /** From a spot to the same cell on the next grid. */
  private size = 0;
  private cols = 0;
  private readonly distanceMemory: Scratch = new Scratch();
  private readonly queueMemory: Scratch = new Scratch();

  layOut({ cells, rows, cols, marks }: Level): void {
    const grids = marks.length === 0 ? 1 : AS_TYPED + 1;
    const stride = cols + 1;
    const size = this.size = (rows + 2) * stride;
    this.cols = cols;
    this.steps[0] = -(this.steps[1] = stride);
    this.queue = this.queueMemory.take(size);
    this.distance = this.distanceMemory.filled(
      size * Math.min(grids, AS_TYPED),
      FAR,
    );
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

  spotOf(grid: number, cell: number): number {
    const cols = this.cols;
    return grid * this.size + cols + 1 + cell + Math.floor(cell / cols);
  }

  cellOf(spot: number): number {
    const inner = (spot % this.size) - this.cols - 1;
    return inner - Math.floor(inner / (this.cols + 1));
  }

  /** Whether the spot is a wall on the old map, and not the frame. */
  isWall(spot: number): boolean {
    return this.typedAt(spot) === WALL;
  }

  isFloor(spot: number): boolean {
    return this.typedAt(spot) === FLOOR;
  }

  /** Lets floods into a spot, or keeps them out. */
  setOpen(spot: number, open: boolean): void {
    this.codes[spot] = open ? FLOOR : SHUT;
  }

  /**
   * Floods from a spot until it reaches `target`, or has every spot within
   * `radius`. Returns how many spots are in `queue`.
   */
  flood(from: number, target: number, radius: number): number {
    const { distance, queue } = this;
    const codes = this.codes;
    let length = 0;
    codes[queue[length++] = from] = SHUT;
    for (let head = 0, steps = 0; head < length && steps <= radius; steps++) {
      const end = length;
      length = spread(codes, distance, queue, head, end, this.steps[1], steps);
      head = end;
      if (target !== NOWHERE && distance[target] < FAR) break;
    }
    return length;
  }

  /** Undoes the last flood, given its length. */
  drain(length: number): void {
    for (let i = 0; i < length; i++) {
      this.distance[this.queue[i]] = FAR;
      this.codes[this.queue[i]] = FLOOR;
    }
  }

  /** The moves between a flood's source and a spot: `out` to it, or back. */
  walk(spot: number, direction: "out" | "back"): string {
    const { distance, steps } = this;
    let path = "";
    while (distance[spot] > 0) {
      let move = 0;
      while (distance[spot + steps[move]] !== distance[spot] - 1) move++;
      spot += steps[move];
      if (direction === "back") path += DIRECTIONS[move];
      else path = DIRECTIONS[move ^ 1] + path;
    }
    return path;
  }

  private typedAt(spot: number): number {
    return this.codes[AS_TYPED * this.size + (spot % this.size)];
  }
}

/**
 * Gives the layer from `head` to `end` its distance, queues the next, and returns
 * the queue's length. Walls make branches costly, so every neighbour is written
 * to the queue and only a fresh one is counted.
 */
function spread(
  codes: Uint8Array,
  distance: Int32Array,
  queue: Int32Array,
  head: number,
  end: number,
  stride: number,
  steps: number,
): number {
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

/** A safe cell, with the steps out to it and, once they are added, back. */
interface Shelter {
  readonly cell: number;
  steps: number;
}

/** The way from a mine out to a safe cell on the old map, and back on the new. */
class Retreat {
  private readonly grids: DistanceGrids;

  constructor(grids: DistanceGrids) {
    this.grids = grids;
  }

  /** `FAR` or more if no cell is safe. */
  fewestSteps(level: Level, mine: number, rules: MineRules): number {
    return this.bestShelter(level, mine, rules)?.steps ?? FAR;
  }

  /** The moves from planting the mine to the goal. It leaves the walls blasted. */
  pathOnward(level: Level, mine: number, rules: MineRules): string {
    const grids = this.grids;
    const { cell } = this.bestShelter(level, mine, rules)!;
    const leg = (grid: number, to: number, way: "out" | "back"): string => {
      const target = grids.spotOf(grid, to);
      const length = grids.flood(grids.spotOf(grid, mine), target, FAR);
      const path = grids.walk(target, way);
      grids.drain(length);
      return path;
    };
    this.setBlasted(mine, true);
    return "P" + leg(BEFORE_BLAST, cell, "out") + "X" +
      leg(AFTER_BLAST, cell, "back") + leg(AFTER_BLAST, level.goal, "out");
  }

  private bestShelter(
    level: Level,
    mine: number,
    rules: MineRules,
  ): Shelter | undefined {
    const grids = this.grids;
    const shelters = this.nearShelters(level, mine, rules);
    if (shelters.length === 0) return undefined;
    let best = shelters[0];
    this.setBlasted(mine, true);
    // A later shelter is no nearer, so to win it needs a shorter way back.
    const length = grids.flood(
      grids.spotOf(AFTER_BLAST, mine),
      NOWHERE,
      best.steps,
    );
    for (const shelter of shelters) {
      shelter.steps += grids.distance[grids.spotOf(AFTER_BLAST, shelter.cell)];
      if (shelter.steps < best.steps) best = shelter;
    }
    grids.drain(length);
    this.setBlasted(mine, false);
    return best;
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
    const grids = this.grids;
    const { distance, queue, steps } = grids;
    const shelters: Shelter[] = [];
    let length = 0;
    distance[queue[length++] = grids.spotOf(BEFORE_BLAST, mine)] = 0;
    for (let head = 0; head < length; head++) {
      const spot = queue[head];
      const cell = grids.cellOf(spot);
      if (isSafe(level, mine, cell, distance[spot], rules)) {
        shelters.push({ cell, steps: distance[spot] });
        // Any cell further out than the whole first round trip is no better.
        if (distance[spot] >= 2 * shelters[0].steps) break;
        continue;
      }
      for (let move = 0; move < 4; move++) {
        const next = spot + steps[move];
        if (distance[next] !== FAR || !grids.isFloor(next)) continue;
        distance[queue[length++] = next] = distance[spot] + 1;
      }
    }
    grids.drain(length);
    return shelters;
  }

  /** Opens the mine's neighbours that are walls on the old map, or shuts them. */
  private setBlasted(mine: number, blasted: boolean): void {
    const grids = this.grids;
    const spot = grids.spotOf(AFTER_BLAST, mine);
    for (let move = 0; move < 4; move++) {
      const wall = spot + grids.steps[move];
      if (grids.isWall(wall)) grids.setOpen(wall, blasted);
    }
  }
}

/**
 * The mine labyrinth (NEERC Western Subregional 2008): one blast may open a
 * shorter way. Which cells are safe is a reconstruction; see `MineRules`.
 */
export const mineLabyrinth: Puzzle<MineRules> = definePuzzle<
  MineRules,
  MineState
>(
  {
    name: "mine-labyrinth",
    format,
    noSolution: "0",
    solve: fewestSteps,
    verified: true,
    moves: MOVES,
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
  },
);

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
