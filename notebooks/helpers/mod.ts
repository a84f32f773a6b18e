export { chart } from "./chart.ts";
export { mean, percent, range, say, show, table } from "./output.ts";
export { visitedByCell } from "./visited_by_cell.ts";
