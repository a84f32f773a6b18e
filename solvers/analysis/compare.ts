// Runs the classic searches, or a student's, on a level, and reports their work.
import { type Overestimate, overestimatesOn } from "../engine/checks.ts";
import { type Cost, plus, solutionOf } from "../engine/cost.ts";
import { levelFor } from "../engine/define.ts";
import { movesIn } from "../engine/replay.ts";
import { unlessTooLarge } from "../engine/search.ts";
import { type Found, joinPath, StateSpace } from "../engine/space.ts";
import { describe, quote } from "../engine/text.ts";
import type { Level, RuleOptions } from "../engine/types.ts";
import { SEARCHES } from "./classic.ts";
import { describeOverestimate, overestimatesIn } from "./heuristic.ts";
import {
  type Expansion,
  SEARCH_OPTIONS,
  type SearchFunction,
  type SearchOptions,
  StateObjects,
  WorkCounter,
} from "./problem.ts";

/** What one search found, and the work that it took. */
export class SearchReport {
  /** The level. */
  declare readonly level: Level;
  /** The rule options and others that the search ran under. */
  declare readonly options: object;
  /** The search's name. */
  declare readonly name: string;
  /** The cost of its path, or `null` if it found none. */
  declare readonly moves: number | null;
  /** Each of the puzzle's `costs` for that path, if it has them. */
  declare readonly costs?: Readonly<Record<string, number>>;
  /** Its path, or `null`. */
  declare readonly path: string | null;
  /** How many times it asked for a state's moves, repeats included. */
  declare readonly expanded: number;
  /** The most entries that waited to be expanded at any one time. */
  declare readonly peakFrontier: number;
  /** Whether the search, with its heuristic, promises the fewest moves. */
  declare readonly optimal: boolean;
  /** False if it ran out of budget, or ran away; `moves` then says nothing of the level. */
  declare readonly finished: boolean;
  /** Why a promise is withdrawn, and the like, as sentences. */
  declare readonly notes: readonly string[];
  /** For a user's search: what its counts show to be amiss. It is a note too. */
  declare readonly fault?: string;
  /** Every expansion in order, if the option `trace` asked for them. */
  declare readonly trace?: readonly Expansion[];

  readonly #record: Expansion[] | SearchFunction;

  /** Use a search, or `runSearch`. */
  constructor(
    parts: Omit<SearchReport, "toJSON" | "traced">,
    record: Expansion[] | SearchFunction,
  ) {
    Object.assign(this, parts);
    this.#record = record;
  }

  /**
   * This report with its trace. A user's search is never run again; the library's
   * do the same each time, and so save the memory until it is asked for.
   */
  traced(): SearchReport {
    const record = this.#record;
    if (Array.isArray(record)) {
      return new SearchReport({ ...this, trace: record }, record);
    }
    const options = { ...this.options, trace: true };
    return new Runner(this.level, options).run([this.name, record]);
  }

  /** The report's row of a table. */
  toJSON(): Record<string, unknown> {
    const { name, moves, costs, expanded, peakFrontier } = this;
    const found = {
      name,
      moves,
      ...costs && { costs },
      expanded,
      peakFrontier,
    };
    return { ...found, optimal: this.optimal, finished: this.finished };
  }
}

/** What `compare` can be asked. */
export interface CompareOptions extends SearchOptions {
  /**
   * The searches to run: the library's, as functions or by name, and your own.
   * Defaults to all of the library's that apply.
   */
  readonly searches?: readonly (string | SearchFunction | typeof bfs)[];
}

type NamedSearch = readonly [name: string, search: SearchFunction];

const NO_HEURISTIC = "The puzzle has no heuristic, so every estimate is 0.";
const UNCHECKED = "The level has too many states to check the heuristic on " +
  "within the budget, so it promises nothing.";

/** Runs searches on one level. What one learns of it, the next need not. */
class Runner {
  readonly states: StateObjects;
  private overestimate: string | undefined;

  constructor(level: Level, options: SearchOptions) {
    this.states = new StateObjects(new StateSpace(level), { ...options });
  }

  run([name, search]: NamedSearch): SearchReport {
    const { states, states: { options, space: { level } } } = this;
    const isOwn = !Object.values(SEARCHES).includes(search);
    // These find a cheapest path, unless the heuristic overestimates.
    const optimal = !isOwn && search !== SEARCHES.greedy;
    const counter = new WorkCounter(states, isOwn);
    const { cost, path = null } = this.verified(name, counter.run(search));
    const finished = !counter.isExhausted;
    const doubt =
      counter.isGuided && (this.overestimate ??= this.checkHeuristic(path)) ||
      optimal && finished && this.checkResult(name, cost);
    const caveat = doubt ||
      counter.isGuided && !states.guess && NO_HEURISTIC;
    const amiss = isOwn &&
      counter.fault(cost === null ? null : states.sumOf(cost));
    const fault = amiss && `${name} ${amiss}`;
    return new SearchReport({
      level,
      options,
      name,
      ...solutionOf(level.puzzle, cost),
      path,
      expanded: counter.expanded,
      peakFrontier: counter.peakFrontier,
      optimal: optimal && !doubt,
      finished,
      notes: [caveat || [], fault || []].flat(),
      ...fault && { fault },
      ...options.trace && { trace: counter.trace },
    }, counter.trace ?? search);
  }

  /** Plays a search's answer by the rules, so that no report rests on trust. */
  private verified(name: string, answer: ReturnType<SearchFunction>): Found {
    if (answer === null) return { cost: null };
    const refuse = (what: string): never => {
      throw new TypeError(`${name} returned ${what}`);
    };
    if (typeof answer !== "string" && !Array.isArray(answer)) {
      refuse(
        `${answer}; a search returns its path's letters, or null if there is no path`,
      );
    }
    const { space } = this.states;
    const moves = typeof answer === "string" ? answer : answer.join(" ");
    let state = space.start;
    let cost: Cost = 0;
    const played: string[] = [];
    for (const move of movesIn(space, moves, () => state)) {
      const made = space.play(state, move);
      played.push(made.move);
      if (made.reason !== undefined || space.won(state)) {
        refuse(
          `the path ${quote(moves)}, whose move ${played.length} is illegal`,
        );
      }
      [state, cost] = [made.to, plus(cost, made.cost)];
    }
    const path = joinPath(space.level.puzzle, played);
    if (!space.won(state)) {
      refuse(`the path ${quote(path)}, which does not win`);
    }
    return space.accepts(cost, () => path) ? { cost, path } : { cost: null };
  }

  /** Says so if the search broke its promise, as a mistake in `backwards` makes it. */
  private checkResult(name: string, cost: Cost | null): string {
    const { best } = this.states;
    const isBeaten = best.cost !== null && best.cost < (cost ?? Infinity) &&
      this.states.space.accepts(best.cost, () => best.path!);
    if (!isBeaten) return "";
    return `${name} missed the path ${quote(best.path!)}, so the puzzle's ` +
      `${name === "bidirectional" ? "backwards" : "visited"} loses states.`;
  }

  /**
   * Why the heuristic cannot be trusted here, if it cannot. One from the options
   * must pass on every state. A puzzle's own can lead A* astray only by being too
   * high on every best path, so it is held against one. Where there are too many
   * states, the path that was found may still show an overestimate.
   */
  private checkHeuristic(path: string | null): string {
    const { space, options, guess, checkStates } = this.states;
    if (!guess) return "";
    const along = (path: string | null | undefined): Overestimate[] =>
      overestimatesOn(space, path ?? "", guess);
    const found = options.heuristic
      ? unlessTooLarge(() => overestimatesIn(space, guess, checkStates))
      : unlessTooLarge(() => along(this.states.best.path));
    const [first] = found ?? along(path);
    if (first) return describeOverestimate(space.level, first);
    return found ? "" : UNCHECKED;
  }
}

function builtIn(name: string): NamedSearch {
  if (Object.hasOwn(SEARCHES, name)) return [name, SEARCHES[name]];
  const names = Object.keys(SEARCHES).join(", ");
  throw new TypeError(`there is no search ${quote(name)}; there are ${names}`);
}

function own(search: SearchFunction): NamedSearch {
  if (typeof search === "function") {
    return [search.name || "your search", search];
  }
  const given = describe(search);
  throw new TypeError(`a search is a function of a problem, not ${given}`);
}

function runOne(
  caller: string,
  given: Level<unknown>,
  options: SearchOptions = {},
  [name, search]: NamedSearch = builtIn(caller),
): SearchReport {
  const level = levelFor(caller, given, options, SEARCH_OPTIONS);
  return new Runner(level, options).run([options.title ?? name, search]);
}

/**
 * Breadth-first search or, where moves have costs, Dijkstra's: it expands the
 * state that was cheapest to reach. It finds the fewest moves, and keeps every
 * state that it meets.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { bfs } from "fewest/analysis";
 *
 * const report = bfs(parseLevel(dating, "..Y..G", { period: 2 }));
 * assertEquals([report.path, report.expanded], ["RRR", 5]);
 * ```
 */
export function bfs<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & SearchOptions = {},
): SearchReport {
  return runOne("bfs", level, options);
}

/**
 * A*: it expands the state whose cost so far plus estimate is least. It finds
 * the fewest moves if the heuristic never overestimates.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { astar } from "fewest/analysis";
 *
 * const report = astar(parseLevel(dating, "..Y..G", { period: 2 }));
 * assertEquals([report.path, report.expanded], ["RRR", 3]);
 * ```
 */
export const astar: typeof bfs = (level, options): SearchReport =>
  runOne("astar", level, options);

/**
 * Greedy best-first search: it expands the state that seems nearest to a win.
 * It is often the quickest, and its path need not be the shortest.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { greedy } from "fewest/analysis";
 *
 * const report = greedy(parseLevel(dating, "..Y..G", { period: 2 }));
 * assertEquals([report.path, report.expanded], ["RRR", 3]);
 * ```
 */
export const greedy: typeof bfs = (level, options): SearchReport =>
  runOne("greedy", level, options);

/**
 * Iterative deepening: depth-first search, again and again with a rising limit
 * on the cost. It finds the fewest moves in memory for one path, and takes
 * exponential time where many paths lead to the same state.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { iddfs } from "fewest/analysis";
 *
 * const report = iddfs(parseLevel(dating, "..Y..G", { period: 2 }));
 * assertEquals([report.path, report.expanded], ["RRR", 14]);
 * ```
 */
export const iddfs: typeof bfs = (level, options): SearchReport =>
  runOne("iddfs", level, options);

/**
 * IDA*: iterative deepening with the limit on cost plus estimate. It finds the
 * fewest moves, in memory for one path, if the heuristic never overestimates.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { idastar } from "fewest/analysis";
 *
 * const report = idastar(parseLevel(dating, "..Y..G", { period: 2 }));
 * assertEquals([report.path, report.expanded], ["RRR", 3]);
 * ```
 */
export const idastar: typeof bfs = (level, options): SearchReport =>
  runOne("idastar", level, options);

/**
 * Cheapest first from the start and from the wins, until the two meet. It finds
 * the fewest moves. Throws a `TypeError` if the puzzle has no `backwards`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { bidirectional } from "fewest/analysis";
 *
 * const report = bidirectional(parseLevel(dating, "..Y..G", { period: 2 }));
 * assertEquals([report.path, report.expanded], ["RRR", 5]);
 * ```
 */
export const bidirectional: typeof bfs = (level, options): SearchReport =>
  runOne("bidirectional", level, options);

/**
 * Runs a search of your own, and reports, traces and budgets it like the others.
 * Throws a `TypeError` if the path that it returns is illegal or does not win.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { type Problem, runSearch } from "fewest/analysis";
 *
 * function flood({ start, won, successors }: Problem): string | null {
 *   const paths = new Map([[start, ""]]);
 *   for (const [from, path] of paths) {
 *     if (won(from)) return path;
 *     for (const { letter, state } of successors(from)) {
 *       if (!paths.has(state)) paths.set(state, path + letter);
 *     }
 *   }
 *   return null;
 * }
 * const report = runSearch(parseLevel(dating, "Y.G", { period: 2 }), flood);
 * assertEquals([report.name, report.moves, report.expanded], ["flood", 2, 2]);
 * ```
 */
export function runSearch<Options = object>(
  level: Level<Options>,
  search: SearchFunction,
  options: RuleOptions<Options> & SearchOptions = {},
): SearchReport {
  return runOne("runSearch", level, options, own(search));
}

const LIBRARY = { bfs, astar, greedy, iddfs, idastar, bidirectional };

/**
 * Runs several searches on one level, each with the whole budget, and returns
 * their reports in order.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { astar, bfs, compare } from "fewest/analysis";
 *
 * const level = parseLevel(dating, "..Y..G", { period: 2 });
 * const reports = compare(level, { searches: [bfs, astar] });
 * assertEquals(reports.map((report) => report.expanded), [5, 3]);
 * ```
 */
export function compare<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & CompareOptions = {},
): SearchReport[] {
  const names = [...SEARCH_OPTIONS, "searches"];
  const chosen = levelFor("compare", level, options, names);
  const runner = new Runner(chosen, options);
  const {
    searches = Object.keys(LIBRARY)
      .filter((name) => name !== "bidirectional" || runner.states.isReversible),
  } = options;
  return searches.map((wanted) => {
    const name = typeof wanted === "string"
      ? wanted
      : Object.entries(LIBRARY).find(([, search]) => search === wanted)?.[0];
    return name === undefined ? own(wanted as SearchFunction) : builtIn(name);
  }).map((search) => runner.run(search));
}
