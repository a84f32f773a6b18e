import type { Level } from "./level.ts";
import { ILLEGAL, spaceOf, type State, WIN } from "./puzzle.ts";
import { quote } from "./words.ts";

/** The first move of a replay that could not be made. */
export interface IllegalMove {
  /** Its place among the move letters, from 0. */
  readonly index: number;
  /** Its letter. */
  readonly move: string;
  /** Why it could not be made, as a clause. */
  readonly reason: string;
}

/** What became of a string of moves. */
export interface Replay {
  /** `unfinished` means that every move was legal but none won. */
  readonly outcome: "won" | "illegal" | "unfinished";
  /** How many moves were made, not counting free ones. */
  readonly moves: number;
  /** The letters of the moves that were made. */
  readonly played: string;
  /** The start, then the state after each move but a winning one. */
  readonly states: readonly State[];
  /** Present when the outcome is `illegal`. */
  readonly illegal?: IllegalMove;
}

/**
 * Plays a string of moves. Case, white space and commas are ignored. A move
 * after the win is illegal.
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
  options?: NoInfer<Options>,
): Replay;
export function replay(
  level: Level,
  letters: string,
  options: object = {},
): Replay {
  const { puzzle } = level;
  const space = spaceOf(level, options);
  const out = new Int32Array(puzzle.moves.length);
  let state = space.start;
  const states = state === WIN ? [] : [space.decode(state)];
  let played = "";
  let moves = 0;
  const refuse = (move: string, reason: string): Replay => {
    const illegal = { index: played.length, move, reason };
    return { outcome: "illegal", moves, played, states, illegal };
  };
  for (const typed of letters.replace(/[\s,]/g, "")) {
    const move = /[a-z]/.test(typed) ? typed.toUpperCase() : typed;
    const slot = puzzle.moves.indexOf(move);
    if (slot < 0) {
      const known = [...puzzle.moves].join(" ");
      return refuse(move, `${quote(typed)} is not one of the moves ${known}`);
    }
    if (state === WIN) return refuse(move, "the level is already won");
    space.expand(state, out);
    if (out[slot] === ILLEGAL) {
      const reason = space.whyIllegal?.(state, slot) ?? "the rules forbid it";
      return refuse(move, reason);
    }
    state = out[slot];
    played += move;
    if (!puzzle.freeMoves.includes(move)) moves++;
    if (state !== WIN) states.push(space.decode(state));
  }
  const outcome = state === WIN ? "won" : "unfinished";
  return { outcome, moves, played, states };
}
