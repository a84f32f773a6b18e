import { type Cost, plus } from "../../../solvers/engine/cost.ts";
import { movesIn, playWithin } from "../../../solvers/engine/replay.ts";
import {
  joinPath,
  StateSpace,
  type Transition,
} from "../../../solvers/engine/space.ts";
import type { Level, State } from "../../../solvers/engine/types.ts";

/** How things stand after a move, or before the first. */
export interface Turn {
  /** The move that led here. */
  readonly move: string;
  readonly state: State;
  /** The cost of all the moves so far. */
  readonly spent: Cost;
  /** The cell that the player left, then each that it entered. */
  readonly route: readonly number[];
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
    return !this.won &&
      this.space.moves(this.present.state).every(({ letter }) =>
        !this.allows(letter)
      );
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
