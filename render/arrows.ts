// A path on a board: its arrows, its numbers, and where it leaves the pieces.
import { groupBy } from "../solvers/engine/text.ts";
import { halo, lettering, plate } from "./art.ts";
import {
  type Board,
  CELL,
  centreOf,
  distance,
  type PlacedPiece,
  spotOf,
  tileName,
  tilesIn,
} from "./board.ts";
import type { LegendEntry } from "./legend.ts";
import { label, line, moved, rounded, roundInterval, tag } from "./markup.ts";
import type { Painter } from "./painter.ts";
import { FLOOR, INK, PATH, TRACK } from "./palette.ts";
import type { Step } from "./path.ts";
import { kindOf, type Way, waysOf } from "./pieces.ts";
import type { Tileset } from "./tiles.ts";

type Vector = [number, number];

/** A straight part of a route, shifted sideways to make room for others. */
interface Leg {
  readonly from: Vector;
  to: Vector;
  readonly heading: Vector;
  /** Its edges between cells, each named by its two ends. */
  readonly edges: number[][];
  shift: number;
}

const LANE_WIDTH = 4.4;
const LANES = 2;
const HEAD_LENGTH = 5.5;
const MOST_ARROWS = 600;
const MOST_ARROW_CELLS = 20_000;

function along([x, y]: Vector, [dx, dy]: Vector, distance: number): Vector {
  return [x + dx * distance, y + dy * distance];
}

function legsOf(board: Board, route: readonly number[]): Leg[] {
  const legs: Leg[] = [];
  for (let i = 1; i < route.length; i++) {
    const edge = route.slice(i - 1, i + 1);
    const [from, to] = edge.map((cell) => centreOf(spotOf(board, cell)));
    const [dx, dy] = along(to, from, -1);
    const length = Math.hypot(dx, dy) || 1;
    const heading: Vector = [dx / length, dy / length];
    if (String(legs.at(-1)?.heading) !== String(heading)) {
      legs.push({ from, to, heading, edges: [], shift: 0 });
    }
    legs.at(-1)!.to = to;
    legs.at(-1)!.edges.push(edge);
  }
  return legs;
}

/** Where legs share an edge they keep to the right, as traffic does, in lanes. */
function assignLanes(legs: readonly Leg[]): void {
  const users = groupBy(legs.flatMap((leg) => leg.edges), String);
  const lanesTaken = new Map<string, number>();
  for (const leg of legs) {
    const shared = leg.edges.some(([a, b]) =>
      users.get(`${a},${b}`)!.length > 1 || users.has(`${b},${a}`)
    );
    if (!shared) continue;
    const names = leg.edges.map(String);
    const lane = Math.max(...names.map((name) => lanesTaken.get(name) ?? 0));
    for (const name of names) lanesTaken.set(name, lane + 1);
    leg.shift = (lane % LANES + 0.55) * LANE_WIDTH;
  }
}

/** An arrow's cells and look. It keeps `gaps` from the middles of its two ends. */
interface Arrow {
  readonly route: readonly number[];
  readonly colour: string;
  readonly dashed?: boolean;
  readonly gaps?: readonly [tail: number, tip: number];
}

/** By default an arrow leaves room for a piece's label at each end. */
function arrowAlong(legs: readonly Leg[], arrow: Arrow): string {
  const { colour, dashed, gaps = [6.5, 4.5] } = arrow;
  if (legs.length === 0) return "";
  const aside = (point: Vector, { heading: [dx, dy], shift }: Leg): Vector =>
    along(point, [-dy, dx], shift);
  const [first, last] = [legs[0], legs.at(-1)!];
  const tip = along(aside(last.to, last), last.heading, -gaps[1]);
  const neck = along(tip, last.heading, -HEAD_LENGTH);
  const corners = legs.slice(1).flatMap((leg, i): Vector[] => {
    const before = legs[i];
    const reverses = String(along(before.heading, leg.heading, 1)) === "0,0";
    return reverses
      ? [aside(leg.from, before), aside(leg.from, leg)]
      : [aside(aside(leg.from, before), leg)];
  });
  const tail = along(aside(first.from, first), first.heading, gaps[0]);
  const across: Vector = [-last.heading[1], last.heading[0]];
  const head = [tip, along(neck, across, 3), along(neck, across, -3)];
  const outline = (points: Vector[]): string =>
    `M${points.map((point) => point.map(rounded).join(" ")).join("L")}`;
  const d = outline([tail, ...corners, neck]);
  const dashes = { "stroke-dasharray": dashed ? "2.5 3.2" : undefined };
  return line(d, FLOOR, 3.6) +
    tag("path", { d: `${outline(head)}z`, fill: colour, ...halo(1.4) }) +
    line(d, colour, 2, dashes);
}

/** Whether there is room to draw each move as an arrow of its own. */
function showsArrows({ isNear }: Painter, steps: readonly Step[]): boolean {
  return isNear && steps.length <= MOST_ARROWS &&
    steps.reduce((sum, { route }) => sum + route.length, 0) <= MOST_ARROW_CELLS;
}

function drawArrows(board: Board, arrows: readonly Arrow[]): string {
  const routes = arrows.map(({ route }) => legsOf(board, route));
  assignLanes(routes.flat());
  return routes.map((legs, i) => arrowAlong(legs, arrows[i])).join("");
}

function playerArrow(board: Board, { route, illegal }: Step): Arrow {
  // The head stops short of a tile that would cover it.
  const covered = illegal || tilesIn(board, route.at(-1)!)
    .some((tile) => tile === "start" || tile === "goal");
  const jumps = route.some((cell, at) =>
    at > 0 && distance(board, route[at - 1], cell) > 2
  );
  const [colour, dashed] = [illegal ? INK : PATH, illegal || jumps];
  return { route, colour, dashed, gaps: [3, covered ? 7.5 : 1] };
}

/** Beside a player's arrows, those of the pieces have a colour of their own. */
function pieceArrows({ hasPlayer }: Board, ways: readonly Way[]): Arrow[] {
  return ways.map((route) => ({ route, colour: hasPlayer ? TRACK : PATH }));
}

/** A ring on the cell that a move belongs to. */
function ring(board: Board, cell: number | undefined): string {
  if (cell === undefined) return "";
  const d = `M${centreOf(spotOf(board, cell))}m0-7a7 7 0 1 0 .01 0`;
  return line(d, FLOOR, 3.6) + line(d, PATH, 2);
}

/** One move of a live board: its pieces' arrows, and its cell. */
export function drawMove(
  board: Board,
  ways: readonly Way[],
  tapped?: number,
): string {
  return drawArrows(board, pieceArrows(board, ways)) + ring(board, tapped);
}

/** All the routes as one thin line, each edge drawn once, in units of cells. */
function thread({ board, pixels }: Painter, arrows: readonly Arrow[]): string {
  const drawn = new Set<number>();
  const commands: string[] = [];
  let [pen, stride] = [-1, 0];
  for (const { route } of arrows) {
    for (let i = 1; i < route.length; i++) {
      const [from, to] = [route[i - 1], route[i]];
      const edge = Math.min(from, to) * board.cells.length + Math.max(from, to);
      if (from === to || drawn.has(edge)) continue;
      drawn.add(edge);
      const [[x, y], [toX, toY]] = [spotOf(board, from), spotOf(board, to)];
      // A straight run is one command, which keeps a long path small.
      const goesOn = pen === from && to - from === stride;
      if (goesOn) commands.pop();
      else if (pen !== from) commands.push(`M${x} ${y}`);
      if (y === toY) commands.push(`H${toX}`);
      else commands.push(x === toX ? `V${toY}` : `L${toX} ${toY}`);
      [pen, stride] = [to, distance(board, from, to) === 1 ? to - from : 0];
    }
  }
  const d = commands.join("");
  // Where the path fills the map, a full-width line would hide it all.
  const crowded = drawn.size > board.cells.length / 8 &&
    Math.min(board.rows, board.cols) * pixels > CELL;
  const lines = crowded
    ? line(d, PATH, 0.35)
    : line(d, FLOOR, 4 / pixels) + line(d, PATH, 2.2 / pixels);
  return moved(CELL / 2, CELL / 2, lines, CELL);
}

/** The arrows of the player and of the pieces, and the rings on the moves' cells. */
export function drawPath(painter: Painter, steps: readonly Step[]): string {
  const { board } = painter;
  const arrows = [
    ...steps.map((step) => playerArrow(board, step)),
    ...pieceArrows(board, steps.flatMap(({ shifts }) => waysOf(shifts))),
  ];
  const taps = new Set(steps.map(({ tapped }) => tapped));
  const rings = [...taps].map((cell) => ring(board, cell)).join("");
  if (showsArrows(painter, steps)) return rings + drawArrows(board, arrows);
  return rings + thread(painter, arrows);
}

const BADGE_HEIGHT = 8.4;
const BADGE = { height: BADGE_HEIGHT, rx: BADGE_HEIGHT / 2, fill: PATH };

/** A step's number or, if it goes nowhere, its letter too. */
function stopName({ isFree, move, number, route }: Step): string {
  return isFree ? move : `${number}${route.length === 1 ? move : ""}`;
}

/** Where a move's number goes: on the player, or its cell, or each piece that it shifts. */
function stopsOf({ route, to, tapped, shifts }: Step): number[] {
  if (route.length > 0) return [to.cell];
  return tapped === undefined ? waysOf(shifts).map(([, to]) => to) : [tapped];
}

/** The moves' numbers where they end, and a cross where an attempt fails. */
export function drawStops(painter: Painter, steps: readonly Step[]): string {
  const { board, pixels } = painter;
  const legal = steps.filter((step) => !step.illegal);
  const spacing = roundInterval(legal.length / (pixels < 20 ? 12 : 60));
  const stops = groupBy(
    legal.filter((step) => step.number % spacing === 0)
      .flatMap((step) => stopsOf(step).map((cell) => ({ cell, step }))),
    ({ cell }) => cell,
  );
  const zoom = Math.max(1, 32 / pixels);
  const placed: Vector[] = [];
  const badges = [...stops].map(([cell, here]) => {
    const [x, y] = spotOf(board, cell).map((at) => at * CELL);
    const collides = ([otherX, otherY]: Vector): boolean =>
      Math.abs(x - otherX) < 14 * zoom &&
      Math.abs(y - otherY) < BADGE_HEIGHT * zoom;
    if (placed.some(collides)) return "";
    placed.push([x, y]);
    const names = here.map(({ step }) => stopName(step));
    const text = names.length > 3
      ? `${names[0]}…${names.at(-1)}`
      : names.join();
    const width = 4.4 + 4 * (text.length - (text.split(",").length - 1) / 2);
    const fit = names.length > 1 ? Math.min(1, (CELL - 1) / width) : 1;
    const edge = { stroke: FLOOR, "stroke-width": 0.7 };
    const badge = tag("rect", { x: -width, width, ...BADGE, ...edge }) +
      label(text, { x: -width / 2, y: 6.6 });
    const top = y - 1.5 - (zoom - 1) * BADGE_HEIGHT;
    return moved(x + CELL, top, badge, zoom * fit);
  });
  return tag("g", lettering(6.6, "middle", FLOOR), badges.join("")) +
    painter.failure(steps.find((step) => step.illegal)?.route);
}

const FOOTPRINT = { opacity: 0.22 };
const DASHES = { "stroke-width": 1.2, "stroke-dasharray": "2.4 1.6" };

/** Where the pieces that move come to rest. With no player, the next board shows that. */
function endsOf(board: Board, steps: readonly Step[]): PlacedPiece[] {
  const ends = new Map<string, PlacedPiece>();
  for (const { shifts } of board.hasPlayer ? steps : []) {
    for (const { piece, from } of shifts) {
      ends.delete(`${from} ${kindOf(piece)}`);
    }
    for (const { piece, to } of shifts) {
      if (to >= 0) ends.set(`${to} ${kindOf(piece)}`, piece);
    }
  }
  return [...ends.values()];
}

/** A piece where it ends: faint, and if it is of one cell, dashed. */
function ghost(tiles: Tileset, piece: PlacedPiece): string {
  const [x, y] = spotOf(tiles.board, piece.cells[0]);
  const faint = tag("g", { opacity: 0.5 }, tiles.piece(piece, [x, y], 0.75));
  if (piece.cells.length > 1) return faint;
  const paint = { rx: 2, fill: "none", stroke: "#5e3a10", ...DASHES };
  return faint + plate(3.6, paint, [x, y]);
}

/** What goes under the pieces: the cells that a larger player lay on, and their ends. */
export function drawTracks(painter: Painter, steps: readonly Step[]): string {
  const { tiles, board } = painter;
  const footprints = (showsArrows(painter, steps) ? steps : [])
    .filter(({ covers }) => covers.length > 1)
    .map(({ covers }) => painter.player(painter.inSight(covers))).join("");
  return (footprints && tag("g", FOOTPRINT, footprints)) +
    endsOf(board, steps).map((piece) => ghost(tiles, piece)).join("");
}

/** The legend's entries for tracks and ends. */
export function trackEntries(tiles: Tileset, steps: Step[]): LegendEntry[] {
  const { board } = tiles;
  const kinds = new Set(endsOf(board, steps).map(({ tile }) => tile));
  const entries = [...kinds].map((tile) => ({
    icon: ghost(tiles, { tile, cells: [0] }),
    name: `${tileName(board, tile)} at the end`,
  }));
  const arrow = moved(-CELL / 2, 0, drawMove({ ...board, cols: 2 }, [[0, 1]]));
  if (kinds.size > 0) entries.push({ icon: arrow, name: "its way" });
  if (steps.some(({ tapped }) => tapped !== undefined)) {
    entries.push({ icon: ring(board, 0), name: "the move's cell" });
  }
  if (steps.some(({ covers }) => covers.length > 1)) {
    const icon = tag("g", FOOTPRINT, tiles.at(board.player, [0, 0]));
    entries.push({ icon, name: "lay here on the way" });
  }
  return entries;
}
