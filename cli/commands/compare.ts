import { comparisonTable, toComparison } from "../../render/comparison.ts";
import { titleOf } from "../../render/picture.ts";
import { compare } from "../../solvers/analysis/compare.ts";
import { DEFAULT_BUDGET } from "../../solvers/analysis/problem.ts";
import { grouped } from "../../solvers/engine/text.ts";
import { choice, wholeNumber } from "../arguments.ts";
import {
  at,
  type Invocation,
  ONLY_CASE,
  SUCCESS,
  type Usage,
  UsageError,
} from "../command.ts";
import { inputCase, labelOf, reportEach, reportJob } from "../input.ts";
import { print } from "../output.ts";

export const usage: Usage = {
  flags: [
    ONLY_CASE,
    { name: "json", help: "print one JSON object for each case" },
    {
      name: "format",
      value: "text|svg",
      help: "svg draws one case's searches",
    },
    {
      name: "budget",
      value: "N",
      help: `the expansions after which each search gives up (default ${
        grouped(DEFAULT_BUDGET)
      }); it limits time, where --max-states limits memory`,
    },
  ],
};

export async function run(invocation: Invocation): Promise<number> {
  const json = invocation.switches.has("json");
  const trace = choice(invocation, "format", ["text", "svg"]) === "svg";
  if (json && trace) {
    throw new UsageError("give --json or --format svg, not both");
  }
  const budget = wholeNumber(invocation, "budget", 1);
  const options = { maxStates: invocation.maxStates, budget, trace };
  if (!trace) {
    const job = reportJob(invocation, (level, label) => {
      const searches = compare(level, options);
      return {
        json: () => ({ searches }),
        text: () =>
          `${label}: ${titleOf(level)}\n${
            comparisonTable(searches, "--budget")
          }`,
      };
    });
    return reportEach(invocation, job);
  }
  const found = await inputCase(invocation);
  const title = `${labelOf(found)}: ${titleOf(found.level)}`;
  const searches = at(labelOf(found), () => compare(found.level, options));
  print(at(labelOf(found), () => toComparison(searches, { title })));
  return SUCCESS;
}
