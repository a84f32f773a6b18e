// The checks of the lessons' exercises, whose answers are code, values or maps. They
// give some answers away.
import {
  analyze,
  astar,
  bfs,
  compare,
  curling,
  dating,
  definePuzzle,
  editLevel,
  type Expansion,
  findPuzzle,
  generateMany,
  greedy,
  type Heuristic,
  type Level,
  levelData,
  levelFrom,
  type LevelSettings,
  mineLabyrinth,
  neverEnd,
  parseLevel,
  picture,
  type Puzzle,
  puzzles,
  type Replay,
  replay,
  type Rules,
  rulesOf,
  runSearch,
  type SearchFunction,
  solve,
  swipeBo,
} from "fewest/jupyter";
import { stepsFrom } from "../../solvers/engine/grid.ts";
import { EFFORT } from "../../solvers/engine/search.ts";
import { count } from "../../solvers/engine/text.ts";
import { table } from "../display/bundle.ts";
import { chart } from "./chart.ts";
import {
  caught,
  isBlank,
  judged,
  mean,
  pasted,
  percent,
  prose,
  range,
  right,
  tell,
  unanswered,
  type Verdict,
  wrong,
} from "./lesson.ts";

export { easierPuzzle } from "./bounds.ts";

const NO_RETURN = unanswered("Make your function return one");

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

function unwinnable(level: Level): Verdict {
  return wrong("The map must be one that can be won.", analyze(level));
}

/** The same map, played by another puzzle's rules. */
function under(puzzle: Puzzle, level: Level): Level {
  return levelFrom(puzzle, levelData(level));
}

// Swipe Bo

/** Breadth-first search that remembers the cell, and how many keys are held. */
const byCount: SearchFunction = ({ start, won, successors }) => {
  const seen = new Map([[`${start.cell} 0`, { state: start, path: "" }]]);
  for (const { state: from, path } of seen.values()) {
    if (won(from)) return path;
    for (const { letter, state } of successors(from)) {
      const key = `${state.cell} ${(state.keys as number[]).length}`;
      if (!seen.has(key)) seen.set(key, { state, path: path + letter });
    }
  }
  return null;
};

export function countingKeys(
  map: string,
  search: SearchFunction,
): Promise<void> {
  return judgedMaps(swipeBo, map, (level) => {
    if (level.marks.length < 2) {
      return wrong("With fewer than two keys, how many says which.");
    }
    const { moves } = solve(level);
    if (moves === null) return unwinnable(level);
    const options = { rows: 10, cols: 10, keys: 3, solvable: true };
    for (const probe of generateMany(swipeBo, options).take(10)) {
      const pair = compare(probe, { searches: [search, byCount] });
      const [theirs, due] = pair.map((report) => report.expanded);
      if (theirs === due) continue;
      return wrong(
        prose`Your search does not go by the cell and the number of keys: on this map
          it makes ${theirs} expansions, and that search makes ${due}.
          \`keys\` is an array. Try printing what your \`keyOf\` returns.`,
        pair,
      );
    }
    const reports = compare(level, {
      searches: [search, bfs],
      budget: EFFORT.medium,
    });
    const [{ moves: found }] = reports;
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
    if (moves === null) return unwinnable(level);
    const share = `It has ${count(deadEnds, "dead end")} among ${
      count(states, "state")
    }`;
    return 2 * deadEnds > states
      ? right(`${share}, and it can be won.`, analysis)
      : wrong(`${share}. Add a place that Bo cannot leave.`, analysis);
  });
}

// Never End

export function openButTrapped(map: string): Promise<void> {
  return judgedMaps(neverEnd, map, (level) => {
    const steps = stepsFrom(
      level,
      level.start,
      (_, to) => !level.is(to, "wall"),
    );
    if (steps[level.goal] === Infinity) {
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

const SAMPLES = 100;
/** Three standard deviations of the difference between two such samples. */
const TOLERANCE = 0.22;

export function escapeShare(
  theirs: (side: number, density: number) => unknown,
): Promise<void> {
  return judged(theirs, () => {
    const rows: Record<string, unknown>[] = [];
    for (const side of [12, 25, 60]) {
      for (const density of range(0.2, 0.55, 0.05)) {
        const share = theirs(side, density);
        if (share === undefined && rows.length === 0) return NO_RETURN;
        const options = { family: "exits", rows: side, cols: side, density };
        const maps = generateMany(neverEnd, options).take(SAMPLES).toArray();
        const expected = mean(maps, (level) => solve(level).moves !== null);
        const error = typeof share === "number" ? share - expected : NaN;
        if (!(Math.abs(error) <= TOLERANCE)) {
          const [given, due] = [String(share), percent(expected)];
          return wrong(
            prose`At side ${side} and density ${density} you return ${given},
              but about ${due} of maps have an escape. Return a number
              from 0 to 1, for ${SAMPLES} maps of the \`exits\` family.`,
          );
        }
        rows.push({
          density,
          "maps with an escape": share,
          side: `side ${side}`,
        });
      }
    }
    return right(
      "Your shares, charted below, are near the true ones. On a larger map the " +
        "true collapse is sharper, but it hardly moves.",
      chart(rows, {
        title: "Escapes, by the size of the map",
        x: "density",
        y: "maps with an escape",
        series: "side",
        percent: true,
      }),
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

/** From the smallest up, so that the first failure is easy to read. */
function datingMaps(sides: number[], periods: number[], each: number): Level[] {
  return sides.flatMap((side) =>
    periods.flatMap((period) => {
      const options = { rows: side, cols: side + 1, density: 0.45, period };
      return [...generateMany(dating, { ...options, seed: period }).take(each)];
    })
  );
}

export function cellsAlone(theirs: (level: Level) => unknown): Promise<void> {
  return judged(theirs, () => {
    const levels = datingMaps(range(2, 7), range(2, 7), 12);
    for (const level of levels) {
      const [answer, solution] = [theirs(level), solve(level)];
      if (answer === undefined && level === levels[0]) return NO_RETURN;
      if (answer === solution.moves) continue;
      const given = typeof answer === "number"
        ? String(answer)
        : Deno.inspect(answer);
      return wrong(
        prose`For this map you return ${given}, but the answer is ${
          String(solution.moves)
        }:`,
        solution,
      );
    }
    // No win cuts the search short, and each cell can be met in 99 phases.
    const room = parseLevel(dating, `Y${".".repeat(46)}##G`, { period: 99 });
    let steps = 0;
    const step: Level["step"] = (...move) => (steps++, room.step(...move));
    theirs(
      new Proxy(room, {
        get: (_, key) => key === "step" ? step : Reflect.get(room, key),
      }),
    );
    return steps > 100 * room.cells.length
      ? wrong(
        prose`The answers are right, but with period 99 it tries ${steps} steps on ${room.cells.length} cells. Keep one time for each cell, and no phase.`,
      )
      : right(`It agrees with the solver on ${levels.length} maps.`);
  });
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
    if (!path || !costs) return unwinnable(level);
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

export function furthestShelter(distance: number): Promise<void> {
  return judged(distance, () => {
    if (!Number.isInteger(distance)) {
      return wrong("Answer with a whole number.");
    }
    if (distance > 5) {
      return wrong("That is far enough, but a solver can stop sooner.");
    }
    if (distance === 5) {
      return right(
        "A step changes the distance by one, and every cell at 5 is safe. Running " +
          "on costs a step out for each step that it could save on the way back.",
      );
    }
    const ends = { start: { x: 6, y: 1 }, goal: { x: 8, y: 1 } };
    const row = parseLevel(mineLabyrinth, ".....@*.", ends);
    return wrong(
      prose`A solver that looks only ${distance} from the mine misses this win, whose only safe cell is further off:`,
      solve(row),
    );
  });
}

// State counts

export function evenPeriodShare(guess: number): Promise<void> {
  return judged(guess, () => {
    if (typeof guess !== "number" || !(guess >= 0 && guess <= 1)) {
      return wrong("Give a number from 0 to 1.");
    }
    const options = { rows: 32, cols: 32, density: 0.2, period: 4 };
    const levels = [...generateMany(dating, options).take(10)];
    const analyses = levels.map((level) => analyze(level));
    const share = mean(analyses, (a) => a.states / a.upperBound);
    if (Math.abs(guess - share) <= 0.05) {
      return right(
        prose`It is ${
          percent(share)
        }: a floor cell is met in half of the phases,
          and a stone in one at most.`,
      );
    }
    if (guess < share) {
      return wrong("Too low. Most cells are floor, and in reach.");
    }
    return wrong(
      guess > 0.55
        ? "Too high. At which times can the player stand on a given cell?"
        : "Close, but a fifth of the cells are stones. In how many phases is one met?",
    );
  });
}

export function harshestPuzzle(name: string): Promise<void> {
  return judged(name, () => {
    const guess = findPuzzle(String(name));
    if (!guess) {
      return wrong(`Name one of ${puzzles.map((p) => p.name).join(", ")}.`);
    }
    const options = { rows: 12, cols: 12, density: 0.2, solvable: true };
    const shares = new Map(puzzles.map((puzzle) => {
      const levels = [...generateMany(puzzle, options).take(20)];
      const analyses = levels.map((level) => analyze(level));
      return [puzzle, mean(analyses, (a) => a.deadEnds / (a.states || 1))];
    }));
    const share = shares.get(guess)!;
    if (share < Math.max(...shares.values())) {
      return wrong(
        prose`There, ${percent(share)} of the states are dead ends, and another
          puzzle has more. Where can no move ever be taken back?`,
      );
    }
    const rows = [...shares].map(([{ name }, share]) => ({
      puzzle: name,
      "dead ends": percent(share),
    }));
    return right(
      "Every throw that does not win breaks a block, and uses up one of ten.",
      table(rows),
    );
  });
}

// Your own puzzle

type Rover = { cell: number; charge: number; used: number[] };

/** Far more than a right rover has on the checks' maps. */
const MOST_ROVER_STATES = EFFORT.tiny / 15;

/** Rover on a map without crates, with sand, and perhaps with one-use chargers. */
function modelRules(
  level: Level,
  capacity: number,
  once: boolean,
): Rules<Rover> {
  return {
    start: { cell: level.start, charge: capacity, used: [] },
    won: ({ cell }) => cell === level.goal,
    move({ cell: from, charge, used }, letter) {
      const cell = level.step(from, letter);
      if (cell < 0 || level.is(cell, "wall")) return "the way is blocked";
      charge -= level.at(cell) === "~" ? 2 : 1;
      if (charge < 0) return "too little charge is left";
      if (level.at(cell) !== "+" || used.includes(cell)) {
        return { cell, charge, used };
      }
      if (once) used = [...used, cell].sort((a, b) => a - b);
      return { cell, charge: capacity, used };
    },
  };
}

function endOf(level: Level, { outcome, states }: Replay): string {
  if (outcome !== "unfinished") {
    return outcome === "won" ? "in a win" : "in an illegal move";
  }
  const { cell, charge } = states.at(-1)!;
  const { x, y } = level.point(cell);
  return `at row ${y}, column ${x} with a charge of ${charge}`;
}

/** Drives the student's rover beside the model, until they part or nothing is new. */
function agreement(theirs: Puzzle, rows: string[], once: boolean): Verdict {
  const level = parseLevel(theirs, rows);
  const { charge } = rulesOf(theirs, level).start;
  if (typeof charge !== "number") {
    return wrong(
      "The check reads the battery from the state's `charge`, a number.",
    );
  }
  const rules = (level: Level): Rules<Rover> => modelRules(level, charge, once);
  const model = parseLevel(
    definePuzzle({
      name: "model",
      moves: "UDLR",
      format: theirs.format,
      rules,
    }),
    rows,
  );
  const ways = new Map([["start", ""]]);
  for (const way of ways.values().take(MOST_ROVER_STATES)) {
    for (const moves of [..."UDLR"].map((letter) => way + letter)) {
      const plays = [level, model].map((one) => replay(one, moves));
      const [got, due] = plays.map((play) => endOf(level, play));
      if (got !== due) {
        return wrong(
          prose`On this map, ${moves} should end ${due}, but with your rules it ends ${got}.`,
          picture(level, { moves, layers: false }),
        );
      }
      const pair = JSON.stringify(plays.map(({ states }) => states.at(-1)));
      if (plays[0].outcome === "unfinished" && !ways.has(pair)) {
        ways.set(pair, moves);
      }
    }
  }
  const [states, needed] = [level, model].map((one) =>
    analyze(one, { maxStates: MOST_ROVER_STATES }).states
  );
  if (states <= needed) {
    return right(
      `Every drive on this map ends as it should. It has ${
        count(states, "state")
      }.`,
      level,
    );
  }
  return wrong(
    prose`Every drive on this map ends as it should, but it has ${states} states where
      ${needed} would do. Does your state remember something that cannot matter,
      such as an order?`,
    level,
  );
}

export function sand(theirs: Puzzle): Promise<void> {
  return judged(
    theirs,
    () =>
      Object.hasOwn(theirs.format.legend, "~")
        ? agreement(theirs, ["S~.~+~", "~~+#~G"], false)
        : unanswered("Name `~` in the legend"),
  );
}

export function oneUseChargers(theirs: Puzzle): Promise<void> {
  return judged(theirs, () => agreement(theirs, ["+.S.+....G"], true));
}

// Comparing searches

function searchMaps(): Level[] {
  return datingMaps([3, 6, 12, 16], range(2, 5), 5);
}

export function betterHeuristic(
  guide: (level: Level) => Heuristic | undefined,
): Promise<void> {
  return judged(guide, () => {
    const levels = searchMaps();
    let [usual, theirs] = [0, 0];
    for (const level of levels) {
      const heuristic = guide(level);
      if (heuristic === undefined) {
        return level === levels[0]
          ? NO_RETURN
          : wrong("For this map you return nothing.", level);
      }
      const report = astar(level, { heuristic });
      if (!report.optimal) return wrong(prose`${report.notes[0]}`, level);
      usual += astar(level).expanded;
      theirs += report.expanded;
    }
    const work =
      prose`On ${levels.length} maps it never overestimates, and A\\* expands
      ${percent(theirs / usual)} of what it does with the Manhattan distance.`;
    return theirs <= 0.95 * usual
      ? right(work)
      : wrong(`${work} Which steps can never be made?`);
  });
}

/** How a trace departs from depth-first search, if it does. */
function departure(trace: readonly Expansion[]): string | undefined {
  if (new Set(trace.map(({ state }) => state)).size < trace.length) {
    return "Here it expands a state twice. Does it remember where it has been?";
  }
  const isShallow = trace.slice(1).some(({ state }, i) =>
    trace[i].reached > (trace[i - 1]?.reached ?? 1) &&
    !trace[i].steps.some((step) => step.state === state)
  );
  if (isShallow) {
    return "Here it leaves a new state waiting, and goes back to an older one.";
  }
}

export function depthFirst(search: SearchFunction): Promise<void> {
  return judged(search, () => {
    const levels = searchMaps();
    const longer: unknown[] = [];
    for (const level of levels) {
      let isSilent = false;
      const report = runSearch(level, (problem) => {
        const path = search(problem);
        isSilent = path === undefined && level === levels[0];
        return isSilent ? null : path;
      }, { trace: true, title: search.name || "your search" });
      if (isSilent && report.expanded === 0) return NO_RETURN;
      const best = bfs(level);
      const fault = departure(report.trace!) ??
        (report.moves === null && best.moves !== null &&
          "It finds no path on this map, which has one.");
      if (fault) return wrong(fault, [best, report]);
      if (report.moves !== best.moves) longer.push([best, report]);
    }
    return right(
      prose`On ${levels.length} maps it finds a path wherever there is one. On
        ${longer.length} of them its path is longer than the shortest.`,
      ...longer.slice(-1),
    );
  });
}
