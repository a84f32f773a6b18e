// The pages of `play` that several files of tests use.
import { assertEquals } from "@std/assert";
import type { BrowserContextOptions, Page } from "playwright-core";
import type { LevelData } from "../../solvers/engine/types.ts";
import { click, gamePage, test, withPage } from "./browser.ts";

/** Par is 2 (R, D) and then 1. Going down first is a dead end. */
export const ROOMS = [
  { rows: ["#####", "#S.K#", "#D#E#", "#.###", "#.###", "#####"] },
  { rows: ["SKE"] },
];
export const MINE = "mine-labyrinth --safe-distance walk --max-states 20";
/** Each puzzle is bundled once, with these levels unless a test brings its own. */
export const INPUTS: Record<string, string> = {
  "swipe-bo": "1 3\nS#E\n",
  [MINE]: "1 8 1\n6 1\n8 1\n.....@*.\n2 3 0\n1 2\n3 2\n...\n.*.\n",
  "examples/rush_hour.ts": "BB...CD..E.CDAAE.CD..E..F...GGF.HHH.\n",
  "examples/fifteen.ts": "1\n1 2 3 4\n5 0 6 8\n9 10 7 11\n13 14 15 12\n",
  "examples/halloween.ts": "5 5 2\n#####\n#A#B#\n#   #\n#b#a#\n#####\n0 0 0\n",
  "examples/holedox.ts": "4 5 4\n3 3\n3 2\n2 2\n2 3\n2\n1 3\n3 4\n\n0 0 0\n",
  "examples/ricochet.ts": "4 2\n9113\n8002\n8002\nc446\n1 1\n4 4\n1 3\n",
  "tests/support/lights_out.ts": "3 3\noo.\no.o\n.oo\n",
  "tests/support/pegs.ts": "1 4\n.oo.\n",
  "examples/bloxorz.ts": "3 6\n######\n#X..O#\n######\n0 0\n",
  "examples/sokoban.ts": "#####\n#@$.#\n#####\n",
  "tests/support/throwing.ts": "1 2\nSG\n",
  "examples/pushing_boxes.ts": "4 5\n....T\n.#...\n..B..\nS....\n0 0\n",
};
const WARNING = 'warning: case 1 cannot be won; "analyze" says why\n';
const pages = new Map<string, Promise<string>>();

export async function pageOf(line: string, levels?: LevelData[]) {
  if (!pages.has(line)) {
    pages.set(
      line,
      gamePage(line, INPUTS[line], line === "swipe-bo" ? WARNING : ""),
    );
  }
  const html = await pages.get(line)!;
  return levels
    ? html.replace(
      /(id="data">).*?(?=<\/script>)/,
      `$1${JSON.stringify({ levels })}`,
    )
    : html;
}

export function testGame(
  name: string,
  body: (page: Page, file: string) => Promise<void>,
  {
    line = "swipe-bo",
    levels = line === "swipe-bo" ? ROOMS : undefined,
    ...options
  }:
    & { line?: string; levels?: LevelData[] }
    & BrowserContextOptions = {},
) {
  test(name, async () => withPage(await pageOf(line, levels), body, options));
}

export async function savedPage(page: Page) {
  const saving = page.waitForEvent("download");
  await click(page, "Save page");
  return await Deno.readTextFile(await (await saving).path());
}

/** Nothing is cut off at the side, and all that is pressed is large enough. */
export async function assertFits(page: Page) {
  const faults = await page.evaluate(`[
    document.documentElement.scrollWidth > innerWidth && "the page scrolls",
    ...[...document.querySelectorAll("button, select, .check")].map((item) => {
      const { width, height, right } = item.getBoundingClientRect();
      const fits = Math.min(width, height) >= 44 && right <= innerWidth;
      return width > 0 && !fits && item.textContent;
    }),
  ].filter(Boolean)`);
  assertEquals(faults, []);
}
