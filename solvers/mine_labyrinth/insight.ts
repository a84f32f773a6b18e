import type { About } from "../core/about.ts";
import type { Insight, Scene } from "../core/insight.ts";
import type { Level } from "../core/level.ts";
import type { State } from "../core/puzzle.ts";
import { explain } from "./explain.ts";
import { STAGES } from "./rules.ts";
import { blastedWalls, type MineRules, safetyFrom, WALL } from "./safety.ts";

export const about: About = {
  origin: "ICPC 2008 NEERC Western Subregional",
  summary: "walk from A to B, with one mine to blast a shorter way",
  rules: [
    "A step is U, D, L or R. For free, P plants the one mine on a site, and X " +
    "explodes it from a safe cell, destroying the walls beside the mine. The " +
    "player must then return to the mine's cell before going on to B. K is " +
    "the number of sites, and A and B are given column first, from 1.",
    "The safe-cell rule is a reconstruction: the statement's own has not " +
    "survived. By default a cell is safe if |dx| + |dy| from the mine is 5 or " +
    "more, or if the line between them meets a surviving wall, even at its " +
    "corner. The two options below choose other readings.",
  ],
  example: "3 3 1\n2 2\n3 3\n..@\n..*\n.*.\n",
};

const STAGE_WORDS: readonly string[] = [
  "carrying the mine",
  "before the blast",
  "going back",
  "on to B",
];

function stageOf(state: State): number {
  return STAGES.indexOf(state.stage as string);
}

function caption(level: Level, state: State): string {
  const words = STAGE_WORDS[stageOf(state)];
  if (state.stage === "carried") return words;
  return `site ${level.marks.indexOf(state.mine as number) + 1}: ${words}`;
}

function scene(level: Level, state: State, rules: MineRules): Scene {
  const mine = state.mine as number;
  if (state.stage === "carried") return {};
  if (state.stage !== "planted") return { cleared: blastedWalls(level, mine) };
  const isSafe = safetyFrom(level, mine, rules);
  const safe = [...level.cells.keys()]
    .filter((cell) => level.cells[cell] !== WALL && isSafe(cell));
  return { mine, safe };
}

export const insight: Insight<MineRules> = {
  caption,
  scene,
  panelScene: scene,
  panel: (level, state) => ({
    title: caption(level, state),
    order: Number(state.mine ?? 0) * STAGES.length + stageOf(state),
  }),
  explain,
};
