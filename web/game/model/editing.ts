// What the editor does to a draft: a level's data, rectangular but maybe invalid.
import {
  type Board,
  distance,
  type Frame,
  spotBetween,
  spotOf,
} from "../../../render/board.ts";
import { typedFrame } from "../../../render/pieces.ts";
import { boardOf, piecesFrame, typedBoard } from "../../../render/scene.ts";
import {
  alphabetOf,
  cellName,
  type End,
  ENDS,
  nameOf,
} from "../../../solvers/engine/legend.ts";
import { DIRECTIONS } from "../../../solvers/engine/level.ts";
import {
  charactersOf,
  declaredKinds,
  homesOf,
  type Kind,
  piecesOf,
} from "../../../solvers/engine/pieces.ts";
import { StateSpace } from "../../../solvers/engine/space.ts";
import { groupBy } from "../../../solvers/engine/text.ts";
import type {
  Flaw,
  Level,
  LevelData,
  Puzzle,
} from "../../../solvers/engine/types.ts";
import { checkShape } from "../../../solvers/format/level_data.ts";
import {
  type Placement,
  type WholePiece,
  wholePieces,
  withPieces,
} from "../../../solvers/format/placing.ts";
import {
  isFlaw,
  MapSketch,
  type Size,
} from "../../../solvers/format/sketch.ts";
import { asJudged } from "../../../solvers/generate/advice.ts";

/** It paints one of its characters, or else places what has no character. */
export interface Brush {
  readonly name: string;
  /** With several, each stroke draws a new piece in one that the map lacks. */
  readonly characters: string;
  /** What tells it from other brushes of its name. */
  readonly label?: string;
  /** An end that the header holds. */
  readonly end?: End;
  /** A kind of piece that it draws, or with `isHome` the home of one. */
  readonly kind?: Kind;
  readonly isHome?: boolean;
  /** For walls between cells, the side of the cell that a tap means. */
  readonly way?: string;
}

/** A tile that a map has at most this many of is moved, not multiplied. */
const FEW = 2;
/** Clearing tries so many cells one by one, since each try checks the whole map. */
const MOST_CLEARED_SINGLY = 500;

/** The draft's level, or else why it is none. A flaw in no one cell has -1. */
export function checked(puzzle: Puzzle, draft: LevelData): Level | Flaw {
  try {
    checkShape(puzzle, draft);
    const made = MapSketch.from(puzzle, draft).checked();
    if (!isFlaw(made)) return made;
    // A format places a flaw of the whole map at its first cell.
    return { cell: made.cell || -1, reason: made.reason };
  } catch (error) {
    return { cell: -1, reason: (error as Error).message };
  }
}

/** A level to draw or to write out, valid or not. Run no rules on it. */
export function unchecked(puzzle: Puzzle, draft: LevelData): Level {
  return MapSketch.from(puzzle, draft).unchecked();
}

/** A draft as it is drawn. */
export type Look = { readonly board: Board; readonly frame: Frame };

/** Only a valid draft's rules can say what pieces it has, where those are a function. */
export function lookOf(puzzle: Puzzle, draft: LevelData): Look {
  const level = typeof puzzle.pieces === "function" && checked(puzzle, draft);
  try {
    const space = level && !isFlaw(level) && new StateSpace(level);
    if (space) {
      return { board: boardOf(space), frame: piecesFrame(space, space.start) };
    }
  } catch { /* The screens that run the rules say what is wrong with them. */ }
  const board = typedBoard(unchecked(puzzle, draft));
  return { board, frame: typedFrame(board) };
}

function isValid(sketch: MapSketch): boolean {
  return !isFlaw(checked(sketch.puzzle, sketch.toData()));
}

/** Whether it keeps the statement's guarantees, and its judge file reads back as it. */
export function isSound(sketch: MapSketch): boolean {
  return isValid(sketch) && !isFlaw(asJudged(sketch.unchecked()));
}

/** Declared pieces, and those that a function gives if the rules will run. */
function piecesOn(sketch: MapSketch): WholePiece[] {
  const isListed = typeof sketch.puzzle.pieces === "function";
  try {
    return isListed && !isValid(sketch) ? [] : wholePieces(sketch.unchecked());
  } catch {
    return [];
  }
}

/**
 * A brush for each character, and for all that has none. Characters that only tell
 * apart floors, walls between cells or pieces of several cells share one.
 */
export function brushesOf(puzzle: Puzzle, draft: LevelData): Brush[] {
  const { format, format: { legend } } = puzzle;
  const kinds = declaredKinds(puzzle).filter(({ part }) => part);
  const listed = piecesOn(MapSketch.from(puzzle, draft))
    .filter(({ kind, cells }) => !kind && cells.length > 1)
    .map(({ cells }) => legend[draft.rows.join("")[cells[0]]]);
  const brushes = Object.entries(legend).flatMap(
    ([character, tile]): Brush[] => {
      const name = cellName(format, character);
      const alike = charactersOf(puzzle, tile);
      const kind = kinds.find((kind) =>
        kind.tile === tile && kind.shape !== "cell"
      );
      const isBody = kind || listed.includes(tile);
      const isShared = isBody || tile === "floor" || format.walls;
      if (isShared && character !== alike[0]) return [];
      const label = alike.length > 1 && !isShared ? character : undefined;
      return [{ name, label, characters: isBody ? alike : character, kind }];
    },
  );
  const add = (tile: string, rest: Partial<Brush>): number =>
    brushes.push({ name: nameOf(format, tile), characters: "", ...rest });
  if (format.walls) add("wall", { way: "R" });
  for (const end of ENDS) if (draft[end]) add(end, { end });
  for (const kind of kinds) {
    const home = kind.homeTile ?? "goal";
    if (!kind.characters) add(kind.tile, { kind });
    if (home !== "goal" && !charactersOf(puzzle, home)) {
      add(home, { kind, isHome: true });
    }
  }
  return brushes;
}

/** The draft after one whole stroke, which passes over these cells. */
export function painted(
  puzzle: Puzzle,
  draft: LevelData,
  stroke: readonly number[],
  { characters, end, kind, isHome, way }: Brush,
): LevelData {
  let sketch = MapSketch.from(puzzle, draft);
  const [level, last] = [sketch.unchecked(), stroke.at(-1)!];
  if (end) sketch[end] = last;
  else if (way) toggleWalls(sketch, stroke, way);
  else if (kind && isHome) {
    // With no home missing, the newest one moves.
    const kept = kind.hasLead ? 0 : piecesOf(level, kind).length - 1;
    const homes = homesOf(level, kind).slice(0, kept).map(([, [cell]]) => cell);
    sketch.data = { ...sketch.data, [kind.homeTile!]: [...homes, last] };
  } else if (kind && (!characters || kind.shape === "chain")) {
    sketch = withPieces(sketch, kind, drawnOn(level, kind, stroke), true) ??
      sketch;
  } else sketch = withCharacter(sketch, stroke, characters);
  return sketch.toData();
}

/** A stroke builds or removes each wall that it crosses, and a tap the one at its side. */
function toggleWalls(
  sketch: MapSketch,
  stroke: readonly number[],
  side: string,
): void {
  const old = MapSketch.of(sketch).unchecked();
  stroke.forEach((cell, i) => {
    const way = stroke.length === 1
      ? side
      : [...DIRECTIONS].find((way) => old.step(cell, way) === stroke[i + 1]);
    if (way && (old.step(cell, way) >= 0 || !old.puzzle.format.walled)) {
      sketch.setWall(cell, way, !old.hasWall(cell, way));
    }
  });
}

/** A kind's pieces with one more, if there is room, or its chain drawn from the head. */
function drawnOn(
  level: Level,
  kind: Kind,
  stroke: readonly number[],
): Placement[] {
  const pieces = piecesOf(level, kind);
  if (kind.shape !== "chain") {
    const cells = kind.shape === "cell"
      ? stroke.slice(-1)
      : [...new Set(stroke)].sort((a, b) => a - b);
    const isTaken = pieces.some((piece) =>
      piece.cells.some((cell) => cells.includes(cell))
    );
    if (isTaken || pieces.length >= kind.most) return pieces;
    return [...pieces, { rank: pieces.length, cells, home: -1 }];
  }
  const old = pieces[0]?.cells ?? [];
  const cells = old.at(-1) === stroke[0] ? [...old] : [stroke[0]];
  for (const to of stroke) {
    // A diagonal step goes round its corner, and a step back takes a link off.
    const from = cells.at(-1)!;
    for (const cell of [from + to % level.cols - from % level.cols, to]) {
      const fits = distance(level, cells.at(-1)!, cell) === 1 &&
        !cells.includes(cell) &&
        level.cells[cell] !== alphabetOf(level.puzzle.format).wall;
      if (cell === cells.at(-2)) cells.pop();
      else if (fits && cells.length < kind.most) cells.push(cell);
    }
  }
  return [{ rank: 0, cells, home: -1 }];
}

function withCharacter(
  old: MapSketch,
  stroke: readonly number[],
  characters: string,
): MapSketch {
  const { cells, alphabet: { floor, wall } } = old;
  const codes = [...new TextEncoder().encode(characters)];
  // A stroke that begins on a piece adds to it.
  const code = codes.find((code) => code === cells[stroke[0]]) ??
    codes.find((code) => !cells.includes(code)) ?? codes[0];
  const [other, last] = [cells.indexOf(code), stroke.at(-1)!];
  const isSingle = isLabel(old, code);
  // So a numbered tile changes places, and does not stand twice.
  if (isSingle && other >= 0 && cells[last] !== wall) {
    return old.swap(other, last);
  }
  if (isSingle && other >= 0) cells[other] = old.alphabet.blank;
  const sketch = code === floor || code === wall ? erased(old, stroke) : old;
  for (const cell of new Set(isSingle ? [last] : stroke)) {
    paintCell(sketch, cell, code);
  }
  return sketch;
}

/** Whether a character names one piece of one cell, or the home of one. */
function isLabel(sketch: MapSketch, code: number): boolean {
  const { puzzle, cells, alphabet: { stacks } } = sketch;
  const tile = stacks[code].join(" on ");
  const isDeclared = declaredKinds(puzzle).some((kind) =>
    kind.tile === tile && kind.shape === "cell" || kind.homeTile === tile
  );
  return isDeclared
    ? charactersOf(puzzle, tile).length > 1
    : piecesOn(sketch).some(({ kind, label, cells: [first, second] }) =>
      !kind && label && second === undefined && cells[first] === code
    );
}

/** Without the whole of each piece that a stroke touches. A chain is cut short there. */
function erased(old: MapSketch, stroke: readonly number[]): MapSketch {
  const isHit = (cell: number): boolean => stroke.includes(cell);
  return declaredKinds(old.puzzle).reduce((sketch, kind) => {
    // Pieces that all have one character are painted as any cell is.
    if (!kind.part || kind.characters && !kind.isLabelled) return sketch;
    const pieces = piecesOf(sketch.unchecked(), kind);
    if (!pieces.some(({ cells }) => cells.some(isHit))) return sketch;
    const left = pieces.flatMap((piece) => {
      const cut = piece.cells.findIndex(isHit);
      if (cut < 0) return piece;
      return kind.shape === "chain"
        ? { ...piece, cells: piece.cells.slice(0, cut) }
        : [];
    });
    return withPieces(sketch, kind, left) ?? sketch;
  }, old);
}

function paintCell(sketch: MapSketch, cell: number, code: number): void {
  const { cells, alphabet: { quotas, stacks, floor, blank } } = sketch;
  // A box painted on a target keeps the target, and so does erasing the box.
  const [top, ...under] = stacks[cells[cell]] ?? [];
  const isThere = under.join() === stacks[code].join();
  if (under.length > 0 && !isThere) sketch.lift(cell, top);
  const isDone = code === floor ? under.length > 0 : isThere ||
    top !== "floor" && sketch.stack(cell, String.fromCharCode(code));
  if (!isDone) sketch.paint(cell, code);
  const away = (other: number): number => distance(sketch, cell, other);
  for (const { tile, most, holds } of quotas) {
    if (!tile || most > FEW || !holds[code]) continue;
    const found: number[] = [];
    cells.forEach((code, other) => holds[code] && found.push(other));
    for (const other of found.sort((a, b) => away(a) - away(b)).slice(most)) {
      sketch.lift(other, tile);
      // The legend may have no floor to leave.
      if (!stacks[cells[other]]) cells[other] = blank;
    }
  }
}

/** The draft with what is on one cell dragged to another, if it fits: a piece goes whole. */
export function dragged(
  puzzle: Puzzle,
  draft: LevelData,
  from: number,
  to: number,
): LevelData | undefined {
  const sketch = MapSketch.from(puzzle, draft);
  const wasValid = isValid(sketch);
  const piece = piecesOn(sketch).find(({ kind, cells }) =>
    kind?.shape !== "pair" && cells.includes(from)
  );
  const [[x, y], [toX, toY]] = [spotOf(sketch, from), spotOf(sketch, to)];
  return [
    piece?.shifted(toY - y, toX - x),
    // What is in the way of one cell takes its place.
    piece?.cells[1] === undefined ? sketch.swap(from, to) : undefined,
  ].find((moved) => moved && (!wasValid || isValid(moved)))?.toData();
}

/** The map at a new size. It gets a frame of wall if it is sound only with one. */
export function resized(sketch: MapSketch, size: Size): MapSketch {
  const maps = [sketch.isFramed, sketch.alphabet.wall >= 0]
    .map((isFramed) => sketch.resized(size, isFramed));
  return maps.find(isSound) ?? maps[0];
}

/** An empty room of the draft's size, with only what every map must have. */
export function cleared(puzzle: Puzzle, draft: LevelData): LevelData {
  const full = withFewestPieces(MapSketch.from(puzzle, draft));
  const { wall, blank, quotas } = full.alphabet;
  full.setWalls(() => false);
  const level = full.unchecked();
  const kept = new Set([
    ...piecesOn(full).flatMap(({ cells }) => cells),
    ...declaredKinds(puzzle).flatMap((kind) => homesOf(level, kind))
      .flatMap(([, cells]) => cells),
  ]);
  const spare = [...full.cells.keys()].filter((cell) =>
    !kept.has(cell) &&
    !quotas.some(({ least, holds }) => least > 0 && holds[full.cells[cell]])
  );
  const without = (
    old: MapSketch,
    cells: readonly number[],
    isFramed = puzzle.format.walled || full.isFramed,
  ): MapSketch => {
    const sketch = MapSketch.of(old);
    for (const cell of cells) {
      const isWall = isFramed && wall >= 0 && old.isOnBorder(cell);
      sketch.paint(cell, isWall ? wall : blank);
    }
    return sketch;
  };
  const rooms = [without(full, spare), without(full, spare, true)];
  const room = rooms.find(isSound) ?? (!isSound(full) && rooms[0]);
  if (room) return room.toData();
  // The statement asks for more, such as a wall in each square of four cells.
  const alike = groupBy(spare, (cell) => full.cells[cell]).values();
  const singles = spare.slice(0, MOST_CLEARED_SINGLY).map((cell) => [cell]);
  return [...alike, ...singles].reduce((kept, cells) => {
    const less = without(kept, cells);
    return isSound(less) ? less : kept;
  }, full).toData();
}

function withFewestPieces(sketch: MapSketch): MapSketch {
  for (const piece of piecesOn(sketch).reverse()) {
    const less = piece.removals().find(({ sketch }) => isValid(sketch));
    if (less) return withFewestPieces(less.sketch);
  }
  return sketch;
}

/** The cells on a straight line between two, so that a fast drag has no gaps. */
export function cellsBetween(cols: number, from: number, to: number): number[] {
  const [a, b] = [spotOf({ cols }, from), spotOf({ cols }, to)];
  const length = Math.max(Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1]));
  return Array.from({ length }, (_, i) => {
    const [x, y] = spotBetween(a, b, (i + 1) / length).map(Math.round);
    return y * cols + x;
  });
}
