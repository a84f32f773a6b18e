export type Attributes = Readonly<Record<string, string | number | undefined>>;

export const FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

/** Replaces what XML cannot hold: control characters and lone surrogates. */
export function wellFormed(markup: string): string {
  return markup.replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}

/** Makes any text safe inside an element or a double-quoted attribute. */
export function escaped(text: string): string {
  return wellFormed(text)
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template with markup in place of each `{{ name }}`. */
export function filled(page: string, parts: Record<string, string>): string {
  return page.replace(/\{\{ (\w+) \}\}/g, (_, name) => parts[name]);
}

/** JSON for a script element, which any "<" might end. */
export function scriptJson(data: unknown): string {
  return JSON.stringify(data).replaceAll("<", "\\u003c");
}

export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

/** An SVG element. `inner` is markup; attribute values are escaped. */
export function tag(name: string, attributes: Attributes, inner = ""): string {
  let open = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    const shown = typeof value === "number" ? rounded(value) : escaped(value);
    open += ` ${key}="${shown}"`;
  }
  return inner ? `${open}>${inner}</${name}>` : `${open}/>`;
}

/** A path that is only stroked, with round ends. */
export function line(d: string, stroke: string, width = 1, more = {}): string {
  const ends = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  const paint = { stroke, "stroke-width": width, ...ends, ...more };
  return tag("path", { d, fill: "none", ...paint });
}

export function label(text: string, attributes: Attributes): string {
  return tag("text", attributes, escaped(text));
}

export function moved(x: number, y: number, inner: string, scale = 1): string {
  const scaling = scale === 1 ? "" : ` scale(${Number(scale.toPrecision(6))})`;
  const transform = `translate(${rounded(x)} ${rounded(y)})${scaling}`;
  return tag("g", { transform }, inner);
}

/** The least of 1, 2, 5, 10, 20… that is at least this. */
export function roundInterval(least: number): number {
  for (let power = 1;; power *= 10) {
    const unit = [1, 2, 5].find((unit) => unit * power >= least);
    if (unit) return unit * power;
  }
}

/** A puzzle's name as a heading: `swipe-bo` gives `Swipe Bo`. */
export function headingOf(name: string): string {
  return name.replace(/[-_]+/g, " ")
    .replace(/(^| )\p{Ll}/gu, (start) => start.toUpperCase());
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
