import { StateBudgetError } from "../budget.ts";

import type { Level } from "../level.ts";
import type { Puzzle } from "../puzzle.ts";
import type { Random } from "../random.ts";
import { StateGraph } from "../search/state_graph.ts";
import { spaceOf } from "../space/mod.ts";
import { sideLimits } from "./diagnosis/bounds.ts";
import { generate, type GenerateOptions } from "./generate.ts";
import { GenerateError } from "./make_level.ts";
import { generatorOf } from "./request.ts";
import { sealed } from "./rework.ts";

/** A map, and what it costs a textbook search once its goal is walled off. */
export interface Candidate {
  readonly recipe: GenerateOptions;
  readonly level: Level;
  /** Decides the memory, and the time where moves are short. */
  readonly states: number;
  /** How many cells all the moves pass over, by a sample of them. */
  readonly steps: number;
}

/** Recipes compete on small maps, and only the winners are drawn in full. */
const TRIAL = { side: 32, statesEach: 60_000, states: 600_000 };
const FINAL = { statesEach: 1_000_000, states: 400_000, draws: 4 };
/** Shares of the most walls worth scattering. */
const DENSITIES = [0.5, 0.2, 0.75];
const STATES_SAMPLED = 50;

function candidateOf(
  puzzle: Puzzle,
  recipe: GenerateOptions,
  options: { maxStates: number },
): Candidate | undefined {
  try {
    const level = generate(puzzle, recipe);
    const graph = new StateGraph(spaceOf(sealed(level), options), options)
      .growToWin();
    if (graph.size === 0) return;
    return { recipe, level, states: graph.size, steps: stepsOf(graph) };
  } catch (error) {
    if (error instanceof GenerateError) return;
    if (!(error instanceof StateBudgetError)) throw error;
  }
}

function stepsOf(graph: StateGraph): number {
  const stride = Math.ceil(graph.size / STATES_SAMPLED);
  let steps = 0;
  for (let node = 0; node < graph.size; node += stride) {
    for (let move = 0; move < graph.slots; move++) {
      const { route } = graph.space.transition(graph.stateOf(node), move);
      steps += stride * Math.max(1, route.length);
    }
  }
  return steps;
}

/** The knobs that the statement limits, at that limit or, for a number, near it. */
function highKnobs(puzzle: Puzzle, random: Random): Record<string, number> {
  const { header, marks } = puzzle.format;
  const knobs: Record<string, number> = {};
  for (const name of Object.keys(generatorOf(puzzle).knobs)) {
    const limits = header.flat().find((field) => field.name === name)?.limits;
    if (marks?.noun.endsWith(name)) knobs[name] = marks.limit;
    // An odd number may reach twice the states of the even one above it.
    else if (limits) {
      knobs[name] = Math.max(limits[0], limits[1] - random.below(2));
    }
  }
  return knobs;
}

/** The statement's largest size, or the nearest to this side that it allows. */
function sizeAt({ format }: Puzzle, side: number): GenerateOptions {
  const { least, most } = sideLimits(format);
  const [rows, cols] = [0, 1]
    .map((i) => Math.max(least[i], Math.min(most[i], Math.floor(side))));
  return { rows, cols };
}

/** Draws the families in turn. Where the states explode, the maps get smaller. */
function trials(puzzle: Puzzle, random: Random, rules: object): Candidate[] {
  const { families, densest } = generatorOf(puzzle);
  const names = Object.keys(families);
  const options = { ...rules, maxStates: TRIAL.statesEach };
  const found: Candidate[] = [];
  let [side, spent] = [TRIAL.side, 0];
  for (let draw = 0; draw < names.length * DENSITIES.length; draw++) {
    const round = Math.floor(draw / names.length);
    if (spent > TRIAL.states && round > 0 && found.length > 0) break;
    const candidate = candidateOf(puzzle, {
      ...sizeAt(puzzle, side),
      ...highKnobs(puzzle, random),
      family: names[draw % names.length],
      density: densest * DENSITIES[round],
      seed: random.below(2 ** 32),
    }, options);
    spent += candidate?.states ?? TRIAL.statesEach;
    if (candidate) found.push(candidate);
    else if (found.length === 0) side *= 0.7;
  }
  return found;
}

/** Draws a recipe at full size, or as large as its states allow. */
function finals(trial: Candidate, random: Random, rules: object): Candidate[] {
  const { recipe, level: { puzzle, cols }, states } = trial;

  let side = cols * Math.sqrt(FINAL.statesEach / states);
  const found: Candidate[] = [];
  for (let draw = 0, spent = 0; draw < FINAL.draws; draw++) {
    if (spent > FINAL.states) break;
    const seed = random.below(2 ** 32);
    const full = { ...recipe, ...sizeAt(puzzle, side), seed };
    // Far more states than the area explains are an explosion, not worth waiting for.
    const expected = states * (full.cols! / cols) ** 2;
    const maxStates = Math.min(FINAL.statesEach, Math.ceil(3 * expected));
    const candidate = candidateOf(puzzle, full, { ...rules, maxStates });
    if (candidate) found.push(candidate);
    else side = Math.min(side, full.cols!) * 0.6;
    spent += candidate?.states ?? FINAL.states / 2;
  }
  return found;
}

/** The map with the most states and the one with the most steps, if any is found. */
export function costliestMaps(
  puzzle: Puzzle,
  random: Random,
  rules: object,
): Candidate[] {
  const found = trials(puzzle, random, rules);
  if (found.length === 0) return [];
  const winners = (): Candidate[] =>
    (["states", "steps"] as const).map((cost) =>
      found.reduce((best, next) => next[cost] > best[cost] ? next : best)
    );
  for (const winner of new Set(winners())) {
    found.push(...finals(winner, random, rules));
  }
  return winners();
}
