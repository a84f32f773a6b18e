// Jupyter's outputs: one thing in several formats, of which a viewer picks one.
import { encodeBase64 } from "@std/encoding/base64";
import { escaped, moved } from "../../render/markup.ts";

export type Bundle = Record<string, string>;

/** The pixels that JupyterLab leaves an output in a window of 900. */
const NARROW_OUTPUT = 456;
const REPORT_STYLE =
  "margin:0 0 1em;font:12px/1.35 monospace;white-space:pre;overflow-x:auto";

export const DISPLAY: symbol = Symbol.for("Jupyter.display");

/** Gives an object, or all of a prototype's, a way to be displayed. */
export function displayed<T extends object>(
  target: T,
  bundle: (self: T) => Bundle,
): T {
  return Object.defineProperty(target, DISPLAY, {
    value(this: T): Bundle {
      return bundle(this);
    },
  });
}

/** A code host may strip `<use>` from a notebook's SVG, so each tile is written out. */
function withoutUses(svg: string): string {
  const tiles = svg.matchAll(/<defs><g id="([^"]*)">([^]*?)<\/g><\/defs>/g);
  const art = new Map(tiles.map(([, id, markup]) => [id, markup]));
  return svg.replace(
    /<use href="#([^"]*)"(?: x="([^"]*)" y="([^"]*)")?\/>/g,
    (use, id, x = 0, y = 0) => art.has(id) ? moved(+x, +y, art.get(id)!) : use,
  );
}

/** JupyterLab crops a wide SVG, but shrinks an image in HTML to fit. */
export function pictureBundle(svg: string, text: string): Bundle {
  const width = Number(svg.match(/<svg[^>]* width="([\d.]+)/)?.[1]);
  return {
    "image/svg+xml": withoutUses(svg),
    "text/plain": text,
    ...width > NARROW_OUTPUT && { "text/html": image(svg, "max-width:100%") },
  };
}

/** A displayable object whose bundle is already made. */
export function output(bundle: Bundle): object {
  return displayed({}, () => bundle);
}

export function markdown(text: string): object {
  return output({ "text/markdown": text, "text/plain": text });
}

/** An image and not inline SVG, so that two pictures' ids cannot clash. */
function image(svg: string, style: string): string {
  const alt = svg.match(/<title>([^<"]*)</)?.[1] ?? "";
  return `<img alt="${alt}" style="${style}" ` +
    `src="data:image/svg+xml;base64,${encodeBase64(svg)}">`;
}

/** A viewer shows one format only, so HTML has to carry both parts. */
export function reportBundle(report: string, svg: string): Bundle {
  return {
    ...pictureBundle(svg, report),
    "text/html": `<pre style="${REPORT_STYLE}">` +
      `${escaped(report)}</pre>${image(svg, "max-width:100%")}`,
  };
}

/**
 * A page in a frame that cannot reach the notebook's keys or styles. The frame
 * pushes the picture out of sight, so a viewer that strips frames shows that.
 */
export function framedPage(page: string, height: number, svg?: string): string {
  const frame = `<iframe sandbox="allow-scripts" title="Stepper" ` +
    `style="display:block;width:100%;height:${height}px;border:0" ` +
    `srcdoc="${escaped(page)}"></iframe>`;
  const fallback = svg
    ? image(svg, `display:block;margin:0;max-width:100%;max-height:${height}px`)
    : "Run this cell to see its page.";
  return `<div style="max-height:${height}px;overflow:hidden">` +
    `${frame}${fallback}</div>`;
}

function shown(value: unknown): string {
  if (typeof value === "number" || typeof value === "bigint") {
    return value.toLocaleString("en", { maximumFractionDigits: 2 });
  }
  const isData = typeof value === "object" && value !== null;
  return isData ? JSON.stringify(value) : String(value ?? "none");
}

/** A value as Markdown that shows it as it is, whatever characters it holds. */
export function literal(value: unknown): string {
  return shown(value).replace(/[\\|*_`<[$&~]/g, "\\$&").replace(/[\r\n]/g, " ");
}

/** A table with a column for each key, and every row. */
export function table(rows: readonly object[]): object {
  const head = [...new Set(rows.flatMap(Object.keys))];
  if (head.length === 0) return markdown("_None._");
  const body = rows.map((row) =>
    head.map((key) => literal((row as Record<string, unknown>)[key]))
  );
  const lines = [head.map(literal), head.map(() => "---"), ...body];
  return markdown(lines.map((line) => `| ${line.join(" | ")} |`).join("\n"));
}
