// The numbers of a draft that the editor has fields for.
import { capitalised } from "../../../render/markup.ts";
import { fieldOf, settingFields } from "../../../solvers/engine/legend.ts";
import { kindsOf } from "../../../solvers/engine/pieces.ts";
import type { Puzzle } from "../../../solvers/engine/types.ts";
import type { Axis, MapSketch } from "../../../solvers/format/sketch.ts";
import { resized } from "./editing.ts";

/** One number of a draft. */
export interface NumberField {
  readonly name: string;
  range(sketch: MapSketch): readonly [number, number];
  read(sketch: MapSketch): number;
  write(sketch: MapSketch, value: number): MapSketch;
}

/** The longest side that the editor will make. */
const LONGEST = 1000;

/** The map's size, unless the statement fixes it, and the header's other numbers. */
export function numberFieldsOf(puzzle: Puzzle): NumberField[] {
  const { format } = puzzle;
  // A count of pieces follows the map.
  const settings = settingFields(format)
    .filter(({ name }) => !kindsOf(puzzle).some(({ field }) => field === name));
  const sizeField = (name: string, ...axes: Axis[]): NumberField[] => {
    const [least, most] = fieldOf(format, axes[0])?.limits ?? [1, 1];
    return least === most ? [] : [{
      name,
      range({ size, cells }): [number, number] {
        const fits = size[axes[0]] *
          (format.maxCells / cells.length) ** (1 / axes.length);
        const most = Math.min(LONGEST, Math.floor(fits));
        return [1, Math.max(size[axes[0]], most)];
      },
      read: ({ size }) => size[axes[0]],
      write: (sketch, value) =>
        resized(sketch, {
          ...sketch.size,
          ...Object.fromEntries(axes.map((axis) => [axis, value])),
        }),
    }];
  };
  return [
    ...fieldOf(format, "side")
      ? sizeField("Side", "rows", "cols")
      : [...sizeField("Rows", "rows"), ...sizeField("Columns", "cols")],
    ...sizeField("Floors", "floors"),
    ...settings.map((
      { name, symbol, accepts, limits },
    ): NumberField => ({
      name: `${capitalised(name)} ${symbol}`,
      range: () => accepts ?? limits,
      read: ({ settings }) => settings[name],
      write(sketch, value): MapSketch {
        sketch.settings[name] = value;
        return sketch;
      },
    })),
  ];
}
