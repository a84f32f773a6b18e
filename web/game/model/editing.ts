// What the editor does to a draft: a level's data, rectangular but maybe invalid.
import { distance, type Spot } from "../../../render/board.ts";
import {
  alphabetOf,
  codeOf,
  type End,
  ENDS,
  nameOf,
} from "../../../solvers/engine/legend.ts";
import type {
  Flaw,
  Format,
  Level,
  LevelData,
  Puzzle,
} from "../../../solvers/engine/types.ts";
import { checkShape } from "../../../solvers/format/level_data.ts";
import { isFlaw, MapSketch } from "../../../solvers/format/sketch.ts";

/** It paints one of its characters, or moves an end that the header holds. */
export interface Brush {
  readonly name: string;
  /** With several, each stroke draws a new piece in one that the map lacks. */
  readonly characters: string;
  readonly end?: End;
}

/** A tile that a map has at most this many of is moved, not multiplied. */
const FEW = 2;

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

function isValid(sketch: MapSketch): boolean {
  return !isFlaw(checked(sketch.puzzle, sketch.toData()));
}

/** What a character is called. */
export function cellName(format: Format, character: string): string {
  const tiles = format.legend[character]?.split(" on ");
  return tiles?.map((tile) => nameOf(format, tile)).join(" on ") ?? character;
}

/**
 * A brush for each character, and for the header's ends. The characters of a tile
 * in `bodies`, which only tell pieces of several cells apart, share one.
 */
export function brushesOf(
  format: Format,
  draft: LevelData,
  bodies: readonly string[] = [],
): Brush[] {
  const { legend } = format;
  const all = Object.keys(legend);
  const brushes = all.flatMap((character): Brush | [] => {
    const [tile, name] = [legend[character], cellName(format, character)];
    const alike = all.filter((other) => legend[other] === tile);
    const isBody = tile !== "floor" && bodies.includes(tile);
    if ((isBody || tile === "floor") && character !== alike[0]) return [];
    return { name, characters: isBody ? alike.join("") : character };
  });
  const ends = ENDS.filter((end) => draft[end])
    .map((end) => ({ name: nameOf(format, end), characters: "", end }));
  return [...brushes, ...ends];
}

/** The draft after one whole stroke, which passes over these cells. */
export function painted(
  puzzle: Puzzle,
  draft: LevelData,
  stroke: readonly number[],
  brush: Brush,
): LevelData {
  const sketch = MapSketch.from(puzzle, draft);
  const { cells } = sketch;
  const [first, last] = [stroke[0], stroke.at(-1)!];
  if (brush.end) {
    sketch[brush.end] = last;
    return sketch.toData();
  }
  const codes = [...new TextEncoder().encode(brush.characters)];
  // A stroke that begins on a piece adds to it.
  const code = codes.find((code) => code === cells[first]) ??
    codes.find((code) => !cells.includes(code)) ?? codes[0];
  const other = cells.indexOf(code);
  const isLonePiece = puzzle.pieces && other >= 0 &&
    other === cells.lastIndexOf(code);
  const swapped = isLonePiece && MapSketch.of(sketch).swap(other, last);
  for (const cell of stroke) paintCell(sketch, cell, code);
  // So a numbered tile changes places, and does not stand twice.
  return (swapped && !isValid(sketch) && isValid(swapped) ? swapped : sketch)
    .toData();
}

function paintCell(sketch: MapSketch, cell: number, code: number): void {
  const { cells, alphabet, puzzle } = sketch;
  cells[cell] = code;
  const away = (other: number): number => distance(sketch, cell, other);
  for (const { tile, most, holds } of alphabet.quotas) {
    if (!tile || most > FEW || !holds[code]) continue;
    const found: number[] = [];
    cells.forEach((code, other) => holds[code] && found.push(other));
    for (const other of found.sort((a, b) => away(a) - away(b)).slice(most)) {
      const rest = alphabet.stacks[cells[other]].filter((layer) =>
        layer !== tile
      );
      const left = codeOf(puzzle.format, rest.join(" on ") || "floor");
      if (left >= 0) cells[other] = left;
    }
  }
}

/** The draft with a piece moved, if it fits there. What was there takes its place. */
export function shifted(
  puzzle: Puzzle,
  draft: LevelData,
  piece: readonly number[],
  [right, down]: Spot,
): LevelData | undefined {
  const sketch = MapSketch.from(puzzle, draft);
  const level = sketch.unchecked();
  const wasValid = isValid(sketch);
  if (piece.some((cell) => level.offset(cell, down, right) < 0)) return;
  const step = down * sketch.cols + right;
  for (const cell of step > 0 ? piece.toReversed() : piece) {
    sketch.swap(cell, cell + step);
  }
  return !wasValid || isValid(sketch) ? sketch.toData() : undefined;
}

/** An empty room of the draft's size, with only what every map must have. */
export function cleared(puzzle: Puzzle, draft: LevelData): LevelData {
  const full = MapSketch.from(puzzle, draft);
  const { wall, quotas } = alphabetOf(puzzle.format);
  const isFramed = wall >= 0 && (puzzle.format.walled || full.isFramed);
  const isRequired = (code: number): boolean =>
    quotas.some(({ least, holds }) => least > 0 && holds[code]);
  /** Without the cells of one code or, with none, of any. */
  const without = (old: MapSketch, only?: number): MapSketch => {
    const sketch = MapSketch.of(old);
    old.cells.forEach((code, cell) => {
      if (code !== (only ?? code) || isRequired(code)) return;
      const isWall = isFramed && old.isOnBorder(cell);
      sketch.cells[cell] = isWall ? wall : old.alphabet.blank;
    });
    return sketch;
  };
  const empty = without(full);
  if (isValid(empty) || !isValid(full)) return empty.toData();
  // The puzzle's `flaws` ask for more, such as the red car.
  return [...new Set(full.cells)].reduce((kept, code) => {
    const less = without(kept, code);
    return isValid(less) ? less : kept;
  }, full).toData();
}

/** The cells on a straight line between two, so that a fast drag has no gaps. */
export function cellsBetween(cols: number, from: number, to: number): number[] {
  const [x, y] = [from % cols, Math.floor(from / cols)];
  const [right, down] = [to % cols - x, Math.floor(to / cols) - y];
  const length = Math.max(Math.abs(right), Math.abs(down));
  const at = (from: number, way: number, i: number): number =>
    from + Math.round(way * (i + 1) / length);
  return Array.from(
    { length },
    (_, i) => at(y, down, i) * cols + at(x, right, i),
  );
}
