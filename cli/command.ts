// What a command declares, what it is handed, and how it fails.
import type { Puzzle } from "../solvers/engine/types.ts";
import type { Permission } from "./runtime/types.ts";

/** The exit statuses. */
export const SUCCESS = 0;
export const FAILED = 1;
export const UNUSABLE = 2;

/** A mistake in how the command was called. Its message says how to fix it. */
export class UsageError extends Error {}

/** A word that is none of the known ones. The error suggests the nearest, or else gives the advice. */
export class UnknownWordError extends UsageError {
  constructor(
    message: string,
    readonly typed: string,
    readonly known: readonly string[],
    readonly advice?: string,
  ) {
    super(message);
  }
}

/** Wraps an error, its `cause`. Its message is the file or case where that arose. */
export class PlacedError extends Error {}

/** Does the work, and has any error in it name the place, if there is one. */
export function at<T>(place: string | undefined, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw place === undefined ? cause : new PlacedError(place, { cause });
  }
}

/** A command-line flag. */
export interface Flag {
  /** Without the dashes. */
  readonly name: string;
  /** What its value stands for in the help. A switch has none. */
  readonly value?: string;
  readonly help: string;
  /** Whether it may be given many times. */
  readonly repeats?: boolean;
  /** Whether a puzzle's rule option of the same name replaces it. */
  readonly yields?: boolean;
  /** Other names that people try for it. An error for one points here. */
  guesses?(puzzle: Puzzle): readonly string[];
}

/** The puzzle that a command works on, and where it came from. */
export interface PuzzleSource {
  readonly puzzle: Puzzle;
  /** The URL of the puzzle's module, unless it is built in. */
  readonly module?: string;
  /** The name under which that module exports it. */
  readonly exportName?: string;
}

/** What a command was asked to do. Its puzzle has the rule options that were given. */
export interface Invocation extends PuzzleSource {
  readonly command: string;
  /** The puzzle's name or path, as it was typed. */
  readonly puzzleWord: string;
  /** The switches that were given. */
  readonly switches: ReadonlySet<string>;
  /** The flags with values that were given. */
  readonly values: ReadonlyMap<string, string>;
  /** Every value of each of those flags, for the ones that repeat. */
  readonly lists: ReadonlyMap<string, readonly string[]>;
  /** Those rule options again, for a script that must choose them itself. */
  readonly rules: object;
  readonly maxStates?: number;
  /** The words after the puzzle: the names of files or folders. */
  readonly operands: readonly string[];
  /** The words after `--`. */
  readonly program: readonly string[];
}

export const CASE: Flag = {
  name: "case",
  value: "N",
  help: "use the Nth case (default 1)",
};

export const ONLY_CASE: Flag = {
  ...CASE,
  help: "only the Nth case",
  yields: true,
};

export const JOBS: Flag = {
  name: "jobs",
  value: "N",
  help: "work on up to N cases at once (default: the cores, as memory allows)",
  yields: true,
};

export const SEED: Flag = {
  name: "seed",
  value: "N",
  help: "the seed (default 1)",
};

/** What a command takes. */
export interface Usage {
  readonly flags: readonly Flag[];
  /** Whether the puzzle's rule options mean nothing to it. */
  readonly ignoresRules?: boolean;
  /** Whether it takes --max-states. By default it does, unless it `ignoresRules`. */
  readonly searches?: boolean;
  /** What follows the flags in the usage line. Defaults to input files. */
  readonly operands?: string;
  /** How many words may follow the puzzle. By default, any number. */
  readonly mostOperands?: number;
  /** What Deno must allow it in most uses, to name when one is missing. */
  readonly permissions?: readonly Permission[];
  /** Whether it takes a program after `--`. */
  readonly takesProgram?: boolean;
  /** Paragraphs for its help. */
  readonly notes?: readonly string[];
}

/** What a command's file exports. */
export interface Command {
  readonly usage: Usage;
  run(invocation: Invocation): Promise<number> | number;
}
