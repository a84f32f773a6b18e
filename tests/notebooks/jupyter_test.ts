import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { DISPLAY } from "../../notebooks/display/bundle.ts";
import { outputsOf } from "../../notebooks/display/show.ts";
import fifteen from "../../examples/fifteen.ts";
import pushingBoxes from "../../examples/pushing_boxes.ts";
import rushHour from "../../examples/rush_hour.ts";
import * as jupyter from "fewest/jupyter";

const level = jupyter.parseLevel(jupyter.swipeBo, "SK.E");

function bundlesOf(item: unknown) {
  return (outputsOf(item) as Record<symbol, () => Record<string, string>>[])
    .map((output) => output[DISPLAY]());
}

Deno.test("a page is shown in a sandboxed frame, with a still picture", () => {
  const title = '"><script>alert(1)</script>';
  for (const page of [jupyter.stepper, jupyter.toHtml]) {
    const [{ "text/html": html }] = bundlesOf(page(level, { title }));
    const tags = html.match(/<\/?\w+/g)!.join("");
    assertEquals(tags, "<div<iframe</iframe<img</div");
    assertStringIncludes(html, 'sandbox="allow-scripts"');
    const still = atob(html.match(/base64,([^"]*)"><\/div>$/)![1]);
    assertMatch(still, /^<svg [^]*<\/svg>\s*$/);
  }
});

Deno.test("an analysis and a comparison show a report with the picture", () => {
  const shown: [unknown, string][] = [
    [jupyter.analyze(level), "shortest paths"],
    [jupyter.astar(level), "peak frontier"],
    [jupyter.compare(level), "idastar"],
    [[jupyter.bfs(level), jupyter.greedy(level)], "greedy"],
  ];
  for (const [item, words] of shown) {
    const [bundle, ...more] = bundlesOf(item);
    assertMatch(bundle["text/html"], new RegExp(`<pre.*${words}.*<img`, "s"));
    assert(bundle["image/svg+xml"] && more.length === 0);
  }
});

Deno.test("strings and lists are shown as what they are", () => {
  const report = jupyter.toReport(jupyter.analyze(level));
  assertEquals(bundlesOf(report), [{ "text/plain": report }]);
  const svg = jupyter.toSvg(level);
  assertEquals(
    bundlesOf(svg)[0]["image/svg+xml"],
    bundlesOf(jupyter.picture(level))[0]["image/svg+xml"],
  );
  const tile = '<g id="b"></g><g id="c"><path d="M0 0"/></g>';
  const defined = `<svg><defs><g id="a">${tile}</g></defs>`;
  assertEquals(
    bundlesOf(
      `${defined}<use href="#a" x="24" y="0"/></svg>`,
    )[0]["image/svg+xml"],
    `${defined}<g transform="translate(24 0)">${tile}</g></svg>`,
  );
  const pictures = bundlesOf([level, jupyter.solve(level)]);
  assertEquals(pictures.filter((one) => one["image/svg+xml"]).length, 2);
  const [table] = bundlesOf([{ map: "*|*", moves: null }]);
  assertStringIncludes(table["text/markdown"], "| \\*\\|\\* | none |");
  const endless = bundlesOf(jupyter.generateMany(jupyter.curling));
  assertStringIncludes(endless[12]["text/markdown"], "first 12");
});

Deno.test("a wide picture shrinks to fit", () => {
  const wide = jupyter.parseLevel(jupyter.swipeBo, "S".padEnd(30, ".") + "E");
  assertStringIncludes(bundlesOf(wide)[0]["text/html"], "max-width:100%");
});

Deno.test("a slip in a call is refused at once, in the caller's name", () => {
  for (const name of ["picture", "stepper", "solve", "compare"] as const) {
    const call = jupyter[name] as (...given: unknown[]) => unknown;
    assertThrows(() => call("Y.#G"), TypeError, `${name} takes a level`);
    assertThrows(() => call([level]), TypeError, "a list of levels");
    assertThrows(
      () => call(level, { pth: true }),
      TypeError,
      `${name}: unknown name "pth"`,
    );
    assertThrows(() => call(level, 3), TypeError, `${name} takes an object`);
  }
  assertThrows(
    () => jupyter.solveSwipeBo("SE", { period: 2 } as object),
    TypeError,
    "period",
  );
});

Deno.test("each option reaches the drawings that take it, and no others", () => {
  const drawn = jupyter.picture(level, {
    split: true,
    layers: 0,
    scene: true,
    note: "A note",
  });
  assertStringIncludes(bundlesOf(drawn)[0]["image/svg+xml"], "A note");
  const stepped = jupyter.stepper(level, {
    begin: "moves",
    split: true,
    title: "Mine",
  });
  assertStringIncludes(bundlesOf(stepped)[0]["text/plain"], "Mine");
});

Deno.test("a solution is drawn under the settings and rules that it was found with", () => {
  const textOf = (item: unknown) => bundlesOf(item)[0]["text/plain"];
  assertStringIncludes(
    textOf(jupyter.solveDating(".Y#G", { period: 3, path: true })),
    "LRRR",
  );
  const map = "...*..\n*.@*..\n...*..\n.*.*..";
  const ends = { start: { x: 1, y: 1 }, goal: { x: 6, y: 1 } };
  assertStringIncludes(
    textOf(jupyter.solveMineLabyrinth(map, ends)),
    "Solved in 15",
  );
  const strict = jupyter.solveMineLabyrinth(map, {
    ...ends,
    cornerCover: false,
  });
  assertStringIncludes(textOf(strict), "No solution");
});

Deno.test("a puzzle with no player, listed moves or several costs is shown too", () => {
  for (const puzzle of [fifteen, rushHour, pushingBoxes]) {
    const [level] = jupyter.parseCases(puzzle, puzzle.about!.example!);
    const reports = jupyter.compare(level, { searches: ["astar"] });
    for (
      const item of [
        level,
        jupyter.solve(level),
        jupyter.stepper(level),
        reports,
      ]
    ) {
      assertMatch(bundlesOf(item)[0]["image/svg+xml"], /^<svg /, puzzle.name);
    }
  }
});
