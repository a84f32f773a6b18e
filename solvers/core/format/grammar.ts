import type { Level } from "../level.ts";
import type { Puzzle } from "../puzzle.ts";
import { count, quote } from "../words.ts";
import { mapBreaches, marksBreach } from "./breaches.ts";
import { type Cursor, itemsOf, numbersIn } from "./cursor.ts";
import { CustomCase } from "./custom_case.ts";
import { DeclaredCase } from "./declared_case.ts";
import { Draft } from "./draft.ts";
import { CleanCases, hasPlainCases } from "./fast/clean_cases.ts";
import { closingOf, type Field } from "./format.ts";
import { badHeader, numberIsNext, takeNumber } from "./header.ts";
import { InputError, type Log, type Place } from "./input_error.ts";
import { RowReader } from "./rows.ts";
import type { Scanner } from "./scanner.ts";

/** What the file owes next. A count that is used up is `spent`. */
export type Stage = "count" | "cases" | "spent" | "closed";

/** A count of cases, and the number of the first one that it covers. */
export interface Promised {
  readonly cases: number;
  readonly from: number;
  readonly place: Place;
}

const CASES: Field = { name: "cases", symbol: "T", limits: [0, Infinity] };

function isLawful(level: Level): boolean {
  return marksBreach(level).length + mapBreaches(level).length === 0;
}

/**
 * The grammar of a whole file: a count, cases and a closing line. The reader and
 * the checker both step through it. A step changes nothing until it has all of
 * its lines, so one that starves can be taken again.
 */
export class Grammar {
  readonly draft: Draft;
  readonly closing: string | undefined;
  stage: Stage = "cases";
  promised: Promised | undefined;
  readonly #scanner: Scanner;
  readonly #log: Log;
  readonly #rows: RowReader;
  readonly #case: DeclaredCase | CustomCase;
  readonly #clean: CleanCases | undefined;
  #warnedOfSurplus = false;

  constructor(puzzle: Puzzle, scanner: Scanner) {
    const draft = this.draft = new Draft(puzzle, scanner.log);
    const rows = this.#rows = new RowReader(scanner, draft);
    const Case = puzzle.format.read ? CustomCase : DeclaredCase;
    this.#case = new Case(scanner, draft, rows);
    if (hasPlainCases(puzzle.format)) {
      this.#clean = new CleanCases(
        scanner.lines,
        draft,
        scanner.log.strict ? isLawful : undefined,
      );
    }
    this.#scanner = scanner;
    this.#log = scanner.log;
    this.closing = closingOf(puzzle.format);
    this.restart();
  }

  /** Whether the file has said that it has no more cases. */
  get finished(): boolean {
    return this.stage === "spent" || this.stage === "closed";
  }

  /** Expects what a file begins with. */
  restart(): void {
    const { framing } = this.draft.puzzle.format;
    this.stage = framing === "count" ? "count" : "cases";
    this.promised = undefined;
  }

  /** The next case, if one is due and it calls for no remark. It never starves. */
  takeClean(): Level | undefined {
    if (this.stage !== "cases" || this.#scanner.open) return;
    const level = this.#clean?.take();
    if (level) this.countCase();
    return level;
  }

  /** Reads the count, a case or the closing line, whichever is due. */
  step(): Level | undefined {
    if (this.stage === "count") return this.#readCount();
    if (this.closingIsNext()) return this.#readClosing();
    const level = this.#readCase();
    if (!level) this.stage = "closed";
    else this.countCase();
    return level;
  }

  countCase(): void {
    const { promised } = this;
    const next = ++this.#log.caseNumber;
    // The checker goes on, so as to say how many there are.
    if (!promised || this.#log.strict) return;
    if (next === promised.from + promised.cases) this.stage = "spent";
  }

  /** Fails if the count promised more cases than have come. */
  settleCount(ending: string): void {
    if (!this.promised || this.stage === "spent") return;
    const { cases, from, place } = this.promised;
    const found = this.#log.caseNumber - from;
    if (found === cases) return;
    const reason = `the count promises ${count(cases, "case")}, ` +
      `but ${ending} after ${found}`;
    this.#log.fail(place, reason);
  }

  /** Takes a line that comes after the file has finished. */
  takeSurplus(cursor: Cursor, hint = ""): void {
    const { closing, promised } = this;
    const log = this.#log;
    if (this.stage === "spent") {
      const reason = `the count on line ${promised!.place.line} promises ` +
        `${count(promised!.cases, "case")}, but more follows`;
      log.fail(cursor.place, reason + hint);
    }
    const text = `text after the ${
      closing ? `closing "${closing}"` : "last case"
    }`;
    if (log.strict) {
      log.blemish(cursor.place, text, Math.max(1, log.caseNumber - 1));
    } else if (!this.#warnedOfSurplus) {
      log.doubt(cursor.place, `the ${text}`, ` is ignored${hint}`);
    }
    this.#warnedOfSurplus = true;
    cursor.finish();
  }

  /** Refuses what stands where the count or a case should begin. */
  failHeader(place: Place, found: string): never {
    const { format } = this.draft.puzzle;
    const reason = this.stage === "count"
      ? `bad header: expected the number of cases alone, found ${found}`
      : format.read
      ? `expected a case, found ${found}`
      : badHeader(format, found);
    return this.#log.fail(place, reason);
  }

  closingIsNext(): boolean {
    const { closing } = this;
    if (closing === undefined) return false;
    const scanner = this.#scanner;
    const { firstByte } = scanner;
    const isDigit = firstByte >= 48 && firstByte <= 57;
    if (isDigit && firstByte !== closing.charCodeAt(0)) return false;
    const wanted = itemsOf(closing);
    const items = itemsOf(
      scanner.peekWords()?.slice(0, closing.length + 99) ?? "",
    );
    const after = items[wanted.length];
    // On a flattened line, a heading may follow.
    return wanted.every((item, index) => items[index] === item) &&
      (after === undefined || !this.#log.strict && /^\p{L}{2}/u.test(after));
  }

  #readClosing(): undefined {
    const cursor = this.#scanner.words()!;
    if (this.#log.strict && cursor.rest() !== this.closing) {
      this.#log.blemish(cursor.place, "numbers must be one space apart");
    }
    for (const item of itemsOf(this.closing!)) cursor.skipItem(item.length);
    this.stage = "closed";
  }

  #readCount(): undefined {
    const log = this.#log;
    const cursor = this.#scanner.words()!;
    const { place } = cursor;
    const numbers = numbersIn(cursor.rest());
    if (log.strict && numbers !== 1) {
      log.blemish(place, "expected the number of cases alone");
      this.stage = "cases";
      return;
    }
    if (!log.strict && !numberIsNext(cursor, CASES)) {
      this.failHeader(place, quote(cursor.word()));
    }
    // A flattened file has rows on this line too.
    const { header, spaced } = this.draft.puzzle.format;
    const flattened = spaced && numbers > header.flat().length + 1;
    if (numbers > 1 && !flattened) {
      this.failHeader(place, "several numbers; is the count missing?");
    }
    const cases = takeNumber(cursor, log, CASES);
    this.promised = { cases, from: log.caseNumber, place };
    this.stage = cases > 0 || log.strict ? "cases" : "spent";
  }

  /** Where blanks are cells, a line of them may be a row or just a blank line. */
  #readCase(): Level | undefined {
    const rows = this.#rows;
    rows.blankRows = true;
    rows.tookBlankRow = false;
    try {
      return this.#case.read();
    } catch (error) {
      if (!rows.tookBlankRow || !(error instanceof InputError)) throw error;
      if (this.#log.strict) throw error;
      this.#scanner.rewind(this.#scanner.start);
      rows.blankRows = false;
      try {
        return this.#case.read();
      } catch (other) {
        throw other instanceof InputError ? error : other;
      }
    }
  }
}
