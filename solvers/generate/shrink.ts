import { alphabetOf, fieldOf } from "../engine/legend.ts";
import { checkKeys } from "../engine/text.ts";
import type { Level } from "../engine/types.ts";
import { innerWalls, wholePieces } from "../format/placing.ts";
import { type Axis, isFlaw, MapSketch } from "../format/sketch.ts";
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
/**
 * A map up to this size is also tried turned, and has a last round without
 * screening, since a case that fails alone may pass in a longer file.
 */
const MOST_CELLS_RECHECKED = 150;

/** Applies every pass, over and over, until none makes the file smaller. */
async function reduced(
  levels: readonly Level[],
  fails: Fails,
  { signal, screen }: ShrinkOptions,
): Promise<readonly Level[]> {
  const adopts = async (smaller: readonly Level[]): Promise<boolean> => {
    if (signal?.aborted || !await fails(smaller)) return false;
    levels = smaller;
    return true;
  };
  /** After a success it goes on from the same place, not from the top. */
  const runPass = async (at: number, pass: Pass): Promise<void> => {
    // Trying many edits in one file saves time only if most are rejected, so the batch
    // grows while they are.
    for (let next = 0, room = 1; !signal?.aborted;) {
      const level = levels[at];
      const screens = screen && levels.length === 1;
      const batch = simpler(level, pass, next, screens ? room : 1);
      if (batch.length === 0) return;
      const passing = batch.length > 1
        ? await screen!(batch.map(([, edited]) => edited))
        : 0;
      next = batch[batch.length - 1][0] + 1;
      const fits = Math.ceil(MOST_CELLS_SCREENED / level.cells.length);
      room = Math.min(room * 4, MOST_CASES_SCREENED, fits);
      for (const [index, edited] of batch.slice(passing)) {
        if (!await adopts(levels.with(at, edited))) continue;
        [next, room] = [index, 1];
        break;
      }
    }
  };
  while (true) {
    const before = levels;
    for (const size of grains(levels.length)) {
      for (let to = levels.length; to > 0; to -= size) {
        const rest = levels.filter((_, i) => i < to - size || i >= to);
        if (rest.length > 0) await adopts(rest);
      }
    }
    for (let at = 0; at < levels.length; at++) {
      for (const pass of passesFor(levels[at])) await runPass(at, pass);
    }
    if (levels === before) return levels;
  }
}

/**
 * Up to `most` simpler levels from a pass's edits, starting at index `from`, each
 * with its index.
 */
function simpler(
  level: Level,
  pass: Pass,
  from: number,
  most: number,
): [number, Level][] {
  const edits = pass(level);
  const results: [number, Level][] = [];
  const [strict, weight] = [isWithinStatement(level), weightOf(level)];
  for (let i = from; i < edits.length && results.length < most; i++) {
    const sketch = edits[i]();
    let edited = sketch?.toLevel();
    // A puzzle's own reader may refuse what the statement does not allow.
    const drawn = edited ?? sketch?.checked();
    if (drawn && !isFlaw(drawn) && strict && !isWithinStatement(drawn)) {
      // A map that has lost an outer wall may only need a new one.
      if (sketch!.alphabet.wall >= 0) sketch!.enclose();
      edited = validLevel(sketch!);
    }
    if (!edited) continue;
    // `toLevel` repairs a sketch and reads it back, which can undo the edit.
    if (weightOf(edited) < weight) results.push([i, edited]);
  }
  return results;
}

/**
 * Makes a failing file smaller until no single step keeps it failing: dropping a
 * case, a row or a column, clearing a cell, removing a piece, or lowering a number. A case that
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
  checkKeys("shrink", options, ["signal", "screen"]);
  const { signal, screen } = options;
  let small = await reduced(levels, fails, options);
  if (small.length !== 1 || small[0].cells.length > MOST_CELLS_RECHECKED) {
    return [...small];
  }
  // A fault may need less room when the map lies another way.
  for (const turned of turnsOf(small[0])) {
    if (!turned || signal?.aborted || !await fails([turned])) continue;
    const other = await reduced([turned], fails, options);
    if (other[0].cells.length < small[0].cells.length) small = other;
  }
  return [...screen ? await reduced(small, fails, { signal }) : small];
}

const FEW_VALUES = 100;

/** One way to make a level simpler. It may come to nothing. */
type Edit = () => MapSketch | undefined;

/** Lists a level's edits of one kind and size. */
type Pass = (level: Level) => Edit[];

/** Half of the total, a quarter, and so on down to 1. */
function grains(total: number): number[] {
  const sizes = [1];
  while (sizes[0] * 2 < total) sizes.unshift(sizes[0] * 2);
  return sizes;
}

/** The map transposed, and mirrored each way. One that is not valid is `undefined`. */
export function turnsOf(level: Level): (Level | undefined)[] {
  const sketch = MapSketch.of(level);
  if (sketch.hasOwnData) return [];
  const { size } = sketch;
  const mirrored = (["rows", "cols"] as const).map((axis) =>
    sketch.rearranged({ [axis]: [...Array(size[axis]).keys()].reverse() })
  );
  return [sketch.transposed(), ...mirrored].map((turn) => validLevel(turn));
}

/** Less for a simpler level: by its size, then its numbers, then what is on it. */
function weightOf(level: Level): number {
  const numbers = Object.values(level.settings).reduce((a, b) => a + b, 0);
  const things = objectCells(level).length + innerWalls(level).length +
    Object.values(level.data).flat(2).length;
  return level.cells.length * 2 + numbers + things / (4 * level.cells.length);
}

/** Removes a band of floors, rows or columns. */
function dropBands(axes: readonly Axis[], width: number): Pass {
  // Narrow bands are tried at every offset: a pair of rows keeps parity.
  const stride = width <= 2 ? 1 : width;
  return (level) => {
    const sketch = MapSketch.of(level);
    const lines = [...Array(sketch.size[axes[0]]).keys()];
    return lines.filter((line) => line % stride === 0).map((first) => () => {
      const kept = lines.toSpliced(first, width);
      const bands = Object.fromEntries(axes.map((axis) => [axis, kept]));
      return kept.length > 0 ? sketch.rearranged(bands) : undefined;
    });
  };
}

/** The walls and pieces, and any ends of which there may be several. */
function objectCells(level: Level): number[] {
  const { legend, counts } = level.puzzle.format;
  const isBare = (tile: string): boolean =>
    tile === "floor" ||
    (tile === "start" || tile === "goal") && !counts?.[tile];
  const bare = Object.keys(legend).filter((cell) => isBare(legend[cell]))
    .map((cell) => cell.charCodeAt(0));
  bare.push(alphabetOf(level.puzzle.format).blank);
  const { cells } = level;
  return [...cells.keys()].filter((at) => !bare.includes(cells[at]));
}

function clearCells(size: number): Pass {
  return (level) => {
    const cells = objectCells(level);
    return [...cells.keys()].filter((i) => i % size === 0).map((i) => () => {
      const sketch = MapSketch.of(level);
      for (const cell of cells.slice(i, i + size)) {
        sketch.cells[cell] = sketch.alphabet.blank;
      }
      return sketch;
    });
  };
}

/** Takes away one whole piece, with its home. */
function removePieces(level: Level): Edit[] {
  return wholePieces(level).flatMap((piece) => piece.removals())
    .map(({ sketch }) => () => sketch);
}

function openWalls(level: Level): Edit[] {
  return innerWalls(level).map(([cell, way]) => () =>
    MapSketch.of(level).setWall(cell, way, false)
  );
}

function lowerSetting(name: string): Pass {
  return (level) => {
    const [least] = fieldOf(level.puzzle.format, name).limits;
    const excess = level.settings[name] - least;
    // The smallest values one by one, and then values ever nearer to the present one.
    const small = Array(Math.max(0, Math.min(excess, FEW_VALUES))).keys();
    const near = grains(excess).map((step) => excess - step);
    const values = [...small, ...near.filter((value) => value >= FEW_VALUES)];
    return values.map((value) => () => {
      const sketch = MapSketch.of(level);
      sketch.settings[name] = least + value;
      return sketch;
    });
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
    removePieces,
    ...Object.keys(level.settings).map(lowerSetting),
    ...grains(objectCells(level).length).map(clearCells),
    openWalls,
  ];
}
