// The search behind a picture, seen from above: where each state stands, in which
// layer, and in which panel.
import {
  type Layer,
  shownLayers,
  StateGraph,
} from "../solvers/analysis/graph.ts";
import {
  byCost,
  type Cost,
  firstCost,
  leastWithFirst,
  plus,
} from "../solvers/engine/cost.ts";
import {
  EFFORT,
  StateBudgetError,
  tooManyStates,
  WIN,
} from "../solvers/engine/search.ts";
import type { StateSpace } from "../solvers/engine/space.ts";
import { count, groupBy } from "../solvers/engine/text.ts";
import type { Panel, State } from "../solvers/engine/types.ts";
import { panelOf } from "./scene.ts";

/** What a picture searches unless it is told. */
const DEFAULT_STATES = 2 * EFFORT.medium;
const DEFAULT_LAYERS = 300_000;
const MOST_GROUPS = 2000;
const CUT = "; the later layers pass a picture's budget";
const REMEDY = ", which --max-states or the option maxStates raises";

/** The states that are drawn on one panel. */
export interface PanelGroup extends Panel {
  /** Its place in the order of discovery. */
  readonly id: number;
  /** Its first state. */
  readonly sample: State;
}

/** Sorts states into groups by their panels. */
export class Grouping {
  /** Whether some states were left out of the groups, with an id of -1. */
  hasMore = false;
  private readonly wanted: ReadonlySet<string>;
  private readonly groups: Map<string, PanelGroup> = new Map();

  /** Past the most groups, only those of the `wanted` titles are still kept. */
  constructor(private readonly space: StateSpace, wanted: string[] = []) {
    this.wanted = new Set(wanted);
  }

  /** In their panels' order. */
  get sorted(): PanelGroup[] {
    return [...this.groups.values()].sort((a, b) => a.order - b.order);
  }

  /** The id of a state's group, which may be a new one. */
  add(sample: State): number {
    const { groups } = this;
    const { title, order } = panelOf(this.space, sample);
    let group = groups.get(title);
    if (!group && (groups.size < MOST_GROUPS || this.wanted.has(title))) {
      groups.set(title, group = { title, order, sample, id: groups.size });
    }
    this.hasMore ||= !group;
    return group?.id ?? -1;
  }

  /** A winning move may arrive in a panel that no state is in. It makes no group. */
  idOfWin(from: State, to: State): number {
    const find = (state: State): PanelGroup | undefined =>
      this.groups.get(panelOf(this.space, state).title);
    return (find(to) ?? find(from))?.id ?? -1;
  }
}

/** The first win on one cell of one panel. */
interface Win {
  readonly layer: number;
  readonly groupId: number;
  readonly state: State;
}

/** The first layers of a search. */
export interface LayerMap {
  readonly layers: readonly Layer[];
  /** Whether they are all that were asked for. If not, the budget ended them. */
  readonly isWhole: boolean;
  /** Their size in words, and whether the budget ended them. */
  readonly extent: string;
  /** By node: its cell, and its group's id. With no player there are none. */
  readonly cells: Int32Array;
  readonly groupIds: Int32Array;
  /** The groups, if they were asked for. */
  readonly grouping?: Grouping;
  /** The cheapest first. A win is not a state, so no layer counts it. */
  readonly wins: readonly Win[];
  stateOf(node: number): State;
}

/**
 * Runs no further than is asked. A budget that the caller set throws when it is
 * passed. The default only ends the search early, since a picture of its first
 * layers is better than none.
 */
export class PictureSearch {
  private readonly graph: StateGraph;
  /** Whether the default budget ended the search. */
  private isCut = false;

  constructor(
    space: StateSpace,
    private readonly given: number | undefined,
    private readonly isCapped: boolean = given === undefined,
  ) {
    this.graph = new StateGraph(space, { maxStates: given ?? DEFAULT_STATES });
  }

  /** The whole graph. Throws a `StateBudgetError` if its states are too many. */
  whole(): StateGraph {
    this.grow(Infinity, Infinity);
    if (this.isCut) throw tooManyStates(this.graph.maxStates);
    return this.graph;
  }

  /** The layers up to and including `last`. With `grouping`, states get panels. */
  map(last: number, grouping?: Grouping): LayerMap {
    const { graph, graph: { space } } = this;
    const most = this.isCapped ? DEFAULT_LAYERS : Infinity;
    const isGrown = this.grow(last, most);
    // With several costs, the budget may end the search in the middle of a layer.
    const unfinished = firstCost(space.level.puzzle, graph.search.frontier);
    const known = shownLayers(graph).filter(({ cost }) =>
      cost <= last && cost < unfinished
    );
    const layers = known.slice(0, most);
    const isWhole = isGrown && layers.length === known.length;
    const size = layers.at(-1)?.to ?? 0;
    const cells = new Int32Array(space.hasPlayer ? size : 0);
    const groupIds = new Int32Array(cells.length);
    for (let node = 0; node < cells.length; node++) {
      const state = graph.stateOf(node);
      cells[node] = state.cell;
      groupIds[node] = grouping?.add(state) ?? 0;
    }
    const wins = this.winsFrom(size, grouping);
    const lastSure = isWhole ? last : layers.at(-1)?.cost ?? -1;
    return {
      layers,
      isWhole,
      extent: `${count(size, "state")} in ${count(layers.length, "layer")}` +
        (isWhole ? "" : CUT + (this.given ? "" : REMEDY)),
      cells,
      groupIds,
      grouping,
      wins: wins.filter((win) => win.layer <= lastSure),
      stateOf: (node) => graph.stateOf(node),
    };
  }

  /** The wins that one move from the first so many nodes makes. */
  private winsFrom(size: number, grouping?: Grouping): Win[] {
    const { graph, graph: { space, firstEdge } } = this;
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
    const all = cheapest.flatMap(([node]) => {
      const [from, paid] = [graph.stateOf(node), graph.costOf(node)];
      return space.moves(from)
        .map(({ cost, state }) => ({ from, state, total: plus(paid, cost) }))
        .filter(({ state, total }) =>
          space.won(state) && graph.search.accepts(total)
        );
    }).sort((a, b) => byCost(a.total, b.total));
    const wins = all.map(({ from, state, total }) => ({
      layer: firstCost(space.level.puzzle, total),
      groupId: grouping?.idOfWin(from, state) ?? 0,
      state,
    }));
    const alike = groupBy(wins, (win) => `${win.groupId} ${win.state.cell}`);
    return [...alike.values()].map(([first]) => first);
  }

  /** Whether it got as far as the layer `last`, within so many layers. */
  private grow(last: number, most: number): boolean {
    const { graph, graph: { search } } = this;
    const end = leastWithFirst(graph.space.level.puzzle, Math.floor(last) + 1);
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

/** By cell, the first layer that has it, or -1: in one group, or else in any. */
export function firstLayers(
  { layers, cells, groupIds, wins }: LayerMap,
  size: number,
  group?: PanelGroup,
): Float64Array {
  const first = new Float64Array(size).fill(-1);
  for (const { cost, from, to } of layers) {
    for (let node = from; node < to; node++) {
      const counts = !group || groupIds[node] === group.id;
      if (counts && first[cells[node]] < 0) first[cells[node]] = cost;
    }
  }
  for (const { layer, groupId, state: { cell } } of wins) {
    const isFirst = first[cell] < 0 || layer < first[cell];
    if (isFirst && (!group || groupId === group.id)) first[cell] = layer;
  }
  return first;
}

/** What a layer's number means. */
export function layerCaption({ hasCosts, level }: StateSpace): string {
  const usual = hasCosts ? "least cost" : "fewest moves";
  const { costs } = level.puzzle;
  return `Search layer: the ${
    costs ? `fewest ${costs[0]}` : usual
  } to get there`;
}
