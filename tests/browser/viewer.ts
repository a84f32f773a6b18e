// The page of `show --format html`.
import { assert, assertEquals, assertMatch } from "@std/assert";
import type { BrowserContextOptions, Page } from "playwright-core";
import { fewest, ROOT } from "../support/process.ts";
import { boxOf, PHONE, test, withPage } from "./browser.ts";

/** `line` is the arguments of `show`, and the input defaults to the sample. */
function testPage(
  name: string,
  line: string,
  body: (page: Page) => Promise<void>,
  { input, ...options }: BrowserContextOptions & {
    input?: () => Promise<string>;
  } = {},
) {
  test(name, async () => {
    const args = line.split(" ");
    const { stdout } = await fewest(
      ["show", ...args, "--format", "html"],
      await (input?.() ??
        Deno.readTextFile(new URL(`data/${args[0]}/sample.in`, ROOT))),
      args[0].endsWith(".ts") ? ["--allow-read"] : [],
    );
    await withPage(stdout, body, options);
  });
}

const status = async (page: Page) => (await page.textContent("#status"))!;
const playerCell = (page: Page) =>
  page.getAttribute(".board-player", "data-cell");
const drawn = (page: Page, tile: string) =>
  page.locator(`.board-world use[href="#tile_${tile}"]`).count();

async function press(page: Page, key: string, times = 1) {
  for (let i = 0; i < times; i++) await page.keyboard.press(key);
}

testPage(
  "keys, the slider and play all step, up to the win",
  "swipe-bo --case 3",
  async (page) => {
    assertEquals(await status(page), "Start row 4, column 1 · 0 of 2 keys");
    await press(page, "ArrowRight", 3);
    await press(page, "ArrowLeft");
    assertMatch(await status(page), /^Move 2: [UDLR] row/);
    await page.fill("#slider", "5");
    await page.click("#forward");
    await press(page, " ");
    assertEquals(await page.innerText("#play"), "Pause");
    await page.waitForSelector("#status.won:has-text('Won in 7 moves')");
    assertEquals(await page.innerText("#play"), "Play");
    assertEquals(await drawn(page, "key"), 0);
    await press(page, "Home");
    assertEquals(await drawn(page, "key"), 2);
    assert(
      (await boxOf(page, '.board use[href="#tile_key"] >> nth=0')).width > 10,
    );
    assertMatch(await page.innerText(".legend"), /player[^]*key/);
  },
);

testPage(
  "an animated move ends on its cell, even if it is cut short",
  "curling --case 4",
  async (page) => {
    await press(page, "End");
    const [cell, box] = [
      await playerCell(page),
      await boxOf(page, ".board-player"),
    ];
    await press(page, "Home");
    await press(page, "ArrowRight", 5);
    await page.waitForSelector(`.board-player[data-cell="${cell}"]`);
    assertEquals(await boxOf(page, ".board-player"), box);
    assertEquals(await drawn(page, "rubble"), 4);
  },
  { reducedMotion: "no-preference" },
);

testPage(
  "counts and colours follow the chosen states",
  "dating",
  async (page) => {
    await page.click("#by-layer");
    await press(page, "ArrowRight");
    assertEquals(
      await status(page),
      "Layer 1: 2 new states on 2 cells 3 states so far",
    );
    await page.selectOption("#panel", { label: "time mod 2 = 0" });
    assertMatch(await status(page), /^Layer 1: no new states 1 state so far/);
    assertEquals(await page.getAttribute(".board-highlights path", "d"), "");
    await page.selectOption("#panel", { label: "all states" });
    await page.fill("#slider", "7");
    assertMatch(await status(page), /^Layer 7: .*and the win/);
    assertEquals(await page.textContent(".board-highlights text"), "win");
  },
);

testPage(
  "a block does not hide the colour of a cell reached under it",
  "curling --case 4",
  async (page) => {
    await page.click("#by-layer");
    const whole = () =>
      page.locator('.board-ground > use[href="#tile_wall"]').count();
    const before = await whole();
    await press(page, "End");
    assert(await whole() < before);
    assertEquals(await drawn(page, "wall"), before);
  },
);

testPage(
  "the world turns only when motion is welcome",
  "never-end",
  async (page) => {
    const turn = async () =>
      (await page.getAttribute(".board-world", "transform"))!.split(",")[1];
    await press(page, "ArrowRight");
    assertEquals(Number(await turn()), 0);
    await page.check("#turning input");
    assert(Number(await turn()) !== 0);
  },
);

testPage("stones blink", "dating", async (page) => {
  for (const away of [false, true, false]) {
    assertEquals(
      await page.locator(".board-ground [opacity]").count() > 0,
      away,
    );
    await press(page, "ArrowRight");
  }
});

testPage(
  "an attempt fails beside the player, on a phone",
  "mine-labyrinth --moves URRURRRPLLLUXUU",
  async (page) => {
    await press(page, "ArrowRight", 8);
    assertMatch(await status(page), /^P \(free\)/);
    assert(await drawn(page, "mine") === 1 && await drawn(page, "safe") > 0);
    await press(page, "End");
    assertMatch(
      await status(page),
      /^Move 12 \(U\) from row 2, column 3 is illegal/,
    );
    assertEquals([await playerCell(page), await drawn(page, "failure")], [
      "9",
      1,
    ]);
    for (const control of ["#back", "#play", "#slider", "#by-layer"]) {
      const { width, height } = await boxOf(page, control);
      assert(width >= 44 && height >= 44, control);
    }
    assert((await boxOf(page, ".legend li >> nth=0")).height >= 20);
    assertEquals(
      await page.evaluate("document.documentElement.scrollWidth"),
      390,
    );
  },
  PHONE,
);

testPage("boxes move", "./examples/sokoban.ts", async (page) => {
  const box = () => page.getAttribute(".board-pieces use", "x");
  assertEquals([await box(), await drawn(page, "box")], ["48", 1]);
  await press(page, "End");
  assertEquals([await box(), await drawn(page, "box")], ["96", 1]);
}, { input: () => Promise.resolve("######\n#@$ .#\n######\n") });

testPage(
  "the slider and the board agree after Back",
  "dating",
  async (page) => {
    await page.fill("#slider", "3");
    await page.goto("about:blank");
    await page.goBack();
    const position = await page.inputValue("#slider");
    assertMatch(
      await status(page),
      position === "0" ? /^Start/ : new RegExp(`^Move ${position}:`),
    );
  },
);

testPage(
  "small split panels have their ground under the pieces, and whole captions",
  "dating --split",
  async (page) => {
    await page.click("#by-layer");
    const before = await boxOf(page, "#panels .board:visible >> nth=1");
    await press(page, "End");
    assertEquals(await boxOf(page, "#panels .board:visible >> nth=1"), before);
    const [ground, outline] = [
      await boxOf(page, "#panels figure:visible canvas"),
      await boxOf(page, "#panels figure:visible .board-landmarks > rect"),
    ];
    assert(
      Math.hypot(
        ground.x - outline.x,
        ground.y - outline.y,
        ground.width - outline.width,
      ) < 4,
    );
    const cut = await page.evaluate(
      `[...document.querySelectorAll("figcaption")]
    .filter((caption) => caption.scrollWidth > caption.clientWidth).length`,
    );
    assertEquals(cut, 0);
    assertMatch(await page.innerText("#status"), /8 panels .* left out/);
    await page.fill("#slider", "15");
    const shown = await page.locator("figcaption:visible").allInnerTexts();
    assert(shown.length === 12 && shown.includes("time mod 20 = 15"));
  },
  {
    ...PHONE,
    input: () =>
      Promise.resolve(
        `1\n30 30 20\nY${`${".".repeat(29)}\n.`.repeat(29)}${
          ".".repeat(28)
        }G\n`,
      ),
  },
);

testPage("without scripts there is a picture", "dating", async (page) => {
  assert(
    await page.isVisible("#still > svg") && !await page.isVisible("#play"),
  );
}, { javaScriptEnabled: false });

testPage(
  "a large map follows the player, pans and zooms",
  "never-end",
  async (page) => {
    await press(page, "End");
    assertMatch(await status(page), /^Won in/);
    const [player, window] = [
      await boxOf(page, ".board-player"),
      await boxOf(page, ".board-window"),
    ];
    assert(
      player.width > 15 && player.x >= window.x &&
        player.x < window.x + window.width,
    );
    assert(player.y >= window.y && player.y < window.y + window.height);
    await page.fill("#slider", "300");
    const aim = () => page.getAttribute(".board-world", "transform");
    const before = await aim();
    await page.mouse.move(window.x + 200, window.y + 200);
    await page.mouse.down();
    await page.mouse.move(window.x + 100, window.y + 100);
    await page.mouse.up();
    assert(await aim() !== before);
    await page.click("text=Fit");
    assert(await page.isVisible(".board canvas"));
    await page.click("#by-layer");
    await press(page, "End");
    assertMatch(await status(page), /^Layer \d{3,}/);
  },
  {
    input: async () =>
      (await fewest(
        "generate never-end --size 200x200 --family maze".split(" "),
      )).stdout,
  },
);
