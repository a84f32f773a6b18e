import type { Level } from "../../core/level.ts";
import {
  type Solution,
  type SolveOptions,
  unsolvable,
} from "../../core/puzzle.ts";
import { withWorkspace } from "../../core/workspace.ts";
import type { MineRules } from "../safety.ts";
import { Retreat } from "./retreat.ts";
import { FAR, FROM_ENTRY, FROM_EXIT, NOWHERE, Sheets } from "./sheets.ts";

/** No neighbour of the mine is safe, so it is two steps out and two back. */
const LEAST_RETREAT = 4;

/** One flood from A, one from B, and then only local work for each site. */
export function fewestSteps(
  level: Level,
  options: MineRules & SolveOptions,
): Solution {
  return withWorkspace(Sapper, (sapper) => sapper.solve(level, options));
}

class Sapper {
  readonly #sheets: Sheets = new Sheets();
  readonly #retreat: Retreat = new Retreat(this.#sheets);

  solve(level: Level, options: MineRules & SolveOptions): Solution {
    const sheets = this.#sheets;
    sheets.layOut(level);
    const { distance } = sheets;
    const exit = sheets.spotOf(FROM_ENTRY, level.goal);
    // A site that is further than B cannot help.
    sheets.flood(sheets.spotOf(FROM_ENTRY, level.start), exit, FAR);
    let moves = distance[exit];
    let bestMine = NOWHERE;
    let floodedFromExit = false;
    for (const mine of level.marks) {
      const toMine = distance[sheets.spotOf(FROM_ENTRY, mine)];
      if (toMine + LEAST_RETREAT + crowFlies(level, mine) >= moves) continue;
      if (!this.#opensShortcut(mine)) continue;
      if (!floodedFromExit) {
        sheets.flood(sheets.spotOf(FROM_EXIT, level.goal), NOWHERE, moves);
        floodedFromExit = true;
      }
      const through = toMine + this.#onwardAfterBlast(mine);
      if (through + LEAST_RETREAT >= moves) continue;
      const total = through + this.#retreat.fewestSteps(level, mine, options);
      if (total >= moves) continue;
      moves = total;
      bestMine = mine;
    }
    if (moves >= FAR) return unsolvable(options);
    if (!options.path) return { moves };
    if (bestMine === NOWHERE) return { moves, path: sheets.walk(exit, "out") };
    const path = sheets.walk(sheets.spotOf(FROM_ENTRY, bestMine), "out") +
      this.#retreat.pathOnward(level, bestMine, options);
    return { moves, path };
  }

  /**
   * Whether the blast reaches some floor sooner than the old map does. If not,
   * whatever follows is better done without the mine.
   */
  #opensShortcut(mine: number): boolean {
    const { distance, steps } = this.#sheets;
    const spot = this.#sheets.spotOf(FROM_ENTRY, mine);
    const viaBlast = distance[spot] + LEAST_RETREAT + 2;
    for (let move = 0; move < 4; move++) {
      const wall = spot + steps[move];
      if (!this.#sheets.isWall(wall)) continue;
      for (let on = 0; on < 4; on++) {
        const beyond = wall + steps[on];
        if (distance[beyond] > viaBlast && this.#sheets.isFloor(beyond)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * From the mine to B on the new map. A shortest way leaves the mine's
   * neighbours at once and never returns to them, so the rest is on the old map.
   */
  #onwardAfterBlast(mine: number): number {
    const { distance, steps } = this.#sheets;
    const spot = this.#sheets.spotOf(FROM_EXIT, mine);
    let best = distance[spot];
    for (let move = 0; move < 4; move++) {
      const wall = spot + steps[move];
      if (!this.#sheets.isWall(wall)) continue;
      for (let on = 0; on < 4; on++) {
        best = Math.min(best, 2 + distance[wall + steps[on]]);
      }
    }
    return best;
  }
}

function crowFlies(level: Level, cell: number): number {
  const from = level.point(cell);
  const to = level.point(level.goal);
  return Math.abs(from.x - to.x) + Math.abs(from.y - to.y);
}
