import { printable } from "../engine/text.ts";

/** A place in the input. */
export interface Place {
  /** The line, from 1. */
  readonly line: number;
  /** The column, from 1. */
  readonly column: number;
  /** The text of that line. */
  readonly row: string;
}

/**
 * The kind of a problem. Programs should go by this, as the wording may change.
 *
 * - `header`: the numbers of a case, or the count of cases, are missing or malformed.
 * - `count`: there are more or fewer cases than were promised or allowed.
 * - `value`: a number is outside its range, or at odds with the map.
 * - `missing`: a row, or something else that the case needs, is not there.
 * - `length`: a row is too long or too short.
 * - `character`: a row has a character that is no cell.
 * - `map`: the rows are well formed, but are no level of the puzzle.
 * - `limit`: the input is larger than Fewest takes.
 * - `ambiguous`: the text could be read in more than one way.
 * - `ignored`: text that may be a case was passed over.
 * - `layout`: the text is not laid out as the format has it.
 * - `refused`: the format's own `read` called `input.fail`.
 */
export type ProblemCode =
  | "header"
  | "count"
  | "value"
  | "missing"
  | "length"
  | "character"
  | "map"
  | "limit"
  | "ambiguous"
  | "ignored"
  | "layout"
  | "refused";

/** Something wrong with the input, and where. */
export interface InputProblem extends Place {
  /** The case, from 1. */
  readonly caseNumber: number;
  /** Its kind. */
  readonly code: ProblemCode;
  /** What is wrong, as a clause. */
  readonly reason: string;
}

/** The place of what lies in no line's text. */
export function startOfLine(line: number): Place {
  return { line, column: 1, row: "" };
}

const EXCERPT_WIDTH = 72;

/** The place and the reason, on one line. */
export function headline(problem: InputProblem): string {
  const { caseNumber, line, column, reason } = problem;
  return `case ${caseNumber}, line ${line}, column ${column}: ${reason}`;
}

/** The headline, then the row with a caret under the column. */
export function describeProblem(problem: InputProblem): string {
  const { row, column } = problem;
  if (row.trim() === "") return headline(problem);
  const centred = column - 1 - EXCERPT_WIDTH / 2;
  const from = Math.max(0, Math.min(centred, row.length - EXCERPT_WIDTH));
  const before = from > 0 ? "…" : "";
  const after = from + EXCERPT_WIDTH < row.length ? "…" : "";
  const excerpt = printable(row.slice(from, from + EXCERPT_WIDTH));
  const caret = "^".padStart(before.length + column - from);
  return `${headline(problem)}\n  ${before}${excerpt}${after}\n  ${caret}`;
}

/**
 * Thrown for input that cannot be read, or that is past the solver's limits.
 *
 * @example
 * ```ts
 * import { assertEquals, assertThrows } from "@std/assert";
 * import { InputError, solveSwipeBo } from "fewest";
 *
 * const error = assertThrows(() => solveSwipeBo(["S..", ".?E"]), InputError);
 * assertEquals([error.line, error.column, error.row], [2, 2, ".?E"]);
 * ```
 */
export class InputError extends SyntaxError implements InputProblem {
  /** Always `InputError`. */
  override readonly name: string = "InputError";
  /** The case, from 1. */
  declare readonly caseNumber: number;
  /** The line, from 1. */
  declare readonly line: number;
  /** The column, from 1. */
  declare readonly column: number;
  /** The text of that line. */
  declare readonly row: string;
  /** Its kind. */
  declare readonly code: ProblemCode;
  /** What is wrong, as a clause. */
  declare readonly reason: string;

  /** Builds the message from the facts. */
  constructor(problem: InputProblem) {
    super(describeProblem(problem));
    Object.assign(this, problem);
  }
}

/** Thrown when a strict reading has found as many violations as it may list. */
export const ENOUGH: unique symbol = Symbol("enough");

/**
 * Takes what the grammar finds wrong. This is all that sets the reader apart from the
 * checker: one forgives, warns or stops, where the other notes it and goes on.
 */
export class Log {
  readonly strict: boolean;
  caseNumber = 1;
  /** The warnings or, if strict, the violations. */
  readonly problems: InputProblem[] = [];

  /** With a number, it is strict, and stops after one more violation than that. */
  constructor(private readonly most: number = Infinity) {
    this.strict = most < Infinity;
  }

  /** Something that the reader forgives. */
  forgive(place: Place, reason: string, code: ProblemCode = "layout"): void {
    if (this.strict) this.add(this.problem(code, place, reason));
  }

  /** Something that the reader warns of, saying what it does about it. */
  warn(code: ProblemCode, place: Place, reason: string, remedy = ""): void {
    this.add(this.problem(code, place, this.strict ? reason : reason + remedy));
  }

  /** Something that stops the reader, but not the checker. */
  refuse(code: ProblemCode, place: Place, reason: string): void {
    if (!this.strict) this.fail(code, place, reason);
    this.add(this.problem(code, place, reason));
  }

  /** Something that ends the case for both. */
  fail(code: ProblemCode, place: Place, reason: string): never {
    throw new InputError(this.problem(code, place, reason));
  }

  /** Does the work as if it were for the case before this one. */
  forLastCase(work: () => void): void {
    const { caseNumber } = this;
    this.caseNumber = Math.max(1, caseNumber - 1);
    try {
      work();
    } finally {
      this.caseNumber = caseNumber;
    }
  }

  add({ caseNumber, line, column, row, code, reason }: InputProblem): void {
    this.problems.push({ caseNumber, line, column, row, code, reason });
    if (this.problems.length > this.most) throw ENOUGH;
  }

  private problem(code: ProblemCode, place: Place, why: string): InputProblem {
    const reason = withEncoding(why, place.row);
    return { caseNumber: this.caseNumber, ...place, code, reason };
  }
}

/** Whether a line shows that its bytes were not what they were read as. */
export function isGarbled(row: string): boolean {
  return /[\0\ufffd]/.test(row);
}

/** The reason, with the true cause if that is how the row was saved. */
export function withEncoding(reason: string, row: string): string {
  if (!isGarbled(row)) return reason;
  const found = row.includes("\0")
    ? "seems to be UTF-16 with no byte-order mark"
    : "is not UTF-8";
  return `${reason}; the file ${found}, so save it as UTF-8`;
}
