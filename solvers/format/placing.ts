// Edits that take a piece whole: with all its cells, its home, and the header's count.
import {
  charactersOf,
  declaredKinds,
  type Kind,
  linksOf,
  piecesOf,
  type Placement,
} from "../engine/pieces.ts";
import { type StandingPiece, StateSpace } from "../engine/space.ts";
import type { Level, LevelPiece, Sketch, Tile } from "../engine/types.ts";
import { MapSketch } from "./sketch.ts";

export type { Placement };

/**
 * A copy of the map with these as all its pieces of a kind, or nothing if the legend cannot
 * show one where it is. Unless it `keepsHomes`, the homes are these pieces' too.
 */
export function withPieces(
  old: Level | Sketch,
  kind: Kind,
  given: readonly Placement[],
  keepsHomes = kind.hasLead,
): MapSketch | undefined {
  const sketch = MapSketch.of(old);
  const { tile, part, shape, characters } = kind;
  // Where the header counts the pieces, they take the first labels.
  const isRenamed = kind.field && typeof kind.home !== "function";
  const pieces = given.toSorted((a, b) => a.rank - b.rank)
    .map((piece, index) => isRenamed ? { ...piece, rank: index } : piece);
  /** Lays each list of cells in the character of its rank, or else keeps it as data. */
  const lay = (tile: Tile, key: string, things: Placement[]): boolean => {
    const characters = charactersOf(sketch.puzzle, tile);
    if (characters === "") {
      const items = things.map(({ cells }) =>
        key === part && shape === "rigid" ? [...cells] : cells[0]
      );
      // The header may give the goal's coordinates.
      if (tile === "goal") sketch.place("goal", items[0] as number);
      else sketch.data = { ...sketch.data, [key]: items };
      return true;
    }
    return things.every(({ rank, cells }) =>
      cells.every((cell) =>
        sketch.stack(cell, characters[rank] ?? characters[0])
      )
    );
  };
  const homeTile = keepsHomes ? undefined : kind.homeTile;
  for (const cell of sketch.cells.keys()) {
    if (characters) sketch.lift(cell, tile);
    if (homeTile) sketch.lift(cell, homeTile);
  }
  const homes = pieces.filter(({ home }) => home >= 0)
    .map((piece) => ({ ...piece, cells: [piece.home] }));
  const bodies = shape === "chain" ? pieces.flatMap(linksOf) : pieces;
  const fits = (!homeTile || lay(homeTile, homeTile, homes)) &&
    lay(tile, part, bodies);
  return fits ? sketch : undefined;
}

/** A piece as it stands on a map, with the edits that keep it whole. */
export interface WholePiece {
  /** It has none if only a function of a state says where the piece is. */
  readonly kind?: Kind;
  readonly tile: Tile;
  readonly label: string;
  readonly cells: readonly number[];
  /** The ways to do without it. A chain loses its tail, and a lead cannot go. */
  removals(): Removal[];
  /** The map with it so far away, if it fits there. */
  shifted(down: number, right: number): MapSketch | undefined;
}

/** A map without something, and the cells that it was on. It need not be valid. */
export interface Removal {
  readonly cells: readonly number[];
  readonly sketch: MapSketch;
}

/** Which of several homes goes with a piece is tried for this many. */
const MOST_HOMES_TRIED = 8;

/** A level's pieces. Those that a function gives need the rules, and so a valid level. */
export function wholePieces(level: Level): WholePiece[] {
  const declared = declaredKinds(level.puzzle).flatMap((kind) =>
    piecesOf(level, kind).map((piece, _, all) => whole(level, kind, piece, all))
  );
  if (typeof level.puzzle.pieces !== "function") return declared;
  const space = new StateSpace(level);
  const isShown = (cell: number): boolean =>
    level.puzzle.format.legend[level.at(cell)] !== "floor";
  const listed = space.piecesIn(space.start)
    .filter(({ cells }) => cells.every(isShown));
  return [...declared, ...listed.map((piece) => wholeListed(level, piece))];
}

function whole(
  level: Level,
  kind: Kind,
  piece: LevelPiece,
  all: readonly LevelPiece[],
): WholePiece {
  const { cells, home, rank } = piece;
  const others = all.filter((other) => other !== piece);
  const without = (cells: readonly number[], left: Placement[]): Removal[] => {
    const sketch = withPieces(level, kind, left);
    return sketch ? [{ cells, sketch }] : [];
  };
  const removals = (): Removal[] => {
    if (kind.shape === "chain") {
      return without(cells.slice(-1), [{
        ...piece,
        cells: cells.slice(0, -1),
      }]);
    }
    if (kind.hasLead && rank === 0) return [];
    const givers = kind.sharesHomes ? others : [];
    return [piece, ...givers.slice(0, MOST_HOMES_TRIED)]
      .map((giver) => others.map((it) => it === giver ? { ...it, home } : it))
      .flatMap((left) => without(cells, left));
  };
  const shifted: WholePiece["shifted"] = (down, right) => {
    const moved = cells.map((cell) => level.offset(cell, down, right));
    if (moved.includes(-1)) return;
    return withPieces(level, kind, [...others, { ...piece, cells: moved }]);
  };
  return { ...piece, kind, tile: kind.tile, removals, shifted };
}

/** A piece that `pieces` lists for the start, and that the map shows. */
function wholeListed(level: Level, piece: StandingPiece): WholePiece {
  const { tile, label = "", cells } = piece;
  const removals = (): Removal[] => {
    const sketch = MapSketch.of(level);
    for (const cell of cells) sketch.cells[cell] = sketch.alphabet.blank;
    return [{ cells, sketch }];
  };
  const shifted: WholePiece["shifted"] = (down, right) => {
    if (cells.some((cell) => level.offset(cell, down, right) < 0)) return;
    const step = down * level.cols + right;
    // What was there takes its place.
    return cells.toSorted((a, b) => (b - a) * step)
      .reduce((map, cell) => map.swap(cell, cell + step), MapSketch.of(level));
  };
  return { tile, label, cells, removals, shifted };
}

/** The walls that lie between two cells, each as the earlier cell and its side. */
export function innerWalls(level: Level): [cell: number, way: string][] {
  if (!level.puzzle.format.walls) return [];
  return [...level.cells.keys()].flatMap((cell) =>
    ["D", "R"]
      .filter((way) => level.hasWall(cell, way) && level.step(cell, way) >= 0)
      .map((way): [number, string] => [cell, way])
  );
}
