/**
 * The library: the five puzzles, `definePuzzle`, and reading, solving and replaying
 * levels. It is mod.ts without the command line, so bundles start from here.
 *
 * @module
 */
export { solveSwipeBo, swipeBo } from "./swipe_bo/puzzle.ts";
export { neverEnd, solveNeverEnd } from "./never_end/puzzle.ts";
export { curling, solveCurling } from "./curling/puzzle.ts";
export { dating, type DatingOptions, solveDating } from "./dating/puzzle.ts";
export {
  mineLabyrinth,
  type MineOptions,
  solveMineLabyrinth,
} from "./mine_labyrinth/puzzle.ts";
export type { MineRules } from "./mine_labyrinth/rules.ts";

export { findPuzzle, puzzles } from "./registry.ts";

export { definePuzzle, rulesOf } from "./engine/define.ts";
export { solve } from "./engine/solve.ts";
export { StateBudgetError } from "./engine/search.ts";
export { type IllegalMove, type Replay, replay } from "./engine/replay.ts";
export {
  type Glide,
  glider,
  type Ground,
  type Landing,
} from "./engine/glider.ts";
export { releaseMemory } from "./engine/workspace.ts";
export type { Random } from "./engine/random.ts";
export type * from "./engine/types.ts";

export {
  type LevelSettings,
  type MapInput,
  parseLevel,
} from "./format/parse_level.ts";
export {
  type FileChunks,
  type FileContent,
  type FileSource,
  parseCases,
  readCases,
  type ReadOptions,
} from "./format/reader.ts";
export type { PastedAnswers } from "./format/paste.ts";
export {
  InputError,
  type InputProblem,
  type Place,
  type ProblemCode,
} from "./format/problems.ts";
export { formatCases, levelData, levelFrom } from "./format/level_data.ts";
export { editLevel, type LevelChanges } from "./format/sketch.ts";
