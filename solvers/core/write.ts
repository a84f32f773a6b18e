import type { Field } from "./format.ts";
import type { Level } from "./level.ts";

/** The number that a level's header holds in this field. */
export function fieldValue(level: Level, { name }: Field): number {
  const start = level.point(level.start);
  const goal = level.point(level.goal);
  const values: Record<string, number> = {
    rows: level.rows,
    cols: level.cols,
    marks: level.marks.length,
    startX: start.x,
    startY: start.y,
    goalX: goal.x,
    goalY: goal.y,
    ...level.settings,
  };
  return values[name];
}

/** One case: its header and rows, each line ended. */
export function formatCase(level: Level): string {
  const { header, spaced } = level.puzzle.format;
  const lines = header.map((fields) =>
    fields.map((field) => fieldValue(level, field)).join(" ")
  );
  const rows = level.toRows().map((row) => spaced ? [...row].join(" ") : row);
  return [...lines, ...rows, ""].join("\n");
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
  const framing = levels[0]?.puzzle.format.framing;
  return (framing === "count" ? `${levels.length}\n` : "") +
    levels.map(formatCase).join("") + (framing === "zeros" ? "0 0\n" : "");
}
