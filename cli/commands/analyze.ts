import { titleOf } from "../../render/picture.ts";
import { partialReport, toReport } from "../../render/report.ts";
import { analyze, partialAnalysis } from "../../solvers/analysis/analyze.ts";
import { StateBudgetError } from "../../solvers/engine/search.ts";
import { type Invocation, ONLY_CASE, type Usage } from "../command.ts";
import { jsonOf, labelOf } from "../input.ts";
import { type Job, JOBS, reportEach, withinBudget } from "../runner.ts";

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

export function jobFor({ maxStates, flags }: Invocation): Job {
  return (found, showStatus) => {
    const { level } = found;
    showStatus(labelOf(found));
    const title = `${labelOf(found)}: ${titleOf(level)}`;
    const analysis = withinBudget(() => analyze(level, { maxStates }));
    if (!(analysis instanceof StateBudgetError)) {
      if (flags.has("json")) return { text: jsonOf(found, analysis.toJSON()) };
      return { text: toReport(analysis, { title }) };
    }
    const known = partialAnalysis(level, analysis, { maxStates });
    const text = flags.has("json")
      ? jsonOf(found, { unsolved: "budget", partial: true, ...known })
      : partialReport(level, known, title);
    return { text, failure: analysis.message };
  };
}
