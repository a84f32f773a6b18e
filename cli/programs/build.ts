// Turns a submission, or a user's command, into something that can be run on an input.
import { Buffer } from "node:buffer";
import { join, relative, sep } from "node:path";
import { quote } from "../../solvers/engine/text.ts";
import { runProgram, SpawnError } from "../runtime/child.ts";
import { writeFile } from "../runtime/files.ts";
import {
  clipped,
  firstFew,
  hintsInErrors,
  pastingIn,
  sanitizerHint,
} from "./hints.ts";
import type { BuildCommand } from "./languages.ts";
import { type MeasuredRun, type RunLimits, runMeasured } from "./monitor.ts";
import type { Sandbox } from "./sandbox.ts";
import { commonFolder, type Submission } from "./submissions.ts";
import { findTool, missingTool } from "./tools.ts";
import type { Program } from "./trials.ts";

/** A source that did not build. */
export interface CompileError {
  /** What goes above the compiler's errors, since it would explain them. */
  readonly cause?: string;
  /** What the compiler said, fit to print. */
  readonly errors: string;
  readonly hints: readonly string[];
}

/** Where a program is built and run. */
export interface BuildSite {
  /** An empty folder. */
  readonly folder: string;
  readonly sandbox?: Sandbox;
  /** Whether the user vouches for programs that have no sandbox. */
  readonly isTrusted?: boolean;
}

const BUILD_LIMITS = { seconds: 60, cpuSeconds: 60, megabytes: 2048 };
const SANITIZED_LIMITS = { ...BUILD_LIMITS, seconds: 10, cpuSeconds: 10 };
/** The heap where no limit is given: under the 2 GB at which a run is stopped. */
const USUAL_HEAP_MEGABYTES = 1792;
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

function withoutFolder(text: string, folder: string): string {
  return text.replaceAll(`file://${folder}/`, "").replaceAll(folder + sep, "");
}

/** Copies a submission into an empty folder, and builds it there as a judge would. */
export async function build(
  { files }: Submission,
  { folder, sandbox, isTrusted }: BuildSite,
  memoryLimit?: number,
): Promise<Program | CompileError> {
  const [{ language, error }] = files;
  if (error) return { errors: error, hints: [] };
  const [origin, copies] = [commonFolder(files), join(folder, "source")];
  const copyOf = (path: string): string => join(copies, relative(origin, path));
  const { texts, commands } = await language.plan({
    files: files.map((file) => ({ ...file, path: copyOf(file.path) })),
    folder,
    megabytes: Math.ceil(memoryLimit ?? USUAL_HEAP_MEGABYTES),
    standing: sandbox ? "sandboxed" : isTrusted ? "trusted" : "unconfined",
  });
  for (const { path, text } of texts) {
    writeFile(path, Buffer.from(text, "latin1"));
  }
  // The folder will be gone by the time that anyone reads of it.
  const tidied = (run: MeasuredRun): MeasuredRun => ({
    ...run,
    stderr: [copies, folder].reduce(withoutFolder, run.stderr),
  });
  /** Gives nothing if the compiler is not installed. */
  const compile = async (
    { compile: [spec, ...flags], variables }: BuildCommand,
  ): Promise<MeasuredRun | undefined> => {
    const tool = await findTool(spec);
    if (!tool) return;
    const access = { folder, sandbox, tool, variables, isBuild: true };
    const [words, input] = [[...tool.words, ...flags], new Uint8Array()];
    try {
      return tidied(await runMeasured(words, input, BUILD_LIMITS, access));
    } catch (error) {
      if (!(error instanceof SpawnError)) throw error;
    }
  };
  const execute = async (
    { compile: [compiler], run: [runtime, ...rest], variables }: BuildCommand,
    input: Uint8Array,
    limits: RunLimits,
  ): Promise<MeasuredRun> => {
    // A binary may load libraries from beside its compiler.
    const tool = (await findTool(runtime ?? compiler))!;
    const words = [...runtime ? tool.words : [], ...rest];
    const access = { folder, sandbox, tool, variables };
    const run = await runMeasured(words, input, limits, access);
    const isHeapLimited = language.limitsHeap && !!memoryLimit && !run.stopped;
    return { ...tidied(run), isHeapLimited };
  };
  let failure: MeasuredRun | undefined;
  for (const command of commands) {
    const result = await compile(command);
    if (result?.status.success) {
      const { note, hints, sanitized } = command;
      return {
        run: (input, limits) => execute(command, input, limits),
        family: language.family,
        note,
        hints: hints?.(result.stderr),
        async sanitize(input): Promise<string | undefined> {
          if (!sanitized || !(await compile(sanitized))?.status.success) return;
          const { stderr } = await execute(sanitized, input, SANITIZED_LIMITS);
          return sanitizerHint(stderr, files);
        },
      };
    }
    failure ??= result;
    if (result?.stopped) break;
  }
  const [compiler] = commands[0].compile;
  if (!failure) return { errors: missingTool(compiler), hints: [] };
  const hints = hintsInErrors(failure.stderr);
  return { cause: pastingIn(files), errors: errorsOf(failure), hints };
}

/** A command of the user's own, which runs as it is. */
export function commandProgram(words: readonly string[]): Program {
  const run: Program["run"] = async (input, limits) => {
    try {
      const run = await runMeasured(words, input, limits);
      // These may be the shell's way to say that it never started. This throws if so.
      if ([126, 127].includes(run.status.code)) {
        await runProgram(words, { input, seconds: limits.seconds });
      }
      return run;
    } catch (error) {
      if (!(error instanceof SpawnError)) throw error;
      const cause = await whyNotStarted(words[0], error.code);
      throw cause ? new SpawnError(words[0], error.code, cause) : error;
    }
  };
  return { run };
}

/** The cause and its remedy, where more is known than the system says. */
async function whyNotStarted(
  command: string,
  code: string,
): Promise<string | undefined> {
  // A script may be a command, but a source that needs compiling cannot.
  if (/^\S+\.(c|cc|cpp|cxx|java|rs|go)$/.test(command)) {
    return 'it is a source file; leave out the "--" to have it built';
  }
  if (code === "EACCES") {
    return 'it is not executable; compile it, use "chmod +x", or put its interpreter first';
  }
  if (code !== "ENOENT") return;
  const missing = /\s/.test(command)
    ? "no such program; no shell is used, so give each word separately"
    : /[\\/]/.test(command)
    ? "no such file; compile it first, or check the path"
    : `it is not on PATH; for a file in this folder write ${
      quote(`./${command}`)
    }`;
  if (!command.includes("/")) return missing;
  // The system says "no such file" of a script whose interpreter is missing.
  const head = await runProgram(["head", "-n", "1", command]).catch(() => {});
  if (!head) {
    return `${missing}; if it is a script, check its #! line, which must not end in CRLF`;
  }
  if (!head.stdout.startsWith("#!")) return missing;
  return head.stdout.includes("\r")
    ? "its #! line ends in a carriage return; save it with LF line ends, not CRLF"
    : `the interpreter in ${quote(head.stdout.trim())} is not installed`;
}
