import type { Tile } from "../solvers/engine/types.ts";
import { car, chain, gate, lettering, nameplate, slab, STOCK } from "./art.ts";
import {
  type Board,
  CELL,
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

/** A tile's drawing. Equal ids mean equal markup, in any picture on a page. */
interface Look {
  readonly id: string;
  readonly markup: string;
  /** Whether it may hide the whole of its cell. */
  readonly fills: boolean;
}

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

function lookOf(markup: string, fills = false): Look {
  return { id: `t${hashOf(markup).toString(36)}`, markup, fills };
}

/** A small bold text that reads on any ground, ending at a cell's lower right. */
export function cornerLabel(text: string): string {
  const corner = { x: CELL - 1.2, y: CELL - 1.4 };
  return label(text, { ...corner, ...lettering(7, "end", 1.8) });
}

function lettered(tile: Tile, character: string): string {
  const colour = tinted(tile).tint ?? LETTER_COLOUR;
  const plate = { x: 3, y: 3, width: 18, height: 18, rx: 4 };
  const wash = { fill: colour, "fill-opacity": 0.2, stroke: colour };
  return tag("rect", { ...plate, fill: FLOOR }) +
    tag("rect", { ...plate, ...wash }) +
    label(character, { x: 12, y: 16.5, ...lettering(13, "middle") });
}

function paintOf({ tile, colour }: Home): string {
  const { tint, name } = tinted(tile);
  if (colour) return own(TINTS, colour) ?? colour;
  return tint ?? own(STOCK, name)?.colour ?? SLAB_COLOUR;
}

/** Whether a piece looks just as its tile does. */
export function isPlain({ cells, label, colour }: PlacedPiece): boolean {
  return cells.length === 1 && label === undefined && !colour;
}

/** Draws one board's tiles, and remembers which to define. */
export class Tileset {
  private readonly looks: Map<string, Look> = new Map();
  private readonly twins: ReadonlySet<string>;
  private knownLandmarks: readonly number[] | undefined;

  private readonly prefix: string;

  /** A stock tile's id is its name, which in a page may be taken. */
  constructor(readonly board: Board, { inPage = false } = {}) {
    this.twins = twinsOf(board);
    this.prefix = inPage ? "tile_" : "";
  }

  /** A tile on a spot, `zoom` times its usual size. */
  at(tile: Tile, spot: Spot, zoom = 1): string {
    return placed(this.look(tile), spot, zoom);
  }

  /** A piece, with its first cell on a spot. Of a chain, only the head goes there. */
  piece(piece: PlacedPiece, spot: Spot, zoom = 1): string {
    const { tile, cells, label, colour } = piece;
    if (piece.isChain) {
      const body = cells.slice(1).map((cell) => spotOf(this.board, cell));
      return chain([spot, ...body], paintOf(piece), this.custom(tile));
    }
    if (isPlain(piece)) return this.at(tile, spot, zoom);
    const [left, top] = spotOf(this.board, cells[0]);
    const spots = cells.map((cell) => spotOf(this.board, cell))
      .map(([x, y]): Spot => [x - left, y - top]);
    const look = this.define(
      JSON.stringify([tile, label, colour, spots]),
      () =>
        lookOf(
          this.body(piece, spots) + (label ? nameplate(spots, label) : ""),
        ),
    );
    return placed(look, spot, cells.length === 1 ? zoom : 1);
  }

  /** A home. One whose tile has no art looks like a target. */
  home(home: Home, spot: Spot, zoom = 1): string {
    if (home.side === undefined) {
      const tile = this.art(home.tile) ? home.tile : "target";
      return this.piece({ ...home, tile, cells: [0] }, spot, zoom);
    }
    const look = lookOf(gate(home.side, paintOf(home)));
    return placed(this.define(look.id, () => look), spot, zoom);
  }

  /** One of a character's tiles. It shows the character if others share it. */
  typed(tile: Tile, character: string, spot: Spot, zoom = 1): string {
    if (!this.isTwin(tile, character)) return this.at(tile, spot, zoom);
    const look = this.define(`${tile} on ${character}`, () => {
      const art = this.art(tile);
      return art || tile === "floor"
        ? lookOf((art?.markup ?? "") + cornerLabel(character), art?.fills)
        : lookOf(lettered(tile, character));
    });
    return placed(look, spot, zoom);
  }

  /** Whether this tile is the character's top one, and another's too. */
  isTwin(tile: Tile, character: string): boolean {
    return this.twins.has(character) &&
      this.board.legend[character][0] === tile;
  }

  /** An overlay's mark: the art of that name, or else a hatching. */
  overlay(name: string, spot: Spot): string {
    if (this.looks.has(name) || this.art(name)) return this.at(name, spot);
    const look = this.define(`hatching on ${name}`, () => {
      const stroke = Object.values(TINTS)[hashOf(name) % 7];
      const d = "M0 8l8-8M0 16L16 0M0 24L24 0M8 24L24 8M16 24l8-8";
      return lookOf(tag("path", { d, stroke, opacity: 0.7 }));
    });
    return placed(look, spot, 1);
  }

  fills(tile: Tile): boolean {
    return this.look(tile).fills;
  }

  /** The `<defs>` that all markup so far needs. A tile has its own, to show its end. */
  definitions(): string {
    const groups = [...this.looks.values()].map(({ id, markup }) =>
      tag("defs", {}, tag("g", { id }, markup))
    );
    return [...new Set(groups)].join("");
  }

  /** The cells to keep large enough to find, however small the map is drawn. */
  get landmarks(): readonly number[] {
    if (this.knownLandmarks) return this.knownLandmarks;
    const { board } = this;
    const found = [board.start, board.goal, ...board.marks];
    found.push(
      ...Object.keys(board.homes).slice(0, MOST_LANDMARKS).map(Number),
    );
    for (const character of Object.keys(board.legend)) {
      const cells: number[] = [];
      let cell = board.cells.indexOf(character);
      while (cell >= 0 && cells.push(cell) <= MOST_LANDMARKS) {
        cell = board.cells.indexOf(character, cell + 1);
      }
      if (cells.length <= MOST_LANDMARKS) found.push(...cells);
    }
    return this.knownLandmarks = [...new Set(found)]
      .filter((cell) =>
        cell >= 0 && !tilesIn(board, cell).some((tile) => isSolid(board, tile))
      );
  }

  /** The puzzle's own drawing of a tile. */
  private custom(tile: Tile): string | undefined {
    const art = own(this.board.art, tile);
    return art === undefined ? art : wellFormed(String(art));
  }

  private body(piece: PlacedPiece, spots: readonly Spot[]): string {
    const { name } = tinted(piece.tile);
    const [custom, color] = [this.custom(piece.tile), paintOf(piece)];
    const art = custom ?? own(STOCK, name)?.shapes;
    if (art !== undefined && (custom !== undefined || spots.length === 1)) {
      const copies = spots.map(([x, y]) => moved(x * CELL, y * CELL, art));
      return tag("g", { color }, copies.join(""));
    }
    return name === "car" && car(spots, color) || slab(spots, color);
  }

  /** The look under a key, which is made only the first time. */
  private define(key: string, make: () => Look): Look {
    if (!this.looks.has(key)) this.looks.set(key, make());
    return this.looks.get(key)!;
  }

  private look(tile: Tile): Look {
    return this.define(tile, () => {
      const [art, character] = [this.art(tile), characterOf(this.board, tile)];
      if (!art) return lookOf(lettered(tile, character));
      // Rules that speak of an "exit B" need a B on the board.
      const called = / ([A-Z])$/.exec(own(this.board.names, tile) ?? "")?.[1];
      if (!art.isTinted && !called) return art;
      // The letter tells tints apart for those who cannot.
      return lookOf(art.markup + cornerLabel(called ?? character), art.fills);
    });
  }

  /** The puzzle's or the stock drawing, with no character on it. */
  private art(tile: Tile): Look & { readonly isTinted?: boolean } | undefined {
    const custom = this.custom(tile);
    if (custom !== undefined) return lookOf(custom, true);
    const { tint, name } = tinted(tile);
    const art = own(STOCK, name);
    if (!art) return undefined;
    const markup = tag("g", { color: tint ?? art.colour }, art.shapes);
    const fills = art.fills ?? false;
    return { id: this.prefix + tile, markup, fills, isTinted: Boolean(tint) };
  }
}

function placed({ id }: Look, [x, y]: Spot, zoom: number): string {
  const href = `#${id}`;
  if (zoom === 1) return tag("use", { href, x: x * CELL, y: y * CELL });
  const overhang = (zoom - 1) / 2;
  const use = tag("use", { href });
  return moved((x - overhang) * CELL, (y - overhang) * CELL, use, zoom);
}

/** The one character that a tile is typed as, or else its initial. */
export function characterOf({ legend }: Board, tile: Tile): string {
  const typed = Object.keys(legend)
    .filter((cell) => cell !== " " && legend[cell][0] === tile)
    .sort((a, b) => legend[a].length - legend[b].length);
  const [first, second] = typed;
  const isShared = second && legend[second].length === legend[first].length;
  return (isShared ? undefined : first) ?? [...tile][0] ?? "?";
}

/** How much to enlarge what must be found, when a cell has so few pixels. */
export function landmarkZoom(pixelsPerCell: number): number {
  return Math.max(1, 22 / pixelsPerCell);
}

/** A cross where a route fails; beside the player, if that is where it began. */
export function drawFailure(
  tiles: Tileset,
  route: readonly number[],
  pixelsPerCell: number,
): string {
  if (route.length === 0) return "";
  const [x, y] = spotOf(tiles.board, route.at(-1)!);
  const zoom = landmarkZoom(pixelsPerCell / 1.5);
  const aside = route.at(-1) === route[0] ? 0.33 * zoom : 0;
  return tiles.at("failure", [x - aside, y - aside], aside ? 0.8 * zoom : zoom);
}
