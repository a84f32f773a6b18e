import type { Level } from "../core/level.ts";
import { ILLEGAL, type State, type StateSpace, WIN } from "../core/puzzle.ts";

export const STONE = 35;

/** A state is the cell × the period + the time modulo the period. */
export class PhaseSpace implements StateSpace {
  readonly size: number;
  readonly start: number;
  readonly #level: Level;
  readonly #period: number;

  constructor(level: Level) {
    this.#level = level;
    this.#period = level.settings.period;
    this.size = level.cells.length * this.#period;
    this.start = level.start * this.#period;
  }

  expand(state: number, out: Int32Array): void {
    const level = this.#level;
    const period = this.#period;
    const phase = (state + 1) % period;
    for (let move = 0; move < 4; move++) {
      const next = level.neighbour(state / period | 0, move);
      if (next < 0 || level.cells[next] === STONE && phase !== 0) {
        out[move] = ILLEGAL;
      } else out[move] = next === level.goal ? WIN : next * period + phase;
    }
  }

  decode(state: number): State {
    return { cell: state / this.#period | 0, phase: state % this.#period };
  }

  whyIllegal(state: number, move: number): string {
    const period = this.#period;
    return this.#level.neighbour(state / period | 0, move) < 0
      ? "the step leaves the map"
      : "a stone is there: the step would arrive at a time that is " +
        `${(state + 1) % period} past a multiple of ${period}`;
  }
}
