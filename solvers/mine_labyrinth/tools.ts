// What only the tools need of the mine labyrinth: its statement, estimates, explanations and maps.
import { type Tools, withTools } from "../engine/define.ts";
import { manhattan, neighbours } from "../engine/grid.ts";
import { placeName } from "../engine/level.ts";
import { count } from "../engine/text.ts";
import type {
  About,
  Explanation,
  Family,
  Findings,
  Job,
  Level,
  Puzzle,
  Scene,
} from "../engine/types.ts";
import { placeEnds, scatter, sharedFamilies } from "../generate/families.ts";
import { climb, hardened } from "../generate/mutate.ts";
import { misreadings } from "./misreadings.ts";
import {
  blastedWalls,
  FAR,
  fewestSteps,
  Floods,
  FROM_ENTRY,
  FROM_EXIT,
  mineLabyrinth as solvable,
  type MineRules,
  type MineState,
  safetyFrom,
  STAGES,
  WALL,
} from "./puzzle.ts";

const about: About<MineRules> = {
  origin: "ICPC 2008 NEERC Western Subregional",
  summary: "walk from A to B, with one mine to blast a shorter way",
  rules: [
    "The player must get from the entry A to the exit B in as few steps as " +
    "possible. A step goes up, down, left or right to a floor cell. A mine " +
    "site is floor too. The labyrinth's outer wall, which is not drawn, " +
    "cannot be crossed or destroyed.",
    "The player has one mine, and need not use it. It can be planted on the " +
    "site underfoot, and later exploded from a safe cell; neither costs a " +
    "step. The blast turns any walls in the mine's four neighbouring cells " +
    "into floor.",
    "After the blast the player must return to the mine's cell, and only " +
    "then goes on to B. The way back may use the cells that the blast " +
    "opened.",
  ],
  input: "A and B differ, and neither is in a wall. Either may be a mine site.",
  reading: ({ safeDistance, cornerCover = true }) =>
    "A cell is safe if " +
    (safeDistance === "walk"
      ? "the shortest walk to it from the mine, before the blast, has 5 steps or more"
      : "its row and column distances from the mine add up to 5 or more") +
    ", or if the segment from its centre to the mine's meets a wall that " +
    "survives the blast. Touching a wall's corner is " +
    (cornerCover ? "enough. " : "not enough. ") +
    "This rule is a reconstruction: the original statement's has been lost.",
  moves: { P: "plant", X: "explode" },
  example: "3 3 1\n2 2\n3 3\n..@\n..*\n.*.\n1 4 1\n1 1\n4 1\n.@*.\n",
  sample: "5 7 2\n1 5\n7 1\n***.**.\n@..***.\n**...@*\n...****\n.******\n" +
    "5 7 2\n1 5\n7 1\n***.**.\n@..**..\n**....*\n**...**\n@******\n",
};

// Explanations

const STAGE_WORDS: Readonly<Record<MineState["stage"], string>> = {
  carried: "carrying the mine",
  planted: "before the blast",
  exploded: "going back",
  revisited: "on to B",
};

function caption({ marks }: Level, { stage, mine }: MineState): string {
  if (stage === "carried") return STAGE_WORDS[stage];
  return `site ${marks.indexOf(mine!) + 1}: ${STAGE_WORDS[stage]}`;
}

function scene(level: Level, state: MineState, rules: MineRules): Scene {
  const mine = state.mine!;
  if (state.stage === "carried") return {};
  if (state.stage !== "planted") return { cleared: blastedWalls(level, mine) };
  const isSafe = safetyFrom(level, mine, rules);
  const safe = [...level.cells.keys()]
    .filter((cell) => level.cells[cell] !== WALL && isSafe(cell));
  return {
    pieces: [{ cell: mine, tile: "mine" }],
    overlays: [{ name: "safe", cells: safe }],
  };
}

const READINGS: Readonly<Record<string, MineRules>> = {
  "by default": { safeDistance: "coordinate", cornerCover: true },
  "with --safe-distance walk": { safeDistance: "walk", cornerCover: true },
  "with --no-corner-cover": { safeDistance: "coordinate", cornerCover: false },
  "with both": { safeDistance: "walk", cornerCover: false },
};

const OBSTACLES = {
  unreachable: "it cannot be reached from A",
  "no-way": "its blast opens no way to B",
  "no-cover": "it has no cover, as no safe cell can be reached from it",
};

/** Each site's best total, and whether the reading of the rule matters. */
function explain(
  level: Level,
  { moves }: Findings,
  rules: MineRules,
): Explanation {
  const floods = new Floods();
  floods.layOut(level);
  floods.flood(FROM_ENTRY, level.start, FAR);
  if (level.marks.length > 0) floods.flood(FROM_EXIT, level.goal, FAR);
  const direct = floods.stepsTo(FROM_ENTRY, level.goal);
  const sites = level.marks.map((mine) => {
    const legs: [keyof typeof OBSTACLES, number][] = [
      ["unreachable", floods.stepsTo(FROM_ENTRY, mine)],
      ["no-way", floods.onward(mine)],
      ["no-cover", floods.retreat(level, mine, rules)],
    ];
    const obstacle = legs.find(([, steps]) => steps >= FAR)?.[0] ?? null;
    const total = legs.reduce((sum, [, steps]) => sum + steps, 0);
    return { ...level.point(mine), total: obstacle ? null : total, obstacle };
  });
  const readings = Object.values(READINGS)
    .map((reading) => ({ ...reading, ...fewestSteps(level, reading) }));
  const dependsOnReading = readings.some((reading) => reading.moves !== moves);
  const siteLines = sites.map(({ total, obstacle }, i) =>
    `Site ${i + 1}, at ${placeName(level, level.marks[i])}: ` +
    `${obstacle ? OBSTACLES[obstacle] : `${count(total!, "step")} in all`}.`
  );
  const withoutMine = direct >= FAR
    ? "Walls cut A off from B" +
      (sites.length ? "." : ", and there is no site.")
    : `Without the mine: ${count(direct, "step")}.`;
  const answers = Object.keys(READINGS)
    .map((words, i) => `${readings[i].moves ?? "no solution"} ${words}`);
  const readingLine = dependsOnReading
    ? "The answer depends on the reading of the safe-cell rule: " +
      `${answers.join(", ")}.`
    : "Every reading of the safe-cell rule gives this answer.";
  const account = [withoutMine, ...siteLines];
  return {
    reasons: moves === null ? account : [],
    notes: moves === null ? [readingLine] : [...account, readingLine],
    details: {
      withoutMine: direct >= FAR ? null : direct,
      sites,
      readings,
      dependsOnReading,
    },
  };
}

// Maps

/** Puts the sites on these cells, or on any floor when they run out. */
function addSites(
  { sketch, random, knobs }: Job,
  spots: number[],
  least = 0,
): void {
  const { cells, alphabet: { mark } } = sketch;
  const most = Math.min(random.pick([2, 4, 10]), cells.length >> 1);
  const amount = knobs.sites ?? random.between(least, most);
  for (let site = 0; site < amount; site++) {
    const onEnd = knobs.sites === undefined && random.chance(0.08);
    const end = onEnd ? random.pick([sketch.start, sketch.goal]) : undefined;
    cells[end ?? spots.pop() ?? sketch.freeCell(random)] = mark;
  }
}

function populate(job: Job, first?: number): void {
  placeEnds(job, first);
  addSites(job, []);
}

/** A wall between A and B, with the sites along A's side of it. */
function drawBarrier(job: Job, gaps: number): boolean | void {
  const { sketch, random } = job;
  const { rows, cols, cells, alphabet: { floor, wall } } = sketch;
  const upright = rows < 3 || cols >= 3 && random.chance(0.5);
  const [depth, length] = upright ? [cols, rows] : [rows, cols];
  if (depth < 3) return false;
  const flipped = random.chance(0.5);
  const at = (deep: number, along: number = random.below(length)): number => {
    const offset = flipped ? depth - 1 - deep : deep;
    return upright ? along * cols + offset : offset * cols + along;
  };
  const line = random.between(depth >> 1, depth - 2);
  scatter(job, 0.7);
  for (let along = 0; along < length; along++) cells[at(line, along)] = wall;
  for (let i = 0; i < gaps; i++) {
    cells[at(line, random.pick([0, length - 1]))] = floor;
  }
  sketch.place("start", at(random.below(line)));
  sketch.place("goal", at(random.between(line + 1, depth - 1)));
  addSites(job, Array.from({ length: 10 }, () => at(line - 1)), 1);
}

const barrier: Family = {
  purpose: "only the mine can get through",
  draw: (job) => drawBarrier(job, 0),
};

/** Maps whose answer changes under another reading, as far as edits find one. */
function sensitiveTo(reading: MineRules, purpose: string): Family {
  const score = (level: Level): number => {
    const { moves } = fewestSteps(level, {});
    if (moves !== fewestSteps(level, reading).moves) return 2;
    return Number(moves !== null);
  };
  return {
    purpose,
    reshape: ([rows, cols]) => [Math.max(rows, 3), Math.max(cols, 4)],
    draw: (job) => barrier.draw(job) !== false && climb(job, score, 2) === 2,
  };
}

const families: Record<string, Family> = {
  ...sharedFamilies({ thickness: 1, margin: 0, populate }),
  barrier,
  detour: {
    purpose: "the mine competes with a way round",
    draw: (job) => drawBarrier(job, 1),
  },
  "no-cover": {
    purpose: "a bare room, where only distance is safe",
    draw: (job) => drawBarrier({ ...job, density: 0 }, 0),
  },
  "corner-cover": sensitiveTo(
    { cornerCover: false },
    "a wall's corner decides",
  ),
  "near-but-far": sensitiveTo(
    { safeDistance: "walk" },
    "a cell near the mine that is far on foot",
  ),
  hard: hardened(barrier),
};

const tools: Tools<MineRules, MineState> = {
  about,
  insight: {
    caption,
    scene,
    panelScene: scene,
    panel: (level, state) => ({
      title: caption(level, state),
      order: (state.mine ?? 0) * STAGES.length + STAGES.indexOf(state.stage),
    }),
    explain,
  },
  generator: {
    densest: 0.45,
    knobs: { sites: { least: 0, most: 500 } },
    families,
  },
  misreadings,
  /** The steps left if there were no walls, by way of a mine that is waiting. */
  heuristic: (level) => ({ cell, stage, mine }) =>
    stage === "planted" || stage === "exploded"
      ? manhattan(level, cell, mine!) + manhattan(level, mine!, level.goal)
      : manhattan(level, cell, level.goal),

  backwards: (level) => ({
    wins: [
      { cell: level.goal, stage: "carried" },
      ...level.marks.map((mine): MineState => (
        { cell: level.goal, stage: "revisited", mine }
      )),
    ],
    *before({ cell, stage, mine }) {
      const earlier = STAGES[STAGES.indexOf(stage) - 1];
      for (const from of [cell, ...neighbours(level, cell)]) {
        // Only a wall beside the mine can ever be stood in.
        const nearMine = mine !== undefined &&
          manhattan(level, from, mine) < 2;
        if (level.is(from, "wall") && !nearMine) continue;
        for (const was of earlier ? [stage, earlier] : [stage]) {
          yield was === "carried"
            ? { cell: from, stage: was }
            : { cell: from, stage: was, mine };
        }
      }
    },
  }),
  stateCount: ({ cells, marks }) => cells.length * (1 + 3 * marks.length),
};

/**
 * The mine labyrinth (NEERC Western Subregional 2008): one blast may open a
 * shorter way. Which cells are safe is a reconstruction; see `MineRules`.
 */
export const mineLabyrinth: Puzzle<MineRules> = withTools(solvable, tools);
