// The main thread's side of working on every core. Only a long run imports it.
import { fstatSync, statSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import process from "node:process";
import { isDeepStrictEqual } from "node:util";
import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  SHARE_ENV,
  Worker,
} from "node:worker_threads";
import type { Outcome } from "../solvers/engine/solve.ts";
import { type Invocation, UsageError } from "./command.ts";
import type { Case } from "./input.ts";
import { system } from "./runtime/system.ts";

/** In a built copy, the worker's file beside this one, or "" for this one. */
declare const WORKER_FILE: string | undefined;

/** A search's arrays grow by doubling and it keeps tables, so it holds twice its budget. */
const BYTES = { search: 1.4e9, perState: 440 };
/** Deno tells the machine's memory only with --allow-sys. This allows two threads. */
const ASSUMED_MEMORY = 6e9;

/**
 * In milliseconds. A worker compiles all the code again, which pays only with so much
 * work left. The pace of a shorter sample is that of code that is not yet compiled.
 */
const PAYS = { left: 1000, sample: 400 };

/** What a job makes of a case. It is plain data, so that a thread can send it. */
export interface Result {
  /** What to print. Without it, the command lays out the `line`. */
  readonly text?: string;
  /** The bare answer, or what stands in its place. */
  readonly line?: string;
  /** Where the answer shows a path, what is needed to compare it with a pasted one. */
  readonly outcome?: Outcome;
  /** Why the case has no answer. That does not end a collection. */
  readonly failure?: string;
}

/** A case whose result has not been printed. */
export interface Task {
  readonly found: Case;
  /** Its place among the cases that were offered to workers, if it was. */
  ticket?: number;
  status?: string;
  result?: Result;
  error?: Error;
}

/** Takes a case for this thread, unless another has. Each tries every ticket in order. */
export function claimTicket(next: Int32Array, ticket: number): boolean {
  return Atomics.compareExchange(next, 0, ticket, ticket + 1) === ticket;
}

/** As many threads as have a core each, and fit in half of the memory. */
function defaultJobs(maxStates = 0): number {
  const memory = system.permits("sys")
    ? Math.min(totalmem(), process.constrainedMemory() || Infinity)
    : ASSUMED_MEMORY;
  const each = Math.max(BYTES.search, maxStates * BYTES.perState);
  return Math.min(availableParallelism(), Math.floor(memory / 2 / each));
}

/** Gives nothing if the run must stay on one core. Deno reads a worker's code as a file. */
export function startThreads(invocation: Invocation): Threads | undefined {
  const { flags, maxStates } = invocation;
  const jobs = flags.wholeNumber("jobs", 1) ?? defaultJobs(maxStates);
  if (jobs > 1 && system.permits("read")) return new Threads(invocation, jobs);
}

/** Whether a copy for another thread is the same: it has no function, nor a class. */
function isPlain(data: object): boolean {
  try {
    return isDeepStrictEqual(structuredClone(data), data);
  } catch {
    return false;
  }
}

/** Every worker is sent every case, and the first thread that is free claims it. */
export class Threads {
  private readonly ports: MessagePort[] = [];
  /** The first ticket that no thread has claimed. */
  private readonly next: Int32Array = new Int32Array(new SharedArrayBuffer(4));
  private tickets = 0;
  /** By ticket, the cases that a worker has or may yet take. */
  private readonly open: Map<number, Task> = new Map();
  private hasLostWorker = false;

  constructor(
    private readonly invocation: Invocation,
    private readonly jobs: number,
  ) {}

  /** Whether reading this path, or else stdin, never waits, as a pipe may. */
  mayReadAhead(path?: string): boolean {
    if (!path) return fstatSync(0).isFile();
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  }

  /** Its level must own its cells. */
  offer(task: Task): void {
    if (!isPlain(task.found.level.data)) return;
    task.ticket = this.tickets++;
    this.open.set(task.ticket, task);
    for (const port of this.ports) send(port, task);
  }

  /** Takes a case for the main thread, unless a worker has. */
  claim({ ticket }: Task): boolean {
    if (ticket === undefined) return true;
    return claimTicket(this.next, ticket) && this.open.delete(ticket);
  }

  /** Starts workers for the cases that are left, if the work so far says that they will pay. */
  grow(milliseconds: number, cases: number): void {
    const left = this.tickets - Atomics.load(this.next, 0);
    const expected = milliseconds * Math.max(1, left / cases);
    if (milliseconds < PAYS.sample || expected < PAYS.left) return;
    while (this.ports.length < Math.min(left, this.jobs - 1)) this.addWorker();
  }

  /** Takes in what workers have sent. It needs no event loop, so a search may call it. */
  collect(): void {
    for (const port of this.ports) {
      for (let reply; (reply = receiveMessageOnPort(port));) {
        const { ticket, error, ...news } = reply.message;
        const task = Object.assign(this.open.get(ticket)!, news);
        if (error) task.error = new UsageError(error);
        if (error || news.result) this.open.delete(ticket);
      }
    }
  }

  /** Waits a moment for the workers. Gives false if one has died, perhaps with a case. */
  async pause(): Promise<boolean> {
    if (this.hasLostWorker) return false;
    await new Promise((resolve) => setTimeout(resolve, 1));
    return true;
  }

  private addWorker(): void {
    const { port1, port2: port } = new MessageChannel();
    const { puzzle: _, ...invocation } = this.invocation;
    const file = typeof WORKER_FILE === "string" ? WORKER_FILE : "worker.ts";
    const script = new URL(file, import.meta.url);
    const lose = (): boolean => this.hasLostWorker = true;
    new Worker(script, {
      workerData: { script: script.href, invocation, next: this.next, port },
      transferList: [port],
      // To copy the environment, Deno would ask for --allow-env.
      env: SHARE_ENV,
    }).on("error", lose).on("exit", lose);
    for (const task of this.open.values()) send(port1, task);
    this.ports.push(port1);
  }
}

function send(port: MessagePort, { ticket, found }: Task): void {
  const { puzzle: _, cells, ...level } = found.level;
  // Deno visits each element of a typed array that it receives, but not of a buffer.
  port.postMessage({ ticket, found: { ...found, level }, bytes: cells.buffer });
}
