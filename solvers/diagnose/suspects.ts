// Finds the mutants that agree with a program, and tries to refute them. Where none
// gives every answer, it looks for the one that gives the most: a near fit.
import { EFFORT } from "../engine/search.ts";
import type { Level, Misreading } from "../engine/types.ts";
import { neighbourOf } from "../generate/mutate.ts";
import { sayingInstead } from "./catalogue.ts";
import { commonest, plainFor, wordsOf } from "./clues.ts";
import type { Evidence, Observation } from "./evidence.ts";
import { easier, evenlySpaced, isSmall, triesOn } from "./maps.ts";
import { firstOfEach, Mutant } from "./mutant.ts";
import type { MapPool } from "./pool.ts";
import { byDirection } from "./rule_faults.ts";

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

type Scored = { readonly mutant: Mutant; readonly score: number };

/** Whether two faults are different ones, and can act together. */
function canJoin(a: Misreading, b: Misreading): boolean {
  const clash = a.name === b.name || a.key && b.key || a.file && b.file ||
    (a.search || a.minimises) && (b.search || b.minimises) ||
    Object.keys(a.options ?? {}).some((name) => name in (b.options ?? {}));
  return !clash;
}

/** The first few that have different names. */
function rivalsIn(mutants: readonly Mutant[]): Mutant[] {
  return firstOfEach(mutants).slice(0, MOST_RIVALS);
}

export class Suspects {
  private readonly pool: MapPool;

  constructor(private readonly evidence: Evidence) {
    this.pool = evidence.pool;
  }

  /** The plain explanations that come nearest to the wrong answers. */
  get plain(): Mutant[] {
    return this.pool.mutantsOf(plainFor(this.evidence));
  }

  /** Those with no number to find, and one with the program's own words for no solution. */
  get singles(): Mutant[] {
    const { pool, evidence } = this;
    // A small number there is more likely the length of a path that a second fault
    // allows.
    const hopeless = evidence.errors.filter(({ truth, said }) =>
      truth === null && !/^[1-9]\d{0,2}$/.test(said)
    );
    const words = commonest(hopeless.map(wordsOf));
    return pool.mutants.filter(({ parts }) => !parts.limit)
      .concat(pool.mutantsOf(words ? [sayingInstead(pool.puzzle, words)] : []));
  }

  /** Those of the misreadings that change a rule, each in some directions only. */
  directional(misreadings: readonly Misreading[]): Mutant[] {
    const { pool, pool: { puzzle } } = this;
    return pool.mutantsOf(
      misreadings.flatMap((one) => byDirection(puzzle, one)),
    );
  }

  /** The variants of these mutants that agree with every answer so far. */
  fitting(mutants: readonly Mutant[]): Mutant[] {
    const whole = this.pool.budget.part(3 * EFFORT.large);
    return mutants.flatMap(({ variants }) => {
      const budget = whole.part(EFFORT.large);
      return variants.filter((one) => this.evidence.fits(one, budget));
    });
  }

  /**
   * Tries every pair, those that explain the most alone first. Nearly all are refuted
   * by the first map, since the evidence keeps its most telling maps in front.
   */
  fittingPairs(): Mutant[] {
    const { pool, evidence } = this;
    const all = this.ranked(this.singles).flatMap((first, rank, ranked) =>
      ranked.slice(rank + 1).map((second) => ({
        faults: [...first.mutant.faults, ...second.mutant.faults],
        score: first.score + second.score,
      }))
    ).sort((a, b) => b.score - a.score).flatMap(({ faults: [a, b] }) => {
      // Either change to the rules may be the one that wraps the other.
      const orders = a.rules && b.rules ? [[a, b], [b, a]] : [[a, b]];
      return canJoin(a, b) ? orders.map((both) => new Mutant(pool, both)) : [];
    });
    // The order of moves rarely matters, so the usual order gets a budget of its own
    // first.
    const usual = pool.budget.part(EFFORT.large);
    const found = all.filter((mutant) => evidence.fits(mutant, usual));
    if (found.length > 0) return found;
    const others = pool.budget.part(EFFORT.large);
    return all.flatMap((mutant) =>
      (others.isSpent ? [] : mutant.variants.slice(1, MOST_VARIANTS))
        .filter((variant) => evidence.fits(variant, others))
    );
  }

  /** The mutants that also predict the answers to maps made to refute them. */
  async confirmed(mutants: readonly Mutant[]): Promise<Mutant[]> {
    const { pool, evidence } = this;
    for (let round = 0; round < CHALLENGES && mutants.length > 0; round++) {
      const rivals = rivalsIn(mutants);
      const fresh = await evidence.ask(this.challengesFor(rivals));
      if (fresh.length === 0) return [];
      const budget = pool.budget.part(2 * EFFORT.large);
      mutants = mutants.filter((mutant) => evidence.fits(mutant, budget));
      if (rivals.length === 1 && mutants[0] && this.isProven(mutants[0])) break;
    }
    return firstOfEach(mutants).filter((mutant) => this.isProven(mutant));
  }

  /** Whether the mutant gives many answers that no simpler explanation does. */
  isProven(mutant: Mutant): boolean {
    const given = this.evidence.observations.filter(mutant.gives);
    return this.baselinesOf(mutant).every((simpler) =>
      given.filter((seen) => !simpler.gives(seen)).length >= ENOUGH
    );
  }

  /**
   * The mutant that gives the most answers, if that is more than any simpler
   * explanation gives. Maps near the program's errors favour any fault that spoils
   * them, so it must also lead on the `unbiased` ones, which all programs are asked.
   */
  nearFit(unbiased: readonly Observation[]): Mutant | undefined {
    const { pool: { catalogue }, evidence: { observations } } = this;
    const best = (mutants: readonly Mutant[]): Mutant[] =>
      rivalsIn(this.ranked(mutants).map(({ mutant }) => mutant));
    const leaders = best(this.singles);
    const names = leaders.map(({ name }) => name);
    const listed = catalogue.filter(({ name }) => names.includes(name));
    const variants = leaders.flatMap(({ variants }) => variants);
    const refined = best([...variants, ...this.directional(listed)]);
    const small = observations.filter(({ level }) => isSmall(level));
    const wrong = small.filter(({ wrong }) => wrong);
    const score = (mutant: Mutant, answers: readonly Observation[]): number =>
      answers.filter(mutant.gives).length;
    // A program that prints nothing gives the answers that are missing.
    const leads = (mutant: Mutant, answers: readonly Observation[]): boolean =>
      score(mutant, answers) > Math.max(
        answers.filter(({ said }) => !said).length,
        ...this.baselinesOf(mutant).map((other) => score(other, answers)),
      );
    // To name one that misses most of the wrong answers would send the user astray.
    return [...leaders, ...refined]
      .sort((a, b) => score(b, small) - score(a, small))
      .find((mutant) =>
        2 * score(mutant, wrong) > wrong.length && leads(mutant, small) &&
        leads(mutant, unbiased) && this.isProven(mutant)
      );
  }

  /** New maps close to those of some answers, which come smallest first. */
  nearTo(answers: readonly Observation[]): Level[] {
    if (answers.length === 0) return [];
    const { source: { random, budget }, isNew } = this.evidence;
    const [{ level }] = answers;
    const small = answers.map(({ level }) => level).filter(isSmall);
    const next = small.length > 0
      ? () => neighbourOf(random.pick(small), random)
      : easier(level, random);
    const tries = triesOn(level, 400, EFFORT.medium);
    return budget.collect(tries, next).filter(isNew);
  }

  /** The best first, each with how many of some wrong answers it gives. */
  private ranked(mutants: readonly Mutant[]): Scored[] {
    const errors = this.evidence.errors.filter(({ level }) => isSmall(level));
    const scored = evenlySpaced(errors, ERRORS_SCORED);
    const budget = this.pool.budget.part(EFFORT.large);
    return mutants.map((mutant) => {
      const given = budget.first(Infinity, scored, mutant.gives);
      return { mutant, score: given.length };
    }).sort((a, b) => b.score - a.score);
  }

  /** Maps that tell the first mutant from the others and from simpler ones, and random maps. */
  private challengesFor([first, ...rivals]: readonly Mutant[]): Level[] {
    const { errors, source, isNew } = this.evidence;
    const budget = this.pool.budget.part(EFFORT.large);
    const drawn = source.part(EFFORT.medium).drawMany(50, [5, 16]);
    const unrelated = drawn.filter(isNew);
    const chosen = unrelated.slice(0, WANTED.random);
    for (const simpler of this.simplerThan(first)) {
      const near = this.nearTo(errors.filter((seen) => !simpler.agrees(seen)));
      const areSmall = near.every(isSmall);
      const maps = areSmall
        ? source.random.shuffled([...near, ...unrelated])
        : near;
      const choose = (most: number, other: Mutant, alike = false): void => {
        const room = areSmall || !first.needsSearch ? most : WANTED.large;
        const isWanted = (level: Level): boolean =>
          alike === (other.answer(level) === first.answer(level));
        chosen.push(...budget.first(room, maps, isWanted));
      };
      choose(WANTED.differing, simpler);
      choose(WANTED.alike, simpler, true);
      for (const rival of rivals) choose(WANTED.rival, rival);
    }
    return [...new Set(chosen)];
  }

  /** The mutant less each of its faults in turn. */
  private simplerThan(mutant: Mutant): Mutant[] {
    if (mutant.faults.length === 1) return [this.pool.flawless];
    return mutant.faults.map((fault) => mutant.with([fault]));
  }

  /** The explanations that a mutant must do better than: simpler ones, and plain ones. */
  private baselinesOf(mutant: Mutant): Mutant[] {
    const plain = "fact" in mutant.parts ? [] : this.plain;
    return [this.pool.flawless, ...this.simplerThan(mutant), ...plain];
  }
}
