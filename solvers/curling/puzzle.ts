// All that solving Curling needs: its rules, its format and its tuned solver.
import { definePuzzle } from "../engine/define.ts";
import { glider } from "../engine/grid.ts";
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

export const MAX_THROWS = 10;
export const BLOCK = "1".charCodeAt(0);

export const NO_ROOM = "a block is next to the stone on that side";
export const OFF_THE_BOARD = "the stone slides off the board";

export type Stone = {
  readonly cell: number;
  readonly throws: number;
  /** The cells of the blocks that are gone, in reading order. */
  readonly broken: readonly number[];
};

export function curlingRules(
  level: Level,
  maxThrows: number = MAX_THROWS,
): Rules<Stone> {
  const isBlock = (cell: number): boolean => level.cells[cell] === BLOCK;
  const isGoal = (cell: number): boolean => cell === level.goal;
  const slide = glider(level, { blocks: isBlock, pauses: isGoal });

  function move(from: Stone, letter: string, route?: number[]): Stone | string {
    if (from.throws >= maxThrows) return "all ten throws are used";
    const { broken } = from;
    const throws = from.throws + 1;
    const direction = DIRECTIONS.indexOf(letter);
    let at = slide(from.cell, direction, route);
    let ahead = level.neighbour(at.cell, direction);
    // A slide stops at every block as typed, so it goes on over the broken ones.
    while (at.ending === "block" && broken.includes(ahead)) {
      route?.push(ahead);
      at = slide(ahead, direction, route);
      ahead = level.neighbour(at.cell, direction);
    }
    const { cell, ending } = at;
    if (ending === "paused") return { cell, throws, broken };
    if (ending === "edge") return OFF_THE_BOARD;
    if (cell === from.cell) return NO_ROOM;
    return { cell, throws, broken: [...broken, ahead].sort((a, b) => a - b) };
  }

  return {
    start: { cell: level.start, throws: 0, broken: [] },
    move,
    won: ({ cell }) => isGoal(cell),
  };
}

// The tuned solver

/** On the board, a block is above this and the frame below. */
const OPEN = 0;
const OUTSIDE = -1;
const UNRINGED_BLOCK = 1 << 15;
const NONE = -1;
/** Shallower searches are over before rings could pay for their marking. */
const FIRST_LIMIT_WITH_RINGS = 7;

class Throws {
  /** The board in a frame, with rows a power of two apart. A spot is an index. */
  private spots: Int32Array = EMPTY;
  /** From a spot to its neighbours, in the order of `DIRECTIONS`. */
  private readonly steps: Int32Array = Int32Array.of(0, 0, -1, 1);
  private stride = 0;
  private start = 0;
  private goal = 0;
  private size = 0;
  private seen: Int32Array = EMPTY;
  private stack: Int32Array = EMPTY;
  private ring: Int32Array = EMPTY;
  /** The winning throws, by how many were left when each was made. */
  private readonly chosen: Int32Array = new Int32Array(16);
  /** Whether the last search abandoned any line for want of throws. */
  private cutShort = false;

  /**
   * Iterative deepening: the first limit that allows a win is the answer. A `cap`
   * of up to 15 lets a generator see how far past the rule a map is.
   */
  solve(
    level: Level,
    options: SolveOptions,
    cap: number = MAX_THROWS,
  ): Solution {
    this.layOut(level);
    let isWon = this.winsInOne(this.start);
    let moves = 1;
    let rings = 0;
    for (this.cutShort = true; !isWon && this.cutShort && moves < cap;) {
      if (++moves === FIRST_LIMIT_WITH_RINGS) rings = this.markRings();
      this.cutShort = false;
      isWon = this.wins(this.start, moves, (2 << rings) - 2, moves - 1 - rings);
    }
    if (!isWon) return unsolvable(options);
    if (!options.path) return { moves };
    const chosen = [...this.chosen.subarray(1, moves + 1)].reverse();
    return { moves, path: chosen.map((move) => DIRECTIONS[move]).join("") };
  }

  /**
   * Whether the stone wins with exactly `left` throws, two or more. It cannot
   * with fewer, or a lower limit would have found that, so no earlier throw
   * passes over the goal.
   *
   * Each ring in `intact` needs a throw of its own; `spare` counts the others.
   */
  private wins(
    from: number,
    left: number,
    intact: number,
    spare: number,
  ): boolean {
    if (spare < 0 || left === 2) {
      this.cutShort = true;
      return spare >= 0 && this.winsInTwo(from);
    }
    const { spots, steps } = this;
    for (let move = 0; move < 4; move++) {
      const hit = blockHit(spots, from, steps[move]);
      if (hit === NONE) continue;
      const block = spots[hit];
      const stillSpare = intact & block ? spare : spare - 1;
      spots[hit] = OPEN;
      const rest = hit - steps[move];
      const won = this.wins(rest, left - 1, intact & ~block, stillSpare);
      spots[hit] = block;
      if (!won) continue;
      this.chosen[left] = move;
      return true;
    }
    return false;
  }

  /**
   * The first throw must stop in line with the goal. Unless it starts in line, that
   * leaves two spots to stop on, and each needs a block behind it.
   */
  private winsInTwo(from: number): boolean {
    const { spots, steps, stride, goal } = this;
    const across = (goal & (stride - 1)) - (from & (stride - 1));
    const down = goal - from - across;
    const vertical = down > 0 ? 1 : 0;
    const horizontal = across > 0 ? 3 : 2;
    let moves = across === 0 || down === 0
      ? 0b1111
      : (+(spots[from + down + steps[vertical]] > OPEN) << vertical) |
        (+(spots[from + across + steps[horizontal]] > OPEN) << horizontal);
    for (; moves !== 0; moves &= moves - 1) {
      const move = this.chosen[2] = 31 - Math.clz32(moves & -moves);
      const hit = blockHit(spots, from, steps[move]);
      if (hit === NONE) continue;
      const block = spots[hit];
      spots[hit] = OPEN;
      const won = this.winsInOne(hit - steps[move]);
      spots[hit] = block;
      if (won) return true;
    }
    return false;
  }

  private winsInOne(from: number): boolean {
    const { spots, steps, stride, goal } = this;
    const sameRow = (from ^ goal) < stride;
    if (!sameRow && ((from ^ goal) & (stride - 1)) !== 0) return false;
    const move = this.chosen[1] = (sameRow ? 2 : 0) + (from < goal ? 1 : 0);
    while (from !== goal && spots[from] === OPEN) from += steps[move];
    return from === goal;
  }

  private layOut({ cells, rows, cols, start, goal }: Level): void {
    const stride = this.stride = 1 << (32 - Math.clz32(cols));
    this.size = (rows + 2) * stride;
    const spots = this.spots = filled(this.spots, this.size, OUTSIDE);
    for (let row = 0, cell = 0; row < rows; row++) {
      const first = (row + 1) * stride;
      for (let spot = first; spot < first + cols; spot++) {
        // Of `0` to `3`, only a block and the goal are odd.
        spots[spot] = (cells[cell++] & 1) * UNRINGED_BLOCK;
      }
    }
    this.steps[0] = -stride;
    this.steps[1] = stride;
    this.start = (Math.floor(start / cols) + 1) * stride + (start % cols);
    this.goal = (Math.floor(goal / cols) + 1) * stride + (goal % cols);
    spots[this.goal] = OPEN;
  }

  /**
   * Peels the blocks between goal and start into rings. Ring 1 is the blocks
   * around the open space that holds the goal, ring 2 those around the space that
   * removing ring 1 would open, and so on. The stone must cross every ring, and a
   * throw breaks one block, so each ring costs a throw.
   *
   * Sets each block of ring n to `1 << n`, and returns the number of rings.
   */
  private markRings(): number {
    const { spots, steps, start, goal } = this;
    const seen = this.seen = filled(this.seen, this.size, 0);
    const stack = this.stack = withRoom(this.stack, this.size);
    const ring = this.ring = withRoom(this.ring, this.size);
    let height = 0;
    seen[stack[height++] = goal] = 1;
    for (let rings = 0; rings < MAX_THROWS; rings++) {
      let blocks = 0;
      while (height > 0) {
        const spot = stack[--height];
        for (let move = 0; move < 4; move++) {
          const next = spot + steps[move];
          if (next === start) return rings;
          if (seen[next] === 1 || spots[next] === OUTSIDE) continue;
          seen[next] = 1;
          if (spots[next] === OPEN) stack[height++] = next;
          else ring[blocks++] = next;
        }
      }
      for (; height < blocks; height++) {
        spots[stack[height] = ring[height]] = 2 << rings;
      }
    }
    return MAX_THROWS;
  }
}

export const fewestThrows: Throws["solve"] = solverOf(Throws);

/** The block that a throw breaks, or `NONE` if it is illegal or lost. */
function blockHit(spots: Int32Array, from: number, step: number): number {
  let hit = from + step;
  if (spots[hit] !== OPEN) return NONE;
  do hit += step; while (spots[hit] === OPEN);
  return spots[hit] > OPEN ? hit : NONE;
}

/** Curling 2.0 (POJ 3009): throw a stone that breaks the blocks it hits. */
export const curling: Puzzle = definePuzzle({
  name: "curling",
  format: {
    legend: { 0: "floor", 1: "wall", 2: "start", 3: "goal" },
    names: { floor: "vacant", wall: "block" },
    header: [[
      { name: "cols", symbol: "W", limits: [2, 20] },
      { name: "rows", symbol: "H", limits: [1, 20] },
    ]],
    framing: "zeros",
    spaced: true,
    maxCases: 100,
    maxCells: 1_000_000,
  },
  solve: fewestThrows,
  verified: true,
  moves: DIRECTIONS,
  rules: (level: Level) => curlingRules(level),
  aliases: ["poj-3009", "aoj-1144"],
  judge: { seconds: 1, megabytes: 64 },
});

/**
 * The fewest throws, at most ten, that reach the goal. Rows may be arrays of
 * numbers, or strings with or without spaces. Takes up to 1,000,000 cells.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveCurling } from "fewest";
 *
 * assertEquals(solveCurling([[2, 0, 1, 3]]), { moves: 2 });
 * assertEquals(solveCurling("2 1 3"), { moves: null });
 * ```
 */
export function solveCurling(
  map: MapInput | Level,
  options: SolveOptions = {},
): Solution {
  return solve(toLevel(curling, map), options);
}
