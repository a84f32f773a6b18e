/// <reference lib="dom" />
import type { Area, Board, Spot } from "../../render/board.ts";

/** The most pixels that a cell of a small map takes, unless it is zoomed. */
export const LARGEST_CELL = 72;
const MOST_PIXELS = 96;
/** A followed player stays this share of the window away from its edges. */
const LEEWAY = 0.3;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

function through(matrix: DOMMatrix, spot: Spot): Spot {
  const { x, y } = matrix.transformPoint(new DOMPoint(...spot));
  return [x, y];
}

/** Which part of a board a window shows. Places on the board are in cells. */
export class Camera {
  /** The window's size, in pixels. */
  width = 0;
  height = 0;
  /** The board's turn, in degrees clockwise. */
  angle = 0;
  /** A cell's side, once it has been zoomed from the fit. */
  private zoomed: number | undefined;
  private knownCentre: Spot = [0, 0];

  constructor(private readonly board: Pick<Board, "rows" | "cols">) {}

  /** The largest cell with which the whole board shows, as it is turned. */
  get fitPixels(): number {
    const [across, down] = this.span(this.board.cols, this.board.rows);
    const most = Math.min(this.width / across, this.height / down);
    return clamp(most, 1e-4, LARGEST_CELL);
  }

  get pixels(): number {
    return Math.max(this.zoomed ?? 0, this.fitPixels);
  }

  get isZoomed(): boolean {
    return this.pixels > this.fitPixels;
  }

  /** Never so far off that the window shows emptiness on one side only. */
  get centre(): Spot {
    const seen = this.span(this.width, this.height);
    const [x, y] = [this.board.cols, this.board.rows].map((size, axis) => {
      const half = Math.min(seen[axis] / this.pixels, size) / 2;
      return clamp(this.knownCentre[axis], half, size - half);
    });
    return [x, y];
  }

  /** From cells to the window. */
  get matrix(): DOMMatrix {
    const [x, y] = this.centre;
    return new DOMMatrix().translate(this.width / 2, this.height / 2)
      .rotate(this.angle).scale(this.pixels).translate(-x, -y);
  }

  toWindow(spot: Spot): Spot {
    return through(this.matrix, spot);
  }

  toBoard(point: Spot): Spot {
    return through(this.matrix.inverse(), point);
  }

  /** The cells in sight, and within `spare` pixels of it. */
  area(spare = 0): Area {
    const [x, y] = this.centre;
    const [across, down] = this.span(this.width, this.height)
      .map((size) => (size / 2 + spare) / this.pixels);
    return {
      left: Math.max(0, Math.floor(x - across)),
      top: Math.max(0, Math.floor(y - down)),
      right: Math.min(this.board.cols, Math.ceil(x + across)),
      bottom: Math.min(this.board.rows, Math.ceil(y + down)),
    };
  }

  /** Whether all that is in sight lies in an area. */
  isWithin({ left, top, right, bottom }: Area): boolean {
    const seen = this.area();
    return left <= seen.left && top <= seen.top && right >= seen.right &&
      bottom >= seen.bottom;
  }

  /** Drags the board by so many pixels. */
  pan(dx: number, dy: number): void {
    const { width, height } = this;
    this.knownCentre = this.toBoard([width / 2 - dx, height / 2 - dy]);
  }

  /** Sets a cell's side, and keeps what is under a point of the window there. */
  zoomTo(pixels: number, at: Spot = [this.width / 2, this.height / 2]): void {
    const held = this.toBoard(at);
    this.knownCentre = this.centre;
    const fits = pixels <= this.fitPixels * 1.01;
    this.zoomed = fits ? undefined : Math.min(pixels, MOST_PIXELS);
    const [x, y] = this.toWindow(held);
    this.pan(at[0] - x, at[1] - y);
  }

  /** Pans as little as will keep a cell well inside the window. */
  follow([col, row]: Spot): void {
    const [x, y] = this.toWindow([col + 0.5, row + 0.5]);
    const inside = (at: number, size: number): number =>
      clamp(at, size * LEEWAY, size * (1 - LEEWAY));
    this.pan(inside(x, this.width) - x, inside(y, this.height) - y);
  }

  /** The upright box round a turned one. */
  private span(width: number, height: number): Spot {
    const radians = this.angle * Math.PI / 180;
    const [cos, sin] = [Math.cos(radians), Math.sin(radians)]
      .map((part) => Math.round(Math.abs(part) * 1e9) / 1e9);
    return [width * cos + height * sin, width * sin + height * cos];
  }
}

/** What gestures steer. Points are pixels from the element's corner. */
interface Steering {
  /** Whether a single pointer drags. */
  drags(): boolean;
  pan(dx: number, dy: number): void;
  zoom(factor: number, at: Spot): void;
}

/** Dragging, pinching, and the wheel with Ctrl. A plain wheel scrolls the page. */
export function listenForGestures(element: HTMLElement, steer: Steering): void {
  const pointers = new Map<number, Spot>();
  const pointOf = ({ clientX, clientY }: MouseEvent): Spot => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointOf(event));
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"] as const) {
    element.addEventListener(end, (event) => pointers.delete(event.pointerId));
  }
  element.addEventListener("pointermove", (event) => {
    const [was, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!was || event.buttons === 0) return;
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    const [dx, dy] = [now[0] - was[0], now[1] - was[1]];
    if (other) {
      const reach = ([x, y]: Spot): number =>
        Math.hypot(x - other[0], y - other[1]) || 1;
      const middle: Spot = [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2];
      steer.pan(dx / 2, dy / 2);
      steer.zoom(reach(now) / reach(was), middle);
    } else if (steer.drags()) steer.pan(dx, dy);
  });
  element.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const notch = clamp(event.deltaY, -30, 30);
    steer.zoom(Math.exp(-notch / 100), pointOf(event));
  }, { passive: false });
}
