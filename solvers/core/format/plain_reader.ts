import type { Level } from "../level.ts";
import type { Puzzle } from "../puzzle.ts";
import { Attempts } from "./attempts.ts";
import type { Bookmark } from "./fast/exact_reader.ts";
import { Grammar } from "./grammar.ts";
import { type InputProblem, Log } from "./input_error.ts";
import { Scanner } from "./scanner.ts";

/**
 * Reads a judge file that arrives in chunks, one case at a time. It forgives
 * blanks and encodings, but knows nothing of pastes, which keeps it small.
 */
export class PlainReader {
  protected readonly scanner: Scanner;
  protected readonly grammar: Grammar;
  readonly #attempts: Attempts<Level>;
  readonly #onWarning: ((warning: InputProblem) => void) | undefined;
  #over = false;

  /** Begins at the top of a file, or else at the bookmark. */
  constructor(
    puzzle: Puzzle,
    onWarning?: (warning: InputProblem) => void,
    bookmark?: Bookmark,
  ) {
    this.scanner = new Scanner(new Log(), bookmark?.lines);
    this.grammar = new Grammar(puzzle, this.scanner);
    if (bookmark) {
      this.scanner.log.caseNumber = bookmark.cases + 1;
      this.grammar.stage = bookmark.stage;
      this.grammar.promised = bookmark.promised;
    }
    this.#attempts = new Attempts(this.scanner, () => this.#step());
    this.#onWarning = onWarning;
  }

  /** Whether the file has said that it has no more cases. */
  get finished(): boolean {
    return this.grammar.finished;
  }

  /** Copies the chunk, so the caller may reuse it. */
  push(chunk: Uint8Array): void {
    this.scanner.lines.push(chunk);
  }

  end(): void {
    this.scanner.lines.end();
  }

  /**
   * The next case, or `undefined` if none has arrived. The level's cells are
   * only lent: the next call overwrites them.
   */
  next(): Level | undefined {
    const { problems } = this.scanner.log;
    while (!this.#over && this.#attempts.ready) {
      let level = this.takeClean();
      if (level) this.#attempts.reset();
      else level = this.#attempts.attempt();
      while (problems.length > 0) {
        const warning = problems.shift()!;
        this.#onWarning?.(warning);
      }
      if (level) return level;
    }
  }

  protected takeClean(): Level | undefined {
    return this.grammar.takeClean();
  }

  /** Reads on from a line that has arrived. */
  protected read(): Level | undefined {
    const { grammar, scanner } = this;
    if (!grammar.finished) {
      return scanner.logBlankLine() ? undefined : grammar.step();
    }
    const cursor = scanner.words();
    if (cursor) grammar.takeSurplus(cursor);
  }

  /** Fails unless the file may end here. */
  protected finish(): void {
    this.grammar.settleCount("the file ends");
  }

  #step(): Level | undefined {
    const { scanner } = this;
    if (!scanner.open && scanner.lines.skipBlankLines()) return;
    if (scanner.open || scanner.hasLine()) return this.read();
    this.#over = true;
    this.finish();
  }
}
