import { byRule, changingMoves, type Tried } from "../diagnose/mutations.ts";
import { manhattan } from "../engine/grid.ts";
import type { Misreading, Mutation } from "../engine/types.ts";
import { MAX_THROWS, NO_ROOM, OFF_THE_BOARD, type Stone } from "./puzzle.ts";

const BREAKS = "The stone rests on the cell before the block that it hits, " +
  "and that block is gone for good.";
const ADJACENT = "A throw cannot start towards an adjacent block.";

/** Changes a throw that hits a block, given the cell of that block. */
function onHit(
  change: (next: Stone, block: number, move: Tried<Stone>) => Stone | string,
): Mutation<Stone> {
  return changingMoves((move) => {
    const { level, next, letter } = move;
    return typeof next !== "string" && next.cell !== level.goal &&
      change(next, level.step(next.cell, letter), move);
  });
}

function breaking(stone: Stone, block: number): Stone {
  return { ...stone, broken: [...stone.broken, block].sort((a, b) => a - b) };
}

/** The stone after a throw that takes it to a cell, and breaks nothing. */
function thrown(from: Stone, cell: number): Stone {
  return { ...from, cell, throws: from.throws + 1 };
}

function allowing(most: number): Mutation<Stone> {
  return {
    rules: ({ start }) => ({ start: { ...start, throws: MAX_THROWS - most } }),
  };
}

/** One board for the whole search, on which a broken block stays broken. */
const oneBoard: Mutation<Stone>["rules"] = (usual) => {
  let broken: readonly number[] = [];
  return {
    move(stone, letter, route) {
      const next = usual.move({ ...stone, broken }, letter, route);
      if (typeof next !== "string") broken = next.broken;
      return next;
    },
  };
};

/** A row that takes so many throws. */
function drill(throws: number): string {
  return `${throws + 2} 1\n2 0 ${"1 ".repeat(throws - 1)}3\n`;
}

export const misreadings: Misreading<Stone>[] = byRule<Stone>({
  "At most ten throws are allowed, and exactly ten is fine.": [{
    name: "nine-throws",
    belief: "at most nine throws were allowed",
    answer: (moves) => moves === MAX_THROWS ? null : moves,
    witness: `${drill(10)}0 0\n`,
  }, {
    name: "eleven-throws",
    belief: "an eleventh throw were allowed",
    ...allowing(11),
    witness: `${drill(11)}0 0\n`,
  }, {
    name: "twelve-throws",
    belief: "twelve throws were allowed",
    ...allowing(12),
    witness: `${drill(12)}0 0\n`,
  }, {
    name: "no-cap",
    belief: "any number of throws were allowed",
    ...allowing(1000),
    witness: `${drill(13)}${drill(18)}0 0\n`,
  }],
  [BREAKS]: [{
    name: "blocks-stay",
    belief: "a block stayed after it is hit",
    ...onHit((next) => ({ ...next, broken: [] })),
  }, {
    name: "blocks-return",
    belief: "a broken block came back after the next throw",
    ...onHit((next, block) => ({ ...next, broken: [block] })),
  }, {
    name: "rests-on-the-block",
    belief: "the stone took the place of the block that it hits",
    ...onHit((next, cell) => ({ ...next, cell })),
  }, {
    name: "slides-on-after-a-hit",
    belief: "the stone slid on through the blocks that it breaks",
    ...onHit((_, __, { level, from, letter }) => {
      let cell = from.cell;
      while (cell >= 0 && cell !== level.goal) cell = level.step(cell, letter);
      return cell < 0 ? OFF_THE_BOARD : thrown(from, cell);
    }),
  }],
  "Each line of play has its own board: put a block back when the search turns back.":
    [{
      name: "blocks-not-restored",
      belief:
        "a block that one line of play breaks were gone in all the others",
      ordered: true,
      rules: oneBoard,
      forms: [{ search: "backtracking", key: () => undefined }, {
        key: () => undefined,
      }, { key: (stone) => stone.cell }],
    }],
  [ADJACENT]: [{
    name: "breaks-an-adjacent-block",
    belief: "a throw at an adjacent block broke it",
    ...changingMoves<Stone>(({ level, from, letter, next }) =>
      next === NO_ROOM &&
      breaking(thrown(from, from.cell), level.step(from.cell, letter))
    ),
  }, {
    name: "passes-an-adjacent-block",
    belief: "a throw passed through an adjacent block",
    ...changingMoves<Stone>(({ level, from, letter, next, usual, route }) => {
      if (next !== NO_ROOM) return false;
      const block = level.step(from.cell, letter);
      const beyond = usual.move(breaking(from, block), letter, route);
      if (typeof beyond === "string") return beyond;
      return { ...beyond, broken: beyond.broken.filter((at) => at !== block) };
    }),
  }],
  [`${ADJACENT} An adjacent goal wins.`]: [{
    name: "first-cell-skipped",
    belief: "a throw passed over the adjacent cell without looking at it",
    forms: [true, false].map((isChecked) =>
      changingMoves<Stone>(({ level, from, letter, next, usual, route }) => {
        const cell = level.step(from.cell, letter);
        if (cell < 0 || isChecked && next === NO_ROOM) return false;
        const beyond = usual.move({ ...from, cell }, letter, route);
        return beyond === NO_ROOM
          ? breaking(thrown(from, cell), level.step(cell, letter))
          : beyond;
      })
    ),
  }],
  "A stone that leaves the board is lost.": [{
    name: "edge-stops",
    belief: "the edge of the board stopped the stone",
    ...changingMoves<Stone>(({ from, route, next }) =>
      next === OFF_THE_BOARD && route.length > 0 && thrown(from, route.at(-1)!)
    ),
  }],
  "The stone wins as soon as it enters the goal.": [{
    name: "must-rest-on-the-goal",
    belief: "the stone had to be stopped on the goal by a block",
    map: () => ({ goal: -1 }),
    rules: (_, level) => ({ won: ({ cell }) => level.is(cell, "goal") }),
  }],
  "Only an adjacent block rules out a throw.": [{
    name: "adjacent-goal-blocks",
    belief: "a throw could not start towards an adjacent goal",
    ...changingMoves<Stone>(({ level, from, letter }) =>
      level.step(from.cell, letter) === level.goal && "the goal is adjacent"
    ),
  }],
  "Once the stone has left it, the start is a vacant cell.": [{
    name: "start-blocks",
    belief: "the start were not a vacant cell",
    forms: [
      { cells: { 2: "1" } },
      changingMoves<Stone>(({ level, route }) =>
        route.includes(level.start) && "it cannot cross the start"
      ),
      changingMoves<Stone>(({ level, from, letter }) =>
        level.step(from.cell, letter) === level.start && "the start is adjacent"
      ),
      changingMoves<Stone>(({ level, from, route }) => {
        const index = route.indexOf(level.start);
        if (index === 0) return "the start is adjacent";
        return index > 0 && thrown(from, route[index - 1]);
      }),
    ],
  }],
  "The board changes with every throw, so the stone may need to rest on a cell again.":
    [{
      name: "visited-by-cell",
      belief: "a cell were never worth reaching twice",
      key: (stone) => stone.cell,
      forms: [{}, { search: "backtracking" }, { search: "depth-first" }, {
        search: "improving",
      }],
    }],
  "A state is the stone's cell together with the blocks that are gone.": [{
    name: "forgets-broken",
    belief:
      "two boards were the same after as many throws, whichever blocks are gone",
    key: ({ cell, throws }) => ({ cell, throws }),
  }],
  "A move is one throw, however far the stone slides.": [{
    name: "counts-cells",
    belief: "each cell of a slide were a move",
    rules: (_, level) => ({
      cost: (from, _, to) => manhattan(level, from.cell, to.cell),
    }),
  }],
});
