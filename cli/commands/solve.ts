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
  type SolvePlan,
} from "../../solvers/engine/solve.ts";
import { grouped } from "../../solvers/engine/text.ts";
import type { PastedAnswers } from "../../solvers/format/paste.ts";
import { amount, wholeNumber } from "../arguments.ts";
import { type Invocation, ONLY_CASE, type Usage } from "../command.ts";
import {
  type Case,
  casesIn,
  idOf,
  labelOf,
  type Source,
  sourcesOf,
  TimeUp,
  Unsolved,
  unsolvedLine,
} from "../input.ts";
import { print, showProgress } from "../output.ts";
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
  ],
};

const PROGRESS_MILLISECONDS = 200;
/** Many short answers share one write, up to this many characters. */
const MOST_UNWRITTEN = 1 << 14;
/** A pasted sample is no longer than this, so later answers are not kept for one. */
const MOST_PASTED_CASES = 2000;

export async function run(invocation: Invocation): Promise<number> {
  const solver = new FileSolver(invocation);
  for await (const source of sourcesOf(invocation)) await solver.answer(source);
  return solver.unsolved.report();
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

class FileSolver {
  readonly unsolved: Unsolved = new Unsolved();
  private readonly timeout: number | undefined;
  private readonly isJson: boolean;
  private readonly showsPath: boolean;
  private unwritten = "";
  private readonly checks: CheckBudget = new CheckBudget();
  private readonly kept: KeptTables = new KeptTables();
  /** The states that the latest search had met when it last said. */
  private states = 0;

  constructor(private readonly invocation: Invocation) {
    this.timeout = amount(invocation, "timeout");
    this.isJson = invocation.switches.has("json");
    this.showsPath = this.isJson || invocation.switches.has("path");
  }

  /** Prints each answer of one judge file as soon as it is found. */
  async answer(source: Source): Promise<void> {
    const { invocation, invocation: { puzzle } } = this;
    const wanted = wholeNumber(invocation, "case", 1);
    const samples: PastedAnswers[] = [];
    const ours: OurAnswer[] = [];
    const onAnswers = (pasted: PastedAnswers): unknown => samples.push(pasted);
    for await (const cases of casesIn(puzzle, source, { wanted, onAnswers })) {
      try {
        for (const found of cases) {
          this.unwritten += `${this.textFor(found, ours)}\n`;
          // Only a tuned solver that has been tested is sure to be quick with the next.
          if (!puzzle.verified || this.unwritten.length > MOST_UNWRITTEN) {
            this.flush();
          }
        }
      } finally {
        // The answers before a bad case still go out.
        this.flush();
      }
    }
    if (wanted !== undefined || ours.length === MOST_PASTED_CASES) return;
    for (const sample of samples) {
      const { reportPasted } = await import("../pasted.ts");
      reportPasted(puzzle, sample, ours, source.name);
    }
  }

  private flush(): void {
    print(this.unwritten);
    this.unwritten = "";
  }

  private textFor(found: Case, ours: OurAnswer[]): string {
    const { level, number, title = null } = found;
    const began = performance.now();
    const keeps = ours.length < MOST_PASTED_CASES;
    const json = (fields: object): string => {
      const seconds = Math.round(performance.now() - began) / 1000;
      return JSON.stringify({ ...idOf(found), ...fields, title, seconds });
    };
    const text = this.unsolved.attempt(found, () => {
      const outcome = solveLevel(level, this.planFor(found, began));
      if (keeps) ours.push(ourAnswer(found, outcome));
      const { moves, costs, path, states = null } = outcome;
      if (this.isJson) return json({ moves, costs, path, states });
      return this.showsPath
        ? withPath(found, outcome)
        : answerText(level, outcome, number);
    });
    if (!(text instanceof StateBudgetError)) return text;
    const line = unsolvedLine(text);
    if (keeps) ours.push({ line });
    if (this.isJson) {
      return json({
        unsolved: text instanceof TimeUp ? "time" : "budget",
        states: this.states,
      });
    }
    return level.puzzle.caseOutput?.(line, number) ?? line;
  }

  private planFor(found: Case, began: number): SolvePlan {
    const { timeout, showsPath: path, invocation: { maxStates } } = this;
    let shown = began;
    this.states = 0;
    return {
      path,
      maxStates,
      checks: this.checks,
      kept: this.kept,
      deepening: timeout ? "until stopped" : "briefly",
      onProgress: (states) => {
        const now = performance.now();
        const seconds = (now - began) / 1000;
        this.states = states;
        if (seconds > (timeout ?? Infinity)) {
          throw new TimeUp(
            `the search passed ${timeout} s; raise that with --timeout`,
          );
        }
        if (now - shown < PROGRESS_MILLISECONDS) return;
        shown = now;
        const work = `${grouped(states)} states, ${seconds.toFixed(0)} s`;
        showProgress(`${labelOf(found)}: ${work}`);
      },
    };
  }
}

function ourAnswer({ level, number }: Case, outcome: Outcome): OurAnswer {
  const line = answerLine(level, outcome);
  if (!printsPath(level, outcome)) return { line };
  return { line, solved: [detach(level), outcome, number] };
}
