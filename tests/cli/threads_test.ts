import { assert, assertEquals, assertMatch } from "@std/assert";
import {
  bytesOf,
  execute,
  fewest,
  start,
  testWithPermissions as test,
  textOf,
  withFiles,
} from "../support/process.ts";

/**
 * A corridor. The main thread is slow until a worker has had a case, which leaves a
 * file beside the module. Its tiles break the rules, never end, or end a worker.
 */
const PUZZLE = `
  import fs from "node:fs";
  import { isMainThread } from "node:worker_threads";
  import { definePuzzle } from "fewest";
  const mark = new URL("worked", import.meta.url);
  const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  let cases = 0;
  export default definePuzzle({
    name: "corridor",
    moves: "R",
    format: {
      legend: { ".": "floor", S: "start", G: "goal", X: "broken", E: "endless", D: "deadly" },
    },
    options: [{ name: "dear", values: [false, true] }],
    rules(level, { dear }) {
      const has = (tile) => level.cellsOf(tile).length > 0;
      if (!isMainThread) fs.writeFileSync(mark, "");
      else if (++cases === 1) sleep(process.argv.includes("2") ? 1050 : 0);
      else if (process.argv.includes("2") && !has("endless")) {
        for (let i = 0; i < 2000 && !fs.existsSync(mark); i++) sleep(10);
        sleep(10);
      }
      if (has("broken")) throw new RangeError("a broken tile");
      if (has("deadly") && !isMainThread) process.exit(1);
      const isEndless = has("endless");
      return {
        start: { cell: level.start, laps: 0 },
        move: ({ cell, laps }) =>
          isEndless ? { cell, laps: laps + 1 } : { cell: cell + 1, laps },
        cost: () => dear ? 2 : 1,
        won: ({ cell }) => cell === level.goal,
      };
    },
  });`;

const fileOf = (rows: string[]) =>
  rows.map((row) => `1 ${row.length}\n${row}\n`).join("");
const EASY = Array.from({ length: 12 }, (_, i) => `S${".".repeat(i)}G`);

const withPuzzle = (use: (module: string, folder: string) => unknown) =>
  withFiles({ "p.ts": PUZZLE }, (folder) => use(`${folder}/p.ts`, folder));

/** Runs on one thread and on two, which must agree, and gives what they did. */
async function onBoth(words: string[], input: string) {
  let run!: Awaited<ReturnType<typeof fewest>>;
  await withPuzzle(async (module, folder) => {
    Deno.writeTextFileSync(`${folder}/in`, input);
    const line = words.map((word) => word === "FILE" ? `${folder}/in` : word);
    const on = (jobs: string) =>
      fewest([line[0], module, ...line.slice(1), "--jobs", jobs], input, [
        "-A",
      ]);
    const worked = () =>
      [...Deno.readDirSync(folder)].some(({ name }) => name === "worked");
    run = await on("1");
    assert(!worked(), "--jobs 1 starts no worker");
    assertEquals(await on("2"), run);
    assert(worked(), "a worker had a case");
  });
  return run;
}

test("workers give the same results, in order and under the rule options", async () => {
  const input = fileOf(EASY);
  const { stdout } = await onBoth(["solve", "--dear"], input);
  assertEquals(stdout, EASY.map((_, i) => `${2 * i + 2}\n`).join(""));
  await onBoth(["solve", "--path", "FILE", "-"], input);
  await onBoth(["analyze"], input);
  await onBoth(["analyze", "--json", "FILE"], input);
});

test("a pasted sample is compared with the workers' answers", async () => {
  const answers = EASY.map((_, i) => `${i + 1}\n`).join("");
  const paste = `Sample Input\n${fileOf(EASY)}Sample Output\n${answers}`;
  assertMatch((await onBoth(["solve"], paste)).stderr, /agree.*12 cases/);
});

test("errors and budgets are reported in their turn, as on one thread", async () => {
  const broken = await onBoth(["solve"], fileOf([...EASY, "SGX", ...EASY]));
  assertEquals([broken.code, broken.stdout.split("\n").length], [2, 13]);
  assertMatch(broken.stderr, /case 13: .*p\.ts:\d+: RangeError: a broken tile/);
  const bad = await onBoth(["solve"], `${fileOf(EASY)}1 2\nS?\n`);
  assertEquals(bad.code, 2);
  assertMatch(bad.stdout, /^1\n[^]*\n12\n/);
  const endless = fileOf([...EASY, "SGE", "SG"]);
  const full = await onBoth(["solve", "--max-states", "99"], endless);
  assertMatch(full.stdout, /12\n\? unsolved: over budget\n1\n$/);
  const late = await onBoth(["solve", "--timeout", "2.5"], endless);
  assertMatch(late.stdout, /12\n\? unsolved: out of time\n1\n$/);
});

test("the case of a worker that dies is still answered", async () => {
  const { stdout } = await onBoth(["solve"], fileOf(Array(6).fill("SGD")));
  assertEquals(stdout, "1\n".repeat(6));
});

test("no answer waits for more input, and a signal ends every thread", () =>
  withPuzzle(async (module) => {
    const child = start([module, "--jobs", "2"], ["-A"]);
    const [writer, reader] = [
      child.stdin.getWriter(),
      child.stdout.getReader(),
    ];
    const readTo = async (end: string) => {
      for (let text = ""; !text.endsWith(end);) {
        const { done, value } = await reader.read();
        assert(!done, text);
        text += textOf(value);
      }
    };
    await writer.write(bytesOf(fileOf(EASY)));
    await readTo("12\n");
    await writer.write(bytesOf(fileOf(["S.G", "SGE", "SGE"])));
    await readTo("2\n");
    child.kill("SIGINT");
    assertEquals((await child.status).signal, "SIGINT");
    await Promise.all([writer.abort(), reader.cancel(), child.stderr.cancel()]);
  }));

test("workers start during a long first case", () =>
  withPuzzle(async (module, folder) => {
    const words = [module, "--jobs", "2", "--timeout", "4"];
    const { stdout } = await fewest(words, fileOf(["SGE", "SG"]), ["-A"]);
    assertMatch(stdout, /^\? unsolved: .*\n1\n$/);
    assert(Deno.statSync(`${folder}/worked`).isFile);
  }));

test("with no permission a long run stays on one core, and says nothing", async () => {
  const rows = `Y${".".repeat(199)}\n${`${".".repeat(200)}\n`.repeat(198)}`;
  const input = `9\n${`200 200 7\n${rows}${".".repeat(199)}G\n`.repeat(9)}`;
  const words = ["analyze", "dating", "--json", "--jobs", "2"];
  const bare = await fewest(words, input);
  assertEquals([bare.code, bare.stderr], [0, ""]);
  assertEquals(await fewest(words, input, ["-R"]), bare);
});

test("a terminal is asked for no permission, and shows a worker's progress", async () => {
  const hard = "0 12 9 13\n15 11 10 14\n3 7 2 5\n4 8 6 1\n";
  await withFiles({ in: `3\n${hard.repeat(3)}` }, async (folder) => {
    const { code, stdout } = await execute([
      ...["python3", "tests/support/terminal.py", "terminal", Deno.execPath()],
      ..."run -R mod.ts fifteen --jobs 2 --timeout 2".split(" "),
      `${folder}/in`,
    ]);
    assertEquals([code, stdout.includes("Allow?")], [2, false]);
    assertMatch(stdout, /case 2: [\d,]+ states/);
  });
});
