// Numbered pieces, a file of numbers, and a parity that needs no search.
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
      // In an easier puzzle, the cell may be empty.
      const tile = tiles.indexOf(from), next = tiles.slice();
      if (tile >= 0) next[tile] = gap;
      return { gap: from, tiles: next };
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
  easier: "fewer pieces, moved singly",
  lowerBound(level) {
    const least = isSolvable(tilesOf(level)) ? 0 : Infinity;
    return () => least;
  },
  rules,
});
