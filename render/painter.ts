// Draws a board at one size, for the SVG and the live board alike: art from near,
// and from afar one plain colour for each cell.
import type { Overlay, Tile } from "../solvers/engine/types.ts";
import { cornerLabel, edgesOf } from "./art.ts";
import {
  type Area,
  type Board,
  type BoardScene,
  CELL,
  holds,
  isSolid,
  type Spot,
  spotBetween,
  spotOf,
  tilesIn,
} from "./board.ts";
import { label, line, moved, tag } from "./markup.ts";
import { DANGER, DISTANT, FLOOR, GRID, INK, MUTED } from "./palette.ts";
import type { LayerScale } from "./scale.ts";
import type { Pose } from "./pieces.ts";
import type { Tileset } from "./tiles.ts";

/** A colour for each cell, such as the first search layer to reach it. */
export interface Heat {
  /** By cell, a value on the scale, or -1. */
  readonly values: ArrayLike<number>;
  readonly scale: LayerScale;
  /** Whether to write the values where there is room. Defaults to `true`. */
  readonly numbered?: boolean;
}

/** An image whose pixels index its colours. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
  readonly colours: readonly string[];
}

export const GHOST_OPACITY = 0.25;
/** A tile that would hide its cell's colour is drawn this much smaller. */
export const SHRUNK = 0.6;
/** With more things than this to mark, they are not enlarged: they would bury the map. */
export const MOST_ENLARGED = 40;
/** The pixels that a cell needs, for each thing to be drawn. */
export const LEAST_PIXELS = { walls: 3, art: 12, numbers: 25 } as const;

const COLOURS = [FLOOR, DISTANT.wall, DISTANT.sign, DANGER];
const [OPEN, SOLID, SPECIAL, MARKED] = COLOURS.keys();
/** More cells than this along a side are sampled: no screen has the pixels. */
const LONGEST_SIDE = 1600;

/** How much to enlarge what must be found, when a cell has so few pixels. */
export function landmarkZoom(pixels: number): number {
  return Math.max(1, 22 / pixels);
}

/** The tiles that stay in a cell, from the top down. Clearing takes the top one. */
export function groundIn(
  board: Board,
  cell: number,
  isCleared = false,
): Tile[] {
  const tiles = tilesIn(board, cell).filter((tile) =>
    (tile !== "floor" || board.art.floor) && !board.movers.includes(tile)
  );
  const top = tiles.findIndex((tile) => tile !== "start");
  if (!isCleared || top < 0) return tiles;
  if (tiles[top] === "wall") return tiles.with(top, "rubble");
  return tiles.toSpliced(top, 1);
}

/** Whether an overlay is on so many cells that it is the others that stand out. */
export function isUsual(board: Board, { cells }: Overlay): boolean {
  let open = 0;
  for (const character of board.cells) {
    if (!isSolid(board, ...board.legend[character] ?? [])) open++;
  }
  return cells.length > open / 2;
}

/** Draws an area of a scene, in cells that will take so many `pixels` on the screen. */
export class Painter {
  readonly board: Board;
  /** Whether cells are large enough for art. If not, what must be found is enlarged. */
  readonly isNear: boolean;
  readonly zoom: number;
  private readonly cleared: ReadonlySet<number>;

  constructor(
    readonly tiles: Tileset,
    readonly pixels: number,
    readonly area: Area,
    private readonly scene: BoardScene,
    private readonly heat?: Heat,
  ) {
    this.board = tiles.board;
    this.isNear = pixels >= LEAST_PIXELS.art;
    this.zoom = this.isNear ? 1 : landmarkZoom(pixels);
    this.cleared = new Set(scene.cleared);
  }

  /** Those of these cells that are in the area. */
  inSight(cells: readonly number[]): Spot[] {
    return cells.map((cell) => spotOf(this.board, cell))
      .filter((spot) => holds(this.area, spot));
  }

  /** The ground's tiles in a cell. */
  cell(cell: number, zoom = 1): string {
    const { tiles, board, scene, heat } = this;
    const [character, spot] = [board.cells[cell], spotOf(board, cell)];
    const ground = groundIn(board, cell, this.cleared.has(cell));
    if (!board.art.floor && tiles.isTwin("floor", character)) {
      ground.push("floor");
    }
    const home = board.homes[cell];
    if (home && !ground.includes(home.tile)) ground.unshift(home.tile);
    return ground.reverse().map((tile) => {
      const hides = heat && heat.values[cell] >= 0 && tiles.fills(tile);
      const size = hides ? zoom * SHRUNK : zoom;
      const art = home?.tile === tile
        ? tiles.home(home, spot, size)
        : tiles.at(tile, spot, size, character);
      const fades = scene.faded?.includes(tile);
      return fades ? tag("g", { opacity: GHOST_OPACITY }, art) : art;
    }).join("");
  }

  /** All that lies under the path and the pieces, from near. */
  ground(): string {
    const { tiles, scene: { overlays = [] }, heat, area } = this;
    const numbered = heat?.numbered !== false &&
      this.pixels >= LEAST_PIXELS.numbers;
    const bands = heat?.scale.colours.map(() => "") ?? [];
    let [art, numbers] = ["", ""];
    this.eachCell((cell, [col, row]) => {
      art += this.cell(cell);
      if (!heat || !(heat.values[cell] >= 0)) return;
      const { scale, values: { [cell]: value } } = heat;
      const [x, y, band] = [col * CELL, row * CELL, scale.bandOf(value)];
      bands[band] += `M${x} ${y}h${CELL}v${CELL}h-${CELL}z`;
      if (!numbered) return;
      const paints = { fill: scale.inkOn(value), stroke: scale.colours[band] };
      numbers += label(String(value), { x: x + 1.2, y: y + 22.6, ...paints });
    });
    for (const { name, cells } of overlays) {
      for (const spot of this.inSight(cells)) art += tiles.overlay(name, spot);
    }
    const colours = bands.map((d, band) =>
      d && tag("path", { d, fill: heat!.scale.colours[band] })
    );
    const halo = { "stroke-width": 1.6, "paint-order": "stroke" };
    return squared(area, colours.join("")) + art +
      tag("g", { "font-size": 6.5, ...halo }, numbers);
  }

  /** The same from afar, with a pixel for each cell. */
  raster(): Raster {
    const { board, scene, heat, area } = this;
    const gone = ["floor", ...board.movers, ...scene.faded ?? []];
    const kinds = new Map<string, number>();
    for (const [character, stack] of Object.entries(board.legend)) {
      const ground = stack.filter((tile) => !gone.includes(tile));
      const isWall = isSolid(board, ...ground);
      kinds.set(character, isWall ? SOLID : ground[0] ? SPECIAL : OPEN);
    }
    const open = new Set([board.start, board.goal, ...this.cleared]);
    const overlays = (scene.overlays ?? []).map((overlay) => {
      const has = new Uint8Array(board.cells.length);
      for (const cell of overlay.cells) has[cell] = 1;
      return { has, usual: Number(isUsual(board, overlay)) };
    });
    const colourOf = (cell: number): number => {
      const kind = open.has(cell) ? OPEN : kinds.get(board.cells[cell]) ?? OPEN;
      const isMarked = overlays.some(({ has, usual }) => has[cell] !== usual);
      if (isMarked && kind !== SOLID) return MARKED;
      if (!heat || !(heat.values[cell] >= 0)) return kind;
      return COLOURS.length + heat.scale.bandOf(heat.values[cell]);
    };
    const [cols, rows] = [area.right - area.left, area.bottom - area.top];
    const [width, height] = [cols, rows].map((n) => Math.min(n, LONGEST_SIDE));
    const data = new Uint8Array(width * height).map((_, at) => {
      const row = area.top + Math.floor(Math.floor(at / width) * rows / height);
      const col = area.left + Math.floor(at % width * cols / width);
      return colourOf(row * board.cols + col);
    });
    const colours = [...COLOURS, ...heat?.scale.colours ?? []];
    return { width, height, data, colours };
  }

  /** The outline, walls between cells, the floors' edges, the marks' numbers, and from afar the rare tiles. */
  landmarks(): string {
    const { board, pixels, zoom } = this;
    const rare = this.isNear ? [] : this.tiles.landmarks;
    const size = Math.max(1, 30 / pixels);
    const numbers = board.marks.map((cell, index) => {
      const [spot] = this.inSight([cell]);
      if (!spot || this.cleared.has(cell)) return "";
      const [x, y] = spot.map((at) => (at + (1 + zoom) / 2 - size) * CELL);
      return moved(x, y, cornerLabel(String(index + 1)), size);
    });
    return outlines(board, CELL / pixels) + this.walls() +
      rare.map((cell) => this.cell(cell, zoom)).join("") + numbers.join("");
  }

  pieces(all: Pose["pieces"], zoom: number = this.zoom): string {
    const size = all.length > MOST_ENLARGED ? 1 : zoom;
    return all.map((placed) => this.tiles.piece(...placed, size)).join("");
  }

  /** A player with a look of its own on two neighbouring cells is one body. */
  player(spots: readonly Spot[], zoom: number = this.zoom): string {
    const { tiles, board: { player } } = this;
    const [a, b] = spots;
    const isJoined = player !== "player" && spots.length === 2 &&
      Math.hypot(a[0] - b[0], a[1] - b[1]) <= 1.01;
    const parts = isJoined ? [spotBetween(a, b, 0.5), a, b] : spots;
    return parts.map((spot) => tiles.at(player, spot, zoom)).join("");
  }

  /** A cross where a route fails; beside the player, if that is where it began. */
  failure(route: readonly number[] = []): string {
    if (route.length === 0) return "";
    const [x, y] = spotOf(this.board, route.at(-1)!);
    const zoom = landmarkZoom(this.pixels / 1.5);
    const aside = route.at(-1) === route[0] ? 0.33 * zoom : 0;
    const size = aside ? 0.8 * zoom : zoom;
    return this.tiles.at("failure", [x - aside, y - aside], size);
  }

  private walls(): string {
    const { walls, cells } = this.board;
    if (!walls || this.pixels < LEAST_PIXELS.walls) return "";
    let d = "";
    this.eachCell((cell, spot) => d += edgesOf(walls[cells[cell]], spot));
    return line(d, INK, 3.2, { class: "board-walls" });
  }

  private eachCell(visit: (cell: number, spot: Spot) => void): void {
    const { area: { left, top, right, bottom }, board: { cols } } = this;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) visit(y * cols + x, [x, y]);
    }
  }
}

/** An area's floor, then these colours, and then the lines between its cells. */
function squared({ left, top, right, bottom }: Area, colours: string): string {
  const [x, y] = [left * CELL, top * CELL];
  const [width, height] = [(right - left) * CELL, (bottom - top) * CELL];
  let d = "";
  for (let at = CELL; at < height; at += CELL) d += `M${x} ${y + at}h${width}`;
  for (let at = CELL; at < width; at += CELL) d += `M${x + at} ${y}v${height}`;
  const floor = { class: "board-floor", x, y, width, height, fill: FLOOR };
  const grid = { class: "board-grid", d, stroke: GRID, "stroke-width": 0.5 };
  return tag("rect", floor) + colours + tag("path", grid);
}

function outlines({ rows, cols, floors }: Board, pixel: number): string {
  const [width, height] = [cols * CELL, rows * CELL];
  let d = "";
  for (let floor = 1; floor < floors; floor++) {
    d += `M0 ${floor * height / floors}h${width}`;
  }
  const edge = { fill: "none", stroke: MUTED, "stroke-width": pixel };
  return tag("rect", { width, height, ...edge }) +
    (d && tag("path", { d, stroke: INK, "stroke-width": 6 * pixel }) +
        tag("path", { d, stroke: FLOOR, "stroke-width": 3 * pixel }));
}
