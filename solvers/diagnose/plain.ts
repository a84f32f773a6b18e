// The plainest explanations: a program always prints one thing, or is always off by
// one amount. Many misreadings can mimic these, so they are ruled out first.
import { solutionOf } from "../engine/cost.ts";
import { groupBy, grouped, quote } from "../engine/text.ts";
import type { Misreading } from "../engine/types.ts";
import type { Evidence, Observation } from "./evidence.ts";

/** A misreading that is told as a fact, which follows "Your program". */
export interface Plain extends Misreading {
  readonly fact: string;
}

/** The value that comes most often, leaving out any that is empty or 0. */
export function commonest<T>(values: readonly T[]): T | undefined {
  return [...groupBy(values.filter(Boolean), (value) => value)]
    .sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** What the program said, less the words that the judge puts round every answer. */
export function wordsOf({ level, index, said }: Observation): string {
  const frame = level.puzzle.caseOutput?.("\0", index + 1) ?? "\0";
  const [before, after] = frame.split("\0").map((part) =>
    part.trim().replace(/\s+/g, " ")
  );
  return said.replace(before, "").slice(0, -after?.length || undefined).trim();
}

/** How far the program's number is above the true one, or NaN if either has none. */
export function excessOf({ pool }: Evidence, seen: Observation): number {
  const { puzzle } = pool;
  const { moves } = solutionOf(puzzle, pool.truth(seen.level) ?? null);
  const words = wordsOf(seen);
  const numbers = words === puzzle.noSolution ? [] : words.match(/-?\d+/g);
  return numbers?.length === 1 ? +numbers[0] - (moves ?? NaN) : NaN;
}

export function excessText(excess: number): string {
  const amount = Math.abs(excess) === 1 ? "one" : grouped(Math.abs(excess));
  return `${amount} too ${excess > 0 ? "high" : "low"}`;
}

/** The plain explanations that come nearest to the wrong answers. */
export function plainFor(evidence: Evidence): Plain[] {
  const { errors, pool: { puzzle, catalogue } } = evidence;
  const words = commonest(errors.map(wordsOf));
  const excess = commonest(errors.map((seen) => excessOf(evidence, seen)));
  const found: Plain[] = [{
    name: "never-wins",
    fact: "never finds a solution",
    belief: "no level could be won",
    truth: "Many levels can be won: look at how the map is read, and at the " +
      "test for a win.",
    answer: () => null,
  }];
  if (words && words !== puzzle.noSolution) {
    found.push({
      name: "one-answer",
      fact: `always prints ${quote(words)}`,
      belief: "every level had the same answer",
      truth: "The answer depends on the map: look at how it is read.",
      answer: () => null,
      noSolution: words,
    });
  }
  if (!excess) return found;
  const listed = { 1: "one-too-many", [-1]: "one-too-few" }[excess];
  return [...found, {
    name: "off-by-a-constant",
    fact: `is always ${excessText(excess)}, even on the simplest map`,
    belief: `every count were ${excessText(excess)}`,
    truth: "The count is 0 at the start, and the winning move is the last.",
    ...catalogue.find(({ name }) => name === listed),
    answer: (moves) => moves === null ? null : moves + excess,
  }];
}
