// Lists a puzzle's misreadings, and defines the general mistakes in a search and in
// what is done with its answers.
import { StateGraph } from "../analysis/graph.ts";
import { puzzleFor } from "../engine/define.ts";
import { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import { StateSpace } from "../engine/space.ts";
import { checkKeys, grouped, kebabCase, quote } from "../engine/text.ts";
import type {
  Misreading,
  Mutation,
  Puzzle,
  RuleOptions,
  State,
} from "../engine/types.ts";
import { Budget } from "../generate/budget.ts";
import { MapSource, sampleOf } from "./maps.ts";
import { ruleMisreadings } from "./rule_faults.ts";

/** A misreading in words. */
export type MisreadingText = Pick<Misreading, "name" | "belief" | "truth">;

/** The parts of a mutation that act before there is an answer. */
export const SEARCHED = [
  "rules",
  "options",
  "moves",
  "cells",
  "map",
  "key",
  "search",
  "queue",
  "minimises",
] as const;

const ACTIONS = [...SEARCHED, "answer", "file", "noSolution", "forms", "limit"];
const PARTS = [...ACTIONS, "name", "belief", "truth", "witness", "ordered"];

function validate({ name: puzzle }: Puzzle, misreading: Misreading): void {
  const { name, belief, truth } = misreading ?? {};
  const owner = `${puzzle}: the misreading ${name ?? "without a name"}`;
  if (![name, belief, truth].every((text) => typeof text === "string")) {
    throw new TypeError(`${owner} needs a name, a belief and a truth`);
  }
  if (!/^[a-z\d]+(-[a-z\d]+)*$/.test(name)) {
    throw new TypeError(`${owner} needs a name in kebab case`);
  }
  checkKeys(owner, misreading, PARTS);
  if (ACTIONS.some((part) => part in misreading)) return;
  throw new TypeError(`${owner} needs one of ${ACTIONS.join(", ")}`);
}

/** The first states of a few maps, which show what parts a state can have. */
function someStates(puzzle: Puzzle): State[] {
  const source = new MapSource(puzzle, new Random(0), new Budget());
  const levels = source.part(EFFORT.small).drawMany(10, [4, 8]);
  return [...sampleOf(puzzle), ...levels].flatMap((level) => {
    const graph = new StateGraph(new StateSpace(level));
    while (graph.size < 100 && graph.grow());
    return [...graph.states()];
  });
}

/** Whether the misreading is the very reading that the rule options choose. */
function isChosen({ chosen }: Puzzle, misreading: Misreading): boolean {
  return misreading.options !== undefined &&
    ACTIONS.every((part) => part === "options" || !(part in misreading)) &&
    Object.entries(misreading.options)
      .every(([name, value]) => chosen[name] === value);
}

/** A puzzle's own misreadings, and then the general ones with other names. */
export function catalogueOf(puzzle: Puzzle): Misreading[] {
  const own = puzzle.misreadings ?? [];
  for (const misreading of own) validate(puzzle, misreading);
  return [
    ...own,
    ...forgetting(someStates(puzzle)),
    ...ruleMisreadings(puzzle),
    ...costMisreadings(puzzle),
    ...OF_ANY_PUZZLE,
    NOT_RESET,
    sayingInstead(puzzle, puzzle.noSolution === "-1" ? "0" : "-1"),
  ].filter((misreading, index, all) =>
    all.findIndex(({ name }) => name === misreading.name) === index &&
    !isChosen(puzzle, misreading)
  );
}

/** Each form of a misreading, whole. `number` fills in its limit, if it has one. */
export function formsOf(misreading: Misreading, number?: number): Misreading[] {
  const { forms = [{}], limit } = misreading;
  const limited = limit?.at(number ?? limit.usual);
  return forms.map((form) => ({ ...misreading, ...form, ...limited }));
}

/** `range` is where its number lies, if it has one. */
export function textOf(
  { name, belief, truth, limit }: Misreading,
  range: readonly number[] = [limit?.usual ?? 0],
): MisreadingText {
  const number = [...new Set(range)].map(grouped).join(" to ");
  return { name, belief: belief.replace("{limit}", number), truth };
}

/**
 * Every misreading that a diagnosis considers: the puzzle's own, and then the
 * general ones, some of which may do no harm in this puzzle.
 *
 * @example
 * ```ts
 * import { assert } from "@std/assert";
 * import { dating } from "fewest";
 * import { misreadingsOf } from "fewest/testing";
 *
 * assert(misreadingsOf(dating).some(({ name }) => name === "may-wait"));
 * ```
 */
export function misreadingsOf<Options = object>(
  puzzle: Puzzle<Options>,
  options: RuleOptions<Options> = {},
): MisreadingText[] {
  const chosen = puzzleFor("misreadingsOf", puzzle, options, []);
  return catalogueOf(chosen).map((misreading) => textOf(misreading));
}

/** Beside these two forms, it is also shown by running wrong cases again alone. */
export const NOT_RESET: Misreading = {
  name: "not-reset",
  belief: "each case began with something left from the one before",
  truth: "Every case stands alone: read all of it, and reset the visited " +
    "set, the queue, the map, the counters and the best answer.",
  forms: [
    carrying((last, own) => own ?? last),
    carrying((last, own) => Math.min(own ?? last, last)),
  ],
};

/** Each answer is joined with the one that was printed before it. */
function carrying(
  join: (last: number, own: number | null) => number,
): Mutation {
  const file: Mutation["file"] = (answers) => {
    let last: number | null = null;
    return answers.map((own) => last = last === null ? own : join(last, own));
  };
  return { file };
}

/** A program that is right but for its words for no solution. */
export function sayingInstead(puzzle: Puzzle, noSolution: string): Misreading {
  return {
    name: "other-words-for-no-solution",
    belief: `no solution were written ${quote(noSolution)}`,
    truth: `For a level that cannot be won, print: ${puzzle.noSolution}`,
    noSolution,
  };
}

/** `states` are some that the puzzle reaches, to learn their parts from. */
function forgetting(states: readonly State[]): Misreading[] {
  const parts = [...new Set(states.flatMap(Object.keys))]
    .filter((part) => part !== "cell");
  if (parts.length === 0 || !("cell" in states[0])) return [];
  const truth =
    `A state is the cell together with "${parts.join('" and "')}", ` +
    "and the visited set must tell all states apart.";
  const found: Misreading[] = [{
    name: "visited-by-cell",
    belief: "a cell were never worth reaching twice",
    truth,
    key: (state) => state.cell,
    forms: [{}, { search: "improving" }],
  }];
  for (const part of parts) {
    // With only one part, forgetting it is the same as `visited-by-cell`.
    if (parts.length > 1) {
      found.push({
        name: `forgets-${kebabCase(part)}`,
        belief: `states were the same whatever their "${part}"`,
        truth,
        key: (state) => ({ ...state, [part]: 0 }),
      });
    }
    const lengths = states.map((state) => (state[part] as string)?.length);
    if (!lengths.includes(0)) continue;
    found.push({
      name: `counts-${kebabCase(part)}`,
      belief: `only the number of "${part}" mattered, and not which they are`,
      truth,
      key: (state) => ({ ...state, [part]: state[part]?.length }),
    });
  }
  return found;
}

function costMisreadings({ costs }: Puzzle): Misreading[] {
  const order = costs?.join(", and among those the fewest ");
  return costs?.map((cost) => ({
    name: `only-${kebabCase(cost)}-count`,
    belief: `any way with the fewest ${cost} would do`,
    truth: `The best way has the fewest ${order}.`,
    minimises: cost,
  })) ?? [{
    name: "costs-ignored",
    belief: "every move cost 1",
    truth: "The answer is the least total cost, and moves differ in cost.",
    rules: () => ({ cost: () => 1 }),
  }];
}

/** Mistakes in the search, and in what is done with its answers, whatever the puzzle. */
const OF_ANY_PUZZLE: readonly Misreading[] = [{
  name: "first-found",
  belief: "the first way that a depth-first search finds were the best",
  truth: "The answer is the least of all ways, and depth first finds long " +
    "ones early.",
  search: "first-found",
}, {
  name: "depth-first",
  belief: "a depth-first search reached each state by its shortest way",
  truth: "Only a breadth-first search may leave a state marked for good.",
  search: "depth-first",
}, {
  name: "plain-queue",
  belief: "the way with the fewest moves were also the cheapest",
  truth: "Moves differ in cost, so states must leave the queue cheapest " +
    "first.",
  search: "breadth-first",
}, {
  name: "one-too-many",
  belief: "every way took one move more than it does",
  truth: "The count is 0 at the start, and the winning move is the last.",
  answer: (moves) => moves === null ? null : moves + 1,
}, {
  name: "one-too-few",
  belief: "every way took one move fewer than it does",
  truth: "The first move and the winning move both count.",
  answer: (moves) => moves === null ? null : moves - 1,
}, {
  name: "small-infinity",
  belief: "no answer could be above {limit}",
  truth: "Answers can be longer: look for a small infinity, or a cap on " +
    "the depth.",
  limit: {
    range: [1, 2 ** 24],
    usual: 255,
    at: (most) => ({ answer: (moves) => moves! > most ? null : moves }),
  },
}, {
  name: "answer-capped",
  belief: "every answer above {limit} were that number",
  truth:
    "Answers can be longer: look at the value that the minimum starts from.",
  limit: {
    range: [2, 2 ** 24],
    usual: 255,
    at: (most) => ({ answer: (moves) => moves && Math.min(moves, most) }),
  },
}, {
  name: "answer-within-the-map",
  belief: "no answer could be above a bound made from the map's size",
  truth: "A way may wind, and return to a cell, so the map's size is no bound.",
  forms: [
    (rows: number, cols: number) => rows * cols,
    (rows: number, cols: number) => rows * cols - 1,
    (rows: number, cols: number) => rows + cols,
  ].map((bound) => ({
    answer: (moves, { rows, cols }) =>
      moves! > bound(rows, cols) ? null : moves,
  })),
}, {
  name: "counts-in-a-byte",
  belief: "an answer fitted in one byte",
  truth: "Answers can be above 255, so distances need a wider type.",
  forms: [0, 128].map((below) => ({
    answer: (moves) => moves === null ? null : (moves + below) % 256 - below,
  })),
}, {
  name: "small-queue",
  belief: "a search never met more than {limit} states",
  truth: "The queue must have room for every state, not only every cell.",
  limit: {
    range: [20, 2 ** 20],
    usual: 10_000,
    // Programs count their states in slightly different ways.
    within: 0.5,
    at: (queue) => ({ queue }),
  },
}, {
  name: "first-case-only",
  belief: "a file held only one case",
  truth: "A file holds many cases, and each needs an answer.",
  file: (answers) => answers.slice(0, 1),
}, {
  name: "last-case-dropped",
  belief: "a file's last case needed no answer",
  truth: "Every case needs an answer: look at how the loop over cases ends.",
  file: (answers) => answers.slice(0, -1),
}, {
  name: "stops-at-no-solution",
  belief: "a case with no solution ended the file",
  truth: "Every case needs an answer: look for a return or a break.",
  file: (answers) => answers.slice(0, answers.indexOf(null) + 1 || Infinity),
}];
