import { fieldOf } from "../solvers/core/format/format.ts";
import { generatorOf } from "../solvers/core/testing/request.ts";
import { type Invocation, UsageError } from "./command.ts";
import { choice } from "./flags.ts";

/** The family that --family names, unless the size rules it out. */
export function familyOf(
  invocation: Invocation,
  { rows = 0, cols = 0 }: { rows?: number; cols?: number },
): string | undefined {
  const { puzzle, values } = invocation;
  if (!values.has("family")) return undefined;
  const { families } = generatorOf(puzzle);
  const name = choice(invocation, "family", Object.keys(families));
  const [down, across] = ["rows", "cols"]
    .map((side) => fieldOf(puzzle.format, side).limits[0]);
  if (!families[name].thin || rows <= down || cols <= across) return name;
  throw new UsageError(
    `the family ${name} cannot be ${rows}x${cols}; ` +
      `try ${down}x${cols} or ${rows}x${across}`,
  );
}
