// Imports point one way, type imports included.
import { assert, assertEquals } from "@std/assert";
import { ROOT, testWithPermissions as test } from "./support/process.ts";

const FIVE = "swipe_bo|never_end|curling|dating|mine_labyrinth";
/** From the bottom up. A layer may import itself and those before it. */
const LAYERS = [
  /^solvers\/engine\//,
  /^solvers\/(format|analysis)\//,
  /^solvers\/generate\//,
  /^solvers\/diagnose\//,
  new RegExp(`^solvers/(${FIVE})/`),
  /^solvers\/\w+\.ts/,
  /^render\//,
  /^web\//,
  /^cli\//,
  /^mod\.ts/,
];

function filesIn(folder: string): string[] {
  return [...Deno.readDirSync(new URL(folder, ROOT))].flatMap((
    { name, isDirectory },
  ) =>
    isDirectory
      ? filesIn(`${folder}${name}/`)
      : /\.tsx?$/.test(name)
      ? [folder + name]
      : []
  );
}

const sourceOf = (path: string) =>
  Deno.readTextFileSync(new URL(path, ROOT)).replace(
    /^\s*(\/\/|\/?\*).*|`import [^`]*`/gm,
    "",
  );

function importsOf(path: string) {
  return [
    ...sourceOf(path).matchAll(
      /^(?:import|export|\}).* from "(\.[^"]+\.tsx?)"|\bimport\("(\.[^"]+)"\)/gm,
    ),
  ]
    .map(([, fixed, lazy]) =>
      new URL(fixed ?? lazy, new URL(path, ROOT)).href.slice(ROOT.href.length)
    );
}

const product =
  () => ["mod.ts", ...["solvers/", "render/", "web/", "cli/"].flatMap(filesIn)];
const layerOf = (path: string) => LAYERS.findIndex((layer) => layer.test(path));
const folderOf = (path: string) => path.split("/").slice(0, 2).join("/");

test("each file imports only from its own folder and those below it", () => {
  const faults = product().flatMap((path) =>
    importsOf(path).filter((other) =>
      layerOf(other) > layerOf(path) ||
      layerOf(other) === layerOf(path) && /^solvers\/\w+\//.test(path) &&
        folderOf(other) !== folderOf(path)
    ).map((other) => `${path} → ${other}`)
  );
  assertEquals(faults, []);
  assert(product().flatMap(importsOf).length > 500);
});

test("no imports go round in a circle", () => {
  const done = new Set<string>();
  const visit = (trail: string[]): void => {
    const path = trail.at(-1)!;
    assert(
      trail.indexOf(path) === trail.length - 1,
      trail.slice(trail.indexOf(path)).join(" → "),
    );
    if (done.has(path)) return;
    for (const other of importsOf(path)) visit([...trail, other]);
    done.add(path);
  };
  for (const path of product()) visit([path]);
});

test("the library does no input or output, and only its lists name the five", () => {
  for (const path of [...filesIn("solvers/"), ...filesIn("render/")]) {
    assert(!/\bDeno\.|\bconsole\.|"node:/.test(sourceOf(path)), path);
    if (layerOf(path) === 4 || layerOf(path) === 5) continue;
    assertEquals(
      importsOf(path).filter((other) => layerOf(other) === 4),
      [],
      path,
    );
  }
});

test("the product uses no built-in that Node 20 lacks", () => {
  const newer =
    /(Map|Object)\.groupBy|Iterator\.from|\.toArray\(|\.(keys|values|entries)\(\)\s*\.(?!next)|fromAsync|withResolvers|\.(union|intersection|isSubsetOf|toHex|toBase64)\(/;
  for (const path of [...product(), ...filesIn("examples/")]) {
    if (path !== "cli/bundle/scripts.ts") {
      assertEquals(newer.exec(sourceOf(path))?.[0], undefined, path);
    }
  }
});

test("the examples import only the library's entry point, and their own files", () => {
  for (const path of filesIn("examples/")) {
    const own = `${path.replace(/\.ts$/, "")}_`;
    const others = importsOf(path).filter((other) => !other.startsWith(own));
    assertEquals(others, [], path);
  }
});

test("a judge's call loads none of the tools", () => {
  const loaded = new Set(["mod.ts", "cli/main.ts"]);
  for (const path of loaded) {
    const fixed = sourceOf(path).matchAll(
      /^(?:import|export) (?!type )[^;]*?"(\.[^"]+\.ts)";/gms,
    );
    for (const [, other] of fixed) {
      const { href } = new URL(other, new URL(path, ROOT));
      loaded.add(href.slice(ROOT.href.length));
    }
  }
  const tool =
    /^(render|web)\/|\/(analysis|generate|diagnose)\/|tools|misreadings/;
  assertEquals([...loaded].filter((path) => tool.test(path)), []);
  assert(loaded.has("solvers/never_end/puzzle.ts"));
});
