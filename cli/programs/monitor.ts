// Runs a program within limits, and measures it. Neither Deno nor Node reports a
// child's time or memory, so this borrows the system's `sh` and `time`.
import { constants } from "node:os";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { groupBy } from "../../solvers/engine/text.ts";
import { type Run, runProgram } from "../runtime/child.ts";
import { streams } from "../runtime/streams.ts";
import { shell, system } from "../runtime/system.ts";
import type { Child } from "../runtime/types.ts";
import type { Access, Sandbox } from "./sandbox.ts";
import { askShell, memoized } from "./tools.ts";

/** What a run used, where that could be measured. If it was stopped, at least so much. */
interface Figures {
  stopped?: Run["stopped"] | "memory";
  /** The most that its processes held at once. */
  megabytes?: number;
  /** Of all its threads and children. */
  cpuSeconds?: number;
}

export interface MeasuredRun extends Omit<Run, "stopped">, Readonly<Figures> {
  /** Whether its runtime kept the memory limit, so that the rest is the runtime's. */
  readonly isHeapLimited?: boolean;
}

/** When to stop a run. */
export interface RunLimits {
  /** By the clock. */
  readonly seconds: number;
  readonly megabytes: number;
  /** With this, a program that is still computing may pass the clock's limit. */
  readonly cpuSeconds?: number;
}

/** A `time` program's flags, and how to read what it adds to the end of stderr. */
interface TimeFormat {
  readonly flags: readonly string[];
  readonly report: RegExp;
  readonly unitsInMegabyte: number;
}

export const TIME_FORMATS: Readonly<Record<"gnu" | "apple", TimeFormat>> = {
  gnu: {
    // BusyBox's takes -f too, and reports four times the memory. It has no long flags.
    flags: ["--format=used %U %S %M"],
    report:
      /(?:Command (?:terminated by signal (?<signal>\d+)|exited with non-zero status \d+)\n)?used (?<user>[\d.]+) (?<sys>[\d.]+) (?<peak>\d+)\n$/,
    unitsInMegabyte: 2 ** 10,
  },
  apple: {
    flags: ["-l"],
    report:
      /(?:time: command terminated abnormally\n)? +[\d.,]+ real +(?<user>[\d.,]+) user +(?<sys>[\d.,]+) sys\n *(?<peak>\d+) +maximum resident.*\n(?: *\d+ +[a-z ]+\n)*$/,
    unitsInMegabyte: 2 ** 20,
  },
};

export const STACK_MEGABYTES = 256;
const STDERR_KEPT = 1 << 18;
const QUIET = { NO_COLOR: "1", RUST_BACKTRACE: "0" };
const LONGEST_REPORT = 2000;
const SAMPLE_MILLISECONDS = 100;
/** How many times longer than its limit a busy machine may take over a program. */
const MOST_SLOWDOWN = 5;
/** A program that had the processor for less, in so many samples, is waiting. */
const BUSY = { seconds: 0.05, samples: 10 };

/** The processor's time, or the clock's where that could not be measured. */
export function secondsUsed({ seconds, cpuSeconds }: MeasuredRun): number {
  return cpuSeconds ?? seconds;
}

export function isOverMemory(run: MeasuredRun, limit = Infinity): boolean {
  return !run.isHeapLimited && (run.megabytes ?? 0) > limit;
}

interface ProcessUsage {
  readonly id: number;
  readonly parent: number;
  readonly group: number;
  /** Resident, shared pages included. */
  readonly megabytes: number;
  /** With that of the children that it has waited for. */
  readonly cpuSeconds: number;
}

function sumOf(numbers: readonly number[]): number {
  return numbers.reduce((sum, one) => sum + one, 0);
}

/** Every process: from /proc, as a small container has no `ps`, or else from that. */
async function listProcesses(): Promise<ProcessUsage[]> {
  const listing = await askShell(
    "if [ -r /proc/self/stat ]; then getconf PAGESIZE; cat /proc/[0-9]*/stat; " +
      "else ps -A -S -o pid= -o ppid= -o pgid= -o rss= -o time=; fi",
  );
  const pageBytes = +listing.split("\n", 1)[0] || 4096;
  // A process chooses its name, which may hold brackets and line ends.
  const stat = /^(\d+) \(.{0,64}\) \S ([-\d ]{80,})$/gms;
  const stats = [...listing.matchAll(stat)];
  const fromStat = ([, id, rest]: string[]): ProcessUsage => {
    const fields = rest.split(" ").map(Number);
    const [parent, group] = fields;
    const megabytes = fields[20] * pageBytes / 2 ** 20;
    const cpuSeconds = sumOf(fields.slice(10, 14)) / 100;
    return { id: +id, parent, group, megabytes, cpuSeconds };
  };
  return stats.length > 0
    ? stats.map(fromStat)
    : listing.split("\n").map(fromPs);
}

function fromPs(line: string): ProcessUsage {
  const [id, parent, group, size, minutes, seconds] = line.trim()
    .replace(",", ".").split(/[\s:]+/).map(Number);
  const cpuSeconds = 60 * minutes + seconds;
  return { id, parent, group, megabytes: size / 1024, cpuSeconds };
}

/** A sandbox is a session of its own, so the child's group alone would miss it. */
async function processesOf({ pid }: Child): Promise<ProcessUsage[]> {
  const all = await listProcesses();
  const children = groupBy(all, ({ parent }) => parent);
  const own = new Set(all.filter(({ group }) => group === pid));
  for (const { id } of own) children.get(id)?.forEach((one) => own.add(one));
  return [...own];
}

/**
 * What these processes hold together: the sum of their proportional set sizes. A
 * share grows when another process ends, so each is read twice, the least counts, and
 * a process that has ended by then counts nothing. Where shares cannot be read,
 * resident sizes stand in.
 */
async function megabytesHeld(own: readonly ProcessUsage[]): Promise<number> {
  const sizes = own.map(({ megabytes }) => megabytes);
  if (process.platform !== "linux") return sumOf(sizes);
  const files = ["smaps_rollup", "smaps_rollup", "status"]
    .flatMap((name) => own.map(({ id }) => `/proc/${id}/${name}`));
  const text = await askShell('grep -E "^(Pss|VmRSS):" "$@"', ...files);
  const lines = [...text.matchAll(/^\/proc\/(\d+)\/(\w+):\w+:\s*(\d+)/gm)];
  const shares = [...groupBy(lines, ([, id]) => id).values()]
    .filter((read) => read.at(-1)![2] === "status")
    .map((read) => Math.min(...read.map((line) => +line[3] / 1024)));
  return Math.max(sumOf(shares), ...sizes);
}

/**
 * Watches a running program and all that it starts, and stops it at a limit. A limit
 * on address space will not do: it would also stop a JVM, V8 or a sanitizer.
 */
async function watch(
  child: Child,
  limits: RunLimits,
  seen: Figures,
): Promise<void> {
  const began = performance.now();
  const history: number[] = [];
  let isOver = false;
  child.status.then(() => isOver = true);
  while (!seen.stopped) {
    await sleep(SAMPLE_MILLISECONDS);
    if (isOver) return;
    const own = await processesOf(child).catch(() => []);
    const held = await megabytesHeld(own).catch(() => 0);
    if (isOver || own.length === 0) continue;
    const used = sumOf(own.map(({ cpuSeconds }) => cpuSeconds));
    seen.megabytes = Math.max(seen.megabytes ?? 0, held);
    seen.cpuSeconds = Math.max(seen.cpuSeconds ?? 0, used);
    const lately = seen.cpuSeconds - (history.at(-BUSY.samples) ?? 0);
    history.push(seen.cpuSeconds);
    const isLate = performance.now() - began > 1000 * limits.seconds;
    const isSlow = seen.cpuSeconds > (limits.cpuSeconds ?? Infinity);
    if (seen.megabytes > limits.megabytes) seen.stopped = "memory";
    else if (isSlow || isLate && lately < BUSY.seconds) seen.stopped = "time";
  }
  child.kill();
}

/** Takes the last report of `time` out of stderr. */
export function withReport(run: MeasuredRun, format: TimeFormat): MeasuredRun {
  const found = format.report.exec(run.stderr.slice(-LONGEST_REPORT));
  if (!found) return run;
  const { user, sys, peak, signal: number } = found.groups!;
  const [signal = run.status.signal] = Object.entries(constants.signals)
    .find(([, n]) => n === +number && run.status.code === 128 + n) ?? [];
  return {
    ...run,
    stderr: run.stderr.slice(0, -found[0].length),
    status: { ...run.status, signal },
    cpuSeconds: +user.replace(",", ".") + +sys.replace(",", "."),
    megabytes: +peak / format.unitsInMegabyte,
  };
}

/**
 * Runs the words as a judge does: with a large stack, which they may raise, and with
 * a file for stdin. The shell makes the file, as we may have no leave to write.
 */
function asOnJudge(words: readonly string[]): string[] {
  const script = `ulimit -S -s ${STACK_MEGABYTES * 1024} 2>/dev/null ||
      ulimit -S -s "$(ulimit -H -s)"; ulimit -c 0
    if file=$(command -p mktemp 2>/dev/null); then
      exec 3>"$file" 4<"$file"; command -p rm "$file"
      command -p cat >&3 || exit; exec <&4 3>&- 4<&-
    fi; exec "$@"`;
  return shell(script, ...words);
}

/** Why there is no shell to run programs through, if there is none. */
function whyNoShell(): string | undefined {
  if (streams.isWindows()) return "on Windows";
  if (!system.permits("run")) return "when --allow-run names a program";
}

/** That of this machine's `time`, if it is one that we can read. */
const timeFormat = memoized<void, Promise<TimeFormat | undefined>>(async () => {
  for (const format of Object.values(TIME_FORMATS)) {
    const probe = asOnJudge(["time", ...format.flags, "true"]);
    if (format.report.test((await runProgram(probe)).stderr)) return format;
  }
});

/** Why memory cannot be measured here, if it cannot. */
export async function whyUnmeasured(): Promise<string | undefined> {
  return whyNoShell() ??
    (await timeFormat() ? undefined : 'without GNU\'s "time" program');
}

/** Without `access`, the program is a command that runs where we do. */
export async function runMeasured(
  words: readonly string[],
  input: Uint8Array,
  limits: RunLimits,
  access?: Access & { readonly sandbox?: Sandbox },
): Promise<MeasuredRun> {
  const { folder: cwd, isBuild, variables, sandbox } = access ?? {};
  const { seconds } = limits;
  const env = isBuild ? { ...QUIET, TMPDIR: cwd!, ...variables } : variables;
  const options = { input, cwd, env, stderrKept: STDERR_KEPT };
  if (whyNoShell()) {
    const run = await runProgram(words, { ...options, seconds });
    if (!streams.isWindows()) return run;
    return { ...run, stdout: run.stdout.replaceAll("\r\n", "\n") };
  }
  const format = await timeFormat();
  const time = format ? ["time", ...format.flags] : [];
  const inner = sandbox?.wrap([...time, ...words], access!) ?? words;
  const seen: Figures = {};
  const run = await runProgram(asOnJudge([...time, ...inner]), {
    ...options,
    seconds: seconds * (limits.cpuSeconds ? MOST_SLOWDOWN : 1),
    onStart: (child) => watch(child, limits, seen),
  });
  const { megabytes, cpuSeconds, stopped = run.stopped } = seen;
  if (stopped) return { ...run, stopped, megabytes, cpuSeconds };
  if (!format) return run;
  // Only a `time` inside sees the signal. The figures are those of the one outside,
  // which writes after every process in the sandbox is gone, and so cannot be forged.
  const outer = withReport(run, format);
  const { stderr, status } = sandbox ? withReport(outer, format) : outer;
  // `time` misses a child that nobody waited for.
  const used = Math.max(outer.cpuSeconds ?? run.seconds, cpuSeconds ?? 0);
  // It knows the largest single peak, and the samples know the sum.
  const held = Math.max(outer.megabytes ?? 0, megabytes ?? 0);
  return { ...outer, stderr, status, cpuSeconds: used, megabytes: held };
}
