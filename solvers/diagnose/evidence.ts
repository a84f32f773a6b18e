// Asks a program about maps, keeps its answers, and finds what the wrong ones have
// in common, for when no misreading explains them.
import type { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import { solutionOf } from "../engine/space.ts";
import type { Level } from "../engine/types.ts";
import { squeezed } from "../format/output.ts";
import { MapSketch } from "../format/sketch.ts";
import type { Budget } from "../generate/budget.ts";
import { crop, neighbourOf, validLevel } from "../generate/mutate.ts";
import {
  casesPerFile,
  collect,
  evenlySpaced,
  firstTimeFilter,
} from "./maps.ts";
import { FLAWLESS, type Mutant, textAs } from "./mutant.ts";
import { type CaseInFile, isSmall, type MutantRunner } from "./runner.ts";

/**
 * Runs a program on a file of these cases, and gives each one's text in order:
 * fewer if it printed fewer, and `undefined` after a crash or a time-out.
 */
export type Program = (
  levels: readonly Level[],
) => Promise<readonly string[] | undefined> | readonly string[] | undefined;

/** What the program said of one case. */
export interface Observation extends CaseInFile {
  /** In the form of `MutantRunner.normalized`. Empty if it said nothing. */
  readonly said: string;
  readonly wrong: boolean;
}

const MOST_FAILED_RUNS = 16;
/** A failed file of this few cases is given up, and a longer one is split. */
const FEW_CASES = 4;
/** A search that ends on so few small maps is not that of a program that answered. */
const UNENDED = { allowed: 20, perEnded: 4 };

/** All that one program has answered. */
export class Evidence {
  readonly runner: MutantRunner;
  /** Those that refuted a mutant last come first, to refute the next soonest. */
  readonly observations: Observation[] = [];
  /** Passes each level once, so that no answer is counted twice. */
  readonly isNew: (level: Level) => boolean = firstTimeFilter();
  private readonly program: Program;

  private failedRuns = 0;

  constructor(runner: MutantRunner, program: Program) {
    this.runner = runner;
    this.program = program;
  }

  /** Whether no more questions will be put. */
  get closed(): boolean {
    return this.failedRuns >= MOST_FAILED_RUNS || this.runner.budget.isSpent;
  }

  /** The wrong answers, on the smallest maps first. */
  get errors(): Observation[] {
    return this.observations.filter(({ wrong }) => wrong)
      .sort((a, b) => a.level.cells.length - b.level.cells.length);
  }

  /** Runs one file, and keeps nothing. */
  async run(file: readonly Level[]): Promise<Observation[] | undefined> {
    const texts = this.closed ? undefined : await this.program(file);
    if (!texts) return void this.failedRuns++;
    return file.flatMap((level, index) => {
      const place = { level, file, index };
      const right = this.runner.predicted(FLAWLESS, place);
      const said = this.runner.normalized(place, texts[index] ?? "");
      return right === undefined
        ? []
        : { ...place, said, wrong: said !== right };
    });
  }

  /** Has these cases answered, in shorter files for as long as runs fail. */
  async ask(levels: readonly Level[]): Promise<Observation[]> {
    const most = casesPerFile(this.runner.puzzle.format);
    const answered: Observation[] = [];
    for (let at = 0, room = most; at < levels.length && !this.closed;) {
      const file = levels.slice(at, at + room);
      const found = await this.run(file);
      answered.push(...found ?? []);
      if (found || file.length <= FEW_CASES) at += file.length;
      room = found
        ? Math.min(most, Math.ceil(room * 1.25))
        : Math.min(most, Math.max(FEW_CASES, Math.floor(file.length / 4)));
    }
    this.keep(answered);
    return answered;
  }

  keep(answered: readonly Observation[]): void {
    const rank = ({ level, wrong }: Observation): number =>
      isSmall(level) ? Number(!wrong) : level.cells.length;
    this.observations.push(...answered);
    this.observations.sort((a, b) => rank(a) - rank(b));
  }

  /** Whether the mutant says the same, or else cannot be known to differ. */
  agrees(mutant: Mutant, observation: Observation): boolean {
    const text = this.runner.predicted(mutant, observation);
    return text === undefined || text === observation.said;
  }

  /** Whether the mutant is seen to agree with every answer, within the budget. */
  fits(mutant: Mutant, budget: Budget = this.runner.budget): boolean {
    const { observations, runner } = this;
    const searchesAmiss = mutant.mutations.some(({ search }) => search);
    let credit = UNENDED.allowed;
    for (const [at, seen] of observations.entries()) {
      if (budget.isSpent) return false;
      const text = runner.predicted(mutant, seen);
      if (text === seen.said) credit += UNENDED.perEnded;
      else if (text !== undefined) {
        const isCheap = at > 0 && isSmall(seen.level);
        if (isCheap) observations.unshift(...observations.splice(at, 1));
        return false;
      } else if (searchesAmiss && isSmall(seen.level) && --credit < 0) {
        return false;
      }
    }
    return true;
  }

  /** The answers that the mutant is known to give too. */
  reproducedBy(
    mutant: Mutant,
    answers: readonly Observation[] = this.observations,
  ): Observation[] {
    return answers
      .filter((seen) => this.runner.predicted(mutant, seen) === seen.said);
  }
}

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
