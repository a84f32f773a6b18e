import type { JudgeLimits } from "../../solvers/core/about.ts";
import type { Puzzle } from "../../solvers/core/puzzle.ts";
import {
  type FileSteps,
  huntSteps,
} from "../../solvers/core/testing/diagnosis/hunt.ts";
import { making } from "../../solvers/core/testing/diagnosis/steps.ts";
import {
  generateMany,
  type GenerateOptions,
} from "../../solvers/core/testing/generate.ts";
import { type Invocation, UsageError } from "../command.ts";
import { wholeNumber } from "../flags.ts";
import { familyOf, sizeOf } from "../map_flags.ts";
import { givenLimits, secondsIn } from "../programs/limits.ts";

/** What the flags of `stress` ask for. */
export interface Settings {
  readonly seed: number;
  /** Endless. */
  readonly files: FileSteps;
  /** Whether the user chose the maps' size or family. */
  readonly isNarrowed: boolean;
  readonly time?: number;
  readonly timeout?: number;
  readonly limits: Partial<JudgeLimits>;
  readonly asFound: boolean;
}

const MOST_CASES = 50;
const CELLS_IN_A_FILE = 250_000;

function* filesOfOneSize(
  puzzle: Puzzle,
  options: GenerateOptions,
): FileSteps {
  const levels = generateMany(puzzle, options);
  const length = Math.min(
    puzzle.format.maxCases ?? MOST_CASES,
    Math.ceil(CELLS_IN_A_FILE / (options.rows! * options.cols!)),
  );
  while (true) yield yield* making(length, () => levels.next().value);
}

export function settingsOf(invocation: Invocation): Settings {
  const { puzzle, rules, switches, values } = invocation;
  const isNarrowed = values.has("size") || values.has("family");
  if (isNarrowed && values.has("input")) {
    throw new UsageError(
      "--input gives the maps, so leave out --size and --family",
    );
  }
  const seed = wholeNumber(invocation, "seed", 0) ?? 1;
  const { rows, cols, side: size } = sizeOf(invocation, "longest");
  const family = familyOf(invocation, { rows, cols });
  return {
    seed,
    files: rows === undefined
      ? huntSteps(puzzle, { ...rules, seed, size, family })
      : filesOfOneSize(puzzle, { seed, rows, cols, family }),
    isNarrowed,
    time: secondsIn(invocation, "time"),
    timeout: secondsIn(invocation, "timeout"),
    limits: givenLimits(invocation),
    asFound: switches.has("no-shrink"),
  };
}
