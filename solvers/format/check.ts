import { defined } from "../engine/define.ts";
import { count, grouped } from "../engine/text.ts";
import type { Puzzle } from "../engine/types.ts";
import { Grammar } from "./grammar.ts";
import { PIECE } from "./lines.ts";
import {
  ENOUGH,
  InputError,
  type InputProblem,
  Log,
  startOfLine,
} from "./problems.ts";
import { bytesOf, type FileContent } from "./reader.ts";
import { Scanner } from "./scanner.ts";
import { MOST_VIOLATIONS } from "./validity.ts";

/** Reads a file strictly as it arrives, going on after each violation. */
export class Checker {
  /** Whether it has stopped, at the end of the file or at its cap on violations. */
  done = false;
  /** Whether it gave up before the end of the file. */
  capped = false;
  private readonly log: Log;
  private readonly scanner: Scanner;
  private readonly grammar: Grammar;
  /** Whether a case was given up, so that its other lines need no remark. */
  private lost = false;
  /** The case number for which the format's blank line has been looked for. */
  private spacedCase = 0;

  constructor(puzzle: Puzzle, private readonly most = MOST_VIOLATIONS) {
    this.log = new Log(most);
    this.scanner = new Scanner(defined(puzzle), this.log);
    this.grammar = new Grammar(this.scanner);
  }

  /** The violations in order of line, no more than the cap. */
  get violations(): InputProblem[] {
    return this.log.problems.slice(0, this.most)
      .sort((a, b) => a.line - b.line || a.column - b.column);
  }

  push(chunk: Uint8Array): void {
    this.scanner.lines.push(chunk);
    this.run();
  }

  end(): void {
    this.scanner.lines.end();
    this.run();
  }

  private run(): void {
    const { scanner, log } = this;
    try {
      while (!this.done && scanner.ready) scanner.attempt(() => this.step());
    } catch (error) {
      // What is left is a line or a case that is too long to hold.
      if (!(error instanceof InputError) && error !== ENOUGH) throw error;
      this.capped = log.problems.length >= this.most;
      if (error !== ENOUGH && !this.capped) log.add(error as InputError);
      this.done = true;
    }
  }

  private step(): void {
    const { scanner, grammar, log } = this;
    const { read, blankLine, maxCases } = scanner.format;
    if (blankLine && this.takeGap()) return;
    if (!scanner.open && !scanner.hasLine()) return this.finish();
    // A format's own `read` may have a use for a blank line.
    const ownsBlanks = read !== undefined && grammar.stage === "cases";
    if (!ownsBlanks && this.takeBlankLine()) return;
    const { caseNumber } = log;
    const oneTooMany = caseNumber - 1 === maxCases &&
      scanner.peekLines(1)[0]?.placeAt(0);
    try {
      if (!grammar.takeClean()) grammar.step();
      this.lost = false;
    } catch (error) {
      if (!(error instanceof InputError) || scanner.starved) throw error;
      if (grammar.skipCase()) log.add(error);
      else this.giveUp(error);
    }
    if (!oneTooMany || log.caseNumber === caseNumber) return;
    const reason = `more than the ${count(maxCases, "case")} allowed`;
    log.forLastCase(() => log.forgive(oneTooMany, reason, "count"));
  }

  /** Takes and logs the next line if it is blank. Returns whether it was. */
  private takeBlankLine(): boolean {
    const cursor = this.scanner.takeBlankLine();
    if (cursor) this.scanner.logBlanks(cursor);
    return cursor !== undefined;
  }

  /** Notes why a case cannot be read, and moves on by at least a line. */
  private giveUp(error: InputError): void {
    const { scanner, scanner: { lines, start } } = this;
    if (lines.overflowed && !lines.hasLine()) throw error;
    const found = this.log.problems.slice(start.problems);
    const failed = scanner.mark();
    const tookLines = lines.line - start.line - Number(!!failed.cursor);
    scanner.rewind(start);
    if (this.takeBlankLine()) return;
    // Any line may pass for the start of a case with a format's own `read`.
    if (this.lost && scanner.format.read) {
      return scanner.rawLine()!.finish();
    }
    this.log.problems.push(...found);
    scanner.rewind(failed);
    (scanner.moved ? scanner.open : scanner.rawLine())?.finish();
    // If not even its first line would do, it was no case.
    if (tookLines > 0 || !this.lost) this.log.add(error);
    this.lost ||= tookLines > 0;
    if (tookLines > 0) this.grammar.countCase();
  }

  /** Looks for the blank line that the format has before, between or after cases. */
  private takeGap(): boolean {
    const { scanner, grammar, log: { caseNumber }, spacedCase } = this;
    const { blankLine } = scanner.format;
    if (grammar.stage !== "cases" || spacedCase === caseNumber) return false;
    const wanted = (caseNumber > 1 || blankLine === "before") &&
      (blankLine === "after" ||
        scanner.peek() !== "" && !grammar.closingIsNext());
    if (wanted && this.lost) scanner.takeBlankLine();
    else if (wanted && blankLine !== "after") scanner.wantBlankLine();
    else if (wanted) this.log.forLastCase(() => scanner.wantBlankLine());
    this.spacedCase = caseNumber;
    return true;
  }

  private finish(): void {
    const { lines, lastPlace: last, log } = this.scanner;
    const { stage, closing, promised } = this.grammar;
    const cases = log.caseNumber - 1;
    log.caseNumber = Math.max(1, cases);
    this.done = true;
    if (lines.unterminated) {
      const place = { ...last, column: last.row.length + 1 };
      log.forgive(place, "the file does not end with a newline");
    }
    if (closing !== undefined && stage !== "closed") {
      log.forgive(last, `the closing "${closing}" is missing`);
    }
    if (cases === 0) log.forgive(last, "the file has no cases", "count");
    if (promised && promised.cases !== cases) {
      const reason = `the count is ${promised.cases}, ` +
        `but the file has ${count(cases, "case")}`;
      log.forgive(promised.place, reason, "count");
    }
    log.caseNumber = 1;
    const reason = "the file is UTF-16, not ASCII";
    if (lines.utf16) log.forgive(startOfLine(1), reason);
  }
}

/**
 * A problem setter's validator. Returns every way in which a file departs from
 * the statement's exact layout, limits and guarantees, in order of line. After
 * 1,000 it stops, with one more entry that says so.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating } from "fewest";
 * import { check } from "fewest/testing";
 *
 * assertEquals(check(dating, "1\n1 2 2\nYG\n"), []);
 * const [problem] = check(dating, "1\n1 2 11\nYG\n");
 * assertEquals(problem.reason, "K is 11; it must be 2 to 10");
 * ```
 */
export function check(puzzle: Puzzle, file: FileContent): InputProblem[] {
  const checker = new Checker(puzzle);
  const bytes = bytesOf(file, "check");
  for (let at = 0; at < bytes.length && !checker.done; at += PIECE) {
    checker.push(bytes.subarray(at, at + PIECE));
  }
  checker.end();
  const { violations, capped } = checker;
  if (!capped) return violations;
  const reason = `more than ${grouped(MOST_VIOLATIONS)} violations; ` +
    "the rest of the file is not checked";
  return [...violations, { ...violations.at(-1)!, code: "limit", reason }];
}
