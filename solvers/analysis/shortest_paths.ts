import { type Cost, plus } from "../engine/cost.ts";
import { REMEDY, StateBudgetError, WIN } from "../engine/search.ts";
import { joinPath } from "../engine/space.ts";
import { grouped } from "../engine/text.ts";
import type { Layer, StateGraph } from "./graph.ts";

const OFF_COURSE = -2;
/** Adding up this many hexadecimal digits takes about as long as a state does. */
const DIGITS_PER_STATE = 6000;
const LAYERS_BETWEEN_MEASURES = 1024;

/** The best paths of a graph that is grown to the win, or in full. */
export class ShortestPaths {
  readonly count: bigint;
  private readonly best: Cost | null;
  /** By node: 1 if a best path passes through it. */
  private readonly used: Uint8Array;
  /** The costs at which free moves go round in a circle. */
  private readonly circular: Set<Cost> = new Set();

  constructor(private readonly graph: StateGraph) {
    this.best = graph.best;
    this.used = new Uint8Array(graph.size);
    if (this.best === null) this.count = 0n;
    else this.count = graph.size === 0 ? 1n : this.countBackwards(this.best);
  }

  /** False if free moves circle, so that `count` leaves some paths out. */
  get isExact(): boolean {
    return this.circular.size === 0;
  }

  /** In the order of the moves. Edges have no names, so it plays the rules. */
  *spelled(): Generator<string> {
    const { graph, graph: { space } } = this;
    if (this.count === 0n) return;
    if (graph.size === 0) return yield "";
    // No recursion: a path can be a hundred thousand moves long.
    const trail = [{ node: 0, name: "", untried: space.moves(space.start) }];
    while (trail.length > 0) {
      const { node, untried } = trail[trail.length - 1];
      const move = untried.shift();
      if (!move) {
        trail.pop();
        continue;
      }
      const { letter: name, state, cost } = move;
      const next = this.onCourse(node, graph.nodeOf(state), cost);
      if (next === WIN) {
        const names = [...trail.slice(1).map(({ name }) => name), name];
        yield joinPath(space.level.puzzle, names);
      } else if (this.used[next]) {
        trail.push({ node: next, name, untried: space.moves(state) });
      }
    }
  }

  /** Where a move leads, if it wastes nothing: a node, or a best `WIN`. */
  private onCourse(node: number, next: number, cost: Cost): number {
    const { graph, best } = this;
    const total = plus(graph.costOf(node), cost);
    if (next === WIN) return total === best ? WIN : OFF_COURSE;
    if (next < 0 || total > best! || total !== graph.costOf(next)) {
      return OFF_COURSE;
    }
    // Circles are cut by never stepping back to a node that was found earlier.
    const stepsBack = cost === 0 && next <= node && this.circular.has(total);
    return stepsBack ? OFF_COURSE : next;
  }

  private eachOnCourse(node: number, visit: (next: number) => void): void {
    const { graph, graph: { firstEdge } } = this;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const cost = graph.edgeCost(edge);
      const next = this.onCourse(node, graph.targetOf(edge), cost);
      if (next !== OFF_COURSE) visit(next);
    }
  }

  /** Keeps only the counts within a move's reach, since each can be very long. */
  private countBackwards(best: Cost): bigint {
    const { dearest, maxStates } = this.graph;
    const layers = this.graph.layers.filter(({ cost }) => cost <= best);
    const ways = new Map<number, bigint>();
    let [digits, work, kept] = [0, 0, layers.length - 1];
    for (let index = layers.length - 1; index >= 0; index--) {
      let greatest = 0n;
      for (const node of this.latestFirst(layers[index])) {
        let sum = 0n;
        this.eachOnCourse(node, (next) => {
          if (next === WIN) sum += 1n;
          else if (this.used[next]) sum += ways.get(next)!;
        });
        if (sum === 0n) continue;
        ways.set(node, sum);
        this.used[node] = 1;
        work += digits;
        if (sum > greatest) greatest = sum;
      }
      for (; layers[kept].cost > plus(layers[index].cost, dearest); kept--) {
        for (let { from } = layers[kept]; from < layers[kept].to; from++) {
          if (this.used[from]) ways.delete(from);
        }
      }
      if (index % LAYERS_BETWEEN_MEASURES !== 0) continue;
      digits = greatest.toString(16).length;
      if (work <= maxStates * DIGITS_PER_STATE) continue;
      const budget = `a budget of ${grouped(maxStates)} states`;
      const excess = `there are too many paths to count for ${budget}`;
      throw new StateBudgetError(`${excess}; ${REMEDY}`);
    }
    return ways.get(0)!;
  }

  /** A layer's nodes, each after all that its free moves lead to. */
  private latestFirst({ cost, from, to }: Layer<Cost>): number[] {
    const nodes: number[] = [];
    for (let node = to - 1; node >= from; node--) nodes.push(node);
    if (this.graph.space.isUniform) return nodes;
    const eachFree = (node: number, visit: (next: number) => void): void =>
      this.eachOnCourse(node, (at) => at >= from && at < to && visit(at));
    const waits = new Array<number>(nodes.length).fill(0);
    for (const node of nodes) eachFree(node, (next) => waits[next - from]++);
    const sorted = nodes.filter((node) => waits[node - from] === 0);
    for (const node of sorted) {
      eachFree(node, (next) => --waits[next - from] || sorted.push(next));
    }
    if (sorted.length === nodes.length) return sorted.reverse();
    this.circular.add(cost);
    return nodes;
  }
}
