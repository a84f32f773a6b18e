// Runs one program on judge files, and finds the case at which it goes wrong.
import { type Test, testOf } from "../../solvers/diagnose/answer_key.ts";
import { printsPath } from "../../solvers/engine/solve.ts";
import type { JudgeLimits, Level } from "../../solvers/engine/types.ts";
import { formatCases } from "../../solvers/format/level_data.ts";
import { expectedOutput, splitCases } from "../../solvers/format/output.ts";
import type { Invocation } from "../command.ts";
import type { Language } from "./languages.ts";
import type { MeasuredRun, RunLimits } from "./monitor.ts";
import { type Fault, faultOf, wrongCases } from "./verdict.ts";

/** Something that is ready to run: a user's command, or a source once built. */
export interface Program {
  run(input: Uint8Array, limits: RunLimits): Promise<MeasuredRun>;
  readonly family?: Language["family"];
  /** How it was built, where that was not the usual way. */
  readonly note?: string;
  /** What its build shows to be likely causes of a failure. */
  readonly hints?: readonly string[];
  /** Where a build with the compiler's sanitizers stops on this input, in a sentence. */
  sanitize?(input: Uint8Array): Promise<string | undefined>;
}

/** One file, and what the program made of it. */
export interface Trial extends Test {
  readonly run: MeasuredRun;
  readonly fault: Fault | undefined;
}

interface TrialOptions {
  readonly maxStates?: number;
  readonly limits: RunLimits;
  /** Whether to forgive whitespace. */
  readonly tokens: boolean;
}

/** On a small file, a run this many times the quickest is taken to be stuck. */
const STUCK_FACTOR = 5;
/** A quicker run counts as this, since a busy machine may not repeat it. */
const QUICKEST_SECONDS = 0.04;
const USUAL_START_SECONDS = 0.1;

export function isStuck({ run }: Trial): boolean {
  return run.stopped === "time" || run.stopped === "memory";
}

/** Runs one program on files, and compares its output with the right one. */
export class Trials {
  private quickest: number | undefined;

  constructor(readonly program: Program, readonly options: TrialOptions) {}

  /** The quickest run that ended by itself: about the start-up time. */
  get startSeconds(): number {
    return this.quickest ?? USUAL_START_SECONDS;
  }

  /** Long enough for a small file, where the whole time-out would be a waste. */
  get shortTimeout(): number {
    const wanted = STUCK_FACTOR * Math.max(this.startSeconds, QUICKEST_SECONDS);
    return Math.min(this.options.limits.seconds, wanted);
  }

  async run(given: Test, limits: Partial<RunLimits> = {}): Promise<Trial> {
    const { levels, best, input } = given;
    const usual = this.options.limits;
    const run = await this.program.run(input, { ...usual, ...limits });
    if (!run.stopped) {
      this.quickest = Math.min(this.quickest ?? Infinity, run.seconds);
    }
    // A user's answers may be neither ours nor legal, and then there is no `best`.
    const hasPaths = best.some((outcome, i) => printsPath(levels[i], outcome));
    const expected = hasPaths
      ? expectedOutput(given, run.stdout)
      : given.expected;
    const test = { levels, best, input, expected };
    return { ...test, run, fault: faultOf(test, run, this.options) };
  }

  /** They are solved first, so our own work never counts against the program. */
  runCases(
    levels: readonly Level[],
    seconds?: number,
    cpuSeconds?: number,
  ): Promise<Trial> {
    const test = testOf(levels, "light", this.options.maxStates);
    return this.run(test, seconds === undefined ? {} : { seconds, cpuSeconds });
  }

  /** The program's text for each case that it answers, for a diagnosis. */
  async answers(levels: readonly Level[]): Promise<string[] | undefined> {
    const { limits } = this.options;
    const seconds = Math.min(limits.seconds, 2 + this.shortTimeout);
    const input = new TextEncoder().encode(formatCases(levels));
    const short = { ...limits, seconds, cpuSeconds: seconds };
    const run = await this.program.run(input, short);
    const { cases, surplus } = splitCases({ levels }, run.stdout);
    return run.status.success && !surplus ? cases : undefined;
  }

  /** Whether a failure has answers in it, or would have in a longer file. */
  async isDiagnosable({ fault, levels, run }: Trial): Promise<boolean> {
    if (levels.length === 0) return false;
    if (fault !== "missing lines") return fault === "wrong answer";
    if (run.stdout.trim()) return true;
    return !!(await this.answers([levels[0], levels[0]]))?.length;
  }

  /** The number of the case at which a failing file first goes wrong. */
  async firstFailure(failure: Trial): Promise<number> {
    const { levels, fault, run } = failure;
    if (fault === "wrong answer" || fault === "missing lines") {
      return wrongCases(failure, run.stdout)[0] ?? 1;
    }
    // A crash takes buffered answers with it, so only shorter files can tell.
    const stuck = isStuck(failure);
    const seconds = this.shortTimeout + (stuck ? 0 : 2 * run.seconds);
    let [passes, fails] = [0, levels.length];
    while (fails - passes > 1) {
      const length = Math.ceil((passes + fails) / 2);
      const trial = await this.runCases(levels.slice(0, length), seconds);
      if (stuck ? isStuck(trial) : trial.fault === fault) fails = length;
      else passes = length;
    }
    return fails;
  }
}

export function givenLimits({ flags }: Invocation): Partial<JudgeLimits> {
  return {
    seconds: flags.amount("time-limit"),
    megabytes: flags.amount("memory-limit", "megabytes", 2 ** 20),
  };
}

/** A test of whether so many seconds have passed since now. */
export function lateAfter(seconds: number): () => boolean {
  const end = performance.now() + 1000 * seconds;
  return () => performance.now() > end;
}
