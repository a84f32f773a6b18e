// Ways across a grid that several puzzles need: slides, floods and distances.
import type { Level } from "./types.ts";

/** What the ground does to something that slides or falls over it. */
export interface Ground {
  /** Whether it stops short of this cell. */
  blocks(cell: number): boolean;
  /** Whether it is handed back to the rules on entering this cell. */
  pauses?(cell: number): boolean;
  /** The direction in which it leaves a cell. Defaults to straight on. */
  turns?(cell: number, direction: number): number;
}

/** Where a slide or fall ended, and why. */
export interface Landing {
  /** The last cell entered, or else the first. */
  readonly cell: number;
  /** Its direction there, as `Level.neighbour` counts them. */
  readonly direction: number;
  /** What is ahead of it, or that the cell `paused` it, or that it circles. */
  readonly ending: "block" | "edge" | "paused" | "endless";
}

/** Slides from a cell, pushing each cell entered onto `route` if there is one. */
export type Glide = (
  cell: number,
  direction: number,
  route?: number[],
) => Landing;

const ENDINGS = ["block", "edge", "paused", "endless"] as const;
const UNKNOWN = 0;
const UNDER_WAY = -1;

/**
 * Slides and falls over ground that never changes. Each is remembered for every
 * cell that it crosses, so all of a level's together cost O(cells).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { glider, parseLevel, swipeBo } from "fewest";
 *
 * const level = parseLevel(swipeBo, "S..#E");
 * const glide = glider(level, { blocks: (cell) => level.is(cell, "wall") });
 * assertEquals(glide(0, 3), { cell: 2, direction: 3, ending: "block" });
 * ```
 */
export function glider(level: Level, ground: Ground): Glide {
  // By cell × 4 + direction: 1 + its last cell × 16 + direction × 4 + ending.
  let landings: Int32Array | undefined;
  // Replaying one path on a large map takes less time than making that table.
  let stepsWithoutTable = level.cells.length >> 4;
  const walk = (from: number, heading: number, route?: number[]): number => {
    const crossed: number[] = [];
    let [cell, direction] = [from, heading];
    let ending: Landing["ending"] | undefined;
    let landing = UNKNOWN;
    while (!ending) {
      if (!landings && stepsWithoutTable-- === 0) {
        landings = new Int32Array(level.cells.length * 4);
        if (route) route.length -= crossed.length;
        return walk(from, heading, route);
      }
      const known = landings?.[cell * 4 + direction] ?? UNKNOWN;
      if (known > 0 && !route) {
        landing = known;
        break;
      }
      if (landings) landings[cell * 4 + direction] = UNDER_WAY;
      crossed.push(cell * 4 + direction);
      const ahead = level.neighbour(cell, direction);
      if (known === UNDER_WAY) ending = "endless";
      else if (ahead < 0) ending = "edge";
      else if (ground.blocks(ahead)) ending = "block";
      else {
        cell = ahead;
        route?.push(cell);
        direction = ground.turns?.(cell, direction) ?? direction;
        if (ground.pauses?.(cell)) ending = "paused";
      }
    }
    landing ||= 1 + cell * 16 + direction * 4 + ENDINGS.indexOf(ending!);
    if (landings) { for (const place of crossed) landings[place] = landing; }
    return landing;
  };
  return (cell, direction, route) => {
    const known = route ? UNKNOWN : landings?.[cell * 4 + direction];
    const landing = (known || walk(cell, direction, route)) - 1;
    return {
      cell: Math.floor(landing / 16),
      direction: Math.floor(landing / 4) % 4,
      ending: ENDINGS[landing % 4],
    };
  };
}

/** Steps from a cell to every cell, or `Infinity`, over the pairs that join. */
export function stepsFrom(
  level: Level,
  source: number,
  joins: (from: number, to: number) => boolean,
): Float64Array {
  const steps = new Float64Array(level.cells.length).fill(Infinity);
  const queue = [source];
  steps[source] = 0;
  for (const cell of queue) {
    for (let direction = 0; direction < 4; direction++) {
      const next = level.neighbour(cell, direction);
      if (next < 0 || steps[next] !== Infinity || !joins(cell, next)) continue;
      steps[next] = steps[cell] + 1;
      queue.push(next);
    }
  }
  return steps;
}

// Tools for heuristics. A puzzle with a rule taken away is never harder, so its
// fewest moves never overestimate those of the real one.

/** The steps between two cells of a map with no walls. */
export function manhattan(level: Level, from: number, to: number): number {
  const [a, b] = [level.point(from), level.point(to)];
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/**
 * The fewest moves to `target` from each place that can reach it. `before` lists
 * the places that are one move short of a place.
 */
export function movesTo(
  target: number,
  before: (place: number) => Iterable<number>,
): (place: number) => number {
  const moves = new Map([[target, 0]]);
  for (const [place, left] of moves) {
    for (const earlier of before(place)) {
      if (!moves.has(earlier)) moves.set(earlier, left + 1);
    }
  }
  return (place) => moves.get(place) ?? Infinity;
}

/**
 * Lists the open cells in a straight line from a cell. It stops at any that it
 * has listed for that direction before, so all its lines together cost O(cells).
 */
export function lineSweeper(
  level: Level,
  blocks: (cell: number) => boolean,
): (cell: number, direction: number) => number[] {
  const swept = new Uint8Array(level.cells.length * 4);
  return (from, direction) => {
    const line: number[] = [];
    let cell = level.neighbour(from, direction);
    while (cell >= 0 && !blocks(cell) && !swept[cell * 4 + direction]) {
      swept[cell * 4 + direction] = 1;
      line.push(cell);
      cell = level.neighbour(cell, direction);
    }
    return line;
  };
}

/** The cells beside a cell that are on the map. */
export function neighbours(level: Level, cell: number): number[] {
  return [0, 1, 2, 3].map((direction) => level.neighbour(cell, direction))
    .filter((beside) => beside >= 0);
}

const LARGEST_POCKET = 16;
/** On a smaller map the search itself is as quick as looking for a pocket. */
const FEWEST_CELLS = 2048;

/**
 * Whether a large map's goal lies in a small pocket without the start. A
 * search from the start learns that only by exhausting the rest of the map.
 * `joins` must be true of any two neighbours that the player can pass between.
 */
export function isGoalEnclosed(
  level: Level,
  joins: (inner: number, outer: number) => boolean,
): boolean {
  if (level.cells.length < FEWEST_CELLS) return false;
  const pocket = new Set([level.goal]);
  for (const cell of pocket) {
    if (cell === level.start || pocket.size > LARGEST_POCKET) return false;
    for (const next of neighbours(level, cell)) {
      if (joins(level.cells[cell], level.cells[next])) pocket.add(next);
    }
  }
  return true;
}
