// Small maps that show up faults, known or not.
import { fieldOf, isSetting, sideLimits } from "../engine/legend.ts";
import { Random } from "../engine/random.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { MapSketch } from "../format/sketch.ts";
import { EFFORT } from "../engine/search.ts";
import type { Budget } from "../generate/budget.ts";
import { lawful, neighbourOf } from "../generate/mutate.ts";
import { eventsOf } from "./events.ts";
import { drawnQuickly, made, newcomers, passing, witnessesOf } from "./maps.ts";
import { isOwn, type Mutant } from "./mutant.ts";
import type { MutantRunner } from "./runner.ts";

export interface Probes {
  /** For each form of each misreading, a few that it gets wrong. */
  readonly separating: readonly Level[];
  /** One for each rare event. These are the same for every seed. */
  readonly eventful: readonly Level[];
  /** Generated ones, a little larger. */
  readonly ordinary: readonly Level[];
  /** For more events. */
  readonly cover: EventCover;
}

const ORDINARY = { maps: 100, sides: [5, 11] } as const;
const SEPARATORS_EACH = 3;
/** How many maps to try on a general misreading, which may well be harmless. */
const TRIES = { general: 150, edits: 600 };

/** Whether small maps, one by one, can show the mutant's fault. */
export function showsAlone({ misreadings, mutations }: Mutant): boolean {
  return !misreadings.some(({ limit }) => limit) &&
    !mutations.some(({ file, noSolution }) => file || noSolution);
}

export function probesOf(runner: MutantRunner, random: Random): Probes {
  const { puzzle } = runner;
  const cover = new EventCover(puzzle, runner.budget);
  const eventful = cover.extend(new Random(0));
  // A puzzle's own misreadings come first, and so are the last to go short.
  const budget = runner.budget.part(EFFORT.large);
  const ordinary = made(
    ORDINARY.maps,
    budget.part(EFFORT.medium),
    () => drawnQuickly(puzzle, random, budget, ORDINARY.sides),
  );
  const pool = random.shuffled([...eventful, ...ordinary]);
  const separating = new Set(witnessesOf(puzzle));
  for (const mutant of runner.mutants.filter(showsAlone)) {
    const own = isOwn(puzzle, mutant.misreadings[0]);
    const errs = (level: Level | undefined): boolean =>
      !!level && runner.errs(mutant, level);
    // Maps that are chosen already come first, so that few are needed.
    const candidates = [...new Set([...separating, ...pool])]
      .slice(0, own ? Infinity : TRIES.general);
    const found = passing(candidates, SEPARATORS_EACH, budget, errs);
    for (let i = 0; own && found.length === 0 && i < TRIES.edits; i++) {
      if (budget.isSpent || pool.length === 0) break;
      const level = neighbourOf(random.pick(pool), random);
      if (errs(level)) found.push(level!);
    }
    for (const level of found) separating.add(level);
  }
  const isNew = newcomers();
  return {
    separating: [...separating].filter(isNew),
    eventful: eventful.filter(isNew),
    ordinary: ordinary.filter(isNew),
    cover,
  };
}

/** The smallest map known to show an event, and how many maps have shown it. */
interface Sighting {
  level: Level;
  names: ReadonlySet<string>;
  times: number;
}

/** A size is gone through in full if it can be filled in this few ways. */
const MOST_FILLINGS = 1000;
/** Naming the events of a move takes as long as searching this many states. */
const STATES_PER_MOVE = 10;
/** Making a map costs as much as so many moves, and one that is too large more. */
const MOVES_PER_MAP = { made: 12, tooLarge: 100 };
const DRAWN = { maps: 60, share: 0.01, sides: [2, 7] } as const;
const MOST_CELLS = 100;
/** Of this many events, the one seen least has its map edited next. */
const CONTENDERS = 6;

/** Every map of the smallest sizes, at the least settings. */
function* tiniest(puzzle: Puzzle): Generator<Level> {
  const { legend, header } = puzzle.format;
  const codes = Object.keys(legend).map((cell) => cell.charCodeAt(0));
  const settings = Object.fromEntries(
    header.flat().filter(isSetting).map((
      { name, limits },
    ) => [name, limits[0]]),
  );
  const [fewestRows, fewestCols] = sideLimits(puzzle.format).least;
  const fits = (size: number): boolean =>
    Math.max(2, codes.length) ** size <= MOST_FILLINGS;
  for (let rows = fewestRows || 1; fits(rows); rows++) {
    for (let cols = fewestCols || 1; fits(rows * cols); cols++) {
      for (let way = 0; way < codes.length ** (rows * cols); way++) {
        const sketch = new MapSketch(puzzle, rows, cols);
        sketch.cells.forEach((_, at, cells) => {
          cells[at] =
            codes[Math.floor(way / codes.length ** at) % codes.length];
        });
        Object.assign(sketch.settings, settings);
        if (fieldOf(puzzle.format, "startX")) sketch.start = 0;
        if (fieldOf(puzzle.format, "goalX")) sketch.goal = rows * cols - 1;
        const level = lawful(sketch);
        if (level) yield level;
      }
    }
  }
}

/**
 * Looks for a small map for every event: first among all the tiniest maps, and
 * then by editing the maps whose events have been seen least.
 */
export class EventCover {
  private readonly puzzle: Puzzle;
  private readonly budget: Budget;
  private readonly sightings: Map<string, Sighting> = new Map();
  private readonly found: Sighting[] = [];
  private readonly reported: Set<string> = new Set();
  private readonly isNew: (level: Level) => boolean = newcomers();

  constructor(puzzle: Puzzle, budget: Budget) {
    this.puzzle = puzzle;
    this.budget = budget;
    // A format with a reader of its own may need data that no map supplies.
    if (puzzle.format.read) return;
    for (const level of tiniest(puzzle)) if (!budget.isSpent) this.try(level);
  }

  /** Few maps that show all events not reported before, the rarest first. */
  extend(random: Random): Level[] {
    const budget = this.budget.part(EFFORT.medium);
    for (let tries = 0; !budget.isSpent; tries++) {
      const draws = tries < DRAWN.maps || this.found.length === 0 ||
        random.chance(DRAWN.share);
      this.try(
        draws
          ? drawnQuickly(this.puzzle, random, budget, DRAWN.sides)
          : neighbourOf(this.rare(random), random),
      );
    }
    const cover: Level[] = [];
    const rarestFirst = [...this.sightings]
      .sort(([, a], [, b]) => a.times - b.times);
    for (const [name, { level, names }] of rarestFirst) {
      if (this.reported.has(name)) continue;
      for (const shown of names) this.reported.add(shown);
      cover.push(level);
    }
    return cover;
  }

  private rare(random: Random): Level {
    let rarest = random.pick(this.found);
    for (let i = 1; i < CONTENDERS; i++) {
      const other = random.pick(this.found);
      if (other.times < rarest.times) rarest = other;
    }
    return rarest.level;
  }

  private try(level: Level | undefined): void {
    this.budget.spend(STATES_PER_MOVE * MOVES_PER_MAP.made);
    if (!level || !this.isNew(level)) return;
    if (level.cells.length > MOST_CELLS && this.found.length > 0) return;
    const events = eventsOf(level);
    this.budget.spend(
      STATES_PER_MOVE * (events?.moves ?? MOVES_PER_MAP.tooLarge),
    );
    for (const name of events?.names ?? []) {
      const { names } = events!;
      const known = this.sightings.get(name);
      if (!known) {
        const sighting = { level, names, times: 1 };
        this.sightings.set(name, sighting);
        this.found.push(sighting);
        continue;
      }
      known.times++;
      if (level.cells.length >= known.level.cells.length) continue;
      known.level = level;
      known.names = names;
    }
  }
}
