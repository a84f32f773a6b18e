/** A whole number with thousands separators, the same in every locale. */
export function grouped(value: number | bigint | string): string {
  const digits = String(value);
  const head = digits.length % 3 || 3;
  return digits.slice(0, head) + digits.slice(head).replace(/.../g, ",$&");
}

/** "1 move", "2 moves". */
export function count(amount: number, noun: string): string {
  return `${grouped(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** The names that there are to choose from, for a message. */
export function listed(names: readonly string[]): string {
  return names.join(", ") || "none";
}

/** Swaps characters that a terminal would obey or hide for ones it shows. */
export function printable(text: string): string {
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : "\ufffd";
  });
}

/** A user's text, made safe and short for a message. */
export function quote(text: string): string {
  const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return `"${printable(shown)}"`;
}

/** Any value, made safe and short for a message. */
export function describe(value: unknown): string {
  if (typeof value === "function") return "a function";
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Object.getPrototypeOf(value)?.constructor?.name ?? "Object";
  if (kind !== "Object" && kind !== "Array") return `a ${kind}`;
  const json = JSON.stringify(value, (_, part) => {
    if (typeof part === "bigint") return `${part}n`;
    return part?.puzzle?.format ? "a level" : part;
  });
  return printable(json.length > 100 ? `${json.slice(0, 100)}…` : json);
}

/** A name in kebab case, fit for a flag or a file. */
export function kebabCase(name: string): string {
  return name.replace(
    /(?<=[a-z\d])(?=[A-Z])|(?<=[a-zA-Z])(?=\d|[A-Z][a-z])|[^a-zA-Z\d]+/g,
    "-",
  ).toLowerCase();
}

/** The known name that this one misspells, in case, number or order of letters. */
export function meantName(
  name: string,
  known: readonly string[],
): string | undefined {
  const stem = (word: string): string =>
    word.toLowerCase().replace(/[^a-z\d]|s$/g, "");
  const letters = (word: string): string =>
    [...new Set(stem(word))].sort().join("");
  return known.find((other) => letters(other) === letters(name));
}

/**
 * The same for a state's parts, which the user is free to name: "item" is no misspelling
 * of "time", nor "xs" of "x". Only case, a plural, a doubled letter or a swap of two
 * neighbours counts.
 */
export function misspeltPart(
  name: string,
  parts: readonly string[],
): string | undefined {
  const stem = (word: string): string =>
    word.toLowerCase().replace(/([a-z])\1/g, "$1").replace(/s$/, "");
  const swapped = ({ index, 1: first, 2: second }: RegExpExecArray): string =>
    name.slice(0, index) + second + first + name.slice(index + 2);
  const swaps = Array.from(name.matchAll(/(?=([a-z])([a-z]))/gi), swapped);
  const meant = stem(name).length > 2 ? [name, ...swaps].map(stem) : [];
  return parts.find((part) => meant.includes(stem(part)));
}

/** Throws a `TypeError` for a key that is not known, since it would be ignored. */
export function checkKeys(
  owner: string,
  given: object,
  known: readonly string[],
): void {
  for (const key of Object.keys(given)) {
    if (known.includes(key)) continue;
    const meant = meantName(key, known);
    const advice = meant
      ? `did you mean "${meant}"?`
      : `it takes ${listed(known)}`;
    throw new TypeError(`${owner}: unknown name ${quote(key)}; ${advice}`);
  }
}

/** What `Map.groupBy` does, which Node 20 and older phones lack. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item, index: number) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  let index = 0;
  for (const item of items) {
    const key = keyOf(item, index++);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
