// What is known of each language: which files a program takes, and how it is built.
// Each is one row of LANGUAGES, at the end.
import { Buffer, isUtf8 } from "node:buffer";
import { basename, dirname, join, parse, sep } from "node:path";
import { printable } from "../../solvers/engine/text.ts";
import { runProgram } from "../runtime/child.ts";
import { readFile } from "../runtime/files.ts";
import { streams } from "../runtime/streams.ts";
import { STACK_MEGABYTES } from "./monitor.ts";
import { ASKING, findTool, memoized, type ToolSpec } from "./tools.ts";

export interface SourceFile {
  readonly path: string;
  /** Its path as the user knows it. */
  readonly shown: string;
  /** One character for each byte, so that any encoding survives a rewrite. */
  readonly text: string;
  /** The text, decoded, less its comments and strings. */
  readonly code: string;
  readonly language: Language;
  /** Why it cannot be read, if it cannot. */
  readonly error?: string;
}

export type FileTest = (file: SourceFile) => boolean;

/** How a language looks for the files that one file uses. */
interface Lookup {
  readonly entry: SourceFile;
  /** The program's files so far. */
  readonly parts: ReadonlySet<SourceFile>;
  at(path: string): SourceFile | undefined;
  /** Of the files that are not yet parts, the nearest that is wanted. */
  nearest(wanted: FileTest): SourceFile | undefined;
}

/** A program's files, the entry point first, by their paths in its empty folder. */
export interface Project {
  readonly files: readonly SourceFile[];
  readonly folder: string;
  /** The memory limit, for a runtime that sizes its heap. */
  readonly megabytes: number;
  /** Whether it is the user's own, confined by a sandbox, or neither. */
  readonly standing: "trusted" | "sandboxed" | "unconfined";
}

/** One way to build a program. Its words follow the tool's own. */
export interface BuildCommand {
  /** Compiles it or, for a script, checks its syntax. */
  readonly compile: readonly [tool: ToolSpec, ...words: string[]];
  /** The tool is `undefined` for a program that runs by itself. */
  readonly run: readonly [tool: ToolSpec | undefined, ...words: string[]];
  /** What to tell the user, if this is not the usual way. */
  readonly note?: string;
  /** Set for both the build and the runs. */
  readonly variables?: Readonly<Record<string, string>>;
  /** The likely causes of a failure that the build shows. */
  readonly hints?: (warnings: string) => string[];
  /** The same build, made to stop at a bad access and name its line. */
  readonly sanitized?: BuildCommand;
}

/** The files to write, and the ways to build them, best first. */
interface BuildPlan {
  readonly texts: readonly Pick<SourceFile, "path" | "text">[];
  readonly commands: readonly BuildCommand[];
}

export interface Language {
  readonly names: readonly string[];
  readonly extensions: RegExp;
  /** Files of one family may be parts of one program. */
  readonly family: "native" | "java" | "python" | "script" | "rust" | "go";
  /** Whether the memory limit is its heap's alone, as problemtools has it for Java. */
  readonly limitsHeap?: boolean;
  codeOf(text: string): string;
  /** The signs of an entry point, in its code, and of input and output, in its text. */
  readonly starts: RegExp;
  readonly reads: RegExp;
  readonly prints: RegExp;
  /** Each file becomes a part as it is given. */
  uses(file: SourceFile, lookup: Lookup): Iterable<SourceFile | undefined>;
  plan(project: Project): BuildPlan | Promise<BuildPlan>;
}

// A source may be hostile, so no pattern here may backtrack far: each looks ahead
// by a bounded length, or only once.

function cCode(text: string): string {
  return text.replace(
    /\/\/.*|\/\*[^]*?(?:\*\/|$)|("""|`)[^]*?(?:\1|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g,
    " ",
  );
}

/** More imports or declarations than any real file has. Each costs a look-up. */
const MOST_NAMES = 300;
const NAME = anyScript(/[\w$]+/g);

/** A file's text as it was meant: UTF-8 if it can be, and else Latin-1. */
export function decoded(text: string): string {
  const bytes = Buffer.from(text, "latin1");
  return isUtf8(bytes) ? bytes.toString() : text;
}

/** A name in UTF-8, to put into a file's text. */
function encoded(name: string): string {
  return Buffer.from(name).toString("latin1");
}

/** The distinct texts in the first group of the matches. */
function captured(text: string, pattern: RegExp): string[] {
  const names = new Set([...text.matchAll(pattern)].map(([, name]) => name));
  return [...names].slice(0, MOST_NAMES);
}

/** The pattern, with `\w` and a leading `\b` widened to names in any script. */
function anyScript({ source, flags }: RegExp): RegExp {
  const wide = source.replace(/^\\b/, "(?<!\\w)").replace(
    /\[(?:\\.|[^\]])*\]|\\w/g,
    (part) =>
      (part === "\\w" ? "[\\w]" : part).replace("\\w", "\\w\\xa1-\\uffff"),
  );
  return RegExp(wide, flags);
}

/** The files that offer a name which this code has, and which no part defines. */
function* definers(
  code: string,
  { parts, nearest }: Lookup,
  defined: (part: SourceFile) => string[],
  offered: (other: SourceFile) => string[],
): Generator<SourceFile> {
  const names = new Set(code.match(NAME));
  for (;;) {
    for (const name of [...parts].flatMap(defined)) names.delete(name);
    const found = nearest((other) => offered(other).some((n) => names.has(n)));
    if (!found) return;
    yield found;
  }
}

// C and C++. Solutions to these problems were written for compilers as old as
// the judges', so what today's standard refuses is tried again as they read it.

const MAIN = /\bmain\s*\(/;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]{1,200})"/gm;
const DEFINITION = anyScript(
  /\b(?!if\b|for\b|while\b|switch\b|catch\b)(\w{1,80})\s?\([^;{}]{0,300}\)[\w\s]{0,40}\{/g,
);
const PROTOTYPE = anyScript(
  /\b(?!return\b|else\b|do\b|new\b)\w{1,80}(?:\s?>)*[\s*&]{1,9}(\w{1,80})\s?\([^;{}]{0,300}\)\s?(?:const\s?)?;/g,
);
const EXTERN = anyScript(/\bextern\s[\w\s*&:<>]{0,80}?(\w{1,80})\s?[[;,]/g);

const GCC: ToolSpec = { name: "gcc", variable: "CC" };
const GXX: ToolSpec = { name: "g++", variable: "CXX" };
const JUDGE_FLAGS = ["-O2", "-DONLINE_JUDGE", "-Wreturn-type", "-pthread"];
/** What were warnings until GCC 14, which takes the first flag, and Clang 16. */
const OLD_C = [
  "-fpermissive",
  "-Wno-error=implicit-function-declaration",
  "-Wno-error=implicit-int",
  "-Wno-error=int-conversion",
  "-Wno-error=incompatible-pointer-types",
];
/** Only the checks for what can crash. An overflow in a hash would be a false lead. */
const SANITIZERS = [
  "-fsanitize=address,bounds,null,integer-divide-by-zero",
  ...["-fno-sanitize-recover=all", "-g", "-O0"],
];
/** What old libraries let in through any header. C++14 dropped `gets`. */
const OLD_HEADER = `#include <ctype.h>
#include <stdio.h>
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
  for (const name of captured(decoded(file.text), INCLUDE)) {
    const beside = at(join(dirname(file.path), name));
    if (beside) yield beside;
    else if (![...parts].some((part) => isNamed(part, name))) {
      yield nearest((other) => !isSource(other.path) && isNamed(other, name));
    }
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
  const needs = [
    ...captured(code, PROTOTYPE).map(definesFunction),
    ...captured(code, EXTERN).map(definesVariable),
  ];
  for (const defines of needs) {
    if ([...parts].some(defines)) continue;
    yield nearest((other) => isUnit(other) && defines(other));
  }
}

function definesFunction(name: string): FileTest {
  return (file) => functionsOf(file).has(name);
}

function definesVariable(name: string): FileTest {
  const sign = RegExp(`^(?!extern)\\w.{0,200}(?<!\\w)${name} ?[[=;,{]`, "m");
  return ({ code }) => sign.test(code);
}

/** The names of the functions that a file defines. */
const functionsOf = memoized(({ code }: SourceFile): Set<string> => {
  const definitions = code.replace(/\s+/g, " ").matchAll(DEFINITION);
  return new Set([...definitions].map(([, name]) => name));
});

const MISSING_RETURN =
  /^(.{0,500}):(\d+):\d+: warning: .{0,80}(?:non-void|return a value)/m;

/** What breaks a C or C++ program on a judge though it ran at home. */
function buildHints(path: string, warnings: string, named: boolean): string[] {
  const binary = Buffer.from(readFile(path)).toString("latin1");
  const [, file = "", line] = MISSING_RETURN.exec(warnings) ?? [];
  const place = named ? `${line} of ${printable(basename(file))}` : line;
  return [
    // Only a call that -DONLINE_JUDGE left in is named in the binary.
    binary.includes("freopen") &&
    "The program calls freopen, but a judge uses stdin and stdout. Remove " +
      "the call, or put it inside #ifndef ONLINE_JUDGE.",
    /basic_(filebuf|[io]?fstream)/.test(binary) &&
    "The program opens a file stream, but a judge uses stdin and stdout.",
    line &&
    `A missing return: the function that ends at line ${place} must return ` +
      "a value, or be void. Old compilers forgive this; a recent g++ -O2 " +
      "runs on past the function's end.",
  ].filter((hint) => typeof hint === "string");
}

/**
 * C++23 or else C++20, by the names that early compilers also know. The compiler is
 * given no source, so it needs no sandbox.
 */
const newestStandard = memoized(async (spec: ToolSpec): Promise<string[]> => {
  const compiler = await findTool(spec);
  for (const standard of compiler ? ["gnu++2b", "gnu++2a"] : []) {
    const flags = [`-std=${standard}`, "-fsyntax-only", "-x", "c++", "-"];
    const asked = runProgram([...compiler!.words, ...flags], ASKING);
    if ((await asked.catch(() => {}))?.status.success) return [standard];
  }
  return [];
});

async function nativePlan({ files, folder }: Project): Promise<BuildPlan> {
  const included = new Set(
    files.flatMap(({ path, text }) =>
      captured(decoded(text), INCLUDE).map((name) => join(dirname(path), name))
    ),
  );
  const units = files.map(({ path }) => path)
    .filter((path, i) => i === 0 || isSource(path) && !included.has(path));
  const isC = units.every((path) => /\.c$/i.test(path));
  const extras = join(folder, ".include");
  const making = (binary: string, flags: string[]): BuildCommand => ({
    compile: [
      ...isC ? [GCC, ...OLD_C] as const : [GXX] as const,
      ...JUDGE_FLAGS,
      ...flags,
      ...streams.isWindows() ? [`-Wl,--stack,${STACK_MEGABYTES << 20}`] : [],
      ...[...new Set(files.map(({ path }) => dirname(path)))]
        .flatMap((place) => ["-iquote", place]),
      ...["-idirafter", extras, "-o", binary],
      ...["-x", isC ? "c" : "c++", ...units, "-lm"],
    ],
    run: [undefined, binary],
  });
  const binary = join(folder, "main.exe");
  /** A standard that has a name here is an older judge's, and the user is told so. */
  const as = (standard: string, old?: string): BuildCommand => {
    const habits = old && !isC ? ["-include", join(extras, "old.h")] : [];
    const flags = [`-std=${standard}`, ...habits];
    return {
      ...making(binary, flags),
      note: old && `It compiles only as ${old}, as on an older judge.`,
      // In C, a missing value does harm only where it is used.
      hints: (said) => buildHints(binary, isC ? "" : said, files.length > 1),
      sanitized: {
        ...making(join(folder, "checked.exe"), [...flags, ...SANITIZERS]),
        variables: { ASAN_OPTIONS: "detect_leaks=0:handle_abort=1" },
      },
    };
  };
  return {
    texts: [
      ...files.map(({ path, shown, text }) => ({
        path,
        text: `#line 1 ${JSON.stringify(encoded(shown))}\n${portable(text)}`,
      })),
      { path: join(extras, "old.h"), text: OLD_HEADER },
      { path: join(extras, "bits", "stdc++.h"), text: ALL_HEADERS },
    ],
    commands: isC ? [as("gnu17"), as("gnu89", "C89"), as("gnu2x")] : [
      ...[...await newestStandard(GXX), "gnu++17"].map((name) => as(name)),
      ...[14, 17, 98].map((year) => as(`gnu++${year}`, `C++${year}`)),
    ],
  };
}

// Java.

const JAVA_MAIN = /\bvoid\s+main\s*\(/;
const JAVA_PACKAGE = anyScript(/\bpackage\s+([\w.]+)\s*;/);
const JAVA_PARTS = anyScript(
  /[{}]|\bvoid\s+main\s*\(|(\bpublic\s+(?:[a-z]+\s+){0,3}?)?\b(?:class|interface|enum|record)\s+([\w$]+)/g,
);
/** Both come from the JDK that `java` starts. */
const [JAVA, JAVAC] = ["java", "javac"].map((name): ToolSpec => ({
  name,
  where: "java -XshowSettings:properties -version 2>&1 | " +
    `sed -n 's|/jre$||; s|^ *java.home = \\(.*\\)|\\1/bin/${name}|p'`,
}));

interface JavaClasses {
  /** Every class that the file declares, and those at its top level. */
  readonly all: string[];
  readonly top: string[];
  exported?: string;
  main?: string;
}

function classesOf({ code }: SourceFile): JavaClasses {
  const found: JavaClasses = { all: [], top: [] };
  let [depth, isBare] = [0, false];
  for (const [part, exported, name] of code.matchAll(JAVA_PARTS)) {
    const current = found.top.at(-1);
    if (part === "{" || part === "}") depth += part === "{" ? 1 : -1;
    else if (name) {
      found.all.push(name);
      if (depth === 0) found.top.push(name);
      if (depth === 0 && exported && !isBare) found.exported = name;
    } else if (depth === 0) {
      // A bare main makes the whole file a class, which takes the file's name.
      const name = /\bMain\b/.test(code) ? "Main$" : "Main";
      [found.exported, found.main, isBare] = [name, name, true];
    } else if (!found.main || current === found.exported) found.main = current;
  }
  return found;
}

/** Another program's file is known only by its name, as javac would know it. */
function javaOffers(file: SourceFile): string[] {
  const { top } = classesOf(file);
  if (!JAVA_MAIN.test(file.code)) return top;
  return top.filter((name) => name === parse(file.path).name);
}

/** Each file is named after its public class, whatever the user called it. */
function javaPlan({ files, folder, megabytes }: Project): BuildPlan {
  const texts = files.map((file) => {
    const name = classesOf(file).exported ?? parse(file.path).name;
    return { ...file, path: join(dirname(file.path), `${name}.java`) };
  });
  const paths = new Set(texts.map(({ path }) => path));
  const { exported, main = exported ?? "Main" } = classesOf(files[0]);
  const within = JAVA_PACKAGE.exec(files[0].code)?.[1];
  const lean = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];
  const commands = ["UTF-8", "ISO-8859-1"].map((encoding): BuildCommand => ({
    compile: [
      JAVAC,
      ...[...lean, "-XX:TieredStopAtLevel=1"].map((flag) => `-J${flag}`),
      ...["-proc:none", "-encoding", encoding, "-d", folder, ...paths],
    ],
    run: [
      JAVA,
      `-Xss${STACK_MEGABYTES}m`,
      // With reserved pages, an overflow takes seven times the stack's memory.
      ...["-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0"],
      // Left alone, the JVM sizes its heap and its threads by the machine.
      ...[...lean, "-Xms16m", "-XX:ActiveProcessorCount=2"],
      // By default, no array could take more than two thirds of the heap.
      ...[`-Xmx${Math.max(megabytes, 16)}m`, "-XX:NewRatio=7"],
      ...["-DONLINE_JUDGE=true", "-cp", folder],
      within ? `${within}.${main}` : main,
    ],
    // The locale decides which names of classes the JVM can find on disk.
    variables: { LC_ALL: "C.UTF-8" },
  }));
  return { texts, commands };
}

// Python, JavaScript and TypeScript. Checking the syntax stands in for compiling.

const PYTHON_IMPORT = anyScript(
  /(?:^|[;:])[ \t]{0,80}(?:from[ \t]+([\w.]{1,100})[ \t]+)?import\b[ \t]*(\([^()]{0,500}|[^;\n]{0,500})/gm,
);

const DEEPEST_MODULE = 6;
const PYTHON_NAME = anyScript(/[\w.]+/);
const PYTHONS = ["python3", "python", "python2"].map((name): ToolSpec => ({
  name,
  where: `${name} -c "import sys; print(sys.executable)"`,
}));

function* pythonUses(
  file: SourceFile,
  { entry, at }: Lookup,
): Generator<SourceFile | undefined> {
  const names = new Set<string>();
  for (const [, from, list] of file.code.matchAll(PYTHON_IMPORT)) {
    const within = from?.replace(/\b$/, ".") ?? "";
    for (const item of list.split(",")) {
      names.add(within + (PYTHON_NAME.exec(item)?.[0] ?? ""));
    }
  }
  for (const name of [...names].slice(0, MOST_NAMES)) {
    const [dots] = /^\.*/.exec(name)!;
    let path = dots
      ? join(file.path, "../".repeat(dots.length))
      : dirname(entry.path);
    for (const step of name.match(/[^.]+/g)?.slice(0, DEEPEST_MODULE) ?? []) {
      path = join(path, step);
      yield at(join(path, "__init__.py")) ?? at(`${path}.py`);
    }
  }
}

function pythonPlan({ files, folder }: Project): BuildPlan {
  // Under its own name, a lone `queue.py` would hide the module that it imports.
  const lone = { ...files[0], path: join(folder, "main.py") };
  const texts = files.length === 1 ? [lone] : files;
  const paths = texts.map(({ path }) => path);
  return {
    texts,
    commands: PYTHONS.map((python) => ({
      compile: [python, "-m", "py_compile", ...paths],
      run: [python, paths[0]],
      note: python.name === "python2" ? "It runs only as Python 2." : undefined,
    })),
  };
}

const NODE: ToolSpec = { name: "node", where: "node -p process.execPath" };
const DENO: ToolSpec = {
  name: "deno",
  where: 'deno eval --no-config "console.log(Deno.execPath())"',
};
/** Within the 64 MB that macOS allows a stack. */
const V8_STACK = "--stack-size=60000";
const SCRIPT_IMPORT =
  /\b(?:from|import|require)[\s(]{0,9}["'](\.\.?\/[^"'\n]{0,200})["']/g;

const scriptUses: Language["uses"] = (file, { at }) =>
  captured(decoded(file.text), SCRIPT_IMPORT).map((name) => {
    const path = join(dirname(file.path), name);
    const guesses = [path.replace(/\.js$/, ""), join(path, "index")]
      .flatMap((stem) => [`${stem}.js`, `${stem}.ts`]);
    return [path, ...guesses].map(at).find(Boolean);
  });

function scriptPlan(
  { files, folder, megabytes, standing }: Project,
): BuildPlan {
  const [{ path, text, code }] = files;
  const isTyped = /ts$/i.test(path);
  const isModule = /^[ \t]*(import|export)\b(?![ \t]*\()/m.test(code) ||
    !/\brequire\b/.test(code) && (isTyped || /\bawait\b|\bimport\./.test(code));
  // This name tells the runtime which kind of module it is.
  const ending = `${isModule ? "m" : "c"}${isTyped ? "ts" : "js"}`;
  const entry = join(dirname(path), `${parse(path).name}.${ending}`);
  const stripping = isTyped ? ["--experimental-strip-types"] : [];
  const v8 = [V8_STACK, `--max-old-space-size=${megabytes}`];
  const node: BuildCommand = {
    compile: [NODE, ...stripping, "--check", entry],
    run: [NODE, ...stripping, ...v8, entry],
  };
  const flags = [
    ...["--quiet", "--no-check", "--no-lock", "--unstable-sloppy-imports"],
    ...standing === "trusted" ? [] : ["--no-remote"],
  ];
  const rights = standing === "unconfined"
    ? ["--no-prompt", "--allow-read=/dev/stdin,."]
    : ["--allow-all"];
  const deno: BuildCommand = {
    compile: [DENO, "cache", ...flags, entry],
    run: [DENO, "run", ...flags, ...rights, `--v8-flags=${v8}`, entry],
  };
  const type = isModule ? "module" : "commonjs";
  return {
    texts: [
      ...files,
      { path: entry, text },
      { path: join(folder, "package.json"), text: JSON.stringify({ type }) },
      // So that Deno looks for none in the folders above.
      { path: join(folder, "deno.json"), text: "{}" },
    ],
    commands: files.some(({ code }) => /\bDeno\./.test(code))
      ? [deno]
      : files.some(({ path }) => /ts$/i.test(path))
      ? [deno, node]
      : [node, deno],
  };
}

// Rust and Go.

const RUSTC: ToolSpec = {
  name: "rustc",
  where: 'root=$(rustc --print sysroot) && echo "$root/bin/rustc"',
};
const RUST_MODULE = /\bmod\s+(\w{1,80})\s*;/g;

const rustUses: Language["uses"] = (file, { entry, at }) => {
  const { dir, name } = parse(file.path);
  const home = file === entry || name === "mod" ? dir : join(dir, name);
  return captured(file.code, RUST_MODULE).map((module) =>
    at(join(home, `${module}.rs`)) ?? at(join(home, module, "mod.rs"))
  );
};

function rustPlan({ files, folder }: Project): BuildPlan {
  const binary = join(folder, "main.exe");
  const commands = ["2021", "2024", "2015"].map((edition): BuildCommand => ({
    compile: [
      RUSTC,
      ...["-Copt-level=3", `--edition=${edition}`, "--error-format=short"],
      ...["-Awarnings", "--crate-name=main", "-o", binary, files[0].path],
    ],
    run: [undefined, binary],
  }));
  return { texts: files, commands };
}

const GO: ToolSpec = {
  name: "go",
  where: 'root=$(go env GOROOT) && echo "$root/bin/go"',
  shows: ["src", "pkg", "VERSION", "go.env"],
};
const GO_MAIN = /\bfunc\s+main\s*\(/;
const GO_DEFINITION = anyScript(
  /^(?:func(?: \([^)\n]{0,80}\))?|type|var|const)?[ \t](\w{1,80})/gm,
);

/** The names that a file defines outside its blocks. */
const goDefinitions = memoized(({ code }: SourceFile): string[] =>
  captured(code.replace(/\{\s*?$[^]*?(?:^\}|(?![^]))/gm, ""), GO_DEFINITION)
);

/** A package is a folder, but a class's folder holds many: take what is named. */
const goUses: Language["uses"] = ({ path, code }, lookup) =>
  definers(code, lookup, goDefinitions, (other) => {
    const isPart = dirname(other.path) === dirname(path) &&
      !GO_MAIN.test(other.code) && !other.path.endsWith("_test.go");
    return isPart ? goDefinitions(other) : [];
  });

function goPlan({ files, folder, megabytes }: Project): BuildPlan {
  const binary = join(folder, "main.exe");
  // Go reads a meaning into names such as a_test.go and _a.go.
  const texts = files.map(({ path, text }, i) => ({
    path: join(folder, `part${i}.go`),
    text: `//line ${encoded(basename(path))}:1\n${text}`,
  }));
  const command: BuildCommand = {
    compile: [GO, "build", "-o", binary, ...texts.map(({ path }) => path)],
    run: [undefined, binary],
    variables: {
      CGO_ENABLED: "0",
      GO111MODULE: "off",
      // A thread for each core could pass the sandbox's cap.
      GOMAXPROCS: "2",
      // The collector only aims at this, and may overshoot.
      GOMEMLIMIT: `${Math.ceil(0.8 * megabytes)}MiB`,
    },
  };
  return { texts, commands: [command] };
}

const LANGUAGES: readonly Language[] = [{
  names: ["C", "C++"],
  extensions: /\.(c|cpp|cc|cxx|c\+\+)$/i,
  family: "native",
  codeOf: cCode,
  starts: MAIN,
  reads: /scanf|\bcin\b|\bgetc|gets\b|stdin|\bread\b|\bmmap\b/,
  prints: /print(f|ln)|std::print|\bcout\b|\bput[cs]|stdout|\bwrite\b/,
  uses: nativeUses,
  plan: nativePlan,
}, {
  names: ["Java"],
  extensions: /\.java$/i,
  family: "java",
  limitsHeap: true,
  codeOf: cCode,
  starts: JAVA_MAIN,
  reads: /System\.in\b|FileDescriptor\.in\b|\breadln\b/,
  prints: /\bout\b|\bIO\.print/,
  uses: ({ code }, lookup) =>
    definers(code, lookup, (part) => classesOf(part).all, javaOffers),
  plan: javaPlan,
}, {
  names: ["Python"],
  extensions: /\.py$/i,
  family: "python",
  codeOf: (text) =>
    text.replace(
      /#.*|("""|''')[^]*?(?:\1|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g,
      " ",
    ),
  starts: anyScript(
    /^(?!sys\.set)(?:(?:if|for|while|with|try|print)\b|[\w.]+ ?\()/m,
  ),
  reads: /input ?\(|stdin|\b(?:open|read) ?\( ?0/,
  prints: /\bprint\b|stdout|\bwrite\b/,
  uses: pythonUses,
  plan: pythonPlan,
}, {
  names: ["JavaScript", "TypeScript"],
  extensions: /\.[cm]?[jt]s$/i,
  family: "script",
  codeOf: cCode,
  starts: anyScript(
    /^(?!module\.|exports\.)(?:(?:if|for|while|try|await)\b|[\w.$]* ?\()/m,
  ),
  reads: /stdin|readFileSync ?\( ?0|\bprompt\b/,
  prints: /console\.log|stdout|\bwrite/,
  uses: scriptUses,
  plan: scriptPlan,
}, {
  names: ["Rust"],
  extensions: /\.rs$/i,
  family: "rust",
  // The quote of a lifetime opens no string.
  codeOf: (text) => cCode(text.replace(/'(?=\w+\b(?!'))/g, " ")),
  starts: /\bfn\s+main\s*\(/,
  reads: /stdin/,
  prints: /\bprint(ln)?!|stdout/,
  uses: rustUses,
  plan: rustPlan,
}, {
  names: ["Go"],
  extensions: /\.go$/i,
  family: "go",
  codeOf: cCode,
  starts: GO_MAIN,
  reads: /Stdin|\bScan/,
  prints: /\bPrint|Stdout/,
  uses: goUses,
  plan: goPlan,
}];
const HEADER = /\.(h|hh|hpp|hxx|inl|tpp)$/i;

export const LANGUAGE_NAMES = LANGUAGES.flatMap(({ names }) => names).join(", ")
  .replace(/, (?=\w+$)/, " or ");

/** Whether it is in one of the languages, and no header. */
export function isSource(path: string): boolean {
  return LANGUAGES.some(({ extensions }) => extensions.test(path));
}

export function languageOf(path: string): Language | undefined {
  const source = path.replace(HEADER, ".c");
  return LANGUAGES.find(({ extensions }) => extensions.test(source));
}
