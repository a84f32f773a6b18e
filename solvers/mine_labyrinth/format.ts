import type { Format } from "../core/format/format.ts";

export const format: Format = {
  legend: { "*": "wall", ".": "floor", "@": "site" },
  names: { start: "entry A", goal: "exit B", site: "mine site" },
  header: [[
    { name: "rows", symbol: "M", limits: [1, 100] },
    { name: "cols", symbol: "N", limits: [1, 100] },
    { name: "marks", symbol: "K", limits: [0, 10] },
  ], [
    { name: "startX", symbol: "xA", limits: [1, 100] },
    { name: "startY", symbol: "yA", limits: [1, 100] },
  ], [
    { name: "goalX", symbol: "xB", limits: [1, 100] },
    { name: "goalY", symbol: "yB", limits: [1, 100] },
  ]],
  framing: "end-of-file",
  maxCells: 1_000_000,
  marks: { cell: "@", noun: "mine sites", limit: 10, accepts: 500 },
};
