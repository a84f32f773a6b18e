import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import {
  dating,
  type Level,
  parseCases,
  parseLevel,
  StateBudgetError,
  swipeBo,
} from "fewest";
import { analyze } from "fewest/analysis";
import pushingBoxes from "../../examples/pushing_boxes.ts";
import rescue from "../../examples/rescue.ts";
import { partialAnalysis } from "../../solvers/analysis/analyze.ts";
import { fewest, testWithPermissions } from "../support/process.ts";

Deno.test("a count that is cut short keeps only whole layers", () => {
  const levels: Level[] = [
    parseLevel(dating, "Y....\n.....\n....G", { period: 7 }),
    ...[swipeBo, pushingBoxes, rescue].flatMap((puzzle) =>
      parseCases(puzzle, (puzzle.about?.sample ?? puzzle.about?.example)!)
    ),
  ];
  let layersKept = 0;
  for (const level of levels) {
    const whole = analyze(level);
    for (
      let maxStates = 1;
      maxStates < Math.min(whole.states, 90);
      maxStates += 3
    ) {
      const error = assertThrows(
        () => analyze(level, { maxStates }),
        StateBudgetError,
      );
      const { moves, layers, layerCosts } = partialAnalysis(level, error, {
        maxStates,
      });
      assertEquals(layers, whole.layers.slice(0, layers.length));
      assertEquals(layerCosts, whole.layerCosts?.slice(0, layers.length));
      assert(moves === undefined || moves === whole.moves);
      layersKept += layers.length;
    }
  }
  assert(layersKept > 100);
});

testWithPermissions(
  "analyze says what it knows of a level that is too large",
  async () => {
    const file =
      "#########\n#       #\n#@$ .   #\n#       #\n#       #\n#########\n";
    const run = (...flags: string[]) =>
      fewest(["analyze", "sokoban", "--max-states", "300", ...flags], file, [
        "-R",
      ]);
    const [text, json] = await Promise.all([run(), run("--json")]);
    assertMatch(text.stdout, /fewest moves +2\n.*at least [^]*Partial/);
    const { layers, ...rest } = JSON.parse(json.stdout);
    assertEquals(rest, {
      case: 1,
      unsolved: "budget",
      partial: true,
      moves: 2,
    });
    assertEquals([layers.slice(0, 2), text.code, json.code], [[1, 3], 2, 2]);
  },
);
