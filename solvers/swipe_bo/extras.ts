export { about } from "./about.ts";
export { swipeBo as puzzle } from "./puzzle.ts";
