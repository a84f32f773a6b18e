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
import { inputCases, labelOf } from "../input.ts";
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
  const given = await givenLevels(invocation);
  if (!given) return;
  const packs = STARTER_PACKS[puzzle.name] ?? [];
  const levels = given.length > 0 ? given : starterLevels(invocation, packs[0]);
  const former = packs.filter((pack) => pack !== levels);
  showProgress("bundling the page…");
  const script = await pageScript(invocation);
  print(gameHtml(puzzle.name, { levels, former }, script));
}

/** Leaves out a level that cannot be read, and gives nothing if that is all of them. */
async function givenLevels(
  invocation: Invocation,
): Promise<LevelData[] | undefined> {
  const hasFiles = invocation.operands.length > 0;
  if (!hasFiles && streams.isTerminal("stdin")) return [];
  const levels: LevelData[] = [];
  let hasCases = false;
  for await (const found of inputCases(invocation, { mayBeEmpty: true })) {
    hasCases = true;
    if ("error" in found) {
      tell("error", found.error.message, found.name);
      continue;
    }
    const [{ level }, label] = [found, labelOf(found)];
    // The page finds par, so a level that needs a longer search is left to it.
    if (at(label, () => new Budget().costOf(level, EFFORT.tiny)) === null) {
      tell("warning", `${label} cannot be won; "analyze" says why`);
    }
    levels.push(levelData(level));
  }
  if (!hasCases && hasFiles) {
    tell("warning", "the input has no cases, so this is the starter pack");
  }
  return hasCases && levels.length === 0 ? undefined : levels;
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
