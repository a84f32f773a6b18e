// What lists of misreadings are written with: the ways in which most of them change a
// puzzle's moves.
import type {
  Level,
  Misreading,
  Mutation,
  State,
  UsualRules,
} from "../engine/types.ts";

/** Lists the misreadings of each rule. The rule's words are their `truth`. */
export function byRule<S extends object>(
  rules: Record<string, Omit<Misreading<S>, "truth">[]>,
): Misreading<S>[] {
  return Object.entries(rules)
    .flatMap(([truth, all]) => all.map((one) => ({ ...one, truth })));
}

/** A move that is about to be tried. */
export interface Try<S extends object> {
  readonly usual: UsualRules<S>;
  readonly level: Level;
  readonly from: S;
  readonly letter: string;
  /** The cells entered, in order, once the true rules have been given it. */
  readonly route: number[];
}

/** A move, with the state that the true rules gave, or why it is illegal. */
export type Tried<S extends object> = Try<S> & { readonly next: S | string };

/** Where a mutation gives a move no outcome, the true one stands. */
type Outcome<S> = S | string | false | undefined;

/** Plays moves in another way. `notes` keeps whatever must last for one search. */
export function playingMoves<S extends object = State, Note = boolean>(
  play: (move: Try<S>, notes: Map<unknown, Note>) => Outcome<S>,
): Mutation<S> {
  return {
    rules(usual, level) {
      const notes = new Map<unknown, Note>();
      return {
        move: (from, letter, route = []) =>
          play({ usual, level, from, letter, route }, notes) ||
          usual.move(from, letter, route),
      };
    },
  };
}

/** The same, for a change that goes by the true outcome. */
export function changingMoves<S extends object = State, Note = boolean>(
  change: (move: Tried<S>, notes: Map<unknown, Note>) => Outcome<S>,
): Mutation<S> {
  return playingMoves<S, Note>((move, notes) => {
    const { usual, level, from, letter, route } = move;
    const next = usual.move(from, letter, route);
    return change({ usual, level, from, letter, route, next }, notes) || next;
  });
}

/** Gives each legal move another cost. */
export function pricingMoves<S extends object = State>(
  price: (move: Try<S>) => number,
): Mutation<S> {
  return {
    rules: (usual, level) => ({
      cost(from, letter) {
        const route: number[] = [];
        usual.move(from, letter, route);
        return price({ usual, level, from, letter, route });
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
          ? play({ usual, level, from, letter, route: [] })
          : usual.move(from, letter, route),
    }),
  };
}
