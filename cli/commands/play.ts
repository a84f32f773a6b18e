import PACKS from "../../data/starter_packs.json" with { type: "json" };
import { ROOT } from "../module.ts";
import { EFFORT } from "../../solvers/engine/search.ts";
import type { LevelData } from "../../solvers/engine/types.ts";
import { levelData } from "../../solvers/format/level_data.ts";
import { Budget } from "../../solvers/generate/budget.ts";
import { GenerateError } from "../../solvers/generate/draw.ts";
import { starterPack } from "../../solvers/generate/generate.ts";
import { gameHtml } from "../../web/game/document.ts";
import { pageScript } from "../bundle/scripts.ts";
import {
  at,
  type Invocation,
  ONLY_CASE,
  type Usage,
  UsageError,
} from "../command.ts";
import { inputCases, labelOf, tellOfBadCase } from "../input.ts";
import { print, showProgress, tell } from "../output.ts";
import { streams } from "../runtime/streams.ts";

/** For each of our puzzles, its pack and then those of earlier releases. */
const STARTER_PACKS: Readonly<Record<string, LevelData[][]>> = PACKS;

export const usage: Usage = {
  flags: ONLY_CASE,
  permissions: ["run"],
  notes: [
    "Writes one HTML file to stdout, which works offline. Each case is a " +
    "level. With no cases it makes a starter pack of rising difficulty.",
  ],
};

export async function run(invocation: Invocation): Promise<void> {
  const { puzzle } = invocation;
  const all = await givenLevels(invocation);
  const given = all.filter((level) => level !== undefined);
  if (all.length > 0 && given.length === 0) return;
  const packs = STARTER_PACKS[puzzle.name] ?? [];
  const levels = given.length > 0 ? given : starterLevels(invocation, packs[0]);
  const former = packs.filter((pack) => pack !== levels);
  showProgress("bundling the page…");
  const script = await pageScript(invocation);
  print(gameHtml(puzzle.name, { levels, former }, script));
}

/** A level that cannot be read is `undefined`. */
async function givenLevels(
  invocation: Invocation,
): Promise<(LevelData | undefined)[]> {
  if (invocation.operands.length === 0 && streams.isTerminal("stdin")) {
    return [];
  }
  const levels: (LevelData | undefined)[] = [];
  for await (const found of inputCases(invocation, { mayBeEmpty: true })) {
    if ("error" in found) {
      tellOfBadCase(found);
      levels.push(undefined);
      continue;
    }
    // The page finds par, so a level that needs a longer search is left to it.
    const cost = at(
      labelOf(found),
      () => new Budget().costOf(found.level, EFFORT.tiny),
    );
    if (cost === null) {
      tell("warning", `${labelOf(found)} cannot be won; "analyze" says why`);
    }
    levels.push(levelData(found.level));
  }
  if (levels.length === 0 && invocation.operands.length > 0) {
    tell("warning", "the input has no cases, so this is the starter pack");
  }
  return levels;
}

function starterLevels(
  { puzzle, module }: Invocation,
  fixed: LevelData[] | undefined,
): LevelData[] {
  // A user's puzzle may have the name of one of ours, and other rules.
  const isOurs = !module || module.startsWith(new URL("examples/", ROOT).href);
  if (fixed && isOurs) return fixed;
  showProgress("making a starter pack…");
  try {
    return starterPack(puzzle).map(levelData);
  } catch (error) {
    if (!(error instanceof GenerateError)) throw error;
    throw new UsageError(
      `cannot make a starter pack: ${error.message}. Give play a file of levels`,
    );
  }
}
