// Finds the compilers and interpreters on this machine, and the files that each needs.
import { basename, dirname, join, resolve } from "node:path";
import { runProgram } from "../runtime/child.ts";
import { kindOf, listFolder, physicalPath } from "../runtime/files.ts";
import { streams } from "../runtime/streams.ts";
import { system } from "../runtime/system.ts";

/** An installed program. */
export interface Tool {
  /** Its executable, and any arguments that always go with it. */
  readonly words: readonly string[];
  /** The executables that it takes, with and without their symbolic links. */
  readonly executables: readonly string[];
}

/** How long to wait for a script of our own. */
export const ASKING_SECONDS = 30;
/** What may be overridden, as `make` allows. */
const VARIABLES: Readonly<Record<string, string>> = { gcc: "CC", "g++": "CXX" };
/** How to make a runtime name its own file, since a shim may stand in for it. */
const QUESTIONS: readonly (readonly [RegExp, ...string[]])[] = [
  [/^python/, "-c", "import sys; print(sys.executable)"],
  [/^node$/, "-p", "process.execPath"],
  [/^deno$/, "eval", "--no-config", "console.log(Deno.execPath())"],
];
/** What a toolchain reads of its prefix. The rest, as of ~/.local, may be private. */
const PREFIX_PARTS = /^(bin|lib(32|64|exec)?|include|conf|\w+-\w+-linux-\w+)$/;

/** What a fixed script prints. It has the environment, which Deno keeps from us. */
export async function askShell(
  script: string,
  ...words: string[]
): Promise<string> {
  if (streams.isWindows()) return "";
  const run = await runProgram(shell(script, ...words), {
    seconds: ASKING_SECONDS,
  });
  return run.stdout.trim();
}

async function onPath(name: string): Promise<string | undefined> {
  // `command -v` would give a shell's keyword for `time`.
  const found = await askShell(
    'has() { [ -f "$1" ] && [ -x "$1" ] && printf %s "$1" && exit; }; ' +
      'case $1 in */*) has "$1"; exit;; esac; ' +
      'IFS=:; set -f; for folder in $PATH; do has "${folder:-.}/$1"; done',
    name,
  );
  return found ? resolve(found) : undefined;
}

/**
 * The file behind a version manager's shim, if that has the version. It is asked
 * outside the sandbox, and so away from the working folder: a runtime loads modules
 * from there, and it may be a class's.
 */
async function executableOf(name: string): Promise<string | undefined> {
  if (name === system.name) return system.executable();
  const found = await onPath(name);
  if (!found) return;
  if (name === "java") {
    const settings = await askShell(
      'cd / && "$1" -XshowSettings:properties -version 2>&1',
      found,
    );
    const home = /java\.home = (.*?)(\/jre)?$/m.exec(settings)?.[1];
    return home && join(home, "bin", "java");
  }
  const question = QUESTIONS.find(([names]) => names.test(name))?.slice(1);
  if (!question) return found;
  return await askShell('cd / && "$@"', found, ...question as string[]) ||
    undefined;
}

async function locate(name: string): Promise<Tool | undefined> {
  if (streams.isWindows()) {
    const words = [name === system.name ? system.executable() : name];
    return { words, executables: [] };
  }
  if (name === "javac") {
    // The compiler of the Java that will run the classes.
    const [java] = (await findTool("java"))?.words ?? [];
    return java ? locate(join(dirname(java), "javac")) : undefined;
  }
  const chosen = VARIABLES[name] &&
    await askShell(`printf %s "$${VARIABLES[name]}"`);
  const [first, ...rest] = (chosen || name).split(/\s+/);
  const found = await executableOf(first);
  if (!found) return;
  const real = physicalPath(found);
  // These act by the name under which they are called.
  const called = /clang|ccache|busybox/.test(basename(real))
    ? join(physicalPath(dirname(found)), basename(found))
    : real;
  return { words: [called, ...rest], executables: [called, real] };
}

/** A function that computes its value only once for each key. */
export function memoized<Key, Value>(
  compute: (key: Key) => Value,
): typeof compute {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}

/** Gives nothing if it is not installed. `gcc` and `g++` yield to CC and CXX. */
export const findTool = memoized(locate);

/** What to say of a tool that was not found. */
export function missingTool(name: string): string {
  const other = VARIABLES[name] ? `, or what ${VARIABLES[name]} names,` : "";
  return `${name}${other} is not installed, or not on PATH`;
}

/** The files and folders of a tool's installation, short of a user's own folder. */
export function pathsOf(tool: Tool, own: readonly string[]): string[] {
  return tool.executables.flatMap((executable) => {
    const bin = dirname(executable);
    const prefix = dirname(bin);
    if (basename(bin) !== "bin" || own.includes(prefix) || own.includes(bin)) {
      return [executable];
    }
    // Homebrew's packages load one another's libraries.
    const [, brew] = /^(.*)\/Cellar\//.exec(prefix) ?? [];
    const parts = brew
      ? ["Cellar", "opt", "lib"].map((name) => join(brew, name))
      : listFolder(prefix).filter((name) => PREFIX_PARTS.test(name))
        .map((name) => join(prefix, name));
    return parts.filter((path) => kindOf(path) === "folder");
  });
}

/** The command that runs a fixed script, with these words as its arguments. */
export function shell(script: string, ...words: string[]): string[] {
  return ["/bin/sh", "-c", script, "sh", ...words];
}
