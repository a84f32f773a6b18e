// The fast way in, for rows in the statement's exact layout. Nothing here
// reports an error: a row that is not clean is left for `typed_rows.ts`.
import type { Grid } from "../grid.ts";
import type { LineBuffer } from "../line_buffer.ts";

const SPACE = 32;
const BYTEWISE_RUN = 12;
const EACH_BYTE = 0x01010101;

/** Adds clean lines until the grid has `rows`. Returns whether it added any. */
export function takeCleanRows(
  lines: LineBuffer,
  grid: Grid,
  rows: number,
): boolean {
  const { cols, filled, census } = grid;
  const { bytes } = lines;
  const spaced = grid.puzzle.format.spaced === true;
  const length = spaced ? 2 * cols - 1 : cols;
  do {
    const from = lines.position;
    const cell = grid.filled * cols;
    // Stale bytes may pass this test, but then a real line end comes sooner,
    // and that is no cell.
    if (from + length >= bytes.length) break;
    if (!lines.endsCleanly(bytes[from + length])) break;
    const noted = census.size;
    const copied = spaced
      ? copyCells(bytes, from, 2, grid, cell, cell + cols)
      : copyPacked(lines, grid, cell, cell + cols);
    if (!copied) {
      census.size = noted;
      break;
    }
    grid.filled++;
    lines.finishLine(from + length);
  } while (grid.filled < rows && lines.hasLine());
  return grid.filled > filled;
}

/** Copies cells that are `stride` bytes apart, with spaces in any gaps. */
function copyCells(
  bytes: Uint8Array,
  from: number,
  stride: number,
  grid: Grid,
  cell: number,
  end: number,
): boolean {
  const { cells, alphabet: { plain } } = grid;
  for (; cell < end; cell++, from += stride) {
    const code = cells[cell] = bytes[from];
    if (plain[code] === 0 && !grid.note(code, cell)) return false;
    if (stride > 1 && bytes[from + 1] !== SPACE && cell + 1 < end) return false;
  }
  return true;
}

function copyPacked(
  lines: LineBuffer,
  grid: Grid,
  cell: number,
  end: number,
): boolean {
  const { bytes } = lines;
  const offset = lines.position - cell;
  // Where space is a cell, a row that has it at an end may be a blank line or
  // an indented one.
  if (bytes[cell + offset] === SPACE || bytes[end - 1 + offset] === SPACE) {
    return false;
  }
  while (cell < end) {
    if (end - cell >= BYTEWISE_RUN) {
      cell = copyWords(lines.view, offset, grid, cell, end);
    }
    const stop = Math.min(cell + BYTEWISE_RUN, end);
    if (!copyCells(bytes, cell + offset, 1, grid, cell, stop)) return false;
    cell = stop;
  }
  return true;
}

/**
 * Copies floors and walls four at a time, and returns where it stopped. XOR makes
 * a floor 0 and a wall `contrast`, so a word of only those can be rebuilt from
 * one bit of each byte.
 */
function copyWords(
  source: DataView,
  offset: number,
  grid: Grid,
  cell: number,
  end: number,
): number {
  const { view, alphabet: { floor, wall, plain } } = grid;
  if (floor < 0 || wall < 0 || !plain[floor] || !plain[wall]) return cell;
  const floors = Math.imul(floor, EACH_BYTE);
  const contrast = floor ^ wall;
  const telltale = 31 - Math.clz32(contrast);
  for (; cell + 4 <= end; cell += 4) {
    const word = source.getInt32(cell + offset, true);
    const marked = word ^ floors;
    if (Math.imul((marked >> telltale) & EACH_BYTE, contrast) !== marked) break;
    view.setInt32(cell, word, true);
  }
  return cell;
}
