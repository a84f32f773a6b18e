import { completeFormat } from "./format/complete_format.ts";
import { borrowedHints } from "./insight.ts";
import { checkSpelling } from "./options.ts";
import type { Definition, Puzzle } from "./puzzle.ts";
import type { AnyState, Position } from "./rules.ts";
import { PlainSpace } from "./space/plain_space.ts";

/** A record points to itself here, so a spread copy points to its original. */
const ORIGINAL = Symbol("original");
type Stamped<T> = T & { [ORIGINAL]?: Puzzle };

/** Each optional part, with its `typeof`. */
const PARTS: Readonly<Record<string, string>> = {
  aliases: "object",
  freeMoves: "string",
  noSolution: "string",
  answer: "function",
  caseOutput: "function",
  options: "object",
  about: "object",
  judge: "object",
  pieces: "object",
  art: "object",
  insight: "object",
  generator: "object",
  misreadings: "object",
  packing: "function",
  visited: "function",
  count: "function",
  solve: "function",
  heuristic: "function",
  backwards: "function",
};

/** The parts that are true only of the rules that they were written for. */
const BOUND_TO_RULES = [
  "solve",
  "visited",
  "count",
  "packing",
  "heuristic",
  "backwards",
  "misreadings",
] as const;

/** Heads a statement that was written for other rules. */
const CAVEAT = "This is a variant with no statement of its own. What follows " +
  "is the original's, and some of it no longer holds.";

/**
 * Makes a puzzle that every function and command works on. By default a case is
 * `N M` and N rows, and a level that cannot be won prints `-1`. Throws a
 * `TypeError` that names any mistake in the record.
 *
 * A copy of a puzzle with other rules, moves or cells loses what was written
 * for the old ones: the tuned solver, the heuristic and the explanations.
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
export function definePuzzle<Options = object, S extends Position = AnyState>(
  definition: Definition<Options, S>,
): Puzzle<Options>;
export function definePuzzle(definition: Stamped<Definition>): Puzzle {
  validate(definition);
  const { name, rules, [ORIGINAL]: original } = definition;
  const puzzle: Stamped<{ -readonly [Part in keyof Puzzle]: Puzzle[Part] }> = {
    ...definition,
    aliases: definition.aliases ?? [],
    freeMoves: definition.freeMoves ?? "",
    noSolution: definition.noSolution ?? "-1",
    options: definition.options ?? [],
    format: completeFormat(name, definition.format),
    rules(level, options = {}) {
      const given = rules.call(definition, level, options);
      if (typeof given !== "object" || given === null) {
        throw new TypeError(`${name}: rules(level) must return an object`);
      }
      if ("expand" in given) return given;
      return new PlainSpace(level, given, puzzle.packing?.(level), options);
    },
  };
  if (original && !playsAlike(definition, original)) {
    for (const part of BOUND_TO_RULES) {
      if (puzzle[part] === original[part]) delete puzzle[part];
    }
    if (original.insight && puzzle.insight === original.insight) {
      puzzle.insight = borrowedHints(original);
    }
    if (original.about && puzzle.about === original.about) {
      puzzle.about = {
        ...original.about,
        rules: withCaveat(original.about.rules),
      };
    }
  }
  return puzzle[ORIGINAL] = puzzle;
}

function withCaveat(rules: readonly string[]): readonly string[] {
  return rules[0] === CAVEAT ? rules : [CAVEAT, ...rules];
}

function playsAlike(copy: Definition, original: Puzzle): boolean {
  return copy.rules === original.rules && copy.moves === original.moves &&
    copy.freeMoves === original.freeMoves &&
    (["legend", "marks", "flaws", "counts"] as const)
      .every((part) => copy.format[part] === original.format[part]);
}

function validate(definition: Definition): void {
  const { name, moves, freeMoves = "", rules } = definition ?? {};
  const insist = (holds: unknown, reason: string): void => {
    if (!holds) throw new TypeError(`${name || "a puzzle"}: ${reason}`);
  };
  insist(typeof name === "string" && name, "it needs a name");
  checkSpelling(name, definition, [
    "name",
    "moves",
    "format",
    "rules",
    ...Object.keys(PARTS),
  ]);
  insist(
    typeof moves === "string" && /^[A-Z]+$/.test(moves) &&
      new Set(moves).size === moves.length,
    'moves must be a string of distinct capital letters, such as "UDLR"',
  );
  insist(typeof rules === "function", "rules must be a function of a level");
  for (const [part, value] of Object.entries(definition)) {
    const type = Object.hasOwn(PARTS, part) ? PARTS[part] : typeof value;
    insist(
      value === undefined || typeof value === type,
      `${part} must be of type ${type}, not ${typeof value}`,
    );
    insist(
      !["legend", "header", "framing", "counts"].includes(part),
      `${part} belongs inside format`,
    );
    insist(
      !["won", "cost"].includes(part),
      `${part} belongs in the object that rules(level) returns`,
    );
  }
  for (const letter of freeMoves) {
    insist(moves.includes(letter), `the free move ${letter} is not in moves`);
  }
  const { about, judge, options } = definition;
  insist(
    Symbol.iterator in Object(options ?? []),
    "options must be an array of { name, values, help }",
  );
  for (const option of options ?? []) {
    insist(option.name && option.values?.length, "an option needs values");
  }
  insist(
    Object.keys(judge ?? {}).length === 0 || judge!.seconds || judge!.megabytes,
    "judge takes seconds and megabytes",
  );
  insist(
    !about || typeof about.summary === "string" && Array.isArray(about.rules),
    "about needs a summary, and rules as an array of paragraphs",
  );
}

const redefined = new WeakMap<Puzzle, Puzzle>();

/**
 * The record to take rules and their bound parts from. A puzzle that was spread
 * or written without `definePuzzle` is put through it now.
 */
export function defined(puzzle: Stamped<Puzzle>): Puzzle {
  if (puzzle[ORIGINAL] === puzzle) return puzzle;
  if (!redefined.has(puzzle)) redefined.set(puzzle, definePuzzle(puzzle));
  return redefined.get(puzzle)!;
}
