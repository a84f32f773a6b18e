import { capitalised } from "../../../render/markup.ts";
import { count } from "../../../solvers/engine/text.ts";
import type { Level, LevelData } from "../../../solvers/engine/types.ts";
import { el, fill } from "../../dom.ts";
import {
  Game,
  NO_WIN,
  scoreName,
  scoreText,
  sentence,
  totalText,
  winText,
} from "../model/game.ts";
import type { Known } from "../solver/worker.ts";
import { openLevels, openRules } from "./dialogs.ts";
import { GameBoard } from "./game_board.ts";
import { Demonstration, type Helped, HelpPanel } from "./help.ts";
import { MoveInput } from "./move_input.ts";
import {
  type AppServices,
  historyStep,
  isPlain,
  layOut,
  type Screen,
} from "./screen.ts";
import { button, enable, FigureRow, medal, PRIMARY } from "./widgets.ts";

/** The card takes the buttons' place, so it takes no tap until it can be seen. */
const WIN_CARD_MS = 600;

export class PlayScreen implements Screen, Helped {
  readonly element: HTMLElement;
  readonly draft: LevelData;
  readonly game: Game;
  readonly board: GameBoard;
  readonly input: MoveInput;
  par: Known<"par"> = {};
  private readonly score: FigureRow<"moves" | "par" | "best">;
  private readonly help: HelpPanel;
  private readonly win: HTMLElement = el("section", {
    className: "win",
    hidden: true,
  });
  private readonly undo: HTMLElement = button("Undo", () => this.step(-1), {
    icon: "undo",
  });
  private readonly redo: HTMLElement = button("Redo", () => this.step(1), {
    icon: "redo",
  });
  private readonly restart: HTMLElement = button(
    "Restart",
    () => this.backTo(0),
    { icon: "restart", className: "restart" },
  );
  private demonstration: Demonstration | undefined;

  constructor(private readonly app: AppServices, level: Level) {
    const { pack, solvers } = app;
    const draft = this.draft = pack.current.draft;
    const game = this.game = new Game(level, pack.attemptAt(draft));
    const board = this.board = new GameBoard(game.space);
    this.input = new MoveInput(this);
    this.score = new FigureRow({
      moves: capitalised(scoreName(game.space)),
      par: "Par",
      best: "Best",
    });
    this.help = new HelpPanel(app, this);
    const history = el(
      "div",
      "history",
      this.undo,
      this.redo,
      this.restart,
      this.help.opener,
    );
    this.element = layOut(
      this.score.element,
      board.view.element,
      board.place,
      board.words,
      this.win,
      el("div", "controls", history, this.input.pad),
      this.help.element,
    );
    // On release, since the board grows when the questions go.
    this.element.addEventListener("pointerup", ({ target }) => {
      if (board.view.element.contains(target as Node)) this.help.toggle(false);
    });
    board.show(game);
    if (game.won) pack.noteWin(draft, game.present.spent);
    this.narrate();
    solvers.figures.ask(
      { job: "par", level: draft },
      (known) => this.learn(known),
    );
  }

  onKey(event: KeyboardEvent): boolean {
    const key = isPlain(event) ? event.key.toLowerCase() : "";
    if (key === "escape") {
      this.help.toggle(false);
      this.demonstrate();
    }
    if (key && this.input.onKey(event)) return true;
    if (historyStep(event)) this.step(historyStep(event));
    else if (key === "home" || key === "0") this.backTo(0);
    else if (key === "h" || key === "/") this.help.nextMove();
    else if (key === "?") openRules(this.app);
    else return false;
    return true;
  }

  follow(): boolean {
    const { game, app: { pack } } = this;
    this.showScore();
    this.help.element.querySelector("input")!.checked = pack.isOn("warnings");
    return pack.attemptAt(this.draft) === (game.won ? "" : game.played);
  }

  leave(): void {
    this.demonstration?.pause();
  }

  backTo(length: number): void {
    this.demonstrate();
    this.game.rewind(length);
    this.board.show(this.game);
    this.changed();
  }

  demonstrate(path?: string): void {
    if (!this.demonstration && path === undefined) return;
    this.demonstration?.pause();
    if (path === undefined) {
      this.demonstration = undefined;
      this.board.view.turning = true;
      this.board.show(this.game);
      return this.narrate();
    }
    this.demonstration = new Demonstration(this, path);
    this.win.hidden = true;
    this.showScore();
  }

  play(move: string, isThere = false): void {
    if (this.demonstration) return this.demonstrate();
    const { game, board } = this;
    const moved = board.play(game, move);
    if (!moved) return;
    if (isThere) board.show(game);
    this.changed();
    if (game.won) moved.then(() => game.won && board.view.celebrate());
  }

  /** Undoes with -1, and redoes with 1. */
  private step(by: number): void {
    const { game, demonstration } = this;
    demonstration?.pause();
    if (demonstration) demonstration.step(by);
    else if (by > 0 && game.undone) this.play(game.undone);
    else if (by < 0 && game.length > 0) this.backTo(game.length - 1);
  }

  private changed(): void {
    const { game, draft, app: { pack } } = this;
    if (game.won) pack.noteWin(draft, game.present.spent);
    else pack.noteAttempt(draft, game.played);
    this.narrate();
    this.help.toggle(false);
    this.help.afterChange();
  }

  private learn(par: Known<"par">): void {
    this.par = par;
    if (par.fewest !== undefined) this.app.pack.notePar(this.draft, par.fewest);
    const isNews = par.fewest === null || par.failure || this.game.won;
    if (isNews && !this.demonstration) this.narrate();
    else this.showScore();
  }

  /** Says what there is to say of the position, unasked. */
  private narrate(): void {
    const { game, board, par: { fewest, reasons = [], failure } } = this;
    const { summary = "" } = game.space.level.puzzle.about ?? {};
    if (game.won) board.say("unseen", this.showWin());
    else if (fewest === null) board.say("bad", [NO_WIN, ...reasons].join(" "));
    else if (game.stuck) board.say("bad", "No move is left. Undo, or restart.");
    else if (failure) board.say("plain", `Par is not known. ${failure}`);
    else board.say("plain", game.length === 0 && summary && sentence(summary));
    this.win.hidden = !game.won;
    this.input.reset();
    this.showScore();
  }

  showScore(): void {
    const { score, draft, par: { fewest, failure }, app: { pack } } = this;
    const { present: { spent }, length, undone } =
      (this.demonstration ?? this).game;
    const [{ puzzle }, best] = [pack, pack.bestAt(draft)];
    const isOver = spent > (fewest ?? Infinity);
    const unknown = failure ? "?" : "…";
    score.set("moves", totalText(puzzle, spent), isOver ? "over" : "");
    score.set(
      "par",
      fewest === undefined ? unknown : totalText(puzzle, fewest),
    );
    const tone = pack.isAtPar(draft) ? "gold" : "";
    score.set("best", best ? scoreText(best) : "–", tone);
    enable(this.undo, length > 0);
    enable(this.redo, undone !== undefined);
    enable(this.restart, length > 0);
    this.element.classList.toggle("won", !this.win.hidden);
  }

  /** Returns what the card says, for a screen reader. */
  private showWin(): string {
    const { app, app: { pack }, game, win, par: { fewest } } = this;
    const { levels, index } = pack;
    const open = [...levels.slice(index + 1), ...levels.slice(0, index)]
      .filter(({ draft }) => !pack.bestAt(draft) && pack.parAt(draft) !== null);
    const next = levels[index + 1] ?? open[0];
    const atPar = game.present.spent === fewest;
    const title = atPar ? "Perfect!" : "You win!";
    const text = winText(game, fewest) +
      (open.length === 0 && levels.length > 1
        ? ` That completes the pack of ${
          count(levels.length, "level")
        }. You can make more under Edit.`
        : "");
    const onwards = next
      ? button("Next level", () => app.go({ id: next.id }), PRIMARY)
      : button("All levels", () => openLevels(app), PRIMARY);
    fill(
      win,
      medal(atPar),
      el("div", {}, el("h2", {}, title), el("p", {}, text)),
      el(
        "div",
        "row",
        !atPar && button("Find the slip", () => this.help.mistake()),
        button(atPar ? "Play again" : "Try for par", () => this.backTo(0)),
        onwards,
      ),
    );
    win.classList.toggle("at-par", atPar);
    if (win.hidden) {
      win.classList.add("arriving");
      setTimeout(() => win.classList.remove("arriving"), WIN_CARD_MS);
    }
    win.hidden = false;
    onwards.focus({ preventScroll: true });
    return `${title} ${text}`;
  }
}
