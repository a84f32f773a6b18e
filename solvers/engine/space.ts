// A level's rules in the one form that the engine runs, with all that they
// return checked. Lettered and listed moves are the same from here on.
import {
  type Cost,
  costFrom,
  firstCost,
  leastWithFirst,
  solutionOf,
} from "./cost.ts";
import { DIRECTIONS, guarded } from "./level.ts";
import { type Kind, kindsOf, piecesAt, piecesOf } from "./pieces.ts";
import { checkKeys, describe, quote } from "./text.ts";
import type {
  AnyState,
  Level,
  LevelPiece,
  ListedRules,
  Piece,
  Puzzle,
  Rules,
  State,
} from "./types.ts";
import { checkRules } from "./validate.ts";
import { isPlain } from "./values.ts";

/** A legal move, and the state at its other end. */
export interface Move<Price = number> {
  /** The move's letter or name. */
  readonly letter: string;
  /** What the move costs. It may be 0. */
  readonly cost: Price;
  /** Where it leads or, among predecessors, where it comes from. */
  readonly state: State;
  /** The cell that it belongs to, if the rules name one. */
  readonly cell?: number;
}

/** One move that was tried, in the detail that pictures and play need. */
export interface Transition {
  readonly move: string;
  readonly from: State;
  /** Equal to `from` if the move is illegal. */
  readonly to: State;
  readonly cost: Cost;
  /** The cells that the player enters, in order, as far as the move gets. */
  readonly route: readonly number[];
  /** The cell that it belongs to, if the rules name one. */
  readonly cell?: number;
  /** Why the move is illegal, if it is. */
  readonly reason?: string;
}

/** A piece on the board. A chain has its head first, and others are in reading order. */
export interface StandingPiece extends Omit<Piece, "cell" | "cells"> {
  readonly cells: readonly number[];
  /** If it was declared: its kind, and where its first cell must get to, or -1. */
  readonly kind?: Kind;
  readonly home?: number;
  readonly rank?: number;
  /** Of several cells, the one that the puzzle listed first. */
  readonly head?: number;
}

const PIECE_KEYS = ["tile", "cell", "cells", "label", "colour"];
const MOST_MOVES_NAMED = 30;

export class StateSpace {
  readonly rules: Rules & ListedRules;
  readonly start: State;
  /** Whether states have a `cell`. */
  readonly hasPlayer: boolean;
  /** Whether the rules price their moves, beyond making some letters free. */
  readonly hasCosts: boolean;
  /** Whether every move costs 1. */
  readonly isUniform: boolean;
  /** The most that a path may cost. */
  limit: Cost;
  /** Whether its costs are bigints. */
  isWide: boolean;
  readonly letters: readonly string[];
  readonly cellCount: number;
  private guardedLevel: Level | undefined;
  /** For each kind, its pieces where they begin. */
  private firstPieces: LevelPiece[][] | undefined;

  /** With `rules`, the level is played by those in place of its puzzle's. */
  constructor(
    readonly level: Level,
    rules?: Rules<AnyState> | ListedRules<AnyState>,
  ) {
    const { puzzle } = level;
    this.rules = rules as Rules & ListedRules ?? puzzle.rules(this.view);
    checkRules(puzzle, this.rules);
    this.start = this.rules.start;
    this.hasPlayer = "cell" in this.start;
    this.hasCosts = this.rules.cost !== undefined;
    this.isUniform = !this.hasCosts && puzzle.freeMoves === "";
    const limit = Math.floor(this.rules.limit ?? Infinity);
    const over = leastWithFirst(puzzle, limit + 1);
    this.limit = typeof over === "number" ? over - 1 : over - BigInt(1);
    this.isWide = puzzle.costs !== undefined;
    this.letters = [...puzzle.moves];
    this.cellCount = level.cells.length;
    if (!this.isState(this.start)) {
      this.refuseState("start is", this.start, "see level.start");
    }
  }

  /** The level as the puzzle's own code is given it. */
  get view(): Level {
    return this.guardedLevel ??= guarded(this.level);
  }

  won(state: State): boolean {
    const won = this.rules.won(state);
    if (typeof won === "boolean") return won;
    this.refuse(`won gave ${describe(won)}; it must return true or false`);
  }

  /**
   * Whether a win counts: it is within the limit, and the puzzle's `answer` does not
   * print it as no solution. The path is asked for only if there is an `answer`.
   */
  accepts(cost: Cost, path: () => string): boolean {
    return cost <= this.limit &&
      (!this.level.puzzle.answer || isReported(this.view, cost, path()));
  }

  /** The legal moves from a state. */
  moves(from: State): Move<Cost>[] {
    const moves: Move<Cost>[] = [];
    const add = (letter: string, to: State, cell?: number): void => {
      this.checkMove(from, letter, to);
      // The rules may go on to change what they have handed over.
      const [cost, state] = [this.costOf(from, letter, to), copyOf(to)];
      const onCell = this.level.cells[cell!] && { cell };
      moves.push({ letter, cost, state, ...onCell });
    };
    for (const letter of this.letters) {
      const to = this.watching(from, () => this.rules.move(from, letter));
      if (typeof to !== "string") add(letter, to);
    }
    if (this.letters.length > 0) return moves;
    this.checkListing(this.watching(from, () => this.rules.moves(from, add)));
    const names = new Set<string>();
    for (const { letter } of moves) {
      const isRepeat = names.size === names.add(letter).size;
      if (!isRepeat && /^[^\s,]+$/.test(letter)) continue;
      const name = quote(letter) + (isRepeat ? " twice" : "");
      this.refuse(
        `moves gave the name ${name} from ${describe(from)}; each move needs ` +
          "a name of its own, with no spaces or commas",
      );
    }
    return moves;
  }

  /** Tries one move. Letter case is ignored where that leaves one reading. */
  play(from: State, typed: string): Transition {
    const made = this.letters.length > 0
      ? this.playLetter(from, typed)
      : this.playListed(from, typed);
    const { to, route, reason } = made;
    const isThere = to.cell === (route.at(-1) ?? from.cell);
    if (reason !== undefined || isThere) return made;
    return { ...made, route: [...route, to.cell] };
  }

  /** The pieces in a state, in whichever form the puzzle gave them. */
  piecesIn(state: State): StandingPiece[] {
    const { level, level: { puzzle } } = this;
    if (typeof puzzle.pieces === "function") {
      return this.standing(puzzle.pieces(this.view, state));
    }
    const kinds = kindsOf(puzzle).filter(({ part, tile }) =>
      part && tile !== "floor"
    );
    this.firstPieces ??= kinds.map((kind) =>
      kind.isLoose ? [] : piecesOf(level, kind)
    );
    return kinds.flatMap((kind, i) => {
      const { tile, part, colours } = kind;
      const pieces = piecesAt(kind, this.firstPieces![i], state[part]);
      return pieces.flatMap(({ cells, label, rank, home }) => {
        const colour = colours?.[rank] ?? colours?.at(-1);
        const piece = { tile, cells, label: label || undefined, colour };
        return this.standing([piece], kind)
          .map((piece) => ({ ...piece, kind, home, rank }));
      });
    });
  }

  /** Checks pieces that the puzzle gave. One with a cell below 0 is off the board. */
  standing(pieces: readonly Piece[], kind?: Kind): StandingPiece[] {
    if (!Array.isArray(pieces)) {
      this.refuse(`pieces gave ${describe(pieces)}; it must return a list`);
    }
    return pieces.flatMap((piece: Piece) => {
      const { tile, label, colour, cell, cells = [cell!] } = piece ?? {};
      const isValid = typeof tile === "string" && Array.isArray(cells) &&
        cells.every((cell) => Number.isInteger(cell) && cell < this.cellCount);
      if (!isValid) {
        this.refuse(
          `a piece is ${describe(piece)}, but it needs a tile, and a cell or ` +
            "cells on the map; see pieces",
        );
      }
      checkKeys(`${this.level.puzzle.name}: a piece`, piece, PIECE_KEYS);
      const onBoard = cells.filter((cell) => cell >= 0);
      const [head] = onBoard;
      if (kind?.shape !== "chain") onBoard.sort((a, b) => a - b);
      return onBoard.length === 0 ? [] : {
        cells: onBoard,
        tile,
        ...onBoard.length > 1 && { head },
        ...label !== undefined && { label: String(label) },
        ...colour !== undefined && { colour: String(colour) },
      };
    });
  }

  /** A legal move's cost. */
  costOf(from: State, move: string, to: State): Cost {
    const { freeMoves, costs } = this.level.puzzle;
    if (freeMoves !== "" && freeMoves.includes(move)) return 0;
    if (!this.hasCosts) return 1;
    const cost = this.rules.cost!(from, move, to);
    if (!costs) return isCost(cost) ? cost : this.refuseCost(cost, move);
    const fits = Array.isArray(cost) && cost.length === costs.length &&
      cost.every(isCost);
    return fits ? this.combined(cost) : this.refuseCost(cost, move);
  }

  /** The least total whose first cost is this. */
  leastWithFirst(first: number): Cost {
    return leastWithFirst(this.level.puzzle, first);
  }

  /** Throws unless the rules gave a move's name and a state. */
  checkMove(from: State, name: unknown, to: State): void {
    if (typeof name !== "string" || !this.isState(to)) {
      this.refuseMove(from, name, to);
    }
  }

  /** Throws if what `moves` returned shows that it was meant to list them so. */
  checkListing(returned: unknown): void {
    if (typeof returned !== "object") return;
    this.refuse("moves must call add(name, next) for each, and return nothing");
  }

  refuse(reason: string): never {
    throw new TypeError(`${this.level.puzzle.name}: ${reason}`);
  }

  refuseChange(): never {
    this.refuse(
      "the rules changed the state that they were given; build a new one, and " +
        "copy an array before you change or sort it",
    );
  }

  protected combined(costs: readonly number[]): Cost {
    return costFrom(costs);
  }

  private playLetter(from: State, typed: string): Transition {
    const { letters, level } = this;
    const move = /[a-z]/.test(typed) ? typed.toUpperCase() : typed;
    if (!letters.includes(move)) {
      const reason = `is not one of the moves ${letters.join(" ")}`;
      return refused(from, move, `${quote(typed)} ${reason}`);
    }
    const route: number[] = [];
    const to = this.watching(from, () => this.rules.move(from, move, route));
    if (typeof to !== "string") {
      this.checkMove(from, move, to);
      return { move, from, to, cost: this.costOf(from, move, to), route };
    }
    // With no route reported, a step is taken to fail on the cell ahead.
    const isStep = this.hasPlayer && DIRECTIONS.includes(move) &&
      [...DIRECTIONS].every((way) => letters.includes(way));
    if (route.length === 0 && isStep) route.push(level.step(from.cell, move));
    return { ...refused(from, move, to), route: route.filter((at) => at >= 0) };
  }

  private playListed(from: State, typed: string): Transition {
    const moves = this.moves(from);
    const lower = typed.toLowerCase();
    const alike = moves.filter(({ letter }) => letter.toLowerCase() === lower);
    const found = alike.find(({ letter }) => letter === typed || !alike[1]);
    if (found) {
      const { letter: move, state: to, cost, cell } = found;
      return { move, from, to, cost, route: [], cell };
    }
    if (moves.length === 0) return refused(from, typed, "no move is left");
    const names = moves.slice(0, MOST_MOVES_NAMED).map(({ letter }) => letter);
    if (moves.length > names.length) names.push("…");
    const reason = `is not one of the moves from here: ${names.join(" ")}`;
    return refused(from, typed, `${quote(typed)} ${reason}`);
  }

  private watching<T>(state: State, work: () => T): T {
    const before = copyOf(state);
    const result = work();
    if (!isEqual(before, state)) this.refuseChange();
    return result;
  }

  private refuseCost(cost: unknown, move: string): never {
    const { name, costs } = this.level.puzzle;
    const wanted = costs
      ? `[${costs.join(", ")}], in whole numbers from 0 to 2³² − 1`
      : "a whole number from 0 to 2³² − 1; for several, name them in costs";
    throw new RangeError(
      `${name}: the cost of move ${move} is ${describe(cost)}; ` +
        `it must be ${wanted}`,
    );
  }

  private isState(state: State): boolean {
    if (typeof state !== "object" || state === null) return false;
    if (!this.hasPlayer) return true;
    const { cell } = state;
    return (cell | 0) === cell && cell >= 0 && cell < this.cellCount;
  }

  private refuseMove(from: State, name: unknown, to: State): never {
    if (typeof name !== "string") {
      this.refuse(`add takes a name and then a state, not ${describe(name)}`);
    }
    this.refuseState(
      `move ${name} from ${describe(from)} gave`,
      to,
      "to forbid a move, return the reason as a string; to leave the map, " +
        "keep the last cell and add a part that says so",
    );
  }

  private refuseState(source: string, state: State, advice: string): never {
    const cell = this.hasPlayer ? ' whose "cell" is on the map' : "";
    const given = `${source} ${describe(state)}`;
    this.refuse(`${given}, but a state is an object${cell}; ${advice}`);
  }
}

/** A move that cannot be made. */
export function refused(from: State, move: string, reason: string): Transition {
  return { move, from, to: from, cost: 0, route: [], reason };
}

/**
 * A space whose several costs share the 53 bits of a number, which a search adds up
 * three times as fast as a bigint. It is exact only while each has room in its bits.
 */
class NarrowSpace extends StateSpace {
  /** What each cost is worth in units of the next. */
  readonly base: number;
  /** The greatest of any one cost of a move so far. */
  dearest = 0;

  constructor({ level, rules }: StateSpace) {
    super(level, rules);
    this.base = 2 ** Math.floor(53 / level.puzzle.costs!.length);
    const limit = firstCost(level.puzzle, this.limit);
    this.limit = this.leastWithFirst(limit + 1) - 1;
    this.isWide = false;
  }

  override leastWithFirst(first: number): number {
    return first * this.base ** (this.level.puzzle.costs!.length - 1);
  }

  protected override combined(costs: readonly number[]): number {
    let total = 0;
    for (let i = 0; i < costs.length; i++) {
      total = total * this.base + costs[i];
      if (costs[i] > this.dearest) this.dearest = costs[i];
    }
    return total;
  }
}

/** What a search or a tuned solver claims. */
export interface Found {
  readonly cost: Cost | null;
  readonly path?: string;
  /** How many states the search met. A tuned solver does not say. */
  readonly states?: number;
  /** Whether it took two states as one though their keys came in other orders. */
  readonly hasMergedOrders?: boolean;
}

/** What a search finds, with several costs in one number wherever that is exact. */
export function withQuickCosts<Result extends Found>(
  space: StateSpace,
  search: (space: StateSpace) => Result,
): Result {
  if (!space.isWide) return search(space);
  const narrow = new NarrowSpace(space);
  const found = search(narrow);
  const { base, dearest } = narrow;
  // No path that a search meets has more moves than it has met states.
  if (dearest * found.states! >= base) return search(space);
  const lastFirst = space.level.puzzle.costs!
    .map((_, i) => Math.floor(Number(found.cost) / base ** i) % base);
  return { ...found, cost: found.cost && costFrom(lastFirst.reverse()) };
}

function isCost(cost: unknown): cost is number {
  return typeof cost === "number" && cost >>> 0 === cost;
}

/** A deep copy of a state, or of a part of one. */
function copyOf<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as T;
  if (!isPlain(value)) return value;
  const copy = { ...value };
  for (const part in copy) {
    if (typeof copy[part] === "object") copy[part] = copyOf(copy[part]);
  }
  return value instanceof Object ? copy : Object.setPrototypeOf(copy, null);
}

/** Whether two states, or parts of states, are the same. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) {
    return Object.is(a, b);
  }
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length &&
      a.every((item, index) => isEqual(item, b[index]));
  }
  // A part that is `undefined` is as good as none.
  const partOf = (object: object, key: string): unknown =>
    Object.hasOwn(object, key) ? (object as never)[key] : undefined;
  return !Array.isArray(b) &&
    Object.keys(a).every((key) => isEqual((a as never)[key], partOf(b, key))) &&
    Object.keys(b).every((key) =>
      Object.hasOwn(a, key) || partOf(b, key) === undefined
    );
}

/** False for a win that `answer` prints as no solution, which makes it none. */
export function isReported(level: Level, total: Cost, path: string): boolean {
  const { answer, noSolution } = level.puzzle;
  const { moves, costs = {} } = solutionOf(level.puzzle, total);
  return answer?.(moves!, level, path, costs) !== noSolution;
}

/** The names of a path's moves. Letters stay one string, as they may be millions. */
export type Moves = string | readonly string[];

/** The moves of a path that `joinPath` gave. */
export function splitPath(puzzle: Puzzle, path: string): Moves {
  return puzzle.moves ? path : path.match(/\S+/g) ?? [];
}

/** A path as it is printed. */
export function joinPath(puzzle: Puzzle, moves: readonly string[]): string {
  return moves.join(puzzle.moves ? "" : " ");
}
