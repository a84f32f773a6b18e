// Lays out an SVG picture: its heading, its copies of the map, its scale and its
// legend.
import { encode } from "fast-png";
import { strFromU8 } from "fflate";
import { drawPath, drawStops, drawTracks, trackEntries } from "./arrows.ts";
import { type Board, CELL, type Frame, numberWidth, ticksOf } from "./board.ts";
import { type LegendEntry, legendOf, opensWalls } from "./legend.ts";
import { escaped, FONT, label, moved, tag } from "./markup.ts";
import { LEAST_PIXELS, Painter, type Raster } from "./painter.ts";
import { channelsOf, GRID, INK, MUTED, PAPER } from "./palette.ts";
import type { Step } from "./path.ts";
import { poseOf } from "./pieces.ts";
import { type LayerScale, scaleOver } from "./scale.ts";
import { Tileset } from "./tiles.ts";
import { wrap } from "./wrap.ts";

/** A part of a picture, and the height that it takes. */
export interface Block {
  readonly markup: string;
  readonly height: number;
}

const MARGIN = 18;
const SWATCH_WIDTH = 32;
const ROW_HEIGHT = 24;

/** A text broken into lines. SVG cannot measure it, so the widths are a guess. */
function paragraph(
  text: string,
  { width, size, bold }: { width: number; size: number; bold?: boolean },
): Block {
  const countOf = (kind: RegExp): number => text.match(kind)?.length ?? 0;
  const extra = 0.2 * countOf(/[A-Z]/g) + 0.46 * countOf(/[^\0-\u2e7f]/gu);
  const average = (bold ? 0.6 : 0.55) + extra / (text.length || 1);
  const room = Math.max(1, Math.floor(width / size / average));
  const broken = text.replace(new RegExp(`\\S{${room}}(?=\\S)`, "gu"), "$& ");
  const lines = text ? wrap(broken, 0, room).split("\n") : [];
  const style = bold ? { "font-weight": 700 } : { fill: MUTED };
  const labels = lines.map((line, i) =>
    label(line, { y: (i + 1) * (size + 5), "font-size": size, ...style })
  );
  return { markup: labels.join(""), height: lines.length * (size + 5) };
}

function scaleBlock(scale: LayerScale, caption: string): Block {
  const { colours, bandWidth } = scale;
  const size = { width: SWATCH_WIDTH, height: 10 };
  const swatches = colours.map((fill, band) =>
    tag("rect", { x: band * SWATCH_WIDTH, y: 18, ...size, fill })
  );
  // A band of one layer is labelled under its middle, a wider one at its edge.
  const numbers = colours.map((_, band) => {
    const x = (band + (bandWidth === 1 ? 0.5 : 0)) * SWATCH_WIDTH;
    return label(scale.labelOf(band), { x, y: 41 });
  });
  const style = { "text-anchor": "middle", "font-size": 11, fill: MUTED };
  return {
    markup: label(caption, { y: 11, fill: MUTED }) + swatches.join("") +
      tag("g", style, numbers.join("")),
    height: 50,
  };
}

export function legendBlock(entries: LegendEntry[], width: number): Block {
  let [x, y, markup] = [0, 0, ""];
  for (const { icon, name } of entries) {
    const length = 36 + name.length * 6.4;
    if (x > 0 && x + length > width + 12) [x, y] = [0, y + ROW_HEIGHT];
    const text = label(name, { x: 23, y: 13, fill: MUTED });
    markup += moved(x, y, moved(0, 0, icon, 0.75) + text);
    x += length;
  }
  return { markup, height: y + ROW_HEIGHT };
}

/** A whole SVG document: the blocks, one under another, in so much width. */
export function card(title: string, room: number, blocks: Block[]): string {
  let [y, body] = [MARGIN - 6, ""];
  for (const { markup, height } of blocks) {
    if (markup) body += moved(MARGIN, y, markup);
    y += height;
  }
  const [width, height] = [Math.ceil(room) + 2 * MARGIN, Math.ceil(y) + 10];
  const inside = { x: 0.5, y: 0.5, width: width - 1, height: height - 1 };
  const paper = tag("rect", { ...inside, rx: 10, fill: PAPER, stroke: GRID });
  return tag("svg", {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "font-family": FONT,
    "font-size": 12,
    fill: INK,
  }, tag("title", {}, escaped(title)) + paper + body) + "\n";
}

/** One copy of the map, with all that goes on it. */
export interface Sheet {
  readonly title?: string;
  readonly subtitle?: string;
  readonly frame: Frame;
  /** By cell, a number to colour it by, or -1. All the sheets share one scale. */
  readonly values?: Float64Array;
  /** The path to draw. */
  readonly steps?: readonly Step[];
  /** Whether the path's moves are numbered. Defaults to `true`. */
  readonly stops?: boolean;
}

/** A very long, thin map is stretched to this many pixels across. */
const LEAST_SIDE = 22;
const LEAST_PIXELS_FOR_SHAPES = 3;

/** A board and its rulers, with the board's corner at the origin. */
function drawSheet(painter: Painter, sheet: Sheet): string {
  const { board, pixels, isNear } = painter;
  const { frame, steps = [], stops = true } = sheet;
  const [x, y] = [board.cols, board.rows]
    .map((cells) => Math.max(0, LEAST_SIDE - cells * pixels) / 2);
  const pose = poseOf(board, frame);
  const pieces = painter.pieces(pose.pieces);
  const drawing = [
    isNear ? painter.ground() : plainGround(painter, x, y),
    drawTracks(painter, steps),
    // From near, arrows go over the pieces. From afar, landmarks would hide them.
    isNear ? pieces : "",
    drawPath(painter, steps),
    painter.landmarks(),
    isNear ? "" : pieces,
    painter.player(pose.player),
    stops ? drawStops(painter, steps) : "",
  ];
  return moved(x, y, drawing.join(""), pixels / CELL) + rulers(painter);
}

/** The ground from afar, stretched by so many pixels on each side. */
function plainGround(painter: Painter, padX: number, padY: number): string {
  const { board, pixels } = painter;
  const raster = painter.raster();
  // Some viewers blur an enlarged image, so it is used only at about its size.
  if (pixels >= LEAST_PIXELS_FOR_SHAPES) return runsOf(raster);
  const palette = raster.colours.map(channelsOf);
  const png = encode({ ...raster, channels: 1, palette });
  // In pixels, since viewers fail on an image that is millions of units long.
  const image = tag("image", {
    width: board.cols * pixels + 2 * padX,
    height: board.rows * pixels + 2 * padY,
    preserveAspectRatio: "none",
    href: `data:image/png;base64,${btoa(strFromU8(png, true))}`,
  });
  const unit = CELL / pixels;
  return moved(-padX * unit, -padY * unit, image, unit);
}

/** Each colour's runs of cells as thick strokes, which take the fewest bytes. */
function runsOf({ width, data, colours }: Raster): string {
  const pens = colours.map(() => ({ d: "", x: 0, y: 0 }));
  for (let at = 0, run = 1; at < data.length; at += run) {
    const [pen, x, y] = [pens[data[at]], at % width, Math.floor(at / width)];
    for (run = 1; x + run < width && data[at + run] === data[at];) run++;
    pen.d += `m${x - pen.x} ${y - pen.y}h${run}`;
    [pen.x, pen.y] = [x + run, y];
  }
  const paths = pens.map(({ d }, i) =>
    d && tag("path", { d: `M0 .5${d}`, stroke: colours[i] })
  );
  const crisp = { fill: "none", "shape-rendering": "crispEdges" };
  return moved(0, 0, tag("g", crisp, paths.join("")), CELL);
}

function rulers({ board, pixels, isNear }: Painter): string {
  const spare = isNear ? 0 : 12;
  const across = numberWidth(board, "column") + spare;
  const columns = ticksOf(board, "column", [0, board.cols], pixels, across)
    .map(([at, text]) => label(text, { x: (at + 0.5) * pixels, y: -4 }));
  const rows = ticksOf(board, "row", [0, board.rows], pixels, 12 + spare)
    .map(([at, text]) => label(text, { x: -4, y: (at + 0.5) * pixels + 3.5 }));
  const style = { "font-size": 10, fill: MUTED };
  return tag("g", { ...style, "text-anchor": "middle" }, columns.join("")) +
    tag("g", { ...style, "text-anchor": "end" }, rows.join(""));
}

/** How the sheets are laid out: how many in a row, and the side of a cell. */
type Layout = Readonly<{ across: number; pixels: number }>;

const GUTTER = 14;
const RULER_HEIGHT = 18;
const LEAST_WIDTH = 396;
const LEAST_SHEET_WIDTH = 128;
/** One map may fill a window of 900 pixels. Several must fit a notebook in one of 1024. */
const ONE_SHEET = { width: 900 - 2 * MARGIN, height: 900, cell: 48 };
const MANY_SHEETS = { width: 600 - 2 * MARGIN, height: 1300, cell: 36 };

/** The number of sheets in a row that gives the largest cells. */
function arrange(board: Board, sheets: number): Layout {
  const most = sheets === 1 ? ONE_SHEET : MANY_SHEETS;
  const beside = numberWidth(board, "row") + GUTTER;
  let best: Layout = { across: 1, pixels: 0 };
  for (let across = 1; across <= sheets; across++) {
    const room = (most.width + GUTTER) / across - beside;
    if (room < LEAST_SHEET_WIDTH) break;
    const down = Math.ceil(sheets / across);
    const tallest = most.height / down / board.rows;
    const fit = Math.min(most.cell, room / board.cols, tallest);
    const pixels = fit >= 4 ? Math.floor(fit) : fit;
    // Side by side is easier to compare, and is worth smaller cells.
    const savesRows = down < Math.ceil(sheets / best.across);
    const isPair = across === 2 && board.cols <= 3 * board.rows;
    const isLarge = pixels >= Math.max(22, 0.7 * best.pixels);
    if (pixels > best.pixels || isPair || savesRows && isLarge) {
      best = { across, pixels };
    }
  }
  return best;
}

/** The sheets in rows, each under its heading. */
function sheetsBlock(
  board: Board,
  sheets: readonly (Sheet & { markup: string })[],
  { across, pixels }: Layout,
): Block & { width: number } {
  const ruler = numberWidth(board, "row");
  const width = ruler + Math.max(board.cols * pixels, LEAST_SHEET_WIDTH);
  const headings = sheets.map(({ title = "", subtitle = "" }) => [
    paragraph(title, { width, size: 12, bold: true }),
    paragraph(subtitle, { width, size: 11 }),
  ]);
  const top = RULER_HEIGHT +
    Math.max(...headings.map(([title, more]) => title.height + more.height));
  const pitch = top + Math.max(board.rows * pixels, LEAST_SIDE) + GUTTER;
  const drawn = sheets.map((sheet, i) => {
    const [title, subtitle] = headings[i];
    const heading = title.markup + moved(0, title.height, subtitle.markup);
    const markup = moved(0, -4, heading) + moved(ruler, top, sheet.markup);
    const row = Math.floor(i / across);
    return moved(i % across * (width + GUTTER), row * pitch + 8, markup);
  });
  return {
    markup: drawn.join(""),
    width: across * (width + GUTTER) - GUTTER,
    height: Math.ceil(sheets.length / across) * pitch + 8,
  };
}

/**
 * One or more copies of a board, with a heading and a legend, as an SVG document.
 * The heading is a title and then any notes. The caption says what the sheets'
 * values mean.
 */
export function figure(
  board: Board,
  [title, ...notes]: readonly string[],
  sheets: readonly Sheet[],
  caption = "",
): string {
  const tiles = new Tileset(board);
  const { across, pixels } = arrange(board, sheets.length);
  const area = { left: 0, top: 0, right: board.cols, bottom: board.rows };
  const scale = scaleOver(sheets.flatMap(({ values }) => values ?? []));
  const drawings = sheets.map((sheet) => {
    const heat = sheet.values && { values: sheet.values, scale };
    const painter = new Painter(tiles, pixels, area, sheet.frame.scene, heat);
    return { ...sheet, markup: drawSheet(painter, sheet) };
  });
  const boards = sheetsBlock(board, drawings, { across, pixels });
  const steps = sheets.flatMap(({ steps = [] }) => steps);
  const distant = pixels < LEAST_PIXELS.art;
  const hasOpenedWall = ({ values, frame }: Sheet): boolean =>
    values !== undefined && opensWalls(board, values, frame.scene.cleared);
  const entries = legendOf(tiles, sheets.map(({ frame }) => frame.scene), {
    distant,
    hasOpenedWall: !distant && sheets.some(hasOpenedWall),
    more: trackEntries(tiles, steps),
    hasFailure: steps.some(({ illegal, route }) => illegal && route.length > 0),
  });
  const width = Math.max(LEAST_WIDTH, boards.width);
  return card([title, ...notes].filter(Boolean).join(". "), width, [
    { markup: tiles.definitions(), height: 0 },
    paragraph(title, { width, size: 15, bold: true }),
    ...notes.map((note) => paragraph(note, { width, size: 12 })),
    boards,
    ...scale.layerCount > 0 ? [scaleBlock(scale, caption)] : [],
    legendBlock(entries, width),
  ]);
}
