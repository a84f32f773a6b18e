import { type Level, placeName } from "../solvers/core/level.ts";
import type { Replay } from "../solvers/core/replay.ts";
import { count, printable } from "../solvers/core/words.ts";

/** What became of an attempt, in one clause. */
export function describeReplay(
  level: Level,
  { outcome, moves, states, illegal }: Replay,
  fewest: number | null,
): string {
  if (outcome === "won") {
    const verdict = moves === fewest
      ? "the fewest possible"
      : `but it can be done in ${fewest}`;
    return `won in ${count(moves, "move")}, ${verdict}`;
  }
  const place = placeName(level, states.at(-1)?.cell ?? level.goal);
  if (!illegal) return `not won after ${count(moves, "move")}, at ${place}`;
  return `move ${illegal.index + 1} (${printable(illegal.move)}) from ` +
    `${place} is illegal: ${illegal.reason}`;
}
