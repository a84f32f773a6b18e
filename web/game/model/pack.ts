import { type Cost, partsOfCost } from "../../../solvers/engine/cost.ts";
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import { MapSketch } from "../../../solvers/format/sketch.ts";
import type { PageData } from "../document.ts";
import {
  BOOKMARK,
  compareScores,
  LEVEL,
  migrate,
  packId,
  PROGRESS,
  type Progress,
  progressId,
  readingOf,
  type Score,
  type StoredLevel,
  SWITCH,
} from "../stored/formats.ts";
import { fingerprint, Store, type StoredValue } from "../stored/store.ts";
import { cleared, isSound } from "./editing.ts";

/** One level of the list. */
export interface PackLevel {
  readonly id: string;
  readonly draft: LevelData;
  readonly origin: "pack" | "edited" | "added";
}

const SWITCHES = { warnings: false, marks: true };

const prints = new WeakMap<LevelData, string>();

/** Equal for equal levels. */
export function printOf(draft: LevelData): string {
  if (!prints.has(draft)) prints.set(draft, fingerprint(draft));
  return prints.get(draft)!;
}

/**
 * The page's levels, with the user's edits and progress laid over them. It keeps no
 * copy of those: each question goes to storage, which another tab may have changed.
 */
export class Pack {
  readonly store: Store;
  /** Each level's par by its fingerprint, as far as it has been worked out. */
  private readonly pars: Map<string, Score | null> = new Map();
  private readonly id: string;
  /** The page's own levels, by their ids. */
  readonly originals: Map<string, LevelData> = new Map();
  private readonly bookmark: StoredValue<{ open: string }>;
  private openId: string;

  constructor(
    readonly puzzle: Puzzle,
    { levels, open }: PageData,
    area: () => Storage,
  ) {
    this.store = new Store(area, puzzle.name);
    this.id = packId(readingOf(puzzle), levels);
    for (const level of levels) {
      let id = printOf(level);
      for (let copy = 2; this.originals.has(id); copy++) {
        id = `${printOf(level)}-${copy}`;
      }
      this.originals.set(id, level);
    }
    migrate(this.store, puzzle, this.originals, this.id);
    const ids = [...this.originals.keys()];
    // A page that was saved on another level is another page.
    const page = open === undefined ? this.id : `${this.id}-${open}`;
    this.bookmark = this.store.item(BOOKMARK, page);
    this.openId = this.bookmark.get()?.open ?? ids[open ?? 0];
  }

  /** The page's own levels, and then the user's other ones, from any page of the puzzle. */
  get levels(): PackLevel[] {
    const stored = this.store.all(LEVEL);
    const own = [...this.originals].map(([id, original]): PackLevel => {
      const { drafts = [original], at = 0 } = stored.get(id) ?? {};
      const isSame = printOf(drafts[at]) === printOf(original);
      return { id, draft: drafts[at], origin: isSame ? "pack" : "edited" };
    });
    const given = new Set([...this.originals.values()].map(printOf));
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
      own.push({ id, draft: drafts[at], origin: "added" });
    }
    return own;
  }

  /** The open level's place in `levels`: the last, if it has been deleted. */
  get index(): number {
    const { levels } = this;
    const index = levels.findIndex(({ id }) => id === this.openId);
    return index < 0 ? levels.length - 1 : index;
  }

  get current(): PackLevel {
    return this.levels[this.index];
  }

  open(id: string): void {
    if (id !== this.openId) this.bookmark.set({ open: id });
    this.openId = id;
  }

  /** A level's drafts. */
  historyOf(id: string): StoredLevel {
    const original = this.originals.get(id);
    return this.store.item(LEVEL, id).get() ??
      this.newHistory(original ? [original] : [], Date.now());
  }

  /** Makes a step of undo, or with `amends` changes the last one. */
  edit(id: string, draft: LevelData, amends = false): void {
    const history = this.historyOf(id);
    const present = history.drafts[history.at];
    if (present && printOf(present) === printOf(draft)) return;
    const at = history.at + (amends ? 0 : 1);
    const drafts = [...history.drafts.slice(0, at), draft];
    const last = drafts.length - 1;
    this.store.item(LEVEL, id).set({ ...history, drafts, at: last });
  }

  /** Undoes a step with -1, and redoes one with 1. */
  step(id: string, by: number): void {
    const history = this.historyOf(id);
    const at = history.at + by;
    if (history.drafts[at]) this.store.item(LEVEL, id).set({ ...history, at });
  }

  /** Deletes an added level. */
  drop(id: string): void {
    this.store.item(LEVEL, id).set(undefined);
  }

  /** Adds a level at the end, and returns its id. */
  add(draft: LevelData): string {
    const words = [...crypto.getRandomValues(new Uint32Array(3))];
    const id = words.map((word) => word.toString(36)).join("-");
    const others = [...this.store.all(LEVEL).values()];
    const created = Math.max(
      Date.now(),
      ...others.map((one) => one.created + 1),
    );
    this.store.item(LEVEL, id).set(this.newHistory([draft], created));
    return id;
  }

  /** Adds an empty level like the open one, or like one of the page's if that is broken. */
  addEmpty(): string {
    const { puzzle, current: { draft } } = this;
    const model = [draft, ...this.originals.values()].find((model) =>
      isSound(MapSketch.from(puzzle, cleared(puzzle, model)))
    );
    return this.add(cleared(puzzle, model ?? draft));
  }

  /** The id of this very level, which is added unless it is there already. */
  adopt(draft: LevelData): string {
    return this.levels.find((level) => printOf(level.draft) === printOf(draft))
      ?.id ?? this.add(draft);
  }

  /** `null` if the level cannot be won, and `undefined` until that is known. */
  parAt(draft: LevelData): Score | null | undefined {
    return this.pars.get(printOf(draft));
  }

  notePar(draft: LevelData, total: Cost | null): void {
    const par = total === null ? null : partsOfCost(this.puzzle, total);
    this.pars.set(printOf(draft), par);
  }

  /** A score below par was made before the puzzle's rules changed, and is none. */
  bestAt(draft: LevelData): Score | undefined {
    const [best, par] = [this.progressAt(draft).get()?.best, this.parAt(draft)];
    return best && par && compareScores(best, par) < 0 ? undefined : best;
  }

  isAtPar(draft: LevelData): boolean {
    const par = this.parAt(draft);
    return Boolean(par) && `${this.bestAt(draft)}` === `${par}`;
  }

  noteWin(draft: LevelData, total: Cost): void {
    const score = partsOfCost(this.puzzle, total);
    const [best] = [score, this.bestAt(draft) ?? score].sort(compareScores);
    this.progressAt(draft).set({ best });
  }

  /** The moves of the attempt that was left unfinished at this level. */
  attemptAt(draft: LevelData): string {
    return this.progressAt(draft).get()?.played ?? "";
  }

  noteAttempt(draft: LevelData, played: string): void {
    const item = this.progressAt(draft);
    item.set({ ...item.get(), played });
  }

  isOn(name: keyof typeof SWITCHES): boolean {
    return this.store.item(SWITCH, name).get()?.on ?? SWITCHES[name];
  }

  turn(name: keyof typeof SWITCHES, on: boolean): void {
    this.store.item(SWITCH, name).set({ on });
  }

  private newHistory(drafts: LevelData[], created: number): StoredLevel {
    return { drafts, at: drafts.length - 1, created, pack: this.id };
  }

  private progressAt(draft: LevelData): StoredValue<Progress> {
    const id = progressId(readingOf(this.puzzle), printOf(draft));
    return this.store.item(PROGRESS, id);
  }
}
