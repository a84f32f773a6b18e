import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import {
  definePuzzle,
  editLevel,
  formatCases,
  InputError,
  type Level,
  levelFrom,
  parseCases,
  parseLevel,
  type Puzzle,
  solve,
} from "fewest";
import { analyze } from "fewest/analysis";
import {
  check,
  familiesOf,
  generate,
  generateMany,
  shrink,
} from "fewest/testing";
import fifteen from "../../examples/fifteen.ts";
import halloween from "../../examples/halloween.ts";
import holedox from "../../examples/holedox.ts";
import ricochet from "../../examples/ricochet.ts";
import rushHour from "../../examples/rush_hour.ts";
import sokoban from "../../examples/sokoban.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import { costlyFiles } from "../../solvers/diagnose/test_files.ts";
import { Random } from "../../solvers/engine/random.ts";
import { mutate } from "../../solvers/generate/mutate.ts";
import { fewestFor } from "../oracles/pieces.ts";

const hall = (count: number, row: string) =>
  `8 4 ${count}\n########\n#${row}#\n########\n########\n`;
const jam = (top: string) => top.padEnd(36, ".");
const BOARD = "2 2\n93\nc6\n";

const BROKEN: [Puzzle, string, RegExp, number?][] = [
  [halloween, hall(1, "b   B "), /has the ghost "b", but no ghost "a"/],
  [halloween, hall(2, "ab A C"), /the ghost "b" has no home "B"/],
  [halloween, hall(1, "a  A B"), /the home "B" is for no piece/],
  [halloween, hall(1, "aa A  "), /the ghost "a" stands twice/],
  [halloween, hall(1, "a  AA "), /the home "A" stands twice/],
  [halloween, hall(3, "ab AB "), /has 2 .* but n is 3/],
  [holedox, "3 3 3\n1 2\n2 2\n3 3\n0\n", /part 3 is not beside part 2/, 4],
  [holedox, "3 3 3\n1 2\n2 2\n1 2\n0\n", /snake is on a cell that is taken/, 4],
  [holedox, "3 3 2\n1 2\n2 2\n1\n2 2\n", /snake is on a stone/, 5],
  [holedox, "3 3 2\n1 2\n4 2\n0\n", /is 4; it must be 1 to 3/, 3],
  [
    ricochet,
    `${BOARD}1 2\n1 2\n2 2\n`,
    /robot "G" is on a cell that is taken/,
    5,
  ],
  [ricochet, "2 1\nb3\nc6\n1 1\n2 2\n", /a wall that the cell beside it/, 2],
  [rushHour, jam("AAB..B"), /the car "B" is in two parts/],
  [rushHour, jam("AABBBB"), /the car "B" must have one of the shapes/],
  [rushHour, jam("AA...BB"), /the car "B" is in two parts/],
  [rushHour, jam("BB"), /no car "A"/],
  [sokoban, "######\n#@$$.#\n######\n", /2 of "box" but 1 of "target"/],
  [
    fifteen,
    "1\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 12 15 0\n",
    /tile "12" stands twice/,
  ],
];

for (const [puzzle, text, reason, line] of BROKEN) {
  Deno.test(`${puzzle.name} refuses a broken piece: ${reason.source}`, () => {
    const error = assertThrows(() => parseCases(puzzle, text), InputError);
    assertMatch(error.reason, reason);
    if (line) assertEquals(error.line, line);
    assert(check(puzzle, text).some((found) => reason.test(found.reason)));
  });
}

for (
  const [puzzle, field] of [[halloween, "ghosts"], [holedox, "length"], [
    ricochet,
    "robots",
  ]] as const
) {
  const [least, most] = puzzle.format.header[0].at(-1)!.limits;

  Deno.test(`${puzzle.name}: maps are valid, have every number of pieces, and match the oracle`, () => {
    const counts = new Set<number>();
    for (const family of Object.keys(familiesOf(puzzle))) {
      const side = puzzle === halloween ? 7 : 4;
      const levels = generateMany(puzzle, { family, rows: side, cols: side })
        .take(family === "random" ? 60 : 4).toArray();
      assertEquals(check(puzzle, formatCases(levels)), [], family);
      for (const level of levels) {
        const text = formatCases([level]);
        assertEquals(solve(level).moves, fewestFor[puzzle.name](text), text);
        counts.add(level.settings[field]);
      }
    }
    assertEquals(counts.size, most - least + 1);
  });

  Deno.test(`${puzzle.name}: edits change the number of pieces, and keep the header true`, () => {
    const random = new Random(1);
    const counts = new Set<number>();
    let level: Level = generate(puzzle, { rows: 7, cols: 7 });
    for (let edit = 0; edit < 600; edit++) {
      level = mutate(level, random, "contents") ?? level;
      counts.add(parseCases(puzzle, formatCases([level]))[0].settings[field]);
    }
    assert(counts.has(least) && counts.has(most), `${[...counts]}`);
  });

  Deno.test(`${puzzle.name}: shrinking takes away whole pieces`, async () => {
    const level = generate(puzzle, {
      rows: 8,
      cols: 8,
      minMoves: 2,
      [field]: 3,
    });
    const [small] = await shrink([level], ([next]) => solve(next).moves! > 0);
    assertEquals(check(puzzle, formatCases([small])), []);
    assertEquals(small.settings[field], least);
    assert(small.cells.length <= 20, formatCases([small]));
  });

  Deno.test(`${puzzle.name}: several costly cases are at every limit at once`, () => {
    const [{ levels }] = costlyFiles(new MapPool(puzzle));
    const header = puzzle.format.header[0].map(({ limits }) => limits[1]).join(
      " ",
    );
    const texts = new Set(levels.map((level) => formatCases([level])));
    assert(
      [...texts].filter((text) => text.startsWith(`${header}\n`)).length >= 3,
    );
    if (puzzle === holedox) assert(analyze(levels[0]).states > 250_000);
  });
}

Deno.test("a bare map needs no count of its pieces, and resizing moves coordinates", () => {
  assertEquals(
    parseLevel(halloween, ["#####", "#abB#", "#A###", "#####"]).settings,
    { ghosts: 2 },
  );
  const [level] = parseCases(ricochet, `${BOARD}2 1\n1 2\n2 2\n`);
  assertEquals(
    formatCases([editLevel(level, { rows: 3, cols: 3 })]),
    "3 2\n913\n802\nc46\n2 1\n1 2\n2 2\n",
  );
});

Deno.test("alike pieces change places only with those of their shape, and never with the lead", () => {
  const sliding = (alike: boolean) =>
    definePuzzle({
      name: "blocks",
      format: {
        legend: {
          ".": "floor",
          A: "block",
          B: "block",
          C: "block",
          D: "block",
        },
      },
      pieces: {
        blocks: { tile: "block", shape: "rigid", goal: () => 8, alike },
      },
      rules(level) {
        const pieces = level.pieces("blocks");
        const cellsOf = (first: number, i: number) =>
          pieces[i].cells.map((cell) => cell - pieces[i].cell + first);
        return {
          start: { blocks: pieces.map(({ cell }) => cell) },
          moves({ blocks }, add) {
            blocks.forEach((first: number, i: number) => {
              const others = blocks.map(cellsOf).toSpliced(i, 1).flat();
              for (const way of "UDLR") {
                const cells = cellsOf(first, i).map((cell) =>
                  level.step(cell, way)
                );
                if (cells.some((at) => at < 0 || others.includes(at))) continue;
                add(first + way, { blocks: blocks.with(i, cells[0]) });
              }
            });
          },
          won: ({ blocks }) => blocks[0] === 8,
        };
      },
    });
  const [apart, merged] = [false, true].map((alike) =>
    analyze(parseLevel(sliding(alike), ["AB.", "CC.", "..D"]))
  );
  assertEquals([merged.moves, 2 * merged.states], [apart.moves, apart.states]);
});

Deno.test("a goal off the map, and two homes on one cell, are refused", () => {
  const { pieces } = holedox as unknown as { pieces: { body: object } };
  const far = definePuzzle({
    ...holedox,
    pieces: { body: { ...pieces.body, tile: "snake", goal: () => 99 } },
  });
  assertThrows(
    () => parseCases(far, holedox.about!.example!),
    InputError,
    "must go to 99",
  );
  const docked = definePuzzle({
    ...ricochet,
    pieces: { robots: { tile: "robot", home: "docks" } },
  });
  const data = { robots: [0, 1], docks: [3, 3] };
  assertThrows(
    () =>
      levelFrom(docked, { rows: ["93", "c6"], settings: { robots: 2 }, data }),
    InputError,
    "taken already",
  );
  assertThrows(
    () => parseCases(docked, ricochet.about!.example!),
    InputError,
    'data has no "docks"',
  );
});

Deno.test("a mistake in a kind is named", () => {
  const declaring = (kind: object) => () =>
    definePuzzle({
      ...halloween,
      pieces: { ghosts: { tile: "ghost", ...kind } },
    });
  assertThrows(declaring({ tile: "gost" }), TypeError, 'names "gost"');
  assertThrows(declaring({ homes: "home" }), TypeError, 'did you mean "home"');
  assertThrows(declaring({ count: "n" }), TypeError, "which has ghosts");
  assertThrows(declaring({ shape: "snake" }), TypeError, "no such shape");
  assertThrows(
    declaring({ home: "home", exit: "R" }),
    TypeError,
    "only one of",
  );
});

Deno.test("a puzzle whose maps need data is told what to declare", () => {
  const { format } = ricochet;
  const write = (level: Level) => `${(level.data.robots as number[]).length}`;
  const undeclared = {
    ...ricochet,
    pieces: undefined,
    format: { ...format, write },
  };
  assertThrows(
    () => generate(undeclared),
    TypeError,
    "declare each kind in pieces",
  );
});
