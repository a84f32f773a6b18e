// All that is worked out about a level before any of it is drawn, for text, SVG
// and the page alike.
import { type AnalysisOptions, explain } from "../solvers/analysis/analyze.ts";
import { CheckBudget } from "../solvers/engine/checks.ts";
import { levelFor } from "../solvers/engine/define.ts";
import { attempt, type Replay } from "../solvers/engine/replay.ts";
import { StateBudgetError } from "../solvers/engine/search.ts";
import { costIfQuick, solveLevel } from "../solvers/engine/solve.ts";
import {
  joinPath,
  type Moves,
  splitPath,
  StateSpace,
} from "../solvers/engine/space.ts";
import { count, describe, printable } from "../solvers/engine/text.ts";
import type { Level } from "../solvers/engine/types.ts";
import type { Board, Frame } from "./board.ts";
import { LayerMap, PictureSearch } from "./layers.ts";
import { Panels } from "./panels.ts";
import {
  lengthText,
  MOST_STEPS,
  outcomeOf,
  spelled,
  type Step,
  stepsOf,
} from "./path.ts";
import { boardOf, frameOf } from "./scene.ts";

/** What every picture can be asked. */
export interface PictureOptions extends AnalysisOptions {
  /** Moves to draw in place of a shortest path. A failure is marked. */
  readonly moves?: string;
  /** The heading. Defaults to the puzzle's name and the map's size. */
  readonly title?: string;
  /** With `false`, no path is drawn and no answer given. Defaults to `true`. */
  readonly path?: boolean;
}

/** What a picture with search colours can be asked. */
export interface LayerOptions extends PictureOptions {
  /** Colour cells by search layer: all (the default), none, or up to this one. */
  readonly layers?: boolean | number;
  /** Draw one panel for each hidden part of the state. Defaults to `false`. */
  readonly split?: boolean;
}

/** A shortest path or a user's attempt. */
interface ShownPath {
  /** The outcome, in a sentence. */
  readonly verdict: string;
  /** The moves, up to the first illegal one. */
  readonly moves: Moves;
  /** Whether they are a user's, who need not be told them. */
  readonly isAttempt: boolean;
  /** Why there is no solution, and what had to be left out. */
  readonly notes: readonly string[];
  readonly steps: readonly Step[];
  /** How the steps end. They are `cut` if they stop short of the last move. */
  readonly ending: Replay["outcome"] | "cut";
}

export interface Picture {
  readonly space: StateSpace;
  readonly board: Board;
  readonly title: string;
  readonly first: Frame;
  readonly path: ShownPath;
  /** The search, unless none was asked for or there is no player to colour by. */
  readonly search?: LayerMap;
}

const NO_PATH: ShownPath = {
  verdict: "",
  moves: [],
  isAttempt: false,
  notes: [],
  steps: [],
  ending: "unfinished",
};
const MOST_MOVES_SPELLED = 600;
const MOST_REASONS = 12;

export function titleOf(level: Level): string {
  const { puzzle, rows, cols, floors } = level;
  return [
    puzzle.name,
    `${floors > 1 ? `${floors} floors of ` : ""}${rows / floors} × ${cols}`,
    ...Object.entries(level.settings).map((setting) => setting.join(" ")),
  ].join(", ");
}

/** Checks the call of a drawing function that takes these further options. */
export function levelToDraw(
  caller: string,
  given: Level<unknown>,
  options: PictureOptions,
  own: readonly string[],
): Level {
  const common = ["moves", "title", "path", "maxStates"];
  const level = levelFor(caller, given, options, [...common, ...own]);
  const { moves = "", path = true, layers = true } = options as LayerOptions;
  const refuse = (name: string, wanted: string, value: unknown): never => {
    throw new TypeError(
      `${caller}: ${name} must be ${wanted}, not ${describe(value)}`,
    );
  };
  if (typeof moves !== "string") refuse("moves", "a path, as a string", moves);
  if (typeof path !== "boolean") {
    refuse("path", "true or false; a path to draw goes in moves", path);
  }
  const isLayer = typeof layers === "number" && layers >= 0;
  if (!isLayer && typeof layers !== "boolean") {
    refuse("layers", "true, false or a number from 0", layers);
  }
  return level;
}

/** Solves the level only for a path, and searches it only for layers or panels. */
export function pictureOf(
  level: Level,
  options: LayerOptions,
  { solves = options.path !== false, groups = options.split ?? false } = {},
): Picture {
  const { layers = true, split = false } = options;
  const space = new StateSpace(level);
  let begun: PictureSearch | undefined;
  const search = (): PictureSearch =>
    begun ??= new PictureSearch(space, options.maxStates);
  const path = solves ? pathOf(space, options, search) : NO_PATH;
  const picture = {
    space,
    board: boardOf(space),
    title: printable(options.title ?? titleOf(level)),
    first: frameOf(space, space.start),
    path,
  };
  if (layers === false && !split || !space.hasPlayer) return picture;
  const panels = groups ? new Panels(space, path.steps) : undefined;
  const last = typeof layers === "number" ? layers : Infinity;
  const map = new LayerMap(search(), last, panels);
  // The layer of a win would give the answer away, so `path: false` hides the wins.
  if (options.path === false) map.wins = [];
  return { ...picture, search: map };
}

function pathOf(
  space: StateSpace,
  { moves, maxStates }: PictureOptions,
  search: () => PictureSearch,
): ShownPath {
  const { level } = space;
  const isAttempt = moves !== undefined;
  const solution = isAttempt ? undefined : solveLevel(level, {
    path: true,
    maxStates,
    checks: new CheckBudget(),
    deepening: "briefly",
  });
  const best = solution ? solution.cost : costIfQuick(level, maxStates);
  const { puzzle } = level;
  const found = splitPath(puzzle, solution?.path ?? "");
  // A solution is known to win, so only what can be drawn of it is played.
  const drawn = moves ?? joinPath(puzzle, [...found.slice(0, MOST_STEPS)]);
  const played = attempt(space, drawn);
  const whole = isAttempt ? played.transitions.map(({ move }) => move) : found;
  const steps = stepsOf(played);
  const isCut = steps.length < whole.length;
  const reasons = best === null ? whyUnsolvable(space, search) : [];
  const unsaid = reasons.length - MOST_REASONS;
  return {
    verdict: isAttempt
      ? `Your attempt: ${outcomeOf(played, best)}`
      : best === null
      ? "No solution"
      : `Solved in ${lengthText(puzzle, found, best!)}`,
    moves: whole,
    isAttempt,
    notes: [
      ...reasons.slice(0, MOST_REASONS).map(printable),
      ...unsaid > 0 ? [`analyze gives ${count(unsaid, "more reason")}.`] : [],
      ...isCut ? [cutNote(steps)] : [],
    ],
    steps,
    ending: isCut ? "cut" : played.outcome,
  };
}

function whyUnsolvable(
  space: StateSpace,
  search: () => PictureSearch,
): readonly string[] {
  try {
    return explain(space, null, () => search().whole()).reasons;
  } catch (error) {
    if (!(error instanceof StateBudgetError)) throw error;
    return [`To say why would take too long: ${error.message}.`];
  }
}

export function cutNote(steps: readonly Step[]): string {
  const drawn = count(steps.at(-1)?.number ?? 0, "move");
  return `The path is too long to draw whole: this is its first ${drawn}.`;
}

/** The verdict with a solution's moves. */
export function spelledVerdict({ space, path }: Picture): string {
  const { verdict, moves, isAttempt } = path;
  if (isAttempt || moves.length === 0) return verdict;
  const isLong = moves.length > MOST_MOVES_SPELLED;
  const text = spelled(space.level.puzzle, moves, isLong ? 40 : Infinity);
  return `${verdict}: ${text}${isLong ? ", which --path prints" : ""}`;
}
