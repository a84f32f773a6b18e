// Counts every state without storing a single move, which is what lets `analyze`
// take ten times the statement's size.
import { tooManyStates, WIN } from "../engine/search.ts";
import type { Counts, Level, SolveOptions } from "../engine/types.ts";
import { Tour } from "./solver.ts";
import { LOST, type StopGraph } from "./stop_graph.ts";

/** Above the 51,200,000 that ten times the statement's cells allow. */
const MOST_STATES = 60_000_000;

/** In O(reachable states). */
export function countStates(level: Level, options: SolveOptions): Counts {
  const tour = new Tour();
  const { moves } = tour.solve(level, {});
  const swipes = new Swipes(level, tour.graph);
  const layers = breadthFirst(swipes, options.maxStates ?? MOST_STATES);
  const widths = layers.map((layer) => layer.length);
  if (moves === null) {
    const deadEnds = widths.reduce((sum, width) => sum + width);
    return { moves, layers: widths, shortestPaths: 0n, deadEnds };
  }
  return {
    moves,
    layers: widths,
    shortestPaths: countPaths(swipes, layers.slice(0, moves)),
    deadEnds: countDeadEnds(swipes, layers, tour),
  };
}

/** The moves on states that are the keys held, above the number of a stop. */
class Swipes {
  readonly graph: StopGraph;
  readonly stopBits: number;
  readonly allKeys: number;
  readonly size: number;
  /** By stop × 4 + direction: the next stop, or ~(the number of its pass). */
  readonly outcomes: Int32Array;

  constructor(level: Level, graph: StopGraph) {
    this.graph = graph;
    this.stopBits = 32 - Math.clz32(graph.count);
    this.allKeys = (1 << level.marks.length) - 1;
    this.size = (this.allKeys + 1) << this.stopBits;
    this.outcomes = graph.next.slice(0, 4 * graph.count);
    graph.passes.forEach(({ swipes }, pass) => {
      for (const swipe of swipes) this.outcomes[swipe] = ~pass;
    });
  }

  /** The next state or `WIN`. A swipe that is no move gives the same state. */
  after(state: number, move: number): number {
    const stop = state & ((1 << this.stopBits) - 1);
    const outcome = this.outcomes[(stop << 2) | move];
    return outcome >= 0
      ? (state ^ stop) | outcome
      : this.afterPass(state, ~outcome);
  }

  private afterPass(state: number, pass: number): number {
    const { graph, stopBits } = this;
    const { keys, exitKeys, end } = graph.passes[pass];
    const held = state >> stopBits;
    if ((held | exitKeys) === this.allKeys) return WIN;
    return end === LOST
      ? state
      : ((held | keys) << stopBits) | graph.stopAt(end);
  }
}

function breadthFirst(swipes: Swipes, maxStates: number): Int32Array[] {
  const { size } = swipes;
  const seen = new Int32Array((size >> 5) + 1);
  // Pages that are never touched cost nothing.
  const queue = new Int32Array(Math.min(size, Math.ceil(maxStates)) + 4);
  const layers: Int32Array[] = [];
  seen[0] = 1;
  for (let head = 0, length = 1; head < length;) {
    layers.push(queue.subarray(head, length));
    for (const end = length; head < end; head++) {
      length = expand(swipes, queue[head], seen, queue, length);
      if (length > maxStates) throw tooManyStates(maxStates);
    }
  }
  return layers;
}

/** Writes each next state, and counts only the new. Returns the queue's length. */
function expand(
  swipes: Swipes,
  state: number,
  seen: Int32Array,
  queue: Int32Array,
  length: number,
): number {
  for (let move = 0; move < 4; move++) {
    const next = queue[length] = swipes.after(state, move);
    if (next === WIN) continue;
    const word = seen[next >> 5];
    seen[next >> 5] = word | (1 << next);
    length += (~word >> next) & 1;
  }
  return length;
}

/** Counts back from the win. Few states lie on a shortest path, and only those are kept. */
function countPaths(
  swipes: Swipes,
  layersBeforeWin: readonly Int32Array[],
): bigint {
  let ways = new Map([[WIN, 1n]]);
  for (const layer of layersBeforeWin.toReversed()) {
    const earlier = new Map<number, bigint>();
    for (let i = 0; i < layer.length; i++) {
      for (let move = 0; move < 4; move++) {
        const onward = ways.get(swipes.after(layer[i], move));
        if (onward) {
          earlier.set(layer[i], (earlier.get(layer[i]) ?? 0n) + onward);
        }
      }
    }
    ways = earlier;
  }
  return ways.get(0)!;
}

/**
 * A state leads to a win if its stop leads to a pass after which its keys do. A
 * set of passes is 44 bits, in two words.
 */
function countDeadEnds(
  swipes: Swipes,
  layers: readonly Int32Array[],
  tour: Tour,
): number {
  const { graph, stopBits, allKeys } = swipes;
  const ahead = passesAhead(graph);
  const winning = new Int32Array(2 * (allKeys + 1));
  for (let held = 0; held <= allKeys; held++) {
    for (let pass = 0; pass < graph.passes.length; pass++) {
      if (tour.canWinAfter(held, pass)) {
        winning[2 * held + (pass >> 5)] |= 1 << pass;
      }
    }
  }
  let deadEnds = 0;
  for (const layer of layers) {
    for (let i = 0; i < layer.length; i++) {
      const held = layer[i] >> stopBits;
      const stop = layer[i] - (held << stopBits);
      const low = ahead[2 * stop] & winning[2 * held];
      const high = ahead[2 * stop + 1] & winning[2 * held + 1];
      if ((low | high) === 0) deadEnds++;
    }
  }
  return deadEnds;
}

/** By stop: the set of passes that can be made from it with no key on the way. */
function passesAhead({ count, next, passes }: StopGraph): Int32Array {
  // The swipes into each stop, as linked lists.
  const firstInto = new Int32Array(count).fill(-1);
  const nextInto = new Int32Array(4 * count);
  for (let swipe = 0; swipe < 4 * count; swipe++) {
    nextInto[swipe] = firstInto[next[swipe]];
    firstInto[next[swipe]] = swipe;
  }
  const ahead = new Int32Array(2 * count);
  passes.forEach((pass, number) => {
    const waiting = [...pass.swipes];
    while (waiting.length > 0) {
      const stop = waiting.pop()! >> 2;
      const word = 2 * stop + (number >> 5);
      if (((ahead[word] >> number) & 1) === 1) continue;
      ahead[word] |= 1 << number;
      for (let swipe = firstInto[stop]; swipe >= 0; swipe = nextInto[swipe]) {
        waiting.push(swipe);
      }
    }
  });
  return ahead;
}
