// The editor on a phone, for puzzles of many pieces.
import { assertEquals, assertMatch } from "@std/assert";
import type { Page } from "playwright-core";
import {
  click,
  gamePage,
  judgeFile,
  PHONE,
  placesOf,
  sees,
  test,
  touch,
  withPage,
} from "./browser.ts";

/** `line` is the arguments of `play`, and `input` its levels. */
function testEditor(
  name: string,
  line: string,
  input: string,
  body: (page: Page) => Promise<void>,
) {
  test(`editor: ${name}`, async () =>
    withPage(await gamePage(`examples/${line}`, input), async (page) => {
      await click(page, "Edit");
      await body(page);
      assertEquals(
        await page.evaluate("document.documentElement.scrollWidth"),
        375,
      );
    }, { ...PHONE, viewport: { width: 375, height: 740 } }));
}

/** The best offer gives the level that was measured. */
async function takeOffer(page: Page) {
  await page.locator(".changes:not(:has(.note)) button").first().waitFor();
  const offer = page.locator(".changes button").first();
  const [moves] = (await offer.getAttribute("title"))!.match(/\d+/)!;
  await offer.click();
  await sees(page, "#fewest", moves);
}

testEditor(
  "ghosts and their homes are added, dragged and erased",
  "halloween.ts",
  "5 5 2\n#####\n#A#B#\n#   #\n#b#a#\n#####\n0 0 0\n",
  async (page) => {
    assertEquals(await page.locator(".stepper input").count(), 2);
    await click(page, "ghost c");
    await touch(page, [3, 2]);
    await sees(page, ".message", /Not valid.*"c" has no home/);
    await click(page, "home C");
    await touch(page, [3, 4]);
    await click(page, "move");
    await touch(page, [3, 2], [3, 3]);
    assertMatch(await judgeFile(page), /^5 5 3\n#####\n#A#B#\n# cC#\n/);
    await click(page, "floor");
    await touch(page, [4, 4]);
    assertMatch(await judgeFile(page), /^5 5 2\n#####\n# #A#\n# bB#\n#a# #/);
    await click(page, "Rows plus 1");
    await click(page, "Rows plus 1");
    await sees(page, ".message", /judge would object: a 2 × 2 square/);
  },
);

testEditor(
  "a snake is drawn, dragged and cut",
  "holedox.ts",
  "4 5 4\n3 3\n3 2\n2 2\n2 3\n2\n1 3\n3 4\n\n0 0 0\n",
  async (page) => {
    await click(page, "new snake");
    await touch(page, [4, 3], [4, 1], [3, 1], [3, 2]);
    await click(page, "move");
    await touch(page, [4, 2], [3, 2]);
    await click(page, "floor");
    await touch(page, [2, 1]);
    assertMatch(await judgeFile(page), /^4 5 3\n3 3\n3 2\n3 1\n2\n/);
    await takeOffer(page);
  },
);

testEditor(
  "robots, the target and walls between cells are placed",
  "ricochet.ts",
  "4 2\n9113\n8002\n8002\nc446\n1 1\n4 4\n1 3\n",
  async (page) => {
    await click(page, "new robot");
    await touch(page, [2, 2]);
    await click(page, "target");
    await touch(page, [3, 3]);
    await click(page, "wall");
    await touch(page, [3, 3], [3, 4]);
    const [above, below] = await placesOf(page, [[1, 2], [2, 2]]);
    await page.touchscreen.tap(above.x, 0.6 * above.y + 0.4 * below.y);
    await click(page, "floor");
    await touch(page, [4, 4]);
    await click(page, "move");
    await touch(page, [1, 1], [4, 1]);
    assertEquals(
      await judgeFile(page),
      "4 2\n9513\n8102\n802a\nc446\n4 1\n2 2\n3 3\n",
    );
    await click(page, "New level");
    assertMatch(await judgeFile(page), /^4 1\n9113\n8002\n8002\nc446\n/);
  },
);

testEditor(
  "idle cars are useless, and a car is moved on advice",
  "rush_hour.ts",
  "BB.........CAA...C.....x......DDD...\n",
  async (page) => {
    await sees(page, "#useless", /^2 useless pieces:/);
    await sees(page, ".changes", /car \w to row/);
    await takeOffer(page);
  },
);

testEditor(
  "what could not be judged is not ruled out",
  "rush_hour.ts --max-states 8",
  "BBx........CAA...C.....x............\n",
  async (page) => {
    await sees(page, "#useless", /Too many states to judge \d+ piece/);
    await sees(page, ".changes", /^Too many states to judge \d+ changes.$/);
  },
);

testEditor(
  "a Sokoban level stays closed, and gets advice",
  "sokoban.ts",
  "  #####\n###   #\n#@ $  #\n# #$# #\n#  . .#\n#######\n",
  async (page) => {
    await click(page, "Rows plus 1");
    await takeOffer(page);
    await click(page, "New level");
    assertMatch(await judgeFile(page), /^#{7}\n(#.{5}#\n){5}#{7}\n/);
    await click(page, "floor");
    await touch(page, [1, 3]);
    await page.reload();
    await sees(page, ".message", /the walls have a gap/);
  },
);
