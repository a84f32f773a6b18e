import { type Level, solve } from "fewest";

/** The judge's output for these levels. */
export function answersTo(levels: Level[]) {
  return levels
    .map((level) => `${solve(level).moves ?? level.puzzle.noSolution}\n`)
    .join("");
}
