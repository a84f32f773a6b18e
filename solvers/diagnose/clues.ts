// What the wrong answers have in common, for when no misreading explains them.
import type { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import { solutionOf } from "../engine/space.ts";
import type { Level } from "../engine/types.ts";
import { squeezed } from "../format/output.ts";
import { MapSketch } from "../format/sketch.ts";
import { crop, neighbourOf, validLevel } from "../generate/mutate.ts";
import type { Evidence, Observation } from "./evidence.ts";
import { collect, evenlySpaced } from "./maps.ts";
import { FLAWLESS, textAs } from "./mutant.ts";

const ENOUGH_ERRORS = 5;
const RETRIED_ALONE = 10;
const REPEATED = 3;
/** A pattern is told only if so many maps that lack it were all answered rightly. */
const ENOUGH_OTHERS = 100;
const TRIES = 1500;
/** A fault may just need some room to show. Only a longer side points to an array. */
const TELLING_SIDE = 10;

/** How many wrong answers were run again alone, and how many then came right. */
export interface Retried {
  readonly tried: number;
  readonly right: number;
}

/** Gives a result only if it shows that earlier cases spoil some answers. */
export async function retriedAlone(
  evidence: Evidence,
): Promise<Retried | undefined> {
  const { errors } = evidence;
  if (errors.some(({ said }) => !said)) return;
  const retried = evenlySpaced(errors, RETRIED_ALONE);
  const mended: Observation[] = [];
  for (const seen of retried) {
    const [alone] = await evidence.run([seen.level]) ?? [];
    if (alone && !alone.wrong) mended.push(seen);
  }
  if (mended.length < Math.min(REPEATED, retried.length)) return;
  // A program that reads stray memory may be right or wrong by luck.
  for (const { file, level, said } of mended.slice(0, REPEATED)) {
    const again = (await evidence.run(file))?.find((seen) =>
      seen.level === level
    );
    if (again?.said !== said) return;
  }
  return { tried: retried.length, right: mended.length };
}

function direction({ runner, errors }: Evidence): string | undefined {
  const kinds = errors.map(({ level, index, said }): string => {
    const truth = solutionOf(level.puzzle, runner.truth(level) ?? null).moves ??
      Infinity;
    if (said === squeezed(textAs(FLAWLESS, level, [null, index + 1]))) {
      return "missed";
    }
    const number = level.puzzle.costs
      ? NaN
      : Number(said.match(/-?\d+(?=\D*$)/)?.[0]);
    return number > truth
      ? "missed"
      : number > 0 && number < truth
      ? "invented"
      : "other";
  });
  if (errors.length < ENOUGH_ERRORS || new Set(kinds).size > 1) return;
  return {
    missed: "Every wrong answer is too high or finds no way, so the program " +
      "seems to lack a move or to drop a state.",
    invented: "Every wrong answer is too low or finds a way where none is, " +
      "so the program seems to allow something that the rules forbid.",
  }[kinds[0]];
}

type Pattern = readonly [words: string, holds: (level: Level) => boolean];

/** The shapes that every map with a wrong answer has, the narrowest first. */
function patternsOf({ errors }: Evidence): Pattern[] {
  const height = ({ rows, floors }: Level): number => rows / floors;
  const sideOf = (level: Level): number => Math.max(height(level), level.cols);
  const side = Math.min(...errors.map(({ level }) => sideOf(level)));
  const patterns: Pattern[] = [
    ["that is wider than it is high", (level) => level.cols > height(level)],
    ["that is higher than it is wide", (level) => height(level) > level.cols],
    ["that is not square", (level) => height(level) !== level.cols],
  ];
  if (side >= TELLING_SIDE) {
    patterns.unshift([
      `with a side of ${side} cells or more`,
      (level) => sideOf(level) >= side,
    ]);
  }
  return patterns.filter(([, holds]) =>
    errors.every(({ level }) => holds(level))
  );
}

/** Asks about maps that are like those of the wrong answers, but lack the pattern. */
async function survives(
  evidence: Evidence,
  [, holds]: Pattern,
  random: Random,
): Promise<boolean> {
  const { errors, runner: { budget } } = evidence;
  const pool = errors.map(({ level }) => level);
  const tries = Math.min(TRIES, EFFORT.large / pool[0].cells.length);
  const others = collect(tries, budget, () => {
    const sketch = MapSketch.of(random.pick(pool));
    const { floors, rows, cols } = sketch.size;
    const side = random.pick([rows, cols, Math.max(rows, cols) - 1]);
    const level = validLevel(
      random.pick([
        () => sketch.transposed(),
        () => crop(sketch, random, 3),
        () => sketch.resized({ floors, rows: side, cols: side }),
      ])(),
    );
    const changed = level &&
      (random.chance(0.5) ? level : neighbourOf(level, random));
    return changed && !holds(changed) && evidence.isNew(changed)
      ? changed
      : undefined;
  });
  const answers = await evidence.ask(others);
  return answers.length >= Math.min(ENOUGH_OTHERS, tries / 10) &&
    !answers.some(({ wrong }) => wrong);
}

/** Facts about the wrong answers, as sentences. Each has stood an attempt to refute it. */
export async function cluesFrom(
  evidence: Evidence,
  random: Random,
): Promise<string[]> {
  let shape: string | undefined;
  const tested = new Set<string>();
  while (
    !shape && !evidence.closed && evidence.errors.length >= ENOUGH_ERRORS
  ) {
    const pattern = patternsOf(evidence).find(([words]) => !tested.has(words));
    if (!pattern) break;
    tested.add(pattern[0]);
    if (await survives(evidence, pattern, random)) {
      shape = `Every wrong answer is on a map ${pattern[0]}.`;
    }
  }
  return [direction(evidence), shape].filter((clue) => clue !== undefined);
}
