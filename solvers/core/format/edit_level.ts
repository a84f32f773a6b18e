import type { Level, Point } from "../level.ts";
import { checkSpelling } from "../options.ts";
import { quote } from "../words.ts";
import { alphabetOf } from "./alphabet.ts";
import { shapeRefusal } from "./assemble.ts";
import { type End, ENDS } from "./census.ts";
import { codeOf, type Format, layersOf } from "./format.ts";
import { type LevelData, levelData, levelFrom } from "./level_data.ts";

/** What `editLevel` can change. Points refer to the map after resizing. */
export interface LevelChanges {
  /** The new height of each floor. Rows come and go at the bottom. */
  readonly rows?: number;
  /** The new width. Columns come and go at the right. */
  readonly cols?: number;
  /** Characters of the legend, and where to put each. */
  readonly paint?: readonly (Point & { readonly cell: string })[];
  /** Where to move the start. */
  readonly start?: Point;
  /** Where to move the goal. */
  readonly goal?: Point;
  /** The settings that change. */
  readonly settings?: LevelData["settings"];
  /** The parts of the level's `data` that change. */
  readonly data?: LevelData["data"];
}

const CHANGES = ["rows", "cols", "paint", "start", "goal", "settings", "data"];

/**
 * A changed copy of a level. A map with a closed border keeps it when resized.
 * Throws an `InputError` if the result is no level, and a `RangeError` for a
 * size or a point that cannot be.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { editLevel, parseLevel, swipeBo } from "fewest";
 *
 * const edited = editLevel(parseLevel(swipeBo, "S.E"), {
 *   rows: 2,
 *   paint: [{ x: 2, y: 1, cell: "#" }],
 *   start: { x: 1, y: 2 },
 * });
 * assertEquals(edited.toRows(), [".#E", "S.."]);
 * ```
 */
export function editLevel<Options>(
  level: Level<Options>,
  changes: LevelChanges,
): Level<Options>;
export function editLevel(level: Level, changes: LevelChanges): Level {
  const { puzzle } = level;
  checkSpelling("editLevel", changes, CHANGES);
  const unknown = Object.keys(changes).find((key) => !CHANGES.includes(key));
  if (unknown) {
    const known = CHANGES.join(", ");
    throw new TypeError(`editLevel takes ${known}; not ${quote(unknown)}`);
  }
  const old = levelData(level);
  const grid = resized(level, changes);
  for (const { cell, ...point } of changes.paint ?? []) {
    if (cell?.length !== 1) throw new TypeError("a cell is one character");
    rowAt(grid, point)[point.x - 1] = cell;
  }
  const ends: Partial<Record<End, Point>> = {};
  for (const end of ENDS) {
    const point = changes[end];
    if (!point) continue;
    if (alphabetOf(puzzle.format)[end] < 0) ends[end] = point;
    else moveEnd(puzzle.format, grid, end, point);
  }
  return levelFrom(puzzle, {
    ...old,
    ...ends,
    rows: grid.map((row) => row.join("")),
    settings: { ...old.settings, ...changes.settings },
    data: { ...old.data, ...changes.data },
  });
}

function rowAt(grid: string[][], { x, y }: Point): string[] {
  if (grid[y - 1]?.[x - 1]) return grid[y - 1];
  throw new RangeError(`(${x}, ${y}) is outside the map`);
}

function resized(level: Level, changes: LevelChanges): string[][] {
  const { floors, puzzle: { format } } = level;
  const height = level.rows / floors;
  const { rows = height, cols = level.cols } = changes;
  const refusal = Number.isInteger(rows) && Number.isInteger(cols)
    ? shapeRefusal(format, rows * floors, cols, floors)
    : "rows and cols must be whole numbers";
  if (refusal) throw new RangeError(refusal);
  const { floor, wall } = alphabetOf(format);
  const closed = hasClosedBorder(level);
  const sourceOf = (at: number, size: number, old: number): number =>
    closed && at === size - 1 ? old - 1 : at < old - Number(closed) ? at : -1;
  const cellAt = (row: number, col: number): string => {
    const [storey, y] = [Math.floor(row / rows), row % rows];
    const fromRow = sourceOf(y, rows, height);
    const fromCol = sourceOf(col, cols, level.cols);
    if (fromRow >= 0 && fromCol >= 0) {
      return level.at((storey * height + fromRow) * level.cols + fromCol);
    }
    const outer = y === 0 || y === rows - 1 || col === 0 || col === cols - 1;
    return String.fromCharCode(closed && outer || floor < 0 ? wall : floor);
  };
  return Array.from(
    { length: rows * floors },
    (_, row) => Array.from({ length: cols }, (_, col) => cellAt(row, col)),
  );
}

function hasClosedBorder(level: Level): boolean {
  const { wall } = alphabetOf(level.puzzle.format);
  return level.cells.every((code, cell) =>
    code === wall || level.is(cell, "goal") ||
    level.offset(cell, -1, -1) >= 0 && level.offset(cell, 1, 1) >= 0
  );
}

/** Lifts the end off its first cell and stacks it on another, if the legend can. */
function moveEnd(format: Format, grid: string[][], end: End, to: Point): void {
  const alphabet = alphabetOf(format);
  const layersIn = (cell: string): readonly string[] =>
    layersOf(format)[cell.charCodeAt(0)] ?? [];
  const cellOf = (stacks: string[][], otherwise: number): string => {
    const code = codeOf(format, ...stacks.map((tiles) => tiles.join(" on ")));
    return String.fromCharCode(code >= 0 ? code : otherwise);
  };
  const holdsEnd = (cell: string): boolean => layersIn(cell).includes(end);
  const y = grid.findIndex((row) => row.some(holdsEnd));
  if (y >= 0) {
    const x = grid[y].findIndex(holdsEnd);
    const left = layersIn(grid[y][x]).filter((tile) => tile !== end);
    // An exit that leaves a wall's line must not leave a hole in it.
    const inWall = (cell?: string): boolean =>
      cell?.charCodeAt(0) === alphabet.wall;
    const outer = y === 0 || y === grid.length - 1
      ? inWall(grid[y][x - 1]) && inWall(grid[y][x + 1])
      : (x === 0 || x === grid[y].length - 1) &&
        inWall(grid[y - 1][x]) && inWall(grid[y + 1][x]);
    grid[y][x] = cellOf([left], outer ? alphabet.wall : alphabet.floor);
  }
  const row = rowAt(grid, to);
  const there = layersIn(row[to.x - 1]);
  row[to.x - 1] = cellOf([[end, ...there], [...there, end]], alphabet[end]);
}
