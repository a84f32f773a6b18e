// The one source of random edits to a map.
import { ENDS, fieldOf } from "../engine/legend.ts";
import { DIRECTIONS } from "../engine/level.ts";
import { declaredKinds } from "../engine/pieces.ts";
import type { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import type { Family, Job, Level } from "../engine/types.ts";
import { type WholePiece, wholePieces } from "../format/placing.ts";
import { isFlaw, MapSketch } from "../format/sketch.ts";
import { breachesOf, mapBreaches } from "../format/validity.ts";
import { Budget } from "./budget.ts";
import { copyInto, isScrambled, played, withMore } from "./pieces.ts";

const MOST_EDITS = 250;
/** Fewer edits are tried on a large map, so that this many cells are solved. */
const CELLS_TO_SOLVE = 60_000;

type Edit = (sketch: MapSketch, random: Random) => MapSketch;

/** What an edit may change: where things stand, what there is, or the size too. */
export type Reach = "layout" | "contents" | "shape";

function swapCells(sketch: MapSketch, random: Random): MapSketch {
  const { length } = sketch.cells;
  return sketch.swap(random.below(length), random.below(length));
}

function moveEnd(sketch: MapSketch, random: Random): MapSketch {
  const end = sketch[random.pick(ENDS)];
  const cell = random.below(sketch.cells.length);
  return end >= 0 ? sketch.swap(end, cell) : swapCells(sketch, random);
}

function toggleWall(sketch: MapSketch, random: Random): MapSketch {
  const { cells, alphabet: { floor, wall }, puzzle } = sketch;
  const cell = random.below(cells.length);
  if (puzzle.format.walls) {
    const way = random.pick(DIRECTIONS);
    return sketch.setWall(cell, way, !sketch.unchecked().hasWall(cell, way));
  }
  const isGround = cells[cell] === floor || cells[cell] === wall;
  if (floor < 0 || wall < 0 || !isGround || sketch.isEnd(cell)) {
    return shift(sketch, random, cell);
  }
  cells[cell] = cells[cell] === floor ? wall : floor;
  return sketch;
}

/** Moves what is on a cell by a step: a whole piece, if it is part of one. */
function shift(sketch: MapSketch, random: Random, cell: number): MapSketch {
  const [down, right] = random.pick([[0, 1], [0, -1], [1, 0], [-1, 0]]);
  const piece = piecesOn(sketch).find(({ cells }) => cells.includes(cell));
  const next = cell + down * sketch.cols + right;
  return piece?.shifted(down, right) ??
    (sketch.cells[next] === undefined ? sketch : sketch.swap(cell, next));
}

function piecesOn(sketch: MapSketch): WholePiece[] {
  if (!sketch.puzzle.pieces && !sketch.puzzle.format.pairs) return [];
  const level = sketch.checked();
  return isFlaw(level) ? [] : wholePieces(level);
}

/** Moves a piece anywhere. */
function movePiece(sketch: MapSketch, random: Random): MapSketch {
  const { rows, cols } = sketch;
  const piece = random.pick(piecesOn(sketch));
  const [down, right] = [random.below(rows), random.below(cols)];
  const from = piece?.cells[0];
  return piece?.shifted(down - Math.floor(from / cols), right - from % cols) ??
    sketch;
}

/** Adds a piece or takes one away, or makes a chain anew at any length. */
function recount(sketch: MapSketch, random: Random): MapSketch {
  const kind = random.pick(declaredKinds(sketch.puzzle));
  if (!kind || random.chance(0.4)) {
    const removals = random.pick(piecesOn(sketch))?.removals() ?? [];
    return random.pick(removals)?.sketch ?? sketch;
  }
  const amount = kind.shape === "chain"
    ? random.between(kind.least, Math.min(kind.most, sketch.rows + sketch.cols))
    : 1;
  return withMore(sketch, kind, amount, random) ?? sketch;
}

function paint(sketch: MapSketch, random: Random): MapSketch {
  const { cells, alphabet: { plain, mark, stacks }, puzzle } = sketch;
  if (puzzle.format.walls) return toggleWall(sketch, random);
  const cell = random.below(cells.length);
  const code = random.pick(Object.keys(puzzle.format.legend)).charCodeAt(0);
  const isPiece = declaredKinds(puzzle).some((kind) =>
    stacks[code].some((tile) => tile === kind.tile || tile === kind.homeTile)
  );
  if (isPiece) return recount(sketch, random);
  const other = plain[code] || code === mark ? -1 : cells.indexOf(code);
  // A tile whose number is limited is usually moved, since a second one is seldom
  // valid.
  if (other >= 0 && random.chance(0.8)) return sketch.swap(cell, other);
  cells[cell] = code;
  return sketch;
}

function changeSetting(sketch: MapSketch, random: Random): MapSketch {
  const names = Object.keys(sketch.settings);
  if (names.length === 0) return repeatLine(sketch, random);
  sketch.settings[random.pick(names)] += random.pick([-2, -1, 1, 2]);
  return sketch;
}

/** An edit of the rows or the columns, or of both where the map must be square. */
function relaying(change: (lines: number[], random: Random) => number[]): Edit {
  return (sketch, random) => {
    if (sketch.hasOwnData) return sketch;
    const axis = random.pick(["rows", "cols"] as const);
    const lines = change([...Array(sketch.size[axis]).keys()], random);
    if (lines.length === 0) return sketch;
    const isSquare = fieldOf(sketch.puzzle.format, "side");
    return sketch.rearranged(
      isSquare ? { rows: lines, cols: lines } : { [axis]: lines },
    );
  };
}

/** Drops up to `most` rows or columns that lie together. */
export function cropping(most: number): Edit {
  return relaying((lines, random) =>
    lines.toSpliced(random.below(lines.length), random.between(1, most))
  );
}

const repeatLine: Edit = relaying((lines, random) => {
  const line = random.below(lines.length);
  return lines.toSpliced(line, 0, line);
});

const mirror: Edit = relaying((lines) => lines.reverse());

function turn(sketch: MapSketch, random: Random): MapSketch {
  const transposes = random.chance(0.5) && !sketch.hasOwnData;
  return transposes ? sketch.transposed() : mirror(sketch, random);
}

/** Each edit's weight for each reach, and whether it needs a puzzle with pieces. */
const EDITS: readonly [Edit, Partial<Record<Reach, number>>, "pieces"?][] = [
  [moveEnd, { layout: 2, contents: 3, shape: 1 }],
  [swapCells, { layout: 4, contents: 5, shape: 3 }],
  [toggleWall, { layout: 4, contents: 6, shape: 1 }],
  [paint, { contents: 6, shape: 8 }],
  [cropping(1), { shape: 2 }],
  [changeSetting, { shape: 2 }],
  [repeatLine, { shape: 2 }],
  [turn, { shape: 1 }],
  [movePiece, { layout: 8, contents: 8, shape: 5 }, "pieces"],
  [recount, { contents: 6, shape: 4 }, "pieces"],
];

function edited(sketch: MapSketch, random: Random, reach: Reach): MapSketch {
  const { puzzle } = sketch;
  // Nearly any other edit would leave such pieces too far from home to solve.
  const scrambled = declaredKinds(puzzle).find(isScrambled);
  if (scrambled && random.chance(0.97)) {
    return played(sketch, scrambled, random.between(1, 3), random) ?? sketch;
  }
  const hasPieces = typeof puzzle.pieces === "function" ||
    declaredKinds(puzzle).length > 0;
  const edits = EDITS.filter(([, , needs]) => hasPieces || !needs)
    .flatMap(([edit, weights]) => Array<Edit>(weights[reach] ?? 0).fill(edit));
  return random.pick(edits)(sketch, random);
}

/** The level after one edit, unless that leaves it unreadable or of another size. */
export function mutate(
  level: Level,
  random: Random,
  reach: Reach,
): Level | undefined {
  const next = edited(MapSketch.of(level), random, reach).toLevel();
  return next?.cells.length === level.cells.length ? next : undefined;
}

/** The level after an edit or a few of any kind, if `check` would pass it. */
export function neighbourOf(level: Level, random: Random): Level | undefined {
  let sketch = MapSketch.of(level);
  for (let more = true; more; more = random.chance(0.45)) {
    sketch = edited(sketch, random, "shape");
  }
  return validLevel(sketch);
}

/** The sketch's level, if `check` would pass it. */
export function validLevel(sketch: MapSketch): Level | undefined {
  const level = sketch.toLevel();
  return level && isWithinStatement(level) ? level : undefined;
}

/** Whether `check` would pass the level. */
export function isWithinStatement(level: Level): boolean {
  return breachesOf(level).length === 0;
}

/** Whether the level keeps the statement's guarantees, whatever its size. */
export function keepsGuarantees(level: Level): boolean {
  return mapBreaches(level).length === 0;
}

/**
 * A score for `climb`: the answer, 0 for no solution, and -1 once a tiny effort is
 * spent.
 */
export function byLength(whole: Budget): (level: Level) => number {
  const budget = whole.part(EFFORT.tiny);
  return (level) => budget.isSpent ? -1 : budget.movesOf(level) ?? 0;
}

/**
 * Edits the sketch at random, keeping each edit that does not lower the score,
 * until the score is `enough`. On such maps most cells matter, so rules meet in
 * ways that scattered walls almost never show. Returns the final score.
 */
export function climb(
  { sketch, random }: Job,
  score: (level: Level) => number,
  enough = Infinity,
): number {
  let level = MapSketch.of(sketch).toLevel();
  if (level?.cells.length !== sketch.cells.length || !keepsGuarantees(level)) {
    return -Infinity;
  }
  let best = score(level);
  const edits = Math.min(MOST_EDITS, CELLS_TO_SOLVE / sketch.cells.length);
  for (let i = 0; i < edits && best < enough; i++) {
    const next = mutate(level, random, "layout");
    if (!next || !keepsGuarantees(next)) continue;
    const reached = score(next);
    if (reached >= best) [level, best] = [next, reached];
  }
  copyInto(sketch, level);
  return best;
}

/** A family whose maps are then edited to make their answers long. */
export function hardened(family: Family): Family {
  return {
    purpose: "edited until the answer is long for the size",
    draw: (job) =>
      family.draw(job) !== false && climb(job, byLength(new Budget())) > 0,
  };
}
