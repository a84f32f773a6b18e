// Diagnoses a program: tries each kind of explanation in turn, and finds the number
// in a misreading that has one, such as the size of an infinity.
import { puzzleFor } from "../engine/define.ts";
import { levelWith } from "../engine/level.ts";
import { EFFORT } from "../engine/search.ts";
import type {
  Level,
  Misreading,
  Puzzle,
  RuleOptions,
} from "../engine/types.ts";
import type { Budget } from "../generate/budget.ts";
import { cluesFrom } from "./clues.ts";
import { Evidence, type Observation, type Program } from "./evidence.ts";
import { bySize, easier, evenlySpaced, isSmall, triesOn } from "./maps.ts";
import type { Mutant } from "./mutant.ts";
import { MapPool } from "./pool.ts";
import { Suspects } from "./suspects.ts";
import {
  type Diagnosis,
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
/** How many wrong answers are run again alone, and how many of those must come right. */
const RETRIES = { tried: 10, right: 3 };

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
  const { opening } = pool.stopWhen(isLate);
  const evidence = new Evidence(pool, program);
  const failed = await recordFailure(evidence, failure);
  const small = evidence.errors.filter(({ level }) => isSmall(level));
  const near = new Suspects(evidence).nearTo(small).slice(0, NEAR_FAILURE);
  const first = await evidence.ask(near.concat(opening.filter(evidence.isNew)));
  const unbiased = first.filter(({ level }) => !near.includes(level));
  const isWrong = evidence.errors.length > 0;
  const found = isWrong && await explained(evidence, failure, unbiased);
  const needsClues = isWrong && (!found || found.fit === "partly");
  const clues = needsClues ? await cluesFrom(evidence, failed) : [];
  const counted = nothingFits(evidence.observations);
  if (pool.budget.isSpent) return { ...counted, cutShort: true };
  // A near fit keeps the counts that its sentence has.
  return { ...found || counted, clues };
}

/** Keeps the answers to the failing file, and gives the smallest wrong one. */
async function recordFailure(
  evidence: Evidence,
  failure: readonly Level[],
): Promise<Observation | undefined> {
  const answers = (failure.length > 0 && await evidence.run(failure) || [])
    .filter(({ level }) => evidence.isNew(level) || failure.length > 1)
    .sort((a, b) => bySize(a.level, b.level));
  const large = answers.filter(({ level }) => !isSmall(level));
  evidence.keep([
    ...answers.filter(({ level }) => isSmall(level)),
    ...large.filter(({ wrong }) => wrong).slice(0, LARGE_KEPT.wrong),
    ...large.filter(({ wrong }) => !wrong).slice(-LARGE_KEPT.right),
  ]);
  return answers.find(({ wrong }) => wrong);
}

/** Tries explanations from the simplest up, and gives the first that no answer refutes. */
async function explained(
  evidence: Evidence,
  failure: readonly Level[],
  unbiased: readonly Observation[],
): Promise<Diagnosis | undefined> {
  const { pool } = evidence;
  const suspects = new Suspects(evidence);
  const proved = (mutants: readonly Mutant[]): Promise<Mutant[]> =>
    suspects.confirmed(suspects.fitting(mutants));
  const plain = await proved(suspects.plain);
  if (plain.length > 0) return verdictOn(evidence, plain, failure);
  let mutants = await proved(suspects.singles);
  const leftOver = mutants.length === 0 && await retriedAlone(evidence);
  if (leftOver) return leftOver;
  let bracket: Bracket | undefined;
  // A general misreading may fit only because it mimics some limit.
  if (mutants.every(({ generalFaults }) => generalFaults > 0)) {
    const limited = pool.mutants.filter(({ parts }) => parts.limit)
      .sort((a, b) => Number(a.needsSearch) - Number(b.needsSearch));
    for (const { faults: [fault] } of limited) {
      const found = await findNumber(evidence, fault);
      bracket = found && suspects.isProven(found.high) ? found : undefined;
      if (bracket) break;
    }
    if (bracket) mutants.push(bracket.high);
    mutants = mutants.filter((one) => evidence.fits(one));
  }
  if (mutants.length === 0 && !evidence.closed) {
    mutants = await proved(suspects.directional(pool.catalogue));
  }
  if (mutants.length === 0 && !evidence.closed) {
    mutants = await suspects.confirmed(suspects.fittingPairs());
  }
  if (mutants.length === 0) {
    const nearest = suspects.nearFit(unbiased);
    return nearest && partVerdict(evidence, nearest);
  }
  // A second fault may show on no small map.
  const long = await evidence.ask(pool.long.filter(evidence.isNew));
  mutants = mutants.filter((mutant) => long.every(mutant.agrees));
  return mutants.length > 0
    ? verdictOn(evidence, mutants, failure, bracket?.range)
    : explained(evidence, failure, unbiased);
}

/** Gives a diagnosis only if it shows that earlier cases spoil some answers. */
async function retriedAlone(
  evidence: Evidence,
): Promise<Diagnosis | undefined> {
  const { errors } = evidence;
  if (errors.some(({ said }) => !said)) return;
  const retried = evenlySpaced(errors, RETRIES.tried);
  const mended: Observation[] = [];
  for (const seen of retried) {
    const [alone] = await evidence.run([seen.level]) ?? [];
    if (alone && !alone.wrong) mended.push(seen);
  }
  if (mended.length < Math.min(RETRIES.right, retried.length)) return;
  // A program that reads stray memory may be right or wrong by luck.
  for (const { file, level, said } of mended.slice(0, RETRIES.right)) {
    const again = await evidence.run(file);
    if (again?.find((seen) => seen.level === level)?.said !== said) return;
  }
  return notReset(evidence, retried.length, mended.length);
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
  options: RuleOptions<Options> & DiagnoseOptions = {},
): Promise<Diagnosis> {
  const own = ["failure", "seed", "signal"];
  const chosen = puzzleFor("diagnose", puzzle, options, own);
  const { failure = [], seed, signal } = options;
  const levels = failure.map((level) => levelWith(level, { puzzle: chosen }));
  const isLate = (): boolean => !!signal?.aborted;
  return diagnoseWith(new MapPool(chosen, seed), program, levels, isLate);
}

type Range = readonly [least: number, most: number];

/** The numbers with which a misreading agrees with every answer. */
interface Bracket {
  readonly range: Range;
  /** The mutant with the greatest of them. */
  readonly high: Mutant;
  /** The wrong answer that rules out a greater number. */
  readonly witness: Level;
}

/** How many times the range of a number is narrowed with new maps. */
const ROUNDS = 7;
/** How many maps of each kind a round asks about. */
const ASKED = 6;
const UNRELATED = 20;

/** The greatest number from `least` to `most` that passes, or else `least - 1`. */
function lastThat(
  passes: (n: number) => boolean,
  least: number,
  most: number,
): number {
  let [low, high] = [least, most + 1];
  while (low < high) {
    // By ratio while the range is wide: small numbers are cheap to try.
    const middle = Math.floor(
      high > 4 * low + 4 ? Math.sqrt(high * (low + 1)) : (low + high) / 2,
    );
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Closes in on the misreading's number, unless some answer rules it out. */
async function findNumber(
  evidence: Evidence,
  misreading: Misreading,
): Promise<Bracket | undefined> {
  const { pool, source, isNew } = evidence;
  const { range, within = 0 } = misreading.limit!;
  // A mutant remembers its answers, so each number has only one.
  const mutants: Record<number, Mutant> = {};
  const at = (n: number): Mutant =>
    mutants[n] ??= pool.mutantsOf([misreading], n)[0];

  /** The part of a range that the answers so far leave. */
  function narrowed([least, most]: Range, budget: Budget): Bracket | undefined {
    let witness: Level | undefined;
    for (const seen of evidence.errors) {
      const { level } = seen;
      if (budget.isSpent) return;
      if (witness && at(most).gives(seen)) continue;
      if (!at(least).errs(level)) return;
      most = lastThat((n) => at(n).errs(level), least, most);
      // Some numbers may give other wrong answers, so try the greatest that gives the
      // least one's.
      if (!at(most).gives(seen)) {
        const answer = at(least).answer(level);
        most = lastThat((n) => at(n).answer(level) === answer, least, most);
      }
      if (!at(most).gives(seen)) return;
      witness = level;
    }
    if (!witness || !evidence.fits(at(most), budget)) return;
    for (const seen of evidence.observations.toReversed()) {
      if (budget.isSpent) return;
      if (at(least).agrees(seen)) continue;
      least = 1 + lastThat((n) => !at(n).agrees(seen), least, most);
    }
    return { range: [least, most], high: at(most), witness };
  }

  const budget = pool.budget.part(EFFORT.large);
  // Answers that the program has already given are still used once `budget` is spent.
  const checking = pool.budget.part(2 * EFFORT.large);
  let bracket = narrowed(range, budget);
  for (let round = 0; bracket && round < ROUNDS && !evidence.closed; round++) {
    const { range: [least, most], high, witness } = bracket;
    if (round > 1 && most - least <= most * within || budget.isSpent) break;
    const [splitting, wrong]: Level[][] = [[], []];
    const wanted = least < most ? splitting : wrong;
    const next = easier(witness, source.random);
    let tries = triesOn(witness, 150, EFFORT.large);
    while (tries-- > 0 && wanted.length < ASKED && !budget.isSpent) {
      const level = next();
      if (!level || !isNew(level) || !at(least).errs(level)) continue;
      (high.errs(level) ? wrong : splitting).push(level);
    }
    // Other maps show whether it is really this number that matters. One with the
    // witness's rows and columns swapped tells a limit on the width from one on any side.
    const turned = { rows: witness.cols, cols: witness.rows, solvable: true };
    const others = source.budget.part(EFFORT.large).collect(
      round === 0 ? UNRELATED : 0,
      (i) => source.draw([12, 24 + 3 * i], i === 0 ? turned : {}),
    );
    await evidence.ask([...others, ...splitting, ...wrong.slice(0, ASKED)]);
    bracket = narrowed(bracket.range, checking);
  }
  return bracket;
}
