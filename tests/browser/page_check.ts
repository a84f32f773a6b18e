// Not named *_test.ts, so that bare `deno test` needs no browser driver.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { chromium, type Page } from "playwright-core";
import { fewest, ROOT } from "../support/process.ts";

function browserPath() {
  const folders = Deno.env.get("PATH")!.split(":");
  const found = Deno.env.get("CHROMIUM") ??
    ["chromium", "chromium-browser", "google-chrome"]
      .flatMap((name) => folders.map((folder) => `${folder}/${name}`))
      .find((path) => {
        try {
          return Deno.statSync(path).isFile;
        } catch {
          return false;
        }
      });
  if (!found) throw new Error("install Chromium, or set CHROMIUM to its path");
  return found;
}

/** `line` is the arguments of `show`, and `input` defaults to the sample. */
function testPage(
  name: string,
  line: string,
  body: (page: Page) => Promise<void>,
  input?: string,
) {
  Deno.test(name, async () => {
    const args = line.split(" ");
    input ??= Deno.readTextFileSync(new URL(`data/${args[0]}/sample.in`, ROOT));
    const { stdout } = await fewest(
      ["show", ...args, "--format", "html"],
      input,
    );
    const browser = await chromium.launch({ executablePath: browserPath() });
    try {
      const page = await browser.newPage({
        offline: true,
        reducedMotion: "reduce",
      });
      const trouble: string[] = [];
      page.on("pageerror", (error) => trouble.push(error.message));
      page.on("request", (request) => trouble.push(request.url()));
      await page.setContent(stdout);
      await page.waitForSelector("#status:not(:empty)");
      await body(page);
      assertEquals(trouble, []);
    } finally {
      await browser.close();
    }
  });
}

const status = (page: Page) => page.innerText("#status");

async function press(page: Page, key: string, times = 1) {
  for (let i = 0; i < times; i++) await page.keyboard.press(key);
}

testPage(
  "keys, the slider and play all step",
  "swipe-bo --case 3",
  async (page) => {
    assertEquals(await status(page), "Start · 0 of 2 keys");
    await press(page, "ArrowRight", 3);
    await press(page, "ArrowLeft");
    assertEquals(await status(page), "Move 2: R · 1 of 2 keys");
    assertEquals(await page.locator(".gone").count(), 1);
    await page.fill("#slider", "5");
    await press(page, "ArrowRight");
    assertMatch(await status(page), /^Move 6/);
    await page.click("#play");
    await page.waitForSelector("#status:has-text('Move 7')");
    assertEquals(await page.innerText("#play"), "Play");
    await page.click("#play");
    assertEquals(await page.innerText("#play"), "Pause");
    await page.click("#play");
    assertEquals(await page.innerText("#play"), "Play");
  },
);

testPage("layers spread, whole or by panel", "dating", async (page) => {
  const painted = () =>
    page.evaluate<number>(
      `heat.getContext("2d").getImageData(0, 0, 6, 6).data.filter((v, i) => i % 4 == 3 && v).length`,
    );
  await page.check("#by-layer");
  assertEquals(await painted(), 1);
  await press(page, "ArrowRight");
  assertEquals(await status(page), "Layer 1: 2 new states (red), 3 so far");
  assertEquals(await painted(), 3);
  await page.selectOption("#panel", { label: "time mod 2 = 1" });
  assertEquals(await painted(), 2);
});

testPage("the world turns", "never-end", async (page) => {
  await press(page, "ArrowRight");
  assertMatch(
    (await page.getAttribute("#world", "style"))!,
    /rotate\(-90deg\)/,
  );
  const world = (await page.locator("#world").boundingBox())!;
  const player = (await page.locator("#player").boundingBox())!;
  assert(
    player.y > world.y + world.height * 7 / 9,
    "the player is on the floor",
  );
});

testPage("blocks vanish", "curling --case 4", async (page) => {
  await press(page, "End");
  assertEquals(await page.locator(".gone").count(), 4);
  await press(page, "Home");
  assertEquals(await page.locator(".gone").count(), 0);
});

testPage("stones blink", "dating", async (page) => {
  for (const away of [1, 0, 1]) {
    assertEquals(await page.locator(".away .stones").count(), away);
    await press(page, "ArrowRight");
  }
});

testPage("walls are blasted", "mine-labyrinth", async (page) => {
  await press(page, "ArrowRight", 8);
  assertMatch(await status(page), /^P \(free\)/);
  assert(await page.isVisible("#live-mine"));
  assert(await page.locator("#shields use").count() > 0);
  await press(page, "ArrowRight", 5);
  assertEquals(await page.locator(".gone").count(), 3);
  assert(!await page.isVisible("#live-mine"));
});

testPage(
  "an attempt shows where it fails",
  "curling --case 2 --moves LD",
  async (page) => {
    assert(!await page.isVisible("#cross"));
    await press(page, "End");
    assertEquals(await status(page), "Move 2: D is illegal");
    assert(await page.isVisible("#cross"));
  },
);

const full = await fewest(
  "generate never-end --size 500x500 --family maze".split(" "),
);
testPage("a full-size map plays to its end", "never-end", async (page) => {
  await press(page, "End");
  assertMatch(await status(page), /^Move \d{3,}/);
  await page.check("#by-layer");
  await press(page, "End");
  assertMatch(await status(page), /^Layer \d{3,}/);
}, full.stdout);
