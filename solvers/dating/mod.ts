import { definePuzzle } from "../core/define.ts";
import { type MapInput, toLevel } from "../core/format/parse.ts";
import { DIRECTIONS, type Level } from "../core/level.ts";
import type { Puzzle, Solution, SolveOptions } from "../core/puzzle.ts";
import { solve } from "../core/search/solve.ts";
import { about } from "./about.ts";
import { generator } from "./families.ts";
import { guides } from "./guides.ts";
import { insight } from "./insight.ts";
import { misreadings } from "./misreadings.ts";
import { datingRules, packing } from "./rules.ts";
import { solver } from "./solver.ts";

/** Dating with girls (2) (HDU 2579): cross stones that vanish on the beat. */
export const dating: Puzzle = definePuzzle({
  ...solver,
  aliases: ["hdu-2579"],
  moves: DIRECTIONS,
  rules: datingRules,
  about,
  judge: { seconds: 1, megabytes: 32 },
  insight,
  generator,
  misreadings,
  ...guides,
  packing,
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
  const level = toLevel(dating, map, { period: options.period });
  return solve(level, options);
}
