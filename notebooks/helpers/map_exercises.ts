// Checks of the exercises whose answer is a map. They give some answers away.
import {
  analyze,
  astar,
  bfs,
  compare,
  curling,
  dating,
  definePuzzle,
  editLevel,
  greedy,
  type Level,
  levelData,
  levelFrom,
  type LevelSettings,
  mineLabyrinth,
  neverEnd,
  picture,
  type Puzzle,
  replay,
  rulesOf,
  type SearchFunction,
  solve,
  swipeBo,
} from "fewest/jupyter";
import {
  caught,
  count,
  isBlank,
  pasted,
  prose,
  right,
  tell,
  unanswered,
  type Verdict,
  wrong,
} from "./lesson.ts";

/** Judges a bare map, or each case of a judge's file. */
async function judgedMaps(
  puzzle: Puzzle,
  text: string,
  judge: (level: Level) => Verdict,
  settings?: LevelSettings,
): Promise<void> {
  const levels = isBlank(text)
    ? unanswered()
    : caught(() => pasted(puzzle, text, settings));
  if (!Array.isArray(levels)) return tell(levels);
  for (const [i, level] of levels.entries()) {
    await tell(
      caught(() => judge(level)),
      levels.length > 1 ? `Case ${i + 1}: ` : "",
    );
  }
}

/** The same map, played by another puzzle's rules. */
function under(puzzle: Puzzle, level: Level): Level {
  return levelFrom(puzzle, levelData(level));
}

// Swipe Bo

export function countingKeys(
  map: string,
  search: SearchFunction,
): Promise<void> {
  return judgedMaps(swipeBo, map, (level) => {
    if (level.marks.length < 2) {
      return wrong("With fewer than two keys, how many says which.");
    }
    const { moves } = solve(level);
    if (moves === null) {
      return wrong("The map must be one that can be won.", analyze(level));
    }
    const reports = compare(level, { searches: [search, bfs] });
    const [{ moves: found, finished }] = reports;
    if (!finished) {
      return wrong("Your search gives up before it has an answer.", reports);
    }
    return found === moves
      ? wrong(
        prose`Your search finds the fewest here, ${moves}. Let Bo reach some cell
          first with one key, when the best path passes it with another.`,
        reports,
      )
      : right(
        prose`Your search finds ${
          found ?? "no way"
        }, but the fewest is ${moves}.`,
        reports,
      );
  });
}

export function mostlyDeadEnds(map: string): Promise<void> {
  return judgedMaps(swipeBo, map, (level) => {
    const analysis = analyze(level);
    const { moves, deadEnds, states } = analysis;
    if (moves === null) {
      return wrong("The map must be one that can be won.", analysis);
    }
    const share = `It has ${count(deadEnds, "dead end")} among ${
      count(states, "state")
    }`;
    return 2 * deadEnds > states
      ? right(`${share}, and it can be won.`, analysis)
      : wrong(`${share}. Add a place that Bo cannot leave.`, analysis);
  });
}

// Never End

const weightless = definePuzzle({
  name: "weightless",
  moves: "UDLR",
  format: neverEnd.format,
  rules: (level) => ({
    start: { cell: level.start },
    won: ({ cell }) => cell === level.goal,
    move(from, letter) {
      const cell = level.step(from.cell, letter);
      return cell < 0 || level.is(cell, "wall")
        ? "the way is blocked"
        : { cell };
    },
  }),
});

export function openButTrapped(map: string): Promise<void> {
  return judgedMaps(neverEnd, map, (level) => {
    if (solve(under(weightless, level)).moves === null) {
      return wrong(
        "Blocks wall the exit off: no empty cells lead to it.",
        level,
      );
    }
    const solution = solve(level);
    return solution.moves === null
      ? right("The way is open, and yet there is no escape.", analyze(level))
      : wrong(
        `The player escapes in ${count(solution.moves, "move")}:`,
        solution,
      );
  });
}

// Curling

export function twoWaysToOneState(
  { board, first, second }: Record<"board" | "first" | "second", string>,
): Promise<void> {
  return judgedMaps(curling, board, (level) => {
    const ways = [first, second];
    const plays = ways.map((way) => replay(level, way));
    for (const [i, { outcome, illegal }] of plays.entries()) {
      if (outcome === "unfinished") continue;
      const reason = illegal
        ? prose`Throw ${illegal.index + 1} of ${
          ways[i]
        } cannot be made: ${illegal.reason}.`
        : prose`${ways[i]} wins, and a win is not a state to go on from.`;
      return wrong(reason, picture(level, { moves: ways[i], layers: false }));
    }
    if (plays[0].played === plays[1].played) {
      return wrong("The two move strings must differ.", level);
    }
    // The boards that they leave, and not their paths: neither is meant to win.
    const boards = plays.map(({ played }) =>
      picture(level, {
        moves: played,
        scene: true,
        path: false,
        layers: false,
        title: played ? `After ${played}` : "At the start",
      })
    );
    const [a, b] = plays.map(({ states }) => states.at(-1)!);
    if (a.cell !== b.cell) {
      return wrong("They end on different cells.", ...boards);
    }
    return String(a.broken) === String(b.broken)
      ? right("Both end on one cell, with the same blocks gone.", ...boards)
      : wrong("They end on one cell, but break different blocks.", ...boards);
  });
}

const elevenThrows = definePuzzle({
  ...curling,
  rules(level) {
    const usual = rulesOf(curling, level);
    return { ...usual, start: { ...usual.start, throws: -1 } };
  },
});

export function oneThrowTooMany(board: string): Promise<void> {
  return judgedMaps(curling, board, (level) => {
    const solution = solve(level);
    if (solution.moves !== null) {
      return wrong(
        `This board is won in ${count(solution.moves, "throw")}:`,
        solution,
      );
    }
    const longer = solve(under(elevenThrows, level));
    return longer.moves === null
      ? wrong(
        prose`Eleven throws do not win it either. ${analyze(level).reasons[0]}`,
        level,
      )
      : right("Ten throws do not win it, and eleven would:", longer);
  });
}

// Dating

function withPeriod(level: Level, period: number): Level {
  return editLevel(level, { settings: { period } });
}

export function periodTwo(map: string): Promise<void> {
  return judgedMaps(dating, map, (level) => {
    const [two, four] = [2, 4].map((period) =>
      solve(withPeriod(level, period))
    );
    if (two.moves === null) return wrong("Period 2 does not win it.", two);
    if (four.moves !== null) return wrong("Period 4 wins it too:", four);
    return right(
      "With period 2, a player who steps off a stone can enter another at the " +
        "very next step. Period 4 needs floor to pace on between them.",
      two,
    );
  }, { period: 2 });
}

export function greedyTrap(map: string): Promise<void> {
  return judgedMaps(dating, map, (level) => {
    const reports = compare(withPeriod(level, 2), {
      searches: [astar, greedy],
    });
    const [best, hasty] = reports.map((report) => report.moves);
    if (best === null || hasty === null) {
      return wrong(
        "The map must be one that both searches win with period 2.",
        reports,
      );
    }
    const moves = prose`Greedy takes ${
      count(hasty, "move")
    }, and the fewest is ${best}.`;
    return hasty >= 1.5 * best
      ? right(moves, reports)
      : wrong(`${moves} Make the way that looks good wind more.`, reports);
  }, { period: 2 });
}

// The mine labyrinth

/**
 * Of the shortest paths, this prefers the one whose way back saves the most: its
 * second cost is the steps, less those on the way out, plus those on the way back.
 */
const shortestWayBack = definePuzzle({
  ...mineLabyrinth,
  costs: ["moves", "weighted"],
  freeMoves: "",
  rules: (level) => ({
    ...rulesOf(mineLabyrinth, level),
    cost: ({ stage }, letter) =>
      "PX".includes(letter)
        ? [0, 0]
        : [1, stage === "planted" ? 0 : stage === "exploded" ? 2 : 1],
  }),
});

export function shorterWayBack(
  map: string,
  ends?: LevelSettings,
): Promise<void> {
  return judgedMaps(mineLabyrinth, map, (level) => {
    const { path, costs } = solve(under(shortestWayBack, level), {
      path: true,
    });
    if (!path || !costs) {
      return wrong("The map must be one that can be won.", analyze(level));
    }
    const drawn = picture(level, { moves: path, layers: false });
    const saved = costs.moves - costs.weighted;
    if (saved > 0) {
      return right(
        `On this shortest path the way back saves ${count(saved, "step")}.`,
        drawn,
      );
    }
    const advice = path.includes("X")
      ? "On this one it is as long as the way out. Let the blast open a short cut."
      : "This one does not use the mine.";
    return wrong(
      `On no shortest path is the way back shorter. ${advice}`,
      drawn,
    );
  }, ends);
}
