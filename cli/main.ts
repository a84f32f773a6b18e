// Finds the command and the puzzle on the command line, and runs the one on the other.
import { withOptions } from "../solvers/engine/define.ts";
import { quote } from "../solvers/engine/text.ts";
import { findPuzzle, puzzles } from "../solvers/core.ts";
import {
  type Arguments,
  flagsOf,
  refuseStrays,
  splitArguments,
  takeRules,
  wholeNumber,
} from "./arguments.ts";
import {
  type Command,
  type CommandModule,
  type PuzzleSource,
  SUCCESS,
  UnknownWordError,
  UNUSABLE,
  UsageError,
} from "./command.ts";
import { print, printAside, tell } from "./output.ts";
import { streams } from "./runtime/streams.ts";
import * as solving from "./commands/solve.ts";

const SOLVE: Command = {
  name: "solve",
  summary: "print the judge's output for each case; the word may be left out",
  load: () => Promise.resolve(solving),
};

export const COMMANDS: readonly Command[] = [SOLVE, {
  name: "replay",
  summary: "play your moves, and say which is the first illegal one",
  load: () => import("./commands/replay.ts"),
}, {
  name: "analyze",
  summary: "count states, layers and dead ends; say why a map fails",
  load: () => import("./commands/analyze.ts"),
}, {
  name: "show",
  summary: "draw a map with its path and its search",
  load: () => import("./commands/show.ts"),
}, {
  name: "compare",
  summary: "compare searches, such as BFS and A*, on one map",
  load: () => import("./commands/compare.ts"),
}, {
  name: "play",
  summary: "write a page on which to play, edit and share levels",
  load: () => import("./commands/play.ts"),
}, {
  name: "generate",
  summary: "print a valid judge file, the same for the same seed",
  load: () => import("./commands/generate.ts"),
}, {
  name: "check",
  summary: "list every way in which a file departs from the statement",
  load: () => import("./commands/check.ts"),
}, {
  name: "stress",
  summary: "find the smallest file that your program gets wrong",
  load: () => import("./commands/stress.ts"),
}, {
  name: "judge",
  summary: "grade a folder of solutions",
  load: () => import("./commands/judge.ts"),
}, {
  name: "export",
  summary: "write a problem package for a contest system",
  load: () => import("./commands/export.ts"),
}, {
  name: "submission",
  summary: "print the solver as one JavaScript file for a judge",
  load: () => import("./commands/submission.ts"),
}];

const NAMES = puzzles.map(({ name }) => name).join(", ");
const PUZZLE_LIST = `${NAMES}, or the path of your own module`;

function namesPuzzle(word: string): boolean {
  return findPuzzle(word) !== undefined || /\.[cm]?[jt]sx?$|[\\/]/i.test(word);
}

/** The command, and the line without its name. Flags may come before it. */
function commandIn(line: readonly string[]): [Command, string[]] {
  const mayBeValue = (index: number): boolean =>
    /^--[^=]+$/.test(line[index - 1] ?? "");
  const commandAt = (index: number): Command | undefined =>
    COMMANDS.find(({ name }) => name === line[index]);
  const first = line.findIndex((word, index) =>
    word === "--" || findPuzzle(word) || !/^-./.test(word) && !mayBeValue(index)
  );
  // A word after a flag is the command only if the first sure word is not.
  const index = commandAt(first)
    ? first
    : line.findIndex((_, index) =>
      (first < 0 || index < first) && commandAt(index)
    );
  return [
    commandAt(index) ?? SOLVE,
    line.filter((_, other) => other !== index),
  ];
}

async function puzzleNamed(
  word: string,
  command: Command,
): Promise<PuzzleSource> {
  const puzzle = findPuzzle(word);
  if (puzzle) return { puzzle };
  const { exampleNamed, loadPuzzle } = await import("./module.ts");
  const path = namesPuzzle(word) ? word : exampleNamed(word);
  if (path) return loadPuzzle(path);
  const others = command === SOLVE ? COMMANDS : [];
  throw new UnknownWordError(
    `unknown puzzle${command === SOLVE ? " or command" : ""} ${quote(word)}`,
    word,
    [
      ...puzzles.flatMap(({ name, aliases }) => [name, ...aliases]),
      ...others.map(({ name }) => name),
    ],
    `; the puzzles are ${PUZZLE_LIST}`,
  );
}

async function run(
  command: Command,
  { usage, run }: CommandModule,
  args: Arguments,
  source: PuzzleSource | undefined,
): Promise<number> {
  refuseStrays(args, command.name, usage, source?.puzzle);
  const rules = source ? takeRules(source.puzzle, usage, args) : {};
  const puzzle = source && withOptions(source.puzzle, rules);
  const [word, ...operands] = args.words;
  const isBare = command === SOLVE && !puzzle &&
    args.switches.size + args.values.size === 0;
  if (args.switches.has("help") || args.switches.has("version") || isBare) {
    const { help, version } = await import("./help.ts");
    const text = args.switches.has("version")
      ? version()
      : help(COMMANDS, command, usage, puzzle && { puzzle, word });
    (isBare ? printAside : print)(text);
    return isBare ? UNUSABLE : SUCCESS;
  }
  if (!puzzle) throw new UsageError(`name a puzzle: ${PUZZLE_LIST}`);
  if (command === SOLVE && COMMANDS.some(({ name }) => name === operands[0])) {
    throw new UsageError(
      `the command comes first: "fewest ${
        operands[0]
      } <puzzle> …"; for a file of that name, write ./${operands[0]}`,
    );
  }
  const maxStates = wholeNumber(args, "max-states", 1);
  return await run({ ...args, ...source, puzzle, operands, rules, maxStates });
}

/** Runs the command line and exits. */
export async function main(typed: readonly string[]): Promise<never> {
  const [command, line] = commandIn(
    typed[0] === "help" ? ["--help", ...typed.slice(1)] : typed,
  );
  const module = await command.load();
  // Only the puzzle knows which of its flags take a value, so the line is split twice.
  const { leading, words } = splitArguments(line, flagsOf(module.usage));
  const word = leading.find(namesPuzzle) ?? leading.at(-1);
  let status = UNUSABLE;
  try {
    const source = word === undefined
      ? undefined
      : await puzzleNamed(word, command);
    const args = splitArguments(line, flagsOf(module.usage, source?.puzzle));
    status = await run(command, module, args, source);
  } catch (error) {
    const { describeFailure } = await import("./failure.ts");
    const own = word && !findPuzzle(word) ? word : undefined;
    const reads = own ||
      words.slice(leading.length).some((operand) => operand !== "-");
    const { permissions = [] } = module.usage;
    tell(
      "error",
      describeFailure(error, {
        module: own,
        permissions: reads ? ["read", ...permissions] : permissions,
      }),
    );
  }
  await streams.settle();
  // A read of stdin may still be waiting.
  return streams.exit(status);
}

if (import.meta.main) main(Deno.args);
