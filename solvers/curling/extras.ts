export { about } from "./about.ts";
export { curling as puzzle } from "./puzzle.ts";
