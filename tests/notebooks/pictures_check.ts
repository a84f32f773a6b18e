// What a reader sees: every layer, every move, pictures that a code host can show,
// and the lesson on bounds with other maps and answers.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import * as fewest from "fewest/jupyter";
import { DISPLAY } from "../../notebooks/display/bundle.ts";
import { outputsOf } from "../../notebooks/display/show.ts";
import type { ViewerData } from "../../render/viewer_data.ts";
import { panelsAt } from "../../web/playback/timelines.ts";
import { LESSONS } from "./claims.ts";
import { cellsOf, runCells } from "./script.ts";

const { dating, mineLabyrinth, parseLevel, toHtml, toSvg } = fewest;

const corridor = (period: number) =>
  parseLevel(dating, `Y${".".repeat(period + 3)}G`, { period });
/** It has more panels than a page lists. */
const MANY_SITES = parseLevel(
  mineLabyrinth,
  [
    ".@@@@@@@@@@@@",
    "@@@@@@@@@@@@@",
    "@@@@@@@@@@@@.",
    "****.********",
    "..*..........",
  ].join("\n"),
  { start: { x: 1, y: 1 }, goal: { x: 1, y: 5 } },
);
/** Four sites, with three panels each, and one before the mine is planted. */
const MINES = parseLevel(mineLabyrinth, "@.@*..\n...*..\n@.@*..\n.*.*..", {
  start: { x: 2, y: 1 },
  goal: { x: 6, y: 1 },
});

Deno.test("at every step, the stepper shows each panel that the layer touches", () => {
  for (const level of [corridor(20), MANY_SITES, MINES]) {
    const json = toHtml(level, { split: true }).match(/json">(.*?)<\/script>/)!;
    const { search }: ViewerData = JSON.parse(json[1]);
    assert(search!.panels.length > 12);
    const hasOthers = search!.batches.some(([, panel]) => panel < 0);
    assertEquals(hasOthers, level === MANY_SITES);
    for (const [step, panel] of [...search!.batches, ...search!.wins]) {
      const shown = panelsAt(search!, step);
      assert(shown.has(panel) && shown.size >= 12, `step ${step}`);
    }
  }
});

Deno.test("the still picture keeps every move, and counts the panels left out", () => {
  const captions = (svg: string) => svg.match(/>time mod \d+ = \d+</g)!.length;
  const whole = toSvg(corridor(20), { split: true });
  assertEquals(captions(whole), 20);
  assert(!/left out|other panels/.test(whole));
  const part = toSvg(corridor(30), { split: true });
  assertEquals(captions(part), 24);
  assertStringIncludes(part, "24 of 30 panels are shown, 6 left out");
  assertStringIncludes(part, "moves in other panels");
  const mines = toSvg(MINES, { split: true });
  assertEquals(mines.match(/>site \d: /g)!.length, 12);
  assert(!mines.includes("left out"));
});

Deno.test("Dating's panels have the stones away at phase 0, and only then", () => {
  const page = toHtml(parseLevel(dating, ".Y#G", { period: 3 }));
  const { search }: ViewerData = JSON.parse(page.match(/json">(.*?)<\//)![1]);
  assertEquals(
    search!.panels.map(({ frame }) => frame.scene.faded),
    [["stone"], [], []],
  );
});

function assertShowable(data: Record<string, unknown>, label: string): void {
  const [svg, html] = ["image/svg+xml", "text/html"]
    .map((format) => [data[format] ?? ""].flat().join(""));
  assert(!/<use\b/.test(svg + html), `${label} has a <use>`);
  assert(svg || !/<img|<iframe/.test(html), `${label} has no image`);
  const width = Number(svg.match(/<svg[^>]* width="([\d.]+)/)?.[1] ?? 0);
  assert(width <= 900, `${label} is ${width} pixels wide`);
  assert(width <= 456 || html.includes("max-width:100%"), `${label} is cut`);
}

Deno.test("any picture is in a form that a code host shows, and fits", () => {
  for (const level of [MINES, corridor(3), corridor(18), corridor(96)]) {
    const items = [
      level,
      toHtml(level),
      fewest.analyze(level),
      fewest.stepper(level, { split: true }),
      fewest.compare(level, { searches: ["bfs", "astar"] }),
    ];
    for (const [i, output] of items.flatMap(outputsOf).entries()) {
      const bundle = Reflect.get(output as object, DISPLAY)();
      assertShowable(bundle, `output ${i}`);
    }
  }
});

Deno.test("so is every saved picture", () => {
  for (const name of LESSONS) {
    const file = new URL(`../../notebooks/${name}.ipynb`, import.meta.url);
    const { cells } = JSON.parse(Deno.readTextFileSync(file));
    for (const { outputs = [] } of cells) {
      for (const { data = {} } of outputs) assertShowable(data, name);
    }
  }
});

function boundsCells(...tags: unknown[]): string[] {
  return cellsOf("9-where-bounds-come-from")
    .filter(({ isCode, tag }) => isCode && tags.includes(tag))
    .map(({ source }) => source);
}

Deno.test("9-where-bounds-come-from: it follows other maps", async () => {
  const maps = {
    "#####/#A#B#/#   #/#b#a#/#####": "The fewest is 7 moves",
    "####/#aA#/####/####": "The fewest is 1 move.",
    "######/#BabA#/######/######": "cannot be won",
  };
  for (const [rows, answer] of Object.entries(maps)) {
    const map = `\n${rows.replaceAll("/", "\n")}\n`;
    const cells = boundsCells("map", "definition", undefined)
      .map((source) => source.replace(/(?<=const map = `)[^`]*/, map));
    const { text } = await runCells(cells);
    assertStringIncludes(text, answer);
    assert(!/undefined|NaN|null/.test(text), text);
  }
});

Deno.test("9-where-bounds-come-from: a wrong easier puzzle is told what is wrong", async () => {
  const replies = {
    "alone(level, 0)": "too weak",
    "alone(level, 2)": "too weak",
    "[0, 1, 2].map((ghost) => alone(level, ghost))": "too large",
    "({ ...alone(level, 1), won: ({ cell }) => cell === 17 })": "is false",
    "alone(level, 3)": "error",
    "nothing": "ReferenceError",
  };
  const [exercise] = boundsCells("exercise");
  for (const [answer, part] of Object.entries(replies)) {
    const { text } = await runCells([
      ...boundsCells("definition"),
      exercise.replace(/\/\/ Return.*/, `return ${answer};`),
    ]);
    assertStringIncludes(text, "✗ Not yet", `${answer}: ${text}`);
    assertStringIncludes(text, part, `${answer}: ${text}`);
  }
});
