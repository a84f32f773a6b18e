import { count } from "../../solvers/engine/text.ts";
import { Checker } from "../../solvers/format/check.ts";
import { headline } from "../../solvers/format/problems.ts";
import { at, FAILED, type Invocation, type Usage } from "../command.ts";
import { sourcesOf } from "../input.ts";
import { print, printAside } from "../output.ts";
import { streams } from "../runtime/streams.ts";

export const usage: Usage = {
  flags: { "--json": "print one JSON object for each file" },
  ignoresRules: true,
};

const MOST_LISTED = 100;

export async function run(invocation: Invocation): Promise<void> {
  for await (const { name, file, chunks } of sourcesOf(invocation)) {
    const checker = new Checker(invocation.puzzle, MOST_LISTED);
    for (const chunk of chunks) {
      at(name, () => checker.push(chunk));
      if (checker.done) break;
    }
    at(name, () => checker.end());
    const { violations, capped } = checker;
    const valid = violations.length === 0;
    const prefix = file ? `${name}: ` : "";
    if (!valid) streams.setStatus(FAILED);
    if (invocation.flags.has("json")) {
      const listed = violations.map(({ caseNumber, line, column, reason }) => (
        { case: caseNumber, line, column, reason }
      ));
      print(`${JSON.stringify({ file, valid, violations: listed, capped })}\n`);
    } else if (valid) {
      print(`${prefix}ok: a valid ${invocation.puzzle.name} file\n`);
    } else listViolations(checker, prefix);
  }
}

function listViolations({ violations, capped }: Checker, prefix: string): void {
  for (const problem of violations) print(`${prefix}${headline(problem)}\n`);
  const total = count(violations.length, "violation");
  const summary = capped
    ? `more than ${total}: only the first ${MOST_LISTED} are listed, and the rest of the file is not checked`
    : total;
  printAside(`${prefix}${summary}\n`);
}
