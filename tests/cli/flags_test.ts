// What one command takes, its siblings take too, or say what they take instead.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { mineLabyrinth, parseCases, solve } from "fewest";
import {
  fewest,
  fewestIn,
  testWithPermissions as test,
  withFiles,
} from "../support/process.ts";

const CASES = "1 3\nS#E\n1 4\nSK.E\n";
const run = (line: string, input = CASES) =>
  fewest(line.split(" "), input, ["-A"]);

test("--case picks one case, which keeps its number", async () => {
  assertEquals((await run("swipe-bo --case 2 --path")).stdout, "1 R\n");
  assertEquals(
    JSON.parse((await run("solve swipe-bo --case 2 --json")).stdout).case,
    2,
  );
  assertMatch((await run("swipe-bo --case 3")).stderr, /has 2 cases/);
});

test("play warns of a level that cannot be won, and of no levels", async () => {
  const [both, second] = await Promise.all([
    run("play swipe-bo"),
    run("play swipe-bo --case 2"),
  ]);
  assertMatch(both.stderr, /^warning: case 1 cannot be won[^\n]*\n$/);
  assertEquals(second.stderr, "");
  assert(both.stdout.includes("S#E") && !second.stdout.includes("S#E"));
  assertMatch((await run("play dating -", "")).stderr, /has no cases/);
});

test("check --json lists the violations, with the same status", async () => {
  const bad = await run("check swipe-bo --json", "1 2\nSE \n");
  assertEquals([bad.code, JSON.parse(bad.stdout)], [1, {
    valid: false,
    violations: [
      { case: 1, line: 2, column: 3, reason: "blanks at the end of the line" },
    ],
    capped: false,
  }]);
  const good = await run("check swipe-bo --json");
  assertEquals([good.code, JSON.parse(good.stdout).valid], [0, true]);
});

test("two spellings of a request give the same", async () => {
  const pairs = [
    ["generate dating --size 5", "generate dating --size 5x5"],
    ["generate dating --seed 1,000", "generate dating --seed 1000"],
    ["--path solve swipe-bo", "swipe-bo --path"],
    ["help solve", "--help"],
    ["show swipe-bo --case 2 --path", "show swipe-bo --case 2"],
  ];
  for (const [one, other] of pairs) {
    const expected = { ...await run(other), code: 0 };
    assertEquals(await run(one), expected);
  }
});

test("generate designs under the rule options that it is given", async () => {
  const line = "generate mine-labyrinth --size 6 --moves 16 --cases 8";
  const answers = async (flags: string) =>
    parseCases(mineLabyrinth, (await run(line + flags)).stdout)
      .map((level) => solve(level, { cornerCover: false }).moves);
  assert((await answers("")).some((moves) => moves !== 16));
  assertEquals(await answers(" --no-corner-cover"), Array(8).fill(16));
});

test("generate says which knobs a design does not keep", async () => {
  const line = "generate swipe-bo --size 4 --knobs signs=0,keys=1";
  assertEquals((await run(line)).stderr, "");
  assertMatch((await run(`${line} --moves 3`)).stderr, /keep its signs\n$/);
});

test("a likely guess is pointed to the right way", async () => {
  const guesses = {
    "generate dating --count 3": /did you mean "--cases N"/,
    "generate dating --period 3": /did you mean "--knobs/,
    "generate dating -o maps.txt": /use "> FILE"/,
    "generate dating --knobs period=11": /K is 11; it must be 2 to 10/,
    "generate dating --moves 5 --min-moves 9": /exactly 5 and at least 9/,
    "generate dating --size 101": /1x1 to 100x100 for dating, not "101"/,
    "generate dating --seed 1,00": /whole number/,
    "judge dating docs --timeout 2": /did you mean "--time-limit/,
    "stress dating --tests data -- true": /did you mean "--input/,
    "stress dating -- docs/examples/dating.cpp": /leave out the "--"/,
    "stress dating --size 1x1 -- true": /^error: no such dating map/,
    "show swipe-bo --path --no-path": /leave out --no-path/,
    "dating show": /comes first: "fewest show/,
  };
  await Promise.all(
    Object.entries(guesses).map(async ([line, message]) => {
      const { code, stdout, stderr } = await run(line);
      assertEquals([code, stdout], [2, ""], line);
      assertMatch(stderr, message);
    }),
  );
});

test("a command's flag outranks a rule option of that name", () => {
  const module = `import { dating } from "fewest";
    export default { ...dating, options: [{ name: "seed", values: ["a"] }] };`;
  return withFiles({ "own.ts": module }, async (folder) => {
    const { stdout, stderr } = await fewestIn(
      folder,
      "generate own.ts --seed 2",
    );
    assertEquals(stdout, (await run("generate dating --seed 2")).stdout);
    assertMatch(stderr, /^warning: --seed is this command's own/);
  });
});

test("a rule option named case keeps its flag", () => {
  const module = `import { swipeBo } from "fewest";
    export default {
      ...swipeBo,
      options: [{ name: "case", values: [1, 2] }],
      rules: (level, options) => ({ ...swipeBo.rules(level), cost: () => options.case }),
    };`;
  return withFiles({ "own.ts": module }, async (folder) => {
    assertEquals(
      await fewestIn(folder, "own.ts --case 2", CASES),
      { code: 0, stdout: "-1\n2\n", stderr: "" },
    );
  });
});

test("judge says when it is the answer file that differs", () => {
  const files = {
    "a.in": "2\n1 2 2\nYG\n1 3 2\nY.G\n",
    "a.ans": "1\n3\n",
    "ours.py": "print(1, 2, sep='\\n')",
    "other.py": "print(4)",
  };
  return withFiles(files, async (folder) => {
    const line = "judge dating other.py ours.py --tests . --json";
    const { stdout, stderr } = await fewestIn(folder, line, "", ["-A"]);
    // Rows come as programs finish.
    const [other, ours] = stdout.trim().split("\n").sort()
      .map((row) => JSON.parse(row));
    assertMatch(stderr, /case 2 is "3", and ours is "2"/);
    assertEquals([ours.verdict, ours.case, ours.diagnosis], ["WA", 2, null]);
    assertMatch(ours.detail, /^agrees with Fewest/);
    assert(!/agrees/.test(other.detail));
  });
});

test("a file may have any name that is not a flag", () => {
  const names = ["007", "1e3", "true", "false", "-1"];
  const files = Object.fromEntries(names.map((name) => [name, "1 2\nSE\n"]));
  return withFiles(files, async (folder) => {
    for (const name of names) {
      assertEquals(
        await fewestIn(folder, `swipe-bo --path ${name}`),
        { code: 0, stdout: "1 R\n", stderr: "" },
      );
    }
  });
});

test("odd flags and values get the ordinary answers", async () => {
  const lines = {
    "swipe-bo --case -1": /--case takes a whole number from 1, not "-1"/,
    "swipe-bo --timeout -.5": /--timeout takes seconds, .* not "-.5"/,
    "swipe-bo --case -": /not "-"/,
    "swipe-bo --case.x 1": /unknown flag "--case.x"/,
    "swipe-bo --_ x": /unknown flag "--_"/,
    "swipe-bo --__proto__.x=1": /unknown flag "--__proto__.x"/,
    "swipe-bo --no-case=1": /unknown flag "--no-case"/,
    "swipe-bo -path": /unknown flag "-path" .* did you mean "--path"/,
    "swipe-bo -h --help": /--help is given twice/,
    "show swipe-bo --no-path=yes": /--no-path takes no value, not "yes"/,
    "replay swipe-bo --moves --case 2": /^case 2: not won after 0 moves/,
    "--moves replay --case 2 replay swipe-bo": /^case 2: /,
    "constructor": /unknown puzzle or command "constructor"/,
    "-h show": /^Usage: fewest show/,
    "-V": /^fewest \d/,
  };
  for (const [line, output] of Object.entries(lines)) {
    const { stdout, stderr } = await run(line);
    assertMatch(stdout + stderr, output);
  }
});
