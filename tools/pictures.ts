// `deno task pictures` redraws the docs' pictures.
import {
  dating,
  levelFrom,
  parseCases,
  parseLevel,
  type Puzzle,
  puzzles,
} from "fewest";
import { compare } from "fewest/analysis";
import { toComparison, toSvg } from "fewest/render";
import packs from "../data/starter_packs.json" with { type: "json" };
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

/** The examples whose first case is drawn, with only its path or with its search too. */
const PATH_ONLY: Puzzle[] = [keyTask, bloxorz, sokoban];
const SEARCHED: Puzzle[] = [rescue, rushHour, halloween, holedox, ricochet];

const DETOUR = `
  .............
  .............
  ......#####..
  ......#####..
  ...Y....###G.
  ........###..
  ........####.
  .........###.
  .............`;

const detour = parseLevel(dating, DETOUR, { period: 2 });

function stockTiles(): string {
  const tiles = new Tileset(typedBoard(detour));
  const entries = Object.keys(STOCK)
    .filter((name) => !["rubble", "failure", "safe"].includes(name))
    .map((name) => ({ name, icon: tiles.at(name, [0, 0], 1.2) }));
  const legend = legendBlock(entries, 620);
  const blocks = [{ markup: tiles.definitions(), height: 6 }, legend];
  return card("The stock tiles", 620, blocks);
}

/** Each picture's SVG, by file name. */
export const pictures: Record<string, string> = {
  "tiles.svg": stockTiles(),
  "searches.svg": toComparison(
    compare(detour, { searches: ["bfs", "astar", "greedy", "bidirectional"] }),
  ),
};
for (const puzzle of puzzles) {
  const { name } = puzzle;
  // From the starter pack. Dating's earlier levels would each need many panels.
  const [pack] = Reflect.get(packs, name);
  const level = levelFrom(puzzle, pack[name === "dating" ? 6 : 3]);
  pictures[`${name}.svg`] = toSvg(level, { split: name !== "curling" });
}
for (const puzzle of [...PATH_ONLY, ...SEARCHED]) {
  const [level] = parseCases(puzzle, puzzle.about!.example!);
  const svg = toSvg(level, SEARCHED.includes(puzzle) ? {} : { layers: false });
  pictures[`${puzzle.name.replace("-", "_")}.svg`] = svg;
}

if (import.meta.main) {
  const folder = new URL("../docs/pictures/", import.meta.url);
  for (const [name, svg] of Object.entries(pictures)) {
    Deno.writeTextFileSync(new URL(name, folder), svg);
  }
}
