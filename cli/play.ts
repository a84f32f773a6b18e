import { gameHtml } from "../render/page/game/document.ts";
import {
  type LevelData,
  levelData,
} from "../solvers/core/format/level_data.ts";
import type { Level } from "../solvers/core/level.ts";
import type { Puzzle } from "../solvers/core/puzzle.ts";
import { solve } from "../solvers/core/search/solve.ts";
import { risingPack } from "../solvers/core/testing/design/pack.ts";
import { GenerateError } from "../solvers/core/testing/make_level.ts";
import { Meter } from "../solvers/core/testing/meter.ts";
import { bundle, puzzleImport } from "./bundle.ts";
import {
  type Invocation,
  ONLY_CASE,
  SUCCESS,
  type Usage,
  UsageError,
} from "./command.ts";
import { inputCases } from "./input.ts";
import { print, tell } from "./output.ts";
import { streams } from "./runtime/mod.ts";

export const usage: Usage = {
  flags: [ONLY_CASE],
  permissions: ["run"],
  notes: [
    "Writes one HTML file to stdout, which works offline. Each case is a " +
    "level. With no cases it makes a starter pack of rising difficulty.",
  ],
};

const STARTER_LEVELS = 8;
/** The page finds par, so a level that needs more than this is left to it. */
const QUICK_LOOK_STATES = 10_000;

const START = `import { main } from "./render/page/game/main.ts";
main(puzzle);`;

export async function run(invocation: Invocation): Promise<number> {
  const { puzzle, rules } = invocation;
  const given = givenLevels(invocation);
  const levels = given.length > 0 ? given : starterPack(invocation);
  const script = await bundle(puzzleImport(invocation) + START, {
    target: "browser",
    without: ["families", "misreadings"],
  });
  print(gameHtml(puzzle.name, { rules, levels }, script));
  return SUCCESS;
}

function givenLevels(invocation: Invocation): LevelData[] {
  if (invocation.operands.length === 0 && streams.isTerminal("stdin")) {
    return [];
  }
  const meter = new Meter({
    ...invocation.rules,
    maxStates: QUICK_LOOK_STATES,
  });
  const levels = Array.from(inputCases(invocation), ({ level, label }) => {
    if (meter.moves(level) === null) {
      tell("warning", `${label} cannot be won; "analyze" says why`);
    }
    return levelData(level);
  });
  if (levels.length === 0 && invocation.operands.length > 0) {
    tell("warning", "the input has no cases, so this is the starter pack");
  }
  return levels;
}

function starterPack({ puzzle, rules }: Invocation): LevelData[] {
  // The pack rises under the default rules, so it is put in order under these.
  return longestPack(puzzle, STARTER_LEVELS)
    .map((level) => ({ level, par: solve(level, rules).moves }))
    .filter(({ par }) => par !== null)
    .sort((a, b) => a.par! - b.par!)
    .map(({ level }) => levelData(level));
}

/** A puzzle whose answers are all short has room for fewer levels. */
function longestPack(puzzle: Puzzle, count: number): Level[] {
  try {
    return risingPack(puzzle, { count, tidy: true });
  } catch (error) {
    if (!(error instanceof GenerateError)) throw error;
    if (count > 1) return longestPack(puzzle, Math.floor(count / 2));
    throw new UsageError(
      `cannot make a starter pack: ${error.message}. Give play a file of levels`,
    );
  }
}
