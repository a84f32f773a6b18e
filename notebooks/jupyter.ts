/**
 * The whole library for a notebook. Once this module is imported, a level, an
 * analysis, a search's report, and a solution from any solver here display as
 * pictures.
 *
 * @module
 */
import * as fewest from "../solvers/mod.ts";
import * as analysis from "../solvers/analysis.ts";
import type { Level } from "../solvers/engine/types.ts";
import { toLevel } from "../solvers/format/parse_level.ts";
import { displayed } from "./display/bundle.ts";
import { comparisonBundle, pathBundle } from "./display/show.ts";

export * from "../solvers/mod.ts";
export * from "../render/mod.ts";
export * from "../solvers/analysis.ts";
export * from "../solvers/testing.ts";
export { picture, show, stepper } from "./display/show.ts";

/** The library's `compare`, with a result that displays as a table and a picture. */
export function compare<Options = object>(
  level: Level<Options>,
  options?: fewest.RuleOptions<Options> & analysis.CompareOptions,
): analysis.SearchReport[] {
  return displayed(analysis.compare(level, options), comparisonBundle);
}

/** The library's `solve`, with a result that displays as its path. */
export const solve: typeof fewest.solve = (level, options): fewest.Solution => {
  const solution = fewest.solve(level, options);
  return displayed(solution, () => pathBundle(level as Level, options));
};

function displaying<Options extends object>(
  solver: (map: fewest.MapInput | Level, options?: Options) => fewest.Solution,
  puzzle: fewest.Puzzle,
): typeof solver {
  return (map, options) =>
    displayed(solver(map, options), () => {
      // These three belong to the level, and not to the search.
      const { period, start, goal, ...rest } = {
        ...options,
      } as fewest.LevelSettings;
      const settings = { start, goal, ...period !== undefined && { period } };
      return pathBundle(toLevel(puzzle, map, settings), rest);
    });
}

/** The library's solver, with a result that displays as its path. */
export const solveSwipeBo: typeof fewest.solveSwipeBo = displaying(
  fewest.solveSwipeBo,
  fewest.swipeBo,
);

/** The library's solver, with a result that displays as its path. */
export const solveNeverEnd: typeof fewest.solveNeverEnd = displaying(
  fewest.solveNeverEnd,
  fewest.neverEnd,
);

/** The library's solver, with a result that displays as its path. */
export const solveCurling: typeof fewest.solveCurling = displaying(
  fewest.solveCurling,
  fewest.curling,
);

/** The library's solver, with a result that displays as its path. */
export const solveDating: typeof fewest.solveDating = displaying(
  fewest.solveDating,
  fewest.dating,
);

/** The library's solver, with a result that displays as its path. */
export const solveMineLabyrinth: typeof fewest.solveMineLabyrinth = displaying(
  fewest.solveMineLabyrinth,
  fewest.mineLabyrinth,
);
