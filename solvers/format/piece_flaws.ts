// Holds a map to what its puzzle declares of its pieces and walls, and names what is broken.
import { neighbours } from "../engine/grid.ts";
import { alphabetOf, fieldOf, nameOf } from "../engine/legend.ts";
import { DIRECTIONS, placeName } from "../engine/level.ts";
import {
  charactersOf,
  countOf,
  declaredKinds,
  homesOf,
  type Kind,
  locate,
  outlineOf,
  piecesOf,
} from "../engine/pieces.ts";
import { count, describe, quote } from "../engine/text.ts";
import type { Flaw, Level, LevelPiece } from "../engine/types.ts";

/** The first thing that is wrong with each kind of piece. */
export function pieceFlaws(level: Level): Flaw[] {
  // Characters cannot overlap, but coordinates can.
  const taken = new Set<number>();
  return declaredKinds(level.puzzle).flatMap((kind) => {
    const [first = []] = kindFlaws(level, kind, taken);
    return first;
  });
}

/** Each test counts on those before it, so only the first flaw may be asked for. */
function* kindFlaws(level: Level, kind: Kind, taken: Set<number>): Flaws {
  const { format } = level.puzzle;
  const given = kind.characters
    ? []
    : locate(level, kind.tile, kind.part, true);
  for (const [rank, cells] of given) {
    yield* placeFlaws(level, pieceName(level, kind, rank), cells, taken);
  }
  const homes = homesOf(level, kind).flatMap(([, cells]) => cells);
  yield* placeFlaws(level, `the ${nameOf(format, kind.homeTile!)}`, homes);
  const pieces = piecesOf(level, kind);
  if (kind.isLabelled) yield* labelFlaws(level, kind);
  for (const { rank, cells } of pieces) {
    for (const { cell, reason } of shapeFlaws(level, kind, cells)) {
      yield { cell, reason: `${pieceName(level, kind, rank)} ${reason}` };
    }
  }
  yield* countFlaws(level, kind, pieces);
  yield* homeFlaws(level, kind, pieces);
}

type Flaws = Generator<Flaw, void>;

/** A piece as a message names it, such as `the car "B"`. */
function pieceName(level: Level, kind: Kind, rank: number): string {
  const label = kind.shape === "pair"
    ? kind.characters[rank]
    : kind.shape !== "chain" && kind.labels[rank];
  return `the ${nameOf(level.puzzle.format, kind.tile)}` +
    (label ? ` ${quote(label)}` : "");
}

/** What coordinates give must be on the map, and on no wall or cell that is taken. */
function* placeFlaws(
  level: Level,
  name: string,
  cells: readonly number[],
  taken = new Set<number>(),
): Flaws {
  const { format } = level.puzzle;
  for (const cell of cells) {
    if (!Number.isInteger(cell) || !level.cells[cell]) {
      const reason = `${name} is on ${describe(cell)}, which is no cell`;
      yield { cell: -1, reason };
    }
    const other = format.legend[level.at(cell)] === "wall"
      ? `a ${nameOf(format, "wall")}`
      : taken.has(cell) && "a cell that is taken already";
    taken.add(cell);
    const place = placeName(level, cell);
    if (other) yield { cell, reason: `${name} is on ${other}, at ${place}` };
  }
}

/** Each character stands once, and none is skipped where they are counted from the first. */
function* labelFlaws(level: Level, kind: Kind): Flaws {
  const { tile, shape, characters, labels, field, hasLead } = kind;
  const noun = nameOf(level.puzzle.format, tile);
  const name = (rank: number): string =>
    `${noun} ${quote(labels[rank] ?? characters[rank])}`;
  const found = locate(level, tile, "", true);
  for (const [index, [rank, cells]] of found.entries()) {
    if (cells.length > 1 && (shape === "cell" || shape === "chain")) {
      yield { cell: cells[1], reason: `the ${name(rank)} stands twice` };
    }
    const isNeeded = field || shape === "chain" || hasLead && index === 0;
    const reason = `the map has the ${name(rank)}, but no ${name(index)}`;
    if (rank > index && isNeeded) yield { cell: cells[0], reason };
  }
}

/** Their reasons are to follow the piece's name. */
function* shapeFlaws(
  level: Level,
  kind: Kind,
  cells: readonly number[],
): Flaws {
  const { shape, outlines } = kind;
  if (shape === "pair" && cells.length !== 2) {
    const times = count(cells.length, "time");
    const reason = `stands ${times}; it must come in a pair`;
    yield { cell: cells[2] ?? cells[0], reason };
  }
  for (let i = 1; shape === "chain" && i < cells.length; i++) {
    if (neighbours(level, cells[i]).includes(cells[i - 1])) continue;
    const reason = `is broken: part ${i + 1} is not beside part ${i}`;
    yield { cell: cells[i], reason };
  }
  if (shape !== "rigid" || cells.length === 0) return;
  // A listed shape may be in several parts.
  const mayFit = outlines?.some(({ length }) => length >= cells.length);
  if (mayFit && outlines!.includes(outlineOf(level, cells))) return;
  const [, apart] = regionsOf(level, cells);
  if (apart) yield { cell: apart[0], reason: "is in two parts" };
  if (!outlines) return;
  const shapes = outlines.join(" ");
  const reason = `must have one of the shapes ${shapes}, where / begins a row`;
  yield { cell: cells[0], reason };
}

function* countFlaws(level: Level, kind: Kind, pieces: LevelPiece[]): Flaws {
  const { settings, puzzle: { format } } = level;
  const { least, most, field, shape } = kind;
  const [found, name] = [countOf(kind, pieces), nameOf(format, kind.tile)];
  const has = found === 0
    ? `the map has no ${name}`
    : shape === "chain"
    ? `the ${name} has ${count(found, "part")}`
    : `the map has ${found} of the piece "${name}"`;
  if (field && found !== settings[field]) {
    const { symbol } = fieldOf(format, field);
    yield { cell: -1, reason: `${has}, but ${symbol} is ${settings[field]}` };
  }
  if (field || found >= least && found <= most) return;
  const limit = found < least ? `it needs ${least}` : `the limit is ${most}`;
  yield { cell: pieces[most]?.cell ?? -1, reason: `${has}; ${limit}` };
}

function* homeFlaws(level: Level, kind: Kind, pieces: LevelPiece[]): Flaws {
  const { puzzle, puzzle: { format } } = level;
  const [tile, homes] = [kind.homeTile, homesOf(level, kind)];
  if (!tile) {
    const sent = kind.home ? pieces : pieces.slice(0, kind.goal ? 1 : 0);
    for (const { rank, cell, home } of sent) {
      const reason = `${pieceName(level, kind, rank)} must go to ` +
        `${describe(home)}, which is no cell of the map`;
      if (!level.cells[home]) yield { cell, reason };
    }
    return;
  }
  const isInData = format.read && tile !== "goal" &&
    !alphabetOf(format).tiles.includes(tile);
  if (isInData && homes.length === 0) {
    const key = `${quote(tile)}, which pieces.${kind.part} names`;
    yield { cell: -1, reason: `the level's data has no ${key}` };
  }
  if (kind.hasLead && homes.length > 0) return;
  const name = (rank: number): string => {
    const character = charactersOf(puzzle, tile)[rank];
    return nameOf(format, tile) + (character ? ` ${quote(character)}` : "");
  };
  const uneven = kind.sharesHomes &&
    `the map has ${pieces.length} of "${nameOf(format, kind.tile)}" but ` +
      `${homes.length} of "${nameOf(format, tile)}"; it needs as many of each`;
  for (const { rank, cell } of pieces.filter(({ home }) => home < 0)) {
    const reason = `${pieceName(level, kind, rank)} has no ${name(rank)}`;
    yield { cell, reason: uneven || reason };
  }
  for (const [rank, cells] of homes) {
    const isTwice = cells.length > 1;
    if (!isTwice && pieces.some(({ home }) => home === cells[0])) continue;
    const trouble = isTwice ? "stands twice" : "is for no piece";
    const reason = uneven || `the ${name(rank)} ${trouble}`;
    yield { cell: cells.at(-1)!, reason };
  }
}

/** Walls between cells that only one of the two cells has. */
export function wallFlaws(level: Level): Flaw[] {
  return [...level.cells.keys()].flatMap((cell) =>
    [...DIRECTIONS].flatMap((way, index) => {
      const other = level.step(cell, way);
      const isHalf = other >= 0 && level.hasWall(cell, way) &&
        !level.hasWall(other, DIRECTIONS[index ^ 1]);
      if (!isHalf) return [];
      const beside = `the cell beside it, at ${placeName(level, other)}`;
      const reason = `this cell has a wall that ${beside}, lacks`;
      return { cell, reason, isTyped: true };
    })
  );
}

/** The cells, parted into sets that steps join up. A wall between cells may bar a step. */
export function regionsOf(
  level: Level,
  cells: readonly number[],
  mindsWalls = false,
): number[][] {
  const left = new Set(cells);
  return cells.flatMap((first) => {
    if (!left.delete(first)) return [];
    const region = [first];
    for (const cell of region) {
      for (const way of DIRECTIONS) {
        const next = level.step(cell, way);
        if (mindsWalls && level.hasWall(cell, way)) continue;
        if (left.delete(next)) region.push(next);
      }
    }
    return [region];
  });
}
