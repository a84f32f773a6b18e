// Draws, filters and batches the maps that programs are asked about.
import { fieldOf, sideLimits } from "../engine/legend.ts";
import { Random } from "../engine/random.ts";
import { attempt } from "../engine/replay.ts";
import { solveLevel } from "../engine/solve.ts";
import { StateSpace } from "../engine/space.ts";
import type { Field, Format, Level, Puzzle } from "../engine/types.ts";
import { parseCases } from "../format/reader.ts";
import { identityOf, MapSketch } from "../format/sketch.ts";
import type { Budget } from "../generate/budget.ts";
import {
  drawLevel,
  type GenerateOptions,
  generatorOf,
  requestOf,
  unlessNoMap,
} from "../generate/draw.ts";
import { marksKnob } from "../generate/families.ts";
import {
  cropping,
  isWithinStatement,
  neighbourOf,
  validLevel,
} from "../generate/mutate.ts";

/** The least and the most that a side of a map may be. */
export type Sides = readonly [number, number];

/** Draws a puzzle's maps, within the statement's limits, from one stream and one budget. */
export class MapSource {
  constructor(
    readonly puzzle: Puzzle,
    readonly random: Random,
    readonly budget: Budget,
  ) {}

  /** The same stream, with a part of the budget. */
  part(states: number): MapSource {
    return new MapSource(this.puzzle, this.random, this.budget.part(states));
  }

  /** Gives `undefined` if no such map is found. */
  draw(
    sides: Sides,
    options: GenerateOptions = {},
    maxStates?: number,
  ): Level | undefined {
    const { puzzle, random, budget } = this;
    const { least, most } = sideLimits(puzzle.format);
    const [rows, cols] = [0, 1].map((axis) => {
      const [from, to] = sides
        .map((side) => Math.max(least[axis], Math.min(most[axis], side)));
      return random.between(from, to);
    });
    const size = { rows, cols: fieldOf(puzzle.format, "side") ? rows : cols };
    const stream = new Random(random.below(2 ** 32));
    const level = unlessNoMap(() => {
      const request = requestOf(puzzle, { ...size, ...options });
      return drawLevel({ ...request, maxStates }, stream, budget);
    });
    return level && isWithinStatement(level) ? level : undefined;
  }

  /**
   * Up to `count` maps of any family. A puzzle with no generator of its own mostly
   * gets `random`, since the other families of a bare legend are slow to draw.
   */
  drawMany(count: number, sides: Sides): Level[] {
    return this.budget.collect(count, () => {
      const isMix = this.puzzle.generator || this.random.chance(0.25);
      return this.draw(sides, { family: isMix ? undefined : "random" });
    });
  }
}

/** A number that the statement limits. */
interface LimitedField extends Field {
  readonly isSide: boolean;
  /** The options that ask the generator for a value, or none if it has no such knob. */
  optionsFor(value: number): GenerateOptions;
}

/** The header's numbers, and the count of marks if that is not among them. */
export function limitsOf(puzzle: Puzzle): LimitedField[] {
  const { format, format: { marks } } = puzzle;
  const fields = format.header.flat();
  if (marks && !fields.some(({ name }) => name === "marks")) {
    fields.push({ name: "marks", symbol: "", limits: [0, marks.limit] });
  }
  return fields.map((field) => {
    const name = field.name === "marks" ? marksKnob(format) : field.name;
    const isSide = ["rows", "cols", "side"].includes(name);
    const isKnown = isSide || name in generatorOf(puzzle).knobs;
    const names = name === "side" ? ["rows", "cols"] : isKnown ? [name] : [];
    const optionsFor = (value: number): GenerateOptions =>
      Object.fromEntries(names.map((name) => [name, value]));
    return { ...field, isSide, optionsFor };
  });
}

/** How many edits of a level to try: `most`, or fewer if they would pass so many cells. */
export function triesOn(level: Level, most: number, cells: number): number {
  return Math.min(most, Math.ceil(cells / level.cells.length));
}

/** At most so many of the items, evenly spaced. */
export function evenlySpaced<T>(items: readonly T[], most: number): T[] {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, i) => i % stride === 0);
}

/** The cases of a file that are within the statement's limits. */
export function validCases(puzzle: Puzzle, file: string | undefined): Level[] {
  return file ? parseCases(puzzle, file).filter(isWithinStatement) : [];
}

/** The cases of the statement's sample, or else of the puzzle's example. */
export function sampleOf(puzzle: Puzzle): Level[] {
  return validCases(puzzle, puzzle.about?.sample ?? puzzle.about?.example);
}

/** A filter that passes each level only the first time that it is shown. */
export function firstTimeFilter(): (level: Level) => boolean {
  const seen = new Set<string>();
  return (level) => seen.size < seen.add(identityOf(level)).size;
}

/** A map of up to this many cells is small: every mutant can be run on it quickly. */
const SMALL = 400;

export function isSmall(level: Level): boolean {
  return level.cells.length <= SMALL;
}

export function bySize(a: Level, b: Level): number {
  return a.cells.length - b.cells.length;
}

/** For a format that declares no limit. */
const USUAL_CASES = 100;

export function casesPerFile(format: Format): number {
  return format.maxCases ?? USUAL_CASES;
}

/** Makes maps like this one but a little or a lot easier: shorter, or smaller. */
export function easier(level: Level, random: Random): () => Level | undefined {
  const { path } = solveLevel(level, { path: true });
  const space = new StateSpace(level);
  const track = attempt(space, path ?? "").transitions
    .flatMap(({ from, move }) => space.play(from, move).route);
  const upTo = (most: number): number => Math.floor(most ** random.fraction());
  const moved = (end: number, cell = -1): Level | undefined =>
    end >= 0 && cell >= 0
      ? validLevel(MapSketch.of(level).swap(end, cell))
      : undefined;
  const side = Math.max(level.rows, level.cols);
  const ways = [
    () => moved(level.goal, track.at(-1 - upTo(track.length))),
    () => moved(level.start, track[upTo(track.length) - 1]),
    () => validLevel(cropping(upTo(side))(MapSketch.of(level), random)),
    () => neighbourOf(level, random),
  ];
  return () => random.pick(ways)();
}
