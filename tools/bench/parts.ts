// The tables of docs/performance.md, which says what each of them measures.
import { formatCases, parseCases, type Puzzle } from "fewest";
import { generate } from "fewest/testing";
import { puzzleNamed } from "../../cli/main.ts";
import { HARD_MAPS } from "./hard_maps.ts";
import { compiled, generated, type Lap, lap, race, saved } from "./track.ts";
import { judgeCases, shapeCases, SHAPES } from "./workloads.ts";

/** What the command line asked for. */
export interface Bench {
  readonly puzzles: readonly Puzzle[];
  readonly seed: number;
  readonly runs: number;
  /** A folder of judge files to use in place of ours. */
  readonly files?: string;
  /** A command to time in place of the C++. */
  readonly against?: string;
}

/** A table's row, by the columns' headings. */
type Row = Record<string, string>;

interface Part {
  readonly title: string;
  rows(bench: Bench): Iterable<Row> | AsyncIterable<Row>;
}

const CLASSICS = "rescue key_task bloxorz sokoban rush_hour fifteen".split(" ");
const PIECES = ["halloween", "holedox", "ricochet"];
/** Without `easier` some take minutes, so they get only the first of their cases. */
const PLAIN_CASES = 16;

const ms = (one: Lap): string => `${one.ms.toFixed(0)} ms`;
const mb = (value: number): string => `${value.toFixed(0)} MB`;
const ratio = (a: number, b: number): string => `${(a / b).toFixed(1)}×`;

function deno(...args: string[]): string[] {
  return [Deno.execPath(), "run", ...args];
}

/** Fewest from a clone, with --path, as `deno task install` starts it, and Deno alone. */
function waysToSolve(name: string): string[][] {
  const installed = ["--allow-all", "--unstable-lazy-dynamic-imports"];
  return [
    deno("mod.ts", name),
    deno("mod.ts", name, "--path"),
    deno(...installed, "cli/main.ts", name),
    deno(saved("empty.ts", "")),
  ];
}

function rival({ against }: Bench, name: string): string[] {
  const words = against?.trim().split(/\s+/) ?? [compiled("baseline"), name];
  return words.map((word) => word.replaceAll("{}", name));
}

/** A race in which the first two, the rival and Fewest, must print the same. */
function duel(runs: number, input: string, commands: string[][]): Lap[] {
  const laps = race(runs, input, commands);
  if (laps[0].stdout === laps[1].stdout) return laps;
  throw new Error(`${commands[0].join(" ")} gives other answers on ${input}`);
}

function* judgeRows(bench: Bench): Iterable<Row> {
  for (const puzzle of bench.puzzles) {
    const { name } = puzzle;
    const file = bench.files
      ? `${bench.files}/${name}.in`
      : saved("judge.in", formatCases(judgeCases(puzzle, bench.seed)));
    const commands = [rival(bench, name), ...waysToSolve(name)];
    const [theirs, ours, path, lazy, empty] = duel(bench.runs, file, commands);
    yield {
      Puzzle: name,
      [bench.against ? "Rival" : "C++"]: ms(theirs),
      Fewest: ms(ours),
      "Times as fast": ratio(theirs.ms, ours.ms),
      Memory: mb(ours.megabytes - empty.megabytes),
      "With --path": ms(path),
      Installed: ratio(theirs.ms, lazy.ms),
    };
  }
}

function* startupRows({ puzzles, runs }: Bench): Iterable<Row> {
  for (const { name } of puzzles) {
    const sample = `data/${name}/sample.in`;
    const [ours, path, lazy, empty] = race(3 * runs, sample, waysToSolve(name));
    yield {
      Puzzle: name,
      "Empty Deno script": ms(empty),
      Fewest: ms(ours),
      "Against empty": ratio(ours.ms, empty.ms),
      "With --path": ratio(path.ms, empty.ms),
      Installed: ratio(lazy.ms, empty.ms),
    };
  }
}

/** Our time over the rival's, each less its own time on the sample. */
function* shapeRows(bench: Bench): Iterable<Row> {
  for (const shape of SHAPES) {
    const row: Row = { Shape: shape };
    for (const puzzle of bench.puzzles) {
      const { name } = puzzle;
      const text = formatCases(shapeCases(puzzle, bench.seed, shape));
      const files = [saved(`${shape}.in`, text), `data/${name}/sample.in`];
      const both = [rival(bench, name), deno("mod.ts", name)];
      const laps = files.flatMap((file) => duel(bench.runs / 3, file, both));
      const [theirs, ours, theirStart, ourStart] = laps.map((one) => one.ms);
      row[name] = ratio(ours - ourStart, theirs - theirStart);
    }
    yield row;
  }
}

/** The C++ for an example, and a file of cases for it. */
function exampleRival(name: string, seed: number): [string[], input: string] {
  const source = PIECES.includes(name) ? "pieces" : "classics";
  return [[compiled(source), name], generated(source, seed, name)];
}

function moduleRow(name: string, [theirs, ours]: Lap[]): Row {
  return {
    Puzzle: name,
    "C++": ms(theirs),
    Fewest: ms(ours),
    "Wall time": ratio(ours.ms, theirs.ms),
    "Processor time": ratio(ours.cpuMs, theirs.cpuMs),
    "Peak memory": mb(ours.megabytes),
  };
}

function* classicRows({ seed, runs }: Bench): Iterable<Row> {
  const names = [...CLASSICS, ...PIECES];
  let mean = 1;
  for (const name of names) {
    const [cpp, input] = exampleRival(name, seed);
    const fewest = deno("--allow-read", "mod.ts", name);
    const [theirs, ours] = duel(runs / 3, input, [cpp, fewest]);
    mean *= (ours.ms / theirs.ms) ** (1 / names.length);
    yield moduleRow(name, [theirs, ours]);
  }
  yield { Puzzle: "Geometric mean", "Wall time": ratio(mean, 1) };
}

async function* plainRows({ seed, runs }: Bench): AsyncIterable<Row> {
  for (const name of PIECES) {
    const { puzzle, module } = await puzzleNamed(name, "solve");
    const [cpp, whole] = exampleRival(name, seed);
    const levels = parseCases(puzzle, Deno.readFileSync(whole));
    const input = saved("plain.in", formatCases(levels.slice(0, PLAIN_CASES)));
    const source = `import puzzle from "${module}";
      export default { ...puzzle, easier: undefined };`;
    const fewest = deno("--allow-read", "mod.ts", saved("plain.ts", source));
    yield moduleRow(name, duel(runs / 3, input, [cpp, fewest]));
  }
}

/** By column: the words before the puzzle's name. */
const HARD_COMMANDS: Readonly<Record<string, string[]>> = {
  solve: [],
  "--path": ["--path"],
  check: ["check"],
  analyze: ["analyze"],
  show: ["show"],
  svg: ["show", "--format", "svg"],
  html: ["show", "--format", "html"],
};

function hardCell({ ms, megabytes, status, stderr }: Lap): string {
  const figures = `${(ms / 1000).toFixed(1)} / ${megabytes.toFixed(0)}`;
  // `check` exits with 1, since these maps are larger than their statements allow.
  if (status === 0 || status === 1) return figures;
  return `${figures} ${stderr.includes("--max-states") ? "†" : "failed"}`;
}

function* hardRows({ puzzles }: Bench): Iterable<Row> {
  for (const puzzle of puzzles) {
    const { name } = puzzle;
    for (const [map, how] of Object.entries(HARD_MAPS[name])) {
      const level = typeof how === "function" ? how() : generate(puzzle, how);
      const file = saved("hard.in", formatCases([level]));
      const row: Row = { Puzzle: name, Map: map };
      for (const [column, words] of Object.entries(HARD_COMMANDS)) {
        row[column] = hardCell(lap(file, deno("mod.ts", ...words, name)));
      }
      yield row;
    }
  }
}

export const PARTS: Readonly<Record<string, Part>> = {
  judge: { title: "Judge files", rows: judgeRows },
  startup: { title: "Start-up", rows: startupRows },
  shapes: { title: "Other shapes", rows: shapeRows },
  classics: { title: "Your own puzzle", rows: classicRows },
  plain: { title: "Plain rules", rows: plainRows },
  hard: { title: "Hard maps", rows: hardRows },
};
