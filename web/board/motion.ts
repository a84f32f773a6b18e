/// <reference lib="dom" />
// Where things are, part of the way through a move.
import {
  type Board,
  type Frame,
  type Spot,
  spotBetween,
  spotOf,
} from "../../render/board.ts";
import {
  otherPieces,
  playerCells,
  type Pose,
  poseOf,
  shiftsBetween,
} from "../../render/pieces.ts";

/** The pose at each time from 0 to 1. */
type Motion = (time: number) => Pose;

function along(board: Board, cells: readonly number[], time: number): Spot {
  const reach = time * (cells.length - 1);
  const from = spotOf(board, cells[Math.floor(reach)]);
  return spotBetween(from, spotOf(board, cells[Math.ceil(reach)]), reach % 1);
}

/** The player takes its route; a player of several cells, and pieces, go straight. */
export function moveMotion(
  board: Board,
  [before, after]: readonly [Frame, Frame],
  route: readonly number[],
): Motion {
  const [from, to] = [playerCells(board, before), playerCells(board, after)];
  const parts = Math.max(from.length, to.length);
  const ways = parts === 1 ? [[before.cell, ...route]] : Array.from(
    { length: parts },
    (_, part) => [from[part] ?? from.at(-1), to[part] ?? to.at(-1)],
  );
  const shifts = new Map(
    shiftsBetween(board, before, after).map((shift) => [shift.was, shift]),
  );
  const pieces = otherPieces(board, before).map((was) => {
    const { piece = was, to = was.cells[0] } = shifts.get(was) ?? {};
    // A chain takes its new shape at once, and its head goes on ahead.
    return { piece: piece.isChain ? piece : was, way: [was.cells[0], to] };
  });
  return (time) => ({
    player: ways.map((way) => along(board, way, time)),
    pieces: pieces.map(({ piece, way }) => [piece, along(board, way, time)]),
  });
}

/** The player sets out on a route that fails short of its last cell, and returns. */
export function bumpMotion(
  board: Board,
  frame: Frame,
  route: readonly number[],
): Motion {
  const { player, pieces } = poseOf(board, frame);
  const [homeX, homeY] = spotOf(board, frame.cell);
  const reach = route.length > 1 ? 1 : 0.3;
  const shaking = route.length === 1 ? 0 : 0.12;
  return (time) => {
    const out = Math.min(1, time / 0.55, (1 - time) / 0.3);
    const [x, y] = along(board, [frame.cell, ...route], out * reach);
    const shake = shaking * out * Math.sin(time * 8 * Math.PI);
    const [dx, dy] = [x - homeX + shake, y - homeY];
    return { player: player.map(([x, y]) => [x + dx, y + dy]), pieces };
  };
}

/** A step is brisk, and even the longest slide is over in well under a second. */
export function millisecondsFor({ length }: readonly number[]): number {
  // With no player there is no route, and the pieces still need time to be seen.
  return Math.min(650, 50 + 80 * Math.sqrt(length || 2));
}

export function prefersCalm(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Runs one animation at a time. */
export class Animator {
  private ending: (() => void) | undefined;

  /** Calls `draw` with the milliseconds gone, then `end`: at once if motion is unwanted. */
  play(
    milliseconds: number,
    draw: (elapsed: number) => void,
    end: () => void,
  ): Promise<void> {
    this.finish();
    return new Promise((resolve) => {
      const began = performance.now();
      let request = 0;
      const finish = this.ending = (): void => {
        cancelAnimationFrame(request);
        this.ending = undefined;
        end();
        resolve();
      };
      const tick = (): void => {
        const elapsed = performance.now() - began;
        if (elapsed >= milliseconds || prefersCalm()) return finish();
        draw(elapsed);
        request = requestAnimationFrame(tick);
      };
      tick();
    });
  }

  /** Skips to the end of the animation under way, if there is one. */
  finish(): void {
    this.ending?.();
  }
}
