// No player, pieces on several cells, and moves that the state lists.
import { definePuzzle, type Level, type ListedRules } from "fewest";

const SIDE = 6;
const NAMES = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** A state has the first cell of each car. */
function rules(level: Level): ListedRules<{ cars: number[] }> {
  const pieces = level.pieces("cars");
  const walls = Array.from(level.cells, (_, cell) => level.is(cell, "wall"));
  // `step` leads along a car, `span` to its last cell, and its lane runs from `first`.
  const lanes = pieces.map(({ label, cell, cells }) => {
    const step = cells[1] - cell, span = cells.at(-1)! - cell;
    const first = step === 1 ? cell - cell % SIDE : cell % SIDE;
    const names = (sign: string): string[] =>
      [..."012345"].map((n) => label + sign + n);
    return {
      step,
      span,
      first,
      last: first + (SIDE - 1) * step,
      back: names("-"),
      on: names("+"),
    };
  });
  const taken = walls.slice();
  return {
    start: { cars: pieces.map(({ cell }) => cell) },
    moves({ cars }, add) {
      for (let cell = 0; cell < taken.length; cell++) taken[cell] = walls[cell];
      lanes.forEach(({ step, span }, i) => {
        for (let n = 0; n <= span; n += step) taken[cars[i] + n] = true;
      });
      const next = { cars: cars.slice() };
      lanes.forEach(({ step, span, first, last, back, on }, i) => {
        for (
          let to = cars[i] - step, n = 1;
          to >= first && !taken[to];
          to -= step
        ) {
          next.cars[i] = to;
          add(back[n++], next);
        }
        for (
          let to = cars[i] + span + step, n = 1;
          to <= last && !taken[to];
          to += step
        ) {
          next.cars[i] = to - span;
          add(on[n++], next);
        }
        next.cars[i] = cars[i];
      });
    },
    won: ({ cars }) => cars[0] === pieces[0].home,
  };
}

export default definePuzzle({
  name: "rush-hour",
  about: {
    summary: "slide the cars until the red one can leave",
    rules: [
      "A move slides one car any distance along its own lane, and is written " +
      "as in F+2 (right or down) or B-1. The red car A wins on reaching the " +
      "right edge.",
    ],
    input: "A board is one line of 36 cells, the six rows in turn. Numbers " +
      "before or after it are ignored. A car is two or three cells long.",
    example: "BB...CD..E.CDAAE.CD..E..F...GGF.HHH.\n",
  },
  format: {
    legend: {
      ".": "floor",
      x: "wall",
      ...Object.fromEntries(NAMES.map((name) => [name, "car"])),
    },
    spellings: { o: "." },
    header: [[{ name: "side", symbol: "side", limits: [SIDE, SIDE] }]],
    read(input) {
      const board = input.line().replace(/^[\d\s,;]+|[\d\s,;]+$/g, "");
      if (board.length !== SIDE * SIDE) {
        input.fail(`a board has 36 cells, not ${board.length}`);
      }
      return { rows: board.match(/.{6}/g)! };
    },
    write: (level) => level.toRows().join(""),
    flaws(level) {
      const [{ cell, cells }] = level.pieces("cars");
      const reason = "the red car A must lie across the board";
      return cells[1] === cell + 1 ? [] : [{ cell, reason }];
    },
  },
  pieces: {
    cars: { tile: "car", shape: ["##", "###", "#/#", "#/#/#"], exit: "R" },
  },
  rules,
});
