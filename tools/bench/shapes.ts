// Files of other shapes, to show that the solvers have no cliffs.
import { type Level, type Puzzle, solve } from "fewest";
import { generateMany } from "fewest/testing";
import { isGoalEnclosed } from "../../solvers/engine/grid.ts";
import { alphabetOf, sideLimits } from "../../solvers/engine/legend.ts";
import { JUDGE_FILES } from "./judge_files.ts";

export const SHAPES: readonly string[] =
  "open corridor spiral zigzag maze unsolvable tiny".split(" ");

const TINY = { family: "random", rows: 5, cols: 5 };
const TINY_CASES = 100_000;
/** Making maps takes longer than solving them, so a file repeats its first part. */
const REPEATS = 5;

/** By puzzle, a family in which it is often the rules that leave no way. */
const UNSOLVABLE: Readonly<Record<string, string>> = {
  "swipe-bo": "seven-keys",
  "never-end": "corners",
  curling: "eleven-throws",
  dating: "parity",
  "mine-labyrinth": "barrier",
};

/** Whether it has no solution, though its goal is not simply walled in. */
function isHopeless(level: Level): boolean {
  const { wall } = alphabetOf(level.puzzle.format);
  return solve(level).moves === null &&
    !isGoalEnclosed(level, (_, outer) => outer !== wall);
}

function repeated(maps: IteratorObject<Level>, cases: number): Level[] {
  return Array(REPEATS).fill(maps.take(cases / REPEATS).toArray()).flat();
}

/** But for the tiny ones, they are as large and as many as in the judge file. */
export function shapeCases(
  puzzle: Puzzle,
  seed: number,
  shape: string,
): Level[] {
  if (shape === "tiny") {
    return repeated(generateMany(puzzle, { seed, ...TINY }), TINY_CASES);
  }
  const [rows, cols] = sideLimits(puzzle.format).most;
  const family = shape === "unsolvable" ? UNSOLVABLE[puzzle.name] : shape;
  const maps = generateMany(puzzle, { seed, family, rows, cols });
  const wanted = shape === "unsolvable" ? maps.filter(isHopeless) : maps;
  return repeated(wanted, JUDGE_FILES[puzzle.name].cases);
}
