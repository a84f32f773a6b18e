import { assert, assertEquals, assertNotEquals } from "@std/assert";
import {
  dating,
  type LevelData,
  levelFrom,
  mineLabyrinth,
  type Puzzle,
  puzzles,
  solve,
} from "fewest";
import PACKS from "../../data/starter_packs.json" with { type: "json" };
import fifteen from "../../examples/fifteen.ts";
import keyTask from "../../examples/key_task.ts";
import rescue from "../../examples/rescue.ts";
import { starterPack } from "../../solvers/generate/generate.ts";
import { EXAMPLES } from "../support/examples.ts";

const packsOf = ({ name }: { name: string }) =>
  (PACKS as Record<string, LevelData[][]>)[name];

Deno.test("each of our puzzles has a fixed starter pack, whose answers rise", () => {
  for (const puzzle of [...puzzles, ...EXAMPLES]) {
    const answers = packsOf(puzzle)[0]
      .map((data) => solve(levelFrom(puzzle, data)).moves!);
    assert(answers.length >= 6, puzzle.name);
    assert(
      answers.every((moves, i) => moves > (answers[i - 1] ?? 0)),
      puzzle.name,
    );
  }
});

Deno.test("every level of an earlier starter pack can still be won", () => {
  for (const puzzle of [...puzzles, ...EXAMPLES]) {
    for (const data of packsOf(puzzle).slice(1).flat()) {
      assert(solve(levelFrom(puzzle, data)).moves, puzzle.name);
    }
  }
});

Deno.test("each starter level turns on what its puzzle is about", () => {
  const themes = [[mineLabyrinth, /@/g], [dating, /#/g], [rescue, /x/g], [
    keyTask,
    /[bgry]/g,
  ]] as const;
  for (const [puzzle, theme] of themes) {
    for (const data of packsOf(puzzle)[0]) {
      const rows = data.rows.map((row) => row.replace(theme, "."));
      const [whole, bare] = [data, { ...data, rows }]
        .map((one) => solve(levelFrom(puzzle as Puzzle, one)).moves);
      assertNotEquals(whole, bare, data.rows.join("\n"));
    }
  }
});

Deno.test("the mine's starter pack serves every reading of its rules", () => {
  for (const data of packsOf(mineLabyrinth)[0]) {
    const level = levelFrom(mineLabyrinth, data);
    const strictest = {
      safeDistance: "coordinate",
      cornerCover: false,
    } as const;
    assertEquals(
      solve(level, strictest),
      solve(level, { safeDistance: "walk" }),
    );
  }
});

Deno.test("a starter pack can be designed for pieces that must be scrambled", () => {
  assertEquals(starterPack(fifteen).length, 8);
});
