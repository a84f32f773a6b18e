// Families of maps that suit any puzzle, and those made from a legend alone.
import {
  alphabetOf,
  codeOf,
  fieldOf,
  settingFields,
} from "../engine/legend.ts";
import { declaredKinds } from "../engine/pieces.ts";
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

/** Scatters walls at this share of the job's density. */
export function scatter({ sketch, random, density }: Job, share = 1): void {
  sketch.wallWhere(() => random.chance(density * share));
}

/**
 * Given the heading and the lattice's row, ranks the ways on: 0 to 3 for right, down,
 * left and up.
 */
type Order = (heading: number, tier: number, job: Job) => number[];

/** Joins rooms on a lattice by a depth-first walk, and returns the first room. */
function carve(
  job: Job,
  { thickness, margin }: FamilyParts,
  order: Order,
): number {
  const { rows, cols, cells, alphabet: { floor, wall } } = job.sketch;
  const pitch = thickness + 1;
  const first = Math.min(margin, rows - 1) * cols + Math.min(margin, cols - 1);
  cells.fill(wall)[first] = floor;
  const trail = [{ cell: first, heading: 0 }];
  while (trail.length > 0) {
    const { cell, heading } = trail[trail.length - 1];
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    const steps = [1, cols, -1, -cols];
    const room = [cols - 1 - col, rows - 1 - row, col, row];
    const way = order(heading, (row - margin) / pitch, job).find((way) =>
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
export function sharedFamilies(parts: FamilyParts): Record<string, Family> {
  const { populate } = parts;
  const scattered = (share: number): Family["draw"] => (job) => {
    scatter(job, share);
    return populate(job);
  };
  const carved = (purpose: string, order: Order): Family => ({
    purpose,
    draw: (job) => populate(job, carve(job, parts, order)),
  });
  const inwards: Order = (way) => [way, (way + 1) % 4];
  const turning: Order = (_, tier) => tier % 2 === 0 ? [1, 0, 2] : [3, 0, 2, 1];
  const anyWay: Order = (_, __, { random }) => random.shuffled([0, 1, 2, 3]);
  return {
    random: { purpose: "walls scattered evenly", draw: scattered(1) },
    thin: {
      purpose: "one row or one column",
      thin: true,
      reshape: (size, random) =>
        random.chance(0.5) ? [1, Math.max(...size)] : [Math.max(...size), 1],
      draw: scattered(0.5),
    },
    open: { purpose: "an empty room", draw: (job) => populate(job) },
    corridor: carved("one long winding way", () => [0, 2, 1]),
    spiral: carved("one way that winds inwards", inwards),
    zigzag: carved("one way that turns at every chance", turning),
    maze: carved("forks and dead ends", anyWay),
  };
}

/** How many states `reachOf` looks at, for each cell of the map. */
const STATES_PER_CELL = 12;

/** The cells where the player can stop, nearest first. It needs only a start. */
export function reachOf(sketch: Sketch): number[] {
  const level = MapSketch.of(sketch).unchecked();
  // On a map of one cell, the goal has taken the start's place.
  if (level.start < 0) return [];
  const endless = { ...level.puzzle.rules(level), won: () => false };
  const search = new Search(new StateSpace(level, endless));
  const most = level.cells.length * STATES_PER_CELL;
  while (search.size < most && !search.isDone) search.expandBucket();
  const nodes = [...Array(search.size).keys()];
  return [...new Set(nodes.map((node) => search.stateOf(node).cell))];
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
  const { floor, wall, stacks: all } = alphabetOf(puzzle.format);
  const stacks = all.filter((_, code) => code !== floor && code !== wall);
  const placed = declaredKinds(puzzle)
    .flatMap((kind) => [kind.tile, kind.homeTile]).concat("floor", "wall");
  const lower = stacks.flatMap((stack) => stack.slice(1));
  return [...new Set([...lower, ...stacks.flat()])]
    .filter((tile) => !placed.includes(tile));
}

function scatterTile(job: Job, tile: Tile, amount: number): void {
  const { sketch: { cells, cols, puzzle, alphabet }, random } = job;
  const { legend } = puzzle.format;
  const tops = Object.keys(legend).filter((key) =>
    legend[key].split(" on ")[0] === tile
  );
  // By the code of a cell, those that have the tile on top of it: a target gives "box on
  // target". With no floor in the legend, an empty sketch holds -1 as a byte.
  const stackings = groupBy(tops, (key) => {
    const under = legend[key].split(" on ").slice(1).join(" on ");
    return under ? codeOf(puzzle.format, under) : alphabet.floor & 255;
  });
  // A format's own `flaws` may want cells side by side, which chance seldom gives.
  const huddles = puzzle.format.flaws && random.chance(0.4);
  let last = -1;
  for (let left = amount, tries = 8 * amount + 40; left > 0 && tries-- > 0;) {
    const cell = huddles && last >= 0 && random.chance(0.9)
      ? last + random.pick([1, -1, cols, -cols])
      : random.below(cells.length);
    const characters = stackings.get(cells[cell]);
    if (!characters) continue;
    cells[last = cell] = random.pick(characters).charCodeAt(0);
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
  for (const tile of tiles) {
    const [least, most] = countOf(format, tile);
    const share = least > 0 ? 0 : random.pick([0, 0.05, 0.3]);
    const usual = 2 + Math.floor(share * cells.length / tiles.length);
    const amount = random.between(0, usual);
    const isMark = tile === format.legend[format.marks?.cell ?? ""];
    const asked = isMark ? knobs[marksKnob(format)] : undefined;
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
  const { sketch: { cells, puzzle, puzzle: { format } }, random } = job;
  const { stacks } = alphabetOf(format);
  const unlimited = objectTilesOf(puzzle).concat("wall")
    .filter((tile) => countOf(format, tile)[1] === Infinity);
  const ground = Object.keys(format.legend).map((cell) => cell.charCodeAt(0))
    .filter((code) => stacks[code].every((tile) => unlimited.includes(tile)));
  if (!populate(job)) return false;
  cells.forEach((code, cell) => {
    if (!stacks[code]?.length) cells[cell] = random.pick(ground);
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
