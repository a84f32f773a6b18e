// The right output for a judge file, where it is going to be held against programs.
import { CheckBudget } from "../engine/checks.ts";
import { EFFORT } from "../engine/search.ts";
import { solveLevel } from "../engine/solve.ts";
import type { Level } from "../engine/types.ts";
import { formatCases } from "../format/level_data.ts";
import { expectedOutput, type SolvedCases } from "../format/output.ts";
import { parseCases } from "../format/reader.ts";
import { statesAllowed } from "../generate/budget.ts";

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
  const best = levels.map((level) =>
    solveLevel(level, {
      maxStates,
      checks,
      deepening: "briefly",
    })
  );
  return { levels, best, input, expected: expectedOutput({ levels, best }) };
}
