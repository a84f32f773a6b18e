import { assert, assertEquals } from "@std/assert";
import { curling, dating, formatCases, neverEnd, solve } from "fewest";
import { analyze } from "fewest/analysis";
import { check } from "fewest/testing";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import {
  costlyFiles,
  packageLimits,
} from "../../solvers/diagnose/test_files.ts";

Deno.test("the costliest file is valid, full, and reaches most of the states", () => {
  const [{ levels }] = costlyFiles(new MapPool(dating, 3));
  assertEquals(check(dating, formatCases(levels)), []);
  assert(levels.every(({ rows, cols }) => rows === 100 && cols === 100));
  // An even period reaches only half of its states, so 9 is the worst.
  assert(analyze(levels[0]).states > 0.9 * 100 * 100 * 9);
  assertEquals(solve(levels[0]).moves, null);
});

Deno.test("a seed fixes the costliest file, which has the most cases", () => {
  const [first, again] = [1, 1].map((seed) =>
    costlyFiles(new MapPool(curling, seed))[0].levels
  );
  assertEquals(formatCases(first), formatCases(again));
  assertEquals(first.length, curling.format.maxCases);
});

Deno.test("a package allows more time where files are larger, and never less than the judge", () => {
  assertEquals(packageLimits(dating), { seconds: 5, megabytes: 256 });
  assertEquals(packageLimits(neverEnd).seconds, 10);
  const patient = { ...dating, judge: { seconds: 30, megabytes: 64 } };
  assertEquals(packageLimits(patient).seconds, 30);
});
