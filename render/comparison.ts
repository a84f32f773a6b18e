import { SearchReport } from "../solvers/analysis/compare.ts";
import type { Expansion } from "../solvers/analysis/problem.ts";
import { costsText } from "../solvers/engine/cost.ts";
import { attempt } from "../solvers/engine/replay.ts";
import { EFFORT, unlessTooLarge } from "../solvers/engine/search.ts";
import { solve } from "../solvers/engine/solve.ts";
import { StateSpace } from "../solvers/engine/space.ts";
import { checkKeys, grouped, printable } from "../solvers/engine/text.ts";
import type { Level, State } from "../solvers/engine/types.ts";
import { figure, type Sheet } from "./figure.ts";
import { tag } from "./markup.ts";
import { scaleOver, TINTS } from "./palette.ts";
import { foundText, stepsOf } from "./path.ts";
import { titleOf } from "./picture.ts";
import { boardOf, frameOf } from "./scene.ts";
import { aligned, columnWidths, wrap } from "./wrap.ts";

const HEADINGS = [
  "search",
  "moves",
  "expanded",
  "peak frontier",
  "promises fewest",
];

/** How much more a report's path costs than the true fewest, if that is known. */
function excessOf(report: SearchReport, all: readonly SearchReport[]): string {
  const { level, moves } = report;
  if (moves === null) return "";
  const best =
    all.find((one) => one.level === level && one.optimal && one.finished) ??
      unlessTooLarge(() => solve(level, { maxStates: EFFORT.medium }));
  const [found, fewest] = [report, best ?? report].map(({ costs, moves }) =>
    Object.values(costs ?? [moves ?? Infinity])
  );
  const i = found.findIndex((cost, i) => cost > fewest[i]);
  if (i < 0) return "";
  const [name, excess] = [level.puzzle.costs?.[i], found[i] - fewest[i]];
  return name ? costsText({ [name]: excess }) : grouped(excess);
}

/** The reports as a table for a terminal, and their notes. `remedy` raises the budget. */
export function comparisonTable(
  reports: readonly SearchReport[],
  remedy = "the option budget",
): string {
  const rows = [HEADINGS];
  const notes = new Set(reports.flatMap((report) => report.notes));
  for (const report of reports) {
    const { name, moves, costs, finished, expanded, peakFrontier } = report;
    const excess = excessOf(report, reports);
    const result = moves === null
      ? finished ? "none" : "gave up"
      : costs
      ? costsText(costs)
      : grouped(moves);
    rows.push([
      printable(name),
      result + (excess && ` (+${excess})`),
      grouped(expanded),
      grouped(peakFrontier),
      report.optimal ? "yes" : "no",
    ]);
    if (finished || report.fault) continue;
    const most = `${grouped(expanded)} expansions`;
    notes.add(`A search gives up after ${most}; ${remedy} raises that.`);
  }
  const widths = columnWidths(rows);
  const lines = rows.map((row) => `  ${aligned(row, widths, (i) => i > 0)}`);
  const below = [...notes].map((note) => wrap(printable(note), 2));
  return [...lines, ...below.length > 0 ? ["", ...below] : [], ""].join("\n");
}

/** What `toComparison` can be asked. */
export interface ComparisonOptions {
  /** The heading. Defaults to the puzzle's name and the level's size. */
  readonly title?: string;
}

/** A trace, seen from above. */
interface Footprint {
  /** By cell: how many states were expanded before its first one, or -1. */
  readonly order: Int32Array;
  /** How many distinct states were expanded. */
  readonly states: number;
  /** The cells of states that were met but never expanded, where no other was. */
  readonly frontier: readonly number[];
}

const FRONTIER = "left on the frontier";
const FRONTIER_ART = tag("rect", {
  x: 2,
  y: 2,
  width: 20,
  height: 20,
  rx: 4,
  fill: TINTS.orange,
  "fill-opacity": 0.16,
  stroke: TINTS.orange,
  "stroke-width": 1.6,
});

/** Repeats are left out of the order: iterative deepening's would swamp the scale. */
function footprintOf(level: Level, trace: readonly Expansion[]): Footprint {
  const order = new Int32Array(level.cells.length).fill(-1);
  const expanded = new Set<State>();
  const met = new Set<number>();
  for (const { state, steps } of trace) {
    if (order[state.cell] < 0) order[state.cell] = expanded.size;
    expanded.add(state);
    for (const step of steps) met.add(step.state.cell);
  }
  met.delete(level.goal);
  const frontier = [...met].filter((cell) => order[cell] < 0);
  return { order, states: expanded.size, frontier };
}

/**
 * Draws searches of one level side by side, as an SVG: the cells that each one
 * expanded, coloured by order on one scale, its last frontier, and its path.
 *
 * @example
 * ```ts
 * import { assertStringIncludes } from "@std/assert";
 * import { dating, parseLevel } from "fewest";
 * import { astar, bfs } from "fewest/analysis";
 * import { toComparison } from "fewest/render";
 *
 * const level = parseLevel(dating, "..Y..G", { period: 2 });
 * assertStringIncludes(toComparison([bfs(level), astar(level)]), "5 expanded");
 * ```
 */
export function toComparison(
  reports: readonly SearchReport[],
  options: ComparisonOptions = {},
): string {
  const level = reports[0]?.level;
  const belongs = (report: unknown): boolean =>
    report instanceof SearchReport && report.level.cells === level.cells;
  if (!level || !reports.every(belongs)) {
    throw new TypeError("toComparison takes a list of reports on one level");
  }
  checkKeys("toComparison", options, ["title"]);
  const traced = reports.map((report) => report.traced());
  const footprints = traced.map(({ trace }) => footprintOf(level, trace!));
  const scale = scaleOver(footprints.map(({ order }) => order));
  const space = new StateSpace(level);
  // Tiles stay solid: a cell's colour stands for states of every phase.
  const { cell, scene: { pieces } } = frameOf(space, space.start);
  const sheets = traced.map((report, i): Sheet => {
    const { name, path, expanded } = report;
    const { order, states, frontier: cells } = footprints[i];
    const overlays = cells.length > 0 ? [{ name: FRONTIER, cells }] : [];
    const repeats = expanded > states ? `, ${grouped(states)} distinct` : "";
    const excess = excessOf(report, reports);
    const played = attempt(new StateSpace(report.level), path ?? "");
    return {
      title: `${printable(name)}: ${foundText(report, space)}${
        excess && `, ${excess} too many`
      }`,
      subtitle: `${grouped(expanded)} expanded${repeats}`,
      frame: { cell, scene: { pieces, overlays } },
      heat: { values: order, scale },
      steps: space.hasPlayer ? stepsOf(played) : [],
      stops: false,
    };
  });
  const board = boardOf(space);
  return figure({ ...board, art: { [FRONTIER]: FRONTIER_ART, ...board.art } }, {
    title: printable(options.title ?? titleOf(level)),
    notes: [],
    sheets,
    scale,
    scaleCaption: "Order: states expanded before this cell's first",
  });
}
