// Finds the command and the puzzle in a line whose flags may come first. Only
// they know which of their flags take a value, so each candidate is asked.
import type { Puzzle } from "../solvers/core/puzzle.ts";
import { quote } from "../solvers/core/words.ts";
import { findPuzzle, puzzles } from "../solvers/registry.ts";
import { type Arguments, splitArguments } from "./arguments.ts";
import {
  type Flag,
  loaded,
  type LoadedCommand,
  type Subject,
  UsageError,
} from "./command.ts";
import { commandNamed, COMMANDS, SOLVE } from "./commands.ts";
import { flagsOf } from "./flags.ts";
import { didYouMean } from "./suggest.ts";

/** Every flag that may be given to the command, for that puzzle. */
export function allFlags(command: LoadedCommand, puzzle?: Puzzle): Flag[] {
  const everywhere = ["help", "version"].map((name) => ({ name, help: "" }));
  return [...everywhere, ...flagsOf(command, puzzle)];
}

export function isPath(word: string): boolean {
  return /\.[cm]?[jt]sx?$|[\\/]/i.test(word);
}

function namesPuzzle(word: string): boolean {
  return findPuzzle(word) !== undefined || isPath(word);
}

/** Whether the line ends in its first word, as this command would read it. */
function endsInFirstWord(line: readonly string[], by: LoadedCommand): boolean {
  const split = (words: readonly string[]): Arguments =>
    splitArguments(words, allFlags(by));
  const { leading } = split(line);
  const earlier = split(line.slice(0, -1)).words;
  return leading.length > earlier.length && !earlier.some(namesPuzzle);
}

/** The command, and the line without its name. */
export async function commandIn(
  line: readonly string[],
): Promise<[LoadedCommand, readonly string[]]> {
  // With no flag known, `leading` has every word that could be the first.
  const { leading } = splitArguments(line, []);
  // Last first, since in `--input show stress` only stress knows better.
  for (let i = line.length - 1; i >= 0; i--) {
    const candidate = commandNamed(line[i]);
    if (!candidate || !leading.includes(line[i])) continue;
    const command = await loaded(candidate);
    if (endsInFirstWord(line.slice(0, i + 1), command)) {
      return [command, line.toSpliced(i, 1)];
    }
  }
  return [await loaded(SOLVE), line];
}

/** The word that stands where the puzzle should. */
export function puzzleWord(
  line: readonly string[],
  command: LoadedCommand,
): string | undefined {
  const { leading } = splitArguments(line, allFlags(command));
  return leading.find(namesPuzzle) ?? leading.at(-1);
}

export function puzzleList(): string {
  return `${puzzles.map(({ name }) => name).join(", ")}, or a module's path`;
}

export async function subjectNamed(
  word: string,
  command: LoadedCommand,
): Promise<Subject> {
  const puzzle = findPuzzle(word);
  if (puzzle) return { puzzle };
  if (isPath(word)) return (await import("./module.ts")).loadPuzzle(word);
  const names = puzzles.flatMap(({ name, aliases }) => [name, ...aliases]);
  if (!command.name) names.push(...COMMANDS.map(({ name }) => name));
  throw new UsageError(
    `unknown puzzle${!command.name ? " or command" : ""} ${quote(word)}` +
      (didYouMean(word, names) || `; the puzzles are ${puzzleList()}`),
  );
}
