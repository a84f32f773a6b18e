// The system that Fewest runs on: what it permits, and what it clears up after Fewest.
import { system } from "./deno/system.ts";
import { streams } from "./streams.ts";
import type { Permission } from "./types.ts";

export { system };

/** Thrown where Deno would prompt for permissions. Its message says what needs them. */
export class PermissionError extends Error {
  constructor(purpose: string, readonly needed: readonly Permission[]) {
    super(purpose);
  }
}

/** Throws unless these permissions are held for that file or program, or else for all. */
export function permit(
  purpose: string,
  permissions: readonly Permission[],
  target?: string,
): void {
  const missing = permissions.filter((name) => !system.permits(name, target));
  if (missing.length > 0) throw new PermissionError(purpose, missing);
}

/** The command that runs a fixed script, with these words as its arguments. */
export function shell(script: string, ...words: readonly string[]): string[] {
  return ["/bin/sh", "-c", script, "sh", ...words];
}

/**
 * Awaits the work. If Fewest ends first, however it ends, the script runs on the words.
 *
 * A signal listener cannot run during a search, so there are none, and a signal ends
 * Fewest at once. What would be left behind is cleared by a shell, which waits for
 * the end of a pipe that only Fewest holds.
 */
export async function withCleanup<T>(
  script: string,
  words: readonly string[],
  work: () => T | Promise<T>,
): Promise<T> {
  // Without a shell, programs stay in our process group, and Ctrl-C reaches them.
  const cleaner = !streams.isWindows() && system.permits("run") &&
    await system.spawn(shell(`read -r _; ${script}`, ...words), {});
  try {
    return await work();
  } finally {
    if (cleaner) cleaner.kill();
  }
}
