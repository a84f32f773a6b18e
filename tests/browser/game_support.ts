import { assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import { fewest, ROOT } from "../support/process.ts";

/** The page that `play` writes. `line` is its arguments. */
export async function gamePage(line: string, input = "", winnable = true) {
  const args = ["play", ...line.split(" ")];
  const { code, stdout, stderr } = await fewest(args, input, ["--allow-all"]);
  const warning = 'warning: case 1 cannot be won; "analyze" says why\n';
  assertEquals([code, stderr], [0, winnable ? "" : warning]);
  return stdout;
}

export const read = (path: string) =>
  Deno.readTextFileSync(new URL(path, ROOT));

export const click = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).last().click();

export async function press(page: Page, keys: Iterable<string>) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Waits until the element's text is this string, or matches this pattern. */
export async function sees(
  page: Page,
  selector: string,
  text: string | RegExp,
) {
  const hasText = typeof text === "string"
    ? new RegExp(`^${RegExp.escape(text)}$`)
    : text;
  await page.locator(selector, { hasText }).first()
    .waitFor({ state: "attached", timeout: 20_000 })
    .catch(async () => {
      const found = await page.locator(selector).allTextContents();
      throw new Error(`${selector} says ${JSON.stringify(found)}, not ${text}`);
    });
}

/** Where a cell's middle is on the editor's board. Both count from 1. */
export async function placeOf(page: Page, row: number, column: number) {
  await page.locator(".stage .board-floor").first().waitFor();
  const box =
    (await page.locator(".stage .board-floor").first().boundingBox())!;
  const cols = Number(
    await page.getByLabel("Columns", { exact: true }).inputValue(),
  );
  const side = box.width / cols;
  return { x: box.x + (column - 0.5) * side, y: box.y + (row - 0.5) * side };
}

export async function paint(page: Page, ...cells: [number, number][]) {
  for (const [i, cell] of cells.entries()) {
    const { x, y } = await placeOf(page, ...cell);
    await page.mouse.move(x, y);
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Drags a real finger, which Playwright has no call for. */
export async function drag(page: Page, ...points: { x: number; y: number }[]) {
  const session = await page.context().newCDPSession(page);
  for (const [i, point] of points.entries()) {
    await session.send("Input.dispatchTouchEvent", {
      type: i === 0 ? "touchStart" : "touchMove",
      touchPoints: [point],
    });
  }
  await session.send("Input.dispatchTouchEvent", {
    type: "touchEnd",
    touchPoints: [],
  });
}

export async function judgeFile(page: Page) {
  await click(page, "Judge file");
  const text = await page.locator("textarea").inputValue();
  await click(page, "Close");
  return text;
}
