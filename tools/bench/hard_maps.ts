// Maps at the solvers' limits and built to be costly.
import { curling, type Level, swipeBo } from "fewest";
import type { GenerateOptions } from "fewest/testing";
import { Random } from "../../solvers/engine/random.ts";
import { MapSketch } from "../../solvers/format/sketch.ts";

/** Walls a knight's move apart put one beside every floor cell. */
function onLattice(row: number, col: number): boolean {
  return (row + 2 * col) % 5 === 0;
}

/**
 * Every floor cell is a stop, and can be reached with any set of keys. The top row has
 * the only ways in, and Bo cannot climb back past their signs.
 */
function keyField(side: number, keys: number, top: string): Level {
  const map = new MapSketch(swipeBo, side, side);
  map.enclose();
  map.wallWhere((row, col) => row < 3 || onLattice(row, col));
  const random = new Random(1);
  const rows = random.shuffled(Array(side - 8).keys());
  [..."E" + "K".repeat(keys)].forEach((piece, i) =>
    map.put(4 + rows[i], random.between(4, side - 5), piece)
  );
  [...top].forEach((cell, i) => map.put(1, 1 + i, cell));
  for (const col of [1, top.length]) map.put(2, col, "D");
  return map.unchecked();
}

/** A thousand swipes from the lower half each wind through the whole upper half. */
function longSlides(): Level {
  const map = new MapSketch(swipeBo, 1000, 1000);
  map.enclose();
  map.wallWhere((row, col) => row > 500 && onLattice(row, col));
  for (let col = 2; col < 998; col++) map.put(500, col, "R");
  for (let row = 1; row <= 500; row++) {
    map.put(row, 998, row % 2 === 1 ? "L" : "U");
    map.put(row, 2, row % 2 === 1 ? "U" : "R");
  }
  map.put(1, 1, "D");
  map.put(1, 2, "K");
  map.put(998, 1, "S");
  map.put(700, 501, "K");
  map.put(900, 301, "E");
  return map.unchecked();
}

/** Many short throws at each end, very long ones between, and no way to win. */
function rink(rows: number, cols: number): Level {
  const map = new MapSketch(curling, rows, cols);
  map.wallWhere((row, col) =>
    (col < rows || col >= cols - rows) &&
    (map.isOnBorder(row * cols + col) || onLattice(row, col))
  );
  map.put(rows / 2, cols / 2, "2");
  map.put(0, cols / 2 + 7, "3");
  return map.unchecked();
}

/** A map's maker or, where a family is costly enough, what to ask the generator. */
type HardMap = (() => Level) | GenerateOptions;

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
