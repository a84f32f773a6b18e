// The page's side of one worker.
import { printOf } from "../stored/items.ts";
import type { Findings, JobName } from "./jobs.ts";
import type {
  SolverQuestion,
  SolverReply,
  SolverRequest,
  Status,
} from "./worker.ts";

/** The part of a `Worker` that is used. */
export interface Thread {
  postMessage(request: SolverRequest): void;
  terminate(): void;
  onmessage: ((event: MessageEvent<SolverReply>) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
}

/** All that a job has found so far. */
export type Known<Job extends JobName> = Partial<Findings<Job>> & Status;

/** How long a question gets, unless it says otherwise or the user asks for more. */
const SECONDS = 3;
/** A job that took longer may have left much memory, which only its worker's end frees. */
const LIGHT_MS = 500;
/**
 * A worker that stays on stale work is replaced after so many ticks. Ticks, unlike a
 * clock, stand still while the page is too busy to hear the worker.
 */
const PATIENCE = 3;
const TICK_MS = 10;

/** Works on one question at a time, and holds no answer to any other. */
export class Solver {
  known: Status = {};
  private key: string | undefined;
  private request: SolverRequest = { id: 0 };
  private thread: Thread | undefined;
  /** The request that the worker is at, if any, and since when. */
  private running: { id: number; since: number } | undefined;
  private staleTicks = 0;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly spawn: () => Thread,
    private readonly onNews: () => void,
  ) {}

  /** What is known of a question so far. One that is new drops the one before it. */
  ask<Job extends JobName>(question?: SolverQuestion<Job> | false): Known<Job> {
    const key = question
      ? JSON.stringify({ ...question, level: printOf(question.level) })
      : undefined;
    if (key !== this.key) {
      [this.key, this.known] = [key, {}];
      this.post(question || undefined, false);
    }
    return this.known as Known<Job>;
  }

  /** Puts the question again, with no limit of time and all of the solver's memory. */
  searchLonger(): void {
    this.known = { ...this.known, done: false, isHard: false, isLong: true };
    this.post(this.request.question, true);
  }

  stop(): void {
    this.end({ isHard: true, met: undefined });
  }

  private post(question: SolverQuestion | undefined, isLong: boolean): void {
    this.request = { id: this.request.id + 1, question, isLong };
    this.staleTicks = 0;
    if (this.thread) this.thread.postMessage(this.request);
    else if (question) this.start();
  }

  private start(): void {
    const fail = (cause = "the browser did not start it"): void =>
      this.end({ failure: `The solver cannot run: ${cause}.` });
    try {
      const thread = this.thread = this.spawn();
      thread.onmessage = ({ data }) => this.receive(data);
      thread.onerror = ({ message }) => fail(message);
      thread.postMessage(this.request);
    } catch (error) {
      // Later, since news must not arrive while a question is being put.
      queueMicrotask(() => fail((error as Error).message));
    }
  }

  private receive({ id, ...news }: SolverReply): void {
    const isFirst = this.running?.id !== id;
    if (isFirst) this.running = { id, since: performance.now() };
    this.timer ??= setInterval(() => this.tick(), TICK_MS);
    const isCurrent = id === this.request.id;
    const isHeavy = performance.now() - this.running!.since > LIGHT_MS;
    if (news.done && isCurrent && isHeavy) return this.end(news);
    if (news.done) this.rest();
    if (isCurrent && !isFirst) this.hear(news);
  }

  private tick(): void {
    const { id, question, isLong } = this.request;
    const seconds = (performance.now() - this.running!.since) / 1000;
    if (this.running!.id === id) {
      if (!isLong && seconds > (question?.seconds ?? SECONDS)) this.stop();
    } else if (++this.staleTicks >= PATIENCE) {
      this.dismiss();
      if (question) this.start();
    }
  }

  private hear(news: Status): void {
    this.known = { ...this.known, ...news };
    this.onNews();
  }

  private end(news: Status): void {
    this.dismiss();
    this.hear({ ...news, done: true });
  }

  private rest(): void {
    clearInterval(this.timer);
    this.running = this.timer = undefined;
  }

  private dismiss(): void {
    if (this.thread) this.thread.onmessage = this.thread.onerror = null;
    this.thread?.terminate();
    this.thread = undefined;
    this.rest();
  }
}

/** Three workers, so that a slow question holds up no quick one. */
export type Solvers = Readonly<Record<"figures" | "help" | "list", Solver>>;
