// What the game says to a player.
import { capitalised } from "../../../render/markup.ts";
import { isFree, lengthOf } from "../../../render/path.ts";
import { attempt } from "../../../solvers/engine/replay.ts";
import { costText, type StateSpace } from "../../../solvers/engine/space.ts";
import { count, grouped } from "../../../solvers/engine/text.ts";
import type { Mistake } from "../solver/jobs.ts";
import type { Score } from "../stored/formats.ts";
import type { Game } from "./game.ts";
import type { Control } from "./moves.ts";

export const NO_WIN = "This level cannot be won.";

export function sentence(clause: string): string {
  return capitalised(/[.!?]$/.test(clause) ? clause : `${clause}.`);
}

/** `7`, or `2 / 9` for several costs. */
export function scoreText(score: Score): string {
  return score.map(grouped).join(" / ");
}

/** What a score counts: `moves`, `cost`, or `pushes / moves`. */
export function scoreName({ hasCosts, level: { puzzle } }: StateSpace): string {
  return puzzle.costs?.join(" / ") ?? (hasCosts ? "cost" : "moves");
}

/** `left (L)`. */
export function moveName(
  { space }: Game,
  controls: readonly Control[],
  move: string,
): string {
  const name = controls.find(({ letter }) => letter === move)?.name ??
    space.level.puzzle.about?.moves?.[move] ?? move;
  return name === move ? move : `${name} (${move})`;
}

/** `total` is the cost of the best finish from here, and `fewest` is par. */
export function prospectText(
  game: Game,
  total: number | null,
  fewest: number | null | undefined,
): string {
  const { space: { hasCosts, level: { puzzle } }, present: { spent }, length } =
    game;
  if (game.won) return "You have won already.";
  if (total === null) {
    return fewest === null || length === 0
      ? NO_WIN
      : "No: this is a dead end. Undo will get you out of it.";
  }
  const left = puzzle.costs
    ? `with ${length ? "a further " : ""}${costText(puzzle, total - spent)}`
    : hasCosts
    ? `at a ${length ? "further " : ""}cost of ${grouped(total - spent)}`
    : `in ${count(total - spent, length ? "more move" : "move")}`;
  const verdict = typeof fewest !== "number"
    ? ""
    : total === fewest
    ? " You are on course for par."
    : puzzle.costs
    ? ` That would make ${costText(puzzle, total)}, which is over par.`
    : ` That would be ${grouped(total - fewest)} over par.`;
  return `Yes, ${left}.${verdict}`;
}

export function mistakeText(
  game: Game,
  controls: readonly Control[],
  mistake: Mistake,
): string {
  const { fewest, wasted, fatal } = mistake;
  const { moves, space: { level: { puzzle } } } = game;
  /** A played move, by the number that the counter gave it. */
  const played = (index: number): string => {
    const number =
      moves.slice(0, index + 1).filter((move) => !isFree(puzzle, move)).length;
    const name = moveName(game, controls, moves[index]);
    if (!isFree(puzzle, moves[index])) {
      return `move ${grouped(number)}, ${name}`;
    }
    return `the free move ${
      number ? `after move ${grouped(number)}` : "at the start"
    }, ${name}`;
  };
  if (fewest === null) return `Nowhere. ${NO_WIN}`;
  if (wasted === undefined) {
    return moves.length > 0
      ? "Nowhere: every move so far is on a shortest path."
      : "Nowhere: you have not moved yet.";
  }
  const lostPar = `Par slipped away at ${played(wasted)}.`;
  if (fatal === undefined) {
    return game.won ? lostPar : `${lostPar} You can still win.`;
  }
  const lost = `The level was lost at ${played(fatal)}.`;
  return fatal === wasted ? lost : `${lost} ${lostPar}`;
}

export function winText(
  { space, played, present }: Game,
  fewest: number | null | undefined,
): string {
  const solved = `Solved in ${lengthOf(attempt(space, played))}.`;
  if (typeof fewest !== "number") return solved;
  return present.spent === fewest
    ? `${solved} That is par: no way is better.`
    : `${solved} Par is ${costText(space.level.puzzle, fewest)}.`;
}
