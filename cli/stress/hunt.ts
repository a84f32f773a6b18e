// Tries a program on file after file, and looks into the first that it fails. If it
// fails none, it is measured on the costliest.
import { testOf } from "../../solvers/diagnose/answer_key.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import {
  costlyFiles,
  type HuntOptions,
  stressFiles,
  type Workload,
} from "../../solvers/diagnose/test_files.ts";
import type { Diagnosis } from "../../solvers/diagnose/verdict.ts";
import { sizeName } from "../../solvers/engine/level.ts";
import { count, quote } from "../../solvers/engine/text.ts";
import type { JudgeLimits, Level } from "../../solvers/engine/types.ts";
import { describeProblem } from "../../solvers/format/problems.ts";
import { parseCases, type ReadOptions } from "../../solvers/format/reader.ts";
import { breachesOf } from "../../solvers/format/validity.ts";
import { Budget } from "../../solvers/generate/budget.ts";
import { at, type Invocation, UsageError } from "../command.ts";
import { sourceAt } from "../input.ts";
import { familyOf, givenSize } from "../map_flags.ts";
import { showProgress, tell } from "../output.ts";
import type { CompileError } from "../programs/build.ts";
import { explain } from "../programs/hints.ts";
import { isOverMemory, secondsUsed } from "../programs/monitor.ts";
import { readAll } from "../programs/submissions.ts";
import {
  givenLimits,
  isStuck,
  lateAfter,
  type Program,
  type Trial,
  Trials,
} from "../programs/trials.ts";
import type { Fault } from "../programs/verdict.ts";
import { type Counterexample, minimise, slowCase } from "./minimise.ts";

/** What trying some files comes to, which is nothing if the program passes them. */
type Finding = Counterexample | undefined;

/** A file given with --input. */
interface OwnFile {
  /** As a message names it. */
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly levels: readonly Level[];
}

const ONLY_SLOW =
  "The map is large, so the program may be right, and only slow. A longer " +
  "--timeout lets it finish, and then its time is measured.";
const UNDECLARED =
  "The puzzle says only how to draw its pieces, so this map was made " +
  "from the legend. If the statement rules it out, declare each kind in pieces.";

/** A measured run, and the user's limit that it passed, if any. */
export interface Measurement extends Trial {
  readonly description: string;
  readonly breach?: "time limit" | "memory limit";
}

/**
 * Runs the files until one fails, is stopped, or passes a limit. Without a time
 * limit, a figure is waited for so many seconds.
 */
export async function measure(
  trials: Trials,
  workloads: readonly Workload[],
  { seconds, megabytes }: Partial<JudgeLimits>,
  longestWait: number,
): Promise<Measurement[]> {
  const costs: Measurement[] = [];
  for (const { description, levels } of workloads) {
    showProgress("measuring time and memory");
    const wait = seconds ? 2 * seconds + 1 : longestWait;
    const trial = await trials.runCases(levels, wait, seconds && wait);
    const { run } = trial;
    const isSlow = run.stopped === "time" || secondsUsed(run) > (seconds ?? 0);
    const late = seconds && isSlow ? "time limit" : undefined;
    const breach = isOverMemory(run, megabytes) ? "memory limit" : late;
    costs.push({ ...trial, description, breach });
    if (breach || trial.fault) break;
  }
  return costs;
}

/** The defaults of the flags of these names, in seconds. */
export const USUAL = { time: 10, timeout: 5 };
const MOST_INPUT_BYTES = 256 << 20;
const TOO_LARGE = "the input is too large: the limit is 256 MiB";
/** By then every kind of file has come. Without --time, a hunt waits for them. */
const LEAST_FILES = 8;
/** Far above any judge's limit, and below what brings a laptop down. */
const RUNAWAY_MEGABYTES = 2048;

async function ownFile({ puzzle }: Invocation, path: string): Promise<OwnFile> {
  const name = path === "-" ? "your input" : quote(path);
  const source = await sourceAt(puzzle, path);
  const bytes = readAll(source.chunks, MOST_INPUT_BYTES, TOO_LARGE);
  const options: ReadOptions = {
    onWarning: (problem) =>
      tell("warning", describeProblem(problem), source.name),
  };
  const levels = at(source.name, () => parseCases(puzzle, bytes, options));
  if (levels.length === 0) throw new UsageError(`${name} has no cases`);
  if (levels.some((level) => breachesOf(level).length > 0)) {
    tell("warning", `${name} breaks the statement's limits; "check" says how`);
  }
  return { name, bytes, levels };
}

/**
 * One run of `stress`, and all that it came to. The constructor refuses bad flags,
 * before anything is built.
 */
export class Hunt {
  fault?: Fault | Measurement["breach"] | "compile error";
  /** How many cases were tried, as a number and in words. */
  cases = 0;
  account = "no case could be made in the time";
  /** The file that shows the fault. */
  failure?: Counterexample;
  /** The name of the user's file that failed. */
  culprit?: string;
  diagnosis?: Diagnosis;
  /** As in an `Explanation`. */
  notes: readonly string[] = [];
  costs: Measurement[] = [];
  unbuilt?: CompileError;

  readonly limits: Partial<JudgeLimits>;
  private readonly own: OwnFile[] = [];
  private readonly pool: MapPool;
  /** The maps' longest side, or their rows and columns, and their family. */
  private readonly maps: HuntOptions;
  /** Whether the user gave either of those. */
  private readonly isNarrowed: boolean;
  /** The seconds for looking. If the user gave them, choosing maps may take half. */
  private readonly time: number;
  /** The seconds for shrinking, and again for diagnosing. */
  private readonly followUp: number;
  /** When a run is taken to be stuck, which by default is well past any limit. */
  private readonly timeout: number;

  constructor(readonly invocation: Invocation) {
    const { puzzle, flags } = invocation;
    this.isNarrowed = flags.has("size") || flags.has("family");
    if (flags.has("input") && this.isNarrowed) {
      throw new UsageError(
        "--input gives the maps, so leave out --size and --family",
      );
    }
    const { rows, cols, side } = givenSize(invocation, "longest");
    this.time = flags.amount("time") ?? USUAL.time;
    this.followUp = flags.has("time") ? 3 * this.time : Infinity;
    this.limits = givenLimits(invocation);
    this.pool = new MapPool(puzzle, flags.wholeNumber("seed", 0));
    const family = familyOf(invocation, { rows, cols });
    this.maps = { size: rows && cols ? [rows, cols] : side, family };
    this.timeout = flags.amount("timeout") ??
      Math.max(USUAL.timeout, 2 * (this.limits.seconds ?? 0));
  }

  async readOwnFiles(): Promise<void> {
    for (const path of this.invocation.lists.get("input") ?? []) {
      this.own.push(await ownFile(this.invocation, path));
    }
  }

  /** Looks for a fault and explains it. If the answers agree, measures the program. */
  async examine(program: Program | CompileError): Promise<void> {
    if ("errors" in program) {
      [this.fault, this.unbuilt] = ["compile error", program];
      this.notes = program.hints;
      return;
    }
    if (program.note) tell("note", program.note);
    const { invocation: { puzzle, maxStates, flags }, own, pool } = this;
    const pastLimit = 1.25 * (this.limits.megabytes ?? 0);
    const megabytes = Math.max(RUNAWAY_MEGABYTES, pastLimit);
    const limits = { seconds: this.timeout, megabytes };
    const tokens = flags.has("tokens");
    const trials = new Trials(program, { maxStates, limits, tokens });
    const found = own[0] ? this.tryOwnFiles(trials) : this.tryGenerated(trials);
    const failure = await found ?? await this.tryCostliest(trials);
    if (!failure) return;
    const { fault, caveat, levels: [{ cells }] } = failure;
    [this.fault, this.failure] = [fault, failure];
    showProgress("diagnosing");
    const explanation = await explain(failure, trials, pool, this.followUp);
    const isGuessed = typeof puzzle.pieces === "function" && !puzzle.generator;
    this.diagnosis = explanation.diagnosis;
    this.notes = [
      caveat,
      fault === "time-out" && cells.length > 50 * 50 && ONLY_SLOW,
      ...explanation.notes,
      isGuessed && own.length === 0 && UNDECLARED,
    ].filter((note) => typeof note === "string");
  }

  /** Gives nothing for a program that is only slow: that is for the limits to judge. */
  private async investigate(trials: Trials, trial: Trial): Promise<Finding> {
    if (!trial.fault) return;
    const { invocation: { flags }, followUp } = this;
    const asFound = flags.has("no-shrink");
    if (!isStuck(trial)) {
      const pool = this.own[0] || this.isNarrowed ? undefined : this.pool;
      return minimise(trials, trial, { followUp, asFound, pool });
    }
    const finding = await slowCase(trials, trial);
    if (finding.isLong && !flags.has("timeout")) return;
    return asFound ? { ...finding, ...trial } : finding;
  }

  private async tryGenerated(trials: Trials): Promise<Finding> {
    const { time, invocation: { flags } } = this;
    const began = performance.now();
    let files = 0;
    let largest: Level | undefined;
    const isPast = lateAfter(time);
    const isLate = (): boolean =>
      isPast() && (flags.has("time") || files >= LEAST_FILES);
    showProgress("making maps");
    const choosing = flags.has("time") ? time / 2 : Infinity;
    const pool = this.pool.stopWhen(lateAfter(choosing));
    for (const levels of stressFiles(pool, this.maps, new Budget(isLate))) {
      const trial = await trials.runCases(levels);
      const finding = await this.investigate(trials, trial);
      for (const level of levels) {
        if (level.cells.length > (largest?.cells.length ?? 0)) largest = level;
      }
      const elapsed = (performance.now() - began) / 1000;
      this.account = `${count(this.cases += levels.length, "case")} in ` +
        `${count(++files, "file")}, up to ${sizeName(largest!)}, ` +
        `in ${elapsed.toFixed(1)} s`;
      if (finding || isLate()) return finding;
      showProgress(this.account);
    }
  }

  /** Each file is tried in the statement's exact layout, and then as it was typed. */
  private async tryOwnFiles(trials: Trials): Promise<Finding> {
    this.cases = this.own.flatMap(({ levels }) => levels).length;
    const names = this.own.map(({ name }) => name).join(", ");
    this.account = `${count(this.cases, "case")} from ${names}`;
    for (const { name, levels, bytes } of this.own) {
      const test = testOf(levels, "light", trials.options.maxStates);
      const tidied = await trials.run(test);
      let finding = await this.investigate(trials, tidied);
      if (!tidied.fault) {
        const asTyped = await trials.run({ ...test, input: bytes });
        const caveat =
          "The program passes these cases in the statement's exact " +
          'layout, so suspect how it reads this file; "check" lists the differences.';
        finding = asTyped.fault && { ...asTyped, blamed: [], caveat };
      }
      if (!finding) continue;
      this.culprit = name;
      return finding;
    }
  }

  /** Measures the program. A limit that it passes is a fault that needs no diagnosis. */
  private async tryCostliest(trials: Trials): Promise<Finding> {
    const { limits, time } = this;
    const costs = await measure(trials, this.workloads(), limits, 3 * time);
    const last = costs.at(-1);
    if (last?.fault && !isStuck(last)) return this.investigate(trials, last);
    this.costs = costs;
    this.fault = last?.breach;
    this.failure = last?.breach && { ...last, blamed: [] };
  }

  /** The user's files, or the costliest unless the user narrowed the maps and set no limit. */
  private workloads(): Workload[] {
    const { isNarrowed, limits, own } = this;
    if (own.length > 0) {
      return own.map((file) => ({ ...file, description: `On ${file.name}` }));
    }
    if (isNarrowed && !limits.seconds && !limits.megabytes) return [];
    showProgress("making the costliest files");
    return costlyFiles(this.pool.stopWhen(lateAfter(this.time / 2)), true);
  }
}
