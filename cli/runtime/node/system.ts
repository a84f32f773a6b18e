import { spawn as spawnProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import type { Child, SpawnOptions, Status, System } from "../types.ts";
import { importModule } from "./modules.ts";
import process from "node:process";

export const system: System = {
  name: "node",
  launcher: () => ["fewest"],
  permits: () => true,
  stdin: () => process.stdin,
  makeTemporaryFolder: (prefix) => mkdtempSync(join(tmpdir(), prefix)),
  spawn,
  importModule,
};

async function spawn(
  [command, ...args]: readonly string[],
  { input, cwd, env }: SpawnOptions,
): Promise<Child> {
  const detached = process.platform !== "win32";
  const options = { cwd, env: { ...process.env, ...env }, detached };
  const child = spawnProcess(command, args, options);
  await once(child, "spawn");
  const status = once(child, "exit").then(([code, signal]): Status => ({
    success: code === 0,
    code: code ?? 128 + constants.signals[signal as NodeJS.Signals],
    signal,
  }));
  // A program is free to exit without reading.
  if (input) child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr] = [child.stdout, child.stderr]
    .map((pipe) => Readable.toWeb(pipe) as ReadableStream<Uint8Array>);
  const kill = (): void => {
    try {
      process.kill(detached ? -child.pid! : child.pid!, "SIGKILL");
    } catch {
      // It has already ended.
    }
  };
  return { pid: child.pid!, stdout, stderr, status, kill };
}
