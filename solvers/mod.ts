/**
 * The library: the five puzzles, `definePuzzle`, and reading, solving and replaying
 * levels. It is mod.ts without the command line, so bundles start from here.
 *
 * @module
 */
export * from "./core.ts";

// The same five objects, with their statements, maps, misreadings and explanations.
export { swipeBo } from "./swipe_bo/tools.ts";
export { neverEnd } from "./never_end/tools.ts";
export { curling } from "./curling/tools.ts";
export { dating } from "./dating/tools.ts";
export { mineLabyrinth } from "./mine_labyrinth/tools.ts";
