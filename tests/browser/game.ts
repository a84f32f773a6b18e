// The page of `play`.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { featuresPastTheFloor } from "../support/floor.ts";
import {
  boxOf,
  click,
  judgeFile,
  paint,
  PHONE,
  placesOf,
  press,
  read,
  sees,
  SMALL_PHONE,
  test,
  touch,
  withPage,
} from "./browser.ts";
import {
  assertFits,
  INPUTS,
  MINE,
  pageOf,
  ROOMS,
  savedPage,
  testGame,
} from "./pages.ts";

test("no page uses what the oldest supported browsers lack", async () => {
  const all = await Promise.all(
    Object.keys(INPUTS).map((line) => pageOf(line)),
  );
  assertEquals(all.flatMap(featuresPastTheFloor), []);
});

testGame(
  "moves count against par, and each level's attempt is remembered",
  async (page) => {
    await sees(page, "#par", "2");
    await press(page, ["ArrowUp"]);
    await sees(page, ".message", /wall/);
    await press(page, ["ArrowRight", "l", "z", "y", "z"]);
    await page.click(".which");
    await page.click(".card >> nth=1");
    await press(page, "r");
    await sees(page, ".win", /Perfect!/);
    await click(page, "Can I still win?");
    await sees(page, ".message", "You have won already.");
    await page.reload();
    await page.click(".which");
    await sees(page, ".card", /Level 2.*par 1.*best 1.*solved at par/);
    await page.click(".card >> nth=0");
    await sees(page, "#moves", "1");
    await press(page, "lrd");
    await sees(
      page,
      "[role=status]",
      /^You win! Solved in 4 moves. Par is 2. That completes/,
    );
    await click(page, "Find the slip");
    await sees(page, ".message", /Par slipped away at move 2, left/);
    await click(page, "Go back there");
    await press(page, ["d", "Enter"]);
    await sees(page, ".which", "Level 2 of 2");
  },
);

testGame(
  "help comes on request, and a demonstration earns nothing",
  async (page) => {
    await page.getByLabel("Warn me at dead ends").check();
    await page.reload();
    await press(page, "h");
    await sees(page, ".message", "Try right (R).");
    await press(page, "rld");
    await sees(page, ".message", /Dead end/);
    await click(page, "Where did I go wrong?");
    await sees(
      page,
      ".message",
      /lost at move 3, down.*slipped away at move 2/,
    );
    await click(page, "Whole solution");
    await click(page, "Show me");
    await press(page, "yy");
    await sees(page, ".path mark", "RD");
    await click(page, "Back to my game");
    await sees(page, "#moves", "3");
    await sees(page, "#best", "–");
  },
);

testGame(
  "each stroke is solved, and undone as one, even after a reload",
  async (page) => {
    await click(page, "Edit");
    await sees(page, "#dead-ends", "2");
    await sees(page, "#useless", /useless piece/);
    await paint(page, [2, 3], [4, 3]);
    await sees(page, ".message", /cannot be won.*key at row 2, column 4/);
    await paint(page, [2, 2]);
    await sees(page, ".place", "Row 2, column 2: wall");
    await sees(page, ".message", /Not valid.*no start/);
    await click(page, "Clear");
    await page.reload();
    await press(page, "zzz");
    await sees(page, "#fewest", "2");
    await press(page, ["ArrowRight", "ArrowRight", "K"]);
    await page.getByLabel("Columns", { exact: true }).fill("6");
    await paint(page, [4, 2]);
    await sees(page, ".which", "Level 1 of 2, edited");
    assertMatch(
      await judgeFile(page),
      /^6 6\n######\n#SKK.#\n#D#E.#\n#.##.#\n/,
    );
  },
);

testGame(
  "a suggested change lengthens the solution as promised",
  async (page) => {
    await click(page, "Edit");
    await sees(page, ".changes", /\+\d+$/);
    const gain = Number(await page.locator(".changes b").first().innerText());
    await page.locator(".changes button").first().click();
    await sees(page, "#fewest", `${1 + gain}`);
  },
  { levels: [{ rows: ["######", "#S..E#", "#....#", "#.#..#", "######"] }] },
);

testGame(
  "a judge file is read or refused, and one of several cases replaces nothing",
  async (page) => {
    await click(page, "Edit");
    await click(page, "New level");
    await paint(page, [4, 3]);
    await click(page, "Judge file");
    const drawn = await page.inputValue("textarea");
    await page.getByLabel("All levels").check();
    await click(page, "Use this text");
    await sees(page, ".outcome", /is a level here already/);
    await page.fill("textarea", "1 3\nS<img src=x onerror=alert(1)>E\n");
    await click(page, "Use this text");
    await sees(page, ".outcome", /line 2.*\n.*<img src=x/);
    await press(page, ["Escape"]);
    await page.evaluate(`const clipboardData = new DataTransfer();
    clipboardData.setData("text", "1 3\\nSKE\\n2 1\\nS\\nE\\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }))`);
    await sees(page, ".which", "Level 4 of 4");
    await click(page, "Delete");
    await click(page, "Delete it");
    await sees(page, ".which", "Level 3 of 3");
    assertEquals(await judgeFile(page), drawn);
  },
);

testGame(
  "two tabs follow each other, and a new pack keeps their levels",
  async (one, file) => {
    const two = await one.context().newPage();
    await two.goto(one.url());
    await press(one, "r");
    await sees(two, "#moves", "1");
    for (const page of [one, two]) await click(page, "Edit");
    await paint(one, [4, 2], [5, 2]);
    await sees(two, ".which", "Level 1 of 2, edited");
    await paint(two, [3, 2]);
    await click(one, "New level");
    await sees(two, ".which", "Level 1 of 3, edited");
    await click(two, "Share");
    assertEquals(
      (await savedPage(two)).match(/id="data">.*/)![0].match(/"rows"/g)!.length,
      3,
    );
    await Deno.writeTextFile(
      file,
      await pageOf("swipe-bo", [{ rows: ["SE"] }, ...ROOMS]),
    );
    for (const page of [one, two]) await page.reload();
    await sees(one, ".which", "Level 4 of 4");
    assertMatch(await judgeFile(two), /#S.K#\n###E#\n#####\n#####/);
  },
);

testGame("an edited level travels by link and by saved page", async (page) => {
  await press(page, ["r", "d", "Enter"]);
  await click(page, "Edit");
  await paint(page, [1, 2]);
  await click(page, "Share");
  const link = await page.inputValue("#link");
  assertMatch(link, /^#level=1\./);
  await withPage(await savedPage(page), async (other) => {
    await sees(other, ".which", "Level 2 of 2");
    await sees(other, ".message", /cannot be won.*never reached/);
  });
  await page.evaluate("localStorage.clear()");
  await page.reload();
  await page.goto(page.url() + link.slice(0, -12));
  await sees(page, ".notice", /link is damaged or incomplete/);
  await click(page, "Share");
  await page.getByLabel("A link to open").fill(link);
  await press(page, ["Enter"]);
  await sees(page, ".which", "Level 3 of 3");
});

testGame(
  "the release's storage and links open, and damage is not written over",
  async (page) => {
    const key = "fewest:mine-labyrinth:0:work";
    await page.evaluate(
      `Object.assign(localStorage, ${
        read("tests/stored/storage-1.json")
      }, { "${key}": "{oops" })`,
    );
    await page.evaluate("history.replaceState('play', '')");
    await page.reload();
    await sees(page, ".which", "Level 2 of 3, edited");
    await sees(page, "#moves", "2");
    await sees(page, ".notice", /work in the editor is damaged/);
    await page.goto(
      page.url() + read("tests/stored/link-1.txt").trim().replace(/.*#/, "#"),
    );
    await sees(page, "#best", "14");
    assertEquals(await page.evaluate(`localStorage["${key}"]`), "{oops");
    await click(page, "Edit");
    await sees(page, ".message", /gave up.*more than 20 .*--max-states/);
    await click(page, "Discard it");
    assertEquals(await page.evaluate(`localStorage["${key}"]`), undefined);
  },
  { line: MINE },
);

testGame(
  "on the smallest phone, the legend is whole and the rules scroll",
  async (page) => {
    await press(page, "l");
    const [legend, controls] = [
      await boxOf(page, ".key .legend"),
      await boxOf(page, ".controls"),
    ];
    assert(
      legend.y + legend.height <= controls.y &&
        controls.y + controls.height <= 600,
    );
    await sees(page, ".board-defs", /A.*B|B.*A/);
    await assertFits(page);
    await press(page, "?");
    await press(page, ["End"]);
    await page.waitForFunction(
      "document.querySelector('.content').scrollTop > 0",
    );
  },
  { line: MINE, ...SMALL_PHONE },
);

testGame("Watch counts what is shown, and Space always plays", async (page) => {
  await click(page, "Watch");
  await sees(page, "#reached", "5");
  await page.fill("#slider", "1");
  await sees(page, "#frontier", "2");
  await page.selectOption("select", { label: "no keys" });
  await sees(page, "#frontier", "1");
  await page.click("#back");
  await press(page, ["Space"]);
  await sees(page, "#play", "Pause");
  await click(page, "Breadth-first");
  await sees(
    page,
    "#status",
    /^Expansion \d, from a frontier of \d, and then the win/,
  );
});

testGame("on a phone, fingers play and paint, and all fits", async (page) => {
  await page.tap(".opens-help");
  await assertFits(page);
  const [help, stage] = [
    await boxOf(page, ".help"),
    await boxOf(page, ".stage"),
  ];
  assert(stage.y + stage.height <= help.y);
  await press(page, ["Escape"]);
  assert(!await page.isVisible(".help"));
  await page.tap(".opens-help");
  await touch(page, [3, 1], [3, 2], [3, 5]);
  await sees(page, "#moves", "1");
  assert(!await page.isVisible(".help"));
  // The button under a second tap is asked for in the same instant as the win.
  const underFinger = await page.evaluate(`{
    document.querySelector("[data-move=D]").click();
    const { x, y } = document.querySelector(".win .primary").getBoundingClientRect();
    document.elementFromPoint(x + 9, y + 9).closest("button")?.textContent;
  }`);
  assertEquals(underFinger, undefined);
  await sees(page, ".win", /Perfect/);
  await assertFits(page);
  await click(page, "Edit");
  await touch(page, [4, 2], [5, 2]);
  assertMatch(await judgeFile(page), /#D#E#\n#####\n#####/);
  for (const name of ["Edit", "Watch", "Share"]) {
    await click(page, name);
    await assertFits(page);
  }
}, { ...PHONE, reducedMotion: "no-preference" });

testGame(
  "a large map opens zoomed, and the zoom buttons cover none of it",
  async (page) => {
    await press(page, "r");
    await sees(page, ".place", /Row 60, column 59/);
    const [window, zoom, player] = await Promise.all(
      [".board-window", ".board-zoom", ".board-player"].map((part) =>
        boxOf(page, part)
      ),
    );
    assert(
      player.width > 14 && player.x > window.x &&
        player.x < window.x + window.width,
    );
    assert(
      player.y + player.height <= window.y + window.height &&
        window.y + window.height <= zoom.y,
    );
  },
  {
    ...PHONE,
    levels: [{
      rows: [
        "E".padEnd(60, "."),
        ...Array(58).fill(".".repeat(60)),
        "S".padEnd(59, ".") + "#",
      ],
    }],
  },
);

testGame(
  "a car is dragged, tapped and picked by key, in play and in the editor",
  async (page) => {
    await touch(page, [1, 1], [1, 2], [1, 3]);
    await sees(page, ".place", "Last move: B+2");
    await touch(page, [5, 5]);
    await touch(page, [5, 3]);
    await sees(page, ".place", "Last move: G-2");
    await press(page, ["c", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"]);
    await sees(page, ".place", "Last move: C+2");
    await sees(page, "#moves", "3");
    await page.reload();
    await sees(page, "#moves", "3");
    await assertFits(page);
    await click(page, "Edit");
    await sees(page, "#fewest", "8");
    await touch(page, [1, 1], [1, 3]);
    await click(page, "new car");
    await touch(page, [1, 1], [1, 2]);
    assertMatch(await judgeFile(page), /^IIBB.C/);
    await click(page, "Watch");
    await sees(page, "#status", /^Layer \d+.*the board shows/);
  },
  { line: "examples/rush_hour.ts", ...PHONE },
);

testGame(
  "tiles slide by a tap, a drag and an arrow, and a stroke cuts a long count short",
  async (page) => {
    await paint(page, [2, 3]);
    await paint(page, [3, 3], [2, 3]);
    await press(page, ["ArrowLeft", "u"]);
    await sees(page, ".win", /Perfect!/);
    await click(page, "Edit");
    await sees(page, ".message", /Counting/);
    await paint(page, [1, 1], [1, 2]);
    await sees(page, ".message", /cannot be won/);
    assertMatch(await judgeFile(page), /^1\n2 1 3 4\n/);
  },
  { line: "examples/fifteen.ts" },
);

testGame(
  "listed moves take the arrows, and ordered costs are named",
  async (page) => {
    await sees(page, ".figure", "Pushes / moves0 / 0");
    await sees(page, "#par", "4 / 8");
    await press(page, ["ArrowUp", "ArrowRight", "ArrowUp"]);
    await sees(page, ".message", "No move goes up from here.");
    const [{ x, y }] = await placesOf(page, [[3, 3]]);
    await page.mouse.click(x, y);
    await sees(page, "#moves", "1 / 3");
    await press(page, ["e", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowUp"]);
    await sees(page, ".win", /Perfect!Solved in 4 pushes and 8 moves/);
  },
  { line: "examples/pushing_boxes.ts" },
);

const NARROW = { ...PHONE, viewport: { width: 375, height: 667 } };

testGame(
  "pieces: a joint move is put together by drags or keys",
  async (page) => {
    await touch(page, [4, 4], [3, 4]);
    await sees(page, "#moves", "0");
    await touch(page, [4, 2], [3, 2]);
    await sees(page, ".place", "Last move: UU");
    await press(page, ["ArrowLeft", "Enter"]);
    await sees(page, ".place", "Last move: LW");
    await touch(page, [3, 2]);
    await touch(page, [2, 2]);
    await click(page, "Go");
    await sees(page, ".place", "Last move: WU");
    await assertFits(page);
  },
  { line: "examples/halloween.ts", ...NARROW },
);

testGame("pieces: a chain is led by taps, drags and arrows", async (page) => {
  await touch(page, [4, 3]);
  await touch(page, [4, 3], [4, 2]);
  await press(page, ["ArrowLeft", "ArrowUp", "ArrowUp", "ArrowUp"]);
  await sees(page, ".win", /Perfect!/);
}, { line: "examples/holedox.ts", ...NARROW });

testGame("pieces: a robot is flicked, or picked by its label", async (page) => {
  await touch(page, [4, 4], [3, 4]);
  await sees(page, ".place", "Last move: GU");
  await press(page, ["r", "ArrowRight"]);
  await sees(page, ".win", /Perfect!/);
}, { line: "examples/ricochet.ts", ...NARROW });

testGame(
  "pieces: a cell's move is made by a tap, or by Enter",
  async (page) => {
    await touch(page, [3, 3]);
    await sees(page, ".place", "Last move: p8");
    await press(page, ["ArrowUp", "Enter"]);
    await sees(page, ".win", /Perfect!/);
  },
  { line: "tests/support/lights_out.ts", ...NARROW },
);
