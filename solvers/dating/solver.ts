import type { Solver } from "../core/puzzle.ts";
import { fewestSeconds } from "./fast/solve.ts";
import { format } from "./format.ts";

export const solver: Solver = {
  name: "dating",
  format,
  noSolution: "Please give me another chance!",
  solve: fewestSeconds,
};
