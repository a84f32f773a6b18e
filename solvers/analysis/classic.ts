// Six classic searches, written to be read. They share nothing with the engine's
// own search, and each returns the moves of a winning path, or `null`.
import { BinaryHeap } from "@std/data-structures/binary-heap";
import type { Move } from "../engine/space.ts";
import type { State } from "../engine/types.ts";
import type { Problem, SearchFunction } from "./problem.ts";

/** Breadth-first search: the states in the order in which they were met. */
function bfs(problem: Problem): string[] | null {
  if (!problem.uniform) return dijkstra(problem);
  const seen = new Set([problem.start]);
  const queue = [root(problem.start)];
  for (let head = 0; head < queue.length; head++) {
    problem.noteFrontier(queue.length - head);
    const node = queue[head];
    if (problem.won(node.state)) return movesTo(node);
    for (const move of problem.successors(node.state)) {
      if (seen.has(move.state)) continue;
      seen.add(move.state);
      queue.push(child(node, move));
    }
  }
  return null;
}

/** Dijkstra's search: the state that was cheapest to reach. It is A*, blind. */
function dijkstra(problem: Problem): string[] | null {
  return astar({ ...problem, estimate: () => 0 });
}

/** A*: the state whose cost so far plus estimate is least. */
function astar(problem: Problem): string[] | null {
  const cheapest = new Map([[problem.start, 0]]);
  const frontier = new PriorityQueue();
  frontier.push(root(problem.start), problem.estimate(problem.start));
  while (frontier.size > 0) {
    problem.noteFrontier(frontier.size);
    const node = frontier.pop();
    if (node.cost > cheapest.get(node.state)!) continue;
    // A win waits its turn like any state: a cheaper one may yet be found.
    if (problem.won(node.state)) return movesTo(node);
    for (const move of problem.successors(node.state)) {
      const next = child(node, move);
      // A cheaper way reopens a state, so the heuristic need not be consistent.
      if (next.cost >= (cheapest.get(next.state) ?? Infinity)) continue;
      cheapest.set(next.state, next.cost);
      const left = problem.estimate(next.state);
      // Among equal totals, the one that seems nearest to a win goes first.
      frontier.push(next, next.cost + left, left);
    }
  }
  return null;
}

/** Greedy best-first search: the state that seems nearest to a win. */
function greedy(problem: Problem): string[] | null {
  const seen = new Set([problem.start]);
  const frontier = new PriorityQueue();
  frontier.push(root(problem.start), problem.estimate(problem.start));
  while (frontier.size > 0) {
    problem.noteFrontier(frontier.size);
    const node = frontier.pop();
    if (problem.won(node.state)) return movesTo(node);
    for (const move of problem.successors(node.state)) {
      if (seen.has(move.state)) continue;
      seen.add(move.state);
      // The cost so far plays no part, which is why the path may be long.
      frontier.push(child(node, move), problem.estimate(move.state));
    }
  }
  return null;
}

/** Iterative deepening: depth first, under a rising limit on the cost. It is IDA*, blind. */
function iddfs(problem: Problem): string[] | null {
  return idastar({ ...problem, estimate: () => 0 });
}

/**
 * IDA*: depth first, under a rising limit on cost plus estimate. It remembers only
 * the path that it is on, so it meets states many times.
 */
function idastar(problem: Problem): string[] | null {
  const measure = ({ cost, state }: Node): number =>
    cost + problem.estimate(state);
  for (let limit = measure(root(problem.start)); limit < Infinity;) {
    // A stack of its own: a path can be far deeper than the call stack.
    const stack = [root(problem.start)];
    const onPath = new Set<State>();
    let tip: Node | undefined;
    let nextLimit = Infinity;
    while (stack.length > 0) {
      problem.noteFrontier(stack.length);
      const node = stack.pop()!;
      if (measure(node) > limit) {
        nextLimit = Math.min(nextLimit, measure(node));
        continue;
      }
      if (problem.won(node.state)) return movesTo(node);
      for (; tip !== node.parent; tip = tip!.parent) onPath.delete(tip!.state);
      tip = node;
      onPath.add(node.state);
      for (const move of problem.successors(node.state).reverse()) {
        // Without this test, a circle of free moves would never reach the limit.
        if (!onPath.has(move.state)) stack.push(child(node, move));
      }
    }
    limit = nextLimit;
  }
  return null;
}

/** Cheapest first from the start and from the wins, until the two meet. */
function bidirectional(problem: Problem): string[] | null {
  const [ahead, back] = [0, 1].map(() => (
    { frontier: new PriorityQueue(), nodes: new Map<State, Node>() }
  ));
  let [best, meeting] = [Infinity, problem.start];

  function reach(side: typeof ahead, node: Node): void {
    const { state, cost } = node;
    if (cost >= (side.nodes.get(state)?.cost ?? Infinity)) return;
    side.nodes.set(state, node);
    side.frontier.push(node, cost);
    const other = (side === ahead ? back : ahead).nodes.get(state);
    if (other && cost + other.cost < best) {
      [best, meeting] = [cost + other.cost, state];
    }
  }

  reach(ahead, root(problem.start));
  for (const win of problem.wins()) reach(back, root(win));
  // The first meeting may not be the best: go on while a better one could come.
  while (ahead.frontier.least + back.frontier.least < best) {
    problem.noteFrontier(ahead.frontier.size + back.frontier.size);
    const side = ahead.frontier.size <= back.frontier.size ? ahead : back;
    const node = side.frontier.pop();
    if (node !== side.nodes.get(node.state)) continue;
    const moves = side === ahead
      ? problem.successors(node.state)
      : problem.predecessors(node.state);
    for (const move of moves) reach(side, child(node, move));
  }
  if (best === Infinity) return null;
  const rest = movesTo(back.nodes.get(meeting)!).reverse();
  return movesTo(ahead.nodes.get(meeting)!).concat(rest);
}

export const SEARCHES: Readonly<Record<string, SearchFunction>> = {
  bfs,
  astar,
  greedy,
  iddfs,
  idastar,
  bidirectional,
};

/** A way to reach a state. Ways share their beginnings, so each costs O(1). */
interface Node {
  readonly state: State;
  readonly cost: number;
  readonly letter: string;
  readonly parent?: Node;
}

function root(state: State): Node {
  return { state, cost: 0, letter: "" };
}

function child(parent: Node, { state, cost, letter }: Move): Node {
  return { state, cost: parent.cost + cost, letter, parent };
}

function movesTo(node: Node): string[] {
  const moves: string[] = [];
  for (let at = node; at.parent; at = at.parent) moves.push(at.letter);
  return moves.reverse();
}

interface QueuedNode {
  readonly node: Node;
  readonly priority: number;
  readonly tieBreak: number;
  readonly arrival: number;
}

/** Nodes that wait: the least priority first, and among equals the oldest. */
class PriorityQueue {
  private readonly heap: BinaryHeap<QueuedNode> = new BinaryHeap(
    (a: QueuedNode, b: QueuedNode) =>
      a.priority - b.priority || a.tieBreak - b.tieBreak ||
      a.arrival - b.arrival,
  );
  private arrivals = 0;

  get size(): number {
    return this.heap.length;
  }

  get least(): number {
    return this.heap.peek()?.priority ?? Infinity;
  }

  /** A priority of `Infinity` means never, so that node is dropped. */
  push(node: Node, priority: number, tieBreak = 0): void {
    if (priority === Infinity) return;
    this.heap.push({ node, priority, tieBreak, arrival: this.arrivals++ });
  }

  pop(): Node {
    return this.heap.pop()!.node;
  }
}
