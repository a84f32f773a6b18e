import { costliestFiles } from "../../solvers/core/testing/costliest.ts";
import type { Invocation } from "../command.ts";
import type { Meter } from "../programs/meter.ts";
import { type Program, runnerOf } from "../programs/program.ts";
import { showProgress } from "../programs/progress.ts";
import { isStuck, Trials } from "../programs/trials.ts";
import { type Load, measure } from "./costs.ts";
import { explain } from "./explain.ts";
import {
  investigate,
  type OwnFile,
  tryGenerated,
  tryOwnFiles,
} from "./hunt.ts";
import type { Result } from "./result.ts";
import type { Settings } from "./settings.ts";

export const USUAL_TIMEOUT = 5;
/** Far above any judge's limit, and below what brings a laptop down. */
const RUNAWAY_MEGABYTES = 2048;

/** All that `stress` has in hand before it runs the program. */
export interface Job {
  readonly invocation: Invocation;
  readonly settings: Settings;
  readonly own: readonly OwnFile[];
  readonly meter: Meter;
}

/** The user's files, or the costliest unless the user narrowed the maps and set no limit. */
function loadsOf(
  { invocation: { puzzle, rules }, settings, own }: Job,
): Load[] {
  const { seed, isNarrowed, limits } = settings;
  if (own.length > 0) {
    return own.map(({ name, levels }) => ({
      description: `On ${name}`,
      levels,
    }));
  }
  if (isNarrowed && !limits.seconds && !limits.megabytes) return [];
  showProgress("making the costliest files");
  return costliestFiles(puzzle, { ...rules, seed, full: true })
    .map(({ description, levels }) => ({
      description: `On a costly file of ${description}`,
      levels,
    }));
}

/** When a run is taken to be stuck, which by default is well past any limit. */
export function timeoutOf(
  { timeout, limits }: Pick<Settings, "timeout" | "limits">,
): number {
  return timeout ?? Math.max(USUAL_TIMEOUT, 2 * (limits.seconds ?? 0));
}

/** Looks for a fault and explains it. If the answers agree, measures the program. */
export async function examine(program: Program, job: Job): Promise<Result> {
  const { invocation: { rules, switches }, settings, own, meter } = job;
  const { seed, limits, asFound } = settings;
  const megabytes = Math.max(RUNAWAY_MEGABYTES, 1.25 * (limits.megabytes ?? 0));
  const trials = new Trials(runnerOf(program, meter), {
    rules,
    bounds: { seconds: timeoutOf(settings), megabytes },
    tokens: switches.has("tokens"),
  });
  let hunt = own.length > 0
    ? await tryOwnFiles(trials, own, settings)
    : await tryGenerated(trials, settings);
  if (!hunt.finding) {
    const costs = await measure(trials, loadsOf(job), limits);
    const last = costs.at(-1);
    if (!last?.fault || isStuck(last)) {
      return {
        fault: last?.breach,
        failure: last?.breach && last,
        hunt,
        costs,
      };
    }
    hunt = { ...hunt, finding: await investigate(trials, last, settings) };
  }
  const failure = hunt.finding!;
  const isShrunk = !asFound;
  const explanation = await explain(failure, {
    trials,
    program,
    seed,
    isShrunk,
  });
  return { fault: failure.fault, failure, hunt, explanation };
}
