import { quote } from "../../solvers/core/words.ts";
import {
  FAILED,
  type Invocation,
  SEED,
  SUCCESS,
  UNUSABLE,
  type Usage,
} from "../command.ts";
import { print, printAside, tell } from "../output.ts";
import { LANGUAGE_NAMES } from "../programs/build.ts";
import { limitFlags } from "../programs/limits.ts";
import { Meter } from "../programs/meter.ts";
import { showProgress } from "../programs/progress.ts";
import { streams } from "../runtime/mod.ts";
import { commandAgain } from "./again.ts";
import { describeCosts } from "./costs.ts";
import { examine, type Job, USUAL_TIMEOUT } from "./examine.ts";
import { ownFiles, USUAL_SECONDS } from "./hunt.ts";
import { describeFinding } from "./report.ts";
import { type Result, toJson } from "./result.ts";
import { settingsOf } from "./settings.ts";
import { checkSubject, withSubject } from "./subject.ts";

export const usage: Usage = {
  flags: [
    SEED,
    {
      name: "time",
      value: "SECONDS",
      help: `how long to look (default ${USUAL_SECONDS})`,
    },
    {
      name: "timeout",
      value: "SECONDS",
      help:
        `stop a run as stuck after this (default ${USUAL_TIMEOUT}, or twice --time-limit)`,
    },
    {
      name: "input",
      value: "FILE",
      help: "try only this file; - is stdin",
      guesses: () => ["tests"],
      repeats: true,
    },
    {
      name: "size",
      value: "N|RxC",
      help: "only maps up to N × N, or of one size",
    },
    { name: "family", value: "NAME", help: "only this kind of map" },
    { name: "no-shrink", help: "print the failing file as it was found" },
    { name: "tokens", help: "forgive whitespace" },
    ...limitFlags(
      "fail if a costly file takes longer",
      "fail if a costly file takes more",
    ),
    { name: "json", help: "print one JSON object in place of the file" },
  ],
  operands: "SOURCE | -- COMMAND ARGS…",
  permissions: ["run"],
  takesProgram: true,
  notes: [
    `A source file in ${LANGUAGE_NAMES} is built as a judge would build it, ` +
    "for which Deno also needs --allow-read and --allow-write. " +
    "The program runs with your own rights, in no sandbox.",
  ],
};

const LONGEST_FILE_SHOWN = 4000;

/** The paragraphs for stderr. */
function reportOf(
  result: Result,
  { invocation, settings, meter }: Job,
): string[] {
  const { fault, hunt, explanation, costs = [], errors } = result;
  if (!hunt) {
    return [`Compile error in ${quote(invocation.operands[0])}:`, errors!];
  }
  const again = `To run this again:\n  ${commandAgain(invocation)}`;
  if (explanation) {
    return [describeFinding(hunt, explanation, invocation.rules), again];
  }
  const { judge } = invocation.puzzle;
  const { blindness } = meter;
  const figures = costs.length > 0
    ? [describeCosts(costs, { given: settings.limits, judge, blindness })]
    : [];
  if (!fault) return [`No difference found: ${hunt.account}.`, ...figures];
  const heading = `${
    fault === "time limit" ? "Time" : "Memory"
  } limit exceeded`;
  return [
    `${heading}, though the answers agree: ${hunt.account}.`,
    ...figures,
    again,
  ];
}

/** On a terminal, a long file would only scroll the report away. */
function printFile(input: Uint8Array): void {
  if (streams.isTerminal("stdout") && input.length > LONGEST_FILE_SHOWN) {
    printAside('\nThe failing file is long; add "> failing.in" to save it.\n');
    return;
  }
  printAside("\nThe failing file, on stdout:\n");
  print(input);
}

export async function run(invocation: Invocation): Promise<number> {
  const settings = settingsOf(invocation);
  checkSubject(invocation);
  const own = await ownFiles(invocation);
  const job = { invocation, settings, own, meter: await Meter.find() };
  const result = await withSubject<Result>(invocation, async (program) => {
    if ("errors" in program) return { fault: "compile error", ...program };
    if (program.note) tell("note", program.note);
    return await examine(program, job);
  });
  showProgress("");
  const { fault, failure, errors } = result;
  const status = errors !== undefined ? UNUSABLE : fault ? FAILED : SUCCESS;
  streams.setStatus(status);
  printAside(`${reportOf(result, job).join("\n\n")}\n`);
  if (invocation.switches.has("json")) print(`${toJson(result)}\n`);
  else if (failure) printFile(failure.input);
  return status;
}
