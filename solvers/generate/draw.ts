// Draws one level from a family, to a request whose numbers are checked first.
import { defined, puzzleFor } from "../engine/define.ts";
import { fieldOf, settingFields } from "../engine/legend.ts";
import { declaredKinds } from "../engine/pieces.ts";
import type { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import { count, groupBy, grouped, quote } from "../engine/text.ts";
import type {
  Family,
  Job,
  Knob,
  Level,
  MapGenerator,
  Puzzle,
} from "../engine/types.ts";
import { isFlaw, MapSketch } from "../format/sketch.ts";
import { mapBreaches } from "../format/validity.ts";
import { Budget } from "./budget.ts";
import { legendFamilies, marksKnob } from "./families.ts";
import { byLength, climb } from "./mutate.ts";
import { knobOf } from "./pieces.ts";

/**
 * Thrown when a request for a map is out of range, or was not met within a
 * bounded effort.
 *
 * @example
 * ```ts
 * import { assertThrows } from "@std/assert";
 * import { curling } from "fewest";
 * import { generate, GenerateError } from "fewest/testing";
 *
 * assertThrows(() => generate(curling, { keys: 3 }), GenerateError, "keys");
 * ```
 */
export class GenerateError extends RangeError {
  /** Always `GenerateError`. */
  override readonly name: string = "GenerateError";
}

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
  /** The puzzle's own knobs, such as its settings or `floors`, and its rule options. */
  readonly [knob: string]: number | string | boolean | undefined;
}

/** A request whose numbers have been checked. */
export interface MapRequest
  extends Pick<GenerateOptions, "rows" | "cols" | "density"> {
  readonly puzzle: Puzzle;
  readonly families: readonly Family[];
  /** Without a density, one is chosen up to this. */
  readonly densest: number;
  readonly knobs: Job["knobs"];
  /** The least answer. Above 0, the level must be solvable. */
  readonly minMoves: number;
  /** What a side that is not given is chosen within. */
  readonly sides?: readonly [number, number];
  /** A map that takes more states to solve is drawn again. */
  readonly maxStates?: number;
}

const USUAL_SIDES: readonly [number, number] = [4, 12];

export const WHOLE: Knob = { least: 0, most: Number.MAX_SAFE_INTEGER };

/** What the work gives, or `undefined` if it finds no such map. */
export function unlessNoMap<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof GenerateError)) throw error;
  }
}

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
  const { format } = puzzle;
  const { families = {}, knobs, densest = 0.35 } = puzzle.generator ?? {};
  const usual: Record<string, Knob> = {};
  for (const { name, limits: [least, most] } of settingFields(format)) {
    usual[name] = { least, most };
  }
  if (format.marks) {
    usual[marksKnob(format)] = { least: 0, most: format.marks.accepts };
  }
  for (const kind of declaredKinds(puzzle).filter(knobOf)) {
    const most = Math.min(kind.most, format.maxCells);
    usual[knobOf(kind)] = { least: kind.least, most };
  }
  const [least, most] = fieldOf(format, "floors")?.limits ?? [];
  const general = "random" in families ? {} : legendFamilies(format);
  return {
    families: { ...general, ...families },
    knobs: { ...most && { floors: { least, most } }, ...knobs ?? usual },
    densest,
  };
}

const COMMON_OPTIONS = [
  ..."seed rows cols family density solvable minMoves".split(" "),
  ..."moves unique tidy longest effort".split(" "),
];
const REMEDY =
  "declare each kind in pieces, with its tile, shape, count and home, " +
  "or give the puzzle a family of its own";
const MOST_ATTEMPTS = 400;
/** Drawing this many cells takes as long as searching a state. */
const CELLS_PER_STATE = 3;
/** Most maps made from a legend cannot be won. This share of those is drawn again. */
const REDRAWN = 0.9;
/** Drawing again stops once the work on a case passes this many states for each cell. */
const REDRAW_WORK = 100;

export function requestOf(given: Puzzle, options: GenerateOptions): MapRequest {
  const knobNames = Object.keys(options ?? {}).filter((name) =>
    !COMMON_OPTIONS.includes(name) && !(name in defined(given).chosen)
  );
  const own = [...COMMON_OPTIONS, ...knobNames];
  const puzzle = puzzleFor("generate", given, options, own);
  const { name, format } = puzzle;
  const { densest, ...generator } = generatorOf(puzzle);
  const { seed, rows, cols, density, solvable } = options;
  const named = <T>(noun: string, all: Record<string, T>, key: string): T => {
    if (Object.hasOwn(all, key)) return all[key];
    const known = Object.keys(all).join(", ") || "none";
    throw new GenerateError(
      `${name} has no ${noun} ${quote(key)}; it has ${known}`,
    );
  };
  checkNumber("seed", seed, WHOLE);
  checkNumber("minMoves", options.minMoves, WHOLE);
  checkNumber("density", density, { least: 0, most: 1, fraction: true });
  for (const [side, other] of [["rows", cols], ["cols", rows]] as const) {
    const most = Math.floor(format.maxCells / (other || USUAL_SIDES[1]));
    const [least] = fieldOf(format, side).limits;
    checkNumber(side, options[side], { least, most });
  }
  const knobs: Record<string, number> = {};
  for (const knob of knobNames) {
    checkNumber(knob, options[knob], named("knob", generator.knobs, knob));
    knobs[knob] = options[knob] as number;
  }
  const family = options.family ??
    (density === undefined ? undefined : "random");
  const families = family === undefined
    ? Object.values(generator.families)
    : [named("family", generator.families, family)];
  const minMoves = Math.max(options.minMoves ?? 0, solvable ? 1 : 0);
  return { puzzle, families, rows, cols, densest, density, knobs, minMoves };
}

/** Throws a `GenerateError` that names the commonest reason why maps failed. */
export function drawLevel(
  request: MapRequest,
  random: Random,
  whole: Budget = new Budget(),
): Level {
  const { name, format, generator } = request.puzzle;
  try {
    return firstFitting(request, random, whole);
  } catch (error) {
    // A puzzle's own code fails so on a map that lacks the data which its `read` gives.
    if (!(error instanceof TypeError) || !format.read || generator) throw error;
    throw new TypeError(
      `${name}: a map that was made from the legend gave the error ` +
        `"${error.message}". If format.read keeps data, ${REMEDY}`,
      { cause: error },
    );
  }
}

function firstFitting(
  request: MapRequest,
  random: Random,
  whole: Budget,
): Level {
  const { puzzle, minMoves, knobs } = request;
  const budget = whole.part(EFFORT.large);
  const marks = knobs[marksKnob(puzzle.format)];
  const rejections: string[] = [];
  let [attempts, longest] = [0, 0];
  for (; attempts < MOST_ATTEMPTS && !budget.isSpent; attempts++) {
    const family = random.pick(request.families);
    const sketch = sketchFor(family, request, random);
    budget.spend(sketch.cells.length / CELLS_PER_STATE);
    const density = request.density ?? random.fraction() * request.densest;
    const job = { sketch, random, density, knobs };
    if (family.draw(job) === false) {
      if (declaredKinds(puzzle).length > 0) {
        rejections.push("its pieces did not fit");
      }
      continue;
    }
    // An edited maze is no longer a maze, so maps are edited only if no family was
    // named.
    if (minMoves > 1 && request.families.length > 1) {
      climb(job, byLength(budget), minMoves);
    }
    const level = sketch.finish();
    const [flaw] = isFlaw(level) ? [level] : mapBreaches(level);
    if (flaw) rejections.push(flaw.reason);
    if (flaw || isFlaw(level)) continue;
    if (marks !== undefined && level.marks.length !== marks) continue;
    // Only a tuned solver is sure to finish, so other puzzles' maps are tried out.
    if (minMoves === 0 && puzzle.solve) return level;
    const moves = budget.movesOf(level, request.maxStates);
    if (moves === undefined) {
      rejections.push("it has too many states to solve quickly");
      continue;
    }
    const redraws = !puzzle.solve && attempts < MOST_ATTEMPTS / 4 &&
      budget.spent <
        Math.min(EFFORT.medium / 2, REDRAW_WORK * level.cells.length);
    if (!moves && redraws && random.chance(REDRAWN)) continue;
    longest = Math.max(longest, moves ?? 0);
    if (longest >= minMoves) return level;
    rejections.push("it cannot be won");
  }
  const kinds = groupBy(rejections, (reason) => reason.replace(/\d+/g, ""));
  const [commonest] =
    [...kinds.values()].sort((a, b) => b.length - a.length)[0] ?? [];
  const cause = longest > 0
    ? `the longest answer was ${grouped(longest)}; ` +
      "try a larger size or fewer moves"
    : (commonest ? `a map was most often refused because ${commonest}; ` : "") +
      "try another size or family" + (puzzle.generator ? "" : `; or ${REMEDY}`);
  const effort = count(attempts, "attempt");
  throw new GenerateError(
    `no such ${puzzle.name} map was found in ${effort}: ${cause}`,
  );
}

function sketchFor(
  family: Family,
  request: MapRequest,
  random: Random,
): MapSketch {
  const { puzzle, puzzle: { format }, rows, cols, knobs } = request;
  const side = (): number => random.between(...request.sides ?? USUAL_SIDES);
  const drawn: [number, number] = [side(), side()];
  const shaped = family.reshape?.(drawn, random) ?? drawn;
  const within = (name: string, side: number): number => {
    const [least, most] = fieldOf(format, name).limits;
    return Math.max(least, Math.min(most, side));
  };
  let height = rows ?? within("rows", shaped[0]);
  let width = cols ?? within("cols", shaped[1]);
  if (fieldOf(format, "side")) {
    height = rows ?? cols ?? Math.max(height, width);
    width = cols ?? height;
  }
  const floors = !fieldOf(format, "floors") ? 1 : knobs.floors ??
    within("floors", random.between(1, Math.max(2, Math.min(...drawn))));
  return new MapSketch(puzzle, height * floors, width, floors);
}
