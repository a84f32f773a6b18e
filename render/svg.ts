import { count, groupBy, printable } from "../solvers/engine/text.ts";
import type { Level, RuleOptions } from "../solvers/engine/types.ts";
import type { Frame } from "./board.ts";
import { figure, type Sheet } from "./figure.ts";
import { groundIn } from "./ground.ts";
import { firstLayers, layerCaption, type PanelGroup } from "./layers.ts";
import { scaleOver } from "./palette.ts";
import { spelled, type Step } from "./path.ts";
import {
  type LayerOptions,
  levelToDraw,
  panelFrame,
  panelsAffordable,
  panelsNote,
  panelsOf,
  type Picture,
  pictureOf,
  spelledVerdict,
} from "./picture.ts";
import { frameOf } from "./scene.ts";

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
  const { layers = true, path = true, split = false } = options;
  const most = Math.min(MOST_BOARDS, panelsAffordable(space));
  const parts = split ? panelsOf(picture, most) : [];
  const sheets: (Sheet & { group?: PanelGroup })[] = parts.length > 0
    ? parts.map(({ group, steps }) => ({
      title: printable(group.title),
      frame: panelFrame(picture, group, group.id ? steps[0]?.from : undefined),
      steps,
      group,
    }))
    : space.hasPlayer || options.scene
    ? [{ frame: wholeFrame(picture, options), steps }]
    : snapshots(picture);
  const heats = layers === false || !search
    ? []
    : sheets.map(({ group }) => firstLayers(search, board.cells.length, group));
  // No move is lost with its panel. This board comes after the colours, and has none.
  const placed = new Set(parts.flatMap(({ steps }) => steps));
  const rest = steps.filter((step) => !placed.has(step));
  if (path && parts.length > 0 && rest.length > 0) {
    const frame = { ...wholeFrame(picture, {}), cell: -1 };
    sheets.push({ title: "moves in other panels", frame, steps: rest });
  }
  const scale = scaleOver(heats);
  const stride = space.hasPlayer || options.scene ? 1 : strideOf(picture);
  const counts = [
    stride > 1 &&
    `A board is drawn every ${
      count(stride, "move")
    }. The moves between are marked on it.`,
    scale.layerCount > 0 && search?.extent,
    split && search?.grouping && panelsNote(search.grouping, parts.length),
  ];
  const note = printable(options.note ?? "");
  const told = notes.filter((line) => !note.includes(line));
  const verdict = path ? [spelledVerdict(picture), ...told] : [];
  // The last scene has the pieces where they end, and needs no ghosts.
  const shown = (step: Step): Step =>
    options.scene ? { ...step, shifts: [] } : step;
  return figure(board, {
    title,
    notes: [...verdict, counts.filter(Boolean).join(" · "), note],
    sheets: sheets.map((sheet, i) => ({
      ...sheet,
      steps: path ? sheet.steps?.map(shown) : [],
      heat: heats[i] && { values: heats[i], scale },
    })),
    scale,
    scaleCaption: layerCaption(space),
  });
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
function snapshots(picture: Picture): Sheet[] {
  const { space, first, path } = picture;
  const legal = path.steps.filter(({ illegal }) => !illegal);
  if (legal.length === 0) return [{ frame: first }];
  const stride = strideOf(picture);
  const runs = groupBy(legal, (_, i) => Math.floor(i / stride));
  const sheets = [...runs.values()].map((steps) => {
    const [from, ...later] = steps.filter(({ isFree }) => !isFree).map((
      { number },
    ) => number);
    const name = later[0]
      ? `Moves ${from}–${later.at(-1)}`
      : from
      ? `Move ${from}`
      : "Free";
    const moves = spelled(
      space.level.puzzle,
      steps.map(({ move }) => move),
      12,
    );
    const frame = frameOf(space, steps[0].from);
    return { title: `${name}: ${moves}`, frame, steps, stops: stride > 1 };
  });
  const { number, to } = legal.at(-1)!;
  return [...sheets, {
    title: `After move ${number}`,
    frame: frameOf(space, to),
  }];
}

/** Unless asked for the last scene, it is the first, less the walls that the path breaks. */
function wholeFrame(
  { space, board, first, path }: Picture,
  options: SvgOptions,
): Frame {
  const end = path.steps.at(-1)?.to;
  const last = end ? frameOf(space, end) : first;
  if (options.scene) return last;
  const { pieces, overlays } = first.scene;
  const cleared = last.scene.cleared
    ?.filter((cell) => groundIn(board, cell)[0] === "wall");
  return { cell: first.cell, scene: { pieces, overlays, cleared } };
}
