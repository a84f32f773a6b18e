import { dirname, extname } from "node:path";
import { count, quote } from "../../solvers/engine/text.ts";
import {
  FAILED,
  type Invocation,
  UNUSABLE,
  type Usage,
  UsageError,
} from "../command.ts";
import { print, printAside, showProgress, tell } from "../output.ts";
import { build, commandProgram } from "../programs/build.ts";
import { isSource, LANGUAGE_NAMES } from "../programs/languages.ts";
import { Sandbox } from "../programs/sandbox.ts";
import { submissionAt } from "../programs/submissions.ts";
import { kindOf, withTemporaryFolder } from "../runtime/files.ts";
import { streams } from "../runtime/streams.ts";
import { permit, system } from "../runtime/system.ts";
import { Hunt, USUAL } from "../stress/hunt.ts";
import { reportOf, toJson } from "../stress/report.ts";

export const usage: Usage = {
  flags: {
    "--seed N": "the seed (default 1)",
    "--time SECONDS":
      `how long Fewest looks for a fault (default ${USUAL.time}); the next two are about one run of your program`,
    "--timeout SECONDS":
      `when one run is stopped as stuck (default ${USUAL.timeout}, or twice --time-limit)`,
    "--input FILE": { help: "try only this file; - is stdin", repeats: true },
    "--size N|RxC":
      "only maps up to N × N, or of exactly R × C; in generate, N is exact",
    "--family NAME": "only this kind of map",
    "--no-shrink": "print the failing file as it was found",
    "--tokens": "forgive whitespace",
    "--time-limit SECONDS":
      "the judge's limit: a right program fails if one costly file takes longer",
    "--memory-limit MB": "fail if a costly file takes more",
    "--json": "print one JSON object in place of the file",
  },
  guesses: () => ({ input: ["tests"] }),
  operands: "SOURCE | -- COMMAND ARGS…",
  permissions: ["run"],
  takesProgram: true,
  notes: [
    `SOURCE is a file in ${LANGUAGE_NAMES}, or a folder that holds one program. ` +
    "It is built as a judge would build it, for which Deno also needs " +
    "--allow-read and --allow-write, and it runs in a sandbox if there is one. " +
    "A command after -- runs as it is, with your own rights.",
  ],
};

const LONGEST_FILE_SHOWN = 4000;

/** On a terminal, a long file would only scroll the report away. */
function printFile(input: Uint8Array): void {
  if (streams.isTerminal("stdout") && input.length > LONGEST_FILE_SHOWN) {
    printAside('\nThe failing file is long; add "> failing.in" to save it.\n');
    return;
  }
  printAside("\nThe failing file, on stdout:\n");
  print(input);
}

export async function run(invocation: Invocation): Promise<void> {
  const hunt = new Hunt(invocation);
  checkProgram(invocation);
  await hunt.readOwnFiles();
  const { operands: [source], program, flags } = invocation;
  if (source === undefined) await hunt.examine(commandProgram(program));
  else await examineSource(hunt, source);
  showProgress("");
  const { fault, failure, unbuilt } = hunt;
  if (fault) streams.setStatus(unbuilt ? UNUSABLE : FAILED);
  printAside(`${(await reportOf(hunt)).join("\n\n")}\n`);
  if (flags.has("json")) print(`${toJson(hunt)}\n`);
  else if (failure) printFile(failure.input);
}

function mayBeFolder(path: string): boolean {
  return system.permits("read", path)
    ? kindOf(path) === "folder"
    : !extname(path);
}

/** Refuses a command line that does not name exactly one program. */
function checkProgram({ puzzle, operands, program }: Invocation): void {
  const [source, second] = operands;
  if (source === undefined) {
    if (program[0]) return warnOfGlob(program, puzzle.name);
    throw new UsageError(
      `name your program, as in "stress ${puzzle.name} sol.cpp" or ` +
        `"stress ${puzzle.name} -- ./a.out"`,
    );
  }
  if (!isSource(source) && !mayBeFolder(source)) {
    throw new UsageError(
      `${quote(source)} is not a source file in ${LANGUAGE_NAMES}; put "--" ` +
        "before a command, and --input before an input file",
    );
  }
  if (second === undefined && program.length === 0) return;
  const extra = quote(second ?? program[0]);
  throw new UsageError(
    isSource(second ?? "")
      ? `stress tests one program; "judge ${puzzle.name} FILES…" grades many`
      : `unexpected argument ${extra} after the source file`,
  );
}

/** A shell turns `students/*` into one program, with the others as its arguments. */
function warnOfGlob(words: readonly string[], puzzle: string): void {
  const alike = (first: string, other: string): boolean =>
    dirname(first) === dirname(other) &&
    (dirname(first) !== "." && !/\.(txt|in|json)$/.test(other) ||
      isSource(first) && isSource(other) ||
      first.startsWith("./") && other.startsWith("./") &&
        extname(first) === extname(other));
  const at = words.findIndex((word, i) =>
    i + 1 < words.length && (i === 0 || isSource(word)) &&
    words.slice(i + 1).every((other) => alike(word, other))
  );
  if (at < 0) return;
  tell(
    "warning",
    `only ${quote(words[at])} is tested, with ` +
      `${count(words.length - at - 1, "other file")} as its arguments. To ` +
      `test many programs, use "judge ${puzzle} FOLDER".`,
  );
}

/** Builds the source, in a sandbox if there is one, and examines what comes of it. */
function examineSource(hunt: Hunt, source: string): Promise<void> {
  permit(`building ${quote(source)}`, ["read", "write", "run"]);
  const submission = submissionAt(source);
  return withTemporaryFolder(async (folder) => {
    const found = await Sandbox.find(folder, [source]);
    const sandbox = found instanceof Sandbox ? found : undefined;
    const risk = "the program runs with your own rights";
    if (!sandbox) tell("warning", `${risk}. For a sandbox, ${found}`);
    showProgress(`building ${quote(source)}`);
    const { megabytes } = hunt.limits;
    await hunt.examine(await build(submission, { folder, sandbox }, megabytes));
  });
}
