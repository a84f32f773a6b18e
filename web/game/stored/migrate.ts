// Takes over what version 1 stored under each pack's own keys. Those items stay as they
// are, since a page that was made then still reads and writes them.
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import {
  BOOKMARK,
  idsOf,
  isDraft,
  isWhole,
  LEVEL,
  packId,
  PROGRESS,
  type Progress,
  type Reading,
  readingOf,
} from "./formats.ts";
import {
  fingerprint,
  isRecord,
  type Store,
  type StoredFormat,
} from "./items.ts";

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

/** How many cases may have been added to the file, for its old pack to be known. */
const MOST_ADDED = 20;

type Levels = readonly LevelData[];

/**
 * The rule options that a pack had, and its levels if they begin one of these packs.
 * Its id is only a checksum, so the likely ones are tried.
 */
function originOf(
  pack: string,
  { options }: Puzzle,
  packs: readonly Levels[],
): { reading: Reading; ids: string[]; levels?: Levels } {
  const readings = options.reduce<Reading[]>(
    (readings, { name, values }) =>
      readings.flatMap((reading) => [
        reading,
        ...values.slice(1).map((value) => ({ ...reading, [name]: value })),
      ]),
    [{}],
  );
  for (const levels of packs) {
    for (let added = 0; added <= MOST_ADDED && added < levels.length; added++) {
      const first = levels.slice(0, levels.length - added);
      const reading = readings.find((one) => packId(one, first) === pack);
      if (reading) return { reading, ids: idsOf(first), levels };
    }
  }
  return { reading: {}, ids: [] };
}

/** `packs` are the page's levels, and then the starter packs of earlier releases. */
export function migrate(
  store: Store,
  puzzle: Puzzle,
  packs: readonly Levels[],
): void {
  const [works, progresses] = [store.all(PACK_WORK), store.all(PACK_PROGRESS)];
  for (const pack of new Set([...works.keys(), ...progresses.keys()])) {
    const [work = {}, progress] = [works.get(pack), progresses.get(pack)];
    const taken = new Set(store.get(MIGRATED, pack)?.taken);
    /** So that nothing comes back after it has been deleted or changed here. */
    const isNew = (part: unknown): boolean =>
      taken.size < taken.add(fingerprint(part)).size;
    if (!isNew([work, progress])) continue;
    const { reading, ids, levels } = originOf(pack, puzzle, packs);
    const { length } = ids;
    const owner = levels ? packId(readingOf(puzzle), levels) : pack;
    for (const [key, draft] of Object.entries<LevelData>(work)) {
      if (!isNew([key, draft])) continue;
      const [place, print] = [Number(key), fingerprint(draft)];
      // An edit of a level that is not known, or has been edited since, is a new level.
      const known = place < length && store.get(LEVEL, ids[place]);
      if (known && known.drafts.map(fingerprint).includes(print)) continue;
      if (place >= length || known) ids[place] = `${pack}-${place}-${print}`;
      store.set(LEVEL, ids[place], {
        drafts: [draft],
        at: 0,
        created: place,
        pack: owner,
      });
    }
    const { best = {}, attempt, open = -1 } = progress ?? {};
    const add = (print: string, old: Progress): void => {
      const id = `${print}-${fingerprint(reading)}`;
      const known = store.get(PROGRESS, id);
      // The fewer moves. `sort` puts a missing score last, and never compares it.
      const [best] = [old.best, known?.best].sort((a, b) => a![0] - b![0]);
      store.set(PROGRESS, id, { ...old, ...known, best });
    };
    for (const print in best) add(print, { best: [best[print]] });
    if (attempt && isNew(attempt)) {
      add(attempt.level, { played: attempt.played });
    }
    if (levels && ids[open] && !store.get(BOOKMARK, owner)) {
      store.set(BOOKMARK, owner, { open: ids[open] });
    }
    if (!store.isFailing) store.set(MIGRATED, pack, { taken: [...taken] });
  }
}
