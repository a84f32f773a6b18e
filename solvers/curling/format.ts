import type { Format } from "../core/format/format.ts";

export const format: Format = {
  legend: { 0: "floor", 1: "wall", 2: "start", 3: "goal" },
  names: { floor: "vacant", wall: "block" },
  header: [[
    { name: "cols", symbol: "W", limits: [2, 20] },
    { name: "rows", symbol: "H", limits: [1, 20] },
  ]],
  framing: "zeros",
  spaced: true,
  maxCases: 100,
  maxCells: 1_000_000,
};
