import {
  assert,
  assertEquals,
  assertNotEquals,
  assertThrows,
} from "@std/assert";
import {
  curling,
  dating,
  formatCases,
  type Level,
  solve,
  swipeBo,
} from "fewest";
import { check, contestTests, GenerateError, huntFiles } from "fewest/testing";
import { misreadOutput } from "../../solvers/diagnose/mutant.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import { fieldValues } from "../../solvers/format/validity.ts";
import { programOf, zoo } from "../zoo/solvers.ts";
import sokoban from "../../examples/sokoban.ts";

const longestSide = (levels: readonly Level[]) =>
  Math.max(...levels.map(({ rows, cols }) => Math.max(rows, cols)));
const right = programOf((level) => solve(level).moves);

Deno.test("a hunt opens with the sample, and meets full-size maps early", () => {
  const files = huntFiles(dating, { seed: 3 }).take(5).toArray();
  assertEquals(formatCases(files[0]), dating.about!.sample);
  assertEquals(longestSide(files.flat()), 100);
  for (const file of files) assertEquals(check(dating, formatCases(file)), []);
});

Deno.test("a hunt keeps to the size and the family", () => {
  const small = huntFiles(curling, { size: 4 }).take(3).toArray();
  assertEquals(longestSide(small.flat()), 4);
  const [file] = huntFiles(swipeBo, { family: "seven-keys" });
  assert(file.every((level) => level.marks.length > 4));
  for (const options of [{ size: 1 }, { family: "none" }, { seed: -1 }]) {
    assertThrows(() => huntFiles(curling, options).next(), GenerateError);
  }
});

Deno.test("a hunt's files are valid where the puzzle has its own reader", () => {
  const [, chosen] = huntFiles(sokoban, { size: 8 });
  assertEquals(check(sokoban, formatCases(chosen)), []);
});

Deno.test("events alone find the rare faults, with no misreading listed", () => {
  const rare = new MapPool(swipeBo).mutants.filter(({ name }) =>
    ["exit-before-key", "one-lap", "sign-leads-into-a-wall"].includes(name)
  );
  const unaided = { ...swipeBo, misreadings: [] };
  const levels = huntFiles(unaided, { seed: 9, size: 12 }).take(12).toArray()
    .flat();
  assert(rare.length > 5);
  for (const mutant of rare) {
    assert(
      levels.some((level) => mutant.errs(level)),
      mutant.name,
    );
  }
});

Deno.test("a contest's tests", async (t) => {
  const tests = contestTests(dating, { seed: 4 });
  const levels = tests.flatMap((test) => test.levels);

  await t.step("are valid, distinct and in order, the sample first", () => {
    for (const test of tests) {
      assertEquals(check(dating, formatCases(test.levels)), []);
    }
    assertEquals(
      new Set(levels.map((level) => formatCases([level]))).size,
      levels.length,
    );
    const names = tests.map(({ name }) => name);
    assertEquals(names, names.toSorted());
    assertEquals(tests.filter(({ sample }) => sample), [tests[0]]);
  });

  await t.step("reach every limit, and long answers", () => {
    for (const field of dating.format.header.flat()) {
      const values = levels.map((level) => fieldValues(level)[field.name]);
      assertEquals([Math.min(...values), Math.max(...values)], field.limits);
    }
    assert(levels.some((level) => solve(level).moves! > 10_000));
  });

  await t.step(
    "catch what they claim, which is every misreading listed",
    () => {
      const general = [
        "small-infinity",
        "small-array",
        "first-case-only",
        "not-reset",
      ];
      for (
        const misreading of [
          ...dating.misreadings!.map(({ name }) => name),
          ...general,
        ]
      ) {
        const test = tests.find(({ catches }) => catches.includes(misreading))!;
        assert(test, misreading);
        const expected = `${right(test.levels).join("\n")}\n`;
        assertNotEquals(misreadOutput(test.levels, misreading), expected);
      }
    },
  );

  await t.step("catch the zoo", () => {
    for (const [flaw, solver] of Object.entries(zoo.dating)) {
      const fails = ({ levels }: typeof tests[0]) =>
        `${programOf(solver)(levels)}` !== `${right(levels)}`;
      assert(tests.some(fails), flaw);
    }
  });

  await t.step("are the same for the same seed", () => {
    const text = (made: typeof tests) =>
      made.map((test) => formatCases(test.levels) + test.catches);
    assertEquals(text(contestTests(dating, { seed: 4 })), text(tests));
  });
});
