import { assert, assertEquals, assertStrictEquals } from "@std/assert";
import {
  curling,
  dating,
  formatCases,
  neverEnd,
  parseLevel,
  solve,
} from "fewest";
import { diagnoseWith } from "../../solvers/diagnose/diagnose.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import { programOf } from "../zoo/solvers.ts";

Deno.test("a kind of map is drawn once, and is the same whatever was drawn before", () => {
  const [fresh, used] = [new MapPool(curling, 5), new MapPool(curling, 5)];
  const [{ level }] = used.costliest;
  assertStrictEquals(used.atLimits, used.atLimits);
  assertEquals(formatCases(fresh.atLimits), formatCases(used.atLimits));
  assertEquals(formatCases([fresh.costliest[0].level]), formatCases([level]));
});

Deno.test("maps that a deadline cut short are drawn again in full", () => {
  const pool = new MapPool(dating);
  assertEquals(pool.stopWhen(() => true).small.eventful, []);
  assert(pool.stopWhen().opening.length >= 300);
});

Deno.test("short rows are told from a small array, though the failure shows both", async () => {
  const wall = "#".repeat(300);
  const failure = [parseLevel(neverEnd, [wall, `#|${".".repeat(297)}E`, wall])];
  const pool = new MapPool(neverEnd);
  const sizes = {
    "short-rows": (_rows: number, cols: number) => cols,
    "small-array": Math.max,
  };
  for (const [name, size] of Object.entries(sizes)) {
    const program = programOf((level) =>
      size(level.rows, level.cols) > 255 ? null : solve(level).moves
    );
    const { misreadings } = await diagnoseWith(pool, program, failure);
    assertEquals(misreadings.map((one) => one.name), [name]);
  }
});
