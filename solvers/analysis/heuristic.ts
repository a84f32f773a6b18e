// Holds a heuristic to the true cost of winning.
import type { Guess, Overestimate } from "../engine/checks.ts";
import { firstCost, plus } from "../engine/cost.ts";
import { levelFor } from "../engine/define.ts";
import { placeName } from "../engine/level.ts";
import { StateSpace } from "../engine/space.ts";
import { costsToWin } from "../engine/table.ts";
import type { Level, RuleOptions } from "../engine/types.ts";
import { StateGraph } from "./graph.ts";
import { heuristicOf, SEARCH_OPTIONS, type SearchOptions } from "./problem.ts";

/**
 * Every reachable state for which a heuristic guesses more than the true cost
 * of winning, from the start outwards. None means that it is admissible on this
 * level. It checks the option `heuristic`, or else the puzzle's own. Searches
 * all of the level, and throws a `StateBudgetError` past `maxStates`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { overestimates } from "fewest/analysis";
 *
 * const level = parseLevel(dating, "Y.G", { period: 2 });
 * assertEquals(overestimates(level), []);
 * assertEquals(overestimates(level, { heuristic: () => 2 }), [
 *   { state: { cell: 1, phase: 1 }, estimate: 2, actual: 1 },
 * ]);
 * ```
 */
export function overestimates<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & SearchOptions = {},
): Overestimate[] {
  const chosen = levelFor("overestimates", level, options, SEARCH_OPTIONS);
  const space = new StateSpace(chosen);
  const guess = heuristicOf(space, options);
  if (guess) return overestimatesIn(space, guess, options.maxStates);
  throw new TypeError(
    `${chosen.puzzle.name} has no heuristic to check; give { heuristic: yours }`,
  );
}

export function overestimatesIn(
  space: StateSpace,
  guess: Guess,
  maxStates?: number,
): Overestimate[] {
  const graph = new StateGraph(space, maxStates).growAll();
  const found: Overestimate[] = [];
  costsToWin(graph).forEach((cost, node) => {
    // A heuristic may give up a state from which any win is past the limit.
    if (plus(graph.costOf(node), cost) > space.limit) return;
    const state = graph.stateOf(node);
    const estimate = guess(state);
    const actual = firstCost(space.level.puzzle, cost);
    if (estimate > actual) found.push({ state, estimate, actual });
  });
  return found;
}

export function describeOverestimate(
  level: Level,
  found: Overestimate,
): string {
  const { state: { cell, ...parts }, estimate, actual } = found;
  const hidden = Object.keys(parts).length > 0 ? JSON.stringify(parts) : "";
  const place = cell === undefined
    ? hidden
    : placeName(level, cell) + (hidden && ` with ${hidden}`);
  return `The heuristic overestimates: at ${place} it says ` +
    `${+estimate.toFixed(3)}, but a win from there costs ${actual}.`;
}
