// The editor's board and its brushes.
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { capitalised } from "../../../render/markup.ts";
import {
  alphabetOf,
  cellName,
  nameOf,
} from "../../../solvers/engine/legend.ts";
import { placeName } from "../../../solvers/engine/level.ts";
import { cellIcon, pieceIcon, tileIcon } from "../../board/legend.ts";
import type { BoardView } from "../../board/view.ts";
import type { Brush } from "../model/editing.ts";
import { arrowOf } from "../model/moves.ts";
import type { Editor } from "../state/editor.ts";
import { BoardArea } from "./board.tsx";
import { findingMarks } from "./findings.tsx";
import { Button, historyStep, redraw, useKeys } from "./widgets.tsx";

type Props = { editor: Editor };

export function Canvas({ editor }: Props): VNode {
  const { pack, id, look, cursor, brush, hasPieces } = editor;
  const alphabet = alphabetOf(pack.puzzle.format);
  const ref = useRef<BoardView>(null);
  const pans = !brush && !hasPieces;
  useLayoutEffect(() => void (ref.current!.pans = pans), [pans]);
  const end = (): void => editor.stroke = undefined;
  useKeys((event) => {
    const key = event.ctrlKey || event.metaKey ? "" : event.key;
    const [view, arrow] = [ref.current!, arrowOf(key)];
    const code = /^\S$/.test(key) && alphabet.cellFor[key.charCodeAt(0)];
    const isPress = event.target === view.element && /^( |Enter)$/.test(key);
    if (code) editor.type(code);
    else if (arrow || isPress) editor.steer(arrow, event.shiftKey);
    else if (historyStep(event)) return pack.step(id, historyStep(event)), true;
    else return false;
    end();
    if (editor.cursor < 0) return true;
    view.element.focus();
    view.reveal(editor.cursor);
    return true;
  });
  const press = (event: PointerEvent): void => {
    const view = ref.current!;
    // A second finger: the stroke was the start of a pinch.
    if (!event.isPrimary && editor.stroke?.hasChanged) pack.step(id, -1);
    end();
    if (!event.isPrimary || event.button === 1) return;
    // A number that is still being typed takes effect now, and may move the cells.
    view.element.focus({ preventScroll: true });
    if (view.board.cells.length !== look.board.cells.length) return;
    editor.cursor = -1;
    const eraser = event.button === 2 && editor.brushOf(alphabet.floor);
    // A tap means the wall on the nearest side of its cell.
    const [x, y] = view.spotAt(event).map((at) => at % 1 - 0.5);
    const way = Math.abs(x) > Math.abs(y) ? "LR"[+(x > 0)] : "UD"[+(y > 0)];
    editor.begin(
      eraser || (brush?.way ? { ...brush, way } : brush),
      view.cellAt(event),
    );
  };
  const drag = (event: PointerEvent): void => {
    const [cell, { pointed, stroke }] = [ref.current!.cellAt(event), editor];
    if (event.buttons === 0) end();
    editor.extend(cell);
    if (editor.pointed !== pointed || editor.stroke !== stroke) redraw();
  };
  const outline = {
    cells: cursor < 0 ? [] : [cursor],
    colour: "var(--picked)",
  };
  return (
    <BoardArea
      look={look}
      marks={{ highlights: [...findingMarks(editor), outline] }}
      view={ref}
      role="application"
      aria-label="Map. The arrows move a cursor, and Space paints."
      tabIndex={0}
      onContextMenu={(event) => event.preventDefault()}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={end}
      onPointerCancel={end}
    />
  );
}

/** The cell under the pointer or the keyboard's cursor, in words. */
export function placeOf(editor: Editor): string {
  const { pointed, look: { board, frame }, pack: { puzzle: { format } } } =
    editor;
  if (pointed < 0) {
    return editor.hasPieces
      ? "Drag a piece, or pick a brush. Floor erases."
      : "Pick a brush, and paint on the map.";
  }
  const piece = frame.scene.pieces.find(({ cells }) => cells.includes(pointed));
  const character = board.cells[pointed];
  // A piece that is given by coordinates has no character.
  const name = piece && format.legend[character] === "floor"
    ? nameOf(format, piece.tile)
    : cellName(format, character);
  const place = capitalised(placeName(board, pointed));
  return `${place}: ${name} ${piece?.label ?? ""}`.trim();
}

export function Palette({ editor }: Props): VNode {
  const { brushes, hasPieces } = editor;
  const faces = useMemo(
    () => brushes.map((brush) => faceOf(editor, brush)),
    [],
  );
  const choice = (brush?: Brush) => ({
    "aria-pressed": brush === editor.brush,
    run: () => editor.brush = brush,
  });
  const hand = hasPieces
    ? { label: "move", title: "Drag a piece" }
    : { label: "pan", title: "Drag a zoomed map", class: "hand" };
  const buttons = brushes
    .map((brush, i) => <Button key={i} {...faces[i]} {...choice(brush)} />);
  return (
    <div class="palette" role="group" aria-label="Brushes">
      <Button icon="move" {...hand} {...choice()} />
      {buttons}
    </div>
  );
}

function faceOf(
  editor: Editor,
  brush: Brush,
): Record<"label" | "title" | "art", string> {
  const { look: { board, frame }, pack: { puzzle: { format } } } = editor;
  const { name, characters, end, kind, isHome, way } = brush;
  // A piece on bare floor, or on a target, is not what those brushes paint.
  const isAlone = !/^floor$| on /.test(format.legend[characters[0]]);
  const place = isHome ? kind!.homeTile : end;
  const piece = frame.scene.pieces.findLast(({ cells, tile }) =>
    kind
      ? tile === kind.tile
      : characters.includes(board.cells[cells[0]]) && isAlone
  );
  const isNew = kind ? !isHome : characters.length > 1;
  const mark = isNew ? "+" : piece?.label ?? brush.label ?? "";
  // The brush for walls between cells shows a cell that has them all round.
  const walled = way &&
    String.fromCharCode(alphabetOf(format).sides.indexOf(15));
  const model = piece ?? (kind && { tile: kind.tile });
  return {
    label: isNew ? `new ${name}` : `${name} ${place ? "" : mark}`.trim(),
    title: characters.trim().length === 1 ? `Key: ${characters}` : "",
    art: place
      ? tileIcon(board, place)
      : model
      ? pieceIcon(board, { ...model, cells: [0], label: mark })
      : cellIcon(board, walled || characters[0]),
  };
}
