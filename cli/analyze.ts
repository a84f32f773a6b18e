import { toReport } from "../render/report.ts";
import { titleOf } from "../render/story.ts";
import { analyze } from "../solvers/analysis.ts";
import {
  at,
  type Invocation,
  ONLY_CASE,
  SUCCESS,
  type Usage,
} from "./command.ts";
import { inputCases } from "./input.ts";
import { print } from "./output.ts";

export const usage: Usage = {
  flags: [
    ONLY_CASE,
    { name: "json", help: "print one JSON object for each case" },
  ],
};

export function run(invocation: Invocation): number {
  const { rules, switches } = invocation;
  let gap = "";
  for (const { level, label, id } of inputCases(invocation)) {
    const analysis = at(label, () => analyze(level, rules));
    print(
      switches.has("json")
        ? `${JSON.stringify({ ...id, ...analysis.toJSON() })}\n`
        : gap + toReport(analysis, { title: `${label}: ${titleOf(level)}` }),
    );
    gap = "\n";
  }
  return SUCCESS;
}
