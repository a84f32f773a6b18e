import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { dating, parseCases, solve } from "fewest";
import { huntFiles } from "fewest/testing";
import { explain } from "../../cli/programs/hints.ts";
import { Trials } from "../../cli/programs/trials.ts";
import { minimise } from "../../cli/stress/minimise.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import { programOf, zoo } from "../zoo/solvers.ts";

const answers = programOf(zoo.dating["gives up after 255 seconds"]);
const trials = new Trials({
  run: (input) =>
    Promise.resolve({
      stdout: `${answers(parseCases(dating, input)).join("\n")}\n`,
      stderr: "",
      status: { success: true, code: 0, signal: null },
      seconds: 0.01,
    }),
}, { limits: { seconds: 5, megabytes: 256 }, tokens: true });
const pool = new MapPool(dating);
const long = huntFiles(dating).flatMap((file) => file)
  .find((level) => solve(level).moves! > 255)!;

Deno.test("a fault on long answers shrinks further from a map that winds more", async () => {
  const failure = await trials.runCases([long]);
  const settings = { followUp: Infinity, asFound: false, pool };
  const { input, fault } = await minimise(trials, failure, settings);
  assertEquals(fault, "wrong answer");
  assert(input.length < 700, `${input.length} bytes`);
});

Deno.test("a diagnosis that is cut short names the flag that goes on", async () => {
  const failure = await trials.runCases([long]);
  const { diagnosis, notes } = await explain(failure, trials, pool, 0);
  assertEquals(diagnosis, undefined);
  assertStringIncludes(notes[0], "cut short");
  assertStringIncludes(notes[0], "--time");
});

Deno.test("the time that a diagnosis had is given without rounding noise", async () => {
  const failure = await trials.runCases([long]);
  const { notes } = await explain(failure, trials, pool, 0.3 - 3 * 0.1);
  assertStringIncludes(notes[0], "after 0 seconds");
});
