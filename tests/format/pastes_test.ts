import {
  assertEquals,
  assertMatch,
  assertRejects,
  assertThrows,
} from "@std/assert";
import {
  curling,
  dating,
  findPuzzle,
  InputError,
  parseCases,
  parseLevel,
  readCases,
  swipeBo,
} from "fewest";
import { samples } from "../support/data.ts";
import { reading, withFormat } from "../support/formats.ts";
import { bytesOf } from "../support/process.ts";

const FENCE = "```";
const SAMPLE_BLOCKS: Record<
  string,
  (input: string, output: string, n: number) => string
> = {
  English: (i, o) => `Sample Input\n${i}Sample Output\n${o}Source\nHDU 2013\n`,
  Aizu: (i, o) => `Sample Input\n\n${i}\nOutput for the Sample Input\n\n${o}`,
  Codeforces: (i, o) => `Example\nInputCopy\n${i}OutputCopy\n${o}Note\n1 2\n`,
  Chinese: (i, o, n) => `样例输入 ${n}：\n${i}样例输出 ${n}：\n${o}提示\n无\n`,
  Japanese: (i, o, n) =>
    `入力例 ${n}\nCopy\n${i}出力例 ${n}\n${o}右に動きます。\n`,
  Markdown: (i, o, n) =>
    `## 输入输出样例\n### 输入 #${n}\n${FENCE}text\n${i}${FENCE}\n**Output:**\n${FENCE}\n${o}${FENCE}\n`,
  "bare fences": (i, o) => `${FENCE}\n${i}${FENCE}\n${FENCE}\n${o}${FENCE}\n`,
};

for (const [style, block] of Object.entries(SAMPLE_BLOCKS)) {
  Deno.test(`two sample blocks in a row: ${style}`, async () => {
    for (const { puzzle, input, answer } of samples) {
      const { maps } = await reading(puzzle, input);
      const lines = answer.trimEnd().split("\n");
      const got = await reading(
        puzzle,
        block(input, answer, 1) + block(input, answer, 2),
      );
      assertEquals([got.error, got.warnings], ["", []], puzzle.name);
      assertEquals(got.maps, [...maps, ...maps]);
      assertEquals(
        got.pasted.map((found) => [found.firstCase, found.cases, found.lines]),
        [1, maps.length + 1].map((first) => [first, maps.length, lines]),
      );
    }
  });
}

Deno.test("answers may stand beside their heading", async () => {
  for (
    const text of [
      "1 2\nSE\nOutput: -1",
      "Sample Input 1 2 SE Sample Output -1 Source HDU",
    ]
  ) {
    assertEquals((await reading(swipeBo, text)).pasted[0].lines, ["-1"]);
  }
});

Deno.test("titles are skipped above and between cases", async () => {
  const gbk = [0xd1, 0xf9, 0xc0, 0xfd, 32, 49];
  const shiftJis = [0x93, 0xfc, 0x97, 0xcd, 0x97, 0xe1, 32, 49];
  const titles = [
    "Level 1",
    "样例 1",
    "第1关",
    "### 1",
    "# Easy",
    "1.",
    "2) Easy one",
    "(1)",
    "--- 1 ---",
    "=====",
    "No. 3",
    "Duel 2",
    "Уровень 1",
    "<pre>",
    "My favourite",
  ];
  for (const title of [...titles.map(bytesOf), gbk, shiftJis]) {
    const file = Uint8Array.from([
      ...title,
      ...bytesOf("\n1 2\nSE\n"),
      ...title,
      ...bytesOf("\n1 2\nES\n"),
    ]);
    const { maps, error } = await reading(swipeBo, file);
    assertEquals([maps, error], [["SE", "ES"], ""], String(title));
  }
});

Deno.test("text in another encoding is skipped as a title, or its cause is named", () => {
  const file = (...parts: (string | number[])[]) =>
    Uint8Array.from(
      parts.flatMap((part) =>
        typeof part === "string" ? [...bytesOf(part)] : part
      ),
    );
  for (const heading of [[0xca, 0xe4, 0xb3, 0xf6], [0x8f, 0x6f, 0x97, 0xcd]]) {
    assertEquals(parseCases(swipeBo, file(heading, "\n1 2\nSE\n")).length, 1);
    const answered = file("1 2\nSE\n", heading, "\n1");
    assertThrows(() => parseCases(swipeBo, answered), InputError, "not UTF-8");
  }
  assertThrows(
    () => parseCases(swipeBo, file("1", [0xa0], "2\nSE")),
    InputError,
    "not UTF-8",
  );
  assertThrows(
    () => parseCases(swipeBo, "1 2\nSE\n".replace(/[^]/g, "$&\0")),
    InputError,
    "UTF-16",
  );
});

const READABLE: [string, string, string[]][] = [
  ["curling", "3, 1\n2, 0, 3,\n0, 0\n", ["203"]],
  ["curling", "３，１\n２；０；３\n", ["203"]],
  ["curling", "1 0 0\n2 0 0\n3 0 0\n0 0\n", ["100/200/300"]],
  ["curling", "2001\n0030\n", ["2001/0030"]],
  ["swipe-bo", "1 3\nS,.,E\n", ["S.E"]],
  ["swipe-bo", "S.E\n\nS#E\n", ["S.E", "S#E"]],
  ["swipe-bo", "S.E\n\n...\n", ["S.E/..."]],
  ["swipe-bo", "Level 1\nS.E\nLevel 2\nSE\n", ["S.E", "SE"]],
  ["never-end", "  ####\n  #| E\n  ####\n", ["####/#| E/####"]],
  ["never-end", "3 4\n####\n    \n#| E\n####\n", ["####/#| E/####"]],
];

const REFUSED: [string, string, RegExp][] = [
  ["dating", "Y.#\n..G\n", /^1:1 the header is missing.*"1", "2 3 K"/],
  ["dating", "1\nY.G\n", /^2:1 .*add the line "1 3 K"/],
  ["dating", "2\n1 2 2\nYG\nOutput\n1\n", /promises 2 cases.*output begins/],
  ["mine-labyrinth", ".@\n..\n", /"2 2 1", "xA yA", "xB yB"/],
  ["never-end", "4 6\n######\n# #\n#| E\n######\n", /^3:4 .*look collapsed/],
  ["never-end", "######\n# #\n#| E\n######\n", /^2:4 .*look collapsed/],
  ["never-end", "4 6\n######\n#|   E\n# #\n######\n", /expected 6$/],
  ["never-end", "3 4\n ###\n#| E\n####\n", /^2:1 the border is open/],
  ["never-end", "3 4\n ### \n#| E \n#### \n", /^2:1 the border is open/],
  ["never-end", " ###\n#| E\n####\n", /^1:1 the border is open/],
  ["never-end", "3 4\n###\n#| E\n####\n", /too short.*expected 4$/],
  ["never-end", "3 7\n#######\n#|\tE\n#######\n", /spaces into tabs/],
  ["curling", "1 4 2\n2 2 0 0 1\n3 0 0 3 0\n4 0 0\n", /^1:1 .*numbered/],
  ["curling", "1 2 3\n2 2 0\n3 0 0\n4 0 3\n", /^1:1 .*numbered/],
  ["curling", "4 2\n1 2 0 0 1\n2 0 0 3 0\n0 0\n", /^2:1 .*numbered/],
  ["curling", "2 0 0 1\n0 0 3\n", /^2:6 row 2 is too short/],
  ["swipe-bo", "1. 1 2\n2. SE\n", /^1:1 .*numbered/],
  ["swipe-bo", "1\n1 2\nSE\n", /files have no count/],
  ["swipe-bo", "1 2\nSE\n0 0\n", /no closing "0 0"/],
  ["swipe-bo", "1 2\nSE\n1\n", /put a line "Output"/],
  ["swipe-bo", "2 2\nSE\nSample Output\n1\n", /^3:1 .*is a row missing/],
  ["swipe-bo", "1 2\nSE\nOutput\n1\n1 2\nSE\n", /^6:1 a map below/],
  ["swipe-bo", "Sample Output\n1\n", /no case above/],
  ["swipe-bo", "1 2\nSE\n.x\n1 2\nSE\n", /^3:1 .*more rows than/],
  ["swipe-bo", "..x\nS.E\n", /^1:3 unknown character/],
  ["swipe-bo", "S E\n# #\n", /^1:2 unknown character " "/],
  ["never-end", "3 4\n####\n#|  \n #E##\n", /indented unevenly/],
  ["never-end", "3 3\n# #\n#|E\n###\n", /border is open/],
  ["mine-labyrinth", "2 2 0\n3 1\n2 2\n..\n..\n", /outside/],
  ["swipe-bo", "S.E\n..x\n", /^2:3 unknown character/],
  ["swipe-bo", "S.E\n1 2\nSE\n", /^1:1 the header is missing/],
];

Deno.test("other forms with one reading are read", async () => {
  for (const [name, text, maps] of READABLE) {
    const got = await reading(findPuzzle(name)!, text);
    assertEquals([got.maps, got.error], [maps, ""], text);
  }
});

Deno.test("the rest are refused with their true cause", async () => {
  for (const [name, text, cause] of REFUSED) {
    assertMatch((await reading(findPuzzle(name)!, text)).error, cause, text);
  }
});

Deno.test("a bare map that could be read two ways is refused", async () => {
  const loose = withFormat({ counts: { start: [0, 9], goal: [0, 9] } });
  assertMatch((await reading(loose, "S.\n\n.E\n")).error, /parts two maps/);
  const open = withFormat({ legend: { " ": "floor", S: "start", E: "goal" } });
  assertMatch((await reading(open, " S \n  E\n")).error, /which blanks/);
  assertEquals((await reading(open, "3 2\n S\n  \nE \n")).maps, [" S/  /E "]);
  assertEquals(parseLevel(open, [" S", "  ", " E"]).toRows(), [
    " S",
    "  ",
    " E",
  ]);
});

Deno.test("parseLevel reads a map with its header", () => {
  for (const text of ["1 2 3\nYG", "1\n1 2 3\nYG"]) {
    assertEquals(parseLevel(dating, text).settings, { period: 3 });
  }
  assertEquals(parseLevel(curling, "2 1\n2 3\n0 0").toRows(), ["23"]);
  assertEquals(parseLevel(curling, "2 1\n0 3").toRows(), ["21", "03"]);
  assertThrows(() => parseLevel(swipeBo, "2 2\nSE"), InputError, "truncated");
  assertThrows(
    () => parseLevel(dating, "1 2 3\nYG", { period: 4 }),
    TypeError,
    "its own, 3",
  );
  assertThrows(
    () => parseLevel(dating, "YG", { peroid: 4 }),
    TypeError,
    'mean "period"',
  );
});

Deno.test("the readers take whatever can be read", async () => {
  const text = "1 2\nSE\n";
  const padded = bytesOf(`xx${text}xx`);
  const whole = [
    text,
    bytesOf(text),
    bytesOf(text).buffer,
    new DataView(padded.buffer, 2, text.length),
  ];
  for (const file of whole) assertEquals(parseCases(swipeBo, file).length, 1);
  const blob = new Blob([text]);
  const texts = blob.stream().pipeThrough(new TextDecoderStream());
  for (
    const source of [
      ...whole,
      blob,
      new Response(text),
      Promise.resolve(blob),
      texts,
      ["1 2\nS", "E"],
    ]
  ) {
    assertEquals((await Array.fromAsync(readCases(swipeBo, source))).length, 1);
  }
  const wrong = [[blob, "readCases"], [Promise.resolve(text), "await"], [
    null,
    "not null",
  ]] as const;
  for (const [file, advice] of wrong) {
    assertThrows(() => parseCases(swipeBo, file as never), TypeError, advice);
  }
  for (
    const source of [
      7,
      [1, 2],
      ["1 2", "SE"],
      new Response("", { status: 404 }),
    ]
  ) {
    await assertRejects(
      () => Array.fromAsync(readCases(swipeBo, source as never)),
      TypeError,
    );
  }
});

Deno.test("a file of nothing but titles is cut short", () => {
  const titled = (lines: number) => `${"Level 1\n".repeat(lines)}1 2\nSE\n`;
  assertEquals(parseCases(swipeBo, titled(100_000) + titled(1)).length, 2);
  assertThrows(
    () => parseCases(swipeBo, titled(100_001)),
    InputError,
    "no case begins",
  );
});

Deno.test("a bare map from a spreadsheet has tabs between its cells", () => {
  const [level] = parseCases(swipeBo, "S\t.\tE\r\n#\t#\tK\r\n");
  assertEquals(level.toRows(), ["S.E", "##K"]);
  // A space could be meant for a floor.
  assertThrows(() => parseCases(swipeBo, "S . E\n"), InputError);
});

Deno.test("a line that may be a mistyped row is never skipped as a title", () => {
  for (
    const [slip, column] of [["##3", 3], ["K1", 2], ["1.", 1], [
      "xxx:",
      1,
    ]] as const
  ) {
    const error = assertThrows(
      () => parseCases(swipeBo, `${slip}\n..E\nS##\n`),
      InputError,
      "unknown character",
    );
    assertEquals([error.line, error.column], [1, column]);
  }
  assertEquals(parseCases(swipeBo, "1.\nS.....E\n\nEasy:\nS..E\n").length, 2);
});

Deno.test("a map with a slip gets the error of that slip", () => {
  assertThrows(
    () => parseCases(curling, "2 1\n0 0\n1 0\n"),
    InputError,
    "no goal",
  );
  assertThrows(
    () => parseCases(curling, "[\n [2, 0, 3],\n [0, 1, 0]\n]\n"),
    InputError,
    "brackets",
  );
});

Deno.test("trailing blanks do not shift a map whose floor is blank", () => {
  const puzzle = withFormat({
    legend: { " ": "floor", "#": "wall", S: "start", G: "goal" },
  });
  assertEquals(parseCases(puzzle, "3 3 \n S# \n ## \n G# \n")[0].toRows(), [
    " S#",
    " ##",
    " G#",
  ]);
});

Deno.test("each kind of problem has its code", () => {
  const codes = {
    header: "1 x\nSE\n",
    missing: "2 2\nSE\n",
    length: "1 3\nSE\n",
    character: "1 3\nS?E\n",
    map: "1 2\nSS\n",
    limit: "9999 9999\n",
    ambiguous: "S.E\n1 2\nSE\n",
    layout: "1. 1 2\n2. SE\n",
  };
  for (const [code, text] of Object.entries(codes)) {
    assertEquals(
      assertThrows(() => parseCases(swipeBo, text), InputError).code,
      code,
    );
  }
  for (
    const [code, text] of [["count", "2\n1 2 2\nYG\n"], [
      "value",
      "1\n1 2 0\nYG\n",
    ]]
  ) {
    assertEquals(
      assertThrows(() => parseCases(dating, text), InputError).code,
      code,
    );
  }
});

Deno.test("digits are told for a header or a row by counting, not by trying", async () => {
  const digits = withFormat({
    legend: { 0: "floor", 1: "wall" },
    framing: "count",
  });
  const cases: [typeof curling, string, string[] | RegExp][] = [
    [curling, "3 1 2 0 3 0 0\n", ["203"]],
    [curling, "1 1 1 1\n2 0 0 3\n", ["1111/2003"]],
    [curling, "2 1 0 3\n", ["2103"]],
    [swipeBo, "1,3 S.E\n", ["S.E"]],
    [digits, `100\n${"1 1\n0\n".repeat(100)}`, Array(100).fill("0")],
    [digits, "100\n011\n", ["100/011"]],
    [digits, "100\n", /promises 100 cases/],
  ];
  for (const [puzzle, text, expected] of cases) {
    const { maps, error } = await reading(puzzle, text);
    if (expected instanceof RegExp) assertMatch(error, expected);
    else assertEquals([maps, error], [expected, ""], text);
  }
});

Deno.test("a line of blanks is a row only where one is lacking, and it is clear which", async () => {
  const open = withFormat({ legend: { " ": "floor", S: "start", E: "goal" } });
  assertEquals((await reading(open, "2 2\nS \n  \n E\n")).maps, ["S / E"]);
  assertEquals((await reading(open, "3 2 \nS  \n   \n E \n")).maps, [
    "S /  / E",
  ]);
  assertMatch(
    (await reading(open, "3 2\n  \nS \n  \n E\n")).error,
    /^4:1 .*which lines of blanks/,
  );
});

Deno.test("a size past the limit is refused before a format's own read uses it", () => {
  const puzzle = withFormat({
    read(input) {
      const [rows, cols] = input.numbers("rows", "cols");
      return { rows: Array(rows).fill(".".repeat(cols)) };
    },
  });
  assertThrows(
    () => parseCases(puzzle, "99999999999 99999999999\n"),
    InputError,
    "too large",
  );
});

Deno.test("a bare map's row that is spaced unevenly is blamed on its own line", async () => {
  const { error } = await reading(curling, "2 0 0 3\n0 0 0 0\n0 0x 0 0\n");
  assertMatch(error, /^3:\d+ the row mixes cells/);
});
