// The library, with only those parts of the five that solving needs. A judge's call runs
// this and no more. For anyone else, mod.ts has completed the five first.
import { curling } from "./curling/puzzle.ts";
import { dating } from "./dating/puzzle.ts";
import type { Puzzle } from "./engine/types.ts";
import { mineLabyrinth } from "./mine_labyrinth/puzzle.ts";
import { neverEnd } from "./never_end/puzzle.ts";
import { swipeBo } from "./swipe_bo/puzzle.ts";

export { solveSwipeBo, swipeBo } from "./swipe_bo/puzzle.ts";
export { neverEnd, solveNeverEnd } from "./never_end/puzzle.ts";
export { curling, solveCurling } from "./curling/puzzle.ts";
export { dating, type DatingOptions, solveDating } from "./dating/puzzle.ts";
export {
  mineLabyrinth,
  type MineOptions,
  solveMineLabyrinth,
} from "./mine_labyrinth/puzzle.ts";
export type { MineRules } from "./mine_labyrinth/puzzle.ts";

export { definePuzzle, rulesOf } from "./engine/define.ts";
export { solve } from "./engine/solve.ts";
export { StateBudgetError } from "./engine/search.ts";
export { type IllegalMove, type Replay, replay } from "./engine/replay.ts";
export {
  type Glide,
  glider,
  type Ground,
  type Landing,
} from "./engine/grid.ts";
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

/** The five puzzles. */
// The mark lets a bundle for one puzzle leave the other four out.
export const puzzles: readonly Puzzle[] = /* @__PURE__ */ Object.freeze([
  swipeBo,
  neverEnd,
  curling,
  dating,
  mineLabyrinth,
]);

/**
 * The puzzle with this name or judge's id, in any case.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { findPuzzle } from "fewest";
 *
 * assertEquals(findPuzzle("POJ-3009")?.name, "curling");
 * ```
 */
export function findPuzzle(name: string): Puzzle | undefined {
  const wanted = name.toLowerCase();
  return puzzles.find((puzzle) =>
    puzzle.name === wanted || puzzle.aliases.includes(wanted)
  );
}
