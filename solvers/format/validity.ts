// What makes a map a level of its puzzle, and what more the statement asks of it.
import {
  type Alphabet,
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
import type { Field, Flaw, Format, Level, LevelData } from "../engine/types.ts";
import { pieceFlaws, regionsOf, wallFlaws } from "./piece_flaws.ts";

/** A map that may be no level. An end that the map does not show is a point. */
export interface Draft
  extends
    Pick<Level, "puzzle" | "rows" | "cols" | "floors" | "cells" | "settings">,
    Pick<LevelData, "start" | "goal" | "data"> {}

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

/** Makes levels of drafts, whose start, goal and marks it is told as they are filled. */
export class TileCounter {
  /** How many cells have been noted. */
  size = 0;
  /** The cells that some quota counts, in reading order. */
  private readonly noted: number[] = [];
  private readonly alphabet: Alphabet;
  private readonly settings: readonly Field[];

  constructor(private readonly format: Format) {
    this.alphabet = alphabetOf(format);
    this.settings = settingFields(format);
  }

  note(cell: number): void {
    this.noted[this.size++] = cell;
  }

  /** The draft as a level, which is valid only if nothing is added to `refusals`. */
  levelOf(draft: Draft, refusals: Refusal[]): Level {
    const { puzzle, rows, cols, floors, cells, settings, data } = draft;
    const { noted, size, alphabet: { quotas } } = this;
    let [start, goal] = [-1, -1];
    let marks: readonly number[] = NONE;
    for (const quota of quotas) {
      const found: number[] = [];
      for (let i = 0; i < size; i++) {
        if (quota.holds[cells[noted[i]]] === 1) found.push(noted[i]);
      }
      if (found.length < quota.least || found.length > quota.most) {
        refusals.push(...miscounts(this.format, quota, found));
      }
      if (found.length === 0) continue;
      if (quota.tile === "start") start = found[0];
      else if (quota.tile === "goal") goal = found[0];
      else if (!quota.tile) marks = found;
    }
    if (draft.start) start = cellOfEnd(draft, "start", -1, refusals);
    if (draft.goal) goal = cellOfEnd(draft, "goal", start, refusals);
    const level = new GridLevel({
      puzzle,
      rows,
      cols,
      floors,
      cells,
      start,
      goal,
      marks,
      settings,
      data,
    });
    for (const field of this.settings) {
      const value = settings[field.name] ?? countInto(level, field.name);
      const reason = settingRefusal(field, value);
      if (reason) refusals.push({ cell: -1, reason, field: field.name });
    }
    return level;
  }
}

/** Gives a level the setting that counts some of its pieces, which need not be stated. */
function countInto(level: Level, name: string): number {
  const kind = kindsOf(level.puzzle).find(({ field }) => field === name);
  if (kind) {
    Object.assign(level.settings, {
      [name]: countOf(kind, piecesOf(level, kind)),
    });
  }
  return level.settings[name];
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

/** The cell of an end that is given as a point. It is -1 off the map. */
function cellOfEnd(
  draft: Draft,
  end: End,
  start: number,
  refusals: Refusal[],
): number {
  const { rows, cols, cells, puzzle: { format } } = draft;
  const { x, y } = draft[end]!;
  const cell = x >= 1 && x <= cols && y >= 1 && y <= rows
    ? (y - 1) * cols + x - 1
    : -1;
  const isWall = cell >= 0 && cells[cell] === alphabetOf(format).wall;
  if (cell >= 0 && !isWall && (cell !== start || format.startMayBeGoal)) {
    return cell;
  }

  // The point is told as the file has it.
  const { origin = 1 } = format;
  const names = format.header.flat().map((field) => field.name);
  const rowFirst = names.indexOf(`${end}Y`) < names.indexOf(`${end}X`);
  const typed = (rowFirst ? [y, x] : [x, y]).map((at) => at + origin - 1);
  const order = `the ${rowFirst ? "row" : "column"} comes first`;
  const swapped = x >= 1 && x <= rows && y >= 1 && y <= cols;
  const trouble = cell < 0
    ? `is outside the map, where x is ${origin} to ${cols + origin - 1} ` +
      `and y ${origin} to ${rows + origin - 1}` +
      (swapped ? `; row and column look swapped: ${order}` : "")
    : isWall
    ? `is in a wall (${order})`
    : `is also the ${nameOf(format, "start")}`;
  const reason = `the ${nameOf(format, end)} (${typed.join(", ")}) ${trouble}`;
  refusals.push({ cell, reason, field: end + (rowFirst ? "Y" : "X") });
  return cell;
}

/** The reason to refuse a map of this size, if there is one. */
export function sizeRefusal(
  format: Format,
  rows: number,
  cols: number,
): string | undefined {
  if (rows < 1 || cols < 1) return "a map needs at least one row and column";
  if (rows * cols > format.maxCells) {
    return `a map of ${rows} by ${cols} is too large: ` +
      `the limit is ${grouped(format.maxCells)} cells`;
  }
}

/** The same for a size that no header gave, so that its shape may be wrong too. */
export function shapeRefusal(
  format: Format,
  rows: number,
  cols: number,
  floors = 1,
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
export function settingRefusal(
  field: Field,
  value: number,
): string | undefined {
  const range = field.accepts ?? field.limits;
  if (Number.isInteger(value) && value >= range[0] && value <= range[1]) return;
  return `the ${field.name} ${field.symbol} is ${value}; ` +
    `it must be a whole number from ${range[0]} to ${range[1]}`;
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
  if (!Array.isArray(flaws)) {
    throw new TypeError(
      `${name}: flaws must return an array of { cell, reason }`,
    );
  }
  return flaws;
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

/** Why the statement does not allow this value, if it does not. */
export function limitBreach(
  { symbol, limits }: Field,
  value: number,
): string | undefined {
  if (value >= limits[0] && value <= limits[1]) return;
  return `${symbol} is ${value}; it must be ${limits[0]} to ${limits[1]}`;
}

/** All that `check` would object to in a level. A number's flaw is at cell 0. */
export function breachesOf(level: Level): Refusal[] {
  return [
    ...numberBreaches(level),
    ...marksBreach(level),
    ...mapBreaches(level),
  ];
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
  const best = unlessTooLarge(() =>
    solveLevel(level, { maxStates: EFFORT.medium })
  );
  return best?.cost === null
    ? [{ cell: 0, reason: "the map cannot be won" }]
    : [];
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
  const isOpen = (cell: number): boolean =>
    level.cells[cell] !== alphabetOf(level.puzzle.format).wall;
  const regions = regionsOf(
    level,
    [...level.cells.keys()].filter(isOpen),
    (from, to, way) => isOpen(to) && !level.hasWall(from, way),
  );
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
