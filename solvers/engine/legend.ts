import { quote } from "./text.ts";
import type { Field, Format, Tile } from "./types.ts";

/** How many cells of one kind a map may have. */
export interface Quota {
  /** The tile, or `undefined` for the format's marks. */
  readonly tile: Tile | undefined;
  readonly least: number;
  readonly most: number;
  /** For each ASCII code, 1 if it is a cell of this kind. */
  readonly holds: Uint8Array;
}

/** A format's legend, as lookup tables. */
export interface Alphabet {
  /** Every tile that some cell is or holds. */
  readonly tiles: readonly Tile[];
  /** For each ASCII code, the tiles in that cell, from the top down. */
  readonly stacks: readonly (readonly Tile[])[];
  /** At a tile's index × 128 + a code, 1 if that cell holds the tile. */
  readonly holds: Uint8Array;
  /** For each ASCII code, the cell that it spells, or 0. */
  readonly cellFor: Uint8Array;
  /** For each byte, 1 if it is a cell as it stands and no quota counts it. */
  readonly plain: Uint8Array;
  readonly quotas: readonly Quota[];
  /** For each ASCII code, a bit for each of its walls: up, down, left and right. */
  readonly sides: Uint8Array;
  /** Character codes; -1 where the format has no such cell. */
  readonly floor: number;
  readonly wall: number;
  readonly start: number;
  readonly goal: number;
  readonly mark: number;
  /** What a cleared cell becomes: floor, or else the legend's first cell. */
  readonly blank: number;
}

const compiled = new WeakMap<Format, Alphabet>();

export function alphabetOf(format: Format): Alphabet {
  let alphabet = compiled.get(format);
  if (!alphabet) compiled.set(format, alphabet = compile(format));
  return alphabet;
}

function compile(format: Format): Alphabet {
  const cells = Object.keys(format.legend);
  const cellFor = new Uint8Array(128);
  const plain = new Uint8Array(256);
  const quotas = quotasOf(format);
  // Where case tells any two cells apart, no letter's case is a typing error.
  const folds = new Set(cells.join("").toLowerCase()).size === cells.length;
  for (const cell of cells) {
    const code = cellFor[cell.charCodeAt(0)] = cell.charCodeAt(0);
    if (folds) cellFor[cell.toLowerCase().charCodeAt(0)] = code;
    plain[code] = quotas.some(({ holds }) => holds[code]) ? 0 : 1;
  }
  for (const [spelling, cell] of Object.entries(format.spellings ?? {})) {
    cellFor[spelling.charCodeAt(0)] = cell.charCodeAt(0);
  }
  const codeFor = (tile: Tile): number =>
    (cellsHolding(format, tile)[0] ?? "").charCodeAt(0) || -1;
  const stacks = Array.from(
    { length: 128 },
    (_, code) => format.legend[String.fromCharCode(code)]?.split(" on ") ?? [],
  );
  // Keys are interned strings, which `Level.is` compares by address.
  const tiles = Object.keys(
    Object.fromEntries(stacks.flat().map((tile) => [tile, true])),
  );
  const holds = new Uint8Array(tiles.length * 128);
  stacks.forEach((stack, code) => {
    for (const tile of stack) holds[tiles.indexOf(tile) * 128 + code] = 1;
  });
  const sides = new Uint8Array(128);
  for (const [way, walled] of Object.entries(format.walls ?? {})) {
    for (const cell of walled) {
      sides[cell.charCodeAt(0)] |= 1 << "UDLR".indexOf(way);
    }
  }
  const floor = codeOf(format, "floor");
  return {
    sides,
    tiles,
    stacks,
    holds,
    cellFor,
    plain,
    quotas,
    floor,
    blank: floor >= 0 ? floor : cells[0]?.charCodeAt(0),
    wall: codeOf(format, format.obstacle ?? "wall"),
    start: codeFor("start"),
    goal: codeFor("goal"),
    mark: format.marks?.cell.charCodeAt(0) ?? -1,
  };
}

/** The legend's cells that hold a tile: those that are only that tile first. */
export function cellsHolding({ legend }: Format, tile: Tile): string[] {
  const cells = Object.keys(legend);
  return cells.filter((cell) => legend[cell] === tile).concat(
    cells.filter((cell) =>
      legend[cell] !== tile && legend[cell].split(" on ").includes(tile)
    ),
  );
}

function quotasOf(format: Format): Quota[] {
  const { legend, marks } = format;
  const quotas: Quota[] = [];
  const add = (
    tile: Tile | undefined,
    [least, most]: readonly [number, number],
    cells: string[],
  ): void => {
    const holds = new Uint8Array(128);
    for (const cell of cells) holds[cell.charCodeAt(0)] = 1;
    if (cells.length > 0) quotas.push({ tile, least, most, holds });
  };
  const counts = { start: [1, 1], goal: [1, 1], ...format.counts } as const;
  for (const [tile, range] of Object.entries(counts)) {
    add(tile, range, cellsHolding(format, tile));
  }
  if (marks) {
    const tile = legend[marks.cell];
    const stacked = cellsHolding(format, tile)
      .filter((cell) => legend[cell] !== tile);
    add(undefined, [0, marks.accepts], [marks.cell, ...stacked]);
  }
  return quotas;
}

/** Whether the character can be read as a cell. */
export function isCell({ cellFor }: Alphabet, character: string): boolean {
  return character.length === 1 && cellFor[character.charCodeAt(0)] > 0;
}

/** The index of the first character that is no cell, or -1. */
export function firstUnknown({ cellFor }: Alphabet, text: string): number {
  for (let i = 0; i < text.length; i++) {
    if (!cellFor[text.charCodeAt(i)]) return i;
  }
  return -1;
}

/** The reason to give for a character that is no cell. */
export function unknownCharacter(format: Format, character: string): string {
  const cells = Object.keys(format.legend)
    .map((cell) => cell === " " ? "space" : cell).join(" ");
  const code = character.codePointAt(0)!.toString(16).toUpperCase();
  const name = /[ -~]/.test(character) ? "" : ` (U+${code.padStart(4, "0")})`;
  const cause = character === "\t" && " " in format.legend
    ? "; an editor seems to have turned spaces into tabs"
    : "";
  return `unknown character ${
    quote(character)
  }${name}; the cells are ${cells}${cause}`;
}

const MAP_FIELDS: readonly string[] = [
  "rows",
  "cols",
  "side",
  "floors",
  "marks",
  "startX",
  "startY",
  "goalX",
  "goalY",
];

/** The header fields for a map's height and width. */
export function sizeFields(least: number, most: number): Field[] {
  return [
    { name: "rows", symbol: "N", limits: [least, most] },
    { name: "cols", symbol: "M", limits: [least, most] },
  ];
}

/** Whether the field is one of the level's `settings`. */
export function isSetting(field: Field): boolean {
  return !MAP_FIELDS.includes(field.name);
}

/** The header field of that name. `side` stands in for `rows` and `cols`. */
export function fieldOf(format: Format, name: string): Field {
  const fields = format.header.flat();
  const isSide = name === "rows" || name === "cols";
  return fields.find((field) => field.name === name) ??
    fields.find((field) => isSide && field.name === "side")!;
}

/** The line that ends a file, if the format has one. */
export function closingOf(format: Format): string | undefined {
  if (format.framing !== "zeros") return format.closing;
  return format.closing ?? format.header[0].map(() => 0).join(" ");
}

/** The header as the statement writes it, such as `R C K`. */
export function headerSymbols(format: Format): string {
  return format.header.flat().map((field) => field.symbol).join(" ");
}

/** The character code of the first cell of one of these kinds, or -1. */
export function codeOf(format: Format, ...tiles: Tile[]): number {
  for (const [cell, tile] of Object.entries(format.legend)) {
    if (tiles.includes(tile)) return cell.charCodeAt(0);
  }
  return -1;
}

/** The code of a cell once a tile, if it holds that, has been taken off it. */
export function withoutTile(format: Format, code: number, tile: Tile): number {
  const { stacks, floor } = alphabetOf(format);
  if (!stacks[code]?.includes(tile)) return code;
  const rest = codeOf(
    format,
    stacks[code].filter((other) => other !== tile).join(" on "),
  );
  return rest >= 0 ? rest : floor;
}

/** The statement's word for a tile. */
export function nameOf(format: Format, tile: Tile): string {
  return format.names?.[tile] ?? tile;
}

/** What a character is called. */
export function cellName(format: Format, character: string): string {
  const tiles = format.legend[character]?.split(" on ");
  return tiles?.map((tile) => nameOf(format, tile)).join(" on ") ?? character;
}

/** The two cells that coordinates can name. */
export type End = "start" | "goal";
export const ENDS: readonly End[] = ["start", "goal"];

/** The header's fields that are settings. */
export function settingFields(format: Format): Field[] {
  return format.header.flat().filter(isSetting);
}

/** The statement's least and greatest map, each as rows and columns. */
export function sideLimits(
  format: Format,
): Record<"least" | "most", [number, number]> {
  const [rows, cols] = ["rows", "cols"]
    .map((side) => fieldOf(format, side).limits);
  return { least: [rows[0], cols[0]], most: [rows[1], cols[1]] };
}
