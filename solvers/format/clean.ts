// The fast way in, for whole cases in the statement's exact layout, or with other line
// ends and blanks before those. It reports nothing: a case that calls for any remark is
// left for the grammar.
import { isSetting } from "../engine/legend.ts";
import type { Format, Level, Point } from "../engine/types.ts";
import type { LevelBuilder } from "./rows.ts";
import type { LineBuffer } from "./lines.ts";
import { breachesOf, flawsOf, type Refusal } from "./validity.ts";

const SPACE = 32;
const ZERO = 48;
const MOST_DIGITS = 9;
const NO_SETTINGS: Level["settings"] = Object.freeze({});

/** Whether a format's cases are just a header and rows. */
export function hasPlainCases(format: Format): boolean {
  return !format.read && !format.linesAfterMap &&
    !/^[1-9]/.test(format.closing ?? "");
}

export class CleanCases {
  /** If the case that `take` last left may yet prove clean, the bytes read of it. */
  starvedAfter: number | undefined;
  /** For each field: its name, its value, and whether it ends its line. */
  private readonly names: readonly string[];
  private readonly values: number[];
  private readonly endsLine: readonly boolean[];
  /** Which of the fields says what; -1 where none does. */
  private readonly index: Readonly<Record<string, number>>;
  private readonly settings: readonly number[];
  private readonly refusals: Refusal[] = [];

  constructor(
    private readonly lines: LineBuffer,
    private readonly builder: LevelBuilder,
  ) {
    const { header } = builder.puzzle.format;
    const fields = header.flat();
    const names = this.names = fields.map(({ name }) => name);
    const at = (...wanted: string[]): number =>
      names.findIndex((name) => wanted.includes(name));
    this.values = fields.map(() => 0);
    this.endsLine = header.flatMap((line) =>
      line.map((field) => field === line.at(-1))
    );
    this.settings = fields.filter(isSetting).map(({ name }) => at(name));
    this.index = {
      rows: at("rows", "side"),
      cols: at("cols", "side"),
      floors: at("floors"),
      marks: at("marks"),
      startX: at("startX"),
      startY: at("startY"),
      goalX: at("goalX"),
      goalY: at("goalY"),
    };
  }

  /** The next case, if it is clean and has all arrived. Else it takes nothing. */
  take(): Level | undefined {
    const { lines } = this;
    this.starvedAfter = undefined;
    if (!lines.hasLine()) return;
    const { position, line } = lines;
    const level = this.takeHeader() && this.takeMap();
    if (level) return level;
    if (level === undefined && !lines.ended && !lines.overflowed) {
      this.starvedAfter = lines.position - position;
    }
    lines.backTo(position, line);
  }

  /** Here and below, `false` is for what is not clean, and `undefined` for too few lines. */
  private takeHeader(): boolean | undefined {
    const { lines, values, lines: { bytes } } = this;
    let at = lines.position;
    for (let index = 0; index < values.length; index++) {
      const from = at;
      let value = 0;
      while (at - from < MOST_DIGITS && ((bytes[at] - ZERO) >>> 0) < 10) {
        value = value * 10 + bytes[at++] - ZERO;
      }
      if (at === from || bytes[from] === ZERO && at - from > 1) return false;
      values[index] = value;
      if (this.endsLine[index]) {
        const end = lines.cleanEndFrom(at);
        if (end < 0) return false;
        lines.finishLine(end);
        // A header that is typed by hand gets any remark at once.
        if (!lines.hasLine()) return false;
        at = lines.position;
      } else if (bytes[at++] !== SPACE) return false;
    }
    return true;
  }

  private takeMap(): Level | false | undefined {
    const { builder, lines, index, values, refusals } = this;
    const { puzzle, puzzle: { format }, log } = builder;
    const floors = index.floors < 0 ? 1 : values[index.floors];
    const rows = floors * values[index.rows];
    const cols = values[index.cols];
    if (rows * cols < 1 || rows * cols > format.maxCells) return false;
    if (floors > 1 && (log.strict || " " in format.legend)) return false;
    if (lines.awaits(rows * cols + rows)) return;
    const cells = builder.begin(rows, cols);
    for (let end = rows / floors; end <= rows; end += rows / floors) {
      if (floors > 1) lines.skipBlankLines();
      if (lines.hasLine()) takeCleanRows(lines, builder, end);
      if (builder.filled < end) return lines.hasLine() ? false : undefined;
    }
    const level = builder.counter.levelOf({
      puzzle,
      rows,
      cols,
      floors,
      cells,
      settings: this.settingsIn(values),
      start: this.pointAt(index.startX, index.startY),
      goal: this.pointAt(index.goalX, index.goalY),
    }, refusals);
    const isClean = refusals.length === 0 &&
      (index.marks < 0 || values[index.marks] === level.marks.length) &&
      flawsOf(level).length === 0 &&
      !(log.strict && breachesOf(level).length > 0);
    if (isClean) return level;
    refusals.length = 0;
    return false;
  }

  private settingsIn(values: readonly number[]): Level["settings"] {
    if (this.settings.length === 0) return NO_SETTINGS;
    const settings: Record<string, number> = {};
    for (const at of this.settings) settings[this.names[at]] = values[at];
    return settings;
  }

  private pointAt(x: number, y: number): Point | undefined {
    if (x < 0) return;
    const shift = 1 - (this.builder.puzzle.format.origin ?? 1);
    return { x: this.values[x] + shift, y: this.values[y] + shift };
  }
}

const BYTEWISE_RUN = 12;
const EACH_BYTE = 0x01010101;

/** Adds clean lines until the builder has `rows`. */
function takeCleanRows(
  lines: LineBuffer,
  builder: LevelBuilder,
  rows: number,
): void {
  const { cols, counter } = builder;
  const { bytes } = lines;
  const spaced = builder.puzzle.format.spaced === true;
  const length = spaced ? 2 * cols - 1 : cols;
  do {
    const from = lines.position;
    const cell = builder.filled * cols;
    // Stale bytes may pass this test, but then a real line end comes sooner,
    // and that is no cell.
    if (from + length >= bytes.length) break;
    const end = lines.cleanEndFrom(from + length);
    if (end < 0) break;
    const noted = counter.size;
    const copied = spaced
      ? copyCells(bytes, from, 2, builder, cell, cell + cols)
      : copyPacked(lines, builder, cell, cell + cols);
    if (!copied) {
      counter.size = noted;
      break;
    }
    builder.filled++;
    lines.finishLine(end);
  } while (builder.filled < rows && lines.hasLine());
}

/** Copies cells that are `stride` bytes apart, with spaces in any gaps. */
function copyCells(
  bytes: Uint8Array,
  from: number,
  stride: number,
  builder: LevelBuilder,
  cell: number,
  end: number,
): boolean {
  const { cells, alphabet: { plain } } = builder;
  for (; cell < end; cell++, from += stride) {
    const code = cells[cell] = bytes[from];
    if (plain[code] === 0 && !builder.note(code, cell)) return false;
    if (stride > 1 && bytes[from + 1] !== SPACE && cell + 1 < end) return false;
  }
  return true;
}

function copyPacked(
  lines: LineBuffer,
  builder: LevelBuilder,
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
      cell = copyWords(lines.view, offset, builder, cell, end);
    }
    const stop = Math.min(cell + BYTEWISE_RUN, end);
    if (!copyCells(bytes, cell + offset, 1, builder, cell, stop)) return false;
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
  builder: LevelBuilder,
  cell: number,
  end: number,
): number {
  const { view, alphabet: { floor, wall, plain } } = builder;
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
