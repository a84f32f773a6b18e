import { CaseReader } from "../solvers/core/format/case_reader.ts";
import type { PastedAnswers } from "../solvers/core/format/pastes/sample_output.ts";
import type { Level } from "../solvers/core/level.ts";
import { answerOf, type SolveOptions } from "../solvers/core/puzzle.ts";
import { solve } from "../solvers/core/search/solve.ts";
import { findPuzzle } from "../solvers/registry.ts";
import { Batch } from "./bulk.ts";
import {
  at,
  type Invocation,
  ONLY_CASE,
  PlacedError,
  SUCCESS,
  type Usage,
} from "./command.ts";
import type { Unfinished } from "./judge_call.ts";
import { print } from "./output.ts";
import { type Source, stdinSource, warnOfInput } from "./source.ts";

export const usage: Usage = {
  flags: [
    ONLY_CASE,
    { name: "path", help: "add a shortest path to each answer" },
    { name: "json", help: "print one JSON object for each case" },
  ],
};

type Request = Pick<Invocation, "puzzle" | "switches" | "rules">;

export async function run(invocation: Invocation): Promise<number> {
  if (invocation.values.has("case")) {
    const { inputCases } = await import("./input.ts");
    for (const { level, id } of inputCases(invocation)) {
      print(`${new Answers(invocation, id.file).next(level, id.case)}\n`);
    }
    return SUCCESS;
  }
  const sources = invocation.operands.length > 0
    ? (await import("./input.ts")).inputSources(invocation)
    : [stdinSource(invocation.puzzle)];
  for (const source of sources) await answerFile(invocation, source);
  return SUCCESS;
}

/** Answers the rest of stdin, from the line that a judge's call stuck at. */
export function finishCall(unfinished: Unfinished): Promise<void> {
  const puzzle = findPuzzle(unfinished.name)!;
  const request = { puzzle, switches: new Set<string>(), rules: {} };
  return answerFile(request, stdinSource(puzzle), unfinished);
}

/** Prints each answer of one judge file as soon as its case has arrived. */
async function answerFile(
  request: Request,
  { name, file, typed, chunks }: Source,
  begun?: Unfinished,
): Promise<void> {
  const { puzzle } = request;
  const samples: PastedAnswers[] = [];
  const reader = new CaseReader(puzzle, {
    onWarning: (warning) => warnOfInput(warning, name),
    onAnswers: (answers) => samples.push(answers),
  }, begun?.bookmark);
  const answers = new Answers(request, file, begun?.answers);
  const batch = new Batch();
  const answerArrived = (): void => {
    try {
      for (let level; (level = reader.next());) {
        batch.addLine(answers.next(level));
      }
    } finally {
      // The answers before a bad case still go out.
      batch.flush();
    }
  };
  if (begun) answerArrived();
  const pasting = () => import("./pasted.ts");
  for await (
    const chunk of typed ? (await pasting()).typedChunks(reader) : chunks
  ) {
    reader.push(chunk);
    at(name, answerArrived);
  }
  reader.end();
  at(name, answerArrived);
  for (const sample of samples) {
    (await pasting()).reportPasted(puzzle, sample, { ...answers, name });
  }
}

/** Solves the levels of one file in turn. */
export class Answers {
  /** Each case's line so far, less its `caseOutput`, to compare with a paste. */
  readonly lines: (string | number)[];
  readonly #options: SolveOptions;
  readonly #json: boolean;
  readonly #file: string | undefined;

  constructor(
    { switches, rules }: Omit<Request, "puzzle">,
    file?: string,
    lines: (string | number)[] = [],
  ) {
    this.lines = lines;
    this.#json = switches.has("json");
    this.#options = { ...rules, path: this.#json || switches.has("path") };
    this.#file = file;
  }

  /** What to print for the next case. */
  next(level: Level, number: number = this.lines.length + 1): string {
    const { answer, noSolution } = level.puzzle;
    try {
      const { moves, path } = solve(level, this.#options);
      this.lines.push(
        moves === null ? noSolution : answer?.(moves, level) ?? moves,
      );
      if (this.#json) {
        return JSON.stringify({ file: this.#file, case: number, moves, path });
      }
      const text = answerOf(level, moves, number);
      // Before any blank line that the judge wants after the answer.
      return path ? text.replace(/\n*$/, (end) => ` ${path}${end}`) : text;
    } catch (cause) {
      throw new PlacedError(`case ${number}`, { cause });
    }
  }
}
