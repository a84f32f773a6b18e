import manifest from "../deno.json" with { type: "json" };
import { wrap } from "../render/wrap.ts";
import type { Puzzle } from "../solvers/core/puzzle.ts";
import { familiesOf } from "../solvers/core/testing/generate.ts";
import { printable } from "../solvers/core/words.ts";
import { puzzles } from "../solvers/registry.ts";
import type { Flag, LoadedCommand } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { flagsOf } from "./flags.ts";
import { knobNames } from "./map_flags.ts";
import { exampleOf, formatOf, statementOf, table } from "./puzzle_help.ts";
import { system } from "./runtime/system.ts";

/** A puzzle, with the word that named it and the options that were chosen. */
export interface Topic {
  readonly puzzle: Puzzle;
  readonly word: string;
  readonly rules: object;
}

export function version(): string {
  return `fewest ${manifest.version}\n`;
}

export function help(command: LoadedCommand, topic?: Topic): string {
  const sections = command.name
    ? commandHelp(command, topic)
    : topic
    ? puzzleHelp(command, topic)
    : overview(command);
  return `${sections.join("\n\n")}\n`;
}

function options(flags: readonly Flag[]): string[] {
  const rows = flags.map(({ name, value, help, repeats }) => [
    value ? `--${name} ${value}` : `--${name}`,
    repeats ? `${help} (may be repeated)` : help,
  ]);
  return rows.length > 0 ? [table("Options", rows)] : [];
}

function usage(command: LoadedCommand, word = "<puzzle>"): string {
  const { name, operands = command.mostOperands === 1 ? "[FILE]" : "[FILE…]" } =
    command;
  const words = ["fewest", name, printable(word), "[options]", operands];
  return `Usage: ${words.filter(Boolean).join(" ")}`;
}

function overview(solving: LoadedCommand): string[] {
  return [
    "Fewest solves, draws, tests and sets grid puzzles that ask for the fewest moves.",
    `${usage(solving)}\n       fewest <command> <puzzle> [options] …`,
    table("Puzzles", [
      ...puzzles.map(({ name, about, aliases }) => [
        name,
        [about!.summary, ...aliases].join("; "),
      ]),
      ["./puzzle.ts", "your own: a module that exports definePuzzle({ … })"],
    ]),
    table("Commands", COMMANDS.map(({ name, summary }) => [name, summary])),
    ...options([
      ...flagsOf(solving),
      { name: "help", help: "show this, or help for a puzzle or command" },
      { name: "version", help: "show the version" },
    ]),
    wrap(
      'With no FILE, input comes from stdin. From a clone, "fewest" is "deno ' +
        'run mod.ts", and a file or a module needs --allow-read before ' +
        "mod.ts. The exit status is 0 for success, 1 if what was tested " +
        "fails, and 2 for bad usage or input.",
    ),
  ];
}

function commandHelp(command: LoadedCommand, topic?: Topic): string[] {
  const { summary, notes = [], flags, permissions = [] } = command;
  const sentence = `${summary[0].toUpperCase()}${summary.slice(1)}.`;
  const takes = (flag: string): boolean =>
    flags.some(({ name }) => name === flag);
  const hasFamilies = takes("family");
  const word = printable(topic?.word ?? "<puzzle>");
  const allow = permissions.map((name) => `--allow-${name}`).join(" ");
  const closing = [
    !command.operands && "With no FILE, input comes from stdin.",
    allow && system.name === "deno" && `From a clone, give Deno ${allow}.`,
    hasFamilies && !topic && "Name a puzzle to see its families.",
    `"fewest ${word} --help" gives the rules and the format.`,
  ];
  return [
    usage(command, word),
    ...[sentence, ...notes].map((text) => wrap(text)),
    ...options(flagsOf(command, topic?.puzzle)),
    ...hasFamilies && topic
      ? [table("Families", Object.entries(familiesOf(topic.puzzle)))]
      : [],
    ...takes("knobs") && topic
      ? [`Knobs: ${knobNames(topic.puzzle).join(", ")}`]
      : [],
    wrap(closing.filter(Boolean).join(" ")),
  ];
}

function puzzleHelp(
  solving: LoadedCommand,
  { puzzle, word, rules }: Topic,
): string[] {
  const [title, ...statement] = statementOf(puzzle, rules);
  return [
    title,
    usage(solving, word),
    ...statement,
    ...formatOf(puzzle),
    ...options(flagsOf(solving, puzzle)),
    ...exampleOf(puzzle, rules),
  ];
}
