// Right programs pass, in each language, and wrong ones are told why. The tests named
// "toolchain:" are worth running again with other compilers first on PATH.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { pathsOf } from "../../cli/programs/tools.ts";
import { execute, testWithPermissions as test } from "../support/process.ts";
import {
  fewestAt,
  hasSandbox,
  ONE_TEST,
  type Row,
  rowsOf,
  withTree,
} from "../support/sources.ts";

async function succeeds(script: string) {
  return Deno.permissions.querySync({ name: "run" }).state === "granted" &&
    (await execute(["sh", "-c", script])).code === 0;
}

/** Grades the programs, each of whose names starts with the verdict that it deserves. */
async function judged(sources: Record<string, string>, flags = "", env = {}) {
  const files = Object.entries(sources)
    .map(([name, text]) => [`class/${name}`, text]);
  const rows: Record<string, Row> = await withTree(
    { ...ONE_TEST, ...Object.fromEntries(files) },
    (folder) => rowsOf(folder, `dating ${flags}`.trim(), env),
  );
  assertEquals(
    Object.keys(rows).sort(),
    [...new Set(Object.keys(sources).map((name) => name.split("/")[0]))].sort(),
  );
  for (const [name, row] of Object.entries(rows)) {
    assertEquals(row.verdict, name.split("-")[0], JSON.stringify(row));
  }
  return rows;
}

const inC = (body: string) =>
  "stdio stdlib unistd fcntl time sys/mman sys/wait".split(" ")
    .map((name) => `#include <${name}.h>\n`).join("") +
  `int main() { ${body} }`;
const inJava = (body: string, name = "Main") =>
  `public class ${name} { public static void main(String[] a) { ${body} } }`;
const fill = (megabytes: number) =>
  `volatile char* p = malloc(${megabytes} << 20);
  for (int k = 0; k < ${megabytes} << 20; k += 4096) p[k] = 1;`;

test("stdin is a file that is open only for reading, and the stack may be raised", async () => {
  const mapped = inC(`char* text = mmap(0, 1, PROT_READ, MAP_PRIVATE, 0, 0);
    if (write(0, "2", 1) > 0 || lseek(0, 0, SEEK_END) != 11) return 3;
    putchar(text[0]); puts("");`);
  await judged({
    "AC-mapped.c": mapped,
    "AC-stack.py": "from resource import *\n" +
      "setrlimit(RLIMIT_STACK, (1 << 29, RLIM_INFINITY))\nprint(input())",
    ...hasSandbox && {
      "AC-reopened.c": inC(`fchmod(0, 0666);
        printf("%d", open("/dev/stdin", O_WRONLY) < 0);`),
    },
  });
  await withTree({ ...ONE_TEST, "a.c": mapped }, async (folder) => {
    await execute(["gcc", "-o", `${folder}/a`, `${folder}/a.c`]);
    for (const program of ["a.c", "-- ./a"]) {
      const line = `stress dating --input tests/1.in ${program}`;
      assertMatch((await fewestAt(folder, line)).stderr, /^No difference/);
    }
  });
});

test("memory and time are those of all of a program's processes", async () => {
  const rows = await judged({
    "AC-shares.c": inC(`${fill(40)}
      for (int i = 0; i < 8; i++) if (!fork()) return usleep(500000);
      while (wait(0) > 0); puts("1");`),
    "MLE-children.c": inC(`for (int i = 0; i < 3; i++) if (!fork()) {
      ${fill(40)} return sleep(1); } while (wait(0) > 0); puts("1");`),
    "TLE-short.c": inC(`for (int i = 0; i < 2000; i++) {
      if (!fork()) { while (clock() < CLOCKS_PER_SEC / 100); return 0; }
      wait(0); }`),
  }, "--memory-limit 64 --time-limit 1");
  assert(rows["MLE-children.c"].megabytes > 120);
  assert(!/waiting/.test(rows["TLE-short.c"].detail));
});

test(
  "BusyBox's time is not taken for GNU's",
  () =>
    withTree({ ...ONE_TEST, "class/a.c": inC('puts("1");') }, async (bin) => {
      await succeeds(`ln -s "$(command -v busybox)" ${bin}/time`);
      const { stdout, stderr } = await fewestAt(
        bin,
        "judge dating class --tests tests --trust",
        { PATH: `${bin}:${Deno.env.get("PATH")}` },
      );
      assertMatch(stderr, /cannot be measured without GNU's/);
      assertMatch(stdout, /1 AC/);
    }),
  await succeeds("busybox time true"),
);

test("toolchain: old and new C, and names in any script", () =>
  judged({
    "AC-gets.c": "#include <stdio.h>\nf() { return; }\n" +
      "main() { char b[9]; int* p = 1L; gets(b); for (int i = 0; i < 1; i++) puts(b); }",
    "AC-parts/main.c": "void übung(void);\nint main() { übung(); }",
    "AC-parts/b.c": '#include <stdio.h>\nvoid übung(void) { puts("1"); }',
    "AC-модуль/a.py": "import решение\nprint(решение.ответ())",
    "AC-модуль/решение.py": "def ответ(): return input()",
    "AC-17.cpp": "#include <optional>\n" +
      'int main() { std::optional<uint8_t> n = 1; printf("%d", *n); }',
  }));

test(
  "toolchain: C++23",
  () =>
    judged({
      "AC-23.cpp": "#include <iostream>\n#include <string>\nint main() {" +
        'std::cout << std::string("ab").contains("b"); }',
    }),
  await succeeds("g++ -std=gnu++2b -fsyntax-only -x c++ /dev/null"),
);

test("toolchain: Java's heap follows the limit, and its names may be in any script", () =>
  judged({
    "AC-garbage.java": inJava(`int[][] live = new int[40][];
      for (int i = 0; i < 2000; i++) live[i % 40] = new int[250000];
      System.out.println(1);`),
    "AC-array.java": inJava("System.out.println((new byte[50 << 20])[0] + 1);"),
    "AC-name.java": `package задача;\n${
      inJava("System.out.println(1);", "Voilà解")
    }`,
    "MLE-heap.java": inJava("System.out.println((new byte[70 << 20])[0] + 1);"),
    "MLE-thread.java": inJava(
      "new Thread(() -> System.out.println((new byte[70 << 20])[0])).start();",
    ),
  }, "--memory-limit 64"));

test(
  "toolchain: Java 25's bare main",
  () =>
    judged({
      "AC-bare.java": "record Cell(int x) {}\n" +
        "void main() { IO.println(IO.readln()); }\npublic class Other {}",
      "AC-instance.java": "class A { void main() { IO.println(1); } }",
    }),
  await succeeds("javac --release 25 -version"),
);

test("toolchain: Rust", async () => {
  const rows = await judged({
    "AC-parts/a b.rs": "mod read;\nfn same<'a>(s: &'a str) -> &'a str { s }\n" +
      'fn main() { print!("{}", same(&read::line())); }',
    "AC-parts/read.rs": "pub fn line() -> String { let mut s = String::new();" +
      "std::io::stdin().read_line(&mut s).unwrap(); s }",
    "RE-index.rs": "fn main() { let v = vec![1];\n" +
      'println!("{}", v[std::env::args().count()]); }',
    "CE-name.rs": "fn main() {\n  nothing();\n}",
  });
  assertMatch(rows["RE-index.rs"].detail, /panicked at .*RE-index.rs:2/);
  assertMatch(rows["CE-name.rs"].detail, /^line 2: error.*nothing/);
}, await succeeds("rustc --version"));

test("toolchain: Go", async () => {
  // These import nothing large, since each build compiles what it imports.
  const rows = await judged({
    "AC-parts/main.go": `package main\nimport "syscall"\nvar live [40][]byte
func main() {
\tfor i := 0; i < 500; i++ {
\t\tlive[i%40] = make([]byte, 1<<20)
\t\tfor k := 0; k < 1<<20; k += 4096 { live[i%40][k] = 1 }
\t}
\tsyscall.Read(syscall.Stdin, text)
\tsyscall.Write(syscall.Stdout, text)
}`,
    "AC-parts/_b.go": "package main\nvar (\n\ttext = make([]byte, 2)\n)",
    "CE-name.go": "package main\nfunc main() { nothing() }",
  }, "--memory-limit 76");
  assertMatch(rows["CE-name.go"].detail, /^line 2: undefined: nothing/);
}, await succeeds("go version"));

test("toolchain: a crash in C or C++ is given its line", async () => {
  const rows = await judged({
    "RE-index.c": "int a[9];\nint main(int n, char** v) {\n" +
      "  a[-n] = 1;\n  __builtin_abort();\n}",
    "RE-vector.cpp": "#include <vector>\nint main(int n, char**) {\n" +
      "  std::vector<int> v(n);\n  v.data()[n] = 1;\n  __builtin_abort();\n}",
  });
  assertMatch(rows["RE-index.c"].detail, /index -1 at line 3, out of bounds/);
  assertMatch(rows["RE-vector.cpp"].detail, /heap-buffer-overflow at line 4/);
});

test("pasted source and a flood get their causes first", async () => {
  const curly = "int main() { puts(“1”); }";
  const rows = await judged({
    "CE-curly.c": curly,
    "CE-numbers.py": "1. import sys\n2. print(1)",
    "CE-spaces.py": "if 1:\n\u00a0\u00a0print(1)",
    "CE-entities.c": "#include &lt;stdio.h&gt;\nint main() {}",
    "CE-other.c": '// “a”\nint main() { puts("“1”") }',
    "WA-flood.c": inC('for (int i = 0; i < 9999; i++) printf("%999d", 1);'),
  });
  assertMatch(rows["CE-curly.c"].detail, /^The source has curly.*line 1: /);
  assertMatch(rows["CE-numbers.py"].detail, /^The source has line numbers/);
  assertMatch(rows["CE-spaces.py"].detail, /^The source has non-breaking/);
  assertMatch(rows["CE-entities.c"].detail, /^The source has HTML/);
  assertMatch(rows["CE-other.c"].detail, /^line 2: /);
  assertMatch(rows["WA-flood.c"].detail, /cause: Look first for a loop that/);
  const { stderr } = await withTree(
    { "a.c": curly },
    (folder) => fewestAt(folder, "stress dating a.c"),
  );
  assertMatch(stderr, /curly quotes[^]*a\.c:1:\d+: error/);
});

test("Homebrew's Node is shown its OpenSSL configuration, and no keys", () =>
  withTree({
    "Cellar/node/24/bin/node": "",
    "etc/openssl@3/openssl.cnf": "",
    "etc/openssl@3/private/key": "",
  }, (brew) => {
    const executables = [`${brew}/Cellar/node/24/bin/node`];
    assertEquals(
      pathsOf({ name: "node", words: executables, executables }, []),
      [`${brew}/Cellar`, `${brew}/etc/openssl@3/openssl.cnf`],
    );
  }));
