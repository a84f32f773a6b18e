import { outcomeOf } from "../../render/path.ts";
import { solutionOf } from "../../solvers/engine/cost.ts";
import { attempt, replayOf } from "../../solvers/engine/replay.ts";
import { costIfQuick } from "../../solvers/engine/solve.ts";
import { StateSpace } from "../../solvers/engine/space.ts";
import {
  at,
  CASE,
  FAILED,
  type Invocation,
  SUCCESS,
  type Usage,
  UsageError,
} from "../command.ts";
import { idOf, inputCase, labelOf } from "../input.ts";
import { print } from "../output.ts";
import { streams } from "../runtime/streams.ts";

export const usage: Usage = {
  flags: [
    {
      name: "moves",
      value: "PATH",
      help:
        "the moves to play, such as RRD or 'F+2 B-1' (required); in generate it is a number",
    },
    CASE,
    { name: "json", help: "print the outcome as JSON" },
  ],
};

export async function run(invocation: Invocation): Promise<number> {
  const { puzzle, maxStates, values, switches } = invocation;
  const path = values.get("moves");
  if (path === undefined) {
    const known = puzzle.moves
      ? `letters from ${[...puzzle.moves].join(" ")}`
      : "moves as --path prints them";
    throw new UsageError(`replay needs --moves, with ${known}`);
  }
  const found = await inputCase(invocation);
  const label = labelOf(found);
  const played = at(label, () => attempt(new StateSpace(found.level), path));
  const best = at(label, () => costIfQuick(found.level, maxStates));
  const { outcome, moves, costs, illegal = null } = replayOf(played);
  const fewest = best === undefined
    ? undefined
    : solutionOf(puzzle, best).moves;
  const status = outcome === "won" ? SUCCESS : FAILED;
  // Set first, so that it stands even if the reader has gone.
  streams.setStatus(status);
  const result = { ...idOf(found), outcome, moves, costs, fewest, illegal };
  const text = switches.has("json")
    ? JSON.stringify(result)
    : `${label}: ${outcomeOf(played, best)}`;
  print(`${text}\n`);
  return status;
}
