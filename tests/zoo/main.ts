// One of the zoo's solvers as a judge program: main.ts <puzzle> <name>.
import { findPuzzle, parseCases } from "fewest";
import { zoo } from "./solvers.ts";

const [name, flaw] = Deno.args;
const puzzle = findPuzzle(name)!;
const levels = parseCases(
  puzzle,
  await new Response(Deno.stdin.readable).bytes(),
);
const answers = levels.map((level, i) =>
  zoo[name][flaw](level, levels.slice(0, i))
);
console.log(answers.map((moves) => moves ?? puzzle.noSolution).join("\n"));
