import { outcomeOf } from "../../render/path.ts";
import { solutionOf } from "../../solvers/engine/cost.ts";
import { attempt, replayOf } from "../../solvers/engine/replay.ts";
import { costIfQuick } from "../../solvers/engine/solve.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import { FAILED, type Invocation, type Usage, UsageError } from "../command.ts";
import { jsonOf, printOneCase } from "../input.ts";
import { streams } from "../runtime/streams.ts";

export const usage: Usage = {
  flags: {
    "--moves PATH":
      "the moves to play, such as RRD or 'F+2 B-1' (required); in generate it is a number",
    "--case N": "use the Nth case (default 1)",
    "--json": "print the outcome as JSON",
  },
};

export function run(invocation: Invocation): Promise<void> {
  const { puzzle, maxStates, flags } = invocation;
  const path = flags.get("moves");
  if (path === undefined) {
    const known = puzzle.moves
      ? `letters from ${[...puzzle.moves].join(" ")}`
      : "moves as --path prints them";
    throw new UsageError(`replay needs --moves, with ${known}`);
  }
  return printOneCase(invocation, (found, label) => {
    const played = attempt(new StateSpace(found.level), path);
    const best = costIfQuick(found.level, maxStates);
    const { outcome, moves, costs, illegal = null } = replayOf(played);
    if (outcome !== "won") streams.setStatus(FAILED);
    if (!flags.has("json")) return `${label}: ${outcomeOf(played, best)}\n`;
    const fewest = best === undefined ? best : solutionOf(puzzle, best).moves;
    return jsonOf(found, { outcome, moves, costs, fewest, illegal });
  });
}
