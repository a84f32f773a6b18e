import type { Frame } from "../../../render/board.ts";
import { capitalised } from "../../../render/markup.ts";
import {
  boardOf,
  captionOf,
  frameOf,
  piecesFrame,
} from "../../../render/scene.ts";
import { placeName } from "../../../solvers/engine/level.ts";
import type { StateSpace } from "../../../solvers/engine/space.ts";
import { htmlLegend } from "../../board/legend.ts";
import type { Highlight, Marks } from "../../board/surface.ts";
import type { BoardView } from "../../board/view.ts";
import { type Child, el, fill } from "../../dom.ts";
import { type Game, moveName } from "../model/game.ts";
import { type Control, controlsOf } from "../model/moves.ts";
import { boardArea } from "./screen.ts";
import { placeLine } from "./widgets.ts";

type Tone = "plain" | "good" | "bad" | "hint" | "unseen";

/** How many moves the board's trail is given. */
const TRAIL = 12;

/** Shows a game: on the board, and in words. */
export class GameBoard {
  readonly view: BoardView = boardArea();
  readonly controls: readonly Control[];
  readonly place: HTMLElement = placeLine();
  /** The legend has the message's place while there is nothing to say. */
  readonly words: HTMLElement;
  /** Whether the puzzle's world turns. */
  turns = false;
  private readonly message: HTMLElement = el("div", {
    className: "message",
    role: "status",
  });
  private readonly legend: HTMLElement = el("div", "key");
  /** What the legend was last written for. */
  private legendFor = "";
  /** The trail and the last move. */
  private past: Marks = {};

  constructor(space: StateSpace) {
    this.view.setBoard(boardOf(space));
    this.controls = controlsOf(space);
    this.words = el("div", "said", this.message, this.legend);
  }

  say(tone: Tone, ...children: Child[]): void {
    this.message.className = `message ${tone}`;
    fill(this.message, ...children);
  }

  /** Jumps to the game's present. */
  show(game: Game): void {
    this.view.show(this.frameOf(game));
    this.describe(game);
  }

  /** Tries a move in the game, and animates it. Gives nothing if it is refused. */
  play(game: Game, move: string): Promise<void> | undefined {
    if (game.won) return;
    const { route, reason } = game.play(move);
    if (reason !== undefined) {
      const name = capitalised(moveName(game, this.controls, move));
      this.say("bad", `${name} will not do: ${reason}.`);
      return void this.view.bump(route);
    }
    const moved = this.view.move(this.frameOf(game), route);
    this.describe(game);
    return moved;
  }

  /** Outlines cells, and draws a planned move, until the game next changes. */
  highlight(highlights: Highlight[], plan?: Marks["plan"]): void {
    this.view.setMarks({ ...this.past, highlights, plan });
  }

  /** The frame to draw, with the legend brought up to it. */
  private frameOf({ space, present }: Game): Frame {
    const frame = frameOf(space, present.state);
    const { cleared, faded, overlays, pieces, turns } = frame.scene;
    this.turns ||= turns !== undefined;
    const contents = JSON.stringify([
      Boolean(cleared?.length),
      faded,
      overlays?.map(({ name }) => name),
      [...new Set(pieces.map(({ tile }) => tile))],
    ]);
    if (contents !== this.legendFor) {
      this.legend.innerHTML = htmlLegend(this.view.board, [frame.scene]);
      this.legendFor = contents;
    }
    return { ...frame, tapped: present.tapped };
  }

  private describe(
    { space, present: { state, move, tapped }, turns, length }: Game,
  ): void {
    const recent = turns.slice(Math.max(1, length + 1 - TRAIL), length + 1);
    const before = turns[Math.max(0, length - 1)].state;
    this.past = {
      trail: space.hasPlayer ? recent.map(({ route }) => route) : [],
      move: [piecesFrame(space, before), {
        ...piecesFrame(space, state),
        tapped,
      }],
    };
    this.highlight([]);
    const place = space.hasPlayer
      ? placeName(space.level, state.cell)
      : move && `last move: ${move}`;
    this.place.textContent = capitalised(
      [place, captionOf(space, state)].filter(Boolean).join(" · "),
    );
  }
}
