import { definePuzzle } from "../core/define.ts";
import { type MapInput, toLevel } from "../core/format/parse.ts";
import type { Level, Point } from "../core/level.ts";
import type { Puzzle, Solution, SolveOptions } from "../core/puzzle.ts";
import { solve } from "../core/search/solve.ts";
import { about } from "./about.ts";
import { generator } from "./families.ts";
import { guides } from "./guides.ts";
import { insight } from "./insight.ts";
import { misreadings } from "./misreadings.ts";
import { mineRules, MOVES, packing, type Sapper } from "./rules.ts";
import type { MineRules } from "./safety.ts";
import { solver } from "./solver.ts";

/**
 * The mine labyrinth (NEERC Western Subregional 2008): one blast may open a
 * shorter way. Which cells are safe is a reconstruction; see `MineRules`.
 */
export const mineLabyrinth: Puzzle<MineRules> = definePuzzle<MineRules, Sapper>(
  {
    ...solver,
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
    about,
    insight,
    generator,
    misreadings,
    ...guides,
    packing,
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
  const { start, goal } = options;
  return solve(toLevel(mineLabyrinth, map, { start, goal }), options);
}
