// Families of maps that suit any puzzle, and those made from a legend alone.
import {
  alphabetOf,
  codeOf,
  fieldOf,
  settingFields,
} from "../engine/legend.ts";
import { declaredKinds, homeTileOf } from "../engine/pieces.ts";
import { Search } from "../engine/search.ts";
import { StateSpace } from "../engine/space.ts";
import { groupBy } from "../engine/text.ts";
import type {
  Family,
  Format,
  Job,
  Puzzle,
  Sketch,
  Tile,
} from "../engine/types.ts";
import { isFlaw, MapSketch } from "../format/sketch.ts";
import { groundBreaches } from "../format/validity.ts";
import { hardened } from "./mutate.ts";
import { bareCells, isScrambled, placePieces } from "./pieces.ts";

export function scatter({ sketch, random, density }: Job): void {
  sketch.wallWhere(() => random.chance(density));
}

/**
 * Joins rooms on a lattice by a depth-first walk, and returns the first room.
 * Given the heading and the lattice's row, `order` ranks the ways on: 0 to 3 for
 * right, down, left and up.
 */
function carve(
  { sketch }: Job,
  thickness: number,
  margin: number,
  order: (heading: number, tier: number) => number[],
): number {
  const { rows, cols, cells, alphabet: { floor, wall } } = sketch;
  const pitch = thickness + 1;
  const first = Math.min(margin, rows - 1) * cols + Math.min(margin, cols - 1);
  cells.fill(wall)[first] = floor;
  const trail = [{ cell: first, heading: 0 }];
  while (trail.length > 0) {
    const { cell, heading } = trail[trail.length - 1];
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    const steps = [1, cols, -1, -cols];
    const room = [cols - 1 - col, rows - 1 - row, col, row];
    const way = order(heading, (row - margin) / pitch).find((way) =>
      room[way] - margin >= pitch && cells[cell + steps[way] * pitch] === wall
    );
    if (way === undefined) trail.pop();
    else {
      for (let i = 1; i <= pitch; i++) cells[cell + steps[way] * i] = floor;
      trail.push({ cell: cell + steps[way] * pitch, heading: way });
    }
  }
  return first;
}

/** What a puzzle adds to the shared families. */
export interface FamilyParts {
  /** How thick a wall must be to hold the player. */
  readonly thickness: number;
  /** How many rows of wall to leave round the edge. */
  readonly margin: number;
  /** Puts in the start, the goal and the rest. With `first`, starts there. */
  populate(job: Job, first?: number): boolean | void;
}

/** The shapes that suit any puzzle with floors and walls. */
export function sharedFamilies(
  { thickness, margin, populate }: FamilyParts,
): Record<string, Family> {
  const carved = (
    purpose: string,
    order: (job: Job, heading: number, tier: number) => number[],
  ): Family => ({
    purpose,
    draw: (job) =>
      populate(
        job,
        carve(job, thickness, margin, (...at) => order(job, ...at)),
      ),
  });
  return {
    random: {
      purpose: "walls scattered evenly",
      draw(job) {
        scatter(job);
        return populate(job);
      },
    },
    thin: {
      purpose: "one row or one column",
      thin: true,
      reshape: ([rows, cols], random) =>
        random.chance(0.5)
          ? [1, Math.max(rows, cols)]
          : [Math.max(rows, cols), 1],
      draw(job) {
        scatter({ ...job, density: job.density / 2 });
        return populate(job);
      },
    },
    open: { purpose: "an empty room", draw: (job) => populate(job) },
    corridor: carved("one long winding way", () => [0, 2, 1]),
    spiral: carved(
      "one way that winds inwards",
      (_, way) => [way, (way + 1) % 4],
    ),
    zigzag: carved(
      "one way that turns at every chance",
      (_, _way, tier) => tier % 2 === 0 ? [1, 0, 2] : [3, 0, 2, 1],
    ),
    maze: carved(
      "forks and dead ends",
      (job) => job.random.shuffled([0, 1, 2, 3]),
    ),
  };
}

/** How many states `reachOf` looks at, for each cell of the map. */
const STATES_PER_CELL = 12;

/** The cells where the player can stop, nearest first. It needs only a start. */
export function reachOf(sketch: Sketch): number[] {
  const level = MapSketch.of(sketch).unchecked();
  // On a map of one cell, the goal has taken the start's place.
  if (level.start < 0) return [];
  const space = new StateSpace(level, {
    ...level.puzzle.rules(level),
    won: () => false,
  });
  const search = new Search(space);
  const most = level.cells.length * STATES_PER_CELL;
  while (search.size < most && !search.isDone) search.expandBucket();
  const cells = new Set<number>();
  for (let node = 0; node < search.size; node++) {
    cells.add(search.stateOf(node).cell);
  }
  return [...cells];
}

/** Places both ends at random or, given a start, as far apart as they can be. */
export function placeEnds({ sketch, random }: Job, first?: number): void {
  sketch.place("start", first ?? sketch.freeCell(random));
  const goal = first === undefined
    ? undefined
    : reachOf(sketch).slice(1).at(-1);
  sketch.place("goal", goal ?? sketch.freeCell(random));
}

/** The least and most cells that may hold a tile. */
function countOf(format: Format, tile: Tile): readonly [number, number] {
  const { counts, marks, legend } = format;
  if (counts?.[tile]) return counts[tile];
  if (tile === "start" || tile === "goal") return [1, 1];
  return [0, marks && legend[marks.cell] === tile ? marks.limit : Infinity];
}

/** The tiles that are scattered on the ground, with those that lie lowest first. */
function objectTilesOf(puzzle: Puzzle): Tile[] {
  const { format } = puzzle;
  const placed = declaredKinds(puzzle).flatMap((
    kind,
  ) => [kind.tile, homeTileOf(kind)]).concat("floor", "wall");
  const { floor, wall } = alphabetOf(format);
  const stacks = alphabetOf(format).stacks
    .filter((_, code) => code !== floor && code !== wall);
  const lower = stacks.flatMap((stack) => stack.slice(1));
  return [...new Set([...lower, ...stacks.flat()])]
    .filter((tile) => !placed.includes(tile));
}

/**
 * By the code of a cell, the codes of that cell with the tile on top: a target gives
 * "box on target".
 */
function stackingsOf(format: Format, tile: Tile): Map<number, number[]> {
  const { floor } = alphabetOf(format);
  const stackings = new Map<number, number[]>();
  for (const [cell, name] of Object.entries(format.legend)) {
    const [top, ...rest] = name.split(" on ");
    if (top !== tile) continue;
    // With no floor in the legend, an empty sketch holds -1 as a byte.
    const under = rest.length > 0
      ? codeOf(format, rest.join(" on "))
      : (floor + 256) % 256;
    stackings.set(under, [...stackings.get(under) ?? [], cell.charCodeAt(0)]);
  }
  return stackings;
}

function scatterTile(job: Job, tile: Tile, amount: number): void {
  const { sketch: { cells, cols, puzzle }, random } = job;
  const stackings = stackingsOf(puzzle.format, tile);
  // A format's own `flaws` may want cells side by side, which chance seldom gives.
  const huddles = puzzle.format.flaws && random.chance(0.4);
  let last = -1;
  for (let left = amount, tries = 8 * amount + 40; left > 0 && tries-- > 0;) {
    const cell = huddles && last >= 0 && random.chance(0.9)
      ? last + random.pick([1, -1, cols, -cols])
      : random.below(cells.length);
    const codes = stackings.get(cells[cell]);
    if (!codes) continue;
    cells[last = cell] = random.pick(codes);
    left--;
  }
}

function chooseSettings({ sketch, random, knobs }: Job): void {
  for (const field of settingFields(sketch.puzzle.format)) {
    const [least, most] = field.limits;
    // Small values matter on small maps, but the largest must be met too.
    const reach = random.pick([3, 3, sketch.rows + sketch.cols, Infinity]);
    sketch.settings[field.name] = knobs[field.name] ??
      random.between(least, Math.min(most, least + reach, 2 ** 31 - 1));
  }
}

function populate(job: Job): boolean {
  const { sketch, random, density, knobs } = job;
  const { cells, alphabet, puzzle: { format } } = sketch;
  const hasWalls = alphabet.wall >= 0;
  if (hasWalls && (format.walled || random.chance(0.4))) sketch.enclose();
  (sketch as MapSketch).setWalls(() => random.chance(density / 2));
  chooseSettings(job);
  // The start may stand on a home, but scrambling runs the rules, which need the start.
  const kinds = groupBy(declaredKinds(sketch.puzzle), isScrambled);
  if (!placePieces(job, kinds.get(false))) return false;
  const tiles = objectTilesOf(sketch.puzzle);
  const required = (tile: Tile): boolean => countOf(format, tile)[0] > 0;
  for (const tile of tiles) {
    const [least, most] = countOf(format, tile);
    const share = required(tile) ? 0 : random.pick([0, 0.05, 0.3]);
    const amount = random.between(
      0,
      2 + Math.floor(share * cells.length / tiles.length),
    );
    const asked = tile === format.legend[format.marks?.cell ?? ""]
      ? knobs[marksKnob(format)]
      : undefined;
    scatterTile(job, tile, asked ?? Math.max(least, Math.min(most, amount)));
  }
  for (const end of ["start", "goal"] as const) {
    // A format's own `write` may print coordinates that its header does not name.
    const isUnmarked = fieldOf(format, `${end}X`) ||
      format.read && alphabet[end] < 0;
    if (isUnmarked) sketch.place(end, sketch.freeCell(random));
  }
  if (!placePieces(job, kinds.get(true))) return false;
  mendBreaches(job);
  return true;
}

/** Mending stops once it has looked at so many cells. */
const MOST_CELLS_MENDED = 40_000;

/**
 * A map made by chance seldom keeps all of a statement's guarantees, and a wall on the
 * cell at fault mostly mends one. Whatever stood there steps aside first.
 */
function mendBreaches({ sketch: given, random }: Job): void {
  const sketch = given as MapSketch;
  const { cells, alphabet: { floor, wall }, puzzle: { format } } = sketch;
  if (wall < 0 || !format.breaches && !format.connected) return;
  for (let left = MOST_CELLS_MENDED / cells.length; left > 0; left--) {
    const level = sketch.checked();
    const breach = !isFlaw(level) && random.pick(groundBreaches(level));
    if (!breach || cells[breach.cell] === wall) return;
    if (!bareCells(level)(breach.cell)) {
      sketch.swap(breach.cell, sketch.freeCell(random));
    } else if (cells[breach.cell] === floor) cells[breach.cell] = wall;
  }
}

/** For a legend with no floor, such as one of heights: any cell anywhere. */
function drawNoise(job: Job): boolean {
  const { sketch, random } = job;
  const { format } = sketch.puzzle;
  const scattered = objectTilesOf(sketch.puzzle).concat("wall");
  const isGround = (cell: string): boolean =>
    alphabetOf(format).stacks[cell.charCodeAt(0)]
      .every((tile) =>
        scattered.includes(tile) && countOf(format, tile)[1] === Infinity
      );
  const ground = Object.keys(format.legend).filter(isGround);
  if (!populate(job)) return false;
  sketch.cells.forEach((code, cell) => {
    if (alphabetOf(format).stacks[code]?.length) return;
    sketch.cells[cell] = random.pick(ground).charCodeAt(0);
  });
  return true;
}

/**
 * The name of the knob for the number of marks: the last word of their noun, such as
 * `keys`.
 */
export function marksKnob({ marks }: Format): string {
  return marks?.noun.split(" ").at(-1) ?? "";
}

export function legendFamilies(format: Format): Record<string, Family> {
  const { floor, wall } = alphabetOf(format);
  const noise = { purpose: "cells chosen at random", draw: drawNoise };
  const families = floor < 0 || wall < 0
    ? { random: floor < 0 ? noise : { ...noise, draw: populate } }
    : sharedFamilies({ thickness: 1, margin: format.walled ? 1 : 0, populate });
  return { ...families, hard: hardened(families.random) };
}
