import { assert, assertEquals, assertMatch } from "@std/assert";
import { streams } from "../../cli/runtime/streams.ts";
import {
  bytesOf,
  execute,
  fewest,
  ROOT,
  start,
  testWithPermissions as test,
  textOf,
  withFiles,
} from "../support/process.ts";

const DENO = [Deno.execPath(), "run"];
const under = (mode: string) => ["python3", "tests/support/terminal.py", mode];
const inTerminal = (words: string[], typed = "", NO_COLOR = "1") =>
  execute([...under("terminal"), ...DENO, ...words], typed, {
    env: { NO_COLOR },
  });

Deno.test("a write that takes only a part is carried on", () => {
  const taken: number[] = [];
  const { stdout } = Deno;
  stdout.writeSync = (bytes) => {
    taken.push(...bytes.subarray(0, 3));
    return Math.min(3, bytes.length);
  };
  try {
    streams.write("stdout", bytesOf("one line\nand another\n"));
  } finally {
    Reflect.deleteProperty(stdout, "writeSync");
  }
  assertEquals(textOf(Uint8Array.from(taken)), "one line\nand another\n");
});

test("a slow reader of a non-blocking pipe gets each byte once", async () => {
  const cases = `1 4\nSK.E\n1 3\nS#E\n`.repeat(3000);
  const runs: [string, string][] = [
    ["swipe-bo --path", cases.repeat(4)],
    // One long line.
    [
      "show dating --format svg",
      `1\n70 70 2\nY${`${".".repeat(69)}\n.`.repeat(69)}${".".repeat(68)}G\n`,
    ],
  ];
  for (const [line, input] of runs) {
    const words = line.split(" ");
    const { stdout } = await fewest(words, input);
    assert(stdout.length > 1 << 16, "it must overfill the pipe");
    const slow = [...under("slow-pipe"), ...DENO, "mod.ts", ...words];
    const { code, stdout: got } = await execute(slow, input);
    assertEquals([code, got.length, got === stdout], [0, stdout.length, true]);
  }
});

test("a terminal gets colour, unless NO_COLOR is set", async () => {
  const show = ["-R", "mod.ts", "show", "dating", "data/dating/sample.in"];
  for (const words of [["mod.ts", "nonsense"], show]) {
    assert((await inTerminal(words, "", "")).stdout.includes("\x1b["));
    assert(!(await inTerminal(words, "", "1")).stdout.includes("\x1b["));
  }
});

test("a signal ends a search", async () => {
  const child = start(["fifteen"], ["-R"]);
  const writer = child.stdin.getWriter();
  const solved = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0".replace(
    /(\d+ ){4}/g,
    "$&\n",
  );
  await writer.write(
    bytesOf(`2\n${solved}\n0 12 9 13\n15 11 10 14\n3 7 2 5\n4 8 6 1\n`),
  );
  await writer.close();
  const reader = child.stdout.getReader();
  assertEquals(textOf((await reader.read()).value), "0\n");
  child.kill("SIGTERM");
  assertEquals((await child.status).signal, "SIGTERM");
  await Promise.all([reader.cancel(), child.stderr.cancel()]);
});

test("a terminal is not kept waiting after the last case", async () => {
  const typed = "1\n1 2 2\nYG\n";
  const alone = await inTerminal(["mod.ts", "dating"], typed);
  assertEquals(alone.code, 0);
  assertMatch(alone.stdout, /waiting for dating[^]*YG\r\n1\r\n$/);
  const sample = `${typed}Sample Output\n1\n\x04`;
  assertMatch((await inTerminal(["mod.ts", "dating"], sample)).stdout, /agree/);
});

test("a missing permission is an error, even at a terminal", async () => {
  const needs = {
    "dating input.txt": "--allow-read",
    "examples/rescue.ts": "--allow-read",
    "submission dating": "--allow-run",
    "submission examples/rescue.ts": "--allow-read --allow-run",
  };
  for (const [line, flags] of Object.entries(needs)) {
    const { code, stdout } = await inTerminal(["mod.ts", ...line.split(" ")]);
    assertEquals(code, 2);
    assertMatch(stdout, RegExp(`^error: .*"deno run ${flags} mod.ts …"\r\n$`));
  }
  const narrow = ["--allow-read=data/dating"];
  const read = (path: string) => fewest(["dating", path], "", narrow);
  assertEquals((await read("data/dating/sample.in")).stdout, "7\n");
  assertMatch((await read("data/curling/sample.in")).stderr, /--allow-read/);
});

/** Runs a program that has a child, in a temporary folder, and names both. */
const PARENT = `
  import { runProgram } from "${ROOT}cli/runtime/child.ts";
  import { withTemporaryFolder } from "${ROOT}cli/runtime/files.ts";
  await withTemporaryFolder((folder) =>
    runProgram(["sh", "-c", 'sleep 60 & sleep 0.2; echo $! "$0" >"$1"; wait', folder, Deno.args[0]])
  );`;

async function isRunning(pid: string) {
  const { stdout } = await execute(["ps", "-o", "stat=", "-p", pid]);
  return /^\s*[^Z\s]/.test(stdout);
}

test("a signal leaves no grandchild and no temporary folder", () =>
  withFiles({ "parent.ts": PARENT }, async (folder) => {
    const signals = { SIGHUP: 129, SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 };
    for (const [signal, status] of Object.entries(signals)) {
      const pipe = `${folder}/${signal}`;
      await execute(["mkfifo", pipe]);
      const parent = new Deno.Command(Deno.execPath(), {
        args: ["run", "-A", `${folder}/parent.ts`, pipe],
      }).spawn();
      const [pid, lent] = (await execute(["cat", pipe])).stdout.split(/\s/);
      assert(await isRunning(pid));
      parent.kill(signal as Deno.Signal);
      assertEquals((await parent.status).code, status);
      // A shell clears up once Fewest has gone.
      const gone = 'while [ -e "$0" ]; do sleep 0.05; done';
      assertEquals(
        (await execute(["timeout", "20", "sh", "-c", gone, lent])).code,
        0,
      );
      assert(!await isRunning(pid), signal);
    }
  }));

test("with leave to run one program, killing it needs no prompt", () => {
  const script = `
    import { runProgram } from "${ROOT}cli/runtime/child.ts";
    console.log((await runProgram(["sleep", "60"], { seconds: 0.05 })).stopped);`;
  return withFiles({ "parent.ts": script }, async (folder) => {
    const run = await inTerminal(["--allow-run=sleep", `${folder}/parent.ts`]);
    assertEquals(run.code, 0);
    assertMatch(run.stdout, /^warning: .* may live on.*\r\ntime\r\n$/);
  });
});
