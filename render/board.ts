// A map as plain data, and its geometry. Pages draw from this with no engine.
import { groupBy } from "../solvers/engine/text.ts";
import type { Piece, Scene, Tile } from "../solvers/engine/types.ts";
import { roundInterval } from "./markup.ts";

/** All that it takes to draw a map, valid or not. It survives JSON. */
export interface Board {
  /** The rows of all floors together. */
  readonly rows: number;
  readonly cols: number;
  readonly floors: number;
  /** One character for each cell, row by row. */
  readonly cells: string;
  /** The tiles that each character stands for, from the top down. */
  readonly legend: Readonly<Record<string, readonly Tile[]>>;
  /** These two may be on cells whose characters do not say so. */
  readonly start: number;
  readonly goal: number;
  /** Cells that messages cite by number. */
  readonly marks: readonly number[];
  readonly names: Readonly<Record<string, string>>;
  readonly art: Readonly<Record<string, string>>;
  /** The tile that plays the part of walls. */
  readonly obstacle: Tile;
  readonly hasPlayer: boolean;
  /** The tile that the player looks like. */
  readonly player: Tile;
  /** Tiles that are drawn where a scene has them, not where they were typed. */
  readonly movers: readonly Tile[];
  /** The pieces, where the level has them. */
  readonly pieces: readonly PlacedPiece[];
  /** By cell, the places to reach that a tile alone would not show. */
  readonly homes: Readonly<Record<number, Home>>;
  /** By character, a bit for each of `SIDES` that has a wall. */
  readonly walls?: Readonly<Record<string, number>>;
}

/** Where a piece must get to, in that piece's colour. */
export interface Home extends Pick<Piece, "tile" | "label" | "colour"> {
  /** For an exit, which of the cell's `SIDES` it is. */
  readonly side?: number;
}

/** A piece with the cells that it covers: in reading order, or from a chain's head. */
export interface PlacedPiece extends Pick<Piece, "tile" | "label" | "colour"> {
  readonly cells: readonly number[];
  /** Of several cells, the one to follow when the piece changes its shape. */
  readonly head?: number;
  readonly isChain?: boolean;
}

/** How the board differs from the typed map. */
export interface BoardScene extends Omit<Scene, "pieces"> {
  readonly pieces: readonly PlacedPiece[];
}

/** One moment on a board. */
export interface Frame {
  /** The player's cell, or -1 to draw no player. */
  readonly cell: number;
  readonly scene: BoardScene;
  /** The cell of the move that led here, if it belongs to one. */
  readonly tapped?: number;
}

/** A column and a row, from 0. Between cells they have fractions. */
export type Spot = readonly [x: number, y: number];

/** A rectangle of cells, without its right and bottom edges. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A cell's side, in the units that boards are drawn in. */
export const CELL = 24;

/** The neighbours up, down, left and right, each with its edge from the cell's corner. */
export const SIDES = [
  [0, -1, `h${CELL}`],
  [0, 1, `m0 ${CELL}h${CELL}`],
  [-1, 0, `v${CELL}`],
  [1, 0, `m${CELL} 0v${CELL}`],
] as const;

/** The middle of a spot, in the units that boards are drawn in. */
export function centreOf([x, y]: Spot): [number, number] {
  return [(x + 0.5) * CELL, (y + 0.5) * CELL];
}

/** Anything whose cells are numbered row by row. */
type Grid = Pick<Board, "cols">;

export function spotOf({ cols }: Grid, cell: number): Spot {
  return [cell % cols, Math.floor(cell / cols)];
}

/** The spot that is a share of the way from one to another. */
export function spotBetween(from: Spot, to: Spot, share: number): Spot {
  const [x, y] = from.map((at, axis) => at + (to[axis] - at) * share);
  return [x, y];
}

export function holds(area: Area, [x, y]: Spot): boolean {
  return x >= area.left && x < area.right && y >= area.top && y < area.bottom;
}

/** How many steps apart two cells are. */
export function distance(board: Grid, from: number, to: number): number {
  const [a, b] = [spotOf(board, from), spotOf(board, to)];
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}

/** What is typed in a cell, from the top down. */
export function tilesIn(board: Board, cell: number): readonly Tile[] {
  let tiles = board.legend[board.cells[cell]] ?? [];
  if (cell === board.goal && !tiles.includes("goal")) {
    tiles = [...tiles, "goal"];
  }
  if (cell === board.start && !tiles.includes("start")) {
    tiles = ["start", ...tiles];
  }
  return tiles;
}

/** Whether some character of the legend stands for a tile. */
export function isTyped({ legend }: Board, tile: Tile): boolean {
  return Object.values(legend).some((stack) => stack.includes(tile));
}

/** The one character that a tile is typed as, or else its initial. */
export function characterOf({ legend }: Board, tile: Tile): string {
  const [first, second] = Object.keys(legend)
    .filter((cell) => cell !== " " && legend[cell][0] === tile)
    .sort((a, b) => legend[a].length - legend[b].length);
  const isShared = second && legend[second].length === legend[first].length;
  return (isShared ? undefined : first) ?? [...tile][0] ?? "?";
}

/** The characters that share a tile with another, as in `a: "key", b: "key"`. */
export function twinsOf({ legend, movers, walls }: Board): ReadonlySet<string> {
  const staying = Object.keys(legend).filter((character) => {
    const [top] = legend[character];
    return top !== "start" && !movers.includes(top);
  });
  const kinds = groupBy(staying, (one) => `${legend[one][0]} ${walls?.[one]}`);
  const twins = [...kinds.values()].filter((kind) => kind.length > 1).flat();
  const blanks = legend["."]?.[0] === "floor" ? " ." : " ";
  return new Set(twins.filter((character) => !blanks.includes(character)));
}

/** The statement's word for a tile. */
export function tileName({ names }: Board, tile: Tile): string {
  const name = Object.hasOwn(names, tile) ? names[tile] : tile;
  // A format may call the start "player", but the empty start cell is still called
  // "start".
  return tile === "start" && name === "player" ? tile : name;
}

/** Whether any of these tiles is a wall, or the puzzle's own obstacle. */
export function isSolid({ obstacle }: Board, ...tiles: Tile[]): boolean {
  return tiles.some((tile) => [obstacle, "wall", "void"].includes(tile));
}

/** A row's or column's number, and its place among them from 0. */
export type Tick = readonly [index: number, text: string];

/** As many numbers as fit, of the indexes `from` up to `to`. Each floor starts anew. */
export function ticksOf(
  board: Board,
  axis: "row" | "column",
  [from, to]: readonly number[],
  pixels: number,
  room: number,
): Tick[] {
  const floors = axis === "row" ? board.floors : 1;
  const size = axis === "row" ? board.rows / floors : board.cols;
  const interval = roundInterval(room / pixels);
  const ticks: Tick[] = [];
  let last = -Infinity;
  for (let index = from; index < to; index++) {
    const number = index % size + 1;
    const isRound = number % interval === 0 || number === 1 && interval !== 2;
    if (!isRound || (index - last) * pixels < 0.75 * room) continue;
    const floor = floors > 1 ? `${Math.floor(index / size) + 1}:` : "";
    ticks.push([last = index, `${floor}${number}`]);
  }
  return ticks;
}

/** The pixels that the longest number on a board's ruler takes across. */
export function numberWidth(board: Board, axis: "row" | "column"): number {
  const { rows, cols, floors } = board;
  const lastRow = floors > 1 ? `${floors}:${rows / floors}` : rows;
  return 6 + 6 * String(axis === "row" ? lastRow : cols).length;
}
