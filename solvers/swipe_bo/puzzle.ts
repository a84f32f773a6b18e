// All that solving Swipe Bo needs: its rules, its format and its tuned solver.
import { definePuzzle } from "../engine/define.ts";
import { glider, isGoalEnclosed } from "../engine/grid.ts";
import { sizeFields } from "../engine/legend.ts";
import { DIRECTIONS } from "../engine/level.ts";
import { solve, unsolvable } from "../engine/solve.ts";
import type {
  Level,
  Puzzle,
  Rules,
  Solution,
  SolveOptions,
} from "../engine/types.ts";
import { EMPTY, filled, withRoom, withWorkspace } from "../engine/workspace.ts";
import { type MapInput, toLevel } from "../format/parse_level.ts";

export type Bo = {
  readonly cell: number;
  /** The cells of the keys taken, in reading order. */
  readonly keys: readonly number[];
};

/** The three ways to lose a slide. */
export const OFF_THE_MAP = "Bo slides off the map";
export const ENDLESS = "the signs send Bo round for ever";
export const STUCK = "Bo ends on a sign that faces a wall";

export function swipeBoRules(level: Level): Rules<Bo> {
  const isWall = (cell: number): boolean => level.at(cell) === "#";
  const isKey = (cell: number): boolean => level.at(cell) === "K";
  /** The direction that the cell's sign shows, or -1. */
  const signOn = (cell: number): number => DIRECTIONS.indexOf(level.at(cell));

  const slide = glider(level, {
    blocks: isWall,
    turns: (cell, direction) => signOn(cell) < 0 ? direction : signOn(cell),
    pauses: (cell) => isKey(cell) || cell === level.goal,
  });

  function won({ cell, keys }: Bo): boolean {
    return cell === level.goal && keys.length === level.marks.length;
  }

  function move(
    { cell, keys }: Bo,
    letter: string,
    route?: number[],
  ): Bo | string {
    if (isWall(level.step(cell, letter))) {
      return "a wall is next to Bo on that side";
    }
    let at = slide(cell, DIRECTIONS.indexOf(letter), route);
    // Where Bo has paused, and heading which way, since the last new key.
    let sinceLastKey: number[] = [];
    for (; at.ending === "paused"; at = slide(at.cell, at.direction, route)) {
      if (isKey(at.cell) && !keys.includes(at.cell)) {
        keys = [...keys, at.cell].sort((a, b) => a - b);
        sinceLastKey = [];
      }
      if (won({ cell: at.cell, keys })) return { cell: at.cell, keys };
      const moment = at.cell * 4 + at.direction;
      if (sinceLastKey.includes(moment)) break;
      sinceLastKey.push(moment);
    }
    if (at.ending === "edge") return OFF_THE_MAP;
    if (at.ending !== "block") return ENDLESS;
    if (signOn(at.cell) >= 0) return STUCK;
    return { cell: at.cell, keys };
  }

  return { start: { cell: level.start, keys: [] }, move, won };
}

// The tuned solver

// A pass is a slide over a key or the exit. It is fixed by the first of those that
// it enters, and the direction, so ten keys allow at most 44. A key never does
// harm, so a shortest path is a chain of passes that each take a new key and then
// one that wins, joined by shortest ways. One flood from the end of each pass
// measures all those ways, and Held and Karp's table picks the best chain.

/** The fewest swipes, in O(cells × keys + 2^keys × keys²). */
function fewestSwipes(level: Level, options: SolveOptions): Solution {
  if (isGoalEnclosed(level, (_, outer) => outer !== WALL)) {
    return unsolvable(options);
  }
  return withWorkspace(Tour, (tour) => tour.solve(level, options));
}

/** More swipes than any path has, and still safe to add to itself. */
const FAR = 1 << 28;

/**
 * A path is made of legs. A leg begins at a camp, which is the start or the end of
 * a pass that takes a key, and its last swipe is a pass.
 */
export class Tour {
  readonly graph: StopGraph = new StopGraph();
  private readonly flood: Flood = new Flood(this.graph);
  /** The cells where legs begin, with the start first. */
  private camps: number[] = [];
  /** By pass: the camp where it ends, or -1 if it takes no key or is lost. */
  private campAfter: number[] = [];
  /** By pass × camps + camp: the fewest swipes, or `FAR` if there is no way. */
  private shortest: Int32Array = EMPTY;
  /** By keys held × camps + camp: the fewest swipes that are left. */
  private left: Int32Array = EMPTY;
  private allKeys = 0;

  solve(level: Level, options: SolveOptions): Solution {
    this.allKeys = (1 << level.marks.length) - 1;
    this.graph.layOut(level);
    const { passes } = this.graph;
    const passesAll = passes.some(({ exitKeys }) => exitKeys !== NO_EXIT) &&
      passes.reduce((all, { keys }) => all | keys, 0) === this.allKeys;
    if (!passesAll) return unsolvable(options);
    this.measureLegs(level.start);
    this.left = filled(this.left, (this.allKeys + 1) * this.camps.length, FAR);
    for (let held = this.allKeys; held >= 0; held--) this.fillRow(held);
    const moves = this.left[0];
    if (moves >= FAR) return unsolvable(options);
    return options.path ? { moves, path: this.path(moves) } : { moves };
  }

  /** For a level just solved: whether Bo can still win after making a pass. */
  canWinAfter(held: number, pass: number): boolean {
    return this.leftAfter(held, pass) < FAR;
  }

  /** Once the legs are measured: whether he can make one pass after another that takes a key. */
  canFollow(first: number, then: number): boolean {
    const camp = this.campAfter[first];
    return camp >= 0 && this.shortest[then * this.camps.length + camp] < FAR;
  }

  measureLegs(start: number): void {
    const { flood, graph: { passes } } = this;
    const camps = this.camps = [start];
    this.campAfter = passes.map(({ keys, end }) => {
      if (keys === 0 || end === LOST) return -1;
      return camps.includes(end) ? camps.indexOf(end) : camps.push(end) - 1;
    });
    const legs = passes.length * camps.length;
    const shortest = this.shortest = withRoom(this.shortest, legs);
    for (let camp = 0; camp < camps.length; camp++) {
      flood.from(camps[camp]);
      for (let pass = 0; pass < passes.length; pass++) {
        shortest[pass * camps.length + camp] = flood.swipesTo(passes[pass]);
      }
    }
  }

  /** The rows of all larger sets of keys must be done. */
  private fillRow(held: number): void {
    const { left, shortest, camps: { length: camps }, graph: { passes } } =
      this;
    for (let pass = 0; pass < passes.length; pass++) {
      const { keys, exitKeys } = passes[pass];
      if ((keys & ~held) === 0 && exitKeys === NO_EXIT) continue;
      const rest = this.leftAfter(held, pass);
      for (let camp = 0; camp < camps && rest < FAR; camp++) {
        const total = shortest[pass * camps + camp] + rest;
        left[held * camps + camp] = Math.min(left[held * camps + camp], total);
      }
    }
  }

  /** The fewest swipes still needed once Bo, holding these keys, makes a pass. */
  private leftAfter(held: number, pass: number): number {
    const { keys, exitKeys } = this.graph.passes[pass];
    const camp = this.campAfter[pass];
    if ((held | exitKeys) === this.allKeys) return 0;
    return camp < 0 ? FAR : this.left[(held | keys) * this.camps.length + camp];
  }

  private path(moves: number): string {
    const { camps, campAfter, shortest, graph: { passes } } = this;
    let path = "";
    for (let held = 0, camp = 0; path.length < moves;) {
      const next = passes.findIndex((_, pass) =>
        shortest[pass * camps.length + camp] + this.leftAfter(held, pass) ===
          moves - path.length
      );
      path += this.flood.from(camps[camp]).pathTo(passes[next]);
      held |= passes[next].keys;
      camp = campAfter[next];
    }
    return path;
  }
}

/** Breadth-first search on a stop graph, from one cell at a time. */
class Flood {
  /** By stop: the fewest swipes to it, or `FAR`. */
  private swipes: Int32Array = EMPTY;
  private queue: Int32Array = EMPTY;
  private unseen: Int32Array = EMPTY;

  constructor(private readonly graph: StopGraph) {}

  from(cell: number): this {
    const { count, next, stopOf } = this.graph;
    const unseen = this.unseen = filled(this.unseen, count, 1);
    const swipes = this.swipes = filled(this.swipes, count, FAR);
    const queue = this.queue = withRoom(this.queue, count + 1);
    let length = visit(stopOf[cell], unseen, queue, 0);
    for (let head = 0, distance = 0; head < length; distance++) {
      for (const end = length; head < end; head++) {
        const first = queue[head] << 2;
        swipes[first >> 2] = distance;
        length = visit(next[first], unseen, queue, length);
        length = visit(next[first | 1], unseen, queue, length);
        length = visit(next[first | 2], unseen, queue, length);
        length = visit(next[first | 3], unseen, queue, length);
      }
    }
    return this;
  }

  /** The fewest swipes that end with the pass, or `FAR`. */
  swipesTo(pass: Pass): number {
    return Math.min(FAR, this.swipes[this.nearest(pass) >> 2] + 1);
  }

  /** The letters of those swipes. */
  pathTo(pass: Pass): string {
    const { next } = this.graph;
    const swipes = this.swipes;
    const last = this.nearest(pass);
    let path = DIRECTIONS[last & 3];
    let stop = last >> 2;
    // Back along the queue, which holds each layer before the next.
    for (let entry = this.queue.indexOf(stop) - 1; entry >= 0; entry--) {
      const earlier = this.queue[entry];
      for (let move = 0; move < 4 && swipes[earlier] < swipes[stop]; move++) {
        if (next[4 * earlier + move] !== stop) continue;
        path = DIRECTIONS[move] + path;
        stop = earlier;
      }
    }
    return path;
  }

  /** Of the swipes that make the pass, the one whose stop is nearest. */
  private nearest(pass: Pass): number {
    let best = pass.swipes[0];
    for (const swipe of pass.swipes) {
      if (this.swipes[swipe >> 2] < this.swipes[best >> 2]) best = swipe;
    }
    return best;
  }
}

/** Without a branch: any stop is written, and only a new one is counted. */
function visit(
  stop: number,
  unseen: Int32Array,
  queue: Int32Array,
  length: number,
): number {
  const isNew = unseen[stop];
  unseen[stop] = 0;
  queue[length] = stop;
  return (length + isNew) | 0;
}

/** `exitKeys` of a pass that never enters the exit. */
export const NO_EXIT = -1;
/** V8 compiles a function that is called often better than one long loop. */
const BATCH = 256;

/** A slide from its first gate on, which is the same wherever it began. */
export interface Pass {
  /** That gate, as `gateOf` numbers it. */
  readonly gate: number;
  /** One bit for each key that it takes. */
  readonly keys: number;
  /** The keys taken by its last time over the exit, or `NO_EXIT`. */
  readonly exitKeys: number;
  /** The cell where it ends, or `LOST`. */
  readonly end: number;
  /** The swipes that make it, each as its stop × 4 + its direction. */
  readonly swipes: number[];
}

/**
 * The cells where Bo can come to rest, numbered from 0 at the start. Keys never
 * change a slide, so this graph is 2^keys times smaller than the state space. The
 * swipes that go over a key or the exit are listed as passes too.
 */
export class StopGraph {
  /** The passes that Bo can make: at most four for each key and the exit. */
  passes: Pass[] = [];
  /** How many stops there are. */
  count = 0;
  /** By stop × 4 + direction: the next stop, or the same if there is no edge. */
  next: Int32Array = EMPTY;
  /** By cell: its stop, or -1. */
  stopOf: Int32Array = EMPTY;
  private cellOf: Int32Array = EMPTY;
  private level!: Level;
  private readonly runs: Runs = new Runs();

  layOut(level: Level): void {
    const { length } = level.cells;
    this.level = level;
    this.runs.layOut(level);
    this.next = withRoom(this.next, 4 * length);
    this.cellOf = withRoom(this.cellOf, length + 1);
    this.stopOf = filled(this.stopOf, length, -1);
    this.passes = [];
    this.count = 1;
    this.stopOf[this.cellOf[0] = level.start] = 0;
    for (let swipe = 0; swipe < 4 * this.count;) swipe = this.link(swipe);
  }

  /** Finds where a batch of swipes end. Returns the first swipe that is left. */
  private link(swipe: number): number {
    const { next, cellOf, stopOf, runs: { outcomes } } = this;
    let count = this.count;
    const last = swipe + BATCH;
    for (; swipe < last && (swipe >> 2) < count; swipe++) {
      const run = (cellOf[swipe >> 2] << 2) | (swipe & 3);
      const cell = outcomes[run] >= 0 ? outcomes[run] : this.follow(run, swipe);
      // Numbers the cell if it is new, without a branch.
      const isNew = stopOf[cell] >> 31;
      next[swipe] = stopOf[cell] ^= ~count & isNew;
      cellOf[count] = cell;
      count = (count - isNew) | 0;
    }
    this.count = count;
    return swipe;
  }

  /** The cell where a run past letters ends, or its own if it is lost. */
  private follow(run: number, swipe: number): number {
    let end = this.runs.follow(run);
    const gate = gateOf(end);
    if (gate >= 0) {
      const pass = this.passes.find((pass) => pass.gate === gate) ??
        this.addPass(gate);
      pass.swipes.push(swipe);
      end = pass.end;
    }
    return end === LOST ? run >> 2 : end;
  }

  private addPass(first: number): Pass {
    let gate = first;
    const { marks, goal } = this.level;
    let keys = 0;
    let exitKeys = NO_EXIT;
    let outcome = LOST;
    // By the end of a loop's second lap, nothing more can change.
    for (let left = 8 * (marks.length + 1); gate >= 0 && left > 0; left--) {
      const target = gate >> 2;
      if (target < marks.length) keys |= 1 << target;
      else exitKeys = keys;
      const cell = target < marks.length ? marks[target] : goal;
      outcome = this.runs.follow(4 * cell + (gate & 3));
      gate = gateOf(outcome);
    }
    const end = Math.max(outcome, LOST);
    const pass = { gate: first, keys, exitKeys, end, swipes: [] };
    this.passes.push(pass);
    return pass;
  }
}

/** A wall's code is below a floor's, and every letter's is above. */
const WALL = 35;
const FLOOR = 46;
/** The codes of U, D, L and R. */
export const SIGNS: readonly number[] = [85, 68, 76, 82];

/** Bo leaves the map, circles for ever, or is stuck on a sign. */
export const LOST = -1;
/** Outcomes from here down are gates, and then letters not yet looked at. */
const FIRST_GATE = -2;
const FIRST_LETTER = -128;

/**
 * A gate is a key or the exit, entered in one direction: its place in the list
 * of keys, or after them, × 4 + the direction. This is an outcome's gate, or -1.
 */
function gateOf(outcome: number): number {
  return outcome <= FIRST_GATE ? FIRST_GATE - outcome : -1;
}

/**
 * Slides as far as the first key or exit. A run is a cell × 4 + a direction, and
 * its outcome is the cell where Bo rests, `LOST`, or a gate. All of them together
 * cost O(cells).
 */
class Runs {
  /** By run. Only an outcome of 0 or more is final; `follow` gives the others. */
  outcomes: Int32Array = EMPTY;
  private level!: Level;
  private columns: Int32Array = EMPTY;
  private trail: Int32Array = EMPTY;

  layOut(level: Level): void {
    const { cells, cols } = this.level = level;
    const outcomes = this.outcomes = withRoom(this.outcomes, 4 * cells.length);
    const above = this.columns = filled(this.columns, cols, LOST);
    for (let first = 0; first < cells.length; first += cols) {
      sweepRow(cells, cols, first, 1, above, outcomes);
    }
    const below = this.columns = filled(this.columns, cols, LOST);
    for (let last = cells.length - 1; last >= 0; last -= cols) {
      sweepRow(cells, cols, last, -1, below, outcomes);
    }
  }

  /** The run's outcome. Each run on the way learns it too, so none is redone. */
  follow(run: number): number {
    const { outcomes } = this;
    const { cells, marks, goal } = this.level;
    const trail = this.trail = withRoom(this.trail, cells.length + 4);
    let length = 0;
    let outcome = outcomes[run];
    while (outcome <= FIRST_LETTER) {
      // To make this run again on the way is to circle for ever.
      outcomes[trail[length++] = run] = LOST;
      const cell = FIRST_LETTER - outcome;
      const target = cell === goal ? marks.length : marks.indexOf(cell);
      const turn = SIGNS.indexOf(cells[cell]);
      run = 4 * cell + (turn >= 0 ? turn : run & 3);
      if (target >= 0) outcome = FIRST_GATE - (4 * target + (run & 3));
      else if (turn >= 0 && outcomes[run] === cell) outcome = LOST;
      else outcome = outcomes[run];
    }
    while (length > 0) outcomes[trail[--length]] = outcome;
    return outcome;
  }
}

/**
 * Goes along a row, and gives each cell its outcomes in the two directions that
 * the sweep has come from: up and left if `step` is 1, down and right if -1.
 */
function sweepRow(
  cells: Uint8Array,
  cols: number,
  cell: number,
  step: number,
  columns: Int32Array,
  outcomes: Int32Array,
): void {
  const vertical = step > 0 ? 0 : 1;
  const horizontal = vertical + 2;
  const nextRow = (step * cols) | 0;
  let inRow = LOST;
  for (let i = 0; i < cols; i++, cell = (cell + step) | 0) {
    const inColumn = columns[i];
    outcomes[(cell << 2) | vertical] = inColumn;
    outcomes[(cell << 2) | horizontal] = inRow;
    if (cells[cell] > FLOOR) {
      columns[i] = inRow = FIRST_LETTER - cell;
      continue;
    }
    // All ones at a wall. A branch on it would often be mispredicted.
    const wall = (cells[cell] - FLOOR) >> 31;
    columns[i] = inColumn ^ ((inColumn ^ (cell + nextRow)) & wall);
    inRow ^= (inRow ^ (cell + step)) & wall;
  }
}

/** Swipe Bo (HDU 4634): slide over every key, then onto the exit. */
export const swipeBo: Puzzle = definePuzzle({
  name: "swipe-bo",
  format: {
    legend: {
      "#": "wall",
      ".": "floor",
      S: "start",
      E: "goal",
      K: "key",
      L: "left",
      R: "right",
      U: "up",
      D: "down",
    },
    names: { goal: "exit" },
    header: [sizeFields(1, 200)],
    maxCases: 40,
    maxCells: 1_000_000,
    marks: { cell: "K", noun: "keys", limit: 7, accepts: 10 },
  },
  solve: fewestSwipes,
  verified: true,
  moves: DIRECTIONS,
  rules: swipeBoRules,
  aliases: ["hdu-4634"],
  judge: { seconds: 1, megabytes: 32 },
});

/**
 * The fewest swipes that take every key and reach the exit. Takes up to
 * 1,000,000 cells and 10 keys; O(cells × keys + 2^keys).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveSwipeBo } from "fewest";
 *
 * const solution = solveSwipeBo(["S.E#", "##K#", "####"], { path: true });
 * assertEquals(solution, { moves: 3, path: "RDU" });
 * ```
 */
export function solveSwipeBo(
  map: MapInput | Level,
  options: SolveOptions = {},
): Solution {
  return solve(toLevel(swipeBo, map), options);
}
