// @ts-nocheck: the states here are as odd as JavaScript allows.
// A state comes back from the engine as it went in, and equal states are one.
import { assert, assertEquals, assertThrows } from "@std/assert";
import { definePuzzle, parseLevel, replay, solve } from "fewest";
import { analyze, compare, searchLayers } from "fewest/analysis";
import { Random } from "../../solvers/engine/random.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import { StateInterner } from "../../solvers/engine/states.ts";

const levelOf = (rules, parts = {}, map = "....") =>
  parseLevel(
    definePuzzle({
      name: "trial",
      moves: "AB",
      format: { legend: { ".": "floor" } },
      rules: () => rules,
      ...parts,
    }),
    map,
  );

const NAMES = [
  "a",
  "b",
  "constructor",
  "toString",
  "__proto__",
  "a,b",
  'x"y',
  "",
  "7",
];
const ATOMS = [
  0,
  1,
  -1,
  254,
  255,
  65535,
  2 ** 30,
  -(2 ** 30) - 1,
  0.5,
  Infinity,
  "",
  "1",
  true,
  false,
  null,
  1n,
];

/** Shows all that the rules could see of a value; with `sorted`, less the keys' order. */
function shown(value, sorted = false) {
  if (Array.isArray(value)) {
    return `[${value.map((one) => shown(one, sorted))}]`;
  }
  if (typeof value !== "object" || !value) return `${typeof value} ${value}`;
  const parts = Object.entries(value).map(([key, part]) =>
    `${JSON.stringify(key)}: ${shown(part, sorted)}`
  );
  return `${value instanceof Object ? "" : "bare "}{${
    sorted ? parts.sort() : parts
  }}`;
}

function oddValue(random, depth = 0) {
  const many = (make) => Array.from({ length: random.below(3) }, make);
  switch (random.below(depth > 1 ? 2 : 5)) {
    case 0:
      return random.pick(ATOMS);
    case 1:
      // As long as a packed list, and with the items that end its range.
      return Array.from(
        { length: 4 },
        () => random.pick([255, 255, 255, 0, 256]),
      );
    case 2:
      return many(() => oddValue(random, depth + 1));
    default: {
      const object = Object.fromEntries(
        many(() => [random.pick(NAMES), oddValue(random, depth + 1)]),
      );
      return random.chance(0.2) ? Object.setPrototypeOf(object, null) : object;
    }
  }
}

/** An equal value, with the keys of every object in a new order. */
function shuffled(value, random) {
  if (Array.isArray(value)) return value.map((one) => shuffled(one, random));
  if (typeof value !== "object" || !value) return value;
  const entries = Object.entries(value).map((
    [key, part],
  ) => [key, shuffled(part, random)]);
  return Object.setPrototypeOf(
    Object.fromEntries(random.shuffled(entries)),
    Object.getPrototypeOf(value),
  );
}

/** A start, and then states that have its parts and perhaps others. */
function oddStates(random, count) {
  const names = random.shuffled(NAMES).slice(0, random.between(1, 3));
  const start = Object.fromEntries(
    names.map((
      name,
    ) => [name, random.chance(0.5) ? [0, 1, 2, 3] : oddValue(random)]),
  );
  const states = [start];
  while (states.length < count) {
    const changed = {
      ...random.pick(states),
      [random.pick(NAMES)]: oddValue(random),
    };
    states.push(
      random.chance(0.3) ? shuffled(random.pick(states), random) : changed,
    );
  }
  return states;
}

Deno.test("odd states come back as they went in, and equal ones are one", () => {
  const random = new Random(1);
  const interner = new StateInterner();
  let merged = 0;
  for (let round = 0; round < 300; round++) {
    const states = oddStates(random, 60);
    interner.reset(
      new StateSpace(levelOf({
        start: states[0],
        move: () => "no",
        won: () => false,
      })),
    );
    const firsts = new Map();
    const add = (state) => {
      const key = shown(state, true);
      if (!firsts.has(key)) firsts.set(key, [firsts.size, shown(state)]);
      else merged += Number(firsts.get(key)[1] !== shown(state));
      assertEquals(interner.intern(state), firsts.get(key)[0], key);
    };
    states.slice(0, 20).forEach(add);
    // What is forgotten leaves no trace.
    const checkpoint = interner.checkpoint();
    for (const state of states.toReversed()) interner.intern(state);
    interner.truncate(checkpoint);
    states.forEach(add);
    for (const [id, text] of firsts.values()) {
      assertEquals(shown(interner.open(id)), text);
      assert(interner.isIntact(interner.open(id), id));
    }
  }
  assert(merged > 100);
});

Deno.test("a search over odd states finds what one over their numbers does", () => {
  const random = new Random(2);
  const answers = new Set();
  for (let round = 0; round < 150; round++) {
    const states = [
      ...new Map(
        oddStates(random, 30).map((state) => [shown(state, true), state]),
      ).values(),
    ];
    const numbers = new Map(states.map((state, n) => [shown(state), n]));
    const edges = states.map(() => ({
      A: random.below(states.length),
      B: random.below(states.length),
    }));
    const last = states.length - 1;
    const plain = levelOf({
      start: { n: 0 },
      move: ({ n }, letter) => ({ n: edges[n][letter] }),
      won: ({ n }) => n === last,
    });
    const odd = levelOf({
      start: states[0],
      move: (state, letter) => states[edges[numbers.get(shown(state))][letter]],
      won: (state) => numbers.get(shown(state)) === last,
    });
    const { moves, path } = solve(odd, { path: true });
    assertEquals({ moves, path }, solve(plain, { path: true }));
    assertEquals(analyze(odd).toJSON(), analyze(plain).toJSON());
    assertEquals(compare(odd, { searches: ["bfs"] })[0].moves, moves);
    if (path) assertEquals(replay(odd, path).outcome, "won");
    answers.add(moves);
  }
  assert(answers.has(null) && answers.size > 5);
});

Deno.test("a part may become anything, and parts may come and go", () => {
  const steps = [
    { gate: [1, 2], time: 0, held: undefined },
    { gate: -1, time: 1, item: 3 },
    { time: 2, gate: { open: undefined }, held: [undefined, 1] },
    { gate: "gone", time: 3, held: undefined },
  ];
  const level = levelOf({
    start: steps[0],
    move: ({ time }) => steps[time + 1] ?? "the end",
    won: () => false,
  });
  assertEquals(
    [...searchLayers(level)].flat().map((state) => shown(state)),
    steps.map((state) => shown(state)),
  );
});

Deno.test("alike pieces may be objects, with their keys in any order", () => {
  const level = levelOf({
    start: { pieces: [{ x: 0, y: 0 }, { x: 0, y: 0 }] },
    move({ pieces }, letter) {
      const i = "AB".indexOf(letter), { x, y } = pieces[i];
      return x === 3
        ? "the end"
        : { pieces: pieces.with(i, i ? { y, x: x + 1 } : { x: x + 1, y }) };
    },
    won: ({ pieces }) => pieces.every(({ x }) => x === 3),
  }, { interchangeable: ["pieces"] });
  // Of the ten unordered pairs of 0 to 3, one is the win.
  assertEquals([solve(level).moves, analyze(level).states], [6, 9]);
});

Deno.test("rules that go by the order of keys are told so", () => {
  const level = levelOf({
    start: { got: {}, rang: false },
    move: ({ got }, letter) =>
      Object.keys(got).length < 2
        ? { got: { ...got, [letter]: 1 }, rang: false }
        : { got, rang: true },
    won: ({ got, rang }) => rang && Object.keys(got).join("") === "BA",
  });
  assertThrows(() => solve(level), TypeError, "order of an object's keys");
  assertThrows(() => analyze(level), TypeError, "order of an object's keys");
});

Deno.test("listed moves may change a list and change it back", () => {
  const level = levelOf({
    start: { counts: Array(200).fill(0) },
    moves({ counts }, add) {
      counts[0]++;
      add("up", { counts });
      counts[0]--;
    },
    won: ({ counts }) => counts[0] === 3,
  }, { moves: undefined });
  assertEquals(solve(level, { path: true }), { moves: 3, path: "up up up" });
});

Deno.test("a new part may be named almost as one of the start's is", () => {
  for (const [old, added] of [["door1", "door11"], ["x", "xs"], ["ab", "ba"]]) {
    const level = levelOf({
      start: { [old]: true },
      move: (state) => ({ ...state, [added]: true }),
      won: (state) => added in state,
    });
    assertEquals(solve(level).moves, 1);
  }
});

Deno.test("alike pieces that stop being numbers need not be comparable", () => {
  for (const odd of [{ toString: 2 }, Object.create(null)]) {
    const level = levelOf({
      start: { items: [1, 2] },
      move: () => ({ items: [1, odd] }),
      won: () => false,
    }, { interchangeable: ["items"] });
    assertEquals(analyze(level).states, 2);
  }
});
