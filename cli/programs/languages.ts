// What is known of each language: which files a program takes, and how it is built.
import { Buffer } from "node:buffer";
import { dirname, join, parse, sep } from "node:path";
import { streams } from "../runtime/streams.ts";
import { STACK_MEGABYTES } from "./monitor.ts";
import { memoized } from "./tools.ts";

export interface SourceFile {
  readonly path: string;
  /** Its path as the user knows it. */
  readonly shown: string;
  /** One character for each byte, so that any encoding survives a rewrite. */
  readonly text: string;
  /** The text less its comments and strings. */
  readonly code: string;
  readonly language: Language;
  /** Why it cannot be read, if it cannot. */
  readonly error?: string;
}

/** How a language looks for the files that one file uses. */
interface Lookup {
  readonly entry: SourceFile;
  /** The program's files so far. */
  readonly parts: ReadonlySet<SourceFile>;
  at(path: string): SourceFile | undefined;
  /** Of the files that are not yet parts, the nearest that is wanted. */
  nearest(wanted: (file: SourceFile) => boolean): SourceFile | undefined;
}

/** A program's files, the entry point first, by their paths in its empty folder. */
export interface Project {
  readonly files: readonly SourceFile[];
  readonly folder: string;
  /** Whether it is the user's own, confined by a sandbox, or neither. */
  readonly standing: "trusted" | "sandboxed" | "unconfined";
}

/** One way to build a program. Its words follow the tool's own. */
interface BuildCommand {
  /** Compiles it or, for a script, checks its syntax. */
  readonly compile: readonly [tool: string, ...words: string[]];
  /** The tool is `undefined` for a program that runs by itself. */
  readonly run: readonly [tool: string | undefined, ...words: string[]];
  /** What to tell the user, if this is not the usual way. */
  readonly note?: string;
}

/** The files to write, by their paths, and the ways to build them, best first. */
interface BuildPlan {
  readonly texts: ReadonlyMap<string, string>;
  readonly commands: readonly BuildCommand[];
}

export interface Language {
  /** Files of one family may be parts of one program. */
  readonly family: "native" | "java" | "python" | "script";
  codeOf(text: string): string;
  /** The signs of an entry point, in its code, and of input and output, in its text. */
  readonly starts: RegExp;
  readonly reads: RegExp;
  readonly prints: RegExp;
  /** Each file becomes a part as it is given. */
  uses(file: SourceFile, lookup: Lookup): Iterable<SourceFile | undefined>;
  plan(project: Project): BuildPlan;
}

// A source may be hostile, so no pattern here may backtrack far: each looks ahead
// by a bounded length, or only once.

function cCode(text: string): string {
  return text.replace(
    /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g,
    " ",
  );
}

/** More imports or declarations than any real file has. Each costs a look-up. */
const MOST_NAMES = 300;

/** The distinct texts in the first group of the matches, read as UTF-8. */
function captured(text: string, pattern: RegExp): string[] {
  const names = new Set([...text.matchAll(pattern)].map(([, name]) => name));
  return [...names].slice(0, MOST_NAMES)
    .map((name) => Buffer.from(name, "latin1").toString());
}

// C and C++. Solutions to these problems were written for compilers as old as
// the judges', so what today's standard refuses is tried again as they read it.

const MAIN = /\bmain\s*\(/;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]{1,200})"/gm;
const DEFINITION =
  /\b(?!if\b|for\b|while\b|switch\b|catch\b)(\w{1,80})\s?\([^;{}]{0,300}\)[\w\s]{0,40}\{/g;
const PROTOTYPE =
  /\b(?!return\b|else\b|do\b|new\b)\w{1,80}(?:\s?>)*[\s*&]{1,9}(\w{1,80})\s?\([^;{}]{0,300}\)\s?(?:const\s?)?;/g;
const EXTERN = /\bextern\s[\w\s*&:<>]{0,80}?(\w{1,80})\s?[[;,]/g;

const JUDGE_FLAGS = ["-O2", "-DONLINE_JUDGE", "-Wreturn-type"];
/** What old libraries let in through any header. C++14 dropped `gets`. */
const OLD_HEADER = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <limits.h>
#include <stdint.h>
#if __cplusplus >= 201402L
#include <array>
#include <limits>
extern "C" char* gets(char*);
#endif
`;
/** Stands in for <bits/stdc++.h> where the library lacks it, as on macOS. */
const ALL_HEADERS = `algorithm array bitset cassert cctype cfloat chrono
  cinttypes climits cmath complex cstdint cstdio cstdlib cstring ctime deque
  forward_list fstream functional iomanip iostream iterator limits list map
  memory numeric optional queue random set sstream stack stdexcept string
  string_view tuple unordered_map unordered_set utility valarray variant vector`
  .split(/\s+/)
  .map((name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif\n`)
  .join("");

/** Visual C++'s spellings. glibc would read `%I64d` as a field 64 wide. */
function portable(text: string): string {
  return text.replace(/(%\d{0,9})I64(?=[dux])/g, "$1ll")
    .replace(/\b__int64\b(?<!(?:define|long long)\s+__int64)/g, "long long")
    .replace(/\bvoid(?=\s+main\s*\()/, "int");
}

/** The headers that a file includes, and the sources that define what it declares. */
function* nativeUses(
  file: SourceFile,
  { parts, at, nearest }: Lookup,
): Generator<SourceFile | undefined> {
  const isNamed = ({ path }: SourceFile, name: string): boolean =>
    path.endsWith(join(sep, name));
  for (const name of captured(file.text, INCLUDE)) {
    const beside = at(join(dirname(file.path), name));
    const isKnown = [...parts].some((part) => isNamed(part, name));
    yield beside ??
      (isKnown
        ? undefined
        : nearest((other) => !isSource(other.path) && isNamed(other, name)));
  }
  const isUnit = ({ path, code }: SourceFile): boolean =>
    isSource(path) && !MAIN.test(code);
  if (!isSource(file.path)) {
    const { name, base } = parse(file.path);
    yield nearest((other) =>
      isUnit(other) && parse(other.path).name === name &&
      other.text.includes(base)
    );
  }
  const code = file.code.replace(/\s+/g, " ");
  for (const name of captured(code, PROTOTYPE)) {
    if ([...parts].some((part) => functionsOf(part).has(name))) continue;
    yield nearest((other) => isUnit(other) && functionsOf(other).has(name));
  }
  for (const name of captured(code, EXTERN)) {
    const definition = RegExp(`^(?!extern)\\w.{0,200}\\b${name} ?[[=;,{]`, "m");
    if ([...parts].some(({ code }) => definition.test(code))) continue;
    yield nearest((other) => isUnit(other) && definition.test(other.code));
  }
}

/** The names of the functions that a file defines. */
const functionsOf = memoized(({ code }: SourceFile): Set<string> => {
  const definitions = code.replace(/\s+/g, " ").matchAll(DEFINITION);
  return new Set([...definitions].map(([, name]) => name));
});

function nativePlan({ files, folder }: Project): BuildPlan {
  const included = new Set(
    files.flatMap(({ path, text }) =>
      captured(text, INCLUDE).map((name) => join(dirname(path), name))
    ),
  );
  const units = files.map(({ path }) => path)
    .filter((path, i) => i === 0 || isSource(path) && !included.has(path));
  const isC = units.every((path) => /\.c$/i.test(path));
  const extras = join(folder, ".include");
  const binary = join(folder, "main.exe");
  const as = (standard: string, ...flags: string[]): BuildCommand => ({
    compile: [
      isC ? "gcc" : "g++",
      ...JUDGE_FLAGS,
      `-std=${standard}`,
      ...flags,
      ...streams.isWindows() ? [`-Wl,--stack,${STACK_MEGABYTES << 20}`] : [],
      ...[...new Set(files.map(({ path }) => dirname(path)))]
        .flatMap((place) => ["-iquote", place]),
      ...["-idirafter", extras, "-o", binary],
      ...["-x", isC ? "c" : "c++", ...units, "-lm"],
    ],
    run: [undefined, binary],
  });
  const old = (name: string, command: BuildCommand): BuildCommand => ({
    ...command,
    note: `It compiles only as ${name}, as on an older judge.`,
  });
  const habits = ["-include", join(extras, "old.h")];
  const withName = ({ shown, text }: SourceFile): string =>
    `#line 1 ${JSON.stringify(Buffer.from(shown).toString("latin1"))}\n` +
    portable(text);
  return {
    texts: new Map([
      ...files.map((file) => [file.path, withName(file)] as const),
      [join(extras, "old.h"), OLD_HEADER],
      [join(extras, "bits", "stdc++.h"), ALL_HEADERS],
    ]),
    commands: isC ? [as("gnu17"), old("C89", as("gnu89"))] : [
      as("gnu++17"),
      old("C++14", as("gnu++14", ...habits)),
      old("C++98", as("gnu++98", ...habits)),
      as("gnu++20"),
    ],
  };
}

const native: Language = {
  family: "native",
  codeOf: cCode,
  starts: MAIN,
  reads: /scanf|\bcin\b|\bgetc|gets\b|stdin|\bread\b/,
  prints: /printf|\bcout\b|\bput[cs]|stdout|\bwrite\b/,
  uses: nativeUses,
  plan: nativePlan,
};

// Java.

const JAVA_MAIN = /\bvoid\s+main\s*\(/;

interface JavaClasses {
  /** Every class that the file declares, and those at its top level. */
  readonly all: string[];
  readonly top: string[];
  exported?: string;
  main?: string;
}

function classesOf({ code }: SourceFile): JavaClasses {
  const found: JavaClasses = { all: [], top: [] };
  const parts =
    /[{}]|\bvoid\s+main\s*\(|(\bpublic\s+(?:\w+\s+){0,3}?)?\b(?:class|interface|enum|record)\s+([\w$]+)/g;
  let depth = 0;
  for (const [part, exported, name] of code.matchAll(parts)) {
    const current = found.top.at(-1);
    if (part === "{" || part === "}") depth += part === "{" ? 1 : -1;
    else if (name) {
      found.all.push(name);
      if (depth === 0) found.top.push(name);
      if (depth === 0 && exported) found.exported = name;
    } else if (!found.main || current === found.exported) found.main = current;
  }
  return found;
}

function* javaUses(
  { code }: SourceFile,
  { parts, nearest }: Lookup,
): Generator<SourceFile> {
  const names = new Set(code.match(/[\w$]+/g));
  // Another program's file is known only by its name, as javac would know it.
  const offered = (other: SourceFile): string[] =>
    JAVA_MAIN.test(other.code)
      ? [parse(other.path).name]
      : classesOf(other).top;
  for (;;) {
    for (const part of parts) {
      for (const name of classesOf(part).all) names.delete(name);
    }
    const found = nearest((other) =>
      offered(other).some((name) =>
        names.has(name) && classesOf(other).top.includes(name)
      )
    );
    if (!found) return;
    yield found;
  }
}

/** Each file is named after its public class, whatever the user called it. */
function javaPlan({ files, folder }: Project): BuildPlan {
  const texts = new Map(files.map((file) => {
    const name = classesOf(file).exported ?? parse(file.path).name;
    return [join(dirname(file.path), `${name}.java`), file.text];
  }));
  const { exported, main = exported ?? "Main" } = classesOf(files[0]);
  const within = /\bpackage\s+([\w.]+)\s*;/.exec(files[0].code)?.[1];
  const lean = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];
  const commands = ["UTF-8", "ISO-8859-1"].map((encoding): BuildCommand => ({
    compile: [
      "javac",
      ...[...lean, "-XX:TieredStopAtLevel=1"].map((flag) => `-J${flag}`),
      ...["-proc:none", "-encoding", encoding, "-d", folder, ...texts.keys()],
    ],
    run: [
      "java",
      `-Xss${STACK_MEGABYTES}m`,
      // With reserved pages, an overflow takes seven times the stack's memory.
      ...["-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0"],
      // Left alone, the JVM sizes its heap and its threads by the machine.
      ...[...lean, "-Xms16m", "-XX:ActiveProcessorCount=2"],
      ...["-DONLINE_JUDGE=true", "-cp", folder],
      within ? `${within}.${main}` : main,
    ],
  }));
  return { texts, commands };
}

const java: Language = {
  family: "java",
  codeOf: cCode,
  starts: JAVA_MAIN,
  reads: /System\.in\b|FileDescriptor\.in\b/,
  prints: /\bout\b/,
  uses: javaUses,
  plan: javaPlan,
};

// Python, JavaScript and TypeScript. Checking the syntax stands in for compiling.

const PYTHON_IMPORT =
  /(?:^|[;:])[ \t]{0,80}(?:from[ \t]+([\w.]{1,100})[ \t]+)?import\b[ \t]*(\([^()]{0,500}|[^;\n]{0,500})/gm;

const DEEPEST_MODULE = 6;

function* pythonUses(
  file: SourceFile,
  { entry, at }: Lookup,
): Generator<SourceFile | undefined> {
  const names = [...file.code.matchAll(PYTHON_IMPORT)].flatMap((
    [, from, list],
  ) =>
    list.split(",").map((item) =>
      (from?.replace(/\b$/, ".") ?? "") + (/[\w.]+/.exec(item)?.[0] ?? "")
    )
  );
  for (const name of [...new Set(names)].slice(0, MOST_NAMES)) {
    const [dots] = /^\.*/.exec(name)!;
    let path = dots
      ? join(file.path, "../".repeat(dots.length))
      : dirname(entry.path);
    for (const step of name.match(/\w+/g)?.slice(0, DEEPEST_MODULE) ?? []) {
      path = join(path, step);
      yield at(join(path, "__init__.py")) ?? at(`${path}.py`);
    }
  }
}

function pythonPlan({ files, folder }: Project): BuildPlan {
  // Under its own name, a lone `queue.py` would hide the module that it imports.
  const paths = files.length === 1
    ? [join(folder, "main.py")]
    : files.map(({ path }) => path);
  return {
    texts: new Map(files.map(({ text }, i) => [paths[i], text])),
    commands: ["python3", "python", "python2"].map((name) => ({
      compile: [name, "-m", "py_compile", ...paths],
      run: [name, paths[0]],
      note: name === "python2" ? "It runs only as Python 2." : undefined,
    })),
  };
}

const python: Language = {
  family: "python",
  codeOf: (text) =>
    text.replace(
      /#.*|("""|''')[^]*?(?:\1|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g,
      " ",
    ),
  starts: /^(?!sys\.set)(?:(?:if|for|while|with|try|print)\b|[\w.]+ ?\()/m,
  reads: /input ?\(|stdin|\b(?:open|read) ?\( ?0/,
  prints: /\bprint\b|stdout|\bwrite\b/,
  uses: pythonUses,
  plan: pythonPlan,
};

/** Within the 64 MB that macOS allows a stack. */
const V8_STACK = "--stack-size=60000";
const SCRIPT_IMPORT =
  /\b(?:from|import|require)[\s(]{0,9}["'](\.\.?\/[^"'\n]{0,200})["']/g;

const scriptUses: Language["uses"] = (file, { at }) =>
  captured(file.text, SCRIPT_IMPORT).map((name) => {
    const path = join(dirname(file.path), name);
    const guesses = [path.replace(/\.js$/, ""), join(path, "index")]
      .flatMap((stem) => [`${stem}.js`, `${stem}.ts`]);
    return [path, ...guesses].map(at).find(Boolean);
  });

function scriptPlan({ files, folder, standing }: Project): BuildPlan {
  const [{ path, text, code }] = files;
  const isTyped = /ts$/i.test(path);
  const isModule = /^[ \t]*(import|export)\b(?![ \t]*\()/m.test(code) ||
    !/\brequire\b/.test(code) && (isTyped || /\bawait\b|\bimport\./.test(code));
  // This name tells the runtime which kind of module it is.
  const ending = `${isModule ? "m" : "c"}${isTyped ? "ts" : "js"}`;
  const entry = join(dirname(path), `${parse(path).name}.${ending}`);
  const stripping = isTyped ? ["--experimental-strip-types"] : [];
  const node: BuildCommand = {
    compile: ["node", ...stripping, "--check", entry],
    run: ["node", ...stripping, V8_STACK, entry],
  };
  const flags = [
    ...["--quiet", "--no-check", "--no-lock", "--unstable-sloppy-imports"],
    ...standing === "trusted" ? [] : ["--no-remote"],
  ];
  const rights = standing === "unconfined"
    ? ["--no-prompt", "--allow-read=/dev/stdin,."]
    : ["--allow-all"];
  const deno: BuildCommand = {
    compile: ["deno", "cache", ...flags, entry],
    run: ["deno", "run", ...flags, ...rights, `--v8-flags=${V8_STACK}`, entry],
  };
  const type = isModule ? "module" : "commonjs";
  return {
    texts: new Map([
      ...files.map(({ path, text }) => [path, text] as const),
      [entry, text],
      [join(folder, "package.json"), JSON.stringify({ type })],
      // So that Deno looks for none in the folders above.
      [join(folder, "deno.json"), "{}"],
    ]),
    commands: files.some(({ code }) => /\bDeno\./.test(code))
      ? [deno]
      : files.some(({ path }) => /ts$/i.test(path))
      ? [deno, node]
      : [node, deno],
  };
}

const script: Language = {
  family: "script",
  codeOf: cCode,
  starts:
    /^(?!module\.|exports\.)(?:(?:if|for|while|try|await)\b|[\w.$]* ?\()/m,
  reads: /stdin|readFileSync ?\( ?0|\bprompt\b/,
  prints: /console\.log|stdout|\bwrite/,
  uses: scriptUses,
  plan: scriptPlan,
};

const SOURCES: readonly (readonly [RegExp, Language])[] = [
  [/\.(c|cpp|cc|cxx|c\+\+)$/i, native],
  [/\.java$/i, java],
  [/\.py$/i, python],
  [/\.[cm]?[jt]s$/i, script],
];
const HEADER = /\.(h|hh|hpp|hxx|inl|tpp)$/i;

export const LANGUAGE_NAMES = "C, C++, Java, Python, JavaScript or TypeScript";

/** Whether it is in one of the languages, and no header. */
export function isSource(path: string): boolean {
  return SOURCES.some(([ending]) => ending.test(path));
}

export function languageOf(path: string): Language | undefined {
  return HEADER.test(path)
    ? native
    : SOURCES.find(([ending]) => ending.test(path))?.[1];
}
