import { assert, assertEquals, assertMatch } from "@std/assert";
import {
  curling,
  dating,
  type Level,
  mineLabyrinth,
  neverEnd,
  parseCases,
  parseLevel,
  solve,
  type State,
  swipeBo,
} from "fewest";
import { analyze } from "fewest/analysis";
import { generate } from "fewest/testing";
import { costsToWin } from "../../solvers/engine/table.ts";
import { StateGraph } from "../../solvers/analysis/graph.ts";
import { type Cost, plus, solutionOf } from "../../solvers/engine/cost.ts";
import { Random } from "../../solvers/engine/random.ts";
import { WIN } from "../../solvers/engine/search.ts";
import { levelData, levelFrom } from "../../solvers/format/level_data.ts";
import { Game } from "../../web/game/model/game.ts";
import type { JobName } from "../../web/game/solver/jobs.ts";
import {
  type Known,
  Solver,
  type Thread,
} from "../../web/game/solver/solver.ts";
import { server, type SolverRequest } from "../../web/game/solver/worker.ts";
import pushingBoxes from "../../examples/pushing_boxes.ts";
import rescue from "../../examples/rescue.ts";
import rushHour from "../../examples/rush_hour.ts";

/** A worker that runs in this thread. */
function threadFor({ puzzle }: Level, maxStates?: number): Thread {
  const hear = server(
    puzzle,
    (data) => thread.onmessage?.({ data: structuredClone(data) } as never),
    maxStates,
  );
  const thread: Thread = {
    postMessage: (request) => queueMicrotask(() => hear(request)),
    terminate() {},
    onmessage: null,
    onerror: null,
  };
  return thread;
}

function ask<Job extends JobName>(
  job: Job,
  level: Level,
  {
    played = "",
    maxStates = undefined as number | undefined,
    spawn = () => threadFor(level, maxStates),
  } = {},
): Promise<Known<Job>> {
  return new Promise((resolve) => {
    const question = { job, level: levelData(level), played, seconds: 600 };
    const solver = new Solver(spawn, () => {
      if (solver.known.done) resolve(solver.ask(question));
    });
    solver.ask(question);
  });
}

const LEVELS = [
  swipeBo,
  neverEnd,
  curling,
  dating,
  mineLabyrinth,
  rescue,
  pushingBoxes,
]
  .flatMap((puzzle) =>
    [1, 2, 3, 4].map((seed) => generate(puzzle, { rows: 6, cols: 6, seed }))
  );

Deno.test("help agrees with the whole graph on random attempts", async () => {
  const random = new Random(1);
  const seen = new Set<string>();
  for (const level of LEVELS) {
    const game = new Game(level);
    for (let i = 0; i < 14 && !game.stuck && !game.won; i++) {
      game.play(random.pick(game.space.moves(game.present.state)).letter);
    }
    const graph = new StateGraph(game.space).growAll();
    const lefts = costsToWin(graph);
    const left = (state: State) =>
      graph.nodeOf(state) === WIN ? 0 : lefts[graph.nodeOf(state)];
    const firstAbove = (limit: Cost) => {
      const at = game.turns.slice(1).findIndex((t) =>
        plus(t.spent, left(t.state)) > limit
      );
      return at < 0 || graph.best === null ? undefined : at;
    };
    const { played } = game;
    const { wasted, fatal } = await ask("mistake", level, { played });
    assertEquals([wasted, fatal], [
      firstAbove(graph.best!),
      firstAbove(Number.MAX_VALUE),
    ]);
    seen.add(`${wasted !== undefined} ${fatal !== undefined}`);

    const prospect = await ask("prospect", level, { played });
    assertEquals(
      prospect.total ?? Infinity,
      plus(game.present.spent, left(game.present.state)),
    );
    assertEquals(
      new Game(level, `${played} ${prospect.path}`).won,
      prospect.total !== null,
    );
  }
  assertEquals(seen.size, 3);
});

Deno.test("the editor's figures are those of analyze", async () => {
  for (const level of LEVELS) {
    const { moves, shortestPaths, deadEnds, reasons } = analyze(level);
    const known = await ask("figures", level);
    assertEquals(solutionOf(level.puzzle, known.fewest!).moves, moves);
    if (moves === null) assertEquals(known.reasons, reasons);
    else assertEquals([known.paths, known.deadEnds], [shortestPaths, deadEnds]);
  }
});

Deno.test("advice marks useless pieces, and ranks the changes", async () => {
  const level = parseLevel(swipeBo, [
    "######",
    "#S..E#",
    "#....#",
    "#.#..#",
    "######",
  ]);
  const { useless, suggestions } = await ask("advice", level);
  assert(useless!.flat().includes(3 * 6 + 2));
  const lengths = suggestions!.map(({ draft }) =>
    solve(levelFrom(swipeBo, draft)).moves!
  );
  assert(lengths.length > 0);
  assertEquals(suggestions!.map(({ gain }) => gain + 1), lengths);
  assertEquals(lengths, lengths.toSorted((a, b) => b - a));
});

Deno.test("advice counts what it could not judge", async () => {
  const [level] = parseCases(rushHour, "BBx........CAA...C.....x............");
  const known = await ask("advice", level, { maxStates: 8 });
  assert(known.unsurePieces! > 0 && known.unsureChanges! > 0);
  const full = await ask("advice", level);
  assertEquals([full.unsurePieces, full.unsureChanges], [0, 0]);
});

Deno.test("a search past its budget is said plainly", async () => {
  const level = parseLevel(dating, "Y.......G", { period: 9 });
  const known = await ask("figures", level, { maxStates: 5 });
  assertEquals(known.fewest, 8);
  assertMatch(known.failure!, /gave up: .* more than 5 .* --max-states/);
  const { data } = await ask("playback", level, { maxStates: 5 });
  // A player has no flag to raise.
  assertMatch(data!.notes.join(), /the first \d states.* picture's budget\.$/);
});

Deno.test("a worker that stays on stale work is replaced", async () => {
  const level = parseLevel(swipeBo, "SK.E");
  let terminated = false;
  const stuck: Thread = {
    ...threadFor(level),
    terminate: () => terminated = true,
    postMessage: ({ id }: SolverRequest) =>
      id === 1 && stuck.onmessage!({ data: { id } } as never),
  };
  const threads = [stuck, threadFor(level)];
  const question = { job: "par", level: levelData(level) } as const;
  const { fewest } = await new Promise<Known<"par">>((resolve) => {
    const solver = new Solver(() => threads.shift()!, () => {
      if (solver.known.done) resolve(solver.ask(question));
    });
    solver.ask({ ...question, job: "figures" });
    solver.ask(question);
  });
  assertEquals([fewest, terminated], [1, true]);
});

Deno.test("a search that outlasts its time loses its worker, until it is asked for", async () => {
  const level = parseLevel(swipeBo, "SK.E");
  let ended = 0;
  const slow: Thread = {
    ...threadFor(level),
    terminate: () => ended++,
    postMessage: ({ id }) =>
      queueMicrotask(() => slow.onmessage!({ data: { id } } as never)),
  };
  const threads = [slow, slow, threadFor(level)];
  let hear = () => {};
  const solver = new Solver(
    () => threads.shift()!,
    () => solver.known.done && hear(),
  );
  const finished = () => new Promise<void>((resolve) => hear = resolve);
  const question = { job: "par", level: levelData(level), seconds: 0 } as const;
  solver.ask(question);
  await finished();
  assertEquals([solver.ask(question).isHard, ended], [true, 1]);
  solver.searchLonger();
  await new Promise((resolve) => setTimeout(resolve, 40));
  assertEquals([solver.known.done, ended], [false, 1]);
  solver.stop();
  assertEquals([solver.known.isHard, ended], [true, 2]);
  solver.searchLonger();
  await finished();
  assertEquals([solver.ask(question).fewest, solver.known.isHard], [1, false]);
});

Deno.test("a worker that cannot start is reported", async () => {
  const { failure } = await ask("par", parseLevel(swipeBo, "SE"), {
    spawn() {
      throw new Error("workers are blocked");
    },
  });
  assertEquals(failure, "The solver cannot run: workers are blocked.");
});
