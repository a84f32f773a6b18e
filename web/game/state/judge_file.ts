import type { LevelData } from "../../../solvers/engine/types.ts";
import {
  formatCase,
  formatCases,
  levelData,
} from "../../../solvers/format/level_data.ts";
import { headline } from "../../../solvers/format/problems.ts";
import { parseCases } from "../../../solvers/format/reader.ts";
import { unchecked } from "../model/editing.ts";
import type { Pack } from "../model/pack.ts";
import { printOf } from "../stored/items.ts";
import type { Remark } from "./hand.ts";

/** Levels as a judge file, to copy or to paste over. */
export class JudgeFile {
  text = "";
  hasAll = false;
  outcome: Remark | undefined;
  /** The text as it was last written out, to tell whether the user has changed it. */
  private written: string | undefined;

  /** It stays with its level, whatever another tab does to that one meanwhile. */
  constructor(
    private readonly pack: Pack,
    private id: string,
    private readonly draft: LevelData,
  ) {}

  write(hasAll: boolean): void {
    const { puzzle, levels } = this.pack;
    const own = levels.find(({ id }) => id === this.id) ??
      { draft: this.draft };
    this.hasAll = hasAll;
    this.attempt(() => {
      this.text = this.written = formatCases(
        (hasAll ? levels : [own]).map(({ draft }) => unchecked(puzzle, draft)),
      );
      return [];
    });
  }

  /** Text that the user has left alone follows another tab's edits. */
  refresh(): void {
    if (this.text === this.written) this.write(this.hasAll);
  }

  /** Reads the text into the levels. Returns whether that leaves nothing to say. */
  read(): boolean {
    return this.attempt(() => {
      const { pack } = this;
      const doubts: string[] = [];
      const drafts = parseCases(pack.puzzle, this.text, {
        onWarning: (doubt) => doubts.push(headline(doubt)),
      }).map(levelData);
      if (drafts.length === 0) throw new Error("The text holds no case.");
      if (doubts.length > 0) doubts.unshift("It was read, but check:");
      if (drafts.length === 1) pack.edit(this.id, drafts[0]);
      else {
        const [added] = this.unknown(drafts).map((draft) => pack.add(draft));
        if (added) this.id = added;
        else doubts.unshift("Each of its cases is a level here already.");
      }
      pack.open(this.id);
      return doubts;
    });
  }

  /** A draft's text may read back as other data, so texts are compared where there are any. */
  private unknown(drafts: readonly LevelData[]): LevelData[] {
    const { puzzle, puzzle: { format }, levels } = this.pack;
    const keyOf = format.write || !format.read
      ? (draft: LevelData): string => formatCase(unchecked(puzzle, draft))
      : printOf;
    const known = new Set(levels.map(({ draft }) => keyOf(draft)));
    return drafts.filter((draft) => !known.has(keyOf(draft)));
  }

  private attempt(action: () => string[]): boolean {
    try {
      this.outcome = { text: action().join("\n") };
    } catch (error) {
      this.outcome = { tone: "bad", text: (error as Error).message };
    }
    return this.outcome.text === "";
  }
}
