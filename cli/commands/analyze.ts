import { titleOf } from "../../render/picture.ts";
import { partialReport, toReport } from "../../render/report.ts";
import { analyze, partialAnalysis } from "../../solvers/analysis/analyze.ts";
import { StateBudgetError } from "../../solvers/engine/search.ts";
import { type Invocation, ONLY_CASE, type Usage } from "../command.ts";
import { labelOf } from "../input.ts";
import {
  type Job,
  JOBS,
  reportEach,
  reportJob,
  withinBudget,
} from "../runner.ts";

export const usage: Usage = {
  flags: {
    ...ONLY_CASE,
    "--json": "print one JSON object for each case",
    ...JOBS,
  },
};

export function run(invocation: Invocation): Promise<void> {
  return reportEach(invocation, jobFor(invocation));
}

export function jobFor(invocation: Invocation): Job {
  const { maxStates } = invocation;
  return reportJob(invocation, (found) => {
    const { level } = found;
    const title = `${labelOf(found)}: ${titleOf(level)}`;
    const analysis = withinBudget(() => analyze(level, { maxStates }));
    if (!(analysis instanceof StateBudgetError)) {
      return {
        json: () => analysis.toJSON(),
        text: () => toReport(analysis, { title }),
      };
    }
    const known = partialAnalysis(level, analysis, { maxStates });
    return {
      json: () => ({ unsolved: "budget", partial: true, ...known }),
      text: () => partialReport(level, known, title),
      failure: analysis.message,
    };
  });
}
