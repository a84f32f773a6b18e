// Walls between cells, and pieces that are given by coordinates.
import { definePuzzle, type Level, type ListedRules } from "fewest";

function rules(level: Level): ListedRules<{ robots: number[] }> {
  const pieces = level.pieces("robots");
  const ways = [..."UDLR"].map((way) => ({
    names: pieces.map(({ label }) => label + way),
    ahead: Array.from(
      level.cells,
      (_, cell) => level.hasWall(cell, way) ? -1 : level.step(cell, way),
    ),
  }));
  const taken = new Uint8Array(level.cells.length);
  return {
    start: { robots: pieces.map(({ cell }) => cell) },
    moves({ robots }, add) {
      const next = robots.slice();
      for (const robot of robots) taken[robot] = 1;
      for (let i = 0; i < robots.length; i++) {
        for (const { names, ahead } of ways) {
          while (ahead[next[i]] >= 0 && !taken[ahead[next[i]]]) {
            next[i] = ahead[next[i]];
          }
          if (next[i] !== robots[i]) add(names[i], { robots: next });
          next[i] = robots[i];
        }
      }
      for (const robot of robots) taken[robot] = 0;
    },
    won: ({ robots }) => robots[0] === pieces[0].home,
  };
}

export default definePuzzle({
  name: "ricochet",
  about: {
    summary: "stop the red robot on the target",
    rules: ["A move slides one robot until a wall or another robot stops it."],
    input: "A case is N K, N rows of digits, and the row and column of each " +
      "robot and the target. A digit adds walls: 1 north, 2 east, 4 south, 8 west.",
    example: "4 2\n9113\n8002\n8002\nc446\n1 1\n4 4\n1 3\n",
  },
  format: {
    legend: Object.fromEntries(
      [..."0123456789abcdef"].map((digit) => [digit, "floor"]),
    ),
    walls: { U: "13579bdf", R: "2367abef", D: "4567cdef", L: "89abcdef" },
    walled: true,
    header: [[
      { name: "side", symbol: "N", limits: [1, 16] },
      { name: "robots", symbol: "K", limits: [1, 5] },
    ]],
    read(input) {
      const [side, length] = input.numbers("side", "robots");
      const rows = input.rows(side, side);
      const robots = Array.from({ length }, () => input.cell());
      return { rows, data: { robots, target: [input.cell()] } };
    },
    write(level) {
      const robots = level.pieces("robots");
      const cells = [...robots.map(({ cell }) => cell), robots[0].home];
      return [`${level.rows} ${robots.length}`, ...level.toRows()]
        .concat(cells.map((cell) => level.coordinates(cell))).join("\n");
    },
  },
  pieces: {
    robots: {
      tile: "robot",
      count: "robots",
      goal: "target",
      alike: true,
      labels: "RGBYS",
      colours: ["red", "green", "blue", "gold", "silver"],
    },
  },
  // Other robots help the red one to stop, so here it is alone and may stop anywhere.
  easier: (level) => ({
    of: ({ robots }) => ({ cell: robots[0] }),
    moves({ cell: from }, add) {
      for (const way of "UDLR") {
        for (
          let cell = from;
          !level.hasWall(cell, way) && (cell = level.step(cell, way)) >= 0;
        ) {
          add(way, { cell });
        }
      }
    },
    won: ({ cell }) => [level.data.target].flat().includes(cell),
  }),
  rules,
});
