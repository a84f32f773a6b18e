import { assert, assertEquals } from "@std/assert";
import { type LevelData, levelFrom, puzzles, solve } from "fewest";
import PACKS from "../../data/starter_packs.json" with { type: "json" };
import fifteen from "../../examples/fifteen.ts";
import { starterPack } from "../../solvers/generate/generate.ts";
import { EXAMPLES } from "../support/examples.ts";

Deno.test("each of our puzzles has a fixed starter pack, whose answers rise", () => {
  for (const puzzle of [...puzzles, ...EXAMPLES]) {
    const answers = (PACKS as Record<string, LevelData[]>)[puzzle.name]
      .map((data) => solve(levelFrom(puzzle, data)).moves!);
    assert(answers.length >= 6, puzzle.name);
    assert(
      answers.every((moves, i) => moves > (answers[i - 1] ?? 0)),
      puzzle.name,
    );
  }
});

Deno.test("a starter pack can be designed for pieces that must be scrambled", () => {
  assertEquals(starterPack(fifteen).length, 8);
});
