// Peg solitaire, in which several moves may belong to one cell.
import { definePuzzle } from "fewest";

export default definePuzzle({
  name: "pegs",
  about: { summary: "jump pegs until one is left", rules: [] },
  format: { legend: { ".": "floor", o: "ball" } },
  pieces: { pegs: "ball" },
  rules: (level) => ({
    start: { pegs: level.cellsOf("ball") },
    moves({ pegs }, add) {
      for (const peg of pegs) {
        for (const way of "UDLR") {
          const over = level.step(peg, way);
          const to = pegs.includes(over) ? level.step(over, way) : -1;
          if (to < 0 || pegs.includes(to)) continue;
          const left = pegs.filter((one) => one !== peg && one !== over);
          const next = [...left, to].sort((a, b) => a - b);
          add(`${peg}${way}`, { pegs: next }, peg);
        }
      }
    },
    won: ({ pegs }) => pegs.length === 1,
  }),
});
