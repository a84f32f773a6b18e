import type { Level } from "../../level.ts";
import type { Puzzle } from "../../puzzle.ts";
import { closingOf } from "../format.ts";
import type { Promised, Stage } from "../grammar.ts";
import { Grid } from "../grid.ts";
import { LineBuffer } from "../line_buffer.ts";
import { CleanCases } from "./clean_cases.ts";

/** How far a file has been read, for another reader to go on from. */
export interface Bookmark {
  readonly lines: LineBuffer;
  /** How many cases have been taken. */
  readonly cases: number;
  readonly stage: Stage;
  readonly promised: Promised | undefined;
}

/**
 * Reads a file for as long as it keeps to the statement's layout, so that a
 * judge's file is answered without loading the grammar. It forgives nothing but
 * blank lines, and reports nothing: at any other line it is stuck, and is then
 * the bookmark for a reader that does. The format must have plain cases.
 */
export class ExactReader implements Bookmark {
  readonly lines: LineBuffer = new LineBuffer(false);
  cases = 0;
  stage: Stage;
  promised: Promised | undefined;
  stuck = false;
  readonly #clean: CleanCases;
  readonly #closing: string | undefined;

  constructor(puzzle: Puzzle) {
    this.stage = puzzle.format.framing === "count" ? "count" : "cases";
    this.#clean = new CleanCases(this.lines, new Grid(puzzle));
    this.#closing = closingOf(puzzle.format);
  }

  /** The next case, if one has arrived. The next call overwrites its cells. */
  next(): Level | undefined {
    const { lines } = this;
    while (!this.stuck) {
      lines.skipBlankLines();
      if (!lines.hasLine()) {
        const owesCases = this.promised && this.stage === "cases";
        this.stuck = lines.overflowed || lines.ended && owesCases === true;
        return;
      }
      if (this.stage === "cases") {
        const level = this.#clean.take();
        if (level) {
          if (++this.cases === this.promised?.cases) this.stage = "spent";
          return level;
        }
        if (this.#clean.starved && !lines.ended && !lines.overflowed) return;
      }
      this.stuck = !this.#takeFraming();
    }
  }

  /** Takes the count or the closing line, if it is next and is due. */
  #takeFraming(): boolean {
    const { lines, stage } = this;
    const { position, line } = lines;
    const row = lines.takeLine();
    if (stage === "count" && /^[1-9]\d{0,8}$/.test(row)) {
      this.promised = { cases: +row, from: 1, place: { line, column: 1, row } };
      this.stage = "cases";
    } else if (stage === "cases" && row === this.#closing) {
      this.stage = "closed";
    } else lines.backTo(position, line);
    return this.stage !== stage;
  }
}
