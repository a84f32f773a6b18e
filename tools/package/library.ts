// What the npm package and the single file have in common.
import { fileURLToPath } from "node:url";
import {
  build,
  type Bundle,
  type BundleRequest,
} from "../../cli/bundle/build.ts";
import { toolchain } from "../../cli/runtime/deno/esbuild.ts";

const ROOT_URL = new URL("../../", import.meta.url);
export const ROOT: string = fileURLToPath(ROOT_URL);

/** The source of each entry point, by the name under which it is imported. */
export const ENTRY_POINTS: Readonly<Record<string, string>> = {
  "fewest": "solvers/mod.ts",
  "fewest/analysis": "solvers/analysis.ts",
  "fewest/render": "render/mod.ts",
  "fewest/testing": "solvers/testing.ts",
};

/**
 * Builds ES modules for Node 20, Deno and browsers. `fileOf` gives the file that an
 * entry point becomes, for a user's module to import.
 */
export async function buildLibrary(
  entry: BundleRequest["entry"],
  fileOf: (name: string) => string = () => "",
  bundler = "cli/runtime/built.ts",
): Promise<Bundle> {
  const files = Object.fromEntries(
    Object.keys(ENTRY_POINTS).map((name) => [name, fileOf(name)]),
  );
  return build(await toolchain(), {
    target: "library",
    root: ROOT_URL.href,
    entry,
    define: {
      LIBRARY_FILES: JSON.stringify(files),
      WORKER_FILE: JSON.stringify(fileOf("worker")),
    },
    aliases: {
      "cli/runtime/streams.ts": "cli/runtime/built.ts",
      "cli/runtime/deno/system.ts": "cli/runtime/built.ts",
      "cli/runtime/deno/bundler.ts": bundler,
    },
  });
}
