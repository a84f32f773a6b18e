import { defined } from "../define.ts";
import { insightOf } from "../hints.ts";
import type { Level } from "../level.ts";
import type { Counts } from "../puzzle.ts";
import type { State } from "../rules.ts";
import { spaceOf } from "../space/mod.ts";
import { count } from "../words.ts";
import { countDeadEnds } from "./moves_to_win.ts";
import { ShortestPaths } from "./shortest_paths.ts";
import { type AnalysisOptions, StateGraph } from "./state_graph.ts";

const CIRCLES = "Free moves can go round in circles, so shortest paths " +
  "may be endless in number: only some are counted.";

/** What a full search of a level found. A win is not counted as a state. */
export class Analysis {
  /** The level. */
  readonly level: Level;
  /** The options that it was analysed with. */
  readonly options: AnalysisOptions;
  /** The fewest moves, or `null`. */
  readonly moves: number | null;
  /** How many states are reachable from the start. */
  readonly states: number;
  /** The size of the state space, or `Infinity` if the rules give none. */
  readonly upperBound: number;
  /** How many states are first reached after 0, 1, 2… moves. */
  readonly layers: readonly number[];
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
    const space = spaceOf(level, options);
    let graph: StateGraph | undefined;
    const grown = (): StateGraph =>
      graph ??= new StateGraph(space, options).growAll();
    const counts: Counts & { readonly circles?: boolean } =
      defined(level.puzzle).count?.(level, options) ?? countsOf(grown());
    const { moves, layers, circles } = counts;
    const states = (): Iterable<State> => statesOf(grown(), 0, grown().size);
    const explanation = insightOf(level).explain?.(
      level,
      { moves, states },
      options,
    );
    this.level = level;
    this.options = { ...options };
    this.moves = moves;
    this.states = layers.reduce((sum, width) => sum + width, 0);
    this.upperBound = space.size;
    this.layers = layers;
    this.shortestPaths = counts.shortestPaths;
    this.deadEnds = counts.deadEnds;
    const plainReason = `The start leads to ${count(this.states, "state")}, ` +
      "and no move from any of them wins.";
    this.reasons = moves === null ? explanation?.reasons ?? [plainReason] : [];
    this.notes = [...explanation?.notes ?? [], ...circles ? [CIRCLES] : []];
    this.details = explanation?.details ?? {};
  }

  /** The findings, with `shortestPaths` in decimal and `details` spread out. */
  toJSON(): Record<string, unknown> {
    const { level: _level, options: _options, details, ...findings } = this;
    const shortestPaths = String(this.shortestPaths);
    return { ...findings, shortestPaths, ...details };
  }
}

function graphOf(level: Level, options: AnalysisOptions): StateGraph {
  return new StateGraph(spaceOf(level, options), options);
}

function countsOf(graph: StateGraph): Counts & { readonly circles: boolean } {
  const { moves, layerStarts: starts } = graph;
  const paths = new ShortestPaths(graph);
  return {
    moves,
    layers: starts.slice(1).map((end, layer) => end - starts[layer]),
    shortestPaths: paths.count,
    deadEnds: countDeadEnds(graph),
    circles: !paths.exact,
  };
}

function* statesOf(
  graph: StateGraph,
  from: number,
  to: number,
): Generator<State> {
  for (let node = from; node < to; node++) yield graph.decode(node);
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
  options?: NoInfer<Options> & AnalysisOptions,
): Analysis;
export function analyze(level: Level, options: AnalysisOptions = {}): Analysis {
  return new Analysis(level, options);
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
  options?: NoInfer<Options> & AnalysisOptions,
): Generator<State[]>;
export function* searchLayers(
  level: Level,
  options: AnalysisOptions = {},
): Generator<State[]> {
  let given = 0;
  for (const graph = graphOf(level, options); graph.grow();) {
    const [from, to] = graph.layerStarts.slice(-2);
    // An empty layer counts only if a later one has states.
    if (from === to) continue;
    while (++given < graph.layerCount) yield [];
    yield [...statesOf(graph, from, to)];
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
  options?: NoInfer<Options> & AnalysisOptions,
): Generator<string>;
export function* shortestPaths(
  level: Level,
  options: AnalysisOptions = {},
): Generator<string> {
  yield* new ShortestPaths(graphOf(level, options).growToWin()).spelled();
}
