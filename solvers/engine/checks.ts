// Holds an answer to the plain rules, and names the mistake when the two differ.
import { Bounds } from "./bounds.ts";
import {
  type Cost,
  costText,
  firstCost,
  minus,
  plus,
  solutionOf,
} from "./cost.ts";
import { alphabetOf } from "./legend.ts";
import { refusingOthers } from "./level.ts";
import { attempt } from "./replay.ts";
import {
  EFFORT,
  HIDDEN_STATE,
  Search,
  unlessTooLarge,
  withSearch,
} from "./search.ts";
import { type Found, splitPath, StateSpace, withQuickCosts } from "./space.ts";
import { describe, misspeltPart, quote } from "./text.ts";
import type { Level, State } from "./types.ts";

/** A bound may be too high by this much, which is an error of arithmetic. */
const EPSILON = 1e-9;

/** Guesses the cost of a win from a state. */
export type Guess = (state: State) => number;

/** The puzzle's estimate for a level, with what it returns checked. */
export function estimator(
  space: StateSpace,
  part: "lowerBound" | "heuristic",
): Guess | undefined {
  const { puzzle } = space.level;
  if (!puzzle[part]) return;
  const guess = puzzle[part](space.view, puzzle.chosen);
  if (typeof guess === "function") return checkedGuess(space, part, guess);
  space.refuse(`${part}(level) must return a function of a state`);
}

/** The guess of this name, which throws where it would give no number. */
export function checkedGuess(
  space: StateSpace,
  name: string,
  guess: Guess,
): Guess {
  return (state) => {
    const left = guess(state);
    if (typeof left === "number" && left > -Infinity) return left;
    const given = `${describe(left)} for ${describe(state)}`;
    return space.refuse(`${name} gave ${given}; it must return a number`);
  };
}

/** What the search may assume of the cost left, from the puzzle's estimates. */
export function boundOf(
  space: StateSpace,
): ((state: State) => Cost) | undefined {
  // The state is not won, so where every move costs 1 at least one is left.
  const least = space.isUniform ? 1 : 0;
  const bound = estimator(space, "lowerBound");
  const guess = estimator(space, "heuristic");
  if (!bound && !guess) return;
  return (state) => {
    if (guess && guess(state) === Infinity) return Infinity;
    // Costs are whole, so a bound may round up.
    const first = bound ? Math.ceil(bound(state) - EPSILON) : 0;
    return space.leastWithFirst(Math.max(least, first));
  };
}

/** What a path costs if it wins. It keeps nothing, since a path can be long. */
function costOfWin(space: StateSpace, path: string): Cost | undefined {
  let state = space.start;
  let cost: Cost = 0;
  const { puzzle } = space.level;
  for (const move of splitPath(puzzle, path)) {
    if (space.won(state)) return;
    const next = puzzle.moves
      ? puzzle.moves.includes(move) && space.rules.move(state, move)
      : space.moves(state).find(({ letter }) => letter === move)?.state;
    if (typeof next !== "object") return;
    cost = plus(cost, space.costOf(state, move, next));
    state = next;
  }
  return space.won(state) ? cost : undefined;
}

/**
 * Replays a path on rules that are made afresh, and so remember nothing of the
 * search. Gives the claim with the path's whole cost.
 */
export function checkPath(level: Level, found: Found): Found {
  const { solve, rules, verified } = level.puzzle;
  // Setting up a level's guards takes longer than a judge's sample does.
  const unguarded = solve && verified ? rules(level) : undefined;
  const space = new StateSpace(level, unguarded);
  const cost = costOfWin(space, found.path!);
  const shown = solve ? solutionOf(level.puzzle, cost ?? null).moves : cost;
  if (shown === found.cost) return { ...found, cost: cost! };
  const claimed = solve ? found.cost : costText(level.puzzle, found.cost!);
  const fault = cost === undefined
    ? "does not win"
    : `costs ${costText(level.puzzle, cost)}, not ${claimed}`;
  const path = `the path ${quote(found.path!)}, but played again it ${fault}`;
  if (solve) space.refuse(`solve gave ${path}`);
  return space.refuse(`the search found ${path}; the rules ${HIDDEN_STATE}`);
}

/** Looks for any mistake in the puzzle behind a claim. */
export function checkAnswer(
  space: StateSpace,
  found: Found,
  budget: CheckBudget,
): void {
  const [{ cells }, { cells: given }] = [space.level, space.view];
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] === given[cell]) continue;
    space.refuse(
      "the rules wrote to level.cells; keep what changes in the state",
    );
  }
  if (found.cost === null) checkUnsolvable(space);
  else if (found.path !== undefined) checkEstimates(space, found.path);
  checkShortcuts(space, found, budget);
}

/** The parts of a puzzle that can lose answers, with the likely cause if one does. */
const SHORTCUTS = {
  solve: "",
  visited: "; two states may share a key only if the cheaper is as good as " +
    "the other in every way",
  interchangeable: "; the order of the pieces that are alike matters after all",
  lowerBound: "",
  easier: "; the promise is false",
  heuristic: "",
} as const;

/** Holds a claim that may rest on shortcuts to a search that takes none. */
export function checkShortcuts(
  space: StateSpace,
  found: Found,
  budget: CheckBudget,
): void {
  const { puzzle } = space.level;
  const shortcut = (Object.keys(SHORTCUTS) as (keyof typeof SHORTCUTS)[])
    .find((part) => puzzle[part]);
  const hasShortcuts = !!shortcut || !!found.hasMergedOrders;
  const plain = budget.search(space, found, hasShortcuts);
  if (plain.isNovel || plain.cost !== found.cost && plain.cost !== null) {
    audit(space, plain.path);
  }
  const [claimed, cost] = [found.cost ?? Infinity, plain.cost ?? Infinity];
  if (cost === claimed || cost > claimed && !plain.isDone) return;
  // A tuned solver may apply the limit itself.
  const counts = ({ cost, path = "" }: Found): boolean =>
    cost !== null && space.accepts(cost, () => path);
  if (!counts(found) && !counts(plain)) return;
  if (!shortcut) {
    const cause = found.hasMergedOrders
      ? "tell states apart by the order of an object's keys, but states with " +
        "equal parts are one state; keep that order in an array"
      : HIDDEN_STATE;
    space.refuse(`a second search gave another answer; the rules ${cause}`);
  }
  let truth = "there is no solution";
  if (plain.path !== undefined) {
    checkEstimates(space, plain.path);
    const total = costText(puzzle, cost);
    truth = `the path ${quote(plain.path)} wins at a cost of ${total}`;
  }
  const claim = found.cost === null ? "no solution" : costText(puzzle, claimed);
  space.refuse(
    `with ${shortcut} the answer is ${claim}, but by the plain rules ${truth}` +
      SHORTCUTS[shortcut],
  );
}

/**
 * Holds the first tables of an easier puzzle to the moves near the start, and to a
 * path. A search may never make them, and it makes no move from a state they call dead.
 */
function audit(space: StateSpace, path = ""): void {
  if (!space.level.puzzle.easier) return;
  const tables = new Bounds(space);
  if (tables.due > EFFORT.tiny || !tables.grow(Infinity)) return;
  const plan = { tables, audits: true, maxStates: CHECKING.least };
  unlessTooLarge(() => new Search(space, plan).run());
  for (const { from } of attempt(space, path).transitions) {
    new Search(space, { ...plan, from }).expandBucket();
  }
}

/** What a search with no shortcut found. Its `states` are its work. */
export interface PlainResult extends Found {
  readonly isDone: boolean;
  /** Whether the level has something that the run had not yet checked. */
  readonly isNovel?: boolean;
}

/** The best win that a search with no shortcut meets, unless it is told to give up. */
export function plainSearch(
  space: StateSpace,
  maxStates: number,
  givesUp: (search: Search) => boolean = () => false,
): PlainResult {
  const run = (search: Search): PlainResult => {
    const isDone = unlessTooLarge(() => {
      while (!search.isDone && !givesUp(search)) search.expandBucket(true);
      return search.isDone;
    }) ?? false;
    return { ...search.found(search.work), isDone };
  };
  const plan = { plain: true, maxStates };
  return withQuickCosts(space, (space) => withSearch(space, plan, run));
}

/** The budget for checking, in states. */
const CHECKING = {
  /** What any level gets. */
  least: EFFORT.tiny / 15,
  /** What a run starts with, and the share of its own work that it adds. */
  floor: 3 * EFFORT.small,
  share: 1 / 8,
  /** The share of the floor that a level with something new gets, whatever is left. */
  novel: 1 / 3,
  /** With no shortcut, a second search shows only that the rules remember the first. */
  withoutShortcuts: 1 / 32,
};

/**
 * Decides how far the plain rules are searched on each level of a run. A mistake may
 * show only where some tile appears, so a level with something new is checked wherever
 * it comes in its file. The other levels share a balance.
 */
export class CheckBudget {
  private balance: number;
  /** For each feature seen: 0 once a check of it has finished, else `failed.states`. */
  private readonly features: Map<number, number> = new Map();
  /** The last check that could not finish: what it had, and the level's own states. */
  private failed = { allowance: 0, states: Infinity };

  /** `assured` gives the states that a level gets even if they will not be enough. */
  constructor(
    private readonly assured: (level: Level) => number = () => 0,
    private readonly floor: number = CHECKING.floor,
  ) {
    this.balance = floor;
  }

  /** Searches by the plain rules as far as the level deserves, and pays for it. */
  search(space: StateSpace, found: Found, hasShortcuts: boolean): PlainResult {
    const { level, level: { puzzle } } = space;
    const own = found.states ?? level.cells.length;
    this.balance += own * CHECKING.share;
    const features = featuresOf(level, found);
    // A check that could not finish is tried again only on a level half as hard.
    const isNovel = features.some((feature) =>
      2 * own < (this.features.get(feature) ?? Infinity)
    );
    const novel = isNovel ? this.floor * CHECKING.novel : 0;
    const allowance = hasShortcuts
      ? Math.max(CHECKING.least, novel, this.shareFor(own))
      : novel * CHECKING.withoutShortcuts;
    if (allowance === 0) return { cost: null, states: 0, isDone: false };
    const assured = hasShortcuts ? this.assured(level) : 0;
    const claimed = firstCost(puzzle, found.cost ?? 0);
    const plain = plainSearch(space, Math.max(allowance, assured), (search) => {
      const work = search.work;
      if (work < allowance / 3 || work < assured) return false;
      // Layers mostly widen, so at this pace it needs at least so much in all.
      const layer = Number(search.space.leastWithFirst(1));
      const reached = Math.max(1, Math.floor(Number(search.frontier) / layer));
      return work * Math.max(1, claimed / reached) > allowance;
    });
    this.balance = Math.max(0, this.balance - plain.states!);
    if (!plain.isDone && allowance > CHECKING.least) {
      this.failed = { allowance, states: own };
    }
    for (const feature of features) {
      const before = this.features.get(feature) ?? Infinity;
      this.features.set(feature, Math.min(before, plain.isDone ? 0 : own));
    }
    return { ...plain, isNovel };
  }

  /** Half the balance, unless the last check that failed shows that to be too little. */
  private shareFor(own: number): number {
    const { balance, failed } = this;
    const mayFinish = 2 * own < failed.states || balance > 4 * failed.allowance;
    return mayFinish ? balance / 2 : 0;
  }
}

const MANY = 3;

/**
 * What a level has, each as a number: whether it can be won, its rough size and
 * settings, and of each tile none, one, two or more.
 */
function featuresOf(level: Level, { cost }: Found): number[] {
  const { cells, floors, settings, puzzle: { format } } = level;
  const { tiles, stacks } = alphabetOf(format);
  const seen = new Uint8Array(128);
  for (let i = 0; i < cells.length; i++) {
    if (seen[cells[i]] < MANY) seen[cells[i]]++;
  }
  const perTile = tiles.map(() => 0);
  seen.forEach((count, code) => {
    for (const tile of stacks[code]) perTile[tiles.indexOf(tile)] += count;
  });
  const magnitudes = [cells.length, floors, ...Object.values(settings)];
  return [
    Number(cost === null),
    ...magnitudes.map(Math.clz32),
    ...perTile.map((count) => Math.min(count, MANY)),
  ].map((value, kind) => kind * 64 + value);
}

/** A state for which a heuristic guesses too high. */
export interface Overestimate {
  /** The state. */
  readonly state: State;
  /** What the heuristic says of it. */
  readonly estimate: number;
  /** What a win from it costs. */
  readonly actual: number;
}

/** The states of a winning path that are guessed to cost more than its rest. */
export function overestimatesOn(
  space: StateSpace,
  path: string,
  guess: Guess,
): Overestimate[] {
  const { puzzle } = space.level;
  const { transitions, cost } = attempt(space, path);
  let left = cost;
  return transitions.flatMap(({ from: state, cost }) => {
    const [estimate, actual] = [guess(state), firstCost(puzzle, left)];
    left = minus(left, cost);
    return estimate > actual + EPSILON ? { state, estimate, actual } : [];
  });
}

function checkEstimates(space: StateSpace, path: string): void {
  for (const part of ["lowerBound", "heuristic"] as const) {
    const guess = estimator(space, part);
    const found = guess && overestimatesOn(space, path, guess)
      .find(({ estimate }) => part === "lowerBound" || estimate === Infinity);
    if (!found) continue;
    const { state, estimate, actual } = found;
    space.refuse(
      `${part} gives ${estimate} for ${describe(state)}, but a win from ` +
        `there costs only ${actual}, on the path ${quote(path)}`,
    );
  }
}

/** What people call the player's place. A state that has one has no other. */
const PLACE = /^(cell|pos|position|location|player|x|y|row|col)$/;

/** Rules that misread their state compare `undefined`, and then never win. */
export function checkUnsolvable(space: StateSpace): void {
  const { rules, start, level } = space;
  const parts = Object.keys(start);
  const watched = refusingOthers(start, (key) => {
    const place = PLACE.test(key) && parts.find((part) => PLACE.test(part));
    const meant = misspeltPart(key, parts) ?? place;
    if (!meant) return;
    return `${level.puzzle.name}: the rules read the part ${quote(key)} of a ` +
      `state, which has none; did you mean ${quote(meant)}?`;
  });
  rules.won(watched);
  for (const letter of space.letters) rules.move(watched, letter);
  if (space.letters.length === 0) rules.moves(watched, () => {});
  // Moves that change their state may undo each other, so each is tried alone.
  space.moves(start);
  // A state is not equal to a number, but the cell that it holds may be.
  const wins = (cell: unknown): unknown => {
    try {
      return rules.won(cell as State);
    } catch {
      return undefined;
    }
  };
  const cells = [level.goal, ...level.marks].filter((cell) => cell >= 0);
  if (!cells.some((cell) => wins(cell) === true && wins(-1) === false)) return;
  space.refuse("won is given a state, not a cell; write won: ({ cell }) => …");
}
