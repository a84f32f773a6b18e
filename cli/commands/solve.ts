import { KeptTables } from "../../solvers/engine/bounds.ts";
import { CheckBudget } from "../../solvers/engine/checks.ts";
import { detach } from "../../solvers/engine/level.ts";
import { StateBudgetError } from "../../solvers/engine/search.ts";
import {
  answerLine,
  answerText,
  type Outcome,
  printsPath,
  solveLevel,
} from "../../solvers/engine/solve.ts";
import { grouped } from "../../solvers/engine/text.ts";
import type { PastedAnswers } from "../../solvers/format/paste.ts";
import { amount } from "../arguments.ts";
import { type Invocation, JOBS, ONLY_CASE, type Usage } from "../command.ts";
import {
  type Case,
  idOf,
  type Job,
  labelOf,
  refusalOf,
  type Result,
  Runner,
  sourcesOf,
  TimeUp,
  unsolvedLine,
  withinBudget,
} from "../input.ts";
import type { OurAnswer } from "../pasted.ts";

export const usage: Usage = {
  flags: [
    ONLY_CASE,
    { name: "path", help: "add a shortest path to each answer" },
    { name: "json", help: "print one JSON object for each case" },
    {
      name: "timeout",
      value: "SECONDS",
      help: "give up on a level after this long, and go on to the next",
      yields: true,
      guesses: () => ["time", "time-limit"],
    },
    JOBS,
  ],
};

const PROGRESS_MILLISECONDS = 200;
/** A pasted sample is no longer than this, so later answers are not kept for one. */
const MOST_PASTED_CASES = 2000;

/** A case's result, and what is needed to compare it with a pasted answer. */
interface Answer extends Result {
  readonly line?: string;
  /** Only where the judge's text shows the path. */
  readonly outcome?: Outcome;
}

export async function run(invocation: Invocation): Promise<number> {
  const ours: OurAnswer[] = [];
  const runner = new Runner(invocation, jobFor(invocation), (answer, found) => {
    const { text, line, outcome } = answer;
    if (line !== undefined) {
      const { level, number } = found;
      ours.push({ line, solved: outcome && [detach(level), outcome, number] });
    }
    return `${text}\n`;
  }, (bad) => {
    const { line, json } = refusalOf(bad);
    if (bad.number <= MOST_PASTED_CASES) ours.push({ line });
    if (invocation.switches.has("json")) return `${json}\n`;
    return `${invocation.puzzle.caseOutput?.(line, bad.number) ?? line}\n`;
  });
  for await (const source of sourcesOf(invocation)) {
    const samples: PastedAnswers[] = [];
    ours.length = 0;
    await runner.answer(source, {
      onAnswers: (pasted) => samples.push(pasted),
    });
    if (invocation.values.has("case")) continue;
    for (const sample of ours.length < MOST_PASTED_CASES ? samples : []) {
      const { reportPasted } = await import("../pasted.ts");
      reportPasted(invocation.puzzle, sample, ours, source.name);
    }
  }
  return runner.report();
}

/** The judge's text, with the path after it unless it has that already. */
export function withPath(
  { level, number }: Pick<Case, "level" | "number">,
  outcome: Outcome,
): string {
  const text = answerText(level, outcome, number);
  if (!outcome.path || printsPath(level, outcome)) return text;
  // Before any blank line that the judge wants after the answer.
  return text.replace(/\n*$/, (end) => ` ${outcome.path}${end}`);
}

/** Each thread makes its own, with its own budget for checks and its own tables. */
export function jobFor(invocation: Invocation): Job<Answer> {
  const { maxStates, switches } = invocation;
  const timeout = amount(invocation, "timeout");
  const isJson = switches.has("json");
  const plan = {
    path: isJson || switches.has("path"),
    maxStates,
    checks: new CheckBudget(),
    // Whether a level fits a budget that is given must not depend on the thread.
    kept: maxStates === undefined ? new KeptTables() : undefined,
    deepening: timeout ? "until stopped" : "briefly",
  } as const;
  return (found, showStatus) => {
    const { level, number, title = null } = found;
    const began = performance.now();
    let [shown, met] = [began, 0];
    const onProgress = (states: number): void => {
      const now = performance.now();
      const seconds = (now - began) / 1000;
      met = states;
      if (seconds > (timeout ?? Infinity)) {
        throw new TimeUp(
          `the search passed ${timeout} s; raise that with --timeout`,
        );
      }
      if (now - shown < PROGRESS_MILLISECONDS) return showStatus();
      shown = now;
      const work = `${grouped(states)} states, ${seconds.toFixed(0)} s`;
      showStatus(`${labelOf(found)}: ${work}`);
    };
    const json = (fields: object): string => {
      const seconds = Math.round(performance.now() - began) / 1000;
      return JSON.stringify({ ...idOf(found), ...fields, title, seconds });
    };
    const outcome = withinBudget(() =>
      solveLevel(level, { ...plan, onProgress })
    );
    if (outcome instanceof StateBudgetError) {
      const line = unsolvedLine(outcome);
      const unsolved = outcome instanceof TimeUp ? "time" : "budget";
      const text = isJson
        ? json({ unsolved, states: met })
        : level.puzzle.caseOutput?.(line, number) ?? line;
      return { text, line, failure: outcome.message };
    }
    const { moves, costs, path, states = null } = outcome;
    const text = isJson
      ? json({ moves, costs, path, states })
      : plan.path
      ? withPath(found, outcome)
      : answerText(level, outcome, number);
    if (number > MOST_PASTED_CASES) return { text };
    const line = answerLine(level, outcome);
    return printsPath(level, outcome)
      ? { text, line, outcome }
      : { text, line };
  };
}
