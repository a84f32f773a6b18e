import type { Level } from "../core/level.ts";
import { ILLEGAL, type State, type StateSpace, WIN } from "../core/puzzle.ts";
import { blastedWalls, type MineRules, safetyFrom, WALL } from "./safety.ts";

export const MOVES = "UDLRPX";
const PLANT = 4;
const EXPLODE = 5;

/** What has become of the mine. The last three each have a site. */
export const STAGES: readonly string[] = [
  "carried",
  "planted",
  "exploded",
  "revisited",
];
const CARRIED = 0;
const PLANTED = 1;
const EXPLODED = 2;
const REVISITED = 3;

function stageOf(sheet: number): number {
  return sheet === 0 ? CARRIED : (sheet - 1) % 3 + 1;
}

interface Site {
  readonly cell: number;
  readonly blasted: readonly number[];
  readonly isSafe: (cell: number) => boolean;
}

/**
 * A state is a sheet × the number of cells + the cell. Sheet 0 is for carrying
 * the mine; site n has the sheets 3n + its stage. Planting commits the player:
 * B wins again only after the blast and the return.
 */
export class MineSpace implements StateSpace {
  readonly size: number;
  readonly start: number;
  readonly #level: Level;
  readonly #sites: readonly Site[];

  constructor(level: Level, rules: MineRules) {
    this.#level = level;
    this.#sites = level.marks.map((cell) => ({
      cell,
      blasted: blastedWalls(level, cell),
      isSafe: safetyFrom(level, cell, rules),
    }));
    this.size = level.cells.length * (1 + 3 * level.marks.length);
    this.start = level.start;
  }

  expand(state: number, out: Int32Array): void {
    const level = this.#level;
    const { length } = level.cells;
    const cell = state % length;
    const stage = stageOf(state / length | 0);
    const site = this.#siteOf(state);
    for (let move = 0; move < 4; move++) {
      const next = level.neighbour(cell, move);
      const open = next >= 0 && (level.cells[next] !== WALL ||
        stage >= EXPLODED && site!.blasted.includes(next));
      const returns = stage === EXPLODED && next === site!.cell;
      const mayLeave = stage === CARRIED || stage === REVISITED;
      if (!open) out[move] = ILLEGAL;
      else if (next === level.goal && mayLeave) out[move] = WIN;
      else out[move] = state - cell + next + (returns ? length : 0);
    }
    const underfoot = stage === CARRIED ? level.marks.indexOf(cell) : -1;
    out[PLANT] = underfoot < 0 ? ILLEGAL : cell + (3 * underfoot + 1) * length;
    const explodes = stage === PLANTED && site!.isSafe(cell);
    out[EXPLODE] = explodes ? state + length : ILLEGAL;
  }

  decode(state: number): State {
    const { length } = this.#level.cells;
    const cell = state % length;
    const stage = STAGES[stageOf(state / length | 0)];
    const site = this.#siteOf(state);
    return site ? { cell, stage, mine: site.cell } : { cell, stage };
  }

  whyIllegal(state: number, move: number): string {
    const { length } = this.#level.cells;
    const stage = stageOf(state / length | 0);
    if (move < PLANT) {
      const outside = this.#level.neighbour(state % length, move) < 0;
      return outside ? "the outer wall is in the way" : "a wall is in the way";
    }
    if (stage >= EXPLODED) return "the only mine has already exploded";
    if (move === PLANT) {
      return stage === PLANTED
        ? "the only mine is already planted"
        : "this cell is not a mine site";
    }
    return stage === CARRIED
      ? "the mine has not been planted"
      : "this cell is not safe: it is near the mine, with no cover";
  }

  #siteOf(state: number): Site | undefined {
    const sheet = state / this.#level.cells.length | 0;
    return sheet === 0 ? undefined : this.#sites[(sheet - 1) / 3 | 0];
  }
}
