import { titleOf } from "../../render/picture.ts";
import { toReport } from "../../render/report.ts";
import { analyze } from "../../solvers/analysis/analyze.ts";
import { type Invocation, JOBS, ONLY_CASE, type Usage } from "../command.ts";
import { type Job, reportEach, reportJob } from "../input.ts";

export const usage: Usage = {
  flags: [
    ONLY_CASE,
    { name: "json", help: "print one JSON object for each case" },
    JOBS,
  ],
};

export function run(invocation: Invocation): Promise<number> {
  return reportEach(invocation, jobFor(invocation));
}

export function jobFor(invocation: Invocation): Job {
  const { maxStates } = invocation;
  return reportJob(invocation, (level, label) => {
    const analysis = analyze(level, { maxStates });
    return {
      json: () => analysis.toJSON(),
      text: () => toReport(analysis, { title: `${label}: ${titleOf(level)}` }),
    };
  });
}
