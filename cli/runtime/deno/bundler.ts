import { fileURLToPath } from "node:url";
import type { Bundle, BundleRequest } from "../../bundle/build.ts";
import { UsageError } from "../../command.ts";
import { runProgram } from "../child.ts";
import { permit } from "../system.ts";

/** In a child, which fetches esbuild on first use and keeps it out of the lock. */
export async function runBundler(request: BundleRequest): Promise<Bundle> {
  const deno = Deno.execPath();
  permit("bundling the script", "run", deno);
  const [config, script] = ["deno.json", "cli/runtime/deno/esbuild.ts"]
    .map((path) => fileURLToPath(new URL(path, request.root)));
  const flags = ["--quiet", "--allow-all", "--no-lock", "--config", config];
  const { status, stdout, stderr } = await runProgram(
    [deno, "run", ...flags, script],
    {
      input: new TextEncoder().encode(JSON.stringify(request)),
      mostOutput: Infinity,
    },
  );
  if (status.success) return JSON.parse(stdout);
  throw new UsageError(stderr.trim());
}
