// The scripts that commands make of a puzzle. Each is an entry's `main`, called on it.
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { type Invocation, UsageError } from "../command.ts";
import { ROOT } from "../module.ts";
import { runBundler } from "../runtime/deno/bundler.ts";
import { kindOf } from "../runtime/files.ts";
import { system } from "../runtime/system.ts";
import type { BundleRequest } from "./build.ts";

type Problem = Pick<
  Invocation,
  "puzzle" | "module" | "exportName" | "rules" | "maxStates"
>;

const JUDGE_BYTES = 64_000;

/** How a script shows that it uses a built-in that Node 12 lacks, and core-js's name for it. */
const BUILT_INS: readonly (readonly [RegExp, ...string[]])[] = [
  [/\.at\(/, "array.at", "string.at-alternative", "typed-array.at"],
  [/\.findLast\(/, "array.find-last"],
  [/\.findLastIndex\(/, "array.find-last-index"],
  [/\.toReversed\(/, "array.to-reversed"],
  [/\.toSorted\(/, "array.to-sorted"],
  [/\.toSpliced\(/, "array.to-spliced"],
  [/\.with\(/, "array.with"],
  [/\.replaceAll\(/, "string.replace-all"],
  [/Object\.hasOwn\(/, "object.has-own"],
  [/Object\.groupBy\(/, "object.group-by"],
  [/Map\.groupBy\(/, "map.group-by"],
  [/\.union\(/, "set.union.v2"],
  [/\.intersection\(/, "set.intersection.v2"],
  [/\.difference\(/, "set.difference.v2"],
  [/\.isSubsetOf\(/, "set.is-subset-of.v2"],
  [/\.isSupersetOf\(/, "set.is-superset-of.v2"],
  [/\.isDisjointFrom\(/, "set.is-disjoint-from.v2"],
  [
    /\bIterator\.from\(|\.toArray\(\)|\.(keys|values|entries)\(\)\.(?!next)/,
    ..."constructor from map filter flat-map take drop reduce to-array for-each some every find"
      .split(" ").map((name) => `iterator.${name}`),
  ],
];

async function bundle(
  target: BundleRequest["target"],
  entry: string,
  aliases?: BundleRequest["aliases"],
): Promise<[script: string, notices: string]> {
  // A clone bundles without --allow-read, and then there is no way to look.
  const sources = fileURLToPath(new URL("cli/bundle/entries", ROOT));
  if (system.permits("read", sources) && !kindOf(sources)) {
    throw new UsageError(
      "this command needs Fewest's sources, which the single file lacks; " +
        "run it from a clone or the npm package",
    );
  }
  const { files, notices } = await runBundler({
    target,
    root: ROOT.href,
    entry,
    aliases,
  });
  return [Object.values(files)[0], notices];
}

/** Source that calls the entry's `main` with the puzzle under its options. */
function callOf(
  entry: string,
  { puzzle, module, exportName, rules, maxStates }: Problem,
  five = "fewest",
): string {
  const builtIn = puzzle.name.replace(/-(.)/g, (_, next) => next.toUpperCase());
  const [name, from] = (module ? [exportName, module] : [builtIn, five])
    .map((text) => JSON.stringify(text));
  return `import { ${name} as puzzle } from ${from};
import { defined, withOptions } from "./solvers/engine/define.ts";
import { main } from "./${entry}";
main(withOptions(defined(puzzle), ${JSON.stringify(rules)}), ${maxStates});`;
}

/** The script of `play`'s page. */
export async function pageScript(problem: Problem): Promise<string> {
  return withNotices(
    ...await bundle("browser", callOf("web/game/main.ts", problem)),
  );
}

/** One script for Node 12 or later, from a file in entries/. */
export async function judgeScript(
  problem: Problem,
  entry: "solver" | "validator" | "output_validator" | "wrong",
): Promise<string> {
  const { easier, verified, solve } = problem.puzzle;
  const five = entry === "wrong" ? "fewest" : "./solvers/core.ts";
  const [own, ownNotices] = await bundle(
    "judge",
    callOf(`cli/bundle/entries/${entry}.ts`, problem, five),
    // A judge limits a script's size, so it goes without what its puzzle cannot use.
    {
      ...!easier &&
        { "solvers/engine/bounds.ts": "cli/bundle/entries/no_bounds.ts" },
      ...verified && solve && entry === "solver" &&
        { "solvers/engine/search.ts": "cli/bundle/entries/no_search.ts" },
    },
  );
  const imports = BUILT_INS.flatMap(([sign, ...names]) =>
    sign.test(own) ? names : []
  )
    .map((name) => `import "core-js/modules/es.${name}.js";`);
  const [builtIns, notices] = await bundle("judge", imports.join("\n"));
  const plain = withNotices(builtIns + own, notices + ownNotices);
  return fits(plain)
    ? plain
    : withNotices(packed(builtIns + own), notices + ownNotices);
}

/** Whether it is within the least that judges commonly allow a source file. */
export function fits(script: string): boolean {
  return new TextEncoder().encode(script).length < JUDGE_BYTES;
}

/** The same program at under half the size. It runs as CommonJS or as an ES module. */
function packed(script: string): string {
  return `// Made by Fewest, and compressed to fit a judge's limit of 64 KB.
const packed = Buffer.from("${
    brotliCompressSync(script).toString("base64")
  }", "base64");
const load = typeof require === "function" ? require : undefined;
const run = (zlib) => Function("require", zlib.brotliDecompressSync(packed))(load);
load ? run(load("zlib")) : import("node:zlib").then(run);
`;
}

/** A script with its notices above it. */
export function withNotices(script: string, notices: string): string {
  return notices
    ? `/*\n${notices.replaceAll("*/", "* /")}*/\n${script}`
    : script;
}
