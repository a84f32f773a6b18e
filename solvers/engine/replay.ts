import { type Cost, firstCost, plus, solutionOf } from "./cost.ts";
import { levelFor } from "./define.ts";
import { joinPath, refused, StateSpace, type Transition } from "./space.ts";
import { describe, grouped } from "./text.ts";
import type { Level, RuleOptions, State } from "./types.ts";

/** The first move of a replay that could not be made. */
export interface IllegalMove {
  /** Its place among the moves, from 0. */
  readonly index: number;
  /** Its letter or name. */
  readonly move: string;
  /** Why it could not be made, as a clause. */
  readonly reason: string;
}

/** What became of a string of moves. */
export interface Replay {
  /** `unfinished` means that every move was legal but none won. */
  readonly outcome: "won" | "illegal" | "unfinished";
  /** What the moves made cost: their number, unless some are free or dear. */
  readonly moves: number;
  /** Each of the puzzle's `costs`, by name, if it has them. */
  readonly costs?: Readonly<Record<string, number>>;
  /** The moves that were made. */
  readonly played: string;
  /** The start, then the state after each move but a winning one. */
  readonly states: readonly State[];
  /** Present when the outcome is `illegal`. */
  readonly illegal?: IllegalMove;
}

/** Moves that have been played on a level, up to the first illegal one. */
export interface Attempt {
  readonly space: StateSpace;
  readonly outcome: Replay["outcome"];
  /** The total of the legal moves. */
  readonly cost: Cost;
  /** The last is the illegal move, if there is one. Routes would fill memory. */
  readonly transitions: readonly Omit<Transition, "route">[];
}

/** Tries the next move of a game, after those that were `played` and cost `spent`. */
export function playWithin(
  space: StateSpace,
  from: State,
  move: string,
  spent: Cost,
  played: () => readonly string[],
): Transition {
  const { puzzle } = space.level;
  const path = (...more: string[]): string =>
    joinPath(puzzle, [...played(), ...more]);
  if (space.won(from) && space.accepts(spent, path)) {
    return refused(from, move, "the level is already won");
  }
  const made = space.play(from, move);
  if (made.reason !== undefined) return made;
  const total = plus(spent, made.cost);
  if (total > space.limit) {
    const limit = grouped(firstCost(puzzle, space.limit));
    return refused(from, made.move, `it passes the limit of ${limit}`);
  }
  const isLate = space.won(made.to) &&
    !space.accepts(total, () => path(made.move));
  const reason = "the win comes too late to count";
  return isLate ? refused(from, made.move, reason) : made;
}

/**
 * The moves of a path as it was typed. White space and commas part them. Letters
 * need nothing between them, and nor do listed moves of one character.
 */
export function* movesIn(
  space: StateSpace,
  text: string,
  state: () => State,
): Generator<string> {
  const { moves, format: { readMoves } } = space.level.puzzle;
  const isListed = moves === "";
  if (readMoves && !isListed) text = readMoves(text);
  for (const word of text.match(/[^\s,]+/g) ?? []) {
    const isName = isListed && (!space.play(state(), word).reason ||
      space.moves(state()).every(({ letter }) => letter.length > 1));
    if (isName) yield word;
    else yield* word;
  }
}

/** Plays a path, up to its first illegal move. */
export function attempt(space: StateSpace, path: string): Attempt {
  const transitions: Omit<Transition, "route">[] = [];
  const played = (): string[] => transitions.map(({ move }) => move);
  let state = space.start;
  let cost: Cost = 0;
  for (const move of movesIn(space, path, () => state)) {
    const { route: _, ...made } = playWithin(space, state, move, cost, played);
    transitions.push(made);
    if (made.reason !== undefined) {
      return { space, outcome: "illegal", cost, transitions };
    }
    state = made.to;
    cost = plus(cost, made.cost);
  }
  const won = space.won(state) &&
    space.accepts(cost, () => joinPath(space.level.puzzle, played()));
  return { space, outcome: won ? "won" : "unfinished", cost, transitions };
}

/** An attempt, as the library reports it. */
export function replayOf(played: Attempt): Replay {
  const { space, outcome, cost, transitions } = played;
  const { puzzle } = space.level;
  const legal = transitions.filter(({ reason }) => reason === undefined);
  const { move, reason = "" } = transitions.at(-1) ?? { move: "" };
  const { moves, costs } = solutionOf(puzzle, cost);
  return {
    outcome,
    moves: moves!,
    ...costs && { costs },
    played: joinPath(puzzle, legal.map(({ move }) => move)),
    states: [space.start, ...legal.map(({ to }) => to)]
      .filter((state) => !space.won(state)),
    ...outcome === "illegal" &&
      { illegal: { index: legal.length, move, reason } },
  };
}

/**
 * Plays a string of moves, with no search. Case, white space and commas are
 * ignored. A move after the win is illegal.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { parseLevel, replay, swipeBo } from "fewest";
 *
 * const level = parseLevel(swipeBo, "SK.E");
 * assertEquals(replay(level, "R").outcome, "won");
 * assertEquals(replay(level, "L").illegal?.reason, "Bo slides off the map");
 * ```
 */
export function replay<Options = object>(
  level: Level<Options>,
  moves: string,
  options: RuleOptions<Options> = {},
): Replay {
  const chosen = levelFor("replay", level, options, ["maxStates"]);
  const space = new StateSpace(chosen);
  if (typeof moves === "string") return replayOf(attempt(space, moves));
  throw new TypeError(`replay takes a string of moves, not ${describe(moves)}`);
}
