// Draws a board in characters, with its legend and a list of the moves.
import { costText } from "../solvers/engine/cost.ts";
import { placeName } from "../solvers/engine/level.ts";
import { declaredKinds } from "../solvers/engine/pieces.ts";
import { count, groupBy, printable } from "../solvers/engine/text.ts";
import type { Level, RuleOptions, Tile } from "../solvers/engine/types.ts";
import {
  type Board,
  characterOf,
  distance,
  type Frame,
  isSolid,
  isTyped,
  tileName,
  tilesIn,
  twinsOf,
} from "./board.ts";
import type { Step } from "./path.ts";
import {
  levelToDraw,
  type Picture,
  pictureOf,
  type PictureOptions,
  spelledVerdict,
} from "./picture.ts";
import {
  otherPieces,
  playerCells,
  shapeOf,
  type Shift,
  wayOf,
} from "./pieces.ts";
import { captionOf, piecesFrame } from "./scene.ts";
import { chunks, widthOf, wrap } from "./wrap.ts";

/** What `toText` can be asked. */
export interface TextOptions extends PictureOptions {
  /** Whether to use a terminal's colour codes. Defaults to `false`. */
  readonly colour?: boolean;
}

const MOST_STEPS_LISTED = 40;
const MOST_SHIFTS_LISTED = 4;

/**
 * Draws a level and a shortest path as text, with each stop numbered.
 *
 * @example
 * ```ts
 * import { assertStringIncludes } from "@std/assert";
 * import { parseLevel, swipeBo } from "fewest";
 * import { toText } from "fewest/render";
 *
 * assertStringIncludes(toText(parseLevel(swipeBo, "S..#\n##E#")), "S  →  1  #");
 * ```
 */
export function toText<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & TextOptions = {},
): string {
  const chosen = levelToDraw("toText", level, options, ["colour"]);
  const picture = pictureOf(chosen, { ...options, layers: false });
  const heading = [spelledVerdict(picture), ...picture.path.notes];
  const lines = heading.filter(Boolean).map((line) => wrap(line));
  const drawing = boardText(picture, options.colour);
  return [picture.title, ...lines, "", drawing].join("\n");
}

/** The map under its path, the legend, and the list of moves. */
export function boardText(picture: Picture, colour = false): string {
  const { space, path: { steps } } = picture;
  const text = new TextBoard(picture, colour);
  const parts = [text.withPath(steps)];
  if (steps.some(({ shifts }) => shifts.length > 0)) {
    const last = piecesFrame(space, steps.at(-1)!.to);
    parts.push(`At the end:\n${text.withPieces(last)}`);
  }
  parts.push(`${text.legend()}\n`);
  if (steps.length > 0) parts.push(listOf(picture));
  return parts.join("\n");
}

function shiftsText(board: Board, shifts: readonly Shift[]): string {
  if (shifts.length > MOST_SHIFTS_LISTED) {
    const verb = shifts.every(({ was }) => was) ? "move" : "change";
    return `${count(shifts.length, "piece")} ${verb}`;
  }
  return shifts.map(({ piece, was, to }) => {
    const name = [tileName(board, piece.tile), piece.label].join(" ").trim();
    const verb = was ? "to" : to < 0 ? "gone from" : "new at";
    const cell = was ? wayOf(was, piece)[1] : piece.cells[0];
    return `${name} ${verb} ${placeName(board, cell)}`;
  }).join("; ");
}

function effectsOf({ space, board }: Picture, step: Step): string {
  const { isFree, cost, to, tapped, covers, shifts } = step;
  const places = covers.map((cell) => placeName(board, cell)).join(" and ");
  return [
    tapped !== undefined && `on ${placeName(board, tapped)}`,
    places && `${isFree ? "at" : "to"} ${places}`,
    !isFree && cost !== 1 && `costs ${costText(space.level.puzzle, cost)}`,
    shiftsText(board, shifts),
    captionOf(space, to),
  ].filter(Boolean).join("; ");
}

function listOf(picture: Picture): string {
  const { steps } = picture.path;
  const width = String(steps.at(-1)!.number).length;
  const line = (step: Step): string => {
    const number = String(step.isFree ? "" : step.number).padStart(width);
    const what = step.illegal ? "is illegal" : effectsOf(picture, step);
    return `${number} ${step.move} ${printable(what)}\n`;
  };
  const hidden = steps.length - MOST_STEPS_LISTED;
  if (hidden <= 1) return steps.map(line).join("");
  const half = MOST_STEPS_LISTED / 2;
  return steps.slice(0, half).map(line).join("") +
    `… ${count(hidden, "more move")} …\n` +
    steps.slice(-half).map(line).join("");
}

/** A cell's characters, and the kind of thing that decides their colour. */
type Glyph = readonly [text: string, kind: string];

/** For cells that are typed as digits, which would read as stops, or not at all. */
const STAND_INS: ReadonlyMap<string, string> = new Map([
  ["wall", "#"],
  ["start", "S"],
  ["goal", "G"],
]);
/** Not the standard library's, which NO_COLOR turns off even when they are asked for. */
const COLOURS: Readonly<Record<string, string>> = {
  floor: "2",
  wall: "90",
  start: "1;32",
  goal: "1;32",
  key: "1;33",
  site: "1;33",
  path: "35",
  stop: "1;35",
  failure: "1;31",
};

/** Up, down, left and right: an exit, and a link of a chain that leads that way. */
const [EXITS, LINKS] = ["⇑⇓⇐⇒", "▴▾◂▸"];

/** Draws a board, and remembers which characters its legend must explain. */
class TextBoard {
  private readonly board: Board;
  private readonly first: Frame;
  private readonly twins: ReadonlySet<string>;
  /** The declared pieces that no character stands for. */
  private readonly untyped: readonly Tile[];
  private readonly named: Map<string, string> = new Map();
  /** By the character that a cell is typed as. */
  private readonly glyphs: Map<string, Glyph> = new Map();

  constructor({ space, board }: Picture, private readonly colour: boolean) {
    this.board = board;
    this.first = piecesFrame(space, space.start);
    this.twins = twinsOf(board);
    this.untyped = declaredKinds(space.level.puzzle).map(({ tile }) => tile)
      .filter((tile) => !isTyped(board, tile));
  }

  /** The map as typed, with its pieces' labels, under a path. */
  withPath(steps: readonly Step[]): string {
    const { board } = this;
    const marks = marksOf(board, steps);
    const drawn = this.grid(this.labels(this.first), (cell) => {
      const isEnd = cell === board.start || cell === board.goal;
      const glyph = isEnd ? this.endGlyph(cell) : this.typed(board.cells[cell]);
      const [[text, tile], mark] = [glyph, marks[cell]];
      if (mark && tile === "floor") return mark;
      if (!mark || mark[1] === "path" && !isSolid(board, tile)) return glyph;
      return [text + mark[0], mark[1]];
    });
    if (steps.some(({ illegal, route }) => illegal && route.length > 0)) {
      this.named.set("✗", "illegal move");
    }
    return drawn;
  }

  /** The map as it would be typed with the player and the pieces moved. */
  withPieces(frame: Frame): string {
    const { board } = this;
    const player = { tile: "start", cells: playerCells(board, frame) };
    const parts = [player, ...otherPieces(board, frame)]
      .flatMap(({ cells, tile }) => cells.map((cell) => ({ cell, tile })));
    const standing = groupBy(parts, ({ cell }) => cell);
    const labels = new Map([...this.asTyped(frame), ...this.labels(frame)]);
    const stays = (tile: Tile): boolean =>
      tile !== "start" && !board.movers.includes(tile);
    return this.grid(labels, (cell) => {
      const pieces = standing.get(cell)?.map(({ tile }) => tile) ?? [];
      const character = board.cells[cell];
      const isAsTyped = pieces.length === 0 && cell !== board.goal &&
        (this.twins.has(character) || board.legend[character].every(stays));
      if (isAsTyped) return this.typed(character);
      const ground = tilesIn(board, cell).filter((tile) => tile !== "floor");
      return this.glyph([...pieces, ...ground.filter(stays)]);
    });
  }

  legend(): string {
    const inOrder = (a: string, b: string): number =>
      a.length - b.length || (a < b ? -1 : 1);
    const kinds = groupBy(this.named.keys(), (text) => this.named.get(text)!);
    // Spaces within a name become nulls until it is wrapped, so that no line breaks
    // there.
    const entries = [...kinds].map(([name, texts]) =>
      texts.sort(inOrder).join(" ") +
      ` ${printable(name)}`.replaceAll(" ", "\0")
    );
    return wrap(entries.join(", ")).replaceAll("\0", " ");
  }

  /** Each long piece's cells, in the characters that one like it was typed in. */
  private asTyped({ scene }: Frame): [number, Glyph][] {
    const { cells, legend, movers } = this.board;
    const models = groupBy(this.first.scene.pieces, shapeOf);
    return scene.pieces.flatMap((piece) => {
      const model = models.get(shapeOf(piece))?.find(({ tile }) =>
        tile === piece.tile
      );
      const typed = model?.cells.map((cell) => cells[cell]) ?? [];
      // The ground that a piece stood on stays behind.
      const isSpelled = new Set(typed).size > 1 &&
        typed.map((one) => legend[one])
          .every(([tile, under]) => !under && movers.includes(tile));
      if (!isSpelled) return [];
      return typed.map((one, i) => [piece.cells[i], this.typed(one)]);
    });
  }

  /** By cell, the label of the piece that stands there, or its link of a chain. */
  private labels({ scene, cell }: Frame): Map<number, Glyph> {
    const { board, board: { cols } } = this;
    return new Map(scene.pieces.flatMap(({ cells, tile, label, isChain }) => {
      if (!label && !isChain && !this.untyped.includes(tile)) return [];
      // Beside a player's stops, a bare number would read as one.
      const own = label?.replace(/^\d+$/, cell < 0 ? "$&" : "[$&]") ?? "●";
      const name = tileName(board, tile);
      return cells.map((cell, i): [number, Glyph] => {
        const side = [-cols, cols, -1, 1].indexOf(cells[i - 1] - cell);
        const text = isChain && LINKS[side] || printable(own);
        this.named.set(text, isChain && i === 0 ? `${name}'s head` : name);
        return [cell, [text, tile]];
      });
    }));
  }

  /** A cell's glyph, with a home that the map's characters do not show. */
  private withHome(glyph: Glyph, cell: number): Glyph {
    const { homes: { [cell]: home }, legend, cells } = this.board;
    if (!home || home.side !== undefined) return glyph;
    if (legend[cells[cell]].includes(home.tile)) return glyph;
    const text = printable(`◎${home.label ?? ""}`);
    this.named.set(text, tileName(this.board, home.tile));
    return [glyph[1] === "floor" ? text : glyph[0] + text, "goal"];
  }

  /** What is on one of a cell's sides: an exit, a wall or nothing. */
  private edge(cell: number, side: number): string {
    const { homes, walls, cells } = this.board;
    if (homes[cell]?.side !== side) {
      return (walls?.[cells[cell]] ?? 0) >> side & 1 ? "──││"[side] : "";
    }
    this.named.set(EXITS[side], tileName(this.board, "exit"));
    return EXITS[side];
  }

  /** The start or the goal, which a header may have put on any tile. */
  private endGlyph(cell: number): Glyph {
    const { board } = this;
    const [character, tiles] = [board.cells[cell], tilesIn(board, cell)];
    const end = tiles.find((tile) => !board.legend[character].includes(tile));
    if (!end) {
      return this.glyph(tiles, this.twins.has(character) ? character : "");
    }
    const [[text], [ground, kind]] = [this.glyph([end]), this.typed(character)];
    return [kind === "floor" ? text : ground + text, end];
  }

  private typed(character: string): Glyph {
    const { glyphs, board: { legend } } = this;
    if (!glyphs.has(character)) {
      glyphs.set(character, this.glyph(legend[character], character));
    }
    return glyphs.get(character)!;
  }

  /** With no `typed` character, the legend's for these tiles, or for the top one. */
  private glyph(stack: readonly Tile[], typed = ""): Glyph {
    const { board, board: { legend } } = this;
    const [[top = "floor"], isTwin] = [stack, this.twins.has(typed)];
    if (top === "floor" && !isTwin) return ["·", top];
    const characterFor = (...tiles: Tile[]): string | undefined =>
      Object.keys(legend).find((cell) => `${legend[cell]}` === `${tiles}`);
    const exact = typed || characterFor(...stack);
    const own = exact ?? characterFor(top) ?? STAND_INS.get(top) ??
      characterOf(board, top);
    const standIn = !isTwin && /[\d ]/.test(own) && STAND_INS.get(top);
    // A bare digit would read as a stop, or as part of one.
    const text = standIn ||
      printable(own.replace(" ", "␣").replace(/\d/, "[$&]"));
    const names = (exact ? stack : [top]).map((tile) => tileName(board, tile));
    this.named.set(text, names.join(" on "));
    return [text, top === "floor" ? "twin" : top];
  }

  private painted([text, kind]: Glyph): string {
    if (!this.colour) return text;
    if (isSolid(this.board, kind)) kind = "wall";
    const code = Object.hasOwn(COLOURS, kind) ? COLOURS[kind] : 36;
    return `\x1b[${code}m${text}\x1b[0m`;
  }

  /** Every floor. A cell with no label has the glyph that it is given. */
  private grid(
    labels: Map<number, Glyph>,
    glyphAt: (cell: number) => Glyph,
  ): string {
    const { rows, cols, floors, walls, homes, cells } = this.board;
    const glyphs = [...cells].map((_, cell) =>
      this.withHome(labels.get(cell) ?? glyphAt(cell), cell)
    );
    let width = 1;
    for (const [text] of glyphs) width = Math.max(width, widthOf(text));
    const hasEdges = walls ||
      Object.values(homes).some(({ side }) => side! >= 0);
    // Between two cells, either may have the wall. Off the map there is no cell.
    const between = (side: number, cell = -1, next = -1): string =>
      this.edge(cell, side) || this.edge(next, side - 1);
    const across = (above: number[] = [], below: number[] = []): string => {
      if (!hasEdges) return "";
      const edges = Array.from({ length: cols }, (_, col) => {
        const edge = between(1, above[col], below[col]);
        const text = edge === "─" ? edge.repeat(width + 2) : ` ${edge}`;
        return ` ${text}`.padEnd(width + 3);
      }).join("").replace(/(?<=─) (?=─)/g, "─").trimEnd();
      return edges && `${edges}\n`;
    };
    const along = (row: number[]): string =>
      row.map((cell, col) =>
        (hasEdges ? between(3, row[col - 1], cell).padEnd(2) : "") +
        this.painted(glyphs[cell]) +
        " ".repeat(width + 1 - widthOf(glyphs[cell][0]))
      ).join("") + between(3, row.at(-1));
    const lines = chunks([...glyphs.keys()], cols);
    return chunks(lines, rows / floors).map((floor, index) => {
      const heading = floors > 1 ? `floor ${index + 1}\n` : "";
      const drawn = floor.map((row, i) =>
        `${across(floor[i - 1], row)}${along(row).trimEnd()}\n`
      );
      return heading + drawn.join("") + across(floor.at(-1));
    }).join("\n");
  }
}

/** The mark for a cell that a path has entered in both these ways. */
function crossing(was: Glyph | undefined, arrow: string): Glyph {
  if (!was || was[0] === arrow) return [arrow, "path"];
  const line = ["↑↓↕", "←→↔"].find((line) =>
    line.includes(was[0]) && line.includes(arrow)
  );
  return [line?.[2] ?? "+", "path"];
}

/** By cell, what the path writes there. A cell keeps the first stop made on it. */
function marksOf(board: Board, steps: readonly Step[]): (Glyph | undefined)[] {
  const marks = Array<Glyph | undefined>(board.cells.length).fill(undefined);
  for (const { route } of steps) {
    for (let i = 1; i < route.length; i++) {
      const [from, to] = [route[i - 1], route[i]];
      const arrows = Math.abs(to - from) === board.cols ? "↑↓" : "←→";
      const isStep = distance(board, from, to) === 1;
      marks[to] = crossing(marks[to], isStep ? arrows[Number(to > from)] : "+");
    }
  }
  for (const { to, number, illegal, route, tapped } of steps.toReversed()) {
    const stop = route.length > 0 ? to.cell : tapped ?? -1;
    if (!illegal && number > 0 && stop >= 0) {
      marks[stop] = [String(number), "stop"];
    }
  }
  const last = steps.at(-1);
  if (last?.illegal && last.route.length > 0) {
    marks[last.route.at(-1)!] = ["✗", "failure"];
  }
  return marks;
}
