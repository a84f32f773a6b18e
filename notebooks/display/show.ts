// What each of the library's objects looks like in a notebook.
import { comparisonTable, toComparison } from "../../render/comparison.ts";
import { HTML_OPTIONS, type HtmlOptions, toHtml } from "../../render/html.ts";
import { levelToDraw } from "../../render/picture.ts";
import { toReport } from "../../render/report.ts";
import { SVG_OPTIONS, type SvgOptions, toSvg } from "../../render/svg.ts";
import { toText } from "../../render/text.ts";
import { Analysis } from "../../solvers/analysis.ts";
import { SearchReport } from "../../solvers/analysis/compare.ts";
import { GridLevel } from "../../solvers/engine/level.ts";
import type { Level, RuleOptions } from "../../solvers/engine/types.ts";
import { formatCases } from "../../solvers/mod.ts";
import {
  type Bundle,
  DISPLAY,
  displayed,
  framedPage,
  markdown,
  output,
  pictureBundle,
  reportBundle,
  table,
} from "./bundle.ts";

const SETTLE_MILLISECONDS = 60;
const PAGE_HEIGHT = 680;
const MOST_PICTURES = 12;
const MOST_ROWS = 100;

type Displayable = Record<symbol, () => Bundle>;

displayed(GridLevel.prototype, (level) =>
  pictureBundle(
    toSvg(level, { layers: false, path: false }),
    formatCases([level]),
  ));

displayed(Analysis.prototype, (analysis) =>
  reportBundle(
    toReport(analysis),
    toSvg(analysis.level, { ...analysis.options, split: true }),
  ));

displayed(SearchReport.prototype, (report) => comparisonBundle([report]));

export function comparisonBundle(reports: readonly SearchReport[]): Bundle {
  return reportBundle(comparisonTable(reports), toComparison(reports));
}

function levelBundle(level: Level, options: SvgOptions): Bundle {
  const svg = toSvg(level, options);
  const { layers: _l, split: _s, scene: _c, note: _n, ...shared } = options;
  return pictureBundle(svg, toText(level, shared));
}

/** A shortest path, under the options that `solve` was given. */
export function pathBundle(level: Level, options?: object): Bundle {
  return levelBundle(level, { ...options, path: true, layers: false });
}

/**
 * `toSvg`, as something that a notebook displays.
 *
 * @example
 * ```ts
 * import { assert } from "@std/assert";
 * import { parseLevel, picture, swipeBo } from "fewest/jupyter";
 *
 * const firstLayers = picture(parseLevel(swipeBo, "SK.E"), { layers: 1 });
 * assert(Symbol.for("Jupyter.display") in firstLayers);
 * ```
 */
export function picture<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & SvgOptions = {},
): object {
  const chosen = levelToDraw("picture", level, options, SVG_OPTIONS);
  return output(levelBundle(chosen, options));
}

/**
 * A slider over a level's search layers or its moves, which a notebook displays
 * in a frame of its own. Where scripts do not run, it is a still picture. It
 * takes `toHtml`'s options, such as `begin`, `split` and `moves`.
 *
 * @example
 * ```ts
 * import { assert } from "@std/assert";
 * import { parseLevel, stepper, swipeBo } from "fewest/jupyter";
 *
 * const layers = stepper(parseLevel(swipeBo, "SK.E"), { split: true });
 * assert(Symbol.for("Jupyter.display") in layers);
 * ```
 */
export function stepper<Options = object>(
  level: Level<Options>,
  options: RuleOptions<Options> & HtmlOptions = {},
): object {
  const chosen = levelToDraw("stepper", level, options, HTML_OPTIONS);
  const { begin, compact: _, ...drawing } = options;
  const page = toHtml(chosen, {
    ...drawing,
    begin: begin ?? (options.moves === undefined ? "layers" : "moves"),
    compact: true,
  });
  const fitted = Math.max(420, Math.min(640, 250 + 44 * level.rows));
  const height = options.split ? PAGE_HEIGHT : fitted;
  // The frame runs scripts, so the still picture need only stand beside it.
  const [still] = page.match(/(?<=id="still">)[^]*?<\/svg>\n(?=<\/div>)/)!;
  const html = framedPage(page.replace(still, ""), height, still);
  return output({ ...levelBundle(chosen, drawing), "text/html": html });
}

function isObject(item: unknown): item is object {
  return typeof item === "object" && item !== null;
}

function isDisplayable(item: unknown): item is Displayable {
  return isObject(item) && DISPLAY in item;
}

/** The library's pictures and pages are strings, as are its reports. */
function textBundle(text: string): Bundle {
  if (/^\s*<svg[\s>]/.test(text)) return pictureBundle(text, "A picture");
  if (!/^\s*<!doctype html/i.test(text)) return { "text/plain": text };
  const still = text.match(/<svg xmlns[^]*?<\/svg>/)?.[0];
  const words = "A page that needs a viewer for HTML";
  const plain = still ? pictureBundle(still, words) : { "text/plain": words };
  return { ...plain, "text/html": framedPage(text, PAGE_HEIGHT, still) };
}

/** A generator may be endless, so only so much of any list is taken. */
function listOutputs(list: Iterable<unknown>): unknown[] {
  const items = Iterator.from(list).take(MOST_ROWS + 1).toArray();
  const standsAlone = (item: unknown): boolean =>
    isDisplayable(item) || typeof item === "string" && /^<|\n/.test(item) ||
    Array.isArray(item) && item.some(isDisplayable);
  const isComparison = items.length > 0 && items.length <= MOST_PICTURES &&
    items.every((item) =>
      item instanceof SearchReport &&
      item.level.cells === (items[0] as SearchReport).level.cells
    );
  if (isComparison) return [output(comparisonBundle(items as SearchReport[]))];
  const apart = items.some(standsAlone);
  const most = apart ? MOST_PICTURES : MOST_ROWS;
  const first = items.slice(0, most);
  const rowOf = (item: unknown): object => isObject(item) ? item : { item };
  const rest = markdown(`_Only the first ${most} are shown._`);
  return [
    ...apart ? first.flatMap(outputsOf) : [table(first.map(rowOf))],
    ...items.length > most ? [rest] : [],
  ];
}

/** What to hand to the kernel for an item. */
export function outputsOf(item: unknown): unknown[] {
  if (typeof item === "string") return [output(textBundle(item))];
  const isList = Array.isArray(item) || item instanceof Iterator;
  // Drawn now, because the kernel would swallow an error in drawing.
  if (isDisplayable(item)) return [output(item[DISPLAY]())];
  return isList ? listOutputs(item as Iterable<unknown>) : [item];
}

/**
 * Displays each item in a notebook: a level, a solution, an analysis, a search's
 * report, any string that the library renders, or a list of those or of rows.
 * Await it, or the kernel can lose an output that is on its way as a cell ends.
 *
 * @example
 * ```ts ignore
 * import { parseCases, show, solve, swipeBo } from "fewest/jupyter";
 *
 * await show(parseCases(swipeBo, "1 4\nSK.E\n").map((level) => solve(level)));
 * ```
 */
export async function show(...items: unknown[]): Promise<void> {
  for (const item of items) {
    for (const part of outputsOf(await item)) {
      await Deno.jupyter.display(part);
    }
  }
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
}
