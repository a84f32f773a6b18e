import { DIRECTIONS, type Level } from "../../core/level.ts";
import { Scratch } from "../../core/fast/scratch.ts";
import { WALL } from "../safety.ts";

/** The distance of all that a flood has not reached. */
export const FAR = 1 << 26;
/** No spot or cell. */
export const NOWHERE = -1;

/** The sheets: two for the whole map, and two for the retreat from one mine. */
export const FROM_ENTRY = 0;
export const FROM_EXIT = 1;
export const BEFORE_BLAST = 2;
export const AFTER_BLAST = 3;
/** And one that no flood touches. */
const AS_TYPED = 4;

/** The code of `.`. It has a bit that a wall's code and `SHUT` lack. */
const FLOOR = 46;
const FLOOR_BIT = 2;
/** The frame, and all that a flood has reached or run into. */
const SHUT = 0;

/**
 * Several framed copies of the map in one array, each for one flood. A spot is
 * an index into that array. The copies keep the map's own codes, so that they
 * are made by moving memory.
 */
export class Sheets {
  distance!: Int32Array;
  /** The spots of the last flood, in the order reached. */
  queue!: Int32Array;
  /** From a spot to its neighbours, in the order of `DIRECTIONS`. */
  readonly steps: Int32Array = Int32Array.of(0, 0, -1, 1);
  #codes: Uint8Array = new Uint8Array(0);
  /** From a spot to the same cell on the next sheet. */
  #size = 0;
  #cols = 0;
  readonly #distanceMemory: Scratch = new Scratch();
  readonly #queueMemory: Scratch = new Scratch();

  layOut({ cells, rows, cols, marks }: Level): void {
    const sheets = marks.length === 0 ? 1 : AS_TYPED + 1;
    const stride = cols + 1;
    const size = this.#size = (rows + 2) * stride;
    this.#cols = cols;
    this.steps[0] = -(this.steps[1] = stride);
    this.queue = this.#queueMemory.take(size);
    this.distance = this.#distanceMemory.filled(
      size * Math.min(sheets, AS_TYPED),
      FAR,
    );
    if (this.#codes.length < size * sheets) {
      this.#codes = new Uint8Array(2 * size * sheets);
    }
    const codes = this.#codes;
    codes.set(cells);
    for (const mark of marks) codes[mark] = FLOOR;
    for (let row = rows; row > 0; row--) {
      codes.copyWithin(row * stride, (row - 1) * cols, row * cols);
      codes[row * stride + cols] = SHUT;
    }
    codes.fill(SHUT, 0, stride).fill(SHUT, size - stride, size);
    for (let sheet = 1; sheet < sheets; sheet++) {
      codes.copyWithin(sheet * size, 0, size);
    }
  }

  spotOf(sheet: number, cell: number): number {
    const cols = this.#cols;
    return sheet * this.#size + cols + 1 + cell + Math.floor(cell / cols);
  }

  cellOf(spot: number): number {
    const inner = (spot % this.#size) - this.#cols - 1;
    return inner - Math.floor(inner / (this.#cols + 1));
  }

  /** Whether the spot is a wall on the old map, and not the frame. */
  isWall(spot: number): boolean {
    return this.#typedAt(spot) === WALL;
  }

  isFloor(spot: number): boolean {
    return this.#typedAt(spot) === FLOOR;
  }

  /** Lets floods into a spot, or keeps them out. */
  setOpen(spot: number, open: boolean): void {
    this.#codes[spot] = open ? FLOOR : SHUT;
  }

  /**
   * Floods from a spot until it reaches `target`, or has every spot within
   * `radius`. Returns how many spots are in `queue`.
   */
  flood(from: number, target: number, radius: number): number {
    const { distance, queue } = this;
    const codes = this.#codes;
    let length = 0;
    codes[queue[length++] = from] = SHUT;
    for (let head = 0, steps = 0; head < length && steps <= radius; steps++) {
      const end = length;
      length = spread(codes, distance, queue, head, end, this.steps[1], steps);
      head = end;
      if (target !== NOWHERE && distance[target] < FAR) break;
    }
    return length;
  }

  /** Undoes the last flood, given its length. */
  drain(length: number): void {
    for (let i = 0; i < length; i++) {
      this.distance[this.queue[i]] = FAR;
      this.#codes[this.queue[i]] = FLOOR;
    }
  }

  /** The moves between a flood's source and a spot: `out` to it, or back. */
  walk(spot: number, direction: "out" | "back"): string {
    const { distance, steps } = this;
    let path = "";
    while (distance[spot] > 0) {
      let move = 0;
      while (distance[spot + steps[move]] !== distance[spot] - 1) move++;
      spot += steps[move];
      if (direction === "back") path += DIRECTIONS[move];
      else path = DIRECTIONS[move ^ 1] + path;
    }
    return path;
  }

  #typedAt(spot: number): number {
    return this.#codes[AS_TYPED * this.#size + (spot % this.#size)];
  }
}

/**
 * Gives the layer from `head` to `end` its distance, queues the next, and returns
 * the queue's length. Walls make branches costly, so every neighbour is written
 * to the queue and only a fresh one is counted.
 */
function spread(
  codes: Uint8Array,
  distance: Int32Array,
  queue: Int32Array,
  head: number,
  end: number,
  stride: number,
  steps: number,
): number {
  let length = end;
  for (; head < end; head++) {
    const spot = queue[head];
    distance[spot] = steps;
    length = visit(codes, (spot - stride) | 0, queue, length);
    length = visit(codes, (spot + stride) | 0, queue, length);
    length = visit(codes, (spot - 1) | 0, queue, length);
    length = visit(codes, (spot + 1) | 0, queue, length);
  }
  return length;
}

function visit(
  codes: Uint8Array,
  spot: number,
  queue: Int32Array,
  length: number,
): number {
  const isFresh = (codes[spot] >> FLOOR_BIT) & 1;
  codes[queue[length] = spot] = SHUT;
  return (length + isFresh) | 0;
}
