import {
  addingMoves,
  byRule,
  changingMoves,
  playingMoves,
  pricingMoves,
  type Try,
} from "../diagnose/mutations.ts";
import { neighbours } from "../engine/grid.ts";
import type { Misreading, Mutation, Rules } from "../engine/types.ts";
import { GRAVITIES, type Player, turnsOf } from "./puzzle.ts";

const FALLS = "After every move the player falls, at no cost, until a block " +
  "is below.";
const TURNS = "Each quarter turn, either way, is one move, even if the " +
  "player stays in place.";
const STEPS = "L and R step one cell, left or right as the player sees it.";

const isTurn = (letter: string): boolean => letter === "C" || letter === "A";

/** May end a legal move on another cell, or forbid it. `to` is the true cell. */
function landing(
  change: (move: Try<Player>, to: number) => number | string,
): Mutation<Player> {
  return changingMoves((move) => {
    if (typeof move.next === "string") return;
    const cell = change(move, move.next.cell);
    return typeof cell === "string" ? cell : { ...move.next, cell };
  });
}

/** A route has the step's cell, if the move is a step, and then the fall's. */
function fallen({ route, letter }: Try<Player>): number {
  return route.length - Number(!isTurn(letter));
}

/** Lets the player fall from a cell, by turning the world to his gravity. */
function drop(usual: Rules<Player>, player: Player): Player | string {
  const gravity = GRAVITIES[(turnsOf(player) + 3) % 4];
  return usual.move({ cell: player.cell, gravity }, "C");
}

/** A step that goes this way on the map as typed, and the fall after it. */
function step(
  { usual, level, from }: Try<Player>,
  way: string,
): Player | string {
  const cell = level.step(from.cell, way);
  if (level.is(cell, "wall")) return "a block is in the way";
  return drop(usual, { ...from, cell });
}

const stepUp = (move: Try<Player>): Player | string =>
  step(move, "ULDR"[turnsOf(move.from)]);

const NO_EXIT = "it does not take the exit that way";

export const misreadings: Misreading<Player>[] = byRule<Player>({
  [`${STEPS} ${FALLS}`]: [{
    name: "no-fall-after-a-step",
    // A step without a fall is undone by the next turn, so no map tells these apart.
    belief: "the player never fell after a step, or never stepped at all",
    forms: [
      landing(({ letter, route }, to) => isTurn(letter) ? to : route[0]),
      {
        moves: "CA",
      },
    ],
  }],
  [TURNS]: [{
    name: "never-turns",
    belief: "the world could not be turned",
    moves: "LR",
  }, {
    name: "turns-one-way",
    belief: "the world turned only one way",
    forms: [{ moves: "LRC" }, { moves: "LRA" }],
  }, {
    name: "half-turn",
    belief: "the world could be turned upside down in one move",
    forms: [false, true].map((fallsHalfway) =>
      addingMoves<Player>("LRCA", "H", ({ usual, from }) => {
        const halfway = usual.move(from, "C");
        if (typeof halfway === "string") return halfway;
        if (!fallsHalfway) {
          return usual.move({ ...halfway, cell: from.cell }, "C");
        }
        return usual.won(halfway) ? halfway : usual.move(halfway, "C");
      })
    ),
  }, {
    name: "turn-must-move",
    belief: "a turn that leaves the player in place were not allowed",
    ...landing(({ from }, to) => to === from.cell ? "nothing falls" : to),
  }, {
    name: "turn-in-place-is-free",
    belief: "a turn that leaves the player in place cost nothing",
    ...pricingMoves<Player>(({ route }) => Math.min(route.length, 1)),
  }, {
    name: "turns-are-free",
    belief: "turning the world cost nothing",
    ...pricingMoves<Player>(({ letter }) => Number(!isTurn(letter))),
  }],
  "Steps and turns are one move each.": [{
    name: "steps-are-free",
    belief: "only turns counted as moves",
    ...pricingMoves<Player>(({ letter }) => Number(isTurn(letter))),
  }],
  [FALLS]: [{
    name: "falls-cost",
    belief: "falling counted as moving",
    forms: [
      pricingMoves<Player>((move) => 1 + fallen(move)),
      pricingMoves<Player>((move) => 1 + Math.min(1, fallen(move))),
    ],
  }, {
    name: "no-fall-after-a-turn",
    belief: "the player did not fall after a turn",
    ...landing(({ letter, from }, to) => isTurn(letter) ? from.cell : to),
  }, {
    name: "falls-one-cell",
    belief: "the player fell only one cell after each move",
    ...landing(({ letter, route }, to) => route[isTurn(letter) ? 0 : 1] ?? to),
  }],
  [STEPS]: [{
    name: "walks-to-the-end",
    belief: "one step went on until a block or a drop",
    ...playingMoves<Player>(({ usual, level, from, letter }) => {
      let at = from;
      for (let steps = 0; steps < level.rows + level.cols; steps++) {
        const route: number[] = [];
        const next = usual.move(at, letter, route);
        if (typeof next === "string") return steps === 0 ? next : at;
        at = next;
        if (isTurn(letter) || route.length > 1 || at.cell === level.goal) break;
      }
      return at;
    }),
  }, {
    name: "steps-as-typed",
    belief:
      "L and R went left and right on the map as typed, however it is turned",
    ...playingMoves<Player>((move) =>
      !isTurn(move.letter) && turnsOf(move.from) % 2 === 1 &&
      step(move, move.letter)
    ),
  }, {
    name: "steps-up",
    belief: "the player could also step upwards",
    ...addingMoves("LRCA", "J", stepUp),
    witness: "3 3\n#E#\n#|#\n###\n",
  }],
  "A turn is from the way that the world already lies.": [{
    name: "turns-do-not-add-up",
    belief: "each turn started from the map as typed",
    ...playingMoves<Player>(({ usual, from, letter, route }) =>
      isTurn(letter) && usual.move({ ...from, gravity: "down" }, letter, route)
    ),
  }],
  "Entering the exit wins, by a step or by a fall.": [{
    name: "exit-only-by-a-step",
    belief: "the exit could be entered only by a step",
    forms: [true, false].map((stands) =>
      landing((move, to) => {
        if (to !== move.level.goal || fallen(move) === 0) return to;
        return stands ? move.route.at(-2) ?? move.from.cell : NO_EXIT;
      })
    ),
  }, {
    name: "exit-missed-after-a-turn",
    belief: "the fall after a turn could not reach the exit",
    ...landing(({ level, letter }, to) =>
      isTurn(letter) && to === level.goal ? NO_EXIT : to
    ),
  }, {
    name: "exit-missed-after-a-step",
    belief: "the fall after a step could not reach the exit",
    ...landing((move, to) =>
      !isTurn(move.letter) && to === move.level.goal && fallen(move) > 0
        ? NO_EXIT
        : to
    ),
  }],
  "The player must enter the exit itself, and can fall past it.": [{
    name: "beside-the-exit-wins",
    belief: "it were enough to pass the cell beside the exit",
    forms: [0, -1].map((first) =>
      landing(({ level, route }, to) => {
        const beside = route.slice(first).flatMap((at) =>
          neighbours(level, at)
        );
        return beside.includes(level.goal) ? level.goal : to;
      })
    ),
  }],
  "At the start, down is towards the last row of the map as typed.": [{
    name: "starts-turned",
    belief: "the player did not start by falling towards the last row",
    forms: ["right", "up", "left"].flatMap((gravity) =>
      [false, true].map((falls): Mutation<Player> => ({
        rules(usual) {
          const start = { ...usual.start, gravity };
          return { start: falls ? drop(usual, start) as Player : start };
        },
      }))
    ),
  }, {
    name: "starts-any-way-up",
    belief: "the player could start with any side down",
    // The free move T chooses the next side, before anything else has happened.
    moves: "LRCAT",
    rules: (usual) => ({
      start: { ...usual.start, unmoved: true },
      cost: (_, letter) => Number(letter !== "T"),
      move(from, letter, route) {
        if (letter !== "T") {
          const next = usual.move(from, letter, route);
          return typeof next === "string" ? next : { ...next, unmoved: false };
        }
        const gravity = GRAVITIES[(turnsOf(from) + 1) % 4];
        return Reflect.get(from, "unmoved")
          ? { ...from, gravity }
          : "the game has begun";
      },
    }),
  }],
  "A state is the cell together with the way that the player falls.": [{
    name: "visited-by-cell",
    belief: "a cell were never worth reaching twice",
    forms: [{ key: ({ cell }) => cell }, {
      // The cell's place in the turned world, for a program that turns the map.
      key({ cell, gravity }, level) {
        const { x, y } = level.point(cell);
        const [right, up] = [level.cols + 1 - x, level.rows + 1 - y];
        const places = [[x, y], [up, x], [right, up], [y, right]];
        return places[GRAVITIES.indexOf(gravity)];
      },
    }],
  }, {
    name: "visited-by-axis",
    belief: "a world turned upside down were the same state",
    key: (player) => ({ cell: player.cell, axis: turnsOf(player) % 2 }),
  }],
});
