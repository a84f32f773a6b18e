// Files whose levels stand apart, through Sokoban's formats.
import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import {
  definePuzzle,
  formatCases,
  type Input,
  InputError,
  levelFrom,
  parseCases,
  parseLevel,
  type Puzzle,
  replay,
  solve,
  swipeBo,
} from "fewest";
import { check } from "fewest/testing";
import sokoban from "../../examples/sokoban.ts";
import { CollectionReader } from "../../solvers/format/reader.ts";
import { fewest, testWithPermissions } from "../support/process.ts";

const ONE = "#####\n#@$.#\n#####\n";
const TWO = "######\n#@ $.#\n######\n";
const UNEVEN = "######\n#@$$.#\n######\n";
const ONE_BAD = `${ONE}\n${UNEVEN}\n${ONE}`;
const SLC = `<?xml version="1.0" encoding="utf-8"?>
<SokobanLevels>
  <Title>Two small rooms</Title>
  <LevelCollection MaxWidth="6" MaxHeight="4">
    <Level Id="first" Width="5" Height="3">
      <L>#####</L>
      <L>#@$.#</L>
      <L>#####</L>
    </Level>
    <Level Id="this &amp; that" Width="6" Height="4">
      <L>######</L>
      <L>#@ $.#</L>
      <L># $. #</L>
      <L>######</L>
    </Level>
  </LevelCollection>
</SokobanLevels>
`;

/** Each case's answer, or else its error's line and column, and its title. */
async function readIn(size: number, file: string, puzzle: Puzzle) {
  const bytes = new TextEncoder().encode(file);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += size) {
    chunks.push(bytes.subarray(at, at + size));
  }
  const reader = new CollectionReader(puzzle);
  reader.grammar.wantsTitles = true;
  const [answers, titles] = [[], []] as unknown[][];
  for await (const levels of reader.read(chunks)) {
    for (const level of levels) {
      const isBad = level instanceof InputError;
      answers.push(
        isBad ? `${level.line}:${level.column}` : solve(level).moves,
      );
      titles.push(reader.title);
    }
  }
  return { answers, titles };
}

async function read(file: string, puzzle: Puzzle = sokoban) {
  const whole = await readIn(file.length, file, puzzle);
  assertEquals(await readIn(1, file, puzzle), whole, "a byte at a time");
  return whole;
}

Deno.test("a .sok board may have counts, groups, stars and empty rows", async () => {
  const boards: [string, number][] = [
    ["7#|#@2(-)$.#|7#\n", 3],
    ["7#|\n#p2(-)b.#|\n2(3(#))#|\n", 3],
    ["5#|2(#3-#|)#@$.#|5#\n", 1],
    ["2005#\n#@$2000-.#\n2005#\n", 2001],
    ["*****\n*@$.*\n*****\n", 1],
    ["*###*\n#@$.#\n*###*\n", 1],
    [`***\n-\n${ONE}_\n2*\n`, 1],
    [`-----\n${ONE}-----\n`, 1],
    [`*** Easy ***\n${ONE}\n*****\n\n--Hard--\n`, 1],
  ];
  for (const [file, moves] of boards) {
    assertEquals((await read(file)).answers, [moves], file);
  }
  const levels = parseCases(sokoban, `* *\n-\n${ONE}`);
  assertEquals(levels[0].toRows().slice(0, 3), ["* *  ", "     ", "#####"]);
  assertEquals(formatCases(levels), `* *  \n-\n${ONE}\n`);
});

Deno.test("titles come from title lines, notes and XML", async () => {
  const files: [string, unknown[]][] = [
    [
      `; 1\n\n${TWO}Title: First\nAuthor: Me\nSolution\nrR\n\n` +
      `${TWO}Title: Second\nAuthor: Me\n\n${ONE}Title: Third\n`,
      ["First", "Second", "Third"],
    ],
    [
      `:: notes\nDate: 2002-01-01\n\nA\n\n${ONE}\nAuthor: Me\nBy hand\n\n${ONE}C\n${ONE}`,
      ["A", undefined, "C"],
    ],
    [`${ONE}\nTitle: A\nAuthor: Me\n\n${ONE}\nTitle: B\n`, ["A", "B"]],
    [`Title: A\nAuthor: Me\n${ONE}\nTitle: B\nAuthor: Me\n${ONE}`, ["A", "B"]],
    [`${ONE}Title: A\n${ONE}`, ["A", undefined]],
    [SLC, ["first", "this & that"]],
    [SLC.replace(/^.*(\?xml|<Title).*\n/gm, ""), ["first", "this & that"]],
  ];
  for (const [file, titles] of files) {
    assertEquals((await read(file)).titles, titles, file);
  }
  assertEquals((await read(SLC)).answers, [1, 4]);
});

Deno.test("a bad level costs only itself, and is blamed in its place", async () => {
  const bad: [string, string][] = [
    [UNEVEN, "6:4"],
    ["#######\n#.$ #@#\n### # #\n", "7:6"],
    ["#####\n#@$.\n#####\n", "6:4"],
    ["#####\n#@x.#\n#####\n", "6:3"],
    ["##x##\n#@$.#\n##x##\n", "5:3"],
    ["#####\n# $.#\n#####\n", "5:1"],
    ["5#|#@x.#|5#\n", "5:6"],
    ["5#|#@2($.#|5#\n", "5:6"],
    ["5#|#@$.9999999-#|5#\n", "5:8"],
    ["<L>#####</L>\n<L>#@x.#</L>\n<L>#####</L>\n", "6:6"],
  ];
  for (const [level, place] of bad) {
    const file = `${ONE}\n${level}\n${TWO}`;
    assertEquals((await read(file)).answers, [1, place, 2], level);
    assertThrows(() => parseCases(sokoban, file), InputError);
    const listed = check(sokoban, `${level}\n${level}\n${ONE}\n${level}`);
    const cases = new Set(listed.map(({ caseNumber }) => caseNumber));
    assertEquals([...cases], [1, 2, 4], level);
  }
});

Deno.test("any format's blocks stand apart, unless a header comes first", async () => {
  const block = (input: Input) => input.block((line) => /^[SE.#]+$/.test(line));
  const withRead = (read: (input: Input) => string[]) =>
    definePuzzle({
      ...swipeBo,
      format: {
        ...swipeBo.format,
        read(input) {
          const rows = read(input);
          return rows.length > 0 ? { rows } : undefined;
        },
      },
    });
  const paired = withRead((input) => [...block(input), ...block(input)]);
  const file = "S.?.E\n\n.....\n\nS...E\n\n.....\n";
  assertEquals((await read(file, paired)).answers, ["1:3", 1]);
  const headed = withRead((input) => (input.number(), block(input)));
  for (
    const [puzzle, file] of [[headed, "1\nS.\n2\nSE\n"], [
      swipeBo,
      "1 2\nS.\n1 2\nSE\n",
    ]] as const
  ) {
    const levels = new CollectionReader(puzzle).readLast(
      new TextEncoder().encode(file),
    );
    assertThrows(() => [...levels], InputError);
  }
});

Deno.test("open walls are refused in a file, but not in a stored level", () => {
  const rows = ["#######", "#.$ #@#", "### # #"];
  assertThrows(
    () => parseCases(sokoban, rows.join("\n")),
    InputError,
    "walls are open",
  );
  assertEquals(levelFrom(sokoban, { rows }).toRows(), rows);
});

Deno.test("huge counts, and long lines that are nearly rows, are refused at once", () => {
  const lines = [
    "400000(#|)#@$.#",
    "999#".repeat(1_500_000),
    `${"9".repeat(6_000_000)}#`,
    `${"99(".repeat(9)}#${")".repeat(9)}`,
    `${"(".repeat(3_000_000)}#${")".repeat(3_000_000)}`,
    `${"# ".repeat(3_000_000)}x`,
    `#${" ".repeat(6_000_000)}x#`,
    `#x${"#".repeat(6_000_000)}`,
    `#${"-(".repeat(3_000_000)}`,
  ];
  for (const line of lines) {
    const began = performance.now();
    assertThrows(() => parseCases(sokoban, `${ONE}${line}\n`), InputError);
    assert(performance.now() - began < 5000, line.slice(0, 20));
  }
});

Deno.test("Sokoban's moves may have counts, and no other puzzle's", () => {
  const [hall] = parseCases(sokoban, "########\n#@  $ .#\n########\n");
  for (const moves of ["2r2R", "2(rR)", "r 3r"]) {
    assertEquals(replay(hall, moves).played, "RRRR");
  }
  for (const moves of ["99999999999r", "2(r", "4"]) {
    assertEquals(replay(hall, moves).illegal?.index, 0);
  }
  assertEquals(replay(parseLevel(swipeBo, "SE"), "1R").outcome, "illegal");
});

testWithPermissions(
  "the commands go on past a bad level, and fail at the end",
  async () => {
    const run = (...words: string[]) => fewest(words, ONE_BAD, ["-R"]);
    const [text, json, analysis, third, second] = await Promise.all([
      run("sokoban"),
      run("sokoban", "--json"),
      run("analyze", "sokoban"),
      run("sokoban", "--case", "3"),
      run("show", "sokoban", "--case", "2"),
    ]);
    assertMatch(text.stdout, /^1\n\? bad level: line 6, .*"box".*\n1\n$/);
    assertMatch(text.stderr, /^error: case 2, line 6[^]*2 of 3 cases/);
    const { unsolved, error } = JSON.parse(json.stdout.split("\n")[1]);
    assertEquals([unsolved, error.code, error.line], ["input", "map", 6]);
    assertMatch(analysis.stdout, /\n\ncase 2: \? bad level.*\n\ncase 3: /);
    assertEquals([text, json, analysis, second].map(({ code }) => code), [
      2,
      2,
      2,
      2,
    ]);
    assertEquals([third.code, third.stdout, second.stdout], [0, "1\n", ""]);
  },
);
