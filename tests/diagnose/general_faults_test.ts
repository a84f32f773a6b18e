// Faults that no puzzle lists, and faults that come two at a time.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import {
  curling,
  dating,
  formatCases,
  type Level,
  mineLabyrinth,
  parseCases,
  solve,
  swipeBo,
} from "fewest";
import { diagnose, type Diagnosis } from "fewest/testing";
import { diagnoseWith } from "../../solvers/diagnose/diagnose.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import { breaker, programOf, swiper, zoo } from "../zoo/solvers.ts";
import rescue from "../../examples/rescue.ts";

const finding = ({ fit, misreadings }: Diagnosis) =>
  [fit, ...misreadings.map(({ name }) => name).sort()].join(" ");

Deno.test("two misread rules are named together", async () => {
  assertEquals(
    finding(await diagnose(swipeBo, programOf(swiper("edge", "locked")))),
    "together edge-stops locked-exit-is-a-wall",
  );
});

Deno.test("a sign's mark that forgets keys is named beside another fault", async () => {
  const pool = new MapPool(swipeBo);
  const names = {
    lap: "no-rest-on-the-locked-exit one-lap",
    marks: "no-rest-on-the-locked-exit passed-cells-are-visited",
    mask: "no-rest-on-the-locked-exit passed-cells-are-visited",
  };
  for (const [flaw, both] of Object.entries(names)) {
    const program = programOf(swiper("restless", flaw));
    assertEquals(
      finding(await diagnoseWith(pool, program)),
      `together ${both}`,
    );
  }
});

Deno.test("a program that notes only one of several goals is told which", async () => {
  const lastFriendOnly = (level: Level) => {
    const file = formatCases([level]).replace(/r(?=[^]*r)/g, ".");
    return solve(parseCases(rescue, file)[0]).moves;
  };
  assertEquals(
    finding(await diagnose(rescue, programOf(lastFriendOnly))),
    "one only-the-last-goal",
  );
});

Deno.test("a rule that is misread in some directions only is named with them", async () => {
  const { fit, sentence } = await diagnose(
    curling,
    programOf(breaker("UD")),
  );
  assertEquals(fit, "one");
  assertStringIncludes(sentence!, "up or down");
});

Deno.test("never finding a way is no plain queue, where the header has the goal", async () => {
  const { misreadings, wrong } = await diagnose(
    mineLabyrinth,
    programOf(() => null),
  );
  assert(wrong > 100);
  assertEquals(misreadings.filter(({ name }) => name === "plain-queue"), []);
});

const pool = new MapPool(dating);
const waits = zoo.dating["waits in place"];

Deno.test("a fault that acts on some maps only is named as such", async () => {
  const diagnosis = await diagnoseWith(
    pool,
    programOf((level) =>
      level.cols % 4 ? waits(level, []) : solve(level).moves
    ),
  );
  assertEquals(finding(diagnosis), "partly may-wait");
  assertStringIncludes(diagnosis.sentence!, "only in some cases");
});

Deno.test("a rare failure is not blamed on a fault that would spoil most maps", async () => {
  const diagnosis = await diagnoseWith(
    pool,
    programOf((level) => {
      const { moves, path } = solve(level, { path: true });
      return /U.*D|D.*U/.test(path ?? "") && level.goal % 2 ? null : moves;
    }),
  );
  assertEquals([finding(diagnosis), diagnosis.wrong > 20], ["none", true]);
});

Deno.test("state that is not reset is named beside another fault", async () => {
  const diagnosis = await diagnoseWith(
    pool,
    programOf((level, earlier) => earlier.length % 2 ? 99 : waits(level, [])),
  );
  assertEquals(finding(diagnosis), "partly not-reset");
});
