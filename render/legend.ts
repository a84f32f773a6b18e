// What a legend lists, for the SVG and the pages alike.
import type { Tile } from "../solvers/engine/types.ts";
import { plate } from "./art.ts";
import {
  type Board,
  type BoardScene,
  isSolid,
  isTyped,
  type Spot,
  spotOf,
  tileName,
  tilesIn,
} from "./board.ts";
import { moved, tag } from "./markup.ts";
import { GHOST_OPACITY, groundIn, isUsual, SHRUNK } from "./painter.ts";
import { DANGER, DISTANT, TINTS } from "./palette.ts";
import { isPlain, type Tileset } from "./tiles.ts";

/** A name, and its icon on a 24 × 24 square. */
export interface LegendEntry {
  readonly icon: string;
  readonly name: string;
}

const ORIGIN: Spot = [0, 0];
const SIGNS: readonly Tile[] = ["up", "down", "left", "right"];

function swatch(fill: string): string {
  return plate(2, { rx: 3, fill });
}

/** The tiles that are on the map or come onto it, in the legend's order. */
function tilesOn(board: Board, scenes: readonly BoardScene[]): Set<Tile> {
  const tiles = new Set([
    ...board.hasPlayer ? [board.player] : [],
    ...[board.start, board.goal].filter((cell) => cell >= 0)
      .flatMap((cell) => tilesIn(board, cell)),
    ...Object.keys(board.legend).filter((cell) => board.cells.includes(cell))
      .flatMap((cell) => board.legend[cell]),
    ...Object.values(board.homes).map(({ tile }) => tile),
    ...scenes.flatMap(({ pieces }) => pieces.map(({ tile }) => tile)),
  ]);
  tiles.delete("floor");
  return tiles;
}

/** A tile as it looks somewhere on the map. */
function sampleOf(tiles: Tileset, tile: Tile, scene?: BoardScene): string {
  const { legend, cells, player, homes } = tiles.board;
  const home = Object.values(homes).find((home) => home.tile === tile);
  if (home) return tiles.home({ ...home, label: "" }, ORIGIN);
  const piece = scene?.pieces.findLast((one) =>
    one.tile === tile && tile !== player
  );
  if (piece?.isChain) return tiles.piece({ ...piece, cells: [0] }, ORIGIN);
  if (piece && !isPlain(piece)) {
    const spots = piece.cells.map((cell) => spotOf(tiles.board, cell));
    const [xs, ys] = [0, 1].map((axis) => spots.map((spot) => spot[axis]));
    const [cols, rows] = [xs, ys].map((all) =>
      Math.max(...all) - Math.min(...all) + 1
    );
    const side = Math.max(cols, rows);
    const left = xs[0] - Math.min(...xs) + (side - cols) / 2;
    const corner: Spot = [left, (side - rows) / 2];
    return moved(0, 0, tiles.piece({ ...piece, label: "" }, corner), 1 / side);
  }
  const twin = Object.keys(legend).find((character) =>
    tiles.isTwin(tile, character) && cells.includes(character)
  );
  return tiles.at(tile, ORIGIN, 1, twin);
}

/** What a legend lists beside the tiles. */
export interface LegendOptions {
  /** Whether the map is drawn in plain colours. */
  readonly distant?: boolean;
  /** Whether a wall has a search layer's colour, as `opensWalls` tells. */
  readonly hasOpenedWall?: boolean;
  readonly more?: readonly LegendEntry[];
  /** Whether an illegal move is marked. */
  readonly hasFailure?: boolean;
}

/** Names all that these scenes show, each thing once. */
export function legendOf(
  tiles: Tileset,
  scenes: readonly BoardScene[],
  { distant, hasOpenedWall, more = [], hasFailure }: LegendOptions,
): LegendEntry[] {
  const { board } = tiles;
  const present = tilesOn(board, scenes);
  const icons = new Map<string, string>();
  const add = (name: string, icon: string): void => {
    if (!icons.has(name)) icons.set(name, icon);
  };
  const hasSigns = SIGNS.every((sign) =>
    isTyped(board, sign) && tileName(board, sign) === sign
  );
  const landmarks = distant ? tiles.landmarks : [];
  const rare = new Set(landmarks.flatMap((cell) => tilesIn(board, cell)));
  const specks = new Set<string>();
  for (const tile of present) {
    const isSign = hasSigns && SIGNS.includes(tile);
    const name = isSign ? "turning sign" : tileName(board, tile);
    const isGround = isTyped(board, tile) && !board.movers.includes(tile);
    if (!distant || !isGround || rare.has(tile)) {
      add(name, sampleOf(tiles, tile, scenes[0]));
    } else if (isSolid(board, tile)) add(name, swatch(DISTANT.wall));
    else specks.add(name);
  }
  if (specks.size > 0) add([...specks].join(", "), swatch(DISTANT.sign));
  const wall = tileName(board, "wall");
  for (const { faded = [], cleared = [], overlays = [] } of scenes) {
    for (const overlay of overlays) {
      const { name } = overlay;
      if (!distant) add(name, tiles.overlay(name, ORIGIN));
      else add(isUsual(board, overlay) ? `not ${name}` : name, swatch(DANGER));
    }
    if (distant) continue;
    for (const tile of faded.filter((tile) => present.has(tile))) {
      const sample = sampleOf(tiles, tile, scenes[0]);
      const icon = tag("g", { opacity: GHOST_OPACITY }, sample);
      add(`${tileName(board, tile)}, away`, icon);
    }
    if (cleared.some((cell) => groundIn(board, cell)[0] === "wall")) {
      add(`broken ${wall}`, tiles.at("rubble", ORIGIN));
    }
  }
  if (hasOpenedWall) {
    const icon = swatch(TINTS.green) + tiles.at("wall", ORIGIN, SHRUNK);
    add(`${wall}, gone in some states`, icon);
  }
  for (const { name, icon } of more) add(name, icon);
  if (hasFailure) add("illegal move", tiles.at("failure", ORIGIN));
  return [...icons].map(([name, icon]) => ({ name, icon }));
}

/** Whether a search has reached a cell that has a wall, other than those `cleared`. */
export function opensWalls(
  board: Board,
  heat: Float64Array,
  cleared?: readonly number[],
): boolean {
  const gone = new Set(cleared);
  return heat.some((value, cell) =>
    value >= 0 && !gone.has(cell) && tilesIn(board, cell).includes("wall")
  );
}
