// Files of other shapes, to show that the solvers have no cliffs.
import { type Level, type Puzzle, solve } from "fewest";
import { generate, generateMany } from "fewest/testing";
import { Random } from "../../solvers/engine/random.ts";
import { MapSketch } from "../../solvers/format/sketch.ts";
import { JUDGE_FILES, type MapMaker } from "./judge_files.ts";

export const SHAPES: readonly string[] =
  "open corridor spiral zigzag maze unsolvable tiny".split(" ");

const TINY_CASES = 100_000;
/** Making maps takes longer than solving them, so a file repeats its first part. */
const REPEATS = 5;

function stamp(sketch: MapSketch, top: number, rows: string[]): void {
  rows.forEach((row, r) =>
    [...row].forEach((cell, c) => {
      if (cell === "E") sketch.place("goal", (top + r) * sketch.cols + c);
      else sketch.put(top + r, c, cell);
    })
  );
}

/** Open floor leads to the goal in each of these, and yet there is no solution. */
const UNSOLVABLE: Record<string, MapMaker> = {
  // Two keys can each be taken, but only by a slide that is then lost.
  "swipe-bo"(sketch, random, n) {
    JUDGE_FILES["swipe-bo"].make(sketch, random, 4 * n);
    for (const key of sketch.toLevel()!.marks.slice(0, 2)) {
      sketch.cells[key] = sketch.alphabet.floor;
    }
    const trap = ["#######", "#LKL...", "#######"];
    for (const top of [20, sketch.rows - 20]) stamp(sketch, top, trap);
  },
  // The exit's passage opens halfway up a shaft, where nothing stops a fall.
  "never-end"(sketch, random, n) {
    JUDGE_FILES["never-end"].make(sketch, random, 4 * n);
    stamp(sketch, sketch.rows - 7, [
      "##### #",
      "###   #",
      "####  #",
      "E     #",
      "####  #",
      "###   #",
    ]);
  },
  curling(sketch, random) {
    const { puzzle, rows, cols } = sketch;
    const options = { family: "eleven-throws", rows, cols };
    sketch.cells.set(
      generate(puzzle, { ...options, seed: random.below(1e9) }).cells,
    );
  },
  // A line of stones that is met only at odd times.
  dating(sketch, random, n) {
    const line = 2 * Math.floor(sketch.cols * 0.85) + 1;
    sketch.wallWhere((r, c) => random.chance(0.05 * (n % 5)) || r + c === line);
    sketch.place("start", 0);
    sketch.place("goal", sketch.cells.length - 1);
    sketch.settings.period = 2 * random.between(1, 5);
  },
  // One blast would do, but no site is beside the wall.
  "mine-labyrinth"(sketch, random, n) {
    const { cols: side, alphabet: { mark } } = sketch;
    sketch.wallWhere((r) => random.chance(0.06 * (n % 5)) || r === side / 2);
    for (let i = 0; i < 10; i++) sketch.put(side / 4, 3 * i, mark);
    sketch.place("start", side / 2);
    sketch.place("goal", side * side - side / 2);
  },
};

export function levelsOf(puzzle: Puzzle, shape: string, seed: number): Level[] {
  const { cases, side, make } = JUDGE_FILES[puzzle.name];
  const random = new Random(seed);
  const many = (make: MapMaker, length: number): Level[] =>
    Array.from({ length }, (_, n) => {
      const sketch = new MapSketch(puzzle, side, side);
      make(sketch, random, n);
      return sketch.toLevel()!;
    });
  if (shape === "judge") return many(make, cases);
  if (shape === "unsolvable") {
    const levels = many(UNSOLVABLE[puzzle.name], cases / REPEATS);
    if (levels.every((one) => solve(one).moves === null)) {
      return repeated(levels);
    }
    throw new Error(`an "unsolvable" ${puzzle.name} case has a solution`);
  }
  const options = shape === "tiny"
    ? { seed, family: "random", rows: 5, cols: 5 }
    : { seed, family: shape, rows: side, cols: side };
  const distinct = (shape === "tiny" ? TINY_CASES : cases) / REPEATS;
  return repeated(generateMany(puzzle, options).take(distinct).toArray());
}

function repeated(levels: Level[]): Level[] {
  return Array(REPEATS).fill(levels).flat();
}
