// The questions that a player can put to the solver, and the showing of a solution.
import type { LevelData } from "../../../solvers/engine/types.ts";
import { prefersCalm } from "../../board/motion.ts";
import { el, fill, setAria } from "../../dom.ts";
import { MOST_SIDE_TO_TURN } from "../../playback/playback.ts";
import {
  Game,
  mistakeText,
  moveName,
  NO_WIN,
  prospectText,
} from "../model/game.ts";
import type { Findings } from "../solver/jobs.ts";
import type { Known } from "../solver/worker.ts";
import type { MoveInput, Player } from "./move_input.ts";
import type { AppServices } from "./screen.ts";
import { button, checkbox } from "./widgets.ts";

/** What help needs of the screen that it is in. */
export interface Helped extends Player {
  readonly draft: LevelData;
  readonly input: MoveInput;
  readonly par: Known<"par">;
  showScore(): void;
}

/** The rest between two moves of a demonstration, in milliseconds. */
const PAUSE = { brisk: 160, calm: 750 };

/** A solution's moves, letters in fives, with the first so many marked. */
function spelled({ turns, space }: Game, marked: number): HTMLElement {
  const words = turns.slice(1).map(({ move }, i) =>
    i > 0 && (!space.letters[0] || i % 5 === 0) ? ` ${move}` : move
  );
  return el(
    "code",
    "path",
    el("mark", {}, words.slice(0, marked).join("")),
    words.slice(marked).join(""),
  );
}

export class HelpPanel {
  readonly element: HTMLElement;
  /** Only a small screen has to hide the questions behind this. */
  readonly opener: HTMLElement = button("Help", () => this.toggle(), {
    icon: "help",
    className: "opens-help",
  });
  /** Once asked for, it stays in sight for as long as the player follows it. */
  private solution: Game | undefined;

  constructor(
    private readonly app: AppServices,
    private readonly screen: Helped,
  ) {
    this.element = el(
      "section",
      { className: "help", "aria-label": "Help" },
      el("h3", {}, "Help"),
      button("Can I still win?", () => this.prospect()),
      button("Next move", () => this.nextMove()),
      button("Where did I go wrong?", () => this.mistake()),
      button("Whole solution", () => this.wholeSolution()),
      checkbox(
        "Warn me at dead ends",
        app.pack.isOn("warnings"),
        (wanted) => {
          app.pack.turn("warnings", wanted);
          this.afterChange();
        },
      ),
    );
    this.toggle(false);
  }

  toggle(open?: boolean): void {
    const isOpen = this.element.classList.toggle("open", open);
    setAria(this.opener, "expanded", isOpen);
  }

  /** Drops any question about the position before. */
  afterChange(): void {
    const { solvers, pack } = this.app;
    const { game, game: { played, won }, board, par, draft } = this.screen;
    const { solution } = this;
    if (!won && solution && game.follows(solution)) this.spell(solution);
    else this.solution = undefined;
    if (!pack.isOn("warnings") || won || !played || par.fewest === null) {
      return solvers.help.cancel();
    }
    solvers.help.ask(
      { job: "prospect", level: draft, played },
      ({ failure, total, done }) => {
        if (failure) board.say("bad", failure);
        if (total !== null || !done) return;
        board.say(
          "bad",
          button("Where did it happen?", () => this.mistake()),
          "Dead end: there is no win from here.",
        );
      },
    );
  }

  nextMove(): void {
    const { game, board, input } = this.screen;
    if (game.won) return this.prospect();
    this.ask("prospect", game.played, ({ total, path }) => {
      // With no win ahead, the way forward is back.
      if (total === null) return this.mistake();
      const move = game.space.letters[0] ? [...path][0] : path.split(" ")[0];
      const words = input.choicesAt().wordsFor(move);
      const name = words
        ? `${words} (${move})`
        : moveName(game, board.controls, move);
      board.say("hint", `Try ${name}.`);
      this.point(game.length, move);
      input.suggest(move);
    });
  }

  mistake(): void {
    const { game, board } = this.screen;
    this.ask("mistake", game.played, (mistake) => {
      const index = mistake.fatal ?? mistake.wasted;
      const text = mistakeText(game, board.controls, mistake);
      if (index === undefined) {
        return board.say(mistake.fewest === null ? "bad" : "good", text);
      }
      const back = (): void => this.screen.backTo(index);
      board.say("hint", button("Go back there", back, { icon: "undo" }), text);
      this.point(index, game.moves[index]);
    });
  }

  private prospect(): void {
    const { game, board } = this.screen;
    this.ask("prospect", game.played, ({ total }) => {
      const text = prospectText(game, total, this.screen.par.fewest);
      board.say(total === null ? "bad" : "good", text);
    });
  }

  private wholeSolution(): void {
    const { game, board } = this.screen;
    this.ask("prospect", "", ({ total, path }) => {
      if (total === null) board.say("bad", NO_WIN);
      else this.spell(this.solution = new Game(game.space.level, path));
    });
  }

  /** Outlines all that a move, made after so many, passes over. */
  private point(length: number, move: string): void {
    const { game: { space, turns }, board, input } = this.screen;
    const slides = input.choicesAt(length).slides.filter((slide) =>
      slide.move === move
    );
    const { route, to, cell = [] } = space.play(turns[length].state, move);
    const passed = slides.flatMap(({ kind, from, to }) =>
      kind === "player" ? to : [...from, ...to]
    );
    const end = space.hasPlayer ? [to.cell] : [];
    const cells = [...new Set([...route, ...passed, ...end].concat(cell))];
    const ways = slides.filter(({ kind }) => kind === "piece").map(({ way }) =>
      way
    );
    board.highlight([{ cells, colour: "var(--hint)", isJoined: true }], ways);
  }

  private spell(solution: Game): void {
    const { game, board } = this.screen;
    const show = (): void => this.screen.demonstrate(solution.played);
    board.say(
      "hint",
      button("Show me", show, { icon: "play" }),
      `From the start, in ${solution.lengthText}: `,
      spelled(solution, game.follows(solution) ? game.length : 0),
    );
  }

  private ask<Job extends "prospect" | "mistake">(
    job: Job,
    played: string,
    answer: (found: Findings<Job>) => void,
  ): void {
    const { board, draft } = this.screen;
    this.toggle(false);
    this.screen.demonstrate();
    board.say("plain", el("span", "thinking", "Thinking…"));
    this.app.solvers.help.ask({ job, level: draft, played }, (known) => {
      if (known.failure) board.say("bad", known.failure);
      else if (known.done) answer(known as Findings<Job>);
    });
  }
}

/** Plays a solution on the board, in a game of its own that earns nothing. */
export class Demonstration {
  readonly game: Game;
  private readonly letters: HTMLElement = el("div", { "aria-hidden": "true" });
  private isRunning = true;

  constructor(private readonly screen: Helped, path: string) {
    const { board, game: { space: { level } } } = screen;
    this.game = new Game(level, path);
    this.game.rewind(0);
    board.view.turning = Math.max(level.rows, level.cols) <= MOST_SIDE_TO_TURN;
    board.show(this.game);
    board.say(
      "hint",
      button("Back to my game", () => screen.demonstrate()),
      "Undo and Redo step through it. ",
      this.letters,
    );
    fill(this.letters, spelled(this.game, 0));
    this.run();
  }

  pause(): void {
    this.isRunning = false;
  }

  /** Goes back with -1, and on with 1. */
  async step(by: number): Promise<void> {
    const { game, screen: { board } } = this;
    const moved = by > 0 && game.undone && board.play(game, game.undone);
    if (by < 0) {
      game.rewind(game.length - 1);
      board.show(game);
    }
    fill(this.letters, spelled(game, game.length));
    this.screen.showScore();
    await moved;
  }

  private async run(): Promise<void> {
    while (this.game.undone) {
      const isCalm = prefersCalm() || this.screen.board.turns;
      const pause = isCalm ? PAUSE.calm : PAUSE.brisk;
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (!this.isRunning) return;
      await this.step(1);
    }
  }
}
