// What a command declares, what it is handed, and how it fails.
import { quote } from "../solvers/engine/text.ts";
import type { Puzzle } from "../solvers/engine/types.ts";
import type { Permission } from "./runtime/types.ts";

const MOST_SECONDS = 86_400;

/** The exit statuses. A command sets its own before it prints, as the reader may go. */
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

/** What is said of a flag, where its help is not all. */
export interface FlagDetails {
  readonly help: string;
  /** Whether it may be given many times. */
  readonly repeats?: boolean;
  /** Whether a puzzle's rule option of the same name replaces it. */
  readonly yields?: boolean;
}

/** Flags as the help shows them: `"--case N"` takes a value, and `"--json"` none. */
export type Flags = Readonly<Record<string, string | FlagDetails>>;

/** The flags that were given, by their names without the dashes. A switch's value is "". */
export class GivenFlags extends Map<string, string> {
  /** A value that must be one of the choices. The first is the default. */
  choice<Choice extends string>(name: string, all: readonly Choice[]): Choice {
    const value = this.get(name) ?? all[0];
    if (all.includes(value as Choice)) return value as Choice;
    const message = this.refusal(name, `one of ${all.join(", ")}`);
    throw new UnknownWordError(message, value, all);
  }

  /** A whole number in a range, if the flag was given. */
  wholeNumber(name: string, least: number, most?: number): number | undefined {
    const value = this.get(name);
    if (value === undefined) return;
    // Help and messages print numbers with commas.
    const isWhole = /^(\d+|\d{1,3}(,\d{3})+)$/.test(value);
    const number = Number(value.replaceAll(",", ""));
    const fits = number >= least && number <= (most ?? Number.MAX_SAFE_INTEGER);
    if (isWhole && fits) return number;
    const range = most ? `${least} to ${most}` : least;
    throw new UsageError(this.refusal(name, `a whole number from ${range}`));
  }

  /** An amount above 0, if the flag was given. */
  amount(
    name: string,
    unit = "seconds",
    most: number = MOST_SECONDS,
  ): number | undefined {
    if (!this.has(name)) return;
    const number = Number(this.get(name));
    if (number > 0 && number <= most) return number;
    const wanted = `${unit}, above 0 and up to ${most}`;
    throw new UsageError(this.refusal(name, wanted));
  }

  /** The message for a value that is not what the flag takes. */
  refusal(name: string, wanted: string): string {
    return `--${name} takes ${wanted}, not ${quote(this.get(name)!)}`;
  }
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
  readonly flags: GivenFlags;
  /** Every value of each flag, for the ones that repeat. */
  readonly lists: ReadonlyMap<string, readonly string[]>;
  /** Those rule options again, for a script that must choose them itself. */
  readonly rules: object;
  readonly maxStates?: number;
  /** The words after the puzzle: the names of files or folders. */
  readonly operands: readonly string[];
  /** The words after `--`. */
  readonly program: readonly string[];
}

export const ONLY_CASE: Flags = {
  "--case N": { help: "only the Nth case", yields: true },
};

/** What a command takes. */
export interface Usage {
  readonly flags: Flags;
  /** By a flag's name, the other names that people try for it. An error points to it. */
  guesses?(puzzle: Puzzle): Readonly<Record<string, readonly string[]>>;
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
  run(invocation: Invocation): unknown;
}
