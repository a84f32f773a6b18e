import { quote } from "../../solvers/engine/text.ts";
import type { Level } from "../../solvers/engine/types.ts";
import { formatCases } from "../../solvers/format/level_data.ts";
import { breachesOf } from "../../solvers/format/validity.ts";
import { generatorOf } from "../../solvers/generate/draw.ts";
import { generateMany, risingPack } from "../../solvers/generate/generate.ts";
import { wholeNumber } from "../arguments.ts";
import {
  type Invocation,
  SEED,
  SUCCESS,
  type Usage,
  UsageError,
} from "../command.ts";
import { familyOf, givenSize, knobNames } from "../map_flags.ts";
import { print, tell } from "../output.ts";

const DESIGN_FLAGS = ["moves", "unique", "tidy", "longest", "rising"];

export const usage: Usage = {
  flags: [
    SEED,
    {
      name: "cases",
      value: "N",
      help: "how many cases (default 1; with --rising, 8)",
      guesses: () => ["count", "n"],
    },
    {
      name: "size",
      value: "N|RxC",
      help:
        "exactly N × N, or rows and columns (default small); in stress, N is only the most",
    },
    { name: "family", value: "NAME", help: "a kind of map (default a mix)" },
    { name: "solvable", help: "only maps that can be won" },
    { name: "min-moves", value: "N", help: "only maps that take N or more" },
    {
      name: "knobs",
      value: "K=V,…",
      help: "density, and the puzzle's own",
      guesses: knobNames,
    },
    {
      name: "moves",
      value: "N",
      help: "only maps that take exactly N; in replay and show it is a path",
    },
    { name: "unique", help: "only maps with one shortest path" },
    { name: "tidy", help: "only maps where every wall and piece matters" },
    { name: "longest", help: "the longest answer that the effort finds" },
    {
      name: "rising",
      help: "a pack in which each map takes more than the last",
    },
    {
      name: "effort",
      value: "N",
      help: `how hard to try for --${
        DESIGN_FLAGS.join(", --")
      } (default 1); a multiple of the usual work, where --max-states and --budget elsewhere are counts`,
    },
  ],
  operands: "> input.txt",
  mostOperands: 0,
  searches: false,
};

/** Where the statement sets no limit, one that keeps the file in memory. */
const MOST_CASES = 10_000;
const DECIMAL = /^(\d+\.?\d*|\.\d+)$/;

function knobsOf({ puzzle, values }: Invocation): Record<string, number> {
  const known = knobNames(puzzle);
  const knobs: Record<string, number> = {};
  for (const pair of values.get("knobs")?.split(",") ?? []) {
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

function designs({ values, switches }: Invocation): boolean {
  return DESIGN_FLAGS.some((name) => switches.has(name) || values.has(name));
}

/** A designer paints any cell, so a share of the cells does not last. */
function noteShares(invocation: Invocation, chosen: readonly string[]): void {
  const { knobs } = generatorOf(invocation.puzzle);
  const shares = chosen.filter((name) =>
    name === "density" || knobs[name].fraction
  );
  if (shares.length === 0 || !designs(invocation)) return;
  tell(
    "note",
    `the edits that design a map do not keep its ${shares.join(" or ")}`,
  );
}

function effortOf(invocation: Invocation): number | undefined {
  const effort = invocation.values.get("effort");
  if (effort === undefined) return undefined;
  if (!designs(invocation)) {
    throw new UsageError(`--effort goes with --${DESIGN_FLAGS.join(", --")}`);
  }
  if (DECIMAL.test(effort)) return Number(effort);
  throw new UsageError(`--effort takes a number, not ${quote(effort)}`);
}

export function run(invocation: Invocation): number {
  const { puzzle, values, switches } = invocation;
  const most = puzzle.format.maxCases ?? MOST_CASES;
  const cases = wholeNumber(invocation, "cases", 1, most);
  const size = givenSize(invocation, "both");
  const knobs = knobsOf(invocation);
  const options = {
    ...knobs,
    ...size,
    seed: wholeNumber(invocation, "seed", 0),
    minMoves: wholeNumber(invocation, "min-moves", 0),
    solvable: switches.has("solvable") || values.has("min-moves"),
    family: familyOf(invocation, size),
    moves: wholeNumber(invocation, "moves", 1),
    unique: switches.has("unique"),
    tidy: switches.has("tidy"),
    longest: switches.has("longest"),
    effort: effortOf(invocation),
  };
  const maps = generateMany(puzzle, options);
  const levels: Level[] = switches.has("rising")
    ? risingPack(puzzle, { ...options, count: cases ?? Math.min(8, most) })
    : Array.from({ length: cases ?? 1 }, () => maps.next().value);
  const [breach] = levels.flatMap(breachesOf);
  if (breach) {
    throw new UsageError(
      `those knobs break the statement's limits: ${breach.reason}`,
    );
  }
  noteShares(invocation, Object.keys(knobs));
  print(formatCases(levels));
  return SUCCESS;
}
