// A level as the classic searches see it, and the count of what they do with it.
import { Bounds } from "../engine/bounds.ts";
import {
  checkedEstimate,
  estimator,
  type Found,
  plainSearch,
} from "../engine/checks.ts";
import { costText, firstCost, partsOfCost } from "../engine/cost.ts";
import { EFFORT, tooManyStates } from "../engine/search.ts";
import type { Move, StateSpace } from "../engine/space.ts";
import { StateInterner } from "../engine/states.ts";
import { describe } from "../engine/text.ts";
import type { AnyState, Backwards, Level, State } from "../engine/types.ts";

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
): ((state: State) => number) | undefined {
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
  return (state) =>
    checkedEstimate(
      space,
      "the heuristic",
      heuristic(state, space.view),
      state,
    );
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
function weightsOf(
  { level: { puzzle } }: StateSpace,
  best: () => Found,
): number[] {
  if (!puzzle.costs) return [1];
  const parts = partsOfCost(puzzle, best().cost ?? 0);
  const usualBase = 2 ** Math.floor(53 / parts.length);
  const weights = [1];
  for (const part of parts.slice(1).reverse()) {
    weights.unshift(weights[0] * Math.max(usualBase, part + 1));
  }
  if (weights[0] * (parts[0] + 1) <= 2 ** 53) return weights;
  throw new RangeError(
    `${puzzle.name}: these searches add up one number, and ${
      costText(puzzle, best().cost!)
    } do not fit in one; use smaller costs, or solve, which has no such limit`,
  );
}

/** One frozen object for each state of a level, wins included. */
export class StateObjects {
  readonly start: State;
  /** The most that a path may cost, as the searches count. */
  readonly limit: number;
  private readonly weights: readonly number[];
  private truth: Found | undefined;
  private readonly interner: StateInterner;
  private readonly objects: State[] = [];
  private readonly known: Map<State, Known> = new Map();
  private heuristic: ((state: State) => number) | undefined;
  private backwards: Backwards | undefined;

  constructor(readonly space: StateSpace, readonly options: SearchOptions) {
    const { puzzle, puzzle: { interchangeable } } = space.level;
    this.interner = new StateInterner().reset(
      space,
      space.start,
      interchangeable,
    );
    this.weights = weightsOf(space, () => this.best);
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

  get hasHeuristic(): boolean {
    const { heuristic, lowerBound, easier } = this.space.level.puzzle;
    return (this.options.heuristic ?? heuristic ?? lowerBound ?? easier) !==
      undefined;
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
        cost: typeof cost === "number"
          ? cost
          : partsOfCost(this.space.level.puzzle, cost)
            .reduce((sum, part, i) => sum + part * this.weights[i], 0),
        state: this.adopt(state),
      }));
  }

  estimate(state: State): number {
    const known = this.about(state);
    this.heuristic ??= heuristicOf(this.space, this.options) ?? (() => 0);
    return known.estimate ??= known.won
      ? 0
      : this.heuristic(state) * this.weights[0];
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

/** Hands a search its problem, and counts what the search does with it. */
export class WorkCounter {
  readonly problem: Problem;
  readonly trace?: Expansion[];
  expanded = 0;
  peakFrontier = 1;
  /** Whether the search asked for more than its budget. */
  isExhausted = false;
  /** Whether it asked the heuristic. */
  isGuided = false;
  /** For each state met: the least cost known, and whether it still waits. */
  private readonly met: Map<State, { cost: number; waits: boolean }> =
    new Map();
  /** For each key of the puzzle's `visited`, the cheapest state met. */
  private readonly cheapest: Map<unknown, State> = new Map();
  private reached = 0;
  private waiting = 0;
  /** What the search last said of its frontier, if it says. */
  private noted: number | undefined;

  constructor(private readonly states: StateObjects) {
    const { level, isUniform } = states.space;
    if (states.options.trace) this.trace = [];
    this.meet(states.start, 0);
    // Closures and not methods, so that a search may destructure its problem.
    this.problem = {
      level,
      start: states.start,
      uniform: isUniform,
      won: (state) => states.won(state),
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

  private expand(state: State, backwards: boolean): Move[] {
    const budget = this.states.options.budget ?? DEFAULT_BUDGET;
    this.isExhausted ||= this.expanded + 1 > budget;
    // This stops a search from the inside, whoever wrote it.
    if (this.isExhausted) throw new Error("the search's budget is spent");
    const all = this.states[backwards ? "predecessors" : "successors"](state);
    const frontier = this.noted ?? this.waiting;
    const here = this.met.get(state);
    if (here?.waits) [here.waits, this.waiting] = [false, this.waiting - 1];
    // From the win, the cost so far is not known, and 0 rules nothing out.
    const steps = all.filter(({ state, cost }) =>
      this.meet(state, backwards ? 0 : (here?.cost ?? 0) + cost)
    );
    this.expanded++;
    if (this.noted === undefined) {
      this.peakFrontier = Math.max(this.peakFrontier, this.waiting);
    }
    this.trace?.push({
      state,
      steps,
      backwards,
      frontier,
      reached: this.reached,
    });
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
      if (rival && rival !== state && met.get(rival)!.cost <= cost) {
        return false;
      }
      cheapest.set(visited(state), state);
    }
    const known = met.get(state);
    if (known) known.cost = Math.min(known.cost, cost);
    else {
      met.set(state, { cost, waits: true });
      this.waiting++;
      if (!won) this.reached++;
    }
    return true;
  }
}
