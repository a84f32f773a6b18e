// What the solver is asked about an attempt, and what it has answered.
import type { Cost } from "../../../solvers/engine/cost.ts";
import { splitPath } from "../../../solvers/engine/space.ts";
import type { LevelData } from "../../../solvers/engine/types.ts";
import type { Game, Mistake } from "../model/game.ts";
import type { Pack } from "../model/pack.ts";
import type { Known, Solver, Solvers } from "../solver/solver.ts";

export type HelpRequest = "prospect" | "hint" | "mistake" | "solution";

/** A whole game that is the best from its first so many moves on. */
interface Line {
  readonly from: number;
  readonly moves: readonly string[];
  readonly total: Cost;
}

export class Help {
  request: HelpRequest | undefined;
  par: Known<"par"> = {};
  solution: Line | undefined;
  /** The best that the attempt can still do, and its next move. `null` is no win. */
  prospect: { total: Cost | null; move?: string } | undefined;
  mistake: Mistake | undefined;
  /** The solver that a request or a warning waits for. */
  awaited: Solver | undefined;
  /** The latest line that was found, so that following it needs no search. */
  private line: Line | undefined;

  constructor(
    private readonly pack: Pack,
    readonly solvers: Solvers,
    private readonly draft: LevelData,
  ) {}

  ask(request: HelpRequest | undefined): void {
    [this.request, this.prospect] = [request, undefined];
  }

  update(game: Game): void {
    const { pack, pack: { puzzle }, solvers, draft: level, request } = this;
    const { moves, played, length, won } = game;
    const { fewest, path, isLong } = this.par = solvers.figures
      .ask({ job: "par", level });
    if (fewest !== undefined) pack.scores.notePar(level, fewest, isLong);
    const lineOf = (from: number, path: string, total: Cost): Line => ({
      from,
      total,
      moves: [...moves.slice(0, from), ...splitPath(puzzle, path)],
    });
    if (fewest !== undefined && fewest !== null) {
      this.solution ??= lineOf(0, path!, fewest);
    }
    const line = [this.solution, this.line].find((line) =>
      line && line.from <= length && game.follows(line.moves)
    );
    if (won) this.prospect = { total: game.present.spent };
    else if (line) this.prospect = { ...line, move: line.moves[length] };
    else if (fewest === null) this.prospect = { total: null };
    // With no win ahead, the way forward is back.
    const looksBack = request === "mistake" ||
      request === "hint" && this.prospect?.total === null;
    const wantsProspect = !looksBack && !this.prospect &&
      (request ? request !== "solution" : pack.isOn("warnings") && length > 0);
    // Before the first move, par's search is the one that will answer.
    const asks = looksBack || wantsProspect && length > 0;
    const job = looksBack ? "mistake" : "prospect";
    const known = solvers.help.ask(asks && { job, level, played });
    if (wantsProspect && "total" in known) {
      if (known.total === null) this.prospect = { total: null };
      else this.line = lineOf(length, known.path!, known.total!);
      return this.update(game);
    }
    this.mistake = "fewest" in known ? known as Mistake : undefined;
    const needsPar = request === "solution" || wantsProspect;
    this.awaited = asks
      ? this.mistake ? undefined : solvers.help
      : needsPar && fewest === undefined
      ? solvers.figures
      : undefined;
  }
}
