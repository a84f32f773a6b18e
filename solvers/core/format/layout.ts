// Which of a case's numbers says what.
import type { Level, Point } from "../level.ts";
import { type End, ENDS } from "./census.ts";
import { type Field, type Format, isSetting } from "./format.ts";

/** Where an end's coordinates are, and what makes them count from 1. */
export interface Coordinates {
  readonly end: End;
  readonly x: number;
  readonly y: number;
  readonly shift: number;
}

/** Which of a header's numbers says what, by index; -1 where none does. */
export interface Layout {
  readonly fields: readonly Field[];
  readonly rows: number;
  readonly cols: number;
  readonly floors: number;
  readonly marks: number;
  readonly settings: readonly number[];
  readonly ends: readonly Coordinates[];
}

const NO_SETTINGS: Level["settings"] = Object.freeze({});

export function layoutOf(format: Format): Layout {
  const fields = format.header.flat();
  const at = (...names: string[]): number =>
    fields.findIndex((field) => names.includes(field.name));
  const shift = 1 - (format.origin ?? 1);
  return {
    fields,
    rows: at("rows", "side"),
    cols: at("cols", "side"),
    floors: at("floors"),
    marks: at("marks"),
    settings: fields.filter(isSetting).map(({ name }) => at(name)),
    ends: ENDS.map((end) => ({
      end,
      x: at(`${end}X`),
      y: at(`${end}Y`),
      shift,
    }))
      .filter(({ x }) => x >= 0),
  };
}

/** The settings among a header's numbers. */
export function settingsIn(
  layout: Layout,
  values: readonly number[],
): Level["settings"] {
  if (layout.settings.length === 0) return NO_SETTINGS;
  const settings: Record<string, number> = {};
  for (const at of layout.settings) {
    settings[layout.fields[at].name] = values[at];
  }
  return settings;
}

/** The point that a header's numbers give an end. */
export function pointIn(
  { x, y, shift }: Coordinates,
  values: readonly number[],
): Point {
  return { x: values[x] + shift, y: values[y] + shift };
}
