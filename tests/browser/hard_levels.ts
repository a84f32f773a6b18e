// A level that is beyond a quick search, among easy ones.
import { assert, assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import { click, press, sees } from "./browser.ts";
import { testGame } from "./pages.ts";

/** Twelve boxes, far from their targets in an open room. */
const HARD = {
  rows: [
    "##############",
    "#@           #",
    "# $ $ $    ..#",
    "#          ..#",
    "# $ $ $    ..#",
    "#          ..#",
    "# $ $ $    ..#",
    "#          ..#",
    "# $ $ $      #",
    "#            #",
    "##############",
  ],
};

/** Its par is its number. */
const easy = (par: number) => ({
  rows: [
    "#".repeat(par + 4),
    `#@${" ".repeat(par - 1)}$.#`,
    "#".repeat(par + 4),
  ],
});

const line = "examples/sokoban.ts";
const hasFocus = (page: Page, level: number) =>
  sees(page, ".card:focus b", `Level ${level}`);

testGame("a hard level holds up no other in the list", async (page) => {
  await press(page, "r");
  await sees(page, ".win", /Perfect/);
  await page.click(".which");
  await sees(page, ".card", /Level 4par 3/);
  // The easy ones have their pars before the hard ones are given up.
  assertEquals(await page.getByText("par unknown").count(), 0);
  await sees(page, ".card", /Level 2par unknown/);
  await sees(page, ".card", /Level 1par 1 · best 1 solved at par/);
}, { line, levels: [easy(1), HARD, easy(2), easy(3)] });

testGame("a star shows with no search at all", async (page) => {
  await press(page, "r");
  await sees(page, ".win", /Perfect/);
  await page.addInitScript("globalThis.Worker = class { postMessage() {} }");
  await page.reload();
  await page.click(".which");
  await sees(page, ".card", /Level 1.*solved at par/);
  await press(page, ["ArrowRight", "Enter", "r", "r"]);
  await sees(page, ".win", /You win!Solved in 2 moves/);
  const offers = await page.locator(".win button").allInnerTexts();
  assertEquals(offers, ["Play again", "All levels"]);
}, { line, levels: [easy(1), easy(2)] });

testGame(
  "a long search is asked for, shows progress, stops, and leaves no worker",
  async (page) => {
    const hasNoWorker = async () => {
      for (let i = 0; i < 200 && page.workers()[0]; i++) {
        await page.waitForTimeout(50);
      }
      assertEquals(page.workers().length, 0);
    };
    await sees(page, ".message", /Par needs a longer search/);
    await sees(page, "#par", "?");
    await hasNoWorker();
    await press(page, "h");
    await sees(page, ".message", /This needs a longer search/);
    await click(page, "Search longer");
    await sees(page, ".message", /Searching…[\d,]+ states so far/);
    await press(page, "ru");
    await sees(page, ".message", /^Stop.*wall/);
    await click(page, "Stop");
    await hasNoWorker();
    await click(page, "Edit");
    await sees(page, ".message", /This level needs a longer search/);
    assert(!(await page.innerText("body")).includes("max-states"));
  },
  { line, levels: [HARD] },
);

testGame(
  "the list marks attempts, takes the arrows, and jumps to a number",
  async (page) => {
    await page.click(".which");
    await press(page, ["ArrowRight", "ArrowDown"]);
    await hasFocus(page, 5);
    await press(page, ["End", "ArrowLeft"]);
    await hasFocus(page, 39);
    await press(page, ["2", "7", "Enter"]);
    await sees(page, ".which", "Level 27 of 40");
    await press(page, "r");
    await page.click(".which");
    await hasFocus(page, 27);
    await sees(page, ".card", /Level 27par 27in progress/);
    await press(page, ["9", "9", "Enter"]);
    assert(await page.isVisible("dialog"));
  },
  {
    line,
    levels: Array.from({ length: 40 }, (_, i) => easy(i + 1)),
    viewport: { width: 375, height: 553 },
  },
);
