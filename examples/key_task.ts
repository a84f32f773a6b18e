// Cells that differ by case, any number of exits, and a sentence for an answer.
import { definePuzzle, type Level, type Rules } from "fewest";

/** `keys` is the letters of the keys held, in order. */
type Student = { cell: number; keys: string };

function rules(level: Level): Rules<Student> {
  return {
    start: { cell: level.start, keys: "" },
    move({ cell: from, keys }, letter) {
      const cell = level.step(from, letter);
      const found = level.at(cell);
      if (cell < 0 || found === "#") return "the way is blocked";
      if ("BYRG".includes(found) && !keys.includes(found.toLowerCase())) {
        return "the door is locked";
      }
      if (!"byrg".includes(found) || keys.includes(found)) {
        return { cell, keys };
      }
      return { cell, keys: [...keys, found].sort().join("") };
    },
    won: ({ cell }) => level.is(cell, "goal"),
  };
}

export default definePuzzle({
  name: "key-task",
  moves: "UDLR",
  answer: (moves) => `Escape possible in ${moves} steps.`,
  noSolution: "The poor student is trapped!",
  about: {
    origin: "Central Europe 2007, The Key Task",
    summary: "collect keys to open doors, and reach any exit",
    rules: ["A move is one step. A key is kept for good, and opens its doors."],
    example: "3 7\n*.#.b#X\n..Y..B.\n#y#..#.\n\n1 3\n*RX\n\n0 0\n",
  },
  format: {
    // deno-fmt-ignore
    legend: {
      ".": "floor", "#": "wall", "*": "start", X: "goal",
      B: "blue door", Y: "yellow door", R: "red door", G: "green door",
      b: "blue key", y: "yellow key", r: "red key", g: "green key",
    },
    names: { goal: "exit" },
    counts: { goal: [0, Infinity] },
    framing: "zeros",
    blankLine: "after",
    header: [[
      { name: "rows", symbol: "R", limits: [1, 100] },
      { name: "cols", symbol: "C", limits: [1, 100] },
    ]],
  },
  insight: {
    scene: (level, { keys }) => ({
      cleared: [...level.cells.keys()].filter((c) =>
        keys.includes(level.at(c))
      ),
    }),
  },
  rules,
  // The same walk with every door open.
  easier: (level) => ({
    of: ({ cell }) => ({ cell }),
    move({ cell: from }, letter) {
      const cell = level.step(from, letter);
      return cell < 0 || level.is(cell, "wall")
        ? "the way is blocked"
        : { cell };
    },
    won: ({ cell }) => level.is(cell, "goal"),
  }),
});
