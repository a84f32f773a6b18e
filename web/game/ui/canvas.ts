// The editor's board and its brushes. They turn drags and keys into new drafts.
import { holds, type PlacedPiece, spotOf } from "../../../render/board.ts";
import { capitalised } from "../../../render/markup.ts";
import { typedFrame } from "../../../render/pieces.ts";
import {
  alphabetOf,
  cellName,
  nameOf,
} from "../../../solvers/engine/legend.ts";
import { placeName } from "../../../solvers/engine/level.ts";
import { declaredKinds, homeTileOf } from "../../../solvers/engine/pieces.ts";
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import { cellIcon, pieceIcon, tileIcon } from "../../board/legend.ts";
import type { Highlight } from "../../board/surface.ts";
import type { BoardView } from "../../board/view.ts";
import { setAria } from "../../dom.ts";
import {
  type Brush,
  brushesOf,
  cellsBetween,
  dragged,
  painted,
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
  /** With none, the hand drags what the stroke began on. */
  readonly brush?: Brush;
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
  /** Whether the hand drags pieces, and not the map. */
  private readonly hasPieces: boolean;
  private pieces: readonly PlacedPiece[] = [];
  /** None while the hand is chosen. */
  private brush: Brush | undefined;
  private stroke: Stroke | undefined;
  private marks: readonly Highlight[] = [];
  /** The keyboard's cell, or -1 until an arrow is pressed. */
  private cursor = -1;

  constructor(
    private readonly puzzle: Puzzle,
    private draft: LevelData,
    readonly painter: Painter,
  ) {
    this.hasPieces = typeof puzzle.pieces === "function" ||
      declaredKinds(puzzle).some(({ part }) => part);
    this.makePalette();
  }

  show(draft: LevelData): void {
    const { board, frame = typedFrame(board) } = lookOf(this.puzzle, draft);
    if (draft.rows.join("").length !== this.draft.rows.join("").length) {
      this.cursor = -1;
    }
    this.draft = draft;
    this.pieces = frame.scene.pieces;
    this.view.setBoard(board);
    this.view.show(frame, { follow: false });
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
    const { puzzle, puzzle: { format }, draft, hasPieces } = this;
    const { board, frame = typedFrame(board) } = lookOf(puzzle, draft);
    const { sides, wall } = alphabetOf(format);
    const hand = button(
      hasPieces ? "move" : "pan",
      () => this.choose(undefined),
      {
        icon: "move",
        className: hasPieces ? "" : "hand",
        title: hasPieces ? "Drag a piece" : "Drag a zoomed map",
      },
    );
    if (hasPieces) this.buttons.set(undefined, hand);
    for (const brush of brushesOf(puzzle, draft)) {
      const { name, characters, end, kind, isHome, way } = brush;
      // A piece on bare floor, or on a target, is not what those brushes paint.
      const isAlone = !/^floor$| on /.test(format.legend[characters[0]]);
      const place = isHome ? homeTileOf(kind!) : end;
      const piece = frame.scene.pieces.findLast(({ cells, tile }) =>
        kind
          ? tile === kind.tile
          : characters.includes(board.cells[cells[0]]) && isAlone
      );
      const isNew = kind ? !isHome : characters.length > 1;
      const mark = isNew ? "+" : piece?.label ?? brush.label ?? "";
      // The brush for walls between cells shows a cell that has them all round.
      const walled = way && String.fromCharCode(sides.indexOf(15));
      const art = place
        ? tileIcon(board, place)
        : piece || kind
        ? pieceIcon(board, {
          ...piece ?? { tile: kind!.tile },
          cells: [0],
          label: mark,
        })
        : cellIcon(board, walled || characters[0]);
      const label = isNew
        ? `new ${name}`
        : `${name} ${place ? "" : mark}`.trim();
      const title = characters.trim().length === 1 ? `Key: ${characters}` : "";
      const choice = button(label, () => this.choose(brush), { title });
      choice.prepend(drawn("art", art));
      this.buttons.set(brush, choice);
    }
    this.buttons.set(undefined, hand);
    this.palette.append(...this.buttons.values());
    const [first] = this.buttons.keys();
    this.choose(hasPieces ? undefined : this.brushOf(wall) ?? first);
    this.place.textContent = hasPieces
      ? "Drag a piece, or pick a brush. Floor erases."
      : "Pick a brush, and paint on the map.";
  }

  private brushOf(code: number): Brush | undefined {
    return [...this.buttons.keys()].find((brush) =>
      brush?.characters.includes(String.fromCharCode(code))
    );
  }

  private choose(brush: Brush | undefined): void {
    this.brush = brush;
    this.view.pans = !brush && !this.hasPieces;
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
    // A tap means the wall on the nearest side of its cell.
    const [x, y] = this.view.spotAt(event).map((at) => at % 1 - 0.5);
    const way = Math.abs(x) > Math.abs(y) ? "LR"[+(x > 0)] : "UD"[+(y > 0)];
    const brush = this.brush?.way ? { ...this.brush, way } : this.brush;
    this.begin(eraser || brush, this.view.cellAt(event));
  }

  private drag(event: PointerEvent): void {
    const cell = this.view.cellAt(event);
    if (event.buttons === 0) this.stroke = undefined;
    if (cell !== this.stroke?.last) this.extend(cell);
    if (cell >= 0) this.describe(cell);
  }

  private begin(brush: Brush | undefined, cell: number): void {
    this.stroke = { before: this.draft, brush, cells: [], last: -1 };
    this.extend(cell);
  }

  private extend(cell: number): void {
    const { stroke, puzzle, view: { board } } = this;
    if (!stroke) return;
    const { before, brush, cells, last } = stroke;
    stroke.last = cell;
    if (cell < 0) return;
    cells.push(...last < 0 ? [cell] : cellsBetween(board.cols, last, cell));
    const draft = brush
      ? painted(puzzle, before, cells, brush)
      : this.hasPieces && dragged(puzzle, before, cells[0], cell);
    if (!draft || JSON.stringify(draft) === JSON.stringify(this.draft)) return;
    this.painter.change(draft, stroke.hasChanged);
    stroke.hasChanged = true;
    this.describe(cell);
  }

  private describe(cell: number): void {
    const piece = this.pieces.find(({ cells }) => cells.includes(cell));
    const { puzzle: { format }, view: { board } } = this;
    const typed = cellName(format, board.cells[cell]);
    // A piece that is given by coordinates has no character.
    const isBare = format.legend[board.cells[cell]] === "floor";
    const name = piece && isBare ? nameOf(format, piece.tile) : typed;
    const text = `${this.placeOf(cell)}: ${name} ${piece?.label ?? ""}`.trim();
    if (this.place.textContent !== text) this.place.textContent = text;
  }
}
