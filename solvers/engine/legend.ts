import { quote } from "./text.ts";
import type { Field, Format, Tile } from "./types.ts";
import { cached } from "./workspace.ts";

/** How many cells of one kind a map may have. */
export interface Quota {
  /** The tile, or `undefined` for the format's marks. */
  readonly tile?: Tile;
  readonly least: number;
  readonly most: number;
  /** For each ASCII code, 1 if it is a cell of this kind. */
  readonly holds: Uint8Array;
}

/** A format's legend, as lookup tables. */
export class Alphabet {
  /** Every tile that some cell is or holds. */
  readonly tiles: readonly Tile[];
  /** For each ASCII code, the tiles in that cell, from the top down. */
  readonly stacks: (readonly Tile[])[] = Array(128).fill([]);
  /** At a tile's index × 128 + a code, 1 if that cell holds the tile. */
  readonly holds: Uint8Array;
  /** For each ASCII code, the cell that it spells, or 0. */
  readonly cellFor: Uint8Array = new Uint8Array(128);
  /** For each byte, 1 if it is a cell as it stands and no quota counts it. */
  readonly plain: Uint8Array = new Uint8Array(256);
  readonly quotas: readonly Quota[];
  /** For each ASCII code, a bit for each of its walls: up, down, left and right. */
  readonly sides: Uint8Array = new Uint8Array(128);
  /** Character codes; -1 where the format has no such cell. */
  readonly floor: number;
  readonly wall: number;
  readonly start: number;
  readonly goal: number;
  readonly mark: number;
  /** What a cleared cell becomes: floor, or else the legend's first cell. */
  readonly blank: number;
  /** Whether blanks are cells, and so cannot simply be trimmed. */
  readonly hasBlanks: boolean;

  constructor(private readonly format: Format) {
    const { legend, spellings, walls } = format;
    const cells = Object.keys(legend);
    this.quotas = quotasOf(format);
    // Where case tells any two cells apart, no letter's case is a typing error.
    const folds = new Set(cells.join("").toLowerCase()).size === cells.length;
    for (const cell of cells) {
      const code = this.cellFor[cell.charCodeAt(0)] = cell.charCodeAt(0);
      if (folds) this.cellFor[cell.toLowerCase().charCodeAt(0)] = code;
      this.plain[code] = this.quotas.some(({ holds }) => holds[code]) ? 0 : 1;
      this.stacks[code] = legend[cell].split(" on ");
      for (const [way, walled] of Object.entries(walls ?? {})) {
        if (walled.includes(cell)) this.sides[code] |= 1 << "UDLR".indexOf(way);
      }
    }
    for (const [spelling, cell] of Object.entries(spellings ?? {})) {
      this.cellFor[spelling.charCodeAt(0)] = cell.charCodeAt(0);
    }
    // Keys are interned strings, which `Level.is` compares by address.
    const entries = this.stacks.flat().map((tile) => [tile, true]);
    this.tiles = Object.keys(Object.fromEntries(entries));
    this.holds = new Uint8Array(this.tiles.length * 128);
    this.tiles.forEach((tile, index) =>
      this.holds.set(flags(cellsHolding(format, tile)), index * 128)
    );
    this.floor = codeOf(format, "floor");
    this.wall = codeOf(format, format.obstacle ?? "wall");
    this.start = cellsHolding(format, "start")[0]?.charCodeAt(0) ?? -1;
    this.goal = cellsHolding(format, "goal")[0]?.charCodeAt(0) ?? -1;
    this.mark = format.marks?.cell.charCodeAt(0) ?? -1;
    this.blank = this.floor >= 0 ? this.floor : cells[0]?.charCodeAt(0);
    this.hasBlanks = " " in legend && !format.spaced;
  }

  /** Whether the character can be read as a cell. */
  isCell(character: string): boolean {
    return character.length === 1 && this.cellFor[character.charCodeAt(0)] > 0;
  }

  /** The index of the first character that is no cell, or -1. */
  firstUnknown(text: string): number {
    for (let i = 0; i < text.length; i++) {
      if (!this.cellFor[text.charCodeAt(i)]) return i;
    }
    return -1;
  }

  /** The text, less all that is no cell. */
  cellsIn(text: string): string {
    return [...text].filter((mark) => this.isCell(mark)).join("");
  }

  /** The reason to give for a character that is no cell. */
  unknown(character: string): string {
    const cells = Object.keys(this.format.legend)
      .map((cell) => cell === " " ? "space" : cell).join(" ");
    const code = character.codePointAt(0)!.toString(16).toUpperCase();
    const name = quote(character) +
      (/[ -~]/.test(character) ? "" : ` (U+${code.padStart(4, "0")})`);
    const cause = character === "\t" && " " in this.format.legend
      ? "; an editor seems to have turned spaces into tabs"
      : "";
    return `unknown character ${name}; the cells are ${cells}${cause}`;
  }
}

export const alphabetOf = cached((format: Format) => new Alphabet(format));

/** For each ASCII code, 1 if it is one of these cells. */
function flags(cells: readonly string[]): Uint8Array {
  const holds = new Uint8Array(128);
  for (const cell of cells) holds[cell.charCodeAt(0)] = 1;
  return holds;
}

/** The legend's cells that hold a tile: those that are only that tile first. */
export function cellsHolding({ legend }: Format, tile: Tile): string[] {
  return Object.keys(legend)
    .filter((cell) => legend[cell].split(" on ").includes(tile))
    .sort((a, b) => Number(legend[b] === tile) - Number(legend[a] === tile));
}

function quotasOf(format: Format): Quota[] {
  const { legend, marks } = format;
  const counts = { start: [1, 1], goal: [1, 1], ...format.counts };
  const quotas = Object.entries(counts).map(([tile, [least, most]]): Quota => (
    { tile, least, most, holds: flags(cellsHolding(format, tile)) }
  )).filter(({ holds }) => holds.includes(1));
  if (!marks) return quotas;
  const tile = legend[marks.cell];
  const stacked = cellsHolding(format, tile).filter((c) => legend[c] !== tile);
  const holds = flags([marks.cell, ...stacked]);
  return [...quotas, { least: 0, most: marks.accepts, holds }];
}

/** The header fields for a map's height and width. */
export function sizeFields(least: number, most: number): Field[] {
  return [
    { name: "rows", symbol: "N", limits: [least, most] },
    { name: "cols", symbol: "M", limits: [least, most] },
  ];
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

/** Fields as the statement writes them, such as `R C K`. */
export function symbolsOf(fields: readonly Field[]): string {
  return fields.map(({ symbol }) => symbol).join(" ");
}

/** The character code of the first cell of one of these kinds, or -1. */
export function codeOf({ legend }: Format, ...tiles: Tile[]): number {
  const cell = Object.keys(legend).find((cell) => tiles.includes(legend[cell]));
  return cell?.charCodeAt(0) ?? -1;
}

/** The code of a cell once a tile, if it holds that, has been taken off it. */
export function withoutTile(format: Format, code: number, tile: Tile): number {
  const { stacks, floor } = alphabetOf(format);
  if (!stacks[code]?.includes(tile)) return code;
  const others = stacks[code].filter((other) => other !== tile);
  const rest = codeOf(format, others.join(" on "));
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

const DESCRIBES_MAP = /^(rows|cols|side|floors|marks|(start|goal)[XY])$/;

/** The header's fields that are among a level's `settings`. */
export const settingFields = cached((format: Format): readonly Field[] =>
  format.header.flat().filter(({ name }) => !DESCRIBES_MAP.test(name))
);

/** The statement's least and greatest map, each as rows and columns. */
export function sideLimits(
  format: Format,
): Record<"least" | "most", [number, number]> {
  const [rows, cols] = ["rows", "cols"]
    .map((side) => fieldOf(format, side).limits);
  return { least: [rows[0], cols[0]], most: [rows[1], cols[1]] };
}
