import type { Level } from "./level.ts";
import {
  checkOptions,
  type Solution,
  type SolveOptions,
  spaceOf,
} from "./puzzle.ts";
import { searchWithin } from "./search.ts";

/** Solves a level with the shared search, ignoring the puzzle's own solver. */
export function solveBySearch(level: Level, options: SolveOptions): Solution {
  const space = spaceOf(level, options);
  return searchWithin(level.puzzle, space, options, Infinity)!;
}

/**
 * Finds the fewest moves for a level of any puzzle.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { parseLevel, solve, swipeBo } from "fewest";
 *
 * const level = parseLevel(swipeBo, "SK.E");
 * assertEquals(solve(level, { path: true }), { moves: 1, path: "R" });
 * ```
 */
export function solve<Options = object>(
  level: Level<Options>,
  options?: NoInfer<Options> & SolveOptions,
): Solution;
export function solve(level: Level, options: SolveOptions = {}): Solution {
  const { puzzle } = level;
  if (!puzzle.solve) return solveBySearch(level, options);
  checkOptions(puzzle, options);
  return puzzle.solve(level, options);
}
