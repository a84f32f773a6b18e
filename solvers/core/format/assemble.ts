// What makes cells and numbers a level, wherever they came from.
import { Level, type LevelParts, type Point } from "../level.ts";
import { grouped } from "../words.ts";
import { alphabetOf, unknownCharacter } from "./alphabet.ts";
import { Census, type End, endMisfit, ENDS } from "./census.ts";
import {
  type Field,
  fieldOf,
  type Flaw,
  type Format,
  isSetting,
  nameOf,
} from "./format.ts";

/** A level's parts. The ends count only where the legend has no cell for them. */
export type Parts<Options = object> =
  & Pick<LevelParts<Options>, "puzzle" | "rows" | "cols" | "cells">
  & Partial<Pick<Level, "settings" | "start" | "goal" | "floors" | "data">>;

/**
 * The level that the parts make, or else the first reason for a reader to
 * refuse it. The level shares their cells.
 */
export function assemble<Options>(
  parts: Parts<Options>,
): Level<Options> | Flaw;
export function assemble(parts: Parts): Level | Flaw {
  const { puzzle: { format }, rows, cols, cells, settings = {} } = parts;
  let reason = shapeRefusal(format, rows, cols, parts.floors);
  for (const field of format.header.flat().filter(isSetting)) {
    reason ??= settingRefusal(field, settings[field.name]);
  }
  if (reason) return { cell: 0, reason };

  const alphabet = alphabetOf(format);
  const census = new Census(format, alphabet);
  for (let cell = 0; cell < cells.length; cell++) {
    if (alphabet.plain[cells[cell]] === 1) continue;
    const character = String.fromCharCode(cells[cell]);
    if (Object.hasOwn(format.legend, character)) census.note(cell);
    else return { cell, reason: unknownCharacter(format, character) };
  }
  census.take(cells);
  if (census.miscounts.length > 0) return census.miscounts[0];

  for (const end of ENDS) {
    const cell = parts[end] ?? -1;
    if (alphabet[end] >= 0 || cell < 0 && !fieldOf(format, `${end}X`)) continue;
    const point = { x: cell % cols + 1, y: Math.floor(cell / cols) + 1 };
    const refusal = endRefusal({ ...parts, start: census.start }, end, point);
    if (refusal) return { cell: cells[cell] ? cell : 0, reason: refusal };
    census[end] = cell;
  }
  const { start, goal, marks } = census;
  const level = new Level({ ...parts, settings, start, goal, marks });
  return format.flaws?.(level)[0] ?? level;
}

/** The reason to refuse a map of this size, if there is one. */
export function sizeRefusal(
  format: Format,
  rows: number,
  cols: number,
): string | undefined {
  if (rows < 1 || cols < 1) return "a map needs at least one row and column";
  if (rows * cols > format.maxCells) {
    return `a map of ${rows} by ${cols} is too large: ` +
      `the limit is ${grouped(format.maxCells)} cells`;
  }
}

/** The same for a size that no header gave, so that its shape may be wrong too. */
export function shapeRefusal(
  format: Format,
  rows: number,
  cols: number,
  floors = 1,
): string | undefined {
  if (!(Number.isInteger(floors) && floors > 0 && rows % floors === 0)) {
    return `${rows} rows do not make ${floors} floors of one height`;
  }
  if (rows !== cols * floors && fieldOf(format, "side")) {
    return `the map is ${rows / floors} by ${cols}, but it must be square`;
  }
  return sizeRefusal(format, rows, cols);
}

/** The reason to refuse a setting's value, if there is one. */
export function settingRefusal(
  field: Field,
  value: number,
): string | undefined {
  const range = field.accepts ?? field.limits;
  if (Number.isInteger(value) && value >= range[0] && value <= range[1]) return;
  return `the ${field.name} ${field.symbol} is ${value}; ` +
    `it must be a whole number from ${range[0]} to ${range[1]}`;
}

/** Why the start or the goal cannot be at this point, if it cannot. */
export function endRefusal(
  map: Parts,
  end: End,
  { x, y }: Point,
): string | undefined {
  const misfit = endMisfit(map, end, { x, y });
  if (!misfit) return;

  // The point is told as the file has it.
  const { rows, cols, puzzle: { format } } = map;
  const { origin = 1 } = format;
  const names = format.header.flat().map((field) => field.name);
  const rowFirst = names.indexOf(`${end}Y`) < names.indexOf(`${end}X`);
  const typed = (rowFirst ? [y, x] : [x, y]).map((at) => at + origin - 1);
  const order = `the ${rowFirst ? "row" : "column"} comes first`;
  const swapped = x >= 1 && x <= rows && y >= 1 && y <= cols;
  const trouble = misfit === "outside"
    ? `is outside the map, where x is ${origin} to ${cols + origin - 1} ` +
      `and y ${origin} to ${rows + origin - 1}` +
      (swapped ? `; row and column look swapped: ${order}` : "")
    : misfit === "wall"
    ? `is in a wall (${order})`
    : `is also the ${nameOf(format, "start")}`;
  return `the ${nameOf(format, end)} (${typed.join(", ")}) ${trouble}`;
}
