// The judge files that a command is given, and the run through their cases.
import { detach } from "../solvers/engine/level.ts";
import { StateBudgetError } from "../solvers/engine/search.ts";
import { count, groupBy, grouped, printable } from "../solvers/engine/text.ts";
import type { Level, Puzzle } from "../solvers/engine/types.ts";
import type { PastedAnswers } from "../solvers/format/paste.ts";
import {
  describeProblem,
  InputError,
  type InputProblem,
} from "../solvers/format/problems.ts";
import { CollectionReader } from "../solvers/format/reader.ts";
import { wholeNumber } from "./arguments.ts";
import {
  type Invocation,
  PlacedError,
  SUCCESS,
  UNUSABLE,
  UsageError,
} from "./command.ts";
import { print, showProgress, tell } from "./output.ts";
import { streams } from "./runtime/streams.ts";
import type { Task, Threads } from "./threads.ts";

const STDIN = "-";
const CHUNK_BYTES = 1 << 18;
/** Many short answers share one write, up to this many characters. */
const MOST_UNWRITTEN = 1 << 14;
/** The cells that may be read ahead of the answers, and what a case adds to its own. */
const AHEAD = { most: 1 << 23, perCase: 1 << 12 };
/**
 * The milliseconds of work that make a run long. A new thread gains less on the five,
 * and nothing where a case takes less time to solve than to send.
 */
const LONG = { run: 40, verified: 400, perCase: 0.2 };

/** One judge file: stdin, or a file on disk. */
export interface Source {
  /** Stdin has none. */
  readonly path?: string;
  /** For messages. Stdin has none, unless it is one of several. */
  readonly name?: string;
  /** The name again if it is one of several, when results need it too. */
  readonly file?: string;
  /** Whether a person is typing it. */
  readonly isTyped: boolean;
  /** Its chunks, each valid until the next. */
  readonly chunks: Iterable<Uint8Array>;
}

/** A case of the input. */
export interface Case {
  /** Valid until the next case is asked for. */
  readonly level: Level;
  /** From 1, in its own file. */
  readonly number: number;
  readonly title: string | undefined;
  readonly source: Pick<Source, "name" | "file">;
}

/** A case that cannot be read, in a file whose cases stand apart. */
export interface BadCase extends Omit<Case, "level"> {
  readonly error: InputError;
}

/** `case 2` or, among several files, `a.txt, case 2`. */
export function labelOf(
  { source: { name, file }, number }: Case | BadCase,
): string {
  return `${file ? `${name}, ` : ""}case ${number}`;
}

/** The same, as the first fields of a JSON result. */
export function idOf(
  { source: { file }, number }: Case | BadCase,
): { file?: string; case: number } {
  return { file, case: number };
}

/**
 * A web stream would allocate every chunk, and costs 7 MB and more time to load
 * than a judge's file takes to read.
 */
function* stdinChunks(buffer: Uint8Array): Generator<Uint8Array> {
  for (let length; (length = streams.read(buffer)) > 0;) {
    yield buffer.subarray(0, length);
  }
}

/** The file at a path, or stdin for `-`. A terminal is told what is awaited. */
export async function sourceAt(puzzle: Puzzle, path: string): Promise<Source> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  if (path !== STDIN) {
    const { fileChunks } = await import("./runtime/files.ts");
    return {
      path,
      name: printable(path),
      isTyped: false,
      chunks: fileChunks(path, buffer),
    };
  }
  const isTyped = streams.isTerminal("stdin");
  if (isTyped) {
    const keys = streams.isWindows() ? "Ctrl-Z, Enter" : "Ctrl-D";
    tell(
      "note",
      `waiting for ${puzzle.name} cases on stdin. Paste them and press ` +
        `${keys}, or name a file. --help shows the format.`,
    );
  }
  return { isTyped, chunks: stdinChunks(buffer) };
}

/** The files that the command names, or else stdin. */
export async function* sourcesOf(
  { puzzle, operands }: Invocation,
): AsyncGenerator<Source> {
  if (operands.indexOf(STDIN) !== operands.lastIndexOf(STDIN)) {
    throw new UsageError('"-" is given twice, and stdin can be read only once');
  }
  for (const path of operands.length > 0 ? operands : [STDIN]) {
    const source = await sourceAt(puzzle, path);
    yield operands.length > 1
      ? { ...source, name: source.name ?? "stdin", file: path }
      : source;
  }
}

/** Tells of doubtful input, in the file of that name if it has one. */
export function warnOfInput(warning: InputProblem, name?: string): void {
  tell("warning", (name ? `${name}: ` : "") + describeProblem(warning));
}

/** Which of a file's cases a command takes, and what else it wants of the file. */
interface CaseChoice {
  readonly wanted?: number;
  readonly onAnswers?: (answers: PastedAnswers) => void;
  /** Whether a file with no cases needs no note. */
  readonly mayBeEmpty?: boolean;
  /** Whether to wait for the lines below a case, where its title may be. */
  readonly wantsTitles?: boolean;
}

/** A file's cases, or only the `wanted` one, in the groups in which they arrive. */
export async function* casesIn(
  puzzle: Puzzle,
  source: Source,
  { wanted, onAnswers, mayBeEmpty, wantsTitles = false }: CaseChoice,
): AsyncGenerator<Iterable<Case | BadCase>> {
  const { name, isTyped, chunks } = source;
  const reader = new CollectionReader(puzzle, {
    onWarning: (warning) => warnOfInput(warning, name),
    onAnswers,
  });
  reader.grammar.wantsTitles = wantsTitles;
  let number = 0;
  function* numbered(
    levels: Iterable<Level | InputError>,
  ): Generator<Case | BadCase> {
    try {
      for (const level of levels) {
        if (++number !== (wanted ?? number)) continue;
        const { title } = reader;
        if (!(level instanceof InputError)) {
          yield { level, number, title, source };
        } else if (wanted) throw level;
        else yield { error: level, number, title, source };
        if (number === wanted) return;
      }
    } catch (cause) {
      throw name ? new PlacedError(name, { cause }) : cause;
    }
  }
  for await (
    const levels of reader.read(
      isTyped ? (await import("./pasted.ts")).typedChunks(reader) : chunks,
    )
  ) {
    yield numbered(levels);
    if (number === wanted) return;
  }
  const input = name ?? "the input";
  if (wanted !== undefined) {
    const cases = count(number, "case");
    throw new UsageError(`there is no case ${wanted}: ${input} has ${cases}`);
  }
  if (number === 0 && !mayBeEmpty) tell("note", `${input} has no cases`);
}

/** Every case of every file or, with --case, that one of each. */
export async function* inputCases(
  invocation: Invocation,
  defaults: CaseChoice = {},
): AsyncGenerator<Case | BadCase> {
  const wanted = wholeNumber(invocation, "case", 1) ?? defaults.wanted;
  const choice = { ...defaults, wanted };
  for await (const source of sourcesOf(invocation)) {
    for await (const cases of casesIn(invocation.puzzle, source, choice)) {
      yield* cases;
    }
  }
}

/** The case that --case names, or else the first, of a command's one file. */
export async function inputCase(invocation: Invocation): Promise<Case> {
  if (invocation.operands.length > 1) {
    throw new UsageError("this command works on one case, so name one file");
  }
  const { value } = await inputCases(invocation, { wanted: 1 }).next();
  return value;
}

/** Thrown into a search whose level has had its time. */
export class TimeUp extends StateBudgetError {}

/** What the work gives, or the error if it passes its budget. */
export function withinBudget<T>(work: () => T): T | StateBudgetError {
  try {
    return work();
  } catch (error) {
    if (error instanceof StateBudgetError) return error;
    throw error;
  }
}

/** The line of a case that has no answer. No judge's begins so. */
export function unsolvedLine(error: StateBudgetError): string {
  const cause = error instanceof TimeUp ? "out of time" : "over budget";
  return `? unsolved: ${cause}`;
}

/** Tells why a case cannot be read. The status stands even if the reader goes. */
export function tellOfBadCase({ source: { name }, error }: BadCase): void {
  streams.setStatus(UNUSABLE);
  tell("error", (name ? `${name}: ` : "") + error.message);
}

/** What is printed in the place of a bad case, as a line and as JSON. */
export function refusalOf(bad: BadCase): { line: string; json: string } {
  const { title = null, error: { code, line, column, reason } } = bad;
  const error = { code, line, column, reason };
  return {
    line: `? bad level: line ${line}, column ${column}: ${printable(reason)}`,
    json: JSON.stringify({ ...idOf(bad), unsolved: "input", error, title }),
  };
}

/** What a job makes of a case. It is plain data, so that a thread can send it. */
export interface Result {
  readonly text: string;
  /** Why the case has no answer. That does not end a collection. */
  readonly failure?: string;
}

/** A command's work on a case. It calls `onProgress` often, at times with a status line. */
export type Job<R extends Result = Result> = (
  found: Case,
  onProgress: (status?: string) => void,
) => R;

/** Stops a search, since the code for threads cannot be imported in the midst of one. */
class Interruption extends Error {}

/** Does a job on each case, on every core once the run is long, and prints in order. */
export class Runner<R extends Result> {
  private readonly unprinted: Task<Case, R>[] = [];
  /** The last of those, which this thread has not yet tried to claim. */
  private readonly waiting: Task<Case, R>[] = [];
  private cellsAhead = 0;
  private unwritten = "";
  private cases = 0;
  private badCases = 0;
  private milliseconds = 0;
  private readonly failures: { label: string; failure: string }[] = [];
  private readonly jobs: number | undefined;
  private mayStartThreads: boolean;
  private threads: Threads | undefined;
  /** Only a tuned solver that has been tested is sure to be quick with the next case. */
  private readonly isQuick: boolean;

  /** `textOf` and `textOfBad` are called in order, and give what to print. */
  constructor(
    private readonly invocation: Invocation,
    private readonly job: Job<R>,
    private readonly textOf: (result: R, found: Case) => string,
    private readonly textOfBad: (bad: BadCase) => string,
  ) {
    const { command, puzzle } = invocation;
    // Searches that are compared are timed, so they must not share the machine.
    this.jobs = command === "compare" ? 1 : wholeNumber(invocation, "jobs", 1);
    this.mayStartThreads = this.jobs !== 1;
    this.isQuick = command === "solve" && !!puzzle.verified;
  }

  /** Prints each result of one judge file as soon as those before it are out. */
  async answer(source: Source, choice: CaseChoice = {}): Promise<void> {
    const { invocation, invocation: { puzzle } } = this;
    const wanted = wholeNumber(invocation, "case", 1);
    const wantsTitles = invocation.switches.has("json");
    const batches = casesIn(puzzle, source, { ...choice, wanted, wantsTitles });
    const { path, name, file } = source;
    try {
      for await (const cases of batches) {
        for (const found of cases) {
          if ("error" in found) {
            await this.refuse(found);
            continue;
          }
          const keeps = !this.isQuick || this.threads !== undefined;
          this.add(
            keeps
              ? { ...found, level: detach(found.level), source: { name, file } }
              : found,
          );
          await this.workDownTo(keeps ? AHEAD.most : 0);
        }
        // The next read may block, and no answer waits for more input.
        const readsOn = (): boolean => !!this.threads?.mayReadAhead(path);
        if (!readsOn()) await this.workDownTo(0, readsOn);
        this.flush();
      }
    } finally {
      // The answers before a bad case still go out.
      await this.workDownTo(0).finally(() => this.flush());
    }
  }

  /** Writes the summary, if any case was left, and gives the exit status. */
  report(): number {
    const { failures, badCases } = this;
    const cases = this.cases + badCases;
    if (failures.length + badCases === 0) return SUCCESS;
    for (const [cause, alike] of groupBy(failures, ({ failure }) => failure)) {
      tell("error", `${alike.map(({ label }) => label).join(", ")}: ${cause}`);
    }
    const answered = `${grouped(this.cases - failures.length)} of ${
      grouped(cases)
    }`;
    if (cases > 1) tell("note", `${answered} cases were answered`);
    return UNUSABLE;
  }

  private async refuse(bad: BadCase): Promise<void> {
    await this.workDownTo(0);
    this.badCases++;
    this.unwritten += this.textOfBad(bad);
    this.flush();
    tellOfBadCase(bad);
  }

  private add(found: Case): void {
    const task: Task<Case, R> = { found };
    this.unprinted.push(task);
    this.waiting.push(task);
    this.cellsAhead += found.level.cells.length + AHEAD.perCase;
    this.threads?.offer(task);
  }

  /** Works until so few cells are ahead, or until threads start and it `readsOn`. */
  private async workDownTo(
    cells: number,
    readsOn?: () => boolean,
  ): Promise<void> {
    for (this.printReady(); this.cellsAhead > cells; this.printReady()) {
      if (this.wantsThreads(this.milliseconds)) {
        this.mayStartThreads = false;
        const { startThreads } = await import("./threads.ts");
        this.threads = startThreads(this.invocation, this.jobs);
        for (const task of this.waiting) this.threads?.offer(task);
        if (readsOn?.()) return;
      }
      const task = this.waiting.shift();
      if (task) {
        if (this.threads?.claim(task) ?? true) this.attempt(task);
      } else if (!await this.threads!.pause()) this.attempt(this.unprinted[0]);
    }
  }

  private wantsThreads(milliseconds: number): boolean {
    const least = this.isQuick ? LONG.verified : LONG.run;
    return this.mayStartThreads &&
      milliseconds > Math.max(least, this.cases * LONG.perCase);
  }

  private attempt(task: Task<Case, R>): void {
    const began = performance.now();
    this.threads?.grow(this.milliseconds, this.cases + 1);
    try {
      task.result = this.job(task.found, (status) => {
        task.status = status;
        this.printReady();
        const spent = performance.now() - began;
        this.threads?.grow(this.milliseconds + spent, this.cases + 1);
        const isLong = this.wantsThreads(spent);
        if (isLong && this.waiting.length > 0) throw new Interruption();
      });
    } catch (cause) {
      if (cause instanceof Interruption) this.waiting.unshift(task);
      else task.error = new PlacedError(labelOf(task.found), { cause });
    }
    this.milliseconds += performance.now() - began;
  }

  /** A case that ended in an error stays first, so every later call throws that too. */
  private printReady(): void {
    const { unprinted } = this;
    this.threads?.collect();
    while (unprinted[0]?.result) {
      const { found, result } = unprinted.shift()!;
      this.cases++;
      this.cellsAhead -= found.level.cells.length + AHEAD.perCase;
      if (result!.failure) {
        this.failures.push({ label: labelOf(found), failure: result!.failure });
        // Set now, so that it stands even if the reader goes.
        streams.setStatus(UNUSABLE);
      }
      this.unwritten += this.textOf(result!, found);
      if (!this.isQuick || this.unwritten.length > MOST_UNWRITTEN) this.flush();
    }
    const [first] = unprinted;
    if (first?.error) throw first.error;
    if (!first?.status) return;
    showProgress(first.status);
    first.status = undefined;
  }

  private flush(): void {
    if (this.unwritten) print(this.unwritten);
    this.unwritten = "";
  }
}

/** What a command has to say of a case. */
interface Report {
  text(): string;
  json(): object;
  /** Why it is only partial, if it is. */
  readonly failure?: string;
}

/** The job of reporting on a case, as text or, with --json, as an object. */
export function reportJob(
  { switches }: Invocation,
  reportOn: (level: Level, label: string) => Report,
): Job {
  return (found, onProgress) => {
    const label = labelOf(found);
    onProgress(label);
    const report = withinBudget(() => reportOn(found.level, label));
    const failed = report instanceof StateBudgetError;
    const failure = failed ? report.message : report.failure;
    if (switches.has("json")) {
      const fields = failed ? { unsolved: "budget" } : report.json();
      const text = `${JSON.stringify({ ...idOf(found), ...fields })}\n`;
      return { text, failure };
    }
    const text = failed ? `${label}: ${unsolvedLine(report)}\n` : report.text();
    return { text, failure };
  };
}

/** Prints a report on each case of the input, with a blank line between those in text. */
export async function reportEach(
  invocation: Invocation,
  job: Job,
): Promise<number> {
  const isJson = invocation.switches.has("json");
  let printed = 0;
  const textOf = ({ text }: Result): string =>
    printed++ && !isJson ? `\n${text}` : text;
  const runner = new Runner(invocation, job, textOf, (bad) => {
    const { line, json } = refusalOf(bad);
    return textOf({
      text: isJson ? `${json}\n` : `${labelOf(bad)}: ${line}\n`,
    });
  });
  for await (const source of sourcesOf(invocation)) await runner.answer(source);
  return runner.report();
}
