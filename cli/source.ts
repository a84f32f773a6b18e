import {
  describeProblem,
  type InputProblem,
} from "../solvers/core/format/input_error.ts";
import type { Puzzle } from "../solvers/core/puzzle.ts";
import { stdinChunks } from "./bulk.ts";
import { tell } from "./output.ts";
import { streams } from "./runtime/streams.ts";

/** One judge file: stdin, or a file on disk. */
export interface Source {
  /** For messages. Stdin has none, unless it is one of several. */
  readonly name?: string;
  /** The name again if it is one of several, when results need it too. */
  readonly file?: string;
  /** Whether a person is typing it. */
  readonly typed: boolean;
  /** Its chunks, each valid until the next. */
  readonly chunks: Iterable<Uint8Array>;
}

/** Says what a terminal is waiting for, and gives whether stdin is one. */
export function promptFor(puzzle: Puzzle): boolean {
  if (!streams.isTerminal("stdin")) return false;
  const keys = streams.isWindows() ? "Ctrl-Z, Enter" : "Ctrl-D";
  tell(
    "note",
    `waiting for ${puzzle.name} cases on stdin. Paste them and press ` +
      `${keys}, or name a file. --help shows the format.`,
  );
  return true;
}

export function stdinSource(puzzle: Puzzle): Source {
  return { typed: promptFor(puzzle), chunks: stdinChunks() };
}

/** Tells of doubtful input, in the file of that name if it has one. */
export function warnOfInput(warning: InputProblem, name?: string): void {
  tell("warning", (name ? `${name}: ` : "") + describeProblem(warning));
}
