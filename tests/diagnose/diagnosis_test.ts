import {
  assert,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import {
  curling,
  dating,
  definePuzzle,
  formatCases,
  type Level,
  mineLabyrinth,
  type Misreading,
  parseCases,
  parseLevel,
  type Puzzle,
  puzzles,
  solve,
} from "fewest";
import {
  check,
  diagnose,
  type DiagnoseOptions,
  misreadingsOf,
  type Program,
} from "fewest/testing";
import { toDiagnosis } from "../../cli/stress/report.ts";
import { diagnoseWith } from "../../solvers/diagnose/diagnose.ts";
import { Mutant } from "../../solvers/diagnose/mutant.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import { Random } from "../../solvers/engine/random.ts";
import { answerText } from "../../solvers/engine/solve.ts";
import { programOf, zoo } from "../zoo/solvers.ts";
import rescue from "../../examples/rescue.ts";

const pool = new MapPool(dating);
const diagnoseDating = (
  program: Program,
  { failure = [], signal }: DiagnoseOptions = {},
) => diagnoseWith(pool, program, failure, () => !!signal?.aborted);
const right = programOf((level) => solve(level).moves);
const waits = programOf(zoo.dating["waits in place"]);
const namesIn = (
  { misreadings }: { misreadings: readonly { name: string }[] },
) => misreadings.map(({ name }) => name).sort();
const unwrapped = (text: string) => text.replaceAll("\n", " ");

for (const puzzle of puzzles as Puzzle[]) {
  Deno.test(`${puzzle.name}: some small map separates each form of each misreading`, () => {
    const pool = new MapPool(puzzle);
    const { separating, eventful } = pool.small;
    const hidden = pool.mutants.filter((mutant) =>
      mutant.generalFaults === 0 && mutant.showsAlone &&
      !separating.some((level) => mutant.errs(level))
    );
    assertEquals(hidden.map(({ name }) => name), []);

    for (const { name, witness } of puzzle.misreadings!) {
      if (!witness) continue;
      assertEquals(check(puzzle, witness), [], name);
      const mutant = pool.mutants.find((one) => one.name === name);
      assert(
        mutant === undefined ||
          parseCases(puzzle, witness).some((level) => mutant.errs(level)),
        name,
      );
    }

    // The search that mutants run on is right when it is given no fault.
    const searched = new Mutant(pool, [{
      name: "none",
      belief: "",
      truth: "",
      options: {},
    }]);
    for (const level of eventful) {
      assertEquals(
        searched.answer(level),
        solve(level).moves,
      );
    }
  });
}

Deno.test("a diagnosis gives the evidence, the rule and the illegal move", async () => {
  const failure = [parseLevel(dating, "Y#G", { period: 2 })];
  const diagnosis = await diagnoseDating(waits, { failure });
  assert(diagnosis.answers > 300 && diagnosis.wrong > 50);
  const text = unwrapped(toDiagnosis(diagnosis));
  for (
    const part of [
      "Your program acts as if the player may wait. That explains all " +
      `${diagnosis.answers} answers, ${diagnosis.wrong} of them wrong.`,
      "The rule: Every second the player must step",
      "It believes in the path WRR. The path becomes illegal at move 1, W",
    ]
  ) assertStringIncludes(text, part);
});

Deno.test("for a way that is missed, it gives the move that is lacking", async () => {
  const failure = [parseLevel(dating, ".Y#G", { period: 3 })];
  const program = programOf(zoo.dating["visits by cell"]);
  assertStringIncludes(
    unwrapped(toDiagnosis(await diagnoseDating(program, { failure }))),
    "It misses the path LRRR. The program lacks move 3, R",
  );
});

Deno.test("two faults are named together", async () => {
  const diagnosis = await diagnoseDating((levels) =>
    waits(levels).map((text) => text === dating.noSolution ? "no" : text)
  );
  assertEquals(diagnosis.fit, "together");
  assertEquals(namesIn(diagnosis), ["may-wait", "other-words-for-no-solution"]);
});

Deno.test("nothing is named without cause", async () => {
  const random = new Random(1);
  const rare = parseLevel(dating, "Y...........G", { period: 7 });
  const programs = {
    right,
    silent: () => [],
    crashing: () => undefined,
    noisy: (levels: readonly Level[]) =>
      right(levels).map((text) => random.chance(0.05) ? "77" : text),
  };
  for (const [name, program] of Object.entries(programs)) {
    const diagnosis = await diagnoseDating(program, { failure: [rare] });
    assertEquals([diagnosis.fit, diagnosis.sentence], ["none", null], name);
  }
});

Deno.test("a misreading that explains most wrong answers is named as part of the cause", async () => {
  const diagnosis = await diagnoseDating((levels) =>
    waits(levels).map((text, i) =>
      levels[i].cells.length % 11 === 4 ? "77" : text
    )
  );
  assertEquals([diagnosis.fit, namesIn(diagnosis)], ["partly", ["may-wait"]]);
  assertStringIncludes(diagnosis.sentence!, "something else is wrong too");
  assertStringIncludes(
    unwrapped(toDiagnosis(diagnosis)),
    "If it has that fault",
  );
});

Deno.test("when nothing fits, it tells what the wrong answers share", async () => {
  const diagnosis = await diagnoseDating(
    programOf((level) => level.cols > level.rows ? null : solve(level).moves),
  );
  const text = unwrapped(toDiagnosis(diagnosis));
  assertStringIncludes(text, "No known misreading explains");
  assertStringIncludes(text, "too high or finds no way");
  assertStringIncludes(text, "wider than it is high");
});

Deno.test("a crash on some files is no answer, and the rest still count", async () => {
  const crashes = ({ rows, cols }: Level) => rows === 5 && cols === 7;
  const diagnosis = await diagnoseDating((levels) =>
    levels.some(crashes) ? undefined : waits(levels)
  );
  assertEquals(namesIn(diagnosis), ["may-wait"]);
});

Deno.test("an aborted diagnosis runs nothing more, and names nothing", async () => {
  const controller = new AbortController();
  let runs = 0;
  const { fit } = await diagnoseDating((levels) => {
    if (++runs === 2) controller.abort();
    return waits(levels);
  }, { signal: controller.signal });
  assertEquals([fit, runs], ["none", 2]);
});

Deno.test("mistakes in handling the file are named", async () => {
  const firstOnly = await diagnoseDating((levels) => right(levels).slice(0, 1));
  assertEquals(namesIn(firstOnly), ["first-case-only"]);
  const leftover = await diagnoseDating(
    programOf((level, earlier) =>
      earlier.at(-1)?.rows === level.rows ? null : solve(level).moves
    ),
  );
  assertEquals(namesIn(leftover), ["not-reset"]);
  assertStringIncludes(leftover.sentence!, "alone in a file came right");
});

Deno.test("rule options decide which reading is the misreading", async () => {
  const diagnosis = await diagnose(
    mineLabyrinth,
    programOf((level) => solve(level, { cornerCover: true } as never).moves),
    { cornerCover: false },
  );
  assertEquals(namesIn(diagnosis), ["corner-gives-cover"]);
  const names = misreadingsOf(mineLabyrinth).map(({ name }) => name);
  assert(!names.includes("corner-gives-cover"));
});

/** A maze whose gates open at every third step. */
function gates(mayWait: boolean, misreadings: Misreading[] = []) {
  return definePuzzle({
    name: "gates",
    moves: mayWait ? "UDLRW" : "UDLR",
    misreadings,
    format: {
      legend: { ".": "floor", "#": "wall", "+": "gate", S: "start", G: "goal" },
    },
    rules: (level: Level) => ({
      start: { cell: level.start, beat: 0 },
      won: ({ cell }) => cell === level.goal,
      move({ cell: from, beat: before }, letter) {
        const [cell, beat] = [
          letter === "W" ? from : level.step(from, letter),
          (before + 1) % 3,
        ];
        const isShut = cell !== from && level.is(cell, "gate") && beat > 0;
        return cell < 0 || level.is(cell, "wall") || isShut
          ? "shut"
          : { cell, beat };
      },
    }),
  });
}

function playing(puzzle: Puzzle, change = (file: string) => file) {
  return (levels: readonly Level[]) =>
    right(parseCases(puzzle, change(formatCases(levels))));
}

Deno.test("a user's puzzle gets the general misreadings", async () => {
  assertEquals(namesIn(await diagnose(gates(false), playing(gates(true)))), [
    "may-wait",
  ]);
  const diagnosis = await diagnose(
    rescue,
    (levels) =>
      parseCases(rescue, formatCases(levels).replaceAll("x", "."))
        .map((level, i) => answerText(level, solve(level), i + 1)),
  );
  assertEquals(diagnosis.fit, "several");
  assertEquals(namesIn(diagnosis), ["costs-ignored", "guard-ignored"]);
});

Deno.test("a user's own misreading is named before a general one", async () => {
  const own = {
    name: "gates-shut",
    belief: "gates never opened",
    truth: "They do.",
    cells: { "+": "#" },
  };
  const program = playing(gates(false), (file) => file.replaceAll("+", "#"));
  assertEquals(namesIn(await diagnose(gates(false, [own]), program)), [
    "gates-shut",
  ]);
});

Deno.test("a mistake in a misreading is reported with its name", async () => {
  const about = { name: "odd", belief: "b", truth: "t" };
  const listing = (misreading: object) => ({
    ...curling,
    misreadings: [misreading as Misreading],
  });
  assertThrows(
    () => misreadingsOf(listing(about)),
    TypeError,
    "odd needs one of rules",
  );
  assertThrows(
    () => misreadingsOf(listing({ ...about, keys: () => 0 })),
    TypeError,
    'did you mean "key"',
  );
  await assertRejects(
    () =>
      diagnose(
        listing({ ...about, rules: () => ({ move: () => undefined }) }),
        right,
      ),
    TypeError,
    "the misreading odd failed",
  );
});
