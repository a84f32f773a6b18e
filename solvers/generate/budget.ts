// The one way to limit the work of generating and diagnosing. Work is counted in
// states and not in time, so that a seed gives the same result on every machine.
import { StateGraph } from "../analysis/graph.ts";
import { type Cost, solutionOf } from "../engine/cost.ts";
import {
  EFFORT,
  StateBudgetError,
  unlessTooLarge,
  withSearch,
} from "../engine/search.ts";
import { guidesOf, solveLevel } from "../engine/solve.ts";
import { StateSpace } from "../engine/space.ts";
import type { Level } from "../engine/types.ts";

/**
 * Setting up a search counts as `OVERHEAD` states, plus one for every
 * `CELLS_PER_STATE` cells.
 */
const OVERHEAD = 12;
const CELLS_PER_STATE = 16;

/** A win's cost, `null` for no solution, or `undefined` if it is not known. */
export type Answer = Cost | null | undefined;

export class Budget {
  private readonly begin: number;

  /** `isLate` is asked often, and ends all work once it says so. */
  constructor(
    private readonly isLate: () => boolean = () => false,
    private readonly account: { total: number } = { total: 0 },
    private readonly end = Infinity,
  ) {
    this.begin = account.total;
  }

  /** A budget for one job. What is spent on either counts against both. */
  part(states: number): Budget {
    const end = Math.min(this.end, this.account.total + states);
    return new Budget(this.isLate, this.account, end);
  }

  spend(states: number): void {
    this.account.total += states;
  }

  /** Spends what it takes to make a level ready for a search. */
  spendOn({ cells }: Level): void {
    this.spend(OVERHEAD + cells.length / CELLS_PER_STATE);
  }

  get spent(): number {
    return this.account.total - this.begin;
  }

  get isSpent(): boolean {
    return this.account.total >= this.end || this.isLate();
  }

  /** Calls `make` so many times, or until the budget is spent, and keeps its results. */
  collect<T>(tries: number, make: (i: number) => T | undefined): T[] {
    const items: T[] = [];
    for (let i = 0; i < tries && !this.isSpent; i++) {
      const item = make(i);
      if (item !== undefined) items.push(item);
    }
    return items;
  }

  /** The first `most` items that pass the test, or fewer once the budget is spent. */
  first<T>(most: number, items: Iterable<T>, test: (item: T) => boolean): T[] {
    const found: T[] = [];
    for (const item of items) {
      if (found.length >= most || this.isSpent) break;
      if (test(item)) found.push(item);
    }
    return found;
  }

  /** The cost of a best win, `null` for none, or `undefined` past `maxStates`. */
  costOf(level: Level, maxStates = statesAllowed(level)): Answer {
    this.spendOn(level);
    if (level.puzzle.solve) {
      return unlessTooLarge(() => solveLevel(level, { maxStates }).cost);
    }
    // One long search must not run past the deadline.
    const onProgress = (): void => {
      if (this.isLate()) throw new StateBudgetError("the time is up");
    };
    const space = new StateSpace(level);
    const plan = { maxStates, onProgress, ...guidesOf(space) };
    return withSearch(space, plan, (search) => {
      const cost = unlessTooLarge(() => search.run());
      this.spend(search.work + (plan.tables?.work ?? 0));
      return cost === undefined || search.accepts(search.best) ? cost : null;
    });
  }

  /** The same, as the number of moves that users see. */
  movesOf(level: Level, maxStates?: number): number | null | undefined {
    const cost = this.costOf(level, maxStates);
    return cost === undefined ? cost : solutionOf(level.puzzle, cost).moves;
  }

  /** The graph of every state that a best path may pass, or `undefined` past `maxStates`. */
  graphOf(level: Level, maxStates?: number): StateGraph | undefined {
    const graph = new StateGraph(new StateSpace(level), maxStates);
    const grown = unlessTooLarge(() => graph.growToWin());
    this.spendOn(level);
    this.spend(graph.search.work);
    return grown;
  }
}

/** The states past which a map is too costly to be worth testing on. */
export function statesAllowed({ cells }: Level): number {
  return Math.min(EFFORT.medium, EFFORT.medium / 100 + 24 * cells.length);
}
