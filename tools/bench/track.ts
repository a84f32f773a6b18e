// Times whole processes, in a temporary folder that ends with the benchmark.
import { spawnSync } from "node:child_process";
import { memoized } from "../../cli/programs/tools.ts";

/** One run of a command. */
export interface Lap {
  readonly ms: number;
  /** The processor time of all its threads. */
  readonly cpuMs: number;
  readonly megabytes: number;
  /** -1 if it crashed or ran out of time. */
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

const PATIENCE_SECONDS = 30;
const HERE = import.meta.dirname;
const FOLDER = Deno.makeTempDirSync({ prefix: "fewest-bench-" });
addEventListener("unload", () => Deno.removeSync(FOLDER, { recursive: true }));

function run(command: string, ...args: string[]): [string, stderr: string] {
  const { status, stdout, stderr, error } = spawnSync(command, args);
  if (status !== 0) throw new Error(`${command} failed\n${error ?? stderr}`);
  return [`${stdout}`, `${stderr}`];
}

/** Builds a C++ file from this folder, and gives the program's path. */
export const compiled = memoized((name: string): string => {
  run("g++", "-O2", "-o", `${FOLDER}/${name}`, `${HERE}/${name}.cpp`);
  return `${FOLDER}/${name}`;
});

/** Writes a file, and gives its path. */
export function saved(name: string, text: string): string {
  Deno.writeTextFileSync(`${FOLDER}/${name}`, text);
  return `${FOLDER}/${name}`;
}

/** Has a Python script of this folder write one puzzle's file, and gives its path. */
export function generated(script: string, seed: number, name: string): string {
  run("python3", "-B", `${HERE}/${script}.py`, FOLDER, `${seed}`, name);
  return `${FOLDER}/${name}.in`;
}

/** `input` is the file for its stdin. */
export function lap(input: string, command: readonly string[]): Lap {
  const output = `${FOLDER}/output`;
  const args = [`${PATIENCE_SECONDS}`, input, output, ...command];
  const [report, stderr] = run(compiled("measure"), ...args);
  const [ms, kilobytes, status, cpuMs] = report.split(" ").map(Number);
  const stdout = Deno.readTextFileSync(output);
  return { ms, cpuMs, megabytes: kilobytes / 1024, status, stdout, stderr };
}

function finishedLap(input: string, command: readonly string[]): Lap {
  const done = lap(input, command);
  if (done.status === 0) return done;
  const how = `with status ${done.status} after ${done.ms} ms`;
  throw new Error(`${command.join(" ")} failed ${how}\n${done.stderr}`);
}

/**
 * Runs the commands in turn, so that any other load falls on all alike. Gives each
 * one's median run, with its highest peak memory.
 */
export function race(runs: number, input: string, commands: string[][]): Lap[] {
  const round = (): Lap[] => commands.map((one) => finishedLap(input, one));
  const rounds = Array.from({ length: Math.ceil(runs) }, round);
  return commands.map((_, i) => {
    const laps = rounds.map((round) => round[i]).sort((a, b) => a.ms - b.ms);
    const megabytes = Math.max(...laps.map((one) => one.megabytes));
    return { ...laps[Math.floor((laps.length - 1) / 2)], megabytes };
  });
}
