import { Analysis, type PartialAnalysis } from "../solvers/analysis/analyze.ts";
import { costsText } from "../solvers/engine/cost.ts";
import {
  checkKeys,
  describe,
  grouped,
  printable,
} from "../solvers/engine/text.ts";
import type { Level } from "../solvers/engine/types.ts";
import { type PictureOptions, titleOf } from "./picture.ts";
import { aligned, chunks, columnWidths, wrap } from "./wrap.ts";

const MOST_BARS = 16;
const LONGEST_BAR = 40;
const MOST_DIGITS = 30;

function share(part: number, whole: number): string {
  const percent = 100 * part / whole;
  if (part === 0) return "0%";
  return percent < 0.1 ? "under 0.1%" : `${Number(percent.toFixed(1))}%`;
}

function largeNumber(value: bigint): string {
  const digits = String(value);
  if (digits.length <= MOST_DIGITS) return grouped(digits);
  return `about ${digits[0]}.${digits.slice(1, 3)} × 10^${digits.length - 1}`;
}

/** The layer to point at, and the words. With costs, a win may skip layers. */
function winMarker(
  { layers, layerCosts, moves, costs }: PartialAnalysis,
): [number, string] {
  if (moves === null || moves === undefined) return [-1, ""];
  if (!layerCosts) {
    const from = moves > layers.length ? -1 : Math.max(0, moves - 1);
    return [from, " ← next move wins"];
  }
  const [cost] = Object.values(costs ?? [moves]);
  const words = costs ? `takes ${costsText(costs)}` : `costs ${grouped(cost)}`;
  return [layerCosts.findLastIndex((at) => at <= cost), ` ← a win ${words}`];
}

function histogram(analysis: PartialAnalysis): string {
  const { layers, layerCosts = [...layers.keys()] } = analysis;
  const [marked, marker] = winMarker(analysis);
  const span = Math.ceil(layers.length / MOST_BARS);
  const totals = chunks(layers, span).map((run) => run.reduce((a, b) => a + b));
  const rows = [["layer", "states"]];
  chunks(layerCosts, span).forEach((costs, i) => {
    const range = [...new Set([costs[0], costs.at(-1)])].join("-");
    rows.push([range, grouped(totals[i])]);
  });
  const bars = totals.map((states, i) =>
    `  ${"█".repeat(Math.ceil(LONGEST_BAR * states / Math.max(...totals)))}` +
    (i === Math.floor(marked / span) ? marker : "")
  );
  const widths = columnWidths(rows);
  return rows.map((row, i) =>
    `  ${aligned(row, widths, () => true)}${bars[i - 1] ?? ""}`
  ).join("\n");
}

function bestLine({ puzzle }: Level, analysis: PartialAnalysis): string {
  const { moves, costs, layerCosts } = analysis;
  const measure = layerCosts ? "least cost" : "fewest moves";
  const label = `  ${(puzzle.costs ? "best" : measure).padEnd(18)}`;
  if (moves === undefined) return `${label}unknown`;
  if (moves === null) return `${label}no solution`;
  return label + (costs ? costsText(costs) : grouped(moves));
}

/** The report on a level that is too large to count. */
export function partialReport(
  level: Level,
  known: PartialAnalysis,
  title: string,
): string {
  const states = known.layers.reduce((sum, width) => sum + width, 0);
  // With costs, the marker would point at the last layer however far off the win is.
  const layers = known.layerCosts ? { ...known, moves: undefined } : known;
  return `${printable(title)}\n${bestLine(level, known)}\n` +
    `  reachable states  at least ${grouped(states)}\n\n` +
    "  Partial: too large to count, so paths and dead ends are unknown.\n" +
    (states > 0
      ? `  These first layers are complete.\n\n${histogram(layers)}\n`
      : "");
}

/**
 * An analysis as a readable report, with a histogram of its layers.
 *
 * @example
 * ```ts
 * import { assertStringIncludes } from "@std/assert";
 * import { parseLevel, swipeBo } from "fewest";
 * import { analyze } from "fewest/analysis";
 * import { toReport } from "fewest/render";
 *
 * const report = toReport(analyze(parseLevel(swipeBo, "SE#K")));
 * assertStringIncludes(report, "cannot be taken");
 * ```
 */
export function toReport(
  analysis: Analysis,
  options: Pick<PictureOptions, "title"> = {},
): string {
  if (!(analysis instanceof Analysis)) {
    throw new TypeError(
      `toReport takes what analyze returns, not ${describe(analysis)}`,
    );
  }
  checkKeys("toReport", options, ["title"]);
  const { level, states, upperBound, deadEnds, reasons, notes } = analysis;
  const bound = upperBound === Infinity
    ? ""
    : ` of at most ${grouped(upperBound)} (${share(states, upperBound)})`;
  const facts = [
    printable(options.title ?? titleOf(level)),
    bestLine(level, analysis),
    `  shortest paths    ${largeNumber(analysis.shortestPaths)}`,
    `  reachable states  ${grouped(states)}${bound}`,
    `  dead ends         ${grouped(deadEnds)} (${share(deadEnds, states)})`,
  ];
  const paragraphs = (lines: readonly string[]): string =>
    lines.map((line) => wrap(printable(line), 2)).join("\n");
  const sections = [
    facts.join("\n"),
    reasons.length > 0 && `  Why there is no solution:\n${paragraphs(reasons)}`,
    paragraphs(notes),
    states > 0 && histogram(analysis),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
