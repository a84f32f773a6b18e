// What makes a map a level of its puzzle, and what more the statement asks of it.
import {
  alphabetOf,
  cellsHolding,
  type End,
  ENDS,
  fieldOf,
  nameOf,
  type Quota,
  settingFields,
} from "../engine/legend.ts";
import { DIRECTIONS, GridLevel } from "../engine/level.ts";
import { countOf, declaredKinds, kindsOf, piecesOf } from "../engine/pieces.ts";
import { EFFORT, unlessTooLarge } from "../engine/search.ts";
import { solveLevel } from "../engine/solve.ts";
import { count, grouped } from "../engine/text.ts";
import type {
  Field,
  Flaw,
  Format,
  Level,
  LevelData,
  Point,
} from "../engine/types.ts";
import { pieceFlaws, regionsOf, wallFlaws } from "./piece_flaws.ts";

/** A map's cells, which may be no level. */
export type Draft = Pick<Level, "puzzle" | "rows" | "cols" | "cells">;
/** The rest of a level. An end that the map does not show is a point. */
export type Parts = Omit<LevelData, "rows">;

/** Why a draft is no level. Its cell is -1 if the fault lies in no one cell. */
export interface Refusal extends Flaw {
  /** The name of the header field that is at fault, if one is. */
  readonly field?: string;
  /** For a second cell of a kind that has room for one, the first. */
  readonly first?: number;
  /** Whether the fault is in the cell's character, whatever coordinates put there. */
  readonly isTyped?: boolean;
}

const NONE: readonly never[] = [];
/** Of a map that is all starts, so many are enough to name. */
export const MOST_VIOLATIONS = 1000;

/**
 * The draft as a level, which is valid only if nothing is added to `refusals`. It keeps
 * the cells and the settings that it is given. A caller that has been through the cells
 * gives those that some quota counts, in reading order.
 */
export function levelOf(
  draft: Draft,
  parts: Parts,
  refusals: Refusal[],
  counted: readonly number[] = countedCells(draft),
): Level {
  const { puzzle, puzzle: { format }, rows, cols, cells } = draft;
  const { floors, data } = parts;
  const settings: Record<string, number> = parts.settings ?? {};
  let [start, goal] = [-1, -1];
  let marks: readonly number[] = NONE;
  for (const quota of alphabetOf(format).quotas) {
    const { tile, least, most, holds } = quota;
    const found: number[] = [];
    for (const cell of counted) if (holds[cells[cell]] === 1) found.push(cell);
    if (found.length < least || found.length > most) {
      refusals.push(...miscounts(format, quota, found));
    }
    if (tile === "start") start = found[0] ?? -1;
    else if (tile === "goal") goal = found[0] ?? -1;
    else if (!tile) marks = found;
  }
  const place = (end: End, point: Point, taken: number): number => {
    const cell = cellAt(draft, point);
    const isFree = cell >= 0 && cells[cell] !== alphabetOf(format).wall &&
      (cell !== taken || format.startMayBeGoal);
    if (!isFree) refusals.push(misplacedEnd(draft, end, point));
    return cell;
  };
  if (parts.start) start = place("start", parts.start, -1);
  if (parts.goal) goal = place("goal", parts.goal, start);
  const level = new GridLevel(
    { puzzle, rows, cols, floors, cells, start, goal, marks, settings, data },
  );
  for (const field of settingFields(format)) {
    const { name } = field;
    // A setting that counts some pieces need not be stated.
    const kind = settings[name] === undefined &&
      kindsOf(puzzle).find(({ field }) => field === name);
    if (kind) settings[name] = countOf(kind, piecesOf(level, kind));
    const reason = settingRefusal(field, settings[name]);
    if (reason) refusals.push({ cell: -1, reason, field: name });
  }
  return level;
}

function countedCells({ puzzle, cells }: Draft): number[] {
  const { plain } = alphabetOf(puzzle.format);
  const counted: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (plain[cells[cell]] === 0) counted.push(cell);
  }
  return counted;
}

/** The cell at a point, or -1 off the map. */
export function cellAt({ rows, cols }: Draft, { x, y }: Point): number {
  const isInside = x >= 1 && x <= cols && y >= 1 && y <= rows;
  return isInside ? (y - 1) * cols + x - 1 : -1;
}

function miscounts(
  format: Format,
  { tile, least, most }: Quota,
  found: number[],
): Refusal[] {
  if (!tile) {
    const reason = `too many ${format.marks!.noun}: the limit is ${most}`;
    return [{ cell: found[most], reason, field: "marks" }];
  }
  const name = `${nameOf(format, tile)} "${cellsHolding(format, tile)[0]}"`;
  if (found.length < least) {
    const has = found.length === 0 && least === 1
      ? `no ${name}`
      : `${count(found.length, "cell")} of ${name}; it needs ${least}`;
    return [{ cell: -1, reason: `the map has ${has}` }];
  }
  if (most !== 1) {
    const reason = `one ${name} too many: the limit is ${most}`;
    return [{ cell: found[most], reason }];
  }
  return found.slice(1, MOST_VIOLATIONS + 2)
    .map((cell) => ({ cell, reason: `a second ${name}`, first: found[0] }));
}

/** Why an end cannot be at a point. The point is told as the file has it. */
function misplacedEnd(draft: Draft, end: End, { x, y }: Point): Refusal {
  const { rows, cols, cells, puzzle: { format } } = draft;
  const cell = cellAt(draft, { x, y });
  const { origin = 1 } = format;
  const names = format.header.flat().map((field) => field.name);
  const rowFirst = names.indexOf(`${end}Y`) < names.indexOf(`${end}X`);
  const typed = (rowFirst ? [y, x] : [x, y]).map((at) => at + origin - 1);
  const order = `the ${rowFirst ? "row" : "column"} comes first`;
  const swapped = cellAt(draft, { x: y, y: x }) >= 0;
  const trouble = cell < 0
    ? `is outside the map, where x is ${origin} to ${cols + origin - 1} ` +
      `and y ${origin} to ${rows + origin - 1}` +
      (swapped ? `; row and column look swapped: ${order}` : "")
    : cells[cell] === alphabetOf(format).wall
    ? `is in a wall (${order})`
    : `is also the ${nameOf(format, "start")}`;
  const reason = `the ${nameOf(format, end)} (${typed.join(", ")}) ${trouble}`;
  return { cell, reason, field: end + (rowFirst ? "Y" : "X") };
}

/** The reason to refuse a map of this size, if there is one. */
export function sizeRefusal(
  { maxCells }: Format,
  rows: number,
  cols: number,
): string | undefined {
  if (rows < 1 || cols < 1) return "a map needs at least one row and column";
  if (rows * cols <= maxCells) return;
  return `a map of ${rows} by ${cols} is too large: ` +
    `the limit is ${grouped(maxCells)} cells`;
}

/** The same for a size that no header gave, so that its shape may be wrong too. */
export function shapeRefusal(
  format: Format,
  { rows, cols, floors }: Pick<Level, "rows" | "cols" | "floors">,
): string | undefined {
  if (!(Number.isInteger(floors) && floors > 0 && rows % floors === 0)) {
    return `${rows} rows do not make ${floors} floors of one height`;
  }
  if (rows !== cols * floors && fieldOf(format, "side")) {
    return `the map is ${rows / floors} by ${cols}, but it must be square`;
  }
  return sizeRefusal(format, rows, cols);
}

/** The reason to refuse a setting's value, if there is one. */
export function settingRefusal(field: Field, value: number): string | void {
  const [least, most] = field.accepts ?? field.limits;
  if (Number.isInteger(value) && value >= least && value <= most) return;
  return `the ${field.name} ${field.symbol} is ${value}; ` +
    `it must be a whole number from ${least} to ${most}`;
}

/** What leaves a well-formed level without a meaning. */
export function flawsOf(level: Level): readonly Flaw[] {
  const { name, format } = level.puzzle;
  const broken = kindsOf(level.puzzle).length > 0 ? pieceFlaws(level) : NONE;
  // A format's own test may count on whole pieces.
  if (broken.length > 0) return broken;
  const halves = format.walls ? wallFlaws(level) : NONE;
  if (halves.length > 0) return halves;
  const flaws = format.flaws ? format.flaws(level) : NONE;
  if (Array.isArray(flaws)) return flaws;
  throw new TypeError(
    `${name}: flaws must return an array of { cell, reason }`,
  );
}

/** The numbers that a level's header holds, by their fields' names. */
export function fieldValues(level: Level): Record<string, number> {
  const [start, goal] = ENDS.map((end) => level.point(level[end]));
  const shift = (level.puzzle.format.origin ?? 1) - 1;
  return {
    rows: level.rows / level.floors,
    cols: level.cols,
    side: level.cols,
    floors: level.floors,
    marks: level.marks.length,
    startX: start.x + shift,
    startY: start.y + shift,
    goalX: goal.x + shift,
    goalY: goal.y + shift,
    ...level.settings,
  };
}

/** The reverse: the parts of a level that these of its header's numbers give. */
export function partsGiven(
  format: Format,
  values: Record<string, number>,
): Parts {
  const { floors, startX, startY, goalX, goalY } = values;
  const shift = 1 - (format.origin ?? 1);
  const point = (x: number, y: number): Point | undefined =>
    Number.isNaN(x + y) ? undefined : { x: x + shift, y: y + shift };
  const settings: Record<string, number> = {};
  for (const { name } of settingFields(format)) {
    if (name in values) settings[name] = values[name];
  }
  const start = point(startX, startY);
  return { floors, settings, start, goal: point(goalX, goalY) };
}

/** Why the statement does not allow this value, if it does not. */
export function limitBreach(field: Field, value: number): string | void {
  const { symbol, limits: [least, most] } = field;
  if (value >= least && value <= most) return;
  return `${symbol} is ${value}; it must be ${least} to ${most}`;
}

/** All that `check` would object to in a level. A number's flaw is at cell 0. */
export function breachesOf(level: Level): Refusal[] {
  return [numberBreaches, marksBreach, mapBreaches].flatMap((find) =>
    find(level)
  );
}

export function numberBreaches(level: Level): Refusal[] {
  const values = fieldValues(level);
  return level.puzzle.format.header.flat().flatMap((field) => {
    const reason = limitBreach(field, values[field.name]);
    return reason ? [{ cell: 0, reason, field: field.name }] : [];
  });
}

/** The first mark past the statement's limit, if there is one. */
export function marksBreach({ puzzle, marks }: Level): Flaw[] {
  if (marks.length <= (puzzle.format.marks?.limit ?? 0)) return [];
  const { noun, limit } = puzzle.format.marks!;
  const reason = `${marks.length} ${noun}; at most ${limit} are allowed`;
  return [{ cell: marks[limit], reason }];
}

/** The statement's guarantees about cells that the level breaks. */
export function mapBreaches(level: Level): readonly Flaw[] {
  const { format } = level.puzzle;
  const all = groundBreaches(level);
  if (all.length > 0 || !format.solvable) return all;
  // A level with too many states to tell is taken to keep the promise.
  const plan = { maxStates: EFFORT.medium };
  const isLost = unlessTooLarge(() => solveLevel(level, plan).cost) === null;
  return isLost ? [{ cell: 0, reason: "the map cannot be won" }] : [];
}

/** Those of them that take no search to find. */
export function groundBreaches(level: Level): Flaw[] {
  const { format } = level.puzzle;
  return [
    ...format.walled ? gapsInWall(level) : NONE,
    ...format.connected ? pockets(level) : NONE,
    ...walledHomes(level),
    ...format.breaches?.(level) ?? NONE,
  ];
}

/** A cell of each region but the largest. */
function pockets(level: Level): Flaw[] {
  const { wall } = alphabetOf(level.puzzle.format);
  const open = [...level.cells.keys()].filter((at) => level.cells[at] !== wall);
  const regions = regionsOf(level, open, true);
  return regions.sort((a, b) => b.length - a.length).slice(1)
    .map(([cell]) => ({ cell, reason: "this cell is cut off from the rest" }));
}

/** A home that a function gives is on no character of its own, so a wall may be there. */
function walledHomes(level: Level): Flaw[] {
  const { format } = level.puzzle;
  const reason = `a ${nameOf(format, "wall")} stands where a piece must go`;
  return declaredKinds(level.puzzle).filter(({ exit }) => !exit)
    .flatMap((kind) => piecesOf(level, kind))
    .filter(({ home }) => level.cells[home] === alphabetOf(format).wall)
    .map(({ home }) => ({ cell: home, reason }));
}

function gapsInWall(level: Level): Flaw[] {
  const { rows, cols, floors, puzzle: { format } } = level;
  const height = rows / floors;
  const reason = `the border must be all ${nameOf(format, "wall")}`;
  const gaps: Flaw[] = [];
  for (let row = 0; row < rows; row++) {
    const outer = row % height === 0 || (row + 1) % height === 0;
    const step = outer || cols === 1 ? 1 : cols - 1;
    for (let cell = row * cols; cell < (row + 1) * cols; cell += step) {
      const isClosed = format.walls
        ? [...DIRECTIONS].every((way) =>
          level.step(cell, way) >= 0 || level.hasWall(cell, way)
        )
        : level.is(cell, "wall");
      if (!isClosed) gaps.push({ cell, reason });
    }
  }
  return gaps;
}
