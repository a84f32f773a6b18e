// Finds the mutants that agree with a program, and tries to refute them. Where none
// gives every answer, it looks for one that is behind many of them: a near fit.
import type { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import { groupBy } from "../engine/text.ts";
import type { Level } from "../engine/types.ts";
import { neighbourOf } from "../generate/mutate.ts";
import { mutantsOf, sayingInstead } from "./catalogue.ts";
import type { Evidence, Observation } from "./evidence.ts";
import {
  collect,
  easier,
  evenlySpaced,
  firstPassing,
  randomMaps,
} from "./maps.ts";
import {
  FLAWLESS,
  type Mutant,
  needsSearch,
  searchVariantsOf,
} from "./mutant.ts";
import { byDirection } from "./rule_faults.ts";
import { isSmall } from "./runner.ts";

/** Each misreading must be needed for this many of the wrong answers. */
const ENOUGH = 8;
const CHALLENGES = 3;
const MOST_RIVALS = 8;
/** How many variants of the search a pair is tried with. */
const MOST_VARIANTS = 48;
const ERRORS_SCORED = 40;
const TRIES = { edits: 400, cells: 1_000_000 };
/** How many maps of each kind a challenge asks about. */
const WANTED = {
  drawn: 20,
  telling: 50,
  nearMisses: 40,
  splitting: 10,
  large: 3,
};

/** The mutants with no number to find, and one for the program's own words. */
function candidatesOf({ runner, errors }: Evidence): Mutant[] {
  // A small number is more likely a way that a second fault has opened.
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
    return runner.variants(mutant).filter((variant) =>
      evidence.fits(variant, budget)
    );
  });
}

export function singles(evidence: Evidence): Mutant[] {
  return fitting(evidence, candidatesOf(evidence));
}

/** Misreadings of a rule that act in some directions only. */
export function directional(evidence: Evidence): Mutant[] {
  const { puzzle, catalogue } = evidence.runner;
  const narrowed = catalogue.flatMap((one) => byDirection(puzzle, one));
  return fitting(evidence, narrowed.flatMap((one) => mutantsOf(one)));
}

/** A mutant, with the share of the wrong answers that it gives. */
export interface Scored {
  readonly mutant: Mutant;
  readonly share: number;
}

/** The best first. */
export function ranked(
  evidence: Evidence,
  mutants: readonly Mutant[] = candidatesOf(evidence),
): Scored[] {
  const { runner } = evidence;
  const errors = evidence.errors.filter(({ level }) => isSmall(level));
  const scored = evenlySpaced(errors, ERRORS_SCORED);
  const budget = runner.budget.part(EFFORT.large);
  return mutants.map((mutant) => {
    const given = scored.filter((seen) =>
      !budget.isSpent && runner.predicted(mutant, seen) === seen.said
    );
    return { mutant, share: given.length / (scored.length || 1) };
  }).sort((a, b) => b.share - a.share);
}

/** The ways in which two mutants act together, if they are different faults and can. */
export function joined(first: Mutant, second: Mutant): Mutant[] {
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
  // The order of moves rarely matters, so the usual one has a turn of its own.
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

/** The first mutant of each name. Others differ only in form or search. */
export function rivalsAmong(mutants: readonly Mutant[]): Mutant[] {
  const nameOf = ({ misreadings }: Mutant): string =>
    misreadings.map(({ name }) => name).sort().join(" + ");
  return [...groupBy(mutants, nameOf).values()].map(([first]) => first);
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
  random: Random,
): Level[] {
  const small = answers.map(({ level }) => level).filter(isSmall);
  if (answers.length === 0) return [];
  const [{ level }] = answers;
  const next = small.length > 0
    ? () => neighbourOf(random.pick(small), random)
    : easier(level, random);
  const tries = Math.min(
    TRIES.edits,
    Math.ceil(TRIES.cells / level.cells.length),
  );
  return collect(tries, evidence.runner.budget, next).filter(evidence.isNew);
}

/** Maps that tell the first mutant from the others and from simpler ones, and more. */
function challengesFor(
  evidence: Evidence,
  mutants: readonly Mutant[],
  random: Random,
): Level[] {
  const { runner, errors } = evidence;
  const [first, ...rivals] = rivalsAmong(mutants).slice(0, MOST_RIVALS);
  const budget = runner.budget.part(EFFORT.large);
  const unrelated = randomMaps(
    runner.puzzle,
    random,
    budget.part(EFFORT.medium),
    { count: 50, sides: [5, 16] },
  ).filter(evidence.isNew);
  const chosen = unrelated.slice(0, WANTED.drawn);
  for (const simpler of simplerThan(first)) {
    const unexplained = errors.filter((seen) =>
      !evidence.agrees(simpler, seen)
    );
    const near = nearTo(evidence, unexplained, random);
    const areSmall = near.every(isSmall);
    const pool = areSmall ? random.shuffled([...near, ...unrelated]) : near;
    const choose = (most: number, other: Mutant, differing: boolean): void => {
      const room = areSmall || !needsSearch(first) ? most : WANTED.large;
      chosen.push(
        ...firstPassing(
          pool,
          room,
          budget,
          (level) =>
            (runner.answer(other, level) !== runner.answer(first, level)) ===
              differing,
        ),
      );
    };
    choose(WANTED.telling, simpler, true);
    choose(WANTED.nearMisses, simpler, false);
    for (const rival of rivals) choose(WANTED.splitting, rival, true);
  }
  return [...new Set(chosen)];
}

/** Whether many answers would go unexplained without each of the mutations. */
export function isProven(evidence: Evidence, mutant: Mutant): boolean {
  const reproduced = evidence.reproducedBy(mutant);
  return [FLAWLESS, ...simplerThan(mutant)].every((simpler) =>
    reproduced.filter((seen) =>
      evidence.runner.predicted(simpler, seen) !== seen.said
    )
      .length >= ENOUGH
  );
}

/** The mutants that also predict the answers to maps made to refute them. */
export async function confirmed(
  evidence: Evidence,
  mutants: readonly Mutant[],
  random: Random,
): Promise<{ mutant: Mutant }[]> {
  for (let round = 0; round < CHALLENGES && mutants.length > 0; round++) {
    const fresh = await evidence.ask(challengesFor(evidence, mutants, random));
    const before = rivalsAmong(mutants).length;
    const budget = evidence.runner.budget.part(2 * EFFORT.large);
    mutants = mutants.filter((mutant) =>
      fresh.length > 0 && evidence.fits(mutant, budget)
    );
    if (before === 1 && mutants[0] && isProven(evidence, mutants[0])) break;
  }
  return rivalsAmong(mutants).filter((mutant) => isProven(evidence, mutant))
    .map((mutant) => ({ mutant }));
}

/** A mutant that gives many of a program's wrong answers, but not all its answers. */
export interface NearFit {
  readonly mutant: Mutant;
  /** Whether the program errs only where it does, and so has no other fault. */
  readonly coversAll: boolean;
}

/** How many of the best mutants are paired, narrowed to directions, and tested. */
const LEADERS = 4;
/** A test needs so many fresh answers. */
const ENOUGH_MAPS = 20;
/** The shares of answers that a mutant must give, to be part of the cause. */
const PART = {
  ofErrors: 0.2,
  whereItErrs: 0.85,
  whereItIsRight: 0.85,
  spared: 0.05,
};
/** And to be a fault that acts only on some maps. */
const SOMETIMES = { ofErrors: 0.5, harmShared: 0.4 };
/** A second fault, or a direction, must explain this much more to be worth telling. */
const GAIN = 0.1;

/** The best of the candidates, with their variants and pairs, best first. */
function leaders(evidence: Evidence, candidates: readonly Scored[]): Mutant[] {
  const { runner, runner: { puzzle } } = evidence;
  const helpful = candidates.filter(({ share }) => share > 0);
  const singles = rivalsAmong(helpful.map(({ mutant }) => mutant))
    .filter(needsSearch).slice(0, LEADERS);
  const narrowed = singles
    .flatMap(({ misreadings }) => byDirection(puzzle, misreadings[0]))
    .flatMap((misreading) => mutantsOf(misreading));
  const pairs = singles.flatMap((first, i) =>
    singles.slice(i + 1).flatMap((second) => joined(first, second))
  );
  const worth = ({ mutant, share }: Scored): number =>
    share - GAIN * (mutant.misreadings.length - 1);
  const all = [
    ...singles.flatMap((one) => runner.variants(one)),
    ...narrowed,
    ...pairs,
  ];
  return ranked(evidence, all).filter(({ share }) => share >= PART.ofErrors)
    .sort((a, b) => worth(b) - worth(a)).map(({ mutant }) => mutant);
}

/** The share of these answers that the mutant gives. Too few count as none. */
function shareGiven(
  evidence: Evidence,
  mutant: Mutant,
  answers: readonly Observation[],
): number {
  const given = evidence.reproducedBy(mutant, answers);
  return answers.length < ENOUGH_MAPS ? 0 : given.length / answers.length;
}

/** The answers where the mutant is known to be wrong, and known to be right. */
function split(
  { runner }: Evidence,
  mutant: Mutant,
  answers: readonly Observation[],
): { errs: Observation[]; right: Observation[] } {
  const known = answers.filter((seen) =>
    runner.predicted(mutant, seen) !== undefined
  );
  const errs = (seen: Observation): boolean =>
    runner.predicted(mutant, seen) !== runner.predicted(FLAWLESS, seen);
  return {
    errs: known.filter(errs),
    right: known.filter((seen) => !errs(seen)),
  };
}

/**
 * A broader fault would give the mutant's wrong answers too, but would also spoil
 * the maps next to them that the mutant solves. A narrower one would leave right
 * some answers that the mutant spoils, which a second fault seldom does.
 */
function isPart(
  evidence: Evidence,
  mutant: Mutant,
  fresh: readonly Observation[],
  unbiased: readonly Observation[],
): boolean {
  if (1 - harmShared(evidence, mutant, unbiased) > PART.spared) return false;
  const { errs, right } = split(evidence, mutant, fresh);
  const solved = right.filter(({ level }) =>
    evidence.runner.truth(level) !== null
  );
  return [errs, split(evidence, mutant, evidence.observations).errs]
    .every((answers) =>
      shareGiven(evidence, mutant, answers) >= PART.whereItErrs
    ) &&
    shareGiven(evidence, mutant, solved) >= PART.whereItIsRight;
}

/**
 * A narrower fault does harm only where the mutant does, even next to its errors.
 * A mutant that spoils most maps passes that by accident, so the program must also
 * share much of its harm on maps that were chosen without regard to the program.
 */
function isBound(
  evidence: Evidence,
  mutant: Mutant,
  fresh: readonly Observation[],
  unbiased: readonly Observation[],
): boolean {
  return split(evidence, mutant, fresh).right.length >= ENOUGH_MAPS &&
    covers(evidence, mutant) &&
    shareGiven(evidence, mutant, evidence.errors) >= SOMETIMES.ofErrors &&
    harmShared(evidence, mutant, unbiased) >= SOMETIMES.harmShared;
}

/** Of these maps that the mutant gets wrong, the share that the program does too. */
function harmShared(
  evidence: Evidence,
  mutant: Mutant,
  answers: readonly Observation[],
): number {
  const { errs } = split(evidence, mutant, answers);
  return errs.filter(({ wrong }) => wrong).length / (errs.length || 1);
}

/** Whether the mutant errs wherever the program does. */
function covers(evidence: Evidence, mutant: Mutant): boolean {
  return split(evidence, mutant, evidence.errors).right.length === 0;
}

/** The best mutant that also foretells the answers to maps near those it explains. */
export async function nearFit(
  evidence: Evidence,
  unbiased: readonly Observation[],
  random: Random,
): Promise<NearFit | undefined> {
  const harm = (mutant: Mutant): number =>
    split(evidence, mutant, evidence.observations).errs.length;
  const candidates = ranked(evidence);
  const all = leaders(evidence, candidates);
  // Of those that cover every error, the one that does the least harm is the nearest.
  const covering = candidates
    .filter(({ share }) => share >= SOMETIMES.ofErrors / 2)
    .map(({ mutant }) => mutant).filter(needsSearch).concat(all)
    .filter((mutant) => covers(evidence, mutant))
    .sort((a, b) =>
      a.misreadings.length - b.misreadings.length || harm(a) - harm(b)
    );
  for (const mutant of rivalsAmong([...covering, ...all]).slice(0, LEADERS)) {
    const given = evidence.reproducedBy(mutant, evidence.errors);
    const fresh = await evidence.ask(nearTo(evidence, given, random));
    if (!isProven(evidence, mutant)) continue;
    if (isBound(evidence, mutant, fresh, unbiased)) {
      return { mutant, coversAll: true };
    }
    if (isPart(evidence, mutant, fresh, unbiased)) {
      return { mutant, coversAll: false };
    }
  }
}
