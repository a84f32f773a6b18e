import {
  addingMoves,
  byRule,
  changingMoves,
  playingMoves,
  type Try,
} from "../diagnose/mutations.ts";
import type { Level, Misreading, Mutation } from "../engine/types.ts";
import type { DatingState } from "./puzzle.ts";

const ARRIVES = "A stone's cell may be entered only by a step that arrives " +
  "at a time divisible by K, and the clock starts at 0.";
const STATE = "A state is the cell together with the time modulo K: a cell " +
  "may be worth reaching once for each remainder.";

/** A state that also knows the time, or the cell that it came from. */
type Walker = DatingState & { readonly time?: number; readonly last?: number };

const onStone = (level: Level, cell: number): boolean =>
  level.is(cell, "stone");

/** The move W passes so many seconds: on any cell but a stone's, or on any at all. */
function waiting(seconds: number): Mutation<Walker>[] {
  return [false, true].map((anywhere) =>
    addingMoves<Walker>("UDLR", "W", ({ level, from }) => {
      if (!anywhere && onStone(level, from.cell)) return "it cannot wait here";
      return { ...from, phase: (from.phase + seconds) % level.settings.period };
    }, seconds)
  );
}

/** A step on which the stones are away, or are not, whatever the time. */
function step(move: Try<Walker>, isOpen: boolean): Walker | string {
  const { usual, level: { settings: { period } }, from, letter } = move;
  const next = usual.move({ ...from, phase: isOpen ? period - 1 : 0 }, letter);
  const phase = (from.phase + 1) % period;
  return typeof next === "string" ? next : { ...next, phase };
}

/** A stone may be entered just when this holds of the time of arrival. */
function openWhen(
  isOpen: (phase: number, level: Level, from: Walker) => boolean,
): Mutation<Walker> {
  return playingMoves((move) => {
    const { level, from } = move;
    const phase = (from.phase + 1) % level.settings.period;
    return step(move, isOpen(phase, level, from));
  });
}

/** Adds to each state something about the step that led to it. */
function noting(note: (from: Walker) => object): Mutation<Walker>["rules"] {
  return changingMoves<Walker>(({ from, letter, next }) => {
    if (letter === "W" || typeof next === "string") return;
    return next.cell === from.last
      ? "it goes back"
      : { ...next, ...note(from) };
  }).rules;
}

const usualKey = ({ cell, phase }: Walker): Walker => ({ cell, phase });

/** Stones are open by the whole time, with the usual visited set or a fuller one. */
function byTheClock(
  isOpen: (time: number, period: number) => boolean,
): Mutation<Walker>[] {
  const { rules } = playingMoves<Walker>((move) => {
    const time = (move.from.time ?? 0) + 1;
    const next = step(move, isOpen(time, move.level.settings.period));
    return typeof next === "string" ? next : { ...next, time };
  });
  return [{ rules, key: usualKey }, {
    rules,
    key: (
      { cell, time = 0 },
      { settings },
    ) => [cell, Math.min(time, settings.period)],
  }];
}

export const misreadings: Misreading<Walker>[] = byRule<Walker>({
  "Every second the player must step to a neighbouring cell.": [{
    name: "may-wait",
    belief: "the player may wait",
    forms: waiting(1),
  }],
  "Passing time takes a free neighbour, and a stone comes back under a player who has left it.":
    [{
      name: "may-always-pace",
      belief:
        "the player could always pass two seconds by stepping off and back",
      forms: waiting(2),
    }],
  [ARRIVES]: [{
    name: "stone-timed-on-leaving",
    belief: "a stone were gone for the step that starts at a multiple of K",
    ...openWhen((phase) => phase === 1),
  }, {
    name: "clock-starts-at-one",
    belief: "the stones vanished one second early",
    ...openWhen((phase, { settings }) => phase === settings.period - 1),
  }, {
    name: "stones-gone-two-seconds",
    belief: "the stones stayed away for a second step",
    ...openWhen((phase) => phase <= 1),
  }, {
    name: "stones-inverted",
    belief: "the stones were there only at multiples of K",
    ...openWhen((phase) => phase !== 0),
  }, {
    name: "stone-after-stone",
    belief: "the player could step from one stone to the next",
    ...openWhen((phase, level, { cell }) =>
      phase === 0 || onStone(level, cell)
    ),
    witness: "1\n2 3 2\nY#G\n.##\n",
  }, {
    name: "stone-blocks",
    belief: "the stones never vanished",
    ...openWhen(() => false),
  }, {
    name: "stones-vanish-once",
    belief: "the stones vanished only once, at time K",
    forms: byTheClock((time, period) => time === period),
  }, {
    name: "stones-stay-gone",
    belief: "the stones never came back after time K",
    forms: byTheClock((time, period) => time >= period),
  }, {
    name: "entered-stone-stays-gone",
    belief: "a stone that has been entered never came back",
    ordered: true,
    ...playingMoves<Walker>((move, gone) => {
      const { level, from: { cell, phase }, letter } = move;
      const isGone = letter !== "W" && gone.has(level.step(cell, letter));
      const to = step(move, isGone || phase === level.settings.period - 1);
      if (typeof to !== "string") gone.set(to.cell, true);
      return to;
    }),
    witness: "1\n2 4 3\nG##Y\n..#.\n",
  }],
  "The goal may be entered at any time.": [{
    name: "goal-on-the-beat",
    belief: "the goal could be entered only at a multiple of K",
    ...changingMoves<Walker>(({ level, next }) =>
      typeof next !== "string" && next.cell === level.goal &&
      next.phase !== 0 &&
      "it never makes such a step"
    ),
  }],
  "Cells may be revisited, and pacing to and fro is how time is passed.": [{
    name: "no-stepping-back",
    belief: "the player could not step straight back",
    rules: noting(({ cell }) => ({ last: cell })),
    forms: [{ key: usualKey }, {}],
  }],
  [`${STATE} The time's parity adds nothing, since the cell fixes it.`]: [{
    name: "visited-by-cell",
    belief: "a cell were never worth reaching twice, at another time modulo K",
    forms: [
      { key: ({ cell }) => cell },
      { key: ({ cell }) => cell, search: "improving" },
      { key: ({ cell, phase }) => ({ cell, odd: phase % 2 }) },
      { key: ({ cell }, level) => onStone(level, cell) ? undefined : cell },
    ],
  }],
  [STATE]: [{
    name: "visited-by-beat",
    belief: "it mattered only whether the time is a multiple of K",
    key: ({ cell, phase }) => ({ cell, onBeat: phase === 0 }),
  }, {
    name: "visited-by-another-modulus",
    belief: "the visited set went by the time modulo some number other than K",
    rules: noting(({ time = 0 }) => ({ time: time + 1 })),
    forms: [() => 10, (k: number) => k - 1, (k: number) => k + 1].map((of) => ({
      key: (
        { cell, time = 0 },
        { settings },
      ) => [cell, time % of(settings.period)],
    })),
  }],
});
