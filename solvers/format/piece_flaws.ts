// Holds a map to what its puzzle declares of its pieces and walls, and names what is broken.
import { neighbours } from "../engine/grid.ts";
import { alphabetOf, fieldOf, nameOf } from "../engine/legend.ts";
import { DIRECTIONS, placeName } from "../engine/level.ts";
import {
  charactersOf,
  countOf,
  declaredKinds,
  homesOf,
  homeTileOf,
  type Kind,
  locate,
  outlineOf,
  piecesOf,
  sharesHomes,
} from "../engine/pieces.ts";
import { count, describe, quote } from "../engine/text.ts";
import type { Flaw, Level, LevelPiece } from "../engine/types.ts";

/** The first thing that is wrong with each kind of piece. */
export function pieceFlaws(level: Level): Flaw[] {
  // Characters cannot overlap, but coordinates can.
  const taken = new Set<number>();
  return declaredKinds(level.puzzle).flatMap((kind) => {
    const stray = coordinateFlaw(level, kind, taken);
    if (stray) return stray;
    const pieces = piecesOf(level, kind);
    return labelFlaw(level, kind) ??
      pieces.flatMap((piece) => shapeFlaw(level, kind, piece) ?? [])[0] ??
      countFlaw(level, kind, pieces) ?? homeFlaw(level, kind, pieces) ?? [];
  });
}

/** A piece as a message names it, such as `the car "B"`. */
function pieceName(level: Level, kind: Kind, rank: number): string {
  const label = kind.shape === "pair"
    ? kind.characters[rank]
    : kind.shape !== "chain" && kind.labels[rank];
  return `the ${nameOf(level.puzzle.format, kind.tile)}` +
    (label ? ` ${quote(label)}` : "");
}

function coordinateFlaw(
  level: Level,
  kind: Kind,
  taken: Set<number>,
): Flaw | undefined {
  const { format } = level.puzzle;
  const given = kind.characters
    ? []
    : locate(level, kind.tile, kind.part, true);
  const homes = new Set<number>();
  for (const [rank, cells] of [...given, ...homesOf(level, kind)]) {
    const isPiece = given[rank]?.[1] === cells;
    const name = isPiece
      ? pieceName(level, kind, rank)
      : `the ${nameOf(format, homeTileOf(kind)!)}`;
    for (const cell of cells) {
      if (!Number.isInteger(cell) || !level.cells[cell]) {
        const reason = `${name} is on ${describe(cell)}, which is no cell`;
        return { cell: -1, reason };
      }
      const other = format.legend[level.at(cell)] === "wall"
        ? `a ${nameOf(format, "wall")}`
        : (isPiece ? taken : homes).has(cell) && "a cell that is taken already";
      (isPiece ? taken : homes).add(cell);
      if (!other) continue;
      return {
        cell,
        reason: `${name} is on ${other}, at ${placeName(level, cell)}`,
      };
    }
  }
}

/** Each character stands once, and none is skipped where they are counted from the first. */
function labelFlaw(level: Level, kind: Kind): Flaw | undefined {
  const { tile, shape, characters, field, hasLead } = kind;
  if (!kind.isLabelled) return;
  const found = locate(level, tile, "", true);
  const name = (rank: number): string =>
    `${nameOf(level.puzzle.format, tile)} ${
      quote(kind.labels[rank] ?? characters[rank])
    }`;
  for (const [index, [rank, cells]] of found.entries()) {
    if (cells.length > 1 && (shape === "cell" || shape === "chain")) {
      return { cell: cells[1], reason: `the ${name(rank)} stands twice` };
    }
    if (
      rank > index && (field || shape === "chain" || hasLead && index === 0)
    ) {
      const reason = `the map has the ${name(rank)}, but no ${name(index)}`;
      return { cell: cells[0], reason };
    }
  }
}

function shapeFlaw(
  level: Level,
  kind: Kind,
  { rank, cells }: LevelPiece,
): Flaw | undefined {
  const fault = (cell: number | undefined, trouble: string): Flaw | undefined =>
    cell === undefined
      ? cell
      : { cell, reason: `${pieceName(level, kind, rank)} ${trouble}` };
  if (kind.shape === "pair" && cells.length !== 2) {
    return fault(
      cells[2] ?? cells[0],
      `stands ${count(cells.length, "time")}; it must come in a pair`,
    );
  }
  if (kind.shape === "chain") {
    const gap = cells.findIndex((cell, i) =>
      i > 0 && !neighbours(level, cell).includes(cells[i - 1])
    );
    return fault(
      cells[gap],
      `is broken: part ${gap + 1} is not beside part ${gap}`,
    );
  }
  if (kind.shape !== "rigid") return;
  const inside = new Set(cells);
  const [, apart] = regionsOf(level, cells, (_, to) => inside.has(to));
  // A listed shape may be in several parts.
  if (!kind.outlines) return fault(apart?.[0], "is in two parts");
  const size = Math.max(...kind.outlines.map(({ length }) => length));
  if (cells.length <= size && kind.outlines.includes(outlineOf(level, cells))) {
    return;
  }
  return fault(
    apart?.[0] ?? cells[0],
    apart
      ? "is in two parts"
      : `must have one of the shapes ${
        kind.outlines.join(" ")
      }, where / begins a row`,
  );
}

function countFlaw(
  level: Level,
  kind: Kind,
  pieces: readonly LevelPiece[],
): Flaw | undefined {
  const { format } = level.puzzle;
  const { least, most, field, shape } = kind;
  const [found, name] = [countOf(kind, pieces), nameOf(format, kind.tile)];
  const has = found === 0
    ? `the map has no ${name}`
    : shape === "chain"
    ? `the ${name} has ${count(found, "part")}`
    : `the map has ${found} of the piece "${name}"`;
  if (field && found !== level.settings[field]) {
    const { symbol } = fieldOf(format, field);
    return {
      cell: -1,
      reason: `${has}, but ${symbol} is ${level.settings[field]}`,
    };
  }
  if (field || found >= least && found <= most) return;
  const limit = found < least ? `it needs ${least}` : `the limit is ${most}`;
  return { cell: pieces[most]?.cell ?? -1, reason: `${has}; ${limit}` };
}

function homeFlaw(
  level: Level,
  kind: Kind,
  pieces: readonly LevelPiece[],
): Flaw | undefined {
  const { puzzle, puzzle: { format } } = level;
  const [tile, homes] = [homeTileOf(kind), homesOf(level, kind)];
  const lost = !tile && (kind.home ?? kind.goal) &&
    pieces.slice(0, kind.hasLead ? 1 : undefined).find(({ home }) =>
      !level.cells[home]
    );
  if (lost) {
    const reason = `${pieceName(level, kind, lost.rank)} must go to ${
      describe(lost.home)
    }, which is no cell of the map`;
    return { cell: lost.cell, reason };
  }
  if (
    tile && homes.length === 0 && !alphabetOf(format).tiles.includes(tile) &&
    format.read && tile !== "goal"
  ) {
    return {
      cell: -1,
      reason: `the level's data has no ${
        quote(tile)
      }, which pieces.${kind.part} names`,
    };
  }
  if (!tile || kind.hasLead && homes.length > 0) return;
  const name = (rank: number): string => {
    const character = charactersOf(puzzle, tile)[rank];
    return nameOf(format, tile) + (character ? ` ${quote(character)}` : "");
  };
  const homeless = pieces.find(({ home }) => home < 0);
  const [rank, spare] =
    homes.find(([, cells]) =>
      cells.length > 1 || !pieces.some(({ home }) => home === cells[0])
    ) ?? [];
  if (!homeless && !spare) return;
  const reason = sharesHomes(puzzle, kind)
    ? `the map has ${pieces.length} of "${nameOf(format, kind.tile)}" but ` +
      `${homes.length} of "${nameOf(format, tile)}"; it needs as many of each`
    : homeless
    ? `${pieceName(level, kind, homeless.rank)} has no ${name(homeless.rank)}`
    : `the ${name(rank!)} ${
      spare!.length > 1 ? "stands twice" : "is for no piece"
    }`;
  return { cell: homeless?.cell ?? spare!.at(-1)!, reason };
}

/** Walls between cells that only one of the two cells has. */
export function wallFlaws(level: Level): Flaw[] {
  return [...level.cells.keys()].flatMap((cell) =>
    [...DIRECTIONS].flatMap((way, index) => {
      const other = level.step(cell, way);
      const isHalf = other >= 0 && level.hasWall(cell, way) &&
        !level.hasWall(other, DIRECTIONS[index ^ 1]);
      if (!isHalf) return [];
      const reason = `this cell has a wall that the cell beside it, at ${
        placeName(level, other)
      }, lacks`;
      return { cell, reason, isTyped: true };
    })
  );
}

/** The cells, parted into sets within which steps that `joins` allows lead everywhere. */
export function regionsOf(
  level: Level,
  cells: readonly number[],
  joins: (from: number, to: number, way: string) => boolean,
): number[][] {
  const seen = new Set<number>();
  return cells.flatMap((first) => {
    if (seen.size === seen.add(first).size) return [];
    const region = [first];
    for (const cell of region) {
      for (const way of DIRECTIONS) {
        const next = level.step(cell, way);
        if (next < 0 || seen.has(next) || !joins(cell, next, way)) continue;
        seen.add(next);
        region.push(next);
      }
    }
    return [region];
  });
}
