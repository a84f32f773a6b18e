import { assertAlmostEquals, assertEquals } from "@std/assert";
import { parseCases, parseLevel, swipeBo } from "fewest";
import { toHtml } from "fewest/render";
import { playerCells, typedFrame } from "../../render/pieces.ts";
import { frameOf, typedBoard } from "../../render/scene.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import { Camera } from "../../web/board/camera.ts";
import { bumpMotion, moveMotion } from "../../web/board/motion.ts";
import { featuresPastTheFloor } from "../support/floor.ts";
import { execute, testWithPermissions } from "../support/process.ts";
import bloxorz from "../../examples/bloxorz.ts";
import sokoban from "../../examples/sokoban.ts";

testWithPermissions(
  "the viewer's bundle is fresh",
  async () => {
    const { code, stderr } = await execute([
      Deno.execPath(),
      "task",
      "viewer",
      "--check",
    ]);
    assertEquals(code, 0, stderr);
  },
);

Deno.test("the viewer uses nothing that the oldest supported browsers lack", () => {
  assertEquals(featuresPastTheFloor(toHtml(parseLevel(swipeBo, "SKE"))), []);
  assertEquals(featuresPastTheFloor("Map.groupBy(a.keys().map(f))").length, 2);
});

Deno.test("the camera zooms on a point, stays on the map and follows", () => {
  const camera = new Camera({ rows: 500, cols: 300 });
  Object.assign(camera, { width: 600, height: 500 });
  assertEquals(camera.pixels, 1);
  for (const angle of [0, 90, 180, 270]) {
    camera.angle = angle;
    camera.zoomTo(0);
    const held = camera.toBoard([320, 200]);
    camera.zoomTo(20, [320, 200]);
    camera.toWindow(held).forEach((at, axis) =>
      assertAlmostEquals(at, [320, 200][axis])
    );
    camera.follow([299, 0]);
    const { top, right, left, bottom } = camera.area();
    assertEquals([top, right, (right - left) * (bottom - top)], [
      0,
      300,
      30 * 25,
    ]);
  }
});

Deno.test("a slide goes round its corners, and a bump comes back", () => {
  const level = parseLevel(swipeBo, "S.D\n#E.\n###");
  const [board, at] = [
    typedBoard(level),
    (cell: number) => ({ cell, scene: { pieces: [] } }),
  ];
  const slide = moveMotion(board, [at(0), at(5)], [1, 2, 5]);
  assertEquals([0, 0.5, 1].map((time) => slide(time).player), [[[0, 0]], [[
    1.5,
    0,
  ]], [[2, 1]]]);
  const bump = bumpMotion(board, at(0), [3]);
  assertEquals([0.6, 1].map((time) => bump(time).player), [[[0, 0.3]], [[
    0,
    0,
  ]]]);
});

Deno.test("a draft shows a player that is typed as a piece", () => {
  const board = typedBoard(parseLevel(bloxorz, "#####\n#XXO#\n#####"));
  assertEquals(playerCells(board, typedFrame(board)), [6, 7]);
});

Deno.test("only the box that is pushed moves", () => {
  const [level] = parseCases(
    sokoban,
    "######\n#  @ #\n#$ $ #\n#.  .#\n######\n",
  );
  const frame = (cell: number, boxes: number[]) =>
    frameOf(new StateSpace(level), { cell, boxes });
  const push = moveMotion(typedBoard(level), [
    frame(9, [13, 15]),
    frame(15, [13, 21]),
  ], [15]);
  assertEquals(push(0.5).pieces.map(([, spot]) => spot), [[1, 2], [3, 2.5]]);
});
