/**
 * Fewest solves five contest grid puzzles that ask for the fewest moves.
 * Imported, this module is the library. Run, it is the command line.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveSwipeBo } from "fewest";
 *
 * assertEquals(solveSwipeBo("SK.E", { path: true }), { moves: 1, path: "R" });
 * ```
 *
 * @module
 */

export { solveSwipeBo, swipeBo } from "./solvers/swipe_bo/puzzle.ts";
export { neverEnd, solveNeverEnd } from "./solvers/never_end/puzzle.ts";
export { curling, solveCurling } from "./solvers/curling/puzzle.ts";
export {
  dating,
  type DatingOptions,
  solveDating,
} from "./solvers/dating/puzzle.ts";
export {
  mineLabyrinth,
  type MineOptions,
  solveMineLabyrinth,
} from "./solvers/mine_labyrinth/puzzle.ts";
export type { MineRules } from "./solvers/mine_labyrinth/safety.ts";
export { findPuzzle, puzzles } from "./solvers/registry.ts";

export { solve } from "./solvers/core/search.ts";
export {
  type IllegalMove,
  type Replay,
  replay,
} from "./solvers/core/replay.ts";

export {
  type LevelSettings,
  type MapInput,
  parseLevel,
} from "./solvers/core/input/parse.ts";
export { parseCases, readCases } from "./solvers/core/input/parse.ts";
export type { ReadOptions } from "./solvers/core/input/case_reader.ts";
export {
  InputError,
  type InputProblem,
} from "./solvers/core/input/input_error.ts";
export { formatCases } from "./solvers/core/format.ts";

export {
  definePuzzle,
  ILLEGAL,
  type Puzzle,
  type PuzzleDefinition,
  type RuleOption,
  type Solution,
  type SolveOptions,
  type State,
  type StateSpace,
  WIN,
} from "./solvers/core/puzzle.ts";
export type {
  Explanation,
  Findings,
  Insight,
  Panel,
  Scene,
} from "./solvers/core/insight.ts";
export type { Level, Point } from "./solvers/core/level.ts";
export type {
  Field,
  Flaw,
  Format,
  Marks,
  Tile,
} from "./solvers/core/format.ts";

if (import.meta.main) {
  // Not awaited: a top-level await would make every importer asynchronous.
  import("./cli/main.ts").then(({ main }) => main(Deno.args));
}
