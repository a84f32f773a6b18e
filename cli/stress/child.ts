import { quote } from "../../solvers/core/words.ts";
import { UsageError } from "../command.ts";

/** How one run of the user's program went. */
export interface Run {
  readonly stdout: string;
  /** The end of what it wrote to stderr. */
  readonly stderr: string;
  /** Why it was stopped, if it did not end by itself. */
  readonly stopped?: "time" | "flood";
  readonly status: Deno.CommandStatus;
  readonly seconds: number;
}

const MOST_OUTPUT_BYTES = 4 << 20;
const STDERR_KEPT = 1500;
/** How long to wait for pipes that something outside the group holds open. */
const GRACE_MILLISECONDS = 300;
const HAS_GROUPS = Deno.build.os !== "windows";

let running: Deno.ChildProcess | undefined;

/** Kills the program and, as it leads a process group, all that it started. */
function kill(child: Deno.ChildProcess): void {
  try {
    if (HAS_GROUPS) return Deno.kill(-child.pid, "SIGKILL");
  } catch {
    // The group is gone, or --allow-run names only the program.
  }
  try {
    child.kill("SIGKILL");
  } catch {
    // It has already ended.
  }
}

/** In a group of its own, the program would not get the terminal's Ctrl-C. */
export function stopChildOnSignals(): void {
  const signals = HAS_GROUPS
    ? { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 }
    : { SIGINT: 2 };
  for (const [signal, number] of Object.entries(signals)) {
    Deno.addSignalListener(signal as Deno.Signal, () => {
      if (running) kill(running);
      Deno.exit(128 + number);
    });
  }
}

function spawn([command, ...args]: readonly string[]): Deno.ChildProcess {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  try {
    return new Deno.Command(command, { args, detached: HAS_GROUPS, ...pipes })
      .spawn();
  } catch (error) {
    throw new UsageError(
      `cannot run ${quote(command)}: ${fixFor(error, command)}`,
    );
  }
}

function fixFor(error: unknown, command: string): string {
  if (error instanceof Deno.errors.NotCapable) {
    return 'it needs permission; use "deno run --allow-run mod.ts stress …"';
  }
  if (error instanceof Deno.errors.PermissionDenied) {
    return 'it is not executable; compile it, use "chmod +x", or put its ' +
      "interpreter first";
  }
  if (!(error instanceof Deno.errors.NotFound)) return String(error);
  if (/\s/.test(command)) {
    return "no such program; no shell is used, so give each word separately";
  }
  return /[\\/]/.test(command)
    ? "no such file; compile it first, or check the path"
    : `it is not on PATH; for a file in this folder write ${
      quote(`./${command}`)
    }`;
}

/** Reads a stream to its end, or until it is given up. */
async function drain(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  take: (text: string) => void,
): Promise<void> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  for (let next; !(next = await reader.read()).done;) {
    take(decoder.decode(next.value, { stream: true }));
  }
}

/** Runs the program on one input, with no shell, and leaves nothing running. */
export async function runProgram(
  program: readonly string[],
  input: Uint8Array,
  timeoutSeconds: number,
): Promise<Run> {
  const began = performance.now();
  const child = running = spawn(program);
  let [stdout, stderr] = ["", ""];
  let stopped: Run["stopped"];
  const stop = (cause: Run["stopped"]): void => {
    stopped ??= cause;
    kill(child);
  };
  const timer = setTimeout(() => stop("time"), timeoutSeconds * 1000);
  // A program that exits without reading is judged by its output alone.
  ReadableStream.from([input]).pipeTo(child.stdin).catch(() => {});
  const readers = [child.stdout.getReader(), child.stderr.getReader()];
  const drained = Promise.all([
    drain(readers[0], (text) => {
      if (stdout.length < MOST_OUTPUT_BYTES) stdout += text;
      else stop("flood");
    }),
    drain(readers[1], (text) => stderr = (stderr + text).slice(-STDERR_KEPT)),
  ]);
  const status = await child.status;
  const seconds = (performance.now() - began) / 1000;
  clearTimeout(timer);
  kill(child);
  const grace = setTimeout(
    () => readers.forEach((reader) => reader.cancel()),
    GRACE_MILLISECONDS,
  );
  await drained;
  clearTimeout(grace);
  running = undefined;
  return { stdout, stderr, stopped, status, seconds };
}
