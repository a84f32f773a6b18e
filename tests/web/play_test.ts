import { assert, assertEquals } from "@std/assert";
import {
  curling,
  dating,
  definePuzzle,
  type Level,
  mineLabyrinth,
  neverEnd,
  parseCases,
  parseLevel,
  solve,
  swipeBo,
} from "fewest";
import { boardOf, captionOf, frameOf } from "../../render/scene.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import { levelFrom } from "../../solvers/format/level_data.ts";
import { starterPack } from "../../solvers/generate/generate.ts";
import {
  Game,
  mistakeText,
  prospectText,
  winText,
} from "../../web/game/model/game.ts";
import {
  alongSlides,
  ARROWS,
  controlsOf,
  MoveChoices,
  nearestSlide,
} from "../../web/game/model/moves.ts";
import bloxorz from "../../examples/bloxorz.ts";
import fifteen from "../../examples/fifteen.ts";
import pushingBoxes from "../../examples/pushing_boxes.ts";
import rushHour from "../../examples/rush_hour.ts";

const MINE = levelFrom(mineLabyrinth, {
  rows: [".....@*."],
  start: { x: 6, y: 1 },
  goal: { x: 8, y: 1 },
});
const [JAM, TILES, MAZE] = [rushHour, fifteen, pushingBoxes]
  .map((puzzle) => parseCases(puzzle, puzzle.about!.example!)[0]);

function choicesIn(level: Level, played = "") {
  const { space, present } = new Game(level, played);
  return new MoveChoices(space, boardOf(space), present.state);
}

Deno.test("a game counts paid moves, and refuses illegal ones", () => {
  const game = new Game(MINE, "PLL");
  assertEquals(game.play("U").reason, "the outer wall is in the way");
  assertEquals([game.played, game.present.spent], ["PLL", 2]);
  for (const letter of "LLLXRRRRRRR") game.play(letter);
  assertEquals([game.won, game.present.spent], [true, 12]);
  assertEquals(game.play("L").reason, "the level is already won");
});

Deno.test("undone moves can be redone until another is made", () => {
  const game = new Game(parseLevel(dating, "..Y..G", { period: 2 }), "RRL");
  game.rewind(0);
  for (const letter of "RR") game.play(letter);
  assertEquals([game.played, game.undone], ["RR", "L"]);
  game.rewind(1);
  game.play("L");
  assertEquals([game.played, game.undone], ["RL", undefined]);
});

Deno.test("a remembered attempt is played as far as it is legal", () => {
  const level = parseLevel(curling, "2 0 1 0 3");
  assertEquals(new Game(level, "R?R").played, "R");
  assertEquals(new Game(level, "UR").played, "");
  assertEquals(new Game(JAM, "B+1 D-1 A+3 F-1").played, "B+1 D-1");
  assert(new Game(parseLevel(curling, "2 1 3")).stuck);
  assert(!new Game(level).stuck);
});

Deno.test("a letter has an arrow only if it means that direction", () => {
  const arrows = (level: Level) => {
    const controls = controlsOf(new StateSpace(level));
    return ARROWS.map((way) =>
      controls.find(({ direction }) => direction === way)?.letter ?? "-"
    ).join("");
  };
  /** Each letter steps one way, or else only changes the state. */
  const walker = (
    steps: Record<string, string>,
    moves?: Record<string, string>,
  ) =>
    parseLevel(
      definePuzzle({
        name: "walker",
        moves: Object.keys(steps).join(""),
        about: { summary: "walk", rules: [], moves },
        format: { legend: { ".": "floor", S: "start", G: "goal" } },
        rules: (level) => ({
          start: { cell: level.start, odd: false },
          move({ cell: from, odd }, letter) {
            const cell = steps[letter] ? level.step(from, steps[letter]) : from;
            return cell < 0 ? "the edge" : { cell, odd: !odd };
          },
          won: ({ cell }) => cell === level.goal,
        }),
      }),
      "....\n.S..\n....\n...G",
    );
  assertEquals(arrows(MINE), "UDLR");
  assertEquals(arrows(TILES), "UDLR");
  assertEquals(arrows(parseLevel(swipeBo, "S.D#\n#E.#\n####")), "UDLR");
  assertEquals(arrows(parseLevel(bloxorz, "######\n#X..O#\n######")), "UDLR");
  assertEquals(arrows(parseLevel(neverEnd, "#####\n#|..#\n###E#")), "CALR");
  assertEquals(arrows(walker({ W: "U", A: "L", S: "D", D: "R" })), "WSAD");
  assertEquals(arrows(walker({ L: "", R: "", U: "", D: "" })), "----");
  assertEquals(
    arrows(walker({ U: "", D: "", N: "U", S: "D", W: "L", E: "R" })),
    "NSWE",
  );
  assertEquals(
    arrows(walker({ N: "U", D: "", L: "L", R: "R" }, { D: "dig", N: "north" })),
    "N-LR",
  );
});

Deno.test("a dropped piece makes the legal move that takes it nearest", () => {
  const choices = choicesIn(JAM);
  const drop = (cell: number, x: number, y: number) =>
    nearestSlide(choices.at(cell), [x, y])?.move;
  assertEquals([
    drop(0, 1.9, 0.4),
    drop(1, 9, 0),
    drop(0, 0.4, 0),
    drop(0, 0, 3),
  ], ["B+2", "B+3", undefined, undefined]);
  assertEquals([drop(13, 3, 0), drop(21, 0, -0.8)], [undefined, "E-1"]);
  assertEquals(alongSlides(choices.at(0), [7, 2]), [3, 0]);
  assertEquals(choices.wordsFor("B+2"), "car B right by 2");
  assertEquals(
    choices.pieces.flat().map(({ move }) => move).sort(),
    choices.names.toSorted(),
  );
});

Deno.test("a tap makes a move only if it can mean no other", () => {
  assertEquals([6, 9, 0, 5].map((cell) => choicesIn(TILES).tapped(cell)), [
    "L",
    "U",
    undefined,
    undefined,
  ]);
  assertEquals(choicesIn(JAM).tapped(0), undefined);
  assertEquals([12, 6, 10].map((cell) => choicesIn(MAZE, "n e").tapped(cell)), [
    "E",
    undefined,
    "w",
  ]);
});

Deno.test("a peg that jumps can be dragged, whichever way it goes", () => {
  const pegs = definePuzzle({
    name: "pegs",
    format: { legend: { ".": "floor", o: "ball" } },
    pieces: { pegs: "ball" },
    rules: (level) => ({
      start: { pegs: level.cellsOf("ball") },
      moves({ pegs }, add) {
        if (pegs.length === 2) {
          for (const hole of [0, 3]) add(`to${hole}`, { pegs: [hole] });
        }
      },
      won: ({ pegs }) => pegs[0] === 3,
    }),
  });
  const choices = choicesIn(parseLevel(pegs, ".oo."));
  assertEquals([
    nearestSlide(choices.at(1), [2, 0])?.move,
    nearestSlide(choices.at(2), [-2, 0])?.move,
  ], ["to3", "to0"]);
});

Deno.test("an arrow finds the listed move that goes its way", () => {
  assertEquals(ARROWS.map((way) => choicesIn(MAZE, "n e").toward(way)), [
    undefined,
    "s",
    "w",
    "E",
  ]);
});

Deno.test("a mistake is named by the counter's number", () => {
  const game = new Game(MINE, "LRPLR");
  assertEquals(
    mistakeText(game, controlsOf(game.space), {
      fewest: 12,
      wasted: 2,
      fatal: 4,
    }),
    "The level was lost at move 4, right (R). " +
      "Par slipped away at the free move after move 2, plant (P).",
  );
});

Deno.test("ordered costs are named, and a won game has no moves to come", () => {
  const best = new Game(MAZE, solve(MAZE, { path: true }).path!);
  const par = best.present.spent;
  const slow = new Game(MAZE, `e w ${best.played}`);
  assertEquals(
    winText(slow, par),
    "Solved in 4 pushes and 10 moves. Par is 4 pushes and 8 moves.",
  );
  assertEquals(prospectText(best, par, par), "You have won already.");
  best.rewind(7);
  assertEquals(
    prospectText(best, par, par),
    "Yes, with a further 1 push and 1 move. You are on course for par.",
  );
});

Deno.test("Dating's stones fade just when a step onto one is allowed", () => {
  for (const period of [1, 2, 3, 4]) {
    const game = new Game(
      parseLevel(dating, ["Y......G", "########"], { period }),
    );
    for (let steps = 0; steps < 6; steps++, game.play("R")) {
      const { space, present: { state } } = game;
      assertEquals(
        frameOf(space, state).scene.faded!.includes("stone"),
        game.allows("D"),
      );
      assertEquals(
        captionOf(space, state).includes("stones away"),
        game.allows("D"),
      );
    }
  }
});

Deno.test("Never End names the turn, and no direction that the screen belies", () => {
  const { space, turns } = new Game(
    parseLevel(neverEnd, "#####\n#|.#E\n#####"),
    "CCC",
  );
  assertEquals(
    turns.map(({ state }) => captionOf(space, state)),
    [
      "world upright",
      "world turned clockwise",
      "world upside down",
      "world turned anticlockwise",
    ],
  );
});

Deno.test("Curling shows the throws left", () => {
  const { space, present } = new Game(parseLevel(curling, "2 0 1 0 3"), "R");
  assertEquals(
    captionOf(space, present.state),
    "1 block broken, 9 throws left",
  );
});

Deno.test("a starter pack rises, and random moves seldom win a level at par", () => {
  const luck = (game: Game, left: number): number => {
    if (game.won || left === 0) return Number(game.won);
    const { length } = game;
    const moves = [...curling.moves].filter((move) => game.allows(move));
    return moves.reduce((sum, move) => {
      game.play(move);
      const odds = luck(game, left - 1);
      game.rewind(length);
      return sum + odds / moves.length;
    }, 0);
  };
  const pack = starterPack(curling);
  assertEquals(pack.map((level) => solve(level).moves), [
    3,
    4,
    5,
    6,
    7,
    8,
    9,
    10,
  ]);
  pack.forEach((level, i) =>
    assert(luck(new Game(level), i + 3) <= 0.25, `level ${i + 1}`)
  );
});
