export const INK = "#1f2430";
export const MUTED = "#59616e";
/** Pictures bring their own paper, so they read on light and dark pages. */
export const PAPER = "#f6f5f1";
export const FLOOR = "#ffffff";
export const GRID = "#d9d9d4";
export const WALL = "#4a4f5c";
export const DANGER = "#ffa66b";
/** What stands for art on a large map, where dark walls would drown the colours. */
export const DISTANT = { wall: "#c4c3c0", sign: "#6a4fb3" };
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

/** The red, green and blue of a colour such as `#1f2430`. */
export function channelsOf(colour: string): number[] {
  return colour.match(/\w\w/g)!.map((hex) => parseInt(hex, 16));
}
