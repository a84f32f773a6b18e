import { SearchReport } from "../solvers/analysis/compare.ts";
import type { Expansion } from "../solvers/analysis/problem.ts";
import { costsText } from "../solvers/engine/cost.ts";
import { attempt } from "../solvers/engine/replay.ts";
import { StateSpace } from "../solvers/engine/space.ts";
import {
  checkKeys,
  count,
  grouped,
  printable,
} from "../solvers/engine/text.ts";
import type { Level, State } from "../solvers/engine/types.ts";
import { figure, type Sheet } from "./figure.ts";
import { tag } from "./markup.ts";
import { LayerScale, TINTS } from "./palette.ts";
import { stepsOf } from "./path.ts";
import { titleOf } from "./picture.ts";
import { boardOf, frameOf } from "./scene.ts";
import { wrap } from "./wrap.ts";

const HEADINGS = [
  "search",
  "moves",
  "expanded",
  "peak frontier",
  "promises fewest",
];

/** How much more a report's path costs than the best of them all, if it does. */
function excessOf(
  report: SearchReport,
  reports: readonly SearchReport[],
): string {
  const costsOf = ({ costs, moves }: SearchReport): number[] =>
    Object.values(costs ?? [moves!]);
  let rivals = reports.filter(({ level, moves }) =>
    level.cells === report.level.cells && moves !== null
  ).map(costsOf);
  for (const [i, cost] of costsOf(report).entries()) {
    const least = Math.min(...rivals.map((costs) => costs[i]));
    const name = report.level.puzzle.costs?.[i];
    if (cost > least) {
      return `+${
        name ? costsText({ [name]: cost - least }) : grouped(cost - least)
      }`;
    }
    rivals = rivals.filter((costs) => costs[i] === least);
  }
  return "";
}

/** The headings, and a row for each report. */
function comparisonRows(reports: readonly SearchReport[]): string[][] {
  const movesOf = (report: SearchReport): string => {
    if (report.moves === null) return report.finished ? "none" : "gave up";
    const excess = excessOf(report, reports);
    return (report.costs ? costsText(report.costs) : grouped(report.moves)) +
      (excess && ` (${excess})`);
  };
  return [
    HEADINGS,
    ...reports.map((report) => [
      printable(report.name),
      movesOf(report),
      grouped(report.expanded),
      grouped(report.peakFrontier),
      report.optimal ? "yes" : "no",
    ]),
  ];
}

/** The reports' notes, each once. `remedy` is what raises the budget. */
function comparisonNotes(
  reports: readonly SearchReport[],
  remedy = "the option budget",
): string[] {
  const notes = new Set(reports.flatMap((report) => report.notes));
  for (const { finished, expanded } of reports) {
    if (finished) continue;
    const most = grouped(expanded);
    notes.add(
      `A search gives up after ${most} expansions; ${remedy} raises that.`,
    );
  }
  return [...notes].map(printable);
}

/** The reports as a table for a terminal, with their notes below. */
export function comparisonTable(
  reports: readonly SearchReport[],
  remedy?: string,
): string {
  const rows = comparisonRows(reports);
  const widths = HEADINGS.map((_, column) =>
    Math.max(...rows.map((row) => row[column].length))
  );
  const lines = rows.map(([name, ...rest]) =>
    [
      "",
      name.padEnd(widths[0]),
      ...rest.map((cell, i) => cell.padStart(widths[i + 1])),
    ].join("  ")
  );
  const notes = comparisonNotes(reports, remedy).map((note) => wrap(note, 2));
  return [...lines, ...notes.length > 0 ? ["", ...notes] : [], ""].join("\n");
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

function resultOf(report: SearchReport, all: readonly SearchReport[]): string {
  if (report.moves === null) return report.finished ? "no path" : "gave up";
  const excess = excessOf(report, all);
  return (report.costs
    ? costsText(report.costs)
    : count(report.moves, "move")) +
    (excess && `, ${excess.slice(1)} too many`);
}

function sheetOf(
  report: SearchReport,
  { order, states, frontier }: Footprint,
  scale: LayerScale,
): Sheet {
  const { level, path, expanded } = report;
  const space = new StateSpace(level);
  // Tiles stay solid: a cell's colour stands for states of every phase.
  const { cell, scene: { pieces } } = frameOf(space, space.start);
  const overlays = frontier.length > 0
    ? [{ name: FRONTIER, cells: frontier }]
    : [];
  const repeats = expanded > states ? `, ${grouped(states)} distinct` : "";
  return {
    subtitle: `${grouped(expanded)} expanded${repeats}`,
    frame: { cell, scene: { pieces, overlays } },
    heat: { values: order, scale },
    steps: space.hasPlayer ? stepsOf(attempt(space, path ?? "")) : [],
    stops: false,
  };
}

/**
 * Draws searches of one level side by side, as an SVG: the cells that each one
 * expanded, coloured by order on one scale, its last frontier, and its path. A
 * search whose report has no trace is run again.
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
  // A cell shows only its first state, so the last states may not appear.
  const latest = footprints.map(({ order }) =>
    order.reduce((a, b) => Math.max(a, b))
  );
  const scale = new LayerScale(Math.max(...latest) + 1);
  const sheets = traced.map((report, i) => ({
    ...sheetOf(report, footprints[i], scale),
    title: `${printable(report.name)}: ${resultOf(report, traced)}`,
  }));
  const board = boardOf(new StateSpace(level));
  return figure({ ...board, art: { [FRONTIER]: FRONTIER_ART, ...board.art } }, {
    title: printable(options.title ?? titleOf(level)),
    notes: [],
    sheets,
    scale,
    scaleCaption: "Order: states expanded before this cell's first",
  });
}
