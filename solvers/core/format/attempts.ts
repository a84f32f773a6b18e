import { type Scanner, STARVED } from "./scanner.ts";

const MOST_WASTED_BYTES = 4 * 1024 * 1024;
const MAX_CASE_BYTES = 64 * 1024 * 1024;

/**
 * Lets a grammar be plain code that asks for lines, though they come in chunks:
 * a step that starves is undone, and taken again when more has arrived.
 */
export class Attempts<T> {
  readonly #scanner: Scanner;
  readonly #step: () => T | undefined;
  /** How many bytes the next attempt waits for. */
  #awaited = 0;
  /** How many this step has read in vain. */
  #wasted = 0;

  constructor(scanner: Scanner, step: () => T | undefined) {
    this.#scanner = scanner;
    this.#step = step;
  }

  /** Whether enough has arrived since the last attempt starved. */
  get ready(): boolean {
    const { lines } = this.#scanner;
    return this.#awaited === 0 || lines.waiting >= this.#awaited ||
      lines.ended || lines.overflowed;
  }

  /** What the step gives, or `undefined` if it starves. */
  attempt(): T | undefined {
    const scanner = this.#scanner;
    scanner.beginStep();
    try {
      const result = this.#step();
      this.reset();
      return result;
    } catch (error) {
      if (error !== STARVED && !scanner.starved) throw error;
      this.#retreat();
    }
  }

  /** Stops waiting, since the step has been taken. */
  reset(): void {
    this.#awaited = this.#wasted = 0;
  }

  #retreat(): void {
    const scanner = this.#scanner;
    const { lines, start, wanted } = scanner;
    const read = lines.position - start.position;
    scanner.rewind(start);
    this.#wasted += read;
    // Doubling keeps a long case that trickles in from taking quadratic time.
    this.#awaited = Math.max(
      this.#wasted > MOST_WASTED_BYTES ? Math.min(2 * read, MAX_CASE_BYTES) : 0,
      wanted - start.position,
      lines.waiting + 1,
    );
    if (lines.waiting < MAX_CASE_BYTES) return;
    const limit = `the limit is ${MAX_CASE_BYTES / 2 ** 20} MiB`;
    const place = { line: start.line, column: 1, row: "" };
    scanner.log.fail(place, `the case that begins here is too long: ${limit}`);
  }
}
