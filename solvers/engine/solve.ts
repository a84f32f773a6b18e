import { Bounds, KeptTables } from "./bounds.ts";
import { boundOf, checkAnswer, CheckBudget, checkPath } from "./checks.ts";
import { type Cost, solutionOf } from "./cost.ts";
import { levelFor } from "./define.ts";
import { guarded } from "./level.ts";
import {
  EFFORT,
  type SearchPlan,
  unlessTooLarge,
  withSearch,
} from "./search.ts";
import { type Found, isReported, StateSpace, withQuickCosts } from "./space.ts";
import { describe } from "./text.ts";
import type {
  Level,
  RuleOptions,
  Solution,
  SolveOptions,
  State,
} from "./types.ts";
import { withWorkspace } from "./workspace.ts";

/** How a level is to be solved, beyond what the library's `solve` is asked. */
export interface SolvePlan
  extends SolveOptions, Pick<SearchPlan, "onProgress" | "deepening"> {
  /** What the run may spend on looking for mistakes in the puzzle, if anything. */
  readonly checks?: CheckBudget;
  /** The tables of an easier puzzle that the run has made so far. */
  readonly kept?: KeptTables;
}

/** A solution, with its whole cost and the work that it took. */
export interface Outcome extends Solution, Pick<Found, "cost" | "states"> {}

/** The answer for a level that cannot be won. */
export function unsolvable(options: SolveOptions): Solution {
  return options.path ? { moves: null, path: null } : { moves: null };
}

/** All that guides a search of a level from a state. */
export function guidesOf(
  space: StateSpace,
  from: State = space.start,
  kept?: KeptTables,
): Pick<SearchPlan, "bound" | "tables"> {
  const tables = space.level.puzzle.easier && new Bounds(space, [from], kept);
  return { bound: boundOf(space), tables };
}

function searched(space: StateSpace, plan: SolvePlan): Found {
  const { maxStates, onProgress, deepening } = plan;
  // Other tables may find another path, and a path must not depend on earlier levels.
  const kept = plan.path || space.level.puzzle.answer ? undefined : plan.kept;
  const guides = guidesOf(space, space.start, kept);
  const searchPlan = { maxStates, onProgress, deepening, ...guides };
  return withSearch(space, searchPlan, (search) => {
    try {
      search.run();
    } finally {
      guides.tables?.finish(search.work);
    }
    return search.found(Math.max(search.size, search.expanded));
  });
}

function byTunedSolver(level: Level, plan: SolvePlan, path: boolean): Found {
  const { name, solve, chosen, verified, costs } = level.puzzle;
  const { maxStates } = plan;
  const options = { ...chosen, maxStates, path: path || !!costs };
  const solution = solve!(verified ? level : guarded(level), options);
  const cost = solution?.moves;
  if (cost === null) return { cost };
  const hasPath = typeof solution?.path === "string";
  if (Number.isInteger(cost) && cost >= 0 && (hasPath || !options.path)) {
    return { cost, path: solution.path ?? undefined };
  }
  throw new TypeError(
    `${name}: solve gave ${describe(solution)}; it must return { moves }, ` +
      "which is null for no solution, and a path too if options.path is set",
  );
}

/** Solves a level under its puzzle's chosen options, and checks the result. */
export function solveLevel(level: Level, plan: SolvePlan = {}): Outcome {
  const { puzzle } = level;
  const wantsPath = plan.path || puzzle.answer !== undefined;
  const space = puzzle.solve && puzzle.verified
    ? undefined
    : new StateSpace(level);
  let found = puzzle.solve
    ? byTunedSolver(level, plan, wantsPath)
    : withQuickCosts(space!, (space) => searched(space, plan));
  if (found.path !== undefined) found = checkPath(level, found);
  if (space && plan.checks) checkAnswer(space, found, plan.checks);
  const counts = found.cost === null ||
    (space
      ? space.accepts(found.cost, () => found.path!)
      : !puzzle.answer || isReported(level, found.cost, found.path!));
  if (!counts) found = { cost: null, states: found.states };
  const { cost, path = null, states } = found;
  const { moves, costs } = solutionOf(puzzle, cost);
  return { cost, moves, costs, path, states };
}

/** The cost of a best win, or `undefined` if a search of a second or so cannot say. */
export function costIfQuick(
  level: Level,
  most?: number,
): Cost | null | undefined {
  const maxStates = most ??
    (level.puzzle.solve ? undefined : EFFORT.medium / 2);
  const plan = { maxStates, checks: new CheckBudget() };
  return unlessTooLarge(() => solveLevel(level, plan).cost);
}

/**
 * Finds the fewest moves for a level of any puzzle or, where moves have costs,
 * the least cost. Throws a `StateBudgetError` past its budget, and a `TypeError`
 * for a mistake that it finds in the puzzle.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { parseLevel, solve, swipeBo } from "fewest";
 *
 * const level = parseLevel(swipeBo, "SK.E");
 * assertEquals(solve(level, { path: true }), { moves: 1, path: "R" });
 * ```
 */
export function solve<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & SolveOptions = {},
): Solution {
  const chosen = levelFor("solve", level, options, ["path", "maxStates"]);
  const { maxStates } = options;
  const { moves, costs, path } = withWorkspace(KeptTables, (tables) => {
    // Whether a level fits a budget that is given must not depend on earlier calls.
    const kept = maxStates === undefined ? tables : undefined;
    const plan = { path: options.path, maxStates, kept };
    const checks = new CheckBudget();
    return solveLevel(chosen, { ...plan, checks, deepening: "briefly" });
  });
  return { moves, ...costs && { costs }, ...options.path && { path } };
}

/** The judge's line for a solution, before `caseOutput` frames it. */
export function answerLine(level: Level, solution: Solution): string {
  const { name, answer, noSolution } = level.puzzle;
  const { moves, costs, path } = solution;
  if (moves === null) return noSolution;
  if (!answer) return costs ? Object.values(costs).join(" ") : `${moves}`;
  const line = answer(moves, guarded(level), path ?? "", costs ?? {});
  if (typeof line === "string") return line;
  throw new TypeError(`${name}: answer must return a string`);
}

/** What the judge expects for the nth case, without the last line end. */
export function answerText(
  level: Level,
  solution: Solution,
  caseNumber: number,
): string {
  const { name, caseOutput } = level.puzzle;
  const line = answerLine(level, solution);
  const text = caseOutput ? caseOutput(line, caseNumber) : line;
  if (typeof text === "string") return text;
  throw new TypeError(`${name}: caseOutput must return a string`);
}

/** Whether the judge's text for this solution shows its path. */
export function printsPath(level: Level, solution: Solution): boolean {
  if (!solution.path || !level.puzzle.answer) return false;
  const line = answerLine(level, solution);
  try {
    return answerLine(level, { ...solution, path: "" }) !== line;
  } catch {
    return true;
  }
}
