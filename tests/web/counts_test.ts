// Every count that the viewer, a stepper or Watch shows is that of analyze or compare.
import { assert, assertEquals, assertMatch } from "@std/assert";
import {
  curling,
  dating,
  definePuzzle,
  type Level,
  mineLabyrinth,
  neverEnd,
  parseCases,
  parseLevel,
  swipeBo,
} from "fewest";
import { analyze, compare, searchLayers } from "fewest/analysis";
import { toHtml, toSvg } from "fewest/render";
import { panelOf } from "../../render/scene.ts";
import type { SearchData } from "../../render/viewer_data.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import { JOBS } from "../../web/game/solver/jobs.ts";
import { searchStatus } from "../../web/playback/timelines.ts";
import { pageData, wordsOf } from "../support/pictures.ts";
import pushingBoxes from "../../examples/pushing_boxes.ts";
import rescue from "../../examples/rescue.ts";
import rushHour from "../../examples/rush_hour.ts";

const LEVELS = [
  ...[swipeBo, neverEnd, curling, dating, mineLabyrinth, rescue, pushingBoxes]
    .flatMap((puzzle) => parseCases(puzzle, puzzle.about!.example!)),
  parseLevel(curling, ["010100", "100001", "002010", "100003", "001100"]),
  ...parseCases(rushHour, "...B.....B..AA.B.........CC........."),
];
const SLOW_BEAT = parseLevel(dating, ["Y....", "....G"], { period: 20 });

const watched = (level: Level, search?: string) =>
  [...JOBS.playback({ level, search })][0].data;

/** The words and the figures at each step, with the figures as the words give them. */
function shown(data: SearchData, panel?: number) {
  return data.numbers.map((_, step) => {
    const { headline, detail, counts } = searchStatus(data, step, panel);
    const said = (pattern: RegExp) =>
      Number(
        pattern.exec(`${headline} ${detail}`)?.[1].replaceAll(",", "") ?? 0,
      );
    assertEquals(said(/([\d,]+) states? so far/), counts!.reached);
    assertEquals(said(/^\w+ ([\d,]*\d)[,:]/), counts!.number);
    if (headline !== "Start") {
      assertEquals(
        said(data.spread ? /([\d,]+) new/ : /frontier of ([\d,]*\d)/),
        counts!.frontier,
      );
    }
    return { ...counts!, headline };
  });
}

function assertLayers(level: Level, data: SearchData) {
  const { layers, layerCosts, states, moves, costs } = analyze(level);
  const steps = shown(data);
  assertEquals(
    steps.filter(({ frontier }) => frontier > 0).map((
      { number, frontier },
    ) => [number, frontier]),
    layers.map((width, i) => [layerCosts?.[i] ?? i, width]).filter((
      [, width],
    ) => width > 0),
  );
  steps.forEach(({ reached, frontier }, i) =>
    assertEquals(reached, (steps[i - 1]?.reached ?? 0) + frontier)
  );
  assertEquals(steps.at(-1)!.reached, states);
  assertEquals(
    steps.filter(({ headline }) => headline.includes("the win")).map((
      { number },
    ) => number),
    moves === null ? [] : [costs ? Object.values(costs)[0] : moves],
  );
  const space = new StateSpace(level);
  const all = [...searchLayers(level)];
  data.panels.forEach(({ title }, panel) => {
    let total = 0;
    for (const { number, frontier, reached } of shown(data, panel)) {
      const own = (all[number] ?? []).filter((state) =>
        panelOf(space, state).title === title
      );
      assertEquals([frontier, reached], [own.length, total += own.length]);
    }
  });
}

Deno.test("the layers of the viewer and of Watch are those of analyze", () => {
  for (const level of [...LEVELS, SLOW_BEAT]) {
    assertLayers(level, watched(level));
    for (const split of [false, true]) {
      const { search } = pageData(toHtml(level, { split }));
      if (level.puzzle !== rushHour) assertLayers(level, search!);
    }
  }
});

Deno.test("Watch's searches are those of compare", () => {
  for (const level of LEVELS.filter(({ puzzle }) => puzzle !== pushingBoxes)) {
    const reports = compare(level, { trace: true });
    assertEquals(
      [...JOBS.race({ level })][0].rows,
      reports.map((report) => report.toJSON()),
    );
    for (const { name, trace, expanded, peakFrontier, path } of reports) {
      const data = watched(level, name);
      const [, ...steps] = shown(data);
      assertEquals(steps.length, expanded);
      assertEquals(
        steps.map(({ frontier, reached }) => [frontier, reached]),
        trace!.map(({ frontier, reached }) => [frontier, reached]),
      );
      assert(steps.every(({ frontier }) => frontier <= peakFrontier));
      assertEquals(data.wins.length, path === null ? 0 : 1);
      if (name !== "bidirectional") {
        assert(data.reached.at(-1)! <= analyze(level).states);
      }
      if (data.panels.length === 0) continue;
      const inPanels = data.panels.map((_, panel) =>
        searchStatus(data, expanded, panel).counts!.reached
      );
      assertEquals(inPanels.reduce((a, b) => a + b), data.reached.at(-1));
    }
  }
});

Deno.test("a search that forgets outlines no states that it has dropped", () => {
  const outlines = (name: string) =>
    watched(SLOW_BEAT, name).batches.some(([step, , , , , until]) =>
      until! > step
    );
  assertEquals([outlines("bfs"), outlines("iddfs")], [true, false]);
});

Deno.test("panels that are not shown are said to be", () => {
  const { search } = pageData(toHtml(SLOW_BEAT, { split: true }));
  assertEquals([search!.panels.length, search!.notes], [20, []]);
  const slower = parseLevel(
    definePuzzle({
      name: "clock",
      moves: "R",
      format: { legend: { S: "start" } },
      rules: () => ({
        start: { cell: 0, time: 0 },
        move: ({ time }) => ({ cell: 0, time: (time + 1) % 101 }),
        won: () => false,
      }),
    }),
    "S",
  );
  assertMatch(
    pageData(toHtml(slower, { split: true })).search!.notes[0],
    /^Only 100 of 101 panels are shown, 1 left out/,
  );
  assertEquals(pageData(toHtml(SLOW_BEAT)).search!.notes, []);
});

Deno.test("the layers show the win, unless no answer is to be given", () => {
  const level = parseLevel(dating, "Y..G", { period: 1 });
  const { search } = pageData(toHtml(level));
  assertEquals([search!.numbers, search!.wins], [[0, 1, 2, 3], [[
    3,
    -1,
    level.goal,
  ]]]);
  assertEquals(searchStatus(search!, 3).headline, "Layer 3: the win");
  assertEquals(pageData(toHtml(level, { path: false })).search!.wins, []);
  assertEquals(pageData(toHtml(level, { layers: 2 })).search!.wins, []);
  const threes = (options: object) =>
    wordsOf(toSvg(level, { moves: "", ...options })).filter((word) =>
      word === "3"
    ).length;
  assert(threes({}) > threes({ layers: 2 }));
});

Deno.test("a budget cuts the layers short, but never one of them", () => {
  const [level] = parseCases(pushingBoxes, pushingBoxes.about!.example!);
  const { layers } = analyze(level);
  for (const maxStates of [40, 90, 200]) {
    const [{ data: { frontier, isWhole } }] = JOBS.playback({
      level,
      maxStates,
    });
    assertEquals([frontier, isWhole], [
      layers.slice(0, frontier.length || 1),
      false,
    ]);
  }
});
