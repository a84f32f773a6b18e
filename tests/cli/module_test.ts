import { assertEquals, assertMatch } from "@std/assert";
import {
  execute,
  fewestIn,
  ROOT,
  testWithPermissions as test,
  withFiles,
} from "../support/process.ts";

const MAZE = `import { definePuzzle } from "fewest";
export const maze = definePuzzle({
  name: "maze",
  moves: "UDLR",
  format: { legend: { ".": "floor", "#": "wall", S: "start", G: "goal" } },
  options: [
    { name: "thinWalls", values: [false, true], help: "walk through walls" },
    { name: "stepCost", values: ["one", "two"], help: "what a step costs" },
  ],
  answer: (moves) => \`\${moves} 歩\`,
  caseOutput: (line, number) => \`Case \${number}:\\n\${line}\\n\`,
  rules: (level, { thinWalls, stepCost }) => ({
    start: { cell: level.start },
    won: ({ cell }) => cell === level.goal,
    cost: () => stepCost === "two" ? 2 : 1,
    move({ cell }, letter) {
      const next = [level.step(cell, letter)].values().take(1).toArray().at(-1);
      if (next < 0 || level.is(next, "wall") && !thinWalls) return "blocked";
      return { cell: next };
    },
  }),
});`;
const INPUT = "1 3\nS.G\n1 3\nS#G\n";
const output = (first: string, second: string) =>
  `Case 1:\n${first}\n\nCase 2:\n${second}\n\n`;

test("a module stands for a puzzle, with its options as flags", () =>
  withFiles({ "maze.ts": MAZE }, async (folder) => {
    const runs = {
      "maze.ts": output("2 歩", "-1"),
      "./maze.ts --path --thin-walls": output("2 歩 RR", "2 歩 RR"),
      "--step-cost two maze.ts": output("4 歩", "-1"),
    };
    for (const [line, stdout] of Object.entries(runs)) {
      const expected = { code: 0, stdout, stderr: "" };
      assertEquals(await fewestIn(folder, line, INPUT), expected);
    }
    const line = "--step-cost two analyze maze.ts --json --case 1";
    assertMatch((await fewestIn(folder, line, INPUT)).stdout, /"moves":4/);
    assertMatch(
      (await fewestIn(folder, "maze.ts --help")).stdout,
      /^maze\n\nUsage: fewest maze.ts [^]*"n 歩"[^]*--step-cost one\|two/,
    );
  }));

test("a search past its budget names the case", () =>
  withFiles({ "maze.ts": MAZE }, async (folder) => {
    for (const command of ["maze.ts", "analyze maze.ts"]) {
      const line = `${command} --max-states 3`;
      const run = await fewestIn(folder, line, "1 2\nSG\n1 6\nS....G\n");
      assertEquals(run.code, 2);
      assertMatch(run.stdout, /^case 1/i);
      assertMatch(
        run.stderr,
        /^error: case 2: .* 3 .*--max-states.*\nnote: 1 of 2 /,
      );
    }
  }));

test("a mistake in a module gets its place, and no stack", async () => {
  const mistakes: [string, RegExp][] = [
    [MAZE.replace('"maze",', '"maze";'), /^p.ts:3: SyntaxError/],
    [MAZE.replace('"UDLR"', "4"), /^p.ts:2: .*moves must be a string/],
    [MAZE.replace("next < 0", "next.a.b"), /^case 1: p.ts:18: TypeError/],
    [MAZE.replace("{ cell: next }", "next"), /^p.ts: case 1: .*a state is/],
    ["export const one = 1;", /^p.ts: it exports no puzzle/],
    ['export { dating, curling } from "fewest";', /several .*curling, dating/],
  ];
  for (const [source, message] of mistakes) {
    await withFiles({ "p.ts": source }, async (folder) => {
      const { code, stderr } = await fewestIn(folder, "p.ts", INPUT);
      assertEquals([code, stderr.split("\n").length], [2, 2], stderr);
      assertMatch(stderr.replace("error: ", ""), message);
    });
  }
});

test("a submission answers as the command does, under its options", () =>
  withFiles({ "maze.ts": MAZE }, async (folder) => {
    const mine = "3 3 1 2 2 3 3 ..@ ..* .*. 2 6 1 2 2 6 1 ..*@*. ....**";
    const runs = [
      ["maze.ts --thin-walls", INPUT, output("2 歩", "2 歩")],
      ["mine-labyrinth --safe-distance walk", mine, "12\n13\n"],
    ];
    for (const [line, input, expected] of runs) {
      const flags = ["--allow-read", "--allow-run"];
      const made = await fewestIn(folder, `submission ${line}`, "", flags);
      assertEquals([made.stderr, made.stdout.length < 64_000], ["", true]);
      assertEquals([...Deno.readDirSync(folder)].length, 1);
      await withFiles(
        { "a.cjs": made.stdout, "a.mjs": made.stdout },
        async (to) => {
          for (const name of ["a.cjs", "a.mjs"]) {
            const run = await execute(
              [Deno.execPath(), "run", `${to}/${name}`],
              input,
            );
            assertEquals(run, { code: 0, stdout: expected, stderr: "" });
          }
        },
      );
    }
  }));

test("a script with no import map can import mod.ts, and gets the five whole", () => {
  const script = `import { dating, solveSwipeBo } from "${new URL(
    "mod.ts",
    ROOT,
  )}";
    console.log(String(solveSwipeBo("SK.E").moves), dating.about.origin);`;
  return withFiles({ "a.js": script }, async (folder) => {
    const words = [Deno.execPath(), "run", "--no-config", `${folder}/a.js`];
    const { stdout, stderr } = await execute(words, "");
    assertEquals([stdout, stderr], ["1 HDU 2579\n", ""]);
  });
});
