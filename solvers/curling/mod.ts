import { definePuzzle } from "../core/define.ts";
import { Numbering } from "../core/fast/numbering.ts";
import { type MapInput, toLevel } from "../core/format/parse.ts";
import { DIRECTIONS, type Level } from "../core/level.ts";
import type { Puzzle, Solution, SolveOptions } from "../core/puzzle.ts";
import { solve } from "../core/search/solve.ts";
import { about } from "./about.ts";
import { generator } from "./families.ts";
import { guides } from "./guides.ts";
import { insight } from "./insight.ts";
import { misreadings } from "./misreadings.ts";
import { curlingRules, MAX_THROWS, type Stone } from "./rules.ts";
import { solver } from "./solver.ts";

/** 1 + 4 + 4² + … + 4¹⁰: too many sets of blocks to pack, but few are met. */
const MOST_STATES = (4 ** (MAX_THROWS + 1) - 1) / 3;

/** Curling 2.0 (POJ 3009): throw a stone that breaks the blocks it hits. */
export const curling: Puzzle = definePuzzle({
  ...solver,
  aliases: ["poj-3009", "aoj-1144"],
  moves: DIRECTIONS,
  rules: (level: Level) => curlingRules(level),
  about,
  judge: { seconds: 1, megabytes: 64 },
  insight,
  generator,
  misreadings,
  ...guides,
  packing: (level) => new Numbering<Stone>(level, Infinity, MOST_STATES),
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
