import { splitArguments } from "./arguments.ts";
import {
  type LoadedCommand,
  type Subject,
  SUCCESS,
  UNUSABLE,
  UsageError,
} from "./command.ts";
import { takeRules } from "./flags.ts";
import { print, printAside } from "./output.ts";
import { PermissionError, withFlagsNamed } from "./runtime/permissions.ts";
import { refuseStrayFlags, refuseStrayWords } from "./strays.ts";
import {
  allFlags,
  commandIn,
  isPath,
  puzzleList,
  puzzleWord,
  subjectNamed,
} from "./subject.ts";

/** Judges the arguments, runs their command, and returns its exit status. */
export async function dispatch(typed: readonly string[]): Promise<number> {
  const [command, line] = await commandIn(
    typed[0] === "help" ? typed.with(0, "--help") : typed,
  );
  const word = puzzleWord(line, command);
  try {
    const subject = word === undefined
      ? word
      : await subjectNamed(word, command);
    return await carryOut(command, line, subject);
  } catch (error) {
    const module = word !== undefined && isPath(word) ? word : undefined;
    const missing = PermissionError.within(error);
    if (!missing) {
      throw module
        ? (await import("./failure.ts")).blaming(module, error)
        : error;
    }
    const [, ...operands] = splitArguments(line, allFlags(command)).words;
    const reads = module || operands.some((operand) => operand !== "-");
    const { permissions = [] } = command;
    throw withFlagsNamed(
      missing,
      reads ? ["read", ...permissions] : permissions,
    );
  }
}

async function carryOut(
  command: LoadedCommand,
  line: readonly string[],
  subject: Subject | undefined,
): Promise<number> {
  const args = splitArguments(line, allFlags(command, subject?.puzzle));
  refuseStrayFlags(args, command, subject?.puzzle);
  const rules = subject ? takeRules(subject.puzzle, command, args) : {};
  const asksHelp = args.switches.has("help");
  const isBare = line.length === 0 && !command.name;
  if (asksHelp || args.switches.has("version") || isBare) {
    const { help, version } = await import("./help.ts");
    const topic = subject && { ...subject, word: args.words[0], rules };
    if (isBare) printAside(help(command));
    else print(asksHelp ? help(command, topic) : version());
    return isBare ? UNUSABLE : SUCCESS;
  }
  if (!subject) throw new UsageError(`name a puzzle: ${puzzleList()}`);
  const operands = args.words.slice(1);
  await refuseStrayWords(args, command);
  return await command.run({ ...args, ...subject, operands, rules });
}
