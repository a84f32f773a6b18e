// The one way to limit the work of generating and diagnosing. Work is counted in
// states and not in time, so that a seed gives the same result on every machine.
import { StateGraph } from "../analysis/graph.ts";
import { type Cost, solutionOf } from "../engine/cost.ts";
import {
  EFFORT,
  Search,
  SearchMemory,
  StateBudgetError,
  unlessTooLarge,
} from "../engine/search.ts";
import { guidesOf, solveLevel } from "../engine/solve.ts";
import { StateSpace } from "../engine/space.ts";
import type { Level } from "../engine/types.ts";
import { withWorkspace } from "../engine/workspace.ts";

/**
 * Setting up a search counts as `OVERHEAD` states, plus one for every
 * `CELLS_PER_STATE` cells.
 */
const OVERHEAD = 12;
const CELLS_PER_STATE = 16;

interface Account {
  total: number;
  readonly isLate: () => boolean;
}

export class Budget {
  private readonly begin: number;

  /** `isLate` is asked often, and ends all work once it says so. */
  constructor(
    isLate: () => boolean = () => false,
    private readonly account: Account = { total: 0, isLate },
    private readonly end = Infinity,
  ) {
    this.begin = account.total;
  }

  /** A budget for one job. What is spent on either counts against both. */
  part(states: number): Budget {
    const { account, end } = this;
    return new Budget(
      account.isLate,
      account,
      Math.min(end, account.total + states),
    );
  }

  spend(states: number): void {
    this.account.total += states;
  }

  /** Spends what it takes to make a level ready for a search. */
  spendOn({ cells }: Level): void {
    this.spend(OVERHEAD + cells.length / CELLS_PER_STATE);
  }

  /**
   * A search calls this as it goes, so that one long search cannot run past the
   * deadline.
   */
  readonly stopIfLate = (): void => {
    if (this.account.isLate()) throw new StateBudgetError("the time is up");
  };

  get spent(): number {
    return this.account.total - this.begin;
  }

  get isSpent(): boolean {
    return this.account.total >= this.end || this.account.isLate();
  }
}

/** The states past which a map is too costly to be worth testing on. */
export function statesAllowed({ cells }: Level): number {
  return Math.min(EFFORT.medium, EFFORT.medium / 100 + 24 * cells.length);
}

/** The cost of a best win, `null` for none, or `undefined` past `maxStates`. */
export function costWithin(
  level: Level,
  budget: Budget,
  maxStates: number = statesAllowed(level),
): Cost | null | undefined {
  budget.spendOn(level);
  if (level.puzzle.solve) {
    return unlessTooLarge(() => solveLevel(level, { maxStates }).cost);
  }
  return withWorkspace(SearchMemory, (memory) => {
    const space = new StateSpace(level);
    const guides = guidesOf(space);
    const search = new Search(space, {
      maxStates,
      ...guides,
      onProgress: budget.stopIfLate,
    }, memory);
    const cost = unlessTooLarge(() => search.run());
    budget.spend(search.work + (guides.tables?.work ?? 0));
    return cost === undefined || search.accepts(search.best) ? cost : null;
  });
}

/** `costWithin`, as the number of moves that users see. */
export function movesWithin(
  level: Level,
  budget: Budget,
  maxStates?: number,
): number | null | undefined {
  const cost = costWithin(level, budget, maxStates);
  return cost === undefined ? cost : solutionOf(level.puzzle, cost).moves;
}

/** The graph of every state that a best path may pass, or `undefined` past `maxStates`. */
export function graphWithin(
  level: Level,
  budget: Budget,
  maxStates?: number,
): StateGraph | undefined {
  const graph = new StateGraph(new StateSpace(level), { maxStates });
  const grown = unlessTooLarge(() => graph.growToWin());
  budget.spendOn(level);
  budget.spend(graph.search.work);
  return grown;
}
