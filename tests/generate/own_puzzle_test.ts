import { assert, assertEquals, assertThrows } from "@std/assert";
import { definePuzzle, type Definition, solve } from "fewest";
import { generate, generateMany } from "fewest/testing";
import { field } from "../support/formats.ts";

type Format = Definition<{ cell: number }>["format"];

const GROUND = { ".": "floor", "#": "wall" };
const MAZE = { ...GROUND, S: "start", G: "goal" };

function walking(format: Format) {
  return definePuzzle({
    name: "walking",
    moves: "UDLR",
    format,
    rules: (level) => ({
      start: { cell: level.start },
      move({ cell }, letter) {
        const next = level.step(cell, letter);
        return next < 0 || level.is(next, "wall") ? "blocked" : { cell: next };
      },
      won: ({ cell }) => cell === level.goal,
    }),
  });
}

Deno.test("tiles in pairs come two at a time, and often", () => {
  const legend = { ...MAZE, a: "portal", b: "portal", c: "portal" };
  const puzzle = walking({ legend, pairs: ["portal"] });
  const pairsOnEach = generateMany(puzzle, { rows: 8, cols: 8 }).take(50)
    .map((level) => {
      const counts = [..."abc"]
        .map((letter) => level.toRows().join().split(letter).length - 1);
      assert(counts.every((count) => count === 0 || count === 2));
      return counts.filter(Boolean).length;
    }).toArray();
  assert(pairsOnEach.filter((pairs) => pairs >= 2).length >= 25);
});

Deno.test("a format that promises a solution gets only such maps", () => {
  const unsolved = (format: Format) =>
    generateMany(walking(format), { rows: 6, cols: 6, density: 0.4 }).take(200)
      .some((level) => solve(level).moves === null);
  assert(unsolved({ legend: MAZE }));
  assert(!unsolved({ legend: MAZE, solvable: true }));
});

Deno.test("the number of floors can be set", () => {
  const header = [["floors", "rows", "cols"].map((name) => field(name))];
  const tower = walking({ legend: MAZE, header, blankLine: "after" });
  const level = generate(tower, { rows: 2, cols: 3, floors: 4 } as never);
  assertEquals([level.floors, level.rows], [4, 8]);
});

Deno.test("a header that lacks the coordinates is named as the cause", () => {
  assertThrows(
    () => generate(walking({ legend: GROUND })),
    TypeError,
    "give the header the fields startX and startY",
  );
});
