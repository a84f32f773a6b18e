// Finds the mutants that agree with a program, and tries to refute them. Where none
// gives every answer, it looks for the one that gives the most: a near fit.
import { EFFORT } from "../engine/search.ts";
import type { Level, Misreading, Puzzle } from "../engine/types.ts";
import { neighbourOf } from "../generate/mutate.ts";
import { mutantsOf, sayingInstead } from "./catalogue.ts";
import type { Evidence, Observation } from "./evidence.ts";
import {
  collect,
  easier,
  evenlySpaced,
  firstPassing,
  triesOn,
} from "./maps.ts";
import {
  FLAWLESS,
  type Mutant,
  needsSearch,
  searchVariantsOf,
} from "./mutant.ts";
import { commonest, plainFor, wordsOf } from "./plain.ts";
import { byDirection } from "./rule_faults.ts";
import { firstOfEach, isSmall } from "./runner.ts";

/** Each misreading must be needed for this many of the wrong answers. */
const ENOUGH = 8;
/** How many times a suspect is challenged with new maps. */
const CHALLENGES = 3;
/** How many of the best mutants are told apart, or tried as a near fit. */
const MOST_RIVALS = 8;
/** How many variants of the search a pair is tried with. */
const MOST_VARIANTS = 48;
/** Mutants are ranked by at most this many wrong answers. */
const ERRORS_SCORED = 40;
/** How many maps of each kind a challenge asks about. */
const WANTED = { random: 20, differing: 50, alike: 40, rival: 10, large: 3 };

/**
 * The mutants with no number to find, and one that prints the program's own words
 * for no solution.
 */
function candidatesOf({ runner, errors }: Evidence): Mutant[] {
  // A small number there is more likely the length of a path that a second fault
  // allows.
  const hopeless = errors.filter(({ level, said }) =>
    runner.truth(level) === null && !/^[1-9]\d{0,2}$/.test(said)
  );
  const words = commonest(hopeless.map(wordsOf));
  return [
    ...runner.mutants.filter(({ misreadings: [{ limit }] }) => !limit),
    ...words ? mutantsOf(sayingInstead(runner.puzzle, words)) : [],
  ];
}

/** The variants of these mutants that agree with every answer so far. */
function fitting(evidence: Evidence, mutants: readonly Mutant[]): Mutant[] {
  const { runner } = evidence;
  const whole = runner.budget.part(3 * EFFORT.large);
  return mutants.flatMap((mutant) => {
    const budget = whole.part(EFFORT.large);
    return runner.variants(mutant).filter((one) => evidence.fits(one, budget));
  });
}

/** The plain explanations that agree with every answer. */
export function plainest(evidence: Evidence): Mutant[] {
  return fitting(evidence, plainFor(evidence).flatMap((one) => mutantsOf(one)));
}

export function singles(evidence: Evidence): Mutant[] {
  return fitting(evidence, candidatesOf(evidence));
}

/** Misreadings of a rule that act in some directions only. */
export function directional(evidence: Evidence): Mutant[] {
  const { puzzle, catalogue } = evidence.runner;
  return fitting(evidence, narrowed(puzzle, catalogue));
}

function narrowed(puzzle: Puzzle, all: readonly Misreading[]): Mutant[] {
  return all.flatMap((one) => byDirection(puzzle, one))
    .flatMap((one) => mutantsOf(one));
}

/** A mutant, with the share of the wrong answers that it gives. */
interface Scored {
  readonly mutant: Mutant;
  readonly share: number;
}

/** The best first. */
function ranked(
  evidence: Evidence,
  mutants: readonly Mutant[] = candidatesOf(evidence),
): Scored[] {
  const { runner } = evidence;
  const errors = evidence.errors.filter(({ level }) => isSmall(level));
  const scored = evenlySpaced(errors, ERRORS_SCORED);
  const budget = runner.budget.part(EFFORT.large);
  return mutants.map((mutant) => {
    const given = scored.filter((seen) =>
      !budget.isSpent && evidence.gives(mutant, seen)
    );
    return { mutant, share: given.length / (scored.length || 1) };
  }).sort((a, b) => b.share - a.share);
}

/** The ways in which two mutants act together, if they are different faults and can. */
function joined(first: Mutant, second: Mutant): Mutant[] {
  const { misreadings: [a], mutations: [x] } = first;
  const { misreadings: [b], mutations: [y] } = second;
  const clash = a.name === b.name || x.key && y.key || x.file && y.file ||
    (x.search || x.minimises) && (y.search || y.minimises) ||
    Object.keys(x.options ?? {}).some((name) => name in (y.options ?? {}));
  if (clash) return [];
  const both = { misreadings: [a, b], mutations: [x, y], variant: {} };
  // Either mutation may be the one that wraps the other.
  const swapped = { misreadings: [b, a], mutations: [y, x], variant: {} };
  return x.rules && y.rules ? [both, swapped] : [both];
}

/**
 * Tries every pair, those that explain the most alone first. Nearly all are refuted
 * by the first map, since the evidence keeps its most telling maps in front.
 */
export function pairs(evidence: Evidence): Mutant[] {
  const { runner } = evidence;
  const all = ranked(evidence).flatMap((first, rank, candidates) =>
    candidates.slice(rank + 1).map(({ mutant, share }) => ({
      both: joined(first.mutant, mutant),
      share: first.share + share,
    }))
  ).sort((a, b) => b.share - a.share).flatMap(({ both }) => both);
  // The order of moves rarely matters, so the usual order gets a budget of its own
  // first.
  const usual = runner.budget.part(EFFORT.large);
  const found = all.filter((mutant) => evidence.fits(mutant, usual));
  if (found.length > 0) return found;
  const others = runner.budget.part(EFFORT.large);
  return all.flatMap((mutant) =>
    others.isSpent
      ? []
      : searchVariantsOf(mutant, runner.puzzle.moves).slice(1, MOST_VARIANTS)
        .filter((variant) => evidence.fits(variant, others))
  );
}

/** The mutant less each of its mutations in turn. */
function simplerThan({ mutations, misreadings, variant }: Mutant): Mutant[] {
  if (mutations.length === 1) return [FLAWLESS];
  return mutations.map((mutation, i) => ({
    mutations: [mutation],
    misreadings: [misreadings[i]],
    variant,
  }));
}

/** New maps close to those of some answers, which come smallest first. */
export function nearTo(
  evidence: Evidence,
  answers: readonly Observation[],
): Level[] {
  if (answers.length === 0) return [];
  const { random, budget } = evidence.source;
  const [{ level }] = answers;
  const small = answers.map(({ level }) => level).filter(isSmall);
  const next = small.length > 0
    ? () => neighbourOf(random.pick(small), random)
    : easier(level, random);
  const tries = triesOn(level, 400, EFFORT.medium);
  return collect(tries, budget, next).filter(evidence.isNew);
}

/** Maps that tell the first mutant from the others and from simpler ones, and random maps. */
function challengesFor(
  evidence: Evidence,
  mutants: readonly Mutant[],
): Level[] {
  const { runner, errors, source, source: { random } } = evidence;
  const [first, ...rivals] = firstOfEach(mutants).slice(0, MOST_RIVALS);
  const budget = runner.budget.part(EFFORT.large);
  const unrelated = source.part(EFFORT.medium).drawMany(50, [5, 16])
    .filter(evidence.isNew);
  const chosen = unrelated.slice(0, WANTED.random);
  const differs = (other: Mutant, level: Level): boolean =>
    runner.answer(other, level) !== runner.answer(first, level);
  for (const simpler of simplerThan(first)) {
    const unexplained = errors.filter((one) => !evidence.agrees(simpler, one));
    const near = nearTo(evidence, unexplained);
    const areSmall = near.every(isSmall);
    const maps = areSmall ? random.shuffled([...near, ...unrelated]) : near;
    const choose = (most: number, test: (level: Level) => boolean): void => {
      const room = areSmall || !needsSearch(first) ? most : WANTED.large;
      chosen.push(...firstPassing(maps, room, budget, test));
    };
    choose(WANTED.differing, (level) => differs(simpler, level));
    choose(WANTED.alike, (level) => !differs(simpler, level));
    for (const rival of rivals) {
      choose(WANTED.rival, (level) => differs(rival, level));
    }
  }
  return [...new Set(chosen)];
}

/** The explanations that a mutant must do better than: simpler ones, and plain ones. */
function baselinesOf(evidence: Evidence, mutant: Mutant): Mutant[] {
  const plain = "fact" in mutant.misreadings[0] ? [] : plainFor(evidence);
  return [FLAWLESS, ...simplerThan(mutant)]
    .concat(plain.flatMap((one) => mutantsOf(one)));
}

/** Whether the mutant gives many answers that no simpler explanation does. */
export function isProven(evidence: Evidence, mutant: Mutant): boolean {
  const reproduced = evidence.reproducedBy(mutant);
  return baselinesOf(evidence, mutant).every((simpler) =>
    reproduced.filter((seen) => !evidence.gives(simpler, seen)).length >= ENOUGH
  );
}

/** The mutants that also predict the answers to maps made to refute them. */
export async function confirmed(
  evidence: Evidence,
  mutants: readonly Mutant[],
): Promise<Mutant[]> {
  for (let round = 0; round < CHALLENGES && mutants.length > 0; round++) {
    const fresh = await evidence.ask(challengesFor(evidence, mutants));
    if (fresh.length === 0) return [];
    const before = firstOfEach(mutants).length;
    const budget = evidence.runner.budget.part(2 * EFFORT.large);
    mutants = mutants.filter((mutant) => evidence.fits(mutant, budget));
    if (before === 1 && mutants[0] && isProven(evidence, mutants[0])) break;
  }
  return firstOfEach(mutants).filter((mutant) => isProven(evidence, mutant));
}

/** A program that prints nothing. */
const SILENT: Mutant = { ...FLAWLESS, mutations: [{ file: () => [] }] };

/**
 * The mutant that gives the most answers, if that is more than any simpler
 * explanation gives. Maps near the program's errors favour any fault that spoils
 * them, so it must also lead on the `unbiased` ones, which all programs are asked.
 */
export function nearFit(
  evidence: Evidence,
  unbiased: readonly Observation[],
): Mutant | undefined {
  const { runner, observations } = evidence;
  const best = (mutants: readonly Mutant[]): Mutant[] =>
    firstOfEach(ranked(evidence, mutants).map(({ mutant }) => mutant));
  const leaders = best(candidatesOf(evidence)).slice(0, MOST_RIVALS);
  const refined = best([
    ...leaders.flatMap((one) => runner.variants(one)),
    ...narrowed(runner.puzzle, leaders.map((one) => one.misreadings[0])),
  ]);
  const small = observations.filter(({ level }) => isSmall(level));
  const score = (mutant: Mutant, answers: readonly Observation[]): number =>
    evidence.reproducedBy(mutant, answers).length;
  const leads = (mutant: Mutant): boolean =>
    [...baselinesOf(evidence, mutant), SILENT].every((other) =>
      [small, unbiased].every((some) =>
        score(mutant, some) > score(other, some)
      )
    );
  // To name one that misses most of the wrong answers would send the user astray.
  const wrong = small.filter(({ wrong }) => wrong);
  const givesMost = (mutant: Mutant): boolean =>
    2 * score(mutant, wrong) > wrong.length;
  return [...leaders, ...refined.slice(0, MOST_RIVALS)]
    .sort((a, b) => score(b, small) - score(a, small))
    .find((mutant) =>
      givesMost(mutant) && leads(mutant) && isProven(evidence, mutant)
    );
}
