// Gives each distinct state a number, and keeps it as a record of a few integers, so
// that millions of states are no work for the garbage collector.
//
// A state comes back as it went in. The start's parts decide only which states are
// the quickest to store, and never what a state may be.
import { kindsOf, piecesOf, typeOf } from "./pieces.ts";
import type { StateSpace } from "./space.ts";
import { describe, misspeltPart, quote } from "./text.ts";
import type { Level, State } from "./types.ts";
import {
  HashTable,
  isSmall,
  mix,
  type Range,
  setPart,
  UNFIT,
  ValueInterner,
} from "./values.ts";
import { doubled } from "./workspace.ts";

/** The form of a state that has the start's keys in their order, as most have. */
const USUAL = 0;
/** Stands for the form of a whole state, until that has been interned. */
const WHOLE = 2;
/** A longer list is interned, so that the states which share it store it once. */
const MOST_PACKED_BITS = 256;

/** How one of the start's parts is stored. */
interface Part {
  readonly name: string;
  /** Whether it is a cell that stays near the player's. */
  readonly isNearby: boolean;
  /** For a list, the ranges within which the order means nothing. */
  readonly unordered: readonly Range[];
  /** For a list of small numbers, the length at which it is packed; else 0. */
  readonly length: number;
  /** The size of each of those numbers. */
  readonly bits: number;
}

interface KeyList {
  readonly keys: readonly string[];
  readonly form: number;
  /** Those that the start lacks. */
  readonly extraKeys: readonly string[];
}

/** How much an interner held at some moment. */
export type Checkpoint = readonly [states: number, pool: number, atoms: number];

/** Numbers states from 0, in the order in which they are met. */
export class StateInterner extends HashTable {
  size = 0;
  /** Whether two equal states have had their keys in different orders. */
  hasMergedOrders = false;
  readonly values: ValueInterner = new ValueInterner();
  /** For each state: the next in its chain, and the words of the start's parts. */
  records: Int32Array = new Int32Array(256);
  /**
   * Two more words for each state, once any is unusual. Its form says how to put it
   * back in order: it is its list of keys or, if an object inside it would come back
   * in another order, all of it. Its extras are the parts that the start lacks.
   */
  unusual: { forms: number[]; extras: number[] } | undefined;
  /** The size at which the table or the arrays must grow. */
  private room = 0;
  private space!: StateSpace;
  private first!: State;
  private prototype: object | null = null;
  private parts: readonly Part[] = [];
  private codec!: Codec;
  private stride = 0;
  /** Those two words for the state that was packed last. */
  private form = USUAL;
  extras = 0;
  /** What was worked out for the last unusual list of keys. */
  private latest: KeyList | undefined;

  /**
   * Empties it, for states like `first`, but keeps its memory. The order of the lists
   * that are named is ignored. If `keepsOrder`, even the order of keys is not.
   */
  reset(
    space: StateSpace,
    first: object = space.start,
    unordered: readonly string[] = [],
    keepsOrder = false,
  ): this {
    this.space = space;
    this.first = first as State;
    this.prototype = Object.getPrototypeOf(first);
    this.parts = partsOf(space, this.first, unordered);
    this.codec = codecFor(this.parts);
    this.stride = this.codec.stride;
    this.size = 0;
    this.hasMergedOrders = false;
    this.values.clear();
    this.values.keepsOrder = keepsOrder;
    this.unusual = this.latest = undefined;
    this.form = this.extras = 0;
    this.clearBuckets("cell" in first ? space.cellCount : 0);
    this.makeRoom();
    return this;
  }

  /** The memory in use. */
  get bytes(): number {
    const perState = 4 * this.stride + (this.unusual ? 16 : 0);
    return this.size * perState + 4 * this.mask + this.values.bytes;
  }

  /**
   * The state's number: `size - 1`, if it is new. A part that is the very value that
   * the state `from` has, numbered `fromId`, is taken to be unchanged.
   */
  intern(state: State, from?: State, fromId = 0): number {
    if (this.unusual) {
      this.form = this.extras = 0;
      // A part that was taken as unchanged would not show that it is in another order.
      if (this.unusual.forms[fromId] !== USUAL) from = undefined;
    }
    const id = this.codec.find(this, state, from, fromId);
    if (id >= 0) return id;
    const { records, heads, size } = this;
    if (this.unusual) this.addUnusual(state);
    records[size * this.stride] = heads[~id];
    heads[~id] = size;
    if (++this.size >= this.room) this.makeRoom();
    return size;
  }

  /** The state's number, or one below 0 if it has none. */
  find(state: State): number {
    this.form = this.extras = 0;
    return this.codec.find(this, state);
  }

  /** A new object for the state with this number. */
  open(id: number): State {
    let state = this.codec.unpack(this, id);
    if (this.unusual) state = this.reformed(state, id);
    return this.prototype === Object.prototype
      ? state
      : Object.setPrototypeOf(state, this.prototype);
  }

  /** Whether the state is still the one with this number. */
  isIntact(state: State, id: number): boolean {
    this.extras = 0;
    return this.codec.matches(this, state, id) &&
      this.extras === (this.unusual ? this.unusual.extras[id] : 0);
  }

  checkpoint(): Checkpoint {
    return [this.size, this.values.used, this.values.atoms.length];
  }

  /** Forgets all that came after the checkpoint. Chains have the latest first. */
  truncate([size, used, atoms]: Checkpoint): void {
    while (this.size > size) {
      const id = --this.size;
      this.heads[this.slotOf(id)] = this.records[id * this.stride];
    }
    this.values.truncate(used, atoms);
    this.latest = undefined;
  }

  /** The codec asks for the word of a part that is not a small integer or packed. */
  encodePart(value: unknown, index: number): number {
    const { name, unordered } = this.parts[index];
    if (value === undefined && this.first[name] !== undefined) {
      this.space.refuse(
        `a state lacks the part ${quote(name)}, which the start has; ` +
          "for none, use null",
      );
    }
    const word = Array.isArray(value)
      ? this.values.encodeArray(value, unordered)
      : this.values.encode(value);
    return this.checked(word) ?? this.refuseValue(name);
  }

  /** The codec says when a state's keys are not the start's, in their order. */
  noteKeys(state: State): void {
    if (!this.latest || !hasKeys(state, this.latest.keys)) {
      this.latest = this.keyListOf(state);
    }
    const { values, latest: { form, extraKeys } } = this;
    this.setForm(form);
    // A part that is `undefined` is as good as none.
    const keys = extraKeys.filter((key) => state[key] !== undefined);
    if (keys.length === 0) return;
    const unfit = (key: string): boolean => values.encode(state[key]) === UNFIT;
    this.extras = this.checked(values.encodeParts(state, keys)) ??
      this.refuseValue(keys.find(unfit)!);
  }

  /** The word that was just encoded, if it is one. */
  private checked(word: number): number | undefined {
    if (this.values.wasReordered) this.setForm(WHOLE);
    this.values.wasReordered = false;
    return word === UNFIT ? undefined : word;
  }

  private keyListOf(state: State): KeyList {
    const names = this.parts.map(({ name }) => name);
    const keys = Object.keys(state);
    const extraKeys = keys.filter((key) => !names.includes(key));
    for (const key of extraKeys) {
      const meant = misspeltPart(key, names);
      if (!meant || typeof state[key] !== typeof state[meant]) continue;
      this.space.refuse(
        `a move gave the part ${quote(key)}, which the start lacks; did you ` +
          `mean ${quote(meant)}? If not, give the start both`,
      );
    }
    return { keys, form: this.values.encode(keys), extraKeys };
  }

  private setForm(form: number): void {
    const zeros = (): number[] => Array<number>(this.size).fill(0);
    this.unusual ??= { forms: zeros(), extras: zeros() };
    this.form = form;
  }

  /** The codec asks whether a state with the same record is the one that was packed last. */
  matchesUnusual(id: number): boolean {
    const { forms, extras } = this.unusual!;
    if (extras[id] !== this.extras) return false;
    if (forms[id] === this.form) return true;
    if (this.values.keepsOrder) return false;
    // The start is written apart from the moves, so its order alone means nothing.
    this.hasMergedOrders ||= id > 0;
    return true;
  }

  private addUnusual(state: State): void {
    const { values, size } = this;
    if (this.form === WHOLE) {
      values.keepsOrder = true;
      this.form = values.encodeParts(state, Object.keys(state));
      values.keepsOrder = false;
    }
    this.unusual!.forms[size] = this.form;
    this.unusual!.extras[size] = this.extras;
  }

  /** The state with this number, given the parts that its record has. */
  private reformed(usual: State, id: number): State {
    const { values, unusual } = this;
    if (unusual!.forms[id] === USUAL) return usual;
    const form = values.decode(unusual!.forms[id]);
    if (!Array.isArray(form)) return form as State;
    const extras = values.decode(unusual!.extras[id]) as State;
    const state = {} as State;
    for (const key of form) {
      const owner = Object.hasOwn(usual, key) ? usual : extras;
      setPart(state, key, Object.hasOwn(owner, key) ? owner[key] : undefined);
    }
    return state;
  }

  private slotOf(id: number): number {
    const hash = this.codec.hash(this, id);
    return hash + mix(0, this.unusual?.extras[id] ?? 0) & this.mask;
  }

  private refuseValue(name: string): never {
    this.space.refuse(
      `the state's part ${quote(name)} holds ${describe(this.values.unfit)}; ` +
        "use numbers, strings, booleans, and arrays or plain objects of them",
    );
  }

  private makeRoom(): void {
    const { size, stride } = this;
    while ((size + 1) * stride > this.records.length) {
      this.records = doubled(this.records);
    }
    const { records } = this;
    if (size > this.mask) {
      // Small tables grow faster, since filling them again costs more than room.
      this.clearBuckets(size * (size < 2 ** 21 ? 4 : 2));
      for (let id = 0; id < size; id++) {
        const slot = this.slotOf(id);
        records[id * stride] = this.heads[slot];
        this.heads[slot] = id;
      }
    }
    this.room = Math.min(Math.floor(records.length / stride), this.mask + 1);
  }
}

/** Whether the object has just these keys, in this order. */
function hasKeys(object: object, keys: readonly string[]): boolean {
  let index = 0;
  for (const key in object) {
    if (index === keys.length || key !== keys[index++]) return false;
  }
  return index === keys.length;
}

function partsOf(
  space: StateSpace,
  first: State,
  unordered: readonly string[],
): Part[] {
  const stray = unordered.find((name) => !Array.isArray(first[name]));
  if (stray) {
    space.refuse(
      `interchangeable names ${quote(stray)}, which is no list in the start`,
    );
  }
  const { pieces = {} } = space.level.puzzle;
  return Object.entries(first).map(([name, value]): Part => {
    const isShort = Array.isArray(value) && value.length < 100 &&
      value.every((item) => isSmall(item) && item >= 0);
    const items = isShort ? value : [Infinity];
    // Such lists mostly hold cells, so there must be room for any cell.
    const most = Math.max(space.cellCount, ...items);
    const isCells = typeof pieces === "object" && Object.hasOwn(pieces, name);
    // Declared pieces are sure to be on cells, so they get just the bits for those.
    const cellBits = Math.max(1, 32 - Math.clz32(space.cellCount - 1));
    const bits = isCells ? cellBits : most < 255 ? 8 : 16;
    const isPacked = most < 65535 && items.length * bits <= MOST_PACKED_BITS;
    return {
      name,
      isNearby: isCells && typeof value === "number",
      unordered: unordered.includes(name) ? alikeRanges(space.level, name) : [],
      length: isPacked ? items.length : 0,
      bits: isPacked ? bits : 8,
    };
  });
}

/** A declared kind's pieces are alike within groups. Any other list is one group. */
export function alikeRanges(level: Level, part: string): Range[] {
  const kind = kindsOf(level.puzzle).find((kind) => kind.part === part);
  const pieces = kind?.alike ? piecesOf(level, kind) : [];
  const types = pieces.map((piece) => typeOf(level, kind!, piece));
  const ends = [...types.keys()].filter((i) => i && types[i] !== types[i - 1]);
  return [0, ...ends].map((from, i) => [from, ends[i] ?? Infinity]);
}

/**
 * The only generated code in a search. V8 reads `state.cell` several times as fast as
 * `state[name]`, so these functions are written out for each list of parts.
 */
interface Codec {
  /** How many words a record has. */
  readonly stride: number;
  /**
   * The state's number. If it has none, its words are written after the last record,
   * and this is `~slot`. The words of parts that `from` has too are copied.
   */
  find(
    owner: StateInterner,
    state: State,
    from?: State,
    fromId?: number,
  ): number;
  matches(owner: StateInterner, state: State, id: number): boolean;
  unpack(owner: StateInterner, id: number): State;
  hash(owner: StateInterner, id: number): number;
}

const codecs = new Map<string, Codec>();

function codecFor(parts: readonly Part[]): Codec {
  const key = JSON.stringify(parts);
  if (!codecs.has(key)) {
    codecs.set(key, Function("mix", codecSource(parts))(mix));
  }
  return codecs.get(key)!;
}

/** The source for one part. `pack` turns `value` into its words, and `unpack` back. */
interface PartSource {
  /** The indices of its words in a record. */
  readonly words: readonly number[];
  readonly pack: string;
  readonly unpack: string;
}

function word(index: number): string {
  return `word${index}`;
}

function singleWord(index: number, first: number): PartSource {
  return {
    words: [first],
    pack: `${word(first)} = typeof value === "number" &&
      (value << 1) >> 1 === value ? value << 1 : interner.encodePart(value, ${index}) | 0;`,
    unpack: `${word(first)} & 1
      ? values.decode(${word(first)}) : ${word(first)} >> 1`,
  };
}

/**
 * A value that does not fit has -1 for its first word, and its own word second. A
 * list whose first word would be -1 is taken not to fit.
 */
function packedList(part: Part, index: number, first: number): PartSource {
  const { length, bits, unordered } = part;
  const [most, perWord] = [2 ** bits - 1, Math.floor(32 / bits)];
  const range = (count: number): number[] => [...Array(count).keys()];
  const items = range(length).map((i) => ({
    name: `item${i}`,
    word: first + Math.floor(i / perWord),
    shift: i % perWord * bits,
  }));
  const words = range(Math.max(2, Math.ceil(length / perWord)))
    .map((i) => first + i);
  const fits = items.map(({ name }) =>
    `typeof ${name} === "number" && (${name} & ${most}) === ${name}`
  );
  // An insertion sort, written out. A move leaves a sorted list nearly so.
  const sink = (at: number, from: number): string =>
    at === from ? "" : `if (item${at - 1} > item${at}) {
      const held = item${at}; item${at} = item${at - 1}; item${at - 1} = held;
      ${sink(at - 1, from)} }`;
  const sorting = unordered.flatMap(([from, to]) =>
    range(length).slice(from, to).map((at) => sink(at, from))
  );
  const packed = words.map((at) => {
    const own = items.filter((item) => item.word === at);
    const shifted = own.map(({ name, shift }) => `${name} << ${shift}`);
    return `${word(at)} = ${[0, ...shifted].join(" | ")}`;
  });
  const unpacked = items.map((item) =>
    `${word(item.word)} >> ${item.shift} & ${most}`
  );
  return {
    words,
    pack: `packing: {
      if (Array.isArray(value) && value.length === ${length}) {
        let ${items.map(({ name }, i) => `${name} = value[${i}]`)};
        if (${fits.join(" && ")}) {
          ${sorting.join("")}
          ${packed.join(";")};
          if (${word(first)} !== -1) break packing;
        }
      }
      ${words.map(word).join(" = ")} = -1;
      ${word(first + 1)} = interner.encodePart(value, ${index}) | 0;
    }`,
    unpack: `${word(first)} === -1
      ? values.decode(${word(first + 1)}) : [${unpacked}]`,
  };
}

function codecSource(parts: readonly Part[]): string {
  let stride = 1;
  const sources = parts.map((part, index) => {
    const source = part.length > 0
      ? packedList(part, index, stride)
      : singleWord(index, stride);
    stride += source.words.length;
    return { ...part, ...source, key: JSON.stringify(part.name) };
  });
  const all = sources.flatMap(({ words }) => words);
  const each = (code: (index: number) => string): string =>
    all.map(code).join("");
  const stored = (id: string, index: number): string =>
    `records[${id} * ${stride} + ${index} | 0]`;
  const expected = sources.map(({ key }, i) => `count === ${i} ? ${key} : `);
  const packPart = (part: Part & PartSource, mayCopy: boolean): string => {
    const key = JSON.stringify(part.name);
    // A state that lacks a part called `toString` must not give Object's.
    const own = part.name in {}
      ? `!Object.hasOwn(state, ${key}) ? undefined :`
      : "";
    const copies = part.words.map((i) => `${word(i)} = ${stored("fromId", i)}`);
    const copy =
      `if (typeof value !== "number" && from !== undefined && value === from[${key}]) ${copies}; else`;
    const pack = mayCopy ? `${copy} ${part.pack}` : part.pack;
    return `{ const value = ${own} state[${key}]; ${pack} }`;
  };
  const packAll = (mayCopy: boolean): string =>
    `const { records } = interner;
    let count = 0${each((i) => `, ${word(i)} = 0`)};
    for (const key in state) {
      count = key === (${expected.join("")}"") ? count + 1 : -1e9;
    }
    if (count !== ${parts.length}) interner.noteKeys(state);
    ${sources.map((part) => packPart(part, mayCopy)).join("")}`;
  // A literal gives the hidden class that the rules' own states have.
  const fields = sources.map(({ name, key, unpack }) =>
    `${name === "__proto__" ? `[${key}]` : key}: ${unpack}`
  );
  // The player's cell is added and not mixed in, so that a step usually finds its
  // bucket in a cache line that the search has just used.
  const player = sources.find(({ name }) => name === "cell") ??
    sources.find(({ isNearby }) => isNearby);
  const cell = player ? word(player.words[0]) : "0";
  const mixed = sources.filter((source) => source !== player)
    .flatMap(({ words, isNearby }) =>
      words.map((at) => word(at) + (isNearby ? ` - ${cell}` : ""))
    )
    .reduce((hash, next) => `mix(${hash}, ${next})`, "0");
  const hash = `${mixed} + (${cell} >> 1)`;
  const load = each((i) => `const ${word(i)} = ${stored("id", i)};`);
  const isSame = each((i) => `${stored("id", i)} === ${word(i)} && `);
  return `"use strict"; return {
    stride: ${stride},
    find(interner, state, from, fromId) {
      ${packAll(true)}
      const isUsual = interner.unusual === undefined;
      const slot = ${hash} + (isUsual ? 0 : mix(0, interner.extras)) & interner.mask;
      for (let id = interner.heads[slot]; id >= 0; id = ${stored("id", 0)}) {
        if (${isSame} (isUsual || interner.matchesUnusual(id))) return id;
      }
      ${each((i) => `${stored("interner.size", i)} = ${word(i)};`)}
      return ~slot;
    },
    matches(interner, state, id) { ${packAll(false)} return ${isSame} true; },
    unpack({ values, records }, id) { ${load} return { ${fields} }; },
    hash({ records }, id) { ${load} return ${hash}; },
  };`;
}
