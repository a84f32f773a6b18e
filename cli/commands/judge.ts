// `judge` prints a row for each program as it finishes, and then a summary.
import { aligned, widthOf, wrap } from "../../render/wrap.ts";
import type { MisreadingText } from "../../solvers/diagnose/catalogue.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import { packageLimits } from "../../solvers/diagnose/test_files.ts";
import { count, groupBy, printable } from "../../solvers/engine/text.ts";
import { type Invocation, type Usage, UsageError } from "../command.ts";
import { gradeAll, type Row, VERDICTS } from "../judge/grade.ts";
import { type NamedTest, ownTests, packageTests } from "../judge/tests.ts";
import { print, printAside, showProgress, tell } from "../output.ts";
import type { BuildSite } from "../programs/build.ts";
import { megabytesText, wrapNote } from "../programs/hints.ts";
import { LANGUAGE_NAMES } from "../programs/languages.ts";
import { whyUnmeasured } from "../programs/monitor.ts";
import { Sandbox } from "../programs/sandbox.ts";
import { submissionsAt } from "../programs/submissions.ts";
import { givenLimits } from "../programs/trials.ts";
import { withTemporaryFolder } from "../runtime/files.ts";
import { permit } from "../runtime/system.ts";

export const usage: Usage = {
  flags: {
    "--tests FOLDER": "use these .in and .ans files, or in/ and out/ folders",
    "--seed N": "the seed (default 1)",
    "--time-limit SECONDS": "for one test (default the package's)",
    "--memory-limit MB": "for one test (default 256)",
    "--json": "print one JSON object for each program",
    "--trust": "use no sandbox: programs get your own rights",
  },
  guesses: () => ({ tests: ["input"], "time-limit": ["timeout", "time"] }),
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

async function siteAt(folder: string, given: Invocation): Promise<BuildSite> {
  if (given.flags.has("trust")) return { folder, isTrusted: true };
  const hidden = [...given.operands, ...given.lists.get("tests") ?? []];
  const sandbox = await Sandbox.find(folder, hidden);
  if (sandbox instanceof Sandbox) return { folder, sandbox };
  throw new UsageError(
    `judge runs programs in a sandbox, and there is none. To get one, ${sandbox}. ` +
      "For code that you trust with your files and your network, add --trust",
  );
}

export async function run(invocation: Invocation): Promise<void> {
  const { puzzle, maxStates, operands, flags } = invocation;
  if (operands.length === 0) {
    throw new UsageError(
      `name the solutions, as in: judge ${puzzle.name} students/`,
    );
  }
  const seed = flags.wholeNumber("seed", 0) ?? 1;
  const [given, usual] = [givenLimits(invocation), packageLimits(puzzle)];
  const { seconds = usual.seconds, megabytes = usual.megabytes } = given;
  permit("building programs", usage.permissions!);
  const submissions = submissionsAt(operands);
  const own = flags.has("tests") && ownTests(invocation, flags.get("tests")!);
  await withTemporaryFolder(async (folder) => {
    const site = await siteAt(folder, invocation);
    const why = await whyUnmeasured();
    if (why) tell("warning", `memory cannot be measured ${why}`);
    showProgress("making the tests");
    const pool = new MapPool(puzzle, seed);
    const tests = own || packageTests(pool, maxStates);
    printAside(
      `Judging ${count(submissions.length, "program")} on ` +
        `${count(tests.length, "test")}, with ${seconds} s and ` +
        `${megabytes} MB for each.\n`,
    );
    const names = submissions.map(({ name }) => name);
    const table = !flags.has("json") && new Table(names, tests);
    if (table) print(`${table.heading}\n`);
    const limits = { seconds, megabytes };
    const contest = { ...site, tests, limits, maxStates, pool };
    let done = 0;
    const rows = await gradeAll(submissions, contest, (row) => {
      print(`${table ? table.row(row) : toJson(row)}\n`);
      showProgress(`${++done} of ${submissions.length} judged`);
    });
    showProgress("");
    if (table) print(`\n${summaryOf(rows)}\n`);
  });
}

/** The first sentence of the diagnosis, or else whatever else is known. */
function remark({ diagnosis, detail }: Row): string {
  const said = diagnosis?.sentence?.replace(/^Your program /, "");
  if (said) return said.split(". ")[0];
  return detail ?? (diagnosis ? "no known misreading fits" : "");
}

function placeOf(test: string, number: number | undefined): string {
  return test + (number ? `, case ${number}` : "");
}

/** A table whose columns are sized before any row is known. */
export class Table {
  readonly heading: string;
  private readonly widths: readonly number[];

  constructor(programs: readonly string[], tests: readonly NamedTest[]) {
    // By heading, what each column must have room for.
    const columns = {
      program: programs,
      verdict: [],
      time: ["10.00 s"],
      memory: ["100 MB"],
      "first failure": tests.map((one) => placeOf(one.name, one.levels.length)),
      diagnosis: [],
    };
    this.widths = Object.entries(columns).map((column) =>
      Math.max(...column.flat().map(printable).map(widthOf))
    );
    this.heading = this.line(Object.keys(columns));
  }

  /** The program's line, with its hints in full below. */
  row(row: Row): string {
    const { program, verdict, seconds, megabytes, test = "", hints } = row;
    const line = this.line([
      program,
      verdict,
      seconds === undefined ? "" : `${seconds.toFixed(2)} s`,
      megabytes === undefined ? "" : megabytesText(megabytes),
      placeOf(test, row.case),
      remark(row),
    ]);
    return [line, ...hints.map((hint) => wrapNote(hint, 2))].join("\n");
  }

  private line(cells: readonly string[]): string {
    // The time and the memory.
    const isFigure = (i: number): boolean => i === 2 || i === 3;
    return aligned(cells.map(printable), this.widths, isFigure);
  }
}

/** Misreadings that no map told apart are one to a teacher, so they count as one. */
function misreadingsOf({ diagnosis }: Row): readonly MisreadingText[] {
  const { fit, misreadings = [] } = diagnosis ?? {};
  if (fit === "partly") return [];
  if (fit !== "several") return misreadings;
  const all = (part: keyof MisreadingText, between: string): string =>
    [...new Set(misreadings.map((one) => one[part]))].join(between);
  return [{
    name: all("name", " or "),
    belief: all("belief", "; or else as if "),
    truth: all("truth", " "),
  }];
}

function sharedMisreadings(rows: readonly Row[]): string[] {
  const held = rows.flatMap((row) =>
    misreadingsOf(row).map((one) => ({ ...one, program: row.program }))
  );
  const groups = [...groupBy(held, ({ name }) => name).values()];
  return groups.sort((a, b) => b.length - a.length).map((group) => {
    const [{ belief, truth }] = group;
    const act = group.length === 1 ? "acts" : "act";
    return [
      wrap(`${count(group.length, "program")} ${act} as if ${belief}.`),
      wrap(`The rule: ${truth}`, 2),
      wrap(group.map(({ program }) => printable(program)).join(", "), 2),
    ].join("\n");
  });
}

/** The tally, and the misreadings, commonest first. */
export function summaryOf(rows: readonly Row[]): string {
  const tally = VERDICTS.flatMap((verdict) => {
    const { length } = rows.filter((row) => row.verdict === verdict);
    return length > 0 ? `${length} ${verdict}` : [];
  });
  const total = `${count(rows.length, "program")}: ${tally.join(", ")}.`;
  return [total, ...sharedMisreadings(rows)].join("\n\n");
}

function toJson(row: Row): string {
  const { program, verdict, seconds, megabytes, test, diagnosis, hints } = row;
  const rounded = (figure?: number): number | null =>
    figure === undefined ? null : +figure.toFixed(3);
  return JSON.stringify({
    program,
    verdict,
    seconds: rounded(seconds),
    megabytes: rounded(megabytes),
    test: test ?? null,
    case: row.case ?? null,
    diagnosis: diagnosis?.sentence ?? null,
    misreadings: misreadingsOf(row).map(({ name }) => name),
    detail: [row.detail, hints.map((hint) => hint.replace(/^- /, "")).join(" ")]
      .filter(Boolean).join(". ") || null,
  });
}
