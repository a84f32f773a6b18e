import { GridLevel, levelWith, refusingOthers } from "./level.ts";
import { checkKeys, describe, listed, quote } from "./text.ts";
import type {
  AnyState,
  Definition,
  Insight,
  Level,
  ListedRules,
  Puzzle,
  Rules,
  State,
  UnnamedState,
} from "./types.ts";
import { checkDefinition, HARMLESS, SHORTCUTS } from "./validate.ts";
import { cached } from "./workspace.ts";

/** A puzzle holds itself under this key, so a spread copy holds its original. */
const ORIGINAL = Symbol("original");
type Copy<T> = T & { [ORIGINAL]?: Puzzle };

const CAVEAT = "This is a variant with no statement of its own. What follows " +
  "is the original's, and some of it no longer holds.";

/**
 * Makes a puzzle that every function and command works on. By default a case is
 * `N M` and N rows, and a level that cannot be won prints `-1`. Throws a
 * `TypeError` that names any mistake in the definition.
 *
 * A copy of a puzzle with other rules, moves, options or format loses what was
 * written for the old ones: the tuned solver, the bounds and the explanations.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { definePuzzle, parseLevel, solve } from "fewest";
 *
 * const maze = definePuzzle({
 *   name: "maze",
 *   moves: "UDLR",
 *   format: { legend: { ".": "floor", "#": "wall", S: "start", G: "goal" } },
 *   rules: (level) => ({
 *     start: { cell: level.start },
 *     won: ({ cell }) => cell === level.goal,
 *     move({ cell }, letter) {
 *       const next = level.step(cell, letter);
 *       if (next < 0 || level.is(next, "wall")) return "the way is blocked";
 *       return { cell: next };
 *     },
 *   }),
 * });
 * assertEquals(solve(parseLevel(maze, ["S#G", "..."])).moves, 4);
 * ```
 */
export function definePuzzle<Options = object, S extends object = UnnamedState>(
  definition: Definition<Options, S>,
): Puzzle<Options>;
export function definePuzzle(definition: Copy<Definition>): Puzzle {
  const format = checkDefinition(definition);
  const { options = [], verified, easier, [ORIGINAL]: original } = definition;
  const defaults = Object.fromEntries(
    options.map(({ name, values }) => [name, values[0]]),
  );
  const puzzle: { -readonly [Part in keyof Puzzle]: Puzzle[Part] } = {
    ...definition,
    aliases: definition.aliases ?? [],
    format,
    moves: definition.moves ?? "",
    freeMoves: definition.freeMoves ?? "",
    noSolution: definition.noSolution ?? "-1",
    options: [...options],
    chosen: defaults,
    // Through the level, the user's options reach rules that a variant builds on.
    rules(level, given) {
      const chosen = { ...defaults, ...level.puzzle.chosen, ...given };
      const options = verified ? chosen : guardedOptions(definition, chosen);
      return definition.rules(level, options) as ReturnType<Puzzle["rules"]>;
    },
  };
  const isSame = original && isSameGame(definition, original);
  if (original && !isSame) {
    for (const part of Object.keys(SHORTCUTS) as (keyof Puzzle)[]) {
      if (puzzle[part] === original[part]) delete puzzle[part];
    }
    if (original.insight && puzzle.insight === original.insight) {
      puzzle.insight = borrowedInsight(original);
    }
    const { about } = original;
    if (about && puzzle.about === about && about.rules[0] !== CAVEAT) {
      puzzle.about = { ...about, rules: [CAVEAT, ...about.rules] };
    }
  }
  // A copy has its original's kinds in `interchangeable` already, or else has lost them,
  // unless it makes a promise of its own about them.
  const hasSamePieces = puzzle.pieces === original?.pieces;
  const ownsKinds = !hasSamePieces || typeof easier === "string";
  for (const [part, { alike }] of Object.entries(puzzle.pieces ?? {})) {
    const lists = puzzle.interchangeable ?? [];
    if (!ownsKinds || !alike || lists.includes(part)) continue;
    puzzle.interchangeable = [...lists, part];
  }
  const inherits = isSame && hasSamePieces && !("easier" in definition);
  return stamped(puzzle, verified, inherits ? original.easier : easier);
}

/** Asking for an option that was never declared is an error, and not `undefined`. */
function guardedOptions(definition: Definition, chosen: object): object {
  const { name, options = [], misreadings = [] } = definition;
  return refusingOthers(chosen, (key) => {
    const forms = misreadings.flatMap((one) => [one, ...one.forms ?? []]);
    if (forms.some((form) => key in (form.options ?? {}))) return;
    const known = listed(options.map(({ name }) => name));
    return `${name} has no option ${quote(key)}; it declares ${known}`;
  });
}

/**
 * Two parts are hidden from a spread. No test has seen a copy, so it is not `verified`;
 * and a copy that repeats the promise in `easier` must be seen to have made it itself.
 */
function stamped(
  puzzle: Copy<Puzzle>,
  verified: unknown,
  easier: unknown,
): Puzzle {
  puzzle[ORIGINAL] = puzzle;
  const hidden = { enumerable: false, writable: true };
  return Object.defineProperties(puzzle, {
    verified: { ...hidden, value: verified },
    easier: { ...hidden, value: easier },
  });
}

function isSameGame(copy: object, original: object): boolean {
  return Object.keys({ ...original, ...copy }).every((part) =>
    part in HARMLESS ||
    Reflect.get(copy, part) === Reflect.get(original, part)
  );
}

/** An original's hints, for those of a variant's states that have its parts. */
function borrowedInsight(original: Puzzle): Insight {
  const { explain: _, ...hints } = original.insight!;
  let model: State | undefined;
  const fits = (level: Level, state: State): boolean =>
    Object.entries(model ??= original.rules(level).start)
      .every(([part, value]) => typeof state[part] === typeof value);
  type Hint = (level: Level, state: State, options: object) => unknown;
  const borrowed = (hint: Hint): Hint => (level, state, options) =>
    fits(level, state) ? hint(level, state, options) : undefined;
  return Object.fromEntries(
    Object.entries(hints).map(([name, hint]) => [name, borrowed(hint)]),
  );
}

const redefined = cached((copy: Puzzle): Puzzle => definePuzzle(copy));

/** The puzzle, put through `definePuzzle` now if it was spread without. */
export function defined(given: Puzzle<unknown>): Puzzle {
  const puzzle = given as Copy<Puzzle>;
  if (!(puzzle instanceof Object && "rules" in puzzle && "format" in puzzle)) {
    throw new TypeError(`expected a puzzle, not ${describe(puzzle)}`);
  }
  return puzzle[ORIGINAL] === puzzle ? puzzle : redefined(puzzle);
}

/**
 * A puzzle's rules for a level, to build a variant on or to search by hand. They
 * follow the options that the user chose, unless others are given.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, definePuzzle, parseLevel, rulesOf, solve } from "fewest";
 *
 * const hurried = definePuzzle({
 *   ...dating,
 *   rules: (level) => ({ ...rulesOf(dating, level), limit: 1 }),
 * });
 * const level = parseLevel(hurried, "Y.G", { period: 2 });
 * assertEquals(solve(level).moves, null);
 * ```
 */
export function rulesOf<S extends object = AnyState, Options = object>(
  puzzle: Puzzle<Options>,
  level: Level,
  options?: NoInfer<Options>,
): Rules<S> & ListedRules<S> {
  const { rules } = defined(puzzle);
  return rules(checkedLevel("rulesOf", level), options as object | undefined);
}

/** The parts of a puzzle that solving does without, which say nothing of its game. */
export type Tools<Options, S extends object> = Omit<
  Definition<Options, S>,
  "name" | "format" | "moves" | "freeMoves" | "costs" | "options" | "rules"
>;

/**
 * Completes one of the five with the parts that only tools use, which a judge's call
 * never loads. Every entry point does so before any other code can see the puzzle.
 */
export function withTools<Options, S extends object>(
  puzzle: Puzzle<Options>,
  parts: Tools<Options, S>,
): Puzzle<Options> {
  return Object.assign(puzzle, parts);
}

/** The same puzzle under these rule options. All its levels are played by them. */
export function withOptions(puzzle: Puzzle, options: object): Puzzle {
  const changes = Object.entries(options).filter(([name, value]) =>
    value !== undefined && value !== puzzle.chosen[name]
  );
  if (changes.length === 0) return puzzle;
  const chosen = { ...puzzle.chosen, ...Object.fromEntries(changes) };
  return stamped({ ...puzzle, chosen }, puzzle.verified, puzzle.easier);
}

/**
 * Checks the options of a call of the library, which are the puzzle's rule options
 * and the caller's `own`, and gives the puzzle under them.
 */
export function puzzleFor(
  caller: string,
  given: Puzzle<unknown>,
  options: object,
  own: readonly string[],
): Puzzle {
  const puzzle = defined(given);
  if (typeof options !== "object" || !options || Array.isArray(options)) {
    const isGuess = typeof options === "function" && own.includes("heuristic");
    const given = describe(options) +
      (isGuess ? "; write { heuristic: yours }" : "");
    throw new TypeError(`${caller} takes an object of options, not ${given}`);
  }
  checkKeys(caller, options, [...own, ...Object.keys(puzzle.chosen)]);
  const values = options as Record<string, unknown>;
  const chosen: Record<string, unknown> = {};
  for (const { name, values: choices } of puzzle.options) {
    if (own.includes(name)) continue;
    const value = chosen[name] = values[name];
    if (value === undefined || choices.includes(value as string)) continue;
    const wanted = choices.map(describe).join(" or ");
    throw new TypeError(`${name} must be ${wanted}`);
  }
  for (const name of ["maxStates", "budget"]) {
    const value = values[name] ?? 0;
    if (typeof value === "number" && value >= 0) continue;
    throw new TypeError(`${name} must be a number from 0, not ${value}`);
  }
  return withOptions(puzzle, chosen);
}

/** The same for a call that takes a level: it gives the level under the options. */
export function levelFor(
  caller: string,
  given: Level<unknown>,
  options: object,
  own: readonly string[],
): Level {
  const level = checkedLevel(caller, given);
  const puzzle = puzzleFor(caller, level.puzzle, options, own);
  return puzzle === level.puzzle ? level : levelWith(level, { puzzle });
}

/** Throws a `TypeError` that says how to get a level, unless this is one. */
export function checkedLevel(caller: string, level: unknown): Level {
  if (level instanceof GridLevel) return level;
  const isList = Array.isArray(level) && level[0] instanceof GridLevel;
  const advice = isList
    ? "a list of levels; pass one of them, such as levels[0]"
    : `${describe(level)}; parseLevel(puzzle, map) makes one`;
  throw new TypeError(`${caller} takes a level, not ${advice}`);
}
