import { assert, assertEquals, assertThrows } from "@std/assert";
import {
  curling,
  dating,
  formatCases,
  InputError,
  type Level,
  neverEnd,
  parseCases,
  parseLevel,
  type Puzzle,
  puzzles,
  solve,
  swipeBo,
} from "fewest";
import { analyze } from "fewest/analysis";
import { check, generate, GenerateError, generateMany } from "fewest/testing";
import { bestChanges, uselessPieces } from "../../solvers/generate/advice.ts";
import { risingPack } from "../../solvers/generate/generate.ts";
import { MapSketch } from "../../solvers/format/sketch.ts";
import halloween from "../../examples/halloween.ts";
import holedox from "../../examples/holedox.ts";
import ricochet from "../../examples/ricochet.ts";
import rushHour from "../../examples/rush_hour.ts";
import sokoban from "../../examples/sokoban.ts";
import { put } from "../oracles/games.ts";

/** Each valid level with one wall or piece fewer, found by way of its text. */
function* withOneRemoved(level: Level) {
  const { puzzle, settings, cols } = level;
  const { legend } = puzzle.format;
  const floor = Object.keys(legend).find((cell) => legend[cell] === "floor")!;
  const [start, goal] = [level.start, level.goal].map((end) =>
    level.point(end)
  );
  const given = puzzle.name === "mine-labyrinth" ? { start, goal } : settings;
  for (const cell of level.cells.keys()) {
    if (level.at(cell) === floor) continue;
    const rows = put(
      level.toRows(),
      Math.floor(cell / cols),
      cell % cols,
      floor,
    );
    try {
      const bare = parseLevel(puzzle, rows, given);
      if (check(puzzle, formatCases([bare])).length === 0) yield { cell, bare };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}

function uselessIn(level: Level) {
  const measure = (level: Level) => {
    const { moves, shortestPaths } = analyze(level);
    return `${moves} ${shortestPaths}`;
  };
  const before = measure(level);
  return [...withOneRemoved(level)]
    .filter(({ bare }) => measure(bare) === before).map(({ cell }) => cell);
}

const uselessCells = (level: Level) =>
  [...uselessPieces(level)].flatMap((one) => one ? [one.cells] : []);
const changesOf = (level: Level) =>
  [...bestChanges(level)].flatMap((one) => one || []);
const exampleOf = (puzzle: Puzzle) =>
  parseCases(puzzle, puzzle.about!.example!)[0];

for (const puzzle of puzzles) {
  Deno.test(`${puzzle.name}: exact, unique and tidy all hold`, () => {
    const options = { rows: 6, cols: 7, moves: 7, unique: true, tidy: true };
    const levels = generateMany(puzzle, options).take(3).toArray();
    assertEquals(check(puzzle, formatCases(levels)), []);
    assertEquals(
      formatCases([generate(puzzle, options)]),
      formatCases([levels[0]]),
    );
    for (const level of levels) {
      const { moves, shortestPaths } = analyze(level);
      assertEquals([level.rows, level.cols, moves, shortestPaths], [
        6,
        7,
        7,
        1n,
      ]);
      assertEquals(uselessIn(level), []);
    }
  });

  Deno.test(`${puzzle.name}: useless pieces are those that brute force finds`, () => {
    let found = 0;
    for (
      const level of generateMany(puzzle, { rows: 5, cols: 6, solvable: true })
        .take(8)
    ) {
      const cells = uselessCells(level).flat();
      assertEquals(cells, uselessIn(level));
      found += cells.length;
    }
    assert(found > 0);
  });

  Deno.test(`${puzzle.name}: a pack rises`, () => {
    const pack = risingPack(puzzle, { count: 4, effort: 0.3 });
    const answers = pack.map((level) => solve(level).moves!);
    assertEquals(check(puzzle, formatCases(pack)), []);
    assertEquals(answers.length, 4);
    assert(
      answers.every((moves, i) => moves > (answers[i - 1] ?? 0)),
      `${answers}`,
    );
  });
}

Deno.test("no designed level comes twice, until there are no more", () => {
  const tiny = generateMany(neverEnd, { rows: 4, cols: 4, unique: true });
  const files = tiny.take(30).map((level) => formatCases([level])).toArray();
  assertEquals(new Set(files).size, 30);
  const pairs = generateMany(swipeBo, {
    rows: 1,
    cols: 2,
    moves: 1,
    effort: 0.01,
  });
  assertEquals(
    [pairs.next().value, pairs.next().value].map((l) => l.toRows()[0]).sort(),
    ["ES", "SE"],
  );
  assertThrows(() => pairs.next(), GenerateError, "after the first 2 maps");
});

Deno.test("the longest map beats any that chance draws", () => {
  const size = { rows: 6, cols: 6, period: 5 };
  const longest = generate(dating, { ...size, longest: true, effort: 0.05 });
  const drawn = generateMany(dating, { ...size, family: "random" }).take(200);
  assert(
    drawn.every((level) => (solve(level).moves ?? 0) < solve(longest).moves!),
  );
  assertEquals(longest.settings.period, 5);
});

Deno.test("a knob outlasts the edits and the tidying", () => {
  const options = { rows: 6, cols: 6, keys: 2, moves: 8, tidy: true };
  for (const level of generateMany(swipeBo, options).take(4)) {
    assertEquals(level.marks.length, 2);
  }
});

Deno.test("the best changes lengthen the solution", () => {
  const level = parseLevel(dating, "Y.G\n...", { period: 4 });
  assertEquals(
    changesOf(level).map(({ cells, character, moves }) => ({
      cells,
      character,
      moves,
    })),
    [{ cells: [1], character: "#", moves: 4 }],
  );
});

Deno.test("whole pieces and walls between cells are found useless", () => {
  const [jam] = parseCases(rushHour, "BB.........CAA...C............DDD...\n");
  assertEquals(uselessCells(jam), [[0, 1], [30, 31, 32]]);
  const [robots] = parseCases(ricochet, "3 2\n913\n842\nc56\n1 1\n3 3\n1 3\n");
  assertEquals(uselessCells(robots), [[4, 7], [8]]);
});

Deno.test("a draft whose text is another map still gets advice", () => {
  const sketch = MapSketch.of(exampleOf(sokoban));
  const taller = sketch.resized({ ...sketch.size, rows: 7 }).unchecked();
  const names = (level: Level) => changesOf(level).map(({ name }) => name);
  assert(names(taller).includes("wall"));
  assert(names(taller).some((name) => name.startsWith("box to row")));
});

Deno.test("advice is undefined where there are too many states to tell", () => {
  const level = exampleOf(rushHour);
  assertEquals([...uselessPieces(level, 5), ...bestChanges(level, 5)], [
    undefined,
    undefined,
  ]);
});

for (
  const puzzle of [halloween, holedox, ricochet, rushHour, sokoban] as Puzzle[]
) {
  Deno.test(`${puzzle.name}: each change is valid, and as long as it says`, () => {
    const changes = changesOf(exampleOf(puzzle));
    assert(
      changes.some(({ name }) => / to row /.test(name)) || puzzle === halloween,
    );
    for (const { level, moves } of changes) {
      const text = formatCases([level]);
      assertEquals(check(puzzle, text), []);
      assertEquals(solve(parseCases(puzzle, text)[0]).moves, moves);
    }
  });

  Deno.test(`${puzzle.name}: a tidy level has no useless piece`, () => {
    const level = generate(puzzle, {
      rows: 6,
      cols: 6,
      minMoves: 3,
      tidy: true,
    });
    assertEquals(check(puzzle, formatCases([level])), []);
    assert([...uselessPieces(level)].every((verdict) => verdict === false));
  });
}

Deno.test("a design that cannot be met says how near it came", () => {
  const quick = { rows: 4, cols: 4, effort: 0.02 };
  const calls: [() => unknown, string][] = [
    [
      () => generate(curling, { rows: 1, cols: 5, moves: 11, effort: 0.02 }),
      "nearest answer was 3",
    ],
    [
      () => generate(curling, { ...quick, moves: 3, minMoves: 4 }),
      "exactly 3 and at least 4",
    ],
    [
      () => generate(curling, { ...quick, moves: 3, longest: true }),
      "not both",
    ],
    [() => risingPack(curling, { ...quick, count: 11 }), "cannot rise"],
  ];
  for (const [call, words] of calls) assertThrows(call, GenerateError, words);
});
