// The page's one store. Input changes it, `update` works out all that follows, and the
// views then draw it whole. No view keeps a fact of its own.
import type { Flaw } from "../../../solvers/engine/types.ts";
import { isFlaw } from "../../../solvers/format/sketch.ts";
import { checked } from "../model/editing.ts";
import type { Pack, PackLevel } from "../model/pack.ts";
import type { Solvers } from "../solver/solver.ts";
import { printOf, Refusal } from "../stored/items.ts";
import { openLink } from "../stored/link.ts";
import { Editor } from "./editor.ts";
import type { JudgeFile } from "./judge_file.ts";
import { LevelList } from "./level_list.ts";
import { Play } from "./play.ts";
import { Watch } from "./watch.ts";

export const MODES = ["play", "edit", "watch"] as const;
export type Mode = typeof MODES[number];

export class App {
  mode: Mode = "play";
  /** The pack's levels, and the place of the open one. */
  levels: readonly PackLevel[] = [];
  index = 0;
  /** The open level in its mode, or why it cannot be shown so. */
  screen!: Play | Editor | Watch | Flaw;
  /** Changes whenever the screen is made anew. */
  screenKey = "";
  dialog: "levels" | "rules" | "share" | "delete" | JudgeFile | undefined;
  notice: string | undefined;
  readonly dismissed: Set<string> = new Set();
  readonly list: LevelList;
  /** The fingerprint of the level whose link is in the address bar. */
  private linked: string | undefined;

  constructor(
    readonly pack: Pack,
    readonly script: string,
    readonly solvers: Solvers,
  ) {
    this.list = new LevelList(pack.scores, solvers.list);
    // The browser keeps each tab's `state` over a reload.
    const { id, mode, page } = history.state ?? {};
    const isSent = pack.data.open !== undefined && page !== pack.id;
    if (id && MODES.includes(mode) && !isSent) this.go(id, mode);
    this.readAddress();
  }

  get current(): PackLevel {
    return this.levels[this.index];
  }

  go(id: string, mode: Mode = this.mode): void {
    this.pack.open(id);
    [this.mode, this.dialog] = [mode, undefined];
  }

  update(): void {
    const { pack, mode, current: before } = this;
    const levels = this.levels = pack.levels;
    const index = levels.findIndex(({ id }) => id === pack.openId);
    if (index < 0 && before) this.tell("Another tab has deleted that level.");
    this.index = index < 0 ? Math.min(this.index, levels.length - 1) : index;
    const { id, draft } = this.current;
    pack.open(id);
    // Or a reload would go back to the link's level.
    if (this.linked && this.linked !== printOf(draft)) {
      this.linked = undefined;
      history.replaceState(history.state, "", location.href.split("#")[0]);
    }
    const key = [id, mode, mode !== "edit" && printOf(draft)].join();
    if (key !== this.screenKey) {
      // The question was about a level that is no longer open.
      if (this.dialog === "delete") this.dialog = undefined;
      history.replaceState({ id, mode, page: pack.id }, "");
      this.screenKey = key;
      this.screen = this.newScreen();
    }
    if ("reason" in this.screen) this.fail(this.screen);
    else this.screen.update();
    this.list.update(this.dialog === "levels" ? levels : []);
  }

  /** Puts a reason in the screen's place, as when a user's rules throw. */
  fail(flaw: Flaw): void {
    this.screen = flaw;
    this.solvers.figures.ask();
    this.solvers.help.ask();
  }

  /** Gives up the attempt that led to such a failure. */
  restart(): void {
    this.pack.scores.noteAttempt(this.current.draft, "");
    this.screenKey = "";
  }

  tell(notice?: string): void {
    this.notice = notice;
    this.dismissed.delete(notice ?? "");
  }

  /** Opens a link's level, or else says why not. */
  openLink(link: string): string | undefined {
    try {
      const draft = openLink(link, this.pack.puzzle);
      this.go(this.pack.adopt(draft), "play");
      if (link === location.hash) this.linked = printOf(draft);
    } catch (error) {
      if (error instanceof Refusal) return `This link ${error.message}.`;
      throw error;
    }
  }

  readAddress(): void {
    const refusal = location.hash && this.openLink(location.hash);
    this.tell(refusal && `${refusal} It was not opened.`);
  }

  private newScreen(): App["screen"] {
    const { pack, solvers, mode, current: { id, draft } } = this;
    if (mode === "edit") return new Editor(pack, solvers, id, draft);
    const level = checked(pack.puzzle, draft);
    if (isFlaw(level)) return level;
    return mode === "play"
      ? new Play(pack, solvers, draft, level)
      : new Watch(solvers, draft, level);
  }
}
