export { about } from "./about.ts";
export { mineLabyrinth as puzzle } from "./puzzle.ts";
