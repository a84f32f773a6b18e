import type { PackLevel } from "../model/pack.ts";
import type { Scores } from "../model/scores.ts";
import type { Solver } from "../solver/solver.ts";
import { printOf } from "../stored/items.ts";

/** Every level in sight gets a glance before any gets longer, so none holds up another. */
const SECONDS = [0.25, 3];

/** Finds the pars of the levels whose cards are in sight. */
export class LevelList {
  /** The ids of those levels. */
  readonly inSight: Set<string> = new Set();
  /** By a level's fingerprint, how many searches have not found its par. */
  private readonly tries: Map<string, number> = new Map();

  constructor(
    private readonly scores: Scores,
    private readonly solver: Solver,
  ) {}

  hasGivenUp(level: PackLevel): boolean {
    return this.triesAt(level) === SECONDS.length;
  }

  update(levels: readonly PackLevel[]): void {
    const [next] = levels.filter((level) =>
      this.inSight.has(level.id) && !this.hasGivenUp(level) &&
      this.scores.parAt(level.draft) === undefined
    ).sort((a, b) => this.triesAt(a) - this.triesAt(b));
    if (!next) return void this.solver.ask();
    const [level, tries] = [next.draft, this.triesAt(next)];
    const { fewest, done } = this.solver
      .ask({ job: "par", level, seconds: SECONDS[tries] });
    if (fewest !== undefined) this.scores.notePar(level, fewest);
    else if (done) this.tries.set(printOf(level), tries + 1);
    else return;
    this.update(levels);
  }

  private triesAt({ draft }: PackLevel): number {
    return this.tries.get(printOf(draft)) ?? 0;
  }
}
