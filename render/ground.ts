// All that lies under the path and the pieces: art from near, and from afar one
// plain colour for each cell.
import type { Overlay, Tile } from "../solvers/engine/types.ts";
import { edgesOf } from "./art.ts";
import {
  type Area,
  type Board,
  type BoardScene,
  CELL,
  holds,
  isSolid,
  spotOf,
  tilesIn,
} from "./board.ts";
import { label, line, tag } from "./markup.ts";
import {
  DANGER,
  DISTANT_SIGN,
  DISTANT_WALL,
  FLOOR,
  GRID,
  INK,
  type LayerScale,
  MUTED,
} from "./palette.ts";
import { cornerLabel, landmarkZoom, type Tileset } from "./tiles.ts";

/** A colour for each cell, such as the first search layer to reach it. */
export interface Heat {
  /** By cell, a value on the scale, or -1. */
  readonly values: ArrayLike<number>;
  readonly scale: LayerScale;
  /** Whether to write the values where there is room. Defaults to `true`. */
  readonly numbered?: boolean;
}

/** One look at a board. */
export interface View {
  readonly tiles: Tileset;
  readonly scene: BoardScene;
  readonly heat?: Heat;
  /** The cells to draw. */
  readonly area: Area;
  /** A cell's side on the screen. */
  readonly pixels: number;
}

export const GHOST_OPACITY = 0.25;
/** A tile that would hide its cell's colour is drawn this much smaller. */
export const SHRUNK = 0.6;
const LEAST_PIXELS_FOR_ART = 12;
const LEAST_PIXELS_FOR_NUMBERS = 25;
const LEAST_PIXELS_FOR_WALLS = 3;

export function showsArt(pixels: number): boolean {
  return pixels >= LEAST_PIXELS_FOR_ART;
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
  return tiles[top] === "wall"
    ? tiles.with(top, "rubble")
    : tiles.toSpliced(top, 1);
}

/** The ground's tiles in any cell of a view, as markup. */
export function cellPainter(
  { tiles, scene, heat }: View,
): (cell: number, zoom?: number) => string {
  const cleared = new Set(scene.cleared);
  const { board } = tiles;
  return (cell, zoom = 1) => {
    const [character, spot] = [board.cells[cell], spotOf(board, cell)];
    const ground = groundIn(board, cell, cleared.has(cell));
    if (!board.art.floor && tiles.isTwin("floor", character)) {
      ground.push("floor");
    }
    const home = board.homes[cell];
    if (home && !ground.includes(home.tile)) ground.unshift(home.tile);
    return ground.reverse().map((tile) => {
      const hides = tiles.fills(tile) && heat && heat.values[cell] >= 0;
      const size = hides ? zoom * SHRUNK : zoom;
      const art = home?.tile === tile
        ? tiles.home(home, spot, size)
        : tiles.typed(tile, character, spot, size);
      const fades = scene.faded?.includes(tile);
      return fades ? tag("g", { opacity: GHOST_OPACITY }, art) : art;
    }).join("");
  };
}

export function nearGround(view: View): string {
  const { tiles, scene, heat, area, pixels } = view;
  const { board } = tiles;
  const paint = cellPainter(view);
  const numbered = heat?.numbered !== false &&
    pixels >= LEAST_PIXELS_FOR_NUMBERS;
  const bands = heat?.scale.colours.map(() => "") ?? [];
  let [art, numbers] = ["", ""];
  for (let row = area.top; row < area.bottom; row++) {
    for (let col = area.left; col < area.right; col++) {
      const cell = row * board.cols + col;
      const [x, y] = [col * CELL, row * CELL];
      art += paint(cell);
      if (!heat || !(heat.values[cell] >= 0)) continue;
      const { scale, values: { [cell]: value } } = heat;
      const band = scale.bandOf(value);
      bands[band] += `M${x} ${y}h${CELL}v${CELL}h-${CELL}z`;
      if (!numbered) continue;
      const paints = { fill: scale.inkOn(value), stroke: scale.colours[band] };
      numbers += label(String(value), { x: x + 1.2, y: y + 22.6, ...paints });
    }
  }
  for (const { name, cells } of scene.overlays ?? []) {
    for (const cell of cells) {
      const spot = spotOf(board, cell);
      if (holds(area, spot)) art += tiles.overlay(name, spot);
    }
  }
  const colours = bands.map((d, band) =>
    d && tag("path", { d, fill: heat!.scale.colours[band] })
  );
  const halo = { "stroke-width": 1.6, "paint-order": "stroke" };
  return tag("rect", { class: "board-floor", ...boxOf(area), fill: FLOOR }) +
    colours.join("") + gridLines(area) + art +
    tag("g", { "font-size": 6.5, ...halo }, numbers);
}

export function boxOf(
  { left, top, right, bottom }: Area,
): Record<"x" | "y" | "width" | "height", number> {
  const [width, height] = [(right - left) * CELL, (bottom - top) * CELL];
  return { x: left * CELL, y: top * CELL, width, height };
}

function gridLines(area: Area): string {
  const { x, y, width, height } = boxOf(area);
  let d = "";
  for (let at = CELL; at < height; at += CELL) d += `M${x} ${y + at}h${width}`;
  for (let at = CELL; at < width; at += CELL) d += `M${x + at} ${y}v${height}`;
  const paint = { stroke: GRID, "stroke-width": 0.5 };
  return tag("path", { class: "board-grid", d, ...paint });
}

/** The outline, walls between cells, the floors' edges, the marks' numbers, and from afar the rare tiles. */
export function drawLandmarks(view: View): string {
  const { tiles, scene, area, pixels } = view;
  const { board } = tiles;
  const zoom = showsArt(pixels) ? 1 : landmarkZoom(pixels);
  const paint = cellPainter(view);
  const enlarged = showsArt(pixels)
    ? []
    : tiles.landmarks.map((cell) => paint(cell, zoom));
  const numbers = board.marks.map((cell, index) => {
    const spot = spotOf(board, cell);
    if (!holds(area, spot) || scene.cleared?.includes(cell)) return "";
    const size = Math.max(1, 30 / pixels);
    const [x, y] = spot.map((at) => (at + (1 + zoom) / 2 - size) * CELL);
    const transform = `translate(${x} ${y}) scale(${size})`;
    return tag("g", { transform }, cornerLabel(String(index + 1)));
  });
  return outlines(board, CELL / pixels) + drawWalls(view) + enlarged.join("") +
    numbers.join("");
}

function drawWalls({ tiles: { board }, area, pixels }: View): string {
  const { walls, cells, cols } = board;
  if (!walls || pixels < LEAST_PIXELS_FOR_WALLS) return "";
  let d = "";
  for (let y = area.top; y < area.bottom; y++) {
    for (let x = area.left; x < area.right; x++) {
      d += edgesOf(walls[cells[y * cols + x]], [x, y]);
    }
  }
  return line(d, INK, 3.2, { class: "board-walls" });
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

/** An image whose pixels index its colours. */
export interface Raster {
  readonly width: number;
  readonly pixels: Uint8Array;
  readonly colours: readonly string[];
}

const COLOURS = [FLOOR, DISTANT_WALL, DISTANT_SIGN, DANGER];
const [OPEN, SOLID, SPECIAL, MARKED] = COLOURS.keys();
/** More cells than this along a side are sampled: no screen has the pixels. */
const LONGEST_SIDE = 1600;

/** Whether an overlay is on so many cells that it is the others that stand out. */
export function isUsual(board: Board, { cells }: Overlay): boolean {
  let open = 0;
  for (const character of board.cells) {
    if (!board.legend[character]?.some((tile) => isSolid(board, tile))) open++;
  }
  return cells.length > open / 2;
}

export function rasterOf({ tiles, scene, heat, area }: View): Raster {
  const { board } = tiles;
  const gone = [...board.movers, ...scene.faded ?? []];
  const kinds = new Map<string, number>();
  for (const [character, stack] of Object.entries(board.legend)) {
    const ground = stack.filter((tile) =>
      tile !== "floor" && !gone.includes(tile)
    );
    const isWall = ground.some((tile) => isSolid(board, tile));
    kinds.set(character, isWall ? SOLID : ground[0] ? SPECIAL : OPEN);
  }
  const open = new Set([board.start, board.goal, ...scene.cleared ?? []]);
  const overlays = (scene.overlays ?? []).map((overlay) => {
    const has = new Uint8Array(board.cells.length);
    for (const cell of overlay.cells) has[cell] = 1;
    return { has, usual: Number(isUsual(board, overlay)) };
  });
  const colourOf = (cell: number): number => {
    const kind = open.has(cell) ? OPEN : kinds.get(board.cells[cell]) ?? OPEN;
    const isMarked = kind !== SOLID &&
      overlays.some(({ has, usual }) => has[cell] !== usual);
    if (isMarked) return MARKED;
    if (!heat || !(heat.values[cell] >= 0)) return kind;
    return COLOURS.length + heat.scale.bandOf(heat.values[cell]);
  };
  const [cols, rows] = [area.right - area.left, area.bottom - area.top];
  const [width, height] = [cols, rows].map((n) => Math.min(n, LONGEST_SIDE));
  const pixels = new Uint8Array(width * height).map((_, at) => {
    const row = area.top + Math.floor(Math.floor(at / width) * rows / height);
    const col = area.left + Math.floor(at % width * cols / width);
    return colourOf(row * board.cols + col);
  });
  return { width, pixels, colours: [...COLOURS, ...heat?.scale.colours ?? []] };
}
