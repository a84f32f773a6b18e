// Asks a program about maps, and keeps its answers.
import type { Cost } from "../engine/cost.ts";
import { Random } from "../engine/random.ts";
import type { Level } from "../engine/types.ts";
import type { Budget } from "../generate/budget.ts";
import {
  bySize,
  casesPerFile,
  firstTimeFilter,
  isSmall,
  MapSource,
} from "./maps.ts";
import type { CaseInFile, Mutant } from "./mutant.ts";
import type { MapPool } from "./pool.ts";

/**
 * Runs a program on a file of these cases, and gives each one's text in order:
 * fewer if it printed fewer, and `undefined` after a crash or a time-out.
 */
export type Program = (
  levels: readonly Level[],
) => Promise<readonly string[] | undefined> | readonly string[] | undefined;

/** What the program said of one case. */
export interface Observation extends CaseInFile {
  /** In the form of `AnswerKey.normalized`. Empty if it said nothing. */
  readonly said: string;
  /** As it was printed. */
  readonly text: string;
  /** What a right program says, in the same form as `said`, and the cost behind that. */
  readonly right: string;
  readonly truth: Cost | null;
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

  constructor(readonly pool: MapPool, private readonly program: Program) {
    const { puzzle, seed, budget } = pool;
    this.source = new MapSource(puzzle, new Random(seed, 1), budget);
  }

  /** Whether no more questions will be put. */
  get closed(): boolean {
    return this.failedRuns >= MOST_FAILED_RUNS || this.pool.budget.isSpent;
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
      const right = this.pool.flawless.says({ level, file, index });
      if (right === undefined) return [];
      const text = texts[index] ?? "";
      const said = this.pool.normalized(level, text, index + 1);
      const [truth, wrong] = [this.pool.truth(level) ?? null, said !== right];
      return { level, file, index, said, text, right, truth, wrong };
    });
  }

  /** Has these cases answered, in shorter files for as long as runs fail. */
  async ask(levels: readonly Level[]): Promise<Observation[]> {
    const most = casesPerFile(this.pool.puzzle.format);
    const answered: Observation[] = [];
    for (let at = 0, room = most; at < levels.length && !this.closed;) {
      const file = levels.slice(at, at + room);
      const found = await this.run(file);
      answered.push(...found ?? []);
      if (found || file.length <= FEW_CASES) at += file.length;
      const fewer = Math.max(FEW_CASES, Math.floor(file.length / 4));
      room = Math.min(most, found ? Math.ceil(room * 1.25) : fewer);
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

  /** Whether the mutant is seen to agree with every answer, within the budget. */
  fits(mutant: Mutant, budget: Budget = this.pool.budget): boolean {
    const { observations } = this;
    let credit = mutant.parts.search ? UNENDED.allowed : Infinity;
    for (const [at, seen] of observations.entries()) {
      if (budget.isSpent) return false;
      const text = mutant.says(seen);
      if (text === seen.said) credit += UNENDED.perEnded;
      else if (text !== undefined) {
        const isCheap = at > 0 && isSmall(seen.level);
        if (isCheap) observations.unshift(...observations.splice(at, 1));
        return false;
      } else if (isSmall(seen.level) && --credit < 0) return false;
    }
    return true;
  }
}
