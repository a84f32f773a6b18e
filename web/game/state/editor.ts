import { holds, spotOf } from "../../../render/board.ts";
import { alphabetOf } from "../../../solvers/engine/legend.ts";
import { declaredKinds } from "../../../solvers/engine/pieces.ts";
import type { Flaw, Level, LevelData } from "../../../solvers/engine/types.ts";
import { isFlaw } from "../../../solvers/format/sketch.ts";
import {
  type Brush,
  brushesOf,
  cellsBetween,
  checked,
  dragged,
  type Look,
  lookOf,
  painted,
} from "../model/editing.ts";
import { type Direction, DIRECTIONS } from "../model/moves.ts";
import type { Pack } from "../model/pack.ts";
import type { Known, Solvers } from "../solver/solver.ts";
import { printOf } from "../stored/items.ts";

/** Advice solves the level again for each change, so it gets longer than one search. */
const ADVICE_SECONDS = 10;

/** One step of undo. */
interface Stroke {
  readonly before: LevelData;
  /** With none, the hand drags what the stroke began on. */
  readonly brush?: Brush;
  readonly cells: number[];
  /** The cell that the pointer was last at, or -1 off the map. */
  last: number;
  hasChanged?: boolean;
}

/** One level in the editor: its draft, the brushes, and what the solver says of it. */
export class Editor {
  level!: Level | Flaw;
  look!: Look;
  figures: Known<"figures"> = {};
  advice: Known<"advice"> = {};
  readonly brushes: readonly Brush[];
  /** Whether the hand drags pieces, and not the map. */
  readonly hasPieces: boolean;
  /** None while the hand is chosen. */
  brush: Brush | undefined;
  stroke: Stroke | undefined;
  /** The keyboard's cell, and the one that it or the pointer was last at, or else -1. */
  cursor = -1;
  pointed = -1;
  /** Why a number was not taken. */
  refusal: { readonly text: string } | undefined;

  constructor(
    readonly pack: Pack,
    readonly solvers: Solvers,
    readonly id: string,
    public draft: LevelData,
  ) {
    const { puzzle } = pack;
    this.brushes = brushesOf(puzzle, draft);
    this.hasPieces = typeof puzzle.pieces === "function" ||
      declaredKinds(puzzle).some(({ part }) => part);
    const wall = this.brushOf(alphabetOf(puzzle.format).wall);
    this.brush = this.hasPieces ? undefined : wall ?? this.brushes[0];
  }

  update(): void {
    const { pack, solvers, look } = this;
    const { drafts, at } = pack.historyOf(this.id);
    const draft = drafts[at];
    if (!look || printOf(draft) !== printOf(this.draft)) {
      [this.draft, this.refusal] = [draft, undefined];
      this.level = checked(pack.puzzle, draft);
      this.look = lookOf(pack.puzzle, draft);
      if (this.look.board.cells.length !== look?.board.cells.length) {
        this.cursor = this.pointed = -1;
      }
    }
    const { done, paths } = this.figures = solvers.figures
      .ask(!isFlaw(this.level) && { job: "figures", level: draft });
    const isDue = Boolean(done && paths) && !this.stroke?.hasChanged;
    this.advice = solvers.help
      .ask(isDue && { job: "advice", level: draft, seconds: ADVICE_SECONDS });
  }

  brushOf(code: number): Brush | undefined {
    const character = String.fromCharCode(code);
    return this.brushes.find((brush) => brush.characters.includes(character));
  }

  /** Paints the cursor's cell with a character, whose brush it chooses. */
  type(code: number): void {
    this.brush = this.brushOf(code) ?? this.brush;
    this.begin(
      { name: "", characters: String.fromCharCode(code) },
      this.cursor,
    );
  }

  /** Moves the cursor, which may paint on its way. With no direction it paints in place. */
  steer(direction: Direction | undefined, paints: boolean): void {
    const { board, board: { rows, cols } } = this.look;
    if (this.cursor < 0) {
      this.pointed = this.cursor = Math.max(0, board.start);
      return;
    }
    if (!direction) return this.begin(this.brush, this.cursor);
    const [right, down] = DIRECTIONS[direction].step;
    const [col, row] = spotOf(board, this.cursor);
    const map = { left: 0, top: 0, right: cols, bottom: rows };
    if (!holds(map, [col + right, row + down])) return;
    if (paints) this.begin(this.brush, this.cursor);
    this.extend(this.cursor += down * cols + right);
  }

  begin(brush: Brush | undefined, cell: number): void {
    this.stroke = { before: this.draft, brush, cells: [], last: -1 };
    this.extend(cell);
  }

  /** Takes the pointer or the cursor to a cell, and the stroke with it. */
  extend(cell: number): void {
    const { stroke, pack, pack: { puzzle }, look: { board: { cols } } } = this;
    if (cell >= 0) this.pointed = cell;
    if (!stroke || cell === stroke.last) return;
    const { before, brush, cells, last, hasChanged } = stroke;
    stroke.last = cell;
    if (cell < 0) return;
    cells.push(...last < 0 ? [cell] : cellsBetween(cols, last, cell));
    const draft = brush
      ? painted(puzzle, before, cells, brush)
      : this.hasPieces && dragged(puzzle, before, cells[0], cell);
    if (draft && pack.edit(this.id, draft, hasChanged)) {
      stroke.hasChanged = true;
    }
  }
}
