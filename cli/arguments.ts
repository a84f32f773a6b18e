// Parses a command line into words and flags, and reads the flags' values.
import { parseArgs } from "@std/cli/parse-args";
import { kebabCase, quote } from "../solvers/engine/text.ts";
import type { Puzzle, RuleOption } from "../solvers/engine/types.ts";
import {
  type Flag,
  type Invocation,
  UnknownWordError,
  type Usage,
  UsageError,
} from "./command.ts";
import { tell } from "./output.ts";

/** A parsed command line. */
interface Arguments extends Pick<Invocation, "switches" | "lists" | "program"> {
  readonly values: Map<string, string>;
  /** The puzzle's name, and then the operands. */
  readonly words: readonly string[];
}

type Values = Pick<Invocation, "values">;

const SHORT = new Map([["-h", "--help"], ["-V", "--version"]]);
const EVERYWHERE: readonly Flag[] = [
  { name: "help", help: "show the help, also for a puzzle or a command" },
  { name: "version", help: "show the version" },
];
const MAX_STATES: Flag = {
  name: "max-states",
  value: "N",
  help:
    "the most states that a search may hold in memory; compare's --budget " +
    "counts expansions instead, and generate has --effort",
};
const MOST_SECONDS = 86_400;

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
  const flags = flagsOf(usage, puzzle);
  const unmasked = (text: unknown): string => line[indexBehind(text)] ?? text;
  const parsed = parseMasked(line, flags, (word, key) => {
    if (key === undefined) return;
    const [typed] = word.replace(MASK, "").split("=");
    throw unknownFlag(typed, command, flags, puzzle);
  });
  const words = parsed._.map(unmasked);
  const program = line.slice(line.length - parsed["--"].length);
  const before = line.slice(0, line.length - program.length);
  const switches = new Set<string>();
  const lists = new Map<string, string[]>();
  for (const { name, value, repeats } of flags) {
    const given = parsed[MASK + name];
    if (given.length > 1 && !repeats) {
      throw new UsageError(`--${name} is given twice; give it once`);
    }
    // A flag with no value has an empty one, since PowerShell drops the '' of --moves ''.
    if (value && given.length > 0) lists.set(name, given.map(unmasked));
    if (given[0] !== true) continue;
    // parseArgs reads --path=no as true.
    const attached = before.find((word) => word.startsWith(`--${name}=`))
      ?.slice(`--${name}=`.length);
    if (attached && attached !== "true") {
      throw new UsageError(`--${name} takes no value, not ${quote(attached)}`);
    }
    switches.add(name);
  }
  const { takesProgram, mostOperands = Infinity } = usage;
  const extra = words[mostOperands + 1] ??
    (takesProgram ? undefined : program[0]);
  if (extra !== undefined && !switches.has("help")) {
    const fix = takesProgram
      ? 'put "--" before your program'
      : "--help shows the usage";
    throw new UsageError(`unexpected argument ${quote(extra)}; ${fix}`);
  }
  const values = new Map([...lists].map(([name, all]) => [name, all.at(-1)!]));
  return { words, switches, values, lists, program };
}

function unknownFlag(
  typed: string,
  command: string,
  flags: readonly Flag[],
  puzzle?: Puzzle,
): UsageError {
  const message = `unknown flag ${quote(typed)} for ${command}`;
  const bare = typed.replace(/^-+/, "");
  const meant = puzzle &&
    flags.find(({ guesses }) => guesses?.(puzzle).includes(bare));
  const fix = meant
    ? `did you mean "--${meant.name} ${meant.value}"?`
    : /^(o|out|output)$/.test(bare) && 'results go to stdout, so use "> FILE"';
  if (fix) return new UsageError(`${message}; ${fix}`);
  const known = flags.map(({ name }) => `--${name}`);
  return new UnknownWordError(message, typed, known, "--help lists the flags");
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
  return [...flags, MAX_STATES].some(({ name, yields }) =>
    !yields && name === ruleFlag(option).name
  );
}

/** A command's own flags, and those of the puzzle's rule options if it uses them. */
export function flagsOf(usage: Usage, puzzle?: Puzzle): Flag[] {
  const { flags, ignoresRules, searches = !ignoresRules } = usage;
  const rules = (puzzle && !ignoresRules ? puzzle.options : [])
    .filter((option) => !isShadowed(option, usage)).map(ruleFlag);
  const own = flags.filter(({ name }) =>
    !rules.some((rule) => rule.name === name)
  );
  return [...rules, ...own, ...searches ? [MAX_STATES] : [], ...EVERYWHERE];
}

/** Takes the rule options' flags out of those given, as the library's options. */
export function takeRules(
  puzzle: Puzzle,
  usage: Usage,
  given: Arguments,
): object {
  const rules: Record<string, unknown> = {};
  for (const option of puzzle.options) {
    const { name, value } = ruleFlag(option);
    if (!given.switches.has(name) && !given.values.has(name)) continue;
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
      ? option.values[words.indexOf(choice(given, name, words))]
      : !option.values[0];
    given.values.delete(name);
  }
  return rules;
}

/** A flag's value, which must be one of the choices. The first is the default. */
export function choice<Choice extends string>(
  { values }: Values,
  name: string,
  choices: readonly Choice[],
): Choice {
  const value = values.get(name) ?? choices[0];
  if (choices.includes(value as Choice)) return value as Choice;
  throw new UnknownWordError(
    `--${name} takes one of ${choices.join(", ")}, not ${quote(value)}`,
    value,
    choices,
  );
}

/** A flag's value as a whole number in a range, if the flag was given. */
export function wholeNumber(
  { values }: Values,
  name: string,
  least: number,
  most: number = Number.MAX_SAFE_INTEGER,
): number | undefined {
  const value = values.get(name);
  if (value === undefined) return undefined;
  // Help and messages print numbers with commas.
  const isWhole = /^(\d+|\d{1,3}(,\d{3})+)$/.test(value);
  const number = Number(value.replaceAll(",", ""));
  if (isWhole && number >= least && number <= most) return number;
  const upTo = most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : "";
  throw new UsageError(
    `--${name} takes a whole number from ${least}${upTo}, not ${quote(value)}`,
  );
}

/** A flag's value as an amount above 0, in seconds by default, if the flag was given. */
export function amount(
  { values }: Values,
  name: string,
  unit = "seconds",
  most: number = MOST_SECONDS,
): number | undefined {
  const value = values.get(name);
  if (value === undefined) return;
  if (+value > 0 && +value <= most) return +value;
  throw new UsageError(
    `--${name} takes ${unit}, above 0 and up to ${most}, not ${quote(value)}`,
  );
}
