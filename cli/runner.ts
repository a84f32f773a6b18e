// Does a command's job on each case of the input, and prints the results in order.
import { detach } from "../solvers/engine/level.ts";
import { StateBudgetError } from "../solvers/engine/search.ts";
import { groupBy, grouped, printable } from "../solvers/engine/text.ts";
import {
  type Flags,
  type Invocation,
  PlacedError,
  UNUSABLE,
} from "./command.ts";
import {
  type BadCase,
  type Case,
  type CaseChoice,
  casesIn,
  jsonOf,
  labelOf,
  type Source,
  sourcesOf,
} from "./input.ts";
import { print, showProgress, tell } from "./output.ts";
import { streams } from "./runtime/streams.ts";
import type { Result, Task, Threads } from "./threads.ts";

/** Many short answers share one write, up to this many characters. */
const MOST_UNWRITTEN = 1 << 14;
/** The cells that may be read ahead of the answers, and what a case adds to its own. */
const AHEAD = { most: 1 << 23, perCase: 1 << 12 };
/**
 * The milliseconds of work that make a run long. A new thread gains less on the five,
 * and nothing where a case takes less time to solve than to send.
 */
const LONG = { run: 40, verified: 400, perCase: 0.2 };

export const JOBS: Flags = {
  "--jobs N": {
    help:
      "work on up to N cases at once (default: the cores, as memory allows)",
    yields: true,
  },
};

/** What the work gives, or the error if it passes its budget. */
export function withinBudget<T>(work: () => T): T | StateBudgetError {
  try {
    return work();
  } catch (error) {
    if (error instanceof StateBudgetError) return error;
    throw error;
  }
}

/** A command's work on a case. It calls `onProgress` often, at times with a status line. */
export type Job = (
  found: Case,
  onProgress: (status?: string) => void,
) => Result;

/** The line of a case that passed its budget. No judge's begins so. */
export const OVER_BUDGET = "? unsolved: over budget";

/** Stops a search, since the code for threads cannot be imported in the midst of one. */
class Interruption extends Error {}

/** Does a job on each case, on every core once the run is long, and prints in order. */
export class Runner {
  private readonly unprinted: Task[] = [];
  /** The last of those, which this thread has not yet tried to claim. */
  private readonly waiting: Task[] = [];
  private cellsAhead = 0;
  private unwritten = "";
  private cases = 0;
  private badCases = 0;
  private milliseconds = 0;
  private readonly failures: { label: string; failure: string }[] = [];
  private mayStartThreads: boolean;
  private threads: Threads | undefined;
  /** Only a tuned solver that has been tested is sure to be quick with the next case. */
  private readonly isQuick: boolean;

  /** `textOf` is called in order, and gives what to print. */
  constructor(
    private readonly invocation: Invocation,
    private readonly job: Job,
    private readonly textOf: (result: Result, found: Case | BadCase) => string,
  ) {
    const { command, puzzle, flags } = invocation;
    // Searches that are compared are timed, so they must not share the machine.
    this.mayStartThreads = command !== "compare" &&
      flags.wholeNumber("jobs", 1) !== 1;
    this.isQuick = command === "solve" && !!puzzle.verified;
  }

  /** Prints each result of one judge file as soon as those before it are out. */
  async answer(source: Source, choice: CaseChoice = {}): Promise<void> {
    const wantsTitles = this.invocation.flags.has("json");
    const groups = casesIn(this.invocation, source, { ...choice, wantsTitles });
    const readsOn = (): boolean => !!this.threads?.mayReadAhead(source.path);
    try {
      for await (const cases of groups) {
        for (const found of cases) {
          await ("error" in found ? this.refuse(found) : this.add(found));
        }
        // The next read may block, and no answer waits for more input.
        if (!readsOn()) await this.workDownTo(0, readsOn);
        this.flush();
      }
    } finally {
      // The answers before a bad case still go out.
      await this.workDownTo(0).finally(() => this.flush());
    }
  }

  /** Writes the summary, if any case was left. */
  report(): void {
    const { failures, cases, badCases } = this;
    for (const [cause, alike] of groupBy(failures, ({ failure }) => failure)) {
      tell("error", `${alike.map(({ label }) => label).join(", ")}: ${cause}`);
    }
    const [answered, all] = [cases - failures.length, cases + badCases];
    if (all < 2 || answered === all) return;
    tell("note", `${grouped(answered)} of ${grouped(all)} cases were answered`);
  }

  /** Prints what stands in the place of a case that cannot be read. */
  private async refuse(bad: BadCase): Promise<void> {
    await this.workDownTo(0);
    this.badCases++;
    const { title = null, error: { code, line, column, reason } } = bad;
    const error = { code, line, column, reason };
    const json = jsonOf(bad, { unsolved: "input", error, title });
    const text = this.invocation.flags.has("json") ? json : undefined;
    const cause = `line ${line}, column ${column}: ${printable(reason)}`;
    this.unwritten += this.textOf({ text, line: `? bad level: ${cause}` }, bad);
    this.flush();
    tell("error", bad.error.message, bad.name);
  }

  /** A case that is done at once needs no copy of its level. */
  private add(found: Case): Promise<void> {
    const keeps = !this.isQuick || this.threads !== undefined;
    const level = keeps ? detach(found.level) : found.level;
    const task = { found: { ...found, level } };
    this.unprinted.push(task);
    this.waiting.push(task);
    this.cellsAhead += found.level.cells.length + AHEAD.perCase;
    this.threads?.offer(task);
    return this.workDownTo(keeps ? AHEAD.most : 0);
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
        this.threads = startThreads(this.invocation);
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

  private attempt(task: Task): void {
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
      const { found, result } = unprinted.shift() as Required<Task>;
      this.cases++;
      this.cellsAhead -= found.level.cells.length + AHEAD.perCase;
      if (result.failure) {
        this.failures.push({ label: labelOf(found), failure: result.failure });
        // Set now, so that it stands even if the reader goes.
        streams.setStatus(UNUSABLE);
      }
      this.unwritten += this.textOf(result, found);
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

/** Prints a report on each case of the input, with a blank line between those in text. */
export async function reportEach(
  invocation: Invocation,
  job: Job,
): Promise<void> {
  const gap = invocation.flags.has("json") ? "" : "\n";
  let printed = 0;
  const textOf = ({ text, line }: Result, found: Case | BadCase): string =>
    (printed++ ? gap : "") + (text ?? `${labelOf(found)}: ${line}\n`);
  const runner = new Runner(invocation, job, textOf);
  for await (const source of sourcesOf(invocation)) await runner.answer(source);
  runner.report();
}
