import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import {
  definePuzzle,
  formatCases,
  type Level,
  parseCases,
  parseLevel,
  type Puzzle,
  replay,
  rulesOf,
  solve,
} from "fewest";
import { astar, bfs, overestimates } from "fewest/analysis";
import { generateMany } from "fewest/testing";
import fifteen from "../../examples/fifteen.ts";
import halloween from "../../examples/halloween.ts";
import holedox from "../../examples/holedox.ts";
import keyTask from "../../examples/key_task.ts";
import ricochet from "../../examples/ricochet.ts";
import rushHour from "../../examples/rush_hour.ts";
import sokoban from "../../examples/sokoban.ts";
import { StateGraph } from "../../solvers/analysis/graph.ts";
import { Bounds, KeptTables, UNKNOWN } from "../../solvers/engine/bounds.ts";
import { firstCost } from "../../solvers/engine/cost.ts";
import { levelWith } from "../../solvers/engine/level.ts";
import { Search } from "../../solvers/engine/search.ts";
import { solveLevel } from "../../solvers/engine/solve.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import { costsToWin } from "../../solvers/engine/table.ts";

const SINGLY = "fewer pieces, moved singly";
const jam = definePuzzle({ ...rushHour, easier: SINGLY });
const pushes = definePuzzle({
  ...sokoban,
  name: "pushes",
  costs: ["pushes", "moves"],
  easier: SINGLY,
  rules: (level) => ({
    ...rulesOf(sokoban, level),
    cost: (from, _move, to) => [Number(from.boxes.includes(to.cell)), 1],
  }),
});
const klotski = definePuzzle({
  name: "klotski",
  format: {
    legend: {
      ".": "floor",
      ...Object.fromEntries([..."ABCDEFGHIJ"].map((name) => [name, "block"])),
    },
  },
  pieces: {
    blocks: {
      tile: "block",
      shape: "rigid",
      alike: true,
      count: [1, 5],
      exit: "D",
    },
  },
  easier: SINGLY,
  rules(level) {
    const pieces = level.pieces("blocks");
    return {
      start: { blocks: pieces.map(({ cells }) => cells) },
      moves({ blocks }, add) {
        blocks.forEach((block: number[], i: number) => {
          const others = blocks.toSpliced(i, 1).flat();
          for (const way of "UDLR") {
            const cells = block.map((cell) => level.step(cell, way));
            if (cells.some((at) => at < 0 || others.includes(at))) continue;
            add(block[0] + way, { blocks: blocks.with(i, cells) });
          }
        });
      },
      won: ({ blocks }) => blocks[0][0] === pieces[0].home,
    };
  },
});

const SMALL: [Puzzle, object][] = [
  [halloween, { rows: 6, cols: 6, ghosts: 3 }],
  [holedox, { rows: 5, cols: 5 }],
  [sokoban, { rows: 6, cols: 7, boxes: 3 }],
  [pushes, { rows: 6, cols: 6, boxes: 3 }],
  [jam, { cars: 6 }],
  [klotski, { rows: 4, cols: 3 }],
  [ricochet, { rows: 4, cols: 4, robots: 3 }],
  [keyTask, { rows: 6, cols: 6 }],
];

for (const [puzzle, options] of SMALL) {
  Deno.test(`${puzzle.name}: tables of every size never pass the true cost, and keep the answer`, () => {
    let informed = 0;
    for (
      const level of generateMany(puzzle, { ...options, family: "random" })
        .take(12)
    ) {
      const space = new StateSpace(level);
      const graph = new StateGraph(space).growAll();
      const left = costsToWin(graph).map((cost) => firstCost(puzzle, cost));
      const tables = new Bounds(space);
      while (tables.due < Infinity) {
        if (!tables.grow(Infinity)) continue;
        left.forEach((cost, node) => {
          const estimate = tables.estimate(graph.stateOf(node));
          assert(
            estimate <= cost && (estimate !== UNKNOWN || cost === Infinity),
            formatCases([level]),
          );
          if (estimate > 1) informed++;
        });
        assertEquals(new Search(space, { tables }).run(), graph.best);
      }
    }
    assert(informed > 20, "too tame to prove much");
  });
}

const CORRIDORS = parseLevel(halloween, [
  "###########",
  "#a    #  B#",
  "# ### # # #",
  "#   #   # #",
  "### ##### #",
  "#C      c #",
  "# ####### #",
  "#b       A#",
  "###########",
]);

Deno.test("one line spares most states, in solve and in compare, and an easy level makes no table", () => {
  const plain = definePuzzle({ ...halloween, easier: undefined });
  const [guided, blind] = [CORRIDORS, levelWith(CORRIDORS, { puzzle: plain })]
    .map((level) => solveLevel(level));
  assertEquals(guided.moves, blind.moves);
  assert(10 * guided.states! < blind.states!);
  assert(10 * astar(CORRIDORS).expanded < bfs(CORRIDORS).expanded);
  const kept = new KeptTables();
  solveLevel(parseLevel(sokoban, ["######", "#@$ .#", "######"]), { kept });
  assertEquals(kept.tables.size, 0);
});

Deno.test("dead states are found", () => {
  const level = parseLevel(sokoban, [
    "######",
    "#$  .#",
    "#@ $.#",
    "#    #",
    "######",
  ]);
  assertEquals(
    new Bounds(new StateSpace(level)).growTo(1000).estimate(
      rulesOf(sokoban, level).start,
    ),
    Infinity,
  );
  assertEquals(overestimates(level), []);
});

const BOARDS = parseCases(
  fifteen,
  "2\n5 1 7 3\n9 2 11 4\n13 6 15 8\n0 10 14 12\n" +
    "1 2 6 4\n9 5 3 11\n13 14 12 15\n10 7 8 0\n",
);

Deno.test("tables are kept for a level of the same ground, but not when a path is wanted", () => {
  const kept = new KeptTables();
  const [easy, hard] = BOARDS;
  const first = solveLevel(hard, { kept });
  const [{ table }] = kept.tables.values();
  const again = solveLevel(hard, { kept });
  assert([...kept.tables.values()][0].table === table);
  assertEquals(again.moves, first.moves);
  const { path } = solveLevel(easy, { path: true });
  assertEquals(solveLevel(easy, { kept, path: true }).path, path);
  assertEquals(replay(easy, path!).outcome, "won");
});

Deno.test("tables are not kept if the rules go by where the pieces began", () => {
  const swapping = definePuzzle({
    ...halloween,
    easier: "fewer pieces",
    rules(level) {
      const ends = level.pieces("ghosts").map(({ cell }) =>
        level.cells.length - 1 - cell
      );
      return {
        ...rulesOf(halloween, level),
        won: ({ ghosts }) => `${ghosts}` === `${ends}`,
      };
    },
  });
  const ring = (top: string, middle: string) =>
    parseLevel(swapping, [
      "#########",
      top,
      "# ##### #",
      middle,
      "# ##### #",
      "#ABC    #",
      "#########",
    ]);
  const kept = new KeptTables();
  for (
    const level of [
      ring("#    abc#", "#       #"),
      ring("#       #", "#abc    #"),
      ring("#   cab #", "#       #"),
    ]
  ) {
    assertEquals(solveLevel(level, { kept }).moves, bfs(level).moves);
  }
  assert(kept.size > 0);
});

Deno.test("tables that do not serve the next level leave no expectation behind", () => {
  const rooms = (left: string, right: string) =>
    parseLevel(halloween, [
      "###########",
      `#${left}#${right}#`,
      "# AB #    #",
      "###########",
    ]);
  const kept = new KeptTables();
  new Bounds(new StateSpace(rooms("ab  ", "    ")), undefined, kept).grow(
    Infinity,
  );
  const space = new StateSpace(rooms("    ", "ab  "));
  const next = new Bounds(space, undefined, kept);
  assert(!next.hasTables);
  // This is room for tables of one piece, but not for those that would have come next.
  assert(next.grow(500));
  assertEquals(next.estimate(space.start), Infinity);
});

const lockout = definePuzzle({
  name: "lunar-lockout",
  format: { legend: { ".": "floor", X: "robot", a: "robot", b: "robot" } },
  pieces: { robots: { tile: "robot", goal: () => 12 } },
  easier: "fewer pieces",
  rules: (level) => ({
    start: { robots: level.pieces("robots").map(({ cell }) => cell) },
    moves({ robots }, add) {
      robots.forEach((from: number, i: number) => {
        for (const way of "UDLR") {
          let to = from;
          while (to >= 0 && !robots.includes(level.step(to, way))) {
            to = level.step(to, way);
          }
          if (to >= 0 && to !== from) {
            add("Xab"[i] + way, { robots: robots.with(i, to) });
          }
        }
      });
    },
    won: ({ robots }) => robots[0] === 12,
  }),
});

function refusal(level: Level): string {
  return assertThrows(
    () => solve(level),
    TypeError,
    "the promise in easier is false",
  ).message;
}

Deno.test("a false promise is caught on Lunar Lockout and Ricochet, and the move is named", () => {
  const board = parseLevel(lockout, [
    ".....",
    ".....",
    "X..a.",
    ".....",
    "b....",
  ]);
  assertMatch(refusal(board), /the move [Xab][UDLR] from/);
  const boastful = definePuzzle({ ...ricochet, easier: "fewer pieces" });
  const [small] = parseCases(boastful, ricochet.about!.example!);
  assertMatch(refusal(small), /the move [RG][UDLR] from/);
  // With no check beside it, a search that is long enough to make tables notices too.
  const options = { rows: 12, cols: 12, robots: 4, minMoves: 6 };
  const caught = generateMany(ricochet, options).take(8).toArray().filter(
    (level) => {
      try {
        assertEquals(
          solveLevel(levelWith(level, { puzzle: boastful })).moves,
          solve(level).moves,
        );
      } catch (error) {
        assertMatch(`${error}`, /is false: the move /);
        return true;
      }
    },
  );
  assert(caught.length > 0);
});

Deno.test("pieces that move at once may not be added, nor easier rules be harder", () => {
  const added = definePuzzle({ ...halloween, easier: SINGLY });
  assertMatch(
    refusal(levelWith(CORRIDORS, { puzzle: added })),
    /more than it costs.*shift two/,
  );
  const lost = definePuzzle({
    ...keyTask,
    easier: (level) => ({
      ...rulesOf(keyTask, level),
      start: undefined,
      of: (state) => state,
      won: () => false,
    }),
  });
  assertMatch(
    refusal(parseLevel(lost, "*..X")),
    /is won, but not in the easier/,
  );
});

Deno.test("a variant loses the promise unless it repeats it, and a renamed copy keeps it", () => {
  const rules = (level: Level) => rulesOf(sokoban, level);
  assertEquals(definePuzzle({ ...sokoban, rules }).easier, undefined);
  assertEquals(pushes.easier, SINGLY);
  assertEquals(definePuzzle({ ...sokoban, name: "other" }).easier, SINGLY);
});
