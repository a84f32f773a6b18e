// Makes a failing file small, and finds the case on which a program sticks.
import { testOf } from "../../solvers/diagnose/answer_key.ts";
import type { MapPool } from "../../solvers/diagnose/pool.ts";
import { sizeName } from "../../solvers/engine/level.ts";
import { count } from "../../solvers/engine/text.ts";
import type { Level } from "../../solvers/engine/types.ts";
import { splitCases } from "../../solvers/format/output.ts";
import { shrink } from "../../solvers/generate/shrink.ts";
import { showProgress } from "../output.ts";
import {
  isStuck,
  lateAfter,
  type Trial,
  type Trials,
} from "../programs/trials.ts";
import { wrongCases } from "../programs/verdict.ts";

/** A failure, made as small as it was worth making it. */
export interface Counterexample extends Trial {
  /** The cases to blame in the file that first failed, by number from 1. */
  readonly blamed: readonly number[];
  /** Any doubt about it, or why it is no smaller. */
  readonly caveat?: string;
}

interface ShrinkSettings {
  /** The seconds for shrinking, and again for diagnosing. `Infinity` without --time. */
  readonly followUp: number;
  /** Whether to leave the failing file as it was found. */
  readonly asFound: boolean;
  /** Where to draw other maps, unless the user chose the maps. */
  readonly pool?: MapPool;
}

/** Without a limit from the user, this ends shrinking, and not the clock. */
const MOST_RUNS = 2000;
const FLAKY =
  "On a second run this file did not fail in the same way. Look for " +
  "uninitialised memory or an index out of bounds.";

function showShrinking({ levels, fault }: Trial): void {
  const size = `${count(levels.length, "case")}, ${sizeName(levels[0])}`;
  showProgress(`${fault}; shrinking: ${size}`);
}

/** Why it takes more than one case to show the fault, if it does. */
function whySeveralCases(failure: Trial): string | undefined {
  const { levels, run, fault } = failure;
  if (levels.length === 1 || fault === "spelling or whitespace") return;
  const answered = splitCases(failure, run.stdout).cases.length;
  const [firstWrong] = wrongCases(failure, run.stdout);
  if (fault === "missing lines" && answered === 1 && firstWrong === 2) {
    return "In this file the program answers only the first case. Either it " +
      "does not read cases in a loop, or something of one case spoils the next.";
  }
  return `It takes these ${levels.length} cases together: with any one left ` +
    "out, the fault goes away. Look for state that is not reset between cases.";
}

/** Shrinks a failure that ends by itself, while it stays the same kind of fault. */
export async function minimise(
  trials: Trials,
  failure: Trial,
  { followUp: seconds, asFound, pool }: ShrinkSettings,
): Promise<Counterexample> {
  const stop = new AbortController();
  const { signal } = stop;
  const isLate = lateAfter(seconds);
  const timeout = 1 + trials.shortTimeout + 3 * failure.run.seconds;
  let runs = 0;
  const run = (levels: readonly Level[]): Promise<Trial> => {
    if (++runs >= MOST_RUNS || isLate()) stop.abort();
    return trials.runCases(levels, timeout, timeout);
  };
  let smallest = failure;
  const fails = async (levels: readonly Level[]): Promise<boolean> => {
    const trial = await run(levels);
    if (trial.fault === failure.fault) showShrinking(smallest = trial);
    return smallest === trial;
  };
  const screen = async (levels: readonly Level[]): Promise<number> => {
    const trial = await run(levels);
    // A crash, say, shows in no answer, so then the first case is the one to try
    // alone.
    const [first = 1] = wrongCases(trial, trial.run.stdout);
    return trial.fault ? first - 1 : levels.length;
  };
  const first = await trials.firstFailure(failure);
  const blamed = failure.fault === "wrong answer"
    ? wrongCases(failure, failure.run.stdout)
    : [first];
  // Our own answer to the case must be sure before a program is blamed for another.
  const { maxStates } = trials.options;
  testOf(failure.levels.slice(first - 1, first), "full", maxStates);
  /** Runs the smallest file once more, since it may have failed by chance. */
  const confirmed = async (caveat?: string): Promise<Counterexample> => {
    const isFlaky = (await run(smallest.levels)).fault !== failure.fault;
    return { ...smallest, blamed, caveat: isFlaky ? FLAKY : caveat };
  };
  if (asFound) return confirmed();
  // That case is most often wrong alone, or after the one before.
  for (const from of new Set([first - 1, Math.max(0, first - 2), 0])) {
    if (await fails(failure.levels.slice(from, first))) break;
  }
  await shrink(smallest.levels, fails, { signal, screen });
  // A fault on long answers shrinks only as far as the first map winds.
  for (const map of pool?.windingBelow(smallest.levels) ?? []) {
    if (signal.aborted || !await fails([map])) continue;
    await shrink([map], fails, { signal, screen });
    break;
  }
  testOf(smallest.levels.slice(-1), "full", maxStates);
  if (!signal.aborted) return confirmed(whySeveralCases(smallest));
  const advice = "give this file to --input to go on";
  return confirmed(`Shrinking stopped after ${count(runs, "run")}; ${advice}.`);
}

/** Under a very short time-out, shrinking still gets a few runs. */
const LEAST_SEARCH_SECONDS = 2.5;
/** A file is merely long if its cases, run alone, add up to this much of the time-out. */
const SHARE_OF_TIMEOUT = 0.7;
/** A quickest run that took more seconds than this was not all start-up. */
const SLOWEST_START = 0.3;

/**
 * Finds the case on which a program ran out of time or memory, in about two
 * more time-outs: one to look, and one to confirm. `isLong` says that no case
 * is to blame, as the program is only too slow for all of them together.
 */
export async function slowCase(
  trials: Trials,
  failure: Trial,
): Promise<Counterexample & { readonly isLong?: boolean }> {
  const { levels } = failure;
  const timeout = trials.options.limits.seconds;
  // First a guess, from runs with a short time-out.
  const seconds = Math.max(LEAST_SEARCH_SECONDS, timeout);
  const signal = AbortSignal.timeout(seconds * 1000);
  const number = await trials.firstFailure(failure);
  const sticks = async (file: readonly Level[]): Promise<boolean> => {
    const trial = await trials.runCases(file, trials.shortTimeout);
    if (isStuck(trial)) showShrinking(trial);
    return isStuck(trial);
  };
  const small = await shrink([levels[number - 1]], sticks, { signal });

  const whole = { ...failure, blamed: levels.length === 1 ? [1] : [] };
  if (levels.length === 1 && small[0] === levels[0]) return whole;
  const confirmed = await trials.runCases(small);
  if (isStuck(confirmed)) return { ...confirmed, blamed: [number] };
  if (levels.length === 1) return whole;

  // The program is slow enough to fool a short wait, so each case gets a full one.
  let [spent, work, tried] = [0, 0, 0];
  for (; number + tried <= levels.length && spent < timeout; tried++) {
    const trial = await trials.runCases([levels[number + tried - 1]]);
    if (trial.fault) return { ...trial, blamed: [number + tried] };
    spent += trial.run.seconds;
    work += trial.run.seconds - Math.min(trials.startSeconds, SLOWEST_START);
  }
  const isLong = failure.fault === "time-out" &&
    work / tried * levels.length > SHARE_OF_TIMEOUT * timeout;
  const caveat = isLong
    ? "No case that was tried alone takes that long: the program is slow, " +
      "not stuck."
    : "No case that was tried alone does this. Look for state that is not " +
      "reset between cases.";
  return { ...whole, caveat, isLong };
}
