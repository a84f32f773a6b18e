import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import {
  dating,
  mineLabyrinth,
  neverEnd,
  parseCases,
  parseLevel,
  puzzles,
  solve,
  swipeBo,
} from "fewest";
import { analyze, StateBudgetError } from "fewest/analysis";
import { toHtml, toReport, toSvg, toText } from "fewest/render";
import { stepsOf } from "../../render/path.ts";
import { attempt } from "../../solvers/engine/replay.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import { samples } from "../support/data.ts";
import { assertSoundSvg, pageData, wordsOf } from "../support/pictures.ts";
import { randomCases } from "../support/random_cases.ts";

for (const puzzle of puzzles) {
  Deno.test(`${puzzle.name}: any map and any attempt can be drawn`, () => {
    for (const { level, rules } of randomCases(puzzle, 15, [1, 6])) {
      for (const moves of [undefined, "RRLDCAPUX", "?"]) {
        const options = { ...rules, moves };
        assertSoundSvg(toSvg(level, options));
        assertSoundSvg(toSvg(level, { ...options, split: true }));
        const rest = toText(level, options) + toReport(analyze(level));
        assert(!/NaN|undefined/.test(rest), rest);
        assertMatch(toHtml(level, options), /"moments":\[\["",0,0,\[\d+\]\]/);
      }
    }
  });

  Deno.test(`${puzzle.name}: a drawn route goes cell by cell to its stop`, () => {
    for (const { level, label } of randomCases(puzzle, 300, [2, 8])) {
      for (
        const { route, from, to } of stepsOf(
          attempt(
            new StateSpace(level),
            solve(level, { path: true }).path ?? "",
          ),
        )
      ) {
        assertEquals([route[0], route.at(-1)], [from.cell, to.cell], label);
        route.slice(1).forEach((cell, i) => {
          assert(
            [0, 1, 2, 3].some((d) => level.neighbour(route[i], d) === cell),
          );
        });
      }
    }
  });
}

Deno.test("text shows the path, the stops and the failure", () => {
  const level = parseLevel(swipeBo, "S..#\n##.#\n#E.#\n####");
  assertEquals(toText(level).split("\n").slice(3, 6), [
    "S  →  1  #",
    "#  #  ↓  #",
    "#  E3 2  #",
  ]);
  assertMatch(toText(level, { moves: "RU" }), /S → ✗ #[^]*2 U is illegal/);
  assert(!toText(level).includes("\x1b"));
  assert(toText(level, { colour: true }).includes("\x1b[1;35m1\x1b[0m"));
});

Deno.test("a split picture has a panel for each hidden part", () => {
  const titles = [
    /no keys/,
    /gravity down.*gravity right.*gravity up.*gravity left/,
    /at the start.*after throw 1/,
    /time mod 2 = 0.*time mod 2 = 1/,
    /carrying the mine.*before the blast.*href="#tile_safe".*on to B/,
  ];
  for (const { puzzle, input } of samples) {
    const svg = toSvg(parseCases(puzzle, input)[0], { split: true });
    assertMatch(svg, titles[puzzles.indexOf(puzzle)]);
  }
});

Deno.test("a user's text stays text", () => {
  const level = parseLevel(dating, "Y.G", { period: 2 });
  const options = { title: '</title><b a="$&">{{ data }}\x1b', moves: "<b>" };
  for (const markup of [toSvg(level, options), toHtml(level, options)]) {
    assert(!markup.includes("<b ") && !markup.includes("\x1b"));
    assert(markup.includes("&#60;b a=&#34;$&#38;&#34;&#62;{{ data }}"));
  }
  assert(!toText(level, options).includes("\x1b"));
});

Deno.test("a 500 × 500 map stays under 2 MB, however long its path", () => {
  const wall = "#".repeat(500);
  const rows = Array.from({ length: 500 }, (_, row) => {
    if (row % 2 === 1 && row < 499) return `#${" ".repeat(498)}#`;
    if (row === 0 || row >= 498) return wall;
    return row % 4 ? `${wall.slice(2)} #` : `# ${wall.slice(2)}`;
  });
  [rows[1], rows[497]] = [
    `#|${rows[1].slice(2)}`,
    `${rows[497].slice(0, -1)}E`,
  ];
  const svg = toSvg(parseLevel(neverEnd, rows), { split: true });
  assertMatch(svg, /Solved in \d+ move/);
  assert(svg.length < 2_000_000, `${svg.length} bytes`);
});

Deno.test("a large map's image is as wide and high as the map", () => {
  const rows = Array(300).fill(".".repeat(400));
  rows[0] = `YG${rows[0].slice(2)}`;
  const svg = toSvg(parseLevel(dating, rows, { period: 2 }), { layers: false });
  const header = new DataView(
    Uint8Array.fromBase64(svg.match(/base64,([^"]*)/)![1]).buffer,
  );
  assertEquals([header.getUint32(16), header.getUint32(20)], [400, 300]);
});

Deno.test("the histogram marks the one layer that a win is made from", () => {
  const marked = (map: string) =>
    toReport(analyze(parseLevel(swipeBo, map))).split("\n")
      .filter((line) => line.includes("← next move wins"))
      .map((line) => line.trim().split(" ")[0]);
  assertEquals(marked("#####\n#S..#\n###.#\n#.E.#\n#####"), ["2"]);
  assertEquals(marked("#####\n#S..#\n#####\n#.E.#\n#####"), []);
});

Deno.test("a failing move has one number, whatever free moves came before", () => {
  const { input } = samples.find(({ puzzle }) => puzzle === mineLabyrinth)!;
  const [level] = parseCases(mineLabyrinth, input);
  const options = { moves: "URRURRRPLLLUXUU" };
  const verdict = "move 12 (U) from row 2, column 3 is illegal";
  assertStringIncludes(toText(level, options), verdict);
  assertStringIncludes(toText(level, options), "\n12 U is illegal");
  assertStringIncludes(toSvg(level, options), verdict);
  assertEquals(pageData(toHtml(level, options)).moments.at(-1)!.slice(0, 2), [
    "U",
    12,
  ]);
  assertStringIncludes(
    toText(level, { moves: "UX" }),
    "the free move X, before move 2,",
  );
});

Deno.test("every picture of an unsolvable level says why, to an attempt too", () => {
  const level = parseLevel(dating, "Y#G", { period: 2 });
  const [reason] = analyze(level).reasons;
  for (const draw of [toText, toSvg, toHtml]) {
    const words = (options = {}) => draw(level, options).replace(/\s+/g, " ");
    assertStringIncludes(words(), reason);
    assertStringIncludes(words({ moves: "" }), "the level cannot be won");
  }
});

Deno.test("without the path, no picture gives the answer away", () => {
  const level = parseLevel(swipeBo, "S..#\n##.#\n#E.#\n####");
  for (const draw of [toText, toSvg, toHtml]) {
    assertMatch(draw(level), /Solved in 3 moves/);
    assert(!/Solved|Won in|RDL/.test(draw(level, { path: false })));
  }
  assertEquals(pageData(toHtml(level, { path: false })).moments.length, 1);
});

Deno.test("a solution of over 40 moves is spelled in full", () => {
  const level = parseLevel(dating, `Y${".".repeat(44)}G`, { period: 2 });
  const letters = `${"RRRRRRRRRR ".repeat(4)}RRRRR`;
  assertStringIncludes(toText(level), `Solved in 45 moves: ${letters}\n`);
  assertStringIncludes(toHtml(level), `<code>${letters}</code>`);
});

Deno.test("a split picture fits a notebook, and has the player once", () => {
  for (const { puzzle, input } of samples) {
    const svg = toSvg(parseCases(puzzle, input)[0], { split: true });
    assert(Number(svg.match(/width="(\d+)"/)![1]) <= 600, puzzle.name);
    // The other one is the legend's.
    assertEquals(svg.match(/href="#tile_player"/g)!.length, 2, puzzle.name);
    const names = wordsOf(svg).filter((word) =>
      /^(player|wall|block)$/.test(word)
    );
    assertEquals(names, [...new Set(names)]);
  }
});

Deno.test("a path too long to draw is drawn in part, and says so", () => {
  const level = parseLevel(dating, `Y${".#.".repeat(2600)}..G`, { period: 99 });
  assertStringIncludes(toText(level), "this is its first 250,000 moves");
});

Deno.test("a budget that the caller sets is refused by name", () => {
  const level = parseLevel(dating, "Y.....G", { period: 9 });
  for (const draw of [toSvg, toHtml]) {
    assertThrows(
      () => draw(level, { maxStates: 5 }),
      StateBudgetError,
      "maxStates",
    );
  }
});
