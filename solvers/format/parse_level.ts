import { defined } from "../engine/define.ts";
import { ENDS, settingFields } from "../engine/legend.ts";
import { detach, GridLevel } from "../engine/level.ts";
import { isEqual } from "../engine/space.ts";
import { checkKeys, describe } from "../engine/text.ts";
import type { Format, Level, Point, Puzzle } from "../engine/types.ts";
import { hasHeader, loneRows, withoutTitles } from "./bare_maps.ts";
import { checkShape } from "./level_data.ts";
import { Cursor, isNumber, tidyLine } from "./lines.ts";
import { InputError, startOfLine } from "./problems.ts";
import { PasteReader } from "./reader.ts";
import { buildLevel } from "./rows.ts";
import { Reading } from "./scanner.ts";
import type { Parts } from "./validity.ts";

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
  settings: LevelSettings = {},
): Level<Options> {
  const reading = new Reading(defined(puzzle));
  const lines = linesOf(reading.format, map)
    .map((text, index) => new Cursor(tidyLine(text), index + 1));
  const parts = partsIn(reading, settings);
  const drawn = withoutTitles(reading, lines.filter((line) => !line.done));
  if (!drawn[0]) {
    reading.log.fail("missing", startOfLine(1), "the map is empty");
  }
  const isBare = !hasHeader(reading, drawn);
  if (isBare) checkShape(reading.puzzle, { ...parts, rows: [] });
  const level = isBare
    ? buildLevel(reading, loneRows(reading, lines, drawn), parts)
    : onlyCase(reading, lines, drawn);
  checkAgreement(level, settings);
  return level as Level<Options>;
}

/** Throws a `TypeError` for a setting that the level's own header contradicts. */
function checkAgreement(level: Level, given: LevelSettings): void {
  const { settings, floors } = level;
  const [start, goal] = ENDS.map((end) => level.point(level[end]));
  const own: LevelSettings = { ...settings, floors, start, goal };
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || isEqual(value, own[name])) continue;
    throw new TypeError(
      `the option ${name} is ${describe(value)}, but the level has its own, ` +
        `${describe(own[name])}; leave the option out, or edit the level`,
    );
  }
}

/** Sorts what a header would have said into a level's parts. */
function partsIn(reading: Reading, given: LevelSettings): Parts {
  const { puzzle, format, alphabet } = reading;
  const names = settingFields(format).map(({ name }) => name);
  const known = [...names, ...ENDS, "floors"];
  checkKeys(`${puzzle.name}: the settings`, given, known);
  const numbers = names.filter((name) => given[name] !== undefined)
    .map((name) => [name, given[name]]);
  // An end that the map shows is only held to the one that is given.
  const [start, goal] = ENDS.map((end) =>
    alphabet[end] < 0 ? given[end] : undefined
  );
  const floors = given.floors as number | undefined;
  return { floors, start, goal, settings: Object.fromEntries(numbers) };
}

function onlyCase(reading: Reading, lines: Cursor[], drawn: Cursor[]): Level {
  const { puzzle, format: { framing, header, read }, log } = reading;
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
  const bytes = new TextEncoder().encode(text);
  const [level, extra] = Array.from(reader.readLast(bytes), detach);
  if (!level) log.fail("missing", drawn[0].placeAt(0), "the text has no map");
  const reason =
    "the text has several cases, and parseLevel reads one; use parseCases";
  return extra ? log.fail("count", drawn[0].placeAt(0), reason) : level;
}

function linesOf(format: Format, map: MapInput): string[] {
  if (typeof map === "string") return map.split(/\r\n?|\n/);
  if (!Array.isArray(map)) {
    throw new TypeError("a map must be a string or an array of rows");
  }
  const gap = format.spaced ? " " : "";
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
