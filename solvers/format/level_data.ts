// A level as plain data, and as the text of a judge file.
import { checkedLevel, defined } from "../engine/define.ts";
import {
  alphabetOf,
  closingOf,
  ENDS,
  fieldOf,
  settingFields,
} from "../engine/legend.ts";
import { kindsOf } from "../engine/pieces.ts";
import { checkKeys } from "../engine/text.ts";
import type { Format, Level, LevelData, Puzzle } from "../engine/types.ts";
import { buildLevel, type TypedRow } from "./rows.ts";
import { Reading } from "./scanner.ts";
import { fieldValues } from "./validity.ts";

const PARTS = ["rows", "floors", "settings", "start", "goal", "data"];

/**
 * A level as plain data, which `levelFrom` turns back. Parts that say nothing
 * are left out.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, levelData, parseLevel } from "fewest";
 *
 * const level = parseLevel(dating, "Y#G", { period: 2 });
 * assertEquals(levelData(level), { rows: ["Y#G"], settings: { period: 2 } });
 * ```
 */
export function levelData(level: Level): LevelData {
  const { floors, settings, data } = checkedLevel("levelData", level);
  const alphabet = alphabetOf(level.puzzle.format);
  const unseen = ENDS.filter((end) => alphabet[end] < 0 && level[end] >= 0);
  return {
    rows: level.toRows(),
    ...floors > 1 && { floors },
    ...Object.keys(settings).length > 0 && { settings: { ...settings } },
    ...Object.fromEntries(unseen.map((end) => [end, level.point(level[end])])),
    ...Object.keys(data).length > 0 && { data: structuredClone(data) },
  };
}

/**
 * The level that the data describes. Throws an `InputError`, whose line and
 * column are the map's, for a bad map or setting, and a `TypeError` for data of
 * the wrong shape.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, levelFrom, solve } from "fewest";
 *
 * const level = levelFrom(dating, { rows: ["Y.G"], settings: { period: 2 } });
 * assertEquals(solve(level).moves, 2);
 * ```
 */
export function levelFrom<Options>(
  puzzle: Puzzle<Options>,
  data: LevelData,
): Level<Options> {
  const reading = new Reading(defined(puzzle));
  checkShape(reading.puzzle, data);
  const rows = data.rows.map((row, y): TypedRow => (
    { cells: row, placeAt: (x) => ({ line: y + 1, column: x + 1, row }) }
  ));
  return buildLevel(reading, rows, data) as Level<Options>;
}

/** Throws a `TypeError` unless the data has the parts that the format needs. */
export function checkShape(puzzle: Puzzle, given: LevelData): void {
  const { name, format } = puzzle;
  const { rows, settings = {} } = given ?? {};
  if (!Array.isArray(rows) || rows.some((row) => typeof row !== "string")) {
    throw new TypeError(`${name}: a level's rows must be an array of strings`);
  }
  const names = settingFields(format).map(({ name }) => name);
  checkKeys(`${name}: a level`, given, PARTS);
  checkKeys(`${name}: the settings of format.header`, settings, names);
  for (const setting of names) {
    if (typeof settings[setting] === "number") continue;
    if (kindsOf(puzzle).some(({ field }) => field === setting)) continue;
    throw new TypeError(`${name} needs the number "${setting}"`);
  }
  for (const end of ENDS) {
    const point = given[end];
    if (point && alphabetOf(format)[end] >= 0) {
      throw new TypeError(`${name}: the map shows the ${end}; give no point`);
    }
    if (!point && !fieldOf(format, `${end}X`)) continue;
    if (Number.isInteger(point?.x) && Number.isInteger(point?.y)) continue;
    throw new TypeError(`${name} needs "${end}" as { x, y }`);
  }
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
  const values = fieldValues(level);
  const lines = header.map((fields) =>
    fields.map(({ name }) => values[name]).join(" ")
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
  if (!Array.isArray(levels)) {
    throw new TypeError("formatCases takes a list of levels, such as [level]");
  }
  const formats = levels.map((level) =>
    checkedLevel("formatCases", level).puzzle.format
  );
  if (new Set(formats).size > 1) {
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
