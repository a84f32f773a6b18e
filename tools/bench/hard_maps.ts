// Judge files of one case each, at the solvers' limits and built to be costly.
import type { GenerateOptions } from "fewest/testing";
import { Random } from "../../solvers/engine/random.ts";

type Grid = string[][];
type ByCell<T> = (row: number, col: number) => T;

function grid(rows: number, cols: number, cell: ByCell<string>): Grid {
  const line = (row: number): string[] =>
    Array.from({ length: cols }, (_, col) => cell(row, col));
  return Array.from({ length: rows }, (_, row) => line(row));
}

/** A square with walls on its border and where the test says. */
function room(side: number, isWall: ByCell<boolean>): Grid {
  const isEdge = (line: number): boolean => line % (side - 1) === 0;
  const cell: ByCell<string> = (row, col) =>
    isEdge(row) || isEdge(col) || isWall(row, col) ? "#" : ".";
  return grid(side, side, cell);
}

function text(cells: Grid, gap = ""): string {
  return cells.map((row) => `${row.join(gap)}\n`).join("");
}

function sized(cells: Grid): string {
  return `${cells.length} ${cells[0].length}\n${text(cells)}`;
}

/** Walls a knight's move apart put one beside every floor cell. */
const onLattice: ByCell<boolean> = (row, col) => (row + 2 * col) % 5 === 0;

/**
 * Every floor cell is a stop, and can be reached with any set of keys. The top row has
 * the only ways in, and Bo cannot climb back past their signs.
 */
function keyField(side: number, keys: number, top: string): string {
  const cells = room(side, (row, col) => row < 3 || onLattice(row, col));
  const random = new Random(1);
  const rows = random.shuffled(Array(side - 8).keys());
  [..."E" + "K".repeat(keys)].forEach((piece, i) =>
    cells[4 + rows[i]][random.between(4, side - 5)] = piece
  );
  cells[1].splice(1, top.length, ...top);
  cells[2][1] = cells[2][top.length] = "D";
  return sized(cells);
}

/** A thousand swipes from the lower half each wind through the whole upper half. */
function longSlides(): string {
  const cells = room(1000, (r, c) => r > 500 && onLattice(r, c));
  for (let row = 1; row <= 499; row++) {
    const [from, to] = row % 2 === 1 ? [998, 2] : [2, 998];
    cells[row][from] = row % 2 === 1 ? "L" : "R";
    cells[row][to] = "U";
  }
  cells[500].fill("R", 2, 998);
  cells[500][998] = "U";
  cells[1][1] = "D";
  cells[1][2] = "K";
  [cells[998][1], cells[700][501], cells[900][301]] = ["S", "K", "E"];
  return sized(cells);
}

/** Many short throws at each end, very long ones between, and no way to win. */
function rink(rows: number, cols: number): string {
  const cells = grid(rows, cols, (row, col) => {
    const onEdge = row % (rows - 1) === 0 || col % (cols - 1) === 0;
    const nearEnd = col < rows || col >= cols - rows;
    return nearEnd && (onEdge || onLattice(row, col)) ? "1" : "0";
  });
  [cells[rows / 2][cols / 2], cells[0][cols / 2 + 7]] = ["2", "3"];
  return `${cols} ${rows}\n${text(cells, " ")}0 0\n`;
}

/** A file's maker or, where a family is costly enough, what to ask the generator. */
type HardMap = (() => string) | GenerateOptions;

const SQUARE = { rows: 1000, cols: 1000 };

/** By puzzle and name. */
export const HARD_MAPS: Record<string, Record<string, HardMap>> = {
  "swipe-bo": {
    "7 keys, 632²": () => keyField(632, 7, "D.S.D"),
    "10 keys, 1000²": () => keyField(1000, 10, "D.S.D"),
    "exclusive keys": () => keyField(1000, 8, "DK.S.KD"),
    "long slides": longSlides,
  },
  "never-end": {
    corridor: { family: "corridor", rows: 3, cols: 1_333_333 },
    crowd: { family: "exits", rows: 2000, cols: 2000, density: 0.25 },
  },
  curling: { "long throws": () => rink(24, 41_000) },
  dating: {
    pacing: { family: "long-waits", rows: 1, cols: 1_000_000, period: 99 },
    "period 99": { ...SQUARE, density: 0.4, period: 99, minMoves: 1000 },
  },
  "mine-labyrinth": {
    "500 sites": { ...SQUARE, family: "corridor", sites: 500 },
  },
};
