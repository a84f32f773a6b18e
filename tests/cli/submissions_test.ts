// Which files make up each program. Nothing is built here.
import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { relative } from "node:path";
import { submissionAt, submissionsAt } from "../../cli/programs/submissions.ts";
import { testWithPermissions as test } from "../support/process.ts";
import { withTree } from "../support/sources.ts";

const C = 'int main() { scanf("%d"); printf("1"); }\n';
const PYTHON = "print(input())\n";
const java = (name: string, body = "") =>
  `public class ${name} { public static void main(String[] a) { System.out.print(System.in.read()); ${body} } }`;

/** Each program's name, with its other files. */
const programsIn = (files: Record<string, string>, operands = ["."]) =>
  withTree(
    files,
    (folder) =>
      submissionsAt(operands.map((path) => `${folder}/${path}`)).map((
        { name, files },
      ) =>
        [name, ...files.slice(1).map(({ path }) => path).sort()]
          .map((path) => relative(folder, path) || ".").join(" ")
      ),
  );

test("a folder with one program in several files is one submission", async () => {
  assertEquals(
    await programsIn({
      "a/z.cpp": "int run();\nint main() { return run(); }",
      "a/main.cpp": 'extern int dx[];\nint run() { scanf(""); puts(""); }',
      "a/data.cpp": "int dx[] = {0, 1};",
      "b/src/go.cpp": `#include "grid.h"\n${C}`,
      "b/src/grid.cpp": '#include "grid.h"\nGrid::Grid() {}',
      "b/include/grid.h": "struct Grid { Grid(); };",
      "c/src/org/App.java": java("App", "Out.say();"),
      "c/src/org/util/Out.java": "public class Out { Queue q; }",
      "c/src/org/Queue.java":
        "class Queue { public static void main(String[] a) {} }",
      "d/start.py": `from lib import (search,\n other)\n${PYTHON}`,
      "d/lib/__init__.py": "",
      "d/lib/search.py": "from .grid import x\nsys.setrecursionlimit(9)",
      "d/lib/grid.py": "x = 1",
      "d/test_search.py": "import lib.search\nassert True",
      "e/run.py": "from solver import solve\nsolve()",
      "e/solver.py": `def solve(): ${PYTHON}if __name__ == "__main__": solve()`,
      "e/check.py": "import unittest, run\nunittest.main()",
      "f/index.ts": 'import "./lib/bfs";\nconsole.log(process.stdin)',
      "f/lib/bfs.ts": "export {};",
    }),
    [
      "a a/data.cpp a/main.cpp",
      "b b/include/grid.h b/src/grid.cpp",
      "c c/src/org/Queue.java c/src/org/util/Out.java",
      "d d/lib/__init__.py d/lib/grid.py d/lib/search.py",
      "e e/solver.py",
      "f f/lib/bfs.ts",
    ],
  );
});

test("unrelated files stay apart, and a broken one keeps its row", async () => {
  const files = {
    "ann.c": `int bfs() { return 1; }\n${C}`,
    "bob.c": "int bfs() { return 2; }",
    "cat.java": java("Main", "Scanner s;"),
    "dan.java": `class Scanner {}\n${java("Main")}`,
    "eve.py": `import queue\n${PYTHON}`,
    "queue.py": PYTHON,
    "week/1.py": PYTHON,
    "week/2.py": "oops",
  };
  assertEquals(await programsIn(files), Object.keys(files));
});

test("no program is given another's files, nor any from outside", async () => {
  const files = {
    "class/ann.c":
      `#include "bob.c"\n#include "../x.h"\n#include "1.ans"\n${C}`,
    "class/bob.c": C,
    "class/1.ans": "1",
    "class/cat/main.py": `import search\n${PYTHON}`,
    "class/cat/search.py": "def solve(): pass",
    "class/dan.py": `import cat.search, eve\n${PYTHON}`,
    "class/eve.py": PYTHON,
    "class/fay/Main.java": java("Main", "Out.say();"),
    "class/fay/Out.java": "class Out {}",
    "class/gus/Main.java": java("Main", "Out.say();"),
    "x.h": "",
  };
  assertEquals(await programsIn(files, ["class"]), [
    "class/ann.c",
    "class/bob.c",
    "class/cat class/cat/search.py",
    "class/dan.py",
    "class/eve.py",
    "class/fay class/fay/Out.java",
    "class/gus/Main.java",
  ]);
  assertEquals(
    await programsIn(files, ["class/cat/main.py", "class/cat/search.py"]),
    ["class/cat/main.py class/cat/search.py"],
  );
});

test("a symbolic link leads nowhere", () =>
  withTree({
    "class/a/main.c": `#include "link.h"\n#include "door/secret.h"\n${C}`,
    "private/secret.h": "secret",
    "private/right.c": C,
  }, (folder) => {
    Deno.symlinkSync(`${folder}/private/secret.h`, `${folder}/class/a/link.h`);
    Deno.symlinkSync(`${folder}/private`, `${folder}/class/a/door`);
    Deno.symlinkSync(`${folder}/private/right.c`, `${folder}/class/b.c`);
    const [a, b, ...others] = submissionsAt([`${folder}/class`]);
    assertEquals([a.files.length, b.files[0].text, others], [1, "", []]);
    assertMatch(b.files[0].error!, /link/);
  }));

test("stress takes a folder of one program, or a file with what it imports", () =>
  withTree({
    "one/main.c": `#include "../lib/all.h"\nint f();\n${C}`,
    "one/f.c": "int f() { return 1; }",
    "lib/all.h": "",
    "two/a.py": PYTHON,
    "two/b.py": PYTHON,
  }, (folder) => {
    assertEquals(submissionAt(`${folder}/one`).files.length, 2);
    assertEquals(submissionAt(`${folder}/one/main.c`).files.length, 3);
    assertThrows(() => submissionAt(`${folder}/two`), Error, "2 programs");
  }));
