// All that solving Dating needs: its rules, its format and its tuned solver.
import { definePuzzle } from "../engine/define.ts";
import { isGoalEnclosed } from "../engine/grid.ts";
import { DIRECTIONS } from "../engine/level.ts";
import { solve, unsolvable } from "../engine/solve.ts";
import type {
  Level,
  Puzzle,
  Rules,
  Solution,
  SolveOptions,
} from "../engine/types.ts";
import { EMPTY, filled, solverOf, withRoom } from "../engine/workspace.ts";
import { type MapInput, toLevel } from "../format/parse_level.ts";

/** `#`, the lowest of the codes. An export would be loaded at every use. */
const STONE = 35;

export type DatingState = {
  readonly cell: number;
  /** The time modulo the period: the stones care for nothing more. */
  readonly phase: number;
};

function datingRules(level: Level): Rules<DatingState> {
  const { period } = level.settings;

  function move(from: DatingState, letter: string): DatingState | string {
    const cell = level.step(from.cell, letter);
    const phase = (from.phase + 1) % period;
    if (cell < 0) return "the step leaves the map";
    if (level.cells[cell] === STONE && phase !== 0) {
      return "a stone is there: the step would arrive at a time that is " +
        `${phase} past a multiple of ${period}`;
    }
    return { cell, phase };
  }

  return {
    start: { cell: level.start, phase: 0 },
    move,
    won: ({ cell }) => cell === level.goal,
  };
}

// The tuned solver

// The grid is a chessboard, so all arrivals at a cell have the same parity, and
// on floor that has floor beside it the player can pace to any later one. A
// stone is always entered at phase 0, and so a lone floor cell at phase 1.
// Either way the earliest arrival is as good as any, and the phase drops out of
// the state. What is left is A* over cells, with waits for edge weights.

/** Later than any arrival. */
const NEVER = 1 << 28;

/** The fields of an entry in the queue. */
const CELL = 0;
const BELOW = 1;
const FIELDS = 2;

/** Two steps in a row cannot both arrive at a multiple of a period above 1. */
function joins(from: number, to: number): boolean {
  return from !== STONE || to !== STONE;
}

class Walk {
  private cells: Uint8Array = new Uint8Array(0);
  /** By cell: the earliest arrival so far. */
  private arrivals: Int32Array = EMPTY;
  /**
   * An estimate is the time plus the Manhattan distance left. All have one
   * parity, and those waiting differ by at most twice the period, so the priority
   * queue is a ring of linked stacks, one for each half-estimate.
   */
  private tops: Int32Array = EMPTY;
  private ringMask = 0;
  private entries: Int32Array = EMPTY;
  private used = 0;

  /** The earliest arrival at the goal, in O(cells × period) at worst. */
  solve(level: Level, options: SolveOptions): Solution {
    const { cells, settings: { period } } = level;
    if (period > 1 && isGoalEnclosed(level, joins)) return unsolvable(options);
    this.cells = cells;
    this.arrivals = filled(this.arrivals, cells.length, NEVER);
    this.ringMask = (1 << (32 - Math.clz32(period))) - 1;
    this.tops = filled(this.tops, this.ringMask + 1, -1);
    // A cell is queued at most once from each side.
    this.entries = withRoom(this.entries, 4 * cells.length * FIELDS);
    this.used = 0;
    this.queue(level.start, 0, 0);
    const moves = this.search(level, period);
    if (moves === NEVER) return unsolvable(options);
    if (!options.path) return { moves };
    return { moves, path: retrace(level, this.arrivals) };
  }

  private search({ cells, cols, goal }: Level, period: number): number {
    const { entries, tops } = this;
    const goalCol = goal % cols;
    const goalRow = goal - goalCol;
    for (let taken = 0, stack = 0; taken < this.used; taken += FIELDS) {
      while (tops[stack] < 0) stack = (stack + 1) & this.ringMask;
      const cell = entries[tops[stack] + CELL];
      tops[stack] = entries[tops[stack] + BELOW];
      const time = this.arrivals[cell];
      if (cell === goal) return time;
      const col = cell % cols;
      const row = cell - col;
      // Off the map stands the cell itself, which no step improves on.
      const up = row > 0 ? cell - cols : cell;
      const down = cell + cols < cells.length ? cell + cols : cell;
      const left = col > 0 ? cell - 1 : cell;
      const right = col + 1 < cols ? cell + 1 : cell;
      const canPace = cells[cell] !== STONE && (
        (cells[up] !== STONE && up !== cell) ||
        (cells[down] !== STONE && down !== cell) ||
        (cells[left] !== STONE && left !== cell) ||
        (cells[right] !== STONE && right !== cell)
      );
      let wait = waitForStones(time, period);
      if (!canPace && wait > 0) wait = NEVER;
      // A step away from the goal raises the half-estimate by one.
      this.step(up, time, wait, stack + oneIfAtMost(row, goalRow));
      this.step(down, time, wait, stack + oneIfAtMost(goalRow, row));
      this.step(left, time, wait, stack + oneIfAtMost(col, goalCol));
      this.step(right, time, wait, stack + oneIfAtMost(goalCol, col));
    }
    return NEVER;
  }

  private step(to: number, time: number, wait: number, stack: number): void {
    // The wait if the cell is a stone, or else 0, without a branch.
    const paced = wait & ((this.cells[to] - (STONE + 1)) >> 31);
    if (time + paced + 1 >= this.arrivals[to]) return;
    this.queue(to, time + paced + 1, (stack + (paced >> 1)) & this.ringMask);
  }

  private queue(cell: number, time: number, stack: number): void {
    const entry = this.used;
    this.arrivals[cell] = time;
    this.entries[entry + CELL] = cell;
    this.entries[entry + BELOW] = this.tops[stack];
    this.tops[stack] = entry;
    this.used = entry + FIELDS;
  }
}

/** How long to pace until a step finds the stones away: `NEVER` if none will. */
function waitForStones(time: number, period: number): number {
  const wait = period - 1 - (time % period);
  // Pacing takes an even time, and only an odd period can mend an odd wait.
  const mending = period & 1 ? period : NEVER;
  return wait + (mending & -(wait & 1));
}

function oneIfAtMost(a: number, b: number): number {
  return (a - b - 1) >>> 31;
}

/**
 * The moves that reach the goal at its time, given a time at which each cell can
 * be reached. Each step back is to a cell reached a second sooner, or sooner
 * still if the player can pace there.
 */
function retrace(level: Level, arrivals: Int32Array): string {
  let path = "";
  let cell = level.goal;
  for (let back = 0; cell !== level.start; back = (back + 1) % 4) {
    const from = level.neighbour(cell, back);
    if (from < 0 || arrivals[from] >= arrivals[cell]) continue;
    const paces = (arrivals[cell] - arrivals[from] - 1) / 2;
    const pacing = paces === 0 ? "" : thereAndBack(level, from)?.repeat(paces);
    if (pacing === undefined) continue;
    path = pacing + DIRECTIONS[back ^ 1] + path;
    cell = from;
  }
  return path;
}

/** Two moves from floor to floor and back, if the cell has any. */
function thereAndBack(level: Level, cell: number): string | undefined {
  for (let away = 0; away < 4 && level.cells[cell] !== STONE; away++) {
    const next = level.neighbour(cell, away);
    if (next < 0 || level.cells[next] === STONE) continue;
    return DIRECTIONS[away] + DIRECTIONS[away ^ 1];
  }
}

/** Dating with girls (2) (HDU 2579): cross stones that vanish on the beat. */
export const dating: Puzzle = definePuzzle({
  name: "dating",
  format: {
    legend: { ".": "floor", "#": "stone", Y: "start", G: "goal" },
    obstacle: "stone",
    header: [[
      { name: "rows", symbol: "R", limits: [1, 100] },
      { name: "cols", symbol: "C", limits: [1, 100] },
      { name: "period", symbol: "K", limits: [2, 10], accepts: [1, 100] },
    ]],
    framing: "count",
    maxCells: 1_000_000,
  },
  noSolution: "Please give me another chance!",
  solve: solverOf(Walk),
  verified: true,
  moves: DIRECTIONS,
  rules: datingRules,
  aliases: ["hdu-2579"],
  judge: { seconds: 1, megabytes: 32 },
});

/** What `solveDating` can be asked. */
export interface DatingOptions extends SolveOptions {
  /** K, from 1 to 100. A map needs it; a level has its own. */
  readonly period?: number;
}

/**
 * The fewest seconds to reach the goal, in O(cells + the answer). Takes up to
 * 1,000,000 cells.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveDating } from "fewest";
 *
 * const solution = solveDating(".Y#G", { period: 3, path: true });
 * assertEquals(solution, { moves: 4, path: "LRRR" });
 * ```
 */
export function solveDating(
  map: MapInput | Level,
  options: DatingOptions = {},
): Solution {
  const { period, ...rest } = options;
  return solve(toLevel(dating, map, { period }), rest);
}
