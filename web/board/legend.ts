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
import { INK, type LayerScale } from "../../render/palette.ts";
import { Tileset } from "../../render/tiles.ts";
import type { Tile } from "../../solvers/engine/types.ts";

function framed(markup: string): string {
  const frame = { class: "icon", viewBox: `0 0 ${CELL} ${CELL}` };
  return tag("svg", { ...frame, "aria-hidden": "true" }, markup + " ");
}

// Each icon defines its own tiles, so that it can stand anywhere in a page.

function stackIcon(board: Board, stack: Tile[], character = ""): string {
  const tiles = new Tileset(board, { inPage: true });
  const art = stack.filter((tile) =>
    tile !== "floor" || board.art.floor || tiles.isTwin(tile, character)
  ).reverse().map((tile) => tiles.typed(tile, character, [0, 0]));
  const walls = edgesOf(board.walls?.[character] ?? 0, [0, 0]);
  return framed(
    tiles.definitions() + art.join("") + (walls && line(walls, INK, 6)),
  );
}

export function tileIcon(board: Board, tile: Tile): string {
  return stackIcon(board, [tile === "player" ? board.player : tile]);
}

/** How a cell typed as this character looks before the first move. */
export function cellIcon(board: Board, character: string): string {
  const stack = (board.legend[character] ?? [])
    .map((tile) => tile === "start" ? board.player : tile);
  return stackIcon(board, stack, character);
}

/** A piece of one cell, with its label. */
export function pieceIcon(board: Board, piece: PlacedPiece): string {
  const tiles = new Tileset(board, { inPage: true });
  const art = tiles.piece(piece, [0, 0]);
  return framed(tiles.definitions() + art);
}

/** Names the map's tiles and all that the scenes add. */
export function htmlLegend(
  board: Board,
  scenes: readonly BoardScene[] = [],
  options: LegendOptions = {},
): string {
  const tiles = new Tileset(board, { inPage: true });
  const items = legendOf(tiles, scenes, options).map((entry, i) => {
    const definitions = i === 0 ? tiles.definitions() : "";
    return `<li>${framed(definitions + entry.icon)}${escaped(entry.name)}</li>`;
  });
  return `<ul class="legend">${items.join("")}</ul>`;
}

export function htmlScale(scale: LayerScale, caption: string): string {
  const bands = scale.colours.map((colour, band) =>
    `<li style="border-color:${colour}">${scale.labelOf(band)}</li>`
  );
  // Long numbers have room only under every fourth colour.
  const sparse = scale.layerCount > 1000 ? " sparse" : "";
  return `<div class="scale${sparse}">${escaped(caption)}<ol>${
    bands.join("")
  }</ol></div>`;
}
