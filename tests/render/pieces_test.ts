import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { parseCases, parseLevel } from "fewest";
import { toSvg, toText } from "fewest/render";
import { typedFrame } from "../../render/pieces.ts";
import { typedBoard } from "../../render/scene.ts";
import lightsOut from "../support/lights_out.ts";
import { assertSoundSvg, wordsOf } from "../support/pictures.ts";
import fifteen from "../../examples/fifteen.ts";
import halloween from "../../examples/halloween.ts";
import holedox from "../../examples/holedox.ts";
import ricochet from "../../examples/ricochet.ts";
import rushHour from "../../examples/rush_hour.ts";

const LEVELS = [halloween, holedox, ricochet, rushHour, fifteen]
  .map((puzzle) => parseCases(puzzle, puzzle.about!.example!)[0]);
const [GHOSTS, SNAKE, ROBOTS, JAM, TILES] = LEVELS;

Deno.test("walls, homes, exits and a chain's order are drawn", () => {
  for (const level of LEVELS) assertSoundSvg(toSvg(level));
  assertStringIncludes(toText(ROBOTS), "│ R   ·   ◎   · │");
  assertStringIncludes(toText(JAM), "C ⇒");
  assertStringIncludes(toText(SNAKE), "· ▾ ◂ · ·\n· ▸ ● # ·");
  assertStringIncludes(toText(SNAKE), "1 D snake to row 4, column 3");
  assertEquals(typedBoard(TILES).homes, {});
});

Deno.test("a home has its piece's colour, with no rules run", () => {
  const board = typedBoard(GHOSTS);
  const [a, b] = typedFrame(board).scene.pieces;
  assert(a.colour !== b.colour);
  assertEquals([board.homes[6].colour, board.homes[8].colour], [
    a.colour,
    b.colour,
  ]);
});

Deno.test("each move has a board, or the picture says that they share", () => {
  const words = (pairs: number) =>
    wordsOf(toSvg(JAM, { moves: "B+1 B-1 ".repeat(pairs) }));
  assertEquals(words(7).filter((word) => /^Move \d+:/.test(word)).length, 14);
  assertStringIncludes(words(20).join(" "), "A board is drawn every 2 moves");
});

Deno.test("a press is marked on its cell, and moves no light", () => {
  const level = parseLevel(lightsOut, "oo.\no.o\n.oo");
  assertStringIncludes(toSvg(level), "the move's cell");
  const text = toText(level, { moves: "p1" });
  assertStringIncludes(text, "1 p1 on row 1, column 2");
  assert(!text.includes("light to"));
});
