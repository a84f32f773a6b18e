import type { Solver } from "../core/puzzle.ts";
import { fewestThrows } from "./fast/solve.ts";
import { format } from "./format.ts";

export const solver: Solver = {
  name: "curling",
  format,
  noSolution: "-1",
  solve: fewestThrows,
};
