/// <reference lib="dom" />
import {
  type Board,
  type Frame,
  holds,
  numberWidth,
  type Spot,
  spotOf,
} from "../../render/board.ts";
import { type Heat, Painter } from "../../render/painter.ts";
import { DANGER, PATH, PLAYER, TINTS, WALL } from "../../render/palette.ts";
import { type Pose, poseOf, typedFrame } from "../../render/pieces.ts";
import { Tileset } from "../../render/tiles.ts";
import type { Scene } from "../../solvers/engine/types.ts";
import { Camera, listenForGestures } from "./camera.ts";
import {
  Animator,
  bumpMotion,
  millisecondsFor,
  moveMotion,
  prefersCalm,
} from "./motion.ts";
import { drawRulers, type Marks, Surface } from "./surface.ts";

/** A map whose cells would be smaller than this opens zoomed on the player. */
const LEAST_PLAYABLE_PIXELS = 12;
const PLAYING_PIXELS = 26;
/** Ground is drawn this far beyond the window, so that most pans need none. */
const SPARE_PIXELS = 120;
const TURN_MILLISECONDS = 280;
const MOST_BURSTS = 24;

/** A board that fills an element, and shows, animates and zooms what it is given. */
export class BoardView {
  /** What is shown, or is being moved to. */
  frame: Frame = { cell: -1, scene: { pieces: [] } };
  private readonly surface: Surface;
  private readonly animator: Animator = new Animator();
  private tiles: Tileset | undefined;
  private camera: Camera = new Camera({ rows: 1, cols: 1 });
  private pose: Pose = { player: [], pieces: [] };
  /** The world's turn in degrees, which the board or else the player shows. */
  private angle = 0;
  private heat: Heat | undefined;
  private marks: Marks = {};
  /** What drew the ground, unless that is out of date. */
  private painter: Painter | undefined;
  /** Whether the zoom is still to be chosen, and whether to keep the player in sight. */
  private isNew = true;
  private follows = false;
  private dragPans = true;
  private boardTurns = true;

  /** A thumbnail has no rulers and no zoom buttons. */
  constructor(
    readonly element: HTMLElement,
    private readonly size: "full" | "thumbnail" = "full",
  ) {
    const surface = this.surface = new Surface(element);
    const factors = [1.6, 1 / 1.6, 0];
    surface.part("zoom").querySelectorAll("button")
      .forEach((button, i) => button.onclick = () => this.zoomBy(factors[i]));
    // A press on a zoom button is not a stroke or a swipe on the board.
    surface.part("zoom").onpointerdown = (event) => event.stopPropagation();
    listenForGestures(surface.window, {
      drags: () => this.dragPans,
      pan: (dx, dy) => this.steer(() => this.camera.pan(dx, dy)),
      zoom: (factor, at) =>
        this.steer(() => this.camera.zoomTo(this.camera.pixels * factor, at)),
    });
    new ResizeObserver(() => this.draw()).observe(element);
  }

  /** Whether one finger or the mouse drags a zoomed map. Two fingers always do. */
  set pans(value: boolean) {
    this.dragPans = value;
    this.draw();
  }

  /** Whether the board turns with the world. If not, the player does. */
  set turning(value: boolean) {
    this.boardTurns = value;
    this.draw();
  }

  /** Shows a map as typed. One of the same size keeps the zoom and the pan. */
  setBoard(board: Board): void {
    this.animator.finish();
    const old = this.tiles?.board;
    this.tiles = new Tileset(board);
    this.painter = undefined;
    if (old?.rows !== board.rows || old.cols !== board.cols) {
      this.camera = new Camera(board);
      [this.heat, this.marks] = [undefined, {}];
      this.isNew = true;
      const gutter = this.size === "full" ? numberWidth(board, "row") + 6 : 0;
      this.element.style.setProperty("--gutter", `${gutter}px`);
    }
    this.show();
  }

  /** Jumps to a frame, or with none to the map as typed. */
  show(frame?: Frame, { follow = frame !== undefined } = {}): void {
    this.animator.finish();
    this.follows = follow;
    this.enter(frame ?? typedFrame(this.board));
    this.rest();
  }

  /** Plays a move: the world turns, and then the player takes its route. */
  move(frame: Frame, route: readonly number[]): Promise<void> {
    this.animator.finish();
    const [before, painter, angle] = [this.frame, this.painter, this.angle];
    if (!painter) return Promise.resolve(this.show(frame));
    const motion = moveMotion(this.board, [before, frame], route);
    const gone = new Set(before.scene.cleared);
    let leaving = (frame.scene.cleared ?? []).filter((cell) => !gone.has(cell))
      .slice(0, MOST_BURSTS);
    /** A cleared tile stays until the player reaches it, or else stops. */
    const keep = (stays: (cell: number) => boolean): void => {
      for (const cell of leaving.filter((cell) => !stays(cell))) {
        this.burst(cell, [TINTS.yellow, DANGER, WALL]);
      }
      leaving = leaving.filter(stays);
      const tiles = leaving.map((cell) => painter.cell(cell));
      this.surface.set("leaving", tiles.join(""));
    };
    this.follows = true;
    this.enter(frame);
    const turn = this.angle - angle;
    const wait = turn ? TURN_MILLISECONDS : 0;
    const travel = millisecondsFor(route);
    return this.animator.play(wait + travel, (elapsed) => {
      const turned = Math.min(1, elapsed / TURN_MILLISECONDS);
      const time = Math.max(0, elapsed - wait) / travel;
      // A fall gathers speed, and anything else comes to rest.
      const gone = turn ? time ** 2 : 1 - (1 - time) ** 1.6;
      this.angle = angle + turn * turned ** 2 * (3 - 2 * turned);
      this.pose = motion(gone);
      keep((cell) =>
        (route.indexOf(cell) + 1 || Infinity) > gone * route.length
      );
      this.draw();
    }, () => {
      keep(() => false);
      this.angle = angle + turn;
      this.rest();
    });
  }

  /** Plays an illegal move, which leaves everything as it was. */
  bump(route: readonly number[]): Promise<void> {
    this.animator.finish();
    if (this.frame.cell < 0) return Promise.resolve();
    const motion = bumpMotion(this.board, this.frame, route);
    const isNudge = route.length === 1;
    const length = isNudge ? 180 : 200 + 1.5 * millisecondsFor(route);
    return this.animator.play(length, (elapsed) => {
      this.pose = motion(elapsed / length);
      this.draw();
    }, () => this.rest());
  }

  /** Draws the piece whose first cell this is away from it, as it is dragged. */
  lift(cell: number, [right, down]: Spot): void {
    this.animator.finish();
    const { player, pieces } = poseOf(this.board, this.frame);
    const lifted: Pose["pieces"] = pieces.map(([piece, [x, y]]) =>
      piece.cells[0] === cell ? [piece, [x + right, y + down]] : [piece, [x, y]]
    );
    this.pose = { player, pieces: lifted };
    this.draw();
  }

  celebrate(): void {
    const { frame: { cell }, board: { rows, cols } } = this;
    const middle = (rows >> 1) * cols + (cols >> 1);
    const colours = [PATH, TINTS.yellow, TINTS.green, PLAYER];
    this.burst(cell < 0 ? middle : cell, colours);
  }

  setHeat(heat?: Heat): void {
    if (!heat && !this.heat) return;
    [this.heat, this.painter] = [heat, undefined];
    this.draw();
  }

  /** Replaces all the marks. */
  setMarks(marks: Marks): void {
    this.marks = marks;
    if (this.painter) this.surface.drawMarks(this.painter, marks);
  }

  /** Where a pointer is on the board, in cells. */
  spotAt({ clientX, clientY }: MouseEvent): Spot {
    const { left, top } = this.surface.window.getBoundingClientRect();
    return this.camera.toBoard([clientX - left, clientY - top]);
  }

  /** The cell under a pointer, or -1. */
  cellAt(event: MouseEvent): number {
    const [x, y] = this.spotAt(event).map(Math.floor);
    return holds(this.camera.area(), [x, y]) ? y * this.board.cols + x : -1;
  }

  /** Forgets the zoom, as if the map were new. */
  resetCamera(): void {
    this.camera.zoomTo(0);
    this.isNew = true;
  }

  /** Zooms on the player if it is being followed, or else on the middle. */
  private zoomBy(factor: number): void {
    this.isNew = false;
    this.camera.zoomTo(this.camera.pixels * factor);
    this.draw();
  }

  /** Pans until a cell is in sight. */
  reveal(cell: number): void {
    this.steer(() => this.camera.follow(spotOf(this.board, cell)));
  }

  get board(): Board {
    return this.tiles!.board;
  }

  /** Once the camera is steered, it stays put until the player next moves. */
  private steer(change: () => void): void {
    this.isNew = this.follows = false;
    change();
    this.draw();
  }

  private enter(frame: Frame): void {
    const groundOf = ({ cleared, faded, overlays }: Scene): string =>
      JSON.stringify([cleared, faded, overlays]);
    const [old, { scene }] = [this.frame.scene, frame];
    if (scene !== old && groundOf(scene) !== groundOf(old)) {
      this.painter = undefined;
    }
    this.frame = frame;
    // By the shorter way round, however far the world has turned so far.
    const turn = ((scene.turns ?? 0) * 90 - this.angle) % 360;
    this.angle += (turn + 450) % 360 - 90;
  }

  private rest(): void {
    this.pose = poseOf(this.board, this.frame);
    this.surface.part("player").dataset.cell = String(this.frame.cell);
    this.draw();
  }

  private burst(cell: number, colours: string[]): void {
    if (!this.painter || cell < 0 || prefersCalm()) return;
    this.surface.burst(this.painter, cell, colours);
  }

  private draw(): void {
    const { surface, camera, tiles, element: { classList } } = this;
    const measure = (): void => {
      camera.width = surface.window.clientWidth;
      camera.height = surface.window.clientHeight;
    };
    measure();
    if (!tiles || camera.width * camera.height === 0) return;
    // The buttons take a strip of their own, so that they never hide the player.
    const isSmall = camera.fitPixels < 1.5 * LEAST_PLAYABLE_PIXELS;
    const zooms = isSmall || camera.isZoomed;
    classList.toggle("board-zooms", zooms && this.size === "full");
    measure();
    this.aim();
    const painter = this.paint(tiles);
    surface.aim(camera);
    surface.drawPose(painter, this.pose, -this.angle);
    if (this.size === "full") {
      surface.set("rulers", drawRulers(painter, camera));
    }
    classList.toggle("board-drags", this.dragPans && camera.isZoomed);
    classList.toggle("board-scrolls", this.dragPans && !camera.isZoomed);
  }

  /** Draws the ground and the marks again, unless they still serve the camera. */
  private paint(tiles: Tileset): Painter {
    const { camera, camera: { pixels }, frame, heat, painter: old } = this;
    const isSharp = old && Math.abs(Math.log(pixels / old.pixels)) <= 0.05;
    if (isSharp && camera.isWithin(old.area)) return old;
    const area = camera.area(SPARE_PIXELS);
    this.painter = new Painter(tiles, pixels, area, frame.scene, heat);
    this.surface.drawGround(this.painter);
    this.surface.drawMarks(this.painter, this.marks);
    return this.painter;
  }

  private aim(): void {
    const [camera, [player]] = [this.camera, this.pose.player];
    camera.angle = this.boardTurns ? this.angle : 0;
    if (!this.follows || !player) return;
    if (this.isNew && camera.fitPixels < LEAST_PLAYABLE_PIXELS) {
      camera.zoomTo(PLAYING_PIXELS);
    }
    this.isNew = false;
    camera.follow(player);
  }
}
