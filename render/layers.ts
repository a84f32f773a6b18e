// The search behind a picture, seen from above: where each state stands, in which
// layer, and in which panel.
import {
  type Layer,
  shownLayers,
  StateGraph,
} from "../solvers/analysis/graph.ts";
import { byCost, type Cost, firstCost, plus } from "../solvers/engine/cost.ts";
import {
  EFFORT,
  StateBudgetError,
  tooManyStates,
  WIN,
} from "../solvers/engine/search.ts";
import type { StateSpace } from "../solvers/engine/space.ts";
import { count, groupBy } from "../solvers/engine/text.ts";
import type { State } from "../solvers/engine/types.ts";
import type { Panels } from "./panels.ts";

/** What a picture searches unless it is told. */
const DEFAULT_STATES = 2 * EFFORT.medium;
const DEFAULT_LAYERS = 300_000;
const CUT = "; the later layers pass a picture's budget";
const REMEDY = ", which --max-states or the option maxStates raises";

/** The first win on one cell of one panel. */
interface Win {
  readonly layer: number;
  readonly panelId: number;
  readonly state: State;
}

/**
 * Runs no further than is asked. A budget that the caller set throws when it is
 * passed. The default only ends the search early, since a picture of its first
 * layers is better than none.
 */
export class PictureSearch {
  readonly graph: StateGraph;
  readonly mostLayers: number;
  /** Whether the default budget ended the search. */
  private isCut = false;

  constructor(
    space: StateSpace,
    readonly given: number | undefined,
    private readonly isCapped: boolean = given === undefined,
  ) {
    this.graph = new StateGraph(space, given ?? DEFAULT_STATES);
    this.mostLayers = isCapped ? DEFAULT_LAYERS : Infinity;
  }

  /** The whole graph. Throws a `StateBudgetError` if its states are too many. */
  whole(): StateGraph {
    this.grow(Infinity, Infinity);
    if (this.isCut) throw tooManyStates(this.graph.maxStates);
    return this.graph;
  }

  /** Whether it got as far as the layer `last`, within so many layers. */
  grow(last: number, most: number = this.mostLayers): boolean {
    const { graph, graph: { search } } = this;
    const end = graph.space.leastWithFirst(Math.floor(last) + 1);
    try {
      while (
        !this.isCut && search.frontier < end && graph.layers.length < most
      ) graph.growBucket();
    } catch (error) {
      if (!(error instanceof StateBudgetError && this.isCapped)) throw error;
      this.isCut = true;
    }
    return search.frontier >= end;
  }
}

/** The layers of a search, up to and including `last`. Its states are added to `panels`. */
export class LayerMap {
  readonly graph: StateGraph;
  readonly layers: readonly Layer[];
  /** Whether they are all that were asked for. If not, the budget ended them. */
  readonly isWhole: boolean;
  /** Their size in words, and whether the budget ended them. */
  readonly extent: string;
  /** By node: its cell, and its panel's id. With no player there are none. */
  readonly cells: Int32Array;
  readonly panelIds: Int32Array;
  /** The cheapest first. A win is not a state, so no layer counts it. */
  wins: readonly Win[];

  constructor(
    search: PictureSearch,
    last: number,
    readonly panels?: Panels,
  ) {
    const isGrown = search.grow(last);
    const graph = this.graph = search.graph;
    const { level, hasPlayer } = graph.space;
    // With several costs, the budget may end the search in the middle of a layer.
    const unfinished = firstCost(level.puzzle, graph.search.frontier);
    const known = shownLayers(graph).filter(({ cost }) =>
      cost <= last && cost < unfinished
    );
    const layers = this.layers = known.slice(0, search.mostLayers);
    const { to: size = 0, cost: deepest = -1 } = layers.at(-1) ?? {};
    this.isWhole = isGrown && layers.length === known.length;
    this.extent =
      `${count(size, "state")} in ${count(layers.length, "layer")}` +
      (this.isWhole ? "" : CUT + (search.given ? "" : REMEDY));
    this.cells = new Int32Array(hasPlayer ? size : 0);
    this.panelIds = new Int32Array(this.cells.length);
    for (let node = 0; node < this.cells.length; node++) {
      const state = graph.stateOf(node);
      this.cells[node] = state.cell;
      this.panelIds[node] = panels?.add(state) ?? 0;
    }
    const lastSure = this.isWhole ? last : deepest;
    this.wins = this.winsFrom(size).filter(({ layer }) => layer <= lastSure);
  }

  /** By cell, the first layer that has it, or -1: in one panel, or else in any. */
  firstLayers(only?: number): Float64Array {
    const { level } = this.graph.space;
    const first = new Float64Array(level.cells.length).fill(-1);
    const meet = (cell: number, layer: number, panelId: number): void => {
      if (only !== undefined && panelId !== only) return;
      if (first[cell] < 0 || layer < first[cell]) first[cell] = layer;
    };
    for (const { cost, from, to } of this.layers) {
      for (let node = from; node < to; node++) {
        meet(this.cells[node], cost, this.panelIds[node]);
      }
    }
    for (const win of this.wins) meet(win.state.cell, win.layer, win.panelId);
    return first;
  }

  /** The wins that one move from the first so many nodes makes. */
  private winsFrom(size: number): Win[] {
    const { graph, graph: { space, firstEdge }, panels } = this;
    const winners = new Map<number, Cost>();
    for (let node = 0, edge = 0; node < size; node++) {
      for (; edge < firstEdge[node + 1]; edge++) {
        if (graph.targetOf(edge) !== WIN) continue;
        const total = plus(graph.costOf(node), graph.edgeCost(edge));
        if (total < (winners.get(node) ?? Infinity)) winners.set(node, total);
      }
    }
    // The graph does not keep won states, so the cheapest wins are played again.
    const cheapest = [...winners].sort(([, a], [, b]) => byCost(a, b))
      .slice(0, EFFORT.tiny);
    const wins = cheapest.flatMap(([node]) => {
      const from = graph.stateOf(node);
      return space.moves(from).flatMap(({ cost, state }) => {
        const total = plus(graph.costOf(node), cost);
        if (!space.won(state) || !graph.search.accepts(total)) return [];
        const layer = firstCost(space.level.puzzle, total);
        const panelId = panels?.idOfMove(from, state) ?? 0;
        return { total, layer, panelId, state };
      });
    }).sort((a, b) => byCost(a.total, b.total));
    const alike = groupBy(wins, (win) => `${win.panelId} ${win.state.cell}`);
    return [...alike.values()].map(([first]) => first);
  }
}

/** What a layer's number means. */
export function layerCaption({ hasCosts, level }: StateSpace): string {
  const [name] = level.puzzle.costs ?? (hasCosts ? [] : ["moves"]);
  const measure = name ? `fewest ${name}` : "least cost";
  return `Search layer: the ${measure} to get there`;
}
