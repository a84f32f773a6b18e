// Selects judge files from a pool of maps: for `stress`, in the order that finds a
// fault soonest, and for a contest, by what they catch.
import { puzzleFor } from "../engine/define.ts";
import { sideLimits } from "../engine/legend.ts";
import { sizeName } from "../engine/level.ts";
import { EFFORT } from "../engine/search.ts";
import { count, groupBy } from "../engine/text.ts";
import type {
  JudgeLimits,
  Level,
  Puzzle,
  RuleOptions,
} from "../engine/types.ts";
import type { Budget } from "../generate/budget.ts";
import {
  checkNumber,
  GenerateError,
  requestOf,
  WHOLE,
} from "../generate/draw.ts";
import { familiesOf, generate, generateMany } from "../generate/generate.ts";
import { sealed, walledAt } from "./costliest.ts";
import {
  bySize,
  casesPerFile,
  firstTimeFilter,
  isSmall,
  sampleOf,
} from "./maps.ts";
import { firstOfEach, type Mutant } from "./mutant.ts";
import { MapPool } from "./pool.ts";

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
/** A random file has about this many cells in all. */
const CELLS_PER_FILE = 40_000;
/** A file of large maps holds this many cases. */
const FEW_CASES = 6;
/** How many times a hunt searches for maps with rare events. */
const EVENT_ROUNDS = 4;

/** Splits cases into files of the statement's most cases, or of fewer. */
function inFiles(cases: readonly Level[], most = Infinity): Level[][] {
  if (cases.length === 0) return [];
  const room = Math.min(most, casesPerFile(cases[0].puzzle.format));
  return [...groupBy(cases, (_, i) => Math.floor(i / room)).values()];
}

/** Endless files of random maps. They are used once, so the pool does not keep them. */
function* randomFiles(
  pool: MapPool,
  { size = Infinity, family }: HuntOptions,
  whole: Budget,
): Generator<Level[], void> {
  const source = pool.source("random files", whole);
  const { puzzle, random } = source;
  const families = Object.keys(familiesOf(puzzle));
  const [rows, cols] = typeof size === "number" ? [] : size;
  const exact = rows === undefined ? {} : { rows, cols };
  const longest = Math.max(...sideLimits(puzzle.format).most);
  const limit = Math.min(longest, Math.max(...[size].flat()));
  let turn = random.below(families.length);
  // A family is slow to give up on a size, so it is not asked for that again.
  let tooSmall = 0;
  for (let file = family ? 1 : 0, empty = 0; empty < SIDES.length; file++) {
    const side = Math.min(limit, SIDES[file % SIDES.length]);
    const cells = (rows ? limit : side) ** 2;
    const fitting = Math.max(FEW_CASES, Math.floor(CELLS_PER_FILE / cells));
    const cases = Math.min(fitting, casesPerFile(puzzle.format));
    // Where maps are costly to draw and to solve, a file holds fewer.
    const budget = whole.part(puzzle.solve ? Infinity : EFFORT.medium);
    const levels = budget.collect(cases, (i) => {
      if (side <= tooSmall) return undefined;
      const isFull = side === limit && i % 3 < 2;
      const least = Math.max(isFull ? side : Math.ceil(side / 2), tooSmall + 1);
      // A file of large maps has few cases, so the families take turns.
      const next = side >= 20 ? families[turn++ % families.length] : undefined;
      const options = { family: family ?? next, ...exact };
      const level = source.draw([least, side], options);
      if (!level && family && !whole.isSpent) tooSmall = least;
      return level;
    });
    empty = levels.length > 0 ? 0 : empty + 1;
    if (levels.length > 0) yield levels;
    if (whole.isSpent) return;
  }
  // No size gave a map. A direct call to the generator throws an error that says why.
  const side = Math.min(limit, 12);
  generate(puzzle, { family, rows: side, cols: side, ...exact });
  throw new GenerateError(
    `no such ${puzzle.name} map was found: try another size or family`,
  );
}

/**
 * The files of `huntFiles`. They end when `budget` is spent. The pool's own budget
 * limits only the search for maps that separate misreadings or show rare events.
 */
export function* stressFiles(
  pool: MapPool,
  { size, family }: HuntOptions,
  budget: Budget = pool.budget,
): Generator<Level[], void> {
  const { puzzle, seed } = pool;
  const least = Math.max(...sideLimits(puzzle.format).least);
  if (!Array.isArray(size)) checkNumber("size", size, { ...WHOLE, least });
  // This refuses a bad seed or family, which would later pass for bad luck.
  requestOf(puzzle, { seed, family });
  const others = randomFiles(pool, { size, family }, budget);
  const nextOther = (): Level[][] =>
    budget.collect(1, () => others.next().value ?? undefined);
  if (family === undefined && typeof size !== "object") {
    const fits = ({ rows, cols, floors }: Level): boolean =>
      Math.max(rows / floors, cols) <= (size ?? Infinity);
    yield* inFiles(sampleOf(puzzle).filter(fits));
    const { separating, eventful, moreEventful } = pool.small;
    for (let round = 0, sent = 0; round < EVENT_ROUNDS; round++) {
      const maps = round > 0 ? moreEventful() : [...separating, ...eventful];
      for (const file of inFiles(maps.filter(fits))) {
        yield file;
        // A full-size file comes early, and then a random file after every fourth.
        if (++sent % 4 === 2) yield* nextOther();
      }
      // More events take a while to find, so random maps have a turn first.
      for (const _ of SIDES) yield* nextOther();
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
  options?: RuleOptions<Options> & HuntOptions,
): Generator<Level<Options>[]>;
export function huntFiles(
  puzzle: Puzzle,
  options: HuntOptions = {},
): Generator<Level[]> {
  puzzle = puzzleFor("huntFiles", puzzle, options, ["seed", "size", "family"]);
  return stressFiles(new MapPool(puzzle, options.seed), options);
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

/** What each of a contest's files is for, by its name. */
const PURPOSES: Readonly<Record<string, string>> = {
  sample: "The statement's sample",
  misreadings: "Small maps that each known misreading gets wrong",
  "rare-events": "Small maps, each with a rare combination of rule events",
  mixed: "Maps of middling size from every family",
  "longest-answer": "The longest answer found on a map at the limits",
  limits: "Further maps at the limits",
  large: "Full-size maps from every family, most with a solution",
  "most-states": "The costliest searches",
  "longest-moves": "The costliest searches",
};

/** Cases on which to measure a program. */
export interface Workload {
  readonly description: string;
  readonly levels: readonly Level[];
}

/**
 * The separating maps, and more for each other order of moves or variant of the
 * search in which a misreading would get all of those right.
 */
function misreadingMaps(pool: MapPool): Level[] {
  const { separating } = pool.small;
  const others = pool.mixed.filter(isSmall);
  const levels = new Set(separating);
  const budget = pool.budget.part(EFFORT.medium);
  for (const mutant of pool.mutants.filter((one) => one.showsAlone)) {
    const likely = separating.filter((level) => mutant.errs(level));
    for (const variant of likely.length > 0 ? mutant.variants : []) {
      const maps = [...likely, ...levels, ...others];
      const [found] = budget.first(1, maps, (level) => variant.errs(level));
      if (found) levels.add(found);
    }
  }
  return [...levels];
}

/** The longest answers of all and of each family, and a few maps with none. */
function largeMaps(pool: MapPool): Level[] {
  const { fullSize } = pool;
  const random = pool.source("large").random;
  const all = pool.longestFirst(fullSize.flat());
  const solvable = (level: Level): boolean => pool.truth(level) !== null;
  return random.shuffled([
    // Some misreadings, such as a small infinity, show only on a large map.
    ...pool.mutants.filter((mutant) => !mutant.needsSearch)
      .flatMap((mutant) => all.find((level) => mutant.errs(level)) ?? []),
    ...all.slice(0, 4),
    ...fullSize.flatMap((levels) => levels.filter(solvable).slice(0, 2)),
    ...random.shuffled(all.filter((level) => !solvable(level))).slice(0, 3),
  ]);
}

/** How many cases a costly file has, if the statement does not limit them. */
const COSTLY_CASES = { full: 50, contest: 8 };
/** How many cells a textbook search in C++ passes over in a second. */
const STEPS_IN_A_SECOND = 150_000_000;

/**
 * A file of the maps with the most states and, if other maps are far slower, a file
 * of those with the longest moves. Each has the statement's most cases. With `full`
 * all are costly, and otherwise only as many as C++ can answer in a second.
 */
export function costlyFiles(pool: MapPool, full = false): Workload[] {
  const { puzzle, puzzle: { format: { maxCases } }, costliest } = pool;
  const random = pool.source("costly files").random;
  const most = maxCases ?? COSTLY_CASES[full ? "full" : "contest"];
  const winners = costliest.filter(({ steps }, i) =>
    i === 0 || steps > 2 * costliest[0].steps
  );
  return winners.map((map, rank) => {
    const { level, states, steps, isEstimate, others = [] } = map;
    const costly = Math.ceil(Math.min(
      most,
      // Steps in a straight line are cheaper than they count, so a quarter always stays.
      full ? most : Math.max(most / 4, STEPS_IN_A_SECOND / steps),
      // Without a tuned solver, a file must stay one that we can answer quickly.
      puzzle.solve ? Infinity : Math.max(FEW_CASES / 2, EFFORT.large / states),
    ));
    const closed = sealed(level);
    const small = generateMany(puzzle, { seed: random.below(2 ** 32) });
    const levels = Array.from({ length: maxCases ?? costly }, (_, i): Level => {
      if (i >= costly) return small.next().value;
      // On a small map one wall may change the cost, so the next costliest are used.
      if (others[i - 2]) return i % 2 ? others[i - 2] : sealed(others[i - 2]);
      // Some goals stay open, so that the answers are not all alike.
      const original = i % 4 === 1 ? level : closed;
      if (i < (closed === level ? 1 : 2)) return original;
      // One more wall makes another case that costs about the same.
      for (let tries = 0; tries < 20; tries++) {
        const varied = walledAt(original, [random.below(level.cells.length)]);
        if (varied) return varied;
      }
      return original;
    });
    const description =
      `On a costly file of ${count(levels.length, "case")}, ` +
      `up to ${sizeName(level)}` +
      (isEstimate ? "" : ` with ${count(states, "state")}`) +
      (rank ? " and long moves" : "");
    return { description, levels };
  });
}

/**
 * What a problem package, and so `judge`, allows a program for one test. Files
 * of a million cells can take a textbook search that whole second, and get ten.
 */
export function packageLimits({ format, judge }: Puzzle): JudgeLimits {
  const [rows, cols] = sideLimits(format).most;
  const cells = rows * cols * (format.maxCases ?? COSTLY_CASES.contest);
  const seconds = Math.max(cells >= 1_000_000 ? 10 : 5, judge?.seconds ?? 0);
  return { seconds, megabytes: 256 };
}

/** The files of `contestTests`, without the work of finding what each catches. */
export function contestFiles(pool: MapPool): Omit<ContestTest, "catches">[] {
  const { small, atLimits } = pool;
  const sample = sampleOf(pool.puzzle);
  const [widest, slowest] = costlyFiles(pool);
  const selections: Record<string, readonly Level[]> = {
    sample: sample[0] ? sample : pool.source("sample").drawMany(3, [3, 6]),
    misreadings: misreadingMaps(pool),
    "rare-events": [...small.eventful, ...small.moreEventful()],
    mixed: pool.mixed,
    "longest-answer": pool.longestFirst([...pool.fullSize.flat(), ...atLimits])
      .slice(0, 1).filter((level) => pool.truth(level) !== null),
    limits: atLimits,
    large: largeMaps(pool),
    "most-states": widest?.levels ?? [],
    "longest-moves": slowest?.levels ?? [],
  };
  const isNew = firstTimeFilter();
  const files = Object.entries(selections).flatMap(([name, levels]) => {
    const most = { limits: 2 * FEW_CASES, large: FEW_CASES }[name];
    const parts = inFiles(levels.filter(isNew), most);
    return parts.map((levels) => ({ name, levels }));
  });
  const digits = Math.max(2, String(files.length).length);
  return files.map(({ name, levels }, i) => ({
    name: `${String(i + 1).padStart(digits, "0")}-${name}`,
    sample: name === "sample",
    description: `${PURPOSES[name]}: ${count(levels.length, "case")}, ` +
      `up to ${sizeName(levels.toSorted(bySize).at(-1)!)}.`,
    levels,
  }));
}

/**
 * The tests that a mutant is known to get wrong. Searching every map in every
 * wrong way would take minutes, so there may well be more.
 */
function testsCatching<Test extends ContestTest>(
  pool: MapPool,
  mutant: Mutant,
  tests: readonly Test[],
): Test[] {
  const fails = ({ levels: file }: Test, isThorough = false): boolean => {
    const effort = isThorough ? EFFORT.small / 2 : EFFORT.tiny / 4;
    const budget = pool.budget.part(effort);
    return file.some((level, index) => {
      const affordable = !budget.isSpent && (isSmall(level) || isThorough);
      if (mutant.needsSearch && !affordable) return false;
      const said = pool.flawless.says({ level, file, index });
      const text = mutant.says({ level, file, index });
      return said !== undefined && text !== undefined && text !== said;
    });
  };
  const found = tests.filter((test) => fails(test));
  if (found.length > 0) return found;
  const isWorthMore = ({ levels }: Test): boolean =>
    !!mutant.parts.limit || mutant.generalFaults === 0 && levels.every(isSmall);
  const first = tests.find((test) => isWorthMore(test) && fails(test, true));
  return first ? [first] : [];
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
  options: RuleOptions<Options> & { readonly seed?: number } = {},
): ContestTest[] {
  const chosen = puzzleFor("contestTests", puzzle, options, ["seed"]);
  checkNumber("seed", options.seed, WHOLE);
  const pool = new MapPool(chosen, options.seed);
  const tests = contestFiles(pool)
    .map((file) => ({ ...file, catches: [] as string[] }));
  for (const mutant of firstOfEach(pool.mutants)) {
    for (const { catches } of testsCatching(pool, mutant, tests)) {
      catches.push(mutant.name);
    }
  }
  return tests;
}
