// The engine's tables and search, held still so that a lesson can measure them.
import { definePuzzle, type Level, levelData, levelFrom } from "fewest/jupyter";
import { figure } from "../../render/figure.ts";
import { boardOf, frameOf } from "../../render/scene.ts";
import { Bounds } from "../../solvers/engine/bounds.ts";
import { Search } from "../../solvers/engine/search.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import { answerCheck, caught, prose, right, wrong } from "./lesson.ts";

type Easier = Level["puzzle"]["easier"];
/** `layers` counts the stored states by their moves from the start. */
type Measures = { search: Search; tables: Bounds; layers: number[] };

/** Searches with the tables of `easier`, grown `size` times first and never after. */
export function measure(level: Level, easier?: Easier, size = 1): Measures {
  const puzzle = definePuzzle({ ...level.puzzle, easier });
  const space = new StateSpace(levelFrom(puzzle, levelData(level)));
  const tables = new Bounds(space);
  // A table that outlasts the engine's patience is tried again, with more.
  while (easier && size > 0 && tables.due < Infinity) {
    if (tables.grow(2 ** 28)) size--;
  }
  tables.due = Infinity;
  const search = new Search(space, { tables });
  const layers: number[] = [];
  search.run();
  // A win has a node too, but no cost.
  for (let node = 0, left = search.size; left > 0; node++) {
    const cost = Number(search.costOf(node));
    if (cost === Infinity) continue;
    layers[cost] = (layers[cost] ?? 0) + 1;
    left--;
  }
  return { search, tables, layers };
}

/** An SVG of the map with a number on each cell, unless it is negative or infinite. */
export function heatMap(
  level: Level,
  title: string,
  valueAt: (cell: number) => number,
): string {
  const space = new StateSpace(level);
  const values = Float64Array.from(level.cells, (_, cell) => valueAt(cell))
    .map((value) => Number.isFinite(value) ? value : -1);
  const frame = frameOf(space, space.start);
  return figure(boardOf(space), [title], [{ frame, values }]);
}

/** The check of an easier puzzle, which must keep its promise within two limits. */
export function easierPuzzle(
  level: Level,
  easier: Easier & ((level: Level) => unknown),
  most: Record<"states" | "bytes", number>,
): Promise<void> {
  const check = answerCheck(() => {
    const { search: { size }, tables: { bytes } } = measure(level, easier);
    const found = prose`States: ${size}. Bytes of tables: ${bytes}.`;
    if (bytes > most.bytes) return wrong(`${found} The tables are too large.`);
    if (size > most.states) return wrong(`${found} The bound is too weak.`);
    return right(found);
  });
  // An unanswered function gives nothing.
  return check(caught(() => easier(level)));
}
