// Turns any value that a state may hold into one integer, its "word", and back.
//
// A word's low bits say what it is. A small integer is the word itself, doubled. An
// atom (a string, a boolean, a large number and the like) is an index into a list. An
// array or an object is an offset into a pool of further words. Equal values get the
// same word, so they are compared and hashed as integers.
import { doubled } from "./workspace.ts";

const ATOM = 1;
const POOLED = 3;
/** What `encode` gives for a value that a state cannot hold. It is no value's word. */
export const UNFIT = -1;
/** Ends a chain of a hash table. */
const NONE = -1;

/** The atoms that need no look-up, by index. */
const COMMON: readonly unknown[] = [undefined, false, true, null];
const FALSE = 1 << 2 | ATOM;
const TRUE = 2 << 2 | ATOM;

/** The kinds of entry in the pool. An object's items are its keys and values in turn. */
const ARRAY = 0;
const OBJECT = 1;
/** Added for an object with no prototype. */
const BARE = 2;
/** Added for an object that equals another only if their keys are in the same order. */
const ORDERED = 4;
const KIND_BITS = 3;

/** Some items of a list: the first, and the one after the last. */
export type Range = readonly [from: number, to: number];
const NO_RANGES: readonly Range[] = [];

/** Stirs a word into a hash. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1 | 0);
  return product ^ (product >>> 15);
}

export function isSmall(value: unknown): value is number {
  return typeof value === "number" && (value << 1) >> 1 === value;
}

/** Whether it is an object of no class. A part may be called `constructor`. */
export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** An assignment that also works for the name `__proto__`. */
export function setPart(object: object, key: string, value: unknown): void {
  if (key !== "__proto__") (object as Record<string, unknown>)[key] = value;
  else {
    const usual = { writable: true, enumerable: true, configurable: true };
    Object.defineProperty(object, key, { ...usual, value });
  }
}

/** The buckets of a chained hash table. Its array is kept from one use to the next. */
export class HashTable {
  heads: Int32Array = new Int32Array(0);
  mask = 0;

  /** Empties the table, and gives it at least so many buckets. */
  protected clearBuckets(count: number): void {
    this.mask = (1 << (32 - Math.clz32(Math.max(count, 32) - 1))) - 1;
    if (this.heads.length <= this.mask) {
      this.heads = new Int32Array(this.mask + 1);
    }
    this.heads.fill(NONE, 0, this.mask + 1);
  }
}

export class ValueInterner extends HashTable {
  /** Whether objects differ if only the order of their keys does. */
  keepsOrder = false;
  /** Set when an object gets the word of one whose keys are in another order. */
  wasReordered = false;
  /** The last value that a state cannot hold. */
  unfit: unknown;
  /** An entry is the next in its chain, its length and kind, and its items' words. */
  private pool: Int32Array = new Int32Array(256);
  /** How much of the pool is in use. */
  used = 0;
  private entries = 0;
  atoms: unknown[] = [];
  private atomBytes = 0;
  private readonly atomWords: Map<unknown, number> = new Map();
  /** The words of the entries being encoded, the innermost last. */
  private readonly pending: number[] = [];

  clear(): void {
    this.wasReordered = false;
    this.atoms = [];
    this.atomWords.clear();
    this.atomBytes = this.used = this.entries = 0;
    this.pending.length = 0;
    this.clearBuckets(0);
    for (const atom of COMMON) this.addAtom(atom);
  }

  /** The memory in use. */
  get bytes(): number {
    return this.atomBytes + 4 * (this.used + this.mask);
  }

  /** The value's word, or `UNFIT`. */
  encode(value: unknown): number {
    if (isSmall(value)) return value << 1;
    if (typeof value === "boolean") return value ? TRUE : FALSE;
    if (typeof value !== "object" || value === null) {
      return this.atomWords.get(value) ?? this.addAtom(value);
    }
    if (Array.isArray(value)) return this.encodeArray(value, NO_RANGES);
    if (isPlain(value)) return this.encodeParts(value, Object.keys(value));
    this.unfit = value;
    return UNFIT;
  }

  /** All arrangements of the items within each of the `unordered` ranges get one word. */
  encodeArray(items: readonly unknown[], unordered: readonly Range[]): number {
    const { pending } = this;
    const first = pending.length;
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      pending.push(isSmall(item) ? item << 1 : this.encode(item));
    }
    for (let i = 0; i < unordered.length; i++) {
      const [from, to] = unordered[i];
      sortRange(pending, first + from, Math.min(first + to, pending.length));
    }
    return this.addEntry(ARRAY, items.length);
  }

  /** The word for an object that has just these of its parts. */
  encodeParts(object: object, keys: readonly string[]): number {
    for (let i = 0; i < keys.length; i++) {
      this.pending.push(this.encode(keys[i]));
      this.pending.push(this.encode((object as never)[keys[i]]));
    }
    const kind = OBJECT | (object instanceof Object ? 0 : BARE) |
      (this.keepsOrder ? ORDERED : 0);
    return this.addEntry(kind, 2 * keys.length);
  }

  /** A new value that is equal to those with this word. */
  decode(word: number): unknown {
    if ((word & 1) === 0) return word >> 1;
    if ((word & 3) === ATOM) return this.atoms[word >> 2];
    const { pool } = this;
    const first = (word >> 2) + 2;
    const end = first + (pool[first - 1] >> KIND_BITS);
    if ((pool[first - 1] & OBJECT) === 0) {
      const items: unknown[] = [];
      for (let at = first; at < end; at++) {
        items.push(pool[at] & 1 ? this.decode(pool[at]) : pool[at] >> 1);
      }
      return items;
    }
    const object = pool[first - 1] & BARE ? Object.create(null) : {};
    for (let at = first; at < end; at += 2) {
      const key = this.atoms[pool[at] >> 2] as string;
      setPart(object, key, this.decode(pool[at + 1]));
    }
    return object;
  }

  /** Forgets the values that were interned after it held so much. */
  truncate(used: number, atoms: number): void {
    const { pool, heads, mask } = this;
    for (let at = used; at < this.used; at = this.after(at)) {
      const slot = this.hashAt(at) & mask;
      while (heads[slot] >= used) heads[slot] = pool[heads[slot]];
      this.entries--;
    }
    this.used = used;
    while (this.atoms.length > atoms) {
      const atom = this.atoms.pop();
      this.atomWords.delete(atom);
      this.atomBytes -= bytesOf(atom);
    }
  }

  private addAtom(value: unknown): number {
    if (typeof value === "function" || Number.isNaN(value)) {
      this.unfit = value;
      return UNFIT;
    }
    const word = (this.atoms.push(value) - 1) << 2 | ATOM;
    this.atomWords.set(value, word);
    this.atomBytes += bytesOf(value);
    return word;
  }

  /** Takes the last pending words, and gives the word of an entry that has them. */
  private addEntry(kind: number, length: number): number {
    while (this.used + length + 2 > this.pool.length) {
      this.pool = doubled(this.pool);
    }
    // It is written after the last entry, and kept there only if it is new.
    const { pool, used, heads, pending } = this;
    let fits = true;
    pool[used + 1] = length << KIND_BITS | kind;
    for (let at = used + length + 1; at > used + 1; at--) {
      if ((pool[at] = pending.pop()!) === UNFIT) fits = false;
    }
    if (!fits) return UNFIT;
    const slot = this.hashAt(used) & this.mask;
    for (let at = heads[slot]; at !== NONE; at = pool[at]) {
      let i = 1;
      while (i < length + 2 && pool[at + i] === pool[used + i]) i++;
      if (i === length + 2) return at << 2 | POOLED;
      const mayBeReordered = i > 1 && (kind & (OBJECT | ORDERED)) === OBJECT;
      if (!mayBeReordered || !this.haveSameParts(at, used)) continue;
      this.wasReordered = true;
      return at << 2 | POOLED;
    }
    pool[used] = heads[slot];
    heads[slot] = used;
    this.used += length + 2;
    if (++this.entries > this.mask) this.rehash();
    return used << 2 | POOLED;
  }

  /** Whether two objects of one size have the same value for each key. */
  private haveSameParts(a: number, b: number): boolean {
    const { pool } = this;
    const length = this.after(a) - a;
    for (let i = 2; i < length; i += 2) {
      let j = 2;
      while (j < length && pool[b + j] !== pool[a + i]) j += 2;
      if (j === length || pool[b + j + 1] !== pool[a + i + 1]) return false;
    }
    return true;
  }

  /** Where the entry after this one begins. */
  private after(at: number): number {
    return at + 2 + (this.pool[at + 1] >> KIND_BITS);
  }

  private hashAt(entry: number): number {
    const { pool } = this;
    const end = this.after(entry);
    let hash = pool[entry + 1];
    if ((hash & (OBJECT | ORDERED)) !== OBJECT) {
      for (let at = entry + 2; at < end; at++) hash = mix(hash, pool[at]);
      return hash;
    }
    // A sum is the same in whatever order the keys come.
    for (let at = entry + 2; at < end; at += 2) {
      hash = hash + mix(mix(0, pool[at]), pool[at + 1]) | 0;
    }
    return mix(0, hash);
  }

  private rehash(): void {
    this.clearBuckets(4 * this.entries);
    const { pool, heads, mask } = this;
    for (let at = 0; at < this.used; at = this.after(at)) {
      const slot = this.hashAt(at) & mask;
      pool[at] = heads[slot];
      heads[slot] = at;
    }
  }
}

type Words = number[] | Int32Array;

/** An insertion sort, since a move leaves a sorted list nearly so. */
export function sortRange(items: Words, first: number, end: number): void {
  for (let i = first + 1; i < end; i++) {
    const item = items[i];
    let at = i;
    for (; at > first && items[at - 1] > item; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}

/** Roughly, with its entries in the list and the map. */
function bytesOf(atom: unknown): number {
  if (typeof atom === "bigint") return 96 + atom.toString(16).length / 2;
  if (typeof atom !== "string") return 96;
  return 96 + atom.length * (/[^\0-\xff]/.test(atom) ? 2 : 1);
}
