// The exact cost of a win from every state of an easier puzzle: a pattern database. Its
// rules are run forwards, and the moves that they give are then searched backwards.
import { type Cost, firstCost, plus } from "./cost.ts";
import { BucketQueue } from "./queue.ts";
import type { StateSpace } from "./space.ts";
import { alikeRanges, StateInterner } from "./states.ts";
import type { State } from "./types.ts";
import { type Range, sortRange } from "./values.ts";
import { doubled, withWorkspace } from "./workspace.ts";

/** Where a winning move leads. A win is not a node. */
export const WIN = -1;

/** The moves between numbered states. A node's run from `firstEdge[node]` to the next's. */
export interface Edges {
  readonly size: number;
  readonly firstEdge: Int32Array;
  /** Whether every edge costs 1. */
  readonly isUniform: boolean;
  /** A node, or `WIN`. Any other number below 0 leads nowhere. */
  targetOf(edge: number): number;
  edgeCost(edge: number): Cost;
}

/** For each node, the least cost from it to a win. */
export function costsToWin(graph: Edges): Cost[] {
  const { size, firstEdge } = graph;
  const left = Array<Cost>(size).fill(Infinity);
  const queue = new BucketQueue();
  const offer = (node: number, edge: number, rest: Cost): void => {
    const total = plus(graph.edgeCost(edge), rest);
    if (total < left[node]) queue.push(left[node] = total, node);
  };
  // The edges turned round: those into node n start at `first[n]`.
  const first = new Int32Array(size + 1);
  for (let edge = 0; edge < firstEdge[size]; edge++) {
    if (graph.targetOf(edge) >= 0) first[graph.targetOf(edge)]++;
  }
  for (let node = 1; node <= size; node++) first[node] += first[node - 1];
  const sources = new Int32Array(first[size]);
  const edges = new Int32Array(graph.isUniform ? 0 : first[size]);
  for (let node = 0, edge = 0; node < size; node++) {
    for (; edge < firstEdge[node + 1]; edge++) {
      const target = graph.targetOf(edge);
      if (target === WIN) offer(node, edge, 0);
      if (target < 0) continue;
      sources[--first[target]] = node;
      if (edges.length > 0) edges[first[target]] = edge;
    }
  }
  for (let rest; (rest = queue.least) < Infinity; queue.shift()) {
    for (const bucket = queue.first; bucket.length > 0;) {
      const node = bucket.pop();
      if (left[node] < rest) continue;
      for (let i = first[node]; i < first[node + 1]; i++) {
        offer(sources[i], edges.length > 0 ? edges[i] : 0, rest);
      }
    }
  }
  return left;
}

/** A table holds each cost plus 1, or one of these. A dearer cost is lowered to fit. */
export const ABSENT = 0;
export const DEAD = 0xffff;
const DEAREST_MOVE = 0x7fff;

/** What a table is made of. */
export interface TablePlan {
  /** The easier puzzle, and the states of it from which all others are reached. */
  readonly space: StateSpace;
  readonly roots: readonly State[];
  /** Whether to keep the cost of all moves, and which moves to charge apart from that. */
  readonly keepsWhole: boolean;
  readonly isCharged?: (from: State, to: State) => boolean;
  /** Whether it may be looked up by a state's `Slots`. */
  readonly mayBeDense?: boolean;
  /** Whether smaller tables know that a state cannot be won. No move is made from it. */
  readonly isDead?: (state: State) => boolean;
  /** Called now and then with the work done and the memory held. False gives up. */
  readonly goesOn: (work: number, bytes: number) => boolean;
}

/** Every state that an easier puzzle reaches. Play goes on past a win, as it may in the real one. */
class Flood implements Edges {
  readonly states: StateInterner = new StateInterner();
  readonly isUniform = false;
  firstEdge: Int32Array = new Int32Array(64);
  /** Whether `edgeCost` counts only the moves that are charged. */
  isCharging = false;
  firstWin = 0;
  private edges = 0;
  private targets: Int32Array = new Int32Array(256);
  /** Each edge's cost, doubled, plus 1 if it is charged. */
  private prices: Uint16Array = new Uint16Array(256);

  get size(): number {
    return this.states.size;
  }

  get work(): number {
    return Math.max(this.size, this.edges / 4);
  }

  /** False if the plan gave up. */
  run({ space, roots, isCharged, isDead, goesOn }: TablePlan): boolean {
    const { states } = this;
    const { rules, letters, level: { puzzle } } = space;
    // Several costs are bounded by the first, so they need not be made into one.
    const costOf = (from: State, move: string, to: State): number =>
      puzzle.costs && !puzzle.freeMoves
        ? (rules.cost!(from, move, to) as number[])[0]
        : firstCost(puzzle, space.costOf(from, move, to));
    let from = roots[0];
    const follow = (move: string, to: State): void => {
      space.checkMove(from, move, to);
      const cost = space.isUniform ? 1 : costOf(from, move, to);
      const charge = isCharged?.(from, to) ? 1 : 0;
      this.add(states.intern(to), 2 * Math.min(cost, DEAREST_MOVE) + charge);
    };
    this.edges = this.firstWin = 0;
    states.reset(space, from, puzzle.interchangeable);
    for (const root of roots) states.intern(root);
    for (let node = 0; node < states.size; node++) {
      from = states.open(node);
      if (space.won(from)) {
        this.add(WIN, 0);
        this.firstWin ||= node;
      }
      const isLive = !isDead?.(from);
      if (isLive && letters.length === 0) rules.moves(from, follow);
      for (let i = 0; isLive && i < letters.length; i++) {
        const to = rules.move(from, letters[i]);
        if (typeof to !== "string") follow(letters[i], to);
      }
      if (node + 1 === this.firstEdge.length) {
        this.firstEdge = doubled(this.firstEdge);
      }
      this.firstEdge[node + 1] = this.edges;
      if ((node & 1023) !== 1023) continue;
      // Searching backwards will need as much again.
      const bytes = states.bytes + 16 * this.size + 14 * this.edges;
      if (!goesOn(this.work, bytes)) return false;
    }
    return true;
  }

  targetOf(edge: number): number {
    return this.targets[edge];
  }

  edgeCost(edge: number): number {
    const price = this.prices[edge];
    return this.isCharging && (price & 1) === 0 ? 0 : price >> 1;
  }

  private add(target: number, price: number): void {
    if (this.edges === this.targets.length) {
      this.targets = doubled(this.targets);
      this.prices = doubled(this.prices);
    }
    this.targets[this.edges] = target;
    this.prices[this.edges++] = price;
  }
}

/** A table is an array with a place for every mix of its cells, if that is no sparser. */
const PLACES_PER_STATE = 24;
/** A digit that makes any index negative, even when several are added. */
const NO_DIGIT = -(2 ** 26);
const SAMPLES = 24;
const MOST_KEPT = 100_000;

/** The cells of states that are like a first one, each in a slot of its own. */
export class Slots {
  /** How many values a slot can have: -1, each cell, and anything else. */
  readonly width: number;
  /** For the state that was read last: each cell plus 1, with alike pieces in order. */
  readonly values: Int32Array;
  /** The runs of slots whose order means nothing. */
  readonly runs: Range[] = [];
  private readonly parts: readonly string[];

  constructor({ level, cellCount }: StateSpace, first: State) {
    this.width = cellCount + 2;
    this.parts = Object.keys(first);
    let at = 0;
    for (const [part, value] of Object.entries(first)) {
      const { length } = [value].flat();
      const isAlike = level.puzzle.interchangeable?.includes(part);
      for (const [from, to] of isAlike ? alikeRanges(level, part) : []) {
        const end = Math.min(to, length);
        if (end - from > 1) this.runs.push([at + from, at + end]);
      }
      at += length;
    }
    this.values = new Int32Array(at);
  }

  /** False if the state has more or fewer cells than there are slots. */
  read(state: State): boolean {
    const { parts, values, width, runs } = this;
    let count = 0;
    for (let part = 0; part < parts.length; part++) {
      const value = state[parts[part]];
      if (typeof value !== "object" || value === null) {
        values[count++] = slotFor(value, width);
        continue;
      }
      for (let i = 0; i < value.length; i++) {
        values[count++] = slotFor(value[i], width);
      }
    }
    for (let i = 0; i < runs.length; i++) {
      sortRange(values, runs[i][0], runs[i][1]);
    }
    return count === values.length;
  }
}

function slotFor(value: unknown, width: number): number {
  const slot = typeof value === "number" ? value + 1 : -1;
  return slot >>> 0 === slot && slot < width ? slot : width - 1;
}

export class Table {
  /** By a state's index: what all moves to a win cost, and what the charged ones do. */
  readonly whole: Uint16Array | undefined;
  readonly charged: Uint16Array | undefined;
  /** At a slot's number × `width` + its value, what it adds to the index. */
  readonly digits: Int32Array | undefined;
  readonly size: number;
  readonly hasDead: boolean;
  readonly work: number;
  readonly bytes: number;
  /** A few of its states, by which to tell whether other rules are the same. */
  readonly samples: readonly State[];
  /** Unless `digits` gives the indices, `find` here does. */
  readonly states: StateInterner | undefined;

  /** Gives nothing if the plan gave up. */
  static of(plan: TablePlan): Table | undefined {
    return withWorkspace(Flood, (flood) => {
      const table = flood.run(plan) ? new Table(flood, plan) : undefined;
      // A table with no digits keeps the states, and large arrays are not worth keeping.
      if (table?.states || flood.size > MOST_KEPT) {
        Object.assign(flood, new Flood());
      }
      return table;
    });
  }

  private constructor(flood: Flood, plan: TablePlan) {
    const { states, size } = flood;
    const dense = plan.mayBeDense ? denseIndices(states, plan) : undefined;
    const costs = (isCharging: boolean): Uint16Array => {
      flood.isCharging = isCharging;
      const left = costsToWin(flood) as number[];
      const table = new Uint16Array(dense?.places ?? size);
      for (let node = 0; node < size; node++) {
        table[dense ? dense.indices[node] : node] = left[node] === Infinity
          ? DEAD
          : Math.min(left[node] + 1, DEAD - 1);
      }
      return table;
    };
    this.whole = plan.keepsWhole ? costs(false) : undefined;
    this.charged = plan.isCharged && costs(true);
    this.digits = dense?.digits;
    this.states = dense ? undefined : states;
    this.size = size;
    this.hasDead = (this.whole ?? this.charged!).includes(DEAD);
    this.work = flood.work;
    this.bytes = (this.states?.bytes ?? 0) +
      (this.whole?.byteLength ?? 0) + (this.charged?.byteLength ?? 0);
    const sample = (_: unknown, i: number): State =>
      states.open(i === 0 ? flood.firstWin : Math.floor(i * size / SAMPLES));
    this.samples = Array.from({ length: Math.min(size, SAMPLES) }, sample);
  }
}

function choose(total: number, taken: number): number {
  return taken === 0 ? 1 : choose(total - 1, taken - 1) * total / taken;
}

/** Numbers the states by their slots, as the digits of a number, if they are all cells. */
function denseIndices(
  states: StateInterner,
  { space, roots: [first] }: TablePlan,
): { digits: Int32Array; indices: Int32Array; places: number } | undefined {
  const slots = new Slots(space, first);
  const { width, values, values: { length }, runs } = slots;
  const { size } = states;
  const room = PLACES_PER_STATE * size + 4096;
  if (states.unusual || length * width > room) return;
  const digits = new Int32Array(length * width).fill(NO_DIGIT);
  for (let node = 0; node < size; node++) {
    if (!slots.read(states.open(node))) return;
    for (let slot = 0; slot < length; slot++) {
      if (values[slot] === width - 1) return;
      digits[slot * width + values[slot]] = 0;
    }
  }
  let places = 1;
  for (let slot = 0, end = 1; slot < length; slot = end++) {
    // Alike pieces are in order, so a run of them counts combinations, not arrangements.
    end = runs.find(([from]) => from === slot)?.[1] ?? end;
    const run = [...Array(end - slot).keys()].map((i) => (slot + i) * width);
    let rank = 0;
    for (let value = 0; value < width; value++) {
      if (run.every((at) => digits[at + value] !== 0)) continue;
      for (const [i, at] of run.entries()) {
        digits[at + value] = places * choose(rank + i, i + 1);
      }
      rank++;
    }
    places *= choose(rank + run.length - 1, run.length);
    if (places > Math.min(-NO_DIGIT, room)) return;
  }
  const indices = new Int32Array(size);
  for (let node = 0; node < size; node++) {
    slots.read(states.open(node));
    for (let slot = 0; slot < length; slot++) {
      indices[node] += digits[slot * width + values[slot]];
    }
  }
  return { digits, indices, places };
}
