const DISPLAY = Symbol.for("Jupyter.display");

const SETTLE_MILLISECONDS = 60;

/**
 * Displays each item. Run headless, the kernel can lose a cell's last value, and
 * any output that is still on its way when the cell ends.
 */
export async function show(...items: unknown[]): Promise<void> {
  for (const item of items) await Deno.jupyter.display(await item);
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
}

export function bundle(formats: Record<string, string>): object {
  return { [DISPLAY]: () => formats };
}

function shown(value: unknown): string {
  return typeof value === "number" || typeof value === "bigint"
    ? value.toLocaleString("en", { maximumFractionDigits: 1 })
    : String(value ?? "none");
}

/** Displays a paragraph of Markdown, so that its numbers are computed. */
export function say(
  parts: TemplateStringsArray,
  ...values: unknown[]
): Promise<void> {
  const text = String.raw({ raw: parts }, ...values.map(shown))
    .replace(/\s+/g, " ");
  return show(bundle({ "text/markdown": text, "text/plain": text }));
}

/** A table with a column for each key. */
export function table(rows: readonly object[]): object {
  const head = Object.keys(rows[0]);
  const text = [head, head.map(() => "---"), ...rows.map(Object.values)]
    .map((cells) => `| ${cells.map(shown).join(" | ")} |`).join("\n");
  return bundle({ "text/markdown": text, "text/plain": text });
}

/** From `first` to `last`, both included. */
export function range(first: number, last: number, step = 1): number[] {
  const length = Math.round((last - first) / step) + 1;
  return Array.from({ length }, (_, i) => +(first + i * step).toFixed(6));
}

/** The mean of a measure. For a test, that is the share that pass it. */
export function mean<T>(
  items: readonly T[],
  measure: (item: T) => number | boolean,
): number {
  return items.reduce((sum, item) => sum + +measure(item), 0) / items.length;
}

export function percent(share: number): string {
  return `${shown(100 * share)}%`;
}
