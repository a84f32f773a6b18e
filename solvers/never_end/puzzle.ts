import { type MapInput, toLevel } from "../core/input/parse_level.ts";
import type { Level } from "../core/level.ts";
import {
  definePuzzle,
  type Puzzle,
  sizeFields,
  type Solution,
  type SolveOptions,
} from "../core/puzzle.ts";
import { breaches, gapsInBorder } from "./guarantees.ts";
import { FallSpace, MOVES } from "./rules.ts";
import { fewestToEscape } from "./solve.ts";

/** Never End (ZOJ 3291): walk, and turn the world, to fall out of it. */
export const neverEnd: Puzzle = definePuzzle({
  name: "never-end",
  aliases: ["zoj-3291"],
  moves: MOVES,
  noSolution: "Can not escape!",
  format: {
    legend: { "#": "wall", " ": "floor", "|": "start", E: "goal" },
    names: { wall: "block", floor: "empty", start: "player", goal: "exit" },
    spellings: { ".": " " },
    header: [sizeFields(3, 500)],
    maxCases: 50,
    maxCells: 4_000_000,
    flaws: gapsInBorder,
    breaches,
  },
  rules: (level) => new FallSpace(level),
  solve: fewestToEscape,
});

/**
 * The fewest steps and turns that reach the exit. An empty cell is a space or a
 * dot. Takes up to 4,000,000 cells.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveNeverEnd } from "fewest";
 *
 * const solution = solveNeverEnd("#####\n#|..#\n###E#", { path: true });
 * assertEquals(solution, { moves: 2, path: "RR" });
 * ```
 */
export function solveNeverEnd(
  map: MapInput | Level,
  options: SolveOptions = {},
): Solution {
  return fewestToEscape(toLevel(neverEnd, map), options);
}
