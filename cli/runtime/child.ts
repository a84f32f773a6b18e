// Runs another program, within limits on its time and its output.
import { LimitedBytesTransformStream } from "@std/streams/limited-bytes-transform-stream";
import { quote } from "../../solvers/engine/text.ts";
import { UsageError } from "../command.ts";
import { tell } from "../output.ts";
import { PermissionError, permit, system, withCleanup } from "./system.ts";
import type { Child, SpawnOptions, Status } from "./types.ts";

/** How one run of a program went. */
export interface Run {
  readonly stdout: string;
  /** The end of what it wrote to stderr. */
  readonly stderr: string;
  /** Why it was stopped, if it did not end by itself. */
  readonly stopped?: "time" | "flood";
  readonly status: Status;
  readonly seconds: number;
}

export interface RunOptions extends Partial<SpawnOptions> {
  /** When to stop it. By default, never. */
  readonly seconds?: number;
  /** More than this many bytes on stdout is a flood. Defaults to 4 MiB. */
  readonly mostOutput?: number;
  /** How many of stderr's last characters to keep. Defaults to 1,500. */
  readonly stderrKept?: number;
  /** Called once it has started, to watch it or to kill it. */
  onStart?(child: Child): void;
}

/** A program that did not start. */
export class SpawnError extends UsageError {
  /** Takes the system's name for the cause, such as ENOENT or EACCES. */
  constructor(command: string, readonly code: string, cause: string) {
    super(`cannot run ${quote(command)}: ${cause}`);
  }
}

/** How long to wait for pipes that something outside the group holds open. */
const GRACE_MILLISECONDS = 300;

/** Runs a program with no shell, and leaves nothing running. */
export async function runProgram(
  words: readonly string[],
  options: RunOptions = {},
): Promise<Run> {
  const began = performance.now();
  const child = await start(words, options);
  options.onStart?.(child);
  const watched = watch(child, began, options);
  const killGroup = 'kill -s KILL -- "-$1"';
  const run = await withCleanup(killGroup, [`${child.pid}`], () => watched);
  if (run.stopped) warnOfSurvivors();
  return run;
}

let warned = false;

/** Deno lets only a full --allow-run signal what a program has started. */
function warnOfSurvivors(): void {
  if (warned || system.permits("run")) return;
  warned = true;
  tell(
    "warning",
    "the program was stopped, but any processes that it started may live on; " +
      "to stop those too, give --allow-run with no list of programs",
  );
}

async function start(
  words: readonly string[],
  { input = new Uint8Array(), cwd, env }: RunOptions,
): Promise<Child> {
  const [command] = words;
  const purpose = `running ${quote(command)}`;
  permit(purpose, ["run"], command);
  try {
    return await system.spawn(words, { input, cwd, env });
  } catch (error) {
    const { code, name, message } = error as Error & { code?: string };
    if (name === "NotCapable") throw new PermissionError(purpose, ["run"]);
    const known = code ?? (name === "NotFound" ? "ENOENT" : name);
    throw new SpawnError(command, known, message);
  }
}

async function watch(
  child: Child,
  began: number,
  { seconds: limit, mostOutput = 4 << 20, stderrKept = 1500 }: RunOptions,
): Promise<Run> {
  let [stdout, stderr] = ["", ""];
  let stopped: Run["stopped"];
  const stop = (cause: Run["stopped"]): void => {
    stopped ??= cause;
    child.kill();
  };
  const timer = limit && setTimeout(() => stop("time"), limit * 1000);
  const giveUp = new AbortController();
  // Not toText, which would lose what had come before a flood or before giving up.
  const read = (
    pipe: ReadableStream,
    write: (text: string) => void,
  ): Promise<void> =>
    pipe.pipeThrough(new TextDecoderStream("utf-8", { ignoreBOM: true }))
      .pipeTo(new WritableStream({ write }), { signal: giveUp.signal });
  const limited = new LimitedBytesTransformStream(mostOutput, { error: true });
  // Killed before its pipe closes, so that it does not complain of a broken pipe.
  const filled = child.stdout.pipeTo(limited.writable, { preventCancel: true })
    .catch((error) => {
      if (error instanceof RangeError) stop("flood");
      return child.stdout.cancel();
    });
  const drained = Promise.allSettled([
    filled,
    read(limited.readable, (text) => stdout += text),
    read(child.stderr, (text) => stderr = (stderr + text).slice(-stderrKept)),
  ]);
  const status = await child.status;
  const seconds = (performance.now() - began) / 1000;
  clearTimeout(timer);
  child.kill();
  const grace = setTimeout(() => giveUp.abort(), GRACE_MILLISECONDS);
  await drained;
  clearTimeout(grace);
  return { stdout, stderr, stopped, status, seconds };
}
