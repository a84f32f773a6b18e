// Prints the tables of docs/performance.md, as that page's Markdown.
import { parseArgs } from "@std/cli/parse-args";
import { findPuzzle, puzzles } from "fewest";
import { type Bench, PARTS } from "./parts.ts";

const USAGE = `Usage: deno task bench [puzzle…] [options]
  --only PARTS       some of ${Object.keys(PARTS)}
  --seed N           the workloads' seed (default 1)
  --runs N           runs of each command on a judge file (default 7)
  --files FOLDER     use FOLDER/<puzzle>.in as the judge files
  --against COMMAND  time this in place of the C++ baseline; it is split at
                     spaces, and {} in it stands for the puzzle's name`;

function refuse(message: string): never {
  console.error(`error: ${message}\n${USAGE}`);
  Deno.exit(2);
}

const printRow = (cells: string[]): void =>
  console.log(`| ${cells.join(" | ")} |`);

/** Prints each row as it is measured. `deno fmt` aligns the columns. */
async function printPart(name: string, bench: Bench): Promise<void> {
  const { title, rows } = PARTS[name];
  console.log(`\n## ${title}\n`);
  let headings: string[] | undefined;
  for await (const row of rows(bench)) {
    if (!headings) {
      headings = Object.keys(row);
      printRow(headings);
      printRow(headings.map(() => "---"));
    }
    printRow(headings.map((key) => row[key] ?? ""));
  }
}

const flags = parseArgs(Deno.args, {
  string: ["only", "seed", "runs", "files", "against"],
  boolean: ["help"],
  unknown: (word: string, key?: string) =>
    !key || refuse(`unknown flag ${word}`),
});
if (flags.help) {
  console.log(USAGE);
  Deno.exit();
}
const [seed, runs] = [Number(flags.seed ?? 1), Number(flags.runs ?? 7)];
if (!Number.isInteger(seed)) refuse("--seed must be a whole number");
if (!Number.isInteger(runs) || runs < 1) refuse("--runs must be 1 or more");
const names: string[] = flags.only?.split(",") ?? Object.keys(PARTS);
for (const name of names) {
  if (!Object.hasOwn(PARTS, name)) refuse(`unknown part ${name}`);
}
const named = flags._.map((name: string) =>
  findPuzzle(`${name}`) ?? refuse(`unknown puzzle ${name}`)
);
const bench = { ...flags, seed, runs, puzzles: named[0] ? named : puzzles };
try {
  for (const name of names) await printPart(name, bench);
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  Deno.exitCode = 1;
}
