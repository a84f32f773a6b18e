import type { Tile } from "../solvers/engine/types.ts";
import * as art from "./art.ts";
import {
  type Board,
  CELL,
  characterOf,
  type Home,
  isSolid,
  type PlacedPiece,
  type Spot,
  spotOf,
  tilesIn,
  twinsOf,
} from "./board.ts";
import { label, moved, tag, wellFormed } from "./markup.ts";
import { FLOOR, tinted, TINTS } from "./palette.ts";

const LETTER_COLOUR = "#2a6f9e";
const SLAB_COLOUR = "#e9c58b";
/** A tile that a map has no more of than this is a landmark on it. */
const MOST_LANDMARKS = 24;

function own<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

function hashOf(text: string): number {
  let hash = 7;
  for (const unit of text) hash = (hash * 131 + unit.codePointAt(0)!) % 2 ** 40;
  return hash;
}

/** A stock tile's drawing, in its tint if it has one. */
function stockArt(tile: Tile): string | undefined {
  const { tint, name } = tinted(tile);
  const stock = art.STOCK[name];
  return stock && tag("g", { color: tint ?? stock.colour }, stock.shapes);
}

/** Equal ids mean equal markup, in any picture on a page. */
function idOf(markup: string): string {
  const name = Object.keys(art.STOCK).find((one) => stockArt(one) === markup);
  return name ? `tile_${name}` : `t${hashOf(markup).toString(36)}`;
}

/** The look of a tile that has no art. */
function lettered(tile: Tile, character: string): string {
  const colour = tinted(tile).tint ?? LETTER_COLOUR;
  const wash = { rx: 4, fill: colour, "fill-opacity": 0.2, stroke: colour };
  return art.plate(3, { rx: 4, fill: FLOOR }) + art.plate(3, wash) +
    label(character, { x: 12, y: 16.5, ...art.lettering(13, "middle") });
}

function hatching(name: string): string {
  const stroke = Object.values(TINTS)[hashOf(name) % 7];
  const d = "M0 8l8-8M0 16L16 0M0 24L24 0M8 24L24 8M16 24l8-8";
  return tag("path", { d, stroke, opacity: 0.7 });
}

function paintOf({ tile, colour }: Home): string {
  const { tint, name } = tinted(tile);
  if (colour) return own(TINTS, colour) ?? colour;
  return tint ?? art.STOCK[name]?.colour ?? SLAB_COLOUR;
}

/** Whether a piece looks just as its tile does. */
export function isPlain({ cells, label, colour }: PlacedPiece): boolean {
  return cells.length === 1 && label === undefined && !colour;
}

/** Draws one board's tiles, and remembers which to define. */
export class Tileset {
  /** The id of each thing that has been drawn, and each id's definition. */
  private readonly ids: Map<string, string> = new Map();
  private readonly defined: Map<string, string> = new Map();
  private readonly twins: ReadonlySet<string>;
  private knownLandmarks: readonly number[] | undefined;

  constructor(readonly board: Board) {
    this.twins = twinsOf(board);
  }

  /** A tile, `zoom` times its usual size. It shows a `character` that has a twin. */
  at(tile: Tile, spot: Spot, zoom = 1, character = ""): string {
    const twin = this.isTwin(tile, character) ? character : "";
    const key = twin ? `${tile} on ${twin}` : tile;
    return this.use(key, spot, zoom, () => this.drawTile(tile, twin));
  }

  /** A piece, with its first cell on a spot. Of a chain, only the head goes there. */
  piece(piece: PlacedPiece, spot: Spot, zoom = 1): string {
    const { tile, cells, label, colour, isChain } = piece;
    if (!isChain && isPlain(piece)) return this.at(tile, spot, zoom);
    const spots = cells.map((cell) => spotOf(this.board, cell));
    if (isChain) {
      return art.chain(spots.with(0, spot), paintOf(piece), this.custom(tile));
    }
    const [[left, top]] = spots;
    const shape = spots.map(([x, y]): Spot => [x - left, y - top]);
    const key = JSON.stringify([tile, label, colour, shape]);
    const draw = (): string =>
      this.drawBody(piece, shape) + (label ? art.nameplate(shape, label) : "");
    return this.use(key, spot, cells.length === 1 ? zoom : 1, draw);
  }

  /** A home. One whose tile has no art looks like a target. */
  home(home: Home, spot: Spot, zoom = 1): string {
    if (home.side === undefined) {
      const tile = this.artOf(home.tile) === undefined ? "target" : home.tile;
      return this.piece({ ...home, tile, cells: [0] }, spot, zoom);
    }
    const markup = art.gate(home.side, paintOf(home));
    return this.use(markup, spot, zoom, () => markup);
  }

  /** An overlay's mark: the art of that name, or else a hatching. */
  overlay(name: string, spot: Spot): string {
    const draw = (): string =>
      this.artOf(name) === undefined ? hatching(name) : this.drawTile(name);
    return this.use(`overlay ${name}`, spot, 1, draw);
  }

  /** Whether this tile is the character's top one, and another's too. */
  isTwin(tile: Tile, character: string): boolean {
    return this.twins.has(character) &&
      this.board.legend[character][0] === tile;
  }

  /** Whether a tile may hide the whole of its cell. */
  fills(tile: Tile): boolean {
    return Object.hasOwn(this.board.art, tile) ||
      art.STOCK[tinted(tile).name]?.fills;
  }

  /** The `<defs>` that all markup so far needs. A tile has its own, to show its end. */
  definitions(): string {
    return [...this.defined.values()].join("");
  }

  /** The cells to keep large enough to find, however small the map is drawn. */
  get landmarks(): readonly number[] {
    return this.knownLandmarks ??= landmarksOf(this.board);
  }

  /** A copy of the drawing under a key, which is drawn only the first time. */
  private use(
    key: string,
    spot: Spot,
    zoom: number,
    draw: () => string,
  ): string {
    let id = this.ids.get(key);
    if (!id) {
      const markup = draw();
      this.ids.set(key, id = idOf(markup));
      this.defined.set(id, tag("defs", {}, tag("g", { id }, markup)));
    }
    const href = `#${id}`;
    const [x, y] = spot.map((at) => (at - (zoom - 1) / 2) * CELL);
    if (zoom === 1) return tag("use", { href, x, y });
    return moved(x, y, tag("use", { href }), zoom);
  }

  /** The puzzle's own drawing of a tile. */
  private custom(tile: Tile): string | undefined {
    const markup = own(this.board.art, tile);
    return markup === undefined ? markup : wellFormed(String(markup));
  }

  /** The puzzle's or the stock drawing, with no character on it. */
  private artOf(tile: Tile): string | undefined {
    return this.custom(tile) ?? stockArt(tile);
  }

  private drawTile(tile: Tile, twin = ""): string {
    const markup = this.artOf(tile) ?? (twin && tile === "floor" ? "" : null);
    const character = twin || characterOf(this.board, tile);
    if (markup === null) return lettered(tile, character);
    // Rules that speak of an "exit B" need a B on the board.
    const called = / ([A-Z])$/.exec(own(this.board.names, tile) ?? "")?.[1];
    // The letter tells tints apart for those who cannot.
    const isTinted = tinted(tile).tint && this.custom(tile) === undefined;
    const letter = twin || called || isTinted && character;
    return letter ? markup + art.cornerLabel(letter) : markup;
  }

  private drawBody(piece: PlacedPiece, shape: readonly Spot[]): string {
    const [{ name }, color] = [tinted(piece.tile), paintOf(piece)];
    const stock = shape.length === 1 ? art.STOCK[name]?.shapes : undefined;
    const each = this.custom(piece.tile) ?? stock;
    if (each === undefined) {
      return name === "car" && art.car(shape, color) || art.slab(shape, color);
    }
    const copies = shape.map(([x, y]) => moved(x * CELL, y * CELL, each));
    return tag("g", { color }, copies.join(""));
  }
}

/** The ends, the marks, the homes and the cells of rare characters, but no wall. */
function landmarksOf(board: Board): number[] {
  const homes = Object.keys(board.homes).slice(0, MOST_LANDMARKS).map(Number);
  const found = [board.start, board.goal, ...board.marks, ...homes];
  for (const character of Object.keys(board.legend)) {
    const cells: number[] = [];
    let cell = board.cells.indexOf(character);
    while (cell >= 0 && cells.push(cell) <= MOST_LANDMARKS) {
      cell = board.cells.indexOf(character, cell + 1);
    }
    if (cells.length <= MOST_LANDMARKS) found.push(...cells);
  }
  return [...new Set(found)]
    .filter((cell) => cell >= 0 && !isSolid(board, ...tilesIn(board, cell)));
}
