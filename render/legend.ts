// What a legend lists, for the SVG and the pages alike.
import type { Tile } from "../solvers/engine/types.ts";
import {
  type Board,
  type BoardScene,
  isSolid,
  type Spot,
  spotOf,
  tileName,
  tilesIn,
} from "./board.ts";
import { GHOST_OPACITY, groundIn, isUsual, SHRUNK } from "./ground.ts";
import { moved, tag } from "./markup.ts";
import { DANGER, DISTANT_SIGN, DISTANT_WALL, TINTS } from "./palette.ts";
import type { Tileset } from "./tiles.ts";

/** A name, and its icon on a 24 × 24 square. */
export interface Entry {
  readonly icon: string;
  readonly name: string;
}

const ORIGIN: Spot = [0, 0];
const SIGNS: readonly Tile[] = ["up", "down", "left", "right"];

function swatch(fill: string, name: string): Entry {
  const icon = tag("rect", { x: 2, y: 2, width: 20, height: 20, rx: 3, fill });
  return { icon, name };
}

/** The tiles that are on the map or come onto it, in the legend's order. */
function tilesOn(board: Board, scenes: readonly BoardScene[]): Set<Tile> {
  const typed = Object.keys(board.legend)
    .filter((character) => board.cells.includes(character))
    .flatMap((character) => board.legend[character]);
  const ends = [board.start, board.goal].flatMap((cell) =>
    cell < 0 ? [] : tilesIn(board, cell)
  );
  const tiles = new Set([
    ...board.hasPlayer ? [board.player] : [],
    ...ends,
    ...typed,
  ]);
  for (const { pieces } of scenes) {
    for (const { tile } of pieces) tiles.add(tile);
  }
  tiles.delete("floor");
  return tiles;
}

/** A tile as it looks somewhere on the map. */
function sampleOf(
  tiles: Tileset,
  tile: Tile,
  scenes: readonly BoardScene[],
): string {
  const { legend, cells, player } = tiles.board;
  const piece = tile !== player &&
    scenes[0]?.pieces.findLast((piece) => piece.tile === tile);
  if (
    piece &&
    (piece.label !== undefined || piece.colour || piece.cells.length > 1)
  ) {
    const spots = piece.cells.map((cell) => spotOf(tiles.board, cell));
    const [xs, ys] = [0, 1].map((axis) => spots.map((spot) => spot[axis]));
    const [cols, rows] = [xs, ys].map((all) =>
      Math.max(...all) - Math.min(...all) + 1
    );
    const side = Math.max(cols, rows);
    const corner: Spot = [
      xs[0] - Math.min(...xs) + (side - cols) / 2,
      (side - rows) / 2,
    ];
    return moved(0, 0, tiles.piece({ ...piece, label: "" }, corner), 1 / side);
  }
  const twin = Object.keys(legend).find((character) =>
    tiles.isTwin(tile, character) && cells.includes(character)
  );
  return tiles.typed(tile, twin ?? "", ORIGIN);
}

/** Names all that these scenes show, each thing once. */
export function legendOf(
  tiles: Tileset,
  scenes: readonly BoardScene[],
  distant = false,
): Entry[] {
  const { board } = tiles;
  const present = tilesOn(board, scenes);
  const icons = new Map<string, string>();
  const add = ({ name, icon }: Entry): void => {
    if (!icons.has(name)) icons.set(name, icon);
  };
  const hasSigns = SIGNS.every((sign) =>
    Object.values(board.legend).some((stack) => stack.includes(sign)) &&
    tileName(board, sign) === sign
  );
  const rare = new Set(
    distant ? tiles.landmarks.flatMap((cell) => tilesIn(board, cell)) : [],
  );
  const specks = new Set<string>();
  for (const tile of present) {
    const isSign = hasSigns && SIGNS.includes(tile);
    const name = isSign ? "turning sign" : tileName(board, tile);
    const isGround = Object.values(board.legend).flat().includes(tile) &&
      !board.movers.includes(tile);
    if (!distant || !isGround || rare.has(tile)) {
      add({ name, icon: sampleOf(tiles, tile, scenes) });
    } else if (isSolid(board, tile)) add(swatch(DISTANT_WALL, name));
    else specks.add(name);
  }
  if (specks.size > 0) add(swatch(DISTANT_SIGN, [...specks].join(", ")));
  for (const { faded = [], cleared = [], overlays = [] } of scenes) {
    for (const overlay of overlays) {
      const { name } = overlay;
      if (!distant) add({ name, icon: tiles.overlay(name, ORIGIN) });
      else add(swatch(DANGER, isUsual(board, overlay) ? `not ${name}` : name));
    }
    if (distant) continue;
    for (const tile of faded.filter((tile) => present.has(tile))) {
      const icon = tag(
        "g",
        { opacity: GHOST_OPACITY },
        sampleOf(tiles, tile, scenes),
      );
      add({ name: `${tileName(board, tile)}, away`, icon });
    }
    if (cleared.some((cell) => groundIn(board, cell)[0] === "wall")) {
      const name = `broken ${tileName(board, "wall")}`;
      add({ name, icon: tiles.at("rubble", ORIGIN) });
    }
  }
  return [...icons].map(([name, icon]) => ({ name, icon }));
}

export function failureEntry(tiles: Tileset): Entry {
  return { icon: tiles.at("failure", ORIGIN), name: "illegal move" };
}

/** Whether a search has reached a cell where the scene has a wall. */
export function opensWalls(
  board: Board,
  heat: ArrayLike<number>,
  { cleared }: BoardScene,
): boolean {
  const gone = new Set(cleared);
  return Array.from(heat).some((value, cell) =>
    value >= 0 && !gone.has(cell) && tilesIn(board, cell).includes("wall")
  );
}

export function openedWall(tiles: Tileset): Entry {
  const { icon, name } = swatch(
    TINTS.green,
    `${tileName(tiles.board, "wall")}, gone in some states`,
  );
  return { icon: icon + tiles.at("wall", ORIGIN, SHRUNK), name };
}
