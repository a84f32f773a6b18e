import { alphabetOf } from "../format/alphabet.ts";
import { assemble } from "../format/assemble.ts";
import { breachesOf, mapBreaches } from "../format/breaches.ts";
import { type Flaw, formatCases } from "../format/format.ts";
import { InputError } from "../format/input_error.ts";
import { parseCases } from "../format/parse.ts";
import { Level } from "../level.ts";
import type { Puzzle } from "../puzzle.ts";
import type { Random } from "../random.ts";
import { StateGraph } from "../search/state_graph.ts";
import { spaceOf } from "../space/mod.ts";

/** No cell, and not the -1 of a neighbour off the map either. */
const UNPLACED = -2;
/** How many states `reach` looks at, for each cell of the map. */
const STATES_PER_CELL = 12;

/** A map being made or edited. It need not be valid until it is finished. */
export class Sketch {
  /** The puzzle that it is for. */
  readonly puzzle: Puzzle;
  /** Its height, counting the rows of every floor. */
  readonly rows: number;
  /** Its width. */
  readonly cols: number;
  /** How many floors the rows make. */
  readonly floors: number;
  /** Character codes, row by row. */
  readonly cells: Uint8Array;
  /** The codes of the commonest cells, or -1 for one that the legend lacks. */
  readonly alphabet: Readonly<
    Record<"floor" | "wall" | "start" | "goal" | "mark", number>
  >;
  /** The level's settings. */
  readonly settings: Record<string, number> = {};
  /** The level's other data. */
  data: Level["data"] = {};
  /** Where `place` put the start; below 0 until it has. */
  start: number = UNPLACED;
  /** Where `place` put the goal; below 0 until it has. */
  goal: number = UNPLACED;

  /** Starts as all floor. */
  constructor(puzzle: Puzzle, rows: number, cols: number, floors = 1) {
    this.puzzle = puzzle;
    this.rows = rows;
    this.cols = cols;
    this.floors = floors;
    this.alphabet = alphabetOf(puzzle.format);
    this.cells = new Uint8Array(rows * cols).fill(this.alphabet.floor);
  }

  /** A copy of a level, to edit. */
  static of(level: Level): Sketch {
    const { puzzle, rows, cols, floors, start, goal, data } = level;
    const sketch = new Sketch(puzzle, rows, cols, floors);
    sketch.cells.set(level.cells);
    Object.assign(sketch.settings, level.settings);
    return Object.assign(sketch, { start, goal, data });
  }

  /** Whether `place` put the start or the goal on this cell. */
  isEnd(cell: number): boolean {
    return cell === this.start || cell === this.goal;
  }

  /** Writes a character or its code, unless the cell is off the map or an end. */
  put(row: number, col: number, code: number | string): void {
    const inside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    const cell = row * this.cols + col;
    if (!inside || this.isEnd(cell)) return;
    this.cells[cell] = typeof code === "string" ? code.charCodeAt(0) : code;
  }

  /** Makes a wall of each cell that passes the test. */
  wallWhere(test: (row: number, col: number) => boolean): void {
    for (let row = 0; row < this.rows; row++) {
      for (let col = 0; col < this.cols; col++) {
        if (test(row, col)) this.put(row, col, this.alphabet.wall);
      }
    }
  }

  /** Makes a wall of each floor's border. */
  enclose(): void {
    this.wallWhere((row, col) => this.#onBorder(row, col));
  }

  /** Puts the start or the goal on a cell, taking it from where it was. */
  place(end: "start" | "goal", cell: number): void {
    const { floor, wall, [end]: code } = this.alphabet;
    if (code >= 0 && this[end] >= 0) this.cells[this[end]] = floor;
    if (code >= 0) this.cells[cell] = code;
    else if (this.cells[cell] === wall) this.cells[cell] = floor;
    if (end === "start") this.start = cell;
    else this.goal = cell;
  }

  /** A floor cell that is not an end, or any cell if those are scarce. */
  freeCell(random: Random): number {
    let cell = 0;
    for (let tries = 0; tries < 40; tries++) {
      cell = random.below(this.cells.length);
      if (this.cells[cell] === this.alphabet.floor && !this.isEnd(cell)) break;
    }
    return cell;
  }

  /** The cells where the player can stop, nearest first. It needs a start. */
  reach(): number[] {
    const { cells, alphabet: { mark } } = this;
    const marks: number[] = [];
    for (let at = -1; (at = cells.indexOf(mark, at + 1)) >= 0;) marks.push(at);
    const options = { maxStates: Infinity };
    const space = spaceOf(new Level({ ...this, marks }), options);
    const graph = new StateGraph(space, options, space.first);
    while (graph.size < cells.length * STATES_PER_CELL && graph.grow());
    const found = new Set<number>();
    for (let node = 0; node < graph.size; node++) {
      found.add(graph.decode(node).cell);
    }
    return [...found];
  }

  /** The level as it stands, if a reader would take it. It shares the cells. */
  toLevel(): Level | undefined {
    return ifReadable(assemble(this));
  }

  /** The level, if there is one. A border that must be solid is walled up. */
  finish(): Level | undefined {
    const { cells, cols, alphabet: { floor, wall }, puzzle: { format } } = this;
    const made = assemble(this);
    const leaks = made instanceof Level
      ? format.walled
      : cells[made.cell] === floor &&
        this.#onBorder(Math.floor(made.cell / cols), made.cell % cols);
    if (!leaks || wall < 0) return ifReadable(made);
    this.wallWhere((row, col) =>
      this.#onBorder(row, col) && cells[row * cols + col] === floor
    );
    return this.toLevel();
  }

  #onBorder(row: number, col: number): boolean {
    const height = this.rows / this.floors;
    return row % height === 0 || row % height === height - 1 || col === 0 ||
      col === this.cols - 1;
  }
}

function ifReadable(made: Level | Flaw): Level | undefined {
  return made instanceof Level && readsBack(made) ? made : undefined;
}

/** A puzzle's own reader may refuse, or reshape, what its writer was given. */
export function readsBack(level: Level): boolean {
  if (!level.puzzle.format.read) return true;
  try {
    const [again, extra] = parseCases(level.puzzle, formatCases([level]));
    return !extra && `${again?.toRows()}` === `${level.toRows()}`;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Whether the level keeps the statement's guarantees, whatever its size. */
export function keepsGuarantees(level: Level): boolean {
  // Too many marks is a matter of size, and the knobs may ask for that.
  const excess = level.marks.length > (level.puzzle.format.marks?.limit ?? 0);
  return mapBreaches(level).length <= Number(excess);
}

/** Whether `check` would pass the level. */
export function isWithinStatement(level: Level): boolean {
  return breachesOf(level).length === 0;
}
