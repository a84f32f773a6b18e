// What the page can ask its workers. Costs are the engine's, so several make one bigint.
import { LayerMap, PictureSearch } from "../../../render/layers.ts";
import { Panels } from "../../../render/panels.ts";
import {
  layerDataOf,
  type SearchData,
  traceDataOf,
} from "../../../render/viewer_data.ts";
import { explain } from "../../../solvers/analysis/analyze.ts";
import {
  compare,
  type SearchReport,
} from "../../../solvers/analysis/compare.ts";
import {
  ANALYSIS_STATES,
  countDeadEnds,
  StateGraph,
} from "../../../solvers/analysis/graph.ts";
import { ShortestPaths } from "../../../solvers/analysis/shortest_paths.ts";
import type { Cost } from "../../../solvers/engine/cost.ts";
import {
  EFFORT,
  Search,
  unlessTooLarge,
} from "../../../solvers/engine/search.ts";
import { guidesOf, solveLevel } from "../../../solvers/engine/solve.ts";
import {
  joinPath,
  splitPath,
  StateSpace,
} from "../../../solvers/engine/space.ts";
import { groupBy } from "../../../solvers/engine/text.ts";
import type { Level, LevelData } from "../../../solvers/engine/types.ts";
import { levelData } from "../../../solvers/format/level_data.ts";
import {
  bestChanges,
  type Change,
  uselessPieces,
} from "../../../solvers/generate/advice.ts";
import { Game, type Mistake, scoreName } from "../model/game.ts";

/** What a job is given. */
export interface Question {
  readonly level: Level;
  readonly maxStates?: number;
  /** The moves made so far. */
  readonly played?: string;
  /** The name of one of `compare`'s searches. */
  readonly search?: string;
  /** Whether the user asked for a long search, and can stop it. */
  readonly isLong?: boolean;
  /** Is told what is known so far, as often as the job likes. */
  onProgress?(news: object): undefined;
}

/**
 * Each job yields the parts of its findings as it learns them, and `undefined`
 * wherever it can be left for a newer one.
 */
export const JOBS = { par, prospect, mistake, figures, advice, race, playback };

export type JobName = keyof typeof JOBS;

export type Findings<Job extends JobName> = ReturnType<typeof JOBS[Job]> extends
  Iterable<infer Part> ? NonNullable<Part>
  : never;

const MOST_SUGGESTIONS = 4;

function graphOf({ level, maxStates }: Question): StateGraph {
  return new StateGraph(new StateSpace(level), maxStates);
}

interface Par {
  readonly fewest: Cost | null;
  readonly path: string;
  /** Why the level cannot be won, as sentences. */
  readonly reasons: readonly string[];
}

function* par(question: Question): Generator<Partial<Par>> {
  const { total, path } = prospectOf({ ...question, played: "" });
  yield { fewest: total, path };
  if (total !== null) return;
  const graph = graphOf(question);
  // The verdict stands, even if the level is too large to explain.
  const why = unlessTooLarge(() =>
    explain(graph.space, null, () => graph.growAll())
  );
  yield { reasons: why?.reasons };
}

/** The best way on from the moves played. */
interface Prospect {
  /** What the whole game would cost, or `null` if it cannot be won. */
  readonly total: Cost | null;
  readonly path: string;
}

function prospectOf(question: Question): Prospect {
  const { level, level: { puzzle }, played, maxStates } = question;
  const onProgress = (met: number): void => question.onProgress?.({ met });
  const deepening = question.isLong ? "until stopped" : "briefly";
  const limits = { maxStates, onProgress, deepening } as const;
  if (!played) {
    const { cost, path } = solveLevel(level, { ...limits, path: true });
    return { total: cost, path: path ?? "" };
  }
  const { space, won, present, moves } = new Game(level, played);
  const { state: from, spent } = present;
  if (won) return { total: spent, path: "" };
  const search = new Search(space, {
    ...limits,
    from,
    spent,
    ...guidesOf(space, from),
  });
  const total = search.run();
  const whole = (): string =>
    joinPath(puzzle, [...moves, ...splitPath(puzzle, search.path())]);
  return total !== null && space.accepts(total, whole)
    ? { total, path: search.path() }
    : { total: null, path: "" };
}

function* prospect(question: Question): Generator<Prospect> {
  yield prospectOf(question);
}

function* mistake(question: Question): Generator<Mistake | undefined> {
  const { level, played } = question;
  const { moves } = new Game(level, played);
  const totals: Cost[] = [];
  /** The best result that is still open after so many moves. */
  const totalAfter = (length: number): Cost =>
    totals[length] ??= prospectOf({
      ...question,
      played: joinPath(level.puzzle, moves.slice(0, length)),
    }).total ?? Infinity;
  // No move makes that result better, so the first to spoil it is found by halving.
  function* firstAbove(
    limit: Cost,
  ): Generator<undefined, number | undefined> {
    if (totalAfter(moves.length) <= limit) return;
    let [good, bad] = [0, moves.length];
    while (bad - good > 1) {
      yield;
      const middle = Math.floor((good + bad) / 2);
      if (totalAfter(middle) <= limit) good = middle;
      else bad = middle;
    }
    return good;
  }
  const fewest = totalAfter(0);
  if (fewest === Infinity) return yield { fewest: null };
  const wasted = yield* firstAbove(fewest);
  yield { fewest, wasted, fatal: yield* firstAbove(Number.MAX_VALUE) };
}

/** The editor's figures for a level. */
interface LevelFigures extends Par {
  readonly scoreName: string;
  readonly paths: bigint;
  /** False if free moves circle, so that some paths are not counted. */
  readonly allPaths: boolean;
  readonly states: number;
  readonly deadEnds: number;
}

/** Yields each figure as soon as it is known, the quickest first. */
function* figures(
  question: Question,
): Generator<Partial<LevelFigures> | undefined> {
  let fewest: Cost | null = null;
  for (const found of par(question)) {
    fewest ??= found.fewest ?? null;
    yield { ...found, scoreName: scoreName(new StateSpace(question.level)) };
  }
  if (fewest === null) return;
  const graph = graphOf(question);
  const progress = (): undefined => question.onProgress?.({ met: graph.size });
  while (graph.best === null && graph.grow()) yield progress();
  const { count, isExact } = new ShortestPaths(graph.growToWin());
  yield { paths: count, allPaths: isExact };
  while (graph.grow()) yield progress();
  yield { states: graph.size, deadEnds: countDeadEnds(graph) };
}

export interface Suggestion extends Omit<Change, "level"> {
  /** The very level that was measured, and its answer. */
  readonly draft: LevelData;
  readonly moves: number;
  /** How much longer it makes the solution. */
  readonly gain: number;
}

/** The editor's slow findings for a level that can be won. */
interface Advice {
  /** The cells of each useless piece or wall. */
  useless: (readonly number[])[];
  /** Whether every piece has been tried. */
  tidied: boolean;
  /** The best so far, the best first. */
  suggestions: readonly Suggestion[];
  /** How many removals, and how many changes, had too many states to judge. */
  unsurePieces: number;
  unsureChanges: number;
}

function* advice(
  { level, maxStates = ANALYSIS_STATES, onProgress }: Question,
): Generator<Advice | undefined> {
  const fewest = solveLevel(level, { maxStates }).moves ?? 0;
  const found: Advice = {
    useless: [],
    tidied: false,
    suggestions: [],
    unsurePieces: 0,
    unsureChanges: 0,
  };
  for (const removal of uselessPieces(level, maxStates)) {
    if (removal) found.useless.push(removal.cells);
    if (removal === undefined) found.unsurePieces++;
    yield onProgress?.(found);
  }
  found.tidied = true;
  for (const change of bestChanges(level, maxStates)) {
    if (change) {
      const { level, ...rest } = change;
      const [draft, gain] = [levelData(level), rest.moves - fewest];
      // One offer for each cell, or all would be moves of one piece.
      const all = [...found.suggestions, { ...rest, draft, gain }]
        .sort((a, b) => b.gain - a.gain);
      found.suggestions = [...groupBy(all, ({ cells }) => cells[0]).values()]
        .map(([best]) => best).slice(0, MOST_SUGGESTIONS);
    }
    if (change === undefined) found.unsureChanges++;
    yield onProgress?.(found);
  }
  yield found;
}

type RaceRow = Omit<SearchReport, "level" | "toJSON" | "traced">;

/** The table of `compare`. */
function* race({ level, maxStates }: Question): Generator<{ rows: RaceRow[] }> {
  const reports = compare(level, { maxStates });
  yield { rows: reports.map((report) => report.toJSON() as RaceRow) };
}

/** One search of `compare`, or else the layers. */
function* playback(
  { level, maxStates, search }: Question,
): Generator<{ data: SearchData }> {
  if (search) {
    const options = { maxStates, searches: [search], trace: true };
    return yield { data: traceDataOf(compare(level, options)[0]) };
  }
  const space = new StateSpace(level);
  const layers = new PictureSearch(space, maxStates ?? EFFORT.medium, true);
  yield {
    data: layerDataOf(new LayerMap(layers, Infinity, new Panels(space))),
  };
}
