import { assert, assertEquals } from "@std/assert";
import {
  curling,
  dating,
  definePuzzle,
  formatCases,
  type Level,
  type LevelData,
  levelData,
  levelFrom,
  mineLabyrinth,
  neverEnd,
  parseCases,
  type Puzzle,
  swipeBo,
} from "fewest";
import { check, generateMany } from "fewest/testing";
import { MapSketch } from "../../solvers/format/sketch.ts";
import { Pack } from "../../web/game/model/pack.ts";
import {
  brushesOf,
  cellsBetween,
  checked,
  cleared,
  dragged,
  isSound,
  painted,
  resized,
  unchecked,
} from "../../web/game/model/editing.ts";
import bloxorz from "../../examples/bloxorz.ts";
import fifteen from "../../examples/fifteen.ts";
import halloween from "../../examples/halloween.ts";
import holedox from "../../examples/holedox.ts";
import ricochet from "../../examples/ricochet.ts";
import rushHour from "../../examples/rush_hour.ts";
import sokoban from "../../examples/sokoban.ts";
import { EXAMPLES } from "../support/examples.ts";

const MINE = {
  rows: [".....@*."],
  start: { x: 6, y: 1 },
  goal: { x: 8, y: 1 },
};
const JAM = {
  rows: ["BB...C", ".....C", "AA....", "......", "......", "......"],
};
const TILES = { rows: ["1234", "5678", "9abc", "def0"] };

const paint = (
  puzzle: Puzzle,
  rows: string[],
  cells: number[],
  characters: string,
) => painted(puzzle, { rows }, cells, { name: "", characters }).rows;

Deno.test("painting moves what a map has only one or two of", () => {
  assertEquals(paint(swipeBo, ["S.KE"], [1], "S"), [".SKE"]);
  assertEquals(paint(swipeBo, ["S.KE"], [1], "K"), ["SKKE"]);
  assertEquals(paint(sokoban, ["+ $"], [1], "@"), [".@$"]);
  assertEquals(paint(sokoban, ["+ $"], [1], "$"), ["+$$"]);
  assertEquals(paint(bloxorz, ["XX..O"], [2], "X"), [".XX.O"]);
  assertEquals(cellsBetween(5, 0, 14), [6, 7, 13, 14]);
});

Deno.test("ends that the header holds are brushes too", () => {
  const brushes = brushesOf(mineLabyrinth, MINE);
  assertEquals(brushes.map(({ name }) => name), [
    "wall",
    "floor",
    "mine site",
    "entry A",
    "exit B",
  ]);
  const walled = painted(mineLabyrinth, MINE, [6], brushes[4]);
  assertEquals(unchecked(mineLabyrinth, walled).goal, 6);
  assertEquals((checked(mineLabyrinth, walled) as { cell: number }).cell, 6);
});

Deno.test("one brush draws a new car, or adds to the one that it begins on", () => {
  const brushes = brushesOf(rushHour, JAM);
  assertEquals(brushes.map(({ name }) => name), ["floor", "wall", "car"]);
  assertEquals(painted(rushHour, JAM, [30, 31], brushes[2]).rows[5], "DD....");
  assertEquals(painted(rushHour, JAM, [1, 2], brushes[2]).rows[0], "BBB..C");
});

Deno.test("a numbered tile changes places with the one that it is painted on", () => {
  assertEquals(paint(fifteen, TILES.rows, [0], "4")[0], "4231");
  assertEquals(dragged(fifteen, TILES, 14, 15)!.rows[3], "de0f");
});

Deno.test("a dragged piece goes only where it fits", () => {
  assertEquals(dragged(rushHour, JAM, 0, 1)!.rows[0], ".BB..C");
  assertEquals(dragged(rushHour, JAM, 5, 21)!.rows.slice(3, 5), [
    "...C..",
    "...C..",
  ]);
  assertEquals(dragged(rushHour, JAM, 0, 4), undefined);
  assertEquals(dragged(rushHour, JAM, 1, 6), undefined);
});

Deno.test("clearing keeps a frame of wall, and what a level must have", () => {
  assertEquals(cleared(neverEnd, { rows: ["#E###", "#|# #", "#####"] }).rows, [
    "#E###",
    "#|  #",
    "#####",
  ]);
  assertEquals(cleared(dating, { rows: ["Y#G"], settings: { period: 3 } }), {
    rows: ["Y.G"],
    settings: { period: 3 },
  });
  assertEquals(cleared(rushHour, JAM).rows.join("").replaceAll(".", ""), "AA");
  assertEquals(cleared(fifteen, TILES), TILES);
});

Deno.test("a draft says why it is invalid, even if the puzzle's own check throws", () => {
  assertEquals(checked(swipeBo, { rows: ["..E"] }), {
    cell: -1,
    reason: 'the map has no start "S"',
  });
  const flaws = () => {
    throw new Error("no good");
  };
  const failing = definePuzzle({
    ...swipeBo,
    format: { ...swipeBo.format, flaws },
  });
  assertEquals(checked(failing, { rows: ["S.E"] }), {
    cell: -1,
    reason: "no good",
  });
});

const exampleOf = (puzzle: Puzzle) =>
  levelData(parseCases(puzzle, puzzle.about!.example!)[0]);

/** A stroke of the last brush that has this name. */
function stroke(
  puzzle: Puzzle,
  draft: LevelData,
  name: string,
  ...cells: number[]
) {
  const brush = brushesOf(puzzle, draft).findLast((one) => one.name === name)!;
  return painted(puzzle, draft, cells, brush);
}

const textOf = (puzzle: Puzzle, draft: LevelData) =>
  formatCases([levelFrom(puzzle, draft)]);

Deno.test("a box and a target share a cell, whichever is painted first", () => {
  assertEquals(paint(sokoban, ["@.$"], [1], "$"), ["@*$"]);
  assertEquals(paint(sokoban, ["@.$"], [2], "."), ["@.*"]);
  assertEquals(paint(sokoban, ["@.$"], [1], "@"), [" +$"]);
  assertEquals(paint(sokoban, ["@**"], [1, 2, 1], " "), ["@.."]);
  assertEquals(paint(sokoban, ["@**"], [1], "$"), ["@**"]);
  assertEquals(paint(sokoban, ["@**"], [1], "."), ["@**"]);
  assertEquals(paint(sokoban, ["@**"], [1], "#"), ["@#*"]);
  assertEquals(dragged(sokoban, { rows: ["@$."] }, 1, 2)!.rows, ["@ *"]);
});

Deno.test("erasing takes a whole piece, with its home and its place in the count", () => {
  assertEquals(paint(rushHour, JAM.rows, [11], ".").slice(0, 2), [
    "BB....",
    "......",
  ]);
  const less = stroke(halloween, exampleOf(halloween), "floor", 18);
  assertEquals(less, {
    rows: ["#####", "# #A#", "#   #", "#a# #", "#####"],
    settings: { ghosts: 1 },
  });
  const more = painted(halloween, less, [11], { name: "", characters: "b" });
  assertEquals(checked(halloween, more), {
    cell: 11,
    reason: 'the ghost "b" has no home "B"',
  });
  assertEquals(paint(halloween, [...more.rows], [12, 13], "B")[2], "#b B#");
  assertEquals(paint(halloween, [...less.rows], [6], "A")[1], "#A# #");
});

Deno.test("a snake is drawn from its head, lengthened at its tail, and cut short", () => {
  const draft = exampleOf(holedox);
  const body = (draft: LevelData) => [draft.data!.body, draft.settings!.length];
  const drawn = stroke(holedox, draft, "snake", 15, 16, 17, 16, 10);
  assertEquals(body(drawn), [[15, 10], 2]);
  assertEquals(body(stroke(holedox, drawn, "snake", 10, 6, 1, 2)), [[
    15,
    10,
    11,
    6,
    1,
  ], 5]);
  assertEquals(body(stroke(holedox, draft, "floor", 6)), [[12, 11], 2]);
  assertEquals(body(dragged(holedox, draft, 6, 5)!), [[11, 10, 5, 6], 4]);
  assertEquals(dragged(holedox, draft, 6, 7), undefined);
  const long = stroke(
    holedox,
    draft,
    "snake",
    19,
    18,
    17,
    16,
    15,
    10,
    5,
    6,
    7,
    8,
    9,
  );
  assertEquals(long.settings, { length: 8 });
});

Deno.test("robots, their target and the walls between cells are all edited", () => {
  let draft = exampleOf(ricochet);
  assertEquals(brushesOf(ricochet, draft).map(({ name }) => name), [
    "floor",
    "wall",
    "robot",
    "target",
  ]);
  draft = stroke(ricochet, draft, "robot", 5);
  draft = stroke(ricochet, draft, "floor", 15);
  draft = stroke(ricochet, draft, "target", 9);
  draft = dragged(ricochet, dragged(ricochet, draft, 0, 3)!, 9, 10)!;
  draft = stroke(ricochet, draft, "wall", 5, 9);
  assertEquals(
    textOf(ricochet, draft),
    "4 2\n9113\n8402\n8102\nc446\n1 4\n2 2\n3 3\n",
  );
  assertEquals(
    stroke(ricochet, draft, "wall", 9, 5).rows,
    exampleOf(ricochet).rows,
  );
  assertEquals(stroke(ricochet, draft, "wall", 0).rows[0], "b913");
  assertEquals(stroke(ricochet, draft, "wall", 3), draft);
  assertEquals(stroke(ricochet, draft, "robot", 5), draft);
});

Deno.test("pieces that a function lists are still drawn, dragged and cleared", () => {
  const listed = definePuzzle({
    name: "listed",
    moves: "R",
    format: {
      legend: {
        ".": "floor",
        A: "car",
        B: "car",
        C: "car",
        1: "peg",
        2: "peg",
      },
      flaws: (level) =>
        level.toRows()[0].includes("AA") ? [] : [{ cell: 0, reason: "no A" }],
    },
    rules: () => ({ start: { n: 0 }, move: () => "no", won: () => false }),
    pieces: (level) =>
      [..."ABC12"].map((label) => ({
        label,
        tile: level.puzzle.format.legend[label],
        cells: [...level.cells.keys()].filter((cell) =>
          level.at(cell) === label
        ),
      })).filter(({ cells }) => cells.length > 0),
  });
  const draft = { rows: ["AABB12.."] };
  assertEquals(stroke(listed, draft, "car", 6, 7).rows, ["AABB12CC"]);
  assertEquals(paint(listed, draft.rows, [5], "1"), ["AABB21.."]);
  assertEquals(dragged(listed, draft, 3, 7)!.rows, ["AA..12BB"]);
  assertEquals(cleared(listed, draft).rows, ["AA......"]);
});

const ALL: Puzzle[] = [
  swipeBo,
  neverEnd,
  curling,
  dating,
  mineLabyrinth,
  ...EXAMPLES,
];

function assertJudged(level: Level) {
  const text = formatCases([level]);
  assertEquals(check(level.puzzle, text), [], text);
  assertEquals(parseCases(level.puzzle, text).map(levelData), [
    levelData(level),
  ]);
}

for (const puzzle of ALL) {
  Deno.test(`${puzzle.name}: a new level passes check, and reads back as itself`, () => {
    const drafts = generateMany(puzzle).take(5).map(levelData).toArray();
    if (puzzle.about?.example) drafts.push(exampleOf(puzzle));
    for (const draft of drafts) {
      const empty = cleared(puzzle, draft);
      assertJudged(levelFrom(puzzle, empty));
      const sketch = MapSketch.from(puzzle, empty);
      for (const by of [1, -1]) {
        const { floors, rows, cols } = sketch.size;
        const other = resized(sketch, {
          floors,
          rows: rows + by || 1,
          cols: puzzle === ricochet ? cols + by : cols,
        });
        if (!isSound(other)) continue;
        const [again] = parseCases(puzzle, textOf(puzzle, other.toData()));
        assertEquals(levelData(again), other.toData());
      }
    }
  });
}

Deno.test("a ragged Sokoban level stays closed when its size changes", () => {
  const sketch = MapSketch.from(sokoban, exampleOf(sokoban));
  for (const size of [{ rows: 7 }, { cols: 8 }]) {
    assertJudged(resized(sketch, { ...sketch.size, ...size }).unchecked());
  }
  const open = MapSketch.from(sokoban, { rows: ["@$."] });
  assert(!isSound(open));
  assertEquals(
    levelData(checked(sokoban, open.toData()) as Level),
    open.toData(),
  );
});

Deno.test("a new level is valid even when the open one is not", () => {
  const pack = new Pack(sokoban, { levels: [exampleOf(sokoban)] }, () => {
    throw new Error("no storage");
  });
  const id = pack.addEmpty({ rows: ["#$#"] });
  assertJudged(levelFrom(sokoban, pack.historyOf(id).drafts[0]));
});

Deno.test("a start that moves leaves a cell of the legend, even with no floor", () => {
  const heights = definePuzzle({
    name: "heights",
    moves: "R",
    format: { legend: { a: "low", b: "high", S: "start" } },
    rules: () => ({ start: { n: 0 }, move: () => "no", won: () => false }),
  });
  assertEquals(paint(heights, ["Sab"], [2], "S"), ["aaS"]);
});
