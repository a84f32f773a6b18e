import type { Level } from "../level.ts";
import type { Input } from "./input.ts";
import type { LevelData } from "./level_data.ts";

/**
 * What a cell is. The listed kinds have artwork; any other name is drawn as the
 * cell's own character.
 */
export type Tile =
  | "floor"
  | "wall"
  | "stone"
  | "start"
  | "goal"
  | "key"
  | "site"
  | "up"
  | "down"
  | "left"
  | "right"
  | (string & Record<never, never>);

/** One whole number in a case's header. */
export interface Field {
  /**
   * `rows` (of one floor), `cols`, `side` (both at once), `floors`, `marks`,
   * `startX`, `startY`, `goalX` and `goalY` describe the map. Any other name
   * becomes one of the level's `settings`.
   */
  readonly name: string;
  /** The statement's letter for it. */
  readonly symbol: string;
  /** The statement's least and greatest value. */
  readonly limits: readonly [number, number];
  /** For a setting, the range that the solver takes. Defaults to `limits`. */
  readonly accepts?: readonly [number, number];
}

/** A cell that the rules keep a list of, such as a key. */
export interface Marks {
  /** Its character. */
  readonly cell: string;
  /** Its name in the plural. */
  readonly noun: string;
  /** The most that the statement allows. */
  readonly limit: number;
  /** The most that the solver takes. */
  readonly accepts: number;
}

/** Something wrong at one cell of a map that is otherwise well formed. */
export interface Flaw {
  /** The cell's index. */
  readonly cell: number;
  /** What is wrong, as a clause. */
  readonly reason: string;
}

/** A judge's file format. The reader, writer, checker and help all run on it. */
export interface Format {
  /** Each cell's character, and what it is: a tile, or `box on target`. */
  readonly legend: Readonly<Record<string, Tile>>;
  /** The statement's word for a tile, where it has its own. */
  readonly names?: Readonly<Record<string, string>>;
  /** Other characters to read as cells. */
  readonly spellings?: Readonly<Record<string, string>>;
  /** The least and most of a tile. A start or goal is otherwise one cell. */
  readonly counts?: Readonly<Record<string, readonly [number, number]>>;
  /** Whether the statement promises a border that is all wall. */
  readonly walled?: boolean;
  /** The header's lines. Beside `read`, it only declares sizes and settings. */
  readonly header: readonly (readonly Field[])[];
  /** How many of the header's lines, the last ones, come after the map. */
  readonly linesAfterMap?: number;
  /** What the header's coordinates count from. Defaults to 1. */
  readonly origin?: 0 | 1;
  /** Whether coordinates may put the start and the goal on one cell. */
  readonly startMayBeGoal?: boolean;
  /** Cases run to the end of the file, to `0 0`, or for a leading count. */
  readonly framing: "end-of-file" | "zeros" | "count";
  /** The line that ends the file, such as `-1`, if it is not all zeros. */
  readonly closing?: string;
  /** Where each case has a blank line. Floors then have one between them. */
  readonly blankLine?: "before" | "between" | "after";
  /** Whether spaces separate a row's cells. */
  readonly spaced?: boolean;
  /** The most cases that the statement allows in a file. */
  readonly maxCases?: number;
  /** The most cells that the solver takes. */
  readonly maxCells: number;
  /** The cell whose positions become the level's `marks`. */
  readonly marks?: Marks;
  /** Flaws that leave a level without a meaning. */
  flaws?(level: Level): readonly Flaw[];
  /** Breaches of the statement's guarantees that the solver can live with. */
  breaches?(level: Level): readonly Flaw[];
  /**
   * Reads one case that `header` cannot describe, or returns `undefined` if
   * there are no more. It is run again when more of the case has arrived, so it
   * must keep nothing between calls.
   */
  read?(input: Input): LevelData | undefined;
  /** One case as `read` expects it. */
  write?(level: Level): string;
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

const layers = new WeakMap<Format, readonly (readonly Tile[])[]>();

/** By character code, the tiles in that cell, from the top down. */
export function layersOf(format: Format): readonly (readonly Tile[])[] {
  let found = layers.get(format);
  if (!found) {
    const tilesIn = (_: unknown, code: number): Tile[] =>
      format.legend[String.fromCharCode(code)]?.split(" on ") ?? [];
    layers.set(format, found = Array.from({ length: 128 }, tilesIn));
  }
  return found;
}

const tiles = new WeakMap<Format, ReadonlySet<Tile>>();

/** Every tile that some cell is or holds. */
export function tilesOf(format: Format): ReadonlySet<Tile> {
  if (!tiles.has(format)) tiles.set(format, new Set(layersOf(format).flat()));
  return tiles.get(format)!;
}

/** The statement's word for a tile. */
export function nameOf(format: Format, tile: Tile): string {
  return format.names?.[tile] ?? tile;
}

/** The number that a level's header holds in this field. */
export function fieldValue(level: Level, { name }: Field): number {
  const start = level.point(level.start);
  const goal = level.point(level.goal);
  const shift = (level.puzzle.format.origin ?? 1) - 1;
  const values: Record<string, number> = {
    rows: level.rows / level.floors,
    cols: level.cols,
    side: level.cols,
    floors: level.floors,
    marks: level.marks.length,
    startX: start.x + shift,
    startY: start.y + shift,
    goalX: goal.x + shift,
    goalY: goal.y + shift,
    ...level.settings,
  };
  return values[name];
}

/** One case, each line ended, less any blank line round it. */
export function formatCase(level: Level): string {
  const { name, format } = level.puzzle;
  if (!format.read && !format.write) return declaredCase(level);
  const text = format.write?.(level);
  if (typeof text === "string") return text.endsWith("\n") ? text : `${text}\n`;
  throw new TypeError(
    `${name}: to write a level, format.read needs a format.write beside it ` +
      "that returns a string",
  );
}

function declaredCase(level: Level): string {
  const { header, spaced, blankLine, linesAfterMap = 0 } = level.puzzle.format;
  const lines = header.map((fields) =>
    fields.map((field) => fieldValue(level, field)).join(" ")
  );
  const height = level.rows / level.floors;
  const rows = level.toRows().map((row, index) =>
    (blankLine && index > 0 && index % height === 0 ? "\n" : "") +
    (spaced ? [...row].join(" ") : row)
  );
  const after = lines.splice(lines.length - linesAfterMap);
  return [...lines, ...rows, ...after, ""].join("\n");
}

/**
 * Writes levels of one puzzle as a judge file, in the statement's exact layout.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { curling, formatCases, parseLevel } from "fewest";
 *
 * assertEquals(formatCases([parseLevel(curling, "203")]), "3 1\n2 0 3\n0 0\n");
 * ```
 */
export function formatCases(levels: readonly Level[]): string {
  if (levels.some((level) => level.puzzle !== levels[0].puzzle)) {
    throw new TypeError("a file holds levels of one puzzle only");
  }
  if (levels.length === 0) return "";
  const { format } = levels[0].puzzle;
  const blank = (where: Format["blankLine"]): string =>
    format.blankLine === where ? "\n" : "";
  const closing = closingOf(format);
  return (format.framing === "count" ? `${levels.length}\n` : "") +
    levels.map((level) => blank("before") + formatCase(level) + blank("after"))
      .join(blank("between")) +
    (closing === undefined ? "" : `${closing}\n`);
}
