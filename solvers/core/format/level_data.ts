import type { Level, Point } from "../level.ts";
import { checkSpelling } from "../options.ts";
import type { Puzzle } from "../puzzle.ts";
import { quote } from "../words.ts";
import { alphabetOf } from "./alphabet.ts";
import { shapeRefusal } from "./assemble.ts";
import { ENDS } from "./census.ts";
import { detach, Draft, placeIn, rowAt, type TypedRow } from "./draft.ts";
import { fieldOf, isSetting } from "./format.ts";
import { Log, type Place } from "./input_error.ts";

/** A level as plain data, fit for JSON. */
export interface LevelData {
  /** The map, one character a cell. Short rows are padded with floor. */
  readonly rows: readonly string[];
  /** How many floors the rows make. Defaults to 1. */
  readonly floors?: number;
  /** The header's other numbers, such as Dating's `period`. */
  readonly settings?: Readonly<Record<string, number>>;
  /** The start, for a puzzle whose map does not show it. */
  readonly start?: Point;
  /** The goal, for a puzzle whose map does not show it. */
  readonly goal?: Point;
  /** Anything else that the rules need, such as a word or a list. */
  readonly data?: Readonly<Record<string, unknown>>;
}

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
  const { floors, settings, data } = level;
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
 * const level = levelFrom(dating, { rows: ["Y.#G"], settings: { period: 2 } });
 * assertEquals(solve(level).moves, 3);
 * ```
 */
export function levelFrom<Options>(
  puzzle: Puzzle<Options>,
  data: LevelData,
): Level<Options>;
export function levelFrom(puzzle: Puzzle, data: LevelData): Level {
  checkShape(puzzle, data);
  const rows = data.rows.map((text, row) => rowAt(row + 1, text, 0, text));
  const top = { line: 1, column: 1, row: data.rows[0] ?? "" };
  const draft = new Draft(puzzle, new Log());
  return detach(draftLevel(draft, data, rows, () => top));
}

/**
 * Makes the level of data whose shape is right. `placeOf` says where a setting,
 * an end's `X` or the `rows` came from.
 */
export function draftLevel(
  draft: Draft,
  { floors, settings, start, goal, data }: Omit<LevelData, "rows">,
  rows: readonly TypedRow[],
  placeOf: (name: string) => Place,
): Level {
  const { format } = draft.puzzle;
  const { floor } = draft.alphabet;
  const cols = rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
  const refusal = shapeRefusal(format, rows.length, cols, floors);
  if (refusal) draft.log.fail(placeOf("rows"), refusal);
  draft.begin(rows.length, cols, floors);
  for (const field of format.header.flat().filter(isSetting)) {
    draft.checkSetting(field, settings![field.name], placeOf(field.name));
  }
  for (const row of rows) {
    if (row.cells.length < cols && floor < 0) {
      const reason = "the row is short, and the legend has no floor to pad it";
      draft.log.fail(placeIn(row, row.cells.length), reason);
    }
    const cells = row.cells.padEnd(cols, String.fromCharCode(floor));
    draft.addRow({ ...row, cells });
  }
  draft.count();
  if (start) draft.placeEnd("start", start, placeOf("startX"));
  if (goal) draft.placeEnd("goal", goal, placeOf("goalX"));
  return draft.finish({ ...settings }, data);
}

/** Throws a `TypeError` unless the data has the parts that the format needs. */
export function checkShape({ name, format }: Puzzle, given: LevelData): void {
  const { rows, settings = {} } = given ?? {};
  if (!Array.isArray(rows) || rows.some((row) => typeof row !== "string")) {
    throw new TypeError(`${name}: a level's rows must be an array of strings`);
  }
  const names = format.header.flat().filter(isSetting).map(({ name }) => name);
  checkSpelling(name, given, PARTS);
  checkSpelling(name, settings, names);
  for (const part of Object.keys(given)) {
    if (PARTS.includes(part)) continue;
    throw new TypeError(
      `${name}: a level has no part ${quote(part)}; ` +
        "numbers go in its settings, and anything else in its data",
    );
  }
  for (const setting of new Set([...names, ...Object.keys(settings)])) {
    if (!names.includes(setting)) {
      throw new TypeError(
        `${name}: the setting ${quote(setting)} is no field of format.header`,
      );
    }
    if (typeof settings[setting] === "number") continue;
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
