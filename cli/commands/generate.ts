import { quote } from "../../solvers/engine/text.ts";
import type { Level } from "../../solvers/engine/types.ts";
import { formatCases } from "../../solvers/format/level_data.ts";
import { breachesOf } from "../../solvers/format/validity.ts";
import { generatorOf } from "../../solvers/generate/draw.ts";
import { generateMany, risingPack } from "../../solvers/generate/generate.ts";
import { type Invocation, type Usage, UsageError } from "../command.ts";
import { familyOf, givenSize, knobNames } from "../map_flags.ts";
import { print, tell } from "../output.ts";

const DESIGN_FLAGS = ["moves", "unique", "tidy", "longest", "rising"];
const DESIGNING = `--${DESIGN_FLAGS.join(", --")}`;

export const usage: Usage = {
  flags: {
    "--seed N": "the seed (default 1)",
    "--cases N": "how many cases (default 1; with --rising, 8)",
    "--size N|RxC":
      "exactly N × N, or rows and columns (default small); in stress, N is only the most",
    "--family NAME": "a kind of map (default a mix)",
    "--solvable": "only maps that can be won",
    "--min-moves N": "only maps that take N or more",
    "--knobs K=V,…": "density, and the puzzle's own",
    "--moves N":
      "only maps that take exactly N; in replay and show it is a path",
    "--unique": "only maps with one shortest path",
    "--tidy": "only maps where every wall and piece matters",
    "--longest": "the longest answer that the effort finds",
    "--rising": "a pack in which each map takes more than the last",
    "--effort N":
      `how hard to try for ${DESIGNING} (default 1); a multiple of the usual work, where --max-states and --budget elsewhere are counts`,
  },
  guesses: (puzzle) => ({ cases: ["count", "n"], knobs: knobNames(puzzle) }),
  operands: "> input.txt",
  mostOperands: 0,
  searches: false,
};

/** Where the statement sets no limit, one that keeps the file in memory. */
const MOST_CASES = 10_000;
const MOST_EFFORT = 1_000_000;
const DECIMAL = /^(\d+\.?\d*|\.\d+)$/;

function knobsOf({ puzzle, flags }: Invocation): Record<string, number> {
  const known = knobNames(puzzle);
  const knobs: Record<string, number> = {};
  for (const pair of flags.get("knobs")?.split(",") ?? []) {
    const [name, value, extra] = pair.split("=");
    if (!DECIMAL.test(value) || extra !== undefined) {
      throw new UsageError(
        `--knobs takes pairs such as density=0.2, not ${quote(pair)}`,
      );
    }
    if (!known.includes(name)) {
      throw new UsageError(
        `${puzzle.name} has no knob ${quote(name)}; it has ${known.join(", ")}`,
      );
    }
    if (name in knobs) throw new UsageError(`--knobs gives ${name} twice`);
    knobs[name] = Number(value);
  }
  return knobs;
}

/** A designer paints any cell, so a share of the cells does not last. */
function noteShares({ puzzle }: Invocation, chosen: readonly string[]): void {
  const { knobs } = generatorOf(puzzle);
  const shares = chosen
    .filter((name) => name === "density" || knobs[name].fraction).join(" or ");
  if (!shares) return;
  tell("note", `the edits that design a map do not keep its ${shares}`);
}

export function run(invocation: Invocation): void {
  const { puzzle, flags } = invocation;
  const most = puzzle.format.maxCases ?? MOST_CASES;
  const cases = flags.wholeNumber("cases", 1, most);
  const size = givenSize(invocation, "both");
  const knobs = knobsOf(invocation);
  const designs = DESIGN_FLAGS.some((name) => flags.has(name));
  if (flags.has("effort") && !designs) {
    throw new UsageError(`--effort goes with ${DESIGNING}`);
  }
  const options = {
    ...knobs,
    ...size,
    seed: flags.wholeNumber("seed", 0),
    minMoves: flags.wholeNumber("min-moves", 0),
    solvable: flags.has("solvable") || flags.has("min-moves"),
    family: familyOf(invocation, size),
    moves: flags.wholeNumber("moves", 1),
    unique: flags.has("unique"),
    tidy: flags.has("tidy"),
    longest: flags.has("longest"),
    effort: flags.amount("effort", "a number", MOST_EFFORT),
  };
  const maps = generateMany(puzzle, options);
  const levels: Level[] = flags.has("rising")
    ? risingPack(puzzle, { ...options, count: cases ?? Math.min(8, most) })
    : Array.from({ length: cases ?? 1 }, () => maps.next().value);
  const [breach] = levels.flatMap(breachesOf);
  if (breach) {
    throw new UsageError(
      `those knobs break the statement's limits: ${breach.reason}`,
    );
  }
  if (designs) noteShares(invocation, Object.keys(knobs));
  print(formatCases(levels));
}
