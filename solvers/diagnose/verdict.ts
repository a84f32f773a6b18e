// Puts a diagnosis into words, with one wrong answer and the path behind it.
import { placeName } from "../engine/level.ts";
import { attempt } from "../engine/replay.ts";
import { solveLevel } from "../engine/solve.ts";
import {
  costText,
  joinPath,
  StateSpace,
  type Transition,
} from "../engine/space.ts";
import { count, grouped } from "../engine/text.ts";
import type { Level, State } from "../engine/types.ts";
import { type MisreadingText, NOT_RESET, textOf } from "./catalogue.ts";
import type { Evidence, Observation, Retried } from "./evidence.ts";
import { trailOf, type Visit } from "./faulty_search.ts";
import {
  FLAWLESS,
  isOwn,
  type Mutant,
  needsSearch,
  searchAs,
} from "./mutant.ts";
import { isSmall, type MutantRunner } from "./runner.ts";
import type { NearFit } from "./suspects.ts";

/** Which misreading a program's answers show. */
export interface Diagnosis {
  /**
   * Whether one fits, two fit `together`, `several` fit alike, one explains the
   * wrong answers `partly`, or `none` does.
   */
  readonly fit: "one" | "together" | "several" | "partly" | "none";
  /** The finding with its evidence, or `null` if nothing fits. */
  readonly sentence: string | null;
  /** Those that fit. */
  readonly misreadings: readonly MisreadingText[];
  /** How many answers it rests on. */
  readonly answers: number;
  /** How many of them are wrong. */
  readonly wrong: number;
  /** One wrong answer, with the path behind it. */
  readonly example?: Example;
  /** If nothing fits, what the wrong answers have in common, as sentences. */
  readonly clues: readonly string[];
}

/** A mutant that has stood every test, with the range of its number if any. */
export interface Finding {
  readonly mutant: Mutant;
  readonly range?: readonly [number, number];
}

const MOST_TOLD = 3;

function tally(
  seen: readonly Observation[],
): Pick<Diagnosis, "answers" | "wrong"> {
  return {
    answers: seen.length,
    wrong: seen.filter(({ wrong }) => wrong).length,
  };
}

function beliefsOf(together: readonly MisreadingText[]): string {
  return together.map(({ belief }) => belief).join(", and as if ");
}

export function nothingFits(
  evidence: Evidence,
  clues: readonly string[] = [],
): Diagnosis {
  const counts = tally(evidence.observations);
  return { fit: "none", sentence: null, misreadings: [], ...counts, clues };
}

/** For a program whose wrong answers came right when their cases were alone. */
export function notReset(
  evidence: Evidence,
  { tried, right }: Retried,
): Diagnosis {
  const counts = tally(evidence.observations);
  const fit = right === tried ? "one" : "partly";
  const mended = tried === 1
    ? "the one that was"
    : `${fit === "one" ? "all" : `${right} of the`} ${tried} that were`;
  const sentence =
    `Your program acts as if ${NOT_RESET.belief}. Of its ${
      count(counts.answers, "answer")
    }, ${grouped(counts.wrong)} ${
      counts.wrong === 1 ? "is" : "are"
    } wrong, and ${mended} tried again alone in a file came right.` +
    (fit === "one"
      ? ""
      : " So something else is wrong too. Mend it, and test again.");
  const misreadings = [textOf(NOT_RESET)];
  return { fit, sentence, misreadings, ...counts, clues: [] };
}

export function partVerdict(
  evidence: Evidence,
  { mutant, coversAll }: NearFit,
): Diagnosis {
  const counts = tally(evidence.observations);
  const explained = evidence.reproducedBy(mutant, evidence.errors);
  const misreadings = mutant.misreadings.map((one) => textOf(one));
  const share = `That explains ${grouped(explained.length)} of its ` +
    count(counts.wrong, "wrong answer");
  const sentence = `Your program acts as if ${beliefsOf(misreadings)}` +
    (coversAll
      ? `, though only in some cases. ${share}, and it is right wherever that makes no difference.`
      : `. ${share}, so something else is wrong too, or this fault takes another form. Mend it, and test again.`);
  const example = exampleOf(evidence.runner, mutant, explained[0]);
  return {
    fit: "partly",
    sentence,
    misreadings,
    ...counts,
    example,
    clues: [],
  };
}

/** `failure` is the file that the user is shown, so it makes the best example. */
export function verdictOn(
  evidence: Evidence,
  rivals: readonly Finding[],
  failure: readonly unknown[],
): Diagnosis {
  const { runner } = evidence;
  // A puzzle's own words for a fault are better than the general ones.
  const vagueness = ({ mutant }: Finding): number =>
    mutant.misreadings.filter((one) => !isOwn(runner.puzzle, one)).length;
  const least = Math.min(...rivals.map(vagueness));
  const findings = rivals.filter((one) => vagueness(one) === least)
    .slice(0, MOST_TOLD);
  const texts = findings.map(({ mutant, range }) =>
    mutant.misreadings.map((misreading) => textOf(misreading, range))
  );
  const [{ mutant }] = findings;
  const reproduced = evidence.reproducedBy(mutant);
  const counts = tally(reproduced);
  const fit = findings.length > 1
    ? "several"
    : mutant.misreadings.length > 1
    ? "together"
    : "one";
  const beliefs = texts.map(beliefsOf).join("; or else as if ");
  const subject = {
    one: "That explains",
    together: "The two together explain",
    several: "No map told these apart: each explains",
  }[fit];
  const unknown = evidence.observations.length - counts.answers;
  const sentence = `Your program acts as if ${beliefs}. ${subject} all ${
    count(counts.answers, "answer")
  }${unknown > 0 ? " that could be predicted" : ""}, ${
    grouped(counts.wrong)
  } of them wrong.`;
  const errors = evidence.reproducedBy(mutant, evidence.errors);
  const shown = errors.find(({ level }) =>
    failure.includes(level) && isSmall(level)
  );
  const misreadings = [
    ...new Map(texts.flat().map((one) => [one.name, one])).values(),
  ];
  const example = exampleOf(runner, mutant, shown ?? errors[0]);
  return { fit, sentence, misreadings, ...counts, example, clues: [] };
}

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
