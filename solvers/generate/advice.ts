// Finds what a level could do without, and what would make it harder. Both try small
// edits: to a plain cell, to a wall between two cells, or to a whole piece.
import { ANALYSIS_STATES } from "../analysis/graph.ts";
import { ShortestPaths } from "../analysis/shortest_paths.ts";
import type { Cost } from "../engine/cost.ts";
import { alphabetOf, cellName, nameOf } from "../engine/legend.ts";
import { placeName } from "../engine/level.ts";
import { unlessTooLarge } from "../engine/search.ts";
import type { Flaw, Level } from "../engine/types.ts";
import { type WholePiece, wholePieces } from "../format/placing.ts";
import { asRead, isFlaw, MapSketch } from "../format/sketch.ts";
import { groundBreaches } from "../format/validity.ts";
import { Budget } from "./budget.ts";

/** A map after one edit. It need not be valid. */
interface Edit {
  /** The cells of what was changed. A wall has the two that it parts. */
  readonly cells: readonly number[];
  /** What was done there, in a few words. */
  readonly name: string;
  /** What was painted, if it was one cell. */
  readonly character?: string;
  readonly sketch: MapSketch;
}

/** An edit, and the level that it was measured on. */
export interface Change extends Omit<Edit, "sketch"> {
  readonly level: Level;
}

/** `false` is an edit that will not do, and `undefined` one with too many states to tell. */
export type Verdict<Found = Change> = Found | false | undefined;

/** What makes two versions of a level the same puzzle to solve. */
interface Measures {
  readonly cost: Cost | null;
  /** The number of shortest paths. */
  readonly paths: bigint;
}

export function measuresOf(
  level: Level,
  budget: Budget,
  maxStates?: number,
): Measures | undefined {
  const graph = budget.graphOf(level, maxStates);
  const paths = graph && unlessTooLarge(() => new ShortestPaths(graph).count);
  return paths === undefined ? paths : { cost: graph!.best, paths };
}

/** The level as its judge file gives it, or else what is wrong with that. It solves nothing. */
export function asJudged(level: Level): Level | Flaw {
  const { read, write } = level.puzzle.format;
  const [breach] = groundBreaches(level);
  if (breach || read && !write) return breach ?? level;
  const again = asRead(level);
  return isFlaw(again) || `${again.toRows()}` === `${level.toRows()}`
    ? again
    : { cell: 0, reason: "its text reads back as another map" };
}

/** Tries edits on one level. */
export class Adviser {
  private readonly pieces: readonly WholePiece[];
  /** If it is not, neither need its edits be, or a draft would get no advice. */
  private readonly isSound: boolean;

  constructor(
    readonly level: Level,
    private readonly budget: Budget,
    private readonly maxStates?: number,
  ) {
    this.pieces = wholePieces(level);
    this.isSound = !isFlaw(asJudged(level));
  }

  /** A verdict on each thing that begins on a cell: could it go, and the measures stay? */
  *uselessAt(cell: number, measures: Measures): Generator<Verdict> {
    const { floor } = alphabetOf(this.level.puzzle.format);
    const isPiece = this.pieces.some(({ cells }) => cells.includes(cell));
    const plain = isPiece ? [] : this.paintings(cell, [floor]);
    const walls = this.wallEdits(cell, false);
    for (const edit of [...plain, ...walls]) yield this.spared(edit, measures);
    for (const piece of this.piecesFrom(cell)) {
      let verdict: Verdict = false;
      for (const edit of this.removals(piece)) {
        const own = this.spared(edit, measures);
        if (own !== false) verdict = own;
        if (own) break;
      }
      yield verdict;
    }
  }

  /** Every edit of what begins on a cell. */
  *editsAt(cell: number): Generator<Edit> {
    const { cols, cells, puzzle: { format } } = this.level;
    const { floor } = alphabetOf(format);
    const codes = Object.keys(format.legend).map((key) => key.charCodeAt(0))
      .filter((code) => code === floor || this.tilesOf(code)[0] !== "floor");
    yield* this.paintings(cell, codes);
    yield* this.wallEdits(cell, false);
    yield* this.wallEdits(cell, true);
    for (const piece of this.piecesFrom(cell)) {
      yield* this.removals(piece);
      for (const to of cells.keys()) {
        const down = Math.floor(to / cols) - Math.floor(cell / cols);
        const sketch = to !== cell &&
          piece.shifted(down, to % cols - cell % cols);
        const name = `${this.nameOf(piece)} to ${placeName(this.level, to)}`;
        if (sketch) yield { cells: piece.cells, name, sketch };
      }
    }
  }

  /** The edit with its level, unless that is invalid or breaks a guarantee. */
  made({ sketch, ...edit }: Edit): Change | false {
    const valid = sketch.checked();
    const level = !isFlaw(valid) && this.isSound ? asJudged(valid) : valid;
    return !isFlaw(level) && { ...edit, level };
  }

  private spared(edit: Edit, { cost, paths }: Measures): Verdict {
    const { budget, maxStates, level: { puzzle } } = this;
    const change = this.made(edit);
    if (!change) return false;
    // A tuned solver settles most pieces without counting paths.
    const quick = puzzle.solve && budget.costOf(change.level);
    if (quick !== undefined && quick !== cost) return false;
    const after = measuresOf(change.level, budget, maxStates);
    return after && after.cost === cost && after.paths === paths && change;
  }

  /** The start and the goal stay put. */
  private paintings(cell: number, codes: readonly number[]): Edit[] {
    const { level, level: { cells, puzzle: { format } } } = this;
    const isEnd = (code: number): boolean =>
      this.tilesOf(code).some((tile) => tile === "start" || tile === "goal");
    return codes.flatMap((code) => {
      if (code === cells[cell] || isEnd(code) || isEnd(cells[cell])) return [];
      const sketch = MapSketch.of(level);
      const character = String.fromCharCode(code);
      sketch.paint(cell, code);
      const name = cellName(format, character);
      const isSame = sketch.cells[cell] === cells[cell];
      return isSame ? [] : { cells: [cell], name, character, sketch };
    });
  }

  /** Builds, or else removes, the walls below a cell and to its right. */
  private wallEdits(cell: number, builds: boolean): Edit[] {
    const { level } = this;
    return [...level.puzzle.format.walls ? "DR" : ""].flatMap((way) => {
      const cells = [cell, level.step(cell, way)];
      if (cells[1] < 0 || level.hasWall(cell, way) === builds) return [];
      const side = way === "D" ? "below" : "on the right";
      const sketch = MapSketch.of(level).setWall(cell, way, builds);
      return { cells, name: `${builds ? "a" : "no"} wall ${side}`, sketch };
    });
  }

  private removals(piece: WholePiece): Edit[] {
    const word = piece.kind?.shape === "chain" ? "a shorter" : "no";
    const name = `${word} ${this.nameOf(piece)}`;
    return piece.removals().map((removal) => ({ ...removal, name }));
  }

  private piecesFrom(cell: number): WholePiece[] {
    return this.pieces.filter(({ cells }) => cells[0] === cell);
  }

  private nameOf({ tile, label }: WholePiece): string {
    return `${nameOf(this.level.puzzle.format, tile)} ${label}`.trim();
  }

  private tilesOf(code: number): readonly string[] {
    return alphabetOf(this.level.puzzle.format).stacks[code] ?? [];
  }
}

/**
 * For each wall and piece, in reading order, whether it could go without changing the
 * answer or the number of shortest paths.
 */
export function* uselessPieces(
  level: Level,
  maxStates?: number,
): Generator<Verdict> {
  const adviser = new Adviser(level, new Budget(), maxStates);
  const measures = measuresOf(level, new Budget(), maxStates);
  if (!measures) return yield;
  for (const cell of level.cells.keys()) {
    yield* adviser.uselessAt(cell, measures);
  }
}

/** For each edit, in reading order, whether it lengthens the solution or gives it one. */
export function* bestChanges(
  level: Level,
  maxStates: number = ANALYSIS_STATES,
): Generator<Verdict<Change & { moves: number }>> {
  const budget = new Budget();
  const adviser = new Adviser(level, budget, maxStates);
  const before = budget.movesOf(level, maxStates);
  if (before === undefined) return yield;
  for (const cell of level.cells.keys()) {
    for (const edit of adviser.editsAt(cell)) {
      const change = adviser.made(edit);
      if (!change) continue;
      const moves = budget.movesOf(change.level, maxStates);
      yield moves === undefined
        ? moves
        : moves !== null && moves > (before ?? -1) && { ...change, moves };
    }
  }
}
