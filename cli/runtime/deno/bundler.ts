import { fileURLToPath } from "node:url";
import type { Bundle, BundleRequest } from "../../bundle/build.ts";
import { UsageError } from "../../command.ts";
import { runProgram } from "../child.ts";
import { permit } from "../system.ts";

/** In a child, which fetches esbuild on first use and keeps it out of the lock. */
export async function runBundler(request: BundleRequest): Promise<Bundle> {
  const deno = Deno.execPath();
  permit("bundling the script", ["run"], deno);
  const [config, script] = ["deno.json", "cli/runtime/deno/esbuild.ts"]
    .map((path) => fileURLToPath(new URL(path, request.root)));
  const flags = ["--quiet", "--allow-all", "--no-lock", "--config", config];
  const input = new TextEncoder().encode(JSON.stringify(request));
  const words = [deno, "run", ...flags, script];
  const run = await runProgram(words, { input, mostOutput: Infinity });
  if (run.status.success) return JSON.parse(run.stdout);
  throw new UsageError(run.stderr.trim());
}
