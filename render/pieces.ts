// The player and whatever else moves.
import { groupBy } from "../solvers/engine/text.ts";
import {
  type Board,
  distance,
  type Frame,
  type PlacedPiece,
  type Spot,
  spotOf,
} from "./board.ts";

/** What one move did to a piece's first cell. A cell of -1 is off the board. */
export interface Shift {
  /** The piece as it ends or, if it has gone, as it was. */
  readonly piece: PlacedPiece;
  readonly from: number;
  readonly to: number;
  /** The piece as it was, unless it has come or gone. */
  readonly was?: PlacedPiece;
}

/** The cell that an arrow leaves, and the one that it points to. */
export type Way = readonly number[];

/** The player and the pieces, on their cells or between them. */
export interface Pose {
  readonly player: readonly Spot[];
  /** Each with the spot of its first cell. */
  readonly pieces: readonly (readonly [PlacedPiece, Spot])[];
}

/** With more pieces than this on the move, they pair in order, not by distance. */
const MOST_PAIRED = 40;

/** The map as it was typed, for when there are no rules to ask. */
export function typedFrame({ start, pieces }: Board): Frame {
  return { cell: start, scene: { pieces } };
}

/** The cells that the player covers, in reading order. */
export function playerCells(board: Board, { cell, scene }: Frame): number[] {
  const parts = scene.pieces.flatMap(({ tile, cells }) =>
    tile === board.player ? cells : []
  );
  const cells = new Set([cell, ...parts].filter((cell) => cell >= 0));
  return [...cells].sort((a, b) => a - b);
}

/** The pieces that are not the player. */
export function otherPieces(board: Board, { scene }: Frame): PlacedPiece[] {
  return scene.pieces.filter(({ tile }) => tile !== board.player);
}

export function poseOf(board: Board, frame: Frame): Pose {
  const at = (cell: number): Spot => spotOf(board, cell);
  return {
    player: playerCells(board, frame).map(at),
    pieces: otherPieces(board, frame).map((one) => [one, at(one.cells[0])]),
  };
}

/** Equal for pieces that nothing but their places tells apart. */
export function kindOf({ tile, label, colour }: PlacedPiece): string {
  return JSON.stringify([tile, label, colour]);
}

/** Equal for pieces whose cells differ only by a slide. */
export function shapeOf({ cells }: PlacedPiece): string {
  return cells.map((cell) => cell - cells[0]).join();
}

/** The pieces that moved, came or went between two frames. */
export function shiftsBetween(
  board: Board,
  before: Frame,
  after: Frame,
): Shift[] {
  const nameOf = (one: PlacedPiece): string => `${one.cells} ${kindOf(one)}`;
  const lacking = (frame: Frame, other: Frame): PlacedPiece[] => {
    const kept = new Set(otherPieces(board, other).map(nameOf));
    return otherPieces(board, frame).filter((one) => !kept.has(nameOf(one)));
  };
  const farthestFirst = (pieces: PlacedPiece[], from: number): void => {
    const away = ({ cells: [cell] }: PlacedPiece): number =>
      distance(board, from, cell);
    pieces.sort((a, b) => away(b) - away(a));
  };
  const come = lacking(after, before);
  const arrivals = groupBy(come, kindOf);
  const gone = lacking(before, after).reverse();
  // Where one peg jumps another, it is the farther one that has moved.
  if (come.length === 1) farthestFirst(gone, come[0].cells[0]);
  const shifts = gone.map((piece): Shift => {
    const [from] = piece.cells;
    const choices = arrivals.get(kindOf(piece)) ?? [];
    if (choices.length <= MOST_PAIRED) farthestFirst(choices, from);
    // A press puts some lights out and others on, and none of them has moved.
    const isSwitched = after.tapped !== undefined && !piece.label &&
      !piece.isChain && gone.length + come.length > 2;
    const arrival = isSwitched ? undefined : choices.pop();
    if (!arrival) return { piece, from, to: -1 };
    return { piece: arrival, from, to: arrival.cells[0], was: piece };
  });
  for (const piece of [...arrivals.values()].flat()) {
    shifts.push({ piece, from: -1, to: piece.cells[0] });
  }
  return shifts;
}

/** How a piece went: by its front if it kept its shape, and otherwise by its head. */
export function wayOf(was: PlacedPiece, now: PlacedPiece): Way {
  const [from, to] = [was, now].map(({ head, cells }) => head ?? cells[0]);
  const by = now.cells[0] - was.cells[0];
  if (!now.isChain && shapeOf(was) === shapeOf(now)) {
    const front = was.cells.at(by > 0 ? -1 : 0)!;
    return [front, front + by];
  }
  if (from !== to) return [from, to];
  return [
    was.cells.find((cell) => !now.cells.includes(cell)) ?? from,
    now.cells.find((cell) => !was.cells.includes(cell)) ?? to,
  ];
}

export function waysOf(shifts: readonly Shift[]): Way[] {
  return shifts.flatMap(({ was, piece }) => was ? [wayOf(was, piece)] : []);
}
