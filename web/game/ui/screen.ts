// What the three modes share.
import type { Board, Frame } from "../../../render/board.ts";
import { boardOf, piecesFrame, typedBoard } from "../../../render/scene.ts";
import { StateSpace } from "../../../solvers/engine/space.ts";
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import { isFlaw } from "../../../solvers/format/sketch.ts";
import { BoardView } from "../../board/view.ts";
import { type Child, el, type Properties } from "../../dom.ts";
import { checked, unchecked } from "../model/editing.ts";
import type { Pack } from "../model/pack.ts";
import type { Solver } from "../solver/worker.ts";

export const MODES = ["play", "edit", "watch"] as const;
export type Mode = typeof MODES[number];

/** A level, a mode or both. */
export type Destination = { id?: string; mode?: Mode };

/** What the screens and dialogs are given. */
export interface AppServices {
  readonly pack: Pack;
  /** The page's own script. */
  readonly script: string;
  /** Three workers, so that a slow question holds up no quick one. */
  readonly solvers: Readonly<Record<"figures" | "help" | "list", Solver>>;
  go(to: Destination): void;
  /** Is told that the open level's draft has changed. */
  edited(): void;
  /** Opens a link's level, or else says why not. */
  openLink(link: string): string | undefined;
}

/** One mode's view of one level. It lives until either changes. */
export interface Screen {
  readonly element: HTMLElement;
  /** Returns whether it used the key. */
  onKey?(event: KeyboardEvent): boolean | void;
  /** Catches up with another tab. Returns false to be made anew. */
  follow?(): boolean;
  leave?(): void;
}

/** A screen's element: figures above the board, and a panel below or beside. */
export function layOut(
  top: Child,
  stage: HTMLElement,
  ...panel: Child[]
): HTMLElement {
  return el(
    "main",
    "screen",
    el("div", "top", top),
    stage,
    el("div", "panel", ...panel),
  );
}

/** A board in the place that a screen keeps for it. */
export function boardArea(properties?: Properties<"div">): BoardView {
  const element = el("div", { ...properties, className: "stage" });
  // Even where nothing scrolls, Chromium takes a flick for a fling, and then
  // swallows the next tap as the one that stops it.
  element.addEventListener("touchmove", (event) => {
    const scrolls = getComputedStyle(element).touchAction !== "none";
    if (!scrolls && event.cancelable) event.preventDefault();
  }, { passive: false });
  return new BoardView(element);
}

/** A draft as it is drawn. Only a valid one's rules can say what pieces it has. */
export function lookOf(
  puzzle: Puzzle,
  draft: LevelData,
): { board: Board; frame?: Frame } {
  const level = typeof puzzle.pieces === "function" && checked(puzzle, draft);
  try {
    const space = level && !isFlaw(level) && new StateSpace(level);
    if (space) {
      return { board: boardOf(space), frame: piecesFrame(space, space.start) };
    }
  } catch { /* The screens that run the rules say what is wrong with them. */ }
  return { board: typedBoard(unchecked(puzzle, draft)) };
}

/** -1 if the key asks for undo, 1 for redo, and otherwise 0. */
export function historyStep({ key, shiftKey }: KeyboardEvent): number {
  if (/^y$/i.test(key) || /^z$/i.test(key) && shiftKey) return 1;
  return /^(z|backspace)$/i.test(key) ? -1 : 0;
}

export function isPlain(event: KeyboardEvent): boolean {
  return !event.ctrlKey && !event.metaKey;
}
