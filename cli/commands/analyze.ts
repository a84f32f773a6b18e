import { titleOf } from "../../render/picture.ts";
import { toReport } from "../../render/report.ts";
import { analyze } from "../../solvers/analysis/analyze.ts";
import { type Invocation, ONLY_CASE, type Usage } from "../command.ts";
import { reportEach } from "../input.ts";

export const usage: Usage = {
  flags: [
    ONLY_CASE,
    { name: "json", help: "print one JSON object for each case" },
  ],
};

export function run(invocation: Invocation): Promise<number> {
  const { maxStates } = invocation;
  return reportEach(invocation, (level, label) => {
    const analysis = analyze(level, { maxStates });
    return {
      json: () => analysis.toJSON(),
      text: () => toReport(analysis, { title: `${label}: ${titleOf(level)}` }),
    };
  });
}
