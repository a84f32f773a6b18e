export { about } from "./about.ts";
export { dating as puzzle } from "./puzzle.ts";
