import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import {
  curling,
  dating,
  definePuzzle,
  mineLabyrinth,
  parseLevel,
  puzzles,
  replay,
  rulesOf,
  solve,
  solveDating,
  solveMineLabyrinth,
  StateBudgetError,
  swipeBo,
} from "fewest";
import { analyze, searchLayers, shortestPaths } from "fewest/analysis";
import { toText } from "fewest/render";
import { familiesOf, generate } from "fewest/testing";
import { Random } from "../../solvers/engine/random.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import { StateInterner } from "../../solvers/engine/states.ts";

// deno-lint-ignore no-explicit-any
type Loose = any;

const legend = { ".": "floor", S: "start", G: "goal" };

/** A level of `width` cells in a row, under rules that may be anything. */
function levelWith(rules: Loose, record: Loose = {}, width = 4) {
  const puzzle = definePuzzle(
    {
      name: "trial",
      moves: "AB",
      format: { legend },
      rules: () => rules,
      ...record,
    },
  );
  return parseLevel(puzzle, "S".padEnd(width - 1, ".") + "G");
}

const walker = {
  start: { cell: 0 },
  move: ({ cell }: Loose) => ({ cell: cell + 1 }),
  won: ({ cell }: Loose) => cell === 3,
};

Deno.test("states are the same just when their parts are equal", () => {
  const alike = [
    [{ a: 1, b: [2, 3] }, { b: [2, 3], a: 1 }],
    [{ a: 1 }, { a: 1, b: undefined }, { b: undefined, a: 1 }],
    [{ b: 1 }],
    [{ a: [1] }],
    [{ a: "1" }],
    [{ a: true }],
    [{ a: null }],
    [{ a: 1.5 }],
    [{ a: -1 }],
    [{ a: 2 ** 30 }],
    [{ a: 2 ** 32 + 1 }],
    [{ a: 1n }],
    [{ a: [[1], []] }],
    [{ a: [[], [1]] }],
    [{ a: { x: 1, y: 2 } }, { a: { y: 2, x: 1 } }],
    [{ a: [["x", 1], ["y", 2]] }],
    ...Array.from({ length: 40 }, (_, i) => [{ a: `${i}!` }, { a: `${i}!` }]),
  ];
  const all = alike.flat();
  const table = new StateInterner().reset(new StateSpace(levelWith(walker)));
  const numbers = all.map((parts) =>
    table.intern({ cell: 1, ...parts } as Loose)
  );
  assertEquals(numbers, alike.flatMap((group, i) => group.map(() => i)));
  alike.forEach(([parts], i) =>
    assertEquals(table.open(i), { cell: 1, ...parts } as Loose)
  );
});

Deno.test("costs, free moves and wins agree with brute force", () => {
  const random = new Random(3);
  const answers = new Set();
  for (let round = 0; round < 400; round++) {
    // Free moves lead only forwards, so that paths can be counted.
    const moves = Array.from({ length: 7 }, (_, from) =>
      [..."ABC"].map(() => {
        const to = random.below(8);
        const cost = random.between(to > from ? 0 : 1, 4);
        return random.chance(0.25) ? undefined : { to, cost };
      }));
    const edge = (cell: number, letter: string) =>
      moves[cell]["ABC".indexOf(letter)];
    const wins: [number, string][] = [];
    const least = new Map<number, number>();
    const explore = (trail: number[], paid: number, path: string) => {
      const cell = trail.at(-1)!;
      if (cell === 7) return wins.push([paid, path]);
      least.set(cell, Math.min(paid, least.get(cell) ?? paid));
      for (const letter of "ABC") {
        const { to = cell, cost = 0 } = edge(cell, letter) ?? {};
        if (trail.includes(to)) continue;
        explore([...trail, to], paid + cost, path + letter);
      }
    };
    explore([0], 0, "");
    const fewest = wins.length ? Math.min(...wins.map(([paid]) => paid)) : null;
    const paths = wins.filter(([paid]) => paid === fewest).map(([, p]) => p);
    const layers = Array(Math.max(...least.values()) + 1).fill(0);
    for (const paid of least.values()) layers[paid]++;
    const plain = {
      start: { cell: 0 },
      move: ({ cell }: Loose, letter: string) =>
        edge(cell, letter) ? { cell: edge(cell, letter)!.to } : "no",
      cost: ({ cell }: Loose, letter: string) => edge(cell, letter)!.cost,
      won: ({ cell }: Loose) => cell === 7,
    };
    const listed = {
      ...plain,
      move: undefined,
      moves({ cell }: Loose, add: Loose) {
        for (const letter of "ABC") {
          if (edge(cell, letter)) {
            add(letter, { cell: edge(cell, letter)!.to });
          }
        }
      },
    };
    for (const rules of [plain, listed]) {
      const level = levelWith(rules, {
        moves: rules === plain ? "ABC" : undefined,
      }, 8);
      const joined = (path: string) => path.replaceAll(" ", "");
      const { moves: found, path } = solve(level, { path: true });
      const analysis = analyze(level);
      assertEquals([found, analysis.moves], [fewest, fewest]);
      assertEquals(analysis.layers, layers);
      assertEquals([...searchLayers(level)].map((l) => l.length), layers);
      assertEquals(analysis.shortestPaths, BigInt(paths.length));
      assertEquals([...shortestPaths(level)].map(joined), paths);
      if (path === null) continue;
      assert(paths.includes(joined(path!)));
      assertEquals(replay(level, path!).moves, fewest);
    }
    answers.add(fewest);
  }
  assert(answers.has(null) && answers.has(0) && answers.size > 8);
});

Deno.test("free moves may circle, and the count then says so", () => {
  const level = levelWith({
    ...walker,
    move: ({ cell }: Loose, letter: string) => ({
      cell: letter === "A" ? cell + 1 : Math.max(0, cell - 1),
    }),
    cost: (_: Loose, __: string, to: Loose) => Number(to.cell === 3),
  });
  const { moves, notes } = analyze(level);
  assertEquals([solve(level).moves, moves], [1, 1]);
  assertEquals([...shortestPaths(level)], ["AAA"]);
  assertMatch(notes[0], /round in circles/);
});

Deno.test("a level may be won at the start, or at a very great cost", () => {
  const won = levelWith({ ...walker, won: () => true });
  assertEquals(solve(won, { path: true }), { moves: 0, path: "" });
  const dear = levelWith({ ...walker, cost: () => 2e9 });
  assertEquals(solve(dear).moves, 6e9);
  assertEquals(analyze(dear).layerCosts, [0, 2e9, 4e9]);
});

Deno.test("a search keeps its budget, and says how to raise it", () => {
  const counter = (more: (n: number) => object) =>
    levelWith({
      start: { cell: 0, n: 0, ...more(0) },
      move: ({ n }: Loose) => ({ cell: 0, n: n + 1, ...more(n + 1) }),
      won: ({ n }: Loose) => n === 500,
    });
  const light = counter(() => ({}));
  assertEquals(solve(light, { maxStates: 500 }).moves, 500);
  const options = { maxStates: 499 };
  assertThrows(() => solve(light, options), StateBudgetError, "--max-states");
});

Deno.test("a mistake in the rules is named", () => {
  const sorts = ({ cell, list }: Loose) => ({ cell, list: list.sort() });
  const mistakes: [Loose, string][] = [
    [undefined, "must return an object"],
    [{ ...walker, won: undefined }, "no won"],
    [{ ...walker, start: { cell: -1 } }, 'start is {"cell":-1}'],
    [{ ...walker, move: () => undefined }, "return the reason"],
    [{ ...walker, move: () => ({ cell: -1 }) }, "on the map"],
    [{ ...walker, move: () => ({ cell: 0.5 }) }, "on the map"],
    [{ ...walker, move: () => ({ cell: 1, n: NaN }) }, '"n" holds NaN'],
    [{ ...walker, move: () => ({ cell: 1, n: new Set() }) }, "holds a Set"],
    [{ ...walker, move: (s: Loose) => (s.cell++, s) }, "changed the state"],
    [{ ...walker, start: { cell: 0, list: [2, 1] }, move: sorts }, "changed"],
    [{ ...walker, start: { cell: 0, time: 0 } }, 'lacks the part "time"'],
    [{ ...walker, cost: () => "1" }, 'is "1"'],
    [{ ...walker, won: () => {} }, "true or false"],
    [{ ...walker, cost: () => 1.5 }, "whole number"],
    [{ ...walker, cost: () => -1 }, "whole number"],
  ];
  for (const [rules, words] of mistakes) {
    assertThrows(() => solve(levelWith(rules)), Error, words);
    assertThrows(() => analyze(levelWith(rules)), Error, words);
  }
});

Deno.test("a mistake in the record is named", () => {
  const mistakes: [Loose, string][] = [
    [{ name: "" }, "needs a name"],
    [{ moves: ["U"] }, "capital letters"],
    [{ freeMoves: "X" }, "free move X"],
    [{ rules: walker }, "rules must be a function"],
    [{ format: undefined }, "legend"],
    [{ no_solution: "0" }, 'did you mean "noSolution"'],
    [{ noSolution: -1 }, "of type string"],
    [{ framing: "zeros" }, "inside format"],
    [{ cost: () => 2 }, "rules(level) returns"],
    [{ about: { summary: "", rules: "" } }, "array of paragraphs"],
  ];
  for (const [record, words] of mistakes) {
    assertThrows(() => levelWith(walker, record), TypeError, words);
  }
});

Deno.test("an option is never ignored in silence", () => {
  const level = parseLevel(dating, ".Y#G", { period: 3 });
  const ends = { start: { x: 1, y: 1 }, goal: { x: 2, y: 1 } };
  const mine = parseLevel(mineLabyrinth, "..", ends);
  assertEquals(solveDating(level, { period: 3 }).moves, 4);
  assertEquals(solveMineLabyrinth(mine, ends).moves, 1);
  const calls: [() => unknown, string][] = [
    [() => solveDating(level, { period: 4 }), "has its own, 3"],
    [() => solveMineLabyrinth(mine, { goal: ends.start }), "has its own"],
    [() => solve(mine, { safe_distance: "walk" } as Loose), '"safeDistance"'],
    [
      () => replay(mine, "R", { distance: "walk" } as Loose),
      'unknown name "distance"',
    ],
    [() => analyze(level, { max_states: 5 } as Loose), '"maxStates"'],
    [() => analyze(level, { maxStates: NaN }), "maxStates must"],
  ];
  for (const [call, words] of calls) assertThrows(call, TypeError, words);
});

Deno.test("a copy of a puzzle keeps all that the puzzle has", () => {
  for (const puzzle of puzzles) {
    const copy = definePuzzle({ ...puzzle, name: "copy" });
    assertEquals([copy.solve, copy.insight], [puzzle.solve, puzzle.insight]);
    assertEquals(familiesOf({ ...puzzle }), familiesOf(puzzle));
    assertEquals(
      analyze(generate({ ...puzzle })).toJSON(),
      analyze(generate(puzzle)).toJSON(),
    );
  }
});

Deno.test("a variant is never answered by its original's solver", () => {
  const patient = {
    ...dating,
    moves: "UDLRW",
    rules(level: Loose) {
      const usual = rulesOf(dating, level);
      return {
        ...usual,
        move: (state: Loose, letter: string) =>
          letter === "W"
            ? { ...state, phase: (state.phase + 1) % level.settings.period }
            : usual.move(state, letter),
      };
    },
  };
  for (const variant of [definePuzzle(patient), patient as Loose]) {
    const level = parseLevel(variant, "Y#G", { period: 3 });
    assertEquals(solve(level, { path: true }), { moves: 4, path: "WWRR" });
    assertMatch(toText(level), /time mod 3 = 2/);
  }
  const downOnly = parseLevel({ ...curling, moves: "D" }, "203");
  assertEquals(solve(downOnly).moves, null);
  assertMatch(analyze(downOnly).reasons[0], /^The start leads to 1 state/);
});

Deno.test("a variant with other states gets no hints that it cannot fill", () => {
  const level = parseLevel(
    definePuzzle({ ...swipeBo, rules: () => walker }),
    "SK.E",
  );
  assertMatch(toText(level), /^1 U to row 1, column 2$/m);
});

Deno.test("solving drops a state that the heuristic calls lost, and trusts no more", () => {
  const trap = {
    start: { cell: 0, n: 0 },
    move: ({ cell, n }: Loose, letter: string) =>
      letter === "A" && n === 0
        ? { cell: cell + 1, n }
        : { cell, n: 2 * n + 1 + +(letter === "A") },
    won: ({ cell }: Loose) => cell === 19,
  };
  const heuristic = () => ({ n }: Loose) => n > 0 ? Infinity : 1000;
  const options = { maxStates: 100 };
  assertEquals(solve(levelWith(trap, { heuristic }, 20), options).moves, 19);
  assertThrows(() => solve(levelWith(trap, {}, 20), options), StateBudgetError);
});

Deno.test("solving remembers only what `visited` keeps", () => {
  const clocked = {
    start: { cell: 0, time: 0 },
    move: ({ cell, time }: Loose, letter: string) => ({
      cell: letter === "A" ? Math.min(cell + 1, 2) : 0,
      time: time + 1,
    }),
    won: ({ cell }: Loose) => cell === 3,
  };
  const solved = (record: object, rules = clocked) =>
    solve(levelWith(rules, record), { maxStates: 99 }).moves;
  const visited = ({ cell }: Loose) => cell;
  assertEquals(solved({ visited }), null);
  assertEquals(
    solved({ visited }, { ...clocked, won: ({ cell }) => cell === 2 }),
    2,
  );
  assertThrows(() => solved({}), StateBudgetError);
  assertThrows(() => solved({ visited: () => [] }), TypeError, "visited gave");
});

Deno.test("a tile that the legend lacks is named", () => {
  const level = levelWith(walker);
  assertEquals([level.is(0, "start"), level.is(0, "goal")], [true, false]);
  for (const tile of ["wall", "walls", "S"]) {
    assertThrows(() => level.is(1, tile), TypeError, `no tile "${tile}"`);
    assertThrows(() => level.cellsOf(tile), TypeError, "has floor");
  }
});

Deno.test("a variant's borrowed statement says that it is borrowed", () => {
  const once = definePuzzle({ ...dating, moves: "UDL" });
  const [caveat, ...rest] = once.about!.rules;
  assertMatch(caveat, /variant with no statement of its own/);
  assertEquals(rest, dating.about!.rules);
  assertEquals(definePuzzle({ ...once, moves: "UD" }).about, once.about);
  assertEquals(definePuzzle({ ...dating, name: "same" }).about, dating.about);
  const about = { summary: "its own", rules: [] };
  assertEquals(definePuzzle({ ...dating, moves: "U", about }).about, about);
});

Deno.test("misshapen options and limits are named", () => {
  const define = (part: Loose) => () => definePuzzle({ ...dating, ...part });
  assertThrows(define({ options: { heavy: false } }), TypeError, "an array");
  assertThrows(define({ judge: { time: 1 } }), TypeError, "takes seconds");
  assertEquals(define({ judge: {} })().name, "dating");
});
