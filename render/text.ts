// Draws a board in characters, with its legend and a list of the moves.
import { costText } from "../solvers/engine/cost.ts";
import { placeName } from "../solvers/engine/level.ts";
import { count, groupBy, printable } from "../solvers/engine/text.ts";
import type { Level, RuleOptions, Tile } from "../solvers/engine/types.ts";
import {
  type Board,
  distance,
  type Frame,
  isSolid,
  type PlacedPiece,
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
import { otherPieces, playerCells, wayOf } from "./pieces.ts";
import { captionOf, piecesFrame } from "./scene.ts";
import { characterOf } from "./tiles.ts";
import { widthOf, wrap } from "./wrap.ts";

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
  return [
    picture.title,
    ...heading.filter(Boolean).map((line) => wrap(line)),
    "",
    boardText(picture, options.colour),
  ].join("\n");
}

/** The map under its path, the legend, and the list of moves. */
export function boardText(picture: Picture, colour = false): string {
  const { space, board, path: { steps } } = picture;
  const text = new TextBoard(board, colour);
  const first = piecesFrame(space, space.start);
  const boards = [text.withPath(first, steps)];
  if (steps.some(({ shifts }) => shifts?.length)) {
    const last = piecesFrame(space, steps.at(-1)!.to);
    boards.push(`At the end:\n${text.withPieces(last, first)}`);
  }
  return [
    ...boards,
    `${text.legend()}\n`,
    ...steps.length > 0 ? [listOf(picture)] : [],
  ].join("\n");
}

function effectsOf({ space, board }: Picture, step: Step): string[] {
  const { puzzle } = space.level;
  const { isFree, cost, to, route, covers = route.slice(-1), shifts = [] } =
    step;
  const places = covers.map((cell) => placeName(board, cell));
  const pieces = shifts.length > MOST_SHIFTS_LISTED
    ? [
      `${count(shifts.length, "piece")} ${
        shifts.every(({ was }) => was) ? "move" : "change"
      }`,
    ]
    : shifts.map(({ piece, was, to }) => {
      const name = [tileName(board, piece.tile), piece.label].join(" ").trim();
      const verb = was ? "to" : to < 0 ? "gone from" : "new at";
      return `${name} ${verb} ${
        placeName(board, was ? wayOf(was, piece)[1] : piece.cells[0])
      }`;
    });
  return [
    step.tapped === undefined ? "" : `on ${placeName(board, step.tapped)}`,
    places.length > 0 ? `${isFree ? "at" : "to"} ${places.join(" and ")}` : "",
    isFree || cost === 1 ? "" : `costs ${costText(puzzle, cost)}`,
    ...pieces,
    captionOf(space, to),
  ].filter(Boolean);
}

function listOf(picture: Picture): string {
  const { steps } = picture.path;
  const width = String(steps.at(-1)!.number).length;
  const line = (step: Step): string => {
    const number = String(step.isFree ? "" : step.number).padStart(width);
    const what = step.illegal
      ? "is illegal"
      : effectsOf(picture, step).join("; ");
    return `${number} ${step.move} ${printable(what)}\n`;
  };
  const half = MOST_STEPS_LISTED / 2;
  const hidden = steps.length - MOST_STEPS_LISTED;
  const lines = hidden <= 1 ? steps.map(line) : [
    ...steps.slice(0, half).map(line),
    `… ${count(hidden, "more move")} …\n`,
    ...steps.slice(-half).map(line),
  ];
  return lines.join("");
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

const ARROWS: Readonly<Record<string, Glyph>> = Object.fromEntries(
  [..."↑↓↕←→↔+"].map((arrow) => [arrow, [arrow, "path"]]),
);

/** Up, down, left and right: an exit, and a link of a chain that leads that way. */
const [EXITS, LINKS] = ["⇑⇓⇐⇒", "▴▾◂▸"];

/** Draws a board, and remembers which characters its legend must explain. */
class TextBoard {
  private readonly twins: ReadonlySet<string>;
  private readonly named: Map<string, string> = new Map();
  /** By the tiles in a cell. */
  private readonly glyphs: Map<string, Glyph> = new Map();

  constructor(private readonly board: Board, private readonly colour: boolean) {
    this.twins = twinsOf(board);
  }

  /** The map as typed, with its pieces' labels, under a path. */
  withPath(first: Frame, steps: readonly Step[]): string {
    const board = this.board;
    const labels = this.labels(first);
    const marks = marksOf(board, steps);
    const typed = new Map<string, Glyph>();
    const drawn = this.grid((cell) => {
      if (labels.has(cell)) return labels.get(cell)!;
      const isEnd = cell === board.start || cell === board.goal;
      const character = board.cells[cell];
      const glyph = isEnd ? this.endGlyph(cell) : typed.get(character) ??
        this.glyph(board.legend[character], character);
      if (!isEnd) typed.set(character, glyph);
      const mark = marks[cell];
      if (!mark) return glyph;
      const [text, tile] = glyph;
      if (mark[1] === "path" && tile !== "floor" && !isSolid(board, tile)) {
        return glyph;
      }
      return tile === "floor" ? mark : [text + mark[0], mark[1]];
    });
    if (steps.some(({ illegal, route }) => illegal && route.length > 0)) {
      this.named.set("✗", "illegal move");
    }
    return drawn;
  }

  /** The map as it would be typed with the player and the pieces moved. */
  withPieces(frame: Frame, first: Frame): string {
    const board = this.board;
    const standing = groupBy([
      ...playerCells(board, frame).map((cell) => ({ cell, tile: "start" })),
      ...otherPieces(board, frame).flatMap(({ cells, tile }) =>
        cells.map((cell) => ({ cell, tile }))
      ),
    ], ({ cell }) => cell);
    const labels = new Map([
      ...this.asTyped(frame, first),
      ...this.labels(frame),
    ]);
    return this.grid((cell) => {
      if (labels.has(cell)) return labels.get(cell)!;
      const ground = tilesIn(board, cell).filter((tile) =>
        tile !== "start" && tile !== "floor" && !board.movers.includes(tile)
      );
      const pieces = standing.get(cell)?.map(({ tile }) => tile);
      if (pieces) return this.glyph([...pieces, ...ground], "");
      const character = board.cells[cell];
      if (this.twins.has(character) && cell !== board.goal) {
        return this.glyph(board.legend[character], character);
      }
      return this.glyph(ground.length > 0 ? ground : ["floor"], "");
    });
  }

  legend(): string {
    // Spaces within an entry become nulls until it is wrapped, so that no line breaks
    // there.
    const kinds = groupBy(this.named, ([, name]) => name);
    const entries = [...kinds].map(([name, named]) =>
      named.map(([text]) => text).sort((a, b) =>
        a.length - b.length || (a < b ? -1 : 1)
      ).join(" ") +
      ` ${printable(name)}`.replaceAll(" ", "\0")
    );
    return wrap(entries.join(", ")).replaceAll("\0", " ");
  }

  /** By cell, each long piece in the characters that one like it was typed in. */
  private asTyped({ scene }: Frame, first: Frame): Map<number, Glyph> {
    const { board } = this;
    const shapeOf = ({ tile, cells }: PlacedPiece): string =>
      `${tile} ${cells.map((cell) => cell - cells[0])}`;
    const models = groupBy(first.scene.pieces, shapeOf);
    const glyphs = new Map<number, Glyph>();
    for (const piece of scene.pieces) {
      const typed = models.get(shapeOf(piece))?.[0].cells.map((cell) =>
        board.cells[cell]
      ) ?? [];
      const stacks = typed.map((character) =>
        board.legend[character]
      );
      // The ground that a piece stood on stays behind.
      const isSpelled = new Set(typed).size > 1 &&
        stacks.every(([tile, under]) => !under && board.movers.includes(tile));
      for (const [i, character] of isSpelled ? typed.entries() : []) {
        glyphs.set(piece.cells[i], this.glyph(stacks[i], character));
      }
    }
    return glyphs;
  }

  /** By cell, the label of the piece that stands there, or its link of a chain. */
  private labels({ scene, cell }: Frame): Map<number, Glyph> {
    const { board } = this;
    return new Map(scene.pieces.flatMap(({ cells, tile, label, isChain }) => {
      const isUntyped = board.pieces.some((one) => one.tile === tile) &&
        !Object.values(board.legend).flat().includes(tile);
      if (!label && !isChain && !isUntyped) return [];
      // Beside a player's stops, a bare number would read as one.
      const own = label?.replace(/^\d+$/, cell < 0 ? "$&" : "[$&]") ?? "●";
      return cells.map((cell, i): [number, Glyph] => {
        const side = [-board.cols, board.cols, -1, 1].indexOf(
          cells[i - 1] - cell,
        );
        const text = isChain && LINKS[side] || printable(own);
        this.named.set(
          text,
          tileName(board, tile) + (isChain && !i ? "'s head" : ""),
        );
        return [cell, [text, tile]];
      });
    }));
  }

  /** A cell's glyph, with a home that the map's characters do not show. */
  private withHome(glyph: Glyph, cell: number): Glyph {
    const { homes: { [cell]: home }, legend, cells } = this.board;
    if (
      !home || home.side !== undefined ||
      legend[cells[cell]].includes(home.tile)
    ) return glyph;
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
    const board = this.board;
    const [character, tiles] = [board.cells[cell], tilesIn(board, cell)];
    const typed = board.legend[character] ?? [];
    const isTwin = this.twins.has(character);
    const end = tiles.find((tile) => !typed.includes(tile));
    if (!end) return this.glyph(tiles, isTwin ? character : "");
    const [text] = this.glyph([end], "");
    const [ground, kind] = this.glyph(typed, character);
    return [kind === "floor" ? text : ground + text, end];
  }

  /** With no `typed` character, the legend's for these tiles, or for the top one. */
  private glyph(stack: readonly Tile[], typed: string): Glyph {
    const key = `${typed} ${stack}`;
    if (this.glyphs.has(key)) return this.glyphs.get(key)!;
    const board = this.board;
    const characterFor = (tiles: readonly Tile[]): string | undefined =>
      Object.keys(board.legend).find((cell) =>
        `${board.legend[cell]}` === `${tiles}`
      );
    const exact = typed || characterFor(stack);
    const tiles = exact ? stack : stack.slice(0, 1);
    const [top = "floor"] = tiles;
    const own = exact ?? characterFor(tiles) ?? STAND_INS.get(top) ??
      characterOf(board, top);
    const isTwin = this.twins.has(typed);
    const isPlain = top === "floor" && !isTwin;
    const standIn = !isTwin && /[\d ]/.test(own) && STAND_INS.get(top);
    // A bare digit would read as a stop, or as part of one.
    const text = isPlain ? "·" : standIn ||
      printable(own.replace(" ", "␣").replace(/\d/, "[$&]"));
    const names = tiles.map((tile) => tileName(board, tile));
    if (!isPlain) this.named.set(text, names.join(" on "));
    const glyph: Glyph = [text, top === "floor" && isTwin ? "twin" : top];
    this.glyphs.set(key, glyph);
    return glyph;
  }

  private grid(glyphAt: (cell: number) => Glyph): string {
    const { rows, cols, floors } = this.board;
    const glyphs = Array.from(
      Array(rows * cols),
      (_, cell) => this.withHome(glyphAt(cell), cell),
    );
    let width = 1;
    for (const [text] of glyphs) width = Math.max(width, widthOf(text));
    const painted = ([text, kind]: Glyph): string => {
      if (!this.colour) return text;
      if (isSolid(this.board, kind)) kind = "wall";
      const code = Object.hasOwn(COLOURS, kind) ? COLOURS[kind] : 36;
      return `\x1b[${code}m${text}\x1b[0m`;
    };
    const { walls, homes } = this.board;
    const hasEdges = walls ||
      Object.values(homes).some(({ side }) => side! >= 0);
    const padded = (glyph: Glyph): string =>
      painted(glyph) + " ".repeat(width + 1 - widthOf(glyph[0]));
    // Between two cells, either may have the wall. Off the map a cell is -1.
    const between = (cell: number, next: number, side: number): string =>
      this.edge(cell, side) || this.edge(next, side - 1);
    const across = (above: number, below: number): string => {
      if (!hasEdges) return "";
      const edges = Array.from({ length: cols }, (_, col) => {
        const edge = between(
          above < 0 ? -1 : above + col,
          below < 0 ? -1 : below + col,
          1,
        );
        return (edge === "─" ? ` ${edge.repeat(width + 2)}` : `  ${edge}`)
          .padEnd(width + 3);
      });
      return edges.join("").replace(/(?<=─) (?=─)/g, "─").trimEnd().replace(
        /.+/,
        "$&\n",
      );
    };
    const along = (first: number): string =>
      glyphs.slice(first, first + cols).map((glyph, col) =>
        (hasEdges
          ? between(col ? first + col - 1 : -1, first + col, 3).padEnd(2)
          : "") + padded(glyph)
      ).join("") + this.edge(first + cols - 1, 3);
    return Array.from({ length: rows }, (_, row) => {
      const floor = row * floors / rows;
      const heading = floors > 1 && Number.isInteger(floor)
        ? `${floor > 0 ? "\n" : ""}floor ${floor + 1}\n`
        : "";
      const [first, isLast] = [row * cols, (row + 1) * floors % rows === 0];
      return heading + across(floor % 1 ? first - cols : -1, first) +
        `${along(first).trimEnd()}\n` + (isLast ? across(first, -1) : "");
    }).join("");
  }
}

/** The mark for a cell that a path has entered in both these ways. */
function crossing(was: Glyph | undefined, arrow: string): Glyph {
  if (!was || was[0] === arrow) return ARROWS[arrow];
  const line = ["↑↓↕", "←→↔"].find((line) =>
    line.includes(was[0]) && line.includes(arrow)
  );
  return ARROWS[line?.[2] ?? "+"];
}

/** By cell, what the path writes there. A cell keeps the first stop made on it. */
function marksOf(board: Board, steps: readonly Step[]): (Glyph | undefined)[] {
  const marks = Array<Glyph | undefined>(board.cells.length).fill(undefined);
  for (const { route } of steps) {
    for (let i = 1; i < route.length; i++) {
      const [from, to] = [route[i - 1], route[i]];
      const arrows = Math.abs(to - from) === board.cols ? "↑↓" : "←→";
      const arrow = distance(board, from, to) === 1
        ? arrows[Number(to > from)]
        : "+";
      marks[to] = crossing(marks[to], arrow);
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
