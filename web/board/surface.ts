/// <reference lib="dom" />
// A live board's elements, and what only it shows: rulers that stay in sight, a
// trail and highlights.
import { drawMove } from "../../render/arrows.ts";
import { edgesOf, lettering } from "../../render/art.ts";
import {
  type Area,
  type Board,
  CELL,
  centreOf,
  type Frame,
  holds,
  MOST_ENLARGED,
  numberWidth,
  SIDES,
  type Spot,
  spotOf,
  ticksOf,
} from "../../render/board.ts";
import {
  drawLandmarks,
  nearGround,
  rasterOf,
  showsArt,
  type View,
} from "../../render/ground.ts";
import { label, line, moved, tag } from "../../render/markup.ts";
import { channelsOf, FLOOR, PATH } from "../../render/palette.ts";
import {
  drawPieces,
  drawPlayer,
  type Pose,
  shiftsBetween,
  type Way,
  wayOf,
} from "../../render/pieces.ts";
import { drawFailure, landmarkZoom } from "../../render/tiles.ts";
import type { Camera } from "./camera.ts";

const LAYERS = [
  "ground",
  "trail",
  "landmarks",
  "leaving",
  "pieces",
  "player",
  "highlights",
  "bursts",
] as const;

type Layer = typeof LAYERS[number] | "defs" | "rulers";

export function encloses(outer: Area, inner: Area): boolean {
  return outer.left <= inner.left && outer.top <= inner.top &&
    outer.right >= inner.right && outer.bottom >= inner.bottom;
}

/** A live board's elements, and what is drawn in each. */
export class Surface {
  /** The part of the host that the rulers leave. */
  readonly window: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  /** Puts the canvas's pixels on their cells. */
  private canvasPlace = "";
  private readonly drawn: Map<Layer, string> = new Map();

  constructor(private readonly host: HTMLElement) {
    const layers = LAYERS.map((name) => `<g class="board-${name}"></g>`);
    host.classList.add("board");
    host.innerHTML = `<div class="board-area">
      <div class="board-window"><canvas></canvas><svg aria-hidden="true">
        <g class="board-defs"></g><g class="board-world">${layers.join("")}</g>
      </svg></div>
      <svg class="board-rulers" aria-hidden="true"></svg></div>
      <div class="board-zoom">
        <button type="button" aria-label="Zoom in">+</button>
        <button type="button" aria-label="Zoom out">−</button>
        <button type="button" aria-label="Show the whole map">Fit</button>
      </div>`;
    this.window = this.part("window");
    this.canvas = host.querySelector("canvas")!;
  }

  part(name: Layer | "window" | "world" | "zoom"): HTMLElement {
    return this.host.querySelector(`.board-${name}`)!;
  }

  set(layer: Layer, markup: string): void {
    if (this.drawn.get(layer) === markup) return;
    this.drawn.set(layer, markup);
    this.part(layer).innerHTML = markup;
  }

  /** Sparks that the style sheet sends flying from a cell. */
  burst(view: View, cell: number, colours: readonly string[]): void {
    const [x, y] = centreOf(view.tiles.board, cell);
    const sparks = Array.from({ length: 10 }, (_, i) => {
      const transform = `rotate(${36 * i + 10}) scale(${i % 2 ? 1 : 0.7})`;
      const fill = colours[i % colours.length];
      const spark = tag("circle", { class: "board-spark", r: 2.2, fill });
      return tag("g", { transform }, spark);
    });
    const markup = moved(x, y, sparks.join(""), landmarkZoom(view.pixels));
    this.part("bursts").insertAdjacentHTML("beforeend", markup);
    const added = this.part("bursts").lastElementChild!;
    setTimeout(() => added.remove(), 700);
  }

  aim(camera: Camera): void {
    const matrix = `${camera.matrix.scale(1 / CELL)}`;
    this.part("world").setAttribute("transform", matrix);
    this.canvas.style.transform = `${matrix} ${this.canvasPlace}`;
  }

  drawGround(view: View): void {
    const isNear = showsArt(view.pixels);
    this.set("ground", isNear ? nearGround(view) : "");
    this.set("landmarks", drawLandmarks(view));
    this.canvas.hidden = isNear;
    // Cells of about a pixel, kept sharp, would shimmer.
    this.canvas.style.imageRendering = view.pixels < 3 ? "auto" : "pixelated";
    if (!isNear) this.paint(view);
  }

  /** The player stands `lean` degrees from upright on the board. */
  drawPose({ tiles, pixels }: View, pose: Pose, lean: number): void {
    const zoom = showsArt(pixels) ? 1 : 1.4 * landmarkZoom(pixels);
    const [x, y]: Spot = pose.player[0] ?? [0, 0];
    const transform = pose.player.length === 1
      ? `rotate(${lean} ${(x + 0.5) * CELL} ${(y + 0.5) * CELL})`
      : undefined;
    this.set("pieces", drawPieces(tiles, pose.pieces, zoom));
    const player = drawPlayer(tiles, pose.player, zoom);
    this.set("player", tag("g", { transform }, player));
    this.set("defs", tiles.definitions());
  }

  drawMarks(view: View, marks: Marks): void {
    const { trail = [], highlights = [], failure } = marks;
    const { board } = view.tiles;
    const move = drawMove(
      board,
      marks.plan ?? lastWays(board, marks),
      marks.move?.[1].tapped,
    );
    const outlines = highlights.map((mark) => drawHighlight(view, mark));
    const cross = drawFailure(view.tiles, failure ?? [], view.pixels);
    // A player stands where a pushed piece's arrow begins, and is not to be hidden.
    this.set("trail", drawTrail(view, trail) + (board.hasPlayer ? move : ""));
    this.set(
      "highlights",
      outlines.join("") + cross + (board.hasPlayer ? "" : move),
    );
    this.set("defs", view.tiles.definitions());
  }

  private paint(view: View): void {
    const { width, pixels, colours } = rasterOf(view);
    const height = pixels.length / width;
    const channels = colours.map(channelsOf);
    const image = new ImageData(width, height);
    for (let at = 0; at < image.data.length; at++) {
      image.data[at] = channels[pixels[Math.floor(at / 4)]][at % 4] ?? 255;
    }
    Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d")!.putImageData(image, 0, 0);
    const { left, top, right, bottom } = view.area;
    const stretch = [(right - left) / width, (bottom - top) / height];
    this.canvasPlace =
      `scale(${CELL}) translate(${left}px,${top}px) scale(${stretch})`;
  }
}

/** What is drawn over a board. */
export interface Marks {
  /** Each move's cells, oldest first. The last few are drawn, fading. */
  readonly trail?: readonly (readonly number[])[];
  readonly highlights?: readonly Highlight[];
  /** An illegal move's cells, the first its own. A cross goes at their end. */
  readonly failure?: readonly number[];
  /** The frames before and after the last move, for its pieces' arrows. */
  readonly move?: readonly [Frame, Frame];
  /** Arrows to draw in place of those: a move that is being put together. */
  readonly plan?: readonly Way[];
}

/** The pieces stand where they ended, so each arrow runs up to a piece's rear. */
function lastWays(board: Board, { move }: Marks): Way[] {
  return (move ? shiftsBetween(board, ...move) : []).flatMap(({ was, piece }) =>
    was ? [wayOf(piece, was).toReversed()] : []
  );
}

/** Cells to outline. */
export interface Highlight {
  readonly cells: readonly number[];
  readonly colour: string;
  /** Up to three characters, written on each cell. */
  readonly label?: string;
  /** Whether one line goes round them all, so that a piece on them stays clear. */
  readonly isJoined?: boolean;
}

/**
 * How many moves the trail shows when zoomed out, where a few would be too small to
 * see.
 */
export const LONGEST_TRAIL = 240;
const NEAR_TRAIL = 12;

/** Numbers along the board's top and left edges, or the window's if they are off it. */
export function drawRulers(board: Board, camera: Camera): string {
  if (camera.angle % 90 !== 0) return "";
  const { left, top, right, bottom } = camera.area();
  const from = camera.toWindow([left, top]);
  const to = camera.toWindow([right, bottom]);
  const [edgeX, edgeY] = from.map((at, i) => Math.max(0, Math.min(at, to[i])));
  const isTurned = camera.angle % 360 !== 0;
  return (["column", "row"] as const).map((axis) => {
    const isAcross = (axis === "column") === (camera.angle % 180 === 0);
    const span = axis === "row" ? [top, bottom] : [left, right];
    const prefix = isTurned ? axis[0] : "";
    const height = showsArt(camera.pixels) ? 14 : 28;
    const room = isAcross
      ? numberWidth(board, axis) + 6 * prefix.length
      : height;
    return ticksOf(board, axis, span, camera.pixels, room).map(([at, text]) => {
      const [x, y] = camera.toWindow([at + 0.5, at + 0.5]);
      const [along, length] = isAcross ? [x, camera.width] : [y, camera.height];
      const place = isAcross
        ? { x, y: edgeY - 5, "text-anchor": "middle" }
        : { x: edgeX - 5, y: y + 4, "text-anchor": "end" };
      return along < 0 || along > length ? "" : label(prefix + text, place);
    }).join("");
  }).join("");
}

/** The last routes, each fainter than the next. */
function drawTrail(
  { tiles: { board }, pixels }: View,
  routes: readonly (readonly number[])[],
): string {
  const most = showsArt(pixels) ? NEAR_TRAIL : LONGEST_TRAIL;
  const width = Math.max(2.4, 2.5 * CELL / pixels);
  return routes.slice(-most).map((route, i, { length }) => {
    const isCorner = (cell: number, at: number): boolean =>
      cell - route[at - 1] !== route[at + 1] - cell;
    const points = route.filter(isCorner).map((cell) => centreOf(board, cell));
    const opacity = 0.8 * (1 - (length - 1 - i) / most) ** 1.5;
    const style = { opacity, "stroke-linecap": "butt" };
    return line(`M${points.join(" ")}`, PATH, width, style);
  }).join("");
}

function drawHighlight(
  { tiles: { board }, area, pixels }: View,
  { cells, colour, label: text, isJoined }: Highlight,
): string {
  const spots = cells.map((cell) => spotOf(board, cell))
    .filter((spot) => holds(area, spot));
  if (isJoined && showsArt(pixels)) {
    const has = new Set(spots.map(String));
    const edges = spots.flatMap(([x, y]) =>
      SIDES.map(([dx, dy], side) =>
        has.has(`${[x + dx, y + dy]}`) ? "" : edgesOf(1 << side, [x, y])
      )
    );
    return line(edges.join(""), colour, 2);
  }
  const isCrowd = !showsArt(pixels) && cells.length > MOST_ENLARGED;
  const zoom = showsArt(pixels) ? 1 : landmarkZoom(pixels * (isCrowd ? 9 : 2));
  const side = (CELL - (isCrowd ? 0 : 2.4)) * zoom;
  const corners = spots.map((spot) =>
    spot.map((at) => (at + 0.5) * CELL - side / 2)
  );
  const d = corners.map(([x, y]) => `M${x} ${y}h${side}v${side}h${-side}z`)
    .join("");
  if (isCrowd) return tag("path", { d, fill: colour });
  const outline = line(d, colour, 2.2 * zoom);
  if (!text) return outline;
  const plate = { width: 4 + 4.6 * text.length, height: 9.5, rx: 2 };
  const tab = tag("rect", { ...plate, fill: colour }) +
    label(text, { x: 2, y: 7.4, ...lettering(7.5, "start"), fill: FLOOR });
  const size = Math.max(1, 28 / pixels);
  return outline + corners.map(([x, y]) => moved(x, y, tab, size)).join("");
}
