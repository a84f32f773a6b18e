import { SearchReport } from "../solvers/analysis/compare.ts";
import { costsText } from "../solvers/engine/cost.ts";
import { attempt } from "../solvers/engine/replay.ts";
import { EFFORT, unlessTooLarge } from "../solvers/engine/search.ts";
import { solve } from "../solvers/engine/solve.ts";
import { StateSpace } from "../solvers/engine/space.ts";
import { checkKeys, grouped, printable } from "../solvers/engine/text.ts";
import type { State } from "../solvers/engine/types.ts";
import { plate } from "./art.ts";
import { figure, type Sheet } from "./figure.ts";
import { TINTS } from "./palette.ts";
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
    const found = costs ? costsText(costs) : grouped(moves ?? 0);
    const result = moves !== null ? found : finished ? "none" : "gave up";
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

const FRONTIER = "left on the frontier";
const WASH = { fill: TINTS.orange, "fill-opacity": 0.16, stroke: TINTS.orange };
const FRONTIER_ART = plate(2, { rx: 4, ...WASH, "stroke-width": 1.6 });

/**
 * A search, seen from above. A cell's value is the number of states that were expanded
 * before its first. Repeats are left out: iterative deepening's would swamp the scale.
 */
function sheetOf(report: SearchReport, excess: string): Sheet {
  const { level, name, path, expanded, trace = [] } = report;
  const values = new Float64Array(level.cells.length).fill(-1);
  const [states, met] = [new Set<State>(), new Set<number>()];
  for (const { state, steps } of trace) {
    if (values[state.cell] < 0) values[state.cell] = states.size;
    states.add(state);
    for (const step of steps) met.add(step.state.cell);
  }
  const cells = [...met].filter((at) => values[at] < 0 && at !== level.goal);
  const overlays = cells.length > 0 ? [{ name: FRONTIER, cells }] : [];
  const space = new StateSpace(level);
  // Tiles stay solid: a cell's colour stands for states of every phase.
  const { cell, scene: { pieces } } = frameOf(space, space.start);
  const found = foundText(report, space) + (excess && `, ${excess} too many`);
  const repeats = expanded > states.size &&
    `, ${grouped(states.size)} distinct`;
  return {
    title: `${printable(name)}: ${found}`,
    subtitle: `${grouped(expanded)} expanded${repeats || ""}`,
    frame: { cell, scene: { pieces, overlays } },
    values,
    steps: space.hasPlayer ? stepsOf(attempt(space, path ?? "")) : [],
    stops: false,
  };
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
  const board = boardOf(new StateSpace(level));
  return figure(
    { ...board, art: { [FRONTIER]: FRONTIER_ART, ...board.art } },
    [printable(options.title ?? titleOf(level))],
    reports.map((one) => sheetOf(one.traced(), excessOf(one, reports))),
    "Order: states expanded before this cell's first",
  );
}
