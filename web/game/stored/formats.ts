// What the page keeps in localStorage. Each level and each score is an item of its
// own, so that two tabs never write over each other's.
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import { fingerprint, isRecord, printOf, type StoredFormat } from "./items.ts";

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

function isScore(value: unknown): boolean {
  return Array.isArray(value) && value.every(isWhole);
}

/** Its id is the fingerprints of a level and the rule options, so an edit starts afresh. */
export const PROGRESS: StoredFormat<Progress> = {
  name: "score",
  version: 2,
  title: "saved progress",
  fits: ({ best = [], played = "" }) =>
    isScore(best) && typeof played === "string",
};

/** A level that has a score or an attempt, by its fingerprint, and its place in its pack. */
export const MAP: StoredFormat<{ level?: LevelData; place: number }> = {
  name: "map",
  version: 3,
  title: "copy of a played level",
  fits: ({ level, place }) => (!level || isDraft(level)) && isWhole(place),
};

/** Its id is that of the score. `script` is the checksum of the script that found it. */
export const PAR: StoredFormat<{ par: Score; script: string }> = {
  name: "par",
  version: 3,
  title: "record of a par",
  fits: ({ par, script }) => isScore(par) && typeof script === "string",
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

export function isWhole(value: unknown): value is number {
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

/** The ids of a pack's levels: their fingerprints, with a number after a repeated one. */
export function idsOf(levels: readonly LevelData[]): string[] {
  const copies = new Map<string, number>();
  return levels.map(printOf).map((print) => {
    const copy = (copies.get(print) ?? 0) + 1;
    copies.set(print, copy);
    return copy > 1 ? `${print}-${copy}` : print;
  });
}

/** Below 0 if the first is the better. Each cost decides only between ties before it. */
export function compareScores(a: Score, b: Score): number {
  return a.map((cost, i) => cost - b[i]).find(Boolean) ?? 0;
}
