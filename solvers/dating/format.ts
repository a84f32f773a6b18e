import type { Format } from "../core/format/format.ts";

export const format: Format = {
  legend: { ".": "floor", "#": "stone", Y: "start", G: "goal" },
  header: [[
    { name: "rows", symbol: "R", limits: [1, 100] },
    { name: "cols", symbol: "C", limits: [1, 100] },
    { name: "period", symbol: "K", limits: [2, 10], accepts: [1, 100] },
  ]],
  framing: "count",
  maxCells: 1_000_000,
};
