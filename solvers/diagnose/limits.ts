// Maps at the statement's limits, and those that cost a search the most.
import { StateGraph } from "../analysis/graph.ts";
import { byCost } from "../engine/cost.ts";
import { sideLimits } from "../engine/legend.ts";
import type { Random } from "../engine/random.ts";
import { EFFORT, unlessTooLarge } from "../engine/search.ts";
import { StateSpace } from "../engine/space.ts";
import type { Field, JudgeLimits, Level, Puzzle } from "../engine/types.ts";
import { MapSketch } from "../format/sketch.ts";
import { fieldValues } from "../format/validity.ts";
import type { Budget } from "../generate/budget.ts";
import { type GenerateOptions, generatorOf } from "../generate/draw.ts";
import { marksKnob } from "../generate/families.ts";
import { familiesOf, generateMany } from "../generate/generate.ts";
import { lawful } from "../generate/mutate.ts";
import { drawn, made, type MapWish } from "./maps.ts";
import type { MutantRunner } from "./runner.ts";

/** Large maps are drawn until there are this many, or this many cells in all. */
const LARGE = { maps: 240, cells: 5_000_000, side: 100 };
const TRIES = { usual: 12, slow: 3 };

/** Longest answer first. No solution is last. */
export function byAnswer(runner: MutantRunner): (a: Level, b: Level) => number {
  return (a, b) => byCost(runner.truth(b) ?? -1, runner.truth(a) ?? -1);
}

/** The header's numbers, and the count of marks if that is not among them. */
function limitedFields({ puzzle: { format } }: MutantRunner): Field[] {
  const fields = format.header.flat();
  if (!format.marks || fields.some(({ name }) => name === "marks")) {
    return fields;
  }
  return [...fields, {
    name: "marks",
    symbol: "",
    limits: [0, format.marks.limit],
  }];
}

/** The request that gives a field this value, if the generator takes one. */
function setting(
  { puzzle }: MutantRunner,
  { name }: Field,
  value: number,
): GenerateOptions {
  if (name === "side") return { rows: value, cols: value };
  const knob = name === "marks" ? marksKnob(puzzle.format) : name;
  const known = ["rows", "cols", ...Object.keys(generatorOf(puzzle).knobs)];
  return known.includes(knob) ? { [knob]: value } : {};
}

/** Full-size maps by family. Later draws go to the families with long answers. */
export function largeMaps(
  runner: MutantRunner,
  random: Random,
): Map<string, Level[]> {
  const { puzzle } = runner;
  const found = new Map(
    Object.keys(familiesOf(puzzle)).map((name) => [name, [] as Level[]]),
  );
  const families = [...found.keys()];
  const longest = (family: string): number =>
    Math.max(
      0,
      ...found.get(family)!.map((level) => Number(runner.truth(level) ?? 0)),
    );
  const [rows, cols] = sideLimits(puzzle.format).most;
  // Without a tuned solver, each map costs a search or several to draw.
  const most = puzzle.solve ? LARGE.maps : 0;
  const draws = Math.max(
    families.length,
    Math.min(most, LARGE.cells / (rows * cols)),
  );
  for (let draw = 0; draw < draws + 2 && !runner.budget.isSpent; draw++) {
    const explores = draw < Math.max(families.length, draws * 0.7);
    const family = explores
      ? families[draw % families.length]
      : families.toSorted((a, b) => longest(b) - longest(a))[draw % 2] ??
        families[0];
    const high = limitedFields(runner).filter(() => random.chance(0.5))
      .map((field) => setting(runner, field, field.limits[1]));
    const level = drawn(puzzle, random, runner.budget, {
      ...Object.assign({}, ...high),
      sides: [Infinity, Infinity],
      family,
    });
    if (level && runner.truth(level) !== undefined) {
      found.get(family)!.push(level);
    }
  }
  for (const levels of found.values()) levels.sort(byAnswer(runner));
  return found;
}

/** Versions of a map with one end in its first or last cell. */
function cornered(level: Level): Level[] {
  const last = level.cells.length - 1;
  return [level.start, level.goal].filter((end) => end >= 0)
    .flatMap((end) =>
      [0, last].map((corner) => MapSketch.of(level).swap(end, corner))
    )
    .flatMap((sketch) => lawful(sketch) ?? []);
}

/**
 * For each limit's least and most, a map that has it where the other sizes are
 * small and one where they are full. `large` are full-size maps.
 */
export function mapsAtLimits(
  runner: MutantRunner,
  large: readonly Level[],
  random: Random,
): Level[] {
  const { puzzle } = runner;
  const best = (levels: Level[]): Level[] =>
    levels.filter((level) => runner.truth(level) !== undefined)
      .sort(byAnswer(runner)).slice(0, 1);
  const full = [...large, ...large.slice(0, 2).flatMap(cornered)];
  const [least] = sideLimits(puzzle.format).least;
  const several = (tries: number, wish: MapWish): Level[] =>
    made(
      tries,
      runner.budget,
      () => drawn(puzzle, random, runner.budget, wish),
    );
  let tiniest: Level[] = [];
  for (let more = 0; more < 4 && tiniest.length === 0; more++) {
    tiniest = best(several(TRIES.usual, { sides: [least, least + more] }));
  }
  return tiniest.concat(
    limitedFields(runner).flatMap((field) =>
      field.limits.flatMap((value) => {
        const has = (level: Level): boolean =>
          fieldValues(level)[field.name] === value;
        const request = setting(runner, field, value);
        const isSize = "rows" in request || "cols" in request;
        const isSlow = !puzzle.solve || isSize && value > LARGE.side;
        const tries = TRIES[isSlow ? "slow" : "usual"];
        const draw = (sides: [number, number]): Level[] =>
          Object.keys(request).length === 0
            ? []
            : several(tries, { sides, ...request });
        const isThin = isSize && value === field.limits[0];
        return [
          ...best(draw([2, 12]).filter(has)),
          ...best((isThin ? draw([Infinity, Infinity]) : full).filter(has)),
        ];
      })
    ),
  );
}

/** A map, and what it costs a textbook search once its goal is walled off. */
export interface Candidate {
  readonly wish: MapWish;
  readonly level: Level;
  /** Decides the memory, and the time where moves are short. */
  readonly states: number;
  /** How many cells all the moves pass over, by a sample of them. */
  readonly steps: number;
}

/** Families compete on maps of this side, and only the winners are drawn in full. */
const TRIAL_SIDE = 32;
const FULL_DRAWS = 4;
/** Shares of the most walls worth scattering. */
const DENSITIES = [0.5, 0.2, 0.75];
const STATES_SAMPLED = 50;

function candidateOf(
  { puzzle }: MutantRunner,
  wish: MapWish,
  random: Random,
  budget: Budget,
  maxStates: number,
): Candidate | undefined {
  const level = drawn(puzzle, random, budget, wish);
  if (!level) return;
  const graph = new StateGraph(new StateSpace(sealed(level)), { maxStates });
  const fits = unlessTooLarge(() => graph.growToWin());
  budget.spend(graph.size);
  if (!fits || graph.size === 0) return;
  return { wish, level, states: graph.size, steps: stepsOf(graph) };
}

function stepsOf(graph: StateGraph): number {
  const { space, space: { level: { puzzle: { moves: letters } } } } = graph;
  const stride = Math.ceil(graph.size / STATES_SAMPLED);
  let steps = 0;
  for (let node = 0; node < graph.size; node += stride) {
    const state = graph.stateOf(node);
    if (!letters) steps += stride * space.moves(state).length;
    for (const letter of letters) {
      steps += stride * Math.max(1, space.play(state, letter).route.length);
    }
  }
  return steps;
}

/** Draws the families in turn. Where the states explode, the maps get smaller. */
function trials(runner: MutantRunner, random: Random): Candidate[] {
  const { families, densest } = generatorOf(runner.puzzle);
  const names = Object.keys(families);
  const budget = runner.budget.part(EFFORT.large);
  const found: Candidate[] = [];
  for (
    let draw = 0, side = TRIAL_SIDE;
    draw < names.length * DENSITIES.length;
    draw++
  ) {
    const round = Math.floor(draw / names.length);
    const hasEnough = budget.spent > EFFORT.medium && round > 0 &&
      found.length > 0;
    if (hasEnough || budget.isSpent) break;
    const wish = {
      ...highKnobs(runner.puzzle, round % 2),
      sides: [side, side] as const,
      family: names[draw % names.length],
      density: densest * DENSITIES[round],
    };
    const candidate = candidateOf(
      runner,
      wish,
      random,
      budget,
      EFFORT.small / 2,
    );
    if (candidate) found.push(candidate);
    else if (found.length === 0) side = Math.floor(side * 0.7);
  }
  return found;
}

/** Draws a winner's family at full size, or as large as its states allow. */
function finals(
  runner: MutantRunner,
  trial: Candidate,
  random: Random,
): Candidate[] {
  const { wish, level: { cols }, states } = trial;
  const longest = Math.max(...sideLimits(runner.puzzle.format).most);
  const budget = runner.budget.part(EFFORT.medium);
  let side = Math.min(
    longest,
    Math.floor(cols * Math.sqrt(EFFORT.medium / states)),
  );
  return made(FULL_DRAWS, budget, () => {
    // Far more states than the area explains are an explosion, not worth waiting for.
    const maxStates = Math.min(
      EFFORT.medium,
      Math.ceil(3 * states * (side / cols) ** 2),
    );
    const full = { ...wish, sides: [side, side] as const };
    const candidate = candidateOf(
      runner,
      full,
      random,
      runner.budget,
      maxStates,
    );
    if (!candidate) side = Math.floor(side * 0.6);
    return candidate;
  });
}

/** The map with the most states and the one with the most steps, if any is found. */
export function costliestMaps(
  runner: MutantRunner,
  random: Random,
): Candidate[] {
  const found = trials(runner, random);
  if (found.length === 0) return [];
  const winners = (): Candidate[] =>
    (["states", "steps"] as const).map((cost) =>
      found.reduce((best, next) => next[cost] > best[cost] ? next : best)
    );
  for (const winner of new Set(winners())) {
    found.push(...finals(runner, winner, random));
  }
  return winners();
}

/**
 * The statement's most cases. Unless the file is to be `full`, only as many are
 * costly as a textbook search in C++ can answer in a second.
 */
export function costlyCases(
  { level, states, steps }: Candidate,
  random: Random,
  full: boolean,
): Level[] {
  const { solve, format } = level.puzzle;
  const most = format.maxCases ?? USUAL_CASES[full ? "full" : "contest"];
  const costly = Math.ceil(Math.min(
    most,
    full
      ? most
      : Math.max(most * LEAST_COSTLY_SHARE, STEPS_IN_A_SECOND / steps),
    // Without a tuned solver, a file must stay one that we can answer quickly.
    solve ? Infinity : EFFORT.large / states,
  ));
  const closed = sealed(level);
  const small = generateMany(level.puzzle, { seed: random.below(2 ** 32) });
  // Some goals stay open, so that the answers are not all alike.
  return Array.from({ length: format.maxCases ?? costly }, (_, i) => {
    if (i >= costly) return small.next().value;
    const original = i % 4 === 1 ? level : closed;
    return i < 2 ? original : varied(original, random);
  });
}

/** The knobs that the statement limits, at that limit or, for a number, `less` below it. */
function highKnobs(puzzle: Puzzle, less: number): Record<string, number> {
  const { header, marks } = puzzle.format;
  const knobs: Record<string, number> = {};
  for (const name of Object.keys(generatorOf(puzzle).knobs)) {
    const limits = header.flat().find((field) => field.name === name)?.limits;
    if (marks?.noun.endsWith(name)) knobs[name] = marks.limit;
    // An odd number may reach twice the states of the even one above it.
    else if (limits) {
      knobs[name] = Math.max(limits[0], limits[1] - less);
    }
  }
  return knobs;
}

/** For a statement that does not limit the cases. */
const USUAL_CASES = { full: 50, contest: 8 };

const STEPS_IN_A_SECOND = 150_000_000;

/** Steps in a straight line are cheaper than they count, so this share always stays. */
const LEAST_COSTLY_SHARE = 0.25;

/**
 * What a problem package, and so `judge`, allows a program for one test. Files
 * of a million cells can take a textbook search that whole second, and get ten.
 */
export function packageLimits({ format, judge }: Puzzle): JudgeLimits {
  const [rows, cols] = sideLimits(format).most;
  const cells = rows * cols * (format.maxCases ?? USUAL_CASES.contest);
  const seconds = Math.max(cells >= 1_000_000 ? 10 : 5, judge?.seconds ?? 0);
  return { seconds, megabytes: 256 };
}

/** Thick enough for walls that can be crossed, or broken, one at a time. */
const SEAL_RADIUS = 3;
const MOST_TRIES = 20;

/** The level with walls on those of these cells that are bare floor. */
function walledAt(level: Level, spots: readonly number[]): Level | undefined {
  const sketch = MapSketch.of(level);
  const { floor, wall } = sketch.alphabet;
  const bare = spots.filter((cell) =>
    level.cells[cell] === floor && !sketch.isEnd(cell)
  );
  if (wall < 0 || bare.length === 0) return;
  for (const cell of bare) sketch.cells[cell] = wall;
  return lawful(sketch);
}

/** Walls off every goal, so that a search has to visit all that it can reach. */
export function sealed(level: Level): Level {
  const around: number[] = [];
  for (const goal of level.goal < 0 ? [] : level.cellsOf("goal")) {
    for (let down = -SEAL_RADIUS; down <= SEAL_RADIUS; down++) {
      const reach = SEAL_RADIUS - Math.abs(down);
      for (let right = -reach; right <= reach; right++) {
        around.push(level.offset(goal, down, right));
      }
    }
  }
  return walledAt(level, around) ?? level;
}

/** Another level that costs about the same: it has one wall more. */
export function varied(level: Level, random: Random): Level {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const walled = walledAt(level, [random.below(level.cells.length)]);
    if (walled) return walled;
  }
  return level;
}
