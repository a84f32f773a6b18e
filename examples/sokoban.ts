// Pieces that move, a win that is a condition, and a file with no header.
import {
  definePuzzle,
  type Flaw,
  type Input,
  type Level,
  type LevelData,
  type Rules,
} from "fewest";

type Store = { cell: number; boxes: number[] };

function isWall(level: Level, cell: number): boolean {
  return cell < 0 || level.is(cell, "wall");
}

function rules(level: Level): Rules<Store> {
  return {
    start: { cell: level.start, boxes: level.cellsOf("box") },
    move({ cell: from, boxes }, letter) {
      const cell = level.step(from, letter);
      if (isWall(level, cell)) return "a wall is in the way";
      if (!boxes.includes(cell)) return { cell, boxes };
      const beyond = level.step(cell, letter);
      if (isWall(level, beyond) || boxes.includes(beyond)) {
        return "the box is stuck";
      }
      return { cell, boxes: boxes.map((box) => box === cell ? beyond : box) };
    },
    won: ({ boxes }) => boxes.every((box) => level.is(box, "target")),
  };
}

/** The pushes from each cell to a target, found by pulling a box from the targets. */
function pushesLeft(level: Level): number[] {
  const pushes = Array<number>(level.cells.length).fill(Infinity);
  const queue = level.cellsOf("target");
  for (const target of queue) pushes[target] = 0;
  for (const box of queue) {
    for (const letter of "UDLR") {
      const from = level.step(box, letter), pusher = level.step(from, letter);
      if (isWall(level, from) || isWall(level, pusher)) continue;
      if (pushes[from] < Infinity) continue;
      pushes[from] = pushes[box] + 1;
      queue.push(from);
    }
  }
  return pushes;
}

/** Each box needs its own pushes, and the player must first walk to one. */
function lowerBound(level: Level): (state: Store) => number {
  const { cols } = level;
  const pushes = pushesLeft(level);
  const walls = pushes.map((_, cell) => isWall(level, cell));

  /** A box that can move along neither axis, if its neighbours cannot, is frozen. */
  function isFrozen(box: number, boxes: number[]): boolean {
    walls[box] = true;
    const holds = (cell: number): boolean =>
      (walls[cell] ?? true) || boxes.includes(cell) && isFrozen(cell, boxes);
    const isStuck = (step: number): boolean =>
      pushes[box - step] === Infinity && pushes[box + step] === Infinity ||
      holds(box - step) || holds(box + step);
    const frozen = isStuck(1) && isStuck(cols);
    walls[box] = false;
    return frozen;
  }

  return ({ cell, boxes }) => {
    let total = 0, walk = Infinity;
    for (const box of boxes) {
      const apart = Math.abs(box % cols - cell % cols) +
        Math.abs(Math.floor(box / cols) - Math.floor(cell / cols));
      // Only a box that was just pushed can have frozen.
      if (apart === 1 && pushes[box] > 0 && isFrozen(box, boxes)) {
        return Infinity;
      }
      total += pushes[box];

      walk = Math.min(walk, apart - 1);
    }
    return total + walk;
  };
}

/** The statement promises that walls enclose the player. */
function breaches(level: Level): Flaw[] {
  const inside = new Set([level.start]);
  for (const cell of inside) {
    for (const letter of "UDLR") {
      const next = level.step(cell, letter);
      if (next < 0) return [{ cell, reason: "the walls have a gap" }];
      if (!level.is(next, "wall")) inside.add(next);
    }
  }
  return [];
}

/** A row may count its cells, as in `4#`, hold others after a `|`, and end in a comment. */
const ROW =
  /^([-_ #.$*@+pPbB\d|]*#[-_ |]*?)(?:\s*(?:;|\/\/).*|\s+[^#]*\p{L}{3}.*)?$/u;
const HEADING = /^#{1,3} +[\p{L}\d]+\b[^#]*$|^#\d+$/u;

function read(input: Input): LevelData | undefined {
  while (true) {
    const lines = input.block((line) => ROW.test(line) && !HEADING.test(line));
    const rows = lines.flatMap((line) =>
      ROW.exec(line)![1].replace(
        /(\d+)(\D)/g,
        (_, n, cell) => cell.repeat(Math.min(n, 1000)),
      )
        .split("|").filter((row) => row !== "")
    );
    if (lines.length === 0) return undefined;
    // A banner is walls round some words.
    if (!rows.every((row) => /^[ #]*$/.test(row))) return { rows };
  }
}

export default definePuzzle({
  name: "sokoban",
  moves: "UDLR",
  about: {
    summary: "push every box onto a target",
    rules: [
      "A move is one step, which pushes a box if the cell beyond it is free. " +
      "The level is won when every box is on a target.",
    ],
    input:
      "A level is a run of rows, which may be ragged, and any other line " +
      "separates levels. Walls enclose the player, and there are as many boxes " +
      "as targets.",
    example: "  #####\n###   #\n#@ $  #\n# #$# #\n#  . .#\n#######\n",
  },
  format: {
    legend: {
      " ": "floor",
      "#": "wall",
      ".": "target",
      $: "box",
      "*": "box on target",
      "@": "start",
      "+": "start on target",
    },
    spellings: { "-": " ", _: " ", p: "@", P: "+", b: "$", B: "*" },
    // The file has no header, so these are only the sizes to make and allow.
    header: [[
      { name: "rows", symbol: "rows", limits: [3, 50] },
      { name: "cols", symbol: "columns", limits: [3, 50] },
    ]],
    read,
    write: (level) => `${level.toRows().join("\n")}\n\n`,
    breaches,
  },
  pieces: { boxes: { tile: "box", home: "target", alike: true } },
  rules,
  lowerBound,
});
