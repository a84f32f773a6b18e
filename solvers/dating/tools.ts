// What only the tools need of Dating: its statement, estimates, explanations and maps.
import { withTools } from "../engine/define.ts";
import { manhattan, neighbours, stepsFrom } from "../engine/grid.ts";
import { placeName } from "../engine/level.ts";
import { count } from "../engine/text.ts";
import type {
  About,
  Family,
  Findings,
  Job,
  Level,
  Puzzle,
} from "../engine/types.ts";
import { placeEnds, scatter, sharedFamilies } from "../generate/families.ts";
import { hardened } from "../generate/mutate.ts";
import { misreadings } from "./misreadings.ts";
import { dating as solvable, type DatingState } from "./puzzle.ts";

const about: About = {
  origin: "HDU 2579",
  summary: "cross stones that vanish on a regular beat",
  rules: [
    "The player must get to the goal in as few seconds as possible. The " +
    "clock starts at 0, and every second the player must step up, down, " +
    "left or right to a cell of the map. There is no waiting, but cells may " +
    "be revisited.",
    "The stones vanish at each time that is a multiple of the period K. A " +
    "stone's cell may be entered only by a step that arrives at such a " +
    "time; the next step leaves it as usual.",
  ],
  example: "2\n1 4 3\n.Y#G\n1 4 2\n.Y#G\n",
  sample: "1\n6 6 2\n...Y..\n...#..\n.#....\n...#..\n...#..\n..#G#.\n",
};

// Explanations

function whyUnsolvable(level: Level, findings: Findings): string[] {
  const { period } = level.settings;
  const isStone = (cell: number): boolean => level.is(cell, "stone");
  const joins = (a: number, b: number): boolean => !isStone(a) || !isStone(b);
  if (stepsFrom(level, level.goal, joins)[level.start] === Infinity) {
    return [
      "The goal is never reached: every way to it crosses two stones in a " +
      `row, and two steps in a row cannot both arrive at a multiple of ${period}.`,
    ];
  }
  const reached = new Set<number>();
  for (const { cell } of findings.states()) reached.add(cell);
  // The stones that stand between what was reached and the goal's side.
  const barrier = new Set<number>();
  stepsFrom(level, level.goal, (from, to) => {
    if (joins(from, to) && reached.has(to)) barrier.add(from);
    return joins(from, to) && !reached.has(to);
  });
  const colour = (cell: number): number => {
    const { x, y } = level.point(cell);
    return (x + y) % 2;
  };
  const offBeat = (cell: number): boolean =>
    period % 2 === 0 && colour(cell) !== colour(level.start);
  const blame = (stones: number[], cause: string): string[] =>
    stones.length === 0 ? [] : [
      `The way is barred by ${count(stones.length, "stone")}` +
      `${stones.length > 1 ? ", such as the one" : ""} at ` +
      `${placeName(level, stones[0])}. ${cause}`,
    ];
  return [
    ...blame(
      [...barrier].filter(offBeat),
      "The parity is wrong: the player can arrive there only at odd times, " +
        `and every multiple of ${period} is even.`,
    ),
    ...blame(
      [...barrier].filter((cell) => !offBeat(cell)),
      "The player comes too early, and has no floor to pace on while waiting.",
    ),
  ];
}

/** A player looks at the board to choose a step, so it shows what that will meet. */
function isOpen({ settings }: Level, { phase }: DatingState): boolean {
  return (phase + 1) % settings.period === 0;
}

function caption(level: Level, state: DatingState): string {
  const away = isOpen(level, state) ? ", stones away for the next step" : "";
  return `time mod ${level.settings.period} = ${state.phase}${away}`;
}

// Maps

function setPeriod({ sketch, random, knobs }: Job, usual?: number[]): void {
  sketch.settings.period = knobs.period ??
    (usual ? random.pick(usual) : random.between(2, 10));
}

function populate(job: Job, first?: number): void {
  setPeriod(job);
  placeEnds(job, first);
}

const shared = sharedFamilies({ thickness: 2, margin: 0, populate });

const families: Record<string, Family> = {
  ...shared,
  "long-waits": {
    purpose: "a corridor with a stone after every few cells",
    draw(job) {
      const { sketch, random } = job;
      shared.corridor.draw({ ...job, knobs: { period: 2 } });
      const gap = random.between(3, 5);
      sketch.wallWhere((row, col) => row % 3 === 0 && col % gap === 2);
      setPeriod(job, [7, 9, 9, 10]);
    },
  },
  parity: {
    purpose: "an even period and a slanting line of stones",
    draw(job) {
      const { sketch, random } = job;
      const line = random.below(sketch.rows + sketch.cols - 1);
      scatter(job, 1 / 4);
      sketch.wallWhere((row, col) => row + col === line);
      setPeriod(job, [2, 4, 6, 8, 10]);
      placeEnds(job);
    },
  },
  "lone-cells": {
    purpose: "a chessboard of stones, with little room to pace",
    draw(job) {
      const { sketch, random } = job;
      sketch.wallWhere((row, col) =>
        (row + col) % 2 === 1 && random.chance(0.85)
      );
      setPeriod(job, [2, 2, 3, 4, 5]);
      placeEnds(job);
    },
  },
  hard: hardened(shared.random),
};

/** Dating with girls (2) (HDU 2579): cross stones that vanish on the beat. */
export const dating: Puzzle = withTools<object, DatingState>(solvable, {
  about,
  insight: {
    caption,
    scene: (level, state) => ({ faded: isOpen(level, state) ? ["stone"] : [] }),
    // A panel holds the steps that arrive in it, so it shows what they met.
    panelScene: (_, { phase }) => ({ faded: phase === 0 ? ["stone"] : [] }),
    panel: (level, state) => ({
      title: `time mod ${level.settings.period} = ${state.phase}`,
      order: state.phase,
    }),
    explain: (level, findings) => ({
      reasons: findings.moves === null ? whyUnsolvable(level, findings) : [],
    }),
  },
  generator: {
    densest: 0.65,
    knobs: { period: { least: 1, most: 100 } },
    families,
  },
  misreadings,
  /** The steps that would be left if there were no stones. */
  heuristic: (level) => ({ cell }) => manhattan(level, cell, level.goal),

  backwards(level) {
    const { goal, settings: { period } } = level;
    return {
      wins: [...Array(period).keys()].map((phase) => ({ cell: goal, phase })),
      before({ cell, phase }) {
        const earlier = (phase + period - 1) % period;
        // Nobody stands on a stone off the beat, so such states only add work.
        return neighbours(level, cell)
          .filter((from) => earlier === 0 || !level.is(from, "stone"))
          .map((from) => ({ cell: from, phase: earlier }));
      },
    };
  },
  stateCount: ({ cells, settings }) => cells.length * settings.period,
});
