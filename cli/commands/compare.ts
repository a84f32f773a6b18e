import { comparisonTable, toComparison } from "../../render/comparison.ts";
import { titleOf } from "../../render/picture.ts";
import { compare } from "../../solvers/analysis/compare.ts";
import { DEFAULT_BUDGET } from "../../solvers/analysis/problem.ts";
import { StateBudgetError } from "../../solvers/engine/search.ts";
import { grouped } from "../../solvers/engine/text.ts";
import {
  type Invocation,
  ONLY_CASE,
  type Usage,
  UsageError,
} from "../command.ts";
import { type Case, jsonOf, labelOf, printOneCase } from "../input.ts";
import { OVER_BUDGET, reportEach, withinBudget } from "../runner.ts";

const USUAL = grouped(DEFAULT_BUDGET);

export const usage: Usage = {
  flags: {
    ...ONLY_CASE,
    "--json": "print one JSON object for each case",
    "--format text|svg": "svg draws one case's searches",
    "--budget N":
      `the expansions after which each search gives up (default ${USUAL}); it limits time, where --max-states limits memory`,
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
  const drawing = (found: Case): string =>
    toComparison(compare(found.level, options), { title: title(found) });
  if (trace) return printOneCase(invocation, drawing);
  return reportEach(invocation, (found, showStatus) => {
    showStatus(labelOf(found));
    const json = (fields: object): string | undefined =>
      flags.has("json") ? jsonOf(found, fields) : undefined;
    const searches = withinBudget(() => compare(found.level, options));
    if (searches instanceof StateBudgetError) {
      const text = json({ unsolved: "budget" });
      return { text, line: OVER_BUDGET, failure: searches.message };
    }
    const table = `${title(found)}\n${comparisonTable(searches, "--budget")}`;
    return { text: json({ searches }) ?? table };
  });
}
