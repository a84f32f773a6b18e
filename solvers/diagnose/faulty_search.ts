// Searches as wrong programs write them. Those that use a queue are the engine's
// own search with a faulty visited set; the others go depth first.
import { type Cost, minus, plus } from "../engine/cost.ts";
import { levelWith } from "../engine/level.ts";
import {
  Search,
  SearchMemory,
  TOO_LATE,
  tooManyStates,
  unlessTooLarge,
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

/** Later letters, such as a mine's P and X, stay where they are. */
const LETTERS_REORDERED = 4;

const LEAVING: SearchVariant[] = [{}, { leavesOnWin: true }];
/** Independent choices, for each kind of search. */
const CHOICES: Record<NonNullable<Mutation["search"]>, SearchVariant[][]> = {
  "breadth-first": [[{}, { fromGoals: true }]],
  // Some go no deeper after a win, but still try the moves that were waiting.
  "first-found": [[{}, { slack: -Infinity }]],
  "depth-first": [[{}, { slack: 0 }], LEAVING],
  backtracking: [[{ slack: 0 }, {}, { slack: 1 }, { slack: -1 }], LEAVING],
  improving: [[{}, { retriesTies: true }], LEAVING],
};

function ordersOf(letters: string): string[] {
  if (letters.length <= 1) return [letters];
  return [...letters].flatMap((first) =>
    ordersOf(letters.replace(first, "")).map((rest) => first + rest)
  );
}

/** Every variant of the search that a mutation has. */
export function variantsOf(
  { search, key }: Mutation,
  moves: string,
): SearchVariant[] {
  const choices: SearchVariant[][] = [
    ordersOf(moves.slice(0, LETTERS_REORDERED)).map((order) => ({ order })),
    // A plain queue's second visit to the start finds nothing new.
    search === "breadth-first" && !key ? [{}] : [{}, { unmarkedStart: true }],
    ...search ? CHOICES[search] : [],
  ];
  return choices.reduce((all, options) =>
    options.flatMap((option) => all.map((rest) => ({ ...rest, ...option })))
  );
}

interface FaultyPlan extends SearchVariant {
  readonly parts: Mutation;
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

/** A search, given its start and the numbering of its visited set. */
type Searcher = (
  space: StateSpace,
  plan: FaultyPlan,
  start: Visit,
  numberOf: (state: State) => number,
) => Visit | undefined;

/** The win that a program with this plan reports, if any. */
export function faultySearch(
  space: StateSpace,
  plan: FaultyPlan,
): Visit | undefined {
  const { level } = space;
  const { search = "breadth-first", key = level.puzzle.visited } = plan.parts;
  const start = { state: space.start, paid: 0, letter: "" };
  if (space.won(space.start)) return start;
  return withWorkspace(StateInterner, (keys) => {
    keys.reset(space, key ? { kept: 0 } : space.start);
    let met = 0;
    // A state that the program does not keep gets a number of its own, below 0.
    const numberOf = (state: State): number => {
      const kept = key ? key(state, level) : state;
      if (++met === 1 && plan.unmarkedStart || kept === undefined) return -met;
      return keys.intern(key ? { kept } as unknown as State : state);
    };
    const searcher = search === "breadth-first" ? fromQueue : depthFirst;
    return searcher(space, plan, start, numberOf);
  });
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

/** The space whose costs give the order of the program's queue. */
function queueOrder(space: StateSpace, parts: Mutation): StateSpace {
  const { search, minimises } = parts;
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

const fromQueue: Searcher = (space, plan, start, numberOf) => {
  const { parts: { key, queue = Infinity }, maxStates, budget } = plan;
  const ordered = queueOrder(space, plan.parts);
  /** By node, and for `WIN`: the best way known, and its place in the queue. */
  const best = new Map([[0, { visit: start, rank: 0 as Cost }]]);
  let from = start;
  return withWorkspace(SearchMemory, (memory) => {
    const search: Search = new Search(ordered, {
      plain: true,
      maxStates: Math.min(maxStates, queue),
      visited: key || plan.unmarkedStart
        ? numberOf
        : space.level.puzzle.visited,
      listener: {
        expanding: (node) => from = best.get(node)!.visit,
        moved(to, cost, letter, state) {
          const rank = to === WIN ? search.best : search.costOf(to);
          if (to === TOO_LATE || rank >= (best.get(to)?.rank ?? Infinity)) {
            return;
          }
          if (ordered !== space) cost = space.costOf(from.state, letter, state);
          const paid = plus(from.paid, cost);
          best.set(to, { visit: { state, paid, letter, from }, rank });
        },
      },
    }, memory);
    const hasEnded = unlessTooLarge(() => search.run()) !== undefined;
    budget.spend(search.work);
    if (hasEnded) return best.get(WIN)?.visit;
    // A program whose queue is full reports no solution.
    if (queue > maxStates) throw tooManyStates(maxStates);
  });
};

const depthFirst: Searcher = (space, plan, start, numberOf) => {
  const { parts: { search }, slack = Infinity, maxStates, budget } = plan;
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
  const first = numberOf(start.state);
  const stack = [{ visit: start, number: first, untried: visitsAfter(start) }];
  /** What each marked state cost. */
  const marked = new Map<number, Cost>([[first, 0]]);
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
      if (plan.leavesOnWin) top.untried.return(undefined);
    } else if (!best || minus(visit.paid, best.paid) < slack) {
      budget.spend(1);
      if (++steps > 4 * maxStates) throw tooManyStates(maxStates);
      const number = numberOf(visit.state);
      const before = marked.get(number);
      const improves = search === "improving" &&
        (visit.paid < before! || plan.retriesTies && visit.paid === before);
      if (before !== undefined && !improves) continue;
      // Retrying ties, it would go round a loop of free moves for ever.
      const loops = visit.paid === before && visit.paid === top.visit.paid &&
        stack.some((on) => on.number === number && on.visit.paid === before);
      if (loops) throw tooManyStates(maxStates);
      if (number >= 0) marked.set(number, visit.paid);
      stack.push({ visit, number, untried: visitsAfter(visit) });
    }
  }
  return best;
};
