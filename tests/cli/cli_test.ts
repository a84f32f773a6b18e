import { assert, assertEquals, assertMatch } from "@std/assert";
import { puzzles } from "fewest";
import { samples } from "../support/data.ts";
import {
  bytesOf,
  fewest,
  fewestIn,
  start,
  testWithPermissions as test,
  textOf,
  withFiles,
} from "../support/process.ts";

const TWO_CASES = "1 4\nSK.E\n1 4\nSEK.\n";

test("each puzzle and alias answers its sample, with no flags", async () => {
  for (const { puzzle, input, answer } of samples) {
    for (const name of [puzzle.name, ...puzzle.aliases]) {
      const expected = { code: 0, stdout: answer, stderr: "" };
      assertEquals(await fewest([name], input), expected);
    }
  }
});

test("an empty input earns a note, and no answer", async () => {
  const stderr = "note: the input has no cases\n";
  for (const line of [["dating"], ["never-end"], ["analyze", "curling"]]) {
    for (const input of ["", "\n \r\n"]) {
      assertEquals(await fewest(line, input), { code: 0, stdout: "", stderr });
    }
  }
});

test("a judge's call goes on past a departure from the layout", async () => {
  const exact = "1 2\nSE\n1 3\nS#E\n".repeat(150);
  const stdout = `${"1\n-1\n".repeat(150)}-1\n1\n`;
  const input = `${exact}1 3\ns#e \n1 2\nES\nSample Output\n${stdout}`;
  assertEquals(await fewest(["swipe-bo"], input), {
    code: 0,
    stdout,
    stderr:
      "note: the pasted answers below line 605 agree with these (302 cases)\n",
  });
});

test("--path and --json", async () => {
  const withPath = await fewest(["--path", "swipe-bo"], TWO_CASES);
  assertEquals(withPath.stdout, "1 R\n-1\n");
  const { stdout } = await fewest(
    ["swipe-bo", "--json"],
    `Level 1\n${TWO_CASES}`,
  );
  assertEquals(stdout.replace(/"seconds":[\d.]+/g, "T").split("\n"), [
    '{"case":1,"moves":1,"path":"R","states":null,"title":"Level 1",T}',
    '{"case":2,"moves":null,"path":null,"states":null,"title":null,T}',
    "",
  ]);
});

test("a collection goes on past a level that is too hard", async () => {
  const hard =
    "#########\n#       #\n# $ $ $ #\n#  $@$  #\n#       #\n#..   ...#\n#########\n";
  const file = `; Hard\n${hard}\n; Easy\n#####\n#@$.#\n#####\n`;
  const run = (...flags: string[]) =>
    fewest(["sokoban", ...flags], file, ["-R"]);
  const [small, brief, json] = await Promise.all([
    run("--max-states", "50"),
    run("--timeout", "0.001"),
    run("--max-states", "50", "--json"),
  ]);
  assertEquals([small.code, small.stdout], [2, "? unsolved: over budget\n1\n"]);
  assertMatch(
    small.stderr,
    /^error: case 1: .*\nnote: 1 of 2 cases were answered\n$/,
  );
  assertEquals([brief.code, brief.stdout], [2, "? unsolved: out of time\n1\n"]);
  const [lost, won] = json.stdout.trim().split("\n").map((line) =>
    JSON.parse(line)
  );
  assertEquals([lost.unsolved, "moves" in lost, lost.title], [
    "budget",
    false,
    "Hard",
  ]);
  assertEquals([won.moves, won.title, won.states], [1, "Easy", 1]);
});

test("a known solution is replayed and drawn without a solve", async () => {
  const file = "#######\n#@ $ .#\n#     #\n#######\n";
  const run = (command: string) =>
    fewest([command, "sokoban", "--moves", "RRR", "--max-states", "1"], file, [
      "-R",
    ]);
  for (
    const { code, stdout } of await Promise.all([run("replay"), run("show")])
  ) {
    assertEquals(code, 0);
    assertMatch(stdout, /won in 3 moves; the level is too hard/);
  }
});

test("the safe-cell flags reach the solver", async () => {
  const input = "3 3 1 2 2 3 3 ..@ ..* .*. 2 6 1 2 2 6 1 ..*@*. ....**";
  const run = async (...flags: string[]) =>
    (await fewest(["mine-labyrinth", ...flags], input)).stdout;
  assertEquals(await run(), "12\n0\n");
  assertEquals(await run("--no-corner-cover"), "0\n0\n");
  assertEquals(await run("--safe-distance", "walk"), "12\n13\n");
});

test("an answer comes before the input ends, early or late in it", async () => {
  const child = start(["swipe-bo"]);
  const [input, output] = [child.stdin.getWriter(), child.stdout.getReader()];
  for (const padding of [0, 5_000_000, 0]) {
    await input.write(bytesOf(`${"\n".repeat(padding)}1 2\nSE\n`));
    assertEquals(textOf((await output.read()).value), "1\n");
  }
  await input.close();
  await Promise.all([output.cancel(), child.stderr.cancel()]);
  assertEquals((await child.status).code, 0);
});

test("a long input keeps its answers, up to a bad case", async () => {
  const input = `${TWO_CASES.repeat(250_000)}1 3\nS?E\n`;
  const { code, stdout, stderr } = await fewest(["swipe-bo"], input);
  assert(stdout === "1\n-1\n".repeat(250_000));
  assertEquals(code, 2);
  assertMatch(stderr, /^error: case 500001, line 1000002, column 2: .*\n/);
  assert(stderr.endsWith("\n  S?E\n   ^\n"));
});

test("a closed pipe ends quietly", async () => {
  const child = start(["swipe-bo"]);
  await child.stdout.cancel();
  await ReadableStream.from([bytesOf(TWO_CASES)]).pipeTo(child.stdin);
  assertEquals(await new Response(child.stderr).text(), "");
  assertEquals((await child.status).code, 0);
});

test("a warning goes to stderr", async () => {
  const result = await fewest(["mine-labyrinth"], "1 2 1\n1 1\n2 1\n..\n");
  assertEquals([result.code, result.stdout], [0, "1\n"]);
  assertMatch(result.stderr, /^warning: case 1, line 1, column 5/);
});

test("replay and check report through the exit status", async () => {
  const runs: [string, string, number, RegExp][] = [
    ["replay swipe-bo --moves R", TWO_CASES, 0, /won in 1 move, the fewest/],
    [
      "replay swipe-bo --moves R --case 2",
      TWO_CASES,
      1,
      /move 1 .*off the map/,
    ],
    ["replay swipe-bo --moves= --json", TWO_CASES, 1, /"outcome":"unfinished"/],
    ["check swipe-bo", TWO_CASES, 0, /^ok/],
    ["check swipe-bo", "1 2\nse\n", 1, /column 1.*\n.*line 2, column 2/],
  ];
  for (const [line, input, status, output] of runs) {
    const { code, stdout } = await fewest(line.split(" "), input);
    assertEquals(code, status, line);
    assertMatch(stdout, output);
  }
});

test("bad usage gets status 2 and the fix", async () => {
  const mistakes: [string, RegExp][] = [
    ["never-ned", /did you mean "never-end"/],
    ["chek dating", /did you mean "check"/],
    ["zzzzzzzz", /the puzzles are swipe-bo/],
    ["check", /name a puzzle/],
    ["dating --pth", /did you mean "--path"/],
    ["--pth dating", /did you mean "--path"/],
    ["dating --constructor", /unknown flag/],
    ["dating --no-path", /unknown flag/],
    ["dating -x", /unknown flag "-x"/],
    ["dating --no-corner-cover", /unknown flag/],
    ["check dating --case 2", /unknown flag/],
    ["dating input.txt", /needs --allow-read/],
    ["mine-labyrinth --safe-distance wlak", /did you mean "walk"/],
    ["dating --path --path", /--path is given twice/],
    ["replay swipe-bo --moves R --moves=L", /--moves is given twice/],
    ["dating --path=no", /--path takes no value/],
    ["dating --max-states 0", /whole number from 1/],
    ["check dating --max-states 9", /unknown flag/],
    ["submission dating out.js", /unexpected argument "out.js"/],
    ["dating - -", /stdin can be read only once/],
    ["replay swipe-bo", /needs --moves/],
    ["replay swipe-bo --moves R --case 0", /whole number from 1/],
    ["replay swipe-bo --moves R --case 3", /input has 2 cases/],
  ];
  for (const [line, message] of mistakes) {
    const { code, stdout, stderr } = await fewest(line.split(" "), TWO_CASES);
    assertEquals([code, stdout], [2, ""], line);
    assertMatch(stderr, message);
    assertEquals(stderr.split("\n").length, 2, stderr);
  }
});

test("a word is the command only where no flag wants it", async () => {
  const runs: [string[], RegExp][] = [
    [["--moves", "R", "replay", "swipe-bo"], /won in 1 move/],
    [["--json", "replay", "--moves", "R", "swipe-bo"], /"outcome":"won"/],
    [["--moves", "show", "replay", "swipe-bo"], /^case 1: move 1 \(S\)/],
    [["replay", "swipe-bo", "--moves", "check"], /^case 1: move 1 \(C\)/],
    [["replay", "swipe-bo", "--moves", ""], /not won after 0 moves/],
    [["replay", "--moves", "", "swipe-bo"], /not won after 0 moves/],
    [["help", "replay"], /^Usage: fewest replay/],
    [["swipe-bo", "check"], /comes first: "fewest check/],
    [["--json", "swipe-bo", "check"], /comes first: "fewest check/],
    [["--no-corner-cover", "analyze", "--help", "mine-labyrinth"], /^Usage/],
    [["swipe-bo", "--", "check"], /unexpected argument "check"/],
  ];
  for (const [words, output] of runs) {
    const { stdout, stderr } = await fewest(words, TWO_CASES);
    assertMatch(stdout + stderr, output);
  }
});

test("each named file is a judge file of its own", () => {
  const files = {
    a: "1\n1 2 2\nYG\n",
    b: "1\n1 3 2\nY#G",
    bad: "1\n1 2 2\nY?",
  };
  return withFiles(files, async (folder) => {
    const run = (line: string) => fewestIn(folder, line, "1\n1 3 2\nY.G\n");
    assertEquals(
      (await run("dating a - b")).stdout,
      "1\n2\nPlease give me another chance!\n",
    );
    assertMatch((await run("dating a --json")).stdout, /^{"case":1,/);
    for (const command of ["dating", "analyze dating"]) {
      const { stdout } = await run(`${command} a b --json`);
      assertMatch(stdout, /^{"file":"a","case":1,.*\n{"file":"b","case":1,/);
    }
    const bad = await run("dating a bad b");
    assertEquals([bad.code, bad.stdout], [2, "1\n"]);
    assertMatch(bad.stderr, /^error: bad: case 1, line 3, column 2/);
    assertMatch(
      (await run("dating gone")).stderr,
      /^error: cannot read "gone": there is no such/,
    );
    assertMatch((await run("analyze dating .")).stderr, /it is a folder/);
  });
});

test("pasted answers are compared with ours", async () => {
  const verdicts: [string, RegExp][] = [
    ["1\n-1\n", /^note: .* line 6 agree .*2 cases/],
    ["1 -1", /^note: .* agree/],
    ["1\n3\n", /^warning: .*case 2 is "-1", but the paste has "3"\n$/],
    ["2\n3\n", /case 1 is "1", .*2 cases differ/],
    ["1\n", /case 2 is "-1", but the paste has nothing/],
    ["1\n-1\n4\n", /goes on after the last case, with "4"/],
  ];
  for (const [answers, verdict] of verdicts) {
    const paste = `Sample Input\n${TWO_CASES}Sample Output\n${answers}`;
    const { code, stdout, stderr } = await fewest(["swipe-bo"], paste);
    assertEquals([code, stdout], [0, "1\n-1\n"]);
    assertMatch(stderr, verdict);
  }
});

test("help and version", async () => {
  assertMatch((await fewest(["--version"])).stdout, /^fewest \d+\.\d+\.\d+\n$/);
  assertEquals((await fewest([])).code, 2);
  const overview = (await fewest(["--help"])).stdout;
  for (const { name } of puzzles) {
    assert(overview.includes(name));
    const { code, stdout } = await fewest([name, "--help"]);
    assertEquals(code, 0);
    assertMatch(stdout, /Format:[^]*Legend:[^]*Example input:[^]*\d [A-Z]+\n$/);
    assertEquals(stdout.includes("reconstruction"), name === "mine-labyrinth");
  }
});

test("analyze and show", async () => {
  const lines = (await fewest(["analyze", "swipe-bo", "--json"], TWO_CASES))
    .stdout.trim().split("\n").map((line) => JSON.parse(line));
  assertEquals(
    lines.map((
      line,
    ) => [line.case, line.moves, line.shortestPaths, line.layers]),
    [[1, 1, "1", [1]], [2, null, "0", [1]]],
  );
  const runs: [string, RegExp][] = [
    ["analyze swipe-bo --case 2", /^case 2[^]*Why there is no solution/],
    ["show swipe-bo", /S {2}K {2}→ {2}E1/],
    ["show swipe-bo --format svg --moves L", /^<svg.*href="#tile_failure"/],
    ["show swipe-bo --format html --case 2", /^<!DOCTYPE[^]*No solution/],
  ];
  for (const [line, output] of runs) {
    const { code, stdout } = await fewest(line.split(" "), TWO_CASES);
    assertEquals(code, 0);
    assertMatch(stdout, output);
  }
});

test("a family that cannot have the size is refused", async () => {
  for (const line of ["generate dating", "stress dating a.cpp"]) {
    const args = `${line} --family thin --size 6x8`.split(" ");
    const { code, stderr } = await fewest(args, "", ["-A"]);
    assertEquals(code, 2);
    assertMatch(stderr, /cannot be 6x8; try 1x8 or 6x1/);
  }
});
