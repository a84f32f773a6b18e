// `deno task pictures` redraws the docs' pictures.
import { dating, levelFrom, parseCases, parseLevel, puzzles } from "fewest";
import { compare } from "fewest/analysis";
import { toComparison, toSvg } from "fewest/render";
import { exampleNamed, loadPuzzle } from "../cli/module.ts";
import packs from "../data/starter_packs.json" with { type: "json" };
import { STOCK } from "../render/art.ts";
import { card, legendBlock } from "../render/figure.ts";
import { typedBoard } from "../render/scene.ts";
import { Tileset } from "../render/tiles.ts";

/** The examples whose first case is drawn, with only its path or with its search too. */
const PATH_ONLY = ["key_task", "bloxorz", "sokoban"];
const SEARCHED = ["rescue", "rush_hour", "halloween", "holedox", "ricochet"];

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
for (const name of [...PATH_ONLY, ...SEARCHED]) {
  const { puzzle } = await loadPuzzle(exampleNamed(name)!);
  const [level] = parseCases(puzzle, puzzle.about!.example!);
  const svg = toSvg(level, SEARCHED.includes(name) ? {} : { layers: false });
  pictures[`${name}.svg`] = svg;
}

if (import.meta.main) {
  const folder = new URL("../docs/pictures/", import.meta.url);
  for (const [name, svg] of Object.entries(pictures)) {
    Deno.writeTextFileSync(new URL(name, folder), svg);
  }
}
