// The questions that a player can put to the solver, and the showing of a solution.
import { lengthOf } from "../../../render/path.ts";
import type { Cost } from "../../../solvers/engine/cost.ts";
import { attempt } from "../../../solvers/engine/replay.ts";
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
import type { GameBoard } from "./game_board.ts";
import type { MoveInput } from "./move_input.ts";
import type { AppServices } from "./screen.ts";
import { button, checkbox } from "./widgets.ts";

/** What help needs of the screen that it is in. */
export interface Helped {
  readonly draft: LevelData;
  readonly game: Game;
  readonly board: GameBoard;
  readonly input: MoveInput;
  readonly fewest: Cost | null | undefined;
  /** Undoes all but so many moves. */
  backTo(length: number): void;
  /** Shows a solution in the game's place, or with none the game again. */
  demonstrate(path?: string): void;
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
  private readonly context: AppServices;
  private readonly screen: Helped;
  /** Once asked for, it stays in sight for as long as the player follows it. */
  private solution: Game | undefined;

  constructor(context: AppServices, screen: Helped) {
    this.context = context;
    this.screen = screen;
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
        context.pack.isOn("warnings"),
        (wanted) => {
          context.pack.turn("warnings", wanted);
          this.afterChange();
        },
      ),
    );
    this.toggle(false);
  }

  toggle(open?: boolean): void {
    setAria(
      this.opener,
      "expanded",
      this.element.classList.toggle("open", open),
    );
  }

  /** Drops any question about the position before. */
  afterChange(): void {
    const { solvers, pack } = this.context;
    const { game: { moves, played, won }, board, fewest, draft } = this.screen;
    const follows = moves.every((move, i) =>
      move === this.solution?.turns[i + 1]?.move
    );
    if (!won && follows && this.solution) this.spell(this.solution);
    else this.solution = undefined;
    if (!pack.isOn("warnings") || won || !played || fewest === null) {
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
      board.say(
        "hint",
        `Try ${
          words ? `${words} (${move})` : moveName(game, board.controls, move)
        }.`,
      );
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
      board.say(
        "hint",
        button("Go back there", () => this.screen.backTo(index), {
          icon: "undo",
        }),
        text,
      );
      this.point(index, game.moves[index]);
    });
  }

  private prospect(): void {
    const { game, board } = this.screen;
    this.ask("prospect", game.played, ({ total }) => {
      board.say(
        total === null ? "bad" : "good",
        prospectText(game, total, this.screen.fewest),
      );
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
    const { route, to } = space.play(turns[length].state, move);
    const cells = slides.flatMap(({ kind, from, to }) =>
      kind === "player" ? to : [...from, ...to]
    );
    board.point([
      ...new Set([...route, ...cells, ...space.hasPlayer ? [to.cell] : []]),
    ]);
  }

  private spell(solution: Game): void {
    const { game: { space, moves }, board } = this.screen;
    const { played, turns } = solution;
    board.say(
      "hint",
      button("Show me", () => this.screen.demonstrate(played), {
        icon: "play",
      }),
      `From the start, in ${lengthOf(attempt(space, played))}: `,
      spelled(
        solution,
        moves.every((move, i) => move === turns[i + 1]?.move)
          ? moves.length
          : 0,
      ),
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
    this.context.solvers.help.ask({ job, level: draft, played }, (known) => {
      if (known.failure) board.say("bad", known.failure);
      else if (known.done) answer(known as Findings<Job>);
    });
  }
}

/** Plays a solution on the board, in a game of its own that earns nothing. */
export class Demonstration {
  readonly game: Game;
  private readonly board: GameBoard;
  private readonly onMove: () => void;
  private readonly letters: HTMLElement = el("div", { "aria-hidden": "true" });
  private isRunning = true;

  constructor(screen: Helped, path: string, onMove: () => void) {
    const { board, game: { space: { level } } } = screen;
    this.game = new Game(level, path);
    this.game.rewind(0);
    this.board = board;
    this.onMove = onMove;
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
    const { game, board } = this;
    const moved = by > 0 && game.undone && board.play(game, game.undone);
    if (by < 0) {
      game.rewind(game.length - 1);
      board.show(game);
    }
    fill(this.letters, spelled(game, game.length));
    this.onMove();
    await moved;
  }

  private async run(): Promise<void> {
    while (this.game.undone) {
      const pause = prefersCalm() || this.board.turns
        ? PAUSE.calm
        : PAUSE.brisk;
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (!this.isRunning) return;
      await this.step(1);
    }
  }
}
