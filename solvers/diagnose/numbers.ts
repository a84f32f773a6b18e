// Finds the number in a misreading, such as the size of an infinity.
import type { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import type { Level, Misreading } from "../engine/types.ts";
import type { Budget } from "../generate/budget.ts";
import { mutantsOf } from "./catalogue.ts";
import type { Evidence, Observation } from "./evidence.ts";
import { collect, easier, randomMap } from "./maps.ts";
import type { Mutant } from "./mutant.ts";

/** The numbers with which a misreading agrees with every answer. */
export interface Bracket {
  readonly range: readonly [number, number];
  /** The mutants with the least and the greatest of them. */
  readonly mutants: readonly [Mutant, Mutant];
  /** The wrong answer that rules out a greater number. */
  readonly witness: Level;
}

const ROUNDS = 7;
/** How many maps of each kind a round asks about. */
const ASKED = 6;
/** Each round tries so many maps, or so many cells if that is less. */
const TRIES = { maps: 150, cells: 5_000_000 };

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
  const gives = (number: number, seen: Observation): boolean =>
    runner.predicted(at(number), seen) === seen.said;
  let witness: Level | undefined;
  for (const seen of evidence.errors) {
    if (budget.isSpent) return undefined;
    if (witness && gives(most, seen)) continue;
    if (!runner.errs(at(least), seen.level)) return undefined;
    const isRight = (n: number): boolean => !runner.errs(at(n), seen.level);
    most = firstThat(isRight, [least, most]) - 1;
    // A wrong answer need not be the last before the right one.
    if (!gives(most, seen)) {
      const differs = (n: number): boolean =>
        runner.answer(at(n), seen.level) !==
          runner.answer(at(least), seen.level);
      most = firstThat(differs, [least, most]) - 1;
      if (!gives(most, seen)) return undefined;
    }
    witness = seen.level;
  }
  if (!witness || !evidence.fits(at(most), budget)) return undefined;
  for (const seen of evidence.observations.toReversed()) {
    if (budget.isSpent) return undefined;
    if (evidence.agrees(at(least), seen)) continue;
    least = firstThat((n) => evidence.agrees(at(n), seen), [least, most]);
  }
  return { range: [least, most], mutants: [at(least), at(most)], witness };
}

/** Other maps, which show whether it is really this number that matters. */
function unrelatedTo(
  { puzzle, rows, cols }: Level,
  random: Random,
  budget: Budget,
): Level[] {
  // The witness's size on its side tells a limit on the width from one on any side.
  const turned = { rows: cols, cols: rows, solvable: true };
  return collect(
    20,
    budget,
    (i) =>
      randomMap(puzzle, random, budget, {
        sides: [12, 24 + 3 * i],
        ...i === 0 && turned,
      }),
  );
}

/** Closes in on the misreading's number, unless some answer rules it out. */
export async function findNumber(
  evidence: Evidence,
  misreading: Misreading,
  random: Random,
): Promise<Bracket | undefined> {
  const { runner } = evidence;
  const budget = runner.budget.part(EFFORT.large);
  // What has been asked is worth a little more work to use.
  const checking = runner.budget.part(2 * EFFORT.large);
  const mutants = new Map<number, Mutant>();
  const at = (number: number): Mutant => {
    if (!mutants.has(number)) {
      mutants.set(number, mutantsOf(misreading, number)[0]);
    }
    return mutants.get(number)!;
  };
  let bracket = bracketOf(evidence, at, misreading.limit!.range, budget);
  for (let round = 0; bracket && round < ROUNDS && !evidence.closed; round++) {
    const { range: [least, most], mutants: [low, high], witness } = bracket;
    const isClose = most - least <= most * (misreading.limit!.within ?? 0);
    if (round > 1 && isClose || budget.isSpent) break;
    const tries = Math.min(
      TRIES.maps,
      Math.ceil(TRIES.cells / witness.cells.length),
    );
    const asked = { splitting: [] as Level[], wrong: [] as Level[] };
    const next = easier(witness, random);
    for (let i = 0; i < tries; i++) {
      const level = next();
      if (!level || !evidence.isNew(level) || !runner.errs(low, level)) {
        continue;
      }
      asked[runner.errs(high, level) ? "wrong" : "splitting"].push(level);
      const enough =
        asked[least < most ? "splitting" : "wrong"].length >= ASKED;
      if (enough || budget.isSpent) break;
    }
    await evidence.ask([
      ...round === 0 ? unrelatedTo(witness, random, budget) : [],
      ...asked.splitting,
      ...asked.wrong.slice(0, ASKED),
    ]);
    bracket = bracketOf(evidence, at, bracket.range, checking);
  }
  return bracket;
}
