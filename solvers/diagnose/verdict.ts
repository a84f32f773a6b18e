// Puts a diagnosis into words, with one wrong answer and the path behind it.
import { byCost, type Cost, costText } from "../engine/cost.ts";
import { placeName } from "../engine/level.ts";
import { type Attempt, attempt } from "../engine/replay.ts";
import { solveLevel } from "../engine/solve.ts";
import { StateSpace } from "../engine/space.ts";
import { count, grouped } from "../engine/text.ts";
import type { Level, Misreading, Mutation, State } from "../engine/types.ts";
import { type MisreadingText, NOT_RESET, textOf } from "./catalogue.ts";
import type { Evidence, Observation } from "./evidence.ts";
import { pathTo, trailOf, type Visit } from "./faulty_search.ts";
import { isSmall } from "./maps.ts";
import type { Mutant } from "./mutant.ts";

/** Which misreading a program's answers show. */
export interface Diagnosis {
  /**
   * Whether one fits, two fit `together`, `several` fit alike, one gives the
   * answers only `partly` and so is not proved, or `none` does.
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
  /** Unless the answers are explained, facts about the wrong ones, as sentences. */
  readonly clues: readonly string[];
  /** Whether it was stopped before it could name anything. */
  readonly cutShort?: boolean;
}

/** A misreading that is told as a fact, which follows "Your program". */
export interface Plain extends Misreading {
  readonly fact: string;
}

/** How many alternatives a sentence lists. */
const MOST_TOLD = 3;

function beliefsOf(together: readonly MisreadingText[]): string {
  return together.map(({ belief }) => belief).join(", and as if ");
}

/** A diagnosis that only counts the answers. Every other is made from one of these. */
export function nothingFits(seen: readonly Observation[]): Diagnosis {
  const wrong = seen.filter(({ wrong }) => wrong).length;
  const counts = { answers: seen.length, wrong };
  return { fit: "none", sentence: null, misreadings: [], ...counts, clues: [] };
}

/** For a program whose wrong answers came right when their cases were alone. */
export function notReset(
  { observations }: Evidence,
  tried: number,
  right: number,
): Diagnosis {
  const counted = nothingFits(observations);
  const { answers, wrong } = counted;
  const fit = right === tried ? "one" : "partly";
  const mended = tried === 1
    ? "the one that was"
    : `${fit === "one" ? "all" : `${right} of the`} ${tried} that were`;
  const sentence = "Your program gives answers that depend on earlier cases. " +
    `Of its ${count(answers, "answer")}, ${grouped(wrong)} ` +
    `${wrong === 1 ? "is" : "are"} wrong, and ${mended} tried again alone ` +
    "in a file came right." +
    (fit === "one" ? "" : " So something else is wrong too.");
  return { ...counted, fit, sentence, misreadings: [textOf(NOT_RESET)] };
}

/** For a mutant that gives only some of the answers, which proves nothing. */
export function partVerdict(evidence: Evidence, mutant: Mutant): Diagnosis {
  const { pool, errors, observations } = evidence;
  const counted = nothingFits(observations);
  const { answers, wrong } = counted;
  const given = observations.filter(mutant.gives);
  const explained = errors.filter(mutant.gives);
  const others = errors.filter((seen) => !mutant.agrees(seen));
  const costsOf = (answers: readonly Observation[]): Cost[] =>
    answers.map(({ truth }) => truth ?? 0).sort(byCost);
  const [least] = costsOf(others);
  const usual = costsOf(given.filter(({ level }) => isSmall(level))).at(-1)!;
  const rest = others.length === 0
    ? "It may have this fault only in some cases, or a similar one."
    : least > usual
    ? `The rest are where the answer is ${costText(pool.puzzle, least)} or ` +
      "more, so look for a second fault on long answers or large maps."
    : "So something else is wrong too, or the fault is another one.";
  const misreadings = mutant.faults.map((one) => textOf(one));
  const sentence = "No known misreading explains it all, but a program " +
    `written as if ${beliefsOf(misreadings)} gives ${grouped(given.length)} ` +
    `of its ${count(answers, "answer")}, ` +
    `${grouped(explained.length)} of the ${count(wrong, "wrong one")}. ${rest}`;
  const example = exampleOf(mutant, explained[0]);
  return { ...counted, fit: "partly", sentence, misreadings, example };
}

/**
 * For mutants that give every answer. `range` is that of the one with a number, if
 * any has one. `failure` is the file that the user is shown, so it makes the best
 * example.
 */
export function verdictOn(
  { errors, observations }: Evidence,
  rivals: readonly Mutant[],
  failure: readonly Level[],
  range?: readonly [number, number],
): Diagnosis {
  // A puzzle's own words for a fault are better than the general ones.
  const least = Math.min(...rivals.map((one) => one.generalFaults));
  const best = rivals.filter((one) => one.generalFaults === least);
  const texts = best.slice(0, MOST_TOLD)
    .map(({ faults }) => faults.map((one) => textOf(one, range)));
  const [mutant] = best;
  const counted = nothingFits(observations.filter(mutant.gives));
  const { answers, wrong } = counted;
  const fit = best.length > 1 ? "several" : texts[0][1] ? "together" : "one";
  const beliefs = texts.map(beliefsOf).join("; or else as if ");
  const subject = {
    one: "That explains",
    together: "The two together explain",
    several: "No map told these apart: each explains",
  }[fit];
  const which = answers < observations.length ? " that could be predicted" : "";
  const { fact = `acts as if ${beliefs}` } = mutant.parts as Plain;
  const sentence = `Your program ${fact}. ${subject} all ` +
    `${count(answers, "answer")}${which}, ${grouped(wrong)} of them wrong.`;
  const given = errors.filter(mutant.gives);
  const shown = given.find(({ level }) =>
    failure.includes(level) && isSmall(level)
  );
  const byName = new Map(texts.flat().map((one) => [one.name, one]));
  const misreadings = [...byName.values()];
  const example = exampleOf(mutant, shown ?? given[0]);
  return { ...counted, fit, sentence, misreadings, example };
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

const COSTLIER_WAY = "Its search takes a dearer way first, and keeps to that.";
const NOT_REPORTED = "The program does not report this path's cost.";

function moveName({ move }: { move: string }, index: number): string {
  return `move ${index + 1}, ${move}`;
}

/** Says why the true rules do not count a path as a win. */
export function whyNoWin({ space, outcome, transitions }: Attempt): string {
  if (outcome === "unfinished") {
    return "Every move is legal, but the last does not win.";
  }
  const { moves } = space.level.puzzle;
  const last = transitions.at(-1)!;
  const isMove = !moves || moves.includes(last.move);
  const reason = isMove ? last.reason : "there is no such move";
  const move = moveName(last, transitions.length - 1);
  return `The path becomes illegal at ${move}: ${reason}.`;
}

/** Says where the true rules stop a path that a mutant won with, if they do. */
function flawIn(played: Attempt, win: Visit): string | undefined {
  const { space, outcome, cost, transitions } = played;
  const { level, level: { puzzle } } = space;
  const trail = trailOf(win);
  if (outcome === "won") {
    if (cost === win.paid) return undefined;
    const [truth, belief] = [cost, win.paid].map((n) => costText(puzzle, n));
    return `The path is legal, but it costs ${truth}, not ${belief}.`;
  }
  const astray = transitions.findIndex(({ to, reason }, i) =>
    !reason && !space.won(to) && to.cell !== trail[i].state.cell
  );
  if (astray < 0) return whyNoWin(played);
  const made = transitions[astray];
  const place = placeName(level, made.to.cell);
  return `In truth ${moveName(made, astray)}, ends at ${place}, which is not ` +
    `where the program has it. ${whyNoWin(played)}`;
}

/** The state after a move, or why it is illegal. */
type Outcome = State | string;

/** Follows a true path through the moves that a mutant's search really made. */
function lackIn(mutant: Mutant, level: Level, path: string): string {
  /** By state: the outcome of each move that was tried from it. */
  const tried = new Map<string, Map<string, Outcome>>();
  const note = <To extends Outcome>(from: State, move: string, to: To): To => {
    const id = JSON.stringify(from);
    tried.set(id, (tried.get(id) ?? new Map()).set(move, to));
    return to;
  };
  let state: State | undefined;
  const rules: Mutation["rules"] = (usual) => {
    state = usual.start;
    return {
      moves: (from, add) =>
        usual.moves(from, (name, next) => add(name, note(from, name, next))),
      move: (from, letter, route) =>
        note(from, letter, usual.move(from, letter, route)),
    };
  };
  const spy = { ...textOf(mutant.faults[0]), rules };
  mutant.with([...mutant.faults, spy]).winOn(level);
  const { transitions } = attempt(new StateSpace(level), path);
  for (const [index, made] of transitions.entries()) {
    const moves = tried.get(JSON.stringify(state));
    const next = moves?.get(made.move);
    const { cell } = made.to;
    const place = cell === undefined ? "" : `, to ${placeName(level, cell)}`;
    const lacks = `The program lacks ${moveName(made, index)}${place}: `;
    if (!moves) {
      return `${lacks}its search has dropped the state that the move starts from.`;
    }
    if (!next) return `${lacks}it never tries that move.`;
    if (typeof next === "string") return `${lacks}as it sees things, ${next}.`;
    if (!mutant.parts.map && next.cell !== cell) {
      return `${lacks}it has that move end at ${placeName(level, next.cell)}.`;
    }
    state = next;
  }
  return mutant.parts.search
    ? COSTLIER_WAY
    : "The program has these moves, but does not count them as this win.";
}

function exampleOf(mutant: Mutant, seen: Observation): Example | undefined {
  const { level, said: actual, right: expected } = seen;
  const { parts, variant } = mutant;
  if (parts.file || parts.noSolution) return;
  const { cost, path } = solveLevel(level, { path: true });
  const missed = { level, actual, expected, path: path ?? "", believed: false };
  // These mutants give the program's answer, but by a path that may not be the
  // program's.
  if (variant.fromGoals || parts.minimises) {
    return { ...missed, fault: COSTLIER_WAY };
  }
  if (!mutant.needsSearch) return { ...missed, fault: NOT_REPORTED };
  const win = mutant.winOn(level);
  const believed = win ? pathTo(level.puzzle, win) : "";
  const played = attempt(new StateSpace(level), believed);
  const fault = win && flawIn(played, win);
  const missesOne = win && cost !== null && win.paid > cost;
  if (fault && (!missesOne || believed === path || played.outcome === "won")) {
    return { ...missed, path: believed, believed: true, fault };
  }
  if (path) return { ...missed, fault: lackIn(mutant, level, path) };
}
