// One file for each puzzle at the statement's largest size. Densities are mixed,
// and in every fourth case the goal is walled off.
import type { Level, Puzzle } from "fewest";
import { sideLimits } from "../../solvers/engine/legend.ts";
import { Random } from "../../solvers/engine/random.ts";
import { MapSketch } from "../../solvers/format/sketch.ts";
import { swipeBoRules } from "../../solvers/swipe_bo/puzzle.ts";

/** Draws the nth case on a square of floor, as large as the statement allows. */
type MapMaker = (sketch: MapSketch, random: Random, n: number) => void;

function framedField(sketch: MapSketch, random: Random, density: number): void {
  sketch.wallWhere((r, c) =>
    sketch.isOnBorder(r * sketch.cols + c) || random.chance(density)
  );
}

function wallOffGoal(sketch: MapSketch, radius: number): void {
  const { goal, cols } = sketch;
  const [row, col] = [Math.floor(goal / cols), goal % cols];
  sketch.wallWhere((r, c) => Math.abs(r - row) + Math.abs(c - col) <= radius);
}

/** The cells where Bo can rest, and from which he can return to the start. */
function roundTrips(level: Level): number[] {
  const rules = swipeBoRules(level);
  const sources = new Map<number, number[]>([[level.start, []]]);
  for (const cell of sources.keys()) {
    for (const letter of level.puzzle.moves) {
      const next = rules.move({ cell, keys: [] }, letter);
      if (!next || typeof next === "string") continue;
      if (!sources.has(next.cell)) sources.set(next.cell, []);
      sources.get(next.cell)!.push(cell);
    }
  }
  const homing = new Set([level.start]);
  for (const cell of homing) {
    for (const source of sources.get(cell)!) homing.add(source);
  }
  return [...homing];
}

const swipeBoCase: MapMaker = (sketch, random, n) => {
  const { cols: side, cells, alphabet: { floor, wall, mark } } = sketch;
  const inner = (gap: number): number => random.between(gap, side - 1 - gap);
  let stops: number[] = [];
  while (stops.length < 200) {
    cells.fill(floor);
    sketch.start = sketch.goal = -1;
    framedField(sketch, random, 0.04 * (n % 5 + 1));
    for (let i = 0; i < side * side / 200; i++) {
      sketch.put(inner(1), inner(1), random.pick("UDLR"));
    }
    sketch.place("start", inner(side / 4) * side + inner(side / 4));
    cells[sketch.start + side] = wall;
    sketch.place("goal", side + 1);
    stops = random.shuffled(roundTrips(sketch.toLevel()!));
  }
  sketch.place("start", stops[0]);
  sketch.place("goal", n % 4 === 3 ? inner(2) * side + inner(2) : stops[1]);
  if (n % 4 === 3) wallOffGoal(sketch, 1);
  for (const cell of stops.slice(2, 9)) cells[cell] = mark;
  // A key may have landed on the goal.
  if (!sketch.toLevel()) swipeBoCase(sketch, random, n);
};

const neverEndCase: MapMaker = (sketch, random, n) => {
  const { cols: side, cells, alphabet: { wall, floor } } = sketch;
  framedField(sketch, random, [0.02, 0.08, 0.15, 0.22, 0.3][n % 5]);
  const late = (): number => random.between(side - 60, side - 2);
  sketch.place("start", random.between(1, 59) * side + late());
  sketch.place("goal", late() * side);
  cells[sketch.start + side] = wall;
  cells[sketch.goal + 1] = n % 4 === 3 ? wall : floor;
};

const curlingCase: MapMaker = (sketch, random, n) => {
  const { cols: side, cells, alphabet: { floor } } = sketch;
  sketch.wallWhere(() => random.chance([0.15, 0.22, 0.3, 0.38, 0.45][n % 5]));
  const central = (): number => side / 2 + random.between(-4, 3);
  const offset = (): number => random.pick([-5, -3, 3, 5]);
  const edge = (): number => random.pick([0, side - 1]);
  sketch.place("start", central() * side + central());
  const near = sketch.start + offset() * side + offset();
  sketch.place("goal", n % 4 === 3 ? edge() * side + edge() : near);
  if (n % 4 === 3) wallOffGoal(sketch, 5);
  cells[sketch.start - 1] = cells[sketch.start + 1] = floor;
};

const datingCase: MapMaker = (sketch, random, n) => {
  sketch.wallWhere(() => random.chance([0.1, 0.25, 0.4, 0.5, 0.6][n % 5]));
  const corner = (): number =>
    random.below(10) * sketch.cols + random.below(10);
  sketch.place("start", corner());
  sketch.place("goal", sketch.cells.length - 1 - corner());
  if (n % 4 === 3) wallOffGoal(sketch, 2);
  sketch.settings.period = random.between(2, 10);
};

const mineCase: MapMaker = (sketch, random, n) => {
  const [side, middle] = [sketch.cols, sketch.rows / 2];
  sketch.wallWhere(() => random.chance([0.1, 0.2, 0.28, 0.33, 0.37][n % 5]));
  sketch.wallWhere((r) => r === middle || r === middle + 1 && n % 4 === 3);
  for (const col of random.shuffled(Array(side).keys()).slice(0, 10)) {
    sketch.put(middle - 1, col, sketch.alphabet.mark);
  }
  sketch.place("start", random.below(5 * side));
  sketch.place("goal", side * side - 1 - random.below(5 * side));
};

export const JUDGE_FILES: Record<string, { cases: number; make: MapMaker }> = {
  "swipe-bo": { cases: 40, make: swipeBoCase },
  "never-end": { cases: 50, make: neverEndCase },
  // Ten judge files' worth, so that start-up does not decide the time.
  curling: { cases: 1000, make: curlingCase },
  dating: { cases: 500, make: datingCase },
  "mine-labyrinth": { cases: 200, make: mineCase },
};

export function judgeCases(puzzle: Puzzle, seed: number): Level[] {
  const { cases, make } = JUDGE_FILES[puzzle.name];
  const [rows, cols] = sideLimits(puzzle.format).most;
  const random = new Random(seed);
  return Array.from({ length: cases }, (_, n) => {
    const sketch = new MapSketch(puzzle, rows, cols);
    make(sketch, random, n);
    return sketch.toLevel()!;
  });
}
