// Numbered pieces, a file of numbers, and a lower bound that lets solve use A*.
import { definePuzzle, type Level, type Rules } from "fewest";

/** The cell of the gap, and of each tile. The map has them as hex digits. */
type Board = { gap: number; tiles: number[] };

const DIGITS = "0123456789abcdef";
const OPPOSITE: Record<string, string> = { U: "D", D: "U", L: "R", R: "L" };

function tilesOf(level: Level): number[] {
  return [...level.toRows().join("")].map((digit) => DIGITS.indexOf(digit));
}

function rules(level: Level): Rules<Board> {
  const pieces = level.pieces("tiles");
  return {
    start: {
      gap: level.cellsOf("floor")[0],
      tiles: pieces.map(({ cell }) => cell),
    },
    move({ gap, tiles }, letter) {
      const from = level.step(gap, OPPOSITE[letter]);
      if (from < 0) return "no tile can slide that way";
      return {
        gap: from,
        tiles: tiles.map((cell) => cell === from ? gap : cell),
      };
    },
    won: ({ tiles }) => tiles.every((cell, i) => cell === pieces[i].home),
  };
}

/** No move changes the parity of the pairs out of order plus the gap's row. */
function isSolvable(tiles: number[]): boolean {
  const pairs = tiles.flatMap((a, i) =>
    tiles.slice(i).filter((b) => b > 0 && b < a)
  );
  return (pairs.length + (tiles.indexOf(0) >> 2)) % 2 === 1;
}

/**
 * The moves that four tiles in a line need across it. Those that belong in it must
 * keep their order, or else step out and back. The key's hex digits are the line,
 * rows before columns, and then its tiles.
 */
function lineCost(key: number): number {
  const isRow = key >> 16 < 4, line = key >> 16 & 3;
  // The longest run in order that ends at each place in the line.
  const runs = [0, 0, 0, 0];
  let cost = 0;
  for (let shift = 12; shift >= 0; shift -= 4) {
    const home = (key >> shift & 15) - 1;
    if (home < 0) continue;
    const own = isRow ? home >> 2 : home & 3,
      place = isRow ? home & 3 : home >> 2;
    cost += own === line ? 2 : Math.abs(own - line);
    if (own === line) runs[place] = 1 + Math.max(0, ...runs.slice(0, place));
  }
  return cost - 2 * Math.max(...runs);
}

/** Each key's cost, plus 1. It fills as it is used. */
const known = new Uint8Array(8 << 16);

/** The Manhattan distance with linear conflicts. */
function lowerBound(level: Level): (state: Board) => number {
  if (!isSolvable(tilesOf(level))) return () => Infinity;
  const cost = (
    line: number,
    a: number,
    b: number,
    c: number,
    d: number,
  ): number => {
    const key = line << 16 | a << 12 | b << 8 | c << 4 | d;
    return (known[key] ||= 1 + lineCost(key)) - 1;
  };
  const t = Array<number>(16).fill(0);
  return ({ gap, tiles }) => {
    t[gap] = 0;
    for (let i = 0; i < tiles.length; i++) t[tiles[i]] = i + 1;
    let total = 0;
    for (let i = 0; i < 4; i++) {
      total += cost(i, t[4 * i], t[4 * i + 1], t[4 * i + 2], t[4 * i + 3]) +
        cost(4 + i, t[i], t[i + 4], t[i + 8], t[i + 12]);
    }
    return total;
  };
}

export default definePuzzle({
  name: "fifteen",
  moves: "UDLR",
  about: {
    summary: "slide fifteen tiles into order",
    rules: [
      "A move slides a tile into the gap beside it. The goal is 1 to 15 in " +
      "reading order, with the gap last.",
    ],
    input: "A case is four rows of four numbers, with 0 for the gap.",
    example: "1\n1 2 3 4\n5 0 6 8\n9 10 7 11\n13 14 15 12\n",
  },
  format: {
    legend: Object.fromEntries(
      [...DIGITS].map((digit) => [digit, digit === "0" ? "floor" : "tile"]),
    ),
    framing: "count",
    header: [[{ name: "side", symbol: "side", limits: [4, 4] }]],
    read(input) {
      const row = (): string =>
        input.numbers([0, 15], [0, 15], [0, 15], [0, 15]).map((tile) =>
          DIGITS[tile]
        ).join("");
      return { rows: [row(), row(), row(), row()] };
    },
    write: (level) =>
      tilesOf(level).map((tile, cell) => tile + (cell % 4 < 3 ? " " : "\n"))
        .join(""),
  },
  pieces: {
    gap: "floor",
    tiles: {
      tile: "tile",
      count: [15, 15],
      home: (_level, rank) => rank,
      labels: Array.from({ length: 15 }, (_, rank) => `${rank + 1}`),
    },
  },
  rules,
  lowerBound,
});
