// The right output for a judge file, where it is going to be held against programs.
import { solveLevel } from "../engine/solve.ts";
import type { Level } from "../engine/types.ts";
import { expectedOutput, type SolvedCases } from "../format/output.ts";
import { parseCases } from "../format/reader.ts";
import { formatCases } from "../format/write.ts";
import { EFFORT } from "../engine/search.ts";
import { statesAllowed } from "../generate/budget.ts";

/** A judge file, and the right output. */
export interface Test extends Required<SolvedCases> {
  readonly input: Uint8Array;
  readonly expected: string;
}

/** How far the plain rules are searched, to check the puzzle's shortcuts on a case. */
const CHECKS = {
  /** While nothing rests on the answers yet. */
  light: (): number => EFFORT.tiny / 10,
  /** For tests that will be kept. No generated case needs more with its shortcuts. */
  full: (level: Level): number => 10 * statesAllowed(level),
};

/** The cases as a file, with the answers to what that file reads back as. */
export function testOf(
  cases: readonly Level[],
  check: keyof typeof CHECKS,
  maxStates?: number,
): Test {
  const input = new TextEncoder().encode(formatCases(cases));
  const levels = parseCases(cases[0].puzzle, input);
  const best = levels.map((level) =>
    solveLevel(level, {
      maxStates,
      checkStates: Math.min(EFFORT.large, CHECKS[check](level)),
      deepening: "briefly",
    })
  );
  return { levels, best, input, expected: expectedOutput({ levels, best }) };
}
