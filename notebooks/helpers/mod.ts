export { show } from "fewest/jupyter";
export { chart } from "./chart.ts";
export {
  chooseCase,
  grade,
  legend,
  mean,
  pasted,
  percent,
  range,
  say,
  table,
} from "./lesson.ts";

/** Each exercise's check, by name. */
export * as check from "./exercises.ts";
