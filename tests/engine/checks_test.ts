// @ts-nocheck: these puzzles have bad shortcuts.
// A level's place in its file does not decide whether a bad shortcut is caught.
import {
  assert,
  assertEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { definePuzzle, parseLevel, replay, solve } from "fewest";
import { analyze } from "fewest/analysis";
import { CheckBudget } from "../../solvers/engine/checks.ts";
import { solveLevel } from "../../solvers/engine/solve.ts";
import { execute, testWithPermissions, withFiles } from "../support/process.ts";

let moves = 0;

const maze = {
  name: "maze",
  moves: "UDLR",
  format: {
    legend: {
      ".": "floor",
      "#": "wall",
      S: "start",
      G: "goal",
      O: "portal",
      k: "key",
      D: "door",
    },
  },
  rules(level) {
    const [a, b] = level.cellsOf("portal");
    return {
      start: { cell: level.start, key: false },
      move({ cell, key }, letter) {
        moves++;
        const next = level.step(cell, letter);
        if (
          next < 0 || level.is(next, "wall") || level.is(next, "door") && !key
        ) return "blocked";
        return {
          cell: next === a ? b : next === b ? a : next,
          key: key || level.is(next, "key"),
        };
      },
      won: ({ cell }) => cell === level.goal,
    };
  },
};
const forgetsPortals = definePuzzle({
  ...maze,
  lowerBound: (level) => ({ cell }) => {
    const [here, goal] = [level.point(cell), level.point(level.goal)];
    return Math.abs(here.x - goal.x) + Math.abs(here.y - goal.y);
  },
});
const forgetsKey = definePuzzle({ ...maze, visited: ({ cell }) => cell });

/** An open square, with characters at places that count from its end if negative. */
function square(puzzle, side, places) {
  const rows = Array.from({ length: side }, () => Array(side).fill("."));
  for (const [cell, row, col] of places) rows.at(row).splice(col, 1, cell);
  return parseLevel(puzzle, rows);
}

const ends = (side) => [["S", side >> 2, side >> 2], ["G", -1, -1]];
const BAD = [
  [
    "lowerBound",
    forgetsPortals,
    (side) => [...ends(side), ["O", 0, 0], ["O", -1, -2]],
  ],
  [
    "visited",
    forgetsKey,
    (side) => [...ends(side), ["k", 0, 0], ["D", -1, -2], ["#", -2, -1]],
  ],
];
/** What comes first, as so many open maps of a side: tiny, of its size, or too large to check. */
const BEFORE = [[0, 4], [3000, 4], [150, 100], [4, 700]];

for (const [shortcut, puzzle, places] of BAD) {
  Deno.test(`a bad ${shortcut} is caught after any levels that do not show it`, () => {
    for (const [count, side] of BEFORE) {
      const checks = new CheckBudget();
      const harmless = square(puzzle, side, ends(side));
      for (let i = 0; i < count; i++) solveLevel(harmless, { checks });
      assertThrows(
        () => solveLevel(square(puzzle, 100, places(100)), { checks }),
        TypeError,
        shortcut,
      );
    }
  });
}

Deno.test("a level with nothing new is checked while the run's budget lasts", () => {
  const checks = new CheckBudget();
  const harmless = square(forgetsPortals, 60, [...ends(60), ["O", 0, 0], [
    "O",
    0,
    1,
  ]]);
  for (let i = 0; i < 50; i++) solveLevel(harmless, { checks });
  assertThrows(
    () => solveLevel(square(forgetsPortals, 60, BAD[0][2](60)), { checks }),
    TypeError,
    "lowerBound",
  );
});

Deno.test("checking a long file costs its floor and a share, not a search a level", () => {
  const checks = new CheckBudget();
  const level = square(forgetsPortals, 200, ends(200));
  moves = 0;
  for (let i = 0; i < 300; i++) solveLevel(level, { checks });
  // To check each would take 300 × 40,000 states, of four moves.
  assert(moves > 4 * 400_000 && moves < 4 * 1_200_000, `${moves}`);
});

Deno.test("a win that answer prints as no solution is none, whatever answer reads", () => {
  const answers = [
    (moves) => moves > 3 ? "-1" : "yes",
    (moves, _level, _path) => moves > 3 ? "-1" : "yes",
    (...all) => all[0] > 3 ? "-1" : "yes",
    (_moves, _level, path = "") =>
      path.length > 3 ? "-1" : path[0].toLowerCase(),
    (moves, _level, path) => moves <= 3 && path || "-1",
  ];
  for (const answer of answers) {
    const puzzle = definePuzzle({ ...maze, answer });
    const results = (map) => {
      const level = parseLevel(puzzle, map);
      return [
        solve(level).moves,
        analyze(level).moves,
        replay(level, "R".repeat(map.length - 1)).outcome,
      ];
    };
    assertEquals(results("S..G"), [3, 3, "won"]);
    assertEquals(results("S...G"), [null, null, "illegal"]);
  }
});

Deno.test("rules are not refused for what their source looks like", () => {
  const puzzle = definePuzzle({
    ...maze,
    rules(level) {
      const kinds = ["floor", "goal"];
      return {
        ...maze.rules(level),
        won: ({ cell }) => kinds.at(cell) === "goal",
      };
    },
  });
  assertEquals(solve(parseLevel(puzzle, "SG")).moves, 1);
});

const puzzleSource = (rules) =>
  `import { definePuzzle } from "fewest";
  definePuzzle({ name: "a", moves: "R", format: { legend: {} }, rules: (level) => (${rules}) });\n`;

testWithPermissions(
  "deno check refuses a comparison that is never true",
  () => {
    const winning = (test) =>
      puzzleSource(
        `{ start: { cell: 0 }, move: ({ cell }) => ({ cell }), won: ({ cell }) => ${test} }`,
      );
    const files = {
      "tile.ts": winning('level.at(cell) === "goal"'),
      "code.ts": winning('level.cells[cell] === "G"'),
      "list.ts": winning('cell === level.cellsOf("goal")'),
      "right.ts": winning(
        'level.at(cell) === "G" || level.at(cell) === String(cell)',
      ),
      "listed.ts": puzzleSource(
        '{ start: { n: 0 }, moves: ({ n }, add) => add("up", { n: n + 1 }), won: ({ n }) => n > 9 }',
      ),
      "no_player.ts": puzzleSource(
        "{ start: { n: 0 }, move: ({ n }) => ({ n: n + level.rows }), won: ({ n }) => n > 9 }",
      ),
    };
    return withFiles(files, async (folder) => {
      const paths = Object.keys(files).map((name) => `${folder}/${name}`);
      const { stderr } = await execute(
        [Deno.execPath(), "check", "--config", "deno.json", ...paths],
        "",
        { env: { NO_COLOR: "1" } },
      );
      assertEquals(stderr.match(/\w+\.ts(?=:\d)/g).sort(), [
        "code.ts",
        "list.ts",
        "tile.ts",
      ]);
      assertStringIncludes(stderr, "no overlap");
    });
  },
);
