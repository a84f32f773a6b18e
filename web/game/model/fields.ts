// The numbers of a draft that the editor has fields for.
import { capitalised } from "../../../render/markup.ts";
import { fieldOf, settingFields } from "../../../solvers/engine/legend.ts";
import { kindsOf } from "../../../solvers/engine/pieces.ts";
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import { type Axis, MapSketch } from "../../../solvers/format/sketch.ts";
import { resized } from "./editing.ts";

/** One number of a draft. */
export interface NumberField {
  readonly name: string;
  readonly now: number;
  readonly range: readonly [number, number];
  draftWith(value: number): LevelData;
}

/** The longest side that the editor will make. */
const LONGEST = 1000;

/** The map's size, unless the statement fixes it, and the header's other numbers. */
export function numberFieldsOf(
  puzzle: Puzzle,
  draft: LevelData,
): NumberField[] {
  const [{ format }, sketch] = [puzzle, MapSketch.from(puzzle, draft)];
  const { size, cells, settings } = sketch;
  const sizeField = (name: string, ...axes: Axis[]): NumberField[] => {
    const [least, most] = fieldOf(format, axes[0])?.limits ?? [1, 1];
    const now = size[axes[0]];
    const fits = now * (format.maxCells / cells.length) ** (1 / axes.length);
    const longest = Math.max(now, Math.min(LONGEST, Math.floor(fits)));
    const draftWith = (value: number): LevelData => {
      const sides = Object.fromEntries(axes.map((axis) => [axis, value]));
      return resized(sketch, { ...size, ...sides }).toData();
    };
    return least === most
      ? []
      : [{ name, now, range: [1, longest], draftWith }];
  };
  // A count of pieces follows the map.
  const others = settingFields(format)
    .filter(({ name }) => !kindsOf(puzzle).some(({ field }) => field === name))
    .map(({ name, symbol, accepts, limits }): NumberField => ({
      name: `${capitalised(name)} ${symbol}`,
      now: settings[name],
      range: accepts ?? limits,
      draftWith: (to) => ({ ...draft, settings: { ...settings, [name]: to } }),
    }));
  const sides = fieldOf(format, "side")
    ? sizeField("Side", "rows", "cols")
    : [...sizeField("Rows", "rows"), ...sizeField("Columns", "cols")];
  return [...sides, ...sizeField("Floors", "floors"), ...others];
}
