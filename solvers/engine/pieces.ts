// A puzzle's pieces, from its declaration: their kinds, and where a map or a state has
// them. None of this runs the rules, so it serves a map that is not valid too.
import { alphabetOf, fieldOf } from "./legend.ts";
import { groupBy } from "./text.ts";
import type { Level, LevelPiece, PieceKind, Puzzle, Tile } from "./types.ts";
import { cached } from "./workspace.ts";

/** A kind of piece, with its defaults filled in. */
export interface Kind extends Omit<PieceKind, "shape" | "count" | "labels"> {
  /** The part of a state that holds it. One of `format.pairs` is in none. */
  readonly part: string;
  readonly shape: "cell" | "rigid" | "chain" | "pair";
  /** The only shapes that a rigid piece may have, if they were listed. */
  readonly outlines?: readonly string[];
  /** Whether only its tile was named, so that maps are held to nothing. */
  readonly isLoose: boolean;
  /** The legend's characters for it. With none, it is given by coordinates. */
  readonly characters: string;
  /** Whether each character is one piece, or one link of a chain. */
  readonly isLabelled: boolean;
  readonly labels: ArrayLike<string>;
  /** How many pieces or links a map may have, and the header field that says. */
  readonly least: number;
  readonly most: number;
  readonly field?: string;
  /** Whether its first piece is the one that must get somewhere. */
  readonly hasLead: boolean;
  /** The tile of its homes or of its goal, unless they are not on the map or in data. */
  readonly homeTile?: Tile;
  /** Whether any of its pieces may end on any of its homes. */
  readonly sharesHomes: boolean;
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Every kind that `pieces` and `format.pairs` name. A function of a state names none. */
export const kindsOf = cached((puzzle: Puzzle): readonly Kind[] => [
  ...Object.entries(puzzle.pieces ?? {})
    .map(([part, given]) => kindOf(puzzle, part, given)),
  ...(puzzle.format.pairs ?? []).map((tile): Kind => ({
    ...kindOf(puzzle, "", { tile, shape: "rigid", count: [0, Infinity] }),
    shape: "pair",
  })),
]);

/** The kinds that maps are held to, and that are placed and removed whole. */
export function declaredKinds(puzzle: Puzzle): Kind[] {
  return kindsOf(puzzle).filter(({ isLoose }) => !isLoose);
}

function kindOf(puzzle: Puzzle, part: string, given: Tile | PieceKind): Kind {
  const isLoose = typeof given === "string";
  const declared = isLoose ? { tile: given } : given;
  const { tile, shape = "cell", count, labels, home, goal, exit } = declared;
  const characters = charactersOf(puzzle, tile);
  const isLabelled = !isLoose &&
    (characters.length > 1 || characters !== "" && shape !== "cell");
  const field = typeof count === "string" ? count : undefined;
  const [least, most] = field
    ? fieldOf(puzzle.format, field).limits
    : count as readonly number[] ?? puzzle.format.counts?.[tile] ??
      [1, Infinity];
  // Pieces that are given by coordinates have no characters to go by.
  const unlabelled = characters || isLoose ? "" : LETTERS;
  const homes = typeof home === "string" && charactersOf(puzzle, home).length;
  return {
    ...declared,
    part,
    shape: typeof shape === "string" ? shape : "rigid",
    outlines: typeof shape === "string" ? undefined : shape,
    isLoose,
    characters,
    isLabelled,
    labels: labels ?? (isLabelled && characters[1] ? characters : unlabelled),
    least,
    most: Math.min(most, isLabelled ? characters.length : Infinity),
    field,
    hasLead: goal !== undefined || exit !== undefined,
    homeTile: [home, goal].find((place) => typeof place === "string"),
    sharesHomes: homes === 1 || homes === 0 && declared.alike === true,
  };
}

/** The characters that are just this tile, in the legend's order. */
export function charactersOf({ format }: Puzzle, tile: Tile): string {
  const { legend } = format;
  return Object.keys(legend).filter((cell) => legend[cell] === tile).join("");
}

/**
 * The cells of each of some things, with its rank. On the map each character is one
 * thing if they are labelled, and else each cell is. Otherwise they are in the level's
 * data, under the key.
 */
export function locate(
  level: Level,
  tile: Tile,
  key: string,
  isLabelled: boolean,
): [rank: number, cells: number[]][] {
  const isOnMap = alphabetOf(level.puzzle.format).tiles.includes(tile);
  if (!isOnMap || !isLabelled) {
    const isEnd = tile === "goal" && !isOnMap && level.goal >= 0;
    const items = isOnMap || isEnd
      ? level.cellsOf(tile)
      : [Object.hasOwn(level.data, key) ? level.data[key] : []].flat();
    return items.map((item, rank) => [rank, [item].flat() as number[]]);
  }
  const characters = charactersOf(level.puzzle, tile);
  const rankOf = (cell: number): number =>
    Math.max(0, characters.indexOf(level.at(cell)));
  return [...groupBy(level.cellsOf(tile), rankOf)].sort(([a], [b]) => a - b);
}

/** Where a level has a kind's homes, each with the rank of the piece that it is for. */
export function homesOf(level: Level, kind: Kind): [number, number[]][] {
  const tile = kind.homeTile;
  if (!tile) return [];
  return locate(level, tile, tile, charactersOf(level.puzzle, tile).length > 1);
}

/** A kind's pieces where the level has them, in the order that a state keeps them. */
export function piecesOf(level: Level, kind: Kind): LevelPiece[] {
  const { tile, part, shape, isLabelled, home, goal, exit, sharesHomes } = kind;
  let found = locate(level, tile, part, isLabelled);
  if (shape === "chain" && found.length > 0) {
    found = [[0, found.flatMap(([, cells]) => cells)]];
  }
  const homes = homesOf(level, kind);
  const homeOf = (rank: number, cells: number[], index: number): number => {
    if (typeof home === "function") return home(level, rank);
    if (kind.hasLead && rank > 0) return -1;
    if (typeof goal === "function") return goal(level);
    if (exit) return atEdge(level, cells, exit);
    const own = sharesHomes ? homes[index] : homes.find(([of]) => of === rank);
    return own?.[1][0] ?? -1;
  };
  const pieces = found.map(([rank, cells], index): LevelPiece => ({
    rank,
    label: shape === "chain" ? "" : kind.labels[rank] ?? "",
    cell: cells[0],
    cells,
    home: homeOf(rank, cells, index),
  }));
  if (!kind.alike) return pieces;
  return [...groupBy(pieces, (one) => typeOf(level, kind, one)).values()]
    .flat();
}

/** The same for pieces that may change places: alike ones of one shape, but for the lead. */
export function typeOf(level: Level, kind: Kind, piece: LevelPiece): string {
  if (!kind.alike || kind.hasLead && piece.rank === 0) return `${piece.rank}`;
  return kind.shape === "rigid" ? outlineOf(level, piece.cells) : "";
}

/** Where a piece's first cell is once it has slid as far as the map goes. */
function atEdge(level: Level, cells: number[], way: string): number {
  const next = cells.map((cell) => level.step(cell, way));
  return next.includes(-1) ? cells[0] : atEdge(level, next, way);
}

/** A shape as it is declared: its rows, such as `##/#.` for a corner. */
export function outlineOf(level: Level, cells: readonly number[]): string {
  const span = (values: number[]): number[] => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return Array.from({ length: most - least + 1 }, (_, i) => least + i);
  };
  const cols = span(cells.map((cell) => cell % level.cols));
  const line = (row: number): string[] =>
    cols.map((col) => cells.includes(row * level.cols + col) ? "#" : ".");
  const rows = span(cells.map((cell) => Math.floor(cell / level.cols)));
  return rows.map((row) => line(row).join("")).join("/");
}

/** What a kind's `count` counts: its pieces, or a chain's links. */
export function countOf({ shape }: Kind, all: readonly LevelPiece[]): number {
  return shape === "chain" ? all[0]?.cells.length ?? 0 : all.length;
}

/** What it takes to put a piece on a map. A home of -1 is none. */
export type Placement = Pick<LevelPiece, "rank" | "cells" | "home">;

/** A chain's links, each of which has a character of its own. */
export function linksOf({ cells }: Placement): Placement[] {
  return cells.map((cell, rank) => ({ rank, cells: [cell], home: -1 }));
}

/**
 * The level's pieces of a kind, moved to where a state's part has them. A rigid piece
 * that the part gives by its first cell keeps the shape that it began with.
 */
export function piecesAt(
  { shape }: Kind,
  first: readonly LevelPiece[],
  value: unknown,
): LevelPiece[] {
  const items = shape === "chain" ? [value] : [value ?? []].flat();
  return (items as (number | number[])[]).map((item, index) => {
    const piece = first[index] ?? { rank: index, label: "", home: -1 };
    const cells = Array.isArray(item)
      ? item
      : shape === "rigid" && item >= 0 && piece.cells
      ? piece.cells.map((cell) => cell + item - piece.cell)
      : [item];
    return { ...piece, cell: cells[0], cells };
  });
}
