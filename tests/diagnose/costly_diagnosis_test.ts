import { assert, assertEquals } from "@std/assert";
import { definePuzzle, type Level, parseLevel } from "fewest";
import { Evidence } from "../../solvers/diagnose/evidence.ts";
import { Mutant } from "../../solvers/diagnose/mutant.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";

const tolls = definePuzzle({
  name: "tolls",
  moves: "UDLR",
  format: { legend: { ".": "floor", $: "toll", S: "start", G: "goal" } },
  rules: (level) => ({
    start: { cell: level.start },
    move({ cell }, letter) {
      const next = level.step(cell, letter);
      return next < 0 ? "edge" : { cell: next };
    },
    cost: (_from, _letter, { cell }) => Number(level.is(cell, "toll")),
    won: ({ cell }) => cell === level.goal,
  }),
});
const rows = Array.from(
  { length: 30 },
  (_, i) => parseLevel(tolls, `1 ${i + 4}\nS${".".repeat(i + 1)}$G`),
);

const about = { name: "odd", belief: "b", truth: "t" };

async function evidenceOfRightAnswers() {
  const right = (levels: readonly Level[]) => levels.map(() => "1");
  const evidence = new Evidence(new MapPool(tolls), right);
  await evidence.ask(rows);
  return evidence;
}

Deno.test("a search that would circle on free moves is cheaply ruled out", async () => {
  const evidence = await evidenceOfRightAnswers();
  const improving = (variant = {}) =>
    new Mutant(evidence.pool, [{ ...about, search: "improving" }], variant);
  assert(evidence.fits(improving()));
  assert(!evidence.fits(improving({ retriesTies: true })));
  assert(evidence.pool.budget.spent < 5000);
});

Deno.test("a mutant that there was no effort left to check does not fit", async () => {
  const evidence = await evidenceOfRightAnswers();
  const mutant = new Mutant(evidence.pool, [{ ...about, moves: "LR" }]);
  const fits = (states: number) =>
    evidence.fits(mutant, evidence.pool.budget.part(states));
  assertEquals([fits(20), fits(5000)], [false, true]);
});
