// The parts that race Fewest against C++.
import { formatCases, parseCases, type Puzzle } from "fewest";
import halloween from "../../examples/halloween.ts";
import holedox from "../../examples/holedox.ts";
import ricochet from "../../examples/ricochet.ts";
import {
  type Bench,
  deno,
  fewest,
  installed,
  mb,
  ms,
  type Part,
  ratio,
} from "./part.ts";
import { levelsOf, SHAPES } from "./shapes.ts";
import type { Lap, Runner } from "./track.ts";

const CLASSICS = "rescue key_task bloxorz sokoban rush_hour fifteen".split(" ");
const PIECES = ["halloween", "holedox", "ricochet"];
/** Without `easier` some take minutes, so they get only the first of their cases. */
const PLAIN_CASES = 16;

function rival(
  { track, against }: Bench,
  input: string,
  { name }: Puzzle,
): Runner {
  const words = against?.trim().split(/\s+/) ??
    [track.compiled("baseline"), name];
  return { command: words.map((word) => word.replaceAll("{}", name)), input };
}

const rivalName = ({ against }: Bench): string => against ? "Rival" : "C++";
const sampleOf = ({ name }: Puzzle): string => `data/${name}/sample.in`;

function emptyScript({ track }: Bench): Runner {
  return deno("/dev/null", track.file("empty.ts", ""));
}

function fileOf(
  { track, seed, files }: Bench,
  puzzle: Puzzle,
  shape: string,
): string {
  if (shape === "judge" && files) return `${files}/${puzzle.name}.in`;
  return track.file("race.in", formatCases(levelsOf(puzzle, shape, seed)));
}

function agree(ours: Lap, theirs: Lap, what: string): void {
  if (ours.stdout !== theirs.stdout) {
    throw new Error(`${what}: the answers differ`);
  }
}

export const judge: Part = {
  title: "Judge files",
  caption:
    "Maps of the statement's largest size, with mixed densities and every " +
    "fourth goal walled off. Memory is counted above an empty Deno script's; " +
    "the tightest judge allows 32 MB.",
  *rows(bench) {
    yield [
      "Puzzle",
      rivalName(bench),
      "Fewest",
      "Times as fast",
      "Memory",
      "With --path",
      "Installed",
    ];
    for (const puzzle of bench.puzzles) {
      const { name } = puzzle;
      const file = fileOf(bench, puzzle, "judge");
      const [theirs, ours, path, lazy, empty] = bench.track.race(bench.runs, [
        rival(bench, file, puzzle),
        fewest(file, name),
        fewest(file, name, "--path"),
        installed(file, name),
        emptyScript(bench),
      ]);
      agree(ours, theirs, name);
      yield [
        name,
        ms(theirs.ms),
        ms(ours.ms),
        ratio(theirs.ms, ours.ms),
        mb(ours.megabytes - empty.megabytes),
        ms(path.ms),
        ratio(theirs.ms, lazy.ms),
      ];
    }
  },
};

export const startup: Part = {
  title: "Start-up",
  caption: "The samples, which C++ has finished before Deno has started.",
  *rows(bench) {
    yield [
      "Puzzle",
      "Empty Deno script",
      "Fewest",
      "Against empty",
      "With --path",
      "Installed",
    ];
    for (const puzzle of bench.puzzles) {
      const [empty, ...ours] = bench.track.race(3 * bench.runs, [
        emptyScript(bench),
        fewest(sampleOf(puzzle), puzzle.name),
        fewest(sampleOf(puzzle), puzzle.name, "--path"),
        installed(sampleOf(puzzle), puzzle.name),
      ]);
      const ratios = ours.map((lap) => ratio(lap.ms, empty.ms));
      yield [puzzle.name, ms(empty.ms), ms(ours[0].ms), ...ratios];
    }
  },
};

/** Our time over the rival's, each less its own time on the sample. */
function raceShape(bench: Bench, puzzle: Puzzle, shape: string): string {
  const runners = [fileOf(bench, puzzle, shape), sampleOf(puzzle)]
    .flatMap((file) => [rival(bench, file, puzzle), fewest(file, puzzle.name)]);
  const [theirs, ours, theirStart, ourStart] = bench.track.race(
    Math.ceil(bench.runs / 3),
    runners,
  );
  agree(ours, theirs, `${puzzle.name}, ${shape}`);
  return ratio(ours.ms - ourStart.ms, theirs.ms - theirStart.ms);
}

export const shapes: Part = {
  title: "Other shapes",
  caption:
    "Fewest's time over the rival's, after taking each one's start-up off, " +
    "so lower is better. In `unsolvable` " +
    "the goal is not simply walled in, and `tiny` is 100,000 maps of 5 × 5.",
  *rows(bench) {
    yield ["Shape", ...bench.puzzles.map(({ name }) => name)];
    for (const shape of SHAPES) {
      yield [
        shape,
        ...bench.puzzles.map((puzzle) => raceShape(bench, puzzle, shape)),
      ];
    }
  },
};

/** The C++ for an example, and a file of cases for it. */
function exampleRival({ track, seed }: Bench, name: string): Runner {
  const source = PIECES.includes(name) ? "pieces" : "classics";
  const input = track.written(`${source}.py`, seed, name);
  return { command: [track.compiled(source), name], input };
}

/** Gives the row of a puzzle's module against the C++, and the ratio of their times. */
function raceModule(
  { track, runs }: Bench,
  name: string,
  cpp: Runner,
  module: string,
): [string[], number] {
  const [theirs, ours] = track.race(Math.ceil(runs / 3), [
    cpp,
    deno(cpp.input, "--allow-read", "mod.ts", module),
  ]);
  agree(ours, theirs, name);
  const ratios = [ratio(ours.ms, theirs.ms), ratio(ours.cpuMs, theirs.cpuMs)];
  return [
    [name, ms(theirs.ms), ms(ours.ms), ...ratios, mb(ours.megabytes)],
    ours.ms / theirs.ms,
  ];
}

const HEADINGS = [
  "Puzzle",
  "C++",
  "Fewest",
  "Wall time",
  "Processor time",
  "Peak memory",
];

export const classics: Part = {
  title: "Your own puzzle",
  caption:
    "Nine of [the examples](../examples), which have no tuned solver, over " +
    "[C++ that is written for each](../tools/bench), so lower is better. The C++ uses one core.",
  *rows(bench) {
    yield HEADINGS;
    const names = [...CLASSICS, ...PIECES];
    let product = 1;
    for (const name of names) {
      const [row, slowness] = raceModule(
        bench,
        name,
        exampleRival(bench, name),
        `examples/${name}.ts`,
      );
      product *= slowness;
      yield row;
    }
    yield [
      "Geometric mean",
      "",
      "",
      ratio(product ** (1 / names.length), 1),
      "",
      "",
    ];
  },
};

export const plain: Part = {
  title: "Plain rules",
  caption:
    `Three of those with \`easier\` left out, on their first ${PLAIN_CASES} cases.`,
  *rows(bench) {
    yield HEADINGS;
    for (const puzzle of [halloween, holedox, ricochet]) {
      const { name } = puzzle;
      const cpp = exampleRival(bench, name);
      const levels = parseCases(puzzle, Deno.readFileSync(cpp.input));
      const input = bench.track.file(
        "plain.in",
        formatCases(levels.slice(0, PLAIN_CASES)),
      );
      const module = bench.track.file(
        "plain.ts",
        `import puzzle from "${
          import.meta.resolve(`../../examples/${name}.ts`)
        }";
        export default { ...puzzle, easier: undefined };`,
      );
      yield raceModule(bench, name, { ...cpp, input }, module)[0];
    }
  },
};
