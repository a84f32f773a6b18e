// Reads a program's output. Where the judge prints a path any best one is right, so
// the text is not compared with ours but replayed.
import { solutionOf } from "../engine/cost.ts";
import { attempt, replayOf } from "../engine/replay.ts";
import { answerText, type Outcome, printsPath } from "../engine/solve.ts";
import { joinPath, StateSpace } from "../engine/space.ts";
import { quote } from "../engine/text.ts";
import type { Level } from "../engine/types.ts";

/** A text with each run of white space as one space. */
export function squeezed(text: string): string {
  return text.trim().split(/\s+/).join(" ");
}

/** The moves whose names follow each other in the text, from an index up to a win. */
function movesFrom(space: StateSpace, text: string, at: number): Spelt {
  const path: string[] = [];
  for (let state = space.start; !space.won(state);) {
    while (/[\s,]/.test(text[at] ?? "")) at++;
    const typed = (name: string): string => text.slice(at, at + name.length);
    const moves = space.moves(state)
      .filter(({ letter }) =>
        typed(letter).toLowerCase() === letter.toLowerCase()
      )
      .sort((a, b) => b.letter.length - a.letter.length);
    const move = moves.find(({ letter }) => typed(letter) === letter) ??
      moves[0];
    if (!move) return { path, wins: false };
    path.push(move.letter);
    [state, at] = [move.state, at + move.letter.length];
  }
  return { path, wins: true };
}

type Spelt = { path: string[]; wins: boolean };

/**
 * The solution that a program's text for the nth case stands for: a path in it
 * that wins, and for which the judge would print just that, white space apart.
 */
export function solutionIn(
  level: Level,
  text: string,
  caseNumber: number,
): Outcome | undefined {
  const { puzzle } = level;
  const space = new StateSpace(level);
  function* candidates(): Generator<string | undefined> {
    if (puzzle.pathIn) yield puzzle.pathIn(text, space.view);
    // Any word may start the path, so a long wrong text would take quadratic time.
    let effort = 2 * text.length + 20_000;
    for (const { index } of text.matchAll(/(?<![\p{L}\d])\S/gu)) {
      const { path, wins } = movesFrom(space, text, index);
      if (wins) yield joinPath(puzzle, path);
      if ((effort -= wins ? text.length : path.length) < 0) return;
    }
  }
  for (const candidate of candidates()) {
    const played = candidate !== undefined && attempt(space, candidate);
    if (!played || played.outcome !== "won") continue;
    const [{ cost }, { played: path }] = [played, replayOf(played)];
    const found = { ...solutionOf(puzzle, cost), cost, path };
    const printed = answerText(level, found, caseNumber);
    if (squeezed(printed) === squeezed(text)) return found;
  }
}

/**
 * The text to hold a program's to: the judge's for the program's own path, if that
 * is a best one, and else for ours. Throws a `TypeError` if no path could be told
 * from such a text, since right programs would then be refused.
 */
export function expectedText(
  level: Level,
  best: Outcome,
  caseNumber: number,
  said: string,
): string {
  const ours = answerText(level, best, caseNumber);
  if (said === ours || !printsPath(level, best)) return ours;
  if (!solutionIn(level, ours, caseNumber)) {
    throw new TypeError(
      `${level.puzzle.name}: any best path is right, but no moves can be found ` +
        `in the answer ${quote(ours)}; ` +
        "add pathIn(text, level), which returns them",
    );
  }
  const theirs = solutionIn(level, said, caseNumber);
  if (theirs?.cost !== best.cost) return ours;
  return answerText(level, theirs, caseNumber);
}

/** The lines of an output that are not blank. */
export function filledLines(output: string): string[] {
  return output.split(/\r?\n/).filter((line) => line.trim() !== "");
}

/** A judge file's cases and, where they are known, their best solutions. */
export interface SolvedCases {
  readonly levels: readonly Level[];
  readonly best?: readonly Outcome[];
}

/** The text for a win in the nth case: ours, or else one of a single move. */
function winningText(level: Level, nth: number, best?: Outcome): string {
  const { puzzle } = level;
  if (best?.path) return answerText(level, best, nth);
  const win = { ...solutionOf(puzzle, 1), path: puzzle.moves[0] ?? "path" };
  try {
    return answerText(level, win, nth);
  } catch {
    // An `answer` may well fail on a path that was made up.
    return puzzle.caseOutput?.("path", nth) ?? "path";
  }
}

/**
 * Splits an output into as many cases as it gets to, and says whether lines follow
 * the last. An answer may span lines, and not as many as the text for no solution,
 * so the output itself says how many each case takes.
 */
export function splitCases(
  { levels, best }: SolvedCases,
  output: string,
): { cases: string[]; surplus: boolean } {
  const lines = filledLines(output);
  const cases: string[] = [];
  let at = 0;
  for (const [index, level] of levels.entries()) {
    const lost = answerText(level, { moves: null }, index + 1);
    const next = lines.slice(at, at + filledLines(lost).length).join(" ");
    const isLost = squeezed(next) === squeezed(lost);
    const model = isLost ? lost : winningText(level, index + 1, best?.[index]);
    const end = at + filledLines(model).length;
    if (end > lines.length) return { cases, surplus: false };
    cases.push(lines.slice(at, end).join("\n"));
    at = end;
  }
  return { cases, surplus: at < lines.length };
}

/** The output to hold a program's to: ours, with its paths where they are as good. */
export function expectedOutput(
  solved: Required<SolvedCases>,
  output = "",
): string {
  const said = output ? splitCases(solved, output).cases : [];
  return solved.levels.map((level, i) =>
    `${expectedText(level, solved.best[i], i + 1, said[i] ?? "")}\n`
  ).join("");
}
