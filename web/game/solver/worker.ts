// The page's workers: the messages, and both of their sides.
import { StateBudgetError } from "../../../solvers/engine/search.ts";
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import { levelFrom } from "../../../solvers/format/level_data.ts";
import { type Findings, type JobName, JOBS, type Question } from "./jobs.ts";

type SolverQuestion<Job = JobName> =
  & Pick<Question, "played" | "search">
  & { readonly job: Job; readonly level: LevelData };

/** It replaces any earlier request. Without a question, it only does that. */
export interface SolverRequest {
  readonly id: number;
  readonly question?: SolverQuestion;
}

/** The first reply to a request has only its id, and the last has `done`. */
export interface SolverReply {
  readonly id: number;
  readonly found?: object;
  readonly done?: boolean;
  /** Why the job could not finish, as a sentence. */
  readonly failure?: string;
}

/** How long a job runs before the worker looks for a newer request. */
const SLICE_MS = 6;

/** The worker's side: a listener that works on the latest request only. */
export function server(
  puzzle: Puzzle,
  send: (reply: SolverReply) => void,
  maxStates?: number,
): (request: SolverRequest) => Promise<void> {
  let latest = 0;
  return async ({ id, question }) => {
    latest = id;
    send({ id });
    if (!question) return send({ id, done: true });
    try {
      const level = levelFrom(puzzle, question.level);
      let since = performance.now();
      const job = JOBS[question.job]({ ...question, level, maxStates });
      for (const found of job) {
        if (found) send({ id, found });
        if (performance.now() - since < SLICE_MS) continue;
        await otherMessages();
        if (latest !== id) return;
        since = performance.now();
      }
      send({ id, done: true });
    } catch (error) {
      send({ id, done: true, failure: failureOf(error as Error) });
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

function failureOf(error: Error): string {
  if (!(error instanceof StateBudgetError)) {
    return `The solver failed: ${error.message ?? error}.`;
  }
  return `The solver gave up: ${error.message.split(";")[0]}. ` +
    "To raise it, make the page with --max-states.";
}

/** The part of a `Worker` that is used. */
export interface Thread {
  postMessage(request: SolverRequest): void;
  terminate(): void;
  onmessage: ((event: MessageEvent<SolverReply>) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
}

/** All that a job has found so far. */
export type Known<Job extends JobName> =
  & Partial<Findings<Job>>
  & Pick<SolverReply, "done" | "failure">;

/**
 * A worker that stays on stale work is replaced after so many ticks: soon if a
 * question waits. Ticks, unlike a clock, stand still while the page is too busy
 * to hear the worker.
 */
const PATIENCE = { asking: 3, idle: 100 };
const TICK_MS = 10;

/** The page's side of one worker. Each question drops the one before it. */
export class Solver {
  private thread: Thread | undefined;
  private request: SolverRequest = { id: 0 };
  private hear: (reply: SolverReply) => void = () => {};
  /** The request that the worker is at, or 0 if it is idle or starting. */
  private running = 0;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly spawn: () => Thread) {}

  /** Calls `listener` each time that more is known, and when the job ends. */
  ask<Job extends JobName>(
    question: SolverQuestion<Job>,
    listener: (known: Known<Job>) => void,
  ): void {
    let known = {} as Known<Job>;
    this.hear = ({ found, done, failure }) => {
      if (found || done) {
        listener(known = { ...known, ...found, done, failure });
      }
    };
    this.post(question);
  }

  /** Drops the question that is being worked on. */
  cancel(): void {
    this.hear = () => {};
    if (this.request.question) this.post();
  }

  private post(question?: SolverQuestion): void {
    this.request = { question, id: this.request.id + 1 };
    if (this.thread) this.thread.postMessage(this.request);
    else this.restart();
    this.watchForStaleWork();
  }

  private receive(reply: SolverReply): void {
    this.running = reply.done ? 0 : reply.id;
    this.watchForStaleWork();
    if (reply.id === this.request.id) this.hear(reply);
  }

  private watchForStaleWork(): void {
    if (this.running > 0 && this.running !== this.request.id) {
      let ticks = 0;
      this.timer ??= setInterval(() => {
        const patience = PATIENCE[this.request.question ? "asking" : "idle"];
        if (++ticks >= patience) this.restart();
      }, TICK_MS);
    } else {
      clearInterval(this.timer);
      this.timer = undefined;
    }
  }

  private restart(): void {
    this.stop();
    try {
      const thread = this.thread = this.spawn();
      thread.onmessage = ({ data }) => this.receive(data);
      thread.onerror = ({ message }) => this.fail(message);
      thread.postMessage(this.request);
    } catch (error) {
      this.fail((error as Error).message);
    }
  }

  private stop(): void {
    if (this.thread) this.thread.onmessage = this.thread.onerror = null;
    this.thread?.terminate();
    this.thread = undefined;
    this.running = 0;
    this.watchForStaleWork();
  }

  private fail(cause = "the browser did not start it"): void {
    this.stop();
    const failure = `The solver cannot run: ${cause}.`;
    this.hear({ id: this.request.id, done: true, failure });
  }
}
