// The grammar of a judge file: perhaps a count, then cases, then perhaps a closing line.
// The reader and the checker both step through it, and it reads each line in one way.
import { closingOf, fieldOf } from "../engine/legend.ts";
import { count, quote } from "../engine/text.ts";
import type { Field, Format, Level, LevelData } from "../engine/types.ts";
import { CleanCases, hasPlainCases } from "./clean.ts";
import { badHeader, CaseInput, numberIsNext, takeNumber } from "./input.ts";
import { checkShape } from "./level_data.ts";
import { itemsOf, numbersIn } from "./lines.ts";
import type { Log, Place } from "./problems.ts";
import { buildLevel } from "./rows.ts";
import { type Scanner, STARVED } from "./scanner.ts";
import { numberBreaches } from "./validity.ts";

const CASES: Field = { name: "cases", symbol: "T", limits: [0, Infinity] };

/** The `read` of a format that declares its header. */
function readDeclared(format: Format, input: CaseInput): LevelData | undefined {
  const { header, linesAfterMap = 0, blankLine } = format;
  const names = header.map((fields) => fields.map(({ name }) => name));
  const after = names.splice(names.length - linesAfterMap);
  for (const line of names) input.numbers(...line);
  if (input.isClosing) return;
  const { rows: height, cols, floors = 1 } = input.values;
  const rows: string[][] = [];
  while (rows.length < floors) {
    if (rows.length > 0 && blankLine) input.blankLine();
    rows.push(input.rows(height, cols));
  }
  for (const line of after) input.numbers(...line);
  return { rows: rows.flat() };
}

/** A step changes nothing until it has all of its lines, so it can be taken again. */
export class Grammar {
  private readonly clean: CleanCases | undefined;
  readonly closing: string | undefined;
  /** What the file owes next. A count that is used up is `spent`. */
  stage: "count" | "cases" | "spent" | "closed" = "cases";
  /** The count of cases, and the number of the first one that it covers. */
  promised: { cases: number; from: number; place: Place } | undefined;
  /** The latest case's title, if a format's own `read` passed over one. */
  title: string | undefined;
  /** Whether to ask `format.title`, which makes a case wait for the lines below it. */
  wantsTitles = false;
  /** The lines that others have taken since the last case, with "" for blank ones. */
  passed: string[] = [];
  /** The reading of this step's case, if it has come to one. */
  private input: CaseInput | undefined;
  private readonly log: Log;
  private warnedOfSurplus = false;

  constructor(private readonly scanner: Scanner) {
    this.log = scanner.log;
    if (hasPlainCases(scanner.format)) this.clean = new CleanCases(scanner);
    this.closing = closingOf(scanner.format);
    this.restart();
  }

  /** Whether the file has said that it has no more cases. */
  get finished(): boolean {
    return this.stage === "spent" || this.stage === "closed";
  }

  /** Whether this step's case began with a block, every line of which is a row. */
  get tookWholeBlock(): boolean {
    return this.input?.end !== undefined && !this.input.mistake;
  }

  /** Expects what a file begins with. */
  restart(): void {
    this.stage = this.scanner.format.framing === "count" ? "count" : "cases";
    this.promised = undefined;
  }

  /** The next case, if one is due and it calls for no remark. It must open its step. */
  takeClean(): Level | undefined {
    if (this.stage !== "cases" || this.scanner.open) return;
    const level = this.clean?.take();
    if (level) this.countCase();
    return level;
  }

  /** Reads the count, a case or the closing line, whichever is due. */
  step(): Level | undefined {
    this.input = undefined;
    if (this.finished) return void this.takeSurplus();
    if (this.stage === "count") return void this.readCount();
    const level = this.closingIsNext() ? this.readClosing() : this.readCase();
    if (level) this.countCase();
    else this.stage = "closed";
    return level;
  }

  /** Moves past the case that has just been refused, if it stands apart. */
  skipCase(): boolean {
    const end = this.input?.end;
    if (!end || this.scanner.format.framing !== "end-of-file") return false;
    this.scanner.rewind({ ...end, problems: this.log.problems.length });
    this.countCase();
    return true;
  }

  countCase(): void {
    const { promised } = this;
    if (this.passed.length > 0) this.passed = [];
    const next = ++this.log.caseNumber;
    // The checker goes on, so as to say how many there are.
    if (!promised || this.log.strict) return;
    if (next === promised.from + promised.cases) this.stage = "spent";
  }

  /** Fails if the count promised more cases than have come. */
  settleCount(ending: string): void {
    if (!this.promised || this.stage === "spent") return;
    const { cases, from, place } = this.promised;
    const found = this.log.caseNumber - from;
    if (found === cases) return;
    const reason = `the count promises ${count(cases, "case")}, ` +
      `but ${ending} after ${found}`;
    this.log.fail("count", place, reason);
  }

  /** Takes a line that comes after the file has finished. */
  takeSurplus(hint = ""): void {
    const { closing, log } = this;
    const cursor = this.scanner.words();
    if (!cursor) return;
    if (this.stage === "spent") this.failSurplus(cursor.place, hint);
    const end = closing ? `closing "${closing}"` : "last case";
    const text = `text after the ${end}`;
    if (log.strict) {
      log.forLastCase(() => log.forgive(cursor.place, text, "ignored"));
    } else if (!this.warnedOfSurplus) {
      log.warn("ignored", cursor.place, `the ${text}`, ` is ignored${hint}`);
    }
    this.warnedOfSurplus = true;
    cursor.finish();
  }

  failSurplus(place: Place, hint = ""): never {
    const { cases, place: { line } } = this.promised!;
    const reason = `the count on line ${line} promises ` +
      `${count(cases, "case")}, but more follows${hint}`;
    return this.log.fail("count", place, reason);
  }

  /** Refuses what stands where the count or a case should begin. */
  failHeader(place: Place, found: string): never {
    const { format } = this.scanner;
    const reason = this.stage === "count"
      ? `bad header: expected the number of cases alone, found ${found}`
      : format.read
      ? `expected a case, found ${found}`
      : badHeader(format.header[0], found);
    return this.log.fail("header", place, reason);
  }

  closingIsNext(): boolean {
    const { closing } = this;
    if (closing === undefined) return false;
    const wanted = itemsOf(closing);
    const items = itemsOf(this.scanner.peek().slice(0, closing.length + 99));
    const after = items[wanted.length];
    // On a flattened line, a heading may follow.
    return wanted.every((item, index) => items[index] === item) &&
      (after === undefined || !this.log.strict && /^\p{L}{2}/u.test(after));
  }

  private readClosing(): undefined {
    const cursor = this.scanner.words()!;
    if (cursor.rest() !== this.closing) {
      this.log.forgive(cursor.place, "numbers must be one space apart");
    }
    for (const item of itemsOf(this.closing!)) cursor.skipItem(item.length);
  }

  private readCount(): void {
    const { log } = this;
    const cursor = this.scanner.words()!;
    const { place } = cursor;
    const numbers = numbersIn(cursor.rest());
    if (log.strict && numbers !== 1) {
      log.forgive(place, "expected the number of cases alone", "header");
      this.stage = "cases";
      return;
    }
    if (!log.strict && !numberIsNext(cursor, CASES)) {
      this.failHeader(place, quote(cursor.word()));
    }
    // A flattened file has rows on this line too.
    const { header, spaced } = this.scanner.format;
    const flattened = spaced && numbers > header.flat().length + 1;
    if (numbers > 1 && !flattened) {
      this.failHeader(place, "several numbers; is the count missing?");
    }
    const cases = takeNumber(cursor, log, CASES);
    this.promised = { cases, from: log.caseNumber, place };
    this.stage = cases > 0 || log.strict ? "cases" : "spent";
  }

  /** The case, or `undefined` if `read` says that there are no more. */
  private readCase(): Level | undefined {
    const { scanner, scanner: { puzzle, format, log } } = this;
    const input = this.input = new CaseInput(scanner);
    let given: LevelData | undefined;
    try {
      given = format.read ? format.read(input) : readDeclared(format, input);
    } finally {
      this.title = this.titleOf(input);
      // Whatever `read` made of a mistyped row, that row is the cause.
      if (input.mistake && !scanner.starved) log.fail(...input.mistake);
    }
    if (scanner.starved) throw STARVED;
    if (given === undefined) {
      const isEmpty = !input.top && log.caseNumber === 1 && !log.strict;
      const reason = "no line down to here is part of a map";
      if (isEmpty) log.warn("missing", scanner.lastPlace, reason);
      return;
    }
    if (!scanner.moved) {
      throw new TypeError(`${puzzle.name}: format.read must take some input`);
    }
    const data = input.completed(given);
    if (format.read) checkShape(puzzle, data);
    const rows = input.typed(data.rows);
    const top = input.top ??= scanner.lastPlace;
    const level = buildLevel(scanner, rows, data, input);
    const { marks } = input.values;
    if (marks !== undefined && marks !== level.marks.length) {
      const reason =
        `${fieldOf(format, "marks").symbol} is ${marks}, but the map's ` +
        `${format.marks!.noun} number ${level.marks.length}`;
      const place = input.places.get("marks")!;
      log.warn("value", place, reason, "; going by the map");
    }
    // A number that was read by name has been held to its limits already.
    for (const { field, reason } of log.strict ? numberBreaches(level) : []) {
      if (!input.places.has(field!)) log.forgive(top, reason, "value");
    }
    const { open } = scanner;
    if (open) log.forgive(open.place, "more text than the case needs");
    return level;
  }

  private titleOf(input: CaseInput): string | undefined {
    const { title } = this.scanner.format;
    if (!title || !this.wantsTitles) return input.above.findLast(Boolean);
    const above = [...this.passed, ...input.above];
    const isFirst = this.log.caseNumber === 1;
    return title({ above, isFirst, ...input.ahead() });
  }
}
