// The careful way in, for rows as people type and paste them.
import { count } from "../words.ts";
import { firstStranger, isCell } from "./alphabet.ts";
import { type Cursor, itemsOf } from "./cursor.ts";
import { type Draft, placeIn, rowAt, type TypedRow } from "./draft.ts";
import { headerSymbols } from "./format.ts";

/** What is known of the row that is due. */
export interface RowShape {
  readonly cols: number;
  /** Whether the case is flattened onto one line. */
  readonly flat?: boolean;
  /** Where the map's first row began in its line. */
  readonly indent?: number;
}

/** Whether blanks are cells, and so cannot simply be trimmed. */
export function blanksAreCells({ puzzle: { format } }: Draft): boolean {
  return " " in format.legend && !format.spaced;
}

/**
 * Takes one row from the cursor: the rest of the line or, in a case that is
 * flattened onto one line, no more than it needs.
 */
export function cutRow(
  cursor: Cursor,
  draft: Draft,
  shape: RowShape,
): TypedRow {
  const { cols, flat } = shape;
  const { line, text, at } = cursor;
  if (draft.puzzle.format.spaced) return cutSpacedRow(cursor, draft, shape);
  const cells = flat ? cursor.word() : cursor.rest();
  if (blanksAreCells(draft)) {
    cursor.skip(cells.length);
    const aligned = !flat && cells.length < cols && align(cursor, shape);
    return aligned || rowAt(line, text, at, cells);
  }
  if (!flat && isSpreadOut(draft, cells, cols)) {
    draft.log.blemish(cursor.place, "cells must have nothing between them");
    return cutItems(cursor, Infinity);
  }
  cursor.skip(cells.length);
  return rowAt(line, text, at, cells);
}

/** Whether a row that should be packed has blanks or commas between all cells. */
function isSpreadOut({ alphabet }: Draft, text: string, cols: number): boolean {
  return firstStranger(alphabet, text) === 1 && /^.[ \t,;]/.test(text) &&
    !isCell(alphabet, " ") && !isCell(alphabet, ",") &&
    !isCell(alphabet, ";") &&
    !/[^ \t,;]{2}/.test(text) &&
    // Unless a header bears it out, a space may be meant for a floor.
    (itemsOf(text).length === cols || /[\t,;]/.test(text));
}

/** The row with the blanks at its ends that are cells, if the line has enough. */
function align(cursor: Cursor, shape: RowShape): TypedRow | undefined {
  const { line, text, indent, end } = cursor;
  const { cols } = shape;
  const from = shape.indent ?? Math.min(indent, text.length - cols);
  const fits = from >= 0 && from <= indent && from + cols <= text.length &&
    (end <= from + cols || indent === text.length);
  if (fits) return rowAt(line, text, from, text.slice(from, from + cols));
}

function cutSpacedRow(cursor: Cursor, draft: Draft, shape: RowShape): TypedRow {
  const { line, text, at, place } = cursor;
  const packed = cursor.item().length > 1;
  const row = packed
    ? rowAt(line, text, at, shape.flat ? cursor.word() : cursor.rest())
    : cutItems(cursor, shape.flat ? shape.cols : Infinity);
  if (packed) cursor.skip(row.cells.length);
  const { log } = draft;
  if (log.strict && text.slice(at, cursor.end) !== [...row.cells].join(" ")) {
    log.blemish(place, "cells must be one space apart");
  }
  const gap = row.cells.indexOf(" ");
  if (gap < 0) return row;
  const reason = "the row mixes cells with and without spaces between them";
  if (packed && firstStranger(draft.alphabet, row.cells) < gap) return row;
  return log.fail(placeIn(row, packed ? 0 : gap + 1), reason);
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

/** A row of the wrong length, and what may have made it so. */
interface Misfit {
  readonly index: number;
  readonly cols: number;
  readonly swapped?: boolean;
  readonly collapsed: boolean;
}

/** Refuses a row of the wrong length, with the likeliest cause. */
export function failLength(draft: Draft, row: TypedRow, misfit: Misfit): never {
  const { index, cols, swapped, collapsed } = misfit;
  const { format } = draft.puzzle;
  const { length } = row.cells;
  const stranger = firstStranger(draft.alphabet, row.cells);
  if (stranger >= 0) draft.refuseCharacter(row, stranger);
  const blanks = blanksAreCells(draft) && length < cols;
  const first = format.header.flat()
    .find(({ name }) => name === "rows" || name === "cols")?.name;
  const dot = Object.entries(format.spellings ?? {})
    .find(([, cell]) => cell === " ")?.[0];
  const hint = blanks && collapsed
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
  return draft.log.fail(
    placeIn(row, Math.min(length, cols)),
    `row ${index + 1} is too ${length < cols ? "short" : "long"}: it has ` +
      `${count(length, "cell")}, expected ${cols}${hint}`,
  );
}

/** Whether the row has a blank, yet neither it nor the others have two together. */
export function looksCollapsed({ cells }: TypedRow, others: string): boolean {
  return cells.includes(" ") && !cells.includes("  ") && !others.includes("  ");
}
