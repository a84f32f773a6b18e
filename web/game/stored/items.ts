// Items in localStorage, under the keys fewest:PUZZLE:ID:FORMAT. Like a link, each
// has a version and a check against damage.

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

const prints = new WeakMap<object, string>();

/** The fingerprint of a level, which never changes. */
export function printOf(draft: object): string {
  if (!prints.has(draft)) prints.set(draft, fingerprint(draft));
  return prints.get(draft)!;
}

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

/**
 * One item. It works on in memory where storage is missing or full, and never
 * writes over a text that it cannot read.
 */
export class StoredValue<T> {
  /** Why the stored text cannot be read, as a sentence, if it cannot. */
  refusal: string | undefined;
  /** The text that was last read or written. */
  text: string | null = null;
  isUnsaved = false;
  private value: T | undefined;

  constructor(
    private readonly store: Store,
    private readonly key: string,
    readonly format: StoredFormat<T>,
  ) {}

  /** The latest value, which another tab may have written. */
  get(): T | undefined {
    const text = this.store.attempt((area) => area.getItem(this.key));
    if (text === undefined || text === this.text) return this.value;
    this.text = text;
    try {
      this.value = text === null ? undefined : this.parse(text);
      [this.refusal, this.isUnsaved] = [undefined, false];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal =
        `Your ${this.format.title} ${error.message}. It has been left as it ` +
        "is, and nothing is saved in its place until you discard it.";
    }
    return this.value;
  }

  /** `undefined` removes the item. */
  set(value: T | undefined): void {
    this.get();
    [this.value, this.isUnsaved] = [value, true];
    this.store.saveAll();
  }

  /** Gives up a text that cannot be read, and saves the value in its place. */
  discard(): void {
    this.refusal = undefined;
    this.set(this.value);
  }

  /** Returns false if storage would not take it. */
  save(): boolean {
    const { value, key, format: { name: format, version, trimmed } } = this;
    this.get();
    if (!this.isUnsaved || this.refusal) return true;
    this.isUnsaved = ![false, true].some((isFull) =>
      this.store.attempt((area) => {
        const data = value && (trimmed?.(value, isFull) ?? value);
        const item = data &&
          { format, version, check: fingerprint(data), data };
        const text = item ? JSON.stringify(item) : null;
        if (text) area.setItem(key, text);
        else area.removeItem(key);
        this.text = text;
        return true;
      })
    );
    return !this.isUnsaved;
  }

  private parse(text: string): T {
    const { format, version, check, data } = parseRecord(text);
    checkVersion(version, this.format.version);
    const isIntact = format === this.format.name && isRecord(data) &&
      check === fingerprint(data) && this.format.fits(data);
    if (isIntact) return data as T;
    throw damaged();
  }
}

/** One puzzle's items. All its pages that a browser gives one storage share them. */
export class Store {
  /** Whether something could not be saved, since storage is full or switched off. */
  isFailing = false;
  private readonly prefix: string;
  private readonly items: Map<string, StoredValue<unknown>> = new Map();

  constructor(private readonly area: () => Storage, puzzleName: string) {
    this.prefix = `fewest:${puzzleName}:`;
  }

  get unreadable(): StoredValue<unknown>[] {
    return [...this.items.values()].filter(({ refusal }) => refusal);
  }

  item<T>(format: StoredFormat<T>, id: string): StoredValue<T> {
    const key = `${this.prefix}${id}:${format.name}`;
    if (!this.items.has(key)) {
      this.items.set(key, new StoredValue(this, key, format));
    }
    return this.items.get(key) as StoredValue<T>;
  }

  /** Every value of a format, by its id. */
  all<T>(format: StoredFormat<T>): Map<string, T> {
    const stored = this.attempt((area) =>
      Array.from({ length: area.length }, (_, i) => area.key(i) ?? "")
    );
    const values = new Map<string, T>();
    for (const key of new Set([...stored ?? [], ...this.items.keys()])) {
      const [id, name] = key.slice(this.prefix.length).split(":");
      const value = key.startsWith(this.prefix) && name === format.name &&
        this.item(format, id).get();
      if (value) values.set(id, value);
    }
    return values;
  }

  /** Also tries again what storage refused before. */
  saveAll(): void {
    const failed = [...this.items.values()].filter((item) =>
      item.isUnsaved && !item.save()
    );
    this.isFailing = failed.length > 0;
  }

  /** What the action gives, or `undefined` if storage throws, as any call may. */
  attempt<T>(action: (area: Storage) => T): T | undefined {
    try {
      return action(this.area());
    } catch {
      return undefined;
    }
  }
}
