// Which move an arrow, a tap or a drag means. It is found from what the puzzle's
// moves do, so a puzzle needs no code for it.
import {
  type Board,
  type PlacedPiece,
  type Spot,
  spotOf,
} from "../../../render/board.ts";
import {
  otherPieces,
  playerCells,
  shiftsBetween,
  type Way,
  wayOf,
} from "../../../render/pieces.ts";
import { boardOf, piecesFrame } from "../../../render/scene.ts";
import type { StateSpace } from "../../../solvers/engine/space.ts";
import { groupBy } from "../../../solvers/engine/text.ts";
import type { Puzzle, State } from "../../../solvers/engine/types.ts";

export type Direction = "up" | "down" | "left" | "right";

/** Each direction's step, its usual letter and its point of the compass. */
export const DIRECTIONS: Readonly<
  Record<Direction, { step: Spot; letter: string; point: string }>
> = {
  up: { step: [0, -1], letter: "U", point: "north" },
  down: { step: [0, 1], letter: "D", point: "south" },
  left: { step: [-1, 0], letter: "L", point: "west" },
  right: { step: [1, 0], letter: "R", point: "east" },
};
export const ARROWS = Object.keys(DIRECTIONS) as readonly Direction[];

/** How many states are looked at, to see what the letters do. */
const STATES_SAMPLED = 60;

/** The direction that a key, as `KeyboardEvent.key` names it, stands for. */
export function arrowOf(key: string): Direction | undefined {
  return ARROWS.find((direction) => key.toLowerCase() === `arrow${direction}`);
}

function dot(a: Spot, b: Spot): number {
  return a[0] * b[0] + a[1] * b[1];
}

function gap(a: Spot, b: Spot): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The direction that an offset is most nearly in. */
export function mainDirection([x, y]: Spot): Direction {
  return directionOf(Math.abs(x) > Math.abs(y) ? [x, 0] : [0, y])!;
}

function directionOf(offset: Spot): Direction | undefined {
  if (offset[0] !== 0 && offset[1] !== 0) return;
  return ARROWS.find((direction) =>
    dot(DIRECTIONS[direction].step, offset) > 0
  );
}

/** Where one move takes the player or one piece. */
export interface Slide {
  readonly move: string;
  /** Its cells, before and after. */
  readonly from: readonly number[];
  readonly to: readonly number[];
  /** Its arrow, and how far that goes. */
  readonly way: Way;
  readonly offset: Spot;
  /** A piece that moves only as the player does, such as a box, is `pushed`. */
  readonly kind: "player" | "piece" | "pushed";
}

/** The legal moves from one state, by what they move. */
export class MoveChoices {
  readonly names: readonly string[];
  readonly slides: readonly Slide[];
  /** Every piece, whether it can move or not. */
  readonly standing: readonly PlacedPiece[];
  /** By cell, the moves that belong to it. */
  readonly taps: Map<number, string[]>;
  /** Whether one piece's slide leaves open what the others do in the same move. */
  readonly isJoint: boolean;
  private readonly puzzle: Puzzle;

  constructor(space: StateSpace, board: Board, state: State) {
    const moves = space.won(state) ? [] : space.moves(state);
    const before = piecesFrame(space, state);
    this.standing = otherPieces(board, before);
    const slides = moves.flatMap(({ letter: move, state, cell }) => {
      const after = { ...piecesFrame(space, state), tapped: cell };
      const shifts = shiftsBetween(board, before, after);
      const isAlone = after.cell === before.cell;
      const kind: Slide["kind"] = isAlone ? "piece" : "pushed";
      const pieces = shifts.flatMap(({ piece, was }) =>
        was
          ? { kind, from: was.cells, to: piece.cells, way: wayOf(was, piece) }
          : []
      );
      const way = [before.cell, after.cell];
      const player = {
        kind: "player" as const,
        from: playerCells(board, before),
        to: playerCells(board, after),
        way,
      };
      return [player, ...pieces].map((slide): Slide => {
        const [a, b] = slide.way.map((cell) => spotOf(board, cell));
        return { ...slide, move, offset: [b[0] - a[0], b[1] - a[1]] };
      });
    });
    this.puzzle = space.level.puzzle;
    this.names = moves.map(({ letter }) => letter);
    this.taps = groupBy(this.names, (_, i) => moves[i].cell ?? -1);
    this.taps.delete(-1);
    this.slides = slides.filter(({ offset: [x, y] }) => x !== 0 || y !== 0);
    const own = this.pieces.flat();
    this.isJoint = !this.puzzle.moves &&
      new Set(own.map(({ move }) => move)).size < own.length &&
      new Set(own.map(({ way }) => `${way}`)).size < own.length;
  }

  /** The moves that make all these slides, with those that shift the fewest first. */
  including(plan: readonly Slide[]): string[] {
    const slides = groupBy(this.slides, ({ move }) => move);
    const waysIn = (move: string): string[] =>
      slides.get(move)?.map(({ way }) => `${way}`) ?? [];
    return this.names
      .filter((move) =>
        plan.every(({ way }) => waysIn(move).includes(`${way}`))
      )
      .sort((a, b) => waysIn(a).length - waysIn(b).length);
  }

  /** The slides of each piece that can be taken hold of, in reading order. */
  get pieces(): Slide[][] {
    const own = this.slides.filter(({ kind }) => kind === "piece");
    return [...groupBy(own, ({ from }) => from[0])].sort(([a], [b]) => a - b)
      .map(([, all]) => all);
  }

  /** The slides of the piece on a cell. */
  at(cell: number): Slide[] {
    return this.slides.filter(({ kind, from }) =>
      kind === "piece" && from.includes(cell)
    );
  }

  /** The player's move in a direction: by its name in `about`, or else the shortest. */
  toward(direction: Direction): string | undefined {
    const named = (move: string): Direction | undefined =>
      directionIn(this.puzzle.about?.moves?.[move] ?? move);
    const own = this.slides.filter(({ kind }) => kind === "player");
    return this.names.find((move) => named(move) === direction) ??
      shortestToward(own.filter(({ move }) => !named(move)), direction)?.move;
  }

  /** `car F right by 2`, for a listed move that takes labelled pieces along lines. */
  wordsFor(move: string): string | undefined {
    const words = this.slides.filter((slide) => slide.move === move).map(
      ({ from, offset }) => {
        const { tile, label } =
          this.standing.find(({ cells }) => cells === from) ?? {};
        const direction = label && !this.puzzle.moves && directionOf(offset);
        return direction &&
          `${tile} ${label} ${direction} by ${Math.hypot(...offset)}`;
      },
    );
    return words.every(Boolean) && words.join(", ") || undefined;
  }

  /** The one move that a tap on a cell can mean, if there is just one. */
  tapped(cell: number): string | undefined {
    const meant = [
      this.at(cell),
      this.slides.filter(({ kind, from }) =>
        kind === "pushed" && from.includes(cell)
      ),
      this.slides.filter(({ kind, from, to }) =>
        kind !== "pushed" && to.includes(cell) && !from.includes(cell)
      ),
    ].find((slides) => slides.length > 0) ?? [];
    return meant.every(({ move }) => move === meant[0].move)
      ? meant[0]?.move
      : undefined;
  }
}

export function shortestToward(
  slides: readonly Slide[],
  direction: Direction,
): Slide | undefined {
  const { step } = DIRECTIONS[direction];
  return slides.filter(({ offset }) => directionOf(offset) === direction)
    .sort((a, b) => dot(a.offset, step) - dot(b.offset, step))[0];
}

/** The slide that ends nearest to an offset, unless staying is as near. */
export function nearestSlide(
  slides: readonly Slide[],
  wanted: Spot,
): Slide | undefined {
  const [best] = slides.toSorted((a, b) =>
    gap(a.offset, wanted) - gap(b.offset, wanted)
  );
  return best && gap(best.offset, wanted) < Math.hypot(...wanted)
    ? best
    : undefined;
}

/** The point nearest to an offset on the way of any of the slides. */
export function alongSlides(slides: readonly Slide[], wanted: Spot): Spot {
  return slides.map(({ offset }): Spot => {
    const reach = dot(wanted, offset) / dot(offset, offset);
    const share = Math.max(0, Math.min(1, reach));
    return [offset[0] * share, offset[1] * share];
  }).sort((a, b) => gap(a, wanted) - gap(b, wanted))[0];
}

/** The direction that a move's name says, as in `north` or `turn left`. */
function directionIn(name: string): Direction | undefined {
  const words = name.toLowerCase().split(/\W/);
  return ARROWS.find((way) =>
    words.includes(way) || words.includes(DIRECTIONS[way].point)
  );
}

/** How one of a puzzle's letters is offered to the player. */
export interface Control {
  readonly letter: string;
  /** What it does, in a word or two. */
  readonly name: string;
  /** The arrow key and the swipe that make it. */
  readonly direction?: Direction;
}

/** By letter, the ways in which it moves things, in the states nearest the start. */
function offsetsOf(space: StateSpace): Map<string, Spot[]> {
  const board = boardOf(space);
  const states = new Map([[JSON.stringify(space.start), space.start]]);
  const offsets = new Map<string, Spot[]>();
  for (const from of states.values()) {
    const { names, slides } = new MoveChoices(space, board, from);
    for (const name of names) {
      const { to, route: [next] } = space.play(from, name);
      if (states.size < STATES_SAMPLED) states.set(JSON.stringify(to), to);
      // A slide may turn corners, so its first step is what counts.
      const [a, b] = [from.cell, next].map((cell) => spotOf(board, cell));
      const offset: Spot | undefined = next === undefined
        ? slides.find(({ move }) => move === name)?.offset
        : [b[0] - a[0], b[1] - a[1]];
      if (!offsets.has(name)) offsets.set(name, []);
      if (offset) offsets.get(name)!.push(offset);
    }
  }
  return offsets;
}

/** A control for each letter. It has an arrow only if it means that direction. */
export function controlsOf(space: StateSpace): Control[] {
  const { letters, level: { puzzle: { about } } } = space;
  if (letters.length === 0) return [];
  const words = about?.moves ?? {};
  const offsets = offsetsOf(space);
  const share = (letter: string, test: (offset: Spot) => boolean): number =>
    offsets.get(letter)!.filter(test).length / offsets.get(letter)!.length;
  const directions = new Map<string, Direction>();
  /** The first meaning of a letter holds, and the first letter for a direction. */
  const assign = (letter: string, way: Direction | undefined): void => {
    const isTaken = directions.has(letter) ||
      [...directions.values()].includes(way!);
    if (way && !isTaken) directions.set(letter, way);
  };
  // Where both are there, "up" is another floor and "north" is the arrow.
  const isVertical = (letter: string): number =>
    Number(/\b(up|down)\b/i.test(words[letter]));
  for (
    const letter of letters.toSorted((a, b) => isVertical(a) - isVertical(b))
  ) {
    assign(letter, directionIn(words[letter] ?? ""));
  }
  // U is up, and N north, unless that or another such letter is seen to go elsewhere.
  for (const name of ["letter", "point"] as const) {
    const pairs = ARROWS
      .map((way) => [DIRECTIONS[way][name][0].toUpperCase(), way] as const)
      .filter(([letter]) => letters.includes(letter) && !words[letter]);
    const seen = pairs.filter(([letter]) => offsets.has(letter));
    const holding = seen.filter(([letter, way]) =>
      share(letter, (offset) => dot(offset, DIRECTIONS[way].step) > 0) > 0.5
    );
    const allHold = seen.length > 0 && holding.length === seen.length;
    for (const [letter, way] of allHold ? pairs : holding) assign(letter, way);
  }
  for (const letter of letters) {
    const ways = words[letter] ? [] : offsets.get(letter)?.map(directionOf);
    if (ways?.[1] && new Set(ways).size === 1) assign(letter, ways[0]);
  }
  // A world that turns leaves the keys for up and down free.
  for (const letter of letters.filter((one) => /clockwise/i.test(words[one]))) {
    assign(letter, /anti|counter/i.test(words[letter]) ? "down" : "up");
  }
  return letters.map((letter) => {
    const direction = directions.get(letter);
    return { letter, name: words[letter] ?? direction ?? letter, direction };
  });
}
