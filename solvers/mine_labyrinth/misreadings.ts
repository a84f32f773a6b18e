import {
  byRule,
  changingMoves,
  playingMoves,
  type Tried,
  type Try,
} from "../diagnose/mutations.ts";
import { manhattan, neighbours } from "../engine/grid.ts";
import { DIRECTIONS } from "../engine/level.ts";
import type { Level, Misreading, Mutation } from "../engine/types.ts";
import {
  blastedWalls,
  type MineState,
  type MineSteps,
  SAFE_DISTANCE,
  WALL,
} from "./puzzle.ts";

const COVER = "A wall that survives the blast gives cover if the line from " +
  "the mine meets it.";
const RETURN = "The player walks out on the old map, back to the mine's cell " +
  "on the new one, and then on to B. Every step counts.";
const CHOICE = "The answer is the best of not using the mine, and of using " +
  "it at each site.";

const steps = (options: MineSteps): Mutation<MineState> => ({ options });

/** Changes the outcome of exploding, unless `change` gives none. */
function exploding(
  change: (move: Tried<MineState>) => MineState | string | false,
): Mutation<MineState> {
  return changingMoves((move) => move.letter === "X" && change(move));
}

/** The way back is skipped, and each step to safety costs so much. */
function hidingAt(price: number): Mutation<MineState> {
  const skip = exploding(({ next }) =>
    typeof next !== "string" &&
    { ...next, cell: next.mine!, stage: "revisited" }
  );
  return {
    rules: (usual, level) => ({
      ...skip.rules!(usual, level),
      cost: (from, letter, to) =>
        usual.cost(from, letter, to) * (from.stage === "planted" ? price : 1),
    }),
  };
}

/** A step by which the mine's walls are gone too soon. */
function stepThrough(
  { usual, from, letter }: Try<MineState>,
): MineState | string {
  const to = usual.move({ ...from, stage: "revisited" }, letter);
  return typeof to === "string" ? to : { ...to, stage: from.stage };
}

/** The cells that can be reached from one without the mine, by their steps from it. */
function* layersFrom(level: Level, cell: number): Generator<number[]> {
  const seen = new Set([cell]);
  for (let layer = [cell]; layer.length > 0;) {
    yield layer;
    layer = layer.flatMap((at) => neighbours(level, at))
      .filter((at) =>
        level.cells[at] !== WALL && seen.size < seen.add(at).size
      );
  }
}

/** The safe cells that the fewest steps from a planted mine reach. */
function nearestSafe({ usual, level, from }: Try<MineState>): number[] {
  for (const layer of layersFrom(level, from.mine!)) {
    const safe = layer.filter((cell) =>
      typeof usual.move({ ...from, cell }, "X") !== "string"
    );
    if (safe.length > 0) return safe;
  }
  return [];
}

/** The mine may be planted only on the sites that are chosen. */
function onlyAt(
  choose: (level: Level) => readonly number[],
): Mutation<MineState> {
  return playingMoves(({ level, from: { cell, stage }, letter }) =>
    letter === "P" && stage === "carried" && level.marks.includes(cell) &&
    !choose(level).includes(cell) && "it does not try this site"
  );
}

/** The cells that can be reached from A without the mine, nearest first. */
function onFoot(level: Level): number[] {
  return [...layersFrom(level, level.start)].flat();
}

function wallsAt(level: Level, mine: number, offsets: number[][]): number[] {
  return offsets.map(([down, right]) => level.offset(mine, down, right))
    .filter((cell) => level.cells[cell] === WALL);
}

const eightWalls = (level: Level, mine: number): number[] => [
  ...blastedWalls(level, mine),
  ...wallsAt(level, mine, [[-1, -1], [-1, 1], [1, -1], [1, 1]]),
];

export const misreadings: Misreading<MineState>[] = byRule<MineState>({
  "Without cover, a cell is safe from a distance of 5.": [{
    name: "safe-too-near",
    belief: "a cell less than 5 from the mine were far enough",
    forms: [4, 3].map((safeFrom) => steps({ safeFrom })),
  }, {
    name: "safe-too-far",
    belief: "a cell had to be more than 5 from the mine",
    ...steps({ safeFrom: 6 }),
  }, {
    name: "needs-cover",
    belief: "only cover made a cell safe, however far away it is",
    ...steps({ safeFrom: Infinity }),
  }],
  "The distance is |dx| + |dy|, whatever lies between.": [{
    name: "distance-on-foot",
    belief: "the distance to safety were counted on foot",
    ...steps({ safeDistance: "walk" }),
    witness: "4 3 1\n3 1\n3 4\n...\n.*@\n..*\n.*.\n",
  }],
  "Under this reading the distance is counted on foot, on the old map.": [{
    name: "distance-by-coordinates",
    belief: "the distance to safety were |dx| + |dy|",
    ...steps({ safeDistance: "coordinate" }),
  }],
  "The distance counts rows and columns together, as steps do.": [{
    name: "straight-line-distance",
    belief: "the distance to safety were measured in a straight line",
    ...steps({ distance: Math.hypot }),
  }, {
    name: "king-distance",
    belief: "the distance to safety were the greater of |dx| and |dy|",
    ...steps({ distance: (dx, dy) => Math.max(Math.abs(dx), Math.abs(dy)) }),
  }],
  [COVER]: [{
    name: "no-cover",
    belief: "only distance made a cell safe, and never a wall",
    ...steps({ covers: () => false }),
  }, {
    name: "cover-only-in-line",
    belief: "a wall gave cover only if it is exactly in line",
    forms: [
      steps({ meets: (_, __, dx, dy) => dx === 0 || dy === 0 }),
      steps({ meets: (x, y, dx, dy) => x * dy === y * dx }),
    ],
  }, {
    name: "any-wall-between-covers",
    belief: "any wall in the rectangle between mine and player gave cover",
    ...steps({ meets: () => true }),
  }, {
    name: "rubble-gives-cover",
    belief: "a wall that the blast destroys still gave cover",
    ...steps({ covers: () => true }),
  }],
  "Either is enough: a distance of 5, or cover.": [{
    name: "needs-distance-and-cover",
    belief: "a safe cell had to be both far away and behind a wall",
    options: { safeFrom: Infinity },
    ...exploding(({ from: { cell, mine = cell }, level }) =>
      manhattan(level, cell, mine) < SAFE_DISTANCE && "it is too near"
    ),
  }],
  "It is enough that the line touches a surviving wall's corner.": [{
    name: "corner-gives-no-cover",
    belief: "touching a wall's corner gave no cover",
    ...steps({ cornerCover: false }),
  }],
  "Under this reading the line must pass through a surviving wall.": [{
    name: "corner-gives-cover",
    belief: "touching a wall's corner gave cover",
    ...steps({ cornerCover: true }),
  }],
  "The mine may be exploded only from a safe cell.": [{
    name: "safe-anywhere",
    belief: "the mine could be exploded without going to a safe cell",
    forms: [
      exploding(({ from }) =>
        from.stage === "planted" && { ...from, stage: "revisited" }
      ),
      steps({ safeFrom: 1 }),
    ],
  }, {
    name: "no-safe-cell-needed",
    belief: "a mine with no safe cell could be exploded on the spot",
    ...exploding((move) =>
      move.from.stage === "planted" && move.from.cell === move.from.mine &&
      nearestSafe(move).length === 0 && { ...move.from, stage: "revisited" }
    ),
  }],
  "The blast destroys the walls in the mine's four neighbours.": [{
    name: "blasts-eight",
    belief: "the blast destroyed the diagonal neighbours too",
    forms: [
      steps({
        blast: eightWalls,
        covers: (dx, dy) => Math.max(Math.abs(dx), Math.abs(dy)) > 1,
      }),
      steps({ blast: eightWalls }),
    ],
  }, {
    name: "blasts-two",
    belief: "the blast went only along a row, or only along a column",
    forms: [[[0, -1], [0, 1]], [[-1, 0], [1, 0]]].map((offsets) =>
      steps({
        blast: (level, mine) => wallsAt(level, mine, offsets),
        covers: (dx, dy) => !offsets.some(([y, x]) => x === dx && y === dy),
      })
    ),
  }],
  "There is one mine: each site is tried on the original map.": [{
    name: "blasts-accumulate",
    belief: "walls blasted for one site were still gone when it tries the next",
    ...steps({
      blast: (level, mine) =>
        level.marks.filter((site) => site <= mine)
          .flatMap((site) => blastedWalls(level, site)),
    }),
  }],
  [RETURN]: [{
    name: "same-way-back",
    belief: "the way back to the mine were as long as the way out",
    ...hidingAt(2),
    witness: "4 3 1\n1 4\n3 3\n...\n..*\n.*.\n.@*\n",
  }, {
    name: "way-back-is-free",
    belief: "the way back to the mine did not count",
    ...hidingAt(1),
  }, {
    name: "hiding-is-free",
    belief: "the walk to safety and back did not count",
    ...hidingAt(0),
  }, {
    name: "no-return",
    belief: "the player could go straight from the safe cell to B",
    ...exploding(({ next }) =>
      typeof next !== "string" && { ...next, stage: "revisited" }
    ),
  }, {
    name: "way-out-on-the-new-map",
    belief: "the walls were gone before the player walks to safety",
    ...playingMoves<MineState>((move) =>
      move.from.stage === "planted" && DIRECTIONS.includes(move.letter) &&
      stepThrough(move)
    ),
  }, {
    name: "way-there-on-the-new-map",
    belief: "the walls were gone before the player walks to the site",
    // The move S chooses the next site, whose walls are gone on the way to it.
    moves: "UDLRPXS",
    rules: (usual, level) => ({
      cost: (from, letter, to) =>
        letter === "S" ? 0 : usual.cost(from, letter, to),
      move(from, letter) {
        const { cell, stage, mine } = from;
        if (letter === "S") {
          const next = level.marks[level.marks.indexOf(mine!) + 1];
          const may = stage === "carried" && cell === level.start && next >= 0;
          return may ? { cell, stage, mine: next } : "no site can be chosen";
        }
        if (stage !== "carried" || mine === undefined) {
          return usual.move(from, letter);
        }
        if (letter !== "P") {
          return stepThrough({ usual, level, from, letter, route: [] });
        }
        return cell === mine ? usual.move(from, letter) : "it is another site";
      },
      won: (sapper) =>
        usual.won(sapper) &&
        (sapper.stage !== "carried" || sapper.mine === undefined),
    }),
  }],
  "The best safe cell has the least sum of the way out and the way back.": [{
    name: "nearest-safe-cell",
    belief: "the safe cell that is nearest on the way out were always the best",
    // Of several, it takes the first that it meets, or the first in reading order.
    forms: [true, false].map((firstMet) =>
      playingMoves<MineState, number>((move, refuges) => {
        const { cell, stage, mine } = move.from;
        if (move.letter !== "X" || stage !== "planted") return false;
        if (!refuges.has(mine)) {
          const ties = nearestSafe(move);
          refuges.set(mine, firstMet ? ties[0] : Math.min(...ties));
        }
        return refuges.get(mine) !== cell && "a safe cell is nearer";
      })
    ),
    witness: "7 3 1\n3 1\n3 7\n...\n...\n...\n**.\n.@.\n***\n...\n",
  }],
  "Planting and exploding cost nothing.": [{
    name: "mine-costs-a-move",
    belief: "planting or exploding the mine cost a move",
    forms: [1, 0].map((planting) => ({
      rules: () => ({ cost: (_, letter) => letter === "P" ? planting : 1 }),
    })),
  }],
  [CHOICE]: [{
    name: "last-resort",
    belief: "the mine were only for when B cannot be reached without it",
    ...onlyAt((level) => onFoot(level).includes(level.goal) ? [] : level.marks),
  }, {
    name: "must-use-the-mine",
    belief: "the mine had to be used",
    rules: (usual) => ({
      won: (sapper) => usual.won(sapper) && sapper.stage !== "carried",
    }),
  }, {
    name: "never-uses-the-mine",
    belief: "there were no mine",
    moves: DIRECTIONS,
  }, {
    name: "one-site-only",
    belief: "only one of the sites were worth trying",
    forms: [
      onlyAt(({ marks }) => marks.slice(0, 1)),
      onlyAt(({ marks }) => marks.slice(-1)),
      onlyAt((level) =>
        onFoot(level).filter((cell) => level.marks.includes(cell)).slice(0, 1)
      ),
    ],
  }, {
    name: "last-site-skipped",
    belief: "the map's last site were not worth trying",
    ...onlyAt(({ marks }) => marks.slice(0, -1)),
  }],
  "A map may have 10 sites.": [{
    name: "few-sites",
    belief: "a map had at most {limit} sites",
    limit: {
      range: [1, 10],
      usual: 9,
      at: (most) => onlyAt(({ marks }) => marks.slice(0, most)),
    },
    witness: "1 13 10\n1 1\n13 1\n@@@@@@@@@.@*.\n",
  }],
  "A and B may be on sites, and the mine may be planted there.": [{
    name: "no-site-at-an-end",
    belief: "A and B could not be mine sites",
    ...onlyAt(({ marks, start, goal }) =>
      marks.filter((cell) => cell !== start && cell !== goal)
    ),
  }],
  "The mine may be planted only on a site, @.": [{
    name: "plants-anywhere",
    belief: "the mine could be planted on any floor cell",
    map: ({ cells }) => ({
      marks: [...cells.keys()].filter((cell) => cells[cell] !== WALL),
    }),
  }],
  "A and B are given column first, from 1.": [{
    name: "row-first",
    belief: "A and B were given row first",
    map(level) {
      const [start, goal] = [level.start, level.goal].map((cell) => {
        const { x, y } = level.point(cell);
        return level.offset(0, x - 1, y - 1);
      });
      const onFloor = [start, goal]
        .every((cell) => cell >= 0 && level.cells[cell] !== WALL);
      return onFloor ? { start, goal } : undefined;
    },
  }],
});
