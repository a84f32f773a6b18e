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
import { mutantsOf } from "./catalogue.ts";
import { cluesFrom } from "./clues.ts";
import {
  Evidence,
  type Observation,
  type Program,
  retriedAlone,
} from "./evidence.ts";
import { bySize, collect, easier, triesOn } from "./maps.ts";
import { isOwn, type Mutant, needsSearch } from "./mutant.ts";
import { MapPool } from "./pool.ts";
import { isSmall } from "./runner.ts";
import {
  confirmed,
  directional,
  isProven,
  nearFit,
  nearTo,
  pairs,
  plainest,
  singles,
} from "./suspects.ts";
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
  const evidence = new Evidence(runner, program, pool.seed);
  const failed = await recordFailure(evidence, failure);
  const small = evidence.errors.filter(({ level }) => isSmall(level));
  const near = nearTo(evidence, small).slice(0, NEAR_FAILURE);
  const first = await evidence.ask([
    ...near,
    ...opening.filter(evidence.isNew),
  ]);
  const unbiased = first.filter(({ level }) => !near.includes(level));
  let diagnosis = nothingFits(evidence);
  if (evidence.errors.length > 0) {
    diagnosis = await explained(evidence, pool, failure, unbiased);
  }
  if (diagnosis.wrong > 0 && ["none", "partly"].includes(diagnosis.fit)) {
    const clues = await cluesFrom(evidence, failed);
    // A near fit's sentence already has its counts.
    const counted = diagnosis.sentence ? diagnosis : nothingFits(evidence);
    diagnosis = { ...counted, clues };
  }
  return runner.budget.isSpent
    ? { ...nothingFits(evidence), cutShort: true }
    : diagnosis;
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
  pool: MapPool,
  failure: readonly Level[],
  unbiased: readonly Observation[],
): Promise<Diagnosis> {
  const { puzzle } = evidence.runner;
  const plain = await confirmed(evidence, plainest(evidence));
  if (plain.length > 0) return verdictOn(evidence, plain, failure);
  let mutants = await confirmed(evidence, singles(evidence));
  const retried = mutants.length === 0 && await retriedAlone(evidence);
  if (retried) return notReset(evidence, retried);
  let bracket: Bracket | undefined;
  // A general misreading may fit only because it mimics some limit.
  if (!mutants.some(({ misreadings }) => isOwn(puzzle, misreadings[0]))) {
    bracket = await firstBracket(evidence);
    mutants = mutants.concat(bracket?.high ?? []).filter((mutant) =>
      evidence.fits(mutant)
    );
  }
  for (const suspects of [directional, pairs]) {
    if (mutants.length > 0 || evidence.closed) break;
    mutants = await confirmed(evidence, suspects(evidence));
  }
  if (mutants.length > 0) {
    // A second fault may show on no small map.
    const long = await evidence.ask(pool.long.filter(evidence.isNew));
    mutants = mutants.filter((mutant) =>
      long.every((seen) => evidence.agrees(mutant, seen))
    );
    if (mutants.length === 0) {
      return explained(evidence, pool, failure, unbiased);
    }
    return verdictOn(evidence, mutants, failure, bracket?.range);
  }
  const nearest = nearFit(evidence, unbiased);
  return nearest ? partVerdict(evidence, nearest) : nothingFits(evidence);
}

/** The first misreading with a number that stands, the cheapest tried first. */
async function firstBracket(evidence: Evidence): Promise<Bracket | undefined> {
  const suspects = evidence.runner.mutants
    .filter(({ misreadings }) => misreadings[0].limit)
    .sort((a, b) => Number(needsSearch(a)) - Number(needsSearch(b)));
  for (const { misreadings: [misreading] } of suspects) {
    const found = await findNumber(evidence, misreading);
    if (found && isProven(evidence, found.high)) return found;
  }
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

/** The numbers with which a misreading agrees with every answer. */
interface Bracket {
  readonly range: readonly [number, number];
  /** The mutant with the greatest of them. */
  readonly high: Mutant;
  /** The wrong answer that rules out a greater number. */
  readonly witness: Level;
}

/** How many times the range of a number is narrowed with new maps. */
const ROUNDS = 7;
/** How many maps of each kind a round asks about. */
const ASKED = 6;

/** The least number from `least` to `most` that passes, or else `most + 1`. */
function firstThat(
  passes: (number: number) => boolean,
  [least, most]: readonly [number, number],
): number {
  let [low, high] = [least, most + 1];
  while (low < high) {
    // By ratio while the range is wide: small numbers are cheap to try.
    const middle = Math.floor(
      high > 4 * low + 4 ? Math.sqrt(high * (low + 1)) : (low + high) / 2,
    );
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function bracketOf(
  evidence: Evidence,
  at: (number: number) => Mutant,
  [least, most]: readonly [number, number],
  budget: Budget,
): Bracket | undefined {
  const { runner } = evidence;
  let witness: Level | undefined;
  for (const seen of evidence.errors) {
    if (budget.isSpent) return undefined;
    if (witness && evidence.gives(at(most), seen)) continue;
    if (!runner.errs(at(least), seen.level)) return undefined;
    const isRight = (n: number): boolean => !runner.errs(at(n), seen.level);
    most = firstThat(isRight, [least, most]) - 1;
    // Some numbers may give other wrong answers, so try the greatest that gives the
    // least one's.
    if (!evidence.gives(at(most), seen)) {
      const answer = (n: number): unknown => runner.answer(at(n), seen.level);
      most = firstThat((n) => answer(n) !== answer(least), [least, most]) - 1;
      if (!evidence.gives(at(most), seen)) return undefined;
    }
    witness = seen.level;
  }
  if (!witness || !evidence.fits(at(most), budget)) return undefined;
  for (const seen of evidence.observations.toReversed()) {
    if (budget.isSpent) return undefined;
    if (evidence.agrees(at(least), seen)) continue;
    least = firstThat((n) => evidence.agrees(at(n), seen), [least, most]);
  }
  return { range: [least, most], high: at(most), witness };
}

/** Other maps, which show whether it is really this number that matters. */
function unrelatedTo({ source }: Evidence, witness: Level): Level[] {
  // A map with the witness's rows and columns swapped tells a limit on the width from
  // a limit on any side.
  const turned = { rows: witness.cols, cols: witness.rows, solvable: true };
  return collect(
    20,
    source.budget.part(EFFORT.large),
    (i) => source.draw({ sides: [12, 24 + 3 * i], ...i === 0 && turned }),
  );
}

/** Closes in on the misreading's number, unless some answer rules it out. */
async function findNumber(
  evidence: Evidence,
  misreading: Misreading,
): Promise<Bracket | undefined> {
  const { runner, source: { random } } = evidence;
  const { range, within = 0 } = misreading.limit!;
  const budget = runner.budget.part(EFFORT.large);
  // Answers that the program has already given are still used once `budget` is spent.
  const checking = runner.budget.part(2 * EFFORT.large);
  // The runner knows a mutant by its identity, so each number has only one.
  const mutants: Record<number, Mutant> = {};
  const at = (n: number): Mutant => mutants[n] ??= mutantsOf(misreading, n)[0];
  let bracket = bracketOf(evidence, at, range, budget);
  for (let round = 0; bracket && round < ROUNDS && !evidence.closed; round++) {
    const { range: [least, most], high, witness } = bracket;
    if (round > 1 && most - least <= most * within || budget.isSpent) break;
    const [splitting, wrong]: Level[][] = [[], []];
    const wanted = least < most ? splitting : wrong;
    const next = easier(witness, random);
    let tries = triesOn(witness, 150, EFFORT.large);
    while (tries-- > 0 && wanted.length < ASKED && !budget.isSpent) {
      const level = next();
      if (level && evidence.isNew(level) && runner.errs(at(least), level)) {
        (runner.errs(high, level) ? wrong : splitting).push(level);
      }
    }
    const unrelated = round === 0 ? unrelatedTo(evidence, witness) : [];
    await evidence.ask([...unrelated, ...splitting, ...wrong.slice(0, ASKED)]);
    bracket = bracketOf(evidence, at, bracket.range, checking);
  }
  return bracket;
}
