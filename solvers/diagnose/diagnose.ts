import { puzzleFor } from "../engine/define.ts";
import { levelWith } from "../engine/level.ts";
import { Random } from "../engine/random.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { cluesFrom, retriedAlone } from "./clues.ts";
import { Evidence, type Observation, type Program } from "./evidence.ts";
import { bySize } from "./maps.ts";
import { isOwn, needsSearch } from "./mutant.ts";
import { nearFit } from "./near_fits.ts";
import { findNumber } from "./numbers.ts";
import { MapPool } from "./pool.ts";
import { isSmall } from "./runner.ts";
import {
  confirmed,
  directional,
  isProven,
  nearTo,
  pairs,
  singles,
} from "./suspects.ts";
import {
  type Diagnosis,
  type Finding,
  nothingFits,
  notReset,
  partVerdict,
  verdictOn,
} from "./verdict.ts";

/** What `diagnose` can be asked, beside the puzzle's rule options. */
export interface DiagnoseOptions {
  /** A file that the program fails. A diagnosis must explain that too. */
  readonly failure?: readonly Level[];
  /** A whole number. Defaults to 1. */
  readonly seed?: number;
  /** Once it is aborted the program is not run again, and nothing is named. */
  readonly signal?: AbortSignal;
}

/** How many maps next to the failing ones are asked about first. */
const NEAR_FAILURE = 40;
/** Each large map costs a mutant a long search, so few are kept. */
const LARGE_KEPT = { wrong: 3, right: 2 };

/**
 * Diagnoses a program with a pool's maps, which any number of programs can share.
 * Once `isLate` returns true, the program is not run again and nothing is named.
 */
export async function diagnoseWith(
  pool: MapPool,
  program: Program,
  failure: readonly Level[] = [],
  isLate?: () => boolean,
): Promise<Diagnosis> {
  const { runner, opening } = pool.stopWhen(isLate);
  const evidence = new Evidence(runner, program);
  const random = new Random(pool.seed, 1);
  await recordFailure(evidence, failure);
  const small = evidence.errors.filter(({ level }) => isSmall(level));
  const near = nearTo(evidence, small, random).slice(0, NEAR_FAILURE);
  const first = await evidence.ask([
    ...near,
    ...opening.filter(evidence.isNew),
  ]);
  if (evidence.errors.length === 0) return nothingFits(evidence);
  const unbiased = first.filter(({ level }) => !near.includes(level));
  const diagnosis = await explained(evidence, failure, unbiased, random);
  if (runner.budget.isSpent) return nothingFits(evidence);
  return diagnosis ?? nothingFits(evidence, await cluesFrom(evidence, random));
}

async function recordFailure(
  evidence: Evidence,
  failure: readonly Level[],
): Promise<void> {
  const answers = (failure.length > 0 && await evidence.run(failure) || [])
    .filter(({ level }) => evidence.isNew(level) || failure.length > 1)
    .sort((a, b) => bySize(a.level, b.level));
  const large = answers.filter(({ level }) => !isSmall(level));
  evidence.keep([
    ...answers.filter(({ level }) => isSmall(level)),
    ...large.filter(({ wrong }) => wrong).slice(0, LARGE_KEPT.wrong),
    ...large.filter(({ wrong }) => !wrong).slice(-LARGE_KEPT.right),
  ]);
}

/** Tries explanations from the simplest up, and gives the first that no answer refutes. */
async function explained(
  evidence: Evidence,
  failure: readonly Level[],
  unbiased: readonly Observation[],
  random: Random,
): Promise<Diagnosis | undefined> {
  const { puzzle } = evidence.runner;
  let findings = await confirmed(evidence, singles(evidence), random);
  if (findings.length === 0) {
    const retried = await retriedAlone(evidence);
    if (retried) return notReset(evidence, retried);
  }
  // A general misreading may fit only because it mimics some limit.
  if (!findings.some(({ mutant }) => isOwn(puzzle, mutant.misreadings[0]))) {
    findings = [...findings, ...await numbered(evidence, random)]
      .filter(({ mutant }) => evidence.fits(mutant));
  }
  for (const suspects of [directional, pairs]) {
    if (findings.length > 0 || evidence.closed) break;
    findings = await confirmed(evidence, suspects(evidence), random);
  }
  if (findings.length > 0) return verdictOn(evidence, findings, failure);
  const fit = await nearFit(evidence, unbiased, random);
  return fit && partVerdict(evidence, fit);
}

/** The first misreading with a number that stands, the cheapest tried first. */
async function numbered(
  evidence: Evidence,
  random: Random,
): Promise<Finding[]> {
  const suspects = evidence.runner.mutants
    .filter(({ misreadings }) => misreadings[0].limit)
    .sort((a, b) => Number(needsSearch(a)) - Number(needsSearch(b)));
  for (const { misreadings: [misreading] } of suspects) {
    const found = await findNumber(evidence, misreading, random);
    if (found && isProven(evidence, found.mutants[1])) {
      return [{ mutant: found.mutants[1], range: found.range }];
    }
  }
  return [];
}

/**
 * Finds the misreading that reproduces a program's answers to hundreds of small
 * maps, and then predicts its answers to fresh ones. It names nothing on less.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { curling, type Level, solve } from "fewest";
 * import { diagnose } from "fewest/testing";
 *
 * const program = (levels: readonly Level[]) =>
 *   levels.map((level) => String((solve(level).moves ?? -1) % 10 || -1));
 * const { misreadings } = await diagnose(curling, program);
 * assertEquals(misreadings[0].belief, "at most nine throws were allowed");
 * ```
 */
export function diagnose<Options = object>(
  puzzle: Puzzle<Options>,
  program: Program,
  options?: NoInfer<Options> & DiagnoseOptions,
): Promise<Diagnosis>;
export function diagnose(
  puzzle: Puzzle,
  program: Program,
  options: DiagnoseOptions = {},
): Promise<Diagnosis> {
  puzzle = puzzleFor("diagnose", puzzle, options, [
    "failure",
    "seed",
    "signal",
  ]);
  const { failure = [], seed, signal } = options;
  const levels = failure.map((level) => levelWith(level, { puzzle }));
  return diagnoseWith(
    new MapPool(puzzle, seed),
    program,
    levels,
    () => !!signal?.aborted,
  );
}
