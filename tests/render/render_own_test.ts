// Pictures of puzzles that the renderer has never heard of.
import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { definePuzzle, type Level, parseCases, parseLevel } from "fewest";
import { analyze } from "fewest/analysis";
import { toHtml, toReport, toSvg, toText } from "fewest/render";
import { generate } from "fewest/testing";
import { STOCK } from "../../render/art.ts";
import { TINTS } from "../../render/palette.ts";
import { cellIcon } from "../../web/board/legend.ts";
import { assertSoundSvg, pageData, wordsOf } from "../support/pictures.ts";
import bloxorz from "../../examples/bloxorz.ts";
import keyTask from "../../examples/key_task.ts";
import rescue from "../../examples/rescue.ts";
import sokoban from "../../examples/sokoban.ts";

const walking = (level: Level) => ({
  start: { cell: level.start },
  won: ({ cell }: { cell: number }) => cell === level.goal,
  move({ cell }: { cell: number }, letter: string) {
    const next = letter === "F"
      ? level.climb(cell, 1)
      : level.step(cell, letter);
    return next < 0 || level.is(next, "wall") ? "blocked" : { cell: next };
  },
});
const legend = { ".": "floor", "#": "wall", S: "start", G: "goal" };
const maze = {
  name: "maze",
  moves: "UDLRF",
  format: { legend },
  rules: walking,
};

/** The columns and rows, from 0, where a stock tile is drawn. The last is the legend's. */
function spots(svg: string, tile: string) {
  return [
    ...svg.matchAll(
      new RegExp(`href="#tile_${tile}" x="(\\d+)" y="(\\d+)"`, "g"),
    ),
  ]
    .map(([, x, y]) => [Number(x) / 24, Number(y) / 24]).slice(0, -1);
}

for (const puzzle of [keyTask, bloxorz, rescue, sokoban]) {
  Deno.test(`${puzzle.name}: any map and any attempt can be drawn`, () => {
    for (let seed = 1; seed <= 8; seed++) {
      const level = generate(puzzle, { seed, rows: 5, cols: 6 });
      for (const moves of [undefined, "RDDLU?"]) {
        assertSoundSvg(toSvg(level, { moves, split: seed % 2 === 0 }));
        const words = toText(level, { moves }) + toReport(analyze(level));
        assert(!/NaN|undefined|Infinity/.test(words), words);
        assert(pageData(toHtml(level, { moves })).moments.length > 0);
      }
    }
  });
}

Deno.test("boxes are drawn where they start, and where they end", () => {
  const [level] = parseCases(sokoban, "#######\n#@$ .*#\n#######\n");
  assertEquals(spots(toSvg(level, { path: false }), "box"), [[2, 1], [5, 1]]);
  assertEquals(spots(toSvg(level, { scene: true }), "box"), [[4, 1], [5, 1]]);
  assert(wordsOf(toSvg(level)).includes("box at the end"));
  assertMatch(toText(level), /At the end:\n.*\n# · · @ \* \* #\n/);
  assertStringIncludes(
    toText(level),
    "2 R to row 2, column 4; box to row 2, column 5",
  );
});

Deno.test("a piece on the state's cell is the player", () => {
  const level = parseLevel(bloxorz, "#####\n#XXO#\n#####");
  const svg = toSvg(level, { scene: true });
  assertEquals(spots(svg, "block"), [[3, 1]]);
  assert(!svg.includes("#tile_player"));
});

Deno.test("moves are counted apart from what they cost", () => {
  const level = parseLevel(rescue, "ax.r");
  assertMatch(
    toText(level),
    /Solved in 3 moves at a cost of 4[^]*1 R to .*; costs 2\n2 R/,
  );
  assertMatch(
    toText(level, { moves: "RLRRR" }),
    /at a cost of 7, but it can be done at a cost\sof 4/,
  );
  assertMatch(
    toReport(analyze(level)),
    /states {2}3\n[^]*\n +3 +1 +█+ ← a win costs 4/,
  );
});

Deno.test("a tile is the record's art, stock art, tinted art or its character", () => {
  const art = { wall: '<circle class="own" r="9"/>' };
  const tiles = { b: "blue key", w: "water", q: "constructor" };
  const puzzle = definePuzzle({
    ...maze,
    art,
    format: { legend: { ...legend, ...tiles } },
  });
  const svg = toSvg(parseLevel(puzzle, "Sbwq#G"));
  assertStringIncludes(svg, art.wall);
  assert(!svg.includes(STOCK.wall.shapes));
  assertStringIncludes(svg, `<g color="${TINTS.blue}">${STOCK.key.shapes}`);
  assertStringIncludes(svg, STOCK.water.shapes);
  assert(wordsOf(svg).includes("q"));
});

Deno.test("floors are drawn apart, and named in places", () => {
  const header = [["floors", "rows", "cols"].map((name) => (
    { name, symbol: name, limits: [1, 9] as const }
  ))];
  const tower = definePuzzle({ ...maze, format: { legend, header } });
  const [level] = parseCases(tower, "2 2 2\nS#\n.#\n##\n.G\n");
  assertMatch(
    toText(level),
    /floor 1\n.*\n.*\n\nfloor 2\n[^]*2 F to floor 2, row 2, column 1/,
  );
  assertEquals(wordsOf(toSvg(level)).filter((word) => /^\d:/.test(word)), [
    "1:1",
    "1:2",
    "2:1",
    "2:2",
  ]);
});

Deno.test("drawing a bare board makes no move", () => {
  let moves = 0;
  const counted = definePuzzle({
    ...maze,
    rules: (level) => ({ ...walking(level), move: () => `refusal ${++moves}` }),
  });
  const level = parseLevel(counted, "S.G");
  toText(level, { path: false });
  for (const draw of [toSvg, toHtml]) {
    draw(level, { path: false, layers: false });
  }
  assertEquals(moves, 0);
  toText(level);
  assert(moves > 0);
});

Deno.test("a search with no end is drawn as far as the budget goes", () => {
  const endless = definePuzzle({
    ...maze,
    moves: "R",
    rules: () => ({
      start: { cell: 0, time: 0 },
      move: ({ time }) => ({ cell: 0, time: time + 1 }),
      won: () => false,
    }),
  });
  const svg = toSvg(parseLevel(endless, "S.G"), { path: false, split: true });
  assertMatch(
    svg,
    /300,000 layers; the later layers pass .* --max-states .* 24 of over 2,000 panels/,
  );
});

Deno.test("any characters in a puzzle's strings stay harmless", () => {
  const nasty = '\0\x0b\x1b\x9b\ud800\uffff</script><!--&"';
  const puzzle = definePuzzle({
    ...maze,
    name: nasty,
    format: {
      legend: { ...legend, "<": `odd${nasty}` },
      names: { wall: nasty },
    },
    art: { wall: "<text>\0\udc00</text>" },
    rules: (level) => ({
      ...walking(level),
      move: (state, letter) =>
        letter === "U" ? nasty : walking(level).move(state, letter),
    }),
    insight: {
      caption: (_, { cell }) => nasty + cell,
      scene: () => ({ overlays: [{ name: nasty, cells: [0] }] }),
      explain: () => ({ reasons: [nasty] }),
    },
  });
  const level = parseLevel(puzzle, "S<#G");
  for (const moves of [undefined, "RU", "\ud800"]) {
    for (const split of [false, true]) {
      assertSoundSvg(toSvg(level, { moves, split, note: nasty }));
    }
    const text = toText(level, { moves }) + toReport(analyze(level));
    assert(text.isWellFormed() && !/(?!\n)\p{Cc}/u.test(text));
    const html = toHtml(level, { moves });
    assertEquals(pageData(html).board.names.wall, nasty);
    // Nothing in the data or in the viewer's bundle ends its element early.
    assertEquals(html.match(/<\/script|<!--/gi), ["</script", "</script"]);
  }
});

const withTiles = (tiles: Record<string, string>, more = {}) =>
  definePuzzle({
    ...maze,
    format: { legend: { ...legend, ...tiles }, ...more },
  });

/** The text in the drawing that is placed on a cell of the first row. */
function writtenOn(svg: string, column: number) {
  const [, id] = svg.match(`href="#(\\w+)" x="${column * 24}" y="0"`)!;
  return svg.split(`<g id="${id}">`)[1].split("<g id=")[0].split("</defs>")[0]
    .match(/>([^<]+)<\/text>/)?.[1];
}

Deno.test("characters that share a tile each show their own", () => {
  for (const tile of ["letter", "key", "red key", "water", "wall", "floor"]) {
    const puzzle = withTiles({ a: tile, b: tile, 7: tile });
    const level = parseLevel(puzzle, "Sb7aG");
    const svg = toSvg(level, { path: false, layers: false });
    assertEquals([1, 2, 3].map((x) => writtenOn(svg, x)), ["b", "7", "a"]);
    assertMatch(toText(level, { path: false }), /S +b +\[7\] a +G/);
    const { board } = pageData(toHtml(level));
    assertStringIncludes(cellIcon(board, "b"), ">b</text>");
  }
  const lone = toSvg(parseLevel(withTiles({ a: "key" }), "SaG"));
  assertEquals(writtenOn(lone, 1), undefined);
});

Deno.test("text keeps digits apart from stops, and names a tile once", () => {
  const puzzle = withTiles({ 1: "digit", 2: "digit", 4: "reset" });
  const text = toText(parseLevel(puzzle, "S21.4G"));
  assertMatch(text, /S +\[2\]1 \[1\]2 3 +\[4\]4 G5\n/);
  assertStringIncludes(text, "S start, [1] [2] digit, [4] reset, G goal");
});

Deno.test("text marks a start and a goal that only the header gives", () => {
  const header = [
    ["rows", "cols", "startX", "startY", "goalX", "goalY"]
      .map((name) => ({ name, symbol: name, limits: [1, 9] as const })),
  ];
  const legend = { ".": "floor", "#": "wall", 1: "digit", 2: "digit" };
  const puzzle = definePuzzle({ ...maze, format: { legend, header } });
  const [bare, digits] = parseCases(
    puzzle,
    "1 3 1 1 3 1\n...\n1 3 1 1 3 1\n1.2\n",
  );
  assertMatch(toText(bare), /S +1 +G2\n\nS start, G goal/);
  assertMatch(toText(digits), /\[1\]S +1 +\[2\]G2\n/);
});

/** A lying block, typed as `<>`, that slides right. */
function lying(extra: object = {}) {
  const puzzle = definePuzzle({
    name: "lying",
    moves: "R",
    format: { legend: { ".": "floor", "<": "head", ">": "tail", o: "post" } },
    rules: (level) => ({
      start: { head: level.cellsOf("head")[0] },
      move: ({ head }) => ({ head: head + 1 }),
      won: ({ head }) => head === 1,
    }),
    pieces: (level, { head }) => [
      { cells: [head, head + 1], tile: "head" },
      { cell: level.cellsOf("post")[0], tile: "post", ...extra },
    ],
  });
  return parseLevel(puzzle, ["<>.", "o.."]);
}

Deno.test("text draws a moved piece as it was typed, in columns that wide labels keep", () => {
  assertStringIncludes(toText(lying()), "At the end:\n· < >\no · ·\n");
  assertStringIncludes(toText(lying({ label: "曹" })), "·  <  >\n曹 ·  ·\n");
});

Deno.test("a piece with a key that does not exist is refused", () => {
  assertThrows(() => toText(lying({ color: "red" })), TypeError, '"color"');
});

Deno.test("text leaves behind the ground that a long piece started on", () => {
  const puzzle = definePuzzle({
    name: "skid",
    moves: "R",
    format: { legend: { ".": "floor", "~": "ice", c: "car" } },
    rules: () => ({
      start: { rear: 0 },
      move: ({ rear }) => ({ rear: rear + 1 }),
      won: ({ rear }) => rear === 2,
    }),
    pieces: (_level, { rear }) => [{ cells: [rear, rear + 1], tile: "car" }],
  });
  assertStringIncludes(
    toText(parseLevel(puzzle, ".~..~")),
    "At the end:\n· ~ c c ~\n",
  );
});
