import { fieldOf, isSetting } from "../format/format.ts";
import type { Puzzle } from "../puzzle.ts";
import { grouped, quote } from "../words.ts";
import type { Brief } from "./design/designer.ts";
import type { Knob, MapGenerator } from "./generator.ts";
import { legendFamilies, marksKnob } from "./legend_families.ts";
import { GenerateError, type Request } from "./make_level.ts";

/** What the generators can be asked. Whatever is left out is chosen by the seed. */
export interface GenerateOptions {
  /** A whole number. Defaults to 1. */
  readonly seed?: number;
  /** The map's height. It may pass the statement's limit. */
  readonly rows?: number;
  /** The map's width. It may pass the statement's limit. */
  readonly cols?: number;
  /** One of `familiesOf(puzzle)`. Defaults to a mix, or with a density `random`. */
  readonly family?: string;
  /** The share of walls, from 0 to 1, in a family that scatters them. */
  readonly density?: number;
  /** Whether the level must have a solution. */
  readonly solvable?: boolean;
  /** The least answer. Implies `solvable`. */
  readonly minMoves?: number;
  /** The exact answer. */
  readonly moves?: number;
  /** Whether there must be just one shortest path. */
  readonly unique?: boolean;
  /** Whether every wall and piece must matter to the answer or its paths. */
  readonly tidy?: boolean;
  /** Whether to spend all of the effort on a long answer. */
  readonly longest?: boolean;
  /** The work allowed for each level by those four. 1, the default, is seconds. */
  readonly effort?: number;
  /** The puzzle's own knobs: `keys`, `signs`, `border`, `period` or `sites`. */
  readonly [knob: string]: number | string | boolean | undefined;
}

const DESIGN_OPTIONS = ["moves", "unique", "tidy", "longest", "effort"];
const USUAL_SIDES: readonly [number, number] = [4, 12];
export const WHOLE: Knob = { least: 0, most: Number.MAX_SAFE_INTEGER };

export function checkNumber(name: string, value: unknown, knob: Knob): void {
  const { least, most, fraction } = knob;
  if (
    value === undefined || typeof value === "number" && value >= least &&
      value <= most && (fraction || Number.isInteger(value))
  ) return;
  throw new GenerateError(
    `${name} must be a ${fraction ? "" : "whole "}number from ${least} to ` +
      `${grouped(most)}, not ${value}`,
  );
}

/** A puzzle's generator, with what it leaves out made from its format. */
export function generatorOf(puzzle: Puzzle): Required<MapGenerator> {
  const { format, generator: { families = {}, knobs, densest = 0.35 } = {} } =
    puzzle;
  const ranges = format.header.flat().filter(isSetting)
    .map(({ name, limits: [least, most] }) => [name, { least, most }]);
  if (format.marks) {
    ranges.push([marksKnob(format), { least: 0, most: format.marks.accepts }]);
  }
  return {
    families: "random" in families
      ? families
      : { ...legendFamilies(format), ...families },
    knobs: knobs ?? Object.fromEntries(ranges),
    densest,
  };
}

export function requestOf(puzzle: Puzzle, options: GenerateOptions): Request {
  const { name, format } = puzzle;
  const generator = generatorOf(puzzle);
  const { seed, rows, cols, density, solvable, minMoves, family, ...rest } =
    options;
  const knobs = Object.fromEntries(
    Object.entries(rest).filter(([name]) => !DESIGN_OPTIONS.includes(name)),
  );
  checkNumber("seed", seed, WHOLE);
  checkNumber("minMoves", minMoves, WHOLE);
  checkNumber("density", density, { least: 0, most: 1, fraction: true });
  for (const [side, other] of [["rows", cols], ["cols", rows]] as const) {
    const most = Math.floor(format.maxCells / (other || USUAL_SIDES[1]));
    const [least] = fieldOf(format, side).limits;
    checkNumber(side, options[side], { least, most });
  }
  for (const [knob, value] of Object.entries(knobs)) {
    if (!Object.hasOwn(generator.knobs, knob)) {
      const known = Object.keys(generator.knobs).join(", ") || "none";
      throw new GenerateError(
        `${name} has no knob ${quote(knob)}; it has ${known}`,
      );
    }
    checkNumber(knob, value, generator.knobs[knob]);
  }
  const chosen = family ?? (density === undefined ? undefined : "random");
  if (chosen !== undefined && !Object.hasOwn(generator.families, chosen)) {
    const known = Object.keys(generator.families).join(", ");
    throw new GenerateError(
      `${name} has no family ${quote(chosen)}; it has ${known}`,
    );
  }
  return {
    families: chosen
      ? [generator.families[chosen]]
      : Object.values(generator.families),
    rows,
    cols,
    sides: USUAL_SIDES,
    densest: generator.densest,
    density,
    knobs: knobs as Request["knobs"],
    minMoves: Math.max(minMoves ?? 0, solvable ? 1 : 0),
  };
}

/** What a designed level must be. */
export function briefOf({ format }: Puzzle, options: GenerateOptions): Brief {
  const { moves, minMoves, unique, tidy, longest, effort = 1 } = options;
  checkNumber("moves", moves, { ...WHOLE, least: 1 });
  if (moves !== undefined && moves < (minMoves ?? 1)) {
    throw new GenerateError(
      `no answer is both exactly ${moves} and at least ${minMoves}`,
    );
  }
  checkNumber("effort", effort, { least: 0.01, most: 1e6, fraction: true });
  if (longest && moves !== undefined) {
    throw new GenerateError(
      "ask for the longest answer or for exact moves, not both",
    );
  }
  const least = moves ?? Math.max(1, minMoves ?? 1);
  const marks = options[marksKnob(format)] as number | undefined;
  return {
    least,
    most: moves ?? Infinity,
    unique,
    tidy,
    longest,
    marks,
    effort,
  };
}
