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

/** Throws unless the permission is held for that file or program. */
export function permit(
  purpose: string,
  permission: Permission,
  target?: string,
): void {
  if (system.permits(permission, target)) return;
  throw new PermissionError(purpose, [permission]);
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
  const shell = !streams.isWindows() && system.permits("run") &&
    await system.spawn([
      "/bin/sh",
      "-c",
      `read -r _; ${script}`,
      "sh",
      ...words,
    ], {});
  try {
    return await work();
  } finally {
    if (shell) shell.kill();
  }
}
