// The one search behind solving, analysis, hints and diagnosis. It expands the
// cheapest state first, which is breadth-first search when every move costs 1,
// and A* when it is given a lower bound.
import {
  CLOSED,
  type Codec,
  type Loop,
  loopFor,
  OPEN,
  WIN,
} from "./compile.ts";
import { type Checkpoint, StateInterner } from "./interner.ts";
import { Bucket, BucketQueue } from "./queue.ts";
import type { StateSpace } from "./space.ts";
import { describe, grouped } from "./text.ts";
import type { State } from "./types.ts";
import { doubled } from "./workspace.ts";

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

const REMEDY = "raise it with --max-states, or the option maxStates";

export function tooManyStates(maxStates: number): StateBudgetError {
  const most = grouped(Math.floor(maxStates));
  return new StateBudgetError(
    `the level has more than ${most} reachable states, which is the budget; ` +
      REMEDY,
  );
}

/** What the work gives, or `undefined` if it passes its budget of states. */
export function unlessTooLarge<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof StateBudgetError)) throw error;
  }
}

/** What the engine's search can be asked. */
export interface SearchPlan {
  /** Where to begin, in place of the start, and what it cost to get there. */
  readonly from?: State;
  readonly spent?: number;
  /** The most states to hold. Without it, the budget is `MEMORY_BUDGET`. */
  readonly maxStates?: number;
  /** The least that a win from a state can cost. `Infinity` drops the state. */
  readonly bound?: (state: State) => number;
  /** Whether to ignore the puzzle's `visited` and `interchangeable`. */
  readonly plain?: boolean;
  /** What to remember of a state, in place of the puzzle's `visited`. */
  readonly visited?: (state: State) => number | string;
  /**
   * Whether to go on in bounded memory once the budget is full: for some seconds,
   * or else until `onProgress` stops it. It needs a bound.
   */
  readonly deepening?: "briefly" | "until stopped";
  /** Called many times a second, with the states met. It may throw to stop. */
  readonly onProgress?: (states: number) => void;
  readonly listener?: Listener;
}

/** Is told of each state that is expanded, and then of each of its moves. */
export interface Listener {
  expanding(node: number): void;
  moved(to: number, cost: number, move: string, state: State): void;
}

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

/** In bytes. Arrays grow by doubling, so a process may need half as much again. */
export const MEMORY_BUDGET = 640 * 2 ** 20;
/** What a budget of states allows each, on average, beyond the default memory. */
const BYTES_PER_STATE = 200;
/** A node's cost, parent and status, and its place in the queue. */
const BYTES_PER_NODE = 17;
const EXPANSIONS_BETWEEN_CHECKS = 1024;
/** The share of the budget that deepening keeps for a transposition table. */
const RESERVE = 1 / 8;
/** With a smaller budget than this, the reserve would not hold a path. */
const FEWEST_STATES_TO_DEEPEN = 1000;
/** Brief deepening makes so many expansions for each state held, up to a limit. */
const BRIEFLY = { perState: 200, most: 3_000_000 };

/** A search's arrays, which can serve one search after another. */
export class SearchMemory {
  readonly states: StateInterner = new StateInterner();
  readonly wholeStates: StateInterner = new StateInterner();
  costs: Float64Array = new Float64Array(64);
  parents: Int32Array = new Int32Array(64);
  status: Uint8Array = new Uint8Array(64);
}

/**
 * A node is the number that the interner gives a state, and the first is 0. The
 * loop over states and moves is in compile.ts, and reads the fields that are public.
 */
export class Search {
  /** The cost of the cheapest win that has been met. */
  best = Infinity;
  /** How many states have been reached. A win is not a state. */
  size = 0;
  expanded = 0;
  nodes = 0;
  readonly space: StateSpace;
  readonly memory: SearchMemory;
  readonly queue: BucketQueue = new BucketQueue();
  readonly listener: Listener | undefined;
  readonly bound: SearchPlan["bound"];
  /** With `visited` a node is a key, and this gives its cheapest state. */
  readonly wholeIds: number[] = [];
  /** The priority of the bucket being expanded, and how many of it are taken. */
  priority = 0;
  taken = 0;
  /** The loop returns after so many expansions, or with more states than this. */
  nextPause: number = EXPANSIONS_BETWEEN_CHECKS;
  maxStates: number;
  probe: Probe | undefined;
  private readonly plan: SearchPlan;
  private readonly states: StateInterner;
  private readonly wholeStates: StateInterner;
  private readonly visited: ((state: State) => number | string) | undefined;
  /** The least that a move adds to a priority. */
  private readonly leastStep: number;
  private readonly mayDeepen: boolean;
  private maxBytes: number;
  /** The node from which the cheapest win is made. */
  private winner = -1;
  private loop!: Loop;
  private compiledFor: Codec | undefined;

  constructor(
    space: StateSpace,
    plan: SearchPlan = {},
    memory: SearchMemory = new SearchMemory(),
  ) {
    const { from = space.start, spent = 0, maxStates = Infinity } = plan;
    const shortcuts = plan.plain ? undefined : space.level.puzzle;
    const visited = this.visited = plan.visited ?? shortcuts?.visited;
    this.space = space;
    this.plan = plan;
    this.memory = memory;
    this.listener = plan.listener;
    this.bound = plan.bound;
    this.leastStep = space.isUniform && !plan.bound ? 1 : 0;
    this.states = visited
      ? memory.states.reset(space, { cell: 0 })
      : memory.states.reset(space, space.start, shortcuts?.interchangeable);
    this.wholeStates = visited ? memory.wholeStates.reset(space) : this.states;
    this.mayDeepen = plan.deepening !== undefined && plan.bound !== undefined &&
      !visited && maxStates >= FEWEST_STATES_TO_DEEPEN;
    const share = this.mayDeepen ? 1 - RESERVE : 1;
    this.maxStates = maxStates * share;
    this.maxBytes = share *
      Math.max(MEMORY_BUDGET, (plan.maxStates ?? 0) * BYTES_PER_STATE);
    this.currentLoop().begin(this, this.wholeStates, from, spent);
  }

  /** The least priority that still waits. Without a bound, that is a cost. */
  get frontier(): number {
    return this.queue.least;
  }

  /** Whether no cheaper win can be found than `best`. */
  get isDone(): boolean {
    return this.queue.least + this.leastStep >= this.best;
  }

  /** The cost of the cheapest win, or `null`. */
  run(): number | null {
    while (!this.isDone) this.expandBucket(true);
    return this.best < Infinity ? this.best : null;
  }

  /** Expands the states of the least priority, or only until the answer is known. */
  expandBucket(stopsEarly = false): void {
    const bucket = this.queue.first;
    this.priority = this.queue.least;
    for (this.taken = 0; this.taken < bucket.length;) {
      if (this.probe) this.deepen(bucket.pop());
      else this.currentLoop().expand(this, this.wholeStates, bucket);
      if (stopsEarly && this.isDone) return;
      this.checkBudget();
    }
    this.queue.shift();
  }

  stateOf(node: number): State {
    return this.wholeStates.open(this.visited ? this.wholeIds[node] : node);
  }

  costOf(node: number): number {
    return this.memory.costs[node];
  }

  /** A state's node, or `WIN`. It is `undefined` if the search has not met it. */
  nodeOf(state: State): number | undefined {
    if (this.space.won(state)) return WIN;
    const before = this.states.checkpoint();
    const node = this.intern(state);
    if (node < this.nodes) return node;
    this.states.truncate(before);
  }

  /**
   * The moves to the cheapest win. Nodes keep only their parents, so it plays the
   * way again, on states that no shortcut has touched.
   */
  path(): string[] {
    const nodes = [WIN];
    for (let at = this.winner; at >= 0; at = this.memory.parents[at]) {
      nodes.push(at);
    }
    let state = this.plan.from ?? this.space.start;
    const path: string[] = [];
    for (let i = nodes.length - 2; i >= 0; i--) {
      const [move] = this.space.moves(state)
        .filter((move) => this.nodeOf(move.state) === nodes[i])
        .sort((a, b) => a.cost - b.cost);
      if (!move) this.space.refuse(unrepeatable(this.space, state));
      path.push(move.letter);
      state = move.state;
    }
    return path;
  }

  /** A state's node, which may be a new one. With `visited` it may be `WIN`. */
  intern(state: State): number {
    if (!this.visited) return this.states.intern(state);
    // A won state may share its key with one that is not.
    return this.space.won(state) ? WIN : this.states.intern(this.keyOf(state));
  }

  win(cost: number, from: number): number {
    if (this.probe && cost > this.priority) this.probe.exceeded(cost);
    else if (cost < this.best) {
      [this.best, this.winner] = [cost, from];
      this.nextPause = 0;
    }
    return WIN;
  }

  grow(): void {
    const { memory } = this;
    memory.costs = doubled(memory.costs);
    memory.parents = doubled(memory.parents);
    memory.status = doubled(memory.status);
  }

  /** The loop is compiled again when states turn out to have another part. */
  private currentLoop(): Loop {
    const { space, wholeStates: { codec, shape } } = this;
    if (codec === this.compiledFor) return this.loop;
    this.compiledFor = codec;
    return this.loop = loopFor(shape, {
      isListed: space.letters.length === 0,
      isUniform: space.isUniform,
      hasLimit: space.limit < Infinity,
      hasSeveralCosts: space.level.puzzle.costs !== undefined,
      hasBound: this.bound !== undefined,
      hasKeys: this.visited !== undefined,
      hasListener: this.listener !== undefined,
      isProbing: this.probe !== undefined,
    });
  }

  private keyOf(state: State): State {
    const cell = this.visited!(state) as number;
    if (typeof cell === "string" || Number.isFinite(cell)) return { cell };
    this.space.refuse(
      `visited gave ${describe(cell)}; it must return a number or a string`,
    );
  }

  private get bytes(): number {
    return this.states.bytes + this.nodes * BYTES_PER_NODE +
      (this.visited ? this.wholeStates.bytes : 0);
  }

  private get isFull(): boolean {
    return this.size > this.maxStates || this.bytes > this.maxBytes;
  }

  private checkBudget(): void {
    const { plan } = this;
    const hasRoom = this.probe || this.size <= this.maxStates;
    if (this.expanded < this.nextPause && hasRoom) return;
    this.nextPause = this.expanded + EXPANSIONS_BETWEEN_CHECKS;
    plan.onProgress?.(Math.max(this.size, this.expanded));
    const goesOn = this.probe
      ? this.expanded < this.probe.deadline
      : !this.isFull;
    if (goesOn) return;
    if (this.mayDeepen && !this.probe) {
      const expansions = plan.deepening === "briefly"
        ? Math.min(BRIEFLY.most, BRIEFLY.perState * this.size)
        : Infinity;
      this.probe = new Probe(this.nodes, this.expanded + expansions);
      this.compiledFor = undefined;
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
    if (this.memory.status[root] !== OPEN) return;
    const probe = this.probe!;
    const [start, size] = [this.states.checkpoint(), this.size];
    const forget = (checkpoint: Checkpoint): void => {
      this.states.truncate(checkpoint);
      this.nodes = this.states.size;
      this.size = Math.min(this.size, this.nodes);
    };
    probe.threshold = this.priority;
    probe.stack.push(root);
    for (let next; (next = probe.stack.pop()) !== undefined;) {
      if (typeof next !== "number") {
        // A finished branch is worth remembering for as long as there is room.
        if (this.isFull) forget(next);
        continue;
      }
      probe.stack.push(this.states.checkpoint());
      probe.alone.push(next);
      this.currentLoop().expand(this, this.states, probe.alone);
      if (this.best <= this.priority) return;
      this.checkBudget();
    }
    forget(start);
    this.size = size;
    const passed = probe.finish(this.memory);
    if (passed <= this.space.limit && passed < Infinity) {
      this.queue.push(passed, root);
    } else this.memory.status[root] = CLOSED;
  }
}

/** One depth-first search below a node of the frontier. */
class Probe {
  /** Nodes to expand, and the checkpoints at which their branches began. */
  readonly stack: (number | Checkpoint)[] = [];
  /** Hands the loop one node at a time. */
  readonly alone: Bucket = new Bucket();

  /** The nodes below this number belong to A*, and are put back as they were. */
  private readonly kept: number;
  private readonly changes: [node: number, cost: number, parent: number][] = [];
  private leastExceeding = Infinity;
  /** The last expansion that the search may make. */
  readonly deadline: number;
  /** The greatest priority that it follows. */
  threshold = 0;

  constructor(kept: number, deadline: number) {
    this.kept = kept;
    this.deadline = deadline;
  }

  offer(node: number, priority: number, memory: SearchMemory): void {
    if (node < this.kept) {
      this.changes.push([node, memory.costs[node], memory.parents[node]]);
    }
    if (priority <= this.threshold) this.stack.push(node);
    else this.exceeded(priority);
  }

  exceeded(priority: number): void {
    this.leastExceeding = Math.min(this.leastExceeding, priority);
  }

  /** Undoes its changes, and gives the least priority above the threshold. */
  finish(memory: SearchMemory): number {
    for (const [node, cost, parent] of this.changes.splice(0).reverse()) {
      memory.costs[node] = cost;
      memory.parents[node] = parent;
    }
    const { leastExceeding } = this;
    this.leastExceeding = Infinity;
    return leastExceeding;
  }
}

/** Why a move that the search made cannot be made again. */
export function unrepeatable({ level }: StateSpace, state: State): string {
  const { interchangeable } = level.puzzle;
  return `the rules gave other moves from ${
    describe(state)
  } the second time; ` +
    (interchangeable
      ? `the order of ${interchangeable.join(" or ")} matters after all, or `
      : "") +
    "they keep something outside the state, which must hold all that changes";
}
