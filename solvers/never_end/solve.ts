import type { Level } from "../core/level.ts";
import { goalIsSealedOff } from "../core/pocket.ts";
import {
  type Solution,
  type SolveOptions,
  unsolvable,
} from "../core/puzzle.ts";
import { Scratch } from "../core/scratch.ts";
import { searchWithin } from "../core/search.ts";
import { buildFrames, type Frames, positionOf } from "./frames.ts";
import { FallSpace, isSolid, MOVES } from "./rules.ts";

const seenMemory = new Scratch();
const queueMemory = new Scratch();
const cameByMemory = new Scratch();
const winning = new Int32Array(4);

export function fewestToEscape(level: Level, options: SolveOptions): Solution {
  // Packing the map into bits costs a few passes over it, so a plain search goes
  // first, for about as long: a fall is at most the longer side.
  const budget = 256 + 4 * Math.min(level.rows, level.cols);
  const space = new FallSpace(level);
  const solution = searchWithin(level.puzzle, space, options, budget);
  if (solution) return solution;
  return goalIsSealedOff(level, (_, outer) => !isSolid(outer))
    ? unsolvable(options)
    : searchFrames(level, buildFrames(level), options);
}

/** The last open position on the way down from an open one. */
function fall(solid: Int32Array, skips: Int32Array, position: number): number {
  // The next 32 bits, across words, so that the branch is seldom taken.
  const word = position >> 5;
  const bits = solid[word] << position | solid[word + 1] >>> 1 >>> ~position;
  if (bits !== 0) return position + Math.clz32(bits) - 1;
  return skips[word + 1] - 1;
}

/**
 * Breadth-first search in which the exit is a block, and to rest on it is to
 * win. That loses only the step into the exit, and a turn towards it does as
 * well.
 */
function searchFrames(
  level: Level,
  frames: Frames,
  options: SolveOptions,
): Solution {
  const { solid, skips, rowBits, colBits } = frames;
  const start = level.point(level.start);
  const exit = level.point(level.goal);
  for (let gravity = 0; gravity < 4; gravity++) {
    winning[gravity] = positionOf(frames, exit.y - 1, exit.x - 1, gravity) - 1;
  }
  // A row or column has a block between any two resting places that face the
  // same way, so there are at most two for each cell.
  const queue = queueMemory.take(level.cells.length * 2 + 1);
  const cameBy = cameByMemory.take(level.cells.length * 2 + 1);
  const seen = seenMemory.filled(frames.words, 0);
  const first = fall(
    solid,
    skips,
    positionOf(frames, start.y - 1, start.x - 1, 0),
  );
  queue[0] = first;
  seen[first >> 5] = 1 << first;
  const frameBits = rowBits + colBits;
  let length = 1;
  for (let head = 0; head < length; head++) {
    const position = queue[head];
    const gravity = position >> frameBits;
    if (position === winning[gravity]) return retrace(cameBy, head, options);
    const depthBits = rowBits + (colBits - rowBits) * (gravity & 1);
    const laneBits = frameBits - depthBits;
    const stride = 1 << depthBits;
    const lastLane = (1 << laneBits) - 1;
    const depth = position & stride - 1;
    const lane = position >> depthBits & lastLane;
    // Whether a side is blocked or a state is new cannot be predicted, so
    // neither is branched on. A blocked step stays put, and an old state is
    // written to the queue but not counted.
    let left = position - stride;
    left += stride & solid[left >> 5] << left >> 31;
    let right = position + stride;
    right -= stride & solid[right >> 5] << right >> 31;
    const clockwise = (gravity + 1 & 3) << frameBits |
      stride - 1 - depth << laneBits | lane;
    const anticlockwise = (gravity + 3 & 3) << frameBits |
      depth << laneBits | lastLane - lane;
    cameBy[length] = head * 4;
    length += claim(seen, queue[length] = fall(solid, skips, left));
    cameBy[length] = head * 4 + 1;
    length += claim(seen, queue[length] = fall(solid, skips, right));
    cameBy[length] = head * 4 + 2;
    length += claim(seen, queue[length] = fall(solid, skips, clockwise));
    cameBy[length] = head * 4 + 3;
    length += claim(seen, queue[length] = fall(solid, skips, anticlockwise));
  }
  return unsolvable(options);
}

/** Marks the position as seen. Returns 1 if it was new, or else 0. */
function claim(seen: Int32Array, position: number): number {
  const word = seen[position >> 5];
  seen[position >> 5] = word | 1 << position;
  return ~word >> position & 1;
}

function retrace(
  cameBy: Int32Array,
  win: number,
  options: SolveOptions,
): Solution {
  let moves = 0;
  let path = "";
  for (let entry = win; entry > 0; entry = cameBy[entry] >> 2, moves++) {
    if (options.path) path = MOVES[cameBy[entry] & 3] + path;
  }
  return options.path ? { moves, path } : { moves };
}
