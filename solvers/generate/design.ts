// Edits levels until they meet a brief, which is what was asked of them.
import { plus } from "../engine/cost.ts";
import type { Random } from "../engine/random.ts";
import { EFFORT, WIN } from "../engine/search.ts";
import { count } from "../engine/text.ts";
import type { Level } from "../engine/types.ts";
import { identityOf } from "../format/sketch.ts";
import { Adviser, measuresOf } from "./advice.ts";
import { Budget } from "./budget.ts";
import { drawLevel, GenerateError, type MapRequest } from "./draw.ts";
import { isWithinStatement, keepsGuarantees, mutate } from "./mutate.ts";

/** What a designed level must be. */
export interface Brief {
  /** The range for its answer. */
  readonly least: number;
  readonly most: number;
  /** Whether to spend all of the effort on raising the answer. */
  readonly longest?: boolean;
  readonly unique?: boolean;
  readonly tidy?: boolean;
  /**
   * The most that `luckOf` may be, in a level for people to play. Tidying then keeps
   * the pieces that offer a wrong move, and stops early if it takes long.
   */
  readonly mostLuck?: number;
  /** The number of marks, if it is fixed. */
  readonly marks?: number;
  readonly effort: number;
}

/** A series of edits is given up once this many for each cell have brought no gain. */
const PATIENCE = 25;
/** The chance of keeping an edit that loses one move, to escape a local maximum. */
const SETBACK = 0.02;
/** What an edit costs, in states, even if it gives no level. */
const EDIT_STATES = 10;
/**
 * If more states than this lie before the win, random moves are taken never to find
 * it.
 */
const MOST_STATES_FOR_LUCK = EFFORT.small / 100;

/** Edits levels at random, keeping what brings them nearer to a brief. */
export class Designer {
  /** Every level handed out, so that none comes twice. */
  private readonly made: Set<string> = new Set();
  private budget: Budget = new Budget();
  private maxStates = 0;
  /** The answer that came nearest to the brief, for the message. */
  private nearest = 0;

  constructor(private readonly random: Random) {}

  /** Edits maps that are drawn to the request. Throws a `GenerateError` on failure. */
  design(request: MapRequest, brief: Brief): Level {
    // A level with more states would take most of the effort alone.
    this.maxStates = EFFORT.small * Math.max(0.1, brief.effort);
    // Tidying a level that has been found may take as much again.
    this.budget = new Budget().part(2 * brief.effort * EFFORT.large);
    const budget = this.budget.part(brief.effort * EFFORT.large);
    const solvable = { ...request, minMoves: 1 };
    let best: [Level, number] | undefined;
    this.nearest = 0;
    while (!budget.isSpent && (!best || brief.longest)) {
      // A first map is drawn however little effort is left.
      const drawing = new Budget();
      const first = drawLevel(solvable, this.random, drawing);
      budget.spend(drawing.spent);
      for (const [level, moves] of this.walk(first, brief, budget)) {
        if (best && moves <= best[1]) continue;
        const finished = brief.tidy ? this.tidied(level, brief) : level;
        if (!finished || this.made.has(identityOf(finished))) continue;
        if (!hasMarks(finished, brief)) continue;
        best = [finished, moves];
        if (!brief.longest) break;
      }
    }
    if (!best) throw new GenerateError(this.failure(brief));
    this.made.add(identityOf(best[0]));
    return best[0];
  }

  /** Yields each level on the way whose answer and paths meet the brief. */
  private *walk(
    level: Level,
    brief: Brief,
    budget: Budget,
  ): Generator<[Level, number]> {
    const isValid = isWithinStatement(level)
      ? isWithinStatement
      : keepsGuarantees;
    let [score, peak] = [-Infinity, -Infinity];
    let next: Level | undefined = level;
    for (let idle = 0; idle < PATIENCE * level.cells.length; idle++) {
      if (budget.isSpent) return;
      budget.spend(EDIT_STATES);
      if (next && isValid(next)) {
        const bar = score - (this.random.chance(SETBACK) ? 1 : 0);
        const [reached, moves] = this.score(next, brief, bar);
        if (reached >= bar) [level, score] = [next, reached];
        if (reached > peak) [peak, idle] = [reached, 0];
        if (moves !== undefined) yield [next, moves];
      }
      next = mutate(level, this.random, "contents");
    }
  }

  /** Higher is better. The answer comes too if the level meets the brief. */
  private score(level: Level, brief: Brief, bar: number): [number, number?] {
    const { least, most, longest, unique, mostLuck } = brief;
    const moves = hasMarks(level, brief) &&
      this.budget.movesOf(level, this.maxStates);
    if (typeof moves !== "number") return [-Infinity];
    const miss = (moves: number): number =>
      Math.max(0, least - moves, moves - most);
    if (miss(moves) < miss(this.nearest)) this.nearest = moves;
    const score = longest && moves <= most ? moves - least : -miss(moves);
    if (mostLuck !== undefined) {
      if (score < bar || miss(moves) > 0) return [score - 1];
      const luck = luckOf(level, this.budget);
      if (luck > mostLuck) return [score - luck / 2];
    }
    if (!unique) return miss(moves) > 0 ? [score] : [score, moves];
    // Counting paths is slow and can only lower the score, so a worse level skips it.
    if (score < bar || miss(moves) > 0) return [score - 1];
    const paths = measuresOf(level, this.budget, this.maxStates)?.paths;
    if (paths === 1n) return [score, moves];
    const digits = paths ? Math.log2(Math.min(Number(paths), 1e300)) : 1000;
    return [score - digits / (digits + 4)];
  }

  /** Removing one piece can make another useless, so it goes round again. */
  private tidied(level: Level, { mostLuck }: Brief): Level | undefined {
    const isStrict = mostLuck === undefined;
    const budget = isStrict ? this.budget : this.budget.part(EFFORT.tiny * 2);
    const maxStates = isStrict ? this.maxStates : MOST_STATES_FOR_LUCK;
    const measures = measuresOf(level, budget, maxStates);
    const order = this.random.shuffled(level.cells.keys());
    let adviser = new Adviser(level, budget, maxStates);
    while (measures && !budget.isSpent) {
      const before = level;
      for (const cell of order) {
        if (budget.isSpent) return isStrict ? undefined : level;
        for (const bare of adviser.uselessAt(cell, measures)) {
          if (bare && (isStrict || luckOf(bare.level, budget) <= mostLuck)) {
            adviser = new Adviser(level = bare.level, budget, maxStates);
            break;
          }
        }
      }
      if (level === before) return level;
    }
    return isStrict ? undefined : level;
  }

  private failure({ least, most }: Brief): string {
    const { nearest, made: { size: made } } = this;
    const found = nearest < least || nearest > most
      ? `the nearest answer was ${nearest}`
      : made > 0
      ? `none was new after the first ${count(made, "map")}`
      : "maps with that answer were found, but none met the rest";
    return `no such map was found: ${found}; try another size, or raise the ` +
      "effort with --effort or the option effort";
  }
}

function hasMarks(level: Level, { marks }: Brief): boolean {
  return marks === undefined || marks === level.marks.length;
}

/** The odds that legal moves, made at random, follow a best path to the win. */
function luckOf(level: Level, budget: Budget): number {
  const graph = budget.graphOf(level, MOST_STATES_FOR_LUCK);
  if (!graph) return 0;
  const odds = new Float64Array(graph.size).fill(1, 0, 1);
  let luck = 0;
  for (let node = 0; node < graph.size; node++) {
    const [first, end] = graph.firstEdge.subarray(node, node + 2);
    for (let edge = first; edge < end; edge++) {
      const next = graph.targetOf(edge);
      const cost = plus(graph.costOf(node), graph.edgeCost(edge));
      const share = odds[node] / (end - first);
      if (next === WIN && cost === graph.best) luck += share;
      else if (next > node && cost === graph.costOf(next)) odds[next] += share;
    }
  }
  return luck;
}
