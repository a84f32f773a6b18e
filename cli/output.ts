// Results go to stdout, and all else to stderr.
import { UNUSABLE } from "./command.ts";
import { streams } from "./runtime/streams.ts";
import type { Output } from "./runtime/types.ts";

const LABEL_COLOURS = { error: 31, warning: 33, note: 36 } as const;
type Label = keyof typeof LABEL_COLOURS;
const PROGRESS_WIDTH = 78;

let showsProgress = false;

function write(output: Output, text: string | Uint8Array): boolean {
  if (showsProgress) showProgress("");
  return streams.write(
    output,
    typeof text === "string" ? new TextEncoder().encode(text) : text,
  );
}

/** Writes results. If the reader has gone, as `head` does, ends quietly. */
export function print(text: string | Uint8Array): void {
  if (!write("stdout", text)) streams.exit();
}

/** Writes anything that is not a result. */
export function printAside(text: string): void {
  write("stderr", text);
}

export function usesColour(output: Output): boolean {
  return !streams.noColour() && streams.isTerminal(output);
}

/**
 * Writes a labelled message to stderr, after the name of any file that it is about.
 * An error also sets the exit status.
 */
export function tell(label: Label, message: string, file?: string): void {
  if (label === "error") streams.setStatus(UNUSABLE);
  const shown = usesColour("stderr")
    ? `\x1b[1;${LABEL_COLOURS[label]}m${label}:\x1b[0m`
    : `${label}:`;
  printAside(`${shown} ${file ? `${file}: ` : ""}${message}\n`);
}

/** Rewrites the status line, on a terminal only. Any other output clears it. */
export function showProgress(text: string): void {
  if (!streams.isTerminal("stderr")) return;
  showsProgress = false;
  printAside(`\r${text.slice(0, PROGRESS_WIDTH).padEnd(PROGRESS_WIDTH)}\r`);
  showsProgress = text !== "";
}
