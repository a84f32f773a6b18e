// One file for each puzzle at the statement's largest size. Densities are mixed,
// and in every fourth case the goal is walled off.
import {
  curling,
  dating,
  type Level,
  mineLabyrinth,
  neverEnd,
  type Puzzle,
  swipeBo,
} from "fewest";
import type { Random } from "../../solvers/engine/random.ts";
import { MapSketch } from "../../solvers/format/sketch.ts";
import { swipeBoRules } from "../../solvers/swipe_bo/puzzle.ts";

/** Makes the nth case. `side` is the statement's limit. */
export type MapMaker = (random: Random, n: number, side: number) => Level;

export function field(
  puzzle: Puzzle,
  random: Random,
  side: number,
  density: number,
  border = false,
): MapSketch {
  const sketch = new MapSketch(puzzle, side, side);
  sketch.wallWhere((r, c) =>
    border && (r % (side - 1) === 0 || c % (side - 1) === 0) ||
    random.chance(density)
  );
  return sketch;
}

function wallOffGoal(sketch: MapSketch, radius: number): void {
  const [row, col] = [
    Math.floor(sketch.goal / sketch.cols),
    sketch.goal % sketch.cols,
  ];
  sketch.wallWhere((r, c) => Math.abs(r - row) + Math.abs(c - col) <= radius);
}

/** The cells where Bo can rest, and from which he can return to the start. */
function roundTrips(level: Level): number[] {
  const rules = swipeBoRules(level);
  const sources = new Map<number, number[]>([[level.start, []]]);
  for (const cell of sources.keys()) {
    for (const letter of swipeBo.moves) {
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

const swipeBoCase: MapMaker = (random, n, side) => {
  while (true) {
    const sketch = field(swipeBo, random, side, 0.04 * (n % 5 + 1), true);
    const inner = (margin: number): number =>
      random.between(margin, side - 1 - margin);
    for (let i = 0; i < side * side / 200; i++) {
      sketch.put(inner(1), inner(1), random.pick("UDLR").charCodeAt(0));
    }
    sketch.place("start", inner(side / 4) * side + inner(side / 4));
    sketch.cells[sketch.start + side] = sketch.alphabet.wall;
    sketch.place("goal", side + 1);
    const stops = random.shuffled(roundTrips(sketch.toLevel()!));
    if (stops.length < 200) continue;
    sketch.place("start", stops[0]);
    sketch.place("goal", n % 4 === 3 ? inner(2) * side + inner(2) : stops[1]);
    if (n % 4 === 3) wallOffGoal(sketch, 1);
    for (const cell of stops.slice(2, 9)) {
      sketch.cells[cell] = sketch.alphabet.mark;
    }
    const level = sketch.toLevel();
    if (level) return level;
  }
};

const neverEndCase: MapMaker = (random, n, side) => {
  const density = [0.02, 0.08, 0.15, 0.22, 0.3][n % 5];
  const sketch = field(neverEnd, random, side, density, true);
  const { wall, floor } = sketch.alphabet;
  const late = (): number => random.between(side - 60, side - 2);
  sketch.place("start", random.between(1, 59) * side + late());
  sketch.place("goal", late() * side);
  sketch.cells[sketch.start + side] = wall;
  sketch.cells[sketch.goal + 1] = n % 4 === 3 ? wall : floor;
  return sketch.toLevel()!;
};

const curlingCase: MapMaker = (random, n, side) => {
  const density = [0.15, 0.22, 0.3, 0.38, 0.45][n % 5];
  const sketch = field(curling, random, side, density);
  const central = (): number => side / 2 + random.between(-4, 3);
  const offset = (): number => random.pick([-5, -3, 3, 5]);
  const edge = (): number => random.pick([0, side - 1]);
  sketch.place("start", central() * side + central());
  const near = sketch.start + offset() * side + offset();
  sketch.place("goal", n % 4 === 3 ? edge() * side + edge() : near);
  if (n % 4 === 3) wallOffGoal(sketch, 5);
  sketch.cells[sketch.start - 1] = sketch.alphabet.floor;
  sketch.cells[sketch.start + 1] = sketch.alphabet.floor;
  return sketch.toLevel()!;
};

const datingCase: MapMaker = (random, n, side) => {
  const sketch = field(dating, random, side, [0.1, 0.25, 0.4, 0.5, 0.6][n % 5]);
  const corner = (): number => random.below(10) * side + random.below(10);
  sketch.place("start", corner());
  sketch.place("goal", side * side - 1 - corner());
  if (n % 4 === 3) wallOffGoal(sketch, 2);
  sketch.settings.period = random.between(2, 10);
  return sketch.toLevel()!;
};

const mineCase: MapMaker = (random, n, side) => {
  const density = [0.1, 0.2, 0.28, 0.33, 0.37][n % 5];
  const sketch = field(mineLabyrinth, random, side, density);
  const middle = side / 2;
  sketch.wallWhere((r) => r === middle || r === middle + 1 && n % 4 === 3);
  for (const col of random.shuffled(Array(side).keys()).slice(0, 10)) {
    sketch.put(middle - 1, col, sketch.alphabet.mark);
  }
  sketch.place("start", random.below(5 * side));
  sketch.place("goal", side * side - 1 - random.below(5 * side));
  return sketch.toLevel()!;
};

export const JUDGE_FILES: Record<
  string,
  { cases: number; side: number; make: MapMaker }
> = {
  "swipe-bo": { cases: 40, side: 200, make: swipeBoCase },
  "never-end": { cases: 50, side: 500, make: neverEndCase },
  // Ten judge files' worth, so that start-up does not decide the time.
  curling: { cases: 1000, side: 20, make: curlingCase },
  dating: { cases: 500, side: 100, make: datingCase },
  "mine-labyrinth": { cases: 200, side: 100, make: mineCase },
};
