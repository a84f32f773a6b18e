// The registry of what the judge path never needs, and so never runs.
import type { About } from "./core/about.ts";
import type { Insight } from "./core/insight.ts";
import type { Puzzle } from "./core/puzzle.ts";
import * as curling from "./curling/insight.ts";
import * as dating from "./dating/insight.ts";
import * as mineLabyrinth from "./mine_labyrinth/insight.ts";
import * as neverEnd from "./never_end/insight.ts";
import * as swipeBo from "./swipe_bo/insight.ts";
import { puzzles } from "./registry.ts";

interface Extras {
  readonly about: About;
  readonly insight: Insight;
}

/** In the order of `puzzles`. */
const extras: readonly Extras[] = [
  swipeBo,
  neverEnd,
  curling,
  dating,
  mineLabyrinth,
];

/** The help for one of the five puzzles. */
export function aboutOf(puzzle: Puzzle): About {
  return extras[puzzles.indexOf(puzzle)].about;
}

/** Any puzzle's hints for reports and pictures. */
export function insightOf(puzzle: Puzzle): Insight {
  return puzzle.insight ?? extras[puzzles.indexOf(puzzle)]?.insight ?? {};
}
