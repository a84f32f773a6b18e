import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
} from "@std/assert";
import {
  curling,
  definePuzzle,
  mineLabyrinth,
  parseLevel,
  type Puzzle,
} from "fewest";
import { problemFiles } from "../../cli/commands/export.ts";
import { createFiles } from "../../cli/runtime/files.ts";
import { statementOf, toLatex, toWebPage } from "../../render/statement.ts";
import { testOf } from "../../solvers/diagnose/answer_key.ts";
import { withOptions } from "../../solvers/engine/define.ts";
import {
  execute,
  fewest,
  testWithPermissions as test,
} from "../support/process.ts";
import {
  corner,
  cornerInPython,
  fewestAt,
  PATH_ANSWER,
  withTree,
} from "../support/sources.ts";
import keyTask from "../../examples/key_task.ts";

function statement(puzzle: Puzzle, options = {}) {
  return statementOf(withOptions(puzzle, options));
}

Deno.test("a statement gives the format, the limits, the output and the origin", () => {
  const wanted: [Puzzle, RegExp[]][] = [
    [curling, [
      /POJ 3009/,
      /texttt\{0 0\}. There are at most 100/,
      /texttt\{W H\} and H rows of W cells with a space/,
      /W, from 2 to 20, is the number of columns/,
      /print \\texttt\{-1\}/,
    ]],
    [keyTask, [
      /blank line comes after each case/,
      /0 exits or more/,
      /Escape possible in n steps/,
    ]],
    [mineLabyrinth, [
      /xA, from 1 to 100, is the column of the entry A/,
      /add up to 5 or more/,
      /corner is enough/,
    ]],
  ];
  for (const [puzzle, patterns] of wanted) {
    for (const pattern of patterns) {
      assertMatch(toLatex(statement(puzzle)), pattern);
    }
  }
  const other = statement(mineLabyrinth, {
    safeDistance: "walk",
    cornerCover: false,
  });
  assertMatch(toLatex(other), /shortest walk.*corner is not enough/);
});

Deno.test("a record's text stays text in a statement", () => {
  const text = "\\input{x} 5% <b>$a_b$ --";
  const odd = statement(definePuzzle({
    ...curling,
    noSolution: text,
    about: { ...curling.about!, rules: [text] },
  }));
  assertStringIncludes(
    toLatex(odd),
    "\\textbackslash{}input\\{x\\} 5\\% \\textless{}b\\textgreater{}\\$a\\_b\\$ -{}-",
  );
  const page = toWebPage(odd, [{ input: text, answer: text }], {
    seconds: 1,
    megabytes: 2,
  });
  assert(!page.includes("<b>") && !toLatex(odd).includes("\\input"));
});

const UNZIP = `import json, sys, zipfile
archive = zipfile.ZipFile(sys.argv[1])
print(json.dumps({file.filename: [archive.read(file).decode(), file.external_attr >> 16 & 0o100]
  for file in archive.infolist()}))`;

/** Each file's text, and its owner's executable bit. */
async function filesIn(folder: string) {
  const { stdout } = await execute(["find", folder, "-type", "f"]);
  return Object.fromEntries(
    stdout.split("\n").filter(Boolean).sort().map((path) => [
      path.slice(folder.length + 1),
      [Deno.readTextFileSync(path), Deno.statSync(path).mode! & 0o100] as const,
    ]),
  );
}

test("a package holds together, and takes any best path", () =>
  withTree({
    "corner.ts": corner(PATH_ANSWER),
    "other.py": cornerInPython('"Go " + path'),
  }, async (scratch) => {
    const { code, stderr } = await fewestAt(
      scratch,
      "export corner.ts made --zip",
    );
    assertEquals(code, 0, stderr);
    assertMatch(stderr, /^warning: .*DOMjudge.*install nodejs.*\n$/);
    const cwd = `${scratch}/made`;
    const files = await filesIn(cwd);
    const run = (words: string[], input = "") => execute(words, input, { cwd });
    const unzipped = await run(["python3", "-c", UNZIP, "../made.zip"]);
    assertEquals(JSON.parse(unzipped.stdout), files);
    const text = (path: string) => files[path][0];
    assertMatch(
      text("problem.yaml"),
      /^uuid: [\da-f-]{36}\nvalidation: custom$/m,
    );

    const stems = Object.keys(files).flatMap((path) =>
      /^(.*)\.in$/.exec(path)?.[1] ?? []
    );
    const all = (ending: string) =>
      stems.map((stem) => text(stem + ending)).join("");
    // The cases of this format may be put into one file.
    const [input, answers] = [all(".in"), all(".ans")];
    Deno.writeTextFileSync(`${scratch}/all.in`, input);
    Deno.writeTextFileSync(`${scratch}/all.ans`, answers);
    assertEquals(
      (await run(["node", "submissions/accepted/fewest.js"], input)).stdout,
      answers,
    );

    // Kattis takes the slowest accepted time, times the multiplier, rounded up.
    const slowed = await execute(
      [
        "node",
        "-e",
        `let user = 0;
        process.cpuUsage = () => ({ user: user += 1000, system: 0 });
        require("./submissions/accepted/time_limit.js");
        process.on("exit", () => console.error(user / 1e6));`,
      ],
      "2 2\n..\nS.\n",
      { cwd },
    );
    const multiplier = +/time_multiplier: (\d+)/.exec(
      text("problem.yaml"),
    )![1];
    assertEquals(
      [slowed.stdout, Math.ceil(+slowed.stderr * multiplier)],
      ["Go R\n", +text(".timelimit")],
    );

    const valid = "input_validators/input_validator/run";
    const limited = ["sh", "-c", 'ulimit -v 1048576; exec "$0"', valid];
    assertEquals((await run(limited, input)).code, 42);
    assertEquals((await run([valid], `${input} `)).code, 43);

    const verdictOn = async (output: string, stem = "../all") =>
      (await run([
        "output_validators/output_validator/run",
        ...[`${stem}.in`, `${stem}.ans`, ".."],
      ], output)).code;
    const { stdout: other } = await run(["python3", "../other.py"], input);
    assert(other !== answers);
    assertEquals(await verdictOn(other), 42);
    for (
      const wrong of [
        other.toLowerCase(),
        other.replace("Go R", "Go RLR"),
        `${other}Go`,
      ]
    ) {
      assertEquals(await verdictOn(wrong), 43);
    }

    const wrong = Object.keys(files).filter((path) =>
      path.includes("wrong_answer")
    );
    assert(wrong.length > 8);
    for (const script of wrong.filter((_, i) => i % 5 === 0)) {
      const name = RegExp(` ${script.split(/[/.]/).at(-2)}[,.]`);
      const stem = stems.find((stem) => name.test(text(`${stem}.desc`)))!;
      const { code, stdout } = await run(["node", script], text(`${stem}.in`));
      assertEquals([code, await verdictOn(stdout, stem)], [0, 43], script);
    }
  }));

Deno.test("a package without paths heeds letter case, and its tests give its uuid", () => {
  const settings = (map: string) => {
    const test = testOf([parseLevel(curling, map)], "light");
    const about = { name: "1", sample: true, description: "", catches: [] };
    const files = problemFiles(curling, {
      tests: [{ ...about, ...test, stem: "sample/1" }],
      caught: new Set(),
      limits: { seconds: 1, megabytes: 1 },
      hasPaths: false,
    });
    return files.find(([path]) => path === "problem.yaml")![1] as string;
  };
  assertMatch(settings("2 3"), /^validator_flags: case_sensitive$/m);
  assertEquals(settings("2 3"), settings("2 3"));
  assert(settings("2 3") !== settings("3 2"));
});

test("export overwrites nothing, wherever a path leads and whenever a file comes", () =>
  withTree({
    "full/problem.yaml": "mine",
    "full/inner/.keep": "",
  }, async (cwd) => {
    Deno.symlinkSync("full/inner", `${cwd}/link`);
    for (const path of ["nosuch/../full", "link/.."]) {
      const { code, stderr } = await fewestAt(cwd, `export dating ${path}`);
      assertEquals(code, 2);
      assertMatch(stderr, /has files in it/);
    }
    // As when a file appears after export has looked.
    const clash = ["new/deep/a", "full/b", "full/problem.yaml"]
      .map((path) => [`${cwd}/${path}`, "ours"] as const);
    await assertRejects(() => createFiles(clash), Error, "in the way");
    assertEquals(await filesIn(cwd), {
      "full/inner/.keep": ["", 0],
      "full/problem.yaml": ["mine", 0],
    });
    assertEquals((await execute(["ls", cwd])).stdout, "full\nlink\n");
  }));

test("export says what it needs", async () => {
  const calls: [string[], string[], RegExp][] = [
    [[], ["-A"], /name the folder/],
    [["new"], [], /--allow-write/],
    [["deno.json"], ["-A"], /is a file/],
  ];
  for (const [args, flags, message] of calls) {
    const { code, stderr } = await fewest(
      ["export", "dating", ...args],
      "",
      flags,
    );
    assertEquals(code, 2);
    assertMatch(stderr, message);
  }
  const priced = corner("answer: (moves) => `${moves + 1}`,");
  await withTree({ "priced.ts": priced }, async (cwd) => {
    const { stderr } = await fewestAt(cwd, "export priced.ts made");
    assertMatch(stderr, /say what to print in about\.output/);
  });
});
