import { parse, View } from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import { output, pictureBundle } from "../display/bundle.ts";

/** A chart's columns. Each column's name is its axis's title. */
export interface ChartOptions {
  readonly title: string;
  readonly x: string;
  readonly y: string;
  /** A column that tells the lines apart. */
  readonly series?: string;
  /** A column that splits the chart into panels, each with its own scales. */
  readonly panels?: string;
  readonly log?: boolean;
  readonly percent?: boolean;
}

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"];
const MOST_POINTS_MARKED = 150;

/** Without what Vega adds for scripts and styles, a chart is half the size. */
function slimmed(svg: string): string {
  const unseen = /<path class="(?:fore|back)ground"(?![^>]*stroke)[^>]*\/>/g;
  const unused =
    / (?:class|role|aria-\w+|pointer-events)="[^"]*"| opacity="1"/g;
  const slim = (tag: string): string =>
    tag.replace(unused, "").replace(/(\.\d\d)\d+/g, "$1");
  return svg.replace(unseen, "").replace(/<[^>]*>/g, slim);
}

/** A line chart as static SVG: code hosts run no scripts. */
export async function chart(
  rows: readonly Record<string, unknown>[],
  { title, x, y, series, panels, log, percent }: ChartOptions,
): Promise<object> {
  const wholeX = rows.every((row) => Number.isInteger(row[x]));
  const point = rows.length <= MOST_POINTS_MARKED;
  const bySeries = { field: series, type: "nominal", sort: null };
  const spec = {
    title: { text: title, anchor: "start", fontSize: 15, offset: 12 },
    data: { values: rows.filter((row) => !log || Number(row[y]) > 0) },
    ...panels ? { width: 150, height: 130 } : { width: 460, height: 260 },
    background: "white",
    padding: 14,
    mark: { type: "line", point, aria: false },
    encoding: {
      x: {
        field: x,
        type: "quantitative",
        scale: { zero: false, nice: false },
        axis: wholeX ? { format: "d", tickMinStep: 1 } : {},
      },
      y: {
        field: y,
        type: "quantitative",
        scale: log ? { type: "log" } : {},
        axis: { format: percent ? "%" : log ? "~s" : ",f", tickCount: 5 },
      },
      ...series && { color: bySeries, shape: bySeries },
      ...panels &&
        { facet: { field: panels, columns: 3, sort: null, title: null } },
    },
    ...panels && { resolve: { scale: { x: "independent", y: "independent" } } },
    config: {
      font: "Helvetica, Arial, sans-serif",
      range: { category: COLOURS },
      mark: { color: COLOURS[0] },
      axis: { labelFontSize: 11, titleFontSize: 12, gridColor: "#e8e8e8" },
      legend: { orient: "top", title: null, labelFontSize: 12, labelLimit: 0 },
      header: { labelFontSize: 13, labelFontWeight: "bold" },
    },
  };
  const runtime = parse(compile(spec as TopLevelSpec).spec);
  const svg = slimmed(await new View(runtime, { renderer: "none" }).toSVG());
  const text = `Chart: ${title} (${y} against ${x})`;
  return output(pictureBundle(svg, text));
}
