import { roundInterval } from "./markup.ts";

export const INK = "#1f2430";
export const MUTED = "#59616e";
/** Pictures bring their own paper, so they read on light and dark pages. */
export const PAPER = "#f6f5f1";
export const FLOOR = "#ffffff";
export const GRID = "#d9d9d4";
export const WALL = "#4a4f5c";
/** On a large map dark walls would drown the colours. */
export const DISTANT_WALL = "#c4c3c0";
export const DISTANT_SIGN = "#6a4fb3";
export const DANGER = "#ffa66b";
export const PATH = "#d4145a";
export const PLAYER = "#1769e0";
/** The way that a piece has gone. */
export const TRACK = "#b06a1c";

/** The colours that a tile's name may start with, as in "blue key". */
export const TINTS: Readonly<Record<string, string>> = {
  red: "#e03131",
  orange: "#f57c14",
  yellow: "#f7c600",
  green: "#2f9e44",
  blue: "#2b7de9",
  purple: "#8e4ed6",
  pink: "#ee6fae",
  brown: "#8d5a2b",
  black: "#33373f",
  white: "#f1f3f5",
  grey: "#8b919b",
  gray: "#8b919b",
};

/** For pieces that each have a home. None is red, as the arrows are. */
export const HUES = ["blue", "orange", "green", "purple", "pink", "brown"];

/** A tile's name apart from the colour that it may start with. */
export function tinted(tile: string): { tint?: string; name: string } {
  const [first, ...rest] = tile.split(" ");
  if (!Object.hasOwn(TINTS, first)) return { name: tile };
  return { tint: TINTS[first], name: rest.join(" ") };
}

/**
 * Yellow through green to blue, darker at each step, so that the order survives
 * any colour blindness. It stops short of the walls' darkness.
 */
const RAMP: readonly (readonly number[])[] = [
  [253, 236, 110],
  [178, 222, 110],
  [94, 196, 148],
  [52, 156, 176],
  [66, 108, 190],
];
const MOST_BANDS = 12;

/** Colours for layers 0 to `layerCount - 1`, in bands of equal width. */
export class LayerScale {
  /** How many layers share a colour. */
  readonly bandWidth: number;
  readonly colours: readonly string[];

  constructor(readonly layerCount: number) {
    this.bandWidth = roundInterval(layerCount / MOST_BANDS);
    const length = Math.ceil(layerCount / this.bandWidth);
    this.colours = Array.from(
      { length },
      (_, band) => rampAt(band / Math.max(1, length - 1)),
    );
  }

  bandOf(layer: number): number {
    return Math.floor(layer / this.bandWidth);
  }

  /** A band's first layer, unless the numbers are so long that it must give way. */
  labelOf(band: number): string {
    const fits = this.layerCount <= 1000 || band % 2 === 0;
    return fits ? String(band * this.bandWidth) : "";
  }

  /** A colour for text on the layer's colour. */
  inkOn(layer: number): string {
    return this.bandOf(layer) > 0.85 * (this.colours.length - 1) ? FLOOR : INK;
  }
}

function rampAt(fraction: number): string {
  const position = fraction * (RAMP.length - 1);
  const stop = Math.min(Math.floor(position), RAMP.length - 2);
  const channels = RAMP[stop].map((from, i) =>
    Math.round(from + (RAMP[stop + 1][i] - from) * (position - stop))
  );
  return `#${channels.map((c) => c.toString(16).padStart(2, "0")).join("")}`;
}

/** The red, green and blue of a colour such as `#1f2430`. */
export function channelsOf(colour: string): number[] {
  return colour.match(/\w\w/g)!.map((hex) => parseInt(hex, 16));
}

/** The scale for the cells' values. A cell shows only its first layer, so later ones are left off. */
export function scaleOver(
  heats: readonly (Int32Array | Float64Array)[],
): LayerScale {
  let deepest = -1;
  for (const values of heats) {
    for (const value of values) deepest = Math.max(deepest, value);
  }
  return new LayerScale(deepest + 1);
}
