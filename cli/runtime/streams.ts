// Deno's stdin, stdout and stderr, which are all of the runtime that a judge's call
// needs. In a built copy, built.ts takes this file's place.
import type { Output, Streams } from "./types.ts";

/** What POSIX lets no pipe split. It is less than stdout's line buffer too. */
const ATOMIC_BYTES = 512;
const NEWLINE = 10;

export const streams: Streams = {
  read(buffer) {
    for (;; pause()) {
      const length = unlessBlocked(() => Deno.stdin.readSync(buffer) ?? 0);
      if (length !== undefined) return length;
    }
  },
  write(output, bytes) {
    const terminal = Deno[output].isTerminal();
    try {
      for (let written = 0; written < bytes.length;) {
        written += writePiece(output, pieceAt(bytes, written, terminal));
      }
      return true;
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe) return false;
      throw error;
    }
  },
  isTerminal: (stream) => Deno[stream].isTerminal(),
  noColour: () => Deno.noColor,
  isWindows: () => Deno.build.os === "windows",
  setStatus: (status) => void (Deno.exitCode = status),
  // Deno saves compiled code for the next run only when its event loop turns, which
  // takes a quarter off the start-up. A timer would cost a third of that again.
  saveCode: () => Deno.stderr.write(new Uint8Array()).catch(() => {}),
  exit: () => Deno.exit(),
};

/** Waits a moment for a stream that another process has made non-blocking. */
function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

function unlessBlocked(call: () => number): number | undefined {
  try {
    return call();
  } catch (error) {
    if ((error as Error).name !== "WouldBlock") throw error;
  }
}

/**
 * Deno writes and then flushes, so a call that blocks may have taken some bytes,
 * and does not say how many. Only pieces whose fate is certain are sent: text
 * with no line end, which stdout's line buffer always takes, and whole lines
 * that are written all at once or not at all. A terminal may take any part of a
 * line, so there a line end goes alone.
 */
function pieceAt(
  bytes: Uint8Array,
  from: number,
  terminal: boolean,
): Uint8Array {
  const most = bytes.subarray(from, from + ATOMIC_BYTES);
  const end = terminal
    ? most.indexOf(NEWLINE) || 1
    : most.lastIndexOf(NEWLINE) + 1;
  return end > 0 ? most.subarray(0, end) : most;
}

/** Gives how many of the piece's bytes were taken. */
function writePiece(output: Output, piece: Uint8Array): number {
  const writer = Deno[output];
  const written = unlessBlocked(() => writer.writeSync(piece));
  if (written !== undefined) return written;
  const flush = (): number => writer.writeSync(new Uint8Array());
  do pause(); while (unlessBlocked(flush) === undefined);
  const buffered = output === "stdout" && piece.at(-1) !== NEWLINE;
  return buffered ? piece.length : 0;
}
