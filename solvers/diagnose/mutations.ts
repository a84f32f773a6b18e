// The ways in which most misreadings change a puzzle's moves.
import type { Level, Mutation, State, UsualRules } from "../engine/types.ts";

/** A move that is about to be tried. */
export interface Try<S extends object> {
  readonly usual: UsualRules<S>;
  readonly level: Level;
  readonly from: S;
  readonly letter: string;
}

/** A move, with what the true rules made of it. */
export interface Tried<S extends object> extends Try<S> {
  /** The state after it, or why it is illegal. */
  readonly next: S | string;
  /** The cells entered, in order. */
  readonly route: number[];
}

/** Gives moves other outcomes. Where `change` gives none, the true one stands. */
export function changingMoves<S extends object = State>(
  change: (move: Tried<S>) => S | string | false | undefined,
): Mutation<S> {
  return {
    rules: (usual, level) => ({
      move(from, letter, route = []) {
        const next = usual.move(from, letter, route);
        return change({ usual, level, from, letter, next, route }) || next;
      },
    }),
  };
}

/** Gives each legal move another cost. */
export function pricingMoves<S extends object = State>(
  price: (move: Tried<S>) => number,
): Mutation<S> {
  return {
    rules: (usual, level) => ({
      cost(from, letter) {
        const route: number[] = [];
        const next = usual.move(from, letter, route);
        return price({ usual, level, from, letter, next, route });
      },
    }),
  };
}

/** Adds letters to the puzzle's `moves`, all at one cost. */
export function addingMoves<S extends object = State>(
  moves: string,
  added: string,
  play: (move: Try<S>) => S | string,
  cost = 1,
): Mutation<S> {
  return {
    moves: moves + added,
    rules: (usual, level) => ({
      cost: (from, letter, to) =>
        added.includes(letter) ? cost : usual.cost(from, letter, to),
      move: (from, letter, route) =>
        added.includes(letter)
          ? play({ usual, level, from, letter })
          : usual.move(from, letter, route),
    }),
  };
}
