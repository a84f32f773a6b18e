// deno-lint-ignore-file no-process-global
import { misreadOutput } from "../../../solvers/diagnose/mutant.ts";
import type { Level, Puzzle } from "../../../solvers/engine/types.ts";
import { readCases } from "../../../solvers/format/reader.ts";

/** One bundle serves every wrong submission: a line above it names the misreading. */
export async function main(puzzle: Puzzle): Promise<void> {
  const levels: Level[] = [];
  for await (const level of readCases(puzzle, process.stdin)) {
    levels.push(level);
  }
  process.stdout.write(
    misreadOutput(levels, Reflect.get(globalThis, "misreading")),
  );
}
