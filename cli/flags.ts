import { toKebabCase } from "@std/text/to-kebab-case";
import type { Puzzle, RuleOption } from "../solvers/core/puzzle.ts";
import { quote } from "../solvers/core/words.ts";
import type { Arguments } from "./arguments.ts";
import {
  type Flag,
  type Invocation,
  type Usage,
  UsageError,
} from "./command.ts";
import { tell } from "./output.ts";
import { didYouMean } from "./suggest.ts";

const MAX_STATES: Flag = {
  name: "max-states",
  value: "N",
  help: "the most states that a search may hold",
};

/** The flag that sets a rule option. */
export function ruleFlag({ name, values, help = "" }: RuleOption): Flag {
  const kebab = toKebabCase(name);
  if (typeof values[0] === "boolean") {
    return { name: values[0] ? `no-${kebab}` : kebab, help };
  }
  return { name: kebab, value: values.join("|"), help };
}

/** Whether the option's flag is the command's own, which then takes it. */
function isShadowed(option: RuleOption, { flags }: Usage): boolean {
  return [...flags, MAX_STATES].some(({ name, yields }) =>
    !yields && name === ruleFlag(option).name
  );
}

/** A command's own flags, and those of the puzzle's rules that it heeds. */
export function flagsOf(command: Usage, puzzle?: Puzzle): Flag[] {
  const { flags, ignoresRules, searches = !ignoresRules } = command;
  const rules = (puzzle && !ignoresRules ? puzzle.options : [])
    .filter((option) => !isShadowed(option, command)).map(ruleFlag);
  const own = flags.filter(({ name }) =>
    !rules.some((rule) => rule.name === name)
  );
  return [...rules, ...own, ...searches ? [MAX_STATES] : []];
}

/** Takes the rule options' flags out of those given, as the library's options. */
export function takeRules(
  puzzle: Puzzle,
  command: Usage,
  given: Pick<Arguments, "switches" | "values">,
): object {
  const rules: Record<string, unknown> = {};
  for (const option of puzzle.options) {
    const { name, value } = ruleFlag(option);
    if (!given.switches.has(name) && !given.values.has(name)) continue;
    if (isShadowed(option, command)) {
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
  const maxStates = wholeNumber(given, MAX_STATES.name, 1);
  return maxStates ? { ...rules, maxStates } : rules;
}

/** A flag's value, which must be one of the choices. The first is the default. */
export function choice(
  { values }: Pick<Invocation, "values">,
  name: string,
  choices: readonly string[],
): string {
  const value = values.get(name) ?? choices[0];
  if (choices.includes(value)) return value;
  throw new UsageError(
    `--${name} takes one of ${choices.join(", ")}, not ${quote(value)}` +
      didYouMean(value, choices),
  );
}

/** A flag's value as a whole number in a range, if the flag was given. */
export function wholeNumber(
  { values }: Pick<Invocation, "values">,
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
