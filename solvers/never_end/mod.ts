import { definePuzzle } from "../core/define.ts";
import { type MapInput, toLevel } from "../core/format/parse.ts";
import type { Level } from "../core/level.ts";
import type { Puzzle, Solution, SolveOptions } from "../core/puzzle.ts";
import { solve } from "../core/search/solve.ts";
import { about } from "./about.ts";
import { generator } from "./families.ts";
import { guides } from "./guides.ts";
import { insight } from "./insight.ts";
import { misreadings } from "./misreadings.ts";
import { MOVES, neverEndRules, packing } from "./rules.ts";
import { solver } from "./solver.ts";

/** Never End (ZOJ 3291): walk, and turn the world, to fall out of it. */
export const neverEnd: Puzzle = definePuzzle({
  ...solver,
  aliases: ["zoj-3291"],
  moves: MOVES,
  rules: neverEndRules,
  about,
  judge: { seconds: 2, megabytes: 32 },
  insight,
  generator,
  misreadings,
  ...guides,
  packing,
});

/**
 * The fewest steps and turns that reach the exit. An empty cell is a space or a
 * dot. Takes up to 4,000,000 cells.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveNeverEnd } from "fewest";
 *
 * const solution = solveNeverEnd("#####\n#|..#\n###E#", { path: true });
 * assertEquals(solution, { moves: 2, path: "RR" });
 * ```
 */
export function solveNeverEnd(
  map: MapInput | Level,
  options: SolveOptions = {},
): Solution {
  return solve(toLevel(neverEnd, map), options);
}
