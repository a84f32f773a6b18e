// @ts-nocheck: these are mistakes that `deno run` and notebooks let through.
// Each must give the answer that was meant, or an error that names it.
import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import {
  dating,
  definePuzzle,
  formatCases,
  mineLabyrinth,
  parseCases,
  parseLevel,
  replay,
  rulesOf,
  solve,
} from "fewest";
import { analyze, astar, compare, overestimates } from "fewest/analysis";
import { toSvg, toText } from "fewest/render";
import { generateMany } from "fewest/testing";
import {
  describeOutput,
  statementOf,
  typeset,
} from "../../render/statement.ts";
import { testOf } from "../../solvers/diagnose/answer_key.ts";
import { dataFiles } from "../support/data.ts";

const legend = {
  ".": "floor",
  "#": "wall",
  S: "start",
  G: "goal",
  c: "coin",
  D: "door",
  m: "mud",
};
const isOpen = (level, cell) => cell >= 0 && !level.is(cell, "wall");

const walking = (level) => ({
  start: { cell: level.start },
  won: ({ cell }) => cell === level.goal,
  move(state, letter) {
    const cell = level.step(state.cell, letter);
    return isOpen(level, cell) ? { ...state, cell } : "blocked";
  },
});

/** Coins open the door, and all of them are needed. */
const collecting = (level) => ({
  start: { cell: level.start, got: [] },
  won: ({ cell, got }) =>
    cell === level.goal && got.length === level.cellsOf("coin").length,
  move({ cell: from, got }, letter) {
    const cell = level.step(from, letter);
    if (!isOpen(level, cell) || level.is(cell, "door") && got.length === 0) {
      return "blocked";
    }
    return {
      cell,
      got: level.is(cell, "coin") && !got.includes(cell)
        ? [...got, cell].sort()
        : got,
    };
  },
});

const walkingBut = (change) => ({
  rules: (level, options) => ({ ...walking(level), ...change(level, options) }),
});
const collectingBut = (change) => ({
  rules: (level) => ({ ...collecting(level), ...change(level) }),
});
const puzzleOf = (parts) =>
  definePuzzle({
    name: "trial",
    moves: "UDLR",
    format: { legend },
    rules: walking,
    ...parts,
  });
const levelOf = (parts, map, settings) =>
  parseLevel(puzzleOf(parts), map.split("/"), settings);
const sizes = ["rows", "cols"].map((name) => ({
  name,
  symbol: name,
  limits: [1, 9],
}));

const FAR_COIN = [
  "S".padEnd(20, "."),
  ...Array(17).fill(".".repeat(20)),
  "DG".padStart(20, "."),
  "c##".padStart(20, "."),
].join("/");

/** The mistake, its map, the words that name it, and the puzzle. */
const MISTAKES = [
  [
    "no check for the map's edge",
    "S#G/...",
    "on the map",
    walkingBut((level) => ({
      move: ({ cell }, letter) => ({ cell: level.step(cell, letter) }),
    })),
  ],
  [
    "null for an illegal move",
    "S.G",
    "return the reason",
    walkingBut(() => ({ move: () => null })),
  ],
  [
    "an async move",
    "S.G",
    "a Promise",
    walkingBut(() => ({ move: () => Promise.resolve("no") })),
  ],
  [
    "won with no return",
    "S.G",
    "true or false",
    walkingBut(() => ({ won() {} })),
  ],
  [
    "won given a cell",
    "S.G",
    "not a cell",
    walkingBut((level) => ({ won: (cell) => cell === level.goal })),
  ],
  [
    "another name for the cell",
    "S.G",
    '"pos"',
    walkingBut((level) => ({ won: ({ pos }) => pos === level.goal })),
  ],
  [
    "a field that no level has",
    "S.G",
    'no "end"',
    walkingBut((level) => ({ won: ({ cell }) => cell === level.end })),
  ],
  [
    "a state for a cell",
    "S.G",
    "whole number",
    walkingBut((level) => ({ won: (state) => level.is(state, "goal") })),
  ],
  [
    "a character for a tile",
    "S.G",
    "level.at(cell)",
    walkingBut((level) => ({ won: ({ cell }) => level.is(cell, "G") })),
  ],
  [
    "step's arguments swapped",
    "S.G",
    "step takes",
    walkingBut((level) => ({
      move: ({ cell }, letter) => level.step(letter, cell),
    })),
  ],
  ["no goal in the legend", "S.G", 'no tile "goal"', {
    format: { legend: { ...legend, G: "exit" } },
  }],
  ["no wall in the legend", "S#G/...", 'no tile "wall"', {
    format: { legend: { ...legend, "#": "rock" } },
  }],
  [
    "marks that the format lacks",
    "cS.G",
    "format.marks",
    collectingBut((level) => ({
      won: ({ got }) => got.length === level.marks.length,
    })),
  ],
  [
    "a setting that the header lacks",
    "S.G",
    'no setting "T"',
    walkingBut((level) => ({ limit: level.settings.T })),
  ],
  ["an option that was not declared", "S.G", 'no option "isSlow"', {
    options: [{ name: "slow", values: [true, false], help: "" }],
    ...walkingBut((_, options) => ({ cost: () => options.isSlow ? 2 : 1 })),
  }],
  [
    "a misspelt cost",
    "S.G",
    'did you mean "cost"',
    walkingBut(() => ({ costs: () => 2 })),
  ],
  [
    "cost's second argument taken for a state",
    "SmG",
    "whole number",
    walkingBut((level) => ({
      cost: (_, to) => level.is(to.cell, "mud") ? 3 : 1,
    })),
  ],
  [
    "a Set in the state",
    "cS.G",
    "holds a Set",
    walkingBut((level) => ({ start: { cell: level.start, got: new Set() } })),
  ],
  [
    "a part that a move drops",
    "cS.G",
    'lacks the part "got"',
    collectingBut(() => ({ move: () => ({ cell: 0 }) })),
  ],
  [
    "a part that a move misspells",
    "cS.G",
    'did you mean "got"',
    collectingBut(() => ({ move: (state) => ({ ...state, gots: [0] }) })),
  ],
  [
    "a part whose letters a move swaps",
    "cS.G",
    'did you mean "got"',
    collectingBut(() => ({ move: (state) => ({ ...state, gto: [0] }) })),
  ],
  [
    "a part whose letters the rules swap",
    "cS.G",
    'read the part "gto"',
    collectingBut(() => ({ won: ({ gto }) => gto?.length === 1 })),
  ],
  [
    "a list that is changed, far from the start",
    FAR_COIN,
    "changed the state",
    collectingBut((level) => ({
      move({ cell: from, got }, letter) {
        const cell = level.step(from, letter);
        if (level.is(cell, "coin") && !got.includes(cell)) got.push(cell);
        return isOpen(level, cell) &&
            (got.length > 0 || !level.is(cell, "door"))
          ? { cell, got }
          : "blocked";
      },
    })),
  ],
  ...["cS.G", "c..S.G"].map((
    map,
  ) => [`coins kept outside the state, on ${map}`, map, "outside the state", {
    rules(level) {
      let hasCoin = false;
      return {
        ...walking(level),
        won: ({ cell }) =>
          (hasCoin ||= level.is(cell, "coin")) && cell === level.goal,
      };
    },
  }]),
  ["visited that drops a part", "cSDG", "with visited", {
    rules: collecting,
    visited: ({ cell }) => cell,
  }],
  [
    "visited that goes by cost where time counts",
    "Sm..G/.#.##/...##",
    "cost of 13",
    {
      visited: ({ cell }) => cell,
      ...walkingBut((level) => ({
        start: { cell: level.start, time: 0 },
        move: (state, letter) =>
          state.time < 7
            ? walking(level).move({ ...state, time: state.time + 1 }, letter)
            : "late",
        cost: (_from, _move, to) => level.is(to.cell, "mud") ? 10 : 1,
      })),
    },
  ],
  ["an Infinity where there is a way", "S..G", "heuristic gives Infinity", {
    heuristic: () => ({ cell }) => cell === 1 ? Infinity : 0,
  }],
  ["a bound that is too high", "S..G", "lowerBound gives 9", {
    lowerBound: () => () => 9,
  }],
  ["a tuned solver that is wrong", "S..G", "plain rules", {
    solve: () => ({ moves: 4 }),
  }],
  ["pieces that are not alike", "S..G", "order of", {
    interchangeable: ["pair"],
    ...walkingBut((level) => ({
      start: { cell: level.start, pair: [2, 1] },
      move: ({ cell, pair }) => ({ cell, pair: pair.toReversed() }),
      won: ({ pair }) => pair[0] === 1,
      cost: () => 2,
    })),
  }],
  ["listed moves that are returned", "S.G", "call add", {
    moves: undefined,
    ...walkingBut(() => ({ move: undefined, moves: () => [] })),
  }],
  ["a packing", "S.G", 'unknown name "packing"', { packing: () => ({}) }],
  ["no legend", "S.G", "trial: it needs format.legend", { format: {} }],
  ["rules with no return", "S.G", "rules(level) must return an object", {
    rules() {},
  }],
  ["move with no letters", "S.G", "needs its letters", { moves: undefined }],
  [
    "letters with listed moves",
    "S.G",
    "leave the letters",
    walkingBut(() => ({ moves() {} })),
  ],
  ["costs with no cost", "S.G", "needs cost", { costs: ["pushes", "moves"] }],
  [
    "a limit that is no number",
    "S.G",
    "the limit NaN",
    walkingBut(() => ({ limit: NaN })),
  ],
  ["pieces that the start lacks", "ScG", 'no part "coins"', {
    pieces: { coins: { tile: "coin" } },
  }],
  ["an exit that is no side", "ScG", 'pieces.coins: exit must be "U" or', {
    pieces: { coins: { tile: "coin", exit: "up" } },
  }],
  [
    "a setting that the header lacks",
    "1 3/S.G",
    'settings of format.header: unknown name "fuel"',
    {
      format: {
        legend,
        read: (input) => ({
          rows: input.rows(...input.numbers("rows", "cols")),
          settings: { fuel: 3 },
        }),
      },
    },
  ],
];

for (const [name, map, words, parts] of MISTAKES) {
  Deno.test(`a mistake is named: ${name}`, () => {
    assertThrows(() => solve(levelOf(parts, map)), TypeError, words);
  });
}

Deno.test("a library call that would ignore its argument says so", () => {
  const level = levelOf({}, "S.G");
  const calls = [
    [() => solve(level, { pth: true }), 'unknown name "pth"'],
    [() => astar(level, () => 0), "{ heuristic: yours }"],
    [() => overestimates(level, () => 0), "{ heuristic: yours }"],
    [() => analyze([level]), "levels[0]"],
    [() => toSvg("S.G"), "parseLevel"],
    [() => toText(level, { path: "RR" }), "goes in moves"],
  ];
  for (const [call, words] of calls) assertThrows(call, TypeError, words);
});

Deno.test("an option's default reaches the rules, and a variant gets the user's", () => {
  const paced = levelOf({
    options: [{ name: "pace", values: ["slow", "fast"], help: "" }],
    ...walkingBut((_, { pace }) => ({ cost: () => pace === "slow" ? 2 : 1 })),
  }, "S..G");
  assertEquals([solve(paced).moves, solve(paced, { pace: "fast" }).moves], [
    6,
    3,
  ]);
  const variant = definePuzzle({
    ...mineLabyrinth,
    rules: (level) => ({ ...rulesOf(mineLabyrinth, level) }),
  });
  const { input } = dataFiles.find(({ name }) =>
    name.endsWith("walking-far-is-not-enough")
  );
  assertEquals(
    solve(parseCases(variant, input)[0], { safeDistance: "walk" }).moves,
    13,
  );
});

Deno.test("a variant with another format loses its original's solver", () => {
  const header = [[
    { name: "floors", symbol: "L", limits: [1, 5] },
    ...dating.format.header[0],
  ]];
  const variant = definePuzzle({
    ...dating,
    format: { ...dating.format, header },
  });
  assertEquals(
    solve(parseCases(variant, "1\n2 1 2 2\nY.\nG.\n")[0], { path: true }),
    { moves: null, path: null },
  );
});

for (
  const [name, parts] of Object.entries({
    rules: walkingBut(() => ({ limit: 2 })),
    answer: { noSolution: "NO", answer: (moves) => moves > 2 ? "NO" : "YES" },
  })
) {
  Deno.test(`a limit in ${name} holds everywhere`, () => {
    const level = levelOf(parts, "S..G");
    assertEquals(solve(level, { path: true }), { moves: null, path: null });
    assertEquals([analyze(level).moves, replay(level, "RRR").outcome], [
      null,
      "illegal",
    ]);
    assertEquals(
      new Set(compare(level).map(({ moves }) => moves)),
      new Set([null]),
    );
    assertMatch(toText(level), /No solution\n.*within the\slimit/);
    assertEquals(solve(levelOf(parts, "S.G")).moves, 2);
  });
}

Deno.test("a clock that only does harm ends every search", () => {
  const level = levelOf({
    visited: ({ cell }) => cell,
    ...walkingBut((level) => ({
      start: { cell: level.start, time: 0 },
      move: (state, letter) =>
        walking(level).move({ ...state, time: state.time + 1 }, letter),
    })),
  }, "S.#G");
  assertEquals([solve(level).moves, analyze(level).states], [null, 2]);
  assertEquals(
    new Set(compare(level).map(({ finished }) => finished)),
    new Set([true]),
  );
  assertMatch(toSvg(level), /2 states in 2 layers/);
});

Deno.test("a generated level is the one that its text reads back as", () => {
  const corner = puzzleOf({
    format: {
      legend: { ".": "floor", "#": "wall", S: "start" },
      header: [sizes],
      read(input) {
        const [rows, cols] = input.numbers("rows", "cols");
        return { rows: input.rows(rows, cols), goal: { x: cols, y: rows } };
      },
      write: (level) =>
        [`${level.rows} ${level.cols}`, ...level.toRows()].join("\n"),
    },
  });
  const levels = generateMany(corner).take(30).toArray();
  const answers = parseCases(corner, formatCases(levels)).map((level) =>
    solve(level).moves
  );
  assertEquals(levels.map((level) => solve(level).moves), answers);
  assertEquals(
    testOf(levels, "full").expected,
    answers.map((moves) => `${moves ?? -1}\n`).join(""),
  );
});

Deno.test("a statement says what is printed, or asks the author", () => {
  const printed = (parts) => {
    const text = describeOutput(puzzleOf(parts));
    return text && typeset(text, String, String);
  };
  assertMatch(
    printed({ answer: (n) => `In ${n} steps.` }),
    /print In n steps\., where n is/,
  );
  assertMatch(
    printed({ caseOutput: (line, k) => `Case ${k}: ${line}\n` }),
    /Case k: n and then a blank line/,
  );
  const unknown = [
    (n) => `${n + 1}`,
    (n) => `${n} step${n === 1 ? "" : "s"}`,
    (n) => n > 5000 ? "far" : `${n}`,
    (n, level) => `${n} of ${level.cols}`,
    (_n, _level, path) => path,
  ];
  for (const answer of unknown) {
    assertThrows(
      () => statementOf(puzzleOf({ answer })),
      TypeError,
      "about.output",
    );
    assertMatch(
      printed({
        answer,
        about: { summary: "", rules: [], output: "Print it so." },
      }),
      /Print it so\./,
    );
  }
});
