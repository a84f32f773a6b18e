// Puts whole pieces on a map at random, as their declaration allows.
import { neighbours } from "../engine/grid.ts";
import {
  countOf,
  declaredKinds,
  type Kind,
  piecesAt,
  piecesOf,
} from "../engine/pieces.ts";
import type { Random } from "../engine/random.ts";
import { StateSpace } from "../engine/space.ts";
import type { Job, Level, Sketch } from "../engine/types.ts";
import { type Placement, withPieces } from "../format/placing.ts";
import { MapSketch } from "../format/sketch.ts";

const TRIES = 12;
const LARGEST_RIGID = 4;
const LONGEST_SCRAMBLE = 80;

/** The name of the knob for a kind's number. Pairs have none. */
export function knobOf({ field, part }: Kind): string {
  return field ?? part;
}

/** Says whether a cell is bare floor, with nothing put there by coordinates either. */
export function bareCells(level: Level): (cell: number) => boolean {
  const taken = new Set([level.start, level.goal]);
  for (const kind of declaredKinds(level.puzzle)) {
    for (const { cells, home } of piecesOf(level, kind)) {
      for (const cell of [...cells, kind.exit ? -1 : home]) taken.add(cell);
    }
  }
  const { legend } = level.puzzle.format;
  // With no floor in the legend, an empty sketch holds -1 as a byte.
  return (cell) =>
    !taken.has(cell) &&
    (legend[level.at(cell)] === "floor" || level.cells[cell] === 255);
}

/** The cells of a new piece of so many, if it is a chain. Some may not be bare. */
function randomCells(
  level: Level,
  { shape, outlines }: Kind,
  length: number,
  isBare: (cell: number) => boolean,
  random: Random,
): number[] {
  const cells = [random.below(level.cells.length)];
  if (shape === "pair") return [...cells, random.below(level.cells.length)];
  if (outlines) {
    return random.pick(outlines).split("/").flatMap((row, down) =>
      [...row].flatMap((mark, right) =>
        mark === "#" ? level.offset(cells[0], down, right) : []
      )
    );
  }
  const size = shape === "rigid" ? random.between(1, LARGEST_RIGID) : length;
  while (cells.length < size && cells.at(-1)! >= 0) {
    const from = shape === "chain" ? cells.at(-1)! : random.pick(cells);
    const ways = neighbours(level, from)
      .filter((cell) => isBare(cell) && !cells.includes(cell));
    cells.push(random.pick(ways) ?? -1);
  }
  return shape === "chain" ? cells : cells.sort((a, b) => a - b);
}

/** The sketch with up to so many more pieces of a kind, or with a chain so long. */
export function withMore(
  sketch: MapSketch,
  kind: Kind,
  amount: number,
  random: Random,
): MapSketch | undefined {
  const level = sketch.unchecked();
  const isChain = kind.shape === "chain";
  const pieces: Placement[] = isChain ? [] : piecesOf(level, kind);
  const total = Math.min(kind.most, isChain ? 1 : pieces.length + amount);
  const [wasBare, taken] = [bareCells(level), new Set<number>()];
  const isBare = (cell: number): boolean => wasBare(cell) && !taken.has(cell);
  const length = isChain ? amount : 1;
  const hadLead = kind.hasLead && pieces.length > 0;
  for (let i = 0; i < TRIES * amount && pieces.length < total; i++) {
    let rank = 0;
    while (pieces.some((piece) => piece.rank === rank)) rank++;
    const cells = randomCells(level, kind, length, isBare, random);
    const hasHome = kind.homeTile && (rank === 0 || !kind.hasLead);
    const home = hasHome ? [random.below(level.cells.length)] : [];
    const all = [...cells, ...home];
    if (!all.every(isBare) || new Set(all).size < all.length) continue;
    for (const cell of all) taken.add(cell);
    pieces.push({ rank, cells, home: home[0] ?? -1 });
  }
  return withPieces(sketch, kind, pieces, hadLead);
}

/**
 * Pieces whose homes are fixed begin there, and are moved about by the rules: few other
 * ways to place them could be solved in time. Now and then two change places.
 */
function scrambled(
  sketch: MapSketch,
  kind: Kind,
  amount: number,
  random: Random,
): MapSketch | undefined {
  const home = kind.home as (level: Level, rank: number) => number;
  const level = sketch.unchecked();
  const homes = Array.from({ length: amount }, (_, rank) => home(level, rank));
  if (amount > 1 && random.chance(0.1)) homes.splice(0, 2, homes[1], homes[0]);
  const atHome = homes.map((cell, rank) => ({ rank, cells: [cell], home: -1 }));
  const solved = withPieces(sketch, kind, atHome);
  return solved &&
    played(solved, kind, random.between(1, LONGEST_SCRAMBLE), random);
}

/** The sketch with a kind's pieces where so many random moves leave them, if it is valid. */
export function played(
  sketch: MapSketch,
  kind: Kind,
  moves: number,
  random: Random,
): MapSketch | undefined {
  const level = sketch.toLevel();
  if (!level) return;
  const space = new StateSpace(level);
  let state = space.start;
  for (let left = moves; left > 0; left--) {
    state = random.pick(space.moves(state))?.state ?? state;
  }
  const pieces = piecesAt(kind, piecesOf(level, kind), state[kind.part]);
  return withPieces(sketch, kind, pieces);
}

export function isScrambled({ home, shape }: Kind): boolean {
  return typeof home === "function" && shape === "cell";
}

/** Places these kinds, each in any number that fits. False if one would not go on. */
export function placePieces(
  { sketch, random, knobs }: Job,
  kinds: readonly Kind[] = [],
): boolean {
  return kinds.every((kind) => {
    const { least, most } = kind;
    const before = MapSketch.of(sketch);
    const isBare = bareCells(before.unchecked());
    const room = [...sketch.cells.keys()].filter(isBare).length;
    // With no limit, a search could not cope with all that there is room for.
    const isLimited = most < Infinity;
    const top = isLimited ? Math.min(most, room >> 1) : 1 + Math.sqrt(room) / 2;
    const asked = knobs[knobOf(kind)];
    const draw = (): number =>
      random.between(least, Math.max(least, Math.floor(top)));
    // Pieces meet more often where there are many, so a limit is approached.
    const amount = asked ?? Math.max(draw(), isLimited ? draw() : 0);
    const place = isScrambled(kind) ? scrambled : withMore;
    const placed = place(before, kind, amount, random);
    if (!placed) return false;
    copyInto(sketch, placed);
    const found = countOf(kind, piecesOf(placed.unchecked(), kind));
    return found >= least && found === (asked ?? found);
  });
}

/** Makes a family's sketch a copy of a map of its size. */
export function copyInto(sketch: Sketch, map: Level | Sketch): void {
  sketch.cells.set(map.cells);
  Object.assign(sketch, { start: map.start, goal: map.goal, data: map.data });
}
