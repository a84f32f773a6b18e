import { assert, assertEquals } from "@std/assert";
import { type LevelData, levelFrom, puzzles, solve } from "fewest";
import PACKS from "../../data/starter_packs.json" with { type: "json" };
import bloxorz from "../../examples/bloxorz.ts";
import fifteen from "../../examples/fifteen.ts";
import halloween from "../../examples/halloween.ts";
import holedox from "../../examples/holedox.ts";
import keyTask from "../../examples/key_task.ts";
import pushingBoxes from "../../examples/pushing_boxes.ts";
import rescue from "../../examples/rescue.ts";
import ricochet from "../../examples/ricochet.ts";
import rushHour from "../../examples/rush_hour.ts";
import sokoban from "../../examples/sokoban.ts";
import { starterPack } from "../../solvers/generate/generate.ts";

const EXAMPLES = [
  bloxorz,
  fifteen,
  halloween,
  holedox,
  keyTask,
  pushingBoxes,
  rescue,
  ricochet,
  rushHour,
  sokoban,
];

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
