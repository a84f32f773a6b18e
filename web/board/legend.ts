// Legends and icons as HTML, which wraps on a phone where an SVG would shrink.
import { edgesOf } from "../../render/art.ts";
import {
  type Board,
  type BoardScene,
  CELL,
  type PlacedPiece,
} from "../../render/board.ts";
import { legendOf, type LegendOptions } from "../../render/legend.ts";
import { escaped, line, tag } from "../../render/markup.ts";
import { INK } from "../../render/palette.ts";
import type { LayerScale } from "../../render/scale.ts";
import { Tileset } from "../../render/tiles.ts";
import type { Tile } from "../../solvers/engine/types.ts";

/** An icon comes with its tiles' definitions, so that it can stand anywhere in a page. */
function framed(markup: string, tiles?: Tileset): string {
  const frame = { class: "icon", viewBox: `0 0 ${CELL} ${CELL}` };
  const inner = `${tiles?.definitions() ?? ""}${markup} `;
  return tag("svg", { ...frame, "aria-hidden": "true" }, inner);
}

/** A piece of one cell, with its label. */
export function pieceIcon(board: Board, piece: PlacedPiece): string {
  const tiles = new Tileset(board);
  return framed(tiles.piece(piece, [0, 0]), tiles);
}

export function tileIcon(board: Board, name: Tile): string {
  const tile = name === "player" ? board.player : name;
  return pieceIcon(board, { tile, cells: [0] });
}

/** How a cell typed as this character looks before the first move. */
export function cellIcon(board: Board, character: string): string {
  const tiles = new Tileset(board);
  const art = (board.legend[character] ?? []).filter((tile) =>
    tile !== "floor" || board.art.floor || tiles.isTwin(tile, character)
  ).map((tile) => tile === "start" ? board.player : tile)
    .reverse().map((tile) => tiles.at(tile, [0, 0], 1, character));
  const walls = edgesOf(board.walls?.[character] ?? 0, [0, 0]);
  return framed(art.join("") + (walls && line(walls, INK, 6)), tiles);
}

/** Names the map's tiles and all that the scenes add. */
export function htmlLegend(
  board: Board,
  scenes: readonly BoardScene[] = [],
  options: LegendOptions = {},
): string {
  const tiles = new Tileset(board);
  const items = legendOf(tiles, scenes, options).map(({ icon, name }, i) =>
    `<li>${framed(icon, i === 0 ? tiles : undefined)}${escaped(name)}</li>`
  );
  return `<ul class="legend">${items.join("")}</ul>`;
}

export function htmlScale(scale: LayerScale, caption: string): string {
  const bands = scale.colours.map((colour, band) =>
    `<li style="border-color:${colour}">${scale.labelOf(band)}</li>`
  );
  // Long numbers have room only under every fourth colour.
  const sparse = scale.layerCount > 1000 ? " sparse" : "";
  const list = `<ol>${bands.join("")}</ol>`;
  return `<div class="scale${sparse}">${escaped(caption)}${list}</div>`;
}
