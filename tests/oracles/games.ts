// The rules once more, as plainly as possible, sharing no code with solvers/.
// A game's `play` returns the next state, "win", or null for an illegal move.

export interface Case {
  rows: string[];
  period?: number;
  start?: { x: number; y: number };
  goal?: { x: number; y: number };
  safeDistance?: "coordinate" | "walk";
  cornerCover?: boolean;
}

// deno-lint-ignore no-explicit-any
export type Position = any;

export interface Game {
  letters: string;
  first: Position;
  play(state: Position, letter: string): Position;
}

export const STEP: Record<string, number[]> = {
  U: [-1, 0],
  D: [1, 0],
  L: [0, -1],
  R: [0, 1],
};

export function find(rows: string[], cell: string) {
  const r = rows.findIndex((row) => row.includes(cell));
  return { r, c: rows[r].indexOf(cell) };
}

export function put(rows: string[], r: number, c: number, cell: string) {
  return rows.with(r, rows[r].slice(0, c) + cell + rows[r].slice(c + 1));
}

function swipeBo({ rows }: Case): Game {
  const total = rows.join("").split("K").length - 1;
  return {
    letters: "UDLR",
    first: { ...find(rows, "S"), keys: [] },
    play({ r, c, keys }, letter) {
      const held = new Set<string>(keys);
      const history = new Set();
      for (let [dr, dc] = STEP[letter];;) {
        const ahead = rows[r + dr]?.[c + dc];
        if (ahead === undefined) return null;
        if (ahead === "#") {
          if (history.size === 0 || rows[r][c] in STEP) return null;
          return { r, c, keys: [...held].sort() };
        }
        [r, c] = [r + dr, c + dc];
        if (ahead === "K") held.add(`${r},${c}`);
        if (ahead === "E" && held.size === total) return "win";
        [dr, dc] = STEP[ahead] ?? [dr, dc];
        const moment = [r, c, dr, dc, held.size].join();
        if (history.has(moment)) return null;
        history.add(moment);
      }
    },
  };
}

/** Really turns the map, so that the player always falls down the page. */
function neverEnd({ rows }: Case): Game {
  const worlds = [rows];
  while (worlds.length < 4) {
    const last = worlds.at(-1)!;
    worlds.push(
      [...last[0]].map((_, c) => last.map((row) => row[c]).reverse().join("")),
    );
  }
  const fall = (turns: number, r: number, c: number): Position => {
    for (; worlds[turns][r][c] !== "E"; r++) {
      if (worlds[turns][r + 1][c] === "#") return { turns, r, c };
    }
    return "win";
  };
  const { r, c } = find(rows, "|");
  return {
    letters: "LRCA",
    first: fall(0, r, c),
    play({ turns, r, c }, letter) {
      const world = worlds[turns];
      if (letter === "C") return fall((turns + 1) % 4, c, world.length - 1 - r);
      if (letter === "A") {
        return fall((turns + 3) % 4, world[0].length - 1 - c, r);
      }
      c += STEP[letter][1];
      return world[r][c] === "#" ? null : fall(turns, r, c);
    },
  };
}

function curling({ rows }: Case): Game {
  return {
    letters: "UDLR",
    first: { ...find(rows, "2"), board: rows, throws: 0 },
    play({ r, c, board, throws }, letter) {
      const [dr, dc] = STEP[letter];
      if (throws === 10 || board[r + dr]?.[c + dc] === "1") return null;
      for (;; r += dr, c += dc) {
        const ahead = board[r + dr]?.[c + dc];
        if (ahead === undefined) return null;
        if (ahead === "3") return "win";
        if (ahead === "1") {
          board = put(board, r + dr, c + dc, "0");
          return { r, c, board, throws: throws + 1 };
        }
      }
    },
  };
}

function dating({ rows, period }: Case): Game {
  return {
    letters: "UDLR",
    first: { ...find(rows, "Y"), time: 0 },
    play({ r, c, time }, letter) {
      [r, c] = [r + STEP[letter][0], c + STEP[letter][1]];
      time = (time + 1) % period!;
      const cell = rows[r]?.[c];
      if (cell === undefined || cell === "#" && time !== 0) return null;
      return cell === "G" ? "win" : { r, c, time };
    },
  };
}

/** Clips the segment from (0, 0) to (dr, dc) to the square of cell (r, c). */
export function meets(
  dr: number,
  dc: number,
  r: number,
  c: number,
  corner: boolean,
) {
  let [from, to] = [0, 1];
  for (const [delta, centre] of [[dr, r], [dc, c]]) {
    if (delta === 0 && centre !== 0) return false;
    if (delta === 0) continue;
    const ends = [(centre - 0.5) / delta, (centre + 0.5) / delta];
    from = Math.max(from, Math.min(...ends));
    to = Math.min(to, Math.max(...ends));
  }
  return corner ? from <= to + 1e-9 : from < to - 1e-9;
}

function mineLabyrinth(level: Case): Game {
  const { rows, start, goal, safeDistance, cornerCover = true } = level;
  const isFloor = (r: number, c: number) => /[.@]/.test(rows[r]?.[c] ?? "");
  const walks = (r: number, c: number, to: number[], steps: number): boolean =>
    r === to[0] && c === to[1] ||
    steps > 0 &&
      Object.values(STEP).some(([dr, dc]) =>
        isFloor(r + dr, c + dc) && walks(r + dr, c + dc, to, steps - 1)
      );
  const isSafe = ([mr, mc]: number[], r: number, c: number) => {
    const far = safeDistance === "walk"
      ? !walks(mr, mc, [r, c], 4)
      : Math.abs(r - mr) + Math.abs(c - mc) >= 5;
    return far ||
      rows.some((row, wr) =>
        [...row].some((cell, wc) =>
          cell === "*" && Math.abs(wr - mr) + Math.abs(wc - mc) > 1 &&
          meets(r - mr, c - mc, wr - mr, wc - mc, cornerCover)
        )
      );
  };
  return {
    letters: "UDLRPX",
    first: { r: start!.y - 1, c: start!.x - 1, mine: null, todo: "nothing" },
    play({ r, c, mine, todo }, letter) {
      if (letter === "P") {
        if (mine || rows[r][c] !== "@") return null;
        return { r, c, mine: [r, c], todo: "explode" };
      }
      if (letter === "X") {
        if (todo !== "explode" || !isSafe(mine, r, c)) return null;
        return { r, c, mine, todo: "return" };
      }
      [r, c] = [r + STEP[letter][0], c + STEP[letter][1]];
      const apart = mine ? Math.abs(r - mine[0]) + Math.abs(c - mine[1]) : NaN;
      const blasted = todo !== "explode" && apart === 1 && rows[r]?.[c];
      if (!isFloor(r, c) && !blasted) return null;
      if (todo === "return" && apart === 0) todo = "nothing";
      const atGoal = r === goal!.y - 1 && c === goal!.x - 1;
      return atGoal && todo === "nothing" ? "win" : { r, c, mine, todo };
    },
  };
}

export const games: Record<string, (level: Case) => Game> = {
  "swipe-bo": swipeBo,
  "never-end": neverEnd,
  curling,
  dating,
  "mine-labyrinth": mineLabyrinth,
};
