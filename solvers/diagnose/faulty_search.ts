// Searches as wrong programs write them. Those that use a queue are the engine's
// own search with a faulty visited set; the others go depth first.
import { type Cost, minus, plus } from "../engine/cost.ts";
import { levelWith } from "../engine/level.ts";
import {
  Search,
  SearchMemory,
  StateBudgetError,
  TOO_LATE,
  tooManyStates,
  WIN,
} from "../engine/search.ts";
import { joinPath, StateSpace } from "../engine/space.ts";
import { StateInterner } from "../engine/states.ts";
import type { Mutation, Puzzle, State } from "../engine/types.ts";
import { withWorkspace } from "../engine/workspace.ts";
import type { Budget } from "../generate/budget.ts";

/** Choices that are harmless in a right search, but show in a faulty one. */
export interface SearchVariant {
  /** The letters that it tries first, in order. */
  readonly order?: string;
  /** Whether it leaves the start out of its visited set. */
  readonly unmarkedStart?: boolean;
  /** Whether it searches from each goal to the start, and takes the least. */
  readonly fromGoals?: boolean;
  /** Depth first: it turns back at a cost of the best so far plus this. */
  readonly slack?: number;
  /** Depth first: whether it skips a state's other moves once one wins. */
  readonly leavesOnWin?: boolean;
  /** Improving: whether it returns to a state at the same cost too. */
  readonly retriesTies?: boolean;
}

export interface FaultyPlan
  extends SearchVariant, Pick<Mutation, "search" | "queue" | "minimises"> {
  /** What the visited set keeps of a state; `undefined` for nothing. */
  readonly key?: (state: State) => unknown;
  readonly maxStates: number;
  readonly budget: Budget;
}

/** A state, with the way that the search came to it. */
export interface Visit {
  readonly state: State;
  readonly paid: Cost;
  readonly letter: string;
  readonly from?: Visit;
}

/** The win that a program with this plan reports, if any. */
export function faultySearch(
  space: StateSpace,
  plan: FaultyPlan,
): Visit | undefined {
  const start = { state: space.start, paid: 0, letter: "" };
  if (space.won(space.start)) return start;
  const queued = !plan.search || plan.search === "breadth-first";
  return (queued ? fromQueue : depthFirst)(space, plan, start);
}

/** The visits after the start, in order. */
export function trailOf(last: Visit): Visit[] {
  const trail: Visit[] = [];
  for (let at = last; at.from; at = at.from) trail.push(at);
  return trail.reverse();
}

/** The path by which a mutant's search came to its win. */
export function pathTo(puzzle: Puzzle, win: Visit): string {
  return joinPath(puzzle, trailOf(win).map(({ letter }) => letter));
}

/** Numbers states by what the program keeps of them. -1 is for one not kept. */
function keeper(
  space: StateSpace,
  plan: FaultyPlan,
  interner: StateInterner,
): (state: State) => number {
  const { key = space.level.puzzle.visited } = plan;
  interner.reset(space, key ? { kept: 0 } : space.start);
  let isStart = true;
  return (state) => {
    const kept = key ? key(state) : state;
    const isSkipped = kept === undefined || isStart && plan.unmarkedStart;
    isStart = false;
    if (isSkipped) return -1;
    return interner.intern(key ? { kept } as unknown as State : state);
  };
}

class FaultyMemory extends SearchMemory {
  readonly keys: StateInterner = new StateInterner();
}

/** The space whose costs give the order of the program's queue. */
function queueOrder(
  space: StateSpace,
  { search, minimises }: FaultyPlan,
): StateSpace {
  if (space.isUniform || !search && !minimises) return space;
  const { level, level: { puzzle }, rules: { cost, limit: _, ...free } } =
    space;
  const index = puzzle.costs?.indexOf(minimises!) ?? -1;
  // A plain queue goes by the number of moves, whatever they cost.
  const rules: typeof space.rules = search ? free : {
    ...free,
    cost: (from, move, to) => (cost!(from, move, to) as number[])[index],
  };
  const single = levelWith(level, { puzzle: { ...puzzle, costs: undefined } });
  return new StateSpace(single, rules);
}

function fromQueue(
  space: StateSpace,
  plan: FaultyPlan,
  start: Visit,
): Visit | undefined {
  const { queue = Infinity, maxStates, budget } = plan;
  const ordered = queueOrder(space, plan);
  return withWorkspace(FaultyMemory, (memory) => {
    const numberOf = keeper(space, plan, memory.keys);
    let unkept = -1;
    const visited = (state: State): number => {
      const number = numberOf(state);
      return number < 0 ? unkept-- : number;
    };
    const visits = [start];
    const costs: Cost[] = [0];
    let [from, win]: (Visit | undefined)[] = [];
    let winCost: Cost = Infinity;
    const search: Search = new Search(ordered, {
      plain: true,
      maxStates: Math.min(maxStates, queue),
      visited: plan.key || plan.unmarkedStart
        ? visited
        : space.level.puzzle.visited,
      listener: {
        expanding: (node) => from = visits[node],
        moved(to, cost, letter, state) {
          const reached = to === WIN ? search.best : search.costOf(to);
          if (
            to === TOO_LATE ||
            reached >= (to === WIN ? winCost : costs[to] ?? Infinity)
          ) return;
          const price = ordered === space
            ? cost
            : space.costOf(from!.state, letter, state);
          const visit = { state, paid: plus(from!.paid, price), letter, from };
          if (to === WIN) [win, winCost] = [visit, reached];
          else [visits[to], costs[to]] = [visit, reached];
        },
      },
    }, memory);
    try {
      search.run();
      return win;
    } catch (error) {
      // A program whose queue is full reports no solution.
      if (!(error instanceof StateBudgetError && queue <= maxStates)) {
        throw error;
      }
    } finally {
      budget.spend(search.work);
    }
  });
}

function depthFirst(
  space: StateSpace,
  plan: FaultyPlan,
  start: Visit,
): Visit | undefined {
  const { search, slack = Infinity, leavesOnWin, maxStates, budget } = plan;
  const numberOf = keeper(space, plan, new StateInterner());
  const { moves: letters } = space.level.puzzle;
  /** Letters are tried one at a time, since a wrong program's moves may have effects. */
  function* visitsAfter(from: Visit): Generator<Visit> {
    const listed = letters ? [] : space.moves(from.state);
    for (const { state, cost, letter } of listed) {
      yield { state, paid: plus(from.paid, cost), letter, from };
    }
    for (const letter of letters) {
      const state = space.rules.move(from.state, letter);
      if (typeof state === "string") continue;
      const paid = plus(from.paid, space.costOf(from.state, letter, state));
      yield { state, paid, letter, from };
    }
  }
  const stack = [{
    visit: start,
    number: numberOf(start.state),
    untried: visitsAfter(start),
  }];
  /** What each marked state cost. */
  const marked = new Map<number, Cost>([[stack[0].number, 0]]);
  let best: Visit | undefined;
  for (let steps = 0; stack.length > 0;) {
    const top = stack[stack.length - 1];
    const visit: Visit | undefined = top.untried.next().value;
    if (!visit) {
      if (search === "backtracking") marked.delete(top.number);
      stack.pop();
    } else if (visit.paid > space.limit) continue;
    else if (space.won(visit.state)) {
      if (search === "first-found" && slack === Infinity) return visit;
      if (!best || visit.paid < best.paid) best = visit;
      if (leavesOnWin) top.untried.return(undefined);
    } else if (!best || minus(visit.paid, best.paid) < slack) {
      budget.spend(1);
      if (++steps > 4 * maxStates) throw tooManyStates(maxStates);
      const number = numberOf(visit.state);
      const before = number < 0 ? undefined : marked.get(number);
      const improves = search === "improving" &&
        (visit.paid < before! || plan.retriesTies && visit.paid === before);
      if (before !== undefined && !improves) continue;
      // Retrying ties, it would go round a loop of free moves for ever.
      const loops = visit.paid === before && visit.paid === top.visit.paid &&
        stack.some((on) => on.number === number && on.visit.paid === before);
      if (loops) throw tooManyStates(maxStates);
      marked.set(number, visit.paid);
      stack.push({ visit, number, untried: visitsAfter(visit) });
    }
  }
  return best;
}
