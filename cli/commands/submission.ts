import { grouped } from "../../solvers/engine/text.ts";
import { fits, judgeScript } from "../bundle/scripts.ts";
import type { Invocation, Usage } from "../command.ts";
import { print, tell } from "../output.ts";

export const usage: Usage = {
  flags: {},
  operands: "> solution.js",
  mostOperands: 0,
  permissions: ["run"],
  notes: [
    "The script reads stdin under Node 12 or later, and needs no other file. " +
    "The rule options that you give are built into it.",
  ],
};

export async function run(invocation: Invocation): Promise<void> {
  const script = await judgeScript(invocation, "solver");
  print(script);
  if (!fits(script)) {
    tell(
      "warning",
      `the script has ${grouped(script.length)} bytes, and many judges take ` +
        "only 64 KB; import less into the puzzle's module",
    );
  }
}
