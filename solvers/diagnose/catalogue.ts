import { StateGraph } from "../analysis/graph.ts";
import { puzzleFor } from "../engine/define.ts";
import { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import { StateSpace } from "../engine/space.ts";
import { checkKeys, grouped } from "../engine/text.ts";
import type { Misreading, Mutation, Puzzle, State } from "../engine/types.ts";
import { Budget } from "../generate/budget.ts";
import { randomMaps, sampleOf } from "./maps.ts";
import { type Mutant, SEARCHED } from "./mutant.ts";
import { mapMisreadings, moveMisreadings } from "./rule_faults.ts";
import {
  forgetting,
  forgettingPlayer,
  searchMisreadings,
} from "./search_faults.ts";

/** A misreading in words. */
export type MisreadingText = Pick<Misreading, "name" | "belief" | "truth">;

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
  const [random, budget] = [new Random(0), new Budget().part(EFFORT.small)];
  const levels = randomMaps(puzzle, random, budget, {
    count: 10,
    sides: [4, 8],
  });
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
    ...forgettingPlayer(puzzle),
    ...moveMisreadings(puzzle),
    ...mapMisreadings(puzzle),
    ...searchMisreadings(puzzle),
  ].filter((misreading, index, all) =>
    all.findIndex(({ name }) => name === misreading.name) === index &&
    !isChosen(puzzle, misreading)
  );
}

/** A mutant of each form, with the usual variant and, by default, number. */
export function mutantsOf(
  misreading: Misreading,
  number: number | undefined = misreading.limit?.usual,
): Mutant[] {
  const { forms = [{}], limit } = misreading;
  return forms.map((form: Mutation) => ({
    misreadings: [misreading],
    mutations: [{ ...misreading, ...form, ...limit?.at(number!) }],
    variant: {},
  }));
}

/** `range` is where its number lies, if it has one. */
export function textOf(
  { name, belief, truth, limit }: Misreading,
  [least, most]: readonly number[] = [limit?.usual ?? 0],
): MisreadingText {
  const number = most === undefined || least === most
    ? grouped(least)
    : `${grouped(least)} to ${grouped(most)}`;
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
  options?: NoInfer<Options>,
): MisreadingText[];
export function misreadingsOf(
  puzzle: Puzzle,
  options: object = {},
): MisreadingText[] {
  return catalogueOf(puzzleFor("misreadingsOf", puzzle, options, [])).map((
    misreading,
  ) => textOf(misreading));
}
