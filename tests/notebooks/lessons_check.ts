// Works through the lessons as a student would: with other maps, changed searches,
// and right and wrong answers. Not named *_test.ts, so that bare `deno test` needs
// no chart library.
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import {
  bfs,
  curling,
  dating,
  formatCases,
  generateMany,
  InputError,
  type Level,
  mineLabyrinth,
  neverEnd,
  parseCases,
  type Puzzle,
  replay,
  runSearch,
  type SearchFunction,
  type SearchReport,
  shortestPaths,
  solve,
  swipeBo,
} from "fewest/jupyter";
import { pasted } from "helpers";
import { LESSONS } from "./claims.ts";
import "./pictures_check.ts";
import { type Cell, cellsOf, type Run, runCells } from "./script.ts";

const MOST_BYTES = 600_000;

/** A judge's file, headers and all. */
function sampleOf({ name }: Puzzle): string {
  return Deno.readTextFileSync(
    new URL(`../../data/${name}/sample.in`, import.meta.url),
  );
}

function madeFor(puzzle: Puzzle): Level[] {
  return [{}, { solvable: true }].flatMap((
    options,
  ) => [...generateMany(puzzle, options).take(2)]);
}

/** Typed rows have `/` between them. */
function mapsFor(puzzle: Puzzle | undefined, ...typed: string[]): string[] {
  const maps = typed.map((rows) => rows.replaceAll("/", "\n"));
  if (!puzzle) return maps;
  return [
    ...maps,
    sampleOf(puzzle),
    ...madeFor(puzzle).map((level) => formatCases([level])),
  ];
}

/** Among them: won at once, no move at all, no way to win, and no hidden state. */
const OTHER_MAPS: Readonly<Record<string, readonly string[]>> = {
  "1-swipe-bo": mapsFor(
    swipeBo,
    "#######/#S...K#/#.....#/#..#..#/#E....#/#######",
    "SE",
    "S#E",
    "#S.E#K",
  ),
  "2-never-end": mapsFor(neverEnd, "###/#|#/#E#", "#####/#|#.E/#####"),
  "3-curling": mapsFor(curling, "2 3", "2 1 3", "2 0 1 1 1 1 1 1 1 1 1 1 3"),
  "4-dating": mapsFor(dating, "YG", "Y##G", ".Y#G", "..Y##G"),
  "5-mine-labyrinth": mapsFor(
    mineLabyrinth,
    "1 2 0/1 1/2 1/..",
    "1 3 1/1 1/3 1/@*.",
    Array(6).fill(".........").join("/"),
  ),
  "7-your-own-puzzle": mapsFor(
    undefined,
    "S...G/.#+#.",
    "S#G",
    "G/./S",
    "Soo.G",
    "S.............G",
    "2 4/G.o./.+.S/1 2/SG",
  ),
  "8-comparing-searches": mapsFor(dating, "YG", "Y##G", ".Y#G"),
};

function sources(cells: readonly Cell[], ...tags: unknown[]): string[] {
  return cells.filter(({ isCode, tag }) => isCode && tags.includes(tag)).map((
    { source },
  ) => source);
}

/** Runs the cells that follow the lesson's map, after a student's changes. */
function lesson(
  name: string,
  ...changes: [string | RegExp, string][]
): Promise<Run> {
  let cells = sources(cellsOf(name), "map", "definition", undefined);
  for (const [old, typed] of changes) {
    const changed = cells.map((source) => source.replace(old, () => typed));
    assert(String(changed) !== String(cells), `${name} has no ${old}`);
    cells = changed;
  }
  return runCells(cells);
}

function mapOf(map: string): [RegExp, string] {
  return [/(?<=const (?:map|yourMap) = `)[^`]*/, `\n${map}\n`];
}

function codeOf(solution: Cell): string {
  return solution.source.match(/```ts\n([^]*)```/)![1];
}

function assertReadable(prose: string, label: string): void {
  const slip = /undefined|NaN|null|∞|\*\*none\*\*|\[object|\\\*\\\*/;
  assert(!slip.test(prose), `${label}\n${prose}`);
}

function proseOf({ outputs }: Run): string {
  return outputs.map((output) => output["text/markdown"] ?? "").join("\n");
}

for (const name of LESSONS) {
  const cells = cellsOf(name);

  Deno.test(`${name}: it is saved readable, and small enough for a code host`, () => {
    const bytes = Deno.readFileSync(
      new URL(`../../notebooks/${name}.ipynb`, import.meta.url),
    );
    assert(bytes.length < MOST_BYTES, `${bytes.length} bytes`);
    for (
      const { outputs = [] } of JSON.parse(new TextDecoder().decode(bytes))
        .cells
    ) {
      for (const { data = {} } of outputs) {
        assertReadable(String(data["text/markdown"] ?? ""), name);
      }
    }
  });

  Deno.test(`${name}: each exercise waits, and accepts its solution`, async () => {
    const places = [...cells.keys()].filter((i) => cells[i].tag === "exercise");
    assert(places.length >= 2);
    for (const place of places) {
      const [{ source }, hidden] = cells.slice(place);
      assertEquals(hidden.tag, "solution");
      const run = await runCells([
        ...sources(cells, "definition"),
        source,
        codeOf(hidden),
      ]);
      const [undone, done] = run.outputs.map((output) =>
        output["text/markdown"]
      );
      assertStringIncludes(undone, "No answer yet");
      assertStringIncludes(done, "✓ Right");
      assertReadable(done, name);
      assert(
        !JSON.stringify(run.outputs).includes("not won"),
        "a right answer is drawn as a failure",
      );
    }
  });

  if (!OTHER_MAPS[name]) continue;

  Deno.test(`${name}: it follows other maps, and its search is right on them`, async () => {
    for (const map of OTHER_MAPS[name]) {
      const run = await lesson(name, mapOf(map));
      const [prose, level]: [string, Level] = [
        proseOf(run),
        run.value("level"),
      ];
      assertReadable(prose, map);
      const { moves } = solve(level);
      assertStringIncludes(
        prose,
        moves === null ? "cannot be won" : `fewest is **${moves} `,
        map,
      );
      const characters = prose.match(/The map's characters: .*/)![0];
      for (const cell of Object.keys(level.puzzle.format.legend)) {
        assertStringIncludes(
          characters,
          cell === " " ? "a space" : `\`${cell}\``,
        );
      }
      const report: SearchReport = run.value("reports")[1];
      assertEquals([report.finished, report.moves], [true, moves], map);
      // The plain breadth-first search does just what the library's does.
      if (!/^[1-4]/.test(name)) continue;
      const { expanded, peakFrontier } = bfs(level);
      assertEquals([report.expanded, report.peakFrontier], [
        expanded,
        peakFrontier,
      ], map);
    }
  });

  for (const source of sources(cells, "your-map")) {
    Deno.test(`${name}: "Your own map" runs alone, on every case of a long file`, async () => {
      const { puzzle }: Level = (await runCells(sources(cells, "map"))).value(
        "level",
      );
      const [small] = pasted(
        puzzle,
        OTHER_MAPS[name][1],
        puzzle === dating ? { period: 2 } : {},
      );
      const file = formatCases(Array(13).fill(small));
      const { outputs } = await runCells([source.replace(...mapOf(file))]);
      assertEquals(
        outputs.filter((output) => output["image/svg+xml"]).length,
        13,
      );
    });
  }
}

Deno.test("a judge's file in the map cell gives every answer, and any case can be followed", async () => {
  const file = sampleOf(curling);
  const levels = parseCases(curling, file);
  const run = await lesson("3-curling", mapOf(file), ["map), 1)", "map), 2)"]);
  assertEquals(run.value("level").toRows(), levels[1].toRows());
  for (const [i, level] of levels.entries()) {
    const row = [i + 1, level.rows, level.cols, solve(level).moves ?? "none"];
    assertStringIncludes(run.text, `| ${row.join(" | ")} |`);
  }
  await assertRejects(
    () => lesson("3-curling", ["map), 1)", "map), 2)"]),
    RangeError,
    "no case 2",
  );
});

Deno.test("a paste keeps its cases and its own settings, or is refused", () => {
  const periods = (text: string) =>
    pasted(dating, text, { period: 3 }).map((level) => level.settings.period);
  assertEquals(periods("Y.G"), [3]);
  assertEquals(periods("1 3 5\nY.G"), [5]);
  assertEquals(periods("  2\n  1 3 5\n  Y.G\n  1 2 4\n  YG"), [5, 4]);
  assertThrows(
    () => periods("1 3 5\nY.G\n1 2 4\nYG"),
    InputError,
    "count missing",
  );
  assertThrows(() => periods("Y?G"), InputError, "unknown character");
  assertEquals(pasted(curling, "2 1\n2 3\n2 1\n3 2\n0 0").length, 2);
  assertEquals(pasted(curling, "2 1\n0 3")[0].toRows(), ["21", "03"]);
  assertThrows(
    () => pasted(curling, "2 1\n2 3\n0 0\n2 1\n3 2\n0 0"),
    InputError,
    "after the closing",
  );
});

Deno.test("what the student changes in a search is what is graded and drawn", async () => {
  const yourKey = /(?<=const yourKey = .*=> ).*;/;
  for (const key of ["`${cell}`;", "`${cell} ${phase % 2}`;"]) {
    const run = await lesson("4-dating", [yourKey, key]);
    const { moves, expanded }: SearchReport = run.value("yours");
    assertStringIncludes(
      run.text,
      `_your search_ finds ${moves}, which is **wrong**`,
    );
    const drawn = run.outputs.find((output) =>
      output["image/svg+xml"]?.includes("your search")
    )!;
    assertStringIncludes(drawn["image/svg+xml"], `${expanded} expanded`);
  }
  const endless = await lesson("4-dating", mapOf("..Y##G"));
  assertMatch(endless.text, /_cellAndTime_ gives up after [\d,]+ expansions/);
  assertMatch(
    endless.text,
    /cellAndTime made [\d,]+ expansions of 10 different/,
  );
  const stack = await lesson("1-swipe-bo", ["queue.shift()", "queue.pop()"]);
  assert(
    /_cellAndKeys_ finds \d+, which is \*\*wrong/.test(stack.text),
    stack.text,
  );
});

/** The text of a run, as if no line were wrapped. */
function told({ text }: Run): string {
  return text.replace(/\s+/g, " ");
}

for (const name of LESSONS.filter((name) => /^[1-58]/.test(name))) {
  Deno.test(`${name}: a wrong search is explained, and no budget is advised`, async () => {
    // Curling repeats a state only where two ways of one length meet, as they do here.
    const board =
      "0 0 0 1 0\n0 0 0 0 0\n0 0 0 0 0\n0 1 0 2 1\n0 0 0 1 0\n3 0 0 0 0";
    const maps = name === "3-curling" ? [mapOf(board)] : [];
    const forgetful = await lesson(name, ...maps, [
      /if \((visited.has|g >= ).*/,
      "",
    ]);
    assertMatch(told(forgetful), /expansions of \d+ different states/);
    assertStringIncludes(
      told(forgetful),
      maps.length > 0 ? "too late, or never" : "Is the visited check missing",
    );
    assert(!forgetful.text.includes("raises that"));
    const silent = await lesson(name, [/return (from\.)?path;/, "return;"]);
    assertStringIncludes(told(silent), "came to a win, but returned no path");
  });
}

Deno.test("a state that is marked too late is named as the cause", async () => {
  const late = await lesson("4-dating", ["visited.add(nextKey);", ""], [
    "if (won(state))",
    "visited.add(keyOf(state, path)); if (won(state))",
  ]);
  assertMatch(told(late), /your search made [^?]* marked as visited too late/);
  assert(!late.text.includes("which is right"));
});

Deno.test("too many is counted from the true fewest", async () => {
  const run = await lesson("1-swipe-bo", ["queue.shift()", "queue.pop()"]);
  const drawn = JSON.stringify(run.outputs);
  for (const { name, moves } of run.value("reports") as SearchReport[]) {
    assertStringIncludes(run.text, `${moves} (+${moves! - 7})`);
    assertStringIncludes(
      drawn,
      `${name}: ${moves} moves, ${moves! - 7} too many`,
    );
  }
});

Deno.test("a search is run once for its sentence, table and picture", async () => {
  const { text, outputs, value } = await runCells([
    ...sources(cellsOf("4-dating"), "map", "definition"),
    `let runs = 0;
    const report = runSearch(level, (problem) => breadthFirst(problem, (state) => state, runs++));
    await show(grade([report]), report);`,
  ]);
  assertEquals(value("runs"), 1);
  assertStringIncludes(text, "which is right");
  assertStringIncludes(
    JSON.stringify(outputs),
    `${value("report").expanded} expanded`,
  );
});

for (const name of Object.keys(OTHER_MAPS)) {
  Deno.test(`${name}: a map cell that fails leaves no map in force`, async () => {
    const [cell] = sources(cellsOf(name), "map");
    // A kernel keeps a variable whose new declaration fails.
    const failing = cell.replace(...mapOf("?")).replace(
      /^(let|const) level\b/m,
      "level",
    );
    const { value } = await runCells([
      ...sources(cellsOf(name), "definition"),
      cell,
      `try {\n${failing}\n} catch {}`,
    ]);
    assertThrows(() => solve(value("level")), Error, "there is no map");
  });
}

Deno.test("4-dating: on a map of 100 × 100, only the right key is called right", async () => {
  const rows = Array(100).fill(".".repeat(100)).join("\n");
  const cells = sources(cellsOf("4-dating"), "map", "definition", undefined);
  cells[0] = cells[0].replace(...mapOf(`Y${rows.slice(1, -1)}G`)).replace(
    "period: 3",
    "period: 9",
  );
  const { text } = await runCells(cells.slice(0, 4));
  assertStringIncludes(text, "_cellAndPhase_ finds 198, which is right");
  assertEquals(text.match(/_cell\w+_ finds 198, which is right/g)!.length, 1);
});

Deno.test("8-comparing-searches: an overestimate is flagged, however it is given", async () => {
  const name = "8-comparing-searches";
  assertStringIncludes(told(await lesson(name)), "The heuristic overestimates");
  const ranked = await lesson(name, ["=> g + h", "=> g + 4 * h"]);
  assertMatch(told(ranked), /aStar passed over [^?]* overestimate/);
  const tiles = sources(cellsOf(name), "experiment").find((cell) =>
    cell.includes("fifteen")
  )!;
  const run = await runCells([
    ...sources(cellsOf(name), "map", "definition"),
    tiles.replace(/ *"(no guess|misplaced tiles)":.*/g, "").replace(
      "tile && movesFor",
      "tile && 2 * movesFor",
    ),
  ]);
  assertStringIncludes(run.text, "The heuristic overestimates");
});

Deno.test("the kernel that `deno task lab` installs survives an interrupt", async () => {
  const folder = Deno.makeTempDirSync();
  const run = async (command: string, ...args: string[]): Promise<string> => {
    const env = { JUPYTER_DATA_DIR: folder, JUPYTER_PATH: folder };
    const done = await new Deno.Command(command, { args, env }).output();
    assert(done.success, new TextDecoder().decode(done.stderr));
    return new TextDecoder().decode(done.stdout);
  };
  const keep = `Deno.writeTextFileSync(${
    JSON.stringify(`${folder}/kept`)
  }, String(kept));`;
  const cells = ["const kept = 6;", "while (true) {}", keep].map((
    source,
    i,
  ) => (
    {
      cell_type: "code",
      id: `${i}`,
      metadata: {},
      source,
      execution_count: null,
      outputs: [],
    }
  ));
  const file = `${folder}/loop.ipynb`;
  Deno.writeTextFileSync(
    file,
    JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }),
  );
  try {
    const tool = `${import.meta.dirname}/../../tools/notebooks.ts`;
    await run(Deno.execPath(), "run", "--allow-all", tool, "lab", "--version");
    const flags = [
      "kernel_name=deno",
      "timeout=4",
      "interrupt_on_timeout=True",
      "allow_errors=True",
    ];
    await run(
      "jupyter",
      "nbconvert",
      "--to=notebook",
      "--execute",
      "--stdout",
      file,
      ...flags.map((flag) => `--ExecutePreprocessor.${flag}`),
    );
    assertEquals(Deno.readTextFileSync(`${folder}/kept`), "6");
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});

Deno.test("a runaway is stopped in seconds, whatever its budget, and its cause is named", () => {
  const level = pasted(dating, "Y...##G\n....##.\n....##.", { period: 3 })[0];
  const looping =
    (take: "shift" | "pop"): SearchFunction => ({ start, successors }) => {
      for (const queue = [{ state: start, path: [""] }];;) {
        const { state, path } = queue[take]()!;
        for (const move of successors(state)) {
          queue.push({ ...move, path: [...path, move.letter] });
        }
      }
    };
  const recursive: SearchFunction = (problem) =>
    recursive({
      ...problem,
      start: problem.successors(problem.start)[0].state,
    });
  const idle: SearchFunction = ({ start, won }) => {
    while (!won(start));
    return "";
  };
  const causes: [SearchFunction, string][] = [
    [looping("shift"), "Is the visited check missing"],
    [looping("pop"), "Is the visited check missing"],
    [recursive, "runaway recursion"],
    [idle, "looped without expanding"],
  ];
  for (const [search, cause] of causes) {
    const began = performance.now();
    const { finished, expanded, fault } = runSearch(level, search, {
      budget: 1e12,
    });
    assert(
      !finished && expanded < 600_000 && performance.now() - began < 10_000,
    );
    assertStringIncludes(fault!, cause);
  }
});

Deno.test("7-your-own-puzzle: the straight driver wins only if the rules say so", async () => {
  const asShipped = await lesson("7-your-own-puzzle", mapOf("S.G\n..+"));
  assertStringIncludes(asShipped.text, "that driver **wins**");
  const charged = await lesson("7-your-own-puzzle", mapOf("S.G\n..+"), [
    "({ cell }) => cell === level.goal",
    "({ cell, charge }) => cell === level.goal && charge === capacity - 1",
  ]);
  assertStringIncludes(charged.text, "that driver **has not won**");
});

Deno.test("a student's words stay text", async () => {
  const run = await lesson("7-your-own-puzzle", [
    "the battery is flat",
    "<b>*flat*",
  ]);
  assertStringIncludes(proseOf(run), "\\<b>\\*flat\\*");
});

Deno.test("2-never-end: the collapse sharpens in place, as its check says", async () => {
  const cells = cellsOf("2-never-end");
  const definition = codeOf(cells.at(-1)!).replace(/^await check.*/m, "");
  const run = await runCells([...sources(cells, "map"), definition]);
  const [small, large] = [12, 60].map((side) =>
    [0.25, 0.45].map((density) => run.value("escapeShare")(side, density))
  );
  assert(large[0] > small[0] && small[0] > 0.5);
  assert(large[1] < small[1] && small[1] < 0.5);
});

Deno.test("4-dating: period two does better, as its exercise says", async () => {
  const cells = sources(cellsOf("4-dating"), "map", "experiment")
    .map((source) => source.replace("range(3, 10)", "[2, 4]"));
  const [two, four] = (await runCells(cells)).value("sweep");
  assert(two.period === 2 && two.solvable > four.solvable);
});

Deno.test("the docs' example cells run", async () => {
  const docs = Deno.readTextFileSync(
    new URL("../../docs/notebooks.md", import.meta.url),
  );
  const [first, second] = docs.matchAll(/```ts ignore\n([^]*?)```/g).map((
    match,
  ) => match[1]);
  const { text, outputs } = await runCells([first]);
  assertStringIncludes(text, "reachable states");
  assertStringIncludes(outputs.at(-1)!["text/html"], "<iframe sandbox");
  assert(/breadthFirst +4 /.test((await runCells([second])).text));
});

/** What a check says, given its arguments as source code. */
function reply(name: string, answer: string): Promise<Run> {
  return runCells([
    ...["1-swipe-bo", "7-your-own-puzzle"].flatMap((name) =>
      sources(cellsOf(name), "definition")
    ),
    'import { check } from "helpers";',
    'import { rulesOf } from "fewest/jupyter";',
    `await check.${name}(${answer});`,
  ]);
}

const BY_COUNT =
  "(problem) => breadthFirst(problem, ({ cell, keys }) => `${cell} ${keys.length}`)";
const ENDS = "{ start: { x: 1, y: 1 }, goal: { x: 3, y: 1 } }";

function twoWays(first: string, second: string): string {
  return JSON.stringify({ board: "2 0 1 3", first, second });
}

/** A check's name, a wrong answer as source code, and part of the reply. */
const MISTAKES: readonly (readonly [string, string, string])[] = [
  ["countingKeys", `"SK.E", ${BY_COUNT}`, "fewer than two keys"],
  ["countingKeys", `"SKKE", ${BY_COUNT}`, "finds the fewest here, 1"],
  ["countingKeys", `"SK#KE", ${BY_COUNT}`, "one that can be won"],
  ["countingKeys", `"S?E", ${BY_COUNT}`, "unknown character"],
  ...["keys.size", "keys"].map((part) =>
    [
      "countingKeys",
      `"######\\n#K..S#\\n#.##K#\\n#...E#\\n######", ${
        BY_COUNT.replace("keys.length", part)
      }`,
      "does not go by the cell and the number",
    ] as const
  ),
  [
    "depthFirst",
    "(problem) => { breadthFirst(problem, (state) => state); }",
    "returned no path",
  ],
  ["mostlyDeadEnds", '"S#E"', "one that can be won"],
  ["mostlyDeadEnds", '"SE"', "0 dead ends among 1 state."],
  [
    "mostlyDeadEnds",
    '"1 2\\nSE\\n1 3\\nS#E"',
    "Case 2: **✗ Not yet.** The map must",
  ],
  ["openButTrapped", '"#####\\n#|#.E\\n#####"', "wall the exit off"],
  ["openButTrapped", '"####\\n#|.E\\n####"', "escapes in 1 move:"],
  ["escapeShare", "() => 0.1", "you return 0.1"],
  ["escapeShare", "() => true", "you return true"],
  ["twoWaysToOneState", twoWays("R", "r"), "must differ"],
  ["twoWaysToOneState", twoWays("R", ""), "different cells"],
  ["twoWaysToOneState", twoWays("L", "R"), "off the board"],
  ["twoWaysToOneState", twoWays("R", "RR"), "RR wins"],
  ["oneThrowTooMany", '"2 0 1 1 1 1 1 1 1 1 1 3"', "won in 10"],
  ["oneThrowTooMany", '"2 0 1 1 1 1 1 1 1 1 1 1 1 3"', "takes 12"],
  ["periodTwo", '"Y.G"', "Period 4 wins it too"],
  ["periodTwo", '"1 4 3\\n.Y#G"', "Period 2 does not"],
  ["cellsAlone", "() => 99", "you return 99, but the answer is"],
  [
    "cellsAlone",
    `(level) => {
      const { period } = level.settings;
      const seen = new Map([[level.start + " 0", [level.start, 0]]]);
      for (const [cell, time] of seen.values()) {
        if (cell === level.goal) return time;
        for (const way of "UDLR") {
          const next = level.step(cell, way), phase = (time + 1) % period;
          if (next < 0 || phase > 0 && level.is(next, "stone")) continue;
          if (!seen.has(next + " " + phase)) seen.set(next + " " + phase, [next, time + 1]);
        }
      }
      return null;
    }`,
    "one time for each cell",
  ],
  ["cellsAlone", "(level) => level.nothing()", "TypeError"],
  ["shorterWayBack", `"...", ${ENDS}`, "does not use the mine"],
  ["shorterWayBack", `"@*.", ${ENDS}`, "one that can be won"],
  [
    "shorterWayBack",
    `"1 8 1\\n6 1\\n8 1\\n.....@*.", ${ENDS}`,
    "as long as the way out",
  ],
  ["furthestShelter", "4", "misses this win"],
  ["furthestShelter", "6", "stop sooner"],
  ["evenPeriodShare", "0.8", "Too high"],
  ["evenPeriodShare", "0.5", "are stones"],
  ["harshestPuzzle", '"dating"', "another puzzle has more"],
  [
    "sand",
    'definePuzzle({ ...rover, format: { legend: { ...rover.format.legend, "~": "sand" } } })',
    "with a charge of 3, but",
  ],
  ["oneUseChargers", "rover", "should end"],
  [
    "oneUseChargers",
    `definePuzzle({ ...rover, rules(level) {
      const usual = rulesOf(rover, level);
      return { ...usual, start: { ...usual.start, used: [] }, move(from, letter) {
        const to = usual.move(from, letter), { used } = from;
        if (typeof to === "string") return to;
        if (!level.is(to.cell, "charger")) return { ...to, used };
        if (used.includes(to.cell)) return { ...to, charge: from.charge - 1, used };
        return { ...to, used: [...used, to.cell] };
      } };
    } })`,
    "such as an order",
  ],
  ["greedyTrap", '"Y.G"', "Greedy takes 2"],
  ["greedyTrap", '"1 4 3\\n.Y#G"', "win with period 2"],
  ["betterHeuristic", "() => () => 99", "The heuristic overestimates"],
  ["betterHeuristic", "() => () => 0", "it never overestimates"],
  ["depthFirst", "() => null", "finds no path"],
  ["depthFirst", '() => "U"', "returned the path"],
  [
    "depthFirst",
    "(p) => { p.successors(p.start); p.successors(p.start); return null; }",
    "a state twice",
  ],
  [
    "depthFirst",
    "(problem) => breadthFirst(problem, (state) => state)",
    "goes back to an older one",
  ],
];

Deno.test("a wrong answer is told what is wrong", async () => {
  for (const [name, answer, part] of MISTAKES) {
    const { text } = await reply(name, answer);
    assert(!text.includes("✓ Right"), `${name}: ${text}`);
    assertStringIncludes(text, "✗ Not yet", `${name}: ${text}`);
    assertStringIncludes(text, part, `${name}: ${text}`);
  }
});

Deno.test("the check of the way back agrees with a look at every shortest path", async () => {
  const options = {
    family: "barrier",
    rows: 5,
    cols: 6,
    sites: 2,
    density: 0.25,
    solvable: true,
  };
  const savingOf = (level: Level, path: string): number => {
    if (!path.includes("X")) return 0;
    const returned = replay(level, path).states.findIndex(({ stage }) =>
      stage === "revisited"
    );
    const [planted, exploded] = [path.indexOf("P"), path.indexOf("X")];
    return exploded - planted -
      ((returned < 0 ? path.length : returned) - exploded);
  };
  const bySaving = Map.groupBy(
    generateMany(mineLabyrinth, options).take(100),
    (level) =>
      Math.max(...shortestPaths(level).map((path) => savingOf(level, path))),
  );
  assert(bySaving.has(0) && bySaving.size > 1);
  for (const [saving, levels] of bySaving) {
    for (const level of levels.slice(0, 10)) {
      const { text } = await reply(
        "shorterWayBack",
        JSON.stringify(formatCases([level])),
      );
      assertStringIncludes(
        text,
        saving > 0 ? `saves ${saving} step` : "On no shortest path",
      );
    }
  }
});
