import { glider } from "../core/glide.ts";
import type { Level } from "../core/level.ts";
import type { Packing, Rules } from "../core/rules.ts";
import { BLOCK } from "./format.ts";

export const MOVES = "LRCA";

/** Which way the player falls on the map as typed, after 0 to 3 turns `C`. */
export const GRAVITIES: readonly string[] = ["down", "right", "up", "left"];
/** The same four, as `Level.neighbour` counts directions. */
const DOWNWARDS: readonly number[] = [1, 3, 0, 2];

export type Player = { readonly cell: number; readonly gravity: string };

export function neverEndRules(level: Level): Rules<Player> {
  const isBlock = (cell: number): boolean => level.cells[cell] === BLOCK;
  const isExit = (cell: number): boolean => cell === level.goal;
  const glide = glider(level, { blocks: isBlock, pauses: isExit });

  function fall(cell: number, turns: number, route?: number[]): Player {
    const gravity = GRAVITIES[turns];
    if (isExit(cell)) return { cell, gravity };
    return { cell: glide(cell, DOWNWARDS[turns], route).cell, gravity };
  }

  function move(
    { cell, gravity }: Player,
    letter: string,
    route?: number[],
  ): Player | string {
    const turns = GRAVITIES.indexOf(gravity);
    // After a clockwise turn, the player falls towards what was the right.
    const side = (turns + (letter === "R" || letter === "C" ? 1 : 3)) % 4;
    if (letter === "C" || letter === "A") return fall(cell, side, route);
    const beside = level.neighbour(cell, DOWNWARDS[side]);
    if (isBlock(beside)) return "a block is in the way";
    route?.push(beside);
    return fall(beside, turns, route);
  }

  return { start: fall(level.start, 0), move, won: ({ cell }) => isExit(cell) };
}

/** A state's number is its cell × 4 + its turns. */
export function packing(level: Level): Packing<Player> {
  return {
    size: level.cells.length * 4,
    pack: ({ cell, gravity }) => cell * 4 + GRAVITIES.indexOf(gravity),
    unpack: (state) => ({
      cell: Math.floor(state / 4),
      gravity: GRAVITIES[state % 4],
    }),
  };
}
