export { about } from "./about.ts";
export { neverEnd as puzzle } from "./puzzle.ts";
