// An attempt at a level, and what the game says of it to the player.
import { capitalised } from "../../../render/markup.ts";
import { isFree, lengthText, numbered } from "../../../render/path.ts";
import {
  type Cost,
  costText,
  minus,
  partsOfCost,
  plus,
} from "../../../solvers/engine/cost.ts";
import { movesIn, playWithin } from "../../../solvers/engine/replay.ts";
import {
  joinPath,
  StateSpace,
  type Transition,
} from "../../../solvers/engine/space.ts";
import { count, grouped } from "../../../solvers/engine/text.ts";
import type { Level, Puzzle, State } from "../../../solvers/engine/types.ts";
import type { Score } from "../stored/formats.ts";
import type { Control } from "./moves.ts";

/** How things stand after a move, or before the first. */
interface Turn {
  /** The move that led here. */
  readonly move: string;
  readonly state: State;
  /** The cost of all the moves so far. */
  readonly spent: Cost;
  /** The cell that the player left, then each that it entered. */
  readonly route: readonly number[];
  /** The cell that the move belongs to, if any. */
  readonly tapped?: number;
}

/** One attempt at a level, on the puzzle's own rules. */
export class Game {
  readonly space: StateSpace;
  /** The start, and then each move's turn. Those past `length` are undone. */
  readonly turns: Turn[];
  /** How many moves stand. */
  length = 0;

  /** Begins with as many of the moves in `played` as can be made. */
  constructor(level: Level, played = "") {
    const space = this.space = new StateSpace(level);
    this.turns = [{ move: "", state: space.start, spent: 0, route: [] }];
    for (const move of movesIn(space, played, () => this.present.state)) {
      if (this.play(move).reason !== undefined) break;
    }
  }

  get present(): Turn {
    return this.turns[this.length];
  }

  /** The move that would be redone. */
  get undone(): string | undefined {
    return this.turns[this.length + 1]?.move;
  }

  get moves(): string[] {
    return this.turns.slice(1, this.length + 1).map(({ move }) => move);
  }

  get played(): string {
    return joinPath(this.space.level.puzzle, this.moves);
  }

  get won(): boolean {
    return this.space.won(this.present.state);
  }

  /** Whether the game is not won, and every move is forbidden or loses. */
  get stuck(): boolean {
    return !this.won && this.space.moves(this.present.state)
      .every(({ letter }) => !this.allows(letter));
  }

  /** Whether its moves are the first of these. */
  follows(moves: readonly string[]): boolean {
    return this.moves.every((move, i) => move === moves[i]);
  }

  allows(move: string): boolean {
    return this.preview(move).reason === undefined;
  }

  preview(move: string): Transition {
    const { state, spent } = this.present;
    return playWithin(this.space, state, move, spent, () => this.moves);
  }

  /** Makes a move. One that is forbidden or loses changes nothing. */
  play(name: string): Transition {
    const transition = this.preview(name);
    const { move, from, to, cost, route, reason } = transition;
    if (reason !== undefined) return transition;
    if (this.undone !== move) {
      this.turns.splice(this.length + 1, Infinity, {
        move,
        state: to,
        spent: plus(this.present.spent, cost),
        route: this.space.hasPlayer ? [from.cell, ...route] : [],
        tapped: transition.cell,
      });
    }
    this.length++;
    return transition;
  }

  /** Undoes all but the first few moves. They can be redone. */
  rewind(kept: number): void {
    this.length = Math.max(0, Math.min(this.length, kept));
  }
}

export const NO_WIN = "This level cannot be won.";

export function sentence(clause: string): string {
  return capitalised(/[.!?]$/.test(clause) ? clause : `${clause}.`);
}

/** `7`, or `2 / 9` for several costs. */
export function scoreText(score: Score): string {
  return score.map(grouped).join(" / ");
}

/** A cost as a figure, or "none" for the par of a level that cannot be won. */
export function totalText(puzzle: Puzzle, total: Cost | null): string {
  return total === null ? "none" : scoreText(partsOfCost(puzzle, total));
}

/** What a score counts: `moves`, `cost`, or `pushes / moves`. */
export function scoreName({ hasCosts, level: { puzzle } }: StateSpace): string {
  return puzzle.costs?.join(" / ") ?? (hasCosts ? "cost" : "moves");
}

/** `left (L)`. */
export function moveName(
  { space }: Game,
  controls: readonly Control[],
  move: string,
): string {
  const name = controls.find(({ letter }) => letter === move)?.name ??
    space.level.puzzle.about?.moves?.[move] ?? move;
  return name === move ? move : `${name} (${move})`;
}

/** `total` is the cost of the best finish from here, and `fewest` is par. */
export function prospectText(
  game: Game,
  total: Cost | null,
  fewest: Cost | null | undefined,
): string {
  const { space: { hasCosts, level: { puzzle } }, present: { spent }, length } =
    game;
  if (game.won) return "You have won already.";
  if (total === null) {
    return fewest === null || length === 0
      ? NO_WIN
      : "No: this is a dead end. Undo will get you out of it.";
  }
  const rest = minus(total, spent);
  const left = puzzle.costs
    ? `with ${length ? "a further " : ""}${costText(puzzle, rest)}`
    : hasCosts
    ? `at a ${length ? "further " : ""}cost of ${grouped(rest)}`
    : `in ${count(Number(rest), length ? "more move" : "move")}`;
  const verdict = fewest === null || fewest === undefined
    ? ""
    : total === fewest
    ? " You are on course for par."
    : puzzle.costs
    ? ` That would make ${costText(puzzle, total)}, which is over par.`
    : ` That would be ${grouped(minus(total, fewest))} over par.`;
  return `Yes, ${left}.${verdict}`;
}

export function mistakeText(
  game: Game,
  controls: readonly Control[],
  mistake: Mistake,
): string {
  const { fewest, wasted, fatal } = mistake;
  const { moves, space: { level: { puzzle } } } = game;
  /** A played move, by the number that the counter gave it. */
  const played = (index: number): string => {
    const number = grouped(numbered(puzzle, moves.slice(0, index + 1)));
    const name = moveName(game, controls, moves[index]);
    if (!isFree(puzzle, moves[index])) return `move ${number}, ${name}`;
    const when = number === "0" ? "at the start" : `after move ${number}`;
    return `the free move ${when}, ${name}`;
  };
  if (fewest === null) return `Nowhere. ${NO_WIN}`;
  if (wasted === undefined) {
    return moves.length > 0
      ? "Nowhere: every move so far is on a shortest path."
      : "Nowhere: you have not moved yet.";
  }
  const lostPar = `Par slipped away at ${played(wasted)}.`;
  if (fatal === undefined) {
    return game.won ? lostPar : `${lostPar} You can still win.`;
  }
  const lost = `The level was lost at ${played(fatal)}.`;
  return fatal === wasted ? lost : `${lost} ${lostPar}`;
}

export function winText(game: Game, fewest: Cost | null | undefined): string {
  const { space: { level: { puzzle } }, moves, present: { spent } } = game;
  const solved = `Solved in ${lengthText(puzzle, moves, spent)}.`;
  if (fewest === null || fewest === undefined) return solved;
  return spent === fewest
    ? `${solved} That is par: no way is better.`
    : `${solved} Par is ${costText(puzzle, fewest)}.`;
}

/** Where an attempt went wrong. A move is given by its index in those played. */
export interface Mistake {
  readonly fewest: Cost | null;
  /** The first move that was on no shortest path. */
  readonly wasted?: number;
  /** The move after which the level could not be won. */
  readonly fatal?: number;
}
