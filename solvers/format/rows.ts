// Cuts lines into rows of cells, as people type and paste them.
import {
  closingOf,
  firstUnknown,
  headerSymbols,
  isCell,
} from "../engine/legend.ts";
import { count } from "../engine/text.ts";
import { type LevelBuilder, placeIn, rowAt, type TypedRow } from "./builder.ts";
import { Cursor, itemsOf, numbersIn } from "./lines.ts";
import type { Place } from "./problems.ts";

/** Whether blanks are cells, and so cannot simply be trimmed. */
export function blanksAreCells({ puzzle: { format } }: LevelBuilder): boolean {
  return " " in format.legend && !format.spaced;
}

/**
 * Takes one row of about `cols` cells from the cursor: the rest of the line or, in a
 * case that is `flat`tened onto one line, no more than it needs.
 */
export function cutRow(
  cursor: Cursor,
  builder: LevelBuilder,
  cols: number,
  flat = false,
): TypedRow {
  const { line, text, at, place } = cursor;
  const { alphabet, log, puzzle: { format: { spaced } } } = builder;
  const cells = flat ? cursor.word() : cursor.rest();
  const isSeparated = spaced
    ? cursor.item().length === 1
    : !flat && isSpreadOut(builder, cells, cols);
  let row = rowAt(line, text, at, cells);
  if (isSeparated) row = cutItems(cursor, flat ? cols : Infinity);
  else cursor.skip(cells.length);
  if (!spaced) {
    if (isSeparated) log.forgive(place, "cells must have nothing between them");
    // Blanks at the ends are cells if the row needs them. `alignRows` says which.
    const needsBlanks = !flat && cells.length < cols && text.length >= cols &&
      blanksAreCells(builder);
    return needsBlanks
      ? slice(cursor, Math.min(cursor.indent, text.length - cols), cols)
      : row;
  }
  if (log.strict && text.slice(at, cursor.end) !== [...row.cells].join(" ")) {
    log.forgive(place, "cells must be one space apart");
  }
  const gap = row.cells.indexOf(" ");
  if (gap < 0 || !isSeparated && firstUnknown(alphabet, row.cells) < gap) {
    return row;
  }
  const reason = "the row mixes cells with and without spaces between them";
  return log.fail("character", placeIn(row, isSeparated ? gap + 1 : 0), reason);
}

export function slice(
  { line, text }: Cursor,
  from: number,
  cols: number,
): TypedRow {
  return rowAt(line, text, from, text.slice(from, from + cols));
}

/** Whether a row that should be packed has blanks or commas between all cells. */
function isSpreadOut(
  { alphabet }: LevelBuilder,
  text: string,
  cols: number,
): boolean {
  return firstUnknown(alphabet, text) === 1 && /^.[ \t,;]/.test(text) &&
    !isCell(alphabet, " ") && !isCell(alphabet, ",") &&
    !isCell(alphabet, ";") &&
    !/[^ \t,;]{2}/.test(text) &&
    // Unless a header bears it out, a space may be meant for a floor.
    (itemsOf(text).length === cols || /[\t,;]/.test(text));
}

function cutItems(cursor: Cursor, most: number): TypedRow {
  const { line, text } = cursor;
  const columns: number[] = [];
  let cells = "";
  while (!cursor.done && cells.length < most) {
    const item = cursor.item();
    // An item of two digits is no cell. Its blank is kept to be complained of.
    const taken = item.length > 1 ? ` ${item}` : item;
    for (let i = taken.length; i > 0; i--) {
      columns.push(cursor.at + item.length - i + 1);
    }
    cells += taken;
    cursor.skipItem(item.length);
  }
  const past = columns[columns.length - 1] + 1;
  return { line, text, cells, columnOf: (index) => columns[index] ?? past };
}

/**
 * The rows of a map that has blank cells at its sides, and so must begin at the same
 * column of every line. The lines may leave one choice, or else the header may be
 * padded as they are.
 */
export function alignRows(
  { log }: LevelBuilder,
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
    log.fail(
      "ambiguous",
      lines[0].placeAt(0),
      `the rows are wider than ${cols}, with blanks at both ends, so it is ` +
        "unclear which blanks are cells; remove those that are not",
    );
  }
  return lines.map((line) => slice(line, least < most ? indent : least, cols));
}

/** Whether a line where a row is due is plainly numbers, such as the next header. */
export function isNumbers(
  { alphabet, puzzle: { format } }: LevelBuilder,
  text: string,
  cols: number,
): boolean {
  const numbers = numbersIn(text);
  if (numbers === 0 || firstUnknown(alphabet, text) < 0) return false;
  const items = itemsOf(text);
  const areCells = items.every((item) => isCell(alphabet, item));
  const likeHeader = numbers === format.header[0].length;
  if (numbers === cols && (format.spaced || areCells && !likeHeader)) {
    return false;
  }
  if (!format.spaced) return numbers > 1 || !isCell(alphabet, text[0]);
  return likeHeader && !areCells || items.join(" ") === closingOf(format);
}

/** Refuses the last of these rows, whose length is wrong, with the likeliest cause. */
export function failLength(
  builder: LevelBuilder,
  rows: readonly TypedRow[],
  cols: number,
  { swapped = false, flat = false } = {},
): never {
  const { format } = builder.puzzle;
  const row = rows.at(-1)!;
  const { length } = row.cells;
  builder.refuseUnknown(row);
  const collapsed = blanksAreCells(builder) && length < cols &&
    (flat ||
      row.cells.includes(" ") &&
        !rows.some(({ cells }) => cells.includes("  ")));
  const first = format.header.flat().find(({ name }) =>
    name === "rows" || name === "cols"
  )?.name;
  const dot = Object.entries(format.spellings ?? {}).find(([, cell]) =>
    cell === " "
  )?.[0];
  const hint = collapsed
    ? "; runs of spaces look collapsed, as a web page does to them: copy the " +
      `map from the page's source${
        dot ? `, or type "${dot}" for each space` : ""
      }`
    : swapped && first && !format.read
    ? `; rows and columns look swapped: in the header "${
      headerSymbols(format)
    }" ` +
      `the number of ${first === "rows" ? "rows" : "columns"} comes first`
    : "";
  return builder.log.fail(
    "length",
    placeIn(row, Math.min(length, cols)),
    `row ${rows.length} is too ${length < cols ? "short" : "long"}: it has ` +
      `${count(length, "cell")}, expected ${cols}${hint}`,
  );
}
