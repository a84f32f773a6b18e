import { ILLEGAL, type Level, WIN } from "fewest";

/**
 * The obvious search, which is wrong. It plays by the true rules, but skips any
 * state whose cell it has been to before. Returns its number of moves, or null.
 */
export function visitedByCell(level: Level): number | null {
  const space = level.puzzle.rules(level, {});
  if (space.start === WIN) return 0;
  const out = new Int32Array(level.puzzle.moves.length);
  const visited = new Set([space.decode(space.start).cell]);
  const queue = [[space.start, 0]];
  for (const [state, moves] of queue) {
    space.expand(state, out);
    for (const next of out) {
      if (next === WIN) return moves + 1;
      if (next === ILLEGAL || visited.has(space.decode(next).cell)) continue;
      visited.add(space.decode(next).cell);
      queue.push([next, moves + 1]);
    }
  }
  return null;
}
