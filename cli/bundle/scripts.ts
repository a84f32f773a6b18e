// The scripts that commands make of a puzzle. Each is an entry's `main`, called on it.
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { declaredKinds } from "../../solvers/engine/pieces.ts";
import type { Puzzle } from "../../solvers/engine/types.ts";
import { type Invocation, UsageError } from "../command.ts";
import { ROOT } from "../module.ts";
import { runBundler } from "../runtime/deno/bundler.ts";
import { kindOf } from "../runtime/files.ts";
import { system } from "../runtime/system.ts";
import type { BundleRequest } from "./build.ts";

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
  const root = ROOT.href;
  const { files, notices } = await runBundler({ target, root, entry, aliases });
  return [Object.values(files)[0], notices];
}

/** Source that calls the entry's `main` with the puzzle under its options. */
function callOf(
  entry: string,
  { puzzle, module, exportName, rules, maxStates }: Invocation,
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
export async function pageScript(invocation: Invocation): Promise<string> {
  const entry = callOf("web/game/ui/main.tsx", invocation);
  return withNotices(...await bundle("browser", entry));
}

/** A judge limits a script's size, so it goes without what its puzzle cannot use. */
function standIns(puzzle: Puzzle, onlySolves: boolean): Record<string, string> {
  const aliases: Record<string, string> = {};
  const replace = (path: string, standIn: string): string =>
    aliases[`solvers/${path}.ts`] = `cli/bundle/entries/${standIn}.ts`;
  const isTuned = puzzle.verified && puzzle.solve;
  if (!puzzle.easier) replace("engine/bounds", "no_bounds");
  if (onlySolves) replace("engine/checks", "no_checks");
  if (onlySolves && isTuned) replace("engine/search", "no_search");
  if (!declaredKinds(puzzle)[0]) replace("format/piece_flaws", "no_pieces");
  return aliases;
}

/** One script for Node 12 or later, from a file in entries/. */
export async function judgeScript(
  invocation: Invocation,
  entry: "solver" | "validator" | "output_validator" | "wrong",
): Promise<string> {
  const five = entry === "wrong" ? "fewest" : "./solvers/core.ts";
  const call = callOf(`cli/bundle/entries/${entry}.ts`, invocation, five);
  const aliases = standIns(invocation.puzzle, entry === "solver");
  const [own, ownNotices] = await bundle("judge", call, aliases);
  const imports = BUILT_INS.filter(([sign]) => sign.test(own))
    .flatMap(([, ...names]) => names)
    .map((name) => `import "core-js/modules/es.${name}.js";`);
  const [builtIns, theirNotices] = await bundle("judge", imports.join("\n"));
  const [script, notices] = [builtIns + own, theirNotices + ownNotices];
  const plain = withNotices(script, notices);
  return fits(plain) ? plain : withNotices(packed(script), notices);
}

/** Whether it is within the least that judges commonly allow a source file. */
export function fits(script: string): boolean {
  return new TextEncoder().encode(script).length < JUDGE_BYTES;
}

/** The same program at under half the size. It runs as CommonJS or as an ES module. */
function packed(script: string): string {
  const bytes = brotliCompressSync(script);
  // Base 85 is a sixteenth shorter than base 64. Its digits skip the backslash.
  const padded = new DataView(Uint8Array.of(...bytes, 0, 0, 0).buffer);
  let digits = "";
  for (let at = 0; at < bytes.length; at += 4) {
    for (let place = 4; place >= 0; place--) {
      const digit = Math.floor(padded.getUint32(at) / 85 ** place) % 85;
      digits += String.fromCharCode(digit + (digit < 52 ? 40 : 41));
    }
  }
  return `// Made by Fewest, and compressed to fit a judge's limit of 64 KB.
const words = "${digits}".match(/.{5}/g);
const packed = Buffer.alloc(4 * words.length);
words.forEach((word, i) => packed.writeUInt32BE(Buffer.from(word).reduce((n, c) => n * 85 + c - (c < 92 ? 40 : 41), 0), 4 * i));
const load = typeof require === "function" ? require : undefined;
const run = (zlib) => Function("require", zlib.brotliDecompressSync(packed.slice(0, ${bytes.length})))(load);
load ? run(load("zlib")) : import("node:zlib").then(run);
`;
}

/** A script with its notices above it. */
export function withNotices(script: string, notices: string): string {
  if (!notices) return script;
  return `/*\n${notices.replaceAll("*/", "* /")}*/\n${script}`;
}
