/// <reference lib="dom" />
// A live board's elements, and what only it shows: rulers that stay in sight, a
// trail and highlights.
import { drawMove } from "../../render/arrows.ts";
import { edgesOf, lettering } from "../../render/art.ts";
import {
  CELL,
  centreOf,
  type Frame,
  numberWidth,
  SIDES,
  spotOf,
  ticksOf,
} from "../../render/board.ts";
import { label, line, moved, tag } from "../../render/markup.ts";
import {
  landmarkZoom,
  MOST_ENLARGED,
  type Painter,
} from "../../render/painter.ts";
import { channelsOf, FLOOR, PATH } from "../../render/palette.ts";
import {
  type Pose,
  shiftsBetween,
  type Way,
  wayOf,
} from "../../render/pieces.ts";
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
  burst({ board, pixels }: Painter, cell: number, colours: string[]): void {
    const [x, y] = centreOf(spotOf(board, cell));
    const sparks = Array.from({ length: 10 }, (_, i) => {
      const transform = `rotate(${36 * i + 10}) scale(${i % 2 ? 1 : 0.7})`;
      const fill = colours[i % colours.length];
      const spark = tag("circle", { class: "board-spark", r: 2.2, fill });
      return tag("g", { transform }, spark);
    });
    const markup = moved(x, y, sparks.join(""), landmarkZoom(pixels));
    this.part("bursts").insertAdjacentHTML("beforeend", markup);
    const added = this.part("bursts").lastElementChild!;
    setTimeout(() => added.remove(), 700);
  }

  aim(camera: Camera): void {
    const matrix = `${camera.matrix.scale(1 / CELL)}`;
    this.part("world").setAttribute("transform", matrix);
    this.canvas.style.transform = `${matrix} ${this.canvasPlace}`;
  }

  drawGround(painter: Painter): void {
    const { isNear, pixels } = painter;
    this.set("ground", isNear ? painter.ground() : "");
    this.set("landmarks", painter.landmarks());
    this.canvas.hidden = isNear;
    // Cells of about a pixel, kept sharp, would shimmer.
    this.canvas.style.imageRendering = pixels < 3 ? "auto" : "pixelated";
    if (!isNear) this.paint(painter);
  }

  /** The player stands `lean` degrees from upright on the board. */
  drawPose(painter: Painter, { player, pieces }: Pose, lean: number): void {
    const zoom = painter.isNear ? 1 : 1.4 * painter.zoom;
    const pivot = player.length === 1 ? centreOf(player[0]) : undefined;
    const transform = pivot && `rotate(${lean},${pivot})`;
    this.set("pieces", painter.pieces(pieces, zoom));
    this.set("player", tag("g", { transform }, painter.player(player, zoom)));
    this.set("defs", painter.tiles.definitions());
  }

  drawMarks(painter: Painter, marks: Marks): void {
    const { trail = [], highlights = [], failure, move, plan } = marks;
    const { board } = painter;
    // The pieces stand where they ended, so each arrow runs up to a piece's rear.
    const ways = plan ?? (move ? shiftsBetween(board, ...move) : [])
      .flatMap(({ was, piece }) => was ? [wayOf(piece, was).toReversed()] : []);
    const arrows = drawMove(board, ways, move?.[1].tapped);
    // A player stands where a pushed piece's arrow begins, and is not to be hidden.
    const [under, over] = board.hasPlayer ? [arrows, ""] : ["", arrows];
    const outlines = highlights.map((mark) => drawHighlight(painter, mark));
    this.set("trail", drawTrail(painter, trail) + under);
    this.set("highlights", outlines.join("") + painter.failure(failure) + over);
    this.set("defs", painter.tiles.definitions());
  }

  private paint(painter: Painter): void {
    const { width, height, data, colours } = painter.raster();
    const channels = colours.map(channelsOf);
    const image = new ImageData(width, height);
    for (let at = 0; at < image.data.length; at++) {
      image.data[at] = channels[data[Math.floor(at / 4)]][at % 4] ?? 255;
    }
    Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d")!.putImageData(image, 0, 0);
    const { left, top, right, bottom } = painter.area;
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
export function drawRulers({ board, isNear }: Painter, camera: Camera): string {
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
    const width = numberWidth(board, axis) + 6 * prefix.length;
    const room = isAcross ? width : isNear ? 14 : 28;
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
function drawTrail(painter: Painter, routes: readonly Way[]): string {
  const { board, pixels, isNear } = painter;
  const most = isNear ? NEAR_TRAIL : LONGEST_TRAIL;
  const width = Math.max(2.4, 2.5 * CELL / pixels);
  return routes.slice(-most).map((route, i, { length }) => {
    const isCorner = (cell: number, at: number): boolean =>
      cell - route[at - 1] !== route[at + 1] - cell;
    const points = route.filter(isCorner).map((cell) => spotOf(board, cell));
    const opacity = 0.8 * (1 - (length - 1 - i) / most) ** 1.5;
    const style = { opacity, "stroke-linecap": "butt" };
    return line(`M${points.map(centreOf).join(" ")}`, PATH, width, style);
  }).join("");
}

function drawHighlight(painter: Painter, highlight: Highlight): string {
  const { pixels, isNear } = painter;
  const { cells, colour, label: text, isJoined } = highlight;
  const spots = painter.inSight(cells);
  if (isJoined && isNear) {
    const has = new Set(spots.map(String));
    const edges = spots.flatMap(([x, y]) =>
      SIDES.map(([dx, dy], side) =>
        has.has(`${[x + dx, y + dy]}`) ? "" : edgesOf(1 << side, [x, y])
      )
    );
    return line(edges.join(""), colour, 2);
  }
  const isCrowd = !isNear && cells.length > MOST_ENLARGED;
  const zoom = isNear ? 1 : landmarkZoom(pixels * (isCrowd ? 9 : 2));
  const side = (CELL - (isCrowd ? 0 : 2.4)) * zoom;
  const corners = spots.map((spot) =>
    centreOf(spot).map((at) => at - side / 2)
  );
  const d = corners.map(([x, y]) => `M${x} ${y}h${side}v${side}h${-side}z`)
    .join("");
  if (isCrowd) return tag("path", { d, fill: colour });
  const outline = line(d, colour, 2.2 * zoom);
  if (!text) return outline;
  const plate = { width: 4 + 4.6 * text.length, height: 9.5, rx: 2 };
  const tab = tag("rect", { ...plate, fill: colour }) +
    label(text, { x: 2, y: 7.4, ...lettering(7.5, "start", FLOOR) });
  const size = Math.max(1, 28 / pixels);
  return outline + corners.map(([x, y]) => moved(x, y, tab, size)).join("");
}
