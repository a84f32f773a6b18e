// `deno task pictures` redraws the docs' pictures.
import {
  curling,
  dating,
  type Level,
  mineLabyrinth,
  neverEnd,
  parseCases,
  parseLevel,
  type Puzzle,
  swipeBo,
} from "fewest";
import { compare } from "fewest/analysis";
import { toComparison, toSvg } from "fewest/render";
import { STOCK } from "../render/art.ts";
import { card, legendBlock } from "../render/figure.ts";
import { typedBoard } from "../render/scene.ts";
import { Tileset } from "../render/tiles.ts";
import bloxorz from "../examples/bloxorz.ts";
import halloween from "../examples/halloween.ts";
import holedox from "../examples/holedox.ts";
import keyTask from "../examples/key_task.ts";
import rescue from "../examples/rescue.ts";
import ricochet from "../examples/ricochet.ts";
import rushHour from "../examples/rush_hour.ts";
import sokoban from "../examples/sokoban.ts";

const PATH_ONLY = { layers: false };

const maze = parseLevel(
  swipeBo,
  `
  #################
  ##....U....K...D#
  #..........#U.#.#
  #...............#
  #E...#S.......U.#
  #.#......L.K....#
  #################
`,
);

function sampleOf(puzzle: Puzzle): Level {
  return parseCases(puzzle, puzzle.about!.example!)[0];
}

function stockTiles(): string {
  const tiles = new Tileset(typedBoard(maze));
  const entries = Object.keys(STOCK)
    .filter((name) => !["rubble", "failure", "safe"].includes(name))
    .map((name) => ({ name, icon: tiles.at(name, [0, 0], 1.2) }));
  const legend = legendBlock(entries, 620);
  const blocks = [{ markup: tiles.definitions(), height: 6 }, legend];
  return card(blocks, { width: 620, description: "The stock tiles" });
}

/** Each picture's SVG, by file name. */
export const pictures: Readonly<Record<string, string>> = {
  "tiles.svg": stockTiles(),
  "key_task.svg": toSvg(sampleOf(keyTask), PATH_ONLY),
  "bloxorz.svg": toSvg(sampleOf(bloxorz), PATH_ONLY),
  "rescue.svg": toSvg(sampleOf(rescue)),
  "sokoban.svg": toSvg(sampleOf(sokoban), PATH_ONLY),
  "rush_hour.svg": toSvg(sampleOf(rushHour)),
  "halloween.svg": toSvg(sampleOf(halloween)),
  "holedox.svg": toSvg(sampleOf(holedox)),
  "ricochet.svg": toSvg(sampleOf(ricochet)),
  "searches.svg": toComparison(compare(
    parseLevel(dating, [
      ".............",
      ".............",
      "......#####..",
      "......#####..",
      "...Y....###G.",
      "........###..",
      "........####.",
      ".........###.",
      ".............",
    ], { period: 2 }),
    { searches: ["bfs", "astar", "greedy", "bidirectional"] },
  )),
  "overview.svg": toSvg(maze),
  "swipe-bo.svg": toSvg(
    parseLevel(
      swipeBo,
      `
    ######
    #....#
    ....K#
    SEK.##
    .#####
  `,
    ),
    { split: true },
  ),
  "never-end.svg": toSvg(
    parseLevel(
      neverEnd,
      `
    #######E##
    #.#......#
    #...#.#..#
    #|...#.#.#
    ##......##
    #...#...##
    ##########
  `,
    ),
    { split: true },
  ),
  "curling.svg": toSvg(parseLevel(
    curling,
    `
    0 0 0 1 1 1 1 0 1
    1 0 0 1 0 1 0 0 1
    0 0 0 0 1 0 0 0 0
    0 1 2 0 0 0 0 1 0
    0 0 1 0 0 0 0 0 0
    0 1 0 0 0 3 1 0 0
    1 1 0 0 0 1 0 1 0
  `,
  )),
  "dating.svg": toSvg(
    parseLevel(
      dating,
      `
    Y.#.#.##
    ......#.
    ...#.#.G
    .#...##.
  `,
      { period: 3 },
    ),
    { split: true },
  ),
  "mine-labyrinth.svg": toSvg(
    parseLevel(
      mineLabyrinth,
      `
    ***.**.
    ...***.
    **...@*
    ...****
    .******
  `,
      { start: { x: 1, y: 5 }, goal: { x: 7, y: 1 } },
    ),
    { split: true },
  ),
};

if (import.meta.main) {
  for (const [name, svg] of Object.entries(pictures)) {
    Deno.writeTextFileSync(
      new URL(`../docs/pictures/${name}`, import.meta.url),
      svg,
    );
  }
}
