// Finds the command and the puzzle on the command line, and runs the one on the other.
import { withOptions } from "../solvers/engine/define.ts";
import { quote } from "../solvers/engine/text.ts";
import { findPuzzle, puzzles } from "../solvers/core.ts";
import { firstWords, flagsOf, parseLine, takeRules } from "./arguments.ts";
import {
  type Command,
  type PuzzleSource,
  UnknownWordError,
  UNUSABLE,
  UsageError,
} from "./command.ts";
import { print, printAside, tell } from "./output.ts";
import { streams } from "./runtime/streams.ts";
import * as solving from "./commands/solve.ts";

/** Each command is loaded only when it is chosen. */
export const COMMANDS = {
  solve: () => Promise.resolve(solving),
  replay: () => import("./commands/replay.ts"),
  analyze: () => import("./commands/analyze.ts"),
  show: () => import("./commands/show.ts"),
  compare: () => import("./commands/compare.ts"),
  play: () => import("./commands/play.ts"),
  generate: () => import("./commands/generate.ts"),
  check: () => import("./commands/check.ts"),
  stress: () => import("./commands/stress.ts"),
  judge: () => import("./commands/judge.ts"),
  export: () => import("./commands/export.ts"),
  submission: () => import("./commands/submission.ts"),
} satisfies Record<string, () => Promise<Command>>;

type CommandName = keyof typeof COMMANDS;

const NAMES = puzzles.map(({ name }) => name).join(", ");
const PUZZLE_LIST = `${NAMES}, or the path of your own module`;

function namesPuzzle(word: string): boolean {
  return findPuzzle(word) !== undefined || /\.[cm]?[jt]sx?$|[\\/]/i.test(word);
}

function isCommand(word: string): word is CommandName {
  return Object.hasOwn(COMMANDS, word);
}

/**
 * The command, and the line without its name. Flags may come before it, and it is not
 * yet known which take a value: `--moves show replay` and `--json replay` both replay.
 */
function commandIn(line: readonly string[]): [CommandName, string[]] {
  const all = firstWords(line);
  const last = all.find((i) => findPuzzle(line[i])) ?? all.at(-1) ?? 0;
  const index = [last, ...all].find((i) => i <= last && isCommand(line[i]));
  if (index === undefined) return ["solve", [...line]];
  return [line[index] as CommandName, line.toSpliced(index, 1)];
}

export async function puzzleNamed(
  word: string,
  command: string,
): Promise<PuzzleSource> {
  const puzzle = findPuzzle(word);
  if (puzzle) return { puzzle };
  const { exampleNamed, loadPuzzle } = await import("./module.ts");
  const path = namesPuzzle(word) ? word : exampleNamed(word);
  if (path) return loadPuzzle(path);
  const known = puzzles.flatMap(({ name, aliases }) => [name, ...aliases]);
  throw new UnknownWordError(
    `unknown puzzle${command === "solve" ? " or command" : ""} ${quote(word)}`,
    word,
    command === "solve" ? [...known, ...Object.keys(COMMANDS)] : known,
    `the puzzles are ${PUZZLE_LIST}`,
  );
}

/** Runs the command line and exits. */
export async function main(typed: readonly string[]): Promise<never> {
  const [command, line] = commandIn(
    typed[0] === "help" ? typed.with(0, "--help") : typed,
  );
  await runCommand(command, line);
  // A read of stdin may still be waiting, so the process would not end by itself.
  return streams.exit();
}

async function runCommand(command: CommandName, line: string[]): Promise<void> {
  const { usage, run }: Command = await COMMANDS[command]();
  // Only the puzzle knows which of its flags take a value, so it is found first.
  const first = firstWords(line, flagsOf(usage)).map((index) => line[index]);
  const word = first.find(namesPuzzle) ?? first.at(-1);
  const module = word && !findPuzzle(word) ? word : undefined;
  const needs = [...usage.permissions ?? []];
  if (module) needs.push("read");
  try {
    const source = word === undefined
      ? undefined
      : await puzzleNamed(word, command);
    const args = parseLine(line, command, usage, source?.puzzle);
    const { flags, operands, operands: [file] } = args;
    // Solving alone does without the five's statements, maps and misreadings.
    if (command !== "solve" || flags.has("help")) {
      await import("../solvers/mod.ts");
    }
    const rules = source ? takeRules(source.puzzle, usage, flags) : {};
    const puzzle = source && withOptions(source.puzzle, rules);
    const isBare = command === "solve" && !puzzle && flags.size === 0;
    if (flags.has("help") || flags.has("version") || isBare) {
      const { help, VERSION } = await import("./help.ts");
      if (isBare) streams.setStatus(UNUSABLE);
      return (isBare ? printAside : print)(
        flags.has("version") ? VERSION : help(command, usage, puzzle, word),
      );
    }
    if (!puzzle) throw new UsageError(`name a puzzle: ${PUZZLE_LIST}`);
    if (command === "solve" && isCommand(file)) {
      throw new UsageError(
        `the command comes first: "fewest ${file} <puzzle> …"; for a file of that name, write ./${file}`,
      );
    }
    if (operands.some((path) => path !== "-")) needs.push("read");
    const maxStates = flags.wholeNumber("max-states", 1);
    const chosen = { ...source, puzzleWord: word!, puzzle, rules };
    await run({ ...args, ...chosen, command, maxStates });
  } catch (error) {
    const { describeFailure } = await import("./failure.ts");
    tell("error", describeFailure(error, needs, module));
  }
}

/** `main`, for an entry file that has not yet waited for an import, as mod.ts has. */
export async function start(typed: readonly string[]): Promise<never> {
  // Done last, this turn would also run a garbage collection that nobody needs.
  await streams.saveCode();
  return main(typed);
}

if (import.meta.main) start(Deno.args);
