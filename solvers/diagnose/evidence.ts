// Asks a program about maps, keeps its answers, and finds what the wrong ones have
// in common, for when no misreading explains them.
import { solutionOf } from "../engine/cost.ts";
import { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import type { Level } from "../engine/types.ts";
import { squeezed } from "../format/output.ts";
import { MapSketch } from "../format/sketch.ts";
import type { Budget } from "../generate/budget.ts";
import { crop, neighbourOf, validLevel } from "../generate/mutate.ts";
import {
  bySize,
  casesPerFile,
  collect,
  evenlySpaced,
  firstTimeFilter,
  MapSource,
  triesOn,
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
/**
 * A faulty search may run on for ever. If it does so on many more small maps than it
 * ends on, it cannot be the search of a program that answered them all.
 */
const UNENDED = { allowed: 20, perEnded: 4 };

/** All that one program has answered. */
export class Evidence {
  /** Draws the new maps for this program. Edits use its random stream too. */
  readonly source: MapSource;
  /** Those that refuted a mutant last come first, to refute the next soonest. */
  readonly observations: Observation[] = [];
  /** Passes each level once, so that no answer is counted twice. */
  readonly isNew: (level: Level) => boolean = firstTimeFilter();

  private failedRuns = 0;

  constructor(
    readonly runner: MutantRunner,
    private readonly program: Program,
    seed = 1,
  ) {
    const random = new Random(seed, 1);
    this.source = new MapSource(runner.puzzle, random, runner.budget);
  }

  /** Whether no more questions will be put. */
  get closed(): boolean {
    return this.failedRuns >= MOST_FAILED_RUNS || this.runner.budget.isSpent;
  }

  /** The wrong answers, on the smallest maps first. */
  get errors(): Observation[] {
    return this.observations.filter(({ wrong }) => wrong)
      .sort((a, b) => bySize(a.level, b.level));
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

  /** Whether the mutant is known to say the same. */
  gives(mutant: Mutant, observation: Observation): boolean {
    return this.runner.predicted(mutant, observation) === observation.said;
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
    return answers.filter((seen) => this.gives(mutant, seen));
  }
}

/** With fewer wrong answers than this, what they share may be chance. */
const ENOUGH_ERRORS = 5;
/** How many wrong answers are run again alone, and how many of those must come right. */
const RETRIES = { tried: 10, right: 3 };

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
  const retried = evenlySpaced(errors, RETRIES.tried);
  const mended: Observation[] = [];
  for (const seen of retried) {
    const [alone] = await evidence.run([seen.level]) ?? [];
    if (alone && !alone.wrong) mended.push(seen);
  }
  if (mended.length < Math.min(RETRIES.right, retried.length)) return;
  // A program that reads stray memory may be right or wrong by luck.
  for (const { file, level, said } of mended.slice(0, RETRIES.right)) {
    const again = (await evidence.run(file))?.find((seen) =>
      seen.level === level
    );
    if (again?.said !== said) return;
  }
  return { tried: retried.length, right: mended.length };
}

/** Says so if the wrong answers are all too high, or all too low. */
function direction({ runner, errors }: Evidence): string | undefined {
  const signs = errors.map(({ level, index, said }): number => {
    if (said === squeezed(textAs(FLAWLESS, level, [null, index + 1]))) return 1;
    const { moves } = solutionOf(level.puzzle, runner.truth(level) ?? null);
    const number = Number(said.match(/-?\d+(?=\D*$)/)?.[0]);
    const isCount = number > 0 && !level.puzzle.costs;
    return isCount ? Math.sign(number - (moves ?? Infinity)) : 0;
  });
  if (errors.length < ENOUGH_ERRORS) return;
  if (signs.every((sign) => sign > 0)) {
    return "Every wrong answer is too high or finds no way, so the program " +
      "seems to lack a move or to drop a state.";
  }
  if (signs.every((sign) => sign < 0)) {
    return "Every wrong answer is too low or finds a way where none is, " +
      "so the program seems to allow something that the rules forbid.";
  }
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
  // Any fault may need a few cells to show, so only a long side suggests a small
  // array.
  if (side >= 10) {
    const words = `with a side of ${side} cells or more`;
    patterns.unshift([words, (level) => sideOf(level) >= side]);
  }
  return patterns.filter(([, holds]) =>
    errors.every(({ level }) => holds(level))
  );
}

/** Whether the program gets many maps right that are like its wrong ones, but lack the pattern. */
async function survives(
  evidence: Evidence,
  [, holds]: Pattern,
): Promise<boolean> {
  const { errors, source: { random, budget } } = evidence;
  const tries = triesOn(errors[0].level, 1500, EFFORT.large);
  const others = collect(tries, budget, () => {
    const sketch = MapSketch.of(random.pick(errors).level);
    const { floors, rows, cols } = sketch.size;
    const side = random.pick([rows, cols, Math.max(rows, cols) - 1]);
    const reshape = random.pick([
      () => sketch.transposed(),
      () => crop(sketch, random, 3),
      () => sketch.resized({ floors, rows: side, cols: side }),
    ]);
    const level = validLevel(reshape());
    return !level || random.chance(0.5) ? level : neighbourOf(level, random);
  }).filter((level) => !holds(level) && evidence.isNew(level));
  const answers = await evidence.ask(others);
  return answers.length >= Math.min(100, tries / 10) &&
    !answers.some(({ wrong }) => wrong);
}

/** Facts about the wrong answers, as sentences. Each has stood an attempt to refute it. */
export async function cluesFrom(evidence: Evidence): Promise<string[]> {
  let shape: string | undefined;
  const tested = new Set<string>();
  while (
    !shape && !evidence.closed && evidence.errors.length >= ENOUGH_ERRORS
  ) {
    const pattern = patternsOf(evidence).find(([words]) => !tested.has(words));
    if (!pattern) break;
    tested.add(pattern[0]);
    if (await survives(evidence, pattern)) {
      shape = `Every wrong answer is on a map ${pattern[0]}.`;
    }
  }
  return [direction(evidence), shape].filter((clue) => clue !== undefined);
}
