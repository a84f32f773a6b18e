// What a path costs, in one value that `<` and `===` compare, whatever the puzzle.
import { grouped } from "./text.ts";
import type { Puzzle, Solution } from "./types.ts";

/**
 * A number or, for a puzzle with several `costs`, a bigint that has each of them in 64
 * bits, the first highest. Two pushes and nine moves are `2n << 64n | 9n`, so pushes
 * decide a comparison and moves break its ties. No cost at all is always the number
 * 0, and no way at all is `Infinity`.
 */
export type Cost = number | bigint;

/** A move costs under 2³², so no path that fits in memory can fill this many bits. */
const BITS = 64;

export function plus(a: Cost, b: Cost): Cost {
  if (typeof a === "number" && typeof b === "number") return a + b;
  if (typeof a === "bigint" && typeof b === "bigint") return a + b;
  return a === 0 || b === Infinity ? b : a;
}

/** For `sort`: the cheaper first. */
export function byCost(a: Cost, b: Cost): number {
  return a < b ? -1 : Number(a > b);
}

export function minus(a: Cost, b: Cost): Cost {
  return plus(a, b === 0 ? 0 : -b) || 0;
}

/** The cost that has these parts, one for each of the puzzle's `costs`. */
export function costFrom(parts: readonly number[]): Cost {
  if (parts.length === 1) return parts[0];
  let total = BigInt(0);
  for (const part of parts) total = (total << BigInt(BITS)) + BigInt(part);
  return total || 0;
}

/** The reverse of `costFrom`. */
export function partsOfCost({ costs }: Puzzle, total: Cost): number[] {
  if (!costs) return [Number(total)];
  return costs.map((_, i) => {
    const shift = BigInt(BITS * (costs.length - 1 - i));
    return Number(BigInt.asUintN(BITS, BigInt(total) >> shift));
  });
}

/** The first of several costs, by which layers, limits and bounds go. */
export function firstCost(puzzle: Puzzle, total: Cost): number {
  return typeof total === "number" ? total : partsOfCost(puzzle, total)[0];
}

/** The least total whose first cost is this. */
export function leastWithFirst({ costs }: Puzzle, first: number): Cost {
  if (!costs || !Number.isFinite(first)) return first;
  return costFrom(costs.map((_, i) => i === 0 ? first : 0));
}

/** A total cost, as users see it. */
export function solutionOf(puzzle: Puzzle, total: Cost | null): Solution {
  if (total === null) return { moves: null };
  const parts = puzzle.costs ? partsOfCost(puzzle, total) : [total as number];
  if (Math.max(...parts) > Number.MAX_SAFE_INTEGER) {
    throw new RangeError(`${puzzle.name}: a path costs more than 2⁵³ − 1`);
  }
  if (!puzzle.costs) return { moves: parts[0] };
  const costs = Object.fromEntries(
    puzzle.costs.map((name, i) => [name, parts[i]]),
  );
  return { moves: costs.moves ?? parts[0], costs };
}

/** A total cost in words: "7", or "2 pushes and 9 moves". */
export function costText(puzzle: Puzzle, total: Cost): string {
  const { moves, costs } = solutionOf(puzzle, total);
  return costs ? costsText(costs) : grouped(moves!);
}

export function costsText(costs: Readonly<Record<string, number>>): string {
  const singular = (name: string): string =>
    name.replace(/([sc]h|ss|x)es$|s$/, "$1");
  return Object.entries(costs)
    .map(([name, n]) => `${grouped(n)} ${n === 1 ? singular(name) : name}`)
    .join(" and ");
}
