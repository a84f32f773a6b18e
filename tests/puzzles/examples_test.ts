import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import {
  formatCases,
  InputError,
  type Level,
  levelFrom,
  parseCases,
  replay,
  solve,
} from "fewest";
import { analyze } from "fewest/analysis";
import {
  check,
  familiesOf,
  generateMany,
  huntFiles,
  shrink,
} from "fewest/testing";
import { testOf } from "../../solvers/diagnose/answer_key.ts";
import { Random } from "../../solvers/engine/random.ts";
import { answerText } from "../../solvers/engine/solve.ts";
import { expectedOutput } from "../../solvers/format/output.ts";
import * as oracles from "../oracles/examples.ts";
import fifteen from "../../examples/fifteen.ts";
import pushingBoxes from "../../examples/pushing_boxes.ts";
import rushHour from "../../examples/rush_hour.ts";
import bloxorz from "../../examples/bloxorz.ts";
import keyTask from "../../examples/key_task.ts";
import rescue from "../../examples/rescue.ts";
import sokoban from "../../examples/sokoban.ts";

for (const puzzle of [keyTask, bloxorz, rescue, sokoban]) {
  const { name } = puzzle;

  Deno.test(`${name}: maps from the legend are valid, and match the oracle`, () => {
    const answers = new Set();
    const seen = new Set<string>();
    for (const family of Object.keys(familiesOf(puzzle))) {
      const options = { family, rows: 6, cols: 7 };
      const levels = generateMany(puzzle, options).take(
        family === "hard" ? 8 : 20,
      ).toArray();
      const file = formatCases(levels);
      assertEquals(check(puzzle, file), [], family);
      assertEquals(formatCases(parseCases(puzzle, file)), file);
      for (const level of levels) {
        const { moves, path } = solve(level, { path: true });
        assertEquals(
          moves,
          oracles.fewestIn[name](level.toRows()),
          formatCases([level]),
        );
        assertEquals(analyze(level).moves, moves);
        if (path !== null) assertEquals(replay(level, path!).moves, moves);
        answers.add(moves);
        for (const cell of level.toRows().join("")) seen.add(cell);
      }
    }
    assert(answers.has(null) && answers.size > 10, "too tame to prove much");
    assertEquals(seen, new Set(Object.keys(puzzle.format.legend)));
  });

  Deno.test(`${name}: a failing file shrinks to one small, valid map`, async () => {
    const fails = (levels: readonly Level[]) =>
      levels.some((level) => solve(level).moves! > 1);
    const file = huntFiles(puzzle, { size: 8, family: "random" }).find(fails)!;
    const small = await shrink(file, fails);
    assertEquals([small.length, fails(small)], [1, true]);
    assertEquals(check(puzzle, formatCases(small)), []);
    assert(small[0].cells.length <= 30, formatCases(small));
  });
}

Deno.test("the judge's sentence is put round the answer", () => {
  const output = parseCases(keyTask, keyTask.about!.example!)
    .map((level, i) => answerText(level, solve(level), i + 1));
  assertEquals(output, [
    "Escape possible in 12 steps.",
    "The poor student is trapped!",
  ]);
});

Deno.test("a collection's titles, indentation and ragged rows are read", () => {
  const file =
    "; 1\n\n ####\n##@ #\n# $.#\n####\nTitle: #1\n#####\n#-+$#\n#####\n";
  const levels = parseCases(sokoban, file);
  assertEquals(levels.map((level) => level.toRows()), [
    [" ####", "##@ #", "# $.#", "#### "],
    ["#####", "# +$#", "#####"],
  ]);
  assertMatch(check(sokoban, "#####\n @$.#\n#####\n")[0].reason, /gap/);
});

Deno.test("rush-hour: boards match the oracle, and their paths win", () => {
  const answers = new Set();
  for (const level of generateMany(rushHour, { seed: 2 }).take(80)) {
    if (analyze(level).states > 2500) continue;
    const { moves, path } = solve(level, { path: true });
    assertEquals(moves, oracles.rushHour(level.toRows().join("")));
    if (path) assertEquals(replay(level, path.toLowerCase()).outcome, "won");
    answers.add(moves);
  }
  assert(answers.size > 4, "too tame to prove much");
  const [level] = parseCases(
    rushHour,
    "08 BBoooCDooEoCDAAEoCDooEooFoooGGFoHHHo 1247\n",
  );
  assertEquals(solve(level).moves, 8);
});

Deno.test("fifteen: boards match the oracle, and half have no solution", () => {
  const random = new Random(1);
  const known = [...oracles.fifteenNearGoal(13)];
  for (let i = 0; i < 40; i++) {
    const [board, moves] = random.pick(known);
    const levelOf = (board: string) =>
      levelFrom(fifteen, { rows: board.match(/..../g)! });
    assertEquals(solve(levelOf(board)).moves, moves, board);
    if (i < 3) {
      assertEquals(
        solve(levelOf(board.replace(/[12]/g, (tile) => `${3 - +tile}`))).moves,
        null,
      );
    }
  }
});

Deno.test("pushing-boxes: the fewest pushes and then moves match the oracle", () => {
  const pushes = new Set();
  for (
    const level of generateMany(pushingBoxes, { rows: 5, cols: 6 }).take(60)
  ) {
    const { costs } = solve(level);
    assertEquals(
      costs,
      oracles.pushingBoxes(level.toRows()),
      formatCases([level]),
    );
    pushes.add(costs?.pushes);
  }
  assert(pushes.has(undefined) && pushes.size > 4, "too tame to prove much");
});

Deno.test("pushing-boxes: any best path is right, and no other", () => {
  const [level] = parseCases(pushingBoxes, "2 4\nS...\n..BT\n");
  const expected = (path: string) =>
    expectedOutput(testOf([level], "light"), `Maze #1\n${path}\n\n`);
  for (const path of ["seE", "esE"]) {
    assertEquals(expected(path), `Maze #1\n${path}\n\n`);
  }
  const endless = "s n ".repeat(20_000);
  for (const path of ["eewsE", "see", "se", "Impossible.", endless]) {
    assertEquals(expected(path), expected(""));
  }
});

Deno.test("sokoban: collections are read as people save them", () => {
  const answers = (file: string) =>
    parseCases(sokoban, file).map((level) => solve(level).moves);
  assertEquals(answers("6#\n#4-#\n#.@$-#\n6#\n"), [6]);
  assertEquals(answers("; 1\n6#|#4-#|#.@$-#|6#\n\n; 2\n5#|#@$.#|5#\n"), [6, 1]);
  assertEquals(
    answers("#######\n#p-b-.#\n#######\n\n#######\n#P b B#\n#   ###\n#####\n")
      .length,
    2,
  );
  assertEquals(
    answers(
      "############\n# My levels #\n############\n\n; 1\n#####\n#@$.#\n#####\n",
    ),
    [1],
  );
  assertEquals(
    answers(
      "Level 1\n#####  ; the top\n#@$.# // easy\n#####\nAuthor: someone\n",
    ),
    [1],
  );
  for (
    const slip of [
      "#####\n#@$x.#\n#####\n",
      "; 1\n#####\n#@$.#\n#####\n\n; 2\n#?#?#\n#@$.?\n#?#?#\n",
    ]
  ) {
    assertThrows(() => answers(slip), InputError);
  }
});
