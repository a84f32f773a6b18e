// Plans judge files: for `stress`, in the order that finds a fault soonest, and for
// a contest, by what they catch.
import { puzzleFor } from "../engine/define.ts";
import { sideLimits } from "../engine/legend.ts";
import { sizeName } from "../engine/level.ts";
import { Random } from "../engine/random.ts";
import { count } from "../engine/text.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { EFFORT } from "../engine/search.ts";
import {
  checkNumber,
  GenerateError,
  requestOf,
  WHOLE,
} from "../generate/draw.ts";
import { familiesOf, generate } from "../generate/generate.ts";
import {
  byAnswer,
  costliestMaps,
  costlyCases,
  largeMaps,
  mapsAtLimits,
} from "./limits.ts";
import {
  bySize,
  casesPerFile,
  drawn,
  drawnQuickly,
  inFiles,
  made,
  newcomers,
  sampleOf,
} from "./maps.ts";
import { FLAWLESS, isOwn, type Mutant, needsSearch } from "./mutant.ts";
import { probesOf, showsAlone } from "./probes.ts";
import { isSmall, MutantRunner } from "./runner.ts";

/** What `huntFiles` can be asked, beside the puzzle's rule options. */
export interface HuntOptions {
  /** A whole number. Defaults to 1. */
  readonly seed?: number;
  /** The longest side of any map, or the rows and columns of all. Defaults to the statement's limit. */
  readonly size?: number | readonly [number, number];
  /** One of `familiesOf(puzzle)`, to have only its maps. */
  readonly family?: string;
}

/** The longest side in each random file, over and over. */
const SIDES: readonly number[] = [Infinity, 8, 14, 5, 40, 10, 20, 7];
/** A random file has about this many cells, in at least this many cases. */
const FILE = { cells: 40_000, cases: 6 };
/** How many files of chosen maps come between two random ones. */
const CHOSEN_IN_A_ROW = 4;
const COVER_ROUNDS = 4;
const LARGE_SIDE = 20;

function* randomFiles(
  { puzzle, budget: whole }: MutantRunner,
  random: Random,
  { size = Infinity, family }: HuntOptions,
): Generator<Level[], void> {
  const families = Object.keys(familiesOf(puzzle));
  const exact = typeof size === "number"
    ? {}
    : { rows: size[0], cols: size[1] };
  const limit = Math.min(
    Math.max(...[size].flat()),
    Math.max(...sideLimits(puzzle.format).most),
  );
  let turn = random.below(families.length);
  // A family is slow to give up on a size, so it is not asked for that again.
  let tooSmall = 0;
  const draw = (least: number, side: number): Level | undefined => {
    if (side <= tooSmall) return undefined;
    // A file of large maps has few cases, so the families take turns.
    const chosen = family ??
      (side >= LARGE_SIDE ? families[turn++ % families.length] : undefined);
    const shortest = Math.max(least, tooSmall + 1);
    const level = drawn(puzzle, random, whole, {
      sides: [shortest, side],
      family: chosen,
      ...exact,
    });
    if (!level && family && !whole.isSpent) tooSmall = shortest;
    return level;
  };
  for (let file = family ? 1 : 0, empty = 0; empty < SIDES.length; file++) {
    const side = Math.min(limit, SIDES[file % SIDES.length]);
    const cases = Math.max(
      FILE.cases,
      Math.floor(FILE.cells / (exact.rows ? limit : side) ** 2),
    );
    // Where maps are costly to draw and to solve, a file holds fewer.
    const budget = whole.part(puzzle.solve ? Infinity : EFFORT.medium);
    const levels = made(
      Math.min(cases, casesPerFile(puzzle.format)),
      budget,
      (i) =>
        draw(side === limit && i % 3 < 2 ? side : Math.ceil(side / 2), side),
    );
    empty = levels.length > 0 ? 0 : empty + 1;
    if (levels.length > 0) yield levels;
    if (whole.isSpent) return;
  }
  // Asked plainly, the generator says why it makes none.
  generate(puzzle, {
    family,
    rows: Math.min(limit, 12),
    cols: Math.min(limit, 12),
    ...exact,
  });
  throw new GenerateError(
    `no such ${puzzle.name} map was found: try another size or family`,
  );
}

/** Maps that separate the misreadings, and then those that show rare events. */
function* chosenMaps(runner: MutantRunner, random: Random): Generator<Level[]> {
  const { separating, eventful, cover } = probesOf(runner, random);
  yield [...separating, ...eventful];
  for (let round = 1; round < COVER_ROUNDS; round++) yield cover.extend(random);
}

/**
 * The files of `huntFiles`. They end when the runner's budget does, and no more
 * maps are chosen once the chooser's is spent.
 */
export function* stressFiles(
  runner: MutantRunner,
  { seed = 1, size, family }: HuntOptions,
  chooser: MutantRunner = runner,
): Generator<Level[], void> {
  const { puzzle } = runner;
  const least = Math.max(...sideLimits(puzzle.format).least);
  if (
    size !== undefined && !Array.isArray(size) &&
    !(typeof size === "number" && Number.isInteger(size) && size >= least)
  ) {
    throw new GenerateError(
      `size must be a whole number from ${least}, not ${size}`,
    );
  }
  // This refuses a bad seed or family, which would later pass for bad luck.
  requestOf(puzzle, { seed, family });
  const random = new Random(seed);
  const others = randomFiles(runner, random, { size, family });
  const next = (files: number): Level[][] =>
    made(files, runner.budget, () => others.next().value ?? undefined);
  const filesOf = (levels: Level[]): Level[][] =>
    inFiles(
      levels.filter(({ rows, cols, floors }) =>
        Math.max(rows / floors, cols) <= (size as number ?? Infinity)
      ),
      casesPerFile(puzzle.format),
    );
  if (family === undefined && !Array.isArray(size)) {
    yield* filesOf(sampleOf(puzzle));
    let sent = 0;
    for (const levels of chosenMaps(chooser, random)) {
      for (const file of filesOf(levels)) {
        yield file;
        if (++sent % CHOSEN_IN_A_ROW === 2) yield* next(1);
      }
      // More events take a while to find, so random maps have a turn first.
      for (const _ of SIDES) yield* next(1);
    }
  }
  yield* others;
}

/**
 * Endless judge files, each valid under `check`, in the order that finds a fault
 * soonest: the sample, maps that separate the known misreadings, and small maps
 * for each rare event, with large and random maps in between and afterwards.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, formatCases } from "fewest";
 * import { check, huntFiles } from "fewest/testing";
 *
 * const [sample, chosen] = huntFiles(dating, { seed: 5 });
 * assertEquals(formatCases(sample), dating.about?.sample);
 * assertEquals(check(dating, formatCases(chosen)), []);
 * ```
 */
export function huntFiles<Options = object>(
  puzzle: Puzzle<Options>,
  options?: NoInfer<Options> & HuntOptions,
): Generator<Level<Options>[]>;
export function huntFiles(
  puzzle: Puzzle,
  options: HuntOptions = {},
): Generator<Level[]> {
  const own = ["seed", "size", "family"];
  return stressFiles(
    new MutantRunner(puzzleFor("huntFiles", puzzle, options, own)),
    options,
  );
}

/** One file of a contest problem's tests. */
export interface ContestTest {
  /** A file stem, such as `03-rare-events`. Names sort in the tests' order. */
  readonly name: string;
  /** Whether contestants are shown it. */
  readonly sample: boolean;
  /** What it is for, as a sentence. */
  readonly description: string;
  /** Its cases. */
  readonly levels: readonly Level[];
  /** The names of misreadings that it is known to catch. */
  readonly catches: readonly string[];
}

/** Cases with one purpose, and how many of them a file may hold. */
export interface Group
  extends Pick<ContestTest, "name" | "description" | "levels"> {
  readonly perFile?: number;
}

const LARGE_PER_FILE = 6;
const MIDDLING = {
  cases: 200,
  bestOf: 2,
  sides: [[4, 9], [6, 14], [6, 14], [12, 30]],
} as const;

/** More maps, for mutants that are right on those so far with other variant. */
function forEveryVariant(
  runner: MutantRunner,
  chosen: readonly Level[],
  pool: readonly Level[],
): Level[] {
  const levels = [...chosen];
  const budget = runner.budget.part(EFFORT.medium);
  for (const mutant of runner.mutants.filter(showsAlone)) {
    const likely = chosen.filter((level) => runner.errs(mutant, level));
    for (const variant of likely.length > 0 ? runner.variants(mutant) : []) {
      const found = [...likely, ...levels, ...pool].find((level) =>
        !budget.isSpent && runner.errs(variant, level)
      );
      if (found && !levels.includes(found)) levels.push(found);
    }
  }
  return levels;
}

function smallGroups(runner: MutantRunner, random: Random): Group[] {
  const { separating, eventful, cover } = probesOf(runner, random);
  const budget = runner.budget.part(EFFORT.large);
  const middling = made(MIDDLING.cases, budget, (i) => {
    const sides = MIDDLING.sides[i % MIDDLING.sides.length];
    // One in five is taken as it comes, so that some have no solution.
    const tries = i % 5 === 0 || !runner.puzzle.solve ? 1 : MIDDLING.bestOf;
    return made(
      tries,
      budget,
      () => drawnQuickly(runner.puzzle, random, budget, sides),
    )
      .sort(byAnswer(runner))[0];
  });
  return [{
    name: "misreadings",
    description: "Small maps that each known misreading gets wrong",
    levels: forEveryVariant(runner, separating, middling.filter(isSmall)),
  }, {
    name: "rare-events",
    description: "Small maps, each with a rare combination of rule events",
    levels: [...eventful, ...cover.extend(random)],
  }, {
    name: "mixed",
    description: "Maps of middling size from every family",
    levels: middling,
  }];
}

function largeGroups(runner: MutantRunner, random: Random): Group[] {
  const byFamily = [...largeMaps(runner, random).values()];
  const all = byFamily.flat().sort(byAnswer(runner));
  const solvable = (level: Level): boolean => runner.truth(level) !== null;
  // Some misreadings, such as a small infinity, show only on a large map.
  const telling = runner.mutants.filter((mutant) => !needsSearch(mutant))
    .flatMap((mutant) => all.find((level) => runner.errs(mutant, level)) ?? []);
  const atLimits = mapsAtLimits(runner, all, random);
  const longest = [...all, ...atLimits].filter(solvable).sort(byAnswer(runner))
    .slice(0, 1);
  return [{
    name: "longest-answer",
    description: "The longest answer found on a map at the limits",
    levels: longest,
  }, {
    name: "limits",
    description: "Further maps at the limits",
    levels: atLimits,
    perFile: 2 * LARGE_PER_FILE,
  }, {
    name: "large",
    description: "Full-size maps from every family, most with a solution",
    levels: random.shuffled([
      ...telling,
      ...all.slice(0, 4),
      ...byFamily.flatMap((levels) => levels.filter(solvable).slice(0, 2)),
      ...random.shuffled(all.filter((level) => !solvable(level))).slice(0, 3),
    ]),
    perFile: LARGE_PER_FILE,
  }];
}

/**
 * The cases with the most states and, if others are far slower, those with the
 * longest moves. `full` has every case costly, however long a search then takes.
 */
export function costliestGroups(
  runner: MutantRunner,
  random: Random,
  full = false,
): Group[] {
  const [widest, longest] = costliestMaps(runner, random);
  if (!widest) return [];
  const winners = longest.steps > 2 * widest.steps
    ? { "most-states": widest, "longest-moves": longest }
    : { "most-states": widest };
  return Object.entries(winners).map(([name, winner]) => {
    const levels = costlyCases(winner, random, full);
    const moves = winner === widest ? "" : " and long moves";
    const description = `${count(levels.length, "case")}, up to ` +
      `${sizeName(winner.level)} with ${count(winner.states, "state")}${moves}`;
    return { name, description, levels };
  });
}

/**
 * The sample and the secret tests for a contest, chosen by what they catch. Each
 * is valid under `check`, no case comes twice, and a seed gives the same tests.
 *
 * @example
 * ```ts
 * import { assert } from "@std/assert";
 * import { dating } from "fewest";
 * import { contestTests } from "fewest/testing";
 *
 * const tests = contestTests(dating, { seed: 2 });
 * assert(tests.some(({ catches }) => catches.includes("may-wait")));
 * ```
 */
export function contestTests<Options = object>(
  puzzle: Puzzle<Options>,
  options?: NoInfer<Options> & { readonly seed?: number },
): ContestTest[];
export function contestTests(
  puzzle: Puzzle,
  options: { readonly seed?: number } = {},
): ContestTest[] {
  puzzle = puzzleFor("contestTests", puzzle, options, ["seed"]);
  const { seed = 1 } = options;
  checkNumber("seed", seed, WHOLE);
  const runner = new MutantRunner(puzzle);
  const random = new Random(seed);
  const given = sampleOf(puzzle);
  const sample = given.length > 0
    ? given
    : made(3, runner.budget, () =>
      drawn(puzzle, random, runner.budget, { sides: [3, 6] }));
  const groups: Group[] = [
    { name: "sample", description: "The statement's sample", levels: sample },
    ...smallGroups(runner, random),
    ...largeGroups(runner, random),
    ...costliestGroups(runner, random).map((file) => ({
      ...file,
      description: "The costliest searches",
    })),
  ];
  const isNew = newcomers();
  const files = groups.flatMap(({ levels, perFile = Infinity, ...about }) =>
    inFiles(
      levels.filter(isNew),
      Math.min(perFile, casesPerFile(puzzle.format)),
    )
      .map((levels) => ({ ...about, levels }))
  );
  const catches = catchesOf(runner, files.map(({ levels }) => levels));
  const digits = Math.max(2, String(files.length).length);
  return files.map(({ name, description, levels }, i) => {
    const size = sizeName(levels.toSorted(bySize).at(-1)!);
    return {
      name: `${String(i + 1).padStart(digits, "0")}-${name}`,
      sample: name === "sample",
      description: `${description}: ${
        count(levels.length, "case")
      }, up to ${size}.`,
      levels,
      catches: catches[i],
    };
  });
}

/** With more than a tiny effort, large maps are searched too. */
function fails(
  runner: MutantRunner,
  mutant: Mutant,
  file: readonly Level[],
  effort: number,
): boolean {
  const budget = runner.budget.part(effort);
  return file.some((level, index) => {
    const affordable = !budget.isSpent &&
      (isSmall(level) || effort > EFFORT.tiny);
    if (needsSearch(mutant) && !affordable) return false;
    const place = { level, file, index };
    const [text, right] = [mutant, FLAWLESS].map((one) =>
      runner.predicted(one, place)
    );
    return text !== undefined && right !== undefined && text !== right;
  });
}

/**
 * For each file, misreadings that it is known to catch. Searching every map in
 * every wrong way would take minutes, so a file may well catch more.
 */
function catchesOf(
  runner: MutantRunner,
  files: readonly (readonly Level[])[],
): string[][] {
  const catches = files.map((): string[] => []);
  for (const misreading of runner.catalogue) {
    const mutant = runner.mutants.find(({ misreadings }) =>
      misreadings[0] === misreading
    )!;
    const caught = files.map((file) =>
      fails(runner, mutant, file, EFFORT.tiny / 4)
    );
    if (!caught.includes(true)) {
      const first = files.findIndex((file) =>
        (misreading.limit ||
          file.every(isSmall) && isOwn(runner.puzzle, misreading)) &&
        fails(runner, mutant, file, EFFORT.small / 2)
      );
      caught[first] = true;
    }
    files.forEach((_, i) => caught[i] && catches[i].push(misreading.name));
  }
  return catches;
}
