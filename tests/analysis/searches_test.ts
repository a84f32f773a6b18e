import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import {
  dating,
  definePuzzle,
  type Level,
  parseLevel,
  puzzles,
  replay,
  solve,
  type State,
  StateBudgetError,
} from "fewest";
import {
  astar,
  bfs,
  bidirectional,
  compare,
  greedy,
  idastar,
  overestimates,
  type Problem,
  runSearch,
} from "fewest/analysis";
import { Random } from "../../solvers/engine/random.ts";
import { randomCases } from "../support/random_cases.ts";

/** Checks every report against the known answer. Returns those that finished. */
function checkAll(
  level: Level,
  moves: number | null,
  rules: object,
  more = {},
) {
  const reports = compare(level, { budget: 2000, ...rules, ...more });
  for (const report of reports) {
    const label = `${report.name} on ${JSON.stringify(level.toRows())}`;
    assertEquals(report.optimal, report.name !== "greedy", label);
    if (!report.finished) {
      assertEquals([report.moves, report.expanded], [null, 2000], label);
    } else if (report.optimal || moves === null) {
      assertEquals(report.moves, moves, label);
    } else assert(report.moves! >= moves, label);
    if (report.path === null) continue;
    const played = replay(level, report.path, rules);
    assertEquals([played.outcome, played.moves], ["won", report.moves], label);
  }
  return reports.filter((report) => report.finished);
}

for (const puzzle of puzzles) {
  Deno.test(`${puzzle.name}: every search agrees with the solver`, () => {
    const finishes = new Map<string, number>();
    for (const { level, rules } of randomCases(puzzle, 80, [2, 6])) {
      for (
        const { name } of checkAll(level, solve(level, rules).moves, rules)
      ) {
        finishes.set(name, (finishes.get(name) ?? 0) + 1);
      }
    }
    assertEquals(finishes.size, puzzle.backwards ? 6 : 5);
    for (const [name, times] of finishes) assert(times >= 30, name);
  });

  Deno.test(`${puzzle.name}: the heuristic is admissible, and saves work`, () => {
    let [blind, guided] = [0, 0];
    for (const sides of [[2, 7], [8, 14]]) {
      for (const { level, rules, label } of randomCases(puzzle, 60, sides)) {
        assertEquals(overestimates(level, rules), [], label);
        const [plain, aimed] = compare(level, {
          ...rules,
          searches: [bfs, astar],
        });
        if (plain.moves === null) continue;
        blind += plain.expanded;
        guided += aimed.expanded;
      }
    }
    assert(guided < 0.6 * blind, `${guided} against ${blind}`);
  });
}

/** A graph with costs from 0 to 3, as a puzzle. Node 0 starts. */
function randomGraph(random: Random) {
  const size = random.between(2, 9);
  const edges = Array.from({ length: size }, () =>
    [..."ABC"].map(() => ({
      to: random.chance(0.25) ? -1 : random.below(size),
      cost: random.pick([0, 0, 1, 2, 3]),
    })));
  const nodes = [...edges.keys()];
  const wins = nodes.filter(() => random.chance(0.15));
  const left = nodes.map((node) => wins.includes(node) ? 0 : Infinity);
  for (const _ of nodes) {
    for (const node of nodes) {
      for (const { to, cost } of edges[node]) {
        if (to >= 0) left[node] = Math.min(left[node], cost + left[to]);
      }
    }
  }
  const edge = (cell: number, letter: string) =>
    edges[cell]["ABC".indexOf(letter)];
  const common = {
    name: "graph",
    moves: "ABC",
    format: { legend: { ".": "floor", S: "start", G: "goal" } },
  } as const;
  const plain = definePuzzle({
    ...common,
    rules: () => ({
      start: { cell: 0 },
      won: ({ cell }) => wins.includes(cell),
      move: ({ cell }, letter) =>
        edge(cell, letter).to < 0 ? "no edge" : { cell: edge(cell, letter).to },
      cost: ({ cell }: State, letter: string) => edge(cell, letter).cost,
    }),
    backwards: () => ({
      wins: wins.map((cell) => ({ cell })),
      before: () => nodes.map((cell) => ({ cell })),
    }),
  });
  return { level: parseLevel(plain, "SG".padEnd(size, ".")), left };
}

Deno.test("costs, free circles and inconsistent heuristics", () => {
  for (let seed = 0; seed < 400; seed++) {
    const random = new Random(seed);
    const { level, left } = randomGraph(random);
    const guesses = left.map((cost) => random.pick([0, cost / 2, cost]));
    const heuristic = ({ cell }: State) => guesses[cell];
    const moves = left[0] < Infinity ? left[0] : null;
    assertEquals(
      checkAll(level, moves, {}, { heuristic, budget: 1e6 }).length,
      6,
    );
  }
});

Deno.test("a path of 30,000 moves overflows no stack", () => {
  const level = parseLevel(dating, `Y${".".repeat(29_999)}G`, { period: 1 });
  for (const search of [idastar, bidirectional]) {
    assertEquals(search(level).moves, 30_000);
  }
});

const detour = parseLevel(dating, ["Y..#.", ".#.#.", ".###G", "....."], {
  period: 10,
});

Deno.test("a heuristic that overestimates is named, and promises nothing", () => {
  const heuristic = ({ cell }: State) => cell === 15 ? 50 : 0;
  const lies = overestimates(detour, { heuristic });
  assertEquals(lies[0], {
    state: { cell: 15, phase: 3 },
    estimate: 50,
    actual: 5,
  });
  const [blind, misled] = compare(detour, { heuristic });
  assertEquals([blind.moves, blind.optimal, blind.notes], [8, true, []]);
  assert(misled.moves! > 8 && !misled.optimal);
  assertMatch(misled.notes[0], /row 4, column 1 .* says 50, .* costs 5/);

  const puzzle = definePuzzle({ ...dating, heuristic: () => heuristic });
  const level = parseLevel(puzzle, detour.toRows(), { period: 10 });
  assertEquals(astar(level).notes, misled.notes);
  assert(!idastar(level).optimal);
});

Deno.test("a heuristic that cannot be checked promises nothing", () => {
  const rows = ["YG".padEnd(60, "."), ...Array(59).fill(".".repeat(60))];
  const level = parseLevel(dating, rows, { period: 31 });
  const report = astar(level, { heuristic: () => 1 });
  assertEquals([report.moves, report.optimal], [1, false]);
  assertMatch(report.notes[0], /too many states/);
  assert(astar(level, { heuristic: () => 1, budget: 200_000 }).optimal);
});

function flood({ start, won, successors }: Problem) {
  const paths = new Map([[start, ""]]);
  for (const [from, path] of paths) {
    if (won(from)) return path;
    for (const { letter, state } of successors(from)) {
      if (!paths.has(state)) paths.set(state, path + letter);
    }
  }
  return null;
}

Deno.test("a user's search is counted and traced like the library's", () => {
  const [theirs, ours] = compare(detour, {
    searches: [flood, "bfs"],
    trace: true,
  });
  assertEquals(theirs.toJSON(), {
    ...ours.toJSON(),
    name: "flood",
    optimal: false,
  });
  assertEquals(theirs.trace, ours.trace);
  assertEquals(ours.trace!.length, ours.expanded);
  assertEquals(greedy(detour).trace, undefined);
});

Deno.test("the budget stops any search, even one that catches errors", () => {
  const report = runSearch(detour, (problem) => {
    try {
      for (;;) problem.successors(problem.start);
    } catch {
      return null;
    }
  }, { budget: 7 });
  assertEquals([report.finished, report.expanded], [false, 7]);
  const { expanded } = bfs(detour);
  assert(bfs(detour, { budget: expanded }).finished);
  assert(!bfs(detour, { budget: expanded - 1 }).finished);
  assertThrows(() => bfs(detour, { maxStates: 3 }), StateBudgetError);
});

Deno.test("a user's mistakes get messages that name them", () => {
  const mistakes: [() => unknown, string][] = [
    [() => runSearch(detour, () => "RU"), "move 2 is illegal"],
    [() => runSearch(detour, () => "R"), "does not win"],
    [() => runSearch(detour, () => 8 as never), "returned 8"],
    [
      () => runSearch(detour, (p) => p.won({ ...p.start }) ? "" : null),
      "not the step or a copy",
    ],
    [() => astar(detour, { heuristic: () => NaN }), "gave NaN"],
    [() => bfs(detour, { budget: -1 }), "budget must be"],
    [() => compare(detour, { searches: ["dfs"] }), "there are bfs, astar"],
    [() => bidirectional(parseLevel(puzzles[0], "SE")), "backwards"],
  ];
  for (const [mistake, message] of mistakes) {
    assertThrows(mistake, TypeError, message);
  }
});
