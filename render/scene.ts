// Turns levels and states into the plain data that is drawn, and into words. The
// puzzle's `insight` comes first, and each hint has a default that needs no more.
import { alphabetOf } from "../solvers/engine/legend.ts";
import { kindsOf } from "../solvers/engine/pieces.ts";
import type { StandingPiece, StateSpace } from "../solvers/engine/space.ts";
import type {
  Level,
  Panel,
  Scene,
  State,
  Tile,
} from "../solvers/engine/types.ts";
import type { Board, Frame, PlacedPiece } from "./board.ts";

/** A piece that is called `start` is the player, not the cell it started on. */
function asPiece(tile: Tile): Tile {
  return tile === "start" ? "player" : tile;
}

/** The parts of a state that hold pieces' cells. A function of `pieces` names none. */
function pieceParts({ puzzle }: Level): Record<string, Tile> {
  const kinds = kindsOf(puzzle).filter(({ part }) => part);
  return Object.fromEntries(kinds.map(({ part, tile }) => [part, tile]));
}

/** A map's board. It runs no rules, so the level may be an invalid draft. */
export function typedBoard(level: Level): Board {
  const { format, art = {} } = level.puzzle;
  const { stacks } = alphabetOf(format);
  const { start: startArt, ...otherArt } = art;
  const parts = pieceParts(level);
  const legend = Object.keys(format.legend).map((
    cell,
  ) => [cell, stacks[cell.charCodeAt(0)]]);
  return {
    rows: level.rows,
    cols: level.cols,
    floors: level.floors,
    cells: new TextDecoder().decode(level.cells),
    legend: Object.fromEntries(legend),
    start: level.start,
    goal: level.goal,
    marks: level.marks,
    names: format.names ?? {},
    art: startArt && !art.player ? { ...otherArt, player: startArt } : art,
    obstacle: format.obstacle ?? "wall",
    hasPlayer: level.start >= 0 || alphabetOf(format).start >= 0,
    player: asPiece(parts.cell ?? "player"),
    movers: [...new Set(Object.values(parts).map(asPiece))].filter((tile) =>
      tile !== "floor"
    ),
  };
}

/** A level's board in play, where the tiles under the first pieces move with them. */
export function boardOf(space: StateSpace): Board {
  const board = { ...typedBoard(space.level), hasPlayer: space.hasPlayer };
  if (typeof space.level.puzzle.pieces !== "function") return board;
  const { pieces } = piecesFrame(space, space.start).scene;
  const covered = new Set(pieces.flatMap(({ cells }) => cells));
  const under = [...covered].map((cell) => board.legend[board.cells[cell]][0])
    .filter((tile) => !["floor", "start", "goal"].includes(tile));
  const typed = [...new Set(under)]
    .filter((tile) =>
      space.level.cellsOf(tile).every((cell) => covered.has(cell))
    );
  const movers = new Set([...pieces.map(({ tile }) => tile), ...typed]);
  return { ...board, movers: [...movers] };
}

function placed(pieces: readonly StandingPiece[]): PlacedPiece[] {
  return pieces.map(({ kind: _, home: __, ...piece }) => ({
    ...piece,
    tile: asPiece(piece.tile),
  }));
}

/** Only the player and a state's own pieces, which cost next to nothing to find. */
export function piecesFrame(space: StateSpace, state: State): Frame {
  const pieces = placed(space.piecesIn(state));
  return { cell: space.hasPlayer ? state.cell : -1, scene: { pieces } };
}

/** The frame with a scene of the puzzle's, less anything that is not drawn. */
function withScene(space: StateSpace, frame: Frame, scene: Scene = {}): Frame {
  const { cleared, turns, faded, overlays } = scene;
  const pieces = [
    ...frame.scene.pieces,
    ...placed(space.standing(scene.pieces ?? [])),
  ];
  return { ...frame, scene: { cleared, turns, faded, overlays, pieces } };
}

/** How the board looks in a state. */
export function frameOf(space: StateSpace, state: State): Frame {
  const { insight, chosen } = space.level.puzzle;
  const scene = insight?.scene?.(space.view, state, chosen);
  return withScene(space, piecesFrame(space, state), scene);
}

/** A frame on the board that all states in the sample's panel share, unturned. */
export function inPanel(space: StateSpace, frame: Frame, sample: State): Frame {
  const { insight, chosen } = space.level.puzzle;
  const scene = insight?.panelScene?.(space.view, sample, chosen);
  return withScene(space, frame, { ...scene, turns: 0 });
}

/** The parts of a state that the board does not show. */
function hiddenParts({ level }: StateSpace, state: State): [string, unknown][] {
  if (typeof level.puzzle.pieces === "function") return [];
  const shown = pieceParts(level);
  return Object.entries(state).filter(([part]) =>
    part !== "cell" && !shown[part]
  );
}

function partText([part, value]: [string, unknown]): string {
  if (typeof value === "boolean") return value ? part : `not ${part}`;
  const text = String(value).includes("[object")
    ? JSON.stringify(value)
    : `${value}`;
  return `${part} ${text || "none"}`;
}

/** A state's hidden part, in words. What is false goes without saying. */
export function captionOf(space: StateSpace, state: State): string {
  return space.level.puzzle.insight?.caption?.(space.view, state) ??
    hiddenParts(space, state).filter(([, value]) => value !== false)
      .map(partText).join(", ");
}

/** By default each hidden part has a panel, ordered by its first number. */
export function panelOf(space: StateSpace, state: State): Panel {
  const { insight } = space.level.puzzle;
  const own = insight?.panel?.(space.view, state);
  if (own) return own;
  const hidden = hiddenParts(space, state);
  return {
    title: insight?.caption?.(space.view, state) ??
      hidden.map(partText).join(", "),
    order: Number(hidden[0]?.[1]) || 0,
  };
}
