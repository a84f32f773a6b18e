import { alphabetOf, fieldOf } from "../engine/legend.ts";
import { checkKeys, groupBy } from "../engine/text.ts";
import type { Level } from "../engine/types.ts";
import { type Axis, MapSketch } from "../format/sketch.ts";
import { isWithinStatement, validLevel } from "./mutate.ts";

/** Whether a file of these cases still shows the fault. */
export type Fails = (levels: readonly Level[]) => boolean | Promise<boolean>;

/** What `shrink` can be asked. */
export interface ShrinkOptions {
  /** Once it is aborted, the smallest file so far is returned. */
  readonly signal?: AbortSignal;
  /**
   * Given several candidates for a one-case file, says how many of the first
   * pass. It saves time where one trial can judge many cases.
   */
  readonly screen?: (levels: readonly Level[]) => number | Promise<number>;
}

const MOST_CASES_SCREENED = 40;
const MOST_CELLS_SCREENED = 300_000;
/** Below this size a last round is run unscreened, as a case may pass in company. */
const MOST_CELLS_RECHECKED = 150;

class Shrinker {
  levels: readonly Level[];
  private readonly fails: Fails;
  private readonly signal: AbortSignal | undefined;

  constructor(levels: readonly Level[], fails: Fails, signal?: AbortSignal) {
    this.levels = levels;
    this.fails = fails;
    this.signal = signal;
  }

  async run(screen: ShrinkOptions["screen"]): Promise<void> {
    while (true) {
      const before = this.levels;
      await this.dropCases();
      for (let at = 0; at < this.levels.length; at++) {
        for (const pass of passesFor(this.levels[at])) {
          await this.runPass(at, pass, screen);
        }
      }
      if (this.levels === before) return;
    }
  }

  /** A fault may need less room when the map lies another way. */
  async turn(screen: ShrinkOptions["screen"]): Promise<void> {
    const [level, second] = this.levels;
    if (second || !(level?.cells.length <= MOST_CELLS_RECHECKED)) return;
    for (const turned of turnsOf(level)) {
      const other = new Shrinker([turned], this.fails, this.signal);
      if (!await other.adopts([turned])) continue;
      await other.run(screen);
      const [found] = other.levels;
      if (found.cells.length < this.levels[0].cells.length) {
        this.levels = [found];
      }
    }
  }

  private async adopts(levels: readonly Level[]): Promise<boolean> {
    if (this.signal?.aborted || !await this.fails(levels)) return false;
    this.levels = levels;
    return true;
  }

  private async dropCases(): Promise<void> {
    for (const size of grains(this.levels.length)) {
      for (let to = this.levels.length; to > 0; to -= size) {
        const from = Math.max(0, to - size);
        const rest = this.levels.toSpliced(from, to - from);
        if (rest.length > 0) await this.adopts(rest);
      }
    }
  }

  /** After a success it goes on from the same place, not from the top. */
  private async runPass(
    at: number,
    pass: Pass,
    screen: ShrinkOptions["screen"],
  ): Promise<void> {
    // Screening pays only after a run of misses, so batches grow with them.
    for (let next = 0, room = 1; !this.signal?.aborted;) {
      const level = this.levels[at];
      const screens = screen && this.levels.length === 1;
      const batch = simpler(level, pass, next, screens ? room : 1);
      if (batch.length === 0) return;
      const passing = batch.length > 1
        ? await screen!(batch.map(([, edited]) => edited))
        : 0;
      next = batch[batch.length - 1][0] + 1;
      const fits = Math.ceil(MOST_CELLS_SCREENED / level.cells.length);
      room = Math.min(room * 4, MOST_CASES_SCREENED, fits);
      for (const [index, edited] of batch.slice(passing)) {
        if (!await this.adopts(this.levels.with(at, edited))) continue;
        [next, room] = [index, 1];
        break;
      }
    }
  }
}

/** So many of a pass's valid results from one index on, each with its index. */
function simpler(
  level: Level,
  pass: Pass,
  from: number,
  most: number,
): [number, Level][] {
  const { count, apply } = pass(level);
  const results: [number, Level][] = [];
  const [strict, weight] = [isWithinStatement(level), weightOf(level)];
  for (let index = from; index < count && results.length < most; index++) {
    const edited = apply(index)?.toLevel();
    if (!edited || strict && !isWithinStatement(edited)) continue;
    // Walling up a flaw, or reading the text back, can undo an edit.
    if (weightOf(edited) < weight) results.push([index, edited]);
  }
  return results;
}

/**
 * Makes a failing file smaller until no single step keeps it failing: dropping a
 * case, a row or a column, clearing a cell, or lowering a number. A case that
 * `check` passes stays so. Its only effects are those of `fails`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { parseLevel, solve, swipeBo } from "fewest";
 * import { shrink } from "fewest/testing";
 *
 * const level = parseLevel(swipeBo, ["S..K.#", ".#..E.", "....#."]);
 * const [small] = await shrink([level], ([next]) => solve(next).moves === 2);
 * assertEquals([small.rows, small.cols], [2, 3]);
 * ```
 */
export async function shrink(
  levels: readonly Level[],
  fails: Fails,
  options: ShrinkOptions = {},
): Promise<Level[]> {
  const shrinker = new Shrinker(levels, fails, options.signal);
  checkKeys("shrink", options, ["signal", "screen"]);
  await shrinker.run(options.screen);
  await shrinker.turn(options.screen);
  const [only, second] = shrinker.levels;
  if (options.screen && !second && only?.cells.length <= MOST_CELLS_RECHECKED) {
    await shrinker.run(undefined);
  }
  return [...shrinker.levels];
}

const MOST_PAIRED = 20;
const FEW_VALUES = 100;

/** A numbered list of ways to make a level simpler. One may come to nothing. */
interface Edits {
  readonly count: number;
  apply(index: number): MapSketch | undefined;
}

/** A kind of edit, at one grain. */
type Pass = (level: Level) => Edits;

/** Half of the total, a quarter, and so on down to 1. */
function grains(total: number): number[] {
  const sizes = [1];
  while (sizes[0] * 2 < total) sizes.unshift(sizes[0] * 2);
  return sizes;
}

/** The map transposed, and mirrored each way, where those are valid too. */
function turnsOf(level: Level): Level[] {
  if (Object.keys(level.data).length > 0) return [];
  const sketch = MapSketch.of(level);
  const mirrored = (["rows", "cols"] as const).map((axis) =>
    sketch.rearranged({
      [axis]: [...Array(sketch.size[axis]).keys()].reverse(),
    })
  );
  return [sketch.transposed(), ...mirrored].flatMap((turn) =>
    validLevel(turn) ?? []
  );
}

/** Less for a simpler level: by its size, then its numbers, then what is on it. */
function weightOf(level: Level): number {
  const numbers = Object.values(level.settings).reduce((a, b) => a + b, 0);
  return level.cells.length * 2 + numbers +
    furniture(level).length / level.cells.length;
}

/** Removes a band of floors, rows or columns. */
function dropBands(axes: readonly Axis[], width: number): Pass {
  // Narrow bands are tried at every offset: a pair of rows keeps parity.
  const stride = width <= 2 ? 1 : width;
  return (level) => {
    const sketch = MapSketch.of(level);
    const lines = [...Array(sketch.size[axes[0]]).keys()];
    return {
      count: Math.ceil(lines.length / stride),
      apply(index) {
        const kept = lines.toSpliced(index * stride, width);
        if (kept.length === 0) return;
        return sketch.rearranged(
          Object.fromEntries(axes.map((axis) => [axis, kept])),
        );
      },
    };
  };
}

/** The walls and pieces, and any ends of which there may be several. */
function furniture(level: Level): number[] {
  const { legend, counts } = level.puzzle.format;
  const isBare = (tile: string): boolean =>
    tile === "floor" ||
    (tile === "start" || tile === "goal") && !counts?.[tile];
  const bare = Object.keys(legend).filter((cell) => isBare(legend[cell]))
    .map((cell) => cell.charCodeAt(0));
  bare.push(new MapSketch(level.puzzle, 0, 0).plainCode);
  const { cells } = level, found: number[] = [];
  for (let at = 0; at < cells.length; at++) {
    if (!bare.includes(cells[at])) found.push(at);
  }
  return found;
}

function cleared(level: Level, cells: readonly number[]): MapSketch {
  const sketch = MapSketch.of(level);
  const { plainCode } = sketch;
  for (const cell of cells) sketch.cells[cell] = plainCode;
  return sketch;
}

function clearCells(size: number): Pass {
  return (level) => {
    const cells = furniture(level);
    return {
      count: Math.ceil(cells.length / size),
      apply: (index) =>
        cleared(level, cells.slice(index * size, (index + 1) * size)),
    };
  };
}

/** For a piece of several cells, or a pair: all the cells of one character. */
function clearCharacters(level: Level): Edits {
  const pieces = [
    ...groupBy(furniture(level), (cell) => level.at(cell)).values(),
  ];
  return { count: pieces.length, apply: (i) => cleared(level, pieces[i]) };
}

/** For pieces that can only go together, such as a box and a target. */
function clearPairs(level: Level): Edits {
  const { wall } = alphabetOf(level.puzzle.format);
  const pieces = furniture(level).filter((cell) => level.cells[cell] !== wall);
  const bound = pieces.length > MOST_PAIRED
    ? []
    : pieces.filter((cell) => !cleared(level, [cell]).toLevel());
  const pairs = bound.flatMap((a, i) => bound.slice(0, i).map((b) => [a, b]));
  return { count: pairs.length, apply: (i) => cleared(level, pairs[i]) };
}

function lowerSetting(name: string): Pass {
  return (level) => {
    const [least] = fieldOf(level.puzzle.format, name).limits;
    const excess = level.settings[name] - least;
    // Each of the least few values, and then ever nearer to the present one.
    const values = [
      ...Array(Math.max(0, Math.min(excess, FEW_VALUES))).keys(),
      ...grains(excess).map((step) => excess - step).filter((to) =>
        to >= FEW_VALUES
      ),
    ];
    return {
      count: values.length,
      apply(index) {
        const sketch = MapSketch.of(level);
        sketch.settings[name] = least + values[index];
        return sketch;
      },
    };
  };
}

/** Every pass for a level of this size, the boldest first. */
function passesFor(level: Level): Pass[] {
  const axes: Axis[][] = fieldOf(level.puzzle.format, "side")
    ? [["rows", "cols"]]
    : [["rows"], ["cols"]];
  if (level.floors > 1) axes.unshift(["floors"]);
  return [
    ...grains(Math.max(level.rows, level.cols))
      .flatMap((width) => axes.map((along) => dropBands(along, width))),
    ...Object.keys(level.settings).map(lowerSetting),
    ...grains(furniture(level).length).map(clearCells),
    clearCharacters,
    clearPairs,
  ];
}
