// The text of --help and --version.
import manifest from "../deno.json" with { type: "json" };
import { capitalised } from "../render/markup.ts";
import {
  describeInput,
  describeLegend,
  describeOutput,
  rulesText,
  typeset,
} from "../render/statement.ts";
import { wrap } from "../render/wrap.ts";
import { solveLevel } from "../solvers/engine/solve.ts";
import { grouped, printable } from "../solvers/engine/text.ts";
import type { Puzzle } from "../solvers/engine/types.ts";
import { formatCases } from "../solvers/format/level_data.ts";
import { parseCases } from "../solvers/format/reader.ts";
import { familiesOf } from "../solvers/generate/generate.ts";
import { puzzles } from "../solvers/mod.ts";
import { type Flag, flagsOf } from "./arguments.ts";
import { at, type Usage } from "./command.ts";
import { withPath } from "./commands/solve.ts";
import { knobNames } from "./map_flags.ts";
import { EXAMPLES } from "./module.ts";
import { system } from "./runtime/system.ts";

const SUMMARIES = {
  solve: "print the judge's output for each case; the word may be left out",
  replay: "play your moves, and say which is the first illegal one",
  analyze: "count states, layers and dead ends; say why a map fails",
  show: "draw a map with its path and its search",
  compare: "compare searches, such as BFS and A*, on one map",
  play: "write a page on which to play, edit and share levels",
  generate: "print a valid judge file, the same for the same seed",
  check: "list every way in which a file departs from the statement",
  stress: "find the smallest file that your program gets wrong",
  judge: "grade a folder of solutions",
  export: "write a problem package for a contest system",
  submission: "print the solver as one JavaScript file for a judge",
};

export const VERSION = `fewest ${manifest.version}\n`;

/** The help for a command, a puzzle or both. `word` is what the user called the puzzle. */
export function help(
  command: keyof typeof SUMMARIES,
  usage: Usage,
  puzzle?: Puzzle,
  word?: string,
): string {
  const shown = printable(word ?? "<puzzle>");
  const sections = command !== "solve"
    ? commandHelp(command, usage, shown, puzzle)
    : puzzle
    ? puzzleHelp(usage, shown, puzzle)
    : overview(usage);
  return `${sections.join("\n\n")}\n`;
}

function table(title: string, rows: readonly string[][]): string {
  const width = Math.max(...rows.map(([left]) => left.length)) + 4;
  const lines = rows.map(([left, right]) => {
    const text = wrap(right, Math.min(width, 50)).trimStart();
    return (`  ${left}`.padEnd(width) + text).trimEnd();
  });
  return [`${title}:`, ...lines].join("\n");
}

function optionTable(flags: readonly Flag[]): string {
  const rows = flags.map(({ name, value, help, repeats }) => [
    value ? `--${name} ${value}` : `--${name}`,
    repeats ? `${help} (may be repeated)` : help,
  ]);
  return table("Options", rows);
}

function usageLine(start: string, { operands = "[FILE…]" }: Usage): string {
  return `Usage: fewest ${start} [options] ${operands}`.trimEnd();
}

function overview(solving: Usage): string[] {
  const five = puzzles.map(({ name, about, aliases }) => {
    return [name, [about!.summary, ...aliases].join("; ")];
  });
  return [
    "Fewest solves, draws, tests and sets grid puzzles that ask for the fewest moves.",
    usageLine("<puzzle>", solving) +
    "\n       fewest <command> <puzzle> [options] …",
    table("Puzzles", [
      ...five,
      ["an example", EXAMPLES.join(", ")],
      ["./puzzle.ts", "your own: a module that exports definePuzzle({ … })"],
    ]),
    table("Commands", Object.entries(SUMMARIES)),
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
  command: keyof typeof SUMMARIES,
  usage: Usage,
  word: string,
  puzzle?: Puzzle,
): string[] {
  const { notes = [], flags, permissions = [] } = usage;
  const sentence = `${capitalised(SUMMARIES[command])}.`;
  const makesMaps = "--family NAME" in flags;
  const allow = permissions.map((name) => `--allow-${name}`).join(" ");
  const closing = [
    !usage.operands && "With no FILE, input comes from stdin.",
    allow && system.name === "deno" && `From a clone, give Deno ${allow}.`,
    makesMaps && !puzzle && "Name a puzzle to see its families.",
    `"fewest ${word} --help" gives the rules and the format.`,
  ];
  return [
    usageLine(`${command} ${word}`, usage),
    ...[sentence, ...notes].map((text) => wrap(text)),
    optionTable(flagsOf(usage, puzzle)),
    puzzle && makesMaps &&
    table("Families", Object.entries(familiesOf(puzzle))),
    puzzle && command === "generate" &&
    `Knobs: ${knobNames(puzzle).join(", ")}`,
    wrap(closing.filter(Boolean).join(" ")),
  ].filter((section) => typeof section === "string");
}

function puzzleHelp(solving: Usage, word: string, puzzle: Puzzle): string[] {
  const { name, about, moves, format: { maxCells } } = puzzle;
  const title = name + (about?.origin ? ` (${about.origin})` : "") +
    (about ? `: ${about.summary}.` : "");
  const letters = [...moves].map((letter) =>
    about?.moves?.[letter] ? `${letter} (${about.moves[letter]})` : letter
  );
  const format = [...describeInput(puzzle, ""), describeOutput(puzzle) ?? ""];
  const limit = `The solver takes up to ${grouped(maxCells)} cells.`;
  return [
    wrap(title),
    usageLine(word, solving),
    ...rulesText(puzzle).map((paragraph) => wrap(paragraph)),
    ...moves ? [wrap(`Moves: ${letters.join(", ")}.`)] : [],
    section("Format", [...format, limit]),
    section("Legend", [describeLegend(puzzle)]),
    optionTable(flagsOf(solving, puzzle)),
    ...exampleSections(puzzle),
  ];
}

function section(title: string, paragraphs: string[]): string {
  const lines = paragraphs.filter(Boolean)
    .map((text) => wrap(typeset(text, String, (code) => `"${code}"`), 2));
  return [`${title}:`, ...lines].join("\n");
}

/** The example's first case alone, unless the format cannot be written. */
function exampleSections(puzzle: Puzzle): string[] {
  const file = puzzle.about?.example ?? puzzle.about?.sample ?? "";
  const all = at("about.example", () => parseCases(puzzle, file));
  if (all.length === 0) return [];
  const isWritable = !puzzle.format.read || puzzle.format.write;
  const levels = isWritable ? [all[0]] : all;
  const input = isWritable ? formatCases(levels) : file;
  const output = levels.map((level, i) =>
    withPath(level, solveLevel(level, { path: true }), i + 1)
  );
  const indented = (text: string): string =>
    text.trimEnd().replace(/^(?=.)/gm, "  ");
  return [
    `Example input:\n${indented(input)}`,
    `Its output with --path:\n${indented(output.join("\n"))}`,
  ];
}
