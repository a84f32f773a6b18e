// Where a mutant's way through a map parts from the true one.
import { costText } from "../engine/cost.ts";
import { placeName } from "../engine/level.ts";
import { attempt } from "../engine/replay.ts";
import { solveLevel } from "../engine/solve.ts";
import { joinPath, StateSpace, type Transition } from "../engine/space.ts";
import type { Level, State } from "../engine/types.ts";
import type { Observation } from "./evidence.ts";
import { trailOf, type Visit } from "./faulty_search.ts";
import { FLAWLESS, type Mutant, needsSearch, searchAs } from "./mutant.ts";
import type { MutantRunner } from "./runner.ts";

/** One wrong answer, explained. */
export interface Example {
  /** The case. */
  readonly level: Level;
  /** The right answer's text. */
  readonly expected: string;
  /** The program's. */
  readonly actual: string;
  /** The path that the program believes in, or else a true one that it misses. */
  readonly path: string;
  /** Whether the path is the program's. */
  readonly believed: boolean;
  /** What is wrong with the program's path, or why it misses the true one. */
  readonly fault: string;
}

const DEARER = "Its search takes a dearer way first, and keeps to that.";

function moveName({ move }: Pick<Transition, "move">, index: number): string {
  return `move ${index + 1}, ${move}`;
}

/** Says where the true rules stop a path that a mutant won with, if they do. */
function flawIn(space: StateSpace, win: Visit): string | undefined {
  const { level, level: { puzzle } } = space;
  const trail = trailOf(win);
  const path = joinPath(puzzle, trail.map(({ letter }) => letter));
  const { outcome, cost, transitions } = attempt(space, path);
  if (outcome === "won") {
    if (cost === win.paid) return undefined;
    const [truth, belief] = [cost, win.paid].map((total) =>
      costText(puzzle, total)
    );
    return `The path is legal, but it costs ${truth}, not ${belief}.`;
  }
  const astray = transitions.findIndex(({ to, reason }, i) =>
    !reason && !space.won(to) && to.cell !== trail[i].state.cell
  );
  const drift = astray < 0
    ? ""
    : `In truth ${moveName(transitions[astray], astray)}, ends at ${
      placeName(level, transitions[astray].to.cell)
    }, which is not where the program has it. `;
  if (outcome === "unfinished") {
    return `${drift}Every move is legal, but the last does not win.`;
  }
  const last = transitions.at(-1)!;
  const isMove = !puzzle.moves || puzzle.moves.includes(last.move);
  return `${drift}The path becomes illegal at ${
    moveName(last, transitions.length - 1)
  }: ${isMove ? last.reason : "there is no such move"}.`;
}

/** Follows a true path through the moves that a mutant's search really made. */
function lackIn(
  runner: MutantRunner,
  mutant: Mutant,
  level: Level,
  path: string,
): string {
  const tried = new Map<string, Map<string, State | string>>();
  const note = (from: State, move: string, next: State | string): void => {
    const id = JSON.stringify(from);
    tried.set(id, (tried.get(id) ?? new Map()).set(move, next));
  };
  let state: State | undefined;
  searchAs(mutant, level, {
    ...runner.conditions(level),
    spy(usual) {
      state = usual.start;
      return {
        moves: (from, add) =>
          usual.moves(
            from,
            (name, next) => (note(from, name, next), add(name, next)),
          ),
        move(from, letter, route) {
          const next = usual.move(from, letter, route);
          note(from, letter, next);
          return next;
        },
      };
    },
  });
  const keepsCells = !mutant.mutations.some((mutation) => mutation.map);
  const { transitions } = attempt(new StateSpace(level), path);
  for (const [index, made] of transitions.entries()) {
    const moves = tried.get(JSON.stringify(state));
    const next = moves?.get(made.move);
    const { cell } = made.to;
    const lacks = `The program lacks ${moveName(made, index)}${
      cell === undefined ? "" : `, to ${placeName(level, cell)}`
    }: `;
    if (typeof next === "string") return `${lacks}as it sees things, ${next}.`;
    if (!next) {
      return lacks +
        (moves
          ? "it never tries that move."
          : "its search has dropped the state that the move starts from.");
    }
    if (keepsCells && next.cell !== cell) {
      return `${lacks}it has that move end at ${placeName(level, next.cell)}.`;
    }
    state = next;
  }
  return mutant.mutations.some((mutation) => mutation.search)
    ? DEARER
    : "The program has these moves, but does not count them as this win.";
}

export function exampleOf(
  runner: MutantRunner,
  mutant: Mutant,
  seen: Observation,
): Example | undefined {
  const { level, said: actual } = seen;
  if (mutant.mutations.some(({ file, noSolution }) => file || noSolution)) {
    return;
  }
  const about = { level, actual, expected: runner.predicted(FLAWLESS, seen)! };
  const { cost, path } = solveLevel(level, { path: true });
  // Neither has a path that is the program's own.
  if (
    mutant.variant.fromGoals || mutant.mutations.some((one) => one.minimises)
  ) {
    return { ...about, path: path ?? "", believed: false, fault: DEARER };
  }
  if (!needsSearch(mutant)) {
    const fault = "The program does not report this path's cost.";
    return { ...about, path: path ?? "", believed: false, fault };
  }
  const win = searchAs(mutant, level, runner.conditions(level));
  const fault = win && flawIn(new StateSpace(level), win);
  if (win && fault) {
    const believed = joinPath(
      level.puzzle,
      trailOf(win).map(({ letter }) => letter),
    );
    const missesOne = cost !== null && win.paid > cost && believed !== path;
    if (!missesOne || fault.includes("it costs")) {
      return { ...about, path: believed, believed: true, fault };
    }
  }
  if (!path) return undefined;
  return {
    ...about,
    path,
    believed: false,
    fault: lackIn(runner, mutant, level, path),
  };
}
