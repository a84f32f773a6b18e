// Builds and runs many programs side by side, and gives each its verdict.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { MapPool } from "../../solvers/diagnose/pool.ts";
import type { Diagnosis } from "../../solvers/diagnose/verdict.ts";
import { StateBudgetError } from "../../solvers/engine/search.ts";
import type { JudgeLimits } from "../../solvers/engine/types.ts";
import { expectedOutput, squeezed } from "../../solvers/format/output.ts";
import { UsageError } from "../command.ts";
import { build, type BuildSite, type CompileError } from "../programs/build.ts";
import { detailOf, exceptionIn, explain } from "../programs/hints.ts";
import {
  isOverMemory,
  type RunLimits,
  secondsUsed,
} from "../programs/monitor.ts";
import type { Submission } from "../programs/submissions.ts";
import { isStuck, type Trial, Trials } from "../programs/trials.ts";
import type { NamedTest } from "./tests.ts";

export const VERDICTS = ["AC", "WA", "TLE", "MLE", "RE", "CE"] as const;
type Verdict = typeof VERDICTS[number];

/** How one program did. Its figures are the greatest over the tests that it ran. */
export interface Row {
  readonly program: string;
  readonly verdict: Verdict;
  readonly seconds?: number;
  readonly megabytes?: number;
  /** The first test that it failed and, where it can be told, the first case. */
  readonly test?: string;
  readonly case?: number;
  /** What went wrong, in one line. */
  readonly detail?: string;
  readonly diagnosis?: Diagnosis;
  readonly hints: readonly string[];
}

/** A row's verdict and figures, and the trial that earned a bad one. */
type Grade = Pick<Row, "verdict" | "seconds" | "megabytes"> & {
  readonly failure?: NamedTest & Trial;
};

interface Contest extends BuildSite {
  readonly tests: readonly NamedTest[];
  readonly limits: JudgeLimits;
  readonly maxStates?: number;
  readonly pool: MapPool;
}

const MOST_WORKERS = 8;
const AGREES = "agrees with Fewest; it is the answer file that differs";
/** In a larger test, a short wait cannot tell a slow case from a stuck one. */
const SMALL_TEST_BYTES = 100_000;

/** Lets work run side by side, or wait until it has the machine to itself. */
export class ReadWriteLock {
  private lastAlone: Promise<unknown> = Promise.resolve();
  private everything: Promise<unknown> = Promise.resolve();

  shared<T>(work: () => Promise<T>): Promise<T> {
    const result = this.lastAlone.then(work);
    const settled = Promise.allSettled([this.everything, result]);
    this.everything = settled.then(() => {});
    return result;
  }

  alone<T>(work: () => Promise<T>): Promise<T> {
    const result = this.everything.then(work);
    this.everything = this.lastAlone = result.then(() => {}, () => {});
    return result;
  }
}

/** With enough slack to tell a program that passes a limit from one that does not. */
function runLimits({ seconds, megabytes }: JudgeLimits): RunLimits {
  return {
    cpuSeconds: 1.1 * seconds,
    seconds: 1.25 * seconds + 1,
    // With room for a full stack, so that endless recursion ends as a crash.
    megabytes: megabytes + 512,
  };
}

function verdictOf({ run, fault }: Trial, limits: JudgeLimits): Verdict {
  const isLarge = isOverMemory(run, limits.megabytes);
  const isSlow = secondsUsed(run) > limits.seconds || fault === "time-out";
  if (fault === "crash" && !isSlow) return "RE";
  if (isLarge || fault === "out of memory") return "MLE";
  if (isSlow) return "TLE";
  return fault ? "WA" : "AC";
}

/** Runs the tests in order, up to the first that fails. */
export async function grade(
  trials: Trials,
  { tests, limits }: Pick<Contest, "tests" | "limits">,
  lock: ReadWriteLock,
): Promise<Grade> {
  let seconds = 0;
  let megabytes: number | undefined;
  for (const test of tests) {
    const attempt = (): Promise<Trial> => trials.run(test, runLimits(limits));
    let trial = await lock.shared(attempt);
    // Where only the clock says that it was slow, another program may be the cause.
    const { cpuSeconds = 0 } = trial.run;
    if (verdictOf(trial, limits) === "TLE" && cpuSeconds <= limits.seconds) {
      trial = await lock.alone(attempt);
    }
    const { run } = trial;
    const verdict = verdictOf(trial, limits);
    const hasWaited = verdict === "TLE" && secondsUsed(run) <= limits.seconds;
    seconds = Math.max(seconds, hasWaited ? run.seconds : secondsUsed(run));
    if (run.megabytes) megabytes = Math.max(megabytes ?? 0, run.megabytes);
    if (verdict === "AC") continue;
    return { verdict, seconds, megabytes, failure: { ...test, ...trial } };
  }
  return { verdict: "AC", seconds, megabytes };
}

function detailFor(failure: Trial, verdict: Verdict): string | undefined {
  const { fault, run } = failure;
  if (verdict === "RE") return exceptionIn(run.stderr) ?? detailOf(failure);
  const wasIdle = isStuck(failure) && secondsUsed(run) < run.seconds / 20;
  if (verdict === "TLE" && wasIdle) return "it was waiting, and not computing";
  if (verdict !== "WA" || fault === "wrong answer") return;
  return `${fault}: ${detailOf(failure)}`;
}

/** Finds the failing case and its cause. */
async function investigate(
  trials: Trials,
  failure: NamedTest & Trial,
  verdict: Verdict,
  pool: MapPool,
): Promise<Pick<Row, "case" | "detail" | "diagnosis" | "hints">> {
  const { dispute, levels, input, run, run: { stdout } } = failure;
  const agrees = verdict === "WA" && dispute &&
    squeezed(stdout) === squeezed(expectedOutput(dispute.ours, stdout));
  if (agrees) return { case: dispute.case, detail: AGREES, hints: [] };
  const detail = detailFor(failure, verdict);
  const sole = levels.length === 1 ? 1 : undefined;
  // A run that ended over the limit is looked into as one that was stopped there.
  const stopped = verdict === "TLE" ? "time" : run.stopped;
  const isTraceable = verdict === "TLE"
    ? input.length <= SMALL_TEST_BYTES
    : verdict !== "MLE";
  try {
    const number = levels.length > 1 && isTraceable
      ? await trials.firstFailure({ ...failure, run: { ...run, stopped } })
      : sole;
    const { diagnosis, notes = [] } = failure.fault && verdict !== "MLE"
      ? await explain(failure, trials, pool, Infinity)
      : {};
    return { case: number, detail, diagnosis, hints: notes };
  } catch (error) {
    // The coach's own test may be too hard for us to solve.
    if (error instanceof StateBudgetError) return { detail, hints: [] };
    throw error;
  }
}

const ERROR_LINE = /error\b|undefined reference|\.go:\d/i;
const ERROR_PLACE = /^(?:[^:]*\/)?(.*?):(\d+):(?:\d+:)? /;

/** The compiler's first error, with its file only if the program has several. */
function compileErrorRow(
  { name: program, files }: Submission,
  { cause, errors, hints }: CompileError,
): Row {
  const lines = errors.split("\n");
  const line = lines.find((line) => ERROR_LINE.test(line)) ?? lines[0];
  const place = files.length > 1 ? "$1, line $2: " : "line $2: ";
  const detail = line.replace(ERROR_PLACE, place).trim();
  const [first, ...rest] = [...cause ? [cause] : [], detail, ...hints];
  return { program, verdict: "CE", detail: first, hints: rest };
}

async function rowFor(
  submission: Submission,
  contest: Contest,
  lock: ReadWriteLock,
): Promise<Row> {
  const { maxStates, limits } = contest;
  const built = lock.shared(() => build(submission, contest, limits.megabytes));
  const program = await built.catch((error): CompileError => {
    // A submission that cannot be copied gets CE, and the others are still judged.
    if (!(error instanceof UsageError)) throw error;
    return { errors: error.message, hints: [] };
  });
  if ("errors" in program) return compileErrorRow(submission, program);
  const trials = new Trials(program, {
    maxStates,
    limits: { ...runLimits(limits), cpuSeconds: undefined },
    tokens: true,
  });
  const { failure, ...figures } = await grade(trials, contest, lock);
  const notes = program.note ? [program.note] : [];
  const row = { program: submission.name, ...figures, hints: notes };
  if (!failure) return row;
  // A diagnosis keeps us busy, and so would add to the time of a running program.
  const found = await lock.alone(() =>
    investigate(trials, failure, row.verdict, contest.pool)
  );
  const hints = [...notes, ...found.hints];
  return { ...row, ...found, test: failure.name, hints };
}

/** Reports each row as soon as it is known, and gives them in the submissions' order. */
export async function gradeAll(
  submissions: readonly Submission[],
  contest: Contest,
  report: (row: Row) => void,
): Promise<Row[]> {
  const rows: Row[] = [];
  const lock = new ReadWriteLock();
  const waiting = submissions.entries();
  const work = async (): Promise<void> => {
    for (const [index, submission] of waiting) {
      const folder = join(contest.folder, `${index}`);
      rows[index] = await rowFor(submission, { ...contest, folder }, lock);
      report(rows[index]);
    }
  };
  const length = Math.min(availableParallelism(), MOST_WORKERS);
  await Promise.all(Array.from({ length }, work));
  return rows;
}
