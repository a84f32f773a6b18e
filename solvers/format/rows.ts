// From lines to a level: cuts rows as people type and paste them, makes a level of
// them, and says where in the input each fault lies.
import { type Alphabet, closingOf, symbolsOf } from "../engine/legend.ts";
import { count } from "../engine/text.ts";
import type { Level } from "../engine/types.ts";
import { Cursor, itemsOf, numbersIn } from "./lines.ts";
import { type Log, type Place, startOfLine } from "./problems.ts";
import type { Reading } from "./scanner.ts";
import {
  flawsOf,
  levelOf,
  mapBreaches,
  marksBreach,
  type Parts,
  type Refusal,
  shapeRefusal,
} from "./validity.ts";

/** A row as it was typed, with the place of each of its cells. */
export interface TypedRow {
  /** The row's characters. */
  readonly cells: string;
  /** The place of the nth of them, from 0. */
  placeAt(index: number): Place;
}

/** The row whose cells stand side by side in a line, between two indices. */
export function rowIn(line: Cursor, from = 0, to?: number): TypedRow {
  const cells = line.text.slice(from, to);
  return { cells, placeAt: (index) => line.placeAt(from + index) };
}

/** Where the parts of a case were read that are not its rows. */
export interface Sources {
  /** Where the case begins. */
  readonly top?: Place;
  /** The place of each header field by its name, and of each cell that coordinates gave. */
  readonly places?: ReadonlyMap<string | number, Place>;
  /** Whether the checker has gone on past a bad row, so that the rules are shown no map. */
  readonly spoiled?: boolean;
}

/** The level of these rows, of which the short ones are padded. */
export function buildLevel(
  reading: Reading,
  typed: readonly TypedRow[],
  parts: Parts = {},
  { top, places, spoiled }: Sources = {},
): Level {
  const { puzzle, format, log } = reading;
  const [rows, { floors = 1 }] = [typed.length, parts];
  const cols = typed.reduce((most, row) => Math.max(most, row.cells.length), 0);
  const corner = rows > 0 ? typed[0].placeAt(0) : startOfLine(1);
  const placeOf = (field: string): Place => places?.get(field) ?? top ?? corner;
  const misshapen = shapeRefusal(format, { rows, cols, floors });
  if (misshapen) log.fail("map", placeOf("rows"), misshapen);
  const cells = new Uint8Array(rows * cols);
  typed.forEach((row, y) =>
    copyRow(reading, row, cells.subarray(y * cols, (y + 1) * cols))
  );
  const refusals: Refusal[] = [];
  const own = { ...parts, settings: { ...parts.settings } };
  const level = levelOf({ puzzle, rows, cols, cells }, own, refusals);
  // A format's own flaw may be about no cell in particular.
  const placeOfCell = (cell: number, isTyped = false): Place =>
    places?.get(isTyped ? -1 : cell) ??
      (cell > 0 && cell < cells.length
        ? typed[Math.floor(cell / cols)].placeAt(cell % cols)
        : corner);
  const refuse = ({ cell, reason, field, first, isTyped }: Refusal): void => {
    // The checker holds settings and marks to the statement's limits, which are no wider.
    const isMarks = field === "marks";
    if (log.strict && field && (isMarks || field in level.settings)) return;
    const place = field && !isMarks
      ? placeOf(field)
      : placeOfCell(cell, isTyped);
    // A blank that should not be there cannot be seen, so it is named.
    if (place.column === place.row.length && place.row.endsWith(" ")) {
      log.forgive(place, "blanks at the end of the line");
    }
    if (first !== undefined && !log.strict) {
      const { line, column } = placeOfCell(first);
      reason += `; the first is at line ${line}, column ${column}`;
    }
    log.refuse(field ? "value" : "map", place, reason);
  };
  refusals.forEach(refuse);
  if (log.strict) marksBreach(level).forEach(refuse);
  if (spoiled || cells.includes(0) || refusals.length > 0) return level;
  flawsOf(level).forEach(refuse);
  if (log.strict) mapBreaches(level).forEach(refuse);
  return level;
}

/** Where the checker goes on past a character that is no cell, it leaves a 0. */
function copyRow(reading: Reading, row: TypedRow, cells: Uint8Array): void {
  const { alphabet: { cellFor, floor }, format, log } = reading;
  if (row.cells.length < cells.length && floor < 0) {
    const reason = "the row is short, and the legend has no floor to pad it";
    log.fail("length", row.placeAt(row.cells.length), reason);
  }
  for (let col = 0; col < cells.length; col++) {
    const typed = col < row.cells.length ? row.cells.charCodeAt(col) : floor;
    const code = cells[col] = cellFor[typed];
    if (code && (code === typed || !log.strict)) continue;
    // A format that reads for itself has no one exact layout, so its spellings pass.
    const isSpelling = format.read && format.spellings?.[row.cells[col]];
    if (!code || !isSpelling) refuseUnknown(reading, row, col);
  }
}

/** Refuses the row's first character that is no cell, if it has one. */
export function refuseUnknown(
  { alphabet, log }: Reading,
  row: TypedRow,
  index: number = alphabet.firstUnknown(row.cells),
): void {
  if (index < 0) return;
  const character = String.fromCodePoint(row.cells.codePointAt(index)!);
  log.refuse("character", row.placeAt(index), alphabet.unknown(character));
}

/**
 * Takes one row of about `cols` cells from the cursor: the rest of the line or, in a
 * case that is `flat`tened onto one line, no more than it needs.
 */
export function cutRow(
  { alphabet, format: { spaced }, log }: Reading,
  cursor: Cursor,
  cols: number,
  flat = false,
): TypedRow {
  const { text, at, place } = cursor;
  const cells = flat ? cursor.word() : cursor.rest();
  const isSeparated = spaced
    ? cursor.item().length === 1
    : !flat && isSpreadOut(alphabet, cells, cols);
  let row = rowIn(cursor, at, at + cells.length);
  if (isSeparated) row = cutItems(cursor, flat ? cols : Infinity);
  else cursor.skip(cells.length);
  if (!spaced) {
    if (isSeparated) log.forgive(place, "cells must have nothing between them");
    // Blanks at the ends are cells if the row needs them. `alignRows` says which.
    const from = Math.min(cursor.indent, text.length - cols);
    const needsBlanks = alphabet.hasBlanks && !flat && cells.length < cols;
    return needsBlanks && from >= 0 ? rowIn(cursor, from, from + cols) : row;
  }
  if (log.strict && text.slice(at, cursor.end) !== [...row.cells].join(" ")) {
    log.forgive(place, "cells must be one space apart");
  }
  const gap = row.cells.indexOf(" ");
  if (gap < 0 || !isSeparated && alphabet.firstUnknown(row.cells) < gap) {
    return row;
  }
  const reason = "the row mixes cells with and without spaces between them";
  return log.fail("character", row.placeAt(isSeparated ? gap + 1 : 0), reason);
}

/** Whether a row that should be packed has blanks or commas between all cells. */
function isSpreadOut(alphabet: Alphabet, text: string, cols: number): boolean {
  return /^.[ \t,;]/.test(text) && alphabet.firstUnknown(text) === 1 &&
    alphabet.cellsIn(" ,;") === "" && !/[^ \t,;]{2}/.test(text) &&
    // Unless a header bears it out, a space may be meant for a floor.
    (itemsOf(text).length === cols || /[\t,;]/.test(text));
}

function cutItems(cursor: Cursor, most: number): TypedRow {
  const indices: number[] = [];
  let cells = "";
  while (!cursor.done && cells.length < most) {
    const item = cursor.item();
    // An item of two digits is no cell. Its blank is kept to be complained of.
    const taken = item.length > 1 ? ` ${item}` : item;
    for (let i = taken.length; i > 0; i--) {
      indices.push(cursor.at + item.length - i);
    }
    cells += taken;
    cursor.skipItem(item.length);
  }
  const past = indices[indices.length - 1] + 1;
  return { cells, placeAt: (index) => cursor.placeAt(indices[index] ?? past) };
}

/**
 * The rows of a map that has blank cells at its sides, and so must begin at the same
 * column of every line. The lines may leave one choice, or else the header may be
 * padded as they are.
 */
export function alignRows(
  log: Log,
  lines: readonly Cursor[],
  cols: number,
  header: Place,
): TypedRow[] {
  let [least, most] = [0, Infinity];
  for (const line of lines) {
    const { text, indent, end } = line;
    if (indent < text.length) least = Math.max(least, end - cols);
    most = Math.min(most, indent, text.length - cols);
    if (least <= most) continue;
    const reason =
      "the rows are indented unevenly, so it is unclear which blanks are cells";
    log.fail("ambiguous", line.placeAt(0), reason);
  }
  const { text, indent, end } = new Cursor(header.row, 0);
  const isPaddedAlike = indent >= least && indent <= most &&
    indent + text.length - end + cols === lines[0].text.length;
  if (least < most && !isPaddedAlike) {
    const reason =
      `the rows are wider than ${cols}, with blanks at both ends, so it is ` +
      "unclear which blanks are cells; remove those that are not";
    log.fail("ambiguous", lines[0].placeAt(0), reason);
  }
  const from = least < most ? indent : least;
  return lines.map((line) => rowIn(line, from, from + cols));
}

/** Whether a line where a row is due is plainly numbers, such as the next header. */
export function isNumbers(
  reading: Reading,
  text: string,
  cols: number,
): boolean {
  const { alphabet, format } = reading;
  const numbers = numbersIn(text);
  if (numbers === 0 || alphabet.firstUnknown(text) < 0) return false;
  const items = itemsOf(text);
  const areCells = items.every((item) => alphabet.isCell(item));
  const likeHeader = numbers === format.header[0].length;
  const likeRow = format.spaced || areCells && !likeHeader;
  if (numbers === cols && likeRow) return false;
  if (!format.spaced) return numbers > 1 || !alphabet.isCell(text[0]);
  return likeHeader && !areCells || items.join(" ") === closingOf(format);
}

/** Refuses the last of these rows, whose length is wrong, with the likeliest cause. */
export function failLength(
  reading: Reading,
  rows: readonly TypedRow[],
  cols: number,
  { swapped = false, flat = false } = {},
): never {
  const { alphabet, format, format: { spellings }, log } = reading;
  const row = rows.at(-1)!;
  const { length } = row.cells;
  refuseUnknown(reading, row);
  let reason = `row ${rows.length} is too ${length < cols ? "short" : "long"}` +
    `: it has ${count(length, "cell")}, expected ${cols}`;
  const hasNoRuns = row.cells.includes(" ") &&
    !rows.some(({ cells }) => cells.includes("  "));
  const fields = format.header.flat();
  const first = fields.find(({ name }) => name === "rows" || name === "cols");
  if (alphabet.hasBlanks && length < cols && (flat || hasNoRuns)) {
    const dot = Object.entries(spellings ?? {}).find(([, is]) => is === " ");
    reason += "; runs of spaces look collapsed, as a web page does to them: " +
      "copy the map from the page's source" +
      (dot ? `, or type "${dot[0]}" for each space` : "");
  } else if (swapped && first && !format.read) {
    const side = first.name === "rows" ? "rows" : "columns";
    reason += "; rows and columns look swapped: in the header " +
      `"${symbolsOf(fields)}" the number of ${side} comes first`;
  }
  return log.fail("length", row.placeAt(Math.min(length, cols)), reason);
}
