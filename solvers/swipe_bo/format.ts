import { type Format, sizeFields } from "../core/format/format.ts";

export const format: Format = {
  legend: {
    "#": "wall",
    ".": "floor",
    S: "start",
    E: "goal",
    K: "key",
    L: "left",
    R: "right",
    U: "up",
    D: "down",
  },
  names: { goal: "exit" },
  header: [sizeFields(1, 200)],
  framing: "end-of-file",
  maxCases: 40,
  maxCells: 1_000_000,
  marks: { cell: "K", noun: "keys", limit: 7, accepts: 10 },
};
