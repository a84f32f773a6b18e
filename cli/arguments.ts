import { quote } from "../solvers/core/words.ts";
import type { Flag, Invocation } from "./command.ts";

/** The command line, split up but not yet judged. */
export interface Arguments
  extends Pick<Invocation, "switches" | "lists" | "program"> {
  readonly values: Map<string, string>;
  readonly words: readonly string[];
  /** The words that could be the first: an unknown flag may take a value. */
  readonly leading: readonly string[];
  readonly unknown: readonly string[];
  /** What is wrong with the flags that are known. */
  readonly mistakes: readonly string[];
}

const SHORT: Readonly<Record<string, string>> = {
  "-h": "--help",
  "-V": "--version",
};

/** `-` is stdin, and `-1` a value. */
function isFlag(word: string): boolean {
  return /^-(?![\d.]*$)/.test(word);
}

/**
 * Splits a command line. `parseArgs` will not do: it takes `''` and `-` for no
 * value, and drops a repeated flag.
 */
export function splitArguments(
  line: readonly string[],
  flags: readonly Flag[],
): Arguments {
  const dashes = line.includes("--") ? line.indexOf("--") : line.length;
  const rest = line.slice(0, dashes);
  const [words, leading, unknown, mistakes]: string[][] = [[], [], [], []];
  const lists = new Map<string, string[]>();
  const switches = new Set<string>();
  let [settled, afterUnknown] = [false, false];
  for (let word; (word = rest.shift()) !== undefined;) {
    if (!isFlag(word)) {
      words.push(word);
      if (!settled) leading.push(word);
      settled ||= !afterUnknown;
      afterUnknown = false;
      continue;
    }
    const [, typed, attached] = /^([^=]*)(?:=(.*))?$/s.exec(word)!;
    const flag = flags.find(({ name }) =>
      `--${name}` === (SHORT[typed] ?? typed)
    );
    afterUnknown = !flag && attached === undefined;
    if (!flag) {
      unknown.push(typed);
      continue;
    }
    const earlier = lists.get(flag.name) ?? [];
    if (earlier.length > 0 && !flag.repeats) {
      mistakes.push(`--${flag.name} is given twice; give it once`);
    }
    // With no value it is empty, since PowerShell drops the '' of --moves ''.
    const follows = flag.value && rest.length > 0 && !isFlag(rest[0]);
    const value = attached ?? (follows ? rest.shift()! : "");
    lists.set(flag.name, [...earlier, value]);
    if (flag.value || value === "false") continue;
    if (value === "" || value === "true") switches.add(flag.name);
    else mistakes.push(`--${flag.name} takes no value, not ${quote(value)}`);
  }
  for (const { name, value } of flags) if (!value) lists.delete(name);
  const values = new Map([...lists].map(([name, all]) => [name, all.at(-1)!]));
  const program = line.slice(dashes + 1);
  return {
    words,
    leading,
    unknown,
    mistakes,
    switches,
    values,
    lists,
    program,
  };
}
