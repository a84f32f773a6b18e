// Redraws docs/pictures/play.png.
// deno run --allow-all --config tests/browser/deno.json tests/browser/game_picture.ts
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { ROOT } from "../support/process.ts";
import {
  click,
  closeBrowser,
  gamePage,
  paint,
  press,
  sees,
  withPage,
} from "./browser.ts";

const HEIGHT = 680;
const html = await gamePage("swipe-bo");
const shots: string[] = [];

async function openLevel(page: Page, number: number) {
  await page.addStyleTag({
    content: "body { font-family: Arial, sans-serif }",
  });
  await page.click(".which");
  await page.locator(".card").nth(number - 1).click();
}

async function shoot(page: Page) {
  await page.mouse.move(0, 0);
  await page.evaluate("document.activeElement.blur()");
  const png = (await page.screenshot()).toString("base64");
  shots.push(`<img src="data:image/png;base64,${png}">`);
}

await withPage(await gamePage("examples/rush_hour.ts"), async (page) => {
  await openLevel(page, 6);
  await page.setViewportSize({ width: 375, height: HEIGHT });
  await press(page, "/");
  await sees(page, ".message", /Try/);
  await sees(page, "#par", /\d/);
  await shoot(page);
}, { colorScheme: "dark" });

await withPage(html, async (page) => {
  await openLevel(page, 5);
  await click(page, "Edit");
  await paint(page, [1, 1]);
  await sees(page, ".changes", /\+\d+$/);
  await shoot(page);
  await page.setViewportSize({ width: 1421, height: HEIGHT + 4 });
  await page.setContent(`<style>
    body { display: flex; gap: 18px; margin: 0 }
    img { border: 2px solid #8a909c; border-radius: 16px }
  </style>${shots.join("")}`);
  const path = fileURLToPath(new URL("docs/pictures/play.png", ROOT));
  await page.screenshot({ path, omitBackground: true });
}, { viewport: { width: 1020, height: HEIGHT } });
await closeBrowser();
