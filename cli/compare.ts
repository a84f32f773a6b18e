import { toComparison } from "../render/comparison.ts";
import { comparisonTable } from "../render/comparison_table.ts";
import { titleOf } from "../render/story.ts";
import { compare } from "../solvers/core/search/algorithms/compare.ts";
import { DEFAULT_BUDGET } from "../solvers/core/search/algorithms/meter.ts";
import { grouped } from "../solvers/core/words.ts";
import {
  at,
  type Invocation,
  ONLY_CASE,
  SUCCESS,
  type Usage,
  UsageError,
} from "./command.ts";
import { choice, wholeNumber } from "./flags.ts";
import { inputCase, inputCases } from "./input.ts";
import { print } from "./output.ts";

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
      help: `expansions for each search (default ${grouped(DEFAULT_BUDGET)})`,
    },
  ],
};

export function run(invocation: Invocation): number {
  const json = invocation.switches.has("json");
  const trace = choice(invocation, "format", ["text", "svg"]) === "svg";
  if (json && trace) {
    throw new UsageError("give --json or --format svg, not both");
  }
  const budget = wholeNumber(invocation, "budget", 1);
  const options = { ...invocation.rules, budget, trace };
  const cases = trace ? [inputCase(invocation)] : inputCases(invocation);
  let gap = "";
  for (const { level, label, id } of cases) {
    const searches = at(label, () => compare(level, options));
    const title = `${label}: ${titleOf(level)}`;
    if (trace) print(at(label, () => toComparison(searches, { title })));
    else if (json) print(`${JSON.stringify({ ...id, searches })}\n`);
    else print(`${gap}${title}\n${comparisonTable(searches, "--budget")}`);
    gap = "\n";
  }
  return SUCCESS;
}
