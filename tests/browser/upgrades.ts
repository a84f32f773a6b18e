// Today's page is written over one that has been played.
import { assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import {
  click,
  gamePage,
  press,
  read,
  sees,
  test,
  withPage,
} from "./browser.ts";
import { pageOf, testGame } from "./pages.ts";

/** The first so many moves of the page's own solution, or all of them. */
async function playSolution(page: Page, length?: number) {
  await click(page, "Whole solution");
  await sees(page, ".path", /\w/);
  const path = (await page.innerText(".path")).replace(/\s/g, "");
  await press(page, path.slice(0, length));
}

async function upgrade(page: Page, file: string, html: string) {
  await Deno.writeTextFile(file, html);
  await page.reload();
  await page.click(".which");
}

for (const [version, commit] of [[1, "7cb03be"], [2, "dc03db7"]]) {
  test(`a star and an attempt on the starter pack of ${commit} show again`, () =>
    withPage(read(`tests/stored/page-${version}.html`), async (page, file) => {
      await playSolution(page);
      await sees(page, ".win", /Perfect/);
      const best = await page.innerText("#moves");
      await click(page, "Next level");
      await playSolution(page, 2);
      const place = await page.innerText("#moves");

      await upgrade(page, file, await gamePage("mine-labyrinth"));
      await sees(page, ".solved", "1 of 10 levels solved");
      await page.locator(".card").last().scrollIntoViewIfNeeded();
      const star = `Level 9 played before.*best ${best} solved at par`;
      await sees(page, ".card", new RegExp(star));
      await sees(page, ".card", /Level 10 played before.*in progress/);
      assertEquals(await page.locator(".strays").count(), 0);
      await page.locator(".card").last().click();
      await sees(page, "#moves", place);
      await press(page, ["Home"]);
      await playSolution(page);
      await sees(page, ".win", /Perfect/);
    }));
}

testGame(
  "an attempt at a puzzle of one's own shows on a page with other levels",
  async (page, file) => {
    await press(page, ["ArrowRight", "Enter"]);
    await sees(page, "#moves", "1");
    const other = [{ rows: ["o..", "...", "..."] }];
    await upgrade(
      page,
      file,
      await pageOf("tests/support/lights_out.ts", other),
    );
    await sees(page, ".card", /Level 2 played before.*in progress/);
    await page.locator(".card").last().click();
    await sees(page, "#moves", "1");
  },
  { line: "tests/support/lights_out.ts" },
);
