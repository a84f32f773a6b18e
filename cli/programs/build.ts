// Turns a submission, or a user's command, into something that can be run on an input.
import { Buffer } from "node:buffer";
import { join, relative, sep } from "node:path";
import { quote } from "../../solvers/engine/text.ts";
import { UsageError } from "../command.ts";
import { runProgram, SpawnError } from "../runtime/child.ts";
import { readFile, writeFile } from "../runtime/files.ts";
import { buildHints, clipped, firstFew, hintsInErrors } from "./hints.ts";
import type { Project } from "./languages.ts";
import type { MeasuredRun, Monitor, RunLimits } from "./monitor.ts";
import type { Sandbox } from "./sandbox.ts";
import { commonFolder, type Submission } from "./submissions.ts";
import { findTool, missingTool, type Tool } from "./tools.ts";
import type { Program } from "./trials.ts";

/** A source that did not build. */
export interface CompileError {
  /** What the compiler said, fit to print. */
  readonly errors: string;
  readonly hints: readonly string[];
}

/** What builds and runs the programs. */
export interface Machine {
  readonly monitor: Monitor;
  readonly sandbox?: Sandbox;
  /** Whether the user vouches for programs that have no sandbox. */
  readonly isTrusted?: boolean;
}

const BUILD_LIMITS: RunLimits = {
  seconds: 60,
  cpuSeconds: 60,
  megabytes: 2048,
};
const STOPPED = {
  time: `after ${BUILD_LIMITS.seconds} s`,
  memory: `at ${BUILD_LIMITS.megabytes} MB`,
  flood: "after megabytes of output",
};

function errorsOf({ stopped, stdout, stderr }: MeasuredRun): string {
  if (stopped) return `the compiler was stopped ${STOPPED[stopped]}`;
  const lines = (stderr + stdout).trimEnd().split(/\r?\n/)
    .filter((line) => !/^\s+at .*\bnode:|^Node\.js v/.test(line));
  return firstFew(lines, 25).map((line) => clipped(line.replaceAll("\t", " ")))
    .join("\n").trimEnd();
}

/** Copies a submission into an empty folder, and builds it there as a judge would. */
export async function build(
  { files }: Submission,
  folder: string,
  { monitor, sandbox, isTrusted }: Machine,
): Promise<Program | CompileError> {
  const [{ language, error }] = files;
  if (error) return { errors: error, hints: [] };
  const [origin, copies] = [commonFolder(files), join(folder, "source")];
  const project: Project = {
    files: files.map((file) => ({
      ...file,
      path: join(copies, relative(origin, file.path)),
    })),
    folder,
    standing: sandbox ? "sandboxed" : isTrusted ? "trusted" : "unconfined",
  };
  const { texts, commands } = language.plan(project);
  for (const [path, text] of texts) {
    writeFile(path, Buffer.from(text, "latin1"));
  }
  const runner =
    (words: string[], tool: Tool, isBuild: boolean): Program["run"] =>
    async (input, limits) => {
      const access = { folder, tool, isBuild };
      const run = await monitor.run(words, input, limits, access, sandbox);
      // The folder will be gone by the time that anyone reads of it.
      const stderr = [copies, folder].reduce(
        (text, path) =>
          text.replaceAll(`file://${path}/`, "").replaceAll(path + sep, ""),
        run.stderr,
      );
      return { ...run, stderr };
    };
  let failure: MeasuredRun | undefined;
  for (const command of commands) {
    const { compile: [name, ...flags], run: [runtime, ...words] } = command;
    const compiler = await findTool(name);
    if (!compiler) continue;
    const compile = runner([...compiler.words, ...flags], compiler, true);
    const result = await compile(new Uint8Array(), BUILD_LIMITS)
      .catch((error) => {
        if (!(error instanceof SpawnError)) throw error;
      });
    if (!result) continue;
    if (result.status.success) {
      // A binary may load libraries from beside its compiler.
      const tool = (await findTool(runtime ?? name))!;
      const run = runner([...runtime ? tool.words : [], ...words], tool, false);
      const hints = runtime ? [] : buildHints(
        readFile(words[0]),
        // In C, a missing value does harm only where it is used.
        name === "g++" ? result.stderr : "",
        files.length > 1,
      );
      return { run, family: language.family, note: command.note, hints };
    }
    failure ??= result;
    if (result.stopped) break;
  }
  return failure
    ? { errors: errorsOf(failure), hints: hintsInErrors(failure.stderr) }
    : { errors: missingTool(commands[0].compile[0]), hints: [] };
}

/** A command of the user's own, which runs as it is. */
export function commandProgram(
  words: readonly string[],
  monitor: Monitor,
): Program {
  const run: Program["run"] = async (input, limits) => {
    try {
      const run = await monitor.run(words, input, limits);
      // These may be the shell's way to say that it never started. This throws if so.
      if ([126, 127].includes(run.status.code)) {
        await runProgram(words, { input, seconds: limits.seconds });
      }
      return run;
    } catch (error) {
      throw error instanceof SpawnError ? await explained(error) : error;
    }
  };
  return { run };
}

async function explained(error: SpawnError): Promise<Error> {
  const { code, command } = error;
  // A script may be a command, but a source that needs compiling cannot.
  if (/^\S+\.(c|cc|cpp|cxx|java)$/.test(command)) {
    const fix = 'it is a source file; leave out the "--" to have it built';
    return new SpawnError(command, code, fix);
  }
  // The system says "no such file" of a script whose interpreter is missing.
  if (code !== "ENOENT" || !command.includes("/")) return error;
  const head = await runProgram(["head", "-n", "1", command]).catch(() => {});
  if (!head) {
    return new UsageError(
      `${error.message}; if it is a script, check its #! line, which must ` +
        "not end in CRLF",
    );
  }
  if (!head.stdout.startsWith("#!")) return error;
  const cause = head.stdout.includes("\r")
    ? "its #! line ends in a carriage return; save it with LF line ends, not CRLF"
    : `the interpreter in ${quote(head.stdout.trim())} is not installed`;
  return new UsageError(`cannot run ${quote(command)}: ${cause}`);
}
