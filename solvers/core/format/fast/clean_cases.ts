// The fast way in, for whole cases in the statement's exact layout. It reports
// nothing: a case that calls for any remark is left for the grammar.
import type { Level } from "../../level.ts";
import { endMisfit } from "../census.ts";
import { type Format, isSetting } from "../format.ts";
import type { Grid } from "../grid.ts";
import { type Layout, layoutOf, pointIn, settingsIn } from "../layout.ts";
import type { LineBuffer } from "../line_buffer.ts";
import { takeCleanRows } from "./clean_rows.ts";

const SPACE = 32;
const ZERO = 48;
const MOST_DIGITS = 9;
const LARGEST = 10 ** MOST_DIGITS;

/** Whether a format's cases are just a header and rows. */
export function hasPlainCases(format: Format): boolean {
  return !format.read && !format.linesAfterMap &&
    !/^[1-9]/.test(format.closing ?? "") &&
    format.header.flat().every((field) => field.name !== "floors");
}

export class CleanCases {
  /** Whether the case that `take` last left may yet prove clean. */
  starved = false;
  readonly #lines: LineBuffer;
  readonly #grid: Grid;
  readonly #isLawful: ((level: Level) => boolean) | undefined;
  readonly #layout: Layout;
  /** For each field: its value, its bounds, and whether it ends its line. */
  readonly #values: number[];
  readonly #least: Int32Array;
  readonly #most: Int32Array;
  readonly #endsLine: readonly boolean[];

  /** With `isLawful` it reads for the checker, within the statement's limits. */
  constructor(
    lines: LineBuffer,
    grid: Grid,
    isLawful?: (level: Level) => boolean,
  ) {
    const { header } = grid.puzzle.format;
    const bounds = header.flat().map((field) => {
      if (isLawful) return field.limits;
      return isSetting(field) ? field.accepts ?? field.limits : [0, LARGEST];
    });
    const held = (bound: number): number =>
      Math.max(0, Math.min(bound, LARGEST));
    this.#lines = lines;
    this.#grid = grid;
    this.#isLawful = isLawful;
    this.#layout = layoutOf(grid.puzzle.format);
    this.#values = bounds.map(() => 0);
    this.#least = Int32Array.from(bounds, ([least]) => held(least));
    this.#most = Int32Array.from(
      bounds,
      ([, most]) => most < 0 ? -1 : held(most),
    );
    this.#endsLine = header.flatMap((line) =>
      line.map((field) => field === line.at(-1))
    );
  }

  /** The next case, if it is clean and has all arrived. Else it takes nothing. */
  take(): Level | undefined {
    const lines = this.#lines;
    if (!this.#hasLine()) return;
    const { position, line } = lines;
    const level = this.#takeHeader() ? this.#takeMap() : undefined;
    if (level) return level;
    lines.backTo(position, line);
  }

  #hasLine(): boolean {
    this.starved = !this.#lines.hasLine();
    return !this.starved;
  }

  #takeHeader(): boolean {
    const lines = this.#lines;
    const { bytes } = lines;
    const values = this.#values;
    let at = lines.position;
    for (let index = 0; index < values.length; index++) {
      const from = at;
      let value = 0;
      while (at - from < MOST_DIGITS && ((bytes[at] - ZERO) >>> 0) < 10) {
        value = value * 10 + bytes[at++] - ZERO;
      }
      if (at === from || bytes[from] === ZERO && at - from > 1) return false;
      if (value < this.#least[index] || value > this.#most[index]) return false;
      values[index] = value;
      if (this.#endsLine[index]) {
        if (!lines.endsCleanly(bytes[at])) return false;
        lines.finishLine(at);
        if (index + 1 < values.length && !this.#hasLine()) return false;
        at = lines.position;
      } else if (bytes[at++] !== SPACE) return false;
    }
    return true;
  }

  #takeMap(): Level | undefined {
    const grid = this.#grid;
    const layout = this.#layout;
    const values = this.#values;
    const { census, puzzle: { format } } = grid;
    const rows = values[layout.rows];
    const cols = values[layout.cols];
    const size = rows * cols;
    if (size < 1 || size > format.maxCells || !this.#hasLine()) return;
    this.starved = this.#lines.awaits(size + rows);
    if (this.starved) return;
    grid.begin(rows, cols);
    takeCleanRows(this.#lines, grid, rows);
    this.starved = grid.filled < rows && !this.#lines.hasLine();
    if (grid.filled < rows) return;
    census.take(grid.cells);
    if (census.miscounts.length > 0) return;
    if (layout.marks >= 0 && values[layout.marks] !== census.marks.length) {
      return;
    }
    if (layout.ends.length > 0 && !this.#placeEnds()) return;
    const level = grid.level(settingsIn(layout, values));
    if (format.flaws && format.flaws(level).length > 0) return;
    if (this.#isLawful?.(level) ?? true) return level;
  }

  #placeEnds(): boolean {
    const { puzzle, rows, cols, cells, census } = this.#grid;
    return this.#layout.ends.every((coordinates) => {
      const { end } = coordinates;
      const point = pointIn(coordinates, this.#values);
      census[end] = (point.y - 1) * cols + point.x - 1;
      const map = { puzzle, rows, cols, cells, start: census.start };
      return !endMisfit(map, end, point);
    });
  }
}
