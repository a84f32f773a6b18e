import type { Level } from "./level.ts";
import type { State } from "./puzzle.ts";

/** How the board differs from the typed map in some state. */
export interface Scene {
  /** Cells that are now floor: keys taken, blocks broken, walls blasted. */
  readonly cleared?: readonly number[];
  /** Quarter turns clockwise. */
  readonly turns?: number;
  /** Whether the stones are away, so that their cells may be entered. */
  readonly stonesAway?: boolean;
  /** The cell of a live mine. */
  readonly mine?: number;
  /** Cells to mark as safe. */
  readonly safe?: readonly number[];
}

/** One of the small pictures that a search is split into. */
export interface Panel {
  /** Its title. States with equal titles share a panel. */
  readonly title: string;
  /** Panels are shown from the least order to the greatest. */
  readonly order: number;
}

/** What a finished search offers to a puzzle that explains itself. */
export interface Findings {
  /** The fewest moves, or `null`. */
  readonly moves: number | null;
  /** Every reachable state, in the order of discovery. */
  states(): Iterable<State>;
}

/** A puzzle's own account of a level. */
export interface Explanation {
  /** Why the level cannot be won, as sentences. Empty if it can. */
  readonly reasons: readonly string[];
  /** Other things worth knowing, as sentences. */
  readonly notes?: readonly string[];
  /** The facts behind them, as JSON values. */
  readonly details?: Readonly<Record<string, unknown>>;
}

/** Hints for reports and pictures. Each has a default that needs only rules. */
export interface Insight<Options = object> {
  /** The cells that a move enters, in order, as far as it gets. */
  route?(level: Level, from: State, move: string): number[];
  /** How things stand after a winning move, for the last picture. */
  finish?(level: Level, from: State, move: string): State;
  /** The panel that a state belongs in. */
  panel?(level: Level, state: State): Panel;
  /** The board in a state. It must not depend on the state's cell. */
  scene?(level: Level, state: State, options: Options): Scene;
  /** The board that all states in this state's panel share. */
  panelScene?(level: Level, state: State, options: Options): Scene;
  /** A state's hidden part, in words. */
  caption?(level: Level, state: State): string;
  /** Explains the outcome of a search. */
  explain?(level: Level, findings: Findings, options: Options): Explanation;
}
