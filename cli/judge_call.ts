// `fewest <one of the five> < file`, where start-up is most of the time. It loads
// one solver, and only as much of the reader as a judge's own file needs.
import { doubled } from "../solvers/core/fast/scratch.ts";
import {
  type Bookmark,
  ExactReader,
} from "../solvers/core/format/fast/exact_reader.ts";
import type { Puzzle, Solver } from "../solvers/core/puzzle.ts";
import { Batch, stdinChunks } from "./bulk.ts";

/** A call whose file departs from the statement's layout. */
export interface Unfinished {
  /** The puzzle's. */
  readonly name: string;
  readonly bookmark: Bookmark;
  /** Those that have been printed. */
  readonly answers: string[];
}

export async function importSolver(name: string): Promise<Solver | undefined> {
  switch (name) {
    case "swipe-bo":
      return (await import("../solvers/swipe_bo/solver.ts")).solver;
    case "never-end":
      return (await import("../solvers/never_end/solver.ts")).solver;
    case "curling":
      return (await import("../solvers/curling/solver.ts")).solver;
    case "dating":
      return (await import("../solvers/dating/solver.ts")).solver;
    case "mine-labyrinth":
      return (await import("../solvers/mine_labyrinth/solver.ts")).solver;
  }
}

/** Answers stdin, as far as it keeps to the statement's layout. */
export function answerJudge(solver: Solver): Unfinished | undefined {
  // These levels go only to the solver, which needs no more of their puzzle.
  const reader = new ExactReader(solver as Puzzle);
  // Kept for a pasted output. A growing plain array would swell the young heap.
  let printed: Int32Array = new Int32Array(256);
  const lineFor = (moves: number): string =>
    moves < 0 ? solver.noSolution : `${moves}`;
  const batch = new Batch();
  const answerArrived = (): void => {
    for (let level; (level = reader.next());) {
      const moves = solver.solve(level, {}).moves ?? -1;
      if (reader.cases > printed.length) printed = doubled(printed);
      printed[reader.cases - 1] = moves;
      batch.addLine(lineFor(moves));
    }
    batch.flush();
  };
  for (const chunk of stdinChunks()) {
    reader.lines.push(chunk);
    answerArrived();
    if (reader.stuck) break;
  }
  if (!reader.stuck) {
    reader.lines.end();
    answerArrived();
  }
  if (!reader.stuck) return;
  const answers = Array.from(printed.subarray(0, reader.cases), lineFor);
  return { name: solver.name, bookmark: reader, answers };
}
