#!/usr/bin/env bash
# Installs the committed project in every way, outside the checkout, and uses it.
# Its argument is the bin folder of a Node that is new enough for npm 12.
set -euo pipefail
new_node=$1
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone --quiet "$checkout" clone
cp clone/examples/rescue.ts .
cat >variant.mjs <<'END'
import { dating, definePuzzle } from "fewest";
export default definePuzzle({ ...dating, noSolution: "無理" });
END
cat >threads.mjs <<'END'
import { isMainThread } from "node:worker_threads";
import { dating, definePuzzle } from "fewest";
export default definePuzzle({
  ...dating,
  answer() {
    if (isMainThread) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    return isMainThread ? "main" : "worker";
  },
});
END
(echo 100 && for _ in $(seq 100); do printf '1 2 2\nYG\n'; done) >threads.in

# These two functions take the words that start the command.
runs_samples() {
  for sample in "$checkout"/data/*/sample.in; do
    puzzle=$(basename "$(dirname "$sample")")
    "$@" "$puzzle" <"$sample" | cmp - "${sample%.in}.ans"
  done
  "$@" "$puzzle" "$sample" | cmp - "${sample%.in}.ans"
  "$@" check "$puzzle" <"$sample" >/dev/null
  "$@" show "$puzzle" --format html <"$sample" | grep -ci '<script' >/dev/null
  [ "$(printf '1\n1 3 2\nY#G\n' | "$@" "$scratch/variant.mjs")" = 無理 ]
  "$@" "$scratch/threads.mjs" --jobs 2 "$scratch/threads.in" | grep worker >/dev/null
}
bundles() {
  [ "$(printf '#####\n#@$.#\n#####\n' | "$@" sokoban)" = 1 ]
  "$@" submission "$scratch/rescue.ts" >"$scratch/solution.js"
  [ "$(printf '1 3\nrxa\n' | node "$scratch/solution.js")" = 3 ]
  printf '1 3\nrxa\n' | "$@" stress "$scratch/rescue.ts" --input - -- node "$scratch/solution.js"
  "$@" play dating "$checkout/data/dating/sample.in" | grep -ci "<script" >/dev/null
}

echo "deno task install"
(cd clone && DENO_INSTALL_ROOT="$scratch/installed" deno task --quiet install)
runs_samples installed/bin/fewest
bundles installed/bin/fewest

echo "deno task build"
(cd clone && deno task --quiet build)
# In a CommonJS project, as "npm init" makes, only the file's name says that it is a module.
mkdir single
echo '{ "type": "commonjs" }' >single/package.json
cp clone/dist/fewest.* single/
runs_samples deno run --allow-read --no-remote --no-npm single/fewest.mjs
runs_samples node single/fewest.mjs
(node single/fewest.mjs submission dating 2>&1 || true) | grep "the single file lacks" >/dev/null

echo "A Deno project that links the clone"
mkdir linked
cp rescue.ts linked/
echo '{ "links": ["../clone"], "imports": { "fewest": "jsr:@fewest/fewest" } }' >linked/deno.json
cat >linked/uses.ts <<'END'
import { parseLevel } from "fewest";
import { analyze } from "fewest/analysis";
import { toText } from "fewest/render";
import { generate } from "fewest/testing";
import rescue from "./rescue.ts";
toText(generate(rescue));
console.log(`${analyze(parseLevel(rescue, "rxa")).moves}`);
END
(
  cd linked
  deno check --quiet uses.ts
  [ "$(deno run --quiet uses.ts)" = 3 ]
  [ "$(printf '1 3\nrxa\n' | deno run --quiet --allow-read fewest rescue.ts)" = 3 ]
)

cat >uses.mjs <<'END'
const builtIns = () =>
  [globalThis, Object, Map, Array.prototype, Set.prototype, [].values()]
    .flatMap((owner) => [owner, Object.getPrototypeOf(Object.getPrototypeOf(owner) ?? {}) ?? {}])
    .flatMap((owner) => Object.getOwnPropertyNames(owner)).join();
const before = builtIns();
async function main() {
  const { dating, parseLevel, solve } = await import("fewest");
  const { analyze } = await import("fewest/analysis");
  const { toSvg } = await import("fewest/render");
  const { generate } = await import("fewest/testing");
  const level = generate(dating, { rows: 400, cols: 400, family: "random" });
  const again = parseLevel(dating, level.toRows(), level.settings);
  if (analyze(again).moves !== solve(level).moves) throw new Error("analyze");
  if (!toSvg(level, { layers: false }).includes("image/png")) throw new Error("toSvg");
  if (builtIns() !== before) throw new Error("the library changed a global");
}
main();
END
npm install --silent --prefix npm12 npm@12
npm install --silent --prefix npm11 npm@11
from_git() {
  echo "npm install from git, with $1 on Node $(node --version)"
  mkdir "$scratch/with-$1"
  cd "$scratch/with-$1"
  echo '{}' >package.json
  "$scratch/$1/node_modules/.bin/npm" install --silent --allow-git=root "git+file://$scratch/clone"
  grep -q "the Deno authors" node_modules/fewest/dist/npm/THIRD_PARTY_NOTICES
  runs_samples node_modules/.bin/fewest
  bundles node_modules/.bin/fewest
}
(PATH="$new_node:$PATH" && from_git npm12)
from_git npm11

echo "The library under Node, Deno, tsc and a browser bundler"
cp ../uses.mjs .
node uses.mjs
deno run uses.mjs
npm install --silent typescript@5.9.3
cp uses.mjs uses.mts
cp ../rescue.ts rescue.mts
npx tsc --strict --noEmit --module nodenext --target es2022 uses.mts rescue.mts
npx esbuild --bundle --platform=browser --log-level=warning uses.mjs | node
[ -z "$(git -C "$scratch/clone" status --porcelain)" ]
