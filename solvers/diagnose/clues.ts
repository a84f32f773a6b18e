// What a program's wrong answers have in common: the plain explanations, which are
// tried before any misreading, and the clues for when nothing explains them.
import { byCost, costsText, partsOfCost, solutionOf } from "../engine/cost.ts";
import { settingFields } from "../engine/legend.ts";
import { attempt } from "../engine/replay.ts";
import { EFFORT } from "../engine/search.ts";
import { printsPath, solveLevel } from "../engine/solve.ts";
import { StateSpace } from "../engine/space.ts";
import { count, groupBy, grouped, quote } from "../engine/text.ts";
import type { Level } from "../engine/types.ts";
import { solutionIn, squeezed } from "../format/output.ts";
import { MapSketch } from "../format/sketch.ts";
import { cropping, neighbourOf, validLevel } from "../generate/mutate.ts";
import { turnsOf } from "../generate/shrink.ts";
import type { Evidence, Observation } from "./evidence.ts";
import { bySize, triesOn } from "./maps.ts";
import { type Plain, whyNoWin } from "./verdict.ts";

/** With fewer wrong answers than this, what they share may be chance. */
const ENOUGH_ERRORS = 5;
/** Small maps have every value of a setting only if it has no more than this many. */
const FEW_VALUES = 10;
/** A printed path may follow a few words, such as its length. */
const WORDS_BEFORE_PATH = 8;
/** In the order of `turnsOf`. */
const TURNS = [
  "with its rows and columns swapped",
  "upside down",
  "mirrored left to right",
];

/** The value that comes most often, leaving out any that is empty or 0. */
export function commonest<T>(values: readonly T[]): T | undefined {
  return [...groupBy(values.filter(Boolean), (value) => value)]
    .sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** What the program said, less the words that the judge puts round every answer. */
export function wordsOf({ level, index, said }: Observation): string {
  const frame = level.puzzle.caseOutput?.("\0", index + 1) ?? "\0";
  const [before, after] = frame.split("\0").map(squeezed);
  return said.replace(before, "").slice(0, -after?.length || undefined).trim();
}

/** How far the program's number is above the true one, or NaN if either has none. */
function excessOf(seen: Observation): number {
  const { puzzle } = seen.level;
  const { moves } = solutionOf(puzzle, seen.truth);
  const words = wordsOf(seen);
  const numbers = words === puzzle.noSolution ? [] : words.match(/-?\d+/g);
  return numbers?.length === 1 ? +numbers[0] - (moves ?? NaN) : NaN;
}

function excessText(excess: number): string {
  const amount = Math.abs(excess) === 1 ? "one" : grouped(Math.abs(excess));
  return `${amount} too ${excess > 0 ? "high" : "low"}`;
}

/**
 * The plain explanations that come nearest: it always prints one thing, or is always
 * off by one amount. Many misreadings can mimic these, so they are ruled out first.
 */
export function plainFor({ errors, pool }: Evidence): Plain[] {
  const words = commonest(errors.map(wordsOf));
  const excess = commonest(errors.map(excessOf));
  const found: Plain[] = [{
    name: "never-wins",
    fact: "never finds a solution",
    belief: "no level could be won",
    truth: "Many levels can be won: look at how the map is read, and at the " +
      "test for a win.",
    answer: () => null,
  }];
  if (words && words !== pool.puzzle.noSolution) {
    found.push({
      name: "one-answer",
      fact: `always prints ${quote(words)}`,
      belief: "every level had the same answer",
      truth: "The answer depends on the map: look at how it is read.",
      answer: () => null,
      noSolution: words,
    });
  }
  if (!excess) return found;
  const listed = { 1: "one-too-many", [-1]: "one-too-few" }[excess];
  return [...found, {
    name: "off-by-a-constant",
    fact: `is always ${excessText(excess)}, even on the simplest map`,
    belief: `every count were ${excessText(excess)}`,
    truth: "The count is 0 at the start, and the winning move is the last.",
    ...pool.catalogue.find(({ name }) => name === listed),
    answer: (moves) => moves === null ? null : moves + excess,
  }];
}

/** Replays the path that the program printed, and compares it with a best one. */
function replayed(seen: Observation): string | undefined {
  const { level, level: { puzzle }, text, index } = seen;
  const best = solveLevel(level);
  const words = wordsOf(seen);
  if (!printsPath(level, best) || words === puzzle.noSolution) return;
  const theirs = solutionIn(level, text, index + 1);
  if (theirs) {
    const least = partsOfCost(puzzle, best.cost!);
    const parts = partsOfCost(puzzle, theirs.cost!).map((part, i) => {
      const [name, excess] = [puzzle.costs?.[i] ?? "moves", part - least[i]];
      const amount = costsText({ [name]: Math.abs(excess) });
      if (excess === 0) return `as many ${name}`;
      return amount.replace(" ", excess > 0 ? " more " : " fewer ");
    });
    return `its path is legal, with ${parts.join(", but ")}`;
  }
  const space = new StateSpace(level);
  const split = words.split(" ");
  const paths = puzzle.pathIn
    ? [puzzle.pathIn(text, space.view) ?? ""]
    : split.slice(0, WORDS_BEFORE_PATH).map((_, i) => split.slice(i).join(" "));
  const [played] = paths.map((path) => attempt(space, path)).reverse()
    .sort((a, b) => b.transitions.length - a.transitions.length);
  if (played.outcome === "won" || played.transitions.length === 0) return;
  return `its path was replayed. ${whyNoWin(played).slice(0, -1)}`;
}

/** Says which turned and mirrored forms of the map the program gets right. */
async function turned(
  evidence: Evidence,
  { level, truth }: Observation,
): Promise<string | undefined> {
  const isWrong = async (map: Level): Promise<boolean | undefined> =>
    (await evidence.run([map]))?.[0]?.wrong;
  if (!await isWrong(level)) return;
  const right: string[] = [];
  for (const [i, turn] of turnsOf(level).entries()) {
    // Gravity, say, makes a turned map another puzzle.
    if (!turn || evidence.pool.truth(turn) !== truth) continue;
    if (await isWrong(turn) === false) right.push(TURNS[i]);
  }
  if (right.length === 0) return;
  const ways = right[0] === TURNS[0] ? axesOf(level) : "";
  return `it is wrong, but it is right on that map ${right.join(", or ")}` +
    ways;
}

/** Where a best path is one straight line, swapping the axes tells which is at fault. */
function axesOf(level: Level): string {
  const space = new StateSpace(level);
  if (!space.hasPlayer) return "";
  const { path } = solveLevel(level, { path: true });
  const cells = attempt(space, path ?? "").transitions
    .flatMap(({ from, to }) => [from.cell, to.cell]);
  const [isColumn, isRow] = (["x", "y"] as const).map((axis) =>
    new Set(cells.map((cell) => level.point(cell)[axis])).size === 1
  );
  if (isColumn === isRow) return "";
  return isColumn
    ? ": right across, wrong up and down"
    : ": right up and down, wrong across";
}

/** Says so if the program is off even where the answer is least. */
function simplest({ observations, errors }: Evidence): string | undefined {
  const [first] = observations.toSorted((a, b) =>
    byCost(a.truth ?? Infinity, b.truth ?? Infinity) || bySize(a.level, b.level)
  );
  const excess = first.wrong && excessOf(first);
  if (!excess) return;
  const alike = errors.filter((seen) => excessOf(seen) === excess);
  return `It is ${excessText(excess)}, even on the simplest map, in ` +
    `${grouped(alike.length)} of its ${count(errors.length, "wrong answer")}.`;
}

/** Says so if the wrong answers are all too high, or all too low. */
function direction({ pool, errors }: Evidence): string | undefined {
  const signs = errors.map((seen): number => {
    const words = wordsOf(seen);
    if (words === pool.puzzle.noSolution) return 1;
    if (seen.truth !== null) return excessOf(seen);
    return -Number(/(?<![-\d])[1-9]\d*/.test(words));
  });
  if (errors.length < ENOUGH_ERRORS) return;
  if (signs.every((sign) => sign > 0)) {
    return "Every wrong answer is too high or finds no way.";
  }
  if (signs.every((sign) => sign < 0)) {
    return "Every wrong answer is too low or finds a way where none is.";
  }
}

type Pattern = readonly [words: string, holds: (level: Level) => boolean];

/** The shapes that every map with a wrong answer has, the narrowest first. */
function patternsOf({ errors }: Evidence): Pattern[] {
  const height = ({ rows, floors }: Level): number => rows / floors;
  const sideOf = (level: Level): number => Math.max(height(level), level.cols);
  const side = Math.min(...errors.map(({ level }) => sideOf(level)));
  const patterns: Pattern[] = [
    ["that is wider than it is high", (level) => level.cols > height(level)],
    ["that is higher than it is wide", (level) => height(level) > level.cols],
    ["that is not square", (level) => height(level) !== level.cols],
  ];
  const { format } = errors[0].level.puzzle;
  for (const { name, symbol, limits } of settingFields(format)) {
    const most = Math.max(...errors.map(({ level }) => level.settings[name]));
    if (most === limits[1] || limits[1] - limits[0] > FEW_VALUES) continue;
    const words = `where ${symbol} is at most ${most}`;
    patterns.unshift([words, (level) => level.settings[name] <= most]);
  }
  // Any fault may need a few cells to show, so only a long side suggests a small
  // array.
  if (side >= 10) {
    const words = `with a side of ${side} cells or more`;
    patterns.unshift([words, (level) => sideOf(level) >= side]);
  }
  return patterns.filter(([, holds]) =>
    errors.every(({ level }) => holds(level))
  );
}

/**
 * Says so if the wrong answers share a pattern, and the program gets many maps right
 * that are like them but lack it. Its answers to those may rule out later patterns.
 */
async function shapeOf(
  evidence: Evidence,
  tested: string[] = [],
): Promise<string | undefined> {
  const { errors, source, source: { random, budget } } = evidence;
  if (evidence.closed || errors.length < ENOUGH_ERRORS) return;
  const pattern = patternsOf(evidence).find(([one]) => !tested.includes(one));
  if (!pattern) return;
  const [words, holds] = pattern;
  const tries = triesOn(errors[0].level, 1500, EFFORT.large);
  const edited = budget.collect(tries, () => {
    const sketch = MapSketch.of(random.pick(errors).level);
    const { floors, rows, cols } = sketch.size;
    const side = random.pick([rows, cols, Math.max(rows, cols) - 1]);
    const reshape = random.pick([
      () => sketch.transposed(),
      () => cropping(3)(sketch, random),
      () => sketch.resized({ floors, rows: side, cols: side }),
    ]);
    const level = validLevel(reshape());
    return !level || random.chance(0.5) ? level : neighbourOf(level, random);
  });
  // Edits seldom change a setting.
  const drawn = source.part(EFFORT.medium).drawMany(300, [5, 8]);
  const others = [...edited, ...drawn]
    .filter((level) => !holds(level) && evidence.isNew(level));
  const answers = await evidence.ask(others);
  const survives = answers.length >= Math.min(100, tries / 10) &&
    !answers.some(({ wrong }) => wrong);
  if (survives) return `Every wrong answer is on a map ${words}.`;
  return shapeOf(evidence, [...tested, words]);
}

/** Facts about the wrong answers and the `failed` one, as sentences. */
export async function cluesFrom(
  evidence: Evidence,
  failed?: Observation,
): Promise<string[]> {
  const seen = failed ?? evidence.errors[0];
  const place = failed ? "the failing map" : "the smallest map that it fails";
  const onMap = [replayed(seen), await turned(evidence, seen)]
    .map((fact) => fact && `On ${place} ${fact}.`);
  const shape = await shapeOf(evidence);
  const stopped = evidence.closed
    ? "It crashed or ran too long on so many files that it was asked no more."
    : undefined;
  return [simplest(evidence), ...onMap, direction(evidence), shape, stopped]
    .filter((clue) => clue !== undefined);
}
