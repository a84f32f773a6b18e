import { alphabetOf } from "../format/alphabet.ts";
import { ENDS } from "../format/census.ts";
import { fieldOf } from "../format/format.ts";
import type { Level } from "../level.ts";
import { Sketch } from "./sketch.ts";

const MOST_PAIRED = 20;
const FEW_VALUES = 100;

/** A numbered list of ways to make a level simpler. One may come to nothing. */
export interface Edits {
  readonly count: number;
  apply(index: number): Sketch | undefined;
}

/** A kind of edit, at one grain. */
export type Pass = (level: Level) => Edits;

/** Half of the total, a quarter, and so on down to 1. */
export function grains(total: number): number[] {
  const sizes = [1];
  while (sizes[0] * 2 < total) sizes.unshift(sizes[0] * 2);
  return sizes;
}

type Axis = "floors" | "rows" | "cols";

/** Each floor's size, and the number of floors. */
function extentOf({ floors, rows, cols }: Level): Record<Axis, number> {
  return { floors, rows: rows / floors, cols };
}

/** Removes a band along each axis. An end inside it moves to its edge. */
function withoutBand(
  level: Level,
  axes: readonly Axis[],
  from: number,
  width: number,
): Sketch | undefined {
  const old = extentOf(level);
  const cut = Math.min(width, old[axes[0]] - from);
  if (cut >= old[axes[0]]) return undefined;
  const size = { ...old };
  for (const axis of axes) size[axis] -= cut;
  /** By old place on the axis: the new one, and whether the old is cut. */
  const [floors, rows, cols] = (["floors", "rows", "cols"] as const).map((
    axis,
  ) =>
    Array.from(
      { length: old[axis] },
      (_, at) =>
        !axes.includes(axis) || at < from ? { to: at, isCut: false } : {
          to: Math.min(Math.max(from, at - cut), size[axis] - 1),
          isCut: at < from + cut,
        },
    )
  );
  const sketch = new Sketch(
    level.puzzle,
    size.floors * size.rows,
    size.cols,
    size.floors,
  );
  Object.assign(sketch.settings, level.settings);
  sketch.data = level.data;
  const displaced: ["start" | "goal", number][] = [];
  let cell = 0;
  for (const floor of floors) {
    for (const row of rows) {
      for (const col of cols) {
        const target = (floor.to * size.rows + row.to) * size.cols + col.to;
        const isCut = floor.isCut || row.isCut || col.isCut;
        if (!isCut) sketch.cells[target] = level.cells[cell];
        for (const end of ENDS) {
          if (cell !== level[end]) continue;
          if (isCut) displaced.push([end, target]);
          else sketch[end] = target;
        }
        cell++;
      }
    }
  }
  for (const [end, target] of displaced) sketch.place(end, target);
  return sketch;
}

function dropBands(axes: readonly Axis[], width: number): Pass {
  // Narrow bands are tried at every offset: a pair of rows keeps parity.
  const stride = width <= 2 ? 1 : width;
  return (level) => ({
    count: Math.ceil(extentOf(level)[axes[0]] / stride),
    apply: (index) => withoutBand(level, axes, index * stride, width),
  });
}

/** The walls and pieces, and any ends of which there may be several. */
function furniture(level: Level): number[] {
  const { legend, counts } = level.puzzle.format;
  const isBare = (tile: string): boolean =>
    tile === "floor" ||
    (tile === "start" || tile === "goal") && !counts?.[tile];
  const bare = Object.keys(legend).filter((cell) => isBare(legend[cell]))
    .map((cell) => cell.charCodeAt(0));
  const plain = plainCell(level);
  return [...level.cells.keys()].filter((at) =>
    !bare.includes(level.cells[at]) && level.cells[at] !== plain
  );
}

/** What a cleared cell becomes: floor, or else the legend's first cell. */
function plainCell({ puzzle: { format } }: Level): number {
  const { floor } = alphabetOf(format);
  return floor >= 0 ? floor : Object.keys(format.legend)[0].charCodeAt(0);
}

function cleared(level: Level, cells: readonly number[]): Sketch {
  const sketch = Sketch.of(level);
  const plain = plainCell(level);
  for (const cell of cells) sketch.cells[cell] = plain;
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
        const sketch = Sketch.of(level);
        sketch.settings[name] = least + values[index];
        return sketch;
      },
    };
  };
}

/** Every pass for a level of this size, the boldest first. */
export function passesFor(level: Level): Pass[] {
  const axes: Axis[][] = fieldOf(level.puzzle.format, "side")
    ? [["rows", "cols"]]
    : [["rows"], ["cols"]];
  if (level.floors > 1) axes.unshift(["floors"]);
  return [
    ...grains(Math.max(level.rows, level.cols))
      .flatMap((width) => axes.map((along) => dropBands(along, width))),
    ...Object.keys(level.settings).map(lowerSetting),
    ...grains(furniture(level).length).map(clearCells),
    clearPairs,
  ];
}

/** Whether an edit changed anything: walling up a flaw can undo one. */
export function differs(edited: Level, level: Level): boolean {
  return edited.cells.length !== level.cells.length ||
    JSON.stringify(edited.settings) !== JSON.stringify(level.settings) ||
    edited.cells.some((code, cell) => code !== level.cells[cell]);
}
