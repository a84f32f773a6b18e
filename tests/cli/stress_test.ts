import { assert, assertEquals, assertMatch } from "@std/assert";
import { dating, parseCases } from "fewest";
import {
  execute,
  fewest,
  ROOT,
  start,
  testWithPermissions as test,
  textOf,
} from "../support/process.ts";
import {
  corner,
  cornerInPython,
  datingIn,
  fewestAt,
  ONE_STEP,
  withTree,
} from "../support/sources.ts";

/** With no permission but the one that a command needs. The report is unwrapped. */
async function stress(args: string[], input = "", flags = ["--allow-run"]) {
  const result = await fewest(["stress", ...args], input, flags);
  return {
    ...result,
    stderr: result.stderr.replace(/^warning: .*own rights.*\n/, "")
      .replace(/(?<=\S)\n *(?=\S)/g, " "),
  };
}

test("a right program for puzzles of many pieces is cleared, and a snake that may step on its tail is not", () => {
  const right = Deno.readTextFileSync(new URL("tools/bench/pieces.cpp", ROOT));
  const lax = right.replace(
    "body + length, to) != body + length",
    "body + length - 1, to) != body + length - 1",
  );
  return withTree({ "right.cpp": right, "lax.cpp": lax }, async (cwd) => {
    const run = async (name: string, puzzle: string) => {
      await execute(["g++", "-O1", "-o", name, `${name}.cpp`], "", { cwd });
      return stress(
        [puzzle, "--time", "3", "--", `${cwd}/${name}`, puzzle],
        "",
        ["--allow-run", "--allow-read"],
      );
    };
    for (const puzzle of ["halloween", "holedox"]) {
      const { code, stderr } = await run("right", puzzle);
      assertEquals(code, 0, stderr);
    }
    const { code, stderr } = await run("lax", "holedox");
    assertEquals(code, 1);
    assertMatch(stderr, /Wrong answer/);
    assert(!stderr.includes("no wrong answer"));
  });
});

const OWN = ["--input", "-"];
const WITH_STONE = "2\n1 2 2\nYG\n3 4 2\nY#..\n....\n...G\n";

/** It misbehaves in the way that its argument names, most often on a stone. */
const MISBEHAVING = datingIn(`
  #define IS(way) !strcmp(argv[1], way)
  static int number; int stone = 0;
  for (int r = 0; r < rows; r++) stone |= !!strchr(map[r], '#');
  if (IS("deaf") || (IS("once") && number)) return 0;
  if (IS("stale") && number) abort();
  if (IS("raw") && getchar() == '\\r') abort();
  if (IS("large")) for (int i = 0; i < 100 << 20; i += 4096) { static volatile char big[100 << 20]; big[i] = 1; }
  if (stone && IS("crash")) return fputs("too many stones", stderr), 1;
  if (stone && IS("space")) printf(" ");
  if (stone && IS("chatty")) puts("here");
  if (stone && IS("flood")) for (int i = 0; i < 9999; i++) printf("%999d", i);
  number++;`);

/** Lends a function that runs `stress` on that program, as a command. */
const withMisbehaving = (
  use: (
    run: (
      way: string,
      line: string,
      input?: string,
    ) => ReturnType<typeof stress>,
  ) => Promise<void>,
) =>
  withTree({ "a.c": MISBEHAVING }, async (cwd) => {
    await execute(["gcc", "-O1", "a.c"], "", { cwd });
    await use((way, line, input) =>
      stress(["dating", ...line.split(" "), "--", `${cwd}/a.out`, way], input)
    );
  });

test("a wrong program is diagnosed, and its failing file is shrunk", () =>
  withTree({
    "corner.ts": corner(),
    "a.py": cornerInPython().replace("0 <= y", "1 <= y"),
    "a.in": "3 4\nS...\n###.\n....\n",
  }, async (cwd) => {
    const line = "stress corner.ts a.py --input a.in --time 100 --json";
    const { code, stdout, stderr } = await fewestAt(cwd, line);
    const { fault, input, diagnosis, expected, actual } = JSON.parse(stdout);
    assertEquals([code, fault, actual], [1, "wrong answer", "-1\n"]);
    assert(input.startsWith("2 2\n") && expected === "2\n", input);
    assertMatch(diagnosis, /^Your program acts as if .*row/);
    assertMatch(
      stderr,
      /^Your program [^]*Wrong answer[^]*expected:[^]*actual:/m,
    );
  }));

test("a right program is cleared and measured, on maps as they read back", () =>
  withTree({ "corner.ts": corner(), "a.py": cornerInPython() }, async (cwd) => {
    const { code, stdout, stderr } = await fewestAt(
      cwd,
      "stress corner.ts a.py --time 1.5",
    );
    assertEquals([code, stdout], [0, ""]);
    assertMatch(stderr, /^No difference found: [^]*memory: +(over )?\d+ MB/m);
  }));

test("only a given limit fails a right program", () =>
  withMisbehaving(async (run) => {
    const cleared = await run("large", "--input -", ONE_STEP);
    assertEquals(cleared.code, 0);
    assertMatch(
      cleared.stderr,
      /memory: +10\d MB +ABOVE the judge's limit of 32 MB/,
    );
    const large = await run(
      "large",
      "--input - --memory-limit 64 --json",
      ONE_STEP,
    );
    assertEquals([large.code, JSON.parse(large.stdout).fault], [
      1,
      "memory limit",
    ]);
    const slow = await run("large", "--input - --time-limit 0.001", ONE_STEP);
    assertEquals([slow.code, slow.stdout], [1, ONE_STEP]);
    assertMatch(slow.stderr, /^Time limit exceeded/);
  }));

test("stress names each kind of fault, and the user's case", () =>
  withMisbehaving(async (run) => {
    const faults = {
      crash:
        /^Crash: exit status 1. It fails on case 2 of your input[^]*too many stones[^]*on the statement's sample/,
      space: /^Spelling or whitespace[^]*actual: +·[^]*--tokens/,
      chatty: /^Extra lines: 2 lines for 1 case[^]*Debug prints/,
      flood: /^Output flood/,
      stale: /not reset between cases/,
      deaf:
        /^Missing lines[^]*freopen[^]*missing return[^]*wrong Python[^]*stack overflow[^]*Debug prints/,
    };
    for (const [way, message] of Object.entries(faults)) {
      const { code, stdout, stderr } = await run(way, "--input -", WITH_STONE);
      assertEquals(code, 1);
      assertMatch(stderr, message);
      assert(parseCases(dating, stdout)[0].cells.length <= 4, stdout);
    }
    const once = await run("once", "--input - --time 0.1", WITH_STONE);
    assertMatch(once.stderr, /answers only the first case/);
    const typed = WITH_STONE.replaceAll("\n", "\r\n");
    const raw = await run("raw", "--input -", typed);
    assertEquals(raw.stdout, typed);
    assertMatch(raw.stderr, /suspect how it reads/);
  }));

test("a report gives the cause that the build or the run shows", async () => {
  const programs: [string, string, number, RegExp][] = [
    [
      "a.c",
      datingIn('freopen("in.txt", "r", stdin), exit(0);'),
      1,
      /likely cause: - The program calls freopen/,
    ],
    [
      "a.c",
      'int puts(const char*); int main() { puts("1"); return 3; }',
      1,
      /exit status 3[^]*Every answer is right/,
    ],
    ["a.py", "def f(): f()\nf()", 1, /RecursionError[^]*setrecursionlimit/],
    [
      "a.c",
      "int main() {\n  oops;\n}",
      2,
      /^Compile error[^]*a\.c:2:\d+: error/,
    ],
  ];
  for (const [name, text, status, message] of programs) {
    const { code, stderr } = await withTree(
      { [name]: text },
      (folder) =>
        stress(
          ["dating", `${folder}/${name}`, ...OWN, "--no-shrink"],
          ONE_STEP,
          ["-A"],
        ),
    );
    assertEquals(code, status);
    assertMatch(stderr, message);
  }
});

test("--size, --family, --tokens and --no-shrink do as they say", () =>
  withMisbehaving(async (run) => {
    const narrow = await run("space", "--size 3x3 --tokens --time 1");
    assertMatch(narrow.stderr, /^No difference found: .* up to 3 × 3,/);
    const { stdout, stderr } = await run(
      "chatty",
      "--size 7x9 --family random --no-shrink",
    );
    const levels = parseCases(dating, stdout);
    assertEquals(levels.length, 100);
    assert(levels.every(({ rows, cols }) => rows === 7 && cols === 9));
    assertMatch(stderr, /To run this again: .*--no-shrink --seed 1 --/);
  }));

async function assertGone(pidFile: string) {
  const pids = Deno.readTextFileSync(pidFile).trim().split(" ");
  assert(pids.length >= 2);
  // A killed orphan stays listed, as a zombie, until it is reaped.
  const gone = /^(Z\S*\s*)*$/;
  const states = () =>
    textOf(
      new Deno.Command("ps", { args: ["-o", "stat=", "-p", pids.join()] })
        .outputSync().stdout,
    );
  for (let i = 0; i < 50 && !gone.test(states()); i++) await pause();
  assertMatch(states(), gone);
}

const pause = () => new Promise((done) => setTimeout(done, 40));
const hanging = (
  pidFile: string,
) => ["--", "sh", "-c", `sleep 60 & printf '%s ' $$ $! >> "$0"; wait`, pidFile];

test("a hang is reported briefly, and leaves no process behind", () =>
  withTree({ pids: "" }, async (folder) => {
    const { stderr } = await stress([
      "dating",
      "--timeout",
      "0.5",
      ...OWN,
      ...hanging(`${folder}/pids`),
    ], ONE_STEP);
    assertMatch(stderr, /^Time-out/);
    assert(!stderr.includes("expected:"));
    await assertGone(`${folder}/pids`);
  }));

test("a signal ends stress and all that its program started", async () => {
  for (
    const [signal, code] of [
      ["SIGINT", 130],
      ["SIGTERM", 143],
    ] as const
  ) {
    await withTree({ pids: "" }, async (folder) => {
      const child = start(["stress", "dating", ...hanging(`${folder}/pids`)], [
        "--allow-run",
      ]);
      while (Deno.statSync(`${folder}/pids`).size === 0) await pause();
      child.kill(signal);
      await child.stdin.close();
      assertEquals((await child.output()).code, code);
      await assertGone(`${folder}/pids`);
    });
  }
});

test("a signal ends stress while it waits for stdin", async () => {
  const child = start(["stress", "dating", ...OWN, "--", "true"], [
    "--allow-run",
  ]);
  const writer = child.stdin.getWriter();
  // More than a pipe holds, so the write ends only once stress is reading.
  await writer.write(new Uint8Array(1 << 18).fill(10));
  child.kill("SIGTERM");
  assertEquals((await child.output()).code, 143);
  await writer.close().catch(() => {});
});

test("--input may be given many times", () =>
  withTree({ a: ONE_STEP, b: "2\n1 2 2\nYG\n1 3 2\nY.G\n" }, async (cwd) => {
    const line =
      "stress dating --input a --input b --time 0.1 --json -- echo 1";
    assertEquals(JSON.parse((await fewestAt(cwd, line)).stdout).case, 2);
  }));

test("with --allow-run for one program, stress runs it and says what it cannot measure", async () => {
  const { code, stderr } = await stress(
    ["dating", ...OWN, "--", "echo", "1"],
    ONE_STEP,
    ["--allow-run=echo"],
  );
  assertEquals(code, 0);
  assertMatch(stderr, /Memory cannot be measured/);
});

test("stress says how to fix a bad call", async () => {
  const calls: [string, string[], RegExp][] = [
    ["-- ./a.out", [], /--allow-run/],
    ["-- ./no-such-program", ["--allow-run"], /no such file/],
    ["-- no-such-program", ["--allow-run"], /not on PATH/],
    ["-- ./deno.json", ["--allow-run"], /not executable/],
    [
      "-- class/ann class/bob",
      ["--allow-run"],
      /warning: only "class\/ann" is tested/,
    ],
    ["--input a.in -- ./a.out", ["--allow-run"], /--allow-read/],
    ["a.cpp", ["--allow-run"], /--allow-read and --allow-write/],
    ["a.cpp b.cpp", [], /judge dating/],
    ["--time 0 -- ./a.out", [], /takes seconds/],
    ["--memory-limit 1GB -- ./a.out", [], /takes megabytes/],
    ["--size 101x1 -- ./a.out", [], /1x1 to 100x100/],
    ["./a.out", [], /put "--" before/],
    ["--seed 2", [], /name your program/],
  ];
  for (const [line, flags, message] of calls) {
    const result = await stress(["dating", ...line.split(" ")], "", flags);
    assertEquals([result.code, result.stdout], [2, ""], line);
    assertMatch(result.stderr, message);
  }
  await withTree({ script: "#!/bin/sh\r\necho 1\r\n" }, async (folder) => {
    Deno.chmodSync(`${folder}/script`, 0o755);
    assertMatch(
      (await stress(["dating", "--", `${folder}/script`])).stderr,
      /carriage return/,
    );
  });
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
