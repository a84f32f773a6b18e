import type { Level } from "../../core/level.ts";
import { isSafe, type MineRules } from "../safety.ts";
import {
  AFTER_BLAST,
  BEFORE_BLAST,
  FAR,
  NOWHERE,
  type Sheets,
} from "./sheets.ts";

/** A safe cell, with the steps out to it and, once they are added, back. */
interface Shelter {
  readonly cell: number;
  steps: number;
}

/** The way from a mine out to a safe cell on the old map, and back on the new. */
export class Retreat {
  readonly #sheets: Sheets;

  constructor(sheets: Sheets) {
    this.#sheets = sheets;
  }

  /** `FAR` or more if no cell is safe. */
  fewestSteps(level: Level, mine: number, rules: MineRules): number {
    return this.#bestShelter(level, mine, rules)?.steps ?? FAR;
  }

  /** The moves from planting the mine to the goal. It leaves the walls blasted. */
  pathOnward(level: Level, mine: number, rules: MineRules): string {
    const sheets = this.#sheets;
    const { cell } = this.#bestShelter(level, mine, rules)!;
    const leg = (sheet: number, to: number, way: "out" | "back"): string => {
      const target = sheets.spotOf(sheet, to);
      const length = sheets.flood(sheets.spotOf(sheet, mine), target, FAR);
      const path = sheets.walk(target, way);
      sheets.drain(length);
      return path;
    };
    this.#setBlasted(mine, true);
    return "P" + leg(BEFORE_BLAST, cell, "out") + "X" +
      leg(AFTER_BLAST, cell, "back") + leg(AFTER_BLAST, level.goal, "out");
  }

  #bestShelter(
    level: Level,
    mine: number,
    rules: MineRules,
  ): Shelter | undefined {
    const sheets = this.#sheets;
    const shelters = this.#nearShelters(level, mine, rules);
    if (shelters.length === 0) return undefined;
    let best = shelters[0];
    this.#setBlasted(mine, true);
    // A later shelter is no nearer, so to win it needs a shorter way back.
    const length = sheets.flood(
      sheets.spotOf(AFTER_BLAST, mine),
      NOWHERE,
      best.steps,
    );
    for (const shelter of shelters) {
      shelter.steps +=
        sheets.distance[sheets.spotOf(AFTER_BLAST, shelter.cell)];
      if (shelter.steps < best.steps) best = shelter;
    }
    sheets.drain(length);
    this.#setBlasted(mine, false);
    return best;
  }

  /**
   * Nearest first. Going on past a safe cell adds a step out for each step that it
   * could save on the way back, so the flood stops at safe cells, and stays within
   * 5 of the mine.
   */
  #nearShelters(level: Level, mine: number, rules: MineRules): Shelter[] {
    const sheets = this.#sheets;
    const { distance, queue, steps } = sheets;
    const shelters: Shelter[] = [];
    let length = 0;
    distance[queue[length++] = sheets.spotOf(BEFORE_BLAST, mine)] = 0;
    for (let head = 0; head < length; head++) {
      const spot = queue[head];
      const cell = sheets.cellOf(spot);
      if (isSafe(level, mine, cell, distance[spot], rules)) {
        shelters.push({ cell, steps: distance[spot] });
        // Any cell further out than the whole first round trip is no better.
        if (distance[spot] >= 2 * shelters[0].steps) break;
        continue;
      }
      for (let move = 0; move < 4; move++) {
        const next = spot + steps[move];
        if (distance[next] !== FAR || !sheets.isFloor(next)) continue;
        distance[queue[length++] = next] = distance[spot] + 1;
      }
    }
    sheets.drain(length);
    return shelters;
  }

  /** Opens the mine's neighbours that are walls on the old map, or shuts them. */
  #setBlasted(mine: number, blasted: boolean): void {
    const sheets = this.#sheets;
    const spot = sheets.spotOf(AFTER_BLAST, mine);
    for (let move = 0; move < 4; move++) {
      const wall = spot + sheets.steps[move];
      if (sheets.isWall(wall)) sheets.setOpen(wall, blasted);
    }
  }
}
