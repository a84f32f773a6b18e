import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import {
  build,
  type Bundle,
  type BundleRequest,
  type Esbuild,
} from "../../bundle/build.ts";
import { UsageError } from "../../command.ts";
import { readText } from "../files.ts";
import { PermissionError, system } from "../system.ts";

/** The package holds the sources, with a deno.json that maps @std to copies. */
export function runBundler(request: BundleRequest): Promise<Bundle> {
  const needed = ["read", "run", "env"] as const;
  if (!needed.every((name) => system.permits(name))) {
    throw new PermissionError("bundling the script", needed);
  }
  const config = new URL("deno.json", request.root);
  const { imports } = JSON.parse(readText(fileURLToPath(config)));
  const resolve = (name: string): string | undefined =>
    imports[name] && new URL(imports[name], config).href;
  return build({ esbuild: loadEsbuild(), resolve }, request);
}

function loadEsbuild(): Esbuild {
  try {
    return createRequire(import.meta.url)("esbuild");
  } catch {
    throw new UsageError(
      'this command needs Deno, or the package esbuild: "npm install esbuild"',
    );
  }
}
