import type { Level, RuleOptions } from "../solvers/engine/types.ts";
import { escaped, filled, scriptJson } from "./markup.ts";
import { spelled } from "./path.ts";
import { type LayerOptions, levelToDraw, pictureOf } from "./picture.ts";
import { drawPicture } from "./svg.ts";
import { layerDataOf, moveDataOf, type ViewerData } from "./viewer_data.ts";
import sharedStyle from "./viewer/shared.css" with { type: "text" };
import viewerStyle from "./viewer/viewer.css" with { type: "text" };
import script from "./viewer/viewer.generated.js" with { type: "text" };
import page from "./viewer/viewer.html" with { type: "text" };

/** What `toHtml` can be asked. */
export interface HtmlOptions extends LayerOptions {
  /** What the slider first steps through. Defaults to the moves, if there are any. */
  readonly begin?: "moves" | "layers";
  /** Leave out the heading, and fill an iframe exactly. Defaults to `false`. */
  readonly compact?: boolean;
}

export const HTML_OPTIONS: string[] = ["layers", "split", "begin", "compact"];

const MOST_MOVES_LISTED = 1_000_000;

/**
 * A self-contained page that steps through a level's solution move by move, and
 * through its search layer by layer. Where scripts do not run it shows `toSvg`'s
 * picture, and it has the same budget.
 *
 * @example
 * ```ts
 * import { assertStringIncludes } from "@std/assert";
 * import { parseLevel, swipeBo } from "fewest";
 * import { toHtml } from "fewest/render";
 *
 * assertStringIncludes(toHtml(parseLevel(swipeBo, "SK.E")), "Solved in 1 move");
 * ```
 */
export function toHtml<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & HtmlOptions = {},
): string {
  const chosen = levelToDraw("toHtml", level, options, HTML_OPTIONS);
  const { begin = "moves", compact = false, split = false } = options;
  if (begin !== "moves" && begin !== "layers") {
    throw new TypeError('begin must be "moves" or "layers"');
  }
  const picture = pictureOf(chosen, options, { groups: true });
  const { board, title, path, search } = picture;
  const hasLayers = options.layers !== false && search?.layers.length;
  const data: ViewerData = {
    board,
    begin,
    split,
    ...moveDataOf(picture),
    search: hasLayers ? layerDataOf(search) : undefined,
  };
  return filled(page, {
    title: escaped(title),
    layout: compact ? "compact" : "full",
    verdict: escaped(path.verdict),
    notes: escaped(path.notes.join(" ")),
    extent: escaped(search?.extent ?? ""),
    letters: escaped(spelled(chosen.puzzle, path.moves, MOST_MOVES_LISTED)),
    still: drawPicture(picture, options),
    style: `<style>\n${sharedStyle}${viewerStyle}</style>`,
    data: scriptJson(data),
    script: `<script>\n${script}</script>`,
  });
}
