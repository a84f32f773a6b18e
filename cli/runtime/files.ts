import * as fs from "node:fs";
import { dirname, isAbsolute, join, parse, relative, sep } from "node:path";
import { printable } from "../../solvers/engine/text.ts";
import { UsageError } from "../command.ts";
import { permit, system, withCleanup } from "./system.ts";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a file is in the way",
  EACCES: "the system denies access to it",
  ENOSPC: "the disk is full",
};

/** Makes a call on a path, with a plain error for whatever stops it. */
function attempt<T>(verb: "read" | "write", path: string, call: () => T): T {
  const shown = `"${printable(path)}"`;
  permit(`${verb === "read" ? "reading" : "writing"} ${shown}`, [verb], path);
  try {
    return call();
  } catch (error) {
    const { code = "", name, message } = error as Error & { code?: string };
    // Deno keeps /dev and /proc, and so a shell's <(…), behind --allow-all.
    const cause = name === "NotCapable"
      ? "Deno opens it only with --allow-all"
      : CAUSES[code] ?? printable(message);
    throw new UsageError(`cannot ${verb} ${shown}: ${cause}`);
  }
}

export function kindOf(path: string): "file" | "folder" | undefined {
  return attempt("read", path, () => {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "folder" : "file");
  });
}

/** Whether it is a regular file, and so neither a link nor a pipe nor a device. */
export function isPlainFile(path: string): boolean {
  return attempt("read", path, () => fs.lstatSync(path).isFile());
}

/** Whether a path is the folder, or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/** Where a path leads, through each link and `..` in turn. Its end need not exist. */
export function physicalPath(path: string): string {
  const { root } = parse(path);
  const names = path.slice(root.length).replaceAll(sep, "/").split("/");
  const step = (reached: string, name: string): string => {
    const next = join(reached, name);
    return fs.existsSync(next) ? fs.realpathSync(next) : next;
  };
  const follow = (): string => names.reduce(step, fs.realpathSync(root || "."));
  return attempt("read", path, follow);
}

export function readFile(path: string): Uint8Array {
  return attempt("read", path, () => new Uint8Array(fs.readFileSync(path)));
}

export function readText(path: string): string {
  return new TextDecoder().decode(readFile(path));
}

/** A file's chunks, each in the buffer and so valid until the next. */
export function* fileChunks(
  path: string,
  buffer: Uint8Array,
): Generator<Uint8Array> {
  const file = attempt("read", path, () => fs.openSync(path, "r"));
  const read = (): number => fs.readSync(file, buffer, 0, buffer.length, null);
  try {
    for (let length; (length = attempt("read", path, read)) > 0;) {
      yield buffer.subarray(0, length);
    }
  } finally {
    fs.closeSync(file);
  }
}

/** The names of a folder's files and folders, sorted. */
export function listFolder(path: string): string[] {
  return attempt("read", path, () => fs.readdirSync(path).sort());
}

const UNLISTED = /^(\.|node_modules$|__MACOSX$|__pycache__$)/;
/** Deep enough for a Java project in a class's folder, and an end to a loop of links. */
const DEEPEST = 12;

/** The paths in a folder, less hidden ones, with 2 before 10. */
export function pathsIn(folder: string): string[] {
  return listFolder(folder).filter((name) => !UNLISTED.test(name))
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((name) => join(folder, name));
}

/** The file, or all in the folder and below it. A link that is not followed is listed. */
export function filesAt(path: string, links: "follow" | "list"): string[] {
  const isFolder = (path: string): boolean =>
    links === "follow"
      ? kindOf(path) === "folder"
      : attempt("read", path, () => fs.lstatSync(path).isDirectory());
  const below = (folder: string, depth: number): string[] =>
    pathsIn(folder).flatMap((path) =>
      !isFolder(path) ? [path] : depth < DEEPEST ? below(path, depth + 1) : []
    );
  const kind = kindOf(path);
  if (kind) return kind === "folder" ? below(path, 1) : [path];
  throw new UsageError(
    `cannot read "${printable(path)}": there is no such file or folder`,
  );
}

/** Writes a file, and makes its folder if that is missing. */
export function writeFile(path: string, content: string | Uint8Array): void {
  const folder = dirname(path);
  if (system.permits("write", folder)) {
    attempt("write", folder, () => fs.mkdirSync(folder, { recursive: true }));
  }
  attempt("write", path, () => fs.writeFileSync(path, content));
}

/** A file to be made: its path, its content, and whether it is a program. */
export type NewFile = readonly [string, string | Uint8Array, "executable"?];

/** Makes all of these files or, if one exists or anything else fails, none. */
export async function createFiles(files: readonly NewFile[]): Promise<void> {
  /** What to take back, the last first. */
  const made: string[] = [];
  const make = (path: string, call: () => void): void => {
    const folder = dirname(path);
    if (!kindOf(folder)) make(folder, () => fs.mkdirSync(folder));
    attempt("write", path, call);
    made.unshift(path);
  };
  try {
    for (const [path, , isExecutable] of files) {
      const mode = isExecutable ? 0o777 : 0o666;
      make(path, () => fs.writeFileSync(path, "", { flag: "wx", mode }));
    }
    await withCleanup(
      'for path; do rm -f -- "$path" || rmdir -- "$path"; done 2>/dev/null',
      made,
      () => files.forEach(([path, content]) => writeFile(path, content)),
    );
  } catch (error) {
    for (const path of made) {
      if (files.some(([file]) => file === path)) {
        fs.rmSync(path, { force: true });
      } else if (fs.readdirSync(path).length === 0) fs.rmdirSync(path);
    }
    throw error;
  }
}

/** Lends a new, empty folder, which is gone afterwards whatever happens. */
export async function withTemporaryFolder<T>(
  use: (folder: string) => T | Promise<T>,
): Promise<T> {
  permit("using a temporary folder", ["read", "write"]);
  const folder = physicalPath(system.makeTemporaryFolder("fewest-"));
  try {
    // The pause lets a program that is being killed stop writing there.
    const remove = 'sleep 0.1; rm -rf -- "$1"';
    return await withCleanup(remove, [folder], () => use(folder));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
