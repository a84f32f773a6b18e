// The right answers, where they are going to be held against programs.
import { CheckBudget } from "../engine/checks.ts";
import { type Cost, costText } from "../engine/cost.ts";
import { EFFORT } from "../engine/search.ts";
import { printsPath, solveLevel } from "../engine/solve.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { formatCases } from "../format/level_data.ts";
import {
  expectedOutput,
  solutionIn,
  type SolvedCases,
  squeezed,
} from "../format/output.ts";
import { parseCases } from "../format/reader.ts";
import { type Answer, Budget, statesAllowed } from "../generate/budget.ts";

/** A judge file, and the right output. */
export interface Test extends Required<SolvedCases> {
  readonly input: Uint8Array;
  readonly expected: string;
}

/** For tests that will be kept. No generated case needs more with its shortcuts. */
function fullCheck(level: Level): number {
  return Math.min(EFFORT.large, 10 * statesAllowed(level));
}

/**
 * The cases as a file, with the answers to what that file reads back as. While nothing
 * rests on those, a `light` check of the puzzle's shortcuts will do.
 */
export function testOf(
  cases: readonly Level[],
  check: "light" | "full",
  maxStates?: number,
): Test {
  const checks = new CheckBudget(check === "full" ? fullCheck : undefined, 0);
  const input = new TextEncoder().encode(formatCases(cases));
  const levels = parseCases(cases[0].puzzle, input);
  const plan = { maxStates, checks, deepening: "briefly" } as const;
  const best = levels.map((level) => solveLevel(level, plan));
  return { levels, best, input, expected: expectedOutput({ levels, best }) };
}

/** One puzzle's right answers, each found once, and the form in which answers compare. */
export class AnswerKey {
  /** All work on the puzzle is spent on this. */
  budget: Budget = new Budget();
  private readonly truths: WeakMap<Level, Answer> = new WeakMap();
  private showsPath: boolean | undefined;

  constructor(readonly puzzle: Puzzle) {}

  /** The right answer, unless the level is too large to solve. */
  truth(level: Level): Answer {
    if (this.truths.has(level)) return this.truths.get(level);
    const cost = this.budget.costOf(level, EFFORT.large);
    // A search that the clock ended says nothing of the level.
    if (cost !== undefined || !this.budget.isSpent) {
      this.truths.set(level, cost);
    }
    return cost;
  }

  /** A program's text for the nth case, with single spaces or, if it is a winning path, as its cost. */
  normalized(level: Level, text: string, caseNumber: number): string {
    const found = this.printsPath(level) && solutionIn(level, text, caseNumber);
    return found ? this.pathName(found.cost!) : squeezed(text);
  }

  pathName(cost: Cost): string {
    return `a path of ${costText(this.puzzle, cost)}`;
  }

  /** The first level with a path to print decides it for all. */
  printsPath(level: Level): boolean {
    const isUndecided = this.puzzle.answer && this.showsPath === undefined;
    if (isUndecided && this.truth(level)) {
      this.showsPath = printsPath(level, solveLevel(level));
    }
    return this.showsPath ?? false;
  }
}
