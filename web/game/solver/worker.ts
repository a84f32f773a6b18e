// A worker's side of the solver, and the messages between it and the page.
import { EFFORT, StateBudgetError } from "../../../solvers/engine/search.ts";
import { grouped } from "../../../solvers/engine/text.ts";
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import { levelFrom } from "../../../solvers/format/level_data.ts";
import { type JobName, JOBS, type Question } from "./jobs.ts";

export type SolverQuestion<Job = JobName> =
  & Pick<Question, "played" | "search">
  & { readonly job: Job; readonly level: LevelData; readonly seconds?: number };

/** It replaces any earlier request. Without a question, it only does that. */
export interface SolverRequest {
  readonly id: number;
  readonly question?: SolverQuestion;
  readonly isLong?: boolean;
}

/** How a job stands. */
export interface Status {
  readonly done?: boolean;
  /** Why it could not finish, as a sentence. */
  readonly failure?: string;
  /** Whether it was cut short, and a long search might finish it. */
  readonly isHard?: boolean;
  /** Whether it is such a search, and how many states that has met. */
  readonly isLong?: boolean;
  readonly met?: number;
}

/** The first reply to a request has only its id. The rest add findings or a status. */
export type SolverReply = Status & { readonly id: number };

/** How long a job runs before the worker looks for a newer request. */
const SLICE_MS = 6;
const PROGRESS_MS = 200;

/** A listener that works on the latest request only. `given` is `--max-states`. */
export function server(
  puzzle: Puzzle,
  send: (reply: SolverReply) => void,
  given?: number,
): (request: SolverRequest) => Promise<void> {
  let latest = 0;
  return async ({ id, question, isLong }) => {
    latest = id;
    send({ id, done: !question });
    if (!question) return;
    // A search that nobody asked for keeps to what a phone can hold.
    const isCapped = !isLong && (given ?? Infinity) > EFFORT.medium;
    const maxStates = isCapped ? EFFORT.medium : given;
    let [since, reported] = [performance.now(), performance.now()];
    const onProgress = (news: object): undefined => {
      if (performance.now() - reported < PROGRESS_MS) return;
      reported = performance.now();
      send({ id, ...news });
    };
    try {
      const level = levelFrom(puzzle, question.level);
      const asked = { ...question, level, maxStates, isLong, onProgress };
      for (const found of JOBS[question.job](asked)) {
        if (found) send({ id, ...found });
        if (performance.now() - since < SLICE_MS) continue;
        await otherMessages();
        if (latest !== id) return;
        since = performance.now();
      }
      send({ id, done: true });
    } catch (error) {
      const isHard = isCapped && error instanceof StateBudgetError;
      const failure = isHard ? undefined : failureOf(error as Error, given);
      send({ id, done: true, isHard, failure });
    }
  };
}

/** Lets waiting messages in, without the 4 ms that nested timers take. */
function otherMessages(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      port2.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

function failureOf(error: Error, given: number | undefined): string {
  if (!(error instanceof StateBudgetError)) {
    return `The solver failed: ${error.message ?? error}.`;
  }
  return given === undefined
    ? "The solver gave up: this level has more states than a page can hold."
    : `The solver gave up: the level has more than ${grouped(given)} states, ` +
      "which is the --max-states that this page was made with.";
}
