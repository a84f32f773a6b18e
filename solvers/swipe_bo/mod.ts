import { definePuzzle } from "../core/define.ts";
import { type MapInput, toLevel } from "../core/format/parse.ts";
import { DIRECTIONS, type Level } from "../core/level.ts";
import type { Puzzle, Solution, SolveOptions } from "../core/puzzle.ts";
import { solve } from "../core/search/solve.ts";
import { about } from "./about.ts";
import { generator } from "./families.ts";
import { countStates } from "./fast/count.ts";
import { packing } from "./fast/packing.ts";
import { guides } from "./guides.ts";
import { insight } from "./insight.ts";
import { misreadings } from "./misreadings.ts";
import { swipeBoRules } from "./rules.ts";
import { solver } from "./solver.ts";

/** Swipe Bo (HDU 4634): slide over every key, then onto the exit. */
export const swipeBo: Puzzle = definePuzzle({
  ...solver,
  aliases: ["hdu-4634"],
  moves: DIRECTIONS,
  rules: swipeBoRules,
  about,
  judge: { seconds: 1, megabytes: 32 },
  insight,
  generator,
  misreadings,
  ...guides,
  packing,
  count: countStates,
});

/**
 * The fewest swipes that take every key and reach the exit. Takes up to
 * 1,000,000 cells and 10 keys; O(cells × keys + 2^keys).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveSwipeBo } from "fewest";
 *
 * const solution = solveSwipeBo(["S.E#", "##K#", "####"], { path: true });
 * assertEquals(solution, { moves: 3, path: "RDU" });
 * ```
 */
export function solveSwipeBo(
  map: MapInput | Level,
  options: SolveOptions = {},
): Solution {
  return solve(toLevel(swipeBo, map), options);
}
