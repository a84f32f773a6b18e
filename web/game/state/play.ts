import type { Board } from "../../../render/board.ts";
import { capitalised } from "../../../render/markup.ts";
import { boardOf } from "../../../render/scene.ts";
import type { Level, LevelData } from "../../../solvers/engine/types.ts";
import { Game, moveName } from "../model/game.ts";
import { type Control, controlsOf } from "../model/moves.ts";
import type { Pack } from "../model/pack.ts";
import type { Solvers } from "../solver/solver.ts";
import { Hand, type Remark } from "./hand.ts";
import { Help, type HelpRequest } from "./help.ts";

/** How the board came to the position that it shows, unless it jumped there. */
export interface Motion {
  readonly route: readonly number[];
  readonly isRefused?: boolean;
  /** A piece that was dragged is there already. */
  readonly isThere?: boolean;
}

export function rulesFailure(error: unknown): string {
  return `the puzzle's code threw an error (${
    (error as Error)?.message ?? error
  })`;
}

/** An attempt at one level, with the help that was asked for and the move in hand. */
export class Play {
  game: Game;
  readonly board: Board;
  readonly controls: readonly Control[];
  readonly hand: Hand;
  readonly help: Help;
  /** A solution that is shown in the game's place. It earns nothing. */
  demonstration: Game | undefined;
  isPaused = false;
  motion: Motion | undefined;
  /** What there is to say of the last input. */
  remark: Remark | undefined;
  /** Only a small screen has to hide the questions. */
  isHelpOpen = false;
  /** The attempt as storage last had it. */
  private stored: string;

  constructor(
    readonly pack: Pack,
    solvers: Solvers,
    readonly draft: LevelData,
    readonly level: Level,
  ) {
    this.stored = pack.scores.attemptAt(draft);
    this.game = new Game(level, this.stored);
    this.board = boardOf(this.game.space);
    this.controls = controlsOf(this.game.space);
    this.hand = new Hand(this);
    this.help = new Help(pack, solvers, draft);
    if (this.game.won) this.changed();
  }

  get shown(): Game {
    return this.demonstration ?? this.game;
  }

  get hint(): string | undefined {
    return this.help.request === "hint" ? this.help.prospect?.move : undefined;
  }

  update(): void {
    const stored = this.pack.scores.attemptAt(this.draft);
    // Another tab has played on.
    if (stored !== this.stored) {
      [this.stored, this.game] = [stored, new Game(this.level, stored)];
      this.demonstrate(false);
      this.forgetPosition();
    }
    this.help.update(this.game);
  }

  move(move: string, isThere = false): void {
    if (this.game.won) return;
    const { route, reason } = this.attempt(move);
    const isRefused = reason !== undefined;
    this.motion = { route, isRefused, isThere };
    if (!isRefused) return this.changed();
    const name = capitalised(moveName(this.game, this.controls, move));
    this.remark = { tone: "bad", text: `${name} will not do: ${reason}.` };
  }

  /** Undoes all but so many moves of the game that is shown. */
  backTo(length: number): void {
    this.shown.rewind(length);
    [this.motion, this.isPaused] = [undefined, true];
    if (!this.demonstration) this.changed();
  }

  /** Undoes with -1, and redoes with 1. */
  step(by: number): void {
    const { length, undone } = this.shown;
    this.isPaused = true;
    if (by < 0 && this.hand.plan[0]) {
      this.hand.pick(this.hand.plan.at(-1)!.from);
    } else if (by < 0 && length > 0) this.backTo(length - 1);
    if (by < 0 || !undone) return;
    if (this.demonstration) this.advance();
    else this.move(undone);
  }

  /** Makes the demonstration's next move. */
  advance(): void {
    this.motion = { route: this.shown.play(this.shown.undone!).route };
  }

  /** Shows the solution in the game's place, or else the game again. */
  demonstrate(isOn: boolean): void {
    if (!isOn && !this.demonstration) return;
    const { level, help: { par } } = this;
    this.demonstration = isOn ? new Game(level, par.path) : undefined;
    this.demonstration?.rewind(0);
    [this.motion, this.isPaused] = [undefined, false];
  }

  ask(request?: HelpRequest): void {
    this.demonstrate(false);
    this.hand.reset();
    [this.remark, this.isHelpOpen] = [undefined, false];
    this.help.ask(request);
  }

  /** A move is refused if the rules throw on it or just after it, so the game can go on. */
  private attempt(move: string): Motion & { reason?: string } {
    const { game, game: { length } } = this;
    try {
      const transition = game.play(move);
      this.hand.choicesFrom(game.present.state);
      return transition;
    } catch (error) {
      game.rewind(length);
      game.turns.splice(length + 1);
      return { route: [], reason: rulesFailure(error) };
    }
  }

  private changed(): void {
    const { game, draft, pack: { scores } } = this;
    if (game.won) scores.noteWin(draft, game.present.spent);
    else scores.noteAttempt(draft, game.played);
    this.stored = scores.attemptAt(draft);
    this.forgetPosition();
  }

  /** The solution stays in sight for as long as the player follows it. */
  private forgetPosition(): void {
    const { game, help: { request, solution } } = this;
    const stays = request === "solution" && !game.won &&
      (!solution || game.follows(solution.moves));
    this.ask(stays ? request : undefined);
  }
}
