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
import type { Level } from "../../solvers/engine/types.ts";
import type { PastedAnswers } from "../../solvers/format/paste.ts";
import { type Invocation, ONLY_CASE, type Usage } from "../command.ts";
import { type Case, jsonOf, labelOf, sourcesOf } from "../input.ts";
import type { OurAnswer } from "../pasted.ts";
import {
  type Job,
  JOBS,
  OVER_BUDGET,
  Runner,
  withinBudget,
} from "../runner.ts";

export const usage: Usage = {
  flags: {
    ...ONLY_CASE,
    "--path": "add a shortest path to each answer",
    "--json": "print one JSON object for each case",
    "--timeout SECONDS": {
      help: "give up on a level after this long, and go on to the next",
      yields: true,
    },
    ...JOBS,
  },
  guesses: () => ({ timeout: ["time", "time-limit"] }),
};

const PROGRESS_MILLISECONDS = 200;
/** A pasted sample is no longer than this, so later answers are not kept for one. */
const MOST_PASTED_CASES = 2000;

/** Thrown into a search whose level has had its time. */
class TimeUp extends StateBudgetError {}

export async function run(invocation: Invocation): Promise<void> {
  const { puzzle, flags } = invocation;
  const ours: OurAnswer[] = [];
  const runner = new Runner(invocation, jobFor(invocation), (result, found) => {
    const { text, line = "", outcome } = result;
    const { level, number } = found as Case;
    if (number <= MOST_PASTED_CASES) {
      ours.push({ line, solved: outcome && [detach(level), outcome, number] });
    }
    return text ?? `${puzzle.caseOutput?.(line, number) ?? line}\n`;
  });
  for await (const source of sourcesOf(invocation)) {
    const samples: PastedAnswers[] = [];
    ours.length = 0;
    await runner.answer(source, { onAnswers: (one) => samples.push(one) });
    if (flags.has("case") || ours.length === MOST_PASTED_CASES) continue;
    for (const sample of samples) {
      const { reportPasted } = await import("../pasted.ts");
      reportPasted(puzzle, sample, ours, source.name);
    }
  }
  runner.report();
}

/** The judge's text, with the path after it unless it has that already. */
export function withPath(level: Level, outcome: Outcome, nth: number): string {
  const text = answerText(level, outcome, nth);
  if (!outcome.path || printsPath(level, outcome)) return text;
  // Before any blank line that the judge wants after the answer.
  return text.replace(/\n*$/, (end) => ` ${outcome.path}${end}`);
}

/** Each thread makes its own, with its own budget for checks and its own tables. */
export function jobFor(invocation: Invocation): Job {
  const { maxStates, flags } = invocation;
  const timeout = flags.amount("timeout");
  const isJson = flags.has("json");
  const plan = {
    path: isJson || flags.has("path"),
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
    const json = (fields: object): string | undefined => {
      const seconds = Math.round(performance.now() - began) / 1000;
      return isJson ? jsonOf(found, { ...fields, title, seconds }) : undefined;
    };
    const outcome = withinBudget(() =>
      solveLevel(level, { ...plan, onProgress })
    );
    if (outcome instanceof StateBudgetError) {
      const isLate = outcome instanceof TimeUp;
      const text = json({ unsolved: isLate ? "time" : "budget", states: met });
      const line = isLate ? "? unsolved: out of time" : OVER_BUDGET;
      return { text, line, failure: outcome.message };
    }
    const { moves, costs, path, states = null } = outcome;
    const text = json({ moves, costs, path, states }) ??
      `${(plan.path ? withPath : answerText)(level, outcome, number)}\n`;
    if (number > MOST_PASTED_CASES) return { text };
    const line = answerLine(level, outcome);
    return { text, line, ...printsPath(level, outcome) && { outcome } };
  };
}
