// Prints the figures of docs/performance.md, as that page's Markdown.
import { parseArgs } from "@std/cli/parse-args";
import { findPuzzle, puzzles } from "fewest";
import { hard } from "./hard.ts";
import type { Bench, Part } from "./part.ts";
import { classics, judge, plain, shapes, startup } from "./races.ts";
import { Track } from "./track.ts";

const PARTS: Readonly<Record<string, Part>> = {
  judge,
  startup,
  shapes,
  classics,
  plain,
  hard,
};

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

/** Prints each row as it is measured. `deno fmt` aligns the columns. */
function printPart({ title, caption, rows }: Part, bench: Bench): void {
  console.log(`\n## ${title}\n\n${caption}\n`);
  let first = true;
  for (const cells of rows(bench)) {
    console.log(`| ${cells.join(" | ")} |`);
    if (first) console.log(`|${" --- |".repeat(cells.length)}`);
    first = false;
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
const parts = names.map((name) =>
  Object.hasOwn(PARTS, name) ? PARTS[name] : refuse(`unknown part ${name}`)
);
const chosen = flags._.length === 0
  ? puzzles
  : flags._.map((name: string) =>
    findPuzzle(`${name}`) ?? refuse(`unknown puzzle ${name}`)
  );

try {
  using track = new Track();
  const { files, against } = flags;
  for (const part of parts) {
    printPart(part, { track, puzzles: chosen, seed, runs, files, against });
  }
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  Deno.exitCode = 1;
}
