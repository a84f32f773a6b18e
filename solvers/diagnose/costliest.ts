// Looks for the maps that cost a textbook search the most time and memory.
import type { StateGraph } from "../analysis/graph.ts";
import { sideLimits } from "../engine/legend.ts";
import { EFFORT } from "../engine/search.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { MapSketch } from "../format/sketch.ts";
import { graphWithin } from "../generate/budget.ts";
import { generatorOf } from "../generate/draw.ts";
import { validLevel } from "../generate/mutate.ts";
import { limitsOf, type MapOptions, type MapSource } from "./maps.ts";

/** A map, and what it costs a search once its goals are walled off. */
export interface CostlyMap {
  /** What it was drawn with, apart from its size. */
  readonly options: Omit<MapOptions, "sides">;
  readonly level: Level;
  /** Decides the memory, and the time where moves are short. */
  readonly states: number;
  /** An estimate of how many cells all the moves pass over. */
  readonly steps: number;
}

/** Families compete on maps of this side, and only the winners are drawn in full. */
const TRIAL_SIDE = 32;
const FULL_DRAWS = 4;
/** After a map with too many states, the next one's side is this share of its. */
const SHRINKAGE = 0.7;
/** For each round of trials, a share of the puzzle's greatest useful density. */
const DENSITIES = [0.5, 0.2, 0.75];
/** Thick enough for walls that can be crossed, or broken, one at a time. */
const SEAL_RADIUS = 3;

/** The level with walls on those of these cells that are bare floor, if it is valid. */
export function walledAt(
  level: Level,
  spots: readonly number[],
): Level | undefined {
  const sketch = MapSketch.of(level);
  const { floor, wall } = sketch.alphabet;
  const bare = spots.filter((cell) =>
    level.cells[cell] === floor && !sketch.isEnd(cell)
  );
  if (wall < 0 || bare.length === 0) return;
  for (const cell of bare) sketch.cells[cell] = wall;
  return validLevel(sketch);
}

/** Walls off every goal, so that a search has to visit all that it can reach. */
export function sealed(level: Level): Level {
  const around: number[] = [];
  for (const goal of level.goal < 0 ? [] : level.cellsOf("goal")) {
    for (let down = -SEAL_RADIUS; down <= SEAL_RADIUS; down++) {
      const reach = SEAL_RADIUS - Math.abs(down);
      for (let right = -reach; right <= reach; right++) {
        around.push(level.offset(goal, down, right));
      }
    }
  }
  return walledAt(level, around) ?? level;
}

/** Estimates the cells that all moves pass over, from fifty evenly spaced states. */
function stepsOf(graph: StateGraph): number {
  const { space, space: { level: { puzzle: { moves: letters } } } } = graph;
  const stride = Math.ceil(graph.size / 50);
  let steps = 0;
  for (let node = 0; node < graph.size; node += stride) {
    const state = graph.stateOf(node);
    if (!letters) steps += stride * space.moves(state).length;
    for (const letter of letters) {
      steps += stride * Math.max(1, space.play(state, letter).route.length);
    }
  }
  return steps;
}

/** Every knob that the statement limits, at that limit or, for a setting, `less` below it. */
function highKnobs(puzzle: Puzzle, less: number): CostlyMap["options"] {
  const knobs = {};
  for (const { field, isSide, optionsFor } of limitsOf(puzzle)) {
    const [least, most] = field.limits;
    const value = field.name === "marks" ? most : Math.max(least, most - less);
    if (!isSide) Object.assign(knobs, optionsFor(value));
  }
  return knobs;
}

/** The map with the most states and the one with the most steps, if any is found. */
export function costliestMaps(source: MapSource): CostlyMap[] {
  const { puzzle, budget: whole } = source;
  const found: CostlyMap[] = [];
  /** Draws a map and adds it to `found`, unless it has too many states. */
  const attempt = (
    options: CostlyMap["options"],
    side: number,
    maxStates: number,
  ): boolean => {
    const level = source.draw({ ...options, sides: [side, side] });
    const graph = level && graphWithin(sealed(level), whole, maxStates);
    if (!level || !graph?.size) return false;
    found.push({ options, level, states: graph.size, steps: stepsOf(graph) });
    return true;
  };
  const winners = (): CostlyMap[] =>
    (["states", "steps"] as const).flatMap((cost) =>
      found.toSorted((a, b) => b[cost] - a[cost]).slice(0, 1)
    );

  const { families, densest } = generatorOf(puzzle);
  const trials = whole.part(EFFORT.large);
  let side = TRIAL_SIDE;
  for (const [round, share] of DENSITIES.entries()) {
    // An odd setting may reach twice the states of the even one above it.
    const knobs = { ...highKnobs(puzzle, round % 2), density: densest * share };
    for (const family of Object.keys(families)) {
      const hasEnough = round > 0 && found.length > 0 &&
        trials.spent > EFFORT.medium;
      if (hasEnough || trials.isSpent) break;
      attempt({ ...knobs, family }, side, EFFORT.small / 2);
      // Where the states explode on every map so far, smaller ones are tried.
      if (found.length === 0) side = Math.floor(side * SHRINKAGE);
    }
  }

  // Each winner is drawn again at full size, or as large as its states allow.
  const longest = Math.max(...sideLimits(puzzle.format).most);
  for (const { options, level: { cols }, states } of new Set(winners())) {
    const affordable = Math.floor(cols * Math.sqrt(EFFORT.medium / states));
    side = Math.min(longest, affordable);
    const budget = whole.part(EFFORT.medium);
    for (let draw = 0; draw < FULL_DRAWS && !whole.isSpent; draw++) {
      // Far more states than the area explains are an explosion, not worth waiting for.
      const expected = Math.ceil(3 * states * (side / cols) ** 2);
      const fits = attempt(options, side, Math.min(EFFORT.medium, expected));
      if (!fits) side = Math.floor(side * SHRINKAGE);
      else if (budget.isSpent) break;
    }
  }
  return winners();
}
