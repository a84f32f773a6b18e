import { streams } from "./runtime/streams.ts";
import type { Output } from "./runtime/types.ts";

function write(output: Output, text: string | Uint8Array): boolean {
  const bytes = typeof text === "string"
    ? new TextEncoder().encode(text)
    : text;
  return streams.write(output, bytes);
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

const LABEL_COLOURS = {
  error: "red",
  warning: "yellow",
  note: "cyan",
} as const;

let colours: typeof import("@std/fmt/colors") | undefined;

/** Loads the colours if they will be seen. A judge's call does not wait for them. */
export async function colourLabels(): Promise<void> {
  if (usesColour("stderr")) colours = await import("@std/fmt/colors");
}

/** Writes a labelled message to stderr. */
export function tell(label: keyof typeof LABEL_COLOURS, message: string): void {
  const shown = colours?.bold(colours[LABEL_COLOURS[label]](`${label}:`));
  printAside(`${shown ?? `${label}:`} ${message}\n`);
}
