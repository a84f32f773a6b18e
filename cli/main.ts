// deno.json maps "mod.ts" here, so `deno run mod.ts` starts without loading the
// library. Any other spelling of that path starts in mod.ts, which calls `main`.
import { SUCCESS, UNUSABLE } from "./command.ts";
import { answerJudge, importSolver } from "./judge_call.ts";
import { colourLabels, tell } from "./output.ts";
import { streams } from "./runtime/streams.ts";

async function statusOf(args: readonly string[]): Promise<number> {
  const solver = args.length === 1 && !streams.isTerminal("stdin") &&
    await importSolver(args[0]);
  if (!solver) {
    await colourLabels();
    return (await import("./dispatch.ts")).dispatch(args);
  }
  const unfinished = answerJudge(solver);
  if (unfinished) {
    await colourLabels();
    await (await import("./solve.ts")).finishCall(unfinished);
  }
  return SUCCESS;
}

/** Runs the command line and exits. */
export async function main(args: readonly string[]): Promise<never> {
  let status = UNUSABLE;
  try {
    status = await statusOf(args);
  } catch (error) {
    tell("error", (await import("./failure.ts")).describeFailure(error));
  }
  // A read of stdin may still be waiting.
  return streams.exit(status);
}

if (import.meta.main) main(Deno.args);
