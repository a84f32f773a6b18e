// The step before the grammar. It finds the cases in what people paste, and takes all
// else: fences, titles, a sample's answers and notes, and maps with no header.
import { grouped, quote } from "../engine/text.ts";
import type { Level } from "../engine/types.ts";
import { drawnRows, refuseNarrowMap, takeBareMaps } from "./bare_maps.ts";
import { answersHint, causeOf, isAnswer, refuseLineNumbers } from "./causes.ts";
import type { Grammar } from "./grammar.ts";
import { type Cursor, isNumber, numbersIn } from "./lines.ts";
import { InputError, type Place, startOfLine } from "./problems.ts";
import { buildLevel } from "./rows.ts";
import type { Reading, Scanner } from "./scanner.ts";
import {
  MOST_LINES,
  NOTES,
  opensSample,
  type Title,
  titleOf,
} from "./titles.ts";

export class Paste {
  /** The title that the latest case had. */
  lastTitle: string | undefined;
  /** The first case of the sample being read. */
  private firstCase = 1;
  private output: SampleOutput | undefined;
  /** The lines of bare maps that are still to be handed out, the next one last. */
  private bareMaps: Cursor[][] = [];
  /** A title that no case has followed yet, and how many such lines there have been. */
  private title?: { line: Cursor; place: Place; kind: Title["kind"] };
  private titles = 0;
  /** Whether the last thing read was a case, so that a row may be one too many. */
  private afterCase = false;
  /** Whether a fence or a ruled line has come since. */
  private afterRule = false;

  constructor(
    private readonly scanner: Scanner,
    private readonly grammar: Grammar,
    private readonly onAnswers?: (answers: PastedAnswers) => void,
  ) {}

  /** The next case, if it is at hand and needs no care. */
  takeClean(): Level | undefined {
    if (this.bareMaps.length > 0) return this.takeBareMap();
    const level = this.output ? undefined : this.grammar.takeClean();
    if (level) this.noteRead(true);
    return level;
  }

  /**
   * Takes a line that is no part of a case, or else lets the grammar take a step. The
   * error of a case that stands apart is returned, as the next can still be read.
   */
  step(): Level | InputError | undefined {
    const { scanner, grammar } = this;
    if (this.takeOtherLine()) return;
    scanner.rewind(scanner.start);
    try {
      if (this.takeBareLines()) return this.takeBareMap();
      const level = grammar.step();
      this.noteRead(level !== undefined);
      return level;
    } catch (error) {
      if (!(error instanceof InputError) || scanner.starved) throw error;
      scanner.rewind(scanner.start);
      // Only a format's own `read` knows whether a line of words is a part of its case.
      const cursor = scanner.format.read && scanner.words();
      const title = cursor && cursor.line === error.line &&
        !grammar.tookWholeBlock && this.titleIn(cursor);
      if (title) return void this.skip(cursor, title);
      scanner.rewind(scanner.start);
      if (!grammar.skipCase()) throw this.withCause(error);
      this.noteRead(true);
      return error;
    }
  }

  /** Fails unless the file may end here. */
  finish(): void {
    const { log } = this.scanner;
    if (this.title) this.failTitle();
    if (!this.output) return;
    if (log.caseNumber === 1) {
      const place = startOfLine(this.output.answers.line);
      log.fail("missing", place, "there is no case above this output");
    }
    this.endOutput();
  }

  /** Whether rows here can be neither one too many nor below a garbled header. */
  private get allowsBareMap(): boolean {
    return (!this.afterCase || this.afterRule) &&
      this.title?.kind !== "words" && !this.scanner.open;
  }

  /** Takes the lines of the maps ahead, if they have no header. Returns whether it did. */
  private takeBareLines(): boolean {
    const { scanner, grammar, title } = this;
    if (!this.allowsBareMap || scanner.format.read) return false;
    if (grammar.closingIsNext()) return false;
    refuseLineNumbers(scanner);
    const countIsDue = grammar.stage === "count";
    this.bareMaps = takeBareMaps(scanner, countIsDue, title?.line).reverse();
    return this.bareMaps.length > 0;
  }

  private takeBareMap(): Level {
    const { scanner, grammar } = this;
    const lines = this.bareMaps.pop()!;
    if (grammar.finished) grammar.failSurplus(lines[0].place);
    const level = buildLevel(scanner, drawnRows(scanner, lines));
    grammar.countCase();
    this.noteRead(true);
    return level;
  }

  /** Notes that a case has been read, or else a count or a closing line. */
  private noteRead(isCase: boolean): void {
    this.lastTitle = this.title?.line.text;
    this.title = undefined;
    this.titles = 0;
    this.afterCase = isCase;
    this.afterRule = false;
  }

  /** Takes a line that is not for the grammar. Returns whether there was one. */
  private takeOtherLine(): boolean {
    const { scanner, grammar } = this;
    const cursor = scanner.rawLine()!;
    if (cursor.done || this.output?.take(cursor)) return true;
    if (this.output) this.endOutput();
    if (!isNumber(cursor.item()) && this.takeTitle(cursor)) return true;
    if (this.afterRule && this.isFencedOutput()) {
      this.beginOutput(cursor.line - 1);
      return this.output!.take(cursor);
    }
    if (grammar.finished && this.afterRule && numbersIn(cursor.rest()) > 0) {
      grammar.restart();
    }
    if (!grammar.finished) return false;
    grammar.takeSurplus(answersHint(this.scanner, cursor.rest()));
    return true;
  }

  /** Whether a fenced block with no heading has just one answer for each case. */
  private isFencedOutput(): boolean {
    const { scanner } = this;
    const cases = scanner.log.caseNumber - this.firstCase;
    const mayAnswer = (line: Cursor): boolean => isAnswer(scanner, line.rest());
    const answers = scanner.peekLines(cases, mayAnswer);
    return cases > 0 && answers.length === cases &&
      titleOf(scanner.peek(cases), scanner.alphabet)?.kind === "rule";
  }

  private titleIn(cursor: Cursor): Title | undefined {
    const { alphabet } = this.scanner;
    const title = titleOf(cursor.rest(), alphabet, cursor.begun);
    if (title?.kind !== "words" || !this.afterCase) return title;
    // Below a map, a few letters may be a row too many.
    const unknown = cursor.rest().match(/\p{L}/gu)
      ?.filter((letter) => !alphabet.isCell(letter));
    return new Set(unknown).size >= 3 ? title : undefined;
  }

  private takeTitle(cursor: Cursor): boolean {
    const { grammar, scanner: { log, format } } = this;
    const title = this.titleIn(cursor);
    if (!title) return false;
    if (title.kind === "output") this.beginOutput(cursor.line);
    else if (title.kind === "rule") this.afterRule = true;
    else {
      if (grammar.finished) {
        if (!opensSample(cursor.rest())) return false;
        grammar.restart();
      } else if (format.read && title.kind !== "input") return false;
      // Answers that come later are for this sample alone.
      if (title.kind === "input") {
        this.firstCase = grammar.promised?.from ?? log.caseNumber;
      }
    }
    this.skip(cursor, title);
    return true;
  }

  private skip(cursor: Cursor, { kind, length }: Title): void {
    if (++this.titles > MOST_LINES) {
      const text = `${grouped(MOST_LINES)} lines of text`;
      const reason = `no case begins in ${text}; is this the right file?`;
      this.scanner.log.fail("limit", cursor.place, reason);
    }
    if (kind !== "rule" && kind !== "output") {
      this.title = { line: cursor, place: cursor.place, kind };
    }
    if (kind !== "rule" && kind !== "words") this.afterCase = false;
    this.grammar.passed.push(cursor.rest());
    cursor.skip(length);
  }

  private beginOutput(line: number): void {
    const { firstCase, scanner } = this;
    this.grammar.settleCount("the output begins");
    const cases = scanner.log.caseNumber - firstCase;
    this.output = new SampleOutput(scanner, { firstCase, cases, line });
    this.noteRead(false);
  }

  private endOutput(): void {
    const { answers } = this.output!;
    this.output = undefined;
    this.firstCase = this.scanner.log.caseNumber;
    this.grammar.restart();
    if (answers.cases > 0) this.onAnswers?.(answers);
  }

  /** The error, or what the lines round it show to be its cause. */
  private withCause(error: InputError): InputError {
    const { scanner, title } = this;
    if (this.allowsBareMap) refuseNarrowMap(scanner);
    refuseLineNumbers(scanner, error);
    // What passed for a title was more likely a garbled header.
    const isGarbledHeader = title?.kind === "words" && !scanner.format.read &&
      error.code === "header" && !/^[-+]?\d/.test(scanner.peek());
    if (isGarbledHeader) this.failTitle();
    const cause = causeOf(error, scanner, this.afterCase, title?.line.text);
    return new InputError({ ...error, ...cause });
  }

  private failTitle(): never {
    const { place, kind } = this.title!;
    const found = quote(place.row.slice(place.column - 1).trim());
    const advised = `${found}; if that is a title, end it with a colon`;
    const isAboveMap = kind === "words" && !this.afterCase;
    return this.grammar.failHeader(place, isAboveMap ? advised : found);
  }
}

/** The answers that were pasted below a sample's input. */
export interface PastedAnswers {
  /** The number in the file of the sample's first case, from 1. */
  readonly firstCase: number;
  /** How many cases the sample has. */
  readonly cases: number;
  /** The answers' lines, trimmed, less the blank ones. */
  readonly lines: readonly string[];
  /** The line of the heading above them. */
  readonly line: number;
}

/** What follows an "Output" heading: answers, then perhaps prose. */
class SampleOutput {
  readonly answers: PastedAnswers & { lines: string[] };
  /** The answers' wordings, without their numbers. */
  private readonly shapes: Set<string> = new Set();
  /** Whether the answers have ended, and whether a heading has said so. */
  private inProse: boolean;
  private inNotes: boolean;
  private warned = false;
  /** Whether a fence or a rule has closed the answers. */
  private fenced = false;
  /** The last line with an answer, and whether it could be a header. */
  private lastLine: number;
  private afterHeader = false;

  constructor(
    private readonly reading: Reading,
    sample: Omit<PastedAnswers, "lines">,
  ) {
    this.answers = { ...sample, lines: [] };
    this.inProse = this.inNotes = sample.cases === 0;
    this.lastLine = sample.line;
  }

  /** Takes the line. Returns false, and leaves it, if it opens another sample. */
  take(cursor: Cursor): boolean {
    const whole = cursor.rest();
    if (isNumber(whole) && !this.fenced && !this.afterHeader) {
      this.keep(whole, cursor.line);
      cursor.finish();
      return true;
    }
    if (!this.isFrame(whole) && opensSample(whole)) return false;
    // Below fenced answers, the next fence may hold another sample.
    if (this.fenced && !this.inProse && numbersIn(whole) > 0) return false;
    // A flattened page may go on to its next section.
    const next = whole.search(/ (sample input|hint|source|author)\b/i);
    const text = cursor.begun && next > 0 ? whole.slice(0, next) : whole;
    const { puzzle, alphabet, log } = this.reading;
    const { place, line } = cursor;
    cursor.skip(text.length);
    if (titleOf(text, alphabet)?.kind === "rule") {
      this.fenced = this.answers.lines.length >= this.answers.cases;
      return true;
    }
    if (this.looksLikeMap(text) && !this.warned) {
      const reason = "a map below the pasted answers; put a line " +
        '"Input" above it if it is a case, or "Note" if it is not';
      if (!this.inNotes) log.fail("ambiguous", place, reason);
      log.warn("ignored", place, "a map among the notes is ignored");
      this.warned = true;
    }
    this.inNotes ||= NOTES.test(text) && !text.includes(puzzle.noSolution);
    this.inProse ||= this.inNotes ||
      this.endsAnswers(text, line > this.lastLine + 1);
    this.keep(text, line);
    this.shapes.add(this.inProse ? "" : shapeOf(text));
    return true;
  }

  private keep(text: string, line: number): void {
    const { lines, cases } = this.answers;
    // An answer may have many lines, but past so many they cannot agree.
    if (this.inProse || lines.length >= cases + 10 * MOST_LINES) return;
    lines.push(text);
    this.lastLine = line;
  }

  /** Whether the judge prints this line round an answer, though it reads like a title. */
  private isFrame(text: string): boolean {
    const { caseOutput } = this.reading.puzzle;
    if (this.inProse || !caseOutput) return false;
    const frame = shapeOf(caseOutput("1", 1)).split("\n");
    return frame.some((line) => line.trim() === shapeOf(text));
  }

  private endsAnswers(text: string, afterGap: boolean): boolean {
    const { noSolution, answer, caseOutput } = this.reading.puzzle;
    if (numbersIn(text) > 0 || text.includes(noSolution)) return false;
    const { lines, cases } = this.answers;
    const worded = answer || caseOutput;
    return lines.length >= cases && (afterGap || !worded) &&
      !this.shapes.has(shapeOf(text));
  }

  private looksLikeMap(text: string): boolean {
    const { format, alphabet } = this.reading;
    const numbers = numbersIn(text);
    const afterHeader = this.afterHeader;
    this.afterHeader = numbers > 1 && numbers === format.header[0].length;
    const cells = format.spaced ? text.replaceAll(" ", "") : text;
    if (alphabet.firstUnknown(cells) >= 0) return false;
    return afterHeader ||
      numbers === 0 && cells.length > 2 && /[^a-z]/i.test(cells);
  }
}

function shapeOf(text: string): string {
  return text.replace(/-?\d+/g, "0");
}
