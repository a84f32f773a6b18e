import { fieldOf } from "../format/format.ts";
import type { Level } from "../level.ts";
import type { Puzzle } from "../puzzle.ts";
import { Random } from "../random.ts";
import { Designer } from "./design/designer.ts";
import { makeLevel } from "./make_level.ts";
import {
  briefOf,
  checkNumber,
  type GenerateOptions,
  generatorOf,
  requestOf,
  WHOLE,
} from "./request.ts";

export type { GenerateOptions };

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
 * const levels = generateMany(curling, { family: "ten-throws" }).take(3);
 * assert(levels.every((level) => solve(level).moves === 10));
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
    yield makeLevel(puzzle, request, random);
  }
  const designer = new Designer(random);
  const draft = (): Level =>
    makeLevel(puzzle, { ...request, minMoves: 1 }, random);
  while (true) yield designer.design(brief, draft);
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
  const families = Object.entries(generatorOf(puzzle).families);
  return Object.fromEntries(families.map(([name, f]) => [name, f.purpose]));
}

/** The largest side in each of the first files. */
const OPENING_SIDES: readonly number[] = [3, 4, 5, 6, 8, 12];
/** After them these repeat, where 0 stands for the statement's limit. */
const CYCLE_SIDES: readonly number[] = [20, 0, 5, 7, 9, 40, 4, 6, 8, 14];
const USUAL_CASES = 100;
const CASES_AT_THE_LIMIT = 6;

/**
 * Endless judge files for stress testing, each valid under `check`: small maps
 * first, and then every size up to the statement's limits in turn.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, formatCases } from "fewest";
 * import { check, stressFiles } from "fewest/testing";
 *
 * const [levels] = stressFiles(dating, { seed: 5 });
 * assertEquals(check(dating, formatCases(levels)), []);
 * ```
 */
export function stressFiles<Options>(
  puzzle: Puzzle<Options>,
  options?: Pick<GenerateOptions, "seed">,
): Generator<Level<Options>[]>;
export function* stressFiles(
  puzzle: Puzzle,
  { seed = 1 }: Pick<GenerateOptions, "seed"> = {},
): Generator<Level[]> {
  checkNumber("seed", seed, WHOLE);
  const generator = generatorOf(puzzle);
  const families = Object.values(generator.families);
  const [least, limit] = fieldOf(puzzle.format, "rows").limits;
  const maxCases = Math.min(puzzle.format.maxCases ?? Infinity, USUAL_CASES);
  const random = new Random(seed);
  for (let file = 0, turn = 0;; file++) {
    const side = OPENING_SIDES[file] ??
      CYCLE_SIDES[(file - OPENING_SIDES.length) % CYCLE_SIDES.length];
    const largest = side === 0 ? limit : Math.min(limit, side + least - 1);
    const cases = side === 0 && limit > CYCLE_SIDES[0]
      ? Math.min(maxCases, CASES_AT_THE_LIMIT)
      : Math.ceil(maxCases / (largest > 30 ? 2 : 1));
    yield Array.from({ length: cases }, () => {
      const smallest = side === 0 && random.chance(0.75)
        ? limit
        : Math.floor(largest / 2);
      const request = {
        // At the limit there are few cases, so the families take turns. The
        // first family stands by, as it fits every size.
        families: side === 0
          ? [...Array(9).fill(families[turn++ % families.length]), families[0]]
          : families,
        sides: [smallest, largest] as const,
        densest: generator.densest,
      };
      return makeLevel(puzzle, request, random);
    });
  }
}
