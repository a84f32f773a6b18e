import type { Level } from "../core/level.ts";
import type { Guides } from "../core/search/guides.ts";
import { lineSweeper, movesTo, neighbours } from "../core/search/relaxation.ts";
import { BLOCK } from "./format.ts";
import { GRAVITIES, type Player } from "./rules.ts";

/** Up, down, left and right, as `Level.neighbour` counts directions. */
const WAYS: readonly string[] = ["up", "down", "left", "right"];

function isOpen(level: Level, cell: number): boolean {
  return cell >= 0 && level.cells[cell] !== BLOCK;
}

export const guides: Guides<object, Player> = {
  /**
   * The moves left if the player could step, then fall any way and stop anywhere.
   */
  heuristic(level) {
    const line = lineSweeper(level, (cell) => !isOpen(level, cell));
    const movesLeft = movesTo(
      level.goal,
      (cell) =>
        WAYS.flatMap((_, way) => line(cell, way))
          .flatMap((top) => [top, ...neighbours(level, top)])
          .filter((from) => isOpen(level, from)),
    );
    return ({ cell }) => movesLeft(cell);
  },

  backwards: (level) => ({
    wins: GRAVITIES.map((gravity) => ({ cell: level.goal, gravity })),
    /** Whoever stands in, or next to, the shaft above this cell. */
    *before({ cell, gravity }) {
      const up = WAYS.indexOf(GRAVITIES[(GRAVITIES.indexOf(gravity) + 2) % 4]);
      for (; isOpen(level, cell); cell = level.neighbour(cell, up)) {
        const places = [
          ...GRAVITIES.map((gravity) => ({ cell, gravity })),
          ...neighbours(level, cell).map((cell) => ({ cell, gravity })),
        ];
        yield* places.filter(({ cell, gravity }) =>
          isOpen(level, cell) &&
          !isOpen(level, level.neighbour(cell, WAYS.indexOf(gravity)))
        );
      }
    },
  }),
};
