import type { HTMLAttributes, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Marks } from "../../board/surface.ts";
import { BoardView } from "../../board/view.ts";
import type { Look } from "../model/editing.ts";

interface BoardProps extends HTMLAttributes<HTMLDivElement> {
  readonly look: Look;
  readonly marks?: Marks;
  /** Is given the view, for pointers to ask where they are. */
  readonly view?: RefObject<BoardView | null>;
  /** Brings a frame on the board, in place of a jump to it. */
  readonly enter?: (view: BoardView) => void;
  /** Makes it enter again when it changes, as the frame does. */
  readonly cause?: unknown;
}

/** A live board. With no `view` it is a thumbnail. */
export function BoardArea(props: BoardProps): VNode {
  const { look: { board, frame }, marks, view, enter, cause, ...rest } = props;
  const [host, own] = [useRef<HTMLDivElement>(null), useRef<BoardView>(null)];
  const live = view ?? own;
  useLayoutEffect(() => {
    live.current ??= new BoardView(host.current!, view ? "full" : "thumbnail");
    live.current.setBoard(board);
  }, [board]);
  useLayoutEffect(() => {
    if (enter) enter(live.current!);
    else live.current!.show(frame, { follow: false });
  }, [frame, cause]);
  useLayoutEffect(() => marks && live.current!.setMarks(marks));
  // Even where nothing scrolls, Chromium takes a flick for a fling, and then
  // swallows the next tap as the one that stops it.
  const stopFling = (event: TouchEvent): void => {
    const scrolls = getComputedStyle(host.current!).touchAction !== "none";
    if (!scrolls && event.cancelable) event.preventDefault();
  };
  const area = view && { class: "stage", onTouchMove: stopFling };
  return <div ref={host} {...area} {...rest} />;
}
