// Turns levels and states into the plain data that is drawn, and into words. The
// puzzle's `insight` comes first, and each hint has a default that needs no more.
import { alphabetOf } from "../solvers/engine/legend.ts";
import {
  charactersOf,
  homesOf,
  type Kind,
  kindsOf,
  piecesOf,
} from "../solvers/engine/pieces.ts";
import type { StandingPiece, StateSpace } from "../solvers/engine/space.ts";
import type {
  Level,
  LevelPiece,
  Panel,
  Scene,
  State,
  Tile,
} from "../solvers/engine/types.ts";
import { cached } from "../solvers/engine/workspace.ts";
import type { Board, Frame, Home, PlacedPiece } from "./board.ts";
import { HUES, tinted } from "./palette.ts";

/** A piece that is called `start` is the player, not the cell it started on. */
function asPiece(tile: Tile): Tile {
  return tile === "start" ? "player" : tile;
}

/** The kinds of piece that a state's parts hold. A function of `pieces` names none. */
function kindsIn({ puzzle }: Level): Kind[] {
  return kindsOf(puzzle).filter(({ part }) => part);
}

/** A declared piece's colour. By default it tells the lead, or whose home is whose. */
function colourOf(kind: Kind, rank: number, size: number): string | undefined {
  const { colours, shape, hasLead, home, labels } = kind;
  if (colours || tinted(kind.tile).tint) {
    return colours?.[rank] ?? colours?.at(-1);
  }
  if (shape === "chain") return "green";
  if (hasLead) return rank === 0 ? "red" : size > 2 ? "blue" : "green";
  const hasOwnHome = typeof home === "string" && labels.length > 1;
  return hasOwnHome && !kind.alike ? HUES[rank % HUES.length] : undefined;
}

/** A kind's pieces. Its function for homes need not work on an invalid draft. */
function typedPieces(level: Level, kind: Kind): LevelPiece[] {
  try {
    return piecesOf(level, kind);
  } catch {
    return piecesOf(level, { ...kind, home: undefined, goal: undefined });
  }
}

/** The cells of a kind's homes, but for those that are all one tile of the map. */
function homesFor(level: Level, kind: Kind): [number, Home][] {
  const { isLoose, hasLead, exit, shape } = kind;
  if (isLoose) return [];
  const own = kind.homeTile;
  const tile = own ?? (exit ? "exit" : hasLead ? "goal" : "home");
  const typed = own ? charactersOf(level.puzzle, own) : "";
  const pieces = typedPieces(level, kind);
  // A home under nearly every piece of a full board would say nothing.
  const isFull = !hasLead && pieces.length > level.cells.length / 2;
  const isPlainGoal = own === "goal" && level.goal >= 0 && !typed;
  if (typed.length === 1 || isFull || isPlainGoal) return [];
  const places = own
    ? homesOf(level, kind)
    : pieces.filter(({ home }) => home >= 0)
      .map(({ rank, cell, cells, home }): [number, number[]] => [
        rank,
        shape === "chain" ? [home] : cells.map((one) => one + home - cell),
      ]);
  return places.flatMap(([rank, cells]) => {
    const label = typed[rank] ??
      (hasLead || kind.alike ? "" : kind.labels[rank]);
    const colour = colourOf(kind, hasLead ? 0 : rank, 1);
    const home = { tile, label, colour, side: exit && "UDLR".indexOf(exit) };
    return cells.filter((cell) => level.cells[cell])
      .filter((cell) => !exit || level.step(cell, exit) < 0)
      .map((cell): [number, Home] => [cell, home]);
  });
}

/** A kind's pieces, less any cells that a draft has off the map. */
function piecesFor(level: Level, kind: Kind): StandingPiece[] {
  const { tile, isLoose } = kind;
  // Where only its tile was named, nothing but the map says where a piece begins.
  const { tiles } = alphabetOf(level.puzzle.format);
  if (isLoose && !tiles.includes(tile)) return [];
  return typedPieces(level, kind).flatMap(({ cells: all, label, rank }) => {
    const cells = all.filter((cell) => level.cells[cell]);
    const piece = { cells, tile, label: label || undefined, kind, rank };
    return cells.length > 0 ? piece : [];
  });
}

/** A map's board. It runs no rules, so the level may be an invalid draft. */
export function typedBoard(level: Level): Board {
  const { format, art = {} } = level.puzzle;
  const { stacks, sides, start } = alphabetOf(format);
  const { start: startArt, ...otherArt } = art;
  const kinds = kindsIn(level);
  const moving = kinds.filter(({ tile }) => tile !== "floor");
  const cells = Object.keys(format.legend);
  const byCharacter = <T>(table: ArrayLike<T>): Record<string, T> =>
    Object.fromEntries(cells.map((cell) => [cell, table[cell.charCodeAt(0)]]));
  return {
    rows: level.rows,
    cols: level.cols,
    floors: level.floors,
    cells: new TextDecoder().decode(level.cells),
    legend: byCharacter(stacks),
    start: level.start,
    goal: level.goal,
    marks: level.marks,
    names: format.names ?? {},
    art: startArt && !art.player ? { ...otherArt, player: startArt } : art,
    obstacle: format.obstacle ?? "wall",
    hasPlayer: level.start >= 0 || start >= 0,
    player: asPiece(kinds.find(({ part }) => part === "cell")?.tile ?? "start"),
    movers: [...new Set(moving.map(({ tile }) => asPiece(tile)))],
    pieces: placed(moving.flatMap((kind) => piecesFor(level, kind))),
    homes: Object.fromEntries(kinds.flatMap((kind) => homesFor(level, kind))),
    walls: format.walls && byCharacter(sides),
  };
}

/** A level's board in play, where the tiles under the first pieces move with them. */
export const boardOf = cached((space: StateSpace): Board => {
  const board = { ...typedBoard(space.level), hasPlayer: space.hasPlayer };
  if (typeof space.level.puzzle.pieces !== "function") return board;
  const { pieces } = piecesFrame(space, space.start).scene;
  const covered = new Set(pieces.flatMap(({ cells }) => cells));
  const under = [...covered].map((cell) => board.legend[board.cells[cell]][0])
    .filter((tile) => !["floor", "start", "goal"].includes(tile));
  const typed = [...new Set(under)].filter((tile) =>
    space.level.cellsOf(tile).every((cell) => covered.has(cell))
  );
  const movers = new Set([...pieces.map(({ tile }) => tile), ...typed]);
  return { ...board, pieces, movers: [...movers] };
});

function placed(pieces: readonly StandingPiece[]): PlacedPiece[] {
  return pieces.map(({ kind, rank, home: _, ...piece }) => ({
    ...piece,
    tile: asPiece(piece.tile),
    ...kind && { colour: colourOf(kind, rank!, piece.cells.length) },
    ...kind?.shape === "chain" && { isChain: true },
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
  const more = placed(space.standing(scene.pieces ?? []));
  const pieces = [...frame.scene.pieces, ...more];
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
  const shown = ["cell", ...kindsIn(level).map(({ part }) => part)];
  return Object.entries(state).filter(([part]) => !shown.includes(part));
}

function partText([part, value]: [string, unknown]): string {
  if (typeof value === "boolean") return value ? part : `not ${part}`;
  const isNested = String(value).includes("[object");
  const text = isNested ? JSON.stringify(value) : String(value);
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
