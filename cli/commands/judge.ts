import { testOf } from "../../solvers/diagnose/answer_key.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import {
  contestFiles,
  packageLimits,
} from "../../solvers/diagnose/test_files.ts";
import { count } from "../../solvers/engine/text.ts";
import { wholeNumber } from "../arguments.ts";
import {
  type Invocation,
  SEED,
  SUCCESS,
  type Usage,
  UsageError,
} from "../command.ts";
import { gradeAll } from "../judge/grade.ts";
import { summaryOf, Table, toJson } from "../judge/table.ts";
import { ownTests } from "../judge/tests.ts";
import { print, printAside, showProgress, tell } from "../output.ts";
import type { Machine } from "../programs/build.ts";
import { LANGUAGE_NAMES } from "../programs/languages.ts";
import { givenLimits, limitFlags } from "../programs/limits.ts";
import { Monitor } from "../programs/monitor.ts";
import { Sandbox } from "../programs/sandbox.ts";
import { submissionsAt } from "../programs/submissions.ts";
import { withTemporaryFolder } from "../runtime/files.ts";
import { permit } from "../runtime/permissions.ts";

export const usage: Usage = {
  flags: [
    {
      name: "tests",
      value: "FOLDER",
      help: "use these .in and .ans files, or in/ and out/ folders",
      guesses: () => ["input"],
    },
    SEED,
    ...limitFlags(
      "for one test (default the package's)",
      "for one test (default 256)",
    ),
    { name: "json", help: "print one JSON object for each program" },
    { name: "trust", help: "use no sandbox: programs get your own rights" },
  ],
  operands: "FILES_OR_FOLDER…",
  permissions: ["read", "write", "run"],
  notes: [
    `Each program, in ${LANGUAGE_NAMES}, is built and run on the tests ` +
    'that "export" writes for the same seed. A folder that holds one program ' +
    "in several files is one submission. Whitespace is forgiven.",
    "Builds and runs happen in a sandbox: bubblewrap on Linux, and " +
    "sandbox-exec on macOS, where it is untested.",
  ],
};

async function machineFor(
  { operands, lists, switches }: Invocation,
  folder: string,
): Promise<Machine> {
  const isTrusted = switches.has("trust");
  const sandbox = isTrusted
    ? undefined
    : await Sandbox.find(folder, [...operands, ...lists.get("tests") ?? []]);
  if (typeof sandbox === "string") {
    throw new UsageError(
      `judge runs programs in a sandbox, and there is none. To get one, ${sandbox}. ` +
        "For code that you trust with your files and your network, add --trust",
    );
  }
  const monitor = await Monitor.find();
  if (monitor.whyUnmeasured) {
    tell("warning", `memory cannot be measured ${monitor.whyUnmeasured}`);
  }
  return { monitor, sandbox, isTrusted };
}

export async function run(invocation: Invocation): Promise<number> {
  const { puzzle, maxStates, operands, switches, values } = invocation;
  if (operands.length === 0) {
    throw new UsageError(
      `name the solutions, as in: judge ${puzzle.name} students/`,
    );
  }
  const seed = wholeNumber(invocation, "seed", 0) ?? 1;
  const [given, usual] = [givenLimits(invocation), packageLimits(puzzle)];
  const { seconds = usual.seconds, megabytes = usual.megabytes } = given;
  for (const name of usage.permissions!) permit("building programs", name);
  const submissions = submissionsAt(operands);
  const own = values.has("tests") && ownTests(invocation, values.get("tests")!);
  await withTemporaryFolder(async (folder) => {
    const machine = await machineFor(invocation, folder);
    showProgress("making the tests");
    const pool = new MapPool(puzzle, seed);
    const tests = own ||
      contestFiles(pool).map(({ name, levels }) => ({
        name,
        ...testOf(levels, "full", maxStates),
      }));
    printAside(
      `Judging ${count(submissions.length, "program")} on ` +
        `${
          count(tests.length, "test")
        }, with ${seconds} s and ${megabytes} MB ` +
        "for each.\n",
    );
    const table = switches.has("json")
      ? undefined
      : new Table(submissions.map(({ name }) => name), tests);
    if (table) print(`${table.heading}\n`);
    const limits = { seconds, megabytes };
    const contest = { tests, limits, maxStates, pool, machine, folder };
    let done = 0;
    const rows = await gradeAll(submissions, contest, (row) => {
      print(`${table ? table.row(row) : toJson(row)}\n`);
      showProgress(`${++done} of ${submissions.length} judged`);
    });
    showProgress("");
    if (table) print(`\n${summaryOf(rows)}\n`);
  });
  return SUCCESS;
}
