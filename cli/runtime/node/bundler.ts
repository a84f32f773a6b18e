import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "../../bundler/build.ts";
import type { Esbuild } from "../../bundler/esbuild.ts";
import type { BundleRequest } from "../../bundler/request.ts";
import { UsageError } from "../../command.ts";
import { readText } from "../files.ts";
import { PermissionError } from "../permissions.ts";
import { system } from "../system.ts";

/** The package holds the sources, with a deno.json that maps @std to copies. */
export function runBundler(request: BundleRequest): Promise<string> {
  const needed = ["read", "run", "env"] as const;
  if (!needed.every((name) => system.permits(name))) {
    throw new PermissionError("bundling the script", needed);
  }
  const config = new URL("deno.json", request.root);
  const { imports } = JSON.parse(readText(fileURLToPath(config)));
  return build(
    loadEsbuild(),
    request,
    (name) => imports[name] && new URL(imports[name], config).href,
  );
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
