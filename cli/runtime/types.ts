// What Deno's adapters and Node's both provide. A built copy holds both, and chooses.

export type Output = "stdout" | "stderr";

/** All that a judge's call needs. */
export interface Streams {
  /** Fills some of the buffer from stdin, and gives how much: 0 at the end. */
  read(buffer: Uint8Array): number;
  /** Writes every byte, and gives whether anyone is still listening. */
  write(output: Output, bytes: Uint8Array): boolean;
  isTerminal(stream: "stdin" | Output): boolean;
  /** Whether the user has set NO_COLOR. */
  noColour(): boolean;
  isWindows(): boolean;
  /** Sets the status that `exit` uses. */
  setStatus(status: number): void;
  /** Gives the runtime a turn in which to save compiled code for the next run. */
  saveCode(): Promise<unknown>;
  exit(): never;
}

export type Permission = "read" | "write" | "run" | "env" | "sys";

/** How a child process ended. */
export interface Status {
  readonly success: boolean;
  /** After a signal, 128 plus its number. */
  readonly code: number;
  readonly signal: string | null;
}

export interface SpawnOptions {
  /** Without it, the child's stdin stays open. */
  readonly input?: Uint8Array;
  readonly cwd?: string;
  /** Added to our own environment. */
  readonly env?: Readonly<Record<string, string>>;
}

export interface Child {
  readonly pid: number;
  readonly stdout: ReadableStream<Uint8Array>;
  readonly stderr: ReadableStream<Uint8Array>;
  readonly status: Promise<Status>;
  /** Kills it and, as it leads a process group, all that it started. */
  kill(): void;
}

/** The rest, apart from files, for which both runtimes have `node:fs`. */
export interface System {
  readonly name: "deno" | "node";
  /** The words that start Fewest again, with these permissions. */
  launcher(permissions: readonly Permission[]): string[];
  /** Whether the permission is held for that file or program, or else for all. */
  permits(permission: Permission, target?: string): boolean;
  /** Reads stdin without blocking, so that a timer can run meanwhile. */
  stdin(): AsyncIterable<Uint8Array>;
  makeTemporaryFolder(prefix: string): string;
  /** Fails with an error that has a `code`, such as ENOENT. */
  spawn(words: readonly string[], how: SpawnOptions): Child | Promise<Child>;
  /** Imports a user's module, in which "fewest" is this copy of the library. */
  importModule(url: string): Promise<Record<string, unknown>>;
}
