// Turns arrows, typed letters, taps and drops into moves, and keeps the piece in hand.
import type { Board, Spot } from "../../../render/board.ts";
import type { State } from "../../../solvers/engine/types.ts";
import { cached } from "../../../solvers/engine/workspace.ts";
import type { Game } from "../model/game.ts";
import {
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

/** A line for the player to read. */
export interface Remark {
  readonly tone?: "good" | "bad" | "hint" | "unseen";
  readonly text: string;
}

/** The game that a hand plays. */
interface Player {
  readonly game: Game;
  readonly board: Board;
  readonly controls: readonly Control[];
  /** The move that the screen suggests. */
  readonly hint: string | undefined;
  remark: Remark | undefined;
  move(move: string, isThere?: boolean): void;
  backTo(length: number): void;
}

type Cells = readonly number[];

const PICK_FIRST =
  "Drag a piece, or pick one first: tap it, press Space or type its label.";
const CHOOSE = "This cell has several moves. Choose one with the buttons.";
const PLAN_ON =
  "Step the other pieces too, or press Go or Enter to let them wait.";

export class Hand {
  /** The cells of the piece that the player has picked, or else of the cursor. */
  chosen: Cells | undefined;
  /** Where pieces move at once, the slides that have been chosen for the next move. */
  plan: readonly Slide[] = [];
  /** Whether each state lists its own moves, and so there are no fixed letters. */
  readonly isListed: boolean;
  /** Whether the last move was an arrow's, and of the chosen piece. */
  private isSliding = false;
  /** The legal moves from a state. */
  readonly choicesFrom = cached((state: State) =>
    new MoveChoices(this.player.game.space, this.player.board, state)
  );

  constructor(private readonly player: Player) {
    this.isListed = player.controls.length === 0;
  }

  get choices(): MoveChoices {
    return this.choicesFrom(this.player.game.present.state);
  }

  /** What the arrows move. A hint picks its own piece, so that its arrow does as it says. */
  get picked(): Cells | undefined {
    const { choices, chosen, player: { hint } } = this;
    if (chosen || !this.isListed) return chosen;
    const [slide] = this.hinted ?? [];
    const tap = [...choices.taps].find(([, moves]) => moves.includes(hint!));
    if (slide || tap) return slide?.from ?? [tap![0]];
    return choices.isJoint ? this.unplanned[0] : undefined;
  }

  /** The hint's slides that are still to be made, unless the plan has strayed from it. */
  get hinted(): Slide[] | undefined {
    const { plan, choices, player: { hint } } = this;
    if (!hint || !choices.including(plan).includes(hint)) return undefined;
    return choices.slides.filter(({ kind, move, from }) =>
      kind === "piece" && move === hint &&
      !plan.some((one) => one.from === from)
    );
  }

  /** Whether the arrows move a cursor over cells that have moves of their own. */
  get hasCursor(): boolean {
    const { taps, pieces } = this.choices;
    return taps.size > 0 && !pieces[0] && !this.player.game.space.hasPlayer;
  }

  get canPick(): boolean {
    return this.isListed && this.choices.pieces.length > 0;
  }

  /** The listed moves that no arrow, drag or tap makes: the chosen cell's, if it has any. */
  get others(): string[] {
    const { choices, choices: { names, pieces, taps, isJoint } } = this;
    const made = new Set([
      ...ARROWS.map((way) => choices.toward(way)),
      ...pieces.flat().map(({ move }) => move),
      ...[...taps.values()].filter(({ length }) => length === 1).flat(),
      isJoint && choices.including([])[0],
    ]);
    const others = names.filter((move) => this.isListed && !made.has(move));
    const own = taps.get(this.picked?.[0] ?? -1) ?? [];
    return own[1] && own.every((move) => others.includes(move)) ? own : others;
  }

  reset(): void {
    [this.chosen, this.isSliding, this.plan] = [undefined, false, []];
  }

  /** What a key does if it is a move's name or a piece's label. */
  actionOf(key: string): (() => void) | undefined {
    const { names, standing } = this.choices;
    const moves = this.isListed ? names : this.player.game.space.letters;
    const isTyped = (name = ""): boolean =>
      name.toLowerCase() === key.toLowerCase();
    const move = moves.includes(key) ? key : moves.find(isTyped);
    if (move) return () => this.player.move(move);
    const piece = standing.find(({ label }) => isTyped(label));
    if (piece && this.isListed) return () => this.pick(piece.cells);
  }

  /** Whether an arrow makes a move, or takes the piece in hand towards its end. */
  leadsTo(direction: Direction, move: string): boolean {
    const { picked, choices } = this;
    if (!picked) return choices.toward(direction) === move;
    const slides = choices.at(picked[0]).filter((slide) => slide.move === move);
    return shortestToward(slides, direction) !== undefined;
  }

  arrow(direction: Direction): void {
    const { player, player: { game: { won, space } }, picked } = this;
    if (won) return;
    if (this.hasCursor) {
      const next = picked
        ? space.level.step(picked[0], DIRECTIONS[direction].letter)
        : [...this.choices.taps.keys()][0];
      if (next >= 0) this.chosen = [next];
      return;
    }
    if (picked) return this.nudge(picked, direction);
    const move = this.isListed
      ? this.choices.toward(direction)
      : player.controls.find((one) => one.direction === direction)?.letter;
    if (move) return player.move(move);
    if (!this.isListed) return;
    if (space.hasPlayer) this.refuse(`No move goes ${direction} from here.`);
    else player.remark = { tone: "hint", text: PICK_FIRST };
  }

  /** Makes the planned move, or that of the picked cell, which stays picked. */
  confirm(): void {
    const { choices, picked, player } = this;
    if (choices.isJoint) return player.move(choices.including(this.plan)[0]);
    const [move, other] = picked && choices.taps.get(picked[0]) || [];
    if (other) player.remark = { text: CHOOSE };
    else if (move) player.move(move);
    if (!player.game.won) this.chosen = picked;
  }

  /** Picking a piece takes back its part of the plan. */
  pick(cells: Cells | undefined): void {
    const { label = "A piece" } = this.choices.standing
      .find((piece) => piece.cells[0] === cells?.[0]) ?? {};
    const text =
      `${label} is picked. Use the arrows, or tap where it should go.`;
    this.plan = this.plan.filter(({ from }) => from[0] !== cells?.[0]);
    [this.chosen, this.isSliding] = [cells, false];
    this.player.remark = cells && { text };
  }

  pickNext(by: number): void {
    const { unplanned, picked } = this;
    const at = unplanned.findIndex(([cell]) => cell === picked?.[0]);
    const next = at < 0 ? Math.min(0, by) : at + by;
    this.pick(unplanned.at(next % unplanned.length));
  }

  /** The slides of the piece on a cell, if that is one to take hold of. It may have none. */
  holdAt(cell: number): Slide[] | undefined {
    const { choices, player: { game } } = this;
    const slides = choices.at(cell);
    const isStuck = !game.space.hasPlayer && choices.pieces[0] &&
      choices.standing.some(({ cells }) => cells.includes(cell));
    return slides[0] || isStuck ? slides : undefined;
  }

  /** Lets go of a held piece so many cells from where it was. */
  drop(held: readonly Slide[], offset: Spot): void {
    if (held.length === 0) return this.refuse("That piece cannot move.");
    if (nearestSlide(held, offset)) return this.carry(held, offset);
    // A piece that can only slide far needs no more than a flick.
    const slide = Math.hypot(...offset) > 1 &&
      shortestToward(held, mainDirection(offset));
    if (slide) this.make(slide);
    else this.refuse("No move takes it nearer to there.");
  }

  tap(cell: number): void {
    const { picked, choices, player } = this;
    const [slide] = choices.at(cell);
    const own = choices.taps.get(cell) ?? [];
    if (own.length === 1) return player.move(own[0]);
    if (choices.isJoint && slide) return this.pick(slide.from);
    if (this.chosen?.includes(cell)) return this.pick(undefined);
    const [arrival] = choices.at(picked?.[0] ?? -1)
      .filter(({ from, to }) => to.includes(cell) && !from.includes(cell))
      .sort((a, b) => Math.hypot(...a.offset) - Math.hypot(...b.offset));
    if (arrival) return this.make(arrival);
    const move = choices.tapped(cell);
    if (move) player.move(move);
    else if (slide) this.pick(slide.from);
    else if (own[0]) [this.chosen, player.remark] = [[cell], { text: CHOOSE }];
    else if (this.holdAt(cell)) this.refuse("That piece cannot move.");
    else if (picked) this.pick(undefined);
  }

  private refuse(text: string): void {
    this.player.remark = { tone: "bad", text };
  }

  /** The cells of each piece that can move and has no slide in the plan. */
  private get unplanned(): Cells[] {
    const { choices, plan } = this;
    return choices.standing.map(({ cells }) => cells).filter((cells) =>
      choices.at(cells[0])[0] && !plan.some(({ from }) => from === cells)
    );
  }

  /** Presses in a row on one piece make one move, where the puzzle has such a move. */
  private nudge(cells: Cells, direction: Direction): void {
    const { player, player: { game }, choices, isSliding } = this;
    const slide = shortestToward(choices.at(cells[0]), direction);
    if (!slide) return this.refuse(`That piece cannot go ${direction}.`);
    if (choices.isJoint) return this.make(slide);
    const before = game.turns[game.length - 1];
    const earlier = isSliding ? this.choicesFrom(before.state).slides : [];
    const last = earlier.find(({ move, to }) =>
      move === game.present.move && `${to}` === `${cells}`
    );
    const whole = earlier.find(({ from, to }) =>
      from[0] === last?.from[0] && `${to}` === `${slide.to}`
    );
    const isBack = `${last?.from}` === `${slide.to}`;
    if (whole || isBack) player.backTo(game.length - 1);
    if (!isBack) player.move((whole ?? slide).move, whole !== undefined);
    if (!game.won) [this.chosen, this.isSliding] = [slide.to, !isBack];
  }

  /** Makes a slide's move. A joint one waits until no other move fits the plan. */
  private make(slide: Slide, isThere = false): void {
    const { choices, player } = this;
    if (!choices.isJoint) return player.move(slide.move, isThere);
    const plan = [
      ...this.plan.filter(({ from }) => from !== slide.from),
      slide,
    ];
    const [move, other] = choices.including(plan);
    if (!move) return this.refuse("No move takes those steps together.");
    if (!other) return player.move(move);
    this.plan = plan;
    const { unplanned, hinted } = this;
    if (hinted?.length === 0) return player.move(player.hint!);
    if (hinted) return this.pick(undefined);
    const place = (cells: Cells): number =>
      choices.standing.findIndex((piece) => piece.cells === cells);
    this.chosen = unplanned.find((cells) => place(cells) > place(slide.from)) ??
      unplanned[0] ?? slide.from;
    player.remark = { text: PLAN_ON };
  }

  /** Makes the moves that take a piece nearest to an offset. */
  private carry(slides: readonly Slide[], [x, y]: Spot): void {
    const slide = nearestSlide(slides, [x, y]);
    if (!slide) return;
    const [{ length }, { isJoint }] = [this.player.game, this.choices];
    this.make(slide, true);
    const rest: Spot = [x - slide.offset[0], y - slide.offset[1]];
    if (this.player.game.length > length && !isJoint) {
      this.carry(this.choices.at(slide.to[0]), rest);
    }
  }
}
