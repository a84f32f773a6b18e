// @ts-nocheck: the rules here are graphs.
// The search against Bellman and Ford's, on seeded graphs, under awkward bounds and costs.
import { assert, assertEquals, assertThrows } from "@std/assert";
import {
  definePuzzle,
  parseLevel,
  replay,
  solve,
  StateBudgetError,
} from "fewest";
import { analyze, compare } from "fewest/analysis";
import { toText } from "fewest/render";
import { Random } from "../../solvers/engine/random.ts";
import { Search } from "../../solvers/engine/search.ts";
import { guidesOf, solveLevel } from "../../solvers/engine/solve.ts";
import { StateSpace } from "../../solvers/engine/space.ts";

const LETTERS = "ABC";

/** For each node, an edge for each letter. The last node wins. */
function graphOf(random, size, cost, reach = size) {
  return Array.from({ length: size }, (_, from) =>
    [...LETTERS].map(() => ({
      to: Math.abs(from + random.between(-reach, reach)) % size,
      cost: cost(),
    })));
}

function levelOf(edges, parts = {}, limit = Infinity) {
  const edge = ({ n }, letter) => edges[n][LETTERS.indexOf(letter)];
  const puzzle = definePuzzle({
    name: "graph",
    moves: LETTERS,
    format: { legend: { ".": "floor" } },
    rules: () => ({
      start: { n: 0 },
      move: (state, letter) => ({ n: edge(state, letter).to }),
      cost: (state, letter) => edge(state, letter).cost,
      won: ({ n }) => n === edges.length - 1,
      limit,
    }),
    ...parts,
  });
  return parseLevel(puzzle, ".");
}

/** Each node's least cost to the win, as a list of costs in order. */
function costsLeft(edges) {
  const zero = [edges[0][0].cost].flat().map(() => 0);
  const left = edges.map((_, n) => n === edges.length - 1 ? zero : undefined);
  for (let changed = true; changed;) {
    changed = false;
    for (let n = edges.length - 2; n >= 0; n--) {
      for (const { to, cost } of edges[n]) {
        const total = left[to]?.map((rest, i) => rest + [cost].flat()[i]);
        const at = total?.findIndex((part, i) => part !== left[n]?.[i]) ?? -1;
        if (at < 0 || total[at] > left[n]?.[at]) continue;
        [left[n], changed] = [total, true];
      }
    }
  }
  return left;
}

/** A bound that is never too high, but may fall by far more than a move costs. */
function erraticBound(random, left) {
  const guesses = left.map((costs) =>
    costs
      ? random.pick([0, costs[0], random.between(0, costs[0])])
      : random.pick([0, Infinity])
  );
  return () => ({ n }) => guesses[n];
}

Deno.test("an inconsistent bound changes no answer", () => {
  const random = new Random(1);
  const answers = new Set();
  for (let round = 0; round < 300; round++) {
    const edges = graphOf(random, 40, () => random.between(0, 9), 6);
    const left = costsLeft(edges);
    const level = levelOf(edges, { lowerBound: erraticBound(random, left) });
    // With no check behind it, which would turn a wrong answer into an error.
    assertEquals(solveLevel(level).moves, left[0]?.[0] ?? null);
    answers.add(left[0]?.[0]);
  }
  assert(answers.has(undefined) && answers.size > 20);
});

Deno.test("nor does it once memory is full, and the search goes depth first", () => {
  const random = new Random(2);
  let deepened = 0;
  for (let round = 0; round < 300; round++) {
    // A corridor nearly fills the memory, which so runs out early in the graph beyond.
    const corridor = random.between(850, 870);
    const edges = [
      ...Array.from(
        { length: corridor },
        (_, n) => Array(3).fill({ to: n + 1, cost: 0 }),
      ),
      ...graphOf(random, 80, () => random.pick([1, 2, 40]), 6)
        .map((moves) =>
          moves.map(({ to, cost }) => ({ to: to + corridor, cost }))
        ),
    ];
    const left = costsLeft(edges);
    if (!left[0]) continue;
    // A win that is nearly the best, to be taken if any better way is put off.
    edges[0][0] = { to: edges.length - 1, cost: left[0][0] + 1 };
    const lowerBound = erraticBound(
      random,
      left.map((costs, n) => n < corridor || random.chance(0.5) ? [0] : costs),
    );
    const space = new StateSpace(levelOf(edges, { lowerBound }));
    const search = new Search(space, {
      ...guidesOf(space),
      maxStates: 1000,
      deepening: "until stopped",
    });
    assertEquals(search.run(), left[0][0]);
    assertEquals(replay(space.level, search.path()).moves, left[0][0]);
    deepened += Number(search.probe !== undefined);
  }
  assert(deepened > 75, `${deepened}`);
});

Deno.test("a bound that is exact but for rounding is not too high", () => {
  const random = new Random(3);
  for (let round = 0; round < 200; round++) {
    const edges = graphOf(random, 30, () => random.between(1, 3), 5);
    const left = costsLeft(edges).map((costs) => costs?.[0] ?? Infinity);
    // Three tenths, times ten, is 3.0000000000000004.
    const level = levelOf(edges, {
      lowerBound: () => ({ n }) => left[n] * 0.1 * 10,
    });
    assertEquals(solve(level).moves ?? Infinity, left[0]);
  }
});

Deno.test("costs in order are exact, however large each is", () => {
  const random = new Random(4);
  const SIZES = [3, 20_000, 2 ** 26, 2 ** 32 - 1];
  for (let round = 0; round < 200; round++) {
    const costs = ["first", "second", "third", "fourth"].slice(
      0,
      random.between(2, 4),
    );
    const sizes = costs.map(() => random.pick(SIZES));
    const edges = graphOf(
      random,
      20,
      () => sizes.map((most) => random.pick([0, 1, most - 1, most])),
      4,
    );
    const left = costsLeft(edges);
    const bounded = round % 2 ? { lowerBound: erraticBound(random, left) } : {};
    const level = levelOf(edges, { costs, ...bounded });
    const expected = left[0] &&
      Object.fromEntries(costs.map((name, i) => [name, left[0][i]]));
    const solution = solve(level, { path: true });
    assertEquals([solution.costs, analyze(level).costs], [expected, expected]);
    if (!expected) continue;
    assertEquals(replay(level, solution.path).costs, expected);
    const atLimit = (limit) => solve(levelOf(edges, { costs }, limit)).costs;
    assertEquals([atLimit(expected.first), atLimit(expected.first - 1)], [
      expected,
      undefined,
    ]);
  }
});

Deno.test("a large later cost is replayed, compared and drawn", () => {
  const toll = { to: 0, cost: [1, 1e9] };
  const level = levelOf([
    [toll, { ...toll, to: 1 }, { to: 2, cost: [3, 0] }],
    Array(3).fill({ ...toll, to: 2 }),
    [],
  ], { costs: ["steps", "toll"] });
  assertEquals(replay(level, "A".repeat(50_000)).costs, {
    steps: 50_000,
    toll: 5e13,
  });
  for (
    const { costs } of compare(level, { searches: ["bfs", "astar", "iddfs"] })
  ) {
    assertEquals(costs, { steps: 2, toll: 2e9 });
  }
  assert(toText(level).includes("2 steps and 2,000,000,000 toll"));
});

Deno.test("the budget counts the queue, and what a listener holds", () => {
  const tree = (cost) =>
    new StateSpace(levelOf([], {
      rules: () => ({
        start: { n: 1 },
        move: ({ n }, letter) => ({ n: 3 * n + LETTERS.indexOf(letter) }),
        cost: (_from, _move, { n }) => cost(n),
        won: () => false,
      }),
    }));
  const bytesPerState = (cost) => {
    const search = new Search(tree(cost), { maxStates: 20_000 });
    assertThrows(() => search.run(), StateBudgetError);
    return search.bytes / search.size;
  };
  // Where costs seldom tie, each waiting state has a bucket of its own.
  assert(
    bytesPerState((n) => Math.imul(n, 2654435761) >>> 2) >
      5 * bytesPerState(() => 1),
  );
  const listener = { bytes: 2 ** 30, expanding() {}, moved() {} };
  assertThrows(
    () => new Search(tree(() => 1), { listener }).run(),
    StateBudgetError,
    "640 MB",
  );
});

Deno.test("any number will do as a key of visited", () => {
  const random = new Random(5);
  const keys = [
    (n) => n << 12 | 5,
    (n) => -n,
    (n) => n / 7,
    (n) => n * 2 ** 40,
    (n) => `${n}`,
  ];
  for (const key of keys) {
    const edges = graphOf(random, 200, () => random.between(1, 9), 30);
    const level = levelOf(edges, { visited: ({ n }) => key(n) });
    assertEquals(analyze(level).layers, analyze(levelOf(edges)).layers);
  }
});
