// Labelled pieces that move at once, each with a home, and counted by the header.
import { definePuzzle, type Level, type ListedRules } from "fewest";

function rules(level: Level): ListedRules<{ ghosts: number[] }> {
  const pieces = level.pieces("ghosts");
  const steps = Array.from(level.cells, (_, cell) =>
    [..."WUDLR"]
      .map((way) => ({ way, to: way === "W" ? cell : level.step(cell, way) }))
      .filter(({ to }) => to >= 0 && !level.is(to, "wall")));
  return {
    start: { ghosts: pieces.map(({ cell }) => cell) },
    moves({ ghosts }, add) {
      const next = ghosts.map(() => -1);
      const choose = (i: number, name: string): void => {
        if (i === ghosts.length) return add(name, { ghosts: next });
        for (const { way, to } of steps[ghosts[i]]) {
          const other = ghosts.indexOf(to);
          if (next.includes(to) || other >= 0 && next[other] === ghosts[i]) {
            continue;
          }
          next[i] = to;
          choose(i + 1, name + way);
          next[i] = -1;
        }
      };
      choose(0, "");
    },
    won: ({ ghosts }) => ghosts.every((cell, i) => cell === pieces[i].home),
  };
}

export default definePuzzle({
  name: "halloween",
  about: {
    summary: "lead every ghost to its capital letter",
    rules: ["In a move, each ghost steps or waits (W). No two meet or swap."],
    example: "5 5 2\n#####\n#A#B#\n#   #\n#b#a#\n#####\n0 0 0\n",
  },
  format: {
    // deno-fmt-ignore
    legend: {
      " ": "floor", "#": "wall",
      a: "ghost", b: "ghost", c: "ghost", A: "home", B: "home", C: "home",
    },
    framing: "zeros",
    walled: true,
    connected: true,
    solvable: true,
    header: [[
      { name: "cols", symbol: "w", limits: [4, 16] },
      { name: "rows", symbol: "h", limits: [4, 16] },
      { name: "ghosts", symbol: "n", limits: [1, 3] },
    ]],
    breaches: (level) =>
      [...level.cells.keys()].filter((cell) =>
        [0, 1, 2, 3].every((i) =>
          !"#\0".includes(level.at(level.offset(cell, i >> 1, i & 1)))
        )
      ).map((cell) => ({ cell, reason: "a 2 × 2 square has no wall" })),
  },
  pieces: { ghosts: { tile: "ghost", home: "home", count: "ghosts" } },
  easier: "fewer pieces",
  rules,
});
