// Every map that a hunt, a contest's tests or a diagnosis starts from.
import { sideLimits } from "../engine/legend.ts";
import { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { MapSketch } from "../format/sketch.ts";
import { fieldValue } from "../format/write.ts";
import { Budget } from "../generate/budget.ts";
import { familiesOf } from "../generate/generate.ts";
import { neighbourOf, validLevel } from "../generate/mutate.ts";
import { costliestMaps, type CostlyMap } from "./costliest.ts";
import { eventMaps } from "./events.ts";
import {
  collect,
  firstPassing,
  firstTimeFilter,
  limitsOf,
  type MapOptions,
  randomMap,
  randomMaps,
  sampleOf,
  validCases,
} from "./maps.ts";
import { isOwn, type Mutant } from "./mutant.ts";
import { MutantRunner } from "./runner.ts";

/** Maps that are small enough to run every mutant on. No map is in two lists. */
interface SmallMaps {
  /** For each form of each misreading, a few that it gets wrong. */
  readonly separating: readonly Level[];
  /** One for each rare event. These are the same for every seed. */
  readonly eventful: readonly Level[];
  readonly random: readonly Level[];
  /** Each call searches on, and gives maps for the events that were not seen before. */
  moreEventful(): Level[];
}

/** How many random maps are drawn of each size, and the range of their sides. */
const RANDOM_MAPS = {
  small: { count: 100, sides: [5, 11] },
  medium: { count: 50, sides: [6, 14] },
  large: { count: 50, sides: [12, 30] },
} as const;
const OPENING_MAPS = 320;
/** Full-size maps are drawn until there are this many, or this many cells in all. */
const FULL_SIZE = { maps: 240, cells: 5_000_000 };
/**
 * How many maps are kept for each mutant, how many are tried on a general
 * misreading, which may well be harmless, and how many edits on a puzzle's own.
 */
const SEPARATING = { kept: 3, tried: 150, edits: 600 };

/** Whether small maps, each alone in its file, can show the mutant's fault. */
export function showsAlone({ misreadings, mutations }: Mutant): boolean {
  return !misreadings.some(({ limit }) => limit) &&
    !mutations.some(({ file, noSolution }) => file || noSolution);
}

/** Versions of a map with one end in its first or last cell. */
function cornered(level: Level): Level[] {
  const last = level.cells.length - 1;
  return [level.start, level.goal].filter((end) => end >= 0)
    .flatMap((end) =>
      [0, last].map((corner) => MapSketch.of(level).swap(end, corner))
    )
    .flatMap((sketch) => validLevel(sketch) ?? []);
}

/**
 * The maps for one puzzle and seed. Each kind is drawn when it is first asked
 * for, from a random stream of its own, and then kept.
 */
export class MapPool {
  readonly puzzle: Puzzle;
  readonly seed: number;
  readonly runner: MutantRunner;
  private readonly kept: Map<string, unknown> = new Map();
  /** The stream of the small maps, and then of their neighbours. */
  private readonly random: Random;

  constructor(puzzle: Puzzle, seed = 1) {
    this.puzzle = puzzle;
    this.seed = seed;
    this.runner = new MutantRunner(puzzle);
    this.random = new Random(seed);
  }

  get budget(): Budget {
    return this.runner.budget;
  }

  /** From now on, all drawing and searching stops once `isLate` returns true. */
  stopWhen(isLate?: () => boolean): this {
    this.runner.budget = new Budget(isLate);
    return this;
  }

  /** A random stream that depends only on the seed and on what it is for. */
  stream(purpose: string): Random {
    return new Random(this.seed, ...new TextEncoder().encode(purpose));
  }

  /** The statement's sample or, if there is none, three small maps. */
  get sample(): Level[] {
    return this.once("sample", (random) => {
      const given = sampleOf(this.puzzle);
      return given.length > 0
        ? given
        : randomMaps(this.puzzle, random, this.budget, {
          count: 3,
          sides: [3, 6],
        });
    });
  }

  get small(): SmallMaps {
    return this.once("small", (later) => {
      const { puzzle } = this;
      const rounds = eventMaps(puzzle, this.budget, later);
      const eventful = rounds.next().value;
      const budget = this.budget.part(EFFORT.large);
      const random = randomMaps(
        puzzle,
        this.random,
        budget.part(EFFORT.medium),
        RANDOM_MAPS.small,
      );
      const separating = this.separating([...eventful, ...random], budget);
      const isNew = firstTimeFilter();
      return {
        separating: separating.filter(isNew),
        eventful: eventful.filter(isNew),
        random: random.filter(isNew),
        moreEventful: () => rounds.next().value,
      };
    });
  }

  /** The first maps that a diagnosis asks about: about 300 small ones. */
  get opening(): Level[] {
    const { separating, eventful, random } = this.small;
    return this.once("opening", () => {
      const chosen = [...separating, ...eventful.slice(0, 200)];
      const neighbours = collect(
        chosen.length && 3 * OPENING_MAPS,
        this.budget,
        () => neighbourOf(this.random.pick(chosen), this.random),
      );
      const length = Math.max(OPENING_MAPS, chosen.length + random.length / 2);
      return [...chosen, ...random, ...neighbours].filter(firstTimeFilter())
        .slice(0, length);
    });
  }

  /** Random maps of every size that is well short of the statement's limits. */
  get mixed(): Level[] {
    const small = this.small.random;
    return this.once("mixed", (random) => {
      const { puzzle } = this;
      // With a tuned solver it is cheap to draw more, and keep the longer answers.
      const surplus = puzzle.solve ? 2 : 1;
      const larger = [RANDOM_MAPS.medium, RANDOM_MAPS.large].flatMap(
        ({ count, sides }) => {
          const budget = this.budget.part(EFFORT.large / 2);
          const maps = randomMaps(puzzle, random, budget, {
            count: surplus * count,
            sides,
          });
          // One in five is taken as it comes, so that some have no solution.
          return [...maps.splice(0, count / 5), ...this.longestFirst(maps)]
            .slice(0, count);
        },
      );
      return random.shuffled([...small, ...larger]);
    });
  }

  /** For each family, maps of the largest size, the longest answer first. */
  get fullSize(): Level[][] {
    return this.once("full size", (random) => {
      const { puzzle, runner, budget } = this;
      const families = Object.keys(familiesOf(puzzle))
        .map((family) => ({ family, maps: [] as Level[], longest: 0 }));
      const [rows, cols] = sideLimits(puzzle.format).most;
      // Without a tuned solver, each map costs a search or several to draw.
      const affordable = puzzle.solve
        ? Math.min(FULL_SIZE.maps, FULL_SIZE.cells / (rows * cols))
        : 0;
      const draws = Math.max(families.length, affordable);
      for (let draw = 0; draw < draws + 2 && !budget.isSpent; draw++) {
        // The families take turns, and the last draws go to the two with the longest answers.
        const contenders = draw < Math.max(families.length, draws * 0.7)
          ? families
          : families.toSorted((a, b) => b.longest - a.longest).slice(0, 2);
        const chosen = contenders[draw % contenders.length];
        const high = limitsOf(puzzle).filter(() => random.chance(0.5))
          .map(({ field, optionsFor }) => optionsFor(field.limits[1]));
        const level = randomMap(puzzle, random, budget, {
          ...Object.assign({}, ...high),
          sides: [Infinity, Infinity],
          family: chosen.family,
        });
        if (!level) continue;
        chosen.maps.push(level);
        chosen.longest = Math.max(chosen.longest, runner.truth(level) ?? 0);
      }
      return families.map(({ maps }) => this.longestFirst(maps));
    });
  }

  /**
   * The smallest map and, for the least and the most of each limit, a map that has
   * it where the other sizes are small and one where they are full.
   */
  get atLimits(): Level[] {
    const large = this.longestFirst(this.fullSize.flat());
    return this.once("at limits", (random) => {
      const { puzzle, budget } = this;
      const full = [...large, ...large.slice(0, 2).flatMap(cornered)];
      const draw = (options: MapOptions, isSlow = false): Level[] =>
        collect(
          isSlow ? 3 : 12,
          budget,
          () => randomMap(puzzle, random, budget, options),
        );
      const [least] = sideLimits(puzzle.format).least;
      let tiniest: Level[] = [];
      for (let more = 0; more < 4 && tiniest.length === 0; more++) {
        tiniest = draw({ sides: [least, least + more] });
      }
      const others = limitsOf(puzzle).flatMap(({ field, isSide, optionsFor }) =>
        field.limits.flatMap((value) => {
          const options = optionsFor(value);
          const isSlow = !puzzle.solve || isSide && value > 100;
          const isThin = isSide && value === field.limits[0];
          return [
            Object.keys(options).length > 0
              ? draw({ sides: [2, 12], ...options }, isSlow)
              : [],
            isThin
              ? draw({ sides: [Infinity, Infinity], ...options }, isSlow)
              : full,
          ].map((maps) =>
            maps.filter((level) => fieldValue(level, field) === value)
          );
        })
      );
      return [tiniest, ...others].flatMap((maps) =>
        this.longestFirst(maps).slice(0, 1)
      );
    });
  }

  /** The map with the most states and the one with the most steps, if any is found. */
  get costliest(): CostlyMap[] {
    return this.once(
      "costliest",
      (random) => costliestMaps(this.puzzle, random, this.budget),
    );
  }

  /** The maps that can be solved, by their answers. Those with no solution are last. */
  longestFirst(levels: readonly Level[]): Level[] {
    const { runner } = this;
    return levels.filter((level) => runner.truth(level) !== undefined)
      .sort((a, b) => (runner.truth(b) ?? -1) - (runner.truth(a) ?? -1));
  }

  /** What the clock cut short is not kept, so a later caller gets a whole one. */
  private once<Maps>(kind: string, draw: (random: Random) => Maps): Maps {
    const maps = this.kept.get(kind) as Maps ?? draw(this.stream(kind));
    if (!this.budget.isSpent) this.kept.set(kind, maps);
    return maps;
  }

  /** A puzzle's own misreadings come first, so a short budget goes to them. */
  private separating(maps: readonly Level[], budget: Budget): Level[] {
    const { puzzle, runner, random } = this;
    const shuffled = random.shuffled(maps);
    const chosen = new Set(
      puzzle.misreadings?.flatMap(({ witness }) => validCases(puzzle, witness)),
    );
    for (const mutant of runner.mutants.filter(showsAlone)) {
      const own = isOwn(puzzle, mutant.misreadings[0]);
      const errs = (level: Level): boolean => runner.errs(mutant, level);
      // Maps that are chosen already come first, so that few are needed.
      const candidates = [...new Set([...chosen, ...shuffled])]
        .slice(0, own ? Infinity : SEPARATING.tried);
      const found = firstPassing(candidates, SEPARATING.kept, budget, errs);
      const edits = own && maps.length > 0 ? SEPARATING.edits : 0;
      for (let i = 0; i < edits && found.length === 0 && !budget.isSpent; i++) {
        const level = neighbourOf(random.pick(shuffled), random);
        if (level && errs(level)) found.push(level);
      }
      for (const level of found) chosen.add(level);
    }
    return [...chosen];
  }
}
