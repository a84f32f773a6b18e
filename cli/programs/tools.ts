// Finds the compilers and interpreters on this machine, and the files that each needs.
import { basename, dirname, join, resolve } from "node:path";
import process from "node:process";
import { runProgram } from "../runtime/child.ts";
import { kindOf, listFolder, physicalPath } from "../runtime/files.ts";
import { streams } from "../runtime/streams.ts";
import { shell, system } from "../runtime/system.ts";

/** How to find a program, and what it needs of its installation. */
export interface ToolSpec {
  readonly name: string;
  /** The variable that may name another, as `make` allows. */
  readonly variable?: string;
  /**
   * A script that prints its real file, since a version manager's shim may stand in
   * for it. It runs outside the sandbox, and so away from the working folder: a
   * runtime loads modules from there, and it may be a class's.
   */
  readonly where?: string;
  /** What the sandbox must show of its prefix, beside the usual parts. */
  readonly shows?: readonly string[];
}

/** An installed program. */
export interface Tool extends ToolSpec {
  /** Its executable, and any arguments that always go with it. */
  readonly words: readonly string[];
  /** The executables that it takes, with and without their symbolic links. */
  readonly executables: readonly string[];
}

/** How long to wait for a script of our own. */
export const ASKING = { seconds: 30 };
/** What a toolchain reads of its prefix. The rest, as of ~/.local, may be private. */
const PREFIX_PARTS = /^(bin|lib(32|64|exec)?|include|conf|\w+-\w+-linux-\w+)$/;
/** Homebrew's packages load one another's libraries, and its Node reads this file. */
const BREW_PARTS = ["Cellar", "opt", "lib", "etc/openssl@3/openssl.cnf"];

/** What a fixed script prints. It has the environment, which Deno keeps from us. */
export async function askShell(
  script: string,
  ...words: string[]
): Promise<string> {
  if (streams.isWindows()) return "";
  return (await runProgram(shell(script, ...words), ASKING)).stdout.trim();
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

async function locate(spec: ToolSpec): Promise<Tool | undefined> {
  const { name, variable, where } = spec;
  const own = name === system.name ? process.execPath : undefined;
  if (streams.isWindows()) {
    return { ...spec, words: [own ?? name], executables: [] };
  }
  const chosen = variable && await askShell(`printf %s "$${variable}"`);
  const [first, ...rest] = (chosen || name).split(/\s+/);
  const found = own ??
    await onPath(where ? await askShell(`cd / && ${where}`) : first);
  if (!found) return;
  const real = physicalPath(found);
  // These act by the name under which they are called.
  const called = /clang|ccache|busybox/.test(basename(real))
    ? join(physicalPath(dirname(found)), basename(found))
    : real;
  return { ...spec, words: [called, ...rest], executables: [called, real] };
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

/** Gives nothing if it is not installed. */
export const findTool = memoized(locate);

/** What to say of a tool that was not found. */
export function missingTool({ name, variable }: ToolSpec): string {
  const other = variable ? `, or what ${variable} names,` : "";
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
    const [, brew] = /^(.*)\/Cellar\//.exec(prefix) ?? [];
    const parts = brew ? BREW_PARTS : listFolder(prefix)
      .filter((name) => PREFIX_PARTS.test(name) || tool.shows?.includes(name));
    return parts.map((name) => join(brew ?? prefix, name)).filter(kindOf);
  });
}
