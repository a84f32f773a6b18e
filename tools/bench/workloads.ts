// The five's judge files, from the generator, at the statements' largest sizes.
import { type Level, type Puzzle, solve } from "fewest";
import { generate, generateMany, type GenerateOptions } from "fewest/testing";
import { sealed } from "../../solvers/diagnose/costliest.ts";
import { isGoalEnclosed } from "../../solvers/engine/grid.ts";
import { alphabetOf, sideLimits } from "../../solvers/engine/legend.ts";
import { generatorOf } from "../../solvers/generate/draw.ts";

/** By puzzle, how many cases a judge file has, and which maps. */
const JUDGE_FILES: Readonly<Record<string, [number, GenerateOptions]>> = {
  "swipe-bo": [40, { family: "seven-keys", border: 1 }],
  "never-end": [50, { family: "exits" }],
  // Ten judge files' worth, so that start-up does not decide the time.
  curling: [1000, { family: "ten-throws" }],
  dating: [500, { family: "random" }],
  "mine-labyrinth": [200, { family: "barrier", sites: 10 }],
};

/** By puzzle, a family in which it is often the rules that leave no way. */
const UNSOLVABLE: Readonly<Record<string, string>> = {
  "swipe-bo": "seven-keys",
  "never-end": "corners",
  curling: "eleven-throws",
  dating: "parity",
  "mine-labyrinth": "barrier",
};

export const SHAPES: readonly string[] =
  "open corridor spiral zigzag maze unsolvable tiny".split(" ");

const TINY = { family: "random", rows: 5, cols: 5 };
const TINY_CASES = 100_000;
/** Making maps takes longer than solving them, so a file repeats its first part. */
const REPEATS = 5;

/** Densities are mixed, and in every fourth case the goal is walled off. */
export function judgeCases(puzzle: Puzzle, seed: number): Level[] {
  const [cases, maps] = JUDGE_FILES[puzzle.name];
  const [rows, cols] = sideLimits(puzzle.format).most;
  return Array.from({ length: cases }, (_, n) => {
    const density = generatorOf(puzzle).densest * (n % 5 + 1) / 6;
    const own = { ...maps, rows, cols, density, seed: seed * cases + n };
    const level = generate(puzzle, { ...own, solvable: true });
    return n % 4 === 3 ? sealed(level) : level;
  });
}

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
  return repeated(wanted, JUDGE_FILES[puzzle.name][0]);
}
