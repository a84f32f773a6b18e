// What only the tools need of Curling: its statement, estimates, explanations and maps.
import { withTools } from "../engine/define.ts";
import { lineSweeper, movesTo, neighbours } from "../engine/grid.ts";
import { EFFORT, Search, unlessTooLarge } from "../engine/search.ts";
import { StateSpace } from "../engine/space.ts";
import { count } from "../engine/text.ts";
import type { About, Family, Job, Level, Puzzle } from "../engine/types.ts";
import { placeEnds, scatter, sharedFamilies } from "../generate/families.ts";
import { climb, hardened } from "../generate/mutate.ts";
import { misreadings } from "./misreadings.ts";
import {
  BLOCK,
  curling as solvable,
  curlingRules,
  fewestThrows,
  MAX_THROWS,
  type Stone,
} from "./puzzle.ts";

const about: About = {
  origin: "POJ 3009, AOJ 1144",
  summary: "throw a stone that breaks the blocks it hits",
  rules: [
    "The stone must get to the goal in as few throws as possible. A throw " +
    "goes up, down, left or right, but not towards a block that is next to " +
    "the stone.",
    "The stone slides until it enters the goal, which wins, or leaves the " +
    "board, which loses, or hits a block. It then rests on the cell before " +
    "the block, and the block disappears. The start is a vacant cell like " +
    "any other.",
    "At most ten throws are allowed. A board that needs more has no " +
    "solution.",
  ],
  example: "4 2\n2 0 0 1\n0 0 3 0\n3 1\n2 1 3\n0 0\n",
};

// Explanations

/** How far to search past the cap, to see whether it is the cap that hurts. */
const STATES_PAST_THE_CAP = 2 * EFFORT.small;

function whyUnsolvable(level: Level): string {
  const around = neighbours(level, level.start);
  if (around.every((cell) => level.cells[cell] === BLOCK)) {
    return "The stone cannot be thrown: on each side is a block or the edge.";
  }
  const uncapped = new StateSpace(level, curlingRules(level, Infinity));
  const search = new Search(uncapped, { maxStates: STATES_PAST_THE_CAP });
  const throws = unlessTooLarge(() => search.run());
  if (throws === undefined) {
    return `The ten-throw cap ends the game: no ${MAX_THROWS} throws reach the ` +
      "goal. More might, but there are too many ways to try.";
  }
  return throws === null
    ? "The goal is never reached: however many throws were allowed, the " +
      "stone would end up stuck or off the board."
    : `The ten-throw cap is the cause: the goal takes ${throws} throws.`;
}

// Maps

/** A straight run: the start, a gap, `blocks` blocks if they fit, the goal. */
function drawDrill(job: Job, blocks: number): void {
  const { sketch, random } = job;
  const { rows, cols, cells, alphabet: { floor, wall } } = sketch;
  scatter(job);
  const across = rows === cols ? random.chance(0.5) : cols > rows;
  const length = Math.min(blocks + 3, across ? cols : rows);
  const step = across ? 1 : cols;
  const first = random.below(rows - (across ? 0 : length - 1)) * cols +
    random.below(cols - (across ? length - 1 : 0));
  const line = Array.from({ length }, (_, i) => first + i * step);
  if (random.chance(0.5)) line.reverse();
  line.forEach((cell, i) => cells[cell] = i < 2 ? floor : wall);
  sketch.place("start", line[0]);
  sketch.place("goal", line[length - 1]);
}

function exactly(throws: number, purpose: string): Family {
  const miss = (level: Level): number =>
    -Math.abs((fewestThrows(level, {}, throws + 1).moves ?? 0) - throws);
  return {
    purpose,
    reshape: ([rows, cols]) => [rows, Math.max(cols, Math.ceil(24 / rows))],
    draw(job) {
      drawDrill(job, throws - 1);
      return climb(job, miss, 0) === 0;
    },
  };
}

const shared = sharedFamilies({ thickness: 1, margin: 0, populate: placeEnds });

const families: Record<string, Family> = {
  ...shared,
  drill: {
    purpose: "a row of blocks to break one by one",
    draw: (job) => drawDrill(job, job.random.between(1, MAX_THROWS + 1)),
  },
  "ten-throws": exactly(MAX_THROWS, "exactly the most throws allowed"),
  "eleven-throws": exactly(MAX_THROWS + 1, "one throw too many"),
  hard: hardened(shared.random),
};

/** 1 + 4 + 4² + … + 4¹⁰, one for each string of throws. */
const MOST_STATES = (4 ** (MAX_THROWS + 1) - 1) / 3;

/** Curling 2.0 (POJ 3009): throw a stone that breaks the blocks it hits. */
export const curling: Puzzle = withTools<object, Stone>(solvable, {
  about,
  insight: {
    caption: (_, { broken, throws }) =>
      `${count(broken.length, "block")} broken, ` +
      `${count(Math.max(0, MAX_THROWS - throws), "throw")} left`,
    scene: (_, state) => ({ cleared: state.broken }),
    panel(_, state) {
      const order = state.broken.length;
      return { title: order ? `after throw ${order}` : "at the start", order };
    },
    explain: (level, { moves }) => ({
      reasons: moves === null ? [whyUnsolvable(level)] : [],
    }),
  },
  generator: { densest: 0.6, knobs: {}, families },
  misreadings,
  /** The throws left if the stone could stop at any block or pass through it. */
  heuristic(level) {
    const line = lineSweeper(level, () => false);
    const before = (cell: number): number[] =>
      [0, 1, 2, 3].filter((way) =>
        cell === level.goal || level.is(level.neighbour(cell, way), "wall")
      ).flatMap((way) => line(cell, way ^ 1));
    const throwsLeft = movesTo(level.goal, before);
    return ({ cell, throws }) =>
      throws + throwsLeft(cell) > MAX_THROWS ? Infinity : throwsLeft(cell);
  },
  stateCount: () => MOST_STATES,
});
