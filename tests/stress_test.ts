import { assert, assertEquals, assertMatch } from "@std/assert";
import { findPuzzle, parseCases, puzzles, swipeBo } from "fewest";
import { check } from "fewest/testing";
import type { Run } from "../cli/stress/child.ts";
import { shellWord } from "../cli/stress/report.ts";
import { faultOf } from "../cli/stress/verdict.ts";
import {
  fewest,
  testWithPermissions as test,
  textOf,
} from "./support/process.ts";
import { zoo } from "./zoo/solvers.ts";

function stress(args: string[], script: string[], input = "") {
  const program = [Deno.execPath(), "run", ...script];
  return fewest(["stress", ...args, "--", ...program], input, ["--allow-run"]);
}

const misbehaving = (
  ...way: string[]
) => ["-A", "tests/support/misbehave.ts", ...way];

Deno.test("a run's output is told apart from the expected", () => {
  const outputs = {
    "12\nCan not escape!\n": undefined,
    "12\nCan not escape!": undefined,
    "13\nCan not escape!\n": "wrong answer",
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
    const run = { stdout, status: { success: true } } as Run;
    assertEquals(faultOf(["12", "Can not escape!"], run), fault, stdout);
  }
});

Deno.test("words are quoted for the shell", () => {
  assertEquals(
    ["./a.out", "$(x) y", "it's", "", "\x1b"].map(shellWord),
    ["./a.out", "'$(x) y'", "'it'\\''s'", "''", "$'\\x1b'"],
  );
});

for (const [name, solvers] of Object.entries(zoo)) {
  test(`stress ${name} catches the whole zoo by default`, async () => {
    for (const flaw of Object.keys(solvers)) {
      const { code, stdout, stderr } = await stress([name], [
        "tests/zoo/main.ts",
        name,
        flaw,
      ]);
      assertEquals(code, 1, flaw);
      assertEquals(check(findPuzzle(name)!, stdout), []);
      assertMatch(
        stderr,
        /^Wrong answer[^]*expected:[^]*actual:[^]*--seed 1 --/,
      );
      assertEquals(/not\sreset/.test(stderr), flaw.includes("reset"), stderr);
    }
  });
}

test("stress never accuses the right solvers", async () => {
  for (const { name } of puzzles) {
    const result = await stress([name, "--time", "1"], ["mod.ts", name]);
    assertEquals([result.code, result.stdout], [0, ""]);
    assertMatch(result.stderr, /^No difference found: [\d,]+ cases/);
  }
});

test("stress names each kind of fault", async () => {
  const faults = {
    crash: /^Crash: exit status 1[^]*too many keys/,
    space: /^Spelling or whitespace[^]*1·⏎/,
    twice: /^Extra lines: 2 lines for 1 case/,
    skip: /^Missing lines: 0 lines for 1 case/,
    flood: /^Output flood/,
    deaf: /^Missing lines/,
    idle: /^Time-out/,
  };
  for (const [way, message] of Object.entries(faults)) {
    const { code, stdout, stderr } = await stress(
      ["swipe-bo", "--timeout", way === "idle" ? "0.3" : "5"],
      misbehaving(way),
    );
    assertEquals(code, 1);
    assertMatch(stderr, message);
    assert(parseCases(swipeBo, stdout)[0].cells.length <= 4, stdout);
  }
});

test("a program that hangs leaves no process behind", async () => {
  const pidFile = Deno.makeTempFileSync();
  const { stderr } = await stress(
    ["swipe-bo", "--timeout", "2", "--input", "-"],
    misbehaving("hang", pidFile),
    "1 3\nSKE\n",
  );
  assertMatch(stderr, /^Time-out/);
  const pids = Deno.readTextFileSync(pidFile).trim().split(" ");
  Deno.removeSync(pidFile);
  assert(pids.length >= 2);
  const { stdout } = new Deno.Command("ps", {
    args: ["-o", "stat=", "-p", pids.join()],
  })
    .outputSync();
  // A killed orphan stays listed, as a zombie, until it is reaped.
  assertMatch(textOf(stdout), /^(Z\S*\s*)*$/);
});

test("--input shrinks the user's own file, or blames its layout", async () => {
  const own = ["swipe-bo", "--input", "-"];
  const file = "1 2\r\nSE\r\n2 4\r\nS.K#\r\n.#.E\r\n";
  const shrunk = await stress(own, misbehaving("twice"), file);
  assert(
    shrunk.stdout.length <= 10 && shrunk.stdout.includes("K"),
    shrunk.stdout,
  );
  const raw = await stress(own, misbehaving("raw"), file);
  assertEquals(raw.stdout, file);
  assertMatch(raw.stderr, /suspect\show\sit\sreads/);
});

test("stress says how to fix a bad call", async () => {
  const calls: [string, string[], RegExp][] = [
    ["-- ./a.out", [], /--allow-run/],
    ["-- ./no-such-program", ["--allow-run"], /no such file/],
    ["-- no-such-program", ["--allow-run"], /not on PATH/],
    ["-- ./deno.json", ["--allow-run"], /not executable/],
    ["--input a.in -- ./a.out", ["--allow-run"], /--allow-read/],
    ["--time 0 -- ./a.out", [], /takes seconds/],
    ["./a.out", [], /put "--" before/],
    ["--seed 2", [], /name your program/],
  ];
  for (const [line, flags, message] of calls) {
    const result = await fewest(
      ["stress", "dating", ...line.split(" ")],
      "",
      flags,
    );
    assertEquals([result.code, result.stdout], [2, ""]);
    assertMatch(result.stderr, message);
  }
});

test("generate prints a valid file, or says why not", async () => {
  const args = "generate dating --seed 4 --cases 3 --size 5x8 --min-moves 20";
  const { stdout } = await fewest(args.split(" "));
  assertEquals((await fewest(["check", "dating"], stdout)).code, 0);
  assertMatch(
    (await fewest(["dating"], stdout)).stdout,
    /^([2-9]\d\n|\d{3}\n){3}$/,
  );
  const refusals = {
    "curling --size 21x5": /1x2 to 20x20/,
    "curling --cases 101": /1 to 100/,
    "curling --size 2x2 --min-moves 5": /no such curling map/,
    "swipe-bo --family lops": /did you mean "loops"/,
    "swipe-bo --knobs keys=8": /statement's limits/,
  };
  for (const [line, message] of Object.entries(refusals)) {
    const result = await fewest(["generate", ...line.split(" ")]);
    assertEquals([result.code, result.stdout], [2, ""]);
    assertMatch(result.stderr, message);
  }
});
