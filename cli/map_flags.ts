// The flags that say which maps to make.
import { sideLimits } from "../solvers/engine/legend.ts";
import type { Puzzle } from "../solvers/engine/types.ts";
import { generatorOf } from "../solvers/generate/draw.ts";
import { type Invocation, UsageError } from "./command.ts";

/** What --size gives. A lone `N` is the longest side, or else both sides. */
export function givenSize(
  { puzzle, flags }: Invocation,
  lone: "longest" | "both",
): { rows?: number; cols?: number; side?: number } {
  const value = flags.get("size");
  if (value === undefined) return {};
  const { least, most } = sideLimits(puzzle.format);
  const sides = value.split(/[x×]/i)
    .map((part) => /^\d+$/.test(part) ? +part : NaN);
  const [rows, cols = rows, extra] = sides;
  if (lone === "longest" && sides.length === 1 && rows >= Math.max(...least)) {
    return { side: rows };
  }
  const fits = [rows, cols].every((side, i) =>
    side >= least[i] && side <= most[i]
  );
  if (fits && extra === undefined) return { rows, cols };
  const range = `from ${least.join("x")} to ${most.join("x")}`;
  const wanted = `one side, or rows x columns, ${range} for ${puzzle.name}`;
  throw new UsageError(flags.refusal("size", wanted));
}

/** The family that --family names, unless the size rules it out. */
export function familyOf(
  { puzzle, flags }: Invocation,
  { rows = 0, cols = 0 }: { rows?: number; cols?: number },
): string | undefined {
  if (!flags.has("family")) return undefined;
  const { families } = generatorOf(puzzle);
  const name = flags.choice("family", Object.keys(families));
  const [down, across] = sideLimits(puzzle.format).least;
  if (!families[name].thin || rows <= down || cols <= across) return name;
  throw new UsageError(
    `the family ${name} cannot be ${rows}x${cols}; ` +
      `try ${down}x${cols} or ${rows}x${across}`,
  );
}

/** What --knobs can set. */
export function knobNames(puzzle: Puzzle): string[] {
  return ["density", ...Object.keys(generatorOf(puzzle).knobs)];
}
