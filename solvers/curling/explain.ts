import { Search, StateBudgetError } from "../engine/search.ts";
import { StateSpace } from "../engine/space.ts";
import { count } from "../engine/text.ts";
import type { Insight, Level, Solution } from "../engine/types.ts";
import { BLOCK, curlingRules, MAX_THROWS, type Stone } from "./rules.ts";

/** How far to search past the cap, to see whether it is the cap that hurts. */
const STATES_PAST_THE_CAP = 400_000;

function solveUncapped(level: Level): Solution | undefined {
  const space = new StateSpace(level, curlingRules(level, Infinity));
  try {
    return {
      moves: new Search(space, { maxStates: STATES_PAST_THE_CAP }).run() as
        | number
        | null,
    };
  } catch (error) {
    if (!(error instanceof StateBudgetError)) throw error;
  }
}

function whyUnsolvable(level: Level): string {
  const around = [0, 1, 2, 3].map((move) => level.neighbour(level.start, move));
  if (around.every((cell) => cell < 0 || level.cells[cell] === BLOCK)) {
    return "The stone cannot be thrown: on each side is a block or the edge.";
  }
  const found = solveUncapped(level);
  if (!found) {
    return `The ten-throw cap ends the game: no ${MAX_THROWS} throws reach the ` +
      "goal. More might, but there are too many ways to try.";
  }
  return found.moves === null
    ? "The goal is never reached: however many throws were allowed, the " +
      "stone would end up stuck or off the board."
    : `The ten-throw cap is the cause: the goal takes ${found.moves} throws.`;
}

export const insight: Insight<object, Stone> = {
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
};
