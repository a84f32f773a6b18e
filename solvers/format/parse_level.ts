import { defined } from "../engine/define.ts";
import {
  alphabetOf,
  ENDS,
  firstUnknown,
  settingFields,
} from "../engine/legend.ts";
import { detach, GridLevel } from "../engine/level.ts";
import { isEqual } from "../engine/space.ts";
import { checkKeys, describe } from "../engine/text.ts";
import type { Level, LevelData, Point, Puzzle } from "../engine/types.ts";
import {
  drawnRows,
  hasItsTiles,
  hasOpenEdges,
  looksLikeRow,
  refuseIfRow,
} from "./bare_maps.ts";
import { LevelBuilder, rowAt, type TypedRow } from "./rows.ts";
import { bearsOut } from "./causes.ts";
import { checkShape } from "./level_data.ts";
import { Cursor, isNumber, itemsOf, numbersIn, tidyLine } from "./lines.ts";
import { InputError, Log } from "./problems.ts";
import { PasteReader } from "./reader.ts";
import { titleOf } from "./titles.ts";

/** A map: lines of text, or rows as strings or as arrays. */
export type MapInput =
  | string
  | readonly (string | readonly (string | number)[])[];

/** What a header would have said that the map cannot. */
export interface LevelSettings {
  /** The start, for a puzzle whose map does not show it. */
  readonly start?: Point;
  /** The goal, for a puzzle whose map does not show it. */
  readonly goal?: Point;
  /** The header's other numbers, such as Dating's `period`. */
  readonly [name: string]: number | Point | undefined;
}

/**
 * Reads one map, with or without its header. Blank lines and indentation are
 * ignored. Throws an `InputError` for a bad map or setting, and a `TypeError`
 * for a setting that is missing, misspelt or at odds with the header.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 *
 * const level = parseLevel(dating, ["Y.#", "..G"], { period: 3 });
 * assertEquals(level.point(level.goal), { x: 3, y: 2 });
 * ```
 */
export function parseLevel<Options>(
  puzzle: Puzzle<Options>,
  map: MapInput,
  settings?: LevelSettings,
): Level<Options>;
export function parseLevel(
  puzzle: Puzzle,
  map: MapInput,
  given: LevelSettings = {},
): Level {
  puzzle = defined(puzzle);
  const builder = new LevelBuilder(puzzle, new Log());
  const lines = linesOf(puzzle, map).map((text, index) =>
    new Cursor(tidyLine(text), index + 1)
  );
  const parts = partsIn(puzzle, given);
  const drawn = withoutTitles(builder, lines.filter((line) => !line.done));
  if (drawn.length === 0) {
    builder.log.fail(
      "missing",
      { line: 1, column: 1, row: "" },
      "the map is empty",
    );
  }
  const isBare = !hasHeader(builder, drawn);
  if (isBare) checkShape(puzzle, { ...parts, rows: [] });
  const level = isBare
    ? detach(builder.build(rowsOf(builder, lines, drawn), parts))
    : onlyCase(puzzle, lines, drawn);
  checkAgreement(level, given);
  return level;
}

/** Throws a `TypeError` for a setting that the level's own header contradicts. */
function checkAgreement(level: Level, given: LevelSettings): void {
  const own: Record<string, unknown> = {
    ...level.settings,
    floors: level.floors,
    start: level.point(level.start),
    goal: level.point(level.goal),
  };
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || isEqual(value, own[name])) continue;
    throw new TypeError(
      `the option ${name} is ${describe(value)}, but the level has its own, ` +
        `${describe(own[name])}; leave the option out, or edit the level`,
    );
  }
}

/** Where blanks are cells and no wall bounds them, even lines stand as typed. */
function rowsOf(
  builder: LevelBuilder,
  lines: readonly Cursor[],
  drawn: readonly Cursor[],
): TypedRow[] {
  const typed = lines.filter(({ text }) => text !== "");
  const asTyped =
    typed.every(({ text }) => text.length === drawn[0].text.length) &&
    !builder.puzzle.format.read && hasOpenEdges(builder, drawn);
  if (!asTyped) return drawnRows(builder, drawn);
  return typed.map(({ line, text }) => rowAt(line, text, 0, text));
}

/** The lines less the titles and fences above them, and the fences below. */
function withoutTitles(builder: LevelBuilder, lines: Cursor[]): Cursor[] {
  const { alphabet, puzzle } = builder;
  const kindOf = (line: Cursor): string => {
    const title = titleOf(line.rest(), alphabet);
    return title?.length === line.rest().length ? title.kind : "";
  };
  const above = puzzle.format.read
    ? ["rule", "input"]
    : ["rule", "input", "name"];
  const from = lines.findIndex((line) => !above.includes(kindOf(line)));
  const to = lines.findLastIndex((line) => kindOf(line) !== "rule");
  if (from > 0 && looksLikeRow(builder, lines[from].rest())) {
    refuseIfRow(builder, lines[from - 1], lines[from]);
  }
  return from < 0 ? lines : lines.slice(from, to + 1);
}

/** Whether the lines are a case as a file has it, and not just a map's rows. */
function hasHeader(builder: LevelBuilder, lines: readonly Cursor[]): boolean {
  const { alphabet, puzzle: { format: { read, header, spaced } } } = builder;
  const texts = lines.map((line) => line.rest());
  const numbers = numbersIn(texts[0]);
  const areCells = texts.every((text) =>
    firstUnknown(alphabet, spaced ? itemsOf(text).join("") : text) < 0
  );
  const mayBeHeader = read
    ? numbers > 0 || !texts.every((text) => looksLikeRow(builder, text))
    : spaced
    ? numbers === header[0].length ||
      numbers === 1 && (!areCells || texts[0].length === 1)
    : /^\d+(?![^\s,])/.test(texts[0]);
  // Digits may be a narrow map, and are one if they have its shape and its tiles.
  const isEven = areCells &&
    texts.every((text) => text.length === texts[0].length);
  if (!mayBeHeader || !isEven) return mayBeHeader;
  return !hasItsTiles(builder, texts.join("")) &&
    (read !== undefined || bearsOut(builder, lines));
}

/** Sorts what a header would have said into a level's parts. */
function partsIn(
  { name, format }: Puzzle,
  given: LevelSettings,
): Omit<LevelData, "rows"> {
  const names = settingFields(format).map((field) => field.name);
  checkKeys(`${name}: the settings`, given, [...names, ...ENDS, "floors"]);
  const alphabet = alphabetOf(format);
  const present = (key: string): boolean => given[key] !== undefined;
  const entry = (key: string): [string, unknown] => [key, given[key]];
  const ends = ENDS.filter((end) => alphabet[end] < 0);
  return {
    ...Object.fromEntries([...ends, "floors"].filter(present).map(entry)),
    settings: Object.fromEntries(
      names.filter(present).map(entry),
    ) as Level["settings"],
  };
}

function onlyCase(
  puzzle: Puzzle,
  lines: readonly Cursor[],
  drawn: readonly Cursor[],
): Level {
  const { framing, header, read } = puzzle.format;
  const [first, second] = drawn.slice(0, 2).map((line) => line.text.trim());
  const counted = isNumber(first) &&
    (read || header[0].length > 1 || isNumber(second ?? ""));
  const reader = new PasteReader(puzzle, {
    // Nobody is listening for a warning, and the text that is ignored may be a map.
    onWarning(warning) {
      if (warning.code === "ignored") throw new InputError(warning);
    },
  });
  if (framing === "count" && !counted) reader.grammar.stage = "cases";
  const text = lines.map((line) => line.text).join("\n");
  const [level, extra] = Array.from(
    reader.readLast(new TextEncoder().encode(text)),
    detach,
  );
  if (level && !extra) return level;
  const reason = level
    ? "the text has several cases, and parseLevel reads one; use parseCases"
    : "the text has no map";
  return new Log().fail(
    level ? "count" : "missing",
    drawn[0].placeAt(0),
    reason,
  );
}

function linesOf(puzzle: Puzzle, map: MapInput): string[] {
  if (typeof map === "string") return map.split(/\r\n?|\n/);
  if (!Array.isArray(map)) {
    throw new TypeError("a map must be a string or an array of rows");
  }
  const gap = puzzle.format.spaced ? " " : "";
  return map.map((row) =>
    Array.isArray(row) ? row.join(gap) : String(row).replace(/\r?\n?$/, "")
  );
}

/** The level itself if it is one of this puzzle's, or else the map, read. */
export function toLevel<Options>(
  puzzle: Puzzle<Options>,
  map: MapInput | Level,
  settings: LevelSettings = {},
): Level<Options> {
  if (!(map instanceof GridLevel)) {
    return parseLevel(puzzle, map as MapInput, settings);
  }
  checkAgreement(map, settings);
  // Under other rule options it is still the same puzzle, with the same rules.
  if (map.puzzle.rules === puzzle.rules) return map as Level as Level<Options>;
  throw new TypeError(`a ${map.puzzle.name} level is no ${puzzle.name} level`);
}
