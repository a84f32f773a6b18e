import { type Cost, partsOfCost } from "../../../solvers/engine/cost.ts";
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import {
  compareScores,
  LEVEL,
  MAP,
  PAR,
  PROGRESS,
  type Progress,
  readingOf,
  type Score,
} from "../stored/formats.ts";
import { checksum, fingerprint, printOf, type Store } from "../stored/items.ts";

type Packs = readonly (readonly LevelData[])[];

/** Pars, best scores and attempts under one choice of rule options, with their levels. */
export class Scores {
  /** The pars that this page has worked out, by their levels' fingerprints. */
  private readonly pars: Map<string, Score | null> = new Map();
  /** What follows a level's fingerprint in the ids of its score and its par. */
  private readonly suffix: string;
  private readonly script: string;

  /** `packs` are the page's levels, and then the starter packs of earlier releases. */
  constructor(
    private readonly store: Store,
    private readonly puzzle: Puzzle,
    private readonly packs: Packs,
    script: string,
  ) {
    this.suffix = `-${fingerprint(readingOf(puzzle))}`;
    this.script = checksum(script);
    // Before version 3, a score was stored without its level.
    const played = new Set([...store.all(PROGRESS).keys()].map(printIn));
    for (const level of packs.flat()) {
      if (played.has(printOf(level))) this.keepLevel(level);
    }
  }

  /** The levels of any page that have been played, each pack's in their order. */
  get levels(): LevelData[] {
    return [...this.store.all(MAP).values()].sort((a, b) => a.place - b.place)
      .flatMap(({ level }) => level ?? []);
  }

  /** What was stored before version 3 for levels that no page has shown since. */
  get strays(): Progress[] {
    const drafts = [...this.store.all(LEVEL).values()]
      .flatMap(({ drafts }) => drafts.map(printOf));
    const known = new Set([...this.store.all(MAP).keys(), ...drafts]);
    return [...this.store.all(PROGRESS)].filter(([id, { best, played }]) =>
      id.endsWith(this.suffix) && !known.has(printIn(id)) && (best || played)
    ).map(([, progress]) => progress);
  }

  /** `null` if the level cannot be won, and `undefined` until that is known. */
  parAt(draft: LevelData): Score | null | undefined {
    if (this.pars.has(printOf(draft))) return this.pars.get(printOf(draft));
    const stored = this.store.get(PAR, this.idOf(draft));
    // A page with another script may have other rules.
    return stored?.script === this.script ? stored.par : undefined;
  }

  /** A par is stored if a star may depend on it, or if it `wasCostly` to find. */
  notePar(draft: LevelData, total: Cost | null, wasCostly = false): void {
    if (this.pars.has(printOf(draft))) return;
    const par = total === null ? null : partsOfCost(this.puzzle, total);
    this.pars.set(printOf(draft), par);
    if (wasCostly || this.bestAt(draft)) this.keepPar(draft);
  }

  /** A score below par was made before the puzzle's rules changed, and is none. */
  bestAt(draft: LevelData): Score | undefined {
    const [{ best }, par] = [this.progressAt(draft), this.parAt(draft)];
    return best && par && compareScores(best, par) < 0 ? undefined : best;
  }

  /** A star that was earned on another page stands until this one finds another par. */
  hasStar(draft: LevelData): boolean {
    const par = this.parAt(draft) ??
      this.store.get(PAR, this.idOf(draft))?.par;
    return Boolean(par) && `${this.bestAt(draft)}` === `${par}`;
  }

  /** The moves of the attempt that was left unfinished at this level. */
  attemptAt(draft: LevelData): string {
    return this.progressAt(draft).played ?? "";
  }

  isPlayed(draft: LevelData): boolean {
    return Boolean(this.bestAt(draft) ?? this.attemptAt(draft));
  }

  noteWin(draft: LevelData, total: Cost): void {
    const score = partsOfCost(this.puzzle, total);
    const [best] = [score, this.bestAt(draft) ?? score].sort(compareScores);
    this.note(draft, { best });
    this.keepPar(draft);
  }

  noteAttempt(draft: LevelData, played: string): void {
    this.note(draft, { ...this.progressAt(draft), played });
  }

  forget(draft: LevelData): void {
    this.store.set(PROGRESS, this.idOf(draft), undefined);
  }

  private idOf(draft: LevelData): string {
    return printOf(draft) + this.suffix;
  }

  private progressAt(draft: LevelData): Progress {
    return this.store.get(PROGRESS, this.idOf(draft)) ?? {};
  }

  private note(draft: LevelData, progress: Progress): void {
    this.store.set(PROGRESS, this.idOf(draft), progress);
    this.keepLevel(draft);
  }

  private keepPar(draft: LevelData): void {
    const [par, { script }] = [this.parAt(draft), this];
    if (par) this.store.set(PAR, this.idOf(draft), { par, script });
  }

  private keepLevel(draft: LevelData): void {
    const print = printOf(draft);
    if (this.store.get(MAP, print)?.level) return;
    const place = this.packs.flat().map(printOf).indexOf(print);
    // The user's own levels are stored already, and a draft that they left stays gone.
    this.store.set(
      MAP,
      print,
      place < 0 ? { place: 0 } : { level: draft, place },
    );
  }
}

function printIn(id: string): string {
  return id.split("-")[0];
}
