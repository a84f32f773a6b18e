import { type Flaw, type Format, sizeFields } from "../core/format/format.ts";
import type { Level } from "../core/level.ts";

export const BLOCK = "#".charCodeAt(0);
const EXIT = "E".charCodeAt(0);
const OPEN_BORDER = "the border is open; it must be all blocks but the exit";
const NO_FLAWS: readonly Flaw[] = [];

export const format: Format = {
  legend: { "#": "wall", " ": "floor", "|": "start", E: "goal" },
  names: { wall: "block", floor: "empty", start: "player", goal: "exit" },
  spellings: { ".": " " },
  header: [sizeFields(3, 500)],
  framing: "end-of-file",
  maxCases: 50,
  maxCells: 4_000_000,
  flaws: gapsInBorder,
  breaches,
};

function gapsInBorder({ cells, rows, cols }: Level): readonly Flaw[] {
  let flaws: Flaw[] | undefined;
  for (let row = 0; row < rows; row++) {
    const step = row === 0 || row === rows - 1 || cols === 1 ? 1 : cols - 1;
    for (let cell = row * cols; cell < (row + 1) * cols; cell += step) {
      if (cells[cell] !== BLOCK && cells[cell] !== EXIT) {
        (flaws ??= []).push({ cell, reason: OPEN_BORDER });
      }
    }
  }
  return flaws ?? NO_FLAWS;
}

function breaches(level: Level): Flaw[] {
  const { cells, rows, cols, start, goal } = level;
  const { x, y } = level.point(goal);
  const edges = Number(x === 1 || x === cols) + Number(y === 1 || y === rows);
  const found: Flaw[] = [];
  if (edges !== 1) {
    const where = edges === 0 ? "is not on the border" : "is in a corner";
    found.push({ cell: goal, reason: `the exit ${where}` });
  }
  if (cells[start + cols] !== BLOCK) {
    const reason = "the player is in mid-air, not standing on a block";
    found.push({ cell: start, reason });
  }
  return found;
}
