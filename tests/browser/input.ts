// Input does what the screen says, and loses nothing.
import { assert, assertEquals, assertMatch } from "@std/assert";
import type { Page } from "playwright-core";
import {
  boxOf,
  click,
  judgeFile,
  paint,
  PHONE,
  press,
  sees,
  touch,
} from "./browser.ts";
import { assertFits, MINE, savedPage, testGame } from "./pages.ts";

const RUSH_HOUR = { line: "examples/rush_hour.ts" };
const SHORT = { ...PHONE, viewport: { width: 375, height: 553 } };

const isInScreen = (page: Page) =>
  page.evaluate("document.activeElement.closest('main') !== null");

testGame(
  "Restart in a demonstration leaves the attempt alone",
  async (page) => {
    await press(page, "rl");
    await click(page, "Whole solution");
    await click(page, "Show me");
    await sees(page, ".path mark", "RD");
    await click(page, "Restart");
    await sees(page, "#moves", "0");
    await press(page, ["y", "Home"]);
    await click(page, "Back to my game");
    await sees(page, "#moves", "2");
    await page.reload();
    await sees(page, "#moves", "2");
  },
);

testGame(
  "a judge file stays with its level when another tab deletes that",
  async (one) => {
    await click(one, "Edit");
    await click(one, "New level");
    await click(one, "Judge file");
    await one.fill("textarea", "1 4\nS.KE\n");
    const two = await one.context().newPage();
    await two.goto(one.url());
    await click(two, "Edit");
    await click(two, "Delete");
    await click(two, "Delete it");
    await sees(one, ".notice", /Another tab has deleted/);
    await click(one, "Use this text");
    await sees(one, ".which", "Level 3 of 3");
    assertMatch(await judgeFile(one), /S\.KE/);
    await sees(two, ".which", "Level 2 of 3");
    assertMatch(await judgeFile(two), /\nSKE/);
  },
);

testGame(
  "a saved page opens on what was sent, not on its recipient's edit",
  async (page, file) => {
    await click(page, "Share");
    const sent = await savedPage(page);
    await click(page, "Close");
    await click(page, "Edit");
    await paint(page, [2, 3]);
    await sees(page, ".which", "Level 1 of 2, edited");
    await Deno.writeTextFile(file, sent);
    await page.reload();
    await sees(page, ".which", "Level 1 of 3");
    await click(page, "Edit");
    assertMatch(await judgeFile(page), /#S\.K#/);
  },
);

testGame("a hint's arrow moves the car that it names", async (page) => {
  await press(page, "g/");
  await sees(page, ".message", /^Try car [^G]/);
  const hint = await page.innerText(".message");
  const [, car, way] = /car (\w) (\w+)/.exec(hint)!;
  await sees(page, ".suggested", way);
  await page.click(".suggested");
  await sees(page, ".place", new RegExp(`^Last move: ${car}`));
}, RUSH_HOUR);

testGame(
  "the rules list only keys that work, and Space always picks",
  async (page) => {
    await click(page, "Rules");
    await sees(page, ".keys div", "Next move/");
    await sees(page, ".keys div", /^Pick a pieceSpace/);
    await press(page, ["Escape", "Space"]);
    await sees(page, ".message", /^B is picked/);
    await click(page, "right");
    await press(page, ["Space"]);
    await sees(page, ".message", /is picked/);
    await sees(page, ".place", "Last move: B+1");
  },
  RUSH_HOUR,
);

testGame("Enter makes a joint move after a button was used", async (page) => {
  await click(page, "up");
  await press(page, ["Enter"]);
  await sees(page, ".place", "Last move: UW");
}, { line: "examples/halloween.ts" });

testGame("a tile that cannot move slides no other", async (page) => {
  await touch(page, [4, 1], [4, 2], [4, 3]);
  await sees(page, ".message", "That piece cannot move.");
  await sees(page, "#moves", "0");
}, { line: "examples/fifteen.ts", ...PHONE });

testGame("the rules name a gesture that moves the block", async (page) => {
  await click(page, "Rules");
  await sees(page, "dialog p", /^Swipe on the board/);
  await click(page, "Close");
  await touch(page, [2, 2], [2, 3], [2, 4]);
  await sees(page, "#moves", "1");
}, { line: "examples/bloxorz.ts", ...PHONE });

testGame("a double tap on Next level makes no move", async (page) => {
  const right = await boxOf(page, "[data-move=R]");
  await press(page, "rd");
  await page.locator(".win .primary").hover();
  const next = await boxOf(page, ".win .primary");
  const [x, y] = [right.x + 20, next.y + next.height / 2];
  await page.mouse.dblclick(x, y);
  await sees(page, ".which", "Level 2 of 2");
  const under =
    `document.elementFromPoint(${x}, ${y}).closest("button").dataset.move`;
  assertEquals([await page.evaluate(under), await page.innerText("#moves")], [
    "R",
    "0",
  ]);
}, SHORT);

testGame("on a short phone, help takes none of the board", async (page) => {
  await sees(page, "#par", "2");
  const before = await boxOf(page, ".stage");
  await page.tap(".opens-help");
  assertEquals(await boxOf(page, ".stage"), before);
  assert(before.y + before.height <= (await boxOf(page, ".help")).y);
  await assertFits(page);
  await click(page, "Close the help");
  assert(await page.isVisible(".pad"));
}, SHORT);

for (const [width, height] of [[568, 280], [667, 320]]) {
  testGame(
    `a phone on its side shows every arrow, at ${width} × ${height}`,
    async (page) => {
      for (const keys of ["", "h"]) {
        await press(page, keys);
        await sees(page, ".message", keys ? /gave up|Try/ : /./);
        const [pad, panel] = [
          await boxOf(page, "[data-move=D]"),
          await boxOf(page, ".panel"),
        ];
        assert(pad.y + pad.height <= Math.min(height, panel.y + panel.height));
        await assertFits(page);
      }
    },
    { line: MINE, ...PHONE, viewport: { width, height } },
  );
}

testGame("a link opens with words round it", async (page) => {
  await click(page, "Share");
  const link = await page.inputValue("#link");
  await click(page, "Close");
  await press(page, ["r", "d", "Enter"]);
  await click(page, "Share");
  await page.getByLabel("A link to open").fill(`Try "${link}". It is easy.`);
  await click(page, "Open");
  await sees(page, ".which", "Level 1 of 2");
});

testGame(
  "a dead end is told after a reload, and going back keeps the focus",
  async (page) => {
    await page.getByLabel("Warn me at dead ends").check();
    await press(page, "d");
    await page.reload();
    await sees(page, ".message", /Dead end/);
    await page.getByText("Where did it happen?").locator("..").press("Enter");
    await page.getByText("Go back there").locator("..").press("Enter");
    await sees(page, "#moves", "0");
    assert(await isInScreen(page));
  },
);

testGame("taking an offer keeps the focus", async (page) => {
  await click(page, "Edit");
  await page.locator(".changes:not(:has(.note)) button").first().press("Enter");
  await sees(page, ".which", /edited/);
  await sees(page, ".changes:focus", /./);
}, { levels: [{ rows: ["######", "#S..E#", "#....#", "#.#..#", "######"] }] });

testGame(
  "a joint hint is made by the arrows that it names, in their order",
  async (page) => {
    await sees(page, "#par", /\d/);
    for (let left = Number(await page.innerText("#par")); left > 0; left--) {
      await press(page, "/");
      await sees(page, ".message", /^Try/);
      const [moves, hint] = [
        await page.innerText("#moves"),
        await page.innerText(".message"),
      ];
      for (const [, initial, rest] of hint.matchAll(/ghost \w (\w)(\w+) by/g)) {
        if (await page.innerText("#moves") !== moves) break;
        await press(page, [`Arrow${initial.toUpperCase()}${rest}`]);
      }
    }
    await sees(page, ".win", /Perfect/);
  },
  {
    line: "examples/halloween.ts",
    levels: [{
      rows: ["######", "#### #", "##  A#", "##a#C#", "# cbB#", "######"],
      settings: { ghosts: 3 },
    }],
  },
);

testGame("Undo takes back one step of a joint move", async (page) => {
  await press(page, ["ArrowUp", "ArrowUp", "ArrowUp", "z"]);
  await sees(page, ".message", /is picked/);
  await sees(page, "#moves", "1");
}, { line: "examples/halloween.ts" });

testGame(
  "a tap on either half of where the block lands moves it",
  async (page) => {
    await touch(page, [2, 4]);
    await sees(page, "#moves", "1");
  },
  { line: "examples/bloxorz.ts", ...PHONE },
);

testGame(
  "on a small screen, the focus goes into help and comes back",
  async (page) => {
    await page.locator(".opens-help").press("Enter");
    await sees(page, ":focus", "Can I still win?");
    await press(page, ["Enter"]);
    await sees(page, ".message", /^Yes/);
    assert(await isInScreen(page));
  },
  SHORT,
);

testGame("a judge file that is left alone follows another tab", async (one) => {
  await click(one, "Edit");
  await click(one, "Judge file");
  const two = await one.context().newPage();
  await two.goto(one.url());
  await click(two, "Edit");
  await paint(two, [2, 3]);
  await sees(one, ".which", /edited/);
  assertMatch(await one.inputValue("textarea"), /#S#K#/);
});

testGame(
  "rules that throw are reported, and the game goes on",
  async (page) => {
    await press(page, ["ArrowRight", "ArrowRight"]);
    await sees(page, ".message", /code threw an error \(a slip\)/);
    await sees(page, "#moves", "1");
    await press(page, ["ArrowLeft", "ArrowDown"]);
    await sees(page, ".message", /code threw an error \(another slip\)/);
    await click(page, "Restart");
    await sees(page, "#moves", "0");
  },
  { line: "tests/support/throwing.ts", levels: [{ rows: ["S...", "...G"] }] },
);

testGame("a cell with several moves offers its own", async (page) => {
  const offered = () => page.locator(".pad [data-move]").allInnerTexts();
  assertEquals(await offered(), ["2L", "2R", "12L", "12R"]);
  await touch(page, [3, 3]);
  await sees(page, ".message", /several moves/);
  assertEquals(await offered(), ["12L", "12R"]);
  await press(page, ["ArrowUp", "ArrowUp", "Enter"]);
  await sees(page, ".message", /several moves/);
  assertEquals(await offered(), ["2L", "2R"]);
  await click(page, "2R");
  await sees(page, ".place", "Last move: 2R");
}, {
  line: "tests/support/pegs.ts",
  levels: [{ rows: [".ooo.", ".....", ".ooo."] }],
  ...PHONE,
});
