// Solvers with the mistakes that contestants make. They share no code with the
// puzzles' misreadings, which must catch and name them all.
import { type Level, solve, solveMineLabyrinth } from "fewest";
import {
  type Case,
  find,
  type Game,
  games,
  meets,
  type Position,
  put,
  STEP,
} from "../oracles/games.ts";

type Answer = number | null;
/** Called once for each case of a file, with the cases before it. */
export type Solver = (level: Level, earlier: readonly Level[]) => Answer;

/** The solver as `diagnose` runs a program. */
export function programOf(solver: Solver) {
  return (levels: readonly Level[]) =>
    levels.map((level, i) =>
      String(solver(level, levels.slice(0, i)) ?? level.puzzle.noSolution)
    );
}

function caseOf(level: Level): Case {
  const [start, goal] = [level.point(level.start), level.point(level.goal)];
  return { rows: level.toRows(), period: level.settings.period, start, goal };
}

function bfs(game: Game, key: (state: Position) => unknown = JSON.stringify) {
  const seen = new Set([key(game.first)]);
  for (let layer = [game.first], moves = 1; layer.length > 0; moves++) {
    const next = layer.flatMap((state) =>
      [...game.letters].map((letter) => game.play(state, letter))
    );
    if (next.includes("win")) return moves;
    layer = next.filter((s) => s && !seen.has(key(s)) && seen.add(key(s)));
  }
  return null;
}

/** The right game, with some of it replaced. */
function altered(change: (game: Game, source: Case) => Partial<Game>): Solver {
  return (level) => {
    const game = games[level.puzzle.name](caseOf(level));
    return bfs({ ...game, ...change(game, caseOf(level)) });
  };
}

function visitedBy(key: (state: Position, level: Level) => unknown): Solver {
  return (level) =>
    bfs(games[level.puzzle.name](caseOf(level)), (state) => key(state, level));
}

const visitedByCell = visitedBy(({ r, c }) => `${r},${c}`);

/** The right answer, spoiled afterwards. */
function spoiled(spoil: (moves: number, level: Level) => Answer): Solver {
  return (level) => {
    const { moves } = solve(level);
    return moves === null ? null : spoil(moves, level);
  };
}

export function swiper(...flaws: string[]) {
  return altered((_, { rows }) => {
    const total = rows.join("").split("K").length - 1;
    const marked = new Set<string>();
    return {
      play({ r, c, keys }, letter) {
        const held = new Set<string>(keys);
        const history = new Set();
        for (let [dr, dc] = STEP[letter];;) {
          const ahead = rows[r + dr]?.[c + dc] ??
            (flaws.includes("edge") ? "#" : null);
          if (!ahead) return null;
          const locked = ahead === "E" && held.size < total;
          if (ahead === "#" || locked && flaws.includes("locked")) {
            if (rows[r][c] in STEP && !flaws.includes("sign")) return null;
            if (rows[r][c] === "E" && held.size === total) return "win";
            if (rows[r][c] === "E" && flaws.includes("restless")) return null;
            return { r, c, keys: [...held].sort() };
          }
          [r, c] = [r + dr, c + dc];
          if (flaws.includes("impatient") && history.size >= 100) return null;
          if (ahead === "K") held.add(`${r},${c}`);
          if (ahead === "E" && !locked && !flaws.includes("rest")) return "win";
          [dr, dc] = STEP[ahead] ?? [dr, dc];
          if (ahead in STEP && /marks|mask/.test(flaws.join())) {
            const mark = [r, c, flaws.includes("mask") && [...keys]].join();
            if (marked.has(mark)) return null;
            marked.add(mark);
          }
          const moment = [r, c, dr, dc, flaws.includes("lap") || held.size]
            .join();
          if (history.has(moment)) return null;
          history.add(moment);
        }
      },
    };
  });
}

/** Breaks an adjacent block on these throws. */
export function breaker(letters: string) {
  return altered((game) => ({
    play(state, letter) {
      const [r, c] = [state.r + STEP[letter][0], state.c + STEP[letter][1]];
      const breaks = letters.includes(letter) && state.board[r]?.[c] === "1";
      if (!breaks || state.throws === 10) {
        return game.play(state, letter);
      }
      const board = put(state.board, r, c, "0");
      return { ...state, board, throws: state.throws + 1 };
    },
  }));
}

function miner(flaw: string): Solver {
  return (level) => {
    const { rows, start, goal } = caseOf(level);
    const flood = (map: string[], r: number, c: number) => {
      const steps = new Map([[`${r},${c}`, [0, r, c]]]);
      for (const [n, r, c] of steps.values()) {
        for (const [dr, dc] of Object.values(STEP)) {
          const key = `${r + dr},${c + dc}`;
          if ((map[r + dr]?.[c + dc] ?? "*") === "*" || steps.has(key)) {
            continue;
          }
          steps.set(key, [n + 1, r + dr, c + dc]);
        }
      }
      return steps;
    };
    const exit = `${goal!.y - 1},${goal!.x - 1}`;
    const direct = flood(rows, start!.y - 1, start!.x - 1);
    let best = direct.get(exit)?.[0] ?? Infinity;
    if (flaw === "last resort" && best < Infinity) return best;
    for (const [toMine, mr, mc] of direct.values()) {
      if (rows[mr][mc] !== "@") continue;
      const blasted = Object.values(STEP).reduce(
        (map, [dr, dc]) =>
          map[mr + dr]?.[mc + dc] ? put(map, mr + dr, mc + dc, ".") : map,
        rows,
      );
      const after = flood(blasted, mr, mc);
      const cover = flaw === "rubble" ? rows : blasted;
      for (const [key, [out, r, c]] of flood(rows, mr, mc)) {
        const far = Math.abs(r - mr) + Math.abs(c - mc) >
          (flaw === "four" ? 3 : 4);
        const safe = far ||
          cover.some((row, wr) =>
            [...row].some((cell, wc) =>
              cell === "*" && meets(r - mr, c - mc, wr - mr, wc - mc, true)
            )
          );
        const back = flaw === "same way" ? out : after.get(key)![0];
        const onward = after.get(exit)?.[0] ?? Infinity;
        if (safe) best = Math.min(best, toMine + out + back + onward);
      }
    }
    return best === Infinity ? null : best;
  };
}

export const zoo: Record<string, Record<string, Solver>> = {
  "swipe-bo": {
    "visits by cell": visitedByCell,
    "visits by number of keys": visitedBy((s) =>
      [s.r, s.c, s.keys.length].join()
    ),
    "stops at the edge": swiper("edge"),
    "rests on a sign": swiper("sign"),
    "must rest on the exit": swiper("rest"),
    "takes a locked exit for a wall": swiper("locked"),
    "gives up after one lap": swiper("lap"),
    "takes a long slide for a loop": swiper("impatient"),
    "has room for six keys": spoiled((n, l) => l.marks.length > 6 ? null : n),
  },
  "never-end": {
    "visits by cell": visitedBy(({ turns, r, c }, { rows, cols }) =>
      [[r, c], [rows - 1 - c, r], [rows - 1 - r, cols - 1 - c], [
        c,
        cols - 1 - r,
      ]][
        turns
      ].join()
    ),
    "turns only clockwise": altered(() => ({ letters: "LRC" })),
    "never steps": altered(() => ({ letters: "CA" })),
    "turns half round in one move": altered((game) => ({
      letters: "LRCAH",
      play(state, letter) {
        if (letter !== "H") return game.play(state, letter);
        const halfway = game.play(state, "C");
        return halfway === "win" ? null : game.play(halfway, "C");
      },
    })),
    "misses an exit in the ceiling": spoiled((n, l) =>
      l.goal < l.cols ? null : n
    ),
    "reads rows of 255 at most": spoiled((n, l) => l.cols > 255 ? null : n),
  },
  curling: {
    "visits by cell": visitedByCell,
    "allows nine throws": spoiled((moves) => moves < 10 ? moves : null),
    "allows eleven throws": altered((game) => ({
      first: { ...game.first, throws: -1 },
    })),
    "leaves blocks standing": altered((game, { rows }) => ({
      play(state, letter) {
        const next = game.play(state, letter);
        return next?.board ? { ...next, board: rows } : next;
      },
    })),
    "breaks an adjacent block": breaker("UDLR"),
    "cannot cross the start": altered((game, { rows }) => ({
      play(state, letter) {
        const { r, c } = find(rows, "2");
        const board = put(state.board, r, c, "1");
        return game.play({ ...state, board }, letter);
      },
    })),
  },
  dating: {
    "visits by cell": visitedByCell,
    "visits by parity": visitedBy(({ r, c, time }) => [r, c, time % 2].join()),
    "waits in place": altered((game, { rows, period }) => ({
      letters: "UDLRW",
      play: (state, letter) =>
        letter !== "W"
          ? game.play(state, letter)
          : rows[state.r][state.c] !== "#" &&
            { ...state, time: (state.time + 1) % period! },
    })),
    "times the stone on leaving": altered((game, { period }) => ({
      first: { ...game.first, time: period! - 1 },
    })),
    "gives up after 255 seconds": spoiled((moves) =>
      moves > 255 ? null : moves
    ),
    "forgets to reset its answer": (level, earlier) =>
      solve(level).moves ??
        (earlier.length ? solve(earlier.at(-1)!).moves : null),
  },
  "mine-labyrinth": {
    "ignores corners": (level) =>
      solveMineLabyrinth(level, { cornerCover: false }).moves,
    "counts steps to safety": (level) =>
      solveMineLabyrinth(level, { safeDistance: "walk" }).moves,
    "is safe at four": miner("four"),
    "hides behind a destroyed wall": miner("rubble"),
    "returns the way it went": miner("same way"),
    "blasts only as a last resort": miner("last resort"),
  },
};

/** The two models above with no flaw, to show that the flaw is all that fails. */
export const flawless: Record<string, Solver> = {
  "swipe-bo": swiper(),
  "mine-labyrinth": miner("none"),
};
