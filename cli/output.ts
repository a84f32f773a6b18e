const encoder = new TextEncoder();

type Stream = typeof Deno.stdout;

/** Returns whether anyone is still listening. */
function writeAll(stream: Stream, text: string | Uint8Array): boolean {
  const bytes = typeof text === "string" ? encoder.encode(text) : text;
  for (let written = 0; written < bytes.length;) {
    try {
      written += stream.writeSync(bytes.subarray(written));
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe) return false;
      // Another process may have made a shared pipe non-blocking.
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
    }
  }
  return true;
}

/** Writes results. If the reader has gone, as `head` does, ends quietly. */
export function print(text: string | Uint8Array): void {
  if (!writeAll(Deno.stdout, text)) Deno.exit();
}

/** Writes anything that is not a result. */
export function printAside(text: string): void {
  writeAll(Deno.stderr, text);
}

export function usesColour(stream: Stream): boolean {
  return !Deno.noColor && stream.isTerminal();
}

const LABEL_COLOURS = { error: 31, warning: 33, note: 36 };

/** Writes a labelled message to stderr. */
export function tell(label: keyof typeof LABEL_COLOURS, message: string): void {
  const shown = usesColour(Deno.stderr)
    ? `\x1b[1;${LABEL_COLOURS[label]}m${label}:\x1b[0m`
    : `${label}:`;
  printAside(`${shown} ${message}\n`);
}
