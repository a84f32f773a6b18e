// Asks a program about maps, and keeps its answers.
import { Random } from "../engine/random.ts";
import type { Level } from "../engine/types.ts";
import type { Budget } from "../generate/budget.ts";
import {
  bySize,
  casesPerFile,
  evenlySpaced,
  firstTimeFilter,
  MapSource,
} from "./maps.ts";
import { FLAWLESS, type Mutant } from "./mutant.ts";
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
  /** As it was printed. */
  readonly text: string;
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
      const text = texts[index] ?? "";
      const said = this.runner.normalized(place, text);
      return right === undefined
        ? []
        : { ...place, said, text, wrong: said !== right };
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
