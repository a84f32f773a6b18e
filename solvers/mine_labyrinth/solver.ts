import type { Solver } from "../core/puzzle.ts";
import { fewestSteps } from "./fast/solve.ts";
import { format } from "./format.ts";
import type { MineRules } from "./safety.ts";

export const solver: Solver<MineRules> = {
  name: "mine-labyrinth",
  format,
  noSolution: "0",
  solve: fewestSteps,
};
