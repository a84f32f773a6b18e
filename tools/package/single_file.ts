/** Builds dist/fewest.mjs: the command and the whole library, for Deno or Node. */
import { withNotices } from "../../cli/bundle/scripts.ts";
import { writeFile } from "../../cli/runtime/files.ts";
import { buildLibrary, ENTRY_POINTS, ROOT } from "./library.ts";

const exports = Object.keys(ENTRY_POINTS).map((name) =>
  `export * from "${name}";`
);
const entry = `${exports.join("\n")}
import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { workerData } from "node:worker_threads";

function isNodeMain() {
  try {
    return pathToFileURL(realpathSync(process.argv[1])).href === import.meta.url;
  } catch {
    return false;
  }
}

// Through a variable, since the build makes import.meta.main false.
const meta = import.meta;
if (workerData?.script === import.meta.url) import("./cli/worker.ts");
else if (meta.main ?? isNodeMain()) {
  const args = globalThis.Deno?.args ?? process.argv.slice(2);
  import("./cli/main.ts").then(({ start }) => start(args));
}`;

const { files, notices } = await buildLibrary(entry);
const [script] = Object.values(files);
writeFile(`${ROOT}dist/fewest.mjs`, withNotices(script, notices));
Deno.exit();
