// The grid is a chessboard, so all arrivals at a cell have the same parity, and
// on floor that has floor beside it the player can pace to any later one. A
// stone is always entered at phase 0, and so a lone floor cell at phase 1.
// Either way the earliest arrival is as good as any, and the phase drops out of
// the state. What is left is A* over cells, with waits for edge weights.
import { DIRECTIONS, type Level } from "../core/level.ts";
import { goalIsSealedOff } from "../core/pocket.ts";
import {
  type Solution,
  type SolveOptions,
  unsolvable,
} from "../core/puzzle.ts";
import { Scratch } from "../core/scratch.ts";
import { STONE } from "./rules.ts";

const NEVER = 1 << 29;
/** On a smaller map the search itself is as quick as looking for a pocket. */
const CELLS_WORTH_A_POCKET_TEST = 2048;

const arrivalMemory = new Scratch();
const cameByMemory = new Scratch();
const topMemory = new Scratch();
const entryMemory = new Scratch();

export function fewestSeconds(level: Level, options: SolveOptions): Solution {
  const { cells, goal, settings: { period } } = level;
  if (
    cells.length >= CELLS_WORTH_A_POCKET_TEST && period > 1 &&
    // Two steps in a row cannot both arrive at a multiple of the period.
    goalIsSealedOff(level, (inner, outer) => inner !== STONE || outer !== STONE)
  ) return unsolvable(options);
  const arrival = arrivalMemory.filled(cells.length, NEVER);
  const cameBy = cameByMemory.take(cells.length);
  search(level, arrival, cameBy);
  const moves = arrival[goal];
  if (moves === NEVER) return unsolvable(options);
  if (!options.path) return { moves };
  return { moves, path: retrace(level, arrival, cameBy) };
}

/** The first time from `earliest`, of the same parity, when stones are away. */
function stoneTime(earliest: number, period: number): number {
  const wait = period - 1 - (earliest - 1) % period;
  if ((wait & 1) === 0) return earliest + wait;
  return period & 1 ? earliest + wait + period : NEVER;
}

/** A direction with floor that way, or -1. */
function floorBeside(level: Level, cell: number): number {
  for (let move = 0; move < 4; move++) {
    const next = level.neighbour(cell, move);
    if (next >= 0 && level.cells[next] !== STONE) return move;
  }
  return -1;
}

/**
 * An estimate is the time plus the Manhattan distance left. A step adds an even
 * amount to it, at most twice the period, so a short ring of stacks, one for
 * each half-estimate, is the priority queue.
 */
function search(level: Level, arrival: Int32Array, cameBy: Int32Array): void {
  const { cells, rows, cols, start, goal, settings: { period } } = level;
  const goalRow = goal / cols | 0;
  const goalCol = goal - goalRow * cols;
  const ringMask = (1 << 32 - Math.clz32(period)) - 1;
  const tops = topMemory.filled(ringMask + 1, -1);
  // Triples: a cell, the time that it was queued with, and the entry below.
  const entries = entryMemory.take(cells.length * 12 + 3);
  entries[0] = start;
  entries[1] = arrival[start] = tops[0] = 0;
  entries[2] = -1;
  for (let used = 3, waiting = 1, stack = 0; waiting > 0; waiting--) {
    while (tops[stack] < 0) stack = stack + 1 & ringMask;
    const cell = entries[tops[stack]];
    const time = entries[tops[stack] + 1];
    tops[stack] = entries[tops[stack] + 2];
    if (cell === goal) return;
    if (time !== arrival[cell]) continue;
    const row = cell / cols | 0;
    const col = cell - row * cols;
    // Off the map, the cell stands in for its neighbour: it cannot be improved.
    const up = row > 0 ? cell - cols : cell;
    const down = row < rows - 1 ? cell + cols : cell;
    const left = col > 0 ? cell - 1 : cell;
    const right = col < cols - 1 ? cell + 1 : cell;
    let ontoStone = stoneTime(time + 1, period);
    if (ontoStone > time + 1 && ontoStone !== NEVER) {
      const canPace = cells[cell] !== STONE && (
        cells[up] !== STONE && up !== cell ||
        cells[down] !== STONE && down !== cell ||
        cells[left] !== STONE && left !== cell ||
        cells[right] !== STONE && right !== cell
      );
      if (!canPace) ontoStone = NEVER;
    }
    for (let move = 0; move < 4; move++) {
      const next = move === 0
        ? up
        : move === 1
        ? down
        : move === 2
        ? left
        : right;
      const then = cells[next] === STONE ? ontoStone : time + 1;
      if (then >= arrival[next]) continue;
      arrival[next] = then;
      cameBy[next] = move;
      const ahead = move < 2 ? goalRow - row : goalCol - col;
      const nearer = move & 1 ? ahead > 0 : ahead < 0;
      const onto = stack + (then - time + (nearer ? -1 : 1) >> 1) & ringMask;
      entries[used] = next;
      entries[used + 1] = then;
      entries[used + 2] = tops[onto];
      tops[onto] = used;
      used += 3;
      waiting++;
    }
  }
}

function retrace(
  level: Level,
  arrival: Int32Array,
  cameBy: Int32Array,
): string {
  let path = "";
  for (let cell = level.goal; cell !== level.start;) {
    const before = level.neighbour(cell, cameBy[cell] ^ 1);
    const paces = arrival[cell] - arrival[before] >> 1;
    path = DIRECTIONS[cameBy[cell]] + path;
    if (paces > 0) {
      const away = floorBeside(level, before);
      path = (DIRECTIONS[away] + DIRECTIONS[away ^ 1]).repeat(paces) + path;
    }
    cell = before;
  }
  return path;
}
