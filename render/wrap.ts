import { eastAsianWidth } from "get-east-asian-width";
import wordWrap from "word-wrap";

/** The columns that a text takes on a terminal. */
export function widthOf(text: string): number {
  if (/^[ -~·←-↕]*$/.test(text)) return text.length;
  return [...text.replace(/\p{M}/gu, "")]
    .reduce((sum, letter) => sum + eastAsianWidth(letter.codePointAt(0)!), 0);
}

/** Breaks a paragraph into indented lines that fit a terminal. */
export function wrap(text: string, indent = 0, width = 79): string {
  return wordWrap(text, {
    width: width - indent,
    indent: " ".repeat(indent),
    trim: true,
  });
}

/** A list broken into runs of this size. The last may be shorter. */
export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  const runs = Array.from({ length: Math.ceil(items.length / size) });
  return runs.map((_, i) => items.slice(i * size, (i + 1) * size));
}

/** The width of each column of a table. */
export function columnWidths(rows: readonly (readonly string[])[]): number[] {
  return rows[0].map((_, i) => Math.max(...rows.map((row) => widthOf(row[i]))));
}

/** A table's row. `isNumber` says which columns are aligned to the right. */
export function aligned(
  row: readonly string[],
  widths: readonly number[],
  isNumber: (column: number) => boolean,
): string {
  return row.map((cell, i) => {
    const gap = " ".repeat(Math.max(0, widths[i] - widthOf(cell)));
    return isNumber(i) ? gap + cell : cell + gap;
  }).join("  ").trimEnd();
}
