// What only the tools need of Never End: its statement, estimates, explanations and maps.
import { withTools } from "../engine/define.ts";
import { lineSweeper, movesTo, neighbours, stepsFrom } from "../engine/grid.ts";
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
import { reachOf, scatter, sharedFamilies } from "../generate/families.ts";
import { hardened } from "../generate/mutate.ts";
import { misreadings } from "./misreadings.ts";
import {
  BLOCK,
  DOWNWARDS,
  GRAVITIES,
  neverEnd as solvable,
  type Player,
  turnsOf,
} from "./puzzle.ts";

const about: About = {
  origin: "ZOJ 3291",
  summary: "walk, and turn the world, to fall out of it",
  rules: [
    "The player must get to the exit in as few moves as possible. A move is " +
    "a step of one cell to the player's own left or right, never into a " +
    "block, or a quarter turn of the whole world, clockwise or " +
    "anticlockwise.",
    "After every move the player falls until a block is below. At first, " +
    "below is the bottom of the map; after one clockwise turn it is the " +
    "map's right-hand side. A turn that leaves the player in place is still " +
    "a move.",
    "Entering the exit wins, by a step or in a fall.",
  ],
  input:
    "The border is all blocks but for the exit, which is on it and in no " +
    "corner. The player starts standing on a block.",
  moves: { L: "left", R: "right", C: "clockwise", A: "anticlockwise" },
  example: "4 5\n##E##\n#   #\n#|  #\n#####\n3 5\n#####\n#|# E\n#####\n",
  sample: "9 9\n#########\n# #     #\n# # ### #\n# #  #  #\nE ## #  #\n" +
    "# #  ####\n#   ##  #\n#   |   #\n#########\n7 7\n#######\n" +
    "###|  #\n####  #\nE     #\n####  #\n###   #\n#######\n",
};

function isEmpty(level: Level, cell: number): boolean {
  return cell >= 0 && level.cells[cell] !== BLOCK;
}

/** The way that the player falls, as `Level.neighbour` counts directions. */
function downOf(gravity: string): number {
  return DOWNWARDS[GRAVITIES.indexOf(gravity)];
}

// Explanations

const ARROWS = "↓→↑←";
/** True both on a board that turns with the world, and on one that stands still. */
const TURNS = [
  "upright",
  "turned clockwise",
  "upside down",
  "turned anticlockwise",
];

function whyUnsolvable(level: Level, findings: Findings): string {
  const exit = `The exit at ${placeName(level, level.goal)} is never reached`;
  const steps = stepsFrom(level, level.goal, (_, to) => isEmpty(level, to));
  if (steps[level.start] === Infinity) {
    return `${exit}: blocks wall it off from the player.`;
  }
  let nearest = level.start;
  for (const { cell } of findings.states()) {
    if (steps[cell] < steps[nearest]) nearest = cell;
  }
  return `${exit}, though empty cells lead to it. The nearest that the player ` +
    `can stand is ${placeName(level, nearest)}, ` +
    `${count(steps[nearest], "cell")} away.`;
}

// Maps

function standPlayer(job: Job, first?: number): boolean {
  const { sketch, random } = job;
  const { cells, cols, alphabet: { floor, wall } } = sketch;
  sketch.enclose();
  let cell = first ?? sketch.freeCell(random);
  if (cells[cell] !== floor) return false;
  if (first === undefined) cells[cell + cols] = wall;
  while (cells[cell + cols] !== wall) cell += cols;
  sketch.place("start", cell);
  return true;
}

/** A border cell, never a corner, and the step from it into the map. */
function doorway(
  { sketch: { rows, cols }, random }: Job,
  atEnd = false,
): [number, number] {
  const along = (side: number): number =>
    atEnd ? random.pick([1, side - 2]) : random.between(1, side - 2);
  return random.pick<[number, number]>([
    [along(cols), cols],
    [(rows - 1) * cols + along(cols), -cols],
    [along(rows) * cols, 1],
    [along(rows) * cols + cols - 1, -1],
  ]);
}

/** The border cell beside the last place, next to the border, to be reached. */
function furthestDoor({ sketch }: Job): number | undefined {
  const { rows, cols } = sketch;
  for (const cell of reachOf(sketch).reverse()) {
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    if (col === 1 || col === cols - 2) return cell + (col === 1 ? -1 : 1);
    if (row === 1 || row === rows - 2) return cell + (row === 1 ? -cols : cols);
  }
}

function populate(job: Job, first?: number): boolean | void {
  if (!standPlayer(job, first)) return false;
  const far = first === undefined ? undefined : furthestDoor(job);
  job.sketch.place("goal", far ?? doorway(job)[0]);
}

function drawExit(job: Job, atEnd: boolean): boolean | void {
  const { sketch } = job;
  scatter(job);
  const [door, inwards] = doorway(job, atEnd);
  sketch.cells[door + inwards] = sketch.alphabet.floor;
  if (!standPlayer(job)) return false;
  sketch.place("goal", door);
}

const exits: Family = {
  purpose: "a clear exit on any of the four sides",
  draw: (job) => drawExit(job, false),
};

const families: Record<string, Family> = {
  ...sharedFamilies({ thickness: 1, margin: 1, populate }),
  exits,
  corners: {
    purpose: "an exit next to a corner",
    draw: (job) => drawExit(job, true),
  },
  shafts: {
    purpose: "long falls, past the exit too",
    draw: (job) => drawExit({ ...job, density: job.density / 5 }, false),
  },
  far: {
    purpose: "the exit at the last border cell that the search meets",
    draw(job) {
      scatter(job);
      return populate(job, job.sketch.freeCell(job.random));
    },
  },
  hard: hardened(exits),
};

/** Never End (ZOJ 3291): walk, and turn the world, to fall out of it. */
export const neverEnd: Puzzle = withTools<object, Player>(solvable, {
  about,
  insight: {
    caption: (_, state) => `world ${TURNS[turnsOf(state)]}`,
    scene: (_, state) => ({ turns: turnsOf(state) }),
    panel: (_, state) => ({
      title: `gravity ${state.gravity} ${ARROWS[turnsOf(state)]}`,
      order: turnsOf(state),
    }),
    explain: (level, findings) => ({
      reasons: findings.moves === null ? [whyUnsolvable(level, findings)] : [],
    }),
  },
  generator: { densest: 0.45, knobs: {}, families },
  misreadings,
  /**
   * The moves left if the player could step, then fall any way and stop anywhere.
   */
  heuristic(level) {
    const line = lineSweeper(level, (cell) => !isEmpty(level, cell));
    const before = (cell: number): number[] =>
      DOWNWARDS.flatMap((way) => line(cell, way))
        .flatMap((top) => [top, ...neighbours(level, top)])
        .filter((from) => isEmpty(level, from));
    const movesLeft = movesTo(level.goal, before);
    return ({ cell }) => movesLeft(cell);
  },

  backwards: (level) => ({
    wins: GRAVITIES.map((gravity) => ({ cell: level.goal, gravity })),
    /** Whoever stands in, or next to, the shaft above this cell. */
    *before({ cell, gravity }) {
      const up = downOf(gravity) ^ 1;
      for (; isEmpty(level, cell); cell = level.neighbour(cell, up)) {
        const places = [
          ...GRAVITIES.map((gravity) => ({ cell, gravity })),
          ...neighbours(level, cell).map((cell) => ({ cell, gravity })),
        ];
        yield* places.filter(({ cell, gravity }) =>
          isEmpty(level, cell) &&
          !isEmpty(level, level.neighbour(cell, downOf(gravity)))
        );
      }
    },
  }),
  stateCount: ({ cells }) => cells.length * GRAVITIES.length,
});
