// The sections of docs/performance.md, each a table of measurements.
import { formatCases, parseCases, type Puzzle } from "fewest";
import { puzzleNamed } from "../../cli/main.ts";
import { HARD_MAPS } from "./hard_maps.ts";
import { levelsOf, SHAPES } from "./shapes.ts";
import {
  compiled,
  generated,
  type Lap,
  lap,
  race,
  type Runner,
  saved,
} from "./track.ts";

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
  readonly caption: string;
  rows(bench: Bench): Iterable<Row> | AsyncIterable<Row>;
}

const CLASSICS = "rescue key_task bloxorz sokoban rush_hour fifteen".split(" ");
const PIECES = ["halloween", "holedox", "ricochet"];
/** Without `easier` some take minutes, so they get only the first of their cases. */
const PLAIN_CASES = 16;

const ms = (one: Lap): string => `${one.ms.toFixed(0)} ms`;
const mb = (value: number): string => `${value.toFixed(0)} MB`;
const ratio = (a: number, b: number): string => `${(a / b).toFixed(1)}×`;

function deno(input: string, ...args: string[]): Runner {
  return { command: [Deno.execPath(), "run", ...args], input };
}

/** Fewest from a clone, with --path, as `deno task install` starts it, and Deno alone. */
function waysToSolve(input: string, name: string): Runner[] {
  const installed = ["--allow-all", "--unstable-lazy-dynamic-imports"];
  return [
    deno(input, "mod.ts", name),
    deno(input, "mod.ts", name, "--path"),
    deno(input, ...installed, "cli/main.ts", name),
    deno("/dev/null", saved("empty.ts", "")),
  ];
}

function rival({ against }: Bench, input: string, name: string): Runner {
  const words = against?.trim().split(/\s+/) ?? [compiled("baseline"), name];
  return { command: words.map((word) => word.replaceAll("{}", name)), input };
}

function fileOf({ seed, files }: Bench, puzzle: Puzzle, shape: string): string {
  if (shape === "judge" && files) return `${files}/${puzzle.name}.in`;
  return saved("race.in", formatCases(levelsOf(puzzle, shape, seed)));
}

/** A race in which the first two, the rival and Fewest, must print the same. */
function duel(what: string, runs: number, runners: Runner[]): Lap[] {
  const laps = race(Math.ceil(runs), runners);
  if (laps[0].stdout === laps[1].stdout) return laps;
  throw new Error(`${what}: the answers differ`);
}

function* judgeRows(bench: Bench): Iterable<Row> {
  for (const puzzle of bench.puzzles) {
    const [name, file] = [puzzle.name, fileOf(bench, puzzle, "judge")];
    const runners = [rival(bench, file, name), ...waysToSolve(file, name)];
    const [theirs, ours, path, lazy, empty] = duel(name, bench.runs, runners);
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
    const runners = waysToSolve(`data/${name}/sample.in`, name);
    const [ours, path, lazy, empty] = race(3 * runs, runners);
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
function shapeRow(bench: Bench, shape: string): Row {
  const row: Row = { Shape: shape };
  for (const puzzle of bench.puzzles) {
    const { name } = puzzle;
    const runners = [fileOf(bench, puzzle, shape), `data/${name}/sample.in`]
      .flatMap((
        file,
      ) => [rival(bench, file, name), deno(file, "mod.ts", name)]);
    const laps = duel(`${name}, ${shape}`, bench.runs / 3, runners);
    const [theirs, ours, theirStart, ourStart] = laps.map((one) => one.ms);
    row[name] = ratio(ours - ourStart, theirs - theirStart);
  }
  return row;
}

/** The C++ for an example, and a file of cases for it. */
function exampleRival(name: string, seed: number): Runner {
  const source = PIECES.includes(name) ? "pieces" : "classics";
  const input = generated(source, seed, name);
  return { command: [compiled(source), name], input };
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
    const cpp = exampleRival(name, seed);
    const fewest = deno(cpp.input, "--allow-read", "mod.ts", name);
    const [theirs, ours] = duel(name, runs / 3, [cpp, fewest]);
    mean *= (ours.ms / theirs.ms) ** (1 / names.length);
    yield moduleRow(name, [theirs, ours]);
  }
  yield { Puzzle: "Geometric mean", "Wall time": ratio(mean, 1) };
}

async function* plainRows({ seed, runs }: Bench): AsyncIterable<Row> {
  for (const name of PIECES) {
    const { puzzle, module } = await puzzleNamed(name, "solve");
    const cpp = exampleRival(name, seed);
    const levels = parseCases(puzzle, Deno.readFileSync(cpp.input));
    const input = saved("plain.in", formatCases(levels.slice(0, PLAIN_CASES)));
    const source = `import puzzle from "${module}";
      export default { ...puzzle, easier: undefined };`;
    const ours = deno(
      input,
      "--allow-read",
      "mod.ts",
      saved("plain.ts", source),
    );
    yield moduleRow(name, duel(name, runs / 3, [{ ...cpp, input }, ours]));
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

function hardCell({ ms, megabytes, status, stdout }: Lap): string {
  const figures = `${(ms / 1000).toFixed(1)} / ${megabytes.toFixed(0)}`;
  // `check` exits with 1, since these maps are larger than their statements allow.
  if (status === 0 || status === 1) return figures;
  return `${figures} ${stdout.includes("? unsolved") ? "†" : "failed"}`;
}

function* hardRows({ puzzles }: Bench): Iterable<Row> {
  for (const { name } of puzzles) {
    for (const [map, make] of Object.entries(HARD_MAPS[name])) {
      const file = saved("hard.in", make());
      const row: Row = { Puzzle: name, Map: map };
      for (const [column, words] of Object.entries(HARD_COMMANDS)) {
        row[column] = hardCell(lap(deno(file, "mod.ts", ...words, name)));
      }
      yield row;
    }
  }
}

export const PARTS: Readonly<Record<string, Part>> = {
  judge: {
    title: "Judge files",
    caption:
      "Maps of the statement's largest size, with mixed densities and every " +
      "fourth goal walled off. Memory is counted above an empty Deno script's; " +
      "the tightest judge allows 32 MB.",
    rows: judgeRows,
  },
  startup: {
    title: "Start-up",
    caption: "The samples, which C++ has finished before Deno has started.",
    rows: startupRows,
  },
  shapes: {
    title: "Other shapes",
    caption:
      "Fewest's time over the rival's, after taking each one's start-up off, " +
      "so lower is better. In `unsolvable` " +
      "the goal is not simply walled in, and `tiny` is 100,000 maps of 5 × 5.",
    rows: (bench) => SHAPES.values().map((shape) => shapeRow(bench, shape)),
  },
  classics: {
    title: "Your own puzzle",
    caption:
      "Nine of [the examples](../examples), which have no tuned solver, over " +
      "[C++ that is written for each](../tools/bench), so lower is better. The C++ uses one core.",
    rows: classicRows,
  },
  plain: {
    title: "Plain rules",
    caption:
      `Three of those with \`easier\` left out, on their first ${PLAIN_CASES} cases.`,
    rows: plainRows,
  },
  hard: {
    title: "Hard maps",
    caption: "Seconds / peak megabytes for one run on " +
      "[maps that are built to be costly](../tools/bench/hard_maps.ts), most of them at " +
      "[the limits](input.md#limits). A dagger marks a search that passed its budget.",
    rows: hardRows,
  },
};
