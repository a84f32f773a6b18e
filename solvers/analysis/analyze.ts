import {
  CheckBudget,
  checkShortcuts,
  checkUnsolvable,
} from "../engine/checks.ts";
import { firstCost, solutionOf } from "../engine/cost.ts";
import { levelFor } from "../engine/define.ts";
import { EFFORT, StateBudgetError, unlessTooLarge } from "../engine/search.ts";
import { solveLevel } from "../engine/solve.ts";
import { StateSpace } from "../engine/space.ts";
import { count, quote } from "../engine/text.ts";
import type {
  Counts,
  Explanation,
  Level,
  RuleOptions,
  Solution,
  State,
} from "../engine/types.ts";
import {
  ANALYSIS_STATES,
  countDeadEnds,
  shownLayers,
  StateGraph,
} from "./graph.ts";
import { ShortestPaths } from "./shortest_paths.ts";

const CIRCLES = "Free moves can go round in circles, so shortest paths " +
  "may be endless in number: only some are counted.";

const CLOCK = "States with one key of visited count as one, the cheapest. " +
  "Reached later they may be dead ends too.";

/** What every analysis can be asked. */
export interface AnalysisOptions {
  /** Refuse a level with more reachable states. Defaults to 6,000,000. */
  readonly maxStates?: number;
}

/** What a full search of a level found. A win is not counted as a state. */
export class Analysis {
  /** The level. */
  readonly level: Level;
  /** The options that it was analysed with. */
  readonly options: AnalysisOptions;
  /** The fewest moves, or `null`. */
  readonly moves: number | null;
  /** Each of the puzzle's `costs`, by name, if it has them and can be won. */
  readonly costs?: Readonly<Record<string, number>>;
  /** How many states are reachable from the start. */
  readonly states: number;
  /** The size of the state space, or `Infinity` if the rules give none. */
  readonly upperBound: number;
  /** How many states are first reached after 0, 1, 2… moves. */
  readonly layers: readonly number[];
  /** Where moves have costs, each layer's. Long runs of empty ones are left out. */
  readonly layerCosts?: readonly number[];
  /** How many distinct shortest move strings there are. */
  readonly shortestPaths: bigint;
  /** How many reachable states lead to no win. */
  readonly deadEnds: number;
  /** Why the level cannot be won, as sentences. Empty if it can. */
  readonly reasons: readonly string[];
  /** Other things worth knowing, as sentences. */
  readonly notes: readonly string[];
  /** The puzzle's own facts, such as the mine's `sites`. */
  readonly details: Readonly<Record<string, unknown>>;

  /** Use `analyze`. */
  constructor(level: Level, options: AnalysisOptions) {
    const { puzzle } = level;
    const space = new StateSpace(level);
    let graph: StateGraph | undefined;
    const grown = (): StateGraph => graph ??= wholeGraph(space, options);
    const counts = tunedCounts(space, options, grown) ?? countsOf(grown());
    const explanation = explain(space, counts.moves, grown);
    this.level = level;
    this.options = { ...options };
    this.moves = counts.moves;
    if (counts.costs) this.costs = counts.costs;
    this.states = counts.layers.reduce((sum, width) => sum + width, 0);
    this.upperBound = puzzle.stateCount?.(space.view) ?? Infinity;
    this.layers = counts.layers;
    if (counts.layerCosts) this.layerCosts = counts.layerCosts;
    this.shortestPaths = counts.shortestPaths;
    this.deadEnds = counts.deadEnds;
    this.reasons = explanation.reasons;
    this.notes = [...explanation.notes ?? [], ...counts.notes ?? []];
    this.details = explanation.details ?? {};
  }

  /** The findings, with `shortestPaths` in decimal and `details` spread out. */
  toJSON(): Record<string, unknown> {
    const { level: _level, options: _options, details, ...findings } = this;
    const shortestPaths = String(this.shortestPaths);
    return { ...findings, shortestPaths, ...details };
  }
}

type Layers = Pick<Analysis, "layers" | "layerCosts">;

/** What is known of a level that is too large to count. `moves` may be unknown too. */
export type PartialAnalysis =
  & Layers
  & Partial<Pick<Solution, "moves" | "costs">>;

/** Keeps the layers that were complete, so that they need no second search. */
class CountCutShort extends StateBudgetError {
  constructor(message: string, readonly counted: Layers) {
    super(message);
  }
}

function wholeGraph(space: StateSpace, options: AnalysisOptions): StateGraph {
  const graph = new StateGraph(space, options.maxStates);
  try {
    return graph.growAll();
  } catch (error) {
    if (!(error instanceof StateBudgetError)) throw error;
    throw new CountCutShort(error.message, layerSizes(graph, false));
  }
}

function layerSizes(graph: StateGraph, isWhole: boolean): Layers {
  const layers = shownLayers(graph);
  // With several costs, more states may share the last layer's first cost.
  if (!isWhole && graph.space.level.puzzle.costs) layers.pop();
  const sizes = layers.map(({ from, to }) => to - from);
  if (!graph.space.hasCosts) return { layers: sizes };
  return { layers: sizes, layerCosts: layers.map(({ cost }) => cost) };
}

/** What can still be said of a level after `analyze` has thrown this error. */
export function partialAnalysis(
  level: Level,
  error: StateBudgetError,
  { maxStates }: AnalysisOptions,
): PartialAnalysis {
  // Its bounds spare `solveLevel` most of the states that a count must visit.
  const checks = new CheckBudget();
  const plan = { maxStates, checks, deepening: "briefly" } as const;
  const { moves, costs } = unlessTooLarge(() => solveLevel(level, plan)) ?? {};
  if (error instanceof CountCutShort) return { moves, costs, ...error.counted };
  // A tuned `count` keeps no layers, and its budget may be more than a graph can hold.
  const most = Math.min(maxStates ?? Infinity, ANALYSIS_STATES);
  const graph = new StateGraph(new StateSpace(level), most);
  unlessTooLarge(() => graph.growAll());
  return { moves, costs, ...layerSizes(graph, false) };
}

/** What a graph gives beyond a tuned `count`. */
type GraphCounts =
  & Counts
  & Partial<Pick<Analysis, "costs" | "layerCosts" | "notes">>;

function countsOf(graph: StateGraph): GraphCounts {
  const { space, space: { level: { puzzle } }, search } = graph;
  // The graph has used these shortcuts, and no other.
  if (puzzle.visited || puzzle.interchangeable || search.hasMergedOrders) {
    checkShortcuts(space, search.found(search.size), new CheckBudget());
  }
  const paths = new ShortestPaths(graph);
  return {
    ...solutionOf(puzzle, graph.best),
    ...layerSizes(graph, true),
    shortestPaths: paths.count,
    deadEnds: countDeadEnds(graph),
    notes: [paths.isExact ? [] : CIRCLES, puzzle.visited ? CLOCK : []].flat(),
  };
}

const COUNTED = ["moves", "layers", "shortestPaths", "deadEnds"] as const;

function tunedCounts(
  space: StateSpace,
  { maxStates }: AnalysisOptions,
  grown: () => StateGraph,
): GraphCounts | undefined {
  const { count, chosen, verified, answer } = space.level.puzzle;
  // A tuned count knows nothing of the wins that `answer` rules out.
  if (!count || answer) return;
  const counts = count(space.view, { ...chosen, maxStates });
  const states = counts.layers.reduce((sum, width) => sum + width, 0);
  // Only on a small level is it quick to hold it to the engine's.
  if (verified || states > EFFORT.small / 2) return counts;
  const truth = countsOf(grown());
  for (const part of COUNTED) {
    if (`${counts[part]}` === `${truth[part]}`) continue;
    const [tuned, plain] = [quote(`${counts[part]}`), quote(`${truth[part]}`)];
    space.refuse(
      `count gives ${tuned} for ${part}, but the plain rules give ${plain}`,
    );
  }
  return counts;
}

/**
 * The puzzle's own account of a level, or else one from the rules alone. The level's
 * whole graph is asked for only if it is needed.
 */
export function explain(
  space: StateSpace,
  moves: number | null,
  graph: () => StateGraph,
): Explanation {
  const { insight, chosen, answer } = space.level.puzzle;
  if (moves === null) checkUnsolvable(space);
  const states = (): Iterable<State> => graph().states();
  const own = insight?.explain?.(space.view, { moves, states }, chosen);
  if (moves !== null) return { ...own, reasons: [] };
  const isLimited = space.limit < Infinity ||
    answer !== undefined && graph().search.best < Infinity;
  if (own?.reasons && !isLimited) return own;
  const inTime = isLimited ? " within the limit" : "";
  const reason = `The start leads to ${count(graph().size, "state")}, and no ` +
    `move from any of them wins${inTime}.`;
  return { ...own, reasons: [reason] };
}

function graphFor(
  caller: string,
  given: Level<unknown>,
  options: AnalysisOptions,
): StateGraph {
  const level = levelFor(caller, given, options, ["maxStates"]);
  return new StateGraph(new StateSpace(level), options.maxStates);
}

/**
 * Searches all of a level, in O(reachable states × moves). Throws a
 * `StateBudgetError` past `maxStates`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { analyze } from "fewest/analysis";
 *
 * const analysis = analyze(parseLevel(dating, "Y.\n.G", { period: 2 }));
 * assertEquals(analysis.layers, [1, 2]);
 * assertEquals(analysis.shortestPaths, 2n);
 * ```
 */
export function analyze<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & AnalysisOptions = {},
): Analysis {
  const chosen = levelFor("analyze", level, options, ["maxStates"]);
  return new Analysis(chosen, options);
}

/**
 * The states first reached after 0, 1, 2… moves. Each layer is searched only
 * when it is asked for.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { searchLayers } from "fewest/analysis";
 *
 * const [, second] = searchLayers(parseLevel(dating, "Y.G", { period: 5 }));
 * assertEquals(second, [{ cell: 1, phase: 1 }]);
 * ```
 */
export function searchLayers<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & AnalysisOptions = {},
): Generator<State[]> {
  return layersOf(graphFor("searchLayers", level, options));
}

function* layersOf(graph: StateGraph): Generator<State[]> {
  const { puzzle } = graph.space.level;
  for (let known = 0; graph.grow(); known = graph.layers.length) {
    const first = firstCost(puzzle, graph.layers[known].cost);
    while (firstCost(puzzle, graph.search.frontier) <= first) {
      graph.growBucket();
    }
    for (const { from, to } of shownLayers(graph, known)) {
      yield [...graph.states(from, to)];
    }
  }
}

/**
 * Every shortest move string, in the order of the puzzle's letters. There can be
 * astronomically many: take only what you need.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { shortestPaths } from "fewest/analysis";
 *
 * const level = parseLevel(dating, "Y.\n.G", { period: 2 });
 * assertEquals([...shortestPaths(level)], ["DR", "RD"]);
 * ```
 */
export function shortestPaths<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & AnalysisOptions = {},
): Generator<string> {
  const graph = graphFor("shortestPaths", level, options);
  return new ShortestPaths(graph.growToWin()).spelled();
}
