// The editor's board and its brushes. They turn drags and keys into new drafts.
import {
  type Board,
  type Frame,
  holds,
  type PlacedPiece,
  spotOf,
} from "../../../render/board.ts";
import { capitalised } from "../../../render/markup.ts";
import { typedBoard } from "../../../render/scene.ts";
import { alphabetOf } from "../../../solvers/engine/legend.ts";
import { placeName } from "../../../solvers/engine/level.ts";
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import { cellIcon, pieceIcon, tileIcon } from "../../board/legend.ts";
import type { Highlight } from "../../board/surface.ts";
import type { BoardView } from "../../board/view.ts";
import { setAria } from "../../dom.ts";
import {
  type Brush,
  brushesOf,
  cellName,
  cellsBetween,
  painted,
  shifted,
  unchecked,
} from "../model/editing.ts";
import { arrowOf, DIRECTIONS } from "../model/moves.ts";
import { boardArea, lookOf } from "./screen.ts";
import { button, controlGroup, drawn, placeLine } from "./widgets.ts";

/** What a canvas reports. A stroke is one step of undo. */
export interface Painter {
  /** With `amends`, the draft takes the place of the stroke's last one. */
  change(draft: LevelData, amends?: boolean): void;
  /** Undoes with -1. */
  step(by: number): void;
}

interface Stroke {
  readonly before: LevelData;
  /** With none, the hand drags the piece that the stroke began on. */
  readonly brush?: Brush;
  readonly piece?: PlacedPiece;
  readonly cells: number[];
  /** The cell that the pointer was last at, or -1 off the map. */
  last: number;
  hasChanged?: boolean;
}

export class Canvas {
  readonly view: BoardView = boardArea({
    role: "application",
    "aria-label": "Map. The arrows move a cursor, and Space paints.",
    tabIndex: 0,
    oncontextmenu: (event) => event.preventDefault(),
    onpointerdown: (event) => this.press(event),
    onpointermove: (event) => this.drag(event),
    onpointerup: () => this.stroke = undefined,
    onpointercancel: () => this.stroke = undefined,
  });
  readonly palette: HTMLElement = controlGroup("palette", "Brushes");
  /** The cell under the pointer or the keyboard's cursor, in words. */
  readonly place: HTMLElement = placeLine();
  private readonly buttons: Map<Brush | undefined, HTMLElement> = new Map();
  private draft: LevelData;
  /** The last draft whose rules gave its pieces, and the pieces as they are drawn. */
  private valid: { board: Board; frame: Frame } | undefined;
  private pieces: readonly PlacedPiece[] = [];
  /** None while the hand is chosen. */
  private brush: Brush | undefined;
  private stroke: Stroke | undefined;
  private marks: readonly Highlight[] = [];
  /** The keyboard's cell, or -1 until an arrow is pressed. */
  private cursor = -1;

  /** `examples` are other drafts, to learn the pieces from if this one is invalid. */
  constructor(
    private readonly puzzle: Puzzle,
    [draft, ...examples]: readonly LevelData[],
    readonly painter: Painter,
  ) {
    this.draft = draft;
    for (const example of [draft, ...examples]) {
      const { board, frame } = lookOf(puzzle, example);
      if (frame || typeof puzzle.pieces !== "function") {
        this.valid = frame && { board, frame };
        break;
      }
    }
    this.makePalette();
  }

  show(draft: LevelData): void {
    const { board, frame } = lookOf(this.puzzle, draft);
    if (draft.rows.join("").length !== this.draft.rows.join("").length) {
      this.cursor = -1;
    }
    this.draft = draft;
    if (frame) this.valid = { board, frame };
    const { valid } = this;
    this.view.setBoard(
      valid ? { ...board, movers: valid.board.movers } : board,
    );
    if (valid) {
      this.pieces = frame?.scene.pieces ?? guessedPieces(board, valid);
      const scene = { pieces: this.pieces };
      this.view.show({ cell: board.start, scene }, { follow: false });
    }
    if (this.cursor >= 0) this.describe(this.cursor);
  }

  mark(marks: readonly Highlight[]): void {
    this.marks = marks;
    const cursor = { cells: [this.cursor], colour: "var(--picked)" };
    const highlights = this.cursor < 0 ? marks : [...marks, cursor];
    this.view.setMarks({ highlights });
  }

  /** A cell's place as the board's rulers give it, to begin a sentence. */
  placeOf(cell: number): string {
    return capitalised(placeName(this.view.board, cell));
  }

  /** Moves the cursor, or paints under it. Returns whether it used the key. */
  onKey({ key, shiftKey }: KeyboardEvent): boolean {
    const arrow = arrowOf(key);
    const code = key.length === 1 && key !== " " &&
      alphabetOf(this.puzzle.format).cellFor[key.charCodeAt(0)];
    const isPress = document.activeElement === this.view.element &&
      (key === " " || key === "Enter");
    if (!arrow && !code && !isPress) return false;
    const { board } = this.view;
    if (code) {
      const characters = String.fromCharCode(code);
      this.choose(this.brushOf(code) ?? this.brush);
      if (this.cursor >= 0) this.begin({ name: "", characters }, this.cursor);
    } else if (this.cursor < 0) this.cursor = Math.max(0, board.start);
    else if (!arrow) this.begin(this.brush, this.cursor);
    else {
      const [right, down] = DIRECTIONS[arrow].step;
      const [col, row] = spotOf(board, this.cursor);
      const map = { left: 0, top: 0, right: board.cols, bottom: board.rows };
      if (!holds(map, [col + right, row + down])) return true;
      if (shiftKey) this.begin(this.brush, this.cursor);
      this.extend(this.cursor += down * board.cols + right);
    }
    this.stroke = undefined;
    if (this.cursor < 0) return true;
    this.view.element.focus();
    this.view.reveal(this.cursor);
    this.mark(this.marks);
    this.describe(this.cursor);
    return true;
  }

  private makePalette(): void {
    const { puzzle, puzzle: { format }, draft, valid } = this;
    const board = typedBoard(unchecked(puzzle, draft));
    const pieces = valid?.frame.scene.pieces ?? [];
    const characterOf = ({ cells }: PlacedPiece): string =>
      valid!.board.cells[cells[0]];
    const bodies = pieces.filter(({ cells }) => cells.length > 1).map((piece) =>
      format.legend[characterOf(piece)]
    );
    const hand = button(valid ? "move" : "pan", () => this.choose(undefined), {
      icon: "move",
      className: valid ? "" : "hand",
      title: valid ? "Drag a piece" : "Drag a zoomed map",
    });
    if (valid) this.buttons.set(undefined, hand);
    for (const brush of brushesOf(format, draft, bodies)) {
      const { name, characters, end } = brush;
      const piece = pieces.findLast((piece) =>
        characters.includes(characterOf(piece))
      );
      const isNew = characters.length > 1;
      const art = end ? tileIcon(board, end) : piece
        ? pieceIcon(board, {
          ...piece,
          cells: [0],
          label: isNew ? "+" : piece.label,
        })
        : cellIcon(board, characters[0]);
      const label = isNew
        ? `new ${name}`
        : piece?.label
        ? `${name} ${piece.label}`
        : name;
      const title = characters.trim().length === 1 ? `Key: ${characters}` : "";
      const choice = button(label, () => this.choose(brush), { title });
      choice.prepend(drawn("art", art));
      this.buttons.set(brush, choice);
    }
    this.buttons.set(undefined, hand);
    this.palette.append(...this.buttons.values());
    const [first] = this.buttons.keys();
    const wall = this.brushOf(alphabetOf(format).wall) ?? first;
    this.choose(valid ? undefined : wall);
    const hint = valid ? "Drag a piece, or pick a brush" : "Pick a brush,";
    this.place.textContent = `${hint} and paint on the map.`;
  }

  private brushOf(code: number): Brush | undefined {
    return [...this.buttons.keys()].find((brush) =>
      brush?.characters.includes(String.fromCharCode(code))
    );
  }

  private choose(brush: Brush | undefined): void {
    this.brush = brush;
    this.view.pans = !brush && !this.valid;
    for (const [other, choice] of this.buttons) {
      setAria(choice, "pressed", other === brush);
    }
  }

  private press(event: PointerEvent): void {
    // A second finger: the stroke was the start of a pinch.
    if (!event.isPrimary && this.stroke?.hasChanged) this.painter.step(-1);
    this.stroke = undefined;
    if (!event.isPrimary || event.button === 1) return;
    const { rows, cols } = this.view.board;
    // A number that is still being typed takes effect now, and may move the cells.
    this.view.element.focus({ preventScroll: true });
    if (rows !== this.view.board.rows || cols !== this.view.board.cols) return;
    this.cursor = -1;
    this.mark(this.marks);
    const eraser = event.button === 2 &&
      this.brushOf(alphabetOf(this.puzzle.format).floor);
    this.begin(eraser || this.brush, this.view.cellAt(event));
  }

  private drag(event: PointerEvent): void {
    const cell = this.view.cellAt(event);
    if (event.buttons === 0) this.stroke = undefined;
    if (cell !== this.stroke?.last) this.extend(cell);
    if (cell >= 0) this.describe(cell);
  }

  private begin(brush: Brush | undefined, cell: number): void {
    const piece = this.pieces.find(({ cells }) => cells.includes(cell));
    this.stroke = { before: this.draft, brush, piece, cells: [], last: -1 };
    this.extend(cell);
  }

  private extend(cell: number): void {
    const { stroke, puzzle, view: { board } } = this;
    if (!stroke) return;
    const { before, brush, piece, cells, last } = stroke;
    stroke.last = cell;
    if (cell < 0) return;
    cells.push(...last < 0 ? [cell] : cellsBetween(board.cols, last, cell));
    const [[x, y], [toX, toY]] = [spotOf(board, cells[0]), spotOf(board, cell)];
    const draft = brush
      ? painted(puzzle, before, cells, brush)
      : piece && shifted(puzzle, before, piece.cells, [toX - x, toY - y]);
    if (!draft || JSON.stringify(draft) === JSON.stringify(this.draft)) return;
    this.painter.change(draft, stroke.hasChanged);
    stroke.hasChanged = true;
    this.describe(cell);
  }

  private describe(cell: number): void {
    const piece = this.pieces.find(({ cells }) => cells.includes(cell));
    const name = cellName(this.puzzle.format, this.view.board.cells[cell]);
    const text = `${this.placeOf(cell)}: ${name} ${piece?.label ?? ""}`.trim();
    if (this.place.textContent !== text) this.place.textContent = text;
  }
}

/** An invalid draft's pieces: those that it had when it was valid, and single cells. */
function guessedPieces(
  board: Board,
  valid: { board: Board; frame: Frame },
): PlacedPiece[] {
  const isKept = (cell: number): boolean =>
    board.cols === valid.board.cols &&
    board.cells[cell] === valid.board.cells[cell];
  const kept = valid.frame.scene.pieces.filter(({ cells }) =>
    cells.every(isKept)
  );
  const covered = new Set(kept.flatMap(({ cells }) => cells));
  return kept.concat([...board.cells].flatMap((label, cell) => {
    const tile = board.legend[label]?.find((tile) =>
      valid.board.movers.includes(tile)
    );
    return tile && !covered.has(cell) ? { cells: [cell], tile, label } : [];
  }));
}
