import { comparisonTable, toComparison } from "../../render/comparison.ts";
import { titleOf } from "../../render/picture.ts";
import { compare } from "../../solvers/analysis/compare.ts";
import { DEFAULT_BUDGET } from "../../solvers/analysis/problem.ts";
import { grouped } from "../../solvers/engine/text.ts";
import {
  type Invocation,
  ONLY_CASE,
  type Usage,
  UsageError,
} from "../command.ts";
import { type Case, labelOf, printOneCase } from "../input.ts";
import { reportEach, reportJob } from "../runner.ts";

export const usage: Usage = {
  flags: {
    ...ONLY_CASE,
    "--json": "print one JSON object for each case",
    "--format text|svg": "svg draws one case's searches",
    "--budget N": "the expansions after which each search gives up " +
      `(default ${
        grouped(DEFAULT_BUDGET)
      }); it limits time, where --max-states limits memory`,
  },
};

export function run(invocation: Invocation): Promise<void> {
  const { flags, maxStates } = invocation;
  const trace = flags.choice("format", ["text", "svg"]) === "svg";
  if (flags.has("json") && trace) {
    throw new UsageError("give --json or --format svg, not both");
  }
  const options = { maxStates, budget: flags.wholeNumber("budget", 1), trace };
  const title = (found: Case): string =>
    `${labelOf(found)}: ${titleOf(found.level)}`;
  if (trace) {
    return printOneCase(
      invocation,
      (found) =>
        toComparison(compare(found.level, options), { title: title(found) }),
    );
  }
  const job = reportJob(invocation, (found) => {
    const searches = compare(found.level, options);
    return {
      json: () => ({ searches }),
      text: () => `${title(found)}\n${comparisonTable(searches, "--budget")}`,
    };
  });
  return reportEach(invocation, job);
}
