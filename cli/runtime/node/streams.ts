import { readSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import type { Streams } from "../types.ts";
import process from "node:process";

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 };

export const streams: Streams = {
  // Windows reports the end of a pipe as an error.
  read: (buffer) =>
    patiently(() => readSync(0, buffer, 0, buffer.length, null), "EOF") ?? 0,
  write(output, bytes) {
    for (let written = 0; written < bytes.length;) {
      const write = (): number =>
        writeSync(DESCRIPTORS[output], bytes, written, bytes.length - written);
      const taken = patiently(write, "EPIPE");
      if (taken === undefined) return false;
      written += taken;
    }
    return true;
  },
  isTerminal: (stream) => isatty(DESCRIPTORS[stream]),
  noColour: () => !!process.env.NO_COLOR,
  isWindows: () => process.platform === "win32",
  setStatus: (status) => void (process.exitCode = status),
  saveCode: () => Promise.resolve(),
  exit: () => process.exit(),
};

/** Repeats a call each millisecond while it would block. Gives nothing if the stream is closed. */
function patiently(call: () => number, closed: string): number | undefined {
  for (;;) {
    try {
      return call();
    } catch (error) {
      const { code } = error as { code?: string };
      if (code === closed) return;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
