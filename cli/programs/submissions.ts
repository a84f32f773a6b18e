// Tells which source files make up each program, by their entry points and imports.
import { Buffer } from "node:buffer";
import { dirname, join, relative, resolve } from "node:path";
import { count, printable, quote } from "../../solvers/engine/text.ts";
import { UsageError } from "../command.ts";
import { tell } from "../output.ts";
import {
  fileChunks,
  filesAt,
  isPlainFile,
  isWithin,
  kindOf,
  pathsIn,
  physicalPath,
} from "../runtime/files.ts";
import { firstFew } from "./hints.ts";
import {
  decoded,
  type FileTest,
  isSource,
  LANGUAGE_NAMES,
  languageOf,
  type SourceFile,
} from "./languages.ts";
import { memoized } from "./tools.ts";

/** One program as it was handed in. */
export interface Submission {
  /** Its folder if it has that to itself and is in several files, or else its file. */
  readonly name: string;
  /** The entry point first. */
  readonly files: readonly SourceFile[];
}

const MOST_SOURCE_BYTES = 1 << 20;
const TEST_IMPORT =
  /^(?:import|from|#include|const)\b.{0,80}\b(?:unittest|pytest|junit|gtest|node:test)\b/m;

/** Joins chunks that their source only lends. Throws the complaint past `most` bytes. */
export function readAll(
  chunks: Iterable<Uint8Array>,
  most: number,
  complaint: string,
): Buffer {
  const copies: Buffer[] = [];
  let total = 0;
  for (const chunk of chunks) {
    if ((total += chunk.length) > most) throw new UsageError(complaint);
    copies.push(Buffer.from(chunk));
  }
  return Buffer.concat(copies);
}

/** Its bytes as characters, less the mark that Windows editors put first. */
function textOf(path: string): string {
  if (!isPlainFile(path)) {
    throw new UsageError("it is a link or a device, and only files are read");
  }
  const chunks = fileChunks(path, new Uint8Array(1 << 16));
  const complaint = "the source is larger than 1 MB";
  let bytes = readAll(chunks, MOST_SOURCE_BYTES, complaint);
  if (bytes[0] === 0xff && bytes[1] === 0xfe) {
    bytes = Buffer.from(bytes.toString("utf16le"));
  }
  return bytes.toString("latin1").replace(/^\xef\xbb\xbf/, "");
}

/** The lowest folder that holds all of these files. */
export function commonFolder(files: readonly SourceFile[]): string {
  let folder = dirname(files[0].path);
  while (!files.every(({ path }) => isWithin(path, folder))) {
    folder = dirname(folder);
  }
  return folder;
}

/** A unit test has an entry point and imports a program, but is no submission. */
function isUnitTest({ text, language }: SourceFile): boolean {
  return TEST_IMPORT.test(text) && !language.reads.test(text);
}

/** Source files, read once each, and which of them uses which. */
class SourceTree {
  readonly listed: readonly SourceFile[];
  /** The file at a physical path, which a message calls by the given one. */
  readonly fileAt = memoized((path: string): SourceFile => {
    const language = languageOf(path)!;
    const shown = this.names.get(path) ?? relative(".", path);
    const file = { path, shown, text: "", code: "", language };
    try {
      const text = textOf(path);
      return { ...file, text, code: language.codeOf(decoded(text)) };
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return { ...file, error: error.message };
    }
  });

  /** Whether it is a program by itself: it starts, reads and prints. */
  readonly isProgram = memoized((file: SourceFile): boolean => {
    const { starts, reads, prints } = file.language;
    if (!isSource(file.path) || !starts.test(file.code) || isUnitTest(file)) {
      return false;
    }
    const parts = this.partsOf(file);
    return [reads, prints].every((sign) =>
      parts.some(({ text }) => sign.test(text))
    );
  });

  /** The programs in a folder and below it. */
  readonly programsIn = memoized((folder: string): SourceFile[] =>
    this.listed.filter((one) =>
      isWithin(one.path, folder) && this.isProgram(one)
    )
  );

  /** Takes the physical paths of the files, with the names that the user gave. */
  constructor(private readonly names: ReadonlyMap<string, string>) {
    this.listed = [...names.keys()].map(this.fileAt);
  }

  /** The file and all that it uses, of those that it may. */
  partsOf(entry: SourceFile, mayUse: FileTest = () => true): SourceFile[] {
    const usable = (file: SourceFile): boolean =>
      !file.error && file.language.family === entry.language.family;
    const at = (path: string): SourceFile | undefined => {
      const file = isSourceAt(path) ? this.fileAt(path) : undefined;
      return file && usable(file) && mayUse(file) ? file : undefined;
    };
    const parts = new Set([entry]);
    const nearest = (wanted: FileTest): SourceFile | undefined =>
      this.listed.filter((file) =>
        !parts.has(file) && usable(file) && wanted(file) && mayUse(file)
      ).sort((a, b) =>
        commonFolder([entry, b]).length - commonFolder([entry, a]).length
      )[0];
    for (const file of parts) {
      const uses = entry.language.uses(file, { entry, parts, at, nearest });
      for (const used of uses) if (used) parts.add(used);
    }
    return [...parts];
  }
}

/** A link on the way, or at the end, leads nowhere. */
function isSourceAt(path: string): boolean {
  if (path.includes("\0") || !languageOf(path)) return false;
  try {
    return kindOf(path) !== undefined && physicalPath(path) === path;
  } catch (error) {
    // An import may name any path, and a bad one is the compiler's to report.
    if (error instanceof UsageError) return false;
    throw error;
  }
}

/** A file or folder on the command line, and the files that it stands for. */
interface Operand {
  readonly given: string;
  /** The physical path of the folder, or of the file's folder. */
  readonly folder: string;
  readonly isFolder: boolean;
  readonly files: readonly string[];
  /** The physical path of one of its files, or of a link itself. */
  placeOf(file: string): string;
}

function operandAt(given: string): Operand {
  const files = filesAt(given, "list");
  const isFolder = kindOf(given) === "folder";
  const within = isFolder ? given : dirname(given);
  const folder = physicalPath(within);
  const placeOf = (file: string): string =>
    resolve(folder, relative(within, file));
  return { given, folder, isFolder, files, placeOf };
}

/** The operands' sources and headers, and those beside a file that is named. */
function treeOf(operands: readonly Operand[]): SourceTree {
  const names = operands.flatMap(({ given, isFolder, files, placeOf }) => {
    const all = isFolder ? files : [...pathsIn(dirname(given)), ...files];
    return all.filter(languageOf).map((file) => [placeOf(file), file] as const);
  });
  return new SourceTree(new Map(names));
}

function noteLeftOut(files: readonly string[], which: string): void {
  if (files.length === 0) return;
  const quoted = files.map((file) => `"${printable(file)}"`);
  const named = firstFew(quoted).join(", ");
  tell("note", `left out ${count(files.length, "file")} ${which}: ${named}`);
}

/** A program's files, and the operand under which it was found. */
interface FoundProgram {
  readonly parts: readonly SourceFile[];
  readonly operand: Operand;
}

/**
 * The files that an entry point uses, of those that its author handed in. A file
 * belongs to the lowest folder above it that holds a program, and a program is a
 * part of no other.
 */
function ownParts(
  tree: SourceTree,
  entry: SourceFile,
  { folder: top }: Operand,
  isClass: boolean,
): SourceFile[] {
  const home = dirname(entry.path);
  // In a student's own folder, a module may have a main of its own.
  const isOnlyProgram = memoized((): boolean => {
    const reached = tree.partsOf(entry);
    return !(isClass && home === top) &&
      tree.programsIn(home).every((file) => reached.includes(file));
  });
  return tree.partsOf(entry, (file) => {
    if (!isWithin(file.path, top)) return false;
    if (tree.isProgram(file)) {
      return dirname(file.path) === home && isOnlyProgram(entry);
    }
    let owner = dirname(file.path);
    for (; !isWithin(entry.path, owner); owner = dirname(owner)) {
      if (tree.programsIn(owner).length > 0) return false;
    }
    return true;
  });
}

/** The highest folder below the operand that a program has to itself, if any. */
function folderOf(
  program: FoundProgram,
  all: readonly FoundProgram[],
): string | undefined {
  const { parts, operand: { folder: top, isFolder } } = program;
  if (!isFolder || parts.length === 1) return;
  const isOwn = (folder: string): boolean =>
    all.every((other) =>
      other === program || !isWithin(other.parts[0].path, folder)
    );
  let folder = commonFolder(parts);
  if (!isOwn(folder)) return;
  while (folder !== top && dirname(folder) !== top && isOwn(dirname(folder))) {
    folder = dirname(folder);
  }
  return folder;
}

/** `isClass` says that the operands' own files may be many people's. */
function submissionsIn(operands: Operand[], isClass: boolean): Submission[] {
  const tree = treeOf(operands);
  const all = operands.flatMap((operand) =>
    operand.files.filter(isSource).map((file): FoundProgram => {
      const entry = tree.fileAt(operand.placeOf(file));
      const isShared = isClass || !operand.isFolder;
      return { operand, parts: ownParts(tree, entry, operand, isShared) };
    })
  );
  // Programs choose first, then what at least starts, and the larger of equals.
  const rank = ({ parts: [entry] }: FoundProgram): number =>
    tree.isProgram(entry) ? 2 : +entry.language.starts.test(entry.code);
  const chosen: FoundProgram[] = [];
  const unused: string[] = [];
  const ranked = all.toSorted((a, b) =>
    rank(b) - rank(a) || b.parts.length - a.parts.length
  );
  for (const program of ranked) {
    const [entry] = program.parts;
    if (chosen.some(({ parts }) => parts.includes(entry))) continue;
    // A leftover in the folder of a program that is in several files gets no row.
    const isUnused = isUnitTest(entry) ||
      !tree.isProgram(entry) && chosen.some((other) => {
          const folder = folderOf(other, chosen);
          return folder && isWithin(entry.path, folder) &&
            !(isClass && folder === other.operand.folder);
        });
    if (!isUnused) chosen.push(program);
    else if (entry.text.trim()) unused.push(entry.shown);
  }
  noteLeftOut(unused, "that no program uses");
  return all.filter((program) => chosen.includes(program)).map((program) => {
    const { parts, operand } = program;
    const folder = folderOf(program, chosen);
    const own = folder && join(operand.given, relative(operand.folder, folder));
    return { name: own ?? parts[0].shown, files: parts };
  });
}

/** The programs in these files and folders. None is given another's files. */
export function submissionsAt(paths: readonly string[]): Submission[] {
  const operands = paths.map(operandAt);
  const found = submissionsIn(operands, operands.length === 1);
  const others = [...new Set(operands.flatMap(({ files }) => files))]
    .filter((file) => !languageOf(file));
  const links = others.filter((file) => !isPlainFile(file));
  noteLeftOut(links, "since links are not followed");
  if (found.length === 0) {
    throw new UsageError(`found no source file in ${LANGUAGE_NAMES}`);
  }
  noteLeftOut(others.filter(isPlainFile), `not in ${LANGUAGE_NAMES}`);
  return found;
}

/** The user's one program: a folder, or a file with whatever sources it imports. */
export function submissionAt(path: string): Submission {
  const operand = operandAt(path);
  if (!operand.isFolder) {
    const real = physicalPath(path);
    const place = operand.placeOf(path);
    if (real !== place && isSource(real)) return submissionAt(real);
    const tree = treeOf([operand]);
    const entry = tree.fileAt(place);
    return { name: path, files: tree.partsOf(entry) };
  }
  const found = submissionsIn([operand], false);
  if (found.length === 1) return found[0];
  throw new UsageError(
    found.length === 0
      ? `${quote(path)} has no source file in ${LANGUAGE_NAMES}`
      : `${quote(path)} holds ${found.length} programs; name the file that ` +
        'starts yours, or grade them all with "judge"',
  );
}
