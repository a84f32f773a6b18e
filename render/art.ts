// The stock tiles, and the shapes that are drawn to order: long pieces, walls and labels.
import { CELL, centreOf, SIDES, type Spot } from "./board.ts";
import { type Attributes, label, line, moved, rounded, tag } from "./markup.ts";
import { FLOOR, INK } from "./palette.ts";
import sheet from "./tiles.svg" with { type: "text" };

/** A drawing, the colour that a tint replaces, and whether it hides the whole of its cell. */
type Art = Readonly<{ shapes: string; colour: string; fills: boolean }>;

const SYMBOL =
  /<symbol id="(\w+)" color="(#\w+)"( class="terrain")?>(.*?)<\/symbol>/g;

export const STOCK: Record<string, Art> = Object.create(null);
for (const symbol of sheet.replace(/\s*\n\s*/g, "").matchAll(SYMBOL)) {
  const [, name, colour, terrain, shapes] = symbol;
  STOCK[name] = { shapes, colour, fills: Boolean(terrain) };
}

function edge(width: number): Attributes {
  return { stroke: INK, "stroke-width": width };
}

/** A rectangle over a cell, or over so many from it, less `inset` on each side. */
export function plate(
  inset: number,
  paint: Attributes,
  [left, top, cols = 1, rows = 1]: readonly number[] = [0, 0],
): string {
  const [x, y] = [left, top].map((at) => at * CELL + inset);
  const [width, height] = [cols, rows].map((count) => count * CELL - 2 * inset);
  return tag("rect", { x, y, width, height, ...paint });
}

/** Each cell as a rounded square, with a bridge to the next cell right and below. */
function slabOf(spots: readonly Spot[], inset: number): string {
  const has = (x: number, y: number): boolean =>
    spots.some((spot) => spot[0] === x && spot[1] === y);
  return spots.map(([x, y]) => {
    const block = (cols: number, rows: number): string =>
      plate(inset, { rx: 5 - inset }, [x, y, cols, rows]);
    const [right, below] = [has(x + 1, y), has(x, y + 1)];
    if (right && below && has(x + 1, y + 1)) return block(2, 2);
    return block(right ? 2 : 1, 1) + (below ? block(1, 2) : "");
  }).join("");
}

/** One body over these cells, with an outline round the whole. */
export function slab(spots: readonly Spot[], fill: string): string {
  return tag("g", { fill: INK }, slabOf(spots, 1.2)) +
    tag("g", { fill }, slabOf(spots, 2));
}

/** A car from above, if the cells are a line. */
export function car(spots: readonly Spot[], fill: string): string | undefined {
  const isAcross = spots.every(([x, y], i) => x === i && y === 0);
  const isUpright = spots.every(([x, y], i) => x === 0 && y === i);
  if (spots.length < 2 || !isAcross && !isUpright) return;
  const length = spots.length * CELL;
  const wheels = [6, length - 14].map((x) =>
    tag("rect", { x, y: 1.4, width: 8, height: 21.2, rx: 1.5, fill: INK })
  );
  const body = { x: 1.8, y: 3, width: length - 3.6, height: 18, rx: 6, fill };
  const d = `M${length - 16} 6.5l5-1.3q3 6.8 0 13.6l-5-1.3z` +
    "M12 6.5l-3.5-1q-2 6.5 0 13l3.5-1z";
  const markup = wheels.join("") + tag("rect", { ...body, ...edge(0.8) }) +
    tag("path", { d, fill: "#dcefff", ...edge(0.6) });
  if (isAcross) return markup;
  return tag("g", { transform: "matrix(0 1 1 0 0 0)" }, markup);
}

/** A body that tapers from its head to its tail, so that a coil shows its order. */
export function chain(
  spots: readonly Spot[],
  colour: string,
  art?: string,
): string {
  const points = spots.map((spot) => centreOf(spot).map(rounded));
  const body = (stroke: string, width: number): string =>
    points.slice(1).map((point, i) =>
      line(`M${points[i]}L${point}`, stroke, width - 7 * i / points.length)
    ).join("");
  const [[x, y], [neckX, neckY] = [x, y + 1]] = spots;
  const degrees = rounded(Math.atan2(y - neckY, x - neckX) * 180 / Math.PI);
  const eyes = "M16 8h.1M16 16h.1";
  const face =
    tag("circle", { cx: 12, cy: 12, r: 9.6, fill: colour, ...edge(0.8) }) +
    line(eyes, FLOOR, 5) + line(eyes, INK, 2.4);
  const head = art ?? tag("g", { transform: `rotate(${degrees} 12 12)` }, face);
  return body(INK, 15) + body(colour, 13.4) +
    tag("g", { color: colour }, moved(x * CELL, y * CELL, head));
}

/** The outline of some of a cell's `SIDES`, which have a bit each. */
export function edgesOf(sides: number, [x, y]: Spot): string {
  return SIDES.filter((_, side) => sides >> side & 1)
    .map(([, , edge]) => `M${x * CELL} ${y * CELL}${edge}`).join("");
}

/** A way out through one of a cell's `SIDES`. Its edge shows beside a piece too. */
export function gate(side: number, colour: string): string {
  const transform = `rotate(${[270, 90, 180, 0][side]} 12 12)`;
  const arrows = line("M9 7l5 5-5 5m6-10l5 5-5 5", colour, 2, { opacity: 0.5 });
  const lip = tag("path", { d: "M22.5 0h3v7l4 5-4 5v7h-3z", fill: colour });
  return tag("g", { transform }, arrows + lip);
}

/** A label that reads on any colour: in the middle, or on the first cell of a bent piece. */
export function nameplate(spots: readonly Spot[], text: string): string {
  const [cols, rows] = [0, 1].map((axis) =>
    new Set(spots.map((spot) => spot[axis])).size
  );
  const [x, y] = cols * rows === spots.length ? [cols, rows] : [1, 1];
  const size = Math.min(11, 28 / Math.max(1, text.length));
  const name = label(text, { ...lettering(size, "middle"), ...halo(2.2) });
  return moved(x * CELL / 2, y * CELL / 2 + 0.36 * size, name);
}

/** A small bold text that reads on any ground, ending at a cell's lower right. */
export function cornerLabel(text: string): string {
  const corner = { x: CELL - 1.2, y: CELL - 1.4 };
  return label(text, { ...corner, ...lettering(7, "end"), ...halo(1.8) });
}

/** The attributes of bold text. */
export function lettering(
  size: number,
  anchor: string,
  fill = INK,
): Attributes {
  return { "font-size": size, "font-weight": 700, "text-anchor": anchor, fill };
}

/** The attributes of a white edge behind a shape, with which it reads on any ground. */
export function halo(width: number): Attributes {
  const behind = { "stroke-linejoin": "round", "paint-order": "stroke" };
  return { stroke: FLOOR, "stroke-width": width, ...behind };
}
