export { show } from "fewest/jupyter";
export { table } from "../display/bundle.ts";
export { default as halloween } from "../../examples/halloween.ts";
export { heatMap, measure } from "./bounds.ts";
export { chart } from "./chart.ts";
export {
  chooseCase,
  grade,
  legend,
  mean,
  noMap,
  pasted,
  percent,
  range,
  say,
} from "./lesson.ts";

/** Each exercise's check, by name. */
export * as check from "./exercises.ts";
