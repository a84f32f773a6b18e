// Pieces that move, a win that is a condition, and a file with no header.
import { definePuzzle, type Flaw, type Level, type Rules } from "fewest";
import { read, readMoves, title, write } from "./sokoban_files.ts";

/** `boxes` is sorted, so that a variant too has one state for each set of boxes. */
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
      const pushed = boxes.map((box) => box === cell ? beyond : box);
      return { cell, boxes: pushed.sort((a, b) => a - b) };
    },
    won: ({ boxes }) => boxes.every((box) => level.is(box, "target")),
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
    write,
    title,
    readMoves,
    breaches,
  },
  pieces: { boxes: { tile: "box", home: "target", alike: true } },
  easier: "fewer pieces, moved singly",
  rules,
});
