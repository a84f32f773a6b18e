import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import { MapSketch } from "../../../solvers/format/sketch.ts";
import type { PageData } from "../document.ts";
import {
  BOOKMARK,
  idsOf,
  LEVEL,
  packId,
  readingOf,
  type StoredLevel,
  SWITCH,
} from "../stored/formats.ts";
import { printOf, Store } from "../stored/items.ts";
import { migrate } from "../stored/migrate.ts";
import { cleared, isSound } from "./editing.ts";
import { Scores } from "./scores.ts";

/** One level of the list. */
export interface PackLevel {
  readonly id: string;
  readonly draft: LevelData;
  readonly origin: "pack" | "edited" | "added" | "played before";
}

const SWITCHES = { warnings: false, marks: true };

export type SwitchName = keyof typeof SWITCHES;

/** Ends the id of a level that is listed only because it has a score or an attempt. */
const PLAYED = "-played";

/**
 * The page's levels, with the user's edits laid over them. It keeps no copy of
 * those: each question goes to storage, which another tab may have changed.
 */
export class Pack {
  readonly store: Store;
  readonly scores: Scores;
  /** The page's own levels, by their ids. */
  readonly originals: Map<string, LevelData>;
  /** The open level's id. Another tab may have deleted it. */
  openId: string;
  /** Tells this page from others of its puzzle. */
  readonly id: string;

  /** `script` tells this page's rules from those that another was made with. */
  constructor(
    readonly puzzle: Puzzle,
    readonly data: PageData,
    area: () => Storage,
    script = "",
  ) {
    const { levels, open, former = [] } = data;
    const store = this.store = new Store(area, puzzle.name);
    const pack = packId(readingOf(puzzle), levels);
    // A saved page shows what was sent, so it shares edits and a bookmark with no other.
    const isSaved = open !== undefined;
    this.id = isSaved ? `${pack}-${open}` : pack;
    const ids = idsOf(levels).map((id) => isSaved ? `${id}-${this.id}` : id);
    this.originals = new Map(ids.map((id, i) => [id, levels[i]]));
    migrate(store, puzzle, [levels, ...former]);
    this.scores = new Scores(store, puzzle, [levels, ...former], script);
    this.openId = store.get(BOOKMARK, this.id)?.open ?? ids[open ?? 0];
  }

  /** The page's own levels, the user's, and those that were played on other pages. */
  get levels(): PackLevel[] {
    const stored = this.store.all(LEVEL);
    const levels = [...this.originals].map(([id, original]): PackLevel => {
      const { drafts = [original], at = 0 } = stored.get(id) ?? {};
      const isSame = printOf(drafts[at]) === printOf(original);
      return { id, draft: drafts[at], origin: isSame ? "pack" : "edited" };
    });
    const given = new Set(this.data.levels.map(printOf));
    // Another page's level is left out if it is not edited, or if this page has it.
    const others = [...stored].filter(([id, { drafts, at, pack }]) =>
      !this.originals.has(id) &&
      (pack === this.id ||
        !id.startsWith(printOf(drafts[at])) &&
          !given.has(printOf(drafts[at])) ||
        id === this.openId)
    ).sort(([a, first], [b, second]) =>
      first.created - second.created || (a < b ? -1 : 1)
    );
    for (const [id, { drafts, at }] of others) {
      levels.push({ id, draft: drafts[at], origin: "added" });
      given.add(printOf(drafts[at]));
    }
    for (const draft of this.scores.levels) {
      const id = printOf(draft) + PLAYED;
      const isListed = given.has(printOf(draft)) ||
        levels.some((level) => level.id === id);
      const isShown = this.scores.isPlayed(draft) || id === this.openId;
      if (isShown && !isListed) {
        levels.push({ id, draft, origin: "played before" });
      }
    }
    return levels;
  }

  open(id: string): void {
    if (id === this.openId) return;
    this.store.set(BOOKMARK, this.id, { open: id });
    this.openId = id;
  }

  /** A level's drafts. One that has been deleted has none, and an edit brings it back. */
  historyOf(id: string): StoredLevel {
    const original = this.originals.get(id) ??
      this.scores.levels.find((draft) => id === printOf(draft) + PLAYED);
    return this.store.get(LEVEL, id) ??
      this.newHistory(original ? [original] : []);
  }

  /** Makes a step of undo, or with `amends` changes the last one, if the draft differs. */
  edit(id: string, draft: LevelData, amends = false): boolean {
    const history = this.historyOf(id);
    const present = history.drafts[history.at];
    if (present && printOf(present) === printOf(draft)) return false;
    const at = history.at + (amends ? 0 : 1);
    const drafts = [...history.drafts.slice(0, at), draft];
    const last = drafts.length - 1;
    this.store.set(LEVEL, id, { ...history, drafts, at: last });
    return true;
  }

  /** Undoes a step with -1, and redoes one with 1. */
  step(id: string, by: number): void {
    const history = this.historyOf(id);
    const at = history.at + by;
    if (history.drafts[at]) this.store.set(LEVEL, id, { ...history, at });
  }

  /** Deletes a level that is not the page's own. */
  drop({ id, draft, origin }: PackLevel): void {
    if (origin === "played before") this.scores.forget(draft);
    this.store.set(LEVEL, id, undefined);
  }

  /** Adds a level after the user's others, and returns its id. */
  add(draft: LevelData): string {
    const words = [...crypto.getRandomValues(new Uint32Array(3))];
    const id = words.map((word) => word.toString(36)).join("-");
    this.store.set(LEVEL, id, this.newHistory([draft]));
    return id;
  }

  /** Adds an empty level like this one, or like one of the page's if that is broken. */
  addEmpty(draft: LevelData): string {
    const { puzzle } = this;
    const model = [draft, ...this.data.levels].find((model) =>
      isSound(MapSketch.from(puzzle, cleared(puzzle, model)))
    );
    return this.add(cleared(puzzle, model ?? draft));
  }

  /** The id of this very level, which is added unless it is there already. */
  adopt(draft: LevelData): string {
    return this.levels.find((level) => printOf(level.draft) === printOf(draft))
      ?.id ?? this.add(draft);
  }

  isOn(name: SwitchName): boolean {
    return this.store.get(SWITCH, name)?.on ?? SWITCHES[name];
  }

  toggle(name: SwitchName): void {
    this.store.set(SWITCH, name, { on: !this.isOn(name) });
  }

  private newHistory(drafts: LevelData[]): StoredLevel {
    const later = [...this.store.all(LEVEL).values()]
      .map(({ created }) => created + 1);
    const created = Math.max(Date.now(), ...later);
    return { drafts, at: drafts.length - 1, created, pack: this.id };
  }
}
