import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build, type Bundle, type BundleRequest } from "../../bundle/build.ts";
import { UsageError } from "../../command.ts";
import { readText } from "../files.ts";
import { permit } from "../system.ts";

/** The package holds the sources, with a deno.json that maps @std to copies. */
export function runBundler(request: BundleRequest): Promise<Bundle> {
  permit("bundling the script", ["read", "run", "env"]);
  const config = new URL("deno.json", request.root);
  const { imports } = JSON.parse(readText(fileURLToPath(config)));
  const resolve = (name: string): string | undefined =>
    imports[name] && new URL(imports[name], config).href;
  try {
    const esbuild = createRequire(import.meta.url)("esbuild");
    // Not awaited, so its own errors are not caught here.
    return build({ esbuild, resolve }, request);
  } catch {
    throw new UsageError(
      'this command needs Deno, or the package esbuild: "npm install esbuild"',
    );
  }
}
