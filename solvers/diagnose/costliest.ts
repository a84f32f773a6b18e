// Looks for the maps that cost a textbook search the most time and memory.
import { StateGraph } from "../analysis/graph.ts";
import { firstCost } from "../engine/cost.ts";
import { neighbours } from "../engine/grid.ts";
import { sideLimits } from "../engine/legend.ts";
import { declaredKinds, piecesOf } from "../engine/pieces.ts";
import { EFFORT, unlessTooLarge } from "../engine/search.ts";
import { StateSpace } from "../engine/space.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { MapSketch } from "../format/sketch.ts";
import type { Budget } from "../generate/budget.ts";
import { type GenerateOptions, generatorOf } from "../generate/draw.ts";
import { isWithinStatement, mutate, validLevel } from "../generate/mutate.ts";
import { bareCells } from "../generate/pieces.ts";
import { firstTimeFilter, limitsOf, type MapSource } from "./maps.ts";

/** A map, and what it costs a search once its goals are walled off. */
export interface CostlyMap {
  /** What it was drawn with, apart from its size. */
  readonly options: GenerateOptions;
  readonly level: Level;
  /** Decides the memory, and the time where moves are short. */
  readonly states: number;
  /** An estimate of how many cells all the moves pass over. */
  readonly steps: number;
  /** Whether the search was cut short, so that `states` is an estimate too. */
  readonly isEstimate: boolean;
  /** Other maps of its size, the costliest first. */
  readonly others?: readonly Level[];
}

/** Families compete on maps of this side, and only the winners are drawn in full. */
const TRIAL_SIDE = 32;
const FULL_DRAWS = 4;
const MOST_EDITS = 400;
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
  const { wall } = sketch.alphabet;
  const bare = spots.filter(bareCells(level));
  if (wall < 0 || bare.length === 0) return;
  for (const cell of bare) sketch.cells[cell] = wall;
  return validLevel(sketch);
}

/** Walls off every goal, so that a search has to visit all that it can reach. */
export function sealed(level: Level): Level {
  const homes = declaredKinds(level.puzzle).filter(({ goal }) => goal)
    .map((kind) => piecesOf(level, kind)[0].home);
  const goals = [...level.goal < 0 ? [] : level.cellsOf("goal"), ...homes];
  let around = goals.filter((goal) => goal >= 0);
  for (let ring = 0; ring < SEAL_RADIUS; ring++) {
    around = around.concat(around.flatMap((cell) => neighbours(level, cell)));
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

/**
 * What a search with no bound meets on its way to the win. Past `maxStates` that is
 * unknown, unless it may be estimated from how far the search got.
 */
function textbookCost(
  level: Level,
  budget: Budget,
  maxStates: number,
  mayEstimate: boolean,
): Pick<CostlyMap, "states" | "steps" | "isEstimate"> | undefined {
  const graph = new StateGraph(new StateSpace(level), maxStates);
  const isEstimate = !unlessTooLarge(() => graph.growToWin());
  budget.spendOn(level);
  budget.spend(mayEstimate ? graph.search.work : graph.size);
  const cost = isEstimate && mayEstimate
    ? budget.costOf(level, EFFORT.medium)
    : undefined;
  if (graph.size === 0 || isEstimate && cost === undefined) return;
  // A search spreads over an area. With no win, it goes on until it has crossed the map.
  const depth = cost ? firstCost(level.puzzle, cost) : level.rows + level.cols;
  const reached = Math.max(1, firstCost(level.puzzle, graph.search.frontier));
  const scale = isEstimate
    ? Math.max(1, depth / reached) ** 2 * graph.search.size / graph.size
    : 1;
  const states = Math.round(scale * graph.size);
  return { states, steps: scale * stepsOf(graph), isEstimate };
}

/** Every knob that the statement limits, at that limit or, for a setting, `less` below it. */
function highKnobs(puzzle: Puzzle, less: number): GenerateOptions {
  const knobs = {};
  for (const { name, limits, isSide, optionsFor } of limitsOf(puzzle)) {
    const [least, most] = limits;
    const value = name === "marks" ? most : Math.max(least, most - less);
    if (!isSide) Object.assign(knobs, optionsFor(value));
  }
  return knobs;
}

/** The map with the most states and the one with the most steps, if any is found. */
export function costliestMaps(source: MapSource): CostlyMap[] {
  const { puzzle, budget: whole } = source;
  const longest = Math.max(...sideLimits(puzzle.format).most);
  // Limits so small were set for programs that search all of such a map, however many
  // its states. Larger ones may only be the sizes that a file can hold.
  const isSmall = longest <= TRIAL_SIDE && !puzzle.solve;
  const mostToSolve = isSmall ? EFFORT.medium : undefined;
  const found: CostlyMap[] = [];
  /** Draws a map and adds it to `found`, unless it has too many states. */
  const attempt = (
    options: GenerateOptions,
    side: number,
    maxStates: number,
    edited?: Level,
  ): boolean => {
    const level = edited ??
      source.draw([side, side], options, mostToSolve);
    const cost = level &&
      textbookCost(sealed(level), whole, maxStates, isSmall);
    if (cost) found.push({ options, level, ...cost });
    return !!cost;
  };
  const winners = (): CostlyMap[] =>
    (["states", "steps"] as const).flatMap((cost) =>
      found.toSorted((a, b) => b[cost] - a[cost]).slice(0, 1)
    );

  const { families, densest } = generatorOf(puzzle);
  const trials = whole.part(EFFORT.large);
  const trialStates = isSmall ? 2 * EFFORT.tiny : EFFORT.small / 2;
  let side = TRIAL_SIDE;
  for (const [round, share] of DENSITIES.entries()) {
    // An odd setting may reach twice the states of the even one above it.
    const knobs = { ...highKnobs(puzzle, round % 2), density: densest * share };
    for (const family of Object.keys(families)) {
      const hasEnough = round > 0 && found.length > 0 &&
        trials.spent > EFFORT.medium * (isSmall ? 2 : 1);
      if (hasEnough || trials.isSpent) break;
      attempt({ ...knobs, family }, side, trialStates);
      // Where the states explode on every map so far, smaller ones are tried.
      if (found.length === 0 && !isSmall) side = Math.floor(side * SHRINKAGE);
    }
  }

  if (isSmall) {
    // Where the pieces stand matters more than the family, so the best map is edited.
    const editing = whole.part(EFFORT.medium);
    for (let edit = 0; edit < MOST_EDITS && !editing.isSpent; edit++) {
      const [best] = winners();
      const level = best && mutate(best.level, source.random, "layout");
      if (!level || !isWithinStatement(level)) continue;
      attempt(best.options, side, trialStates, level);
    }
    found.sort((a, b) => b.states - a.states);
    const isNew = firstTimeFilter();
    const others = found.slice(1).map(({ level }) => level).filter(isNew);
    return found.slice(0, 1).map((best) => ({ ...best, others }));
  }

  // Each winner is drawn again at full size, or as large as its states allow.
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
