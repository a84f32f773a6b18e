import { count, printable } from "../solvers/engine/text.ts";
import type { Level, RuleOptions } from "../solvers/engine/types.ts";
import type { Frame } from "./board.ts";
import { figure, type Sheet } from "./figure.ts";
import { layerCaption } from "./layers.ts";
import { groundIn } from "./painter.ts";
import { panelFrame } from "./panels.ts";
import { spelled, type Step } from "./path.ts";
import {
  type LayerOptions,
  levelToDraw,
  type Picture,
  pictureOf,
  spelledVerdict,
} from "./picture.ts";
import { frameOf } from "./scene.ts";
import { chunks } from "./wrap.ts";

/** What `toSvg` can be asked. */
export interface SvgOptions extends LayerOptions {
  /** Show the board as it is after the last move. Defaults to `false`. */
  readonly scene?: boolean;
  /** A further line under the heading. */
  readonly note?: string;
}

export const SVG_OPTIONS: string[] = ["layers", "split", "scene", "note"];

/**
 * Draws a level, its search layers and a shortest path as a self-contained SVG.
 * A search past `maxStates` throws a `StateBudgetError`. With no `maxStates`, a
 * very large search is coloured only in part, and the picture says so.
 *
 * @example
 * ```ts
 * import { assertStringIncludes } from "@std/assert";
 * import { parseLevel, swipeBo } from "fewest";
 * import { toSvg } from "fewest/render";
 *
 * const svg = toSvg(parseLevel(swipeBo, "S.E#\n##K#\n####"), { split: true });
 * assertStringIncludes(svg, "holding key 1");
 * ```
 */
export function toSvg<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & SvgOptions = {},
): string {
  const chosen = levelToDraw("toSvg", level, options, SVG_OPTIONS);
  const solves = options.path !== false || options.scene;
  return drawPicture(pictureOf(chosen, options, { solves }), options);
}

export function drawPicture(picture: Picture, options: SvgOptions): string {
  const { board, title, path: { notes, steps }, search, space } = picture;
  const { layers = true, path = true, split = false, scene = false } = options;
  const valuesIn = (panel?: number): Float64Array | undefined =>
    layers === false ? undefined : search?.firstLayers(panel);
  const parts = split && search?.panels?.choose(1, MOST_BOARDS) || [];
  const sheets = parts.map((part): Sheet => ({
    title: printable(part.title),
    frame: panelFrame(space, part, part.id ? part.steps[0]?.from : undefined),
    steps: part.steps,
    values: valuesIn(part.id),
  }));
  const placed = new Set(parts.flatMap(({ steps }) => steps));
  const rest = steps.filter((step) => !placed.has(step));
  const isSeries = !space.hasPlayer && !scene;
  const stride = isSeries ? strideOf(picture) : 1;
  if (isSeries) sheets.push(...snapshots(picture, stride));
  else if (parts.length === 0) {
    const frame = wholeFrame(picture, scene);
    sheets.push({ frame, steps, values: valuesIn() });
  } else if (path && rest.length > 0) {
    // No move is lost with its panel. This board has no colours.
    const frame = { ...wholeFrame(picture, false), cell: -1 };
    sheets.push({ title: "moves in other panels", frame, steps: rest });
  }
  const isColoured = sheets.some(({ values }) => values?.some((at) => at >= 0));
  const sharing = `A board is drawn every ${count(stride, "move")}.`;
  const counts = [
    stride > 1 && `${sharing} The moves between are marked on it.`,
    isColoured && search?.extent,
    split && search?.panels?.leftOut(parts.length),
  ].filter(Boolean).join(" · ");
  const note = printable(options.note ?? "");
  const told = notes.filter((line) => !note.includes(line));
  const verdict = path ? [spelledVerdict(picture), ...told] : [];
  // The last scene has the pieces where they end, and needs no ghosts.
  const shown = (step: Step): Step => scene ? { ...step, shifts: [] } : step;
  return figure(
    board,
    [title, ...verdict, counts, note],
    sheets.map((one) => ({ ...one, steps: path ? one.steps?.map(shown) : [] })),
    layerCaption(space),
  );
}

const MOST_BOARDS = 24;
/** The cells that fit in a picture of many boards, at a size that shows arrows. */
const MOST_SNAPSHOT_CELLS = 2600;

/** How many moves must share a board. */
function strideOf({ board, path }: Picture): number {
  const fit = Math.floor(MOST_SNAPSHOT_CELLS / board.cells.length);
  const boards = Math.max(2, Math.min(MOST_BOARDS, fit));
  return Math.ceil(path.steps.length / (boards - 1));
}

/** With no player, each board has the moves that lead from it to the next. */
function snapshots({ space, first, path }: Picture, stride: number): Sheet[] {
  const { puzzle } = space.level;
  const legal = path.steps.filter(({ illegal }) => !illegal);
  if (legal.length === 0) return [{ frame: first }];
  const sheets = chunks(legal, stride).map((steps) => {
    const moves = spelled(puzzle, steps.map(({ move }) => move), 12);
    const title = `${numbersOf(steps)}: ${moves}`;
    const frame = frameOf(space, steps[0].from);
    return { title, frame, steps, stops: stride > 1 };
  });
  const { number, to } = legal.at(-1)!;
  const end = { title: `After move ${number}`, frame: frameOf(space, to) };
  return [...sheets, end];
}

function numbersOf(steps: readonly Step[]): string {
  const [first, ...later] = steps.filter(({ isFree }) => !isFree);
  if (later.length > 0) return `Moves ${first.number}–${later.at(-1)!.number}`;
  return first ? `Move ${first.number}` : "Free";
}

/** Unless asked for the last scene, it is the first, less the walls that the path breaks. */
function wholeFrame(picture: Picture, isLast: boolean): Frame {
  const { space, board, first, path } = picture;
  const end = path.steps.at(-1)?.to;
  const last = end ? frameOf(space, end) : first;
  if (isLast) return last;
  const { pieces, overlays } = first.scene;
  const cleared = last.scene.cleared
    ?.filter((cell) => groundIn(board, cell)[0] === "wall");
  return { cell: first.cell, scene: { pieces, overlays, cleared } };
}
