// What each lesson's fixed prose says of its shipped map and its experiments.
// `deno task notebooks --check` asserts it in the kernel, after the last cell.
import { assert, assertEquals } from "@std/assert";
import {
  analyze,
  astar,
  bfs,
  runSearch,
  type SearchReport,
  solve,
} from "fewest/jupyter";
import type { Variables } from "./script.ts";

type Row = Record<string, number>;

/** The first search loses the answer, and the second finds it. */
function cellsAloneFail(value: Variables): void {
  const { moves } = solve(value("level"));
  const [byCell, byState]: SearchReport[] = value("reports");
  assert(moves !== null && byCell.moves !== moves);
  assertEquals(byState.moves, moves);
}

function swipeBo(value: Variables): void {
  cellsAloneFail(value);
  const growth: Row[] = value("growth");
  assert(growth.every(({ keys, bound }) => bound === 30 * 30 * 2 ** keys));
  assert(value("factor") > 1.6 && value("factor") < 2.1);
}

function neverEnd(value: Variables): void {
  cellsAloneFail(value);
  const [sweep, peak]: [Row[], Row] = [value("sweep"), value("peak")];
  assert(peak.reached < 0.25 && sweep.at(-1)!.reached < peak.reached / 5);
  assert(sweep[0].escapes > 0.8 && sweep.at(-1)!.escapes < 0.1);
}

function curling(value: Variables): void {
  cellsAloneFail(value);
  assert(value("states").length > 4);
  const rates: number[] = value("widths").map(value("rate"));
  assert(rates.every((rate) => rate > 1 && rate < 3.5));
}

function dating(value: Variables): void {
  cellsAloneFail(value);
  const [, byPhase, byTime]: SearchReport[] = value("reports");
  assert(byTime.moves === byPhase.moves && byTime.expanded > byPhase.expanded);
  for (const wait of value("waits")) {
    assertEquals(wait["fewest seconds"] === null, wait.period % 2 === 0);
  }
  const [odd, even, ...rest]: Row[] = value("sweep");
  assert(even.solvable < odd.solvable);
  for (const { period, solvable } of rest) {
    assertEquals(solvable, (period % 2 ? odd : even).solvable);
  }
}

function mineLabyrinth(value: Variables): void {
  cellsAloneFail(value);
  const worst = value("worst");
  assert(worst("no corner cover") > 2 * worst("distance on foot"));
}

function stateCounts(value: Variables): void {
  const walkers = ["dating", "mine-labyrinth"];
  for (const { puzzle, reached, bound } of value("largest")) {
    assertEquals(reached / bound > 0.4, walkers.includes(puzzle), puzzle);
    assertEquals(value("busiest")(puzzle) === 0, walkers.includes(puzzle));
    const widths = (value("shapes") as Row[])
      .filter((row) => row.puzzle === puzzle).map((row) => row["mean width"]);
    assertEquals(widths.at(-1) === Math.max(...widths), puzzle === "curling");
  }
  const solvable = value("solvable");
  assert(solvable("curling", 0.3) > solvable("curling", 0));
  assert(solvable("dating", 0.4) > solvable("swipe-bo", 0.4));
}

function rover(value: Variables): void {
  assertEquals(value("illegal")?.reason, "the battery is flat");
  const trips: Row[] = value("trips");
  assert(trips[0]["fewest steps"] > trips.at(-1)!["fewest steps"]);
  const [blind, aimed]: SearchReport[] = value("reports");
  assert(aimed.optimal && aimed.expanded < blind.expanded / 2);
}

function searches(value: Variables): void {
  const [blind, aimed, hasty]: SearchReport[] = value("reports");
  assertEquals(blind.moves, bfs(value("level")).moves);
  const { layers } = analyze(value("level"));
  for (const { expanded } of [blind, bfs(value("level"))]) {
    const nearer = layers.slice(0, blind.moves!).reduce((a, b) => a + b);
    assert(expanded >= nearer && expanded <= nearer + layers[blind.moves!]);
  }
  assertEquals(aimed.moves, astar(value("level")).moves);
  assert(
    hasty.expanded < aimed.expanded && aimed.expanded < blind.expanded / 2,
  );
  assert(hasty.moves! > blind.moves! && value("lies")(4).length > 0);
  const shares = (value("byDensity") as Row[]).map((row) =>
    Object.values(row)[1]
  );
  assert(shares.at(-1)! > 2 * shares[0]);
  assert((value("byPuzzle") as Row[]).every((row) => row.aStar < row.blind));
  const [none, misplaced, manhattan] = value("byGuess");
  assertEquals(none.moves, "gave up");
  assert(manhattan.moves > 0 && manhattan.moves === misplaced.moves);
  assert(3 * manhattan.expanded < misplaced.expanded);
  const byWeight: Row[] = value("byWeight");
  assert(byWeight.every(({ weight, wrong }) => weight > 1 || wrong === 0));
  const [honest, little] = byWeight.filter(({ weight }) => weight >= 1);
  assert(little.work < honest.work && little.wrong > 0);
  assert(byWeight.at(-1)!.wrong > 0.2 && value("greedyWrong") > 0.2);
  const trap = value("trap");
  assert(runSearch(trap, value("greedy")).moves! > solve(trap).moves!);
  const [flood, star, deep, deepStar] = (value("rooms") as Row[]).slice(-4);
  assert(deep.expanded > 50 * flood.expanded);
  assertEquals(star.expanded, deepStar.expanded);
}

function bounds(value: Variables): void {
  const [blind, first, each] = ["blind", "first", "each"].map(value);
  const [most, fewer, least] = [blind, first, each].map((run) =>
    run.search.size
  );
  assert(most > 800_000 && least < 2000);
  assert(fewer < most / 5 && fewer > 10 * least);
  for (const { search, layers } of [blind, first, each]) {
    assertEquals(search.best, solve(value("level")).moves);
    assertEquals(layers.reduce((a: number, b: number) => a + b), search.size);
  }
  const [open, openPairs, deadEnd, deadEndPairs]: Row[] = value("bills");
  assertEquals(openPairs.states, open.states);
  assert(deadEndPairs["all work"] < deadEnd["all work"]);
  for (
    const ratio of [
      openPairs.bytes / open.bytes,
      deadEndPairs.bytes / deadEnd.bytes,
    ]
  ) {
    assert(ratio > 60 && ratio < 100);
  }
  assert(value("complaint").includes("the promise in easier is false"));
}

const CLAIMS: Readonly<Record<string, (value: Variables) => void>> = {
  "1-swipe-bo": swipeBo,
  "2-never-end": neverEnd,
  "3-curling": curling,
  "4-dating": dating,
  "5-mine-labyrinth": mineLabyrinth,
  "6-state-counts": stateCounts,
  "7-your-own-puzzle": rover,
  "8-comparing-searches": searches,
  "9-where-bounds-come-from": bounds,
};

export const LESSONS: readonly string[] = Object.keys(CLAIMS);

/** Any notebook that is no lesson is its user's own, and claims nothing. */
export function checkClaims(file: string, value: Variables): void {
  CLAIMS[file.replace(/\.ipynb$/, "")]?.(value);
}
