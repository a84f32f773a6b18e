// A mutant is one exact way to be wrong, which can be run like a program.
import { byCost, type Cost, costFrom, solutionOf } from "../engine/cost.ts";
import { withOptions } from "../engine/define.ts";
import { alphabetOf } from "../engine/legend.ts";
import { levelWith } from "../engine/level.ts";
import { StateBudgetError } from "../engine/search.ts";
import { answerText, solveLevel } from "../engine/solve.ts";
import { isReported, StateSpace } from "../engine/space.ts";
import type {
  Level,
  Misreading,
  Mutation,
  Puzzle,
  UsualRules,
} from "../engine/types.ts";
import type { Budget } from "../generate/budget.ts";
import {
  faultySearch,
  pathTo,
  type SearchVariant,
  type Visit,
} from "./faulty_search.ts";

/** A win's cost, `null` for no solution, or `undefined` if it is not known. */
export type Answer = Cost | null | undefined;

/** A mutation for each misreading, and the variant of the search that runs them. */
export interface Mutant {
  readonly misreadings: readonly Misreading[];
  readonly mutations: readonly Mutation[];
  readonly variant: SearchVariant;
}

/** A program with no fault. */
export const FLAWLESS: Mutant = { misreadings: [], mutations: [], variant: {} };

/** The parts of a mutation that act before there is an answer. */
export const SEARCHED = [
  "rules",
  "options",
  "moves",
  "cells",
  "map",
  "key",
  "search",
  "queue",
  "minimises",
] as const;

export function needsSearch({ mutations }: Mutant): boolean {
  return mutations.some((mutation) =>
    SEARCHED.some((part) => part in mutation)
  );
}

function withCells(level: Level, cells: Mutation["cells"] = {}): Level {
  const read = level.cells.map((code, cell) =>
    cells[level.at(cell)]?.charCodeAt(0) ?? code
  );
  const marks = level.marks.filter((cell) => read[cell] === level.cells[cell]);
  return levelWith(level, { cells: read, marks });
}

/** The level as the mutant reads it, unless the rules have no meaning there. */
function misread(level: Level, { mutations }: Mutant): Level | undefined {
  for (const mutation of mutations) {
    if (!mutation.cells && !mutation.map) continue;
    if (mutation.cells) level = withCells(level, mutation.cells);
    const parts = mutation.map ? mutation.map(level) : {};
    if (!parts) return undefined;
    level = levelWith(level, parts);
    if (level.puzzle.format.flaws?.(level).length) return undefined;
  }
  return level;
}

function lettersOf(puzzle: Puzzle, { mutations, variant }: Mutant): string[] {
  const tried = mutations.map(({ moves = puzzle.moves }) => moves);
  return [...new Set((variant.order ?? "") + puzzle.moves + tried.join(""))]
    .filter((letter) =>
      !puzzle.moves.includes(letter) ||
      tried.every((moves) => moves.includes(letter))
    );
}

const mutatedPuzzles = new WeakMap<Mutant, Puzzle>();

/** The puzzle with the mutant's options and letters. Its rules price every move. */
function puzzleAs(mutant: Mutant, original: Puzzle): Puzzle {
  if (mutatedPuzzles.get(mutant)?.format !== original.format) {
    const options = Object.assign(
      {},
      ...mutant.mutations.map((mutation) => mutation.options),
    );
    mutatedPuzzles.set(mutant, {
      ...withOptions(original, options),
      moves: lettersOf(original, mutant).join(""),
      freeMoves: "",
      answer: undefined,
    });
  }
  return mutatedPuzzles.get(mutant)!;
}

/** What a mutant's search is given beside the level. */
export interface Conditions {
  readonly maxStates: number;
  readonly budget: Budget;
}

/** The mutant's win, `null` if it finds none, or `undefined` if anything may be. */
export function searchAs(
  mutant: Mutant,
  typed: Level,
  conditions: Conditions,
): Visit | null | undefined {
  const read = misread(typed, mutant);
  if (!read) return undefined;
  const levels = mutant.variant.fromGoals ? reversals(read) : [read];
  // With no goal to start from, the variant says nothing of this level.
  if (levels.length === 0) return undefined;
  const wins = levels
    .flatMap((level) => searchRead(mutant, level, conditions) ?? []);
  return wins.sort((a, b) => byCost(a.paid, b.paid))[0] ?? null;
}

/** For each goal, the level that leads from it to the start. */
function reversals(level: Level): Level[] {
  const { floor, start, goal } = alphabetOf(level.puzzle.format);
  const goals = start < 0 || goal < 0 ? [] : level.cellsOf("goal");
  return goals.map((from) => {
    const cells = level.cells.slice();
    for (const cell of goals) cells[cell] = floor;
    [cells[from], cells[level.start]] = [start, goal];
    return levelWith(level, { cells, start: from, goal: level.start });
  });
}

function searchRead(
  mutant: Mutant,
  read: Level,
  { maxStates, budget }: Conditions,
): Visit | undefined {
  const { moves: letters, freeMoves } = read.puzzle;
  const level = levelWith(read, { puzzle: puzzleAs(mutant, read.puzzle) });
  budget.spendOn(level);
  const own = level.puzzle.rules(level);
  const usual: UsualRules = {
    start: own.start,
    move: (state, letter, route) => own.move(state, letter, route),
    moves: (state, add) => own.moves(state, add),
    won: (state) => own.won(state),
    cost: (from, move, to) =>
      freeMoves && freeMoves.includes(move)
        ? 0
        : own.cost?.(from, move, to) as number ?? 1,
    limit: own.limit ?? Infinity,
  };
  let rules = usual;
  for (const mutation of mutant.mutations) {
    rules = { ...rules, ...mutation.rules?.(rules, level) };
  }
  const { move, moves, cost, ...rest } = rules;
  const isUniform = cost === usual.cost && !own.cost && !freeMoves;
  const space = new StateSpace(
    level,
    { ...rest, ...letters ? { move } : { moves }, ...!isUniform && { cost } },
  );
  const { key, search, queue, minimises }: Mutation = Object.assign(
    {},
    ...mutant.mutations,
  );
  return faultySearch(space, {
    ...mutant.variant,
    key: key && ((state) => key(state, level)),
    search,
    queue,
    minimises,
    maxStates,
    budget,
  });
}

/** The mutant's answer to a case that is alone in its file. */
export function answerAs(
  mutant: Mutant,
  level: Level,
  conditions: Conditions,
  truth: () => Answer,
): Answer {
  try {
    const win = needsSearch(mutant) && searchAs(mutant, level, conditions);
    let answer = win === false ? truth() : win && win.paid;
    if (answer === undefined) return undefined;
    for (const mutation of mutant.mutations) {
      if (mutation.answer) answer = misreported(level, answer, mutation.answer);
    }
    if (answer === null || !level.puzzle.answer) return answer;
    const path = win ? pathTo(level.puzzle, win) : solveLevel(level).path ?? "";
    return isReported(level, answer, path) ? answer : null;
  } catch (error) {
    // Others may hand the rules states that they were never written for.
    const [only, second] = mutant.misreadings;
    const blames = !second && isOwn(level.puzzle, only);
    if (!blames || error instanceof StateBudgetError) return undefined;
    const reason = `the misreading ${only.name} failed: ${error}`;
    throw new TypeError(`${level.puzzle.name}: ${reason}`, { cause: error });
  }
}

/** Of several costs, a mutation sees and changes the one that is shown as `moves`. */
function misreported(
  level: Level,
  total: Cost | null,
  change: NonNullable<Mutation["answer"]>,
): Cost | null {
  const { costs: names } = level.puzzle;
  const { moves, costs } = solutionOf(level.puzzle, total);
  const changed = change(moves, level);
  if (changed === null || !names) return changed;
  const shown = Math.max(0, names.indexOf("moves"));
  return costFrom(
    names.map((name, i) => i === shown ? changed : costs?.[name] ?? 0),
  );
}

/** Whether the puzzle lists it, so that it is not a general one. */
export function isOwn(puzzle: Puzzle, misreading: Misreading): boolean {
  return puzzle.misreadings?.includes(misreading) ?? false;
}

/** What the mutant prints for an answer, as the nth case of a file. */
export function textAs(
  { mutations }: Mutant,
  level: Level,
  [answer, caseNumber]: readonly [Cost | null, number],
  path = "",
): string {
  const noSolution = mutations.find((mutation) => mutation.noSolution)
    ?.noSolution;
  if (answer !== null || !noSolution) {
    return answerText(
      level,
      { ...solutionOf(level.puzzle, answer), path },
      caseNumber,
    );
  }
  return level.puzzle.caseOutput?.(noSolution, caseNumber) ?? noSolution;
}

/** The answers that the mutant prints for a file, given those that it found. */
export function fileAs(
  { mutations }: Mutant,
  puzzle: Puzzle,
  found: readonly (Cost | null)[],
): readonly (Cost | null)[] {
  const shown = found.map((total) => solutionOf(puzzle, total).moves);
  // A number that was shown for some case stands for all of that case's costs.
  return mutations
    .reduce((answers, mutation) => mutation.file?.(answers) ?? answers, shown)
    .map((moves, i) => found[shown.lastIndexOf(moves, i)] ?? moves);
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

/** The mutant with each set of variant that could change its answers. */
export function searchVariantsOf(mutant: Mutant, moves: string): Mutant[] {
  const { mutations } = mutant;
  if (!mutations.some(({ key, search, ordered }) => key || search || ordered)) {
    return [mutant];
  }
  const search = mutations.findLast((mutation) => mutation.search)?.search;
  const choices: SearchVariant[][] = [
    ordersOf(moves.slice(0, LETTERS_REORDERED)).map((order) => ({ order })),
    // A plain queue's second visit to the start finds nothing new.
    search === "breadth-first" && !mutations.some(({ key }) => key)
      ? [{}]
      : [{}, { unmarkedStart: true }],
    ...search ? CHOICES[search] : [],
  ];
  return choices
    .reduce((all, options) =>
      options.flatMap((option) => all.map((rest) => ({ ...rest, ...option })))
    )
    .map((variant) => ({ ...mutant, variant }));
}
