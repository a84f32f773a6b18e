// Moves that belong to cells: a press switches a light and its four neighbours.
import { definePuzzle } from "fewest";

export default definePuzzle({
  name: "lights-out",
  about: { summary: "put every light out", rules: [] },
  format: { legend: { ".": "floor", o: "light" } },
  pieces: { lit: "light" },
  rules: (level) => ({
    start: { lit: level.cellsOf("light") },
    moves({ lit }, add) {
      const cells = [...level.cells.keys()];
      for (const cell of cells) {
        const switched = [
          cell,
          ...[..."UDLR"].map((way) => level.step(cell, way)),
        ];
        const next = cells.filter((one) =>
          lit.includes(one) !== switched.includes(one)
        );
        add(`p${cell}`, { lit: next }, cell);
      }
    },
    won: ({ lit }) => lit.length === 0,
  }),
});
