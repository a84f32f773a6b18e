// Every map that a hunt, a contest's tests or a diagnosis starts from.
import { byCost } from "../engine/cost.ts";
import { sideLimits } from "../engine/legend.ts";
import { Random } from "../engine/random.ts";
import { EFFORT } from "../engine/search.ts";
import type { Level, Misreading, Puzzle } from "../engine/types.ts";
import { MapSketch } from "../format/sketch.ts";
import { fieldValues } from "../format/validity.ts";
import { Budget } from "../generate/budget.ts";
import { familiesOf } from "../generate/generate.ts";
import { neighbourOf, validLevel } from "../generate/mutate.ts";
import { AnswerKey } from "./answer_key.ts";
import { catalogueOf, formsOf } from "./catalogue.ts";
import { costliestMaps, type CostlyMap } from "./costliest.ts";
import { eventMaps } from "./events.ts";
import {
  firstTimeFilter,
  isSmall,
  limitsOf,
  MapSource,
  type Sides,
  validCases,
} from "./maps.ts";
import { Mutant } from "./mutant.ts";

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

/** A diagnosis opens with this many maps, or more where many separate misreadings. */
const OPENING_MAPS = 320;
const LARGEST = [Infinity, Infinity] as const;
/** Full-size maps are drawn until there are this many, or this many cells in all. */
const FULL_SIZE = { maps: 240, cells: 5_000_000 };
/**
 * How many maps are kept for each mutant, how many are tried on a general
 * misreading, which may well be harmless, and how many edits on a puzzle's own.
 */
const SEPARATING = { kept: 3, tried: 150, edits: 600 };

/** Versions of a map with one end in its first or last cell. */
function cornered(level: Level): Level[] {
  const last = level.cells.length - 1;
  return [level.start, level.goal].filter((end) => end >= 0)
    .flatMap((end) => [0, last].map((at) => MapSketch.of(level).swap(end, at)))
    .flatMap((sketch) => validLevel(sketch) ?? []);
}

/**
 * The maps for one puzzle and seed, with their answers and the mutants' too. Each kind
 * is drawn when it is first asked for, from a random stream of its own, and then kept.
 */
export class MapPool extends AnswerKey {
  readonly catalogue: readonly Misreading[] = catalogueOf(this.puzzle);
  readonly mutants: readonly Mutant[] = this.mutantsOf(this.catalogue);
  readonly flawless: Mutant = new Mutant(this);
  private readonly kept: Map<string, unknown> = new Map();

  constructor(puzzle: Puzzle, readonly seed = 1) {
    super(puzzle);
  }

  /** One for each form of each misreading. `number` fills in any limit. */
  mutantsOf(misreadings: readonly Misreading[], number?: number): Mutant[] {
    return misreadings.flatMap((one) => formsOf(one, number))
      .map((fault) => new Mutant(this, [fault]));
  }

  /** From now on, all drawing and searching stops once `isLate` returns true. */
  stopWhen(isLate?: () => boolean): this {
    this.budget = new Budget(isLate);
    return this;
  }

  /** A source whose random stream depends only on the seed and on what it is for. */
  source(purpose: string, budget: Budget = this.budget): MapSource {
    const random = new Random(this.seed, ...new TextEncoder().encode(purpose));
    return new MapSource(this.puzzle, random, budget);
  }

  get small(): SmallMaps {
    return this.once("small", (later) => {
      const rounds = eventMaps(later);
      const eventful = rounds.next().value;
      const budget = this.budget.part(EFFORT.large);
      const source = new MapSource(this.puzzle, new Random(this.seed), budget);
      const random = source.part(EFFORT.medium).drawMany(100, [5, 11]);
      const separating = this.separating([...eventful, ...random], source);
      const isNew = firstTimeFilter();
      return {
        separating: separating.filter(isNew),
        eventful: eventful.filter(isNew),
        random: random.filter(isNew),
        moreEventful: () => rounds.next().value,
      };
    });
  }

  /** The first maps that a diagnosis asks about: small ones, and edits of those. */
  get opening(): Level[] {
    const { separating, eventful, random } = this.small;
    return this.once("opening", ({ budget, random: stream }) => {
      const chosen = [...separating, ...eventful.slice(0, 200)];
      const edit = (): Level | undefined =>
        neighbourOf(stream.pick(chosen), stream);
      const edits = budget.collect(chosen.length && 3 * OPENING_MAPS, edit);
      const length = Math.max(OPENING_MAPS, chosen.length + random.length / 2);
      const all = [...chosen, ...random, ...edits];
      return all.filter(firstTimeFilter()).slice(0, length);
    });
  }

  /** The small random maps, and a hundred of middling size. */
  get mixed(): Level[] {
    const { random: small } = this.small;
    return this.once("mixed", (source) => {
      // With a tuned solver it is cheap to draw more, and keep the longer answers.
      const count = this.puzzle.solve ? 100 : 50;
      const larger = ([[6, 14], [12, 30]] as const)
        .map((sides) => source.part(EFFORT.large / 2).drawMany(count, sides))
        .flatMap((maps) => this.longestFirst(maps).slice(0, 50));
      return source.random.shuffled([...small, ...larger]);
    });
  }

  /** A few maps with long answers, on which even a slow program is quick enough. */
  get long(): Level[] {
    return this.once("long", (source) => {
      const effort = this.puzzle.solve ? EFFORT.medium : EFFORT.small;
      const maps = source.part(effort).drawMany(40, [40, 64]);
      return this.longestFirst(maps).slice(0, 3);
    });
  }

  /** For a file of one large map, a few smaller maps with long answers. */
  windingBelow([level, second]: readonly Level[]): Level[] {
    if (second || isSmall(level)) return [];
    const side = Math.floor(Math.sqrt(level.cells.length));
    const maps = this.source("winding", new Budget().part(EFFORT.medium))
      .drawMany(100, [Math.floor(side / 2), side - 1]);
    return this.longestFirst(maps)
      .filter(({ cells }) => cells.length < level.cells.length).slice(0, 5);
  }

  /** For each family, maps of the largest size, the longest answer first. */
  get fullSize(): Level[][] {
    return this.once("full size", (source) => {
      const { puzzle, random, budget } = source;
      const families = Object.keys(familiesOf(puzzle))
        .map((family) => ({ family, maps: [] as Level[], longest: 0 }));
      const [rows, cols] = sideLimits(puzzle.format).most;
      const fitting = Math.min(FULL_SIZE.maps, FULL_SIZE.cells / (rows * cols));
      // Without a tuned solver, each map costs a search or several to draw.
      const draws = Math.max(families.length, puzzle.solve ? fitting : 0);
      for (let draw = 0; draw < draws + 2 && !budget.isSpent; draw++) {
        // The families take turns, and the last draws go to the two with the longest answers.
        const contenders = draw < Math.max(families.length, draws * 0.7)
          ? families
          : families.toSorted((a, b) => b.longest - a.longest).slice(0, 2);
        const chosen = contenders[draw % contenders.length];
        const high = limitsOf(puzzle).filter(() => random.chance(0.5))
          .map(({ limits, optionsFor }) => optionsFor(limits[1]));
        const options = Object.assign({ family: chosen.family }, ...high);
        const level = source.draw(LARGEST, options);
        if (!level) continue;
        chosen.maps.push(level);
        const answer = Number(this.truth(level) ?? 0);
        chosen.longest = Math.max(chosen.longest, answer);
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
    return this.once("at limits", (source) => {
      const { puzzle, budget } = source;
      const full = [...large, ...large.slice(0, 2).flatMap(cornered)];
      const [least] = sideLimits(puzzle.format).least;
      // A puzzle's pieces may need more room than its least size has.
      const groups: Level[][] = [[]];
      for (let more = 0; more < 4 && groups[0].length === 0; more++) {
        groups[0] = source.drawMany(12, [least, least + more]);
      }
      for (const { name, limits, isSide, optionsFor } of limitsOf(puzzle)) {
        for (const value of limits) {
          const options = optionsFor(value);
          const isSlow = !puzzle.solve || isSide && value > 100;
          const tries = Object.keys(options).length === 0 ? 0 : isSlow ? 3 : 12;
          const draw = (sides: Sides): Level[] =>
            budget.collect(tries, () => source.draw(sides, options));
          const isThin = isSide && value === limits[0];
          for (const maps of [draw([2, 12]), isThin ? draw(LARGEST) : full]) {
            groups.push(maps.filter((one) => fieldValues(one)[name] === value));
          }
        }
      }
      return groups.flatMap((maps) => this.longestFirst(maps).slice(0, 1));
    });
  }

  /** The map with the most states and the one with the most steps, if any is found. */
  get costliest(): CostlyMap[] {
    return this.once("costliest", costliestMaps);
  }

  /** The maps that are not too large to solve, longest answer first. Those with no solution are last. */
  longestFirst(levels: readonly Level[]): Level[] {
    return levels.filter((level) => this.truth(level) !== undefined)
      .sort((a, b) => byCost(this.truth(b) ?? -1, this.truth(a) ?? -1));
  }

  /**
   * Draws a kind of map once. Maps that the deadline cut short are not kept, so a
   * later call draws them in full.
   */
  private once<Maps>(kind: string, draw: (source: MapSource) => Maps): Maps {
    const maps = this.kept.get(kind) as Maps ?? draw(this.source(kind));
    if (!this.budget.isSpent) this.kept.set(kind, maps);
    return maps;
  }

  /**
   * A few maps that each mutant gets wrong. The puzzle's own misreadings get the
   * budget first.
   */
  private separating(maps: readonly Level[], source: MapSource): Level[] {
    const { puzzle, random, budget } = source;
    const shuffled = random.shuffled(maps);
    const chosen = new Set(
      puzzle.misreadings?.flatMap(({ witness }) => validCases(puzzle, witness)),
    );
    for (const mutant of this.mutants.filter((one) => one.showsAlone)) {
      const own = mutant.generalFaults === 0;
      const errs = (level: Level): boolean => mutant.errs(level);
      // Maps that are chosen already come first, so that few are needed.
      const candidates = [...new Set([...chosen, ...shuffled])]
        .slice(0, own ? Infinity : SEPARATING.tried);
      const found = budget.first(SEPARATING.kept, candidates, errs);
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
