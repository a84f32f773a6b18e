// The stock tiles, each on a 24 × 24 square, and the shapes of pieces that cover
// several cells. What a tint may change is painted in `currentColor`.
import { CELL, SIDES, type Spot } from "./board.ts";
import { type Attributes, label, line, moved, rounded, tag } from "./markup.ts";
import { FLOOR, INK, PLAYER, WALL } from "./palette.ts";

interface Art {
  readonly colour: string;
  readonly shapes: string;
  /** Whether it hides the whole of its cell. */
  readonly fills?: boolean;
}

const OWN = `fill="currentColor"`;
const EDGE = `stroke="${INK}" stroke-linejoin="round"`;
const KEY = "M11.5 12.5l7.5 7.5m-1.2-1.2l2.2-2.2m-5 -.6l1.8-1.8" +
  "M12.6 9.2a4 4 0 1 0 0 .1";

function disc(radius: number, paint: string): string {
  return `<circle cx="12" cy="12" r="${radius}" ${paint}/>`;
}

function square(inset: number, corner: number, paint: string): string {
  const side = 24 - 2 * inset;
  return `<rect x="${inset}" y="${inset}" width="${side}" height="${side}" rx="${corner}" ${paint}/>`;
}

function thing(colour: string, ...shapes: string[]): Art {
  return { colour, shapes: shapes.join("") };
}

function terrain(colour: string, ...shapes: string[]): Art {
  const ground = `<path d="M-.1-.1h24.2v24.2H-.1z" ${OWN}/>`;
  return { ...thing(colour, ground, ...shapes), fills: true };
}

function sign(degrees: number): Art {
  return thing(
    "#6a4fb3",
    square(3.5, 4, `fill="#ece6fa" stroke="currentColor"`),
    `<path transform="rotate(${degrees} 12 12)" d="M12 5.5l5.5 6h-3.3v6.5H9.8v-6.5H6.5z" ${OWN}/>`,
  );
}

function person(colour: string, ...extras: string[]): Art {
  return thing(
    colour,
    `<path d="M5 21q0-8 7-8t7 8z" ${OWN} ${EDGE} stroke-width=".8"/>`,
    `<circle cx="12" cy="9" r="4.3" fill="#f6d2ae" ${EDGE} stroke-width=".8"/>`,
    ...extras,
  );
}

export const STOCK: Readonly<Record<string, Art>> = {
  player: thing(
    PLAYER,
    disc(7.6, `${OWN} stroke="${FLOOR}" stroke-width="1.4"`),
    line("M9.4 9.7v1.4M14.6 9.7v1.4M9 14.1q3 2.8 6 0", FLOOR, 1.4),
  ),
  start: thing(
    PLAYER,
    disc(9.7, `fill="none" stroke="${FLOOR}" stroke-width="1.1" opacity=".8"`),
    disc(
      9.7,
      `${OWN} fill-opacity=".12" stroke="currentColor" stroke-width="1.1" stroke-dasharray="2.9 2.18"`,
    ),
  ),
  goal: thing(
    INK,
    disc(8.6, `fill="${FLOOR}" stroke="currentColor"`),
    line("M8.7 6.6v10.8M8.7 7.4H17v5.8H8.7", "currentColor", 0.9),
    `<path d="M8.7 7.4h2.8v5.8h2.8V7.4H17v2.9H8.7z" ${OWN}/>`,
  ),
  wall: terrain(
    WALL,
    `<path d="M0 .4h24M0 12h24M8 0v12M18 12v12" stroke="#fff" opacity=".13" stroke-width=".8"/>`,
  ),
  rubble: thing(
    WALL,
    square(1, 0, `fill="none" stroke="currentColor" stroke-dasharray="2.5 2"`),
    `<path d="M2.5 2.5h6l-2 3-4 1.5zM21.5 21.5h-7l2.5-3.5 4.5-1zM21.5 3v5l-3-2z" ${OWN}/>`,
  ),
  stone: thing(
    "#77706a",
    `<path d="M4 15l2-8 7-3 6 4 1.5 8-4.5 4H7.5z" ${OWN} ${EDGE}/>`,
    line("M7.5 9l5-2.5 3 2", "#b9b2ab"),
  ),
  key: thing("#ffb300", line(KEY, INK, 3.8), line(KEY, "currentColor", 2.3)),
  site: thing(
    "#b34700",
    disc(6.5, `fill="#ffe3cc" stroke="currentColor" stroke-width="1.4"`),
    line("M12 3.5v5M12 15.5v5M3.5 12h5M15.5 12h5", "currentColor", 1.4),
  ),
  mine: thing(
    "#ff7a33",
    line("M12 2.5v19M2.5 12h19M5.3 5.3l13.4 13.4M18.7 5.3L5.3 18.7", INK, 1.8),
    disc(6.5, `fill="${INK}"`),
    disc(2.3, OWN),
  ),
  safe: thing(
    "#0b5d33",
    `<path d="M2 3l3.2-1.2L8.4 3v2.8q0 2.7-3.2 4Q2 8.5 2 5.8z" fill="${FLOOR}" stroke="currentColor"/>`,
    line("M3.7 5.5l1.2 1.3 1.9-2.5", "currentColor"),
  ),
  failure: thing(
    "#d92b2b",
    disc(6, `${OWN} stroke="${FLOOR}" stroke-width="1.2"`),
    line("M9.5 9.5l5 5M14.5 9.5l-5 5", FLOOR, 1.8),
  ),
  up: sign(0),
  right: sign(90),
  down: sign(180),
  left: sign(270),
  box: thing(
    "#e0a458",
    square(4, 1.6, `${OWN} stroke="#5e3a10" stroke-width="1.1"`),
    line("M6.8 6.8h10.4v10.4H6.8zl10.4 10.4M17.2 6.8L6.8 17.2", "#5e3a10", 0.8),
  ),
  target: thing(
    "#1e8e4e",
    square(1.8, 3, `${OWN} fill-opacity=".16" stroke="currentColor"`),
    disc(2.8, OWN),
  ),
  block: thing(
    "#d9632b",
    square(2.5, 3, OWN),
    square(6, 1.5, `fill="#fff" opacity=".3"`),
  ),
  door: thing(
    "#a9713a",
    `<path d="M4 22V10a8 8 0 0 1 16 0v12z" ${OWN} ${EDGE}/>`,
    `<path d="M10.9 12.8a2.2 2.2 0 1 1 2.2 0l.9 4.2h-4z" fill="${INK}" stroke="${FLOOR}" stroke-width=".6"/>`,
  ),
  exit: thing(
    "#1e8e4e",
    square(3, 3, OWN),
    line("M12 7H7v10h5M11 12h7m-2.6-2.8L18 12l-2.6 2.8", FLOOR, 1.5),
  ),
  guard: person(
    "#b02a37",
    `<path d="M7 8.2a5 5.2 0 0 1 10 0z" fill="${WALL}" ${EDGE} stroke-width=".8"/>`,
    line("M20.5 21V4m-1.3 2l1.3-3 1.3 3", INK),
  ),
  friend: person("#2f9e44", line("M10.4 10.3q1.6 1.4 3.2 0", INK, 0.7)),
  ghost: thing(
    "#c9cdf5",
    `<path d="M3.5 21.5V11a8.5 8.5 0 0 1 17 0v10.5l-2.8-2-2.9 2-2.8-2-2.8 2-2.9-2z" ${OWN} ${EDGE} stroke-width=".8"/>`,
    line("M9 5.8v.6M15 5.8v.6", FLOOR, 2.2),
  ),
  robot: thing("#aab0ba", disc(9.4, `${OWN} ${EDGE}`)),
  water: terrain(
    "#7cc0f2",
    line("M3 8q2-2.5 4 0t4 0M13 17q2-2.5 4 0t4 0", FLOOR, 1.1),
  ),
  ice: terrain("#d3f0fa", line("M4 11l7-7M6 15l4-4M14 20l6-6", "#6cb8d4")),
  lava: terrain(
    "#e8541e",
    line("M3 8q2-2.5 4 0t4 0M13 17q2-2.5 4 0t4 0", "#ffd166", 1.3),
  ),
  void: terrain("#2b2f3a"),
  fragile: terrain(
    "#ffe2b8",
    line(
      "M3 4l6 5-1 4 6 2 2 6M9 9l6-2 5 2M14 15l6-1M8 13l-4 4",
      "#b9772a",
      0.8,
    ),
  ),
  fire: thing(
    "#f0541e",
    `<path d="M12 2.5c1 4.5 7 7 7 12.5a7 6.5 0 0 1-14 0c0-2.5 1.3-4.3 2.8-5.7.2 1.5.8 2.4 1.7 2.7C9 8.5 10 5 12 2.5z" ${OWN}/>`,
    `<path d="M12 12.5c1.5 2 3.2 3 3.2 5a3.2 3 0 0 1-6.4 0c0-2 2-3 3.2-5z" fill="#ffd166"/>`,
  ),
  portal: thing(
    "#8e4ed6",
    disc(9, OWN),
    line(
      "M12 12a1.5 1.5 0 0 1 3 0 3 3 0 0 1-6 0 4.5 4.5 0 0 1 9 0",
      FLOOR,
      1.3,
    ),
  ),
  hole: thing(
    "#8b919b",
    disc(9, OWN),
    `<ellipse cx="12" cy="13" rx="7.8" ry="7.3" fill="#14161c"/>`,
  ),
  coin: thing(
    "#f7c600",
    disc(6.5, `${OWN} stroke="#8a6500"`),
    line("M12 9v6", "#8a6500", 1.4),
  ),
  gem: thing(
    "#2cc4d6",
    `<path d="M8 5.5h8l4 5-8 9.5-8-9.5z" ${OWN} ${EDGE}/>`,
    line("M5 10.5h14M10 6l-1 4.5 3 8.5 3-8.5L14 6", FLOOR, 0.6),
  ),
  switch: thing(
    "#e03131",
    square(4, 3, `fill="#dfe2e7" ${EDGE}`),
    disc(4.5, `${OWN} ${EDGE} stroke-width=".8"`),
  ),
  stairs: thing(
    "#aab0ba",
    `<path d="M4 20v-5h5.3V9.7h5.4V4.4H20V20z" ${OWN} ${EDGE}/>`,
  ),
};

/** Each cell as a rounded square, with a bridge to the next cell right and below. */
function slabOf(spots: readonly Spot[], inset: number): string {
  const has = (x: number, y: number): boolean =>
    spots.some((spot) => spot[0] === x && spot[1] === y);
  const block = (x: number, y: number, cols: number, rows: number): string =>
    tag("rect", {
      x: x * CELL + inset,
      y: y * CELL + inset,
      width: cols * CELL - 2 * inset,
      height: rows * CELL - 2 * inset,
      rx: 5 - inset,
    });
  return spots.map(([x, y]) => {
    const [right, below] = [has(x + 1, y), has(x, y + 1)];
    if (right && below && has(x + 1, y + 1)) return block(x, y, 2, 2);
    return block(x, y, right ? 2 : 1, 1) + (below ? block(x, y, 1, 2) : "");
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
  const edge = (width: number): Attributes => ({
    stroke: INK,
    "stroke-width": width,
  });
  const body = { x: 1.8, y: 3, width: length - 3.6, height: 18, rx: 6, fill };
  const d = `M${length - 16} 6.5l5-1.3q3 6.8 0 13.6l-5-1.3z` +
    "M12 6.5l-3.5-1q-2 6.5 0 13l3.5-1z";
  const markup = wheels.join("") + tag("rect", { ...body, ...edge(0.8) }) +
    tag("path", { d, fill: "#dcefff", ...edge(0.6) });
  return isAcross
    ? markup
    : tag("g", { transform: "matrix(0 1 1 0 0 0)" }, markup);
}

/** A body that tapers from its head to its tail, so that a coil shows its order. */
export function chain(
  spots: readonly Spot[],
  colour: string,
  art?: string,
): string {
  const points = spots.map((spot) =>
    spot.map((at) => rounded((at + 0.5) * CELL))
  );
  const body = (stroke: string, width: number): string =>
    points.slice(1).map((point, i) =>
      line(`M${points[i]}L${point}`, stroke, width - 7 * i / points.length)
    ).join("");
  const [[x, y], [neckX, neckY] = [x, y + 1]] = spots;
  const degrees = rounded(Math.atan2(y - neckY, x - neckX) * 180 / Math.PI);
  const eyes = "M16 8h.1M16 16h.1";
  const face = disc(9.6, `${OWN} ${EDGE} stroke-width=".8"`) +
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
  const edge = tag("path", { d: "M22.5 0h3v7l4 5-4 5v7h-3z", fill: colour });
  return tag("g", { transform }, arrows + edge);
}

/** A label that reads on any colour: in the middle, or on the first cell of a bent piece. */
export function nameplate(spots: readonly Spot[], text: string): string {
  const [cols, rows] = [0, 1].map((axis) =>
    new Set(spots.map((spot) => spot[axis])).size
  );
  const [x, y] = cols * rows === spots.length ? [cols, rows] : [1, 1];
  const size = Math.min(11, 28 / Math.max(1, text.length));
  const name = label(text, lettering(size, "middle", 2.2));
  return moved(x * CELL / 2, y * CELL / 2 + 0.36 * size, name);
}

/** The attributes of bold text in ink. With a `halo`, it reads on any ground. */
export function lettering(
  size: number,
  anchor: string,
  halo?: number,
): Attributes {
  const outline = {
    stroke: FLOOR,
    "stroke-width": halo,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  };
  const font = { "font-size": size, "font-weight": 700, "text-anchor": anchor };
  return { ...font, fill: INK, ...halo && outline };
}
