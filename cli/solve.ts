import type { CaseReader } from "../solvers/core/input/case_reader.ts";
import type { Level } from "../solvers/core/level.ts";
import { solve } from "../solvers/core/search.ts";
import { type Invocation, SUCCESS } from "./command.ts";
import { fedReader } from "./input.ts";
import { print } from "./output.ts";

type Request = Pick<Invocation, "puzzle" | "switches" | "rules">;

/** Answers are written in batches of about this many characters. */
const BATCH = 1 << 14;

export async function run(request: Request): Promise<number> {
  const lineFor = answerer(request);
  const typed = Deno.stdin.isTerminal();
  for await (const reader of fedReader(request.puzzle)) {
    answerArrived(reader, lineFor);
    if (typed && reader.finished) break;
  }
  return SUCCESS;
}

function answerer(
  { puzzle, switches, rules }: Request,
): (level: Level) => string {
  const json = switches.has("json");
  const options = { ...rules, path: json || switches.has("path") };
  let number = 0;
  return (level) => {
    const { moves, path } = solve(level, options);
    if (json) {
      const letters = moves === null ? null : `"${path}"`;
      return `{"case":${++number},"moves":${moves},"path":${letters}}\n`;
    }
    if (moves === null) return `${puzzle.noSolution}\n`;
    return path ? `${moves} ${path}\n` : `${moves}\n`;
  };
}

function answerArrived(
  reader: CaseReader,
  lineFor: (level: Level) => string,
): void {
  let batch = "";
  try {
    for (let level; (level = reader.next());) {
      batch += lineFor(level);
      if (batch.length < BATCH) continue;
      print(batch);
      batch = "";
    }
  } finally {
    // The answers before a bad case still go out.
    if (batch) print(batch);
  }
}
