import manifest from "../deno.json" with { type: "json" };
import {
  describeInput,
  describeOutput,
  type Paragraph,
  rulesText,
} from "../render/statement.ts";
import { wrap } from "../render/wrap.ts";
import { solveLevel } from "../solvers/engine/solve.ts";
import { grouped, printable } from "../solvers/engine/text.ts";
import type { Puzzle } from "../solvers/engine/types.ts";
import { formatCases } from "../solvers/format/level_data.ts";
import { parseCases } from "../solvers/format/reader.ts";
import { familiesOf } from "../solvers/generate/generate.ts";
import { puzzles } from "../solvers/core.ts";
import { flagsOf } from "./arguments.ts";
import { at, type Command, type Flag, type Usage } from "./command.ts";
import { withPath } from "./commands/solve.ts";
import { knobNames } from "./map_flags.ts";
import { EXAMPLES } from "./module.ts";
import { system } from "./runtime/system.ts";

/** A puzzle, with the word that named it. */
interface Topic {
  readonly puzzle: Puzzle;
  readonly word: string;
}

export function version(): string {
  return `fewest ${manifest.version}\n`;
}

export function help(
  all: readonly Command[],
  command: Command,
  usage: Usage,
  topic?: Topic,
): string {
  const sections = command.name !== "solve"
    ? commandHelp(command, usage, topic)
    : topic
    ? puzzleHelp(usage, topic)
    : overview(all, usage);
  return `${sections.join("\n\n")}\n`;
}

function table(title: string, rows: readonly string[][]): string {
  const width = Math.max(...rows.map(([left]) => left.length)) + 4;
  const lines = rows.map(([left, right]) =>
    (`  ${left}`.padEnd(width) + wrap(right, Math.min(width, 50)).trimStart())
      .trimEnd()
  );
  return [`${title}:`, ...lines].join("\n");
}

function optionTable(flags: readonly Flag[]): string {
  return table(
    "Options",
    flags.map(({ name, value, help, repeats }) => [
      value ? `--${name} ${value}` : `--${name}`,
      repeats ? `${help} (may be repeated)` : help,
    ]),
  );
}

function usageLine(command: string, usage: Usage, word = "<puzzle>"): string {
  const words = [
    "fewest",
    command,
    printable(word),
    "[options]",
    usage.operands ?? "[FILE…]",
  ];
  return `Usage: ${words.filter(Boolean).join(" ")}`;
}

function overview(commands: readonly Command[], solving: Usage): string[] {
  return [
    "Fewest solves, draws, tests and sets grid puzzles that ask for the fewest moves.",
    `${usageLine("", solving)}\n       fewest <command> <puzzle> [options] …`,
    table("Puzzles", [
      ...puzzles.map((
        { name, about, aliases },
      ) => [name, [about!.summary, ...aliases].join("; ")]),
      ["an example", EXAMPLES.join(", ")],
      ["./puzzle.ts", "your own: a module that exports definePuzzle({ … })"],
    ]),
    table("Commands", commands.map(({ name, summary }) => [name, summary])),
    optionTable(flagsOf(solving)),
    wrap(
      'With no FILE, input comes from stdin. From a clone, "fewest" is "deno ' +
        'run mod.ts", and a file, an example or a module needs --allow-read before ' +
        "mod.ts. The exit status is 0 for success, 1 if what was tested " +
        "fails, and 2 for bad usage or input, or a level left unsolved.",
    ),
  ];
}

function commandHelp(
  { name, summary }: Command,
  usage: Usage,
  topic?: Topic,
): string[] {
  const { notes = [], flags, permissions = [] } = usage;
  const sentence = `${summary[0].toUpperCase()}${summary.slice(1)}.`;
  const takes = (flag: string): boolean =>
    flags.some(({ name }) => name === flag);
  const word = printable(topic?.word ?? "<puzzle>");
  const allow = permissions.map((name) => `--allow-${name}`).join(" ");
  const closing = [
    !usage.operands && "With no FILE, input comes from stdin.",
    allow && system.name === "deno" && `From a clone, give Deno ${allow}.`,
    takes("family") && !topic && "Name a puzzle to see its families.",
    `"fewest ${word} --help" gives the rules and the format.`,
  ];
  return [
    usageLine(name, usage, word),
    ...[sentence, ...notes].map((text) => wrap(text)),
    optionTable(flagsOf(usage, topic?.puzzle)),
    ...takes("family") && topic
      ? [table("Families", Object.entries(familiesOf(topic.puzzle)))]
      : [],
    ...takes("knobs") && topic
      ? [`Knobs: ${knobNames(topic.puzzle).join(", ")}`]
      : [],
    wrap(closing.filter(Boolean).join(" ")),
  ];
}

function puzzleHelp(solving: Usage, { puzzle, word }: Topic): string[] {
  const { name, about, moves } = puzzle;
  const title = name + (about?.origin ? ` (${about.origin})` : "") +
    (about ? `: ${about.summary}.` : "");
  const letters = [...moves].map((letter) =>
    about?.moves?.[letter] ? `${letter} (${about.moves[letter]})` : letter
  );
  return [
    wrap(title),
    usageLine("", solving, word),
    ...rulesText(puzzle).map((paragraph) => wrap(paragraph)),
    ...moves ? [wrap(`Moves: ${letters.join(", ")}.`)] : [],
    ...formatSections(puzzle),
    optionTable(flagsOf(solving, puzzle)),
    ...exampleSections(puzzle),
  ];
}

function formatSections(puzzle: Puzzle): string[] {
  const plain = (paragraph: Paragraph = []): string =>
    paragraph.map((part) =>
      typeof part === "string" ? part : `"${part.literal}"`
    ).join("");
  const paragraphs = [
    ...[...describeInput(puzzle), describeOutput(puzzle)].map(plain).filter(
      Boolean,
    ),
    `The solver takes up to ${grouped(puzzle.format.maxCells)} cells.`,
  ];
  const legend = paragraphs.filter((text) => text.startsWith("The cells are"));
  const section = (title: string, texts: string[]): string =>
    [`${title}:`, ...texts.map((text) => wrap(text, 2))].join("\n");
  return [
    section("Format", paragraphs.filter((text) => !legend.includes(text))),
    ...legend.length > 0 ? [section("Legend", legend)] : [],
  ];
}

/** The example's first case alone, unless the format cannot be written. */
function exampleSections(puzzle: Puzzle): string[] {
  const file = puzzle.about?.example ?? puzzle.about?.sample ?? "";
  const all = at("about.example", () => parseCases(puzzle, file));
  if (all.length === 0) return [];
  const { read, write } = puzzle.format;
  const [levels, input] = read && !write
    ? [all, file]
    : [[all[0]], formatCases([all[0]])];
  const output = levels.map((level, i) =>
    withPath({ level, number: i + 1 }, solveLevel(level, { path: true }))
  );
  const indented = (text: string): string =>
    text.trimEnd().replace(/^(?=.)/gm, "  ");
  return [
    `Example input:\n${indented(input)}`,
    `Its output with --path:\n${indented(output.join("\n"))}`,
  ];
}
