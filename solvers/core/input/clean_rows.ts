// The fast way in, for rows in the statement's exact layout. Nothing here
// reports an error: a row that is not clean is left for `typed_rows.ts`.
import type { Draft } from "./draft.ts";
import { endsLine, type LineBuffer } from "./line_buffer.ts";

const SPACE = 32;
const EACH_BYTE = 0x01010101;

/** Adds the next line to the draft, if it is a clean row. */
export function takeCleanRow(lines: LineBuffer, draft: Draft): boolean {
  const { spaced } = draft.puzzle.format;
  const end = lines.position + (spaced ? 2 * draft.cols - 1 : draft.cols);
  // Stale bytes may pass this test, but then a real line end comes sooner, and
  // that is no cell.
  if (end >= lines.bytes.length || !endsLine(lines.bytes[end])) return false;
  if (!(spaced ? copySpaced(lines, draft) : copyPacked(lines, draft))) {
    return false;
  }
  draft.addCleanRow(lines.line);
  lines.finishLine(end);
  return true;
}

function copySpaced({ bytes, position }: LineBuffer, draft: Draft): boolean {
  const { cells, cols, alphabet: { plain } } = draft;
  const last = (draft.filled + 1) * cols - 1;
  for (let cell = last - cols + 1, from = position;; cell++, from += 2) {
    const code = cells[cell] = bytes[from];
    if (plain[code] === 0 && !draft.note(code, cell)) return false;
    if (cell === last) return true;
    if (bytes[from + 1] !== SPACE) return false;
  }
}

function copyPacked(lines: LineBuffer, draft: Draft): boolean {
  const { cells, cols, view, alphabet: { plain, floor, wall } } = draft;
  const { bytes, view: source } = lines;
  let cell = draft.filled * cols;
  const end = cell + cols;
  const offset = lines.position - cell;
  // Where space is a cell, a row that has it at an end may be a blank line or
  // an indented one.
  if (bytes[cell + offset] === SPACE || bytes[end - 1 + offset] === SPACE) {
    return false;
  }
  const floors = Math.imul(floor, EACH_BYTE);
  const contrast = floor ^ wall;
  const telltale = 31 - Math.clz32(contrast);
  const wordsEnd = floor < 0 || wall < 0 ? 0 : end - 3;
  while (cell < end) {
    // Four cells at a time. XOR makes a floor 0 and a wall `contrast`; a word of
    // only those can be rebuilt from one bit of each byte.
    for (; cell < wordsEnd; cell += 4) {
      const word = source.getInt32(cell + offset, true);
      const marked = word ^ floors;
      if (Math.imul(marked >> telltale & EACH_BYTE, contrast) !== marked) break;
      view.setInt32(cell, word, true);
    }
    for (const stop = Math.min(cell + 4, end); cell < stop; cell++) {
      const code = cells[cell] = bytes[cell + offset];
      if (plain[code] === 0 && !draft.note(code, cell)) return false;
    }
  }
  return true;
}
