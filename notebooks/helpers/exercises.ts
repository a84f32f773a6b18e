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
  type GenerateOptions,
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
  answerCheck,
  mapCheck,
  mean,
  percent,
  prose,
  range,
  right,
  unanswered,
  type Verdict,
  wrong,
} from "./lesson.ts";

export { easierPuzzle } from "./bounds.ts";

const NO_RETURN = unanswered("Make your function return one");

/** So many generated maps. They are the same each time. */
function maps(puzzle: Puzzle, options: GenerateOptions, most: number): Level[] {
  return generateMany(puzzle, options).take(most).toArray();
}

function pathPicture(level: Level, moves: string): object {
  return picture(level, { moves, layers: false });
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

export const countingKeys = mapCheck(swipeBo, (level, mine: SearchFunction) => {
  if (level.marks.length < 2) {
    return wrong("With fewer than two keys, how many says which.");
  }
  const { moves } = solve(level);
  if (moves === null) return unwinnable(level);
  const options = { rows: 10, cols: 10, keys: 3, solvable: true };
  for (const probe of maps(swipeBo, options, 10)) {
    const pair = compare(probe, { searches: [mine, byCount] });
    const [theirs, due] = pair.map((report) => report.expanded);
    if (theirs === due) continue;
    const reason =
      prose`Your search does not go by the cell and the number of keys:
      on this map it makes ${theirs} expansions, and that search makes ${due}.
      \`keys\` is an array. Try printing what your \`keyOf\` returns.`;
    return wrong(reason, pair);
  }
  const searches = [mine, bfs];
  const reports = compare(level, { searches, budget: EFFORT.medium });
  const found = reports[0].moves ?? "no way";
  const differs =
    prose`Your search finds ${found}, but the fewest is ${moves}.`;
  if (found !== moves) return right(differs, reports);
  const advice = prose`Your search finds the fewest here, ${moves}. Let Bo reach
    some cell first with one key, when the best path passes it with another.`;
  return wrong(advice, reports);
});

export const mostlyDeadEnds = mapCheck(swipeBo, (level) => {
  const analysis = analyze(level);
  const { moves, deadEnds, states } = analysis;
  if (moves === null) return unwinnable(level);
  const among = `${count(deadEnds, "dead end")} among ${
    count(states, "state")
  }`;
  return 2 * deadEnds > states
    ? right(`It has ${among}, and it can be won.`, analysis)
    : wrong(`It has ${among}. Add a place that Bo cannot leave.`, analysis);
});

// Never End

export const openButTrapped = mapCheck(neverEnd, (level) => {
  const isOpen = (_: number, to: number): boolean => !level.is(to, "wall");
  if (stepsFrom(level, level.start, isOpen)[level.goal] === Infinity) {
    return wrong("Blocks wall the exit off: no empty cells lead to it.", level);
  }
  const solution = solve(level);
  const { moves } = solution;
  return moves === null
    ? right("The way is open, and yet there is no escape.", analyze(level))
    : wrong(`The player escapes in ${count(moves, "move")}:`, solution);
});

type Share = (side: number, density: number) => unknown;

const SAMPLES = 100;
/** Three standard deviations of the difference between two such samples. */
const TOLERANCE = 0.22;

export const escapeShare = answerCheck((theirs: Share) => {
  const [title, y] = ["Escapes, by the size of the map", "maps with an escape"];
  const rows: Record<string, unknown>[] = [];
  for (const side of [12, 25, 60]) {
    for (const density of range(0.2, 0.55, 0.05)) {
      const share = theirs(side, density);
      if (share === undefined && rows.length === 0) return NO_RETURN;
      const options = { family: "exits", rows: side, cols: side, density };
      const levels = maps(neverEnd, options, SAMPLES);
      const expected = mean(levels, (level) => solve(level).moves !== null);
      const error = typeof share === "number" ? share - expected : NaN;
      if (!(Math.abs(error) <= TOLERANCE)) {
        const [given, due] = [String(share), percent(expected)];
        return wrong(
          prose`At side ${side} and density ${density} you return ${given},
              but about ${due} of maps have an escape. Return a number
              from 0 to 1, for ${SAMPLES} maps of the \`exits\` family.`,
        );
      }
      rows.push({ density, [y]: share, side: `side ${side}` });
    }
  }
  return right(
    "Your shares, charted below, are near the true ones. On a larger map the " +
      "true collapse is sharper, but it hardly moves.",
    chart(rows, { title, x: "density", y, series: "side", percent: true }),
  );
});

// Curling

function judgeWays(level: Level, ways: string[]): Verdict {
  const plays = ways.map((way) => replay(level, way));
  for (const [i, { outcome, illegal }] of plays.entries()) {
    if (outcome === "unfinished") continue;
    const [way, nth] = [ways[i], (illegal?.index ?? 0) + 1];
    const reason = illegal
      ? prose`Throw ${nth} of ${way} cannot be made: ${illegal.reason}.`
      : prose`${way} wins, and a win is not a state to go on from.`;
    return wrong(reason, pathPicture(level, way));
  }
  if (plays[0].played === plays[1].played) {
    return wrong("The two move strings must differ.", level);
  }
  // The boards that they leave, and not their paths: neither is meant to win.
  const bare = { scene: true, path: false, layers: false };
  const boards = plays.map(({ played: moves }) => {
    const title = moves ? `After ${moves}` : "At the start";
    return picture(level, { ...bare, moves, title });
  });
  const [a, b] = plays.map(({ states }) => states.at(-1)!);
  if (a.cell !== b.cell) {
    return wrong("They end on different cells.", ...boards);
  }
  return String(a.broken) === String(b.broken)
    ? right("Both end on one cell, with the same blocks gone.", ...boards)
    : wrong("They end on one cell, but break different blocks.", ...boards);
}

export function twoWaysToOneState(
  { board, first, second }: Record<"board" | "first" | "second", string>,
): Promise<void> {
  return mapCheck(curling, (level) => judgeWays(level, [first, second]))(board);
}

const elevenThrows = definePuzzle({
  ...curling,
  rules(level) {
    const usual = rulesOf(curling, level);
    return { ...usual, start: { ...usual.start, throws: -1 } };
  },
});

export const oneThrowTooMany = mapCheck(curling, (level) => {
  const solution = solve(level);
  if (solution.moves !== null) {
    const throws = count(solution.moves, "throw");
    return wrong(`This board is won in ${throws}:`, solution);
  }
  const longer = solve(under(elevenThrows, level));
  if (longer.moves !== null) {
    return right("Ten throws do not win it, and eleven would:", longer);
  }
  const [reason] = analyze(level).reasons;
  return wrong(prose`Eleven throws do not win it either. ${reason}`, level);
});

// Dating

function withPeriod(level: Level, period: number): Level {
  return editLevel(level, { settings: { period } });
}

export const periodTwo = mapCheck(dating, (level) => {
  const [two, four] = [2, 4].map((period) => solve(withPeriod(level, period)));
  if (two.moves === null) return wrong("Period 2 does not win it.", two);
  if (four.moves !== null) return wrong("Period 4 wins it too:", four);
  return right(
    "With period 2, a player who steps off a stone can enter another at the " +
      "very next step. Period 4 needs floor to pace on between them.",
    two,
  );
}, { period: 2 });

export const greedyTrap = mapCheck(dating, (level) => {
  const reports = compare(withPeriod(level, 2), { searches: [astar, greedy] });
  const [best, hasty] = reports.map((report) => report.moves);
  if (best === null || hasty === null) {
    const reason = "The map must be one that both searches win with period 2.";
    return wrong(reason, reports);
  }
  const taken = count(hasty, "move");
  const moves = prose`Greedy takes ${taken}, and the fewest is ${best}.`;
  return hasty >= 1.5 * best
    ? right(moves, reports)
    : wrong(`${moves} Make the way that looks good wind more.`, reports);
}, { period: 2 });

/** From the smallest up, so that the first failure is easy to read. */
function datingMaps(sides: number[], periods: number[], each: number): Level[] {
  return sides.flatMap((side) =>
    periods.flatMap((period) => {
      const options = { rows: side, cols: side + 1, density: 0.45, period };
      return maps(dating, { ...options, seed: period }, each);
    })
  );
}

export const cellsAlone = answerCheck((theirs: (level: Level) => unknown) => {
  const levels = datingMaps(range(2, 7), range(2, 7), 12);
  for (const level of levels) {
    const [answer, solution] = [theirs(level), solve(level)];
    if (answer === undefined && level === levels[0]) return NO_RETURN;
    if (answer === solution.moves) continue;
    const given = Deno.inspect(answer);
    const due = String(solution.moves);
    const reason =
      prose`For this map you return ${given}, but the answer is ${due}:`;
    return wrong(reason, solution);
  }
  // No win cuts the search short, and each cell can be met in 99 phases.
  const room = parseLevel(dating, `Y${".".repeat(46)}##G`, { period: 99 });
  let steps = 0;
  const step: Level["step"] = (...move) => (steps++, room.step(...move));
  const get = (_: Level, key: string): unknown =>
    key === "step" ? step : Reflect.get(room, key);
  theirs(new Proxy(room, { get }));
  return steps > 100 * room.cells.length
    ? wrong(
      prose`The answers are right, but with period 99 it tries ${steps} steps on ${room.cells.length} cells. Keep one time for each cell, and no phase.`,
    )
    : right(`It agrees with the solver on ${levels.length} maps.`);
});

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

function judgeWayBack(level: Level): Verdict {
  const { path, costs } = solve(under(shortestWayBack, level), { path: true });
  if (!path || !costs) return unwinnable(level);
  const drawn = pathPicture(level, path);
  const saved = costs.moves - costs.weighted;
  if (saved > 0) {
    const steps = count(saved, "step");
    return right(`On this shortest path the way back saves ${steps}.`, drawn);
  }
  const advice = path.includes("X")
    ? "On this one it is as long as the way out. Let the blast open a short cut."
    : "This one does not use the mine.";
  return wrong(`On no shortest path is the way back shorter. ${advice}`, drawn);
}

export const shorterWayBack = (
  map: string,
  ends?: LevelSettings,
): Promise<void> => mapCheck(mineLabyrinth, judgeWayBack, ends)(map);

export const furthestShelter = answerCheck((distance: number) => {
  if (!Number.isInteger(distance)) return wrong("Answer with a whole number.");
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

// State counts

export const evenPeriodShare = answerCheck((guess: number) => {
  if (typeof guess !== "number" || !(guess >= 0 && guess <= 1)) {
    return wrong("Give a number from 0 to 1.");
  }
  const options = { rows: 32, cols: 32, density: 0.2, period: 4 };
  const analyses = maps(dating, options, 10).map((level) => analyze(level));
  const share = mean(analyses, (a) => a.states / a.upperBound);
  const truth = prose`It is ${percent(share)}: a floor cell is met in half of
    the phases, and a stone in one at most.`;
  if (Math.abs(guess - share) <= 0.05) return right(truth);
  if (guess < share) {
    return wrong("Too low. Most cells are floor, and in reach.");
  }
  return wrong(
    guess > 0.55
      ? "Too high. At which times can the player stand on a given cell?"
      : "Close, but a fifth of the cells are stones. In how many phases is one met?",
  );
});

export const harshestPuzzle = answerCheck((name: string) => {
  const guess = findPuzzle(String(name));
  if (!guess) {
    return wrong(`Name one of ${puzzles.map((p) => p.name).join(", ")}.`);
  }
  const options = { rows: 12, cols: 12, density: 0.2, solvable: true };
  const shares = new Map(puzzles.map((puzzle) => {
    const analyses = maps(puzzle, options, 20).map((level) => analyze(level));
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
  const { format } = theirs;
  const ours = definePuzzle({ name: "model", moves: "UDLR", format, rules });
  const model = parseLevel(ours, rows);
  const ways = new Map([["start", ""]]);
  for (const way of ways.values().take(MOST_ROVER_STATES)) {
    for (const moves of [..."UDLR"].map((letter) => way + letter)) {
      const plays = [level, model].map((one) => replay(one, moves));
      const [got, due] = plays.map((play) => endOf(level, play));
      if (got !== due) {
        return wrong(
          prose`On this map, ${moves} should end ${due}, but with your rules it ends ${got}.`,
          pathPicture(level, moves),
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
  const agrees = "Every drive on this map ends as it should";
  if (states <= needed) {
    return right(`${agrees}. It has ${count(states, "state")}.`, level);
  }
  const reason =
    prose`${agrees}, but it has ${states} states where ${needed} would do.
    Does your state remember something that cannot matter, such as an order?`;
  return wrong(reason, level);
}

export const sand = answerCheck((theirs: Puzzle) =>
  Object.hasOwn(theirs.format.legend, "~")
    ? agreement(theirs, ["S~.~+~", "~~+#~G"], false)
    : unanswered("Name `~` in the legend")
);

export const oneUseChargers = answerCheck((theirs: Puzzle) =>
  agreement(theirs, ["+.S.+....G"], true)
);

// Comparing searches

type Guide = (level: Level) => Heuristic | undefined;

function searchMaps(): Level[] {
  return datingMaps([3, 6, 12, 16], range(2, 5), 5);
}

export const betterHeuristic = answerCheck((guide: Guide) => {
  const levels = searchMaps();
  let [usual, theirs] = [0, 0];
  for (const level of levels) {
    const heuristic = guide(level);
    if (heuristic === undefined) {
      if (level === levels[0]) return NO_RETURN;
      return wrong("For this map you return nothing.", level);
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

export const depthFirst = answerCheck((search: SearchFunction) => {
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
