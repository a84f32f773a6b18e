import type { Command } from "./command.ts";

export const SOLVE: Command = {
  name: "",
  summary: "print the judge's output for each case",
  load: () => import("./solve.ts"),
};

export const COMMANDS: readonly Command[] = [{
  name: "replay",
  summary: "play your moves, and say which is the first illegal one",
  load: () => import("./replay.ts"),
}, {
  name: "analyze",
  summary: "count states, layers and dead ends; say why a map fails",
  load: () => import("./analyze.ts"),
}, {
  name: "show",
  summary: "draw a map with its path and its search",
  load: () => import("./show.ts"),
}, {
  name: "compare",
  summary: "compare searches, such as BFS and A*, on one map",
  load: () => import("./compare.ts"),
}, {
  name: "play",
  summary: "write a page on which to play, edit and share levels",
  load: () => import("./play.ts"),
}, {
  name: "generate",
  summary: "print a valid judge file, the same for the same seed",
  load: () => import("./generate.ts"),
}, {
  name: "check",
  summary: "list every way in which a file departs from the statement",
  load: () => import("./check.ts"),
}, {
  name: "stress",
  summary: "find the smallest file that your program gets wrong",
  load: () => import("./stress/stress.ts"),
}, {
  name: "judge",
  summary: "grade a folder of solutions",
  load: () => import("./judge.ts"),
}, {
  name: "export",
  summary: "write a problem package for a contest system",
  load: () => import("./export.ts"),
}, {
  name: "submission",
  summary: "print the solver as one JavaScript file for a judge",
  load: () => import("./submission.ts"),
}];

/** Solving needs no word, but may be given one. */
export function commandNamed(word: string): Command | undefined {
  return word === "solve" ? SOLVE : COMMANDS.find(({ name }) => name === word);
}
