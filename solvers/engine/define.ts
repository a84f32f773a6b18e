import { GridLevel, levelWith, refusingOthers } from "./level.ts";
import { checkKeys, describe, quote } from "./text.ts";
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
import { checkDefinition, checkKinds, completeFormat } from "./validate.ts";

/** A puzzle holds itself under this key, so a spread copy holds its original. */
const ORIGINAL = Symbol("original");
type Copy<T> = T & { [ORIGINAL]?: Puzzle };

/** What is true only of the game that it was written for. */
const SHORTCUTS = [
  "interchangeable",
  "visited",
  "lowerBound",
  "heuristic",
  "backwards",
  "stateCount",
  "solve",
  "count",
  "misreadings",
] as const;

/**
 * What a copy may change and still be the same game. Any part that is not listed
 * here, today's or a later one, makes the copy lose its original's shortcuts.
 */
const HARMLESS: readonly string[] = [
  "name",
  "aliases",
  "noSolution",
  "answer",
  "pathIn",
  "caseOutput",
  "about",
  "judge",
  "pieces",
  "art",
  "insight",
  "generator",
  "verified",
  "easier",
  ...SHORTCUTS,
];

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
  checkDefinition(definition);
  const { name, options = [], [ORIGINAL]: original } = definition;
  const defaults = Object.fromEntries(
    Array.from(options, ({ name, values }) => [name, values[0]]),
  );
  const puzzle: { -readonly [Part in keyof Puzzle]: Puzzle[Part] } = {
    ...definition,
    aliases: definition.aliases ?? [],
    format: completeFormat(name, definition.format),
    moves: definition.moves ?? "",
    freeMoves: definition.freeMoves ?? "",
    noSolution: definition.noSolution ?? "-1",
    options: [...options],
    chosen: defaults,
    // Through the level, the user's options reach rules that a variant builds on.
    rules(level, given) {
      const chosen = { ...defaults, ...level.puzzle.chosen, ...given };
      return definition.rules(
        level,
        definition.verified ? chosen : guardedOptions(definition, chosen),
      ) as ReturnType<Puzzle["rules"]>;
    },
  };
  checkKinds(puzzle);
  if (original && !isSameGame(definition, original)) {
    for (const part of SHORTCUTS) {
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
  const ownsKinds = puzzle.pieces !== original?.pieces ||
    typeof definition.easier === "string";
  const alike = Object.entries(puzzle.pieces ?? {})
    .filter(([, kind]) => kind.alike && ownsKinds)
    .map(([part]) => part);
  if (alike.length > 0) {
    puzzle.interchangeable = [
      ...new Set([...puzzle.interchangeable ?? [], ...alike]),
    ];
  }
  const { verified, easier } = definition;
  const inherits = original && !("easier" in definition) &&
    isSameGame(definition, original) && puzzle.pieces === original.pieces;
  return stamped(puzzle, {
    verified,
    easier: inherits ? original.easier : easier,
  });
}

/** Asking for an option that was never declared is an error, and not `undefined`. */
function guardedOptions(
  { name, options = [], misreadings = [] }: Definition,
  chosen: object,
): object {
  return refusingOthers(chosen, (key) => {
    const forms = misreadings.flatMap((
      misreading,
    ) => [misreading, ...misreading.forms ?? []]);
    if (forms.some((form) => key in (form.options ?? {}))) return;
    return `${name} has no option ${quote(key)}; it declares ${
      options.map(({ name }) => name).join(", ") || "none"
    }`;
  });
}

/**
 * Two parts are hidden from a spread. No test has seen a copy, so it is not `verified`;
 * and a copy that repeats the promise in `easier` must be seen to have made it itself.
 */
function stamped(
  puzzle: Copy<Puzzle>,
  { verified, easier }: Partial<Puzzle | Definition>,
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
    HARMLESS.includes(part) ||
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
  return Object.fromEntries(
    Object.entries(hints).map(([name, hint]): [string, Hint] => [
      name,
      (level, state, options) =>
        fits(level, state) ? hint(level, state, options) : undefined,
    ]),
  );
}

const redefined = new WeakMap<Puzzle, Puzzle>();

/** The puzzle, put through `definePuzzle` now if it was spread without. */
export function defined(puzzle: Copy<Puzzle>): Puzzle {
  if (!(puzzle instanceof Object && "rules" in puzzle && "format" in puzzle)) {
    throw new TypeError(`expected a puzzle, not ${describe(puzzle)}`);
  }
  if (puzzle[ORIGINAL] === puzzle) return puzzle;
  if (!redefined.has(puzzle)) redefined.set(puzzle, definePuzzle(puzzle));
  return redefined.get(puzzle)!;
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
): Rules<S> & ListedRules<S>;
export function rulesOf(
  puzzle: Puzzle,
  level: Level,
  options?: object,
): Rules & ListedRules {
  return defined(puzzle).rules(checkedLevel("rulesOf", level), options);
}

/** The parts of a puzzle that solving does without. */
export type Tools<Options, S extends object> = Pick<
  Definition<Options, S>,
  | "about"
  | "insight"
  | "generator"
  | "misreadings"
  | "heuristic"
  | "easier"
  | "backwards"
  | "stateCount"
  | "count"
>;

/**
 * Completes one of the five with the parts that only tools use, which a judge's call
 * never loads. Every entry point does so before any other code can see the puzzle.
 */
export function withTools<Options>(
  puzzle: Puzzle<Options>,
  parts: Tools<Options, AnyState>,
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
  return stamped({ ...puzzle, chosen }, puzzle);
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
  const puzzle = defined(given as Puzzle);
  if (typeof options !== "object" || !options || Array.isArray(options)) {
    const example = typeof options === "function" && own.includes("heuristic")
      ? "; write { heuristic: yours }"
      : "";
    throw new TypeError(
      `${caller} takes an object of options, not ${
        describe(options)
      }${example}`,
    );
  }
  checkKeys(caller, options, [...own, ...Object.keys(puzzle.chosen)]);
  const values = options as Record<string, unknown>;
  const chosen: Record<string, unknown> = {};
  for (const { name, values: choices } of puzzle.options) {
    if (own.includes(name)) continue;
    const value = chosen[name] = values[name];
    if (value === undefined || choices.includes(value as string)) continue;
    throw new TypeError(
      `${name} must be ${choices.map(describe).join(" or ")}`,
    );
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
