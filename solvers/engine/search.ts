// The one search behind solving, analysis, hints and diagnosis. It expands the
// cheapest state first, which is breadth-first search when every move costs 1,
// and A* when it is given a lower bound.
import { type Bounds, UNKNOWN } from "./bounds.ts";
import { byCost, type Cost, plus } from "./cost.ts";
import { BucketQueue } from "./queue.ts";
import { type Found, joinPath, type StateSpace } from "./space.ts";
import { type Checkpoint, StateInterner } from "./states.ts";
import { WIN } from "./table.ts";
import { describe, grouped } from "./text.ts";
import type { State } from "./types.ts";
import { doubled, withWorkspace } from "./workspace.ts";

/**
 * The sizes of job, in states, from which every other search budget is derived. A
 * large one takes a second or two.
 */
export const EFFORT = {
  tiny: 15_000,
  small: 200_000,
  medium: 1_000_000,
  large: 4_000_000,
} as const;

/**
 * Thrown when a search would pass its budget.
 *
 * @example
 * ```ts
 * import { assertThrows } from "@std/assert";
 * import { dating, parseLevel, StateBudgetError } from "fewest";
 * import { analyze } from "fewest/analysis";
 *
 * const level = parseLevel(dating, "Y...G", { period: 9 });
 * assertThrows(() => analyze(level, { maxStates: 10 }), StateBudgetError);
 * ```
 */
export class StateBudgetError extends RangeError {
  /** Always `StateBudgetError`. */
  override readonly name: string = "StateBudgetError";
}

/** What rules do that give another result the second time. */
export const HIDDEN_STATE =
  "keep something outside the state, which must hold all that changes";

/** What to do about a budget that is too small. */
export const REMEDY = "raise it with --max-states, or the option maxStates";

export function tooManyStates(maxStates: number): StateBudgetError {
  const most = grouped(Math.floor(maxStates));
  const excess = `the level has more than ${most} reachable states`;
  return new StateBudgetError(`${excess}, which is the budget; ${REMEDY}`);
}

/** What the work gives, or `undefined` if it passes its budget of states. */
export function unlessTooLarge<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof StateBudgetError)) throw error;
  }
}

export { WIN };
/** Where a move leads that passes the level's limit. */
export const TOO_LATE = -2;

/** What the engine's search can be asked. */
export interface SearchPlan {
  /** Where to begin, in place of the start, and what it cost to get there. */
  readonly from?: State;
  readonly spent?: Cost;
  /** The most states to hold. Without it, the budget is `MEMORY_BUDGET`. */
  readonly maxStates?: number;
  /** The least that a win from a state can cost. `Infinity` drops the state. */
  readonly bound?: (state: State) => Cost;
  /** The tables of an easier puzzle. They grow as it goes, and each move is held to them. */
  readonly tables?: Bounds;
  /** Whether to do only that, and to drop no state by them. */
  readonly audits?: boolean;
  /**
   * Whether to merge no two states that the rules could tell apart: not by `visited`
   * or `interchangeable`, nor if they differ only in the order of their keys.
   */
  readonly plain?: boolean;
  /** What to remember of a state, in place of the puzzle's `visited`. */
  readonly visited?: (state: State) => number | string;
  /**
   * Whether to go on in bounded memory once the budget is full: for some seconds,
   * or else until `onProgress` stops it. It needs the puzzle's `lowerBound` or `easier`.
   */
  readonly deepening?: "briefly" | "until stopped";
  /** Called many times a second, with the states met. It may throw to stop. */
  readonly onProgress?: (states: number) => void;
  readonly listener?: Listener;
}

/** Is told of each state that is expanded, and then of each of its moves. */
export interface Listener {
  /** The memory that it holds, which counts toward the search's budget. */
  readonly bytes?: number;
  expanding(node: number): void;
  moved(to: number, cost: Cost, move: string, state: State): void;
}

/** In bytes. Arrays grow by doubling, so a process may need half as much again. */
const MEMORY_BUDGET = 640 * 2 ** 20;
/** What a budget of states allows each, on average, beyond the default memory. */
const BYTES_PER_STATE = 200;
/** A node's cost, parent, status and estimate; and an object on the heap, such as a bigint. */
const BYTES = { node: 17, object: 48 };
const EXPANSIONS_BETWEEN_CHECKS = 1024;
/** The share of the budget that deepening keeps for a transposition table. */
const RESERVE = 1 / 8;
/** With a smaller budget than this, the reserve would not hold a path. */
const FEWEST_STATES_TO_DEEPEN = 1000;
/** Brief deepening makes so many expansions for each state held, up to a limit. That
 * is higher where most states are new, as in a tree, since little is then done twice. */
const BRIEFLY = { perState: 200, most: 3 * EFFORT.medium, inTrees: 20 };

/** Partial expansion pays once a search is large, and leaves many of its states waiting. */
const DEFERRING = { states: EFFORT.small / 2, perExpansion: 1.7 };

/** A node's status. */
const OPEN = 0;
const CLOSED = 1;
const WON = 2;

/** A search's arrays, which can serve one search after another. */
export class SearchMemory {
  /** Numbers the nodes: states or, with `visited`, their keys. */
  readonly nodes: StateInterner = new StateInterner();
  /** With `visited`: the states, and for each node the number of its cheapest. */
  readonly states: StateInterner = new StateInterner();
  stateIds: Int32Array = new Int32Array(64);
  costs: Float64Array = new Float64Array(64);
  parents: Int32Array = new Int32Array(64);
  status: Uint8Array = new Uint8Array(64);
  /** What the tables say of each node. */
  estimates: Float32Array = new Float32Array(64);
}

/** A node is the number that the interner gives a state, and the first is 0. */
export class Search {
  /** The cost of the cheapest win that has been met. */
  best: Cost = Infinity;
  /** How many states have been reached. A win is not a state. */
  size = 0;
  expanded = 0;
  /** How many legal moves have been followed. */
  moves = 0;
  private readonly nodes: StateInterner;
  private readonly states: StateInterner;
  private queue: BucketQueue = new BucketQueue();
  private readonly bound: SearchPlan["bound"];
  /** The plan's, once there are any. */
  private tables: Bounds | undefined;
  private readonly visited: SearchPlan["visited"];
  private readonly listener: Listener | undefined;
  /** Whether the first way to a state is a cheapest, as in breadth-first search. */
  private firstIsBest: boolean;
  /** For each node, the cheapest way known. Only a plain array can hold bigints. */
  private costs: { [node: number]: Cost };
  /** How many nodes have a cost and a status. */
  private known = 0;
  /** The priority of the bucket being expanded. */
  private priority: Cost = 0;
  /** The node being expanded, and its state. */
  private parent = -1;
  private from: State;
  /** What the tables say of the state that the latest move led to. */
  private estimate = 0;
  /**
   * Whether it stores no state above the priority being expanded, and expands the parent
   * again when the least such priority comes. That is partial expansion.
   */
  private defers = false;
  /** The least priority that has been put off, by that or by a probe. */
  private deferred: Cost = Infinity;
  /** How many of a guided search's moves have led to a state that it held already. */
  private repeats = 0;
  /** The node from which the cheapest win is made, and the path once it is known. */
  private winner = -1;
  private bestPath: string | undefined;
  /** The budget is looked at after so many expansions, or with too many states. */
  private nextCheck = 0;
  private maxStates: number;
  private maxBytes: number;
  private readonly mayDeepen: boolean;
  private probe: Probe | undefined;

  constructor(
    readonly space: StateSpace,
    private readonly plan: SearchPlan = {},
    private readonly memory: SearchMemory = new SearchMemory(),
  ) {
    const { from = space.start, spent = 0, maxStates = Infinity, plain } = plan;
    const { puzzle } = space.level;
    const shortcuts = plain ? undefined : puzzle;
    const visited = this.visited = plan.visited ?? shortcuts?.visited;
    this.from = from;
    this.bound = plan.bound;
    this.listener = plan.listener;
    const unordered = shortcuts?.interchangeable;
    this.nodes = visited
      ? memory.nodes.reset(space, { cell: 0, rest: 0 })
      : memory.nodes.reset(space, space.start, unordered, plain);
    this.states = visited ? memory.states.reset(space) : this.nodes;
    this.costs = space.isWide ? [] : memory.costs;
    this.tables = plan.tables?.hasTables ? plan.tables : undefined;
    this.firstIsBest = space.isUniform && !this.isGuided && !plan.listener;
    this.mayDeepen = !!plan.deepening &&
      !!(puzzle.lowerBound ?? puzzle.easier) &&
      !visited && maxStates >= FEWEST_STATES_TO_DEEPEN;
    const share = this.mayDeepen ? 1 - RESERVE : 1;
    this.maxStates = maxStates * share;
    this.maxBytes = share *
      Math.max(MEMORY_BUDGET, (plan.maxStates ?? 0) * BYTES_PER_STATE);
    this.estimate = this.tables?.estimate(from) ?? 0;
    this.arrive(this.intern(from), from, spent);
    this.scheduleCheck();
  }

  private get isGuided(): boolean {
    return this.bound !== undefined || this.tables !== undefined;
  }

  /** The least priority that still waits. Without a bound, that is a cost. */
  get frontier(): Cost {
    return this.queue.least;
  }

  /** Its work in states, where a state with over four moves counts for more. */
  get work(): number {
    return Math.max(this.size, this.moves / 4);
  }

  /** Whether no cheaper win can be found than `best`. */
  get isDone(): boolean {
    const leastStep = this.space.isUniform && !this.isGuided ? 1 : 0;
    return plus(this.queue.least, leastStep) >= this.best;
  }

  /** Whether two states were taken as one though their keys came in other orders. */
  get hasMergedOrders(): boolean {
    return this.states.hasMergedOrders;
  }

  /** What it has found so far, as the work of so many states. */
  found(states: number): Found {
    const { best, hasMergedOrders } = this;
    if (best === Infinity) return { cost: null, states, hasMergedOrders };
    return { cost: best, path: this.path(), states, hasMergedOrders };
  }

  /** The cost of the cheapest win, or `null`. */
  run(): Cost | null {
    while (!this.isDone) this.expandBucket(true);
    return this.best < Infinity ? this.best : null;
  }

  /**
   * Whether a win at this cost counts. The search knows the path of the cheapest win
   * only, so that is the path which the puzzle's `answer` is shown.
   */
  accepts(cost: Cost): boolean {
    return cost < Infinity && this.space.accepts(cost, () => this.path());
  }

  /** Expands the states of the least priority, or only until the answer is known. */
  expandBucket(stopsEarly = false): void {
    const bucket = this.queue.first;
    const { memory, isGuided } = this;
    this.priority = this.queue.least;
    for (let taken = 0; taken < bucket.length;) {
      // With a bound, the latest node is the deepest, and so the nearest to a win.
      const node = isGuided ? bucket.pop() : bucket.items[taken++];
      if (memory.status[node] !== OPEN) continue;
      if (this.probe) this.deepen(node);
      else {
        memory.status[node] = CLOSED;
        this.expand(node);
      }
      const isDue = this.expanded >= this.nextCheck;
      if (!isDue && this.size <= this.maxStates) continue;
      if (stopsEarly && this.isDone) return;
      this.checkBudget();
      if (this.hasGrown()) return;
    }
    this.queue.shift();
  }

  stateOf(node: number): State {
    return this.states.open(this.visited ? this.memory.stateIds[node] : node);
  }

  costOf(node: number): Cost {
    return this.costs[node];
  }

  /** A state's node, or `WIN`. It is `undefined` if the search has not met it. */
  nodeOf(state: State): number | undefined {
    if (this.space.won(state)) return WIN;
    const before = this.nodes.checkpoint();
    const node = this.intern(state);
    if (node < this.known) return node;
    this.nodes.truncate(before);
  }

  /**
   * The path to the cheapest win. Nodes keep only their parents, so it plays the way
   * again, on states that no shortcut has touched.
   */
  path(): string {
    if (this.bestPath !== undefined) return this.bestPath;
    const nodes = [WIN];
    for (let at = this.winner; at >= 0; at = this.memory.parents[at]) {
      nodes.push(at);
    }
    let state = this.plan.from ?? this.space.start;
    const path: string[] = [];
    for (let i = nodes.length - 2; i >= 0; i--) {
      const [move] = this.space.moves(state)
        .filter((move) => this.nodeOf(move.state) === nodes[i])
        .sort((a, b) => byCost(a.cost, b.cost));
      if (!move) this.space.refuse(unrepeatable(this.space, state));
      path.push(move.letter);
      state = move.state;
    }
    return this.bestPath = joinPath(this.space.level.puzzle, path);
  }

  private expand(node: number): void {
    const { space, states } = this;
    const { rules, letters } = space;
    const id = this.visited ? this.memory.stateIds[node] : node;
    const from = this.from = states.open(id);
    this.parent = node;
    this.expanded++;
    this.listener?.expanding(node);
    if (letters.length === 0) space.checkListing(rules.moves(from, this.add));
    for (let i = 0; i < letters.length; i++) {
      const to = rules.move(from, letters[i]);
      if (typeof to === "string") continue;
      // A change by one move could be undone by the next.
      if (to === from && !states.isIntact(from, id)) space.refuseChange();
      this.follow(letters[i], to, from);
    }
    if (!states.isIntact(from, id)) space.refuseChange();
    if (this.deferred !== Infinity && !this.probe) this.requeue(node);
  }

  /** Queues a node again, for the least priority that was put off below it. */
  private requeue(node: number): void {
    this.memory.status[node] = CLOSED;
    this.enqueue(node, this.deferred);
    this.deferred = Infinity;
  }

  /** A bound may fall by more than a move costs, so even a closed node may open again. */
  private enqueue(node: number, priority: Cost): void {
    if (priority > this.space.limit || priority === Infinity) return;
    this.memory.status[node] = OPEN;
    this.queue.push(priority, node);
  }

  /** Whether a priority is later than the one in hand. If so, it is noted. */
  private putsOff(priority: Cost): boolean {
    if (priority <= this.priority) return false;
    if (priority < this.deferred) this.deferred = priority;
    return true;
  }

  /** `moves` may change a list and change it back, so no part is taken as unchanged. */
  private readonly add = (move: string, to: State): void =>
    this.follow(move, to, undefined);

  /** Takes a legal move from the node being expanded. */
  private follow(move: string, to: State, unchanged: State | undefined): void {
    const { space, parent, from } = this;
    space.checkMove(from, move, to);
    const cost = space.isUniform ? 1 : space.costOf(from, move, to);
    const total = plus(this.costs[parent], cost);
    this.moves++;
    if (this.defers) {
      this.checkPromise(move, to, cost);
      // The state can wait, with no room taken, until its priority comes.
      if (this.estimate !== 0 && this.putsOff(this.priorityOf(to, total))) {
        return;
      }
    }
    let node = this.visited
      ? this.intern(to)
      : this.nodes.intern(to, unchanged, parent);
    const isKnown = node >= 0 && node < this.known;
    if (isKnown && this.firstIsBest) return;
    if (isKnown) this.repeats++;
    if (this.tables && !this.defers) {
      this.checkPromise(move, to, cost, isKnown && !this.visited ? node : -1);
    }
    // Most moves lead nowhere new, so they are turned away before any further call.
    if (!isKnown || total < this.costs[node] || total > space.limit) {
      node = this.arrive(node, to, total);
    }
    this.listener?.moved(node, cost, move, to);
  }

  /** A table's cost never falls by more than a move costs, and is 0 at a win. */
  private checkPromise(move: string, to: State, cost: Cost, node = -1): void {
    const { space, memory: { estimates } } = this;
    const before = estimates[this.parent];
    const after = this.estimate = node < 0
      ? this.tables!.estimate(to)
      : estimates[node];
    const fall = before - after;
    const isSteep = fall > 0 &&
      (space.isUniform ? fall > 1 : space.leastWithFirst(fall) > cost);
    if (after !== UNKNOWN && !isSteep) return;
    const trouble = after === UNKNOWN
      ? "leads to a state that the easier puzzle cannot reach"
      : before === Infinity
      ? "leads from a state that the easier puzzle cannot win to one that it can"
      : `lowers the easier puzzle's cost from ${before} to ${after}, which is more than it costs`;
    const culprit = `the move ${move} from ${describe(this.from)}`;
    refusePromise(space, `${culprit} ${trouble}`);
  }

  /** The priority of the state whose `estimate` is in hand: `Infinity` if it cannot win. */
  private priorityOf(state: State, total: Cost): Cost {
    const { bound, space, estimate } = this;
    let left = bound ? bound(state) : 0;
    if (this.tables && !this.plan.audits) {
      // The state is not won, so where every move costs 1 at least one is left.
      const least = space.isUniform
        ? Math.max(1, estimate)
        : space.leastWithFirst(estimate);
      if (least > left) left = least;
    }
    const priority = plus(total, left);
    // A bound may fall by more than a move costs, but the queue cannot go back.
    return priority < this.priority ? this.priority : priority;
  }

  /** Makes larger tables if they are due, and then puts every open node in its new place. */
  private hasGrown(): boolean {
    const { memory, space, plan: { tables, onProgress, audits } } = this;
    if (!tables || this.probe || this.work < tables.due || audits) return false;
    const room = this.maxBytes * (1 + 4 * RESERVE) - this.bytes;
    if (!tables.grow(room, () => onProgress?.(this.size))) return false;
    this.tables = tables;
    this.firstIsBest = false;
    this.queue = new BucketQueue();
    for (let node = 0; node < this.known; node++) {
      memory.estimates[node] = tables.estimate(this.stateOf(node));
    }
    const after = (node: number, left: number): Cost =>
      plus(this.costs[node], space.leastWithFirst(left));
    let spared = 0;
    for (let node = 0; node < this.known; node++) {
      const [cost, parent] = [this.costs[node], memory.parents[node]];
      const estimate = memory.estimates[node];
      // A table has none of the states that follow only from dead ones.
      const above = parent < 0 ? 0 : memory.estimates[parent];
      const followsDead = above === UNKNOWN || above === Infinity;
      if (cost === Infinity || estimate === UNKNOWN && followsDead) continue;
      // The moves that were made before are held to the new tables too.
      const isSuspect = parent >= 0 &&
        (estimate === UNKNOWN || after(parent, above - estimate || 0) > cost);
      if (isSuspect) this.expand(parent);
      const isPaidFor = memory.status[node] === CLOSED || this.defers;
      if (isPaidFor && after(node, estimate) > this.priority) spared++;
      if (memory.status[node] !== OPEN) continue;
      this.estimate = estimate;
      this.enqueue(node, this.priorityOf(this.stateOf(node), cost));
    }
    tables.rate(Math.min(1, spared / this.expanded));
    this.scheduleCheck();
    return true;
  }

  private scheduleCheck(): void {
    // A state may have many moves, so the tables are looked at well before they are due.
    const wait = ((this.plan.tables?.due ?? Infinity) - this.work) / 16;
    const expansions = Math.min(EXPANSIONS_BETWEEN_CHECKS, Math.max(1, wait));
    this.nextCheck = this.expanded + expansions | 0;
  }

  /**
   * Notes a way to a node that is the cheapest yet, or else is past the limit. Gives
   * the node, `WIN` or `TOO_LATE`.
   */
  private arrive(node: number, state: State, total: Cost): number {
    const { memory, space, probe } = this;
    if (node === this.known) this.addNode(state);
    if (total > space.limit) return TOO_LATE;
    if (node === WIN || memory.status[node] === WON) {
      return this.win(total, state);
    }
    const old = this.costs[node];
    if (old === Infinity) this.size++;
    if (this.visited) memory.stateIds[node] = this.states.intern(state);
    if (this.tables) memory.estimates[node] = this.estimate;
    const priority = this.isGuided ? this.priorityOf(state, total) : total;
    if (!probe) this.enqueue(node, priority);
    else {
      if (node < probe.kept) {
        probe.changes.push([node, old, memory.parents[node]]);
      }
      if (!this.putsOff(priority)) probe.stack.push(node);
    }
    this.costs[node] = total;
    memory.parents[node] = this.parent;
    return node;
  }

  private addNode(state: State): void {
    const { memory } = this;
    const node = this.known++;
    if (node === memory.status.length) this.grow();
    memory.status[node] = !this.visited && this.space.won(state) ? WON : OPEN;
    this.costs[node] = Infinity;
  }

  private grow(): void {
    const { memory } = this;
    memory.costs = doubled(memory.costs);
    memory.parents = doubled(memory.parents);
    memory.status = doubled(memory.status);
    memory.estimates = doubled(memory.estimates);
    if (!Array.isArray(this.costs)) this.costs = memory.costs;
  }

  private win(total: Cost, state: State): number {
    if (this.tables && this.tables.estimate(state) !== 0) {
      const won = `${describe(state)} is won`;
      refusePromise(this.space, `${won}, but not in the easier puzzle`);
    }
    if (this.probe && this.putsOff(total) || total >= this.best) return WIN;
    [this.best, this.winner, this.bestPath] = [total, this.parent, undefined];
    this.nextCheck = 0;
    return WIN;
  }

  /** A state's node, which may be a new one. With `visited` it may be `WIN`. */
  private intern(state: State): number {
    const { memory, space, visited } = this;
    if (!visited) return this.nodes.intern(state);
    // A won state may share its key with one that is not.
    if (space.won(state)) return WIN;
    const key = visited(state);
    if (typeof key !== "string" && !Number.isFinite(key)) {
      const wanted = "it must return a number or a string";
      space.refuse(`visited gave ${describe(key)}; ${wanted}`);
    }
    if (this.known >= memory.stateIds.length) {
      memory.stateIds = doubled(memory.stateIds);
    }
    // A key is often a cell, which hashes to near its neighbours. The rest is mixed in.
    const isWhole = typeof key === "number" && Number.isSafeInteger(key);
    const cell = isWhole ? key % space.cellCount : 0;
    const rest = isWhole ? (key - cell) / space.cellCount : key;
    return this.nodes.intern({ cell, rest });
  }

  /** The memory that it holds. */
  get bytes(): number {
    const { nodes, states, known, probe } = this;
    const objects = (Array.isArray(this.costs) ? known : 0) +
      (probe ? 2 * (probe.stack.length + probe.changes.length) : 0);
    return nodes.bytes + known * BYTES.node + objects * BYTES.object +
      this.queue.bytes + (this.listener?.bytes ?? 0) +
      (this.tables?.bytes ?? 0) +
      (this.visited ? states.bytes + 4 * known : 0);
  }

  /** Whether the search holds more than this many times its budget. */
  private isOver(share = 1): boolean {
    return this.size > share * this.maxStates ||
      this.bytes > share * this.maxBytes;
  }

  private checkBudget(): void {
    const { plan, probe } = this;
    this.scheduleCheck();
    plan.onProgress?.(Math.max(this.size, this.expanded));
    this.defers ||= !!this.tables && !plan.audits &&
      this.size > DEFERRING.states &&
      this.size > DEFERRING.perExpansion * this.expanded;
    // A probe makes room as it turns back, so only one that never does passes this.
    const goesOn = probe
      ? this.expanded < probe.deadline && !this.isOver(1 + RESERVE)
      : !this.isOver();
    if (goesOn) return;
    // Deepening needs a bound, so the first tables come now even if they are not due.
    const { tables } = plan;
    if (this.mayDeepen && tables && !this.tables && tables.due < Infinity) {
      tables.due = 0;
    } else if (this.mayDeepen && this.isGuided && !probe) {
      const isTree = this.defers && this.repeats < this.size;
      const most = isTree ? BRIEFLY.most * BRIEFLY.inTrees : BRIEFLY.most;
      const deadline = plan.deepening === "briefly"
        ? this.expanded + Math.min(most, BRIEFLY.perState * this.size)
        : Infinity;
      this.probe = { kept: this.known, deadline, stack: [], changes: [] };
      this.maxStates /= 1 - RESERVE;
      this.maxBytes /= 1 - RESERVE;
    } else if (this.size > (plan.maxStates ?? Infinity) * (1 - RESERVE)) {
      throw tooManyStates(plan.maxStates!);
    } else {
      throw new StateBudgetError(
        `the search has filled its ${Math.round(this.maxBytes / 2 ** 20)} MB ` +
          `with ${grouped(this.size)} states, which is the budget; ${REMEDY}`,
      );
    }
  }

  /**
   * Once memory is full, a node from the queue is searched depth first, up to its
   * priority, and goes back with the least priority that was passed. That is IDA*
   * from the frontier of A*, whose nodes still cut off every way back.
   */
  private deepen(root: number): void {
    const probe = this.probe!;
    const [start, size] = [this.nodes.checkpoint(), this.size];
    const forget = (checkpoint: Checkpoint): void => {
      this.nodes.truncate(checkpoint);
      this.known = this.nodes.size;
      this.size = Math.min(this.size, this.known);
    };
    probe.stack.push(root);
    for (let next; (next = probe.stack.pop()) !== undefined;) {
      if (typeof next !== "number") {
        // A finished branch is worth remembering for as long as there is room.
        if (this.isOver()) forget(next);
        continue;
      }
      probe.stack.push(this.nodes.checkpoint());
      this.expand(next);
      if (this.best <= this.priority) return;
      if (this.expanded >= this.nextCheck) this.checkBudget();
    }
    forget(start);
    this.size = size;
    // What lay below an improved node has been forgotten, so the next probe must
    // find the improvement again.
    for (const [node, cost, parent] of probe.changes.splice(0).reverse()) {
      this.costs[node] = cost;
      this.memory.parents[node] = parent;
    }
    this.requeue(root);
  }
}

/** Lends a search that works in the arrays of the last one, and leaves them for the next. */
export function withSearch<Result>(
  space: StateSpace,
  plan: SearchPlan,
  use: (search: Search) => Result,
): Result {
  return withWorkspace(
    SearchMemory,
    (kept) => use(new Search(space, plan, kept)),
  );
}

/** The state of the depth-first search below a node of the frontier. */
interface Probe {
  /** The nodes below this are those of A*. */
  readonly kept: number;
  /** The last expansion allowed. */
  readonly deadline: number;
  /** Nodes to expand, and the checkpoints at which their branches began. */
  readonly stack: (number | Checkpoint)[];
  /** The nodes of A* that it has improved, each with its cost and parent before. */
  readonly changes: [node: number, cost: Cost, parent: number][];
}

function refusePromise(space: StateSpace, evidence: string): never {
  const { easier } = space.level.puzzle;
  const singly = easier === "fewer pieces" ? "" : ", and no move may shift two";
  const promise = typeof easier === "string"
    ? `With fewer pieces, every move must still be legal and every win a win${singly}. If pieces help each other, write easier rules`
    : "The easier rules must allow each real move, at no more cost, and each real win";
  space.refuse(`the promise in easier is false: ${evidence}. ${promise}`);
}

/** Why a move that the search made cannot be made again. */
function unrepeatable({ level }: StateSpace, state: State): string {
  const lists = level.puzzle.interchangeable?.join(" or ");
  const from = describe(state);
  return `the rules gave other moves from ${from} the second time; ` +
    (lists ? `the order of ${lists} matters after all, or ` : "") +
    `they ${HIDDEN_STATE}`;
}
