import { relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { defined } from "../solvers/engine/define.ts";
import { printable } from "../solvers/engine/text.ts";
import type { Puzzle } from "../solvers/engine/types.ts";
// A user's module may build on one of the five, so they are completed first.
import "../solvers/mod.ts";
import { at, type PuzzleSource, UsageError } from "./command.ts";
import { kindOf } from "./runtime/files.ts";
import { system } from "./runtime/system.ts";

/** Enough to reach from the engine's depths up to the user's line. */
const STACK_FRAMES = 100;

/** The folder that holds mod.ts. In a built copy too this code lies one folder below it. */
export const ROOT: URL = new URL("../", import.meta.url);

/** The puzzles in examples/, which may be named as the five are. */
export const EXAMPLES: readonly string[] = [
  "sokoban",
  "rush-hour",
  "fifteen",
  "pushing-boxes",
  "halloween",
  "holedox",
  "ricochet",
  "bloxorz",
  "key-task",
  "rescue",
];

/** The path of the example with this name, if there is one. */
export function exampleNamed(word: string): string | undefined {
  const name = word.toLowerCase().replaceAll("_", "-");
  if (!EXAMPLES.includes(name)) return;
  const url = new URL(`examples/${name.replaceAll("-", "_")}.ts`, ROOT);
  return relative(".", fileURLToPath(url));
}

/** The puzzle of a user's module: its default export, or else its only one. */
export async function loadPuzzle(
  path: string,
): Promise<PuzzleSource> {
  const shown = printable(path);
  const kind = kindOf(path);
  if (kind !== "file") {
    const cause = kind ? "it is a folder" : "there is no such file";
    throw new UsageError(`cannot load the puzzle "${shown}": ${cause}`);
  }
  if (!/\.[cm]?[jt]sx?$/i.test(path)) {
    throw new UsageError(
      `"${shown}" is not a .ts or .js module; name the puzzle before its input`,
    );
  }
  Object.assign(Error, { stackTraceLimit: STACK_FRAMES });
  const module = pathToFileURL(path).href;
  const exports = await system.importModule(module);
  const exportName = at(shown, () => puzzleExport(exports));
  return { puzzle: defined(exports[exportName] as Puzzle), module, exportName };
}

function isPuzzle(value: unknown): boolean {
  return typeof value === "object" && value !== null && "rules" in value &&
    "format" in value;
}

function puzzleExport(exports: Record<string, unknown>): string {
  if (isPuzzle(exports.default)) return "default";
  const names = Object.keys(exports).filter((name) => isPuzzle(exports[name]));
  if (new Set(names.map((name) => exports[name])).size === 1) return names[0];
  throw new UsageError(
    names.length > 1
      ? `it exports several puzzles (${names.join(", ")}); make one the default`
      : 'it exports no puzzle; write "export default definePuzzle({ … })"',
  );
}
