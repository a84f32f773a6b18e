import { StateSpace } from "../../../solvers/engine/space.ts";
import type { Level, LevelData } from "../../../solvers/engine/types.ts";
import type { Known, Solvers } from "../solver/solver.ts";

/** Opening Watch asks for its searches, so they get longer than an unasked one. */
const SECONDS = 15;

/** The layers, and each search of `compare`. */
export class Watch {
  readonly space: StateSpace;
  /** The name of the search that is shown, which for the layers is empty. */
  search = "";
  race: Known<"race"> = {};
  playback: Known<"playback"> = {};
  layers: Known<"playback">["data"];

  constructor(
    readonly solvers: Solvers,
    private readonly draft: LevelData,
    level: Level,
  ) {
    this.space = new StateSpace(level);
  }

  update(): void {
    const { solvers, search } = this;
    const asked = { level: this.draft, seconds: SECONDS };
    this.race = solvers.figures.ask({ job: "race", ...asked });
    this.playback = solvers.help.ask({ job: "playback", search, ...asked });
    if (!search) this.layers ??= this.playback.data;
  }
}
