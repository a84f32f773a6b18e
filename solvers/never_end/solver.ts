import type { Solver } from "../core/puzzle.ts";
import { fewestToEscape } from "./fast/solve.ts";
import { format } from "./format.ts";

export const solver: Solver = {
  name: "never-end",
  format,
  noSolution: "Can not escape!",
  solve: fewestToEscape,
};
