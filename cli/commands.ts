import type { Command, Flag } from "./command.ts";
import * as solveCommand from "./solve.ts";

const CASE: Flag = {
  name: "case",
  value: "N",
  help: "use the Nth case (default 1)",
};

export const SOLVE: Command = {
  name: "",
  summary: "print the judge's output for each case on stdin",
  flags: [
    { name: "path", help: "add a shortest path to each line" },
    { name: "json", help: "print one JSON object for each case" },
  ],
  load: () => Promise.resolve(solveCommand),
};

export const COMMANDS: readonly Command[] = [{
  name: "replay",
  summary: "play your moves, and say which is the first illegal one",
  flags: [
    { name: "moves", value: "STRING", help: "the move letters (required)" },
    CASE,
    { name: "json", help: "print the outcome as JSON" },
  ],
  load: () => import("./replay.ts"),
}, {
  name: "check",
  summary: "list every way in which a file departs from the statement",
  flags: [],
  ignoresRules: true,
  load: () => import("./check.ts"),
}, {
  name: "analyze",
  summary: "count states, layers and dead ends; say why a map fails",
  flags: [
    { ...CASE, help: "only the Nth case" },
    { name: "json", help: "print one JSON object for each case" },
  ],
  load: () => import("./analyze.ts"),
}, {
  name: "show",
  summary: "draw a map with its path and its search",
  flags: [
    CASE,
    { name: "moves", value: "STRING", help: "draw these moves instead" },
    { name: "format", value: "text|svg|html", help: "default text" },
    { name: "split", help: "svg: a panel for each hidden part of the state" },
    { name: "no-layers", help: "svg: leave out the search's colours" },
  ],
  load: () => import("./show.ts"),
}];
