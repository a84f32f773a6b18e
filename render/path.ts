// A path's moves: numbered, ready to draw, and put into words.
import {
  type Cost,
  costsText,
  costText,
  plus,
} from "../solvers/engine/cost.ts";
import { placeName } from "../solvers/engine/level.ts";
import { type Attempt, playWithin } from "../solvers/engine/replay.ts";
import type { Moves, StateSpace } from "../solvers/engine/space.ts";
import { count, grouped, printable } from "../solvers/engine/text.ts";
import type { Puzzle, Solution, State } from "../solvers/engine/types.ts";
import { playerCells, type Shift, shiftsBetween } from "./pieces.ts";
import { boardOf, piecesFrame } from "./scene.ts";

/** One move, ready to draw. */
export interface Step {
  readonly move: string;
  /** From 1. A free move is not counted, so it repeats the number before it. */
  readonly number: number;
  readonly isFree: boolean;
  readonly cost: Cost;
  readonly from: State;
  /** Equal to `from` if the move is illegal. */
  readonly to: State;
  /** The cell that the player leaves, then each that it enters. Empty with no player. */
  readonly route: readonly number[];
  readonly illegal: boolean;
  /** The cell that the move belongs to, if any. */
  readonly tapped?: number;
  /** What became of the pieces, and the cells that the player ends on. */
  readonly shifts: readonly Shift[];
  readonly covers: readonly number[];
}

/** No picture can show more moves or cells passed than these, so it stops there. */
export const MOST_STEPS = 250_000;
const MOST_CELLS_PASSED = 3_000_000;

export function isFree({ freeMoves }: Puzzle, move: string): boolean {
  return freeMoves !== "" && freeMoves.includes(move);
}

/** An attempt's moves, or as many of them as can be drawn. */
export function stepsOf({ space, transitions }: Attempt): Step[] {
  const board = boardOf(space);
  const steps: Step[] = [];
  let [number, passed] = [0, 0];
  let spent: Cost = 0;
  const played = (): string[] =>
    transitions.slice(0, steps.length).map(({ move }) => move);
  for (const { move, from, to, cost, reason } of transitions) {
    if (steps.length >= MOST_STEPS || passed >= MOST_CELLS_PASSED) break;
    const made = playWithin(space, from, move, spent, played);
    const { route, cell: tapped } = made;
    const cells = space.hasPlayer ? [from.cell, ...route] : [];
    const free = isFree(space.level.puzzle, move);
    // Most long paths have no pieces, and so need no frames.
    const after = board.movers.length > 0 &&
      { ...piecesFrame(space, to), tapped };
    const before = after && piecesFrame(space, from);
    steps.push({
      move: printable(move),
      number: free ? number : ++number,
      isFree: free,
      cost,
      from,
      to,
      route: cells,
      illegal: reason !== undefined,
      tapped,
      shifts: before ? shiftsBetween(board, before, after) : [],
      covers: after ? playerCells(board, after) : cells.slice(-1),
    });
    spent = plus(spent, cost);
    passed += route.length + Object.values(to).flat().length;
  }
  return steps;
}

/** How many of the moves take a number. */
export function numbered(puzzle: Puzzle, moves: Moves): number {
  if (!puzzle.freeMoves) return moves.length;
  return [...moves].filter((move) => !isFree(puzzle, move)).length;
}

/** "7 moves", "5 moves at a cost of 7", or "2 pushes and 9 moves". */
export function lengthText(puzzle: Puzzle, path: Moves, cost: Cost): string {
  if (puzzle.costs) return costText(puzzle, cost);
  const moves = numbered(puzzle, path);
  return count(moves, "move") +
    (moves === cost ? "" : ` at a cost of ${grouped(cost)}`);
}

/** What a search found: "7 moves", "cost 7", "2 pushes and 9 moves", or why nothing. */
export function foundText(
  { moves, costs, finished }: Solution & { readonly finished: boolean },
  { hasCosts }: StateSpace,
): string {
  if (moves === null) return finished ? "no path" : "gave up";
  if (costs) return costsText(costs);
  return hasCosts ? `cost ${grouped(moves)}` : count(moves, "move");
}

/**
 * What became of a user's moves, as a clause. `best` is the cost of a best win:
 * `null` if there is none, and `undefined` if it is not known.
 */
export function outcomeOf(
  attempt: Attempt,
  best: Cost | null | undefined,
): string {
  const { space, space: { level }, outcome, cost, transitions } = attempt;
  const { puzzle } = level;
  const legal = transitions.filter(({ reason }) => reason === undefined)
    .map(({ move }) => move);
  const length = lengthText(puzzle, legal, cost);
  if (outcome === "won") {
    const won = `won in ${length}`;
    if (best === null || best === undefined) {
      return `${won}; the level is too hard to say at once whether that is the best`;
    }
    const isPriced = space.hasCosts && !puzzle.costs;
    const [least, by] = isPriced ? ["least", "at a cost of"] : ["fewest", "in"];
    if (cost === best) return `${won}, the ${least} possible`;
    return `${won}, but it can be done ${by} ${costText(puzzle, best)}`;
  }
  const { move = "", reason = "", to = space.start } = transitions.at(-1) ?? {};
  const place = (word: string): string =>
    space.hasPlayer ? `${word} ${placeName(level, to.cell)}` : "";
  const hopeless = best === null ? "; the level cannot be won" : "";
  if (outcome === "unfinished") {
    return `not won after ${length}${place(", at")}${hopeless}`;
  }
  const number = numbered(puzzle, legal) + 1;
  const name = isFree(puzzle, move)
    ? `the free move ${move}, before move ${number},`
    : `move ${number} (${move})`;
  return printable(`${name}${place(" from")} is illegal: ${reason}${hopeless}`);
}

/** A path for reading: letters in tens if they are many, and at most so many moves. */
export function spelled(puzzle: Puzzle, moves: Moves, most: number): string {
  const shown = [...moves.slice(0, most)];
  const rest = moves.length - shown.length;
  const text = !puzzle.moves
    ? shown.join(" ")
    : moves.length > 40
    ? shown.join("").replace(/.{10}(?=.)/gu, "$& ")
    : shown.join("");
  return printable(text) + (rest > 0 ? ` and ${grouped(rest)} more` : "");
}
