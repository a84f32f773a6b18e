// Turns buttons, keys, swipes, taps and drags into moves.
import type { Spot } from "../../../render/board.ts";
import type { State } from "../../../solvers/engine/types.ts";
import { el, fill } from "../../dom.ts";
import type { Game } from "../model/game.ts";
import {
  alongSlides,
  arrowOf,
  ARROWS,
  type Control,
  type Direction,
  DIRECTIONS,
  mainDirection,
  MoveChoices,
  nearestSlide,
  shortestToward,
  type Slide,
} from "../model/moves.ts";
import type { GameBoard } from "./game_board.ts";
import { button, controlGroup, type IconName } from "./widgets.ts";

/** The game on its board, and what the player can do to it. */
export interface Player {
  readonly game: Game;
  readonly board: GameBoard;
  /** A piece that was dragged is there already. */
  play(move: string, isThere?: boolean): void;
  /** Undoes all but so many moves. */
  backTo(length: number): void;
  /** Shows a solution in the game's place, or with none the game again. */
  demonstrate(path?: string): void;
}

/** In pixels: how far a finger goes before it has not tapped, and has swiped. */
const [TAP, SWIPE] = [8, 24];
/** A flick falls short, so a drop counts as this many cells farther. */
const FLICK = 0.2;
const PICK_FIRST =
  "Drag a piece, or pick one first: tap it, press Space or type its label.";
const PLAN_ON =
  "Step the other pieces too, or press Go or Enter to let them wait.";

/** The icon for a move that its name describes. */
function iconOf({ name, direction }: Control): IconName | undefined {
  if (/(anti|counter)-?clockwise/i.test(name)) return "anticlockwise";
  if (/clockwise/i.test(name)) return "clockwise";
  return direction && [direction, DIRECTIONS[direction].point].includes(name)
    ? direction
    : undefined;
}

export class MoveInput {
  /** The buttons: arrows as on a keyboard, and the other moves round them. */
  readonly pad: HTMLElement = controlGroup("pad", "Moves");
  private readonly game: Game;
  private readonly board: GameBoard;
  /** Whether each state lists its own moves, and so there are no fixed letters. */
  private readonly isListed: boolean;
  private readonly known: WeakMap<State, MoveChoices> = new WeakMap();
  /** The moves that the state lists and that no arrow or drag makes. */
  private readonly others: HTMLElement = el("div", "others");
  private readonly picker: HTMLElement = button(
    "next piece",
    () => this.pickNext(1),
  );
  private readonly go: HTMLElement = button("Go", () => this.confirm());
  /** Where pieces move at once, the slides that have been chosen for the next move. */
  private plan: readonly Slide[] = [];
  /** The cells of the piece that the arrows move, or else the cell that they are on. */
  private picked: readonly number[] | undefined;
  /** Whether the last move was an arrow's, and of that piece. */
  private isSliding = false;
  private press: {
    event: PointerEvent;
    spot: Spot;
    held: readonly Slide[];
    isTap: boolean;
  } | undefined;

  constructor(private readonly player: Player) {
    const { game, board, board: { controls, view, view: { element } } } =
      player;
    this.game = game;
    this.board = board;
    this.isListed = controls.length === 0;
    const isTapped = this.choicesAt().taps.size > 0 &&
      !this.choicesAt().pieces[0];
    const arrows = game.space.hasPlayer || view.board.movers[0] && !isTapped
      ? ARROWS
      : [];
    const keys: readonly Control[] = this.isListed
      ? arrows.map((direction) => ({ letter: "", name: direction, direction }))
      : controls;
    const crossed = keys.some(({ name, direction }) =>
      direction === "down" && !/clockwise/i.test(name)
    );
    for (const control of keys) {
      const { letter, name, direction } = control;
      const icon = iconOf(control);
      const key = button(
        name,
        () => letter ? player.play(letter) : this.arrow(direction!),
        {
          icon,
          quiet: icon !== undefined,
          title: letter && name !== letter ? `${name} (${letter})` : "",
          className: crossed ? direction : icon,
        },
      );
      key.dataset.move = letter;
      this.pad.append(key);
    }
    this.pad.append(this.picker, this.go, this.others);
    this.pad.classList.add(
      !crossed && keys.length < 5 && keys.length !== 3 ? "narrow" : "wide",
    );
    element.addEventListener("pointerdown", (event) => this.onPress(event));
    element.addEventListener("pointermove", (event) => this.onDrag(event));
    element.addEventListener("pointerup", (event) => this.onRelease(event));
    element.addEventListener("pointercancel", () => this.letGo());
  }

  /** The legal moves in the game's present, or after so many moves. */
  choicesAt(length: number = this.game.length): MoveChoices {
    const { space, turns: { [length]: { state } } } = this.game;
    const choices = this.known.get(state) ??
      new MoveChoices(space, this.board.view.board, state);
    this.known.set(state, choices);
    return choices;
  }

  /** Starts afresh from the game's present. */
  reset(): void {
    const { game, isListed, board: { controls } } = this;
    const choices = this.choicesAt();
    [this.picked, this.isSliding, this.plan] = [undefined, false, []];
    const byArrow = ARROWS.map((way) => choices.toward(way));
    const byHand = new Set(choices.pieces.flat().map(({ move }) => move));
    const made = new Set([...byArrow, ...byHand, ...choices.taps.values()]);
    if (choices.isJoint) made.add(choices.including([])[0]);
    const others = choices.names.filter((move) => isListed && !made.has(move))
      .map((move) => {
        const name = game.space.level.puzzle.about?.moves?.[move] ?? move;
        const key = button(name, () => this.player.play(move));
        key.dataset.move = move;
        return key;
      });
    fill(this.others, ...others);
    this.picker.hidden = !isListed ||
      (game.space.hasPlayer || choices.taps.size > 0) && byHand.size === 0;
    this.go.hidden = !choices.isJoint;
    if (choices.isJoint) this.outline(this.unplanned()[0]);
    controls.forEach(({ letter, direction }, i) => {
      // A move that is seldom allowed lights up when it is. It can still be tried.
      const isIdle = game.won || !direction && !game.allows(letter);
      this.pad.children[i].classList.toggle("idle", isIdle);
    });
    this.suggest();
  }

  /** Lights one move's button, or none. */
  suggest(move?: string): void {
    for (const key of this.pad.querySelectorAll("button")) {
      const way = ARROWS.find((way) => key.classList.contains(way));
      const own = key.dataset.move ||
        move && way && this.choicesAt().toward(way);
      key.classList.toggle("suggested", move !== undefined && own === move);
    }
  }

  /** Returns whether it used the key. */
  onKey({ key, shiftKey, target }: KeyboardEvent): boolean {
    const { names, pieces, standing } = this.choicesAt();
    const moves = this.isListed ? names : this.game.space.letters;
    const isTyped = (name = ""): boolean =>
      name.toLowerCase() === key.toLowerCase();
    const arrow = arrowOf(key);
    const move = moves.includes(key) ? key : moves.find(isTyped);
    const labelled = this.isListed &&
      standing.find(({ label }) => isTyped(label));
    const isOnControl = (target as Element).matches?.("button, input");
    if (arrow) this.arrow(arrow);
    else if (move) this.player.play(move);
    else if (labelled) this.pick(labelled.cells);
    else if (key === " " && !isOnControl && pieces.length > 0) {
      this.pickNext(shiftKey ? -1 : 1);
    } else if (/^( |Enter)$/.test(key) && !isOnControl && this.picked) {
      this.confirm();
    } else if (key === "Escape" && this.picked) {
      this.plan = [];
      this.pick(undefined);
    } else return false;
    return true;
  }

  private arrow(direction: Direction): void {
    const { game, board, picked } = this;
    if (game.won) return;
    const { taps, pieces } = this.choicesAt();
    if (taps.size > 0 && !pieces[0] && !game.space.hasPlayer) {
      const next = picked
        ? game.space.level.step(picked[0], DIRECTIONS[direction].letter)
        : [...taps.keys()][0];
      return this.outline(next < 0 ? picked : [next]);
    }
    if (picked) return this.nudge(picked, direction);
    const move = this.isListed
      ? this.choicesAt().toward(direction)
      : board.controls.find((one) => one.direction === direction)?.letter;
    if (move) return this.player.play(move);
    if (!this.isListed) return;
    if (!game.space.hasPlayer) return board.say("hint", PICK_FIRST);
    board.say("bad", `No move goes ${direction} from here.`);
  }

  /** Presses in a row on one piece make one move, where the puzzle has such a move. */
  private nudge(cells: readonly number[], direction: Direction): void {
    const { game, player } = this;
    const slide = shortestToward(this.choicesAt().at(cells[0]), direction);
    if (!slide) {
      return this.board.say("bad", `That piece cannot go ${direction}.`);
    }
    if (this.choicesAt().isJoint) return this.make(slide);
    const earlier = this.isSliding
      ? this.choicesAt(game.length - 1).slides
      : [];
    const last = earlier.find(({ move, to }) =>
      move === game.present.move && `${to}` === `${cells}`
    );
    const whole = earlier.find(({ from, to }) =>
      from[0] === last?.from[0] && `${to}` === `${slide.to}`
    );
    const isBack = `${last?.from}` === `${slide.to}`;
    if (whole || isBack) player.backTo(game.length - 1);
    if (!isBack) player.play((whole ?? slide).move, whole !== undefined);
    if (game.won) return;
    this.pick(slide.to);
    this.isSliding = !isBack;
  }

  /** Makes a slide's move. A joint one waits until no other move fits the plan. */
  private make(slide: Slide, isThere = false): void {
    const choices = this.choicesAt();
    if (!choices.isJoint) return this.player.play(slide.move, isThere);
    const plan = this.plan.filter(({ from }) => from !== slide.from).concat(
      slide,
    );
    const [move, other] = choices.including(plan);
    if (!move) {
      return this.board.say("bad", "No move takes those steps together.");
    }
    this.plan = plan;
    if (!other) return this.player.play(move);
    const waiting = this.unplanned();
    const place = (cells: readonly number[]): number =>
      choices.standing.findIndex((one) => one.cells === cells);
    this.outline(
      waiting.find((cells) => place(cells) > place(slide.from)) ?? waiting[0] ??
        slide.from,
    );
    this.board.say("plain", PLAN_ON);
  }

  /** The cells of each piece that can move and has no slide in the plan. */
  private unplanned(): (readonly number[])[] {
    const choices = this.choicesAt();
    return choices.standing.map(({ cells }) => cells).filter((cells) =>
      choices.at(cells[0])[0] && !this.plan.some(({ from }) => from === cells)
    );
  }

  /** Makes the planned move, or that of the picked cell, which stays picked. */
  private confirm(): void {
    const [choices, { picked }] = [this.choicesAt(), this];
    if (choices.isJoint) {
      return this.player.play(choices.including(this.plan)[0]);
    }
    const move = choices.taps.get(picked![0]);
    if (move) this.player.play(move);
    if (!this.game.won) this.outline(picked);
  }

  private outline(cells: readonly number[] | undefined): void {
    const slides = cells ? this.choicesAt().at(cells[0]) : [];
    const reach = slides.flatMap(({ to }) => to).filter((cell) =>
      !cells!.includes(cell)
    );
    [this.picked, this.isSliding] = [cells, false];
    this.board.highlight([
      { cells: [...new Set(reach)], colour: "var(--reach)" },
      { cells: cells ?? [], colour: "var(--picked)", isJoined: true },
    ], this.choicesAt().isJoint ? this.plan.map(({ way }) => way) : undefined);
  }

  /** Picking a piece takes back its part of the plan. */
  private pick(cells: readonly number[] | undefined): void {
    this.plan = this.plan.filter(({ from }) => from[0] !== cells?.[0]);
    this.outline(cells);
    const { label = "A piece" } =
      this.choicesAt().standing.find((piece) =>
        piece.cells[0] === cells?.[0]
      ) ?? {};
    this.board.say(
      "plain",
      cells && `${label} is picked. Use the arrows, or tap where it should go.`,
    );
  }

  private pickNext(by: number): void {
    const all = this.unplanned();
    const at = all.findIndex(([cell]) => cell === this.picked?.[0]);
    this.pick(all.at((at < 0 ? Math.min(0, by) : at + by) % all.length));
  }

  private onPress(event: PointerEvent): void {
    const { view } = this.board;
    this.letGo();
    if (!event.isPrimary || event.button !== 0) return;
    const held = this.choicesAt().at(view.cellAt(event));
    // Two fingers pan a zoomed map, as does the mouse.
    view.pans = event.pointerType === "mouse" && held.length === 0;
    if (held.length > 0) {
      this.player.demonstrate();
      view.element.setPointerCapture(event.pointerId);
    }
    this.press = { event, spot: view.spotAt(event), held, isTap: true };
  }

  private onDrag(event: PointerEvent): void {
    const { press, board: { view } } = this;
    if (event.pointerId !== press?.event.pointerId || event.buttons === 0) {
      return;
    }
    const right = event.clientX - press.event.clientX;
    const down = event.clientY - press.event.clientY;
    press.isTap &&= Math.hypot(right, down) < TAP;
    if (press.held.length > 0) {
      const offset = alongSlides(press.held, this.offsetOf(event, 0));
      view.lift(press.held[0].from[0], offset);
    } else if (
      Math.hypot(right, down) >= SWIPE &&
      !view.element.classList.contains("board-drags")
    ) {
      this.press = undefined;
      this.arrow(mainDirection([right, down]));
    }
  }

  private onRelease(event: PointerEvent): void {
    const { press } = this;
    if (event.pointerId !== press?.event.pointerId) return;
    const offset = this.offsetOf(event, FLICK);
    this.letGo();
    if (press.isTap) return this.tap(this.board.view.cellAt(event));
    if (nearestSlide(press.held, offset)) return this.carry(press.held, offset);
    // A piece that can only slide far needs no more than a flick.
    const slide = Math.hypot(...offset) > 1 &&
      shortestToward(press.held, mainDirection(offset));
    if (slide) this.make(slide);
  }

  private letGo(): void {
    if (this.press?.held.length) this.board.view.lift(-1, [0, 0]);
    this.press = undefined;
  }

  /** How many cells a pointer has gone since the press, and so many more. */
  private offsetOf(event: PointerEvent, more: number): Spot {
    const [now, then] = [this.board.view.spotAt(event), this.press!.spot];
    const [x, y] = [now[0] - then[0], now[1] - then[1]];
    const stretch = 1 + more / (Math.hypot(x, y) || 1);
    return [x * stretch, y * stretch];
  }

  /** Makes the moves that take a piece nearest to an offset. */
  private carry(slides: readonly Slide[], [x, y]: Spot): void {
    const slide = nearestSlide(slides, [x, y]);
    if (!slide) return;
    const [{ length }, { isJoint }] = [this.game, this.choicesAt()];
    this.make(slide, true);
    const rest: Spot = [x - slide.offset[0], y - slide.offset[1]];
    if (this.game.length > length && !isJoint) {
      this.carry(this.choicesAt().at(slide.to[0]), rest);
    }
  }

  private tap(cell: number): void {
    const { picked } = this;
    const choices = this.choicesAt();
    const [slide] = choices.at(cell);
    if (choices.taps.has(cell)) {
      return this.player.play(choices.taps.get(cell)!);
    }
    if (choices.isJoint && slide) return this.pick(slide.from);
    if (picked?.includes(cell)) return this.pick(undefined);
    const [arrival] = (picked ? choices.at(picked[0]) : []).filter(({ to }) =>
      to.includes(cell)
    )
      .sort((a, b) => Math.hypot(...a.offset) - Math.hypot(...b.offset));
    if (arrival) return this.make(arrival);
    const move = choices.tapped(cell);
    if (move) this.player.play(move);
    else if (slide || picked) this.pick(slide?.from);
  }
}
