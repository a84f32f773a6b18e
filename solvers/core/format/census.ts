import type { Point } from "../level.ts";
import { count } from "../words.ts";
import {
  type Alphabet,
  alphabetOf,
  cellsHolding,
  type Quota,
} from "./alphabet.ts";
import type { Parts } from "./assemble.ts";
import { type Flaw, type Format, nameOf } from "./format.ts";

/** The two cells that coordinates can name. */
export type End = "start" | "goal";
export const ENDS: readonly End[] = ["start", "goal"];

/** A flaw that may be one cell too many of a kind that has room for one. */
export interface Miscount extends Flaw {
  /** The cell that took that room. */
  readonly first?: number;
  /** Whether it is the marks that are too many. */
  readonly ofMarks?: boolean;
}

const NONE: readonly never[] = [];
/** Of a map that is all starts, a few are enough to name. */
const MOST_SECONDS = 1000;

/** Finds a map's start, goal and marks, and holds its tiles to their counts. */
export class Census {
  start = -1;
  goal = -1;
  marks: readonly number[] = NONE;
  miscounts: readonly Miscount[] = NONE;
  /** The cells that some quota counts, in reading order; `size` of them. */
  readonly noted: number[] = [];
  size = 0;
  readonly #format: Format;
  readonly #starts: Quota;
  readonly #goals: Quota;
  readonly #marks: Quota;
  readonly #others: readonly Quota[];

  constructor(format: Format, { quotas }: Alphabet) {
    const nothing = { tile: "", least: 0, most: 0, holds: new Uint8Array(128) };
    const [starts, goals, marks] = ["start", "goal", undefined]
      .map((tile) => quotas.find((quota) => quota.tile === tile) ?? nothing);
    this.#format = format;
    this.#starts = starts;
    this.#goals = goals;
    this.#marks = marks;
    this.#others = quotas.filter((quota) =>
      ![starts, goals, marks].includes(quota)
    );
  }

  note(cell: number): void {
    this.noted[this.size++] = cell;
  }

  /** Sets the findings from the noted cells. */
  take(cells: Uint8Array): void {
    const isStart = this.#starts.holds;
    const isGoal = this.#goals.holds;
    const isMark = this.#marks.holds;
    let starts = 0;
    let goals = 0;
    let marks: number[] | undefined;
    this.start = this.goal = -1;
    for (let i = 0; i < this.size; i++) {
      const cell = this.noted[i];
      const code = cells[cell];
      if (isStart[code] === 1 && starts++ === 0) this.start = cell;
      if (isGoal[code] === 1 && goals++ === 0) this.goal = cell;
      if (isMark[code] === 0) continue;
      if (marks) marks.push(cell);
      else marks = [cell];
    }
    this.marks = marks ?? NONE;
    this.miscounts = NONE;
    if (!allows(this.#starts, starts)) this.#audit(this.#starts, cells);
    if (!allows(this.#goals, goals)) this.#audit(this.#goals, cells);
    if (marks && !allows(this.#marks, marks.length)) {
      this.#audit(this.#marks, cells);
    }
    for (let i = 0; i < this.#others.length; i++) {
      this.#audit(this.#others[i], cells);
    }
  }

  #audit(quota: Quota, cells: Uint8Array): void {
    const found = this.noted.slice(0, this.size).filter((cell) =>
      quota.holds[cells[cell]]
    );
    if (allows(quota, found.length)) return;
    this.miscounts = this.miscounts.concat(
      miscounts(this.#format, quota, found),
    );
  }
}

/** What keeps the start or the goal from being at this point, if anything. */
export function endMisfit(
  { rows, cols, cells, start, puzzle: { format } }: Parts,
  end: End,
  { x, y }: Point,
): "outside" | "wall" | "start" | undefined {
  if (!(x >= 1 && x <= cols && y >= 1 && y <= rows)) return "outside";
  const cell = (y - 1) * cols + x - 1;
  if (cells[cell] === alphabetOf(format).wall) return "wall";
  if (end === "goal" && cell === start && !format.startMayBeGoal) {
    return "start";
  }
}

function allows({ least, most }: Quota, amount: number): boolean {
  return amount >= least && amount <= most;
}

function miscounts(
  format: Format,
  { tile, least, most }: Quota,
  found: number[],
): Miscount[] {
  if (!tile) {
    const reason = `too many ${format.marks!.noun}: the limit is ${most}`;
    return [{ cell: found[most], reason, ofMarks: true }];
  }
  const name = `${nameOf(format, tile)} "${cellsHolding(format, tile)[0]}"`;
  if (found.length < least) {
    const has = found.length === 0 && least === 1
      ? `no ${name}`
      : `${count(found.length, "cell")} of ${name}; it needs ${least}`;
    return [{ cell: 0, reason: `the map that begins here has ${has}` }];
  }
  if (most !== 1) {
    const reason = `one ${name} too many: the limit is ${most}`;
    return [{ cell: found[most], reason }];
  }
  return found.slice(1, MOST_SECONDS + 2)
    .map((cell) => ({ cell, reason: `a second ${name}`, first: found[0] }));
}
