// The fast way in, for whole cases in the statement's exact layout, or with other line
// ends and blanks before those. It reports nothing: a case that calls for any remark is
// left for the grammar.
import type { Format, Level } from "../engine/types.ts";
import { endsLine, LF, SPACE } from "./lines.ts";
import type { Scanner } from "./scanner.ts";
import {
  breachesOf,
  flawsOf,
  levelOf,
  partsGiven,
  type Refusal,
} from "./validity.ts";

const ZERO = 48;
const MOST_DIGITS = 9;
const BYTEWISE_RUN = 12;
const EACH_BYTE = 0x01010101;

/** Whether a format's cases are just a header and rows. */
export function hasPlainCases(format: Format): boolean {
  return !format.read && !format.linesAfterMap &&
    !/^[1-9]/.test(format.closing ?? "");
}

export class CleanCases {
  /** The header's numbers, by their fields' names. */
  private readonly values: Record<string, number> = {};
  /** The map's cells. They lie in memory that the next case overwrites. */
  private cells: Uint8Array = new Uint8Array(0);
  private view: DataView = new DataView(this.cells.buffer);
  /** Those that some quota counts. */
  private counted: number[] = [];

  constructor(private readonly scanner: Scanner) {}

  /** The step's case, if it is clean. Else it takes nothing. It starves as any step does. */
  take(): Level | undefined {
    const { scanner } = this;
    const level = scanner.lines.hasLine() && this.takeHeader() &&
      this.takeMap();
    if (level) return level;
    scanner.rewind(scanner.start);
  }

  private takeHeader(): boolean {
    const { lines, lines: { bytes }, format } = this.scanner;
    for (const fields of format.header) {
      let at = lines.position;
      for (let index = 0; index < fields.length; index++) {
        if (index > 0 && bytes[at++] !== SPACE) return false;
        const from = at;
        let value = 0;
        while (at - from < MOST_DIGITS && ((bytes[at] - ZERO) >>> 0) < 10) {
          value = value * 10 + bytes[at++] - ZERO;
        }
        if (at === from || bytes[from] === ZERO && at - from > 1) return false;
        this.values[fields[index].name] = value;
      }
      // A header that is typed by hand gets any remark at once.
      if (!this.takeLineEnd(at) || !lines.hasLine()) return false;
    }
    return true;
  }

  /** Moves past the line, if it ends from here on with no call for a remark. */
  private takeLineEnd(from: number): boolean {
    const { lines, lines: { bytes }, log } = this.scanner;
    let at = from;
    while (bytes[at] === SPACE) at++;
    if (log.strict ? bytes[from] !== LF : !endsLine(bytes[at])) return false;
    lines.finishLine(at);
    return true;
  }

  private takeMap(): Level | undefined {
    const { scanner, scanner: { puzzle, format, log }, values } = this;
    const { floors = 1, side, rows: height = side, cols = side } = values;
    const rows = floors * height;
    const size = rows * cols;
    if (size < 1 || size > format.maxCells) return;
    if (floors > 1 && (log.strict || " " in format.legend)) return;
    scanner.expect(size + rows);
    if (this.view.byteLength < size) {
      this.view = new DataView(new ArrayBuffer(size));
    }
    if (this.cells.length !== size) {
      this.cells = new Uint8Array(this.view.buffer, 0, size);
    }
    this.counted = [];
    for (let row = 0; row < rows; row++) {
      if (floors > 1 && row % height === 0) scanner.lines.skipBlankLines();
      if (!scanner.hasLine() || !this.takeRow(row * cols, cols)) return;
    }
    const map = { puzzle, rows, cols, cells: this.cells };
    const refusals: Refusal[] = [];
    const parts = partsGiven(format, values);
    const level = levelOf(map, parts, refusals, this.counted);
    const isClean = refusals.length === 0 &&
      (values.marks === undefined || values.marks === level.marks.length) &&
      flawsOf(level).length === 0 &&
      !(log.strict && breachesOf(level).length > 0);
    if (isClean) return level;
  }

  /** Copies a line to the cells from `first` on. False if it is not clean. */
  private takeRow(first: number, cols: number): boolean {
    const { lines: { bytes, position }, format: { spaced } } = this.scanner;
    const end = position + (spaced ? 2 * cols - 1 : cols);
    // Stale bytes may pass this test, but then a real line end comes sooner,
    // and that is no cell.
    if (end >= bytes.length || !this.takeLineEnd(end)) return false;
    if (spaced) return this.copyCells(position, 2, first, first + cols);
    // Where space is a cell, a row that has it at an end may be a blank line or
    // an indented one.
    if (bytes[position] === SPACE || bytes[end - 1] === SPACE) return false;
    const offset = position - first;
    const last = first + cols;
    for (let cell = first; cell < last; cell += BYTEWISE_RUN) {
      if (last - cell >= BYTEWISE_RUN) {
        cell = this.copyWords(offset, cell, last);
      }
      const stop = Math.min(cell + BYTEWISE_RUN, last);
      if (!this.copyCells(cell + offset, 1, cell, stop)) return false;
    }
    return true;
  }

  /** Copies cells that are `step` bytes apart, with spaces in any gaps. */
  private copyCells(
    from: number,
    step: number,
    cell: number,
    end: number,
  ): boolean {
    const { lines: { bytes }, alphabet: { plain, cellFor } } = this.scanner;
    for (const { cells } = this; cell < end; cell++, from += step) {
      const code = cells[cell] = bytes[from];
      if (step > 1 && bytes[from + 1] !== SPACE && cell + 1 < end) return false;
      if (plain[code] === 1) continue;
      if (code === 0 || cellFor[code] !== code) return false;
      this.counted.push(cell);
    }
    return true;
  }

  /**
   * Copies floors and walls four at a time, and returns where it stopped. XOR makes
   * a floor 0 and a wall `contrast`, so a word of only those can be rebuilt from
   * one bit of each byte.
   */
  private copyWords(offset: number, cell: number, end: number): number {
    const { lines, alphabet: { floor, wall, plain } } = this.scanner;
    if (floor < 0 || wall < 0 || !plain[floor] || !plain[wall]) return cell;
    const floors = Math.imul(floor, EACH_BYTE);
    const contrast = floor ^ wall;
    const telltale = 31 - Math.clz32(contrast);
    for (; cell + 4 <= end; cell += 4) {
      const word = lines.view.getInt32(cell + offset, true);
      const marked = word ^ floors;
      if (Math.imul(marked >> telltale & EACH_BYTE, contrast) !== marked) break;
      this.view.setInt32(cell, word, true);
    }
    return cell;
  }
}
