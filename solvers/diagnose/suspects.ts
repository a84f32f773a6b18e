// Finds the mutants that agree with a program, and tries to refute them. Where none
// gives every answer, it looks for one that is behind many of them: a near fit.
import { EFFORT } from "../engine/search.ts";
import { groupBy } from "../engine/text.ts";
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
import { byDirection } from "./rule_faults.ts";
import { firstOfEach, isSmall } from "./runner.ts";

/** Each misreading must be needed for this many of the wrong answers. */
const ENOUGH = 8;
/** How many times a suspect is challenged with new maps. */
const CHALLENGES = 3;
/** How many of the best mutants are told apart, and how many are tried as a near fit. */
const MOST_RIVALS = 8;
const LEADERS = 4;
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
  const [[words] = []] = [...groupBy(hopeless, ({ said }) => said)]
    .sort(([, a], [, b]) => b.length - a.length);
  const learns = words && !runner.puzzle.caseOutput;
  return [
    ...runner.mutants.filter(({ misreadings: [{ limit }] }) => !limit),
    ...learns ? mutantsOf(sayingInstead(runner.puzzle, words)) : [],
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

/** Whether many answers would go unexplained without each of the mutations. */
export function isProven(evidence: Evidence, mutant: Mutant): boolean {
  const reproduced = evidence.reproducedBy(mutant);
  return [FLAWLESS, ...simplerThan(mutant)].every((simpler) =>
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

/** A mutant that gives many of a program's wrong answers, but not all its answers. */
export interface NearFit {
  readonly mutant: Mutant;
  /** Whether the program errs only where it does, and so has no other fault. */
  readonly coversAll: boolean;
}

/** A share is taken only of at least this many answers. */
const ENOUGH_MAPS = 20;
/**
 * To be part of the cause, a mutant must give these shares of the program's wrong
 * answers and of its answers on maps near them, and the program must be wrong on
 * this share of the maps that the mutant gets wrong.
 */
const PART = { ofErrors: 0.2, ofNearby: 0.85, harmShared: 0.95 };
/** The same shares, for a fault that acts on some maps only. */
const SOMETIMES = { ofErrors: 0.5, harmShared: 0.4 };
/** A second fault must explain this much more to be worth telling. */
const GAIN = 0.1;

/** The best of the candidates, with their variants and pairs, best first. */
function leaders(evidence: Evidence, candidates: readonly Scored[]): Mutant[] {
  const { runner } = evidence;
  const helpful = candidates.filter(({ share }) => share > 0);
  const singles = firstOfEach(helpful.map(({ mutant }) => mutant))
    .filter(needsSearch).slice(0, LEADERS);
  const all = [
    ...singles.flatMap((one) => runner.variants(one)),
    ...narrowed(runner.puzzle, singles.map((one) => one.misreadings[0])),
    ...singles.flatMap((first, i) =>
      singles.slice(i + 1).flatMap((second) => joined(first, second))
    ),
  ];
  const worth = ({ mutant, share }: Scored): number =>
    share - GAIN * (mutant.misreadings.length - 1);
  return ranked(evidence, all).filter(({ share }) => share >= PART.ofErrors)
    .sort((a, b) => worth(b) - worth(a)).map(({ mutant }) => mutant);
}

/** The answers where the mutant is known to be wrong, and known to be right. */
function split(
  { runner }: Evidence,
  mutant: Mutant,
  answers: readonly Observation[],
): Record<"errs" | "right", Observation[]> {
  const [errs, right]: Observation[][] = [[], []];
  for (const seen of answers) {
    const text = runner.predicted(mutant, seen);
    if (text === undefined) continue;
    (text === runner.predicted(FLAWLESS, seen) ? right : errs).push(seen);
  }
  return { errs, right };
}

/**
 * The best mutant that also predicts the answers to maps near those it explains.
 * `unbiased` are answers to maps that were chosen without regard to the program.
 */
export async function nearFit(
  evidence: Evidence,
  unbiased: readonly Observation[],
): Promise<NearFit | undefined> {
  const harm = (mutant: Mutant): Observation[] =>
    split(evidence, mutant, evidence.observations).errs;
  const coversErrors = (mutant: Mutant): boolean =>
    split(evidence, mutant, evidence.errors).right.length === 0;
  const candidates = ranked(evidence);
  const all = leaders(evidence, candidates);
  // Of those that cover every error, the one that does the least harm is the nearest.
  const covering = candidates
    .filter(({ share }) => share >= SOMETIMES.ofErrors / 2)
    .map(({ mutant }) => mutant).filter(needsSearch).concat(all)
    .filter(coversErrors).sort((a, b) =>
      a.misreadings.length - b.misreadings.length ||
      harm(a).length - harm(b).length
    );
  for (const mutant of firstOfEach([...covering, ...all]).slice(0, LEADERS)) {
    const given = evidence.reproducedBy(mutant, evidence.errors);
    const fresh = await evidence.ask(nearTo(evidence, given));
    if (!isProven(evidence, mutant)) continue;
    const gives = (share: number, answers: readonly Observation[]): boolean =>
      answers.length >= ENOUGH_MAPS &&
      evidence.reproducedBy(mutant, answers).length / answers.length >= share;
    const { errs, right } = split(evidence, mutant, fresh);
    const spoiled = split(evidence, mutant, unbiased).errs;
    const shared = spoiled.filter(({ wrong }) => wrong).length / spoiled.length;
    // A narrower fault does harm only where the mutant does, even next to its errors.
    // A mutant that spoils most maps passes that by accident, so the program must
    // also share much of its harm on the unbiased maps.
    const coversAll = right.length >= ENOUGH_MAPS && coversErrors(mutant) &&
      gives(SOMETIMES.ofErrors, evidence.errors) &&
      shared >= SOMETIMES.harmShared;
    // A broader fault would also spoil the nearby maps that the mutant solves. A
    // narrower one would spare some that the mutant spoils, as a second fault seldom does.
    const solved = right.filter(({ level }) =>
      evidence.runner.truth(level) !== null
    );
    const isPart = shared >= PART.harmShared &&
      [errs, harm(mutant), solved].every((some) => gives(PART.ofNearby, some));
    if (coversAll || isPart) return { mutant, coversAll };
  }
}
