import { defined } from "../engine/define.ts";
import { Random } from "../engine/random.ts";
import { solveLevel } from "../engine/solve.ts";
import { count } from "../engine/text.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { type Brief, Designer } from "./design.ts";
import {
  checkNumber,
  drawLevel,
  GenerateError,
  type GenerateOptions,
  generatorOf,
  requestOf,
  unlessNoMap,
  WHOLE,
} from "./draw.ts";
import { marksKnob } from "./families.ts";

/**
 * An endless run of levels, the same for the same options on every machine.
 * With `moves`, `unique`, `tidy` or `longest`, no level comes twice. Throws a
 * `GenerateError` for a request that it cannot meet.
 *
 * @example
 * ```ts
 * import { assert } from "@std/assert";
 * import { curling, solve } from "fewest";
 * import { generateMany } from "fewest/testing";
 *
 * const [first, second] = generateMany(curling, { family: "ten-throws" });
 * assert([first, second].every((level) => solve(level).moves === 10));
 * ```
 */
export function generateMany<Options>(
  puzzle: Puzzle<Options>,
  options?: GenerateOptions,
): Generator<Level<Options>>;
export function* generateMany(
  puzzle: Puzzle,
  options: GenerateOptions = {},
): Generator<Level> {
  const request = requestOf(puzzle, options);
  const brief = briefOf(puzzle, options);
  const random = new Random(options.seed ?? 1);
  const { unique, tidy, longest, most } = brief;
  while (!(unique || tidy || longest || most < Infinity)) {
    yield drawLevel(request, random);
  }
  const designer = new Designer(random);
  while (true) yield designer.design(request, brief);
}

/**
 * The first level of `generateMany`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { swipeBo } from "fewest";
 * import { generate } from "fewest/testing";
 *
 * const level = generate(swipeBo, { seed: 7, rows: 9, density: 0.1, keys: 3 });
 * assertEquals([level.rows, level.marks.length], [9, 3]);
 * ```
 */
export function generate<Options>(
  puzzle: Puzzle<Options>,
  options: GenerateOptions = {},
): Level<Options> {
  return generateMany(puzzle, options).next().value;
}

/**
 * The names of a puzzle's families of maps, each with its purpose.
 *
 * @example
 * ```ts
 * import { assert } from "@std/assert";
 * import { swipeBo } from "fewest";
 * import { familiesOf } from "fewest/testing";
 *
 * assert("loops" in familiesOf(swipeBo));
 * ```
 */
export function familiesOf(puzzle: Puzzle): Record<string, string> {
  const families = Object.entries(generatorOf(defined(puzzle)).families);
  return Object.fromEntries(families.map(([name, f]) => [name, f.purpose]));
}

/** What `risingPack` can be asked. */
export interface PackOptions extends GenerateOptions {
  /** How many levels. Defaults to 8. */
  readonly count?: number;
}

/** Without a size, the maps grow from one side to the other. */
const SIDES = [6, 9] as const;
/** Unless `moves` is given, the last answer is at most this much for each level. */
const MOVES_PER_LEVEL = 3;
/** The share of the effort that each level's candidates get together. */
const CANDIDATES_SHARE = 0.1;

/** How a pack's effort is spent. */
interface PackPlan {
  /** Each level is the most varied of this many. */
  readonly tries: number;
  /** The share of the effort that finds how long an answer can be. */
  readonly scouting: number;
  /** The best odds that random moves may have of winning a level at par. */
  luckAllowed?(moves: number): number;
}

const STARTER_PLAN: PackPlan = {
  tries: 3,
  scouting: 0.1,
  luckAllowed: (moves) => 2 ** -Math.min(6, (moves + 1) / 2),
};

/** How many of the level's kinds of cell, and of its moves, come into play. */
function variety(level: Level): number {
  return new Set(level.cells).size +
    new Set(solveLevel(level, { path: true }).path).size;
}

/**
 * Distinct levels, each with a longer answer than the one before, from
 * `minMoves` up to `moves` if those are given. Throws a `GenerateError` for a
 * request that it cannot meet.
 *
 * @example
 * ```ts
 * import { assert } from "@std/assert";
 * import { solve, swipeBo } from "fewest";
 * import { risingPack } from "fewest/testing";
 *
 * const [easy, hard] = risingPack(swipeBo, { count: 2, tidy: true });
 * assert(solve(easy).moves! < solve(hard).moves!);
 * ```
 */
export function risingPack<Options>(
  puzzle: Puzzle<Options>,
  options?: PackOptions,
): Level<Options>[];
export function risingPack(puzzle: Puzzle, given: PackOptions = {}): Level[] {
  return packOf(puzzle, given, { tries: 12, scouting: 0.05 });
}

/**
 * The pack that `play` makes when it is given none: quickly, and with wrong moves
 * to make on every level, if the puzzle has them.
 */
export function starterPack(puzzle: Puzzle): Level[] {
  const packWith = (count: number): Level[] =>
    packOf(puzzle, { tidy: true, effort: 0.25, count }, STARTER_PLAN);
  // A puzzle whose answers are all short has room for fewer levels.
  for (const count of [8, 6, 4, 3, 2]) {
    const pack = unlessNoMap(() => packWith(count));
    if (pack) return pack;
  }
  return packWith(1);
}

function packOf(puzzle: Puzzle, given: PackOptions, plan: PackPlan): Level[] {
  const { tries, luckAllowed } = plan;
  const { count: size = 8, ...options } = given;
  checkNumber("count", size, { least: 1, most: 10_000 });
  const request = requestOf(puzzle, options);
  const brief = briefOf(puzzle, options);
  const random = new Random(options.seed ?? 1);
  const designer = new Designer(random);
  const design = (side: number, wish: Partial<Brief>, by = designer): Level =>
    by.design({ ...request, sides: [side, side] }, {
      ...brief,
      longest: false,
      ...wish,
    });

  const usual = brief.least + MOVES_PER_LEVEL * size;
  const scouting = {
    longest: true,
    most: options.longest ? Infinity : usual,
    tidy: false,
    effort: brief.effort * (options.longest ? 1 : plan.scouting),
  };
  const last = options.moves ??
    solveLevel(design(SIDES[1], scouting, new Designer(random))).moves!;
  const lowest = Math.max(1, options.minMoves ?? 1);
  const first = options.minMoves ?? Math.max(1, Math.min(3, last - size + 1));
  if (last - lowest + 1 < size) {
    throw new GenerateError(
      `answers from ${lowest} to ${last} cannot rise through ` +
        `${count(size, "level")}; ask for fewer, or for larger maps`,
    );
  }
  const along = (index: number): number => size > 1 ? index / (size - 1) : 1;
  const target = (index: number): number =>
    Math.round(first + (last - first) * along(index));
  return Array.from({ length: size }, (_, index) => {
    const least = target(index);
    const most = index + 1 < size ? target(index + 1) - 1 : least;
    const side = Math.round(SIDES[0] + (SIDES[1] - SIDES[0]) * along(index));
    const wish = { least, most, mostLuck: luckAllowed?.(least) };
    const attempt = (side: number, effort: number): Level | undefined =>
      unlessNoMap(() => design(side, { ...wish, effort }));
    const effort = brief.effort * CANDIDATES_SHARE / tries;
    const candidates = [...Array(tries)].flatMap(() =>
      attempt(side, effort) ?? []
    );
    return candidates.sort((a, b) => variety(b) - variety(a))[0] ??
      (luckAllowed && attempt(SIDES[1], brief.effort)) ??
      design(SIDES[1], { least, most, mostLuck: luckAllowed && 1 });
  });
}

/** What a designed level must be. */
function briefOf({ format }: Puzzle, options: GenerateOptions): Brief {
  const { moves, minMoves, unique, tidy, longest, effort = 1 } = options;
  checkNumber("moves", moves, { ...WHOLE, least: 1 });
  if (moves !== undefined && moves < (minMoves ?? 1)) {
    throw new GenerateError(
      `no answer is both exactly ${moves} and at least ${minMoves}`,
    );
  }
  checkNumber("effort", effort, { least: 0.01, most: 1e6, fraction: true });
  if (longest && moves !== undefined) {
    throw new GenerateError(
      "ask for the longest answer or for exact moves, not both",
    );
  }
  const least = moves ?? Math.max(1, minMoves ?? 1);
  const marks = options[marksKnob(format)] as number | undefined;
  const most = moves ?? Infinity;
  return { least, most, unique, tidy, longest, marks, effort };
}
