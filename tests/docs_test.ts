import { assert, assertEquals } from "@std/assert";
import { flagsOf } from "../cli/arguments.ts";
import { COMMANDS } from "../cli/main.ts";
import {
  execute,
  ROOT,
  testWithPermissions as test,
  withFiles,
} from "./support/process.ts";
import { hasSandbox } from "./support/sources.ts";

const read = (path: string) => Deno.readTextFileSync(new URL(path, ROOT));

const canRead =
  Deno.permissions.querySync({ name: "read" }).state === "granted";

function pages() {
  const docs = [...Deno.readDirSync(new URL("docs", ROOT))]
    .filter(({ name }) => name.endsWith(".md"));
  return ["README.md", ...docs.map(({ name }) => `docs/${name}`)];
}

const COPIED =
  "mod.ts deno.json deno.lock package.json cli data docs examples render solvers web";

/** Each command of a page's console blocks, with the output that is shown. */
function examplesOf(page: string) {
  return [...read(page).matchAll(/```console\n([^]*?)```/g)].flatMap((
    [, block],
  ) => [...block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)]);
}

/** How much a stress run gets through depends on the machine. */
const steady = (text: string) =>
  text.replace(
    /(?<=No difference found).*|(?<="seconds":)[\d.]+|\d+\.\d+ s +\d+ MB/g,
    "",
  );

// TypeScript examples are run by `deno test --doc`.
for (const page of canRead ? pages() : []) {
  if (examplesOf(page).length === 0) continue;
  const buildsSources = examplesOf(page)
    .some(([, command]) => /\b(stress|judge) /.test(command));
  if (buildsSources && !hasSandbox) continue;
  test(`each console example prints what ${page} shows`, () =>
    withFiles({}, async (cwd) => {
      await execute(["cp", "-R", ...COPIED.split(" "), cwd]);
      const bin = Deno.execPath().replace(/[^/]*$/, "");
      const env = { PATH: `${bin}:${Deno.env.get("PATH")}`, NO_COLOR: "1" };
      for (const [, command, shown] of examplesOf(page)) {
        const script =
          `exec 2>&1; fewest() { deno run mod.ts "$@"; }; ${command}`;
        const { stdout } = await execute(["sh", "-c", script], "", {
          cwd,
          env,
        });
        assertEquals(steady(stdout), steady(shown), command);
      }
    }));
}

test("the docs have console examples", () => {
  assert(pages().flatMap(examplesOf).length > 10);
});

test("each link in the docs leads to a file", () => {
  for (const page of pages()) {
    for (const [, link] of read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert(Deno.statSync(new URL(link, new URL(page, ROOT))));
    }
  }
});

test("the manual names every flag", async () => {
  const named = new Set(pages().map(read).join().match(/--[a-z][a-z-]*/g));
  for (const load of Object.values(COMMANDS)) {
    for (const { name } of flagsOf((await load()).usage)) {
      assert(named.has(`--${name}`), name);
    }
  }
});

test("the docs' pictures are current", async () => {
  const { pictures } = await import("../tools/pictures.ts");
  for (const [name, svg] of Object.entries(pictures)) {
    assert(read(`docs/pictures/${name}`) === svg, "run: deno task pictures");
  }
});
