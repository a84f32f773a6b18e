import type { Solver } from "../core/puzzle.ts";
import { fewestSwipes } from "./fast/solve.ts";
import { format } from "./format.ts";

export const solver: Solver = {
  name: "swipe-bo",
  format,
  noSolution: "-1",
  solve: fewestSwipes,
};
