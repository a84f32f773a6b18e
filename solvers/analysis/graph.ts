import { type Cost, firstCost, plus } from "../engine/cost.ts";
import { EFFORT, type Listener, Search, TOO_LATE } from "../engine/search.ts";
import type { StateSpace } from "../engine/space.ts";
import { costsToWin, type Edges } from "../engine/table.ts";
import type { State } from "../engine/types.ts";
import { doubled } from "../engine/workspace.ts";

/** Above the largest space that the built-in statements allow, 5,120,000. */
export const ANALYSIS_STATES = 6 * EFFORT.medium;
/** Where an edge leads whose state has not been expanded yet. */
export const UNEXPLORED = -2;
/** A run of empty layers is listed only if it is shorter than this. */
const LONGEST_GAP = 100;

/** The states of one cost: the nodes from `from` up to `to`. */
export interface Layer<Price = number> {
  readonly cost: Price;
  readonly from: number;
  readonly to: number;
}

/**
 * What the engine's search meets, kept as a graph. Nodes are numbered from 0 as
 * they are expanded, so the cheapest come first. It grows a layer at a time.
 */
export class StateGraph implements Listener, Edges {
  readonly search: Search;
  /** Those that have states, from the cheapest. */
  readonly layers: Layer<Cost>[] = [];
  /** How many nodes there are. */
  size = 0;
  /** The greatest cost of any move met. */
  dearest: Cost = 1;
  /** A node's edges run from `firstEdge[node]` up to `firstEdge[node + 1]`. */
  firstEdge: Int32Array = new Int32Array(16);
  /** The search numbers states as it meets them. These translate both ways. */
  private ids: Int32Array = new Int32Array(16);
  private nodesPlusOne: Int32Array = new Int32Array(16);
  private targets: Int32Array = new Int32Array(64);
  /** Each edge's, unless all cost 1. Only a plain array can hold bigints. */
  private costs: Float64Array | Cost[] | undefined;

  constructor(
    readonly space: StateSpace,
    readonly maxStates: number = ANALYSIS_STATES,
  ) {
    if (!space.isUniform) this.costs = space.isWide ? [] : new Float64Array(64);
    this.search = new Search(space, { maxStates, listener: this });
  }

  /** The cheapest win so far, unless it does not count. */
  get best(): Cost | null {
    return this.search.accepts(this.search.best) ? this.search.best : null;
  }

  get isUniform(): boolean {
    return this.space.isUniform;
  }

  get bytes(): number {
    const { size, costs } = this;
    const perCost = Array.isArray(costs) ? 48 : costs ? 8 : 0;
    return 12 * size + (4 + perCost) * this.firstEdge[size];
  }

  stateOf(node: number): State {
    return this.search.stateOf(this.ids[node]);
  }

  /** The least cost of reaching the node. */
  costOf(node: number): Cost {
    return this.search.costOf(this.ids[node]);
  }

  /** A state's node, `WIN` or `UNEXPLORED`. */
  nodeOf(state: State): number {
    return this.nodeWithId(this.search.nodeOf(state) ?? UNEXPLORED);
  }

  /** The node that an edge leads to, `WIN` or `UNEXPLORED`. */
  targetOf(edge: number): number {
    return this.nodeWithId(this.targets[edge]);
  }

  edgeCost(edge: number): Cost {
    return this.costs ? this.costs[edge] : 1;
  }

  *states(from = 0, to = this.size): Generator<State> {
    for (let node = from; node < to; node++) yield this.stateOf(node);
  }

  /** Completes the next layer. Returns false if there is none. */
  grow(): boolean {
    const { search, size } = this;
    // A cost may have only stale entries, of states that came cheaper since.
    while (search.frontier < Infinity && this.size === size) this.growBucket();
    return this.size > size;
  }

  /** Expands the states of the next cost in the queue, if it still has any. */
  growBucket(): void {
    const { size: from, search: { frontier: cost } } = this;
    this.search.expandBucket();
    if (this.size > from) this.layers.push({ cost, from, to: this.size });
  }

  growAll(): this {
    while (this.grow());
    return this;
  }

  /** Grows every layer that a best path may pass through. */
  growToWin(): this {
    const { search, space } = this;
    // A free move can win from the very layer that a paid win would enter.
    const least = space.isUniform ? 1 : 0;
    while (plus(search.frontier, least) <= search.best && this.grow());
    return this;
  }

  expanding(id: number): void {
    const node = this.size++;
    if (this.size === this.ids.length) {
      this.ids = doubled(this.ids);
      this.firstEdge = doubled(this.firstEdge);
    }
    while (id >= this.nodesPlusOne.length) {
      this.nodesPlusOne = doubled(this.nodesPlusOne);
    }
    this.ids[node] = id;
    this.nodesPlusOne[id] = node + 1;
    this.firstEdge[node + 1] = this.firstEdge[node];
  }

  moved(to: number, cost: Cost): void {
    if (to === TOO_LATE) return;
    const edge = this.firstEdge[this.size]++;
    if (edge === this.targets.length) {
      this.targets = doubled(this.targets);
      if (this.costs instanceof Float64Array) this.costs = doubled(this.costs);
    }
    this.targets[edge] = to;
    if (!this.costs) return;
    this.costs[edge] = cost;
    if (cost > this.dearest) this.dearest = cost;
  }

  private nodeWithId(id: number): number {
    if (id < 0) return id;
    return this.nodesPlusOne[id] ? this.nodesPlusOne[id] - 1 : UNEXPLORED;
  }
}

/**
 * The layers as users see them: by the first cost alone, and with an empty one
 * for each cost that no state has, unless very many would follow each other. The
 * first `skipped` of the graph's own layers are left out.
 */
export function shownLayers(graph: StateGraph, skipped = 0): Layer[] {
  const { layers, space: { level: { puzzle } } } = graph;
  const shown: Layer[] = [];
  let last = firstCost(puzzle, layers[skipped - 1]?.cost ?? -1);
  for (const { cost: total, from, to } of layers.slice(skipped)) {
    const cost = firstCost(puzzle, total);
    const firstEmpty = cost - last > LONGEST_GAP ? cost : last + 1;
    for (let empty = firstEmpty; empty < cost; empty++) {
      shown.push({ cost: empty, from, to: from });
    }
    shown.push({ cost, from: cost === last ? shown.pop()!.from : from, to });
    last = cost;
  }
  return shown;
}

/** How many nodes of a fully grown graph lead to no win that counts. */
export function countDeadEnds(graph: StateGraph): number {
  let deadEnds = 0;
  costsToWin(graph).forEach((left, node) => {
    if (!graph.search.accepts(plus(graph.costOf(node), left))) deadEnds++;
  });
  return deadEnds;
}
