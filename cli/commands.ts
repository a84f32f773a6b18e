import type { Command, Flag } from "./command.ts";

const CASE: Flag = {
  name: "case",
  value: "N",
  help: "use the Nth case (default 1)",
};

const SEED: Flag = { name: "seed", value: "N", help: "the seed (default 1)" };

export const SOLVE: Command = {
  name: "",
  summary: "print the judge's output for each case on stdin",
  flags: [
    { name: "path", help: "add a shortest path to each line" },
    { name: "json", help: "print one JSON object for each case" },
  ],
  load: () => import("./solve.ts"),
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
}, {
  name: "generate",
  summary: "print a valid judge file, the same for the same seed",
  flags: [
    SEED,
    { name: "cases", value: "N", help: "how many cases (default 1)" },
    { name: "size", value: "RxC", help: "rows and columns (default small)" },
    { name: "family", value: "NAME", help: "a kind of map (default a mix)" },
    { name: "solvable", help: "only maps that can be won" },
    { name: "min-moves", value: "N", help: "only maps that take N or more" },
    { name: "knobs", value: "K=V,…", help: "density, and the puzzle's own" },
  ],
  operands: "> input.txt",
  ignoresRules: true,
  load: () => import("./generate.ts"),
}, {
  name: "stress",
  summary: "find the smallest file that your program gets wrong",
  flags: [
    SEED,
    { name: "time", value: "SECONDS", help: "how long to look (default 10)" },
    { name: "timeout", value: "SECONDS", help: "for one run (default 5)" },
    { name: "input", value: "FILE", help: "start from this file; - is stdin" },
  ],
  operands: "-- COMMAND ARGS…",
  takesProgram: true,
  load: () => import("./stress/stress.ts"),
}];
