// Parses a command line into words and flags.
import { parseArgs } from "@std/cli/parse-args";
import { kebabCase, quote } from "../solvers/engine/text.ts";
import type { Puzzle, RuleOption } from "../solvers/engine/types.ts";
import {
  type FlagDetails,
  GivenFlags,
  type Invocation,
  UnknownWordError,
  type Usage,
  UsageError,
} from "./command.ts";
import { tell } from "./output.ts";

export interface Flag extends FlagDetails {
  /** Without the dashes. */
  readonly name: string;
  /** What its value stands for in the help. A switch has none. */
  readonly value?: string;
}

/** A parsed command line. */
type Arguments = Pick<Invocation, "flags" | "lists" | "operands" | "program">;

const SHORT = new Map([["-h", "--help"], ["-V", "--version"]]);
const EVERYWHERE = flagsIn({
  "--help": "show the help, also for a puzzle or a command",
  "--version": "show the version",
});
const MAX_STATES = flagsIn({
  "--max-states N":
    "the most states that a search may hold in memory; compare's --budget " +
    "counts expansions instead, and generate has --effort",
});

/** No real argument can hold this character. */
const MASK = "\0";

/**
 * Calls `parseArgs`, which gives some text a meaning that we do not want. It takes no
 * `''`, `-` or `-1` as a value, takes a file named `true` as a switch's value, drops
 * the `no-` of `--no-x=y`, and mishandles `--_` and `--constructor`. So it is shown
 * MASK before each long flag's name, and MASK and its index for a word that is no flag.
 */
function parseMasked(
  line: readonly string[],
  flags: readonly Flag[],
  unknown: (word: string, key?: string, value?: unknown) => unknown,
  stopEarly = false,
): Record<string, unknown[]> {
  const args = line.map((word, index) =>
    /^-(?![\d.]*$)/.test(word)
      ? (SHORT.get(word) ?? word).replace(/^--(?=.)/, `--${MASK}`)
      : MASK + index
  );
  const collect = flags.map(({ name }) => MASK + name);
  const string = collect.filter((_, i) => flags[i].value);
  const boolean = collect.filter((_, i) => !flags[i].value);
  const options = { string, boolean, collect, unknown, stopEarly, "--": true };
  return parseArgs(args, options);
}

/** The index in the line of the word that a mask stands for, or else NaN. */
function indexBehind(mask: unknown): number {
  return Number(String(mask).split(MASK)[1]);
}

/**
 * The indexes of the words that may be the first operand, when only some flags are
 * known: each word after an unknown flag, up to the first word that follows none.
 */
export function firstWords(
  line: readonly string[],
  flags: readonly Flag[] = [],
): number[] {
  const masks: unknown[] = [];
  parseMasked(line, flags, (word, _, value) => masks.push(value ?? word), true);
  return masks.map(indexBehind).filter(Number.isInteger);
}

/** Parses a command's line. What it does not take is an error that says what was meant. */
export function parseLine(
  line: readonly string[],
  command: string,
  usage: Usage,
  puzzle?: Puzzle,
): Arguments {
  const known = flagsOf(usage, puzzle);
  const unmasked = (text: unknown): string => line[indexBehind(text)] ?? text;
  const parsed = parseMasked(line, known, (word, key) => {
    if (key === undefined) return;
    const [typed] = word.replace(MASK, "").split("=");
    throw unknownFlag(typed, command, known, puzzle && usage.guesses?.(puzzle));
  });
  const operands = parsed._.slice(1).map(unmasked);
  const program = line.slice(line.length - parsed["--"].length);
  const before = line.slice(0, line.length - program.length);
  const [flags, lists] = [new GivenFlags(), new Map<string, string[]>()];
  for (const { name, value, repeats } of known) {
    const given = parsed[MASK + name];
    if (given.length === 0) continue;
    if (given.length > 1 && !repeats) {
      throw new UsageError(`--${name} is given twice; give it once`);
    }
    // A flag with no value has an empty one, since PowerShell drops the '' of --moves ''.
    if (value) lists.set(name, given.map(unmasked));
    else if (given[0] !== true) continue;
    flags.set(name, lists.get(name)?.at(-1) ?? "");
    // parseArgs reads --path=no as true.
    const attached = before.find((word) => word.startsWith(`--${name}=`))
      ?.slice(`--${name}=`.length);
    if (!value && attached && attached !== "true") {
      throw new UsageError(`--${name} takes no value, not ${quote(attached)}`);
    }
  }
  const { takesProgram, mostOperands = Infinity } = usage;
  const extra = operands[mostOperands] ??
    (takesProgram ? undefined : program[0]);
  if (extra !== undefined && !flags.has("help")) {
    const fix = takesProgram
      ? 'put "--" before your program'
      : "--help shows the usage";
    throw new UsageError(`unexpected argument ${quote(extra)}; ${fix}`);
  }
  return { flags, lists, operands, program };
}

function unknownFlag(
  typed: string,
  command: string,
  flags: readonly Flag[],
  guesses: Readonly<Record<string, readonly string[]>> = {},
): UsageError {
  const message = `unknown flag ${quote(typed)} for ${command}`;
  const bare = typed.replace(/^-+/, "");
  const [name] =
    Object.entries(guesses).find(([, all]) => all.includes(bare)) ?? [];
  const meant = flags.find((flag) => flag.name === name);
  const fix = meant
    ? `did you mean "--${meant.name} ${meant.value}"?`
    : /^(o|out|output)$/.test(bare) && 'results go to stdout, so use "> FILE"';
  if (fix) return new UsageError(`${message}; ${fix}`);
  const known = flags.map(({ name }) => `--${name}`);
  return new UnknownWordError(message, typed, known, "--help lists the flags");
}

function flagsIn(table: Usage["flags"]): Flag[] {
  return Object.entries(table).map(([form, said]) => {
    const [name, value] = form.slice("--".length).split(" ");
    return { name, value, ...typeof said === "string" ? { help: said } : said };
  });
}

/** The flag that sets a rule option. */
function ruleFlag({ name, values, help = "" }: RuleOption): Flag {
  const kebab = kebabCase(name);
  if (typeof values[0] === "boolean") {
    return { name: values[0] ? `no-${kebab}` : kebab, help };
  }
  return { name: kebab, value: values.join("|"), help };
}

/** Whether the command has a flag of the same name as the option's, and keeps it. */
function isShadowed(option: RuleOption, { flags }: Usage): boolean {
  return [...flagsIn(flags), ...MAX_STATES].some(({ name, yields }) =>
    !yields && name === ruleFlag(option).name
  );
}

/** A command's own flags, and those of the puzzle's rule options if it uses them. */
export function flagsOf(usage: Usage, puzzle?: Puzzle): Flag[] {
  const { flags, ignoresRules, searches = !ignoresRules } = usage;
  const rules = (puzzle && !ignoresRules ? puzzle.options : [])
    .filter((option) => !isShadowed(option, usage)).map(ruleFlag);
  const own = flagsIn(flags).filter(({ name }) =>
    !rules.some((rule) => rule.name === name)
  );
  return [...rules, ...own, ...searches ? MAX_STATES : [], ...EVERYWHERE];
}

/** Takes the rule options' flags out of those given, as the library's options. */
export function takeRules(
  puzzle: Puzzle,
  usage: Usage,
  given: GivenFlags,
): object {
  const rules: Record<string, unknown> = {};
  for (const option of puzzle.options) {
    const { name, value } = ruleFlag(option);
    if (!given.has(name)) continue;
    if (isShadowed(option, usage)) {
      tell(
        "warning",
        `--${name} is this command's own, so ${puzzle.name}'s option keeps ` +
          "its default; rename the option",
      );
      continue;
    }
    const words = option.values.map(String);
    rules[option.name] = value
      ? option.values[words.indexOf(given.choice(name, words))]
      : !option.values[0];
    given.delete(name);
  }
  return rules;
}
