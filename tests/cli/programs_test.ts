// What stress and judge make of a program's output, with no process started.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { dating, definePuzzle, neverEnd, parseCases, parseLevel } from "fewest";
import { generateMany } from "fewest/testing";
import { summaryOf, Table } from "../../cli/commands/judge.ts";
import { grade, ReadWriteLock } from "../../cli/judge/grade.ts";
import { exceptionIn, traceOf } from "../../cli/programs/hints.ts";
import {
  type MeasuredRun,
  TIME_FORMATS,
  withReport,
} from "../../cli/programs/monitor.ts";
import { Trials } from "../../cli/programs/trials.ts";
import { faultOf } from "../../cli/programs/verdict.ts";
import { measure } from "../../cli/stress/hunt.ts";
import { minimise, slowCase } from "../../cli/stress/minimise.ts";
import { describeCosts, shellWord } from "../../cli/stress/report.ts";
import { testOf } from "../../solvers/diagnose/answer_key.ts";
import type { Level } from "../../solvers/engine/types.ts";
import { splitCases } from "../../solvers/format/output.ts";

const outcome = (parts: Partial<MeasuredRun>): MeasuredRun => ({
  stdout: "",
  stderr: "",
  seconds: 0.01,
  status: { success: true, code: 0, signal: null },
  ...parts,
});
const CRASHED = { success: false, code: 139, signal: "SIGSEGV" };

/** A Dating program that is right, but for what `twist` changes. */
function pretend(
  twist: (levels: Level[], seconds: number) => Partial<MeasuredRun> | false,
) {
  return new Trials({
    run(input, { seconds }) {
      const levels = parseCases(dating, input);
      const stdout = testOf(levels, "light").expected;
      return Promise.resolve(outcome({ stdout, ...twist(levels, seconds) }));
    },
  }, { tokens: false, limits: { seconds: 5, megabytes: 100 } });
}

const SHRINKING = { followUp: 60, asFound: false };

const maps = (count: number) =>
  generateMany(dating, { rows: 6, cols: 6, family: "random" }).take(count)
    .toArray();

Deno.test("a run's output is told apart from the expected", () => {
  const level = parseLevel(neverEnd, ["#E#", "#|#", "###"]);
  const test = {
    ...testOf([level, level], "light"),
    expected: "12\nCan not escape!\n",
  };
  const outputs = {
    "12\nCan not escape!\n": undefined,
    "12\nCan not escape!": undefined,
    "13\nCan not escape!\n": "wrong answer",
    "-12\nCan not escape!\n": "wrong answer",
    "12\n-1\n": "wrong answer",
    "13 \nCannot escape\n": "wrong answer",
    "12\nCannot escape\n": "spelling or whitespace",
    "12\n\nCan not escape!\n": "spelling or whitespace",
    "12 Can not escape!": "spelling or whitespace",
    "Case #1: 12\nCan not escape!\n": "spelling or whitespace",
    "12\n": "missing lines",
    "12\nCan not escape!\n12\n": "extra lines",
  };
  for (const [stdout, fault] of Object.entries(outputs)) {
    assertEquals(faultOf(test, outcome({ stdout })), fault, stdout);
  }
  const loosely = (stdout: string) =>
    faultOf(test, outcome({ stdout }), { tokens: true });
  assertEquals(loosely(" 12\r\n\r\nCan  not escape! "), undefined);
  // A contest system forgives none of these, so judge does not.
  for (
    const text of ["Cannot escape!", "can not escape!", "Can\u00a0not escape!"]
  ) {
    assertEquals(loosely(`12\n${text}\n`), "spelling or whitespace");
  }
});

Deno.test("answers with case numbers and several lines are split into cases", () => {
  const wordy = definePuzzle({
    ...dating,
    noSolution: "No way.",
    answer: (moves) => `Found it.\nIt takes ${moves} steps.`,
    caseOutput: (line, number) => `Map ${number}\n${line}\n`,
  });
  const levels = ["Y.G", "Y##G", "YG"].map((map) =>
    parseLevel(wordy, map, { period: 2 })
  );
  const test = testOf(levels, "light");
  const stdout =
    "Map 1\nNo way.\n\nMap 2\nNo way.\n\nMap 3\nFound it.\nIt takes 1 steps.\n";
  assertEquals(splitCases(test, stdout), {
    cases: [
      "Map 1\nNo way.",
      "Map 2\nNo way.",
      "Map 3\nFound it.\nIt takes 1 steps.",
    ],
    surplus: false,
  });
  assertEquals(faultOf(test, outcome({ stdout })), "wrong answer");
  assertEquals(faultOf(test, outcome({ stdout: test.expected })), undefined);
  const singular = test.expected.replace("1 steps", "1 step");
  assertEquals(
    faultOf(test, outcome({ stdout: singular })),
    "spelling or whitespace",
  );
});

Deno.test("a long trace keeps the exception's name and the user's frames", () => {
  const stderr = "debug\n".repeat(50) +
    'Exception in thread "main" java.lang.StackOverflowError\n' +
    "\tat java.base/java.util.HashMap.put(HashMap.java:610)\n" +
    "\tat Main.search(Main.java:12)\n".repeat(1000);
  assertMatch(
    traceOf(stderr).join("\n"),
    /StackOverflowError\n +at Main\.search/,
  );
  assertEquals(exceptionIn(stderr), "StackOverflowError");
});

Deno.test("words are quoted for the shell", () => {
  assertEquals(
    ["./a.out", "$(x) y", "it's", "", "\x1b"].map(shellWord),
    ["./a.out", "'$(x) y'", "'it'\\''s'", "''", "$'\\x1b'"],
  );
});

Deno.test("a crash that loses its output is still traced to its case", async () => {
  const levels = maps(20).with(
    12,
    parseLevel(dating, "Y......G", { period: 2 }),
  );
  const trials = pretend((file) =>
    file.some(({ cols }) => cols > 6) && { stdout: "", status: CRASHED }
  );
  const finding = await minimise(
    trials,
    await trials.runCases(levels),
    SHRINKING,
  );
  assertEquals([finding.blamed, finding.caveat], [[13], undefined]);
  assertEquals(finding.levels.map(({ cols }) => cols), [7]);
});

Deno.test("a program that fails only once is called flaky", async () => {
  let runs = 0;
  const trials = pretend(() => runs++ === 0 && { stdout: "999\n" });
  const { caveat } = await minimise(
    trials,
    await trials.runCases(maps(1)),
    SHRINKING,
  );
  assertMatch(caveat!, /did not fail in the same way/);
});

Deno.test("shrinking stops when its time is up, and says so", async () => {
  const trials = new Trials(
    {
      run: () =>
        new Promise((done) =>
          setTimeout(done, 5, outcome({ stdout: "999\n" }))
        ),
    },
    pretend(() => false).options,
  );
  const failure = await trials.runCases(maps(1));
  const hurried = await minimise(trials, failure, {
    ...SHRINKING,
    followUp: 0.001,
  });
  assertMatch(hurried.caveat!, /^Shrinking stopped/);
  assert(hurried.levels[0].cells.length > 4);
  assertEquals(
    (await minimise(trials, failure, SHRINKING)).levels[0].cells.length,
    2,
  );
});

Deno.test("a hang is traced to its case with one more full time-out", async () => {
  const levels = maps(50).with(
    30,
    parseLevel(dating, "Y......G", { period: 2 }),
  );
  const waits: number[] = [];
  const trials = pretend((file, seconds) =>
    file.some(({ cols }) => cols > 6) && waits.push(seconds) > 0 &&
    { stopped: "time", seconds }
  );
  await trials.runCases(maps(1));
  const finding = await slowCase(trials, await trials.runCases(levels));
  assertEquals([finding.blamed, finding.levels[0].cols], [[31], 7]);
  assertEquals(waits.filter((seconds) => seconds === 5).length, 2);
  assert(waits.reduce((sum, seconds) => sum + seconds) < 15);
});

Deno.test("a program that is slow on every case is not taken for stuck", async () => {
  const trials = pretend((file, most) =>
    file.length > most
      ? { stopped: "time", seconds: most }
      : { seconds: file.length }
  );
  const finding = await slowCase(trials, await trials.runCases(maps(6)));
  assertEquals([finding.isLong, finding.levels.length], [true, 6]);
});

Deno.test("each verdict, with a second run where only the clock accuses", async () => {
  const limits = { seconds: 1, megabytes: 256 };
  const tests = [{ name: "one", ...testOf(maps(2), "light") }];
  const runs: [Partial<MeasuredRun>, string, number][] = [
    [{ seconds: 0.99, megabytes: 256 }, "AC", 1],
    [{ seconds: 0.6, cpuSeconds: 1.1 }, "TLE", 1],
    [{ megabytes: 300, isHeapLimited: true }, "AC", 1],
    [{ stdout: "", stderr: "java.lang.OutOfMemoryError" }, "MLE", 1],
    [{ seconds: 4, cpuSeconds: 0.7 }, "AC", 1],
    [{ stdout: "0\n0\n" }, "WA", 1],
    [{ stopped: "flood" }, "WA", 1],
    [{ megabytes: 257 }, "MLE", 1],
    [{ stopped: "memory" }, "MLE", 1],
    [{ status: CRASHED, stderr: "std::bad_alloc" }, "MLE", 1],
    [{ status: CRASHED, megabytes: 300 }, "RE", 1],
    [{ stopped: "time", seconds: 2.1, cpuSeconds: 2 }, "TLE", 1],
    [{ seconds: 1.1, cpuSeconds: 1.6 }, "TLE", 1],
    [{ seconds: 3, stopped: "time", cpuSeconds: 0.1 }, "TLE", 2],
    [{ seconds: 3, stopped: "time" }, "TLE", 2],
  ];
  for (const [run, ...wanted] of runs) {
    let count = 0;
    const trials = pretend(() => (count++, run));
    const { verdict } = await grade(
      trials,
      { tests, limits },
      new ReadWriteLock(),
    );
    assertEquals([verdict, count], wanted, JSON.stringify(run));
  }
});

Deno.test("work that is done alone waits for the running, and holds back the rest", async () => {
  const lock = new ReadWriteLock();
  const events: string[] = [];
  const work = (name: string) => async () => {
    events.push(`+${name}`);
    await new Promise((done) => setTimeout(done));
    events.push(`-${name}`);
  };
  await Promise.all([
    lock.shared(work("a")),
    lock.shared(work("b")),
    lock.alone(work("C")),
    lock.shared(work("d")),
  ]);
  assertEquals(events.join(" "), "+a +b -a -b +C -C +d -d");
});

Deno.test("a figure is judged by the processor's time, and only if the run ended", async () => {
  const judge = { seconds: 1, megabytes: 32 };
  const report = async (run: Partial<MeasuredRun>, given = {}) => {
    const workloads = [{ description: "One", levels: maps(1) }];
    const costs = await measure(pretend(() => run), workloads, given, 30);
    return `${costs[0].breach} ${describeCosts(costs, { given, judge })}`;
  };
  assertMatch(
    await report({ seconds: 2.5, cpuSeconds: 0.5, megabytes: 40 }, {
      seconds: 1,
    }),
    /^undefined.*\n.*0\.50 s +within your.*\n.*40 MB +ABOVE[^]*was busy/,
  );
  assertMatch(
    await report({ seconds: 2.5, cpuSeconds: 1.5 }, { seconds: 1 }),
    /^time limit/,
  );
  assertMatch(
    await report({
      stopped: "time",
      seconds: 30,
      cpuSeconds: 29,
      megabytes: 30,
    }),
    /over 29\.00 s +ABOVE.*\n.*over 30 MB\n/,
  );
});

Deno.test("Apple's time is read, with a decimal comma too, and only its last report", () => {
  const report = (user: string) =>
    `        1,60 real         ${user} user         0,25 sys\n` +
    "             2097152  maximum resident set size\n" +
    "                   0  swaps\n";
  const stderr = report("0,00") + report("1,25");
  const run = withReport(outcome({ stderr }), TIME_FORMATS.apple);
  assertEquals([run.cpuSeconds, run.megabytes, run.stderr], [
    1.5,
    2,
    report("0,00"),
  ]);
});

Deno.test("the table's columns line up after wide letters and accents", () => {
  const names = ["张三丰的答案.c", "Zoe\u0308.c"];
  const table = new Table(names, []);
  assertEquals(
    names.map((program) => table.row({ program, verdict: "CE", hints: [] })),
    ["张三丰的答案.c  CE", "Zoe\u0308.c           CE"],
  );
});

Deno.test("a class's misreadings are listed commonest first, without the near fits", () => {
  const row = (program: string, name: string, fit: "one" | "partly") => ({
    program,
    verdict: "WA" as const,
    hints: [],
    diagnosis: {
      fit,
      sentence: fit === "one"
        ? `Your program acts as if ${name}. More.`
        : `One written as if ${name} gives 8 of 9. More.`,
      misreadings: [{ name, belief: name, truth: "No." }],
      answers: 9,
      wrong: 3,
      clues: [],
    },
  });
  const rows = [
    row("a", "x", "one"),
    row("b", "y", "one"),
    row("c", "y", "one"),
    row("d", "x", "partly"),
  ];
  assertMatch(
    summaryOf(rows),
    /^4 programs: 4 WA\.\s+2 programs act as if y\.[^]*b, c\s+1 program acts as if x/,
  );
  assertMatch(
    new Table([], []).row(rows[3]),
    /as if x gives 8 of 9$/,
  );
});
