// What is said of a program when no misreading is, or when one is not proved.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import {
  dating,
  type Level,
  parseCases,
  parseLevel,
  type Puzzle,
  puzzles,
  solve,
} from "fewest";
import { diagnose, generateMany } from "fewest/testing";
import { cluesFrom } from "../../solvers/diagnose/clues.ts";
import { diagnoseWith } from "../../solvers/diagnose/diagnose.ts";
import { Evidence } from "../../solvers/diagnose/evidence.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import halloween from "../../examples/halloween.ts";
import pushingBoxes from "../../examples/pushing_boxes.ts";
import { programOf, type Solver, zoo } from "../zoo/solvers.ts";

const pool = new MapPool(dating);
const diagnosed = (solver: Solver, ...failure: Level[]) =>
  diagnoseWith(pool, programOf(solver), failure);
const plus = (excess: number) => (level: Level) => {
  const { moves } = solve(level);
  return moves === null ? null : moves + excess;
};
const waits = zoo.dating["waits in place"];

for (const puzzle of puzzles as Puzzle[]) {
  Deno.test(`${puzzle.name}: a program that never wins is told just that`, async () => {
    const { sentence } = await diagnose(puzzle, programOf(() => null));
    assert(sentence!.startsWith("Your program never finds a solution."));
  });
}

Deno.test("one constant and one offset are told as facts", async () => {
  const facts: [Solver, string, string][] = [
    [() => 4, 'always prints "4".', "one-answer"],
    [plus(-1), "always one too low, even on the simplest map", "one-too-few"],
    [plus(2), "always 2 too high", "off-by-a-constant"],
  ];
  for (const [solver, fact, name] of facts) {
    const { sentence, misreadings } = await diagnosed(solver);
    assertStringIncludes(sentence!, fact);
    assertEquals(misreadings.map((one) => one.name), [name]);
  }
});

Deno.test("an offset on the simplest map is told beside other errors", async () => {
  const { clues, sentence } = await diagnosed((level) =>
    plus(solve(level).moves! > 3 ? level.cols : -1)(level)
  );
  assertStringIncludes(clues[0], "one too low, even on the simplest map");
  assert(!sentence?.includes("acts as if"));
});

Deno.test("a second fault on long answers is mentioned, with counts", async () => {
  const { fit, sentence } = await diagnosed((level) => {
    const moves = waits(level, []);
    return moves! > 255 ? null : moves;
  });
  assertEquals(fit, "partly");
  assert(
    /may wait gives \d+ of its \d+ answers, \d+ of the \d+ wrong ones/
      .test(sentence!),
  );
  assertStringIncludes(sentence!, "a second fault on long answers");
});

Deno.test("the failing map is turned", async () => {
  const { clues } = await diagnosed(
    (level) => plus(level.cols === 1 ? level.rows : 0)(level),
    parseLevel(dating, ["Y", ".", "G"], { period: 2 }),
  );
  assertStringIncludes(clues.join(" "), "right across, wrong up and down");
});

Deno.test("a map with no player is turned too, and a fault of few pieces is told so", async () => {
  const lonely = (level: Level) =>
    plus(level.settings.ghosts === 1 && level.cols > 4 ? level.cols : 0)(level);
  const evidence = new Evidence(new MapPool(halloween), programOf(lonely));
  await evidence.ask(
    generateMany(halloween, { rows: 4, cols: 5 }).take(80).toArray(),
  );
  const clues = (await cluesFrom(evidence)).join(" ");
  assertStringIncludes(clues, "rows and columns swapped");
  assertStringIncludes(clues, "where n is at most 1");
});

Deno.test("a misreading that gives few of the wrong answers is not named", async () => {
  const { fit } = await diagnosed((level) =>
    level.cols % 4 === 0 ? waits(level, []) : plus(level.cols)(level)
  );
  assertEquals(fit, "none");
});

Deno.test("a printed path is replayed and compared", async () => {
  const boxes = new MapPool(pushingBoxes as Puzzle);
  const failure = parseCases(boxes.puzzle, "1 5\n.SB.T\n0 0\n");
  for (
    const [path, fact] of [
      ["weEE", "legal, with as many pushes, but 2 more moves"],
      ["wwE", "becomes illegal at move 2"],
      ["E", "the last does not win"],
    ]
  ) {
    const evidence = new Evidence(boxes, () => [`Maze #1\n${path}`]);
    const [seen] = await evidence.ask(failure);
    const clues = await cluesFrom(evidence, seen);
    assertStringIncludes(clues.join(" "), fact);
  }
});

Deno.test("a diagnosis that was cut short says so, and spoils no later one", async () => {
  const hurried = new MapPool(dating);
  const program = programOf(waits);
  let asked = 0;
  const cut = await diagnoseWith(hurried, program, [], () => ++asked > 1000);
  assertEquals([cut.cutShort, cut.sentence], [true, null]);
  assertEquals(
    (await diagnoseWith(hurried, program)).sentence,
    (await diagnosed(waits)).sentence,
  );
});
