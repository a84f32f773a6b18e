// Refuses flags and words that a command does not take, and says what was meant.
import type { Puzzle } from "../solvers/core/puzzle.ts";
import { quote } from "../solvers/core/words.ts";
import type { Arguments } from "./arguments.ts";
import { type LoadedCommand, UsageError } from "./command.ts";
import { commandNamed } from "./commands.ts";
import { allFlags } from "./subject.ts";
import { didYouMean } from "./suggest.ts";

const OUTPUT_FLAG = /^-+(o|out|output)$/;

function fixFor(
  stray: string,
  command: LoadedCommand,
  puzzle?: Puzzle,
): string {
  if (OUTPUT_FLAG.test(stray)) return '; results go to stdout, so use "> FILE"';
  const flags = allFlags(command, puzzle);
  const meant = puzzle &&
    flags.find(({ guesses }) =>
      guesses?.(puzzle).includes(stray.replace(/^-+/, ""))
    );
  if (meant) return `; did you mean "--${meant.name} ${meant.value}"?`;
  return didYouMean(stray, flags.map(({ name }) => `--${name}`)) ||
    "; --help lists the flags";
}

export function refuseStrayFlags(
  { unknown: [stray], mistakes }: Arguments,
  command: LoadedCommand,
  puzzle: Puzzle | undefined,
): void {
  if (mistakes.length > 0) throw new UsageError(mistakes[0]);
  if (stray === undefined) return;
  throw new UsageError(
    `unknown flag ${quote(stray)}${command.name && ` for ${command.name}`}` +
      fixFor(stray, command, puzzle),
  );
}

export async function refuseStrayWords(
  { words: [, ...operands], program }: Arguments,
  command: LoadedCommand,
): Promise<void> {
  const { name, takesProgram, mostOperands = Infinity } = command;
  const [first] = operands;
  if (!name && commandNamed(first) && !await isReadable(first)) {
    throw new UsageError(
      `the command comes first: "fewest ${first} <puzzle> …"`,
    );
  }
  const extra = operands[mostOperands] ??
    (takesProgram ? undefined : program[0]);
  if (extra === undefined) return;
  const fix = takesProgram
    ? 'put "--" before your program'
    : "--help shows the usage";
  throw new UsageError(`unexpected argument ${quote(extra)}; ${fix}`);
}

async function isReadable(path: string): Promise<boolean> {
  const { kindOf, system } = await import("./runtime/mod.ts");
  return system.permits("read", path) && kindOf(path) === "file";
}
