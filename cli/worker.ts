// A worker thread. It loads the puzzle as the main thread did, and does the command's
// job on each case that it can claim. It prints nothing itself.
import { workerData } from "node:worker_threads";
import { withOptions } from "../solvers/engine/define.ts";
import { GridLevel } from "../solvers/engine/level.ts";
// The five's explanations are part of an analysis.
import "../solvers/mod.ts";
import { GivenFlags, type Invocation, PlacedError } from "./command.ts";
import { describeFailure } from "./failure.ts";
import { labelOf } from "./input.ts";
import { puzzleNamed } from "./main.ts";
import { claimTicket } from "./threads.ts";

async function serve(): Promise<void> {
  const { invocation, next, port } = workerData;
  const { command, puzzleWord, rules }: Invocation = invocation;
  const { jobFor } = command === "solve"
    ? await import("./commands/solve.ts")
    : await import("./commands/analyze.ts");
  const source = await puzzleNamed(puzzleWord, command);
  const puzzle = withOptions(source.puzzle, rules);
  const module = source.module && puzzleWord;
  const flags = new GivenFlags(invocation.flags);
  const job = jobFor({ ...invocation, puzzle, flags });
  port.on("message", ({ ticket, found, bytes }: typeof workerData) => {
    if (!claimTicket(next, ticket)) return;
    const reply = (news: object): void => port.postMessage({ ticket, ...news });
    try {
      const cells = new Uint8Array(bytes);
      const level = new GridLevel({ ...found.level, cells, puzzle });
      const onProgress = (status?: string): unknown =>
        status && reply({ status });
      reply({ result: job({ ...found, level }, onProgress) });
    } catch (cause) {
      // An error's class is lost between threads, so it is put into words here.
      const error = new PlacedError(labelOf(found), { cause });
      reply({ error: describeFailure(error, [], module) });
    }
  });
}

serve();
