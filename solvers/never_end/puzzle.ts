// All that solving Never End needs: its rules, its format and its tuned solver.
import { definePuzzle } from "../engine/define.ts";
import { glider, isGoalEnclosed } from "../engine/grid.ts";
import { sizeFields } from "../engine/legend.ts";
import { solve, unsolvable } from "../engine/solve.ts";
import type {
  Flaw,
  Level,
  Puzzle,
  Rules,
  Solution,
  SolveOptions,
} from "../engine/types.ts";
import { EMPTY, filled, solverOf, withRoom } from "../engine/workspace.ts";
import { type MapInput, toLevel } from "../format/parse_level.ts";

export const BLOCK = "#".charCodeAt(0);

/** Which way the player falls on the map as typed, after 0 to 3 turns `C`. */
export const GRAVITIES: readonly string[] = ["down", "right", "up", "left"];
/** The same four, as `Level.neighbour` counts directions. */
export const DOWNWARDS: readonly number[] = [1, 3, 0, 2];

export type Player = { readonly cell: number; readonly gravity: string };

export function turnsOf({ gravity }: Player): number {
  return GRAVITIES.indexOf(gravity);
}

function neverEndRules(level: Level): Rules<Player> {
  const isBlock = (cell: number): boolean => level.cells[cell] === BLOCK;
  const isExit = (cell: number): boolean => cell === level.goal;
  const glide = glider(level, { blocks: isBlock, pauses: isExit });

  function fall(cell: number, turns: number, route?: number[]): Player {
    const gravity = GRAVITIES[turns];
    if (isExit(cell)) return { cell, gravity };
    return { cell: glide(cell, DOWNWARDS[turns], route).cell, gravity };
  }

  function move(
    { cell, gravity }: Player,
    letter: string,
    route?: number[],
  ): Player | string {
    const turns = GRAVITIES.indexOf(gravity);
    // After a clockwise turn, the player falls towards what was the right.
    const side = (turns + (letter === "R" || letter === "C" ? 1 : 3)) % 4;
    if (letter === "C" || letter === "A") return fall(cell, side, route);
    const beside = level.neighbour(cell, DOWNWARDS[side]);
    if (isBlock(beside)) return "a block is in the way";
    route?.push(beside);
    return fall(beside, turns, route);
  }

  return { start: fall(level.start, 0), move, won: ({ cell }) => isExit(cell) };
}

const EXIT = "E".charCodeAt(0);
const OPEN_BORDER = "the border is open; it must be all blocks but the exit";

function gapsInBorder({ cells, rows, cols }: Level): readonly Flaw[] {
  const flaws: Flaw[] = [];
  for (let row = 0; row < rows; row++) {
    const step = row === 0 || row === rows - 1 || cols === 1 ? 1 : cols - 1;
    for (let cell = row * cols; cell < (row + 1) * cols; cell += step) {
      if (cells[cell] !== BLOCK && cells[cell] !== EXIT) {
        flaws.push({ cell, reason: OPEN_BORDER });
      }
    }
  }
  return flaws;
}

function breaches(level: Level): Flaw[] {
  const { cells, rows, cols, start, goal } = level;
  const { x, y } = level.point(goal);
  const edges = Number(x === 1 || x === cols) + Number(y === 1 || y === rows);
  const found: Flaw[] = [];
  if (edges !== 1) {
    const where = edges === 0 ? "is not on the border" : "is in a corner";
    found.push({ cell: goal, reason: `the exit ${where}` });
  }
  if (cells[start + cols] !== BLOCK) {
    const reason = "the player is in mid-air, not standing on a block";
    found.push({ cell: start, reason });
  }
  return found;
}

// The tuned solver

// Breadth-first search in which the exit counts as a block, and to rest on it is
// to win. That loses only the step into the exit, and a turn towards it does as
// well.
//
// A shaft is a run of open positions in one lane, and every way into it ends at
// its foot, so a state is a foot. A shaft is filled in once the player has fallen
// down it. One bit then says whether a move is worth making, and no cell is
// fallen through twice.
//
// The small functions stay in this file: V8 checks an import at every call, which
// here costs a quarter of the time.

class Escape {
  private readonly frames: Frames = new Frames();
  /** The open positions that the moves from one layer lead to. */
  private entrances: Int32Array = EMPTY;
  /** By gravity: the position that rests on the exit. */
  private readonly winning: Int32Array = new Int32Array(4);
  private queue: Int32Array = EMPTY;
  /** Layer n is the queue from `layers[n]` up to `layers[n + 1]`. */
  private layers: Int32Array = EMPTY;

  /** The fewest moves, in O(cells). */
  solve(level: Level, options: SolveOptions): Solution {
    if (isGoalEnclosed(level, (_, outer) => solidity(outer) === 0)) {
      return unsolvable(options);
    }
    this.begin(level);
    const { layers } = this;
    for (let moves = 0; layers[moves] < layers[moves + 1]; moves++) {
      const winner = this.expand(moves);
      if (winner < 0) continue;
      if (!options.path) return { moves };
      // Opens the shafts again.
      this.frames.layOut(level);
      return { moves, path: this.pathTo(winner, moves) };
    }
    return unsolvable(options);
  }

  private begin(level: Level): void {
    const { frames } = this;
    frames.layOut(level);
    for (let gravity = 0; gravity < 4; gravity++) {
      this.winning[gravity] = frames.positionOf(level.goal, gravity) + 1;
    }
    // There is a block between two shafts, so a frame has under cells ÷ 2.
    this.queue = withRoom(this.queue, 2 * level.cells.length);
    this.layers = withRoom(this.layers, 2 * level.cells.length);
    this.queue[0] = fall(frames.bits, frames.positionOf(level.start, 0));
    this.layers[0] = 0;
    this.layers[1] = 1;
  }

  /** Adds the next layer. Returns a winner's place in the queue, or -1. */
  private expand(layer: number): number {
    const { bits, rowBits, colBits, halfTurn } = this.frames;
    const { queue, layers, winning } = this;
    const end = layers[layer + 1];
    let head = layers[layer];
    const open = this.entrances = withRoom(this.entrances, 4 * (end - head));
    let count = 0;
    for (; head < end; head++) {
      const from = queue[head];
      if (from === winning[from >> (rowBits + colBits)]) return head;
      const step = 1 << heightBitsAt(from, rowBits, colBits);
      const turned = clockwise(from, rowBits, colBits);
      const back = turned ^ halfTurn;
      count = listIfOpen(bits, (from - step) | 0, open, count);
      count = listIfOpen(bits, (from + step) | 0, open, count);
      count = listIfOpen(bits, turned, open, count);
      count = listIfOpen(bits, back, open, count);
    }
    layers[layer + 2] = fallThrough(bits, open, count, queue, end);
    return -1;
  }

  /** Looks for each parent in the layer before, so the search need keep none. */
  private pathTo(entry: number, moves: number): string {
    const { queue, frames: { bits, rowBits, colBits, halfTurn } } = this;
    let path = "";
    for (let layer = moves - 1; layer >= 0; layer--) {
      const foot = queue[entry];
      let top = foot;
      while (isOpen(bits, top + 1)) top++;
      let move = "";
      for (entry = this.layers[layer] - 1; move === "";) {
        const from = queue[++entry];
        const exit = this.winning[from >> (rowBits + colBits)] - 1;
        const step = 1 << heightBitsAt(from, rowBits, colBits);
        const turned = clockwise(from, rowBits, colBits);
        const back = turned ^ halfTurn;
        if (isWithin(from - step, foot, top) || from - step === exit) {
          move = "L";
        } else if (isWithin(from + step, foot, top) || from + step === exit) {
          move = "R";
        } else if (isWithin(turned, foot, top)) move = "C";
        else if (isWithin(back, foot, top)) move = "A";
      }
      path = move + path;
    }
    return path;
  }
}

function isWithin(position: number, foot: number, top: number): boolean {
  return ((position - foot) | (top - position)) >= 0;
}

/** The bits that a height takes in the position's frame. */
function heightBitsAt(
  position: number,
  rowBits: number,
  colBits: number,
): number {
  const sideways = (position >> (rowBits + colBits)) & 1;
  return rowBits + ((colBits - rowBits) & -sideways);
}

/** The same cell after a turn `C`: (lane, height) becomes (height, last − lane). */
function clockwise(position: number, rowBits: number, colBits: number): number {
  const frameBits = rowBits + colBits;
  const heightBits = heightBitsAt(position, rowBits, colBits);
  const laneBits = frameBits - heightBits;
  const gravity = ((position >> frameBits) + 1) & 3;
  const height = position & ((1 << heightBits) - 1);
  const laneFromEnd = (~position >> heightBits) & ((1 << laneBits) - 1);
  return (gravity << frameBits) | (height << laneBits) | laneFromEnd;
}

function isOpen(bits: Int32Array, position: number): boolean {
  return ((bits[position >> 5] >> position) & 1) === 0;
}

function setSolid(bits: Int32Array, position: number): void {
  bits[position >> 5] |= 1 << position;
}

/** Without a branch: any position is written, and only an open one is counted. */
function listIfOpen(
  bits: Int32Array,
  position: number,
  list: Int32Array,
  count: number,
): number {
  list[count] = position;
  return (count + ((~bits[position >> 5] >> position) & 1)) | 0;
}

/** Fills in the shaft around an open position, and returns its foot. */
function fall(bits: Int32Array, position: number): number {
  let below = bits[position >> 5] << ~position;
  while (below === 0) {
    position = (position & ~31) - 1;
    below = bits[position >> 5];
  }
  const foot = position + 1 - Math.clz32(below);
  for (let from = foot;; from = (from | 31) + 1) {
    const word = bits[from >> 5];
    bits[from >> 5] = filledFrom(word, from);
    if ((word >> from) !== 0) return foot;
  }
}

/** Sets the clear bits from a position up: a subtraction borrows through them. */
function filledFrom(word: number, position: number): number {
  return word | (word - (1 << position));
}

/** Queues the foot of each shaft that is still open. Returns the queue's length. */
function fallThrough(
  bits: Int32Array,
  entrances: Int32Array,
  count: number,
  queue: Int32Array,
  length: number,
): number {
  for (let i = 0; i < count; i++) {
    const position = entrances[i];
    const word = bits[position >> 5];
    const below = word << ~position;
    if (below === 0 || (word >> position) === 0) {
      queue[length++] = fall(bits, position);
      continue;
    }
    // The shaft lies within the word. If it is filled already, nothing changes.
    const open = ~below >>> 31;
    const foot = queue[length] = (position + open - Math.clz32(below)) | 0;
    bits[position >> 5] = filledFrom(word, foot);
    length = (length + open) | 0;
  }
  return length;
}

/** A word holds 2⁵ bits. */
const WORD_BITS = 5;
/** The gravity whose lanes are the rows, and whose heights are the columns. */
const LEFTWARDS = 3;

/**
 * The map as bits, once for each gravity, as the player then sees it. A position
 * is gravity, lane and height packed together, so falling always means moving to
 * lower bits, and the next lane is to the right. Sides are padded to powers of
 * two. The padding holds anything, since the border keeps the player out of it.
 */
class Frames {
  /** 1 for a solid position. */
  bits: Int32Array = EMPTY;
  /** The bits that a row's number takes, and a column's. */
  rowBits = 0;
  colBits = 0;
  /** XOR with this makes two turns, which reverse both lanes and heights. */
  halfTurn = 0;
  private cols = 0;
  private readonly square: Int32Array = new Int32Array(32);

  layOut(level: Level): void {
    const { cells, rows, cols } = level;
    const rowBits = this.rowBits = 32 - Math.clz32(rows - 1);
    const colBits = this.colBits = 32 - Math.clz32(cols - 1);
    this.halfTurn = (3 << (rowBits + colBits)) - 1;
    this.cols = cols;
    if (rowBits < WORD_BITS || colBits < WORD_BITS) {
      return this.layCells(level);
    }
    this.bits = withRoom(this.bits, 4 << (rowBits + colBits - WORD_BITS));
    const view = new DataView(cells.buffer, cells.byteOffset, cells.length);
    for (let row = 0; row < rows; row++) {
      const word = this.positionOf(row * cols, LEFTWARDS) >> WORD_BITS;
      packRow(view, row * cols, cols, this.bits, word);
    }
    this.turnFrame(LEFTWARDS, rowBits, colBits);
    this.turnFrame(0, colBits, rowBits);
    this.turnFrame(1, rowBits, colBits);
  }

  /** Where a cell is after 0 to 3 clockwise turns of the world. */
  positionOf(cell: number, gravity: number): number {
    const { rowBits, colBits, cols } = this;
    const lane = (LEFTWARDS << rowBits) | (cell / cols);
    let position = (lane << colBits) | (cell % cols);
    for (let turn = 0; turn < (gravity + 1) % 4; turn++) {
      position = clockwise(position, rowBits, colBits);
    }
    return position;
  }

  /** For a map too narrow to be turned a word at a time. */
  private layCells({ cells, rows, cols }: Level): void {
    const { rowBits, colBits, halfTurn } = this;
    const words = ((4 << (rowBits + colBits)) >> WORD_BITS) + 1;
    const bits = this.bits = filled(this.bits, words, 0);
    for (let row = 0, cell = 0; row < rows; row++) {
      const first = this.positionOf(cell, LEFTWARDS);
      for (let col = 0; col < cols; col++) {
        if (solidity(cells[cell++]) === 0) continue;
        const turned = clockwise(first + col, rowBits, colBits);
        setSolid(bits, first + col);
        setSolid(bits, (first + col) ^ halfTurn);
        setSolid(bits, turned);
        setSolid(bits, turned ^ halfTurn);
      }
    }
  }

  /** Makes the next gravity's frame from this one's, as `clockwise` does for one bit. */
  private turnFrame(from: number, laneBits: number, heightBits: number): void {
    const across = 1 << (laneBits - WORD_BITS);
    const up = 1 << (heightBits - WORD_BITS);
    const words = 32 * across * up;
    for (let x = 0; x < across; x++) {
      for (let y = 0; y < up; y++) {
        const source = from * words + 32 * x * up + y;
        const target = (from + 1) % 4 * words + (32 * y + 1) * across - 1 - x;
        turnSquare(this.bits, source, up, target, across, this.square);
      }
    }
  }
}

// Never End's cells as bits, 32 to a word, with the first in the lowest place.

const EACH_BYTE = 0x01010101;

/** 1 for a block or the exit: of the four codes, only `#` and `E` are odd. */
function solidity(code: number): number {
  return code & 1;
}

/** Writes the solidity of `cols` cells, eight or more, from this word on. */
function packRow(
  view: DataView,
  cell: number,
  cols: number,
  bits: Int32Array,
  word: number,
): void {
  for (let col = 0; col < cols; word++) {
    let packed = 0;
    for (let bit = 0; bit < 32 && col < cols; bit += 8, col += 8) {
      // The last eight cells may overlap the eight before them.
      const overlap = Math.max(0, col + 8 - cols);
      const low = view.getInt32(cell + col - overlap, true) & EACH_BYTE;
      const high = view.getInt32(cell + col - overlap + 4, true) & EACH_BYTE;
      // The product gathers the eight solidities in its top byte.
      const eight = Math.imul(low | (high << 4), 0x01020408) >>> 24;
      packed |= (eight >> overlap) << bit;
    }
    bits[word] = packed;
  }
}

/** Turns 32 × 32 bits: a flip, then swaps of ever smaller opposite quarters. */
function turnSquare(
  bits: Int32Array,
  source: number,
  sourceStep: number,
  target: number,
  targetStep: number,
  square: Int32Array,
): void {
  for (let i = 0; i < 32; i++) square[31 - i] = bits[source + i * sourceStep];
  for (let side = 16, mask = 0xffff; side > 0; side >>= 1) {
    for (let i = 0; i < 32; i = (i + side + 1) & ~side) {
      const near = square[i];
      const far = square[i + side];
      const swapped = ((near >> side) ^ far) & mask;
      square[i] = near ^ (swapped << side);
      square[i + side] = far ^ swapped;
    }
    mask ^= mask << (side >> 1);
  }
  for (let i = 0; i < 32; i++) bits[target + i * targetStep] = square[i];
}

/** Never End (ZOJ 3291): walk, and turn the world, to fall out of it. */
export const neverEnd: Puzzle = definePuzzle({
  name: "never-end",
  format: {
    legend: { "#": "wall", " ": "floor", "|": "start", E: "goal" },
    names: { wall: "block", floor: "empty", start: "player", goal: "exit" },
    spellings: { ".": " " },
    header: [sizeFields(3, 500)],
    maxCases: 50,
    maxCells: 4_000_000,
    flaws: gapsInBorder,
    breaches,
  },
  noSolution: "Can not escape!",
  solve: solverOf(Escape),
  verified: true,
  moves: "LRCA",
  rules: neverEndRules,
  aliases: ["zoj-3291"],
  judge: { seconds: 2, megabytes: 32 },
});

/**
 * The fewest steps and turns that reach the exit. An empty cell is a space or a
 * dot. Takes up to 4,000,000 cells.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveNeverEnd } from "fewest";
 *
 * const solution = solveNeverEnd("#####\n#|..#\n###E#", { path: true });
 * assertEquals(solution, { moves: 2, path: "RR" });
 * ```
 */
export function solveNeverEnd(
  map: MapInput | Level,
  options: SolveOptions = {},
): Solution {
  return solve(toLevel(neverEnd, map), options);
}
