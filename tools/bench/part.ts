import type { Puzzle } from "fewest";
import type { Runner, Track } from "./track.ts";

/** What the command line asked for. */
export interface Bench {
  readonly track: Track;
  readonly puzzles: readonly Puzzle[];
  readonly seed: number;
  readonly runs: number;
  /** A folder of judge files to use in place of ours. */
  readonly files?: string;
  /** A command to time in place of the C++. */
  readonly against?: string;
}

/** One section of docs/performance.md. */
export interface Part {
  readonly title: string;
  readonly caption: string;
  /** The table, with its heading first. */
  rows(bench: Bench): Iterable<readonly string[]>;
}

export function deno(input: string, ...args: string[]): Runner {
  return { command: [Deno.execPath(), "run", ...args], input };
}

export function fewest(input: string, ...args: string[]): Runner {
  return deno(input, "mod.ts", ...args);
}

/** As the command of `deno task install` starts. */
export function installed(input: string, ...args: string[]): Runner {
  const flags = ["--allow-all", "--unstable-lazy-dynamic-imports"];
  return deno(input, ...flags, "cli/main.ts", ...args);
}

export const ms = (value: number): string => `${value.toFixed(0)} ms`;
export const mb = (value: number): string => `${value.toFixed(0)} MB`;
export const ratio = (a: number, b: number): string => `${(a / b).toFixed(1)}×`;
