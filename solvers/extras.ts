// The registry of what the judge path never needs, and so never loads.
import type { About } from "./core/about.ts";
import type { Puzzle } from "./core/puzzle.ts";
import * as curling from "./curling/extras.ts";
import * as dating from "./dating/extras.ts";
import * as mineLabyrinth from "./mine_labyrinth/extras.ts";
import * as neverEnd from "./never_end/extras.ts";
import * as swipeBo from "./swipe_bo/extras.ts";

interface Extras {
  readonly puzzle: Puzzle;
  readonly about: About;
}

const extras: readonly Extras[] = [
  swipeBo,
  neverEnd,
  curling,
  dating,
  mineLabyrinth,
];

function extrasOf(puzzle: Puzzle): Extras | undefined {
  return extras.find((entry) => entry.puzzle === puzzle);
}

/** The help for one of the five puzzles. */
export function aboutOf(puzzle: Puzzle): About {
  return extrasOf(puzzle)!.about;
}
