// Items in localStorage, under the keys fewest:PUZZLE:ID:FORMAT. Like a link, each
// has a version and a check against damage.
import { cached } from "../../../solvers/engine/workspace.ts";

/** Why stored data is refused. Its message follows the name of the data. */
export class Refusal extends Error {}

export function damaged(): Refusal {
  return new Refusal("is damaged or incomplete");
}

export function checkVersion(version: unknown, newest: number): void {
  if (version === newest) return;
  if (!Number.isInteger(version) || version as number < newest) {
    throw damaged();
  }
  throw new Refusal(
    `comes from a newer version of Fewest (format ${version}; this page ` +
      `reads ${newest})`,
  );
}

/** The 32-bit FNV-1a hash of a text's UTF-8, in eight hexadecimal digits. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** A checksum of JSON data that does not depend on the order of its keys. */
export function fingerprint(data: unknown): string {
  const sorted = (_: string, value: unknown): unknown => {
    if (!isRecord(value)) return value;
    const keys = Object.keys(value).sort();
    return Object.fromEntries(keys.map((key) => [key, value[key]]));
  };
  return checksum(JSON.stringify(data, sorted));
}

/** The fingerprint of a level, which never changes. */
export const printOf = cached<object, string>(fingerprint);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parseRecord(json: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(json);
    if (isRecord(value)) return value;
  } catch { /* Refused below, like any other text that is no object. */ }
  throw damaged();
}

/** One kind of saved data. */
export interface StoredFormat<T> {
  readonly name: string;
  readonly version: number;
  /** What to call it in a message. */
  readonly title: string;
  fits(data: Record<string, unknown>): boolean;
  /** The part of a value to write, and the least that will do if storage is full. */
  trimmed?(value: T, isFull: boolean): T;
}

/** What is known of one key. */
export interface Item {
  readonly key: string;
  readonly format: StoredFormat<unknown>;
  /** The text that was last read or written. */
  text: string | null;
  value?: unknown;
  isUnsaved?: boolean;
  /** Why the stored text cannot be read, as a sentence, if it cannot. */
  refusal?: string;
}

/**
 * One puzzle's items, which all its pages in one storage share. It works on in memory
 * where storage is missing or full, and never writes over a text that it cannot read.
 */
export class Store {
  /** Whether something could not be saved, since storage is full or switched off. */
  isFailing = false;
  private readonly items: Map<string, Item> = new Map();

  constructor(
    private readonly area: () => Storage,
    private readonly puzzleName: string,
  ) {}

  get unreadable(): Item[] {
    return [...this.items.values()].filter(({ refusal }) => refusal);
  }

  /** The latest value, which another tab may have written. */
  get<T>(format: StoredFormat<T>, id: string): T | undefined {
    return this.item(format, id).value as T | undefined;
  }

  /** `undefined` removes the item. */
  set<T>(format: StoredFormat<T>, id: string, value: T | undefined): void {
    this.save(this.item(format, id), { value });
  }

  /** Gives up a text that cannot be read, and saves the value in its place. */
  discard(item: Item): void {
    this.save(item, { refusal: undefined });
  }

  /** Every value of a format, by its id. */
  all<T>(format: StoredFormat<T>): Map<string, T> {
    const stored = this.attempt((area) =>
      Array.from({ length: area.length }, (_, i) => area.key(i) ?? "")
    );
    const values = new Map<string, T>();
    for (const key of new Set([...stored ?? [], ...this.items.keys()])) {
      const id = key.split(":").at(-2) ?? "";
      const value = key === this.keyOf(format, id) && this.get(format, id);
      if (value) values.set(id, value);
    }
    return values;
  }

  private keyOf({ name }: StoredFormat<unknown>, id: string): string {
    return `fewest:${this.puzzleName}:${id}:${name}`;
  }

  private item(format: StoredFormat<unknown>, id: string): Item {
    const key = this.keyOf(format, id);
    const item = this.items.get(key) ?? { key, format, text: null };
    this.items.set(key, item);
    return this.read(item);
  }

  private read(item: Item): Item {
    const text = this.attempt((area) => area.getItem(item.key));
    if (text === undefined || text === item.text) return item;
    item.text = text;
    try {
      item.value = text === null ? undefined : parse(item.format, text);
      item.refusal = item.isUnsaved = undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      item.refusal =
        `Your ${item.format.title} ${error.message}. It has been left as it ` +
        "is, and nothing is saved in its place until you discard it.";
    }
    return item;
  }

  /** Also tries again what storage refused before. */
  private save(changed: Item, change: Partial<Item>): void {
    Object.assign(changed, change, { isUnsaved: true });
    this.isFailing = false;
    for (const item of this.items.values()) {
      if (!item.isUnsaved || !this.read(item).isUnsaved || item.refusal) {
        continue;
      }
      item.isUnsaved = !this.write(item, false) && !this.write(item, true);
      this.isFailing ||= item.isUnsaved;
    }
  }

  private write(item: Item, isFull: boolean): true | undefined {
    const { key, value, format: { name: format, version, trimmed } } = item;
    const data = value && (trimmed?.(value, isFull) ?? value);
    const sealed = data && { format, version, check: fingerprint(data), data };
    const text = sealed ? JSON.stringify(sealed) : null;
    return this.attempt((area) => {
      if (text) area.setItem(key, text);
      else area.removeItem(key);
      item.text = text;
      return true;
    });
  }

  /** What the action gives, or `undefined` if storage throws, as any call may. */
  private attempt<T>(action: (area: Storage) => T): T | undefined {
    try {
      return action(this.area());
    } catch {
      return undefined;
    }
  }
}

function parse(wanted: StoredFormat<unknown>, text: string): unknown {
  const { format, version, check, data } = parseRecord(text);
  checkVersion(version, wanted.version);
  const isIntact = format === wanted.name && isRecord(data) &&
    check === fingerprint(data) && wanted.fits(data);
  if (isIntact) return data;
  throw damaged();
}
