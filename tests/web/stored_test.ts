import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertThrows,
} from "@std/assert";
import { dating, mineLabyrinth } from "fewest";
import { withOptions } from "../../solvers/engine/define.ts";
import { levelFrom } from "../../solvers/format/level_data.ts";
import { gameHtml, type PageData } from "../../web/game/document.ts";
import { Pack } from "../../web/game/model/pack.ts";
import { linkTo, openLink } from "../../web/game/stored/link.ts";
import { fingerprint, Refusal } from "../../web/game/stored/items.ts";
import LINK from "../stored/link-1.txt" with { type: "text" };
import STORAGE_2 from "../stored/storage-2.json" with { type: "json" };
import STORAGE_3 from "../stored/storage-3.json" with { type: "json" };
import STORAGE from "../stored/storage-1.json" with { type: "json" };

// The pack that the samples were written by.
const FIRST = {
  rows: [".....@*."],
  start: { x: 6, y: 1 },
  goal: { x: 8, y: 1 },
};
const SECOND = {
  rows: ["...", ".*."],
  start: { x: 1, y: 2 },
  goal: { x: 3, y: 2 },
};
const RULES = { safeDistance: "walk" };
const DATA = { levels: [FIRST, SECOND] };
const WALK = withOptions(mineLabyrinth, RULES);
const KEY = "fewest:mine-labyrinth:";
const THIRD = { ...SECOND, rows: ["*..", "..."] };
const OLD_LEVELS = ["pack .....@*.", "edited ..@,.*.", "added ***,***"];

function packOn(
  items: Record<string, string>,
  {
    data = DATA as PageData,
    puzzle = WALK,
    script = "",
    isFull = (_: string): boolean => false,
  } = {},
) {
  return new Pack(puzzle, data, () => ({
    get length() {
      return Object.keys(items).length;
    },
    clear() {},
    key: (index) => Object.keys(items)[index],
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => void delete items[key],
    setItem(key, text) {
      if (isFull(text)) throw new DOMException("full", "QuotaExceededError");
      items[key] = text;
    },
  }), script);
}

const listOf = ({ levels }: Pack) =>
  levels.map(({ origin, draft }) => `${origin} ${draft.rows}`);

const indexOf = ({ levels, openId }: Pack) =>
  levels.findIndex(({ id }) => id === openId);
const currentOf = (pack: Pack) => pack.levels[indexOf(pack)];

const open = (link: string, rules: object = RULES) =>
  openLink(link, withOptions(mineLabyrinth, rules));

Deno.test("a version 1 link opens, even when mail has broken it", () => {
  assertEquals(open(LINK), FIRST);
  assertEquals(open(LINK.replace(/.{50}/g, "$&\r\n")), FIRST);
});

Deno.test("a link opens with a full stop, quotes or words round it", () => {
  const link = LINK.trim();
  for (
    const text of [
      `${link}.`,
      `"${link}"`,
      `<${link}>,`,
      `Level #2, the hard one: ${link} and tell me (#1 was easy)`,
      link.replace(/.{50}/g, "$&\n> "),
    ]
  ) assertEquals(open(text), FIRST);
});

Deno.test("a link keeps a level's numbers, and ignores defaults", () => {
  const data = { rows: ["Y.#G"], settings: { period: 3 } };
  const link = linkTo(levelFrom(dating, data));
  assertEquals(openLink(link, dating), data);
  assertEquals(open(LINK, { ...RULES, cornerCover: true }), FIRST);
});

Deno.test("every cut and every changed character spoils a link", () => {
  const link = LINK.slice(LINK.indexOf("#")).trim();
  for (let at = 1; at < link.length; at++) {
    const other = link[at] === "A" ? "B" : "A";
    const changed = link.slice(0, at) + other + link.slice(at + 1);
    assertThrows(() => open(link.slice(0, at)), Refusal, "damaged");
    assertThrows(() => open(changed), Refusal, "damaged");
  }
});

Deno.test("a link for another puzzle, reading or version says so", () => {
  assertThrows(
    () => openLink(LINK, dating),
    Refusal,
    'is for "mine-labyrinth", and this page plays "dating"',
  );
  assertThrows(() => open(LINK, {}), Refusal, '"safeDistance" differs');
  assertThrows(
    () => open("#level=2.anything"),
    Refusal,
    "newer version",
  );
  assertThrows(
    () =>
      openLink(LINK, {
        ...dating,
        ...{ name: "mine-labyrinth" },
        options: mineLabyrinth.options,
        chosen: RULES,
      }),
    Refusal,
    "holds no valid level",
  );
});

Deno.test("version 1 progress and work open whole, and stay as they were", () => {
  const items = { ...STORAGE };
  for (const pack of [packOn(items), packOn(items)]) {
    assertEquals(pack.store.unreadable, []);
    assertEquals(listOf(pack), OLD_LEVELS);
    assertEquals([pack.scores.bestAt(FIRST), indexOf(pack)], [[14], 1]);
    assertEquals(pack.scores.attemptAt(currentOf(pack).draft), "UR");
  }
  assertEquals({ ...items, ...STORAGE }, items);
});

Deno.test("version 1 data is found after the pack has changed", () => {
  const longer = packOn({ ...STORAGE }, {
    data: { levels: [FIRST, SECOND, THIRD] },
  });
  assertEquals(listOf(longer), OLD_LEVELS.toSpliced(2, 0, "pack *..,..."));
  assertEquals([longer.scores.bestAt(FIRST), indexOf(longer)], [[14], 1]);
  const other = packOn({ ...STORAGE }, { data: { levels: [THIRD] } });
  assertEquals(listOf(other), [
    "pack *..,...",
    "added ..@,.*.",
    "added ***,***",
  ]);
  const byDefault = packOn({ ...STORAGE }, { puzzle: mineLabyrinth });
  assertEquals([listOf(byDefault), byDefault.scores.bestAt(FIRST)], [
    OLD_LEVELS,
    undefined,
  ]);
});

Deno.test("what an old page stores later is taken too, but nothing twice", () => {
  const items: Record<string, string> = { ...STORAGE };
  const pack = packOn(items);
  pack.drop(pack.levels[2]);
  const work = JSON.parse(items[`${KEY}c0206034:work`]);
  work.data[1] = THIRD;
  items[`${KEY}c0206034:work`] = JSON.stringify({
    ...work,
    check: fingerprint(work.data),
  });
  assertEquals(listOf(packOn(items)), OLD_LEVELS.with(2, "added *..,..."));
});

Deno.test("a migration that storage refuses is made again", () => {
  const items = { ...STORAGE };
  const isFull = (text: string) => text.includes("***");
  assertEquals(listOf(packOn(items, { isFull })), OLD_LEVELS);
  assertEquals(listOf(packOn(items)), OLD_LEVELS);
});

Deno.test("version 2 items open", () => {
  const pack = packOn({ ...STORAGE_2 });
  assertEquals(listOf(pack), OLD_LEVELS);
  assertEquals([
    pack.scores.bestAt(FIRST),
    indexOf(pack),
    pack.isOn("warnings"),
  ], [
    [14],
    1,
    true,
  ]);
  assertEquals(pack.scores.attemptAt(currentOf(pack).draft), "UR");
  pack.step(currentOf(pack).id, -1);
  assertEquals([currentOf(pack).draft, pack.store.unreadable], [SECOND, []]);
});

Deno.test("data that cannot be read stays until it is discarded", () => {
  const [key, good] = Object.entries(STORAGE_2).find(([, text]) =>
    text.includes("[14]")
  )!;
  const cases: [string, RegExp][] = [
    [good.slice(0, -9), /damaged/],
    [good.replace("[14]", "[12]"), /damaged/],
    ["null", /damaged/],
    ["", /damaged/],
    [good.replace('"version":2', '"version":3'), /newer version/],
  ];
  for (const [text, message] of cases) {
    const items = { [key]: text };
    const pack = packOn(items);
    pack.scores.noteWin(FIRST, 20);
    assertMatch(pack.store.unreadable[0].refusal!, message);
    assertEquals([items[key], pack.scores.bestAt(FIRST)], [text, [20]]);
    pack.store.discard(pack.store.unreadable[0]);
    assertEquals(pack.store.unreadable, []);
    assertEquals(packOn(items).scores.bestAt(FIRST), [20]);
  }
  assertMatch(
    packOn({ [`${KEY}0:work`]: "{" }).store.unreadable[0].refusal!,
    /editor is damaged/,
  );
});

Deno.test("the game goes on where storage is missing or full", () => {
  const without = new Pack(WALK, DATA, () => {
    throw new DOMException("denied", "SecurityError");
  });
  without.add(FIRST);
  assertEquals([without.levels.length, without.store.isFailing], [3, true]);

  let room = 0;
  const items = {};
  const pack = packOn(items, { isFull: (text) => text.length > room });
  const id = pack.add(FIRST);
  assert(pack.store.isFailing);
  // There is room for the level, but not for its steps of undo.
  room = 220;
  pack.edit(id, THIRD);
  assertEquals([pack.store.isFailing, listOf(packOn(items))[2]], [
    false,
    "added *..,...",
  ]);
  assertEquals(pack.historyOf(id).drafts, [FIRST, THIRD]);
});

Deno.test("two tabs build on each other's edits, levels and scores", () => {
  const items = {};
  const [one, two] = [packOn(items), packOn(items)];
  const { id } = currentOf(two);
  one.edit(id, THIRD);
  assertEquals(currentOf(two).draft, THIRD);
  two.edit(id, SECOND);
  assertEquals(one.historyOf(id).drafts, [FIRST, THIRD, SECOND]);
  const deleted = one.add(FIRST);
  one.drop(one.levels[2]);
  assertNotEquals(one.add(THIRD), deleted);
  two.add(SECOND);
  assertEquals(listOf(one).slice(2), ["added *..,...", "added ...,.*."]);
  one.scores.noteWin(FIRST, 12);
  two.scores.noteWin(SECOND, 4);
  two.scores.noteWin(FIRST, 30);
  assertEquals([one.scores.bestAt(FIRST), one.scores.bestAt(SECOND)], [[12], [
    4,
  ]]);
});

Deno.test("a page with other levels keeps the user's, and shows none twice", () => {
  const items = {};
  const pack = packOn(items);
  const edited = { ...FIRST, rows: ["........"] };
  pack.edit(currentOf(pack).id, edited);
  pack.edit(pack.levels[1].id, THIRD);
  pack.step(pack.levels[1].id, -1);
  pack.add(THIRD);
  const on = (...levels: typeof FIRST[]) =>
    listOf(packOn(items, { data: { levels } }));
  assertEquals(on(SECOND, FIRST), [
    "pack ...,.*.",
    "edited ........",
    "added *..,...",
  ]);
  assertEquals(on(THIRD), ["pack *..,...", "added ........"]);
  assertEquals(on(edited, THIRD, THIRD), [
    "pack ........",
    "pack *..,...",
    "pack *..,...",
  ]);
  assertEquals(packOn(items, { puzzle: dating }).levels.length, 2);
});

Deno.test("each level keeps its own attempt, and its steps of undo", () => {
  const items = {};
  const pack = packOn(items);
  pack.scores.noteAttempt(FIRST, "LL");
  pack.scores.noteAttempt(SECOND, "U");
  const large = (cell: string) => ({
    ...FIRST,
    rows: Array(200).fill(cell.repeat(200)),
  });
  for (const cell of ".*@") pack.edit(currentOf(pack).id, large(cell));
  const later = packOn(items);
  assertEquals(
    [later.scores.attemptAt(FIRST), later.scores.attemptAt(SECOND)],
    ["LL", "U"],
  );
  assertEquals(later.historyOf(currentOf(later).id).drafts, [
    large("*"),
    large("@"),
  ]);
});

Deno.test("an edited level starts afresh, and a known link adds none", () => {
  const pack = packOn({});
  const { id } = currentOf(pack);
  pack.scores.noteWin(FIRST, 12);
  pack.edit(id, { ...FIRST, rows: [".....@.."] });
  assertEquals(pack.scores.bestAt(currentOf(pack).draft), undefined);
  pack.edit(id, structuredClone(FIRST));
  assertEquals([currentOf(pack).origin, pack.scores.bestAt(FIRST)], ["pack", [
    12,
  ]]);
  assertEquals(pack.adopt(structuredClone(SECOND)), pack.levels[1].id);
});

Deno.test("a best score from before the rules changed is none", () => {
  const pack = packOn({});
  pack.scores.noteWin(FIRST, 3);
  pack.scores.notePar(FIRST, 12);
  assertEquals(pack.scores.bestAt(FIRST), undefined);
  pack.scores.noteWin(FIRST, 12);
  assert(pack.scores.hasStar(FIRST));
});

Deno.test("a score or an attempt brings its level to any later page", () => {
  const items = {};
  const first = packOn(items);
  first.scores.noteWin(SECOND, 4);
  first.scores.noteAttempt(FIRST, "R");
  const later = packOn(items, { data: { levels: [THIRD] } });
  const played = ["played before .....@*.", "played before ...,.*."];
  assertEquals(listOf(later), ["pack *..,...", ...played]);
  assertEquals(later.scores.bestAt(later.levels[2].draft), [4]);
  assertEquals(later.scores.attemptAt(later.levels[1].draft), "R");
  const otherRules = { data: { levels: [THIRD] }, puzzle: mineLabyrinth };
  assertEquals(listOf(packOn(items, otherRules)), ["pack *..,..."]);
  later.drop(later.levels[1]);
  assertEquals(listOf(later), ["pack *..,...", played[1]]);
  assertEquals(later.scores.strays, []);
});

Deno.test("a draft that was tried and then changed is not listed again", () => {
  const pack = packOn({});
  const id = pack.add(THIRD);
  pack.scores.noteWin(THIRD, 2);
  pack.edit(id, { ...THIRD, rows: ["**.", "..."] });
  assertEquals(listOf(pack).slice(2), ["added **.,..."]);
  pack.drop(pack.levels[2]);
  assertEquals([pack.levels.length, pack.scores.strays], [2, []]);
});

Deno.test("an older score shows without its level until a page has that", () => {
  const items = { ...STORAGE_2 };
  const data = { levels: [THIRD] };
  assertEquals(packOn(items, { data }).scores.strays, [{ best: [14] }]);
  packOn(items);
  const later = packOn(items, { data });
  assertEquals(later.scores.strays, []);
  assertEquals(listOf(later).at(-1), "played before .....@*.");
});

Deno.test("a star is stored, but only the same script trusts its par", () => {
  const items = {};
  const { scores } = packOn(items);
  scores.noteWin(FIRST, 12);
  scores.notePar(FIRST, 12);
  assertEquals(packOn(items).scores.parAt(FIRST), [12]);
  const later = packOn(items, { script: "other rules" }).scores;
  assertEquals([later.hasStar(FIRST), later.parAt(FIRST)], [true, undefined]);
  later.notePar(FIRST, 10);
  assert(!later.hasStar(FIRST));
});

Deno.test("version 3 items open", () => {
  const pack = packOn({ ...STORAGE_3 }, { data: { levels: [THIRD] } });
  const [, won, begun] = pack.levels.map(({ draft }) => draft);
  assertEquals([won, begun], [FIRST, SECOND]);
  assertEquals([pack.scores.bestAt(won), pack.scores.hasStar(won)], [
    [12],
    true,
  ]);
  assertEquals([pack.scores.attemptAt(begun), pack.store.unreadable], [
    "U",
    [],
  ]);
});

Deno.test("a saved page shows what was sent, and its recipient's edit beside it", () => {
  const items = {};
  const own = packOn(items);
  own.edit(own.levels[0].id, THIRD);
  const data = { ...DATA, open: 0 };
  const saved = packOn(items, { data });
  assertEquals(currentOf(saved).draft, FIRST);
  assertEquals(listOf(saved)[2], "added *..,...");
  saved.edit(saved.openId, SECOND);
  assertEquals(currentOf(packOn(items, { data })).draft, SECOND);
  assertEquals(currentOf(own).draft, THIRD);
});

Deno.test("a saved page opens on its own level, whatever the first was left on", () => {
  const items = {};
  const pack = packOn(items);
  pack.open(pack.add(THIRD));
  assertEquals([
    indexOf(packOn(items)),
    indexOf(packOn(items, { data: { ...DATA, open: 1 } })),
  ], [2, 1]);
});

Deno.test("no name, level or script can end an element of the page", () => {
  const text = "</script><!--<script></TITLE>";
  const script = `return ${JSON.stringify(text)}`;
  const html = gameHtml(
    text,
    { levels: [{ rows: [text] }] },
    script,
  );
  assertEquals(html.match(/<\/script|<!--/gi)!.length, 2);
  assertMatch(html, /<title>[^<]+<\/title>/);
  const [data, code] = html.matchAll(/ id="\w+">(.*?)<\/script>/g);
  assertEquals(JSON.parse(data[1]).levels[0].rows, [text]);
  assertEquals(new Function(code[1])(), text);
});
