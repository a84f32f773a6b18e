// A level as the classic searches see it, and the count of what they do with it.
import { Bounds } from "../engine/bounds.ts";
import {
  checkedGuess,
  estimator,
  type Guess,
  plainSearch,
} from "../engine/checks.ts";
import { type Cost, costText, firstCost, partsOfCost } from "../engine/cost.ts";
import { EFFORT, tooManyStates } from "../engine/search.ts";
import type { Found, Move, StateSpace } from "../engine/space.ts";
import { StateInterner } from "../engine/states.ts";
import { count, describe, grouped } from "../engine/text.ts";
import type {
  AnyState,
  Backwards,
  Level,
  Puzzle,
  State,
} from "../engine/types.ts";

/**
 * All that a search sees of a level. Equal states are one and the same object,
 * so they can go in a `Set` or a `Map` as they are.
 */
export interface Problem {
  /** The level. */
  readonly level: Level;
  /** The state before the first move. */
  readonly start: State;
  /** Whether every move costs 1. */
  readonly uniform: boolean;
  /** Whether the game ends, won, in this state. */
  won(state: State): boolean;
  /** The legal moves from a state. Each call counts as one expansion. */
  successors(state: State): Move[];
  /** The heuristic's guess at the cost left: 0 at a win, or if there is none. */
  estimate(state: State): number;
  /** Every won state. Throws if the puzzle cannot be searched backwards. */
  wins(): State[];
  /** The legal moves into a state. Each call counts as one expansion. */
  predecessors(state: State): Move[];
  /**
   * Tells how large the frontier is now. For a search that never does, it is
   * taken to be the states that were met and not yet expanded.
   */
  noteFrontier(size: number): void;
}

/** A search: it returns the letters of a winning path, or `null` for none. */
export type SearchFunction = (
  problem: Problem,
) => string | readonly string[] | null;

/**
 * A guess at the cost from a state to a win; `Infinity` gives the state up. It
 * is not asked about won states.
 */
export type Heuristic = (state: AnyState, level: Level) => number;

/** What every search can be asked. */
export interface SearchOptions {
  /** A heuristic to use in place of the puzzle's. */
  readonly heuristic?: Heuristic;
  /** Give up after this many expansions. Defaults to 100,000. */
  readonly budget?: number;
  /** Whether to record each expansion, in the report. */
  readonly trace?: boolean;
  /** The report's name, in place of the search's. */
  readonly title?: string;
  /** Refuse to keep more states in memory. Defaults to 1,500,000. */
  readonly maxStates?: number;
}

export const SEARCH_OPTIONS: readonly string[] = [
  "heuristic",
  "budget",
  "trace",
  "title",
  "maxStates",
];

/** One call of `successors` or `predecessors`. */
export interface Expansion {
  /** The state that was expanded. */
  readonly state: State;
  /** The moves that were found. */
  readonly steps: readonly Move[];
  /** Whether they lead into the state, and not out of it. */
  readonly backwards: boolean;
  /** How many entries waited when the search chose this one, itself included. */
  readonly frontier: number;
  /** How many distinct states it has met after this. A win is not a state. */
  readonly reached: number;
}

/** Small enough that six searches of any level are over in a second or two. */
export const DEFAULT_BUDGET = EFFORT.small / 2;
/** Objects take more room than the engine's integers: this many fit in 1 GB. */
const DEFAULT_MAX_STATES = 1.5 * EFFORT.medium;

/** The options' heuristic, or else the puzzle's, with its answers checked. */
export function heuristicOf(
  space: StateSpace,
  { heuristic }: SearchOptions,
): Guess | undefined {
  if (heuristic === undefined) {
    const own = estimator(space, "heuristic") ?? estimator(space, "lowerBound");
    if (!space.level.puzzle.easier) return own;
    const tables = new Bounds(space).growTo(DEFAULT_BUDGET);
    return (state) => Math.max(own?.(state) ?? 0, tables.estimate(state));
  }
  if (typeof heuristic !== "function") {
    throw new TypeError(
      "the option heuristic must be a function from a state to a number",
    );
  }
  const guess: Guess = (state) => heuristic(state, space.view);
  return checkedGuess(space, "the heuristic", guess);
}

/** What is known of a state. The searches of one comparison share it. */
interface Known {
  readonly won: boolean;
  successors?: readonly Move[];
  estimate?: number;
}

/**
 * What 1 of each cost is worth in the one number that a search adds up. Each is worth
 * more than all the later costs of a best path, which therefore has the least sum.
 */
function weightsOf(puzzle: Puzzle, best: () => Found): number[] {
  if (!puzzle.costs) return [1];
  const parts = partsOfCost(puzzle, best().cost ?? 0);
  const usualBase = 2 ** Math.floor(53 / parts.length);
  const weights = [1];
  for (const part of parts.slice(1).reverse()) {
    weights.unshift(weights[0] * Math.max(usualBase, part + 1));
  }
  if (weights[0] * (parts[0] + 1) <= 2 ** 53) return weights;
  const totals = costText(puzzle, best().cost!);
  throw new RangeError(
    `${puzzle.name}: these searches add up one number, and ${totals} do not fit ` +
      "in one; use smaller costs, or solve, which has no such limit",
  );
}

/** One frozen object for each state of a level, wins included. */
export class StateObjects {
  readonly start: State;
  /** The most that a path may cost, as the searches count. */
  readonly limit: number;
  private readonly weights: readonly number[];
  private truth: Found | undefined;
  private readonly interner: StateInterner = new StateInterner();
  private readonly objects: State[] = [];
  private readonly known: Map<State, Known> = new Map();
  private heuristic: Guess | undefined;
  private backwards: Backwards | undefined;

  constructor(readonly space: StateSpace, readonly options: SearchOptions) {
    const { puzzle } = space.level;
    this.interner.reset(space, space.start, puzzle.interchangeable);
    this.weights = weightsOf(puzzle, () => this.best);
    this.limit = (firstCost(puzzle, space.limit) + 1) * this.weights[0] - 1;
    this.start = this.adopt(space.start);
  }

  /** How many states a check of the searches may take. */
  get checkStates(): number {
    return Math.max(this.options.budget ?? 0, DEFAULT_BUDGET);
  }

  /** The best win that the plain rules show within the budget. */
  get best(): Found {
    return this.truth ??= plainSearch(this.space, this.checkStates);
  }

  /** The heuristic, if there is one. Its tables are made only for a search that asks. */
  get guess(): Guess | undefined {
    return this.heuristic ??= heuristicOf(this.space, this.options);
  }

  /** `visited` goes by what a state cost to reach, which a win cannot know. */
  get isReversible(): boolean {
    const { backwards, visited } = this.space.level.puzzle;
    return backwards !== undefined && !visited;
  }

  won(state: State): boolean {
    return this.about(state).won;
  }

  successors(state: State): readonly Move[] {
    const known = this.about(state);
    if (known.won) return [];
    // A copy, so that rules which change it are told so, and not that it is frozen.
    return known.successors ??= this.space.moves({ ...state })
      .map(({ letter, cost, state }) => ({
        letter,
        cost: this.sumOf(cost),
        state: this.adopt(state),
      }));
  }

  /** A cost as the one number that the searches add up. */
  sumOf(cost: Cost): number {
    return partsOfCost(this.space.level.puzzle, cost)
      .reduce((sum, part, i) => sum + part * this.weights[i], 0);
  }

  estimate(state: State): number {
    const known = this.about(state);
    if (known.won) return 0;
    return known.estimate ??= (this.guess?.(state) ?? 0) * this.weights[0];
  }

  wins(): State[] {
    const wins = Array.from(this.reverse().wins, (win) => this.adopt(win));
    return wins.filter((state) => this.won(state));
  }

  /** The puzzle suggests states, and the rules say which really lead here. */
  predecessors(state: State): Move[] {
    this.about(state);
    const suggested = this.reverse().before(state);
    const origins = new Set(Array.from(suggested, (one) => this.adopt(one)));
    return [...origins].flatMap((origin) =>
      this.successors(origin).filter((move) => move.state === state)
        .map((move) => ({ ...move, state: origin }))
    );
  }

  private reverse(): Backwards {
    const { view, level: { puzzle } } = this.space;
    if (this.isReversible) {
      return this.backwards ??= puzzle.backwards!(view, puzzle.chosen);
    }
    throw new TypeError(
      `${puzzle.name} cannot be searched from the win: that takes "backwards" ` +
        'in its definition, and no "visited"',
    );
  }

  private adopt(parts: State): State {
    const id = this.interner.intern(parts);
    if (id < this.objects.length) return this.objects[id];
    const maxStates = this.options.maxStates ?? DEFAULT_MAX_STATES;
    if (id >= maxStates) throw tooManyStates(maxStates);
    const state = Object.freeze({ ...parts });
    this.known.set(state, { won: this.space.won(state) });
    return this.objects[id] = state;
  }

  private about(state: State): Known {
    const known = this.known.get(state);
    if (known) return known;
    throw new TypeError(
      `${describe(state)} is not one of this problem's states; pass ` +
        "problem.start or a step's state itself, not the step or a copy",
    );
  }
}

/** Where a user's search is stopped, whatever its budget. */
const RUNAWAY = {
  /** Repeated expansions. So many leave some 200 MB in a careless queue. */
  repeats: EFFORT.medium / 2,
  /** Time spent mostly on repeats: `shift` is slow on a long queue. */
  milliseconds: 2000,
  /** Moves or calls, one within another. Copied paths grow with its square. */
  depth: 1000,
  /** Turns of a loop that expands nothing. */
  idling: EFFORT.medium,
};

function callDepth(): number {
  const { stackTraceLimit } = Error as { stackTraceLimit?: number };
  Object.assign(Error, { stackTraceLimit: 2 * RUNAWAY.depth });
  const { stack = "" } = new Error();
  Object.assign(Error, { stackTraceLimit });
  return stack.split("\n").length;
}

/** What a search has done with a state. */
interface Meeting {
  /** The least cost known. */
  cost: number;
  /** Whether it is yet to be expanded. */
  waits: boolean;
  /** The moves to it that were found while it waited, less its expansions. */
  entries: number;
}

/** Hands a search its problem, and counts what the search does with it. */
export class WorkCounter {
  private readonly problem: Problem;
  readonly trace?: Expansion[];
  expanded = 0;
  peakFrontier = 1;
  /** Whether the search asked for more than its budget. */
  isExhausted = false;
  /** Whether it asked the heuristic. */
  isGuided = false;
  /** How deep its calls were, when last measured. */
  private calls = 0;
  /** The moves that it has just made in a row, each from where the last led. */
  private depth = 0;
  private repeats = 0;
  /** The repeats that no move explains which was found while the state waited. */
  private returns = 0;
  private idling = 0;
  private hasWon = false;
  private readonly began: number = performance.now();
  private readonly met: Map<State, Meeting> = new Map();
  /** For each key of the puzzle's `visited`, the cheapest state met. */
  private readonly cheapest: Map<unknown, State> = new Map();
  private reached = 0;
  private waiting = 0;
  /** What the search last said of its frontier, if it says. */
  private noted: number | undefined;

  /** A user's search may not do the same twice, so it is always traced. */
  constructor(
    private readonly states: StateObjects,
    private readonly isOwn: boolean,
  ) {
    const { level, isUniform } = states.space;
    if (states.options.trace || isOwn) this.trace = [];
    this.meet(states.start, 0);
    // Closures and not methods, so that a search may destructure its problem.
    this.problem = {
      level,
      start: states.start,
      uniform: isUniform,
      won: (state) => {
        this.stopIf(isOwn && ++this.idling > RUNAWAY.idling + this.met.size);
        this.hasWon ||= states.won(state);
        return states.won(state);
      },
      wins: () => states.wins(),
      successors: (state) => this.expand(state, false),
      predecessors: (state) => this.expand(state, true),
      estimate: (state) => {
        this.isGuided = true;
        return states.estimate(state);
      },
      noteFrontier: (size) => {
        if (this.noted === undefined) this.peakFrontier = 0;
        this.peakFrontier = Math.max(this.peakFrontier, this.noted = size);
      },
    };
  }

  /** Runs a search, and gives what it returns, or `null` if it has to be stopped. */
  run(search: SearchFunction): ReturnType<SearchFunction> {
    try {
      const answer = search(this.problem);
      // A search that came to a win and returns nothing is told so by its fault.
      const isLost = answer === undefined && this.isOwn && this.hasWon;
      return this.isExhausted || isLost ? null : answer;
    } catch (error) {
      this.isExhausted ||= this.isDeep && error instanceof RangeError;
      if (!this.isExhausted) throw error;
      return null;
    }
  }

  /** Whether its calls are nested so deeply that the stack may overflow. */
  private get isDeep(): boolean {
    return this.calls > RUNAWAY.depth;
  }

  /** What the counts show to be amiss, given the cost of the path returned. */
  fault(cost: number | null): string | undefined {
    const { expanded, repeats, isExhausted, isGuided, met, states } = this;
    const different = count(expanded - repeats, "different state");
    const work = `made ${count(expanded, "expansion")} of ${different}`;
    if (this.idling > RUNAWAY.idling && isExhausted) {
      return `${work}, and then looped without expanding. Does anything leave the queue?`;
    }
    if (this.isDeep && isExhausted) {
      const depth = `over ${grouped(RUNAWAY.depth)} calls deep`;
      const hint = repeats ? "Is the visited check missing?" : "Use a loop.";
      return `${work}, in a runaway recursion ${depth}. ${hint}`;
    }
    if (this.hasWon && cost === null && !isExhausted) {
      return "came to a win, but returned no path. Is a return missing?";
    }
    // A guided search may rightly reopen some states.
    if (repeats > (isGuided ? expanded / 2 : 0)) {
      return `${work}. ${this.causeOfRepeats()}`;
    }
    if (isExhausted || this.trace?.some((one) => one.backwards)) return;
    const left = [...met].filter(([state, { waits, cost: paid }]) =>
      waits &&
      paid + (isGuided ? states.estimate(state) : 0) < (cost ?? Infinity)
    ).length;
    if (left === 0) return;
    const prize = cost === null ? "win" : "shorter path";
    const hint = isGuided
      ? "Does its order overestimate what is left, or ignore the cost so far?"
      : "Does its visited key keep too little, or does it take states out of order?";
    const skipped = count(left, "state");
    return `passed over ${skipped} that might lead to a ${prize}. ${hint}`;
  }

  private causeOfRepeats(): string {
    if (this.returns === 0) {
      return "Each repeat was queued while the state still waited. Is a state marked as visited too late, or never?";
    }
    if (this.expanded - this.repeats === 1) {
      return "Does it go on from the state that it takes, and remove that from the queue?";
    }
    return this.repeats === 1 && this.met.get(this.states.start)!.entries < 0
      ? "Is the start marked as visited?"
      : "Is the visited check missing, or does its key keep more than the state?";
  }

  private isRunaway(): boolean {
    const { expanded, repeats } = this;
    // Measuring is slow, so it is done at powers of two.
    if (expanded > RUNAWAY.depth && (expanded & expanded - 1) === 0) {
      this.calls = callDepth();
    }
    if (expanded <= RUNAWAY.depth || repeats < expanded / 2) return false;
    return this.calls > expanded / 2 || repeats >= RUNAWAY.repeats ||
      this.depth > this.met.size + 2 * RUNAWAY.depth ||
      performance.now() - this.began > RUNAWAY.milliseconds;
  }

  /** This stops a search from the inside, whoever wrote it. */
  private stopIf(isOver: boolean): void {
    this.isExhausted ||= isOver;
    if (this.isExhausted) throw new Error("the search's budget is spent");
  }

  private expand(state: State, backwards: boolean): Move[] {
    const budget = this.states.options.budget ?? DEFAULT_BUDGET;
    this.stopIf(this.expanded + 1 > budget || this.isOwn && this.isRunaway());
    const all = this.states[backwards ? "predecessors" : "successors"](state);
    const frontier = this.noted ?? this.waiting;
    const here = this.met.get(state);
    const follows = this.trace?.at(-1)?.steps.some((to) => to.state === state);
    [this.depth, this.idling] = [follows ? this.depth + 1 : 0, 0];
    if (here && !backwards) {
      this.hasWon ||= this.states.won(state);
      if (!here.waits) this.repeats++;
      if (--here.entries < 0) this.returns++;
    }
    if (here?.waits) [here.waits, this.waiting] = [false, this.waiting - 1];
    // From the win, the cost so far is not known, and 0 rules nothing out.
    const steps = all.filter(({ state, cost }) =>
      this.meet(state, backwards ? 0 : (here?.cost ?? 0) + cost)
    );
    this.expanded++;
    if (this.noted === undefined) {
      this.peakFrontier = Math.max(this.peakFrontier, this.waiting);
    }
    const { reached } = this;
    this.trace?.push({ state, steps, backwards, frontier, reached });
    // A copy, which the search is free to sort.
    return steps.slice();
  }

  /** False for a state that is past the limit, or that `visited` makes needless. */
  private meet(state: State, cost: number): boolean {
    const { met, cheapest, states } = this;
    const { visited } = states.space.level.puzzle;
    if (cost > states.limit) return false;
    const won = states.won(state);
    if (visited && !won) {
      const rival = cheapest.get(visited(state));
      const isBeaten = rival && rival !== state && met.get(rival)!.cost <= cost;
      if (isBeaten) return false;
      cheapest.set(visited(state), state);
    }
    const known = met.get(state);
    if (known) {
      known.cost = Math.min(known.cost, cost);
      if (known.waits) known.entries++;
    } else {
      met.set(state, { cost, waits: true, entries: 1 });
      this.waiting++;
      if (!won) this.reached++;
    }
    return true;
  }
}
