import { costText } from "../solvers/engine/cost.ts";
import { placeName } from "../solvers/engine/level.ts";
import { count, printable } from "../solvers/engine/text.ts";
import type { Level } from "../solvers/engine/types.ts";
import { tileName } from "./board.ts";
import type { Step } from "./path.ts";
import {
  levelToDraw,
  type Picture,
  pictureOf,
  type PictureOptions,
  spelledVerdict,
} from "./picture.ts";
import { captionOf, piecesFrame } from "./scene.ts";
import { TextBoard } from "./text_board.ts";
import { wrap } from "./wrap.ts";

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
  options?: NoInfer<Options> & TextOptions,
): string;
export function toText(level: Level, options: TextOptions = {}): string {
  level = levelToDraw("toText", level, options, ["colour"]);
  const picture = pictureOf(level, { ...options, layers: false });
  const heading = [spelledVerdict(picture), ...picture.path.notes].filter(
    Boolean,
  );
  return [
    picture.title,
    ...heading.map((line) => wrap(line)),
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
    ? [`${count(shifts.length, "piece")} move`]
    : shifts.map(({ piece: { tile, label }, from, to }) =>
      `${tileName(board, tile)}${label ? ` ${label}` : ""} ${
        to < 0 ? "gone from" : "to"
      } ${placeName(board, to < 0 ? from : to)}`
    );
  return [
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
