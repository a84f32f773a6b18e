// A walk whose rules throw in the third column, and whose caption does on the second row.
import { definePuzzle } from "fewest";

export default definePuzzle({
  name: "throwing",
  format: { legend: { ".": "floor", S: "start", G: "goal" } },
  rules: (level) => ({
    start: { cell: level.start },
    moves({ cell }, add) {
      if (cell === 2) throw new Error("a slip");
      for (const letter of "UDLR") {
        const next = level.step(cell, letter);
        if (next >= 0) add(letter, { cell: next });
      }
    },
    won: ({ cell }) => cell === level.goal,
  }),
  insight: {
    caption(level, { cell }) {
      if (cell >= level.cols) throw new Error("another slip");
      return "";
    },
  },
});
