// The board of a game: its marks, its motion, and the pointers on it.
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Spot } from "../../../render/board.ts";
import { frameOf, piecesFrame } from "../../../render/scene.ts";
import { htmlLegend } from "../../board/legend.ts";
import { millisecondsFor, prefersCalm } from "../../board/motion.ts";
import type { Highlight, Marks } from "../../board/surface.ts";
import type { BoardView } from "../../board/view.ts";
import { MOST_SIDE_TO_TURN } from "../../playback/playback.ts";
import { alongSlides, mainDirection, type Slide } from "../model/moves.ts";
import type { Play } from "../state/play.ts";
import { BoardArea } from "./board.tsx";
import { Markup, redraw } from "./widgets.tsx";

/** How many moves the board's trail is given. */
const TRAIL = 12;
/** The rest between two moves of a demonstration, in milliseconds. */
const PAUSE = { brisk: 160, calm: 900 };
/** In pixels: how far a finger goes before it has not tapped, and has swiped. */
const [TAP, SWIPE] = [8, 24];
/** A flick falls short, so a drop counts as this many cells farther. */
const FLICK = 0.2;

export function Legend({ play: { board, shown } }: { play: Play }): VNode {
  const html = useMemo(
    () => htmlLegend(board, [frameOf(shown.space, shown.present.state).scene]),
    [shown.present],
  );
  return <Markup class="key" html={html} />;
}

export function GameBoard({ play }: { play: Play }): VNode {
  const { board, shown, motion, demonstration, isPaused } = play;
  const { space, present, present: { state, tapped } } = shown;
  const view = useRef<BoardView>(null);
  const frame = useMemo(() => ({ ...frameOf(space, state), tapped }), [
    present,
  ]);
  const enter = async (view: BoardView): Promise<void> => {
    view.turning = !demonstration ||
      Math.max(board.rows, board.cols) <= MOST_SIDE_TO_TURN;
    if (motion?.isRefused) return view.bump(motion.route);
    if (motion && !motion.isThere) await view.move(frame, motion.route);
    else view.show(frame);
    if (motion && play.game.won && !demonstration) view.celebrate();
  };
  useLayoutEffect(() => {
    if (!demonstration?.undone || isPaused) return;
    const isCalm = prefersCalm() || frame.scene.turns !== undefined;
    const wait = millisecondsFor(motion?.route ?? []) +
      PAUSE[isCalm ? "calm" : "brisk"];
    const timer = setTimeout(() => (play.advance(), redraw()), wait);
    return () => clearTimeout(timer);
  }, [present, isPaused]);
  const pointer = useMemo(() => new Pointer(play), []);
  return (
    <BoardArea
      look={{ board, frame }}
      marks={marksOf(play)}
      {...{ view, enter }}
      cause={motion}
      onPointerDown={(event) => pointer.down(event, view.current!)}
      onPointerMove={(event) => pointer.move(event, view.current!)}
      onPointerUp={(event) => pointer.up(event, view.current!)}
      onPointerCancel={() => pointer.cancel(view.current!)}
    />
  );
}

function marksOf(play: Play): Marks {
  const { shown: { space, turns, length, present }, hand, hint, help } = play;
  const recent = turns.slice(Math.max(1, length + 1 - TRAIL), length + 1);
  const after = {
    ...piecesFrame(space, present.state),
    tapped: present.tapped,
  };
  const past: Marks = {
    trail: recent.map(({ route }) => route).filter((route) => route[0] >= 0),
    move: [piecesFrame(space, turns[Math.max(0, length - 1)].state), after],
  };
  if (play.demonstration) return past;
  const slip = help.mistake?.fatal ?? help.mistake?.wasted;
  if (slip !== undefined) {
    return { ...past, ...pointerAt(play, slip, turns[slip + 1].move) };
  }
  const { picked = [], choices, plan } = hand;
  const outline = { cells: picked, colour: "var(--picked)", isJoined: true };
  if (hand.hinted && !hand.chosen) {
    const { highlights = [], plan } = pointerAt(play, length, hint!);
    return { ...past, plan, highlights: [...highlights, outline] };
  }
  const reach = choices.at(picked[0]).flatMap(({ to }) => to)
    .filter((cell) => !picked.includes(cell));
  const highlights = [
    { cells: [...new Set(reach)], colour: "var(--reach)" },
    outline,
  ];
  const ways = choices.isJoint ? plan.map(({ way }) => way) : undefined;
  return { ...past, highlights, plan: ways };
}

/** Outlines all that a move, made after so many, passes over. */
function pointerAt({ game, hand }: Play, length: number, move: string): Marks {
  const { space, turns: { [length]: { state } } } = game;
  const slides = hand.choicesFrom(state).slides.filter((it) =>
    it.move === move
  );
  const { route, to, cell = [] } = space.play(state, move);
  const passed = slides.flatMap(({ kind, from, to }) =>
    kind === "player" ? to : [...from, ...to]
  );
  const end = space.hasPlayer ? [to.cell] : [];
  const cells = [...new Set([...route, ...passed, ...end].concat(cell))];
  const outline: Highlight = { cells, colour: "var(--hint)", isJoined: true };
  const own = slides.filter(({ kind }) => kind === "piece");
  return { highlights: [outline], plan: own.map(({ way }) => way) };
}

/** Tells a tap, a swipe and the drag of a piece apart. */
class Pointer {
  private press:
    | { first: PointerEvent; spot: Spot; held?: Slide[]; isTap: boolean }
    | undefined;

  constructor(private readonly play: Play) {}

  down(event: PointerEvent, view: BoardView): void {
    this.cancel(view);
    this.play.isHelpOpen = false;
    if (!event.isPrimary || event.button !== 0) return;
    if (this.play.demonstration) return;
    const held = this.play.hand.holdAt(view.cellAt(event));
    // Two fingers pan a zoomed map, as does the mouse.
    view.pans = event.pointerType === "mouse" && !held;
    if (held) view.element.setPointerCapture(event.pointerId);
    this.press = { first: event, spot: view.spotAt(event), held, isTap: true };
  }

  move(event: PointerEvent, view: BoardView): void {
    const { press } = this;
    if (event.pointerId !== press?.first.pointerId || !event.buttons) return;
    const way: Spot = [event.x - press.first.x, event.y - press.first.y];
    press.isTap &&= Math.hypot(...way) < TAP;
    const { held } = press;
    if (held?.[0]) {
      view.lift(
        held[0].from[0],
        alongSlides(held, this.offsetOf(event, view, 0)),
      );
    }
    const pans = view.element.classList.contains("board-drags");
    if (held || pans || Math.hypot(...way) < SWIPE) return;
    this.press = undefined;
    this.play.hand.arrow(mainDirection(way));
    redraw();
  }

  up(event: PointerEvent, view: BoardView): void {
    const { press, play: { hand } } = this;
    if (event.pointerId !== press?.first.pointerId) return;
    const offset = this.offsetOf(event, view, FLICK);
    this.cancel(view);
    if (press.isTap) hand.tap(view.cellAt(event));
    else if (press.held) hand.drop(press.held, offset);
  }

  cancel(view: BoardView): void {
    if (this.press?.held) view.lift(-1, [0, 0]);
    this.press = undefined;
  }

  /** How many cells a pointer has gone since the press, and so many more. */
  private offsetOf(event: PointerEvent, view: BoardView, more: number): Spot {
    const [now, then] = [view.spotAt(event), this.press!.spot];
    const [x, y] = [now[0] - then[0], now[1] - then[1]];
    const stretch = 1 + more / (Math.hypot(x, y) || 1);
    return [x * stretch, y * stretch];
  }
}
