// What the page keeps in localStorage. Each level and each score is an item of its
// own, so that two tabs never write over each other's.
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import {
  fingerprint,
  isRecord,
  type Store,
  type StoredFormat,
} from "./store.ts";

/** A level that the user made or edited, with its steps of undo. */
export interface StoredLevel {
  readonly drafts: readonly LevelData[];
  /** The place of the present draft. Those after it are undone. */
  readonly at: number;
  /** Orders the user's own levels. */
  readonly created: number;
  /** The id of the pack on whose page it was first stored. */
  readonly pack: string;
}

/** Steps of undo are stored up to so many cells, and always the last one. */
const MOST_CELLS_STORED = 20_000;

/** Its id is the fingerprint of the page's level that it edits, or else random. */
export const LEVEL: StoredFormat<StoredLevel> = {
  name: "level",
  version: 2,
  title: "work in the editor",
  fits: ({ drafts, at, created, pack }) =>
    Array.isArray(drafts) && drafts.every(isDraft) && isWhole(at) &&
    at < drafts.length &&
    isWhole(created) && typeof pack === "string",
  trimmed(level, isFull): StoredLevel {
    const { drafts, at } = level;
    const sizes = drafts.map(({ rows }) => rows.length * rows[0].length);
    const room = Math.ceil(MOST_CELLS_STORED / Math.max(200, ...sizes));
    const steps = isFull ? 0 : room;
    const first = Math.max(0, at - steps);
    const kept = drafts.slice(first, at + steps + 1);
    return { ...level, drafts: kept, at: at - first };
  },
};

/** A cost as users see it: one number, or one for each of the puzzle's `costs`. */
export type Score = readonly number[];

export type Progress = { readonly best?: Score; readonly played?: string };

/** Its id is `progressId`, so an edited level starts afresh. */
export const PROGRESS: StoredFormat<Progress> = {
  name: "score",
  version: 2,
  title: "saved progress",
  fits: ({ best = [], played = "" }) =>
    Array.isArray(best) && best.every(isWhole) && typeof played === "string",
};

/** The id of the level that a pack's page last opened. Its own id is the pack's. */
export const BOOKMARK: StoredFormat<{ readonly open: string }> = {
  name: "bookmark",
  version: 2,
  title: "place in the list of levels",
  fits: ({ open }) => typeof open === "string",
};

/** Its id is the switch's name. */
export const SWITCH: StoredFormat<{ readonly on: boolean }> = {
  name: "switch",
  version: 2,
  title: "choice of settings",
  fits: ({ on }) => typeof on === "boolean",
};

/** The fingerprints of what has been taken over from a pack's version 1 items. */
const MIGRATED: StoredFormat<{ readonly taken: readonly string[] }> = {
  name: "migrated",
  version: 2,
  title: "record of older data",
  fits: ({ taken }) => Array.isArray(taken),
};

/** Version 1 kept one item for all of a pack's progress, by levels' fingerprints. */
const PACK_PROGRESS: StoredFormat<{
  readonly best: Readonly<Record<string, number>>;
  readonly open: number;
  readonly attempt?: { readonly level: string; readonly played: string };
}> = {
  name: "progress",
  version: 1,
  title: "saved progress",
  fits: ({ best, open, attempt }) =>
    isRecord(best) && isWhole(open) && Object.values(best).every(isWhole) &&
    (attempt === undefined ||
      isRecord(attempt) && typeof attempt.played === "string"),
};

/** And one for all its drafts, each by a place in the pack, or past it if new. */
const PACK_WORK: StoredFormat<Readonly<Record<number, LevelData>>> = {
  name: "work",
  version: 1,
  title: "work in the editor",
  fits: (data) =>
    Object.entries(data).every(([id, draft]) => isWhole(+id) && isDraft(draft)),
};

function isWhole(value: unknown): value is number {
  return Number.isInteger(value) && value as number >= 0;
}

/** Whether the data has a rectangular map. `checked` judges the rest. */
export function isDraft(data: unknown): data is LevelData {
  const rows = isRecord(data) && data.rows;
  return Array.isArray(rows) && rows[0]?.length > 0 &&
    rows.every((row) =>
      typeof row === "string" && row.length === rows[0].length
    );
}

/** The rule options that differ from their defaults. */
export type Reading = Readonly<Record<string, unknown>>;

export function readingOf({ options, chosen }: Puzzle): Reading {
  return Object.fromEntries(
    options.filter(({ name, values }) => chosen[name] !== values[0])
      .map(({ name }) => [name, chosen[name]]),
  );
}

export function packId(reading: Reading, levels: readonly LevelData[]): string {
  return fingerprint([reading, levels]);
}

/** A score under other rule options is another score. */
export function progressId(reading: Reading, levelPrint: string): string {
  return `${levelPrint}-${fingerprint(reading)}`;
}

/** Below 0 if the first is the better. Each cost decides only between ties before it. */
export function compareScores(a: Score, b: Score): number {
  return a.map((cost, i) => cost - b[i]).find(Boolean) ?? 0;
}

// Migration takes over what version 1 stored under each pack's own keys. Those items
// stay as they are, since a page that was made then still reads and writes them.

/** How many cases may have been added to the file, for its old pack to be known. */
const MOST_ADDED = 20;

/**
 * The rule options that a pack had, and how many of this page's levels. Its id is
 * only a checksum, so the likely ones are tried.
 */
function originOf(
  pack: string,
  { options }: Puzzle,
  levels: readonly LevelData[],
): { reading: Reading; length: number } {
  const readings = options.reduce<Reading[]>(
    (readings, { name, values }) =>
      readings.flatMap((reading) => [
        reading,
        ...values.slice(1).map((value) => ({ ...reading, [name]: value })),
      ]),
    [{}],
  );
  const least = Math.max(1, levels.length - MOST_ADDED);
  for (let length = levels.length; length >= least; length--) {
    const reading = readings.find((reading) =>
      packId(reading, levels.slice(0, length)) === pack
    );
    if (reading) return { reading, length };
  }
  return { reading: {}, length: 0 };
}

/** `originals` are the page's own levels by their ids, and `ownPack` is their pack's. */
export function migrate(
  store: Store,
  puzzle: Puzzle,
  originals: ReadonlyMap<string, LevelData>,
  ownPack: string,
): void {
  const [works, progresses] = [store.all(PACK_WORK), store.all(PACK_PROGRESS)];
  for (const pack of new Set([...works.keys(), ...progresses.keys()])) {
    const [work = {}, progress] = [works.get(pack), progresses.get(pack)];
    const record = store.item(MIGRATED, pack);
    const taken = new Set(record.get()?.taken);
    /** So that nothing comes back after it has been deleted or changed here. */
    const isNew = (part: unknown): boolean =>
      taken.size < taken.add(fingerprint(part)).size;
    if (!isNew([work, progress])) continue;
    const { reading, length } = originOf(pack, puzzle, [...originals.values()]);
    const ids = [...originals.keys()].slice(0, length);
    for (const [key, draft] of Object.entries<LevelData>(work)) {
      if (!isNew([key, draft])) continue;
      const place = Number(key);
      // An edit of a level that this page lacks, or has edited too, becomes a new level.
      const known = place < length && store.item(LEVEL, ids[place]).get();
      const drafts = known ? known.drafts.map(fingerprint) : [];
      if (drafts.includes(fingerprint(draft))) continue;
      if (place >= length || known) {
        ids[place] = `${pack}-${place}-${fingerprint(draft)}`;
      }
      const owner = length ? ownPack : pack;
      store.item(LEVEL, ids[place]).set({
        drafts: [draft],
        at: 0,
        created: place,
        pack: owner,
      });
    }
    const { best = {}, attempt, open = -1 } = progress ?? {};
    for (const [print, moves] of Object.entries(best)) {
      const item = store.item(PROGRESS, progressId(reading, print));
      const known = item.get();
      const least = Math.min(moves, known?.best?.[0] ?? moves);
      item.set({ ...known, best: [least] });
    }
    if (attempt && isNew(attempt)) {
      const item = store.item(PROGRESS, progressId(reading, attempt.level));
      item.set({ played: attempt.played, ...item.get() });
    }
    const bookmark = store.item(BOOKMARK, ownPack);
    if (length > 0 && ids[open] && !bookmark.get()) {
      bookmark.set({ open: ids[open] });
    }
    if (!store.isFailing) record.set({ taken: [...taken] });
  }
}
