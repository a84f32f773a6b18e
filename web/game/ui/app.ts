import { capitalised, headingOf } from "../../../render/markup.ts";
import { isFlaw } from "../../../solvers/format/sketch.ts";
import { type Child, el, fill, setAria } from "../../dom.ts";
import { checked } from "../model/editing.ts";
import { sentence } from "../model/game.ts";
import { type Pack, type PackLevel, printOf } from "../model/pack.ts";
import { openLink } from "../stored/link.ts";
import { Refusal } from "../stored/store.ts";
import { openLevels, openRules, openShare } from "./dialogs.ts";
import { EditScreen } from "./edit.ts";
import { PlayScreen } from "./play.ts";
import {
  type AppServices,
  boardArea,
  type Destination,
  layOut,
  lookOf,
  type Mode,
  MODES,
  type Screen,
} from "./screen.ts";
import { WatchScreen } from "./watch.ts";
import { button, CLOSING, download, PRIMARY } from "./widgets.ts";

const STORAGE_FAILS =
  "This browser's storage is full or switched off, so what you do " +
  "here will not survive a reload. To keep your levels, use Save page, under Share.";

/** Keeps the bar, the notices and one screen in the page, and hands that the keys. */
export class App implements AppServices {
  private readonly which: HTMLElement = button("", () => openLevels(this), {
    icon: "levels",
    className: "bare which",
    title: "Choose a level",
  });
  private readonly tabs: HTMLElement[] = MODES.map((mode) =>
    button(capitalised(mode), () => this.go({ mode }))
  );
  private readonly notices: HTMLElement = el("div", { role: "alert" });
  private readonly dismissed: Set<string> = new Set();
  private message: string | undefined;
  private mode: Mode = "play";
  private screen: Screen = { element: el("main") };
  /** The level as the screen has it. */
  private shown: PackLevel;
  /** The id of the level whose link is in the address bar. */
  private linked: string | undefined;

  constructor(
    readonly pack: Pack,
    readonly script: string,
    readonly solvers: AppServices["solvers"],
  ) {
    this.shown = pack.current;
  }

  start(): void {
    const { pack: { puzzle, store, levels } } = this;
    const bar = el(
      "header",
      "bar",
      el("h1", {}, headingOf(puzzle.name)),
      this.which,
      el("nav", { className: "tabs", "aria-label": "Mode" }, ...this.tabs),
      button("Rules", () => openRules(this), {
        className: "bare extra",
        icon: "rules",
      }),
      button("Share", () => openShare(this), {
        className: "bare extra",
        icon: "share",
      }),
    );
    document.body.append(bar, this.notices, this.screen.element);
    store.onTrouble = () => this.showNotices();
    this.showNotices();
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("hashchange", () => this.readAddress());
    addEventListener(
      "storage",
      ({ key }) => (key?.startsWith(store.prefix) ?? true) && this.follow(),
    );
    // A page that was kept for the Back button has heard nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && this.follow());
    // Such as a user's rules that throw, which would otherwise be silent.
    addEventListener(
      "error",
      ({ error }) =>
        error && this.say(`Something went wrong: ${error.message}`),
    );
    // The browser keeps each tab's `state` over a reload.
    const { id, mode } = history.state ?? {};
    this.go({
      id: levels.find((level) => level.id === id)?.id,
      mode: MODES.find((known) => known === mode),
    });
    this.readAddress();
  }

  go({ id = this.pack.current.id, mode = this.mode }: Destination): void {
    this.screen.leave?.();
    this.solvers.figures.cancel();
    this.solvers.help.cancel();
    this.pack.open(id);
    if (this.linked !== id) this.forgetLink();
    history.replaceState({ id, mode }, "");
    this.mode = mode;
    this.showLevel();
    const old = this.screen.element;
    const hadFocus = old.contains(document.activeElement);
    const { element } = this.screen = this.newScreen();
    element.classList.add(mode);
    setAria(element, "label", `Level ${this.pack.index + 1}`);
    element.tabIndex = -1;
    old.replaceWith(element);
    // So that a screen reader names the new level.
    if (hadFocus) element.focus();
  }

  edited(): void {
    this.forgetLink();
    this.showLevel();
  }

  openLink(link: string): string | undefined {
    try {
      const id = this.pack.adopt(openLink(link, this.pack.puzzle));
      this.go({ id, mode: "play" });
    } catch (error) {
      if (error instanceof Refusal) return `This link ${error.message}.`;
      throw error;
    }
  }

  /** Shows what another tab has stored. */
  private follow(): void {
    const { shown, screen, pack: { current } } = this;
    const isSame = this.mode === "edit" ||
      printOf(current.draft) === printOf(shown.draft);
    if (current.id === shown.id && isSame && (screen.follow?.() ?? true)) {
      this.showLevel();
    } else this.go({});
  }

  private showLevel(): void {
    const { index, levels } = this.pack;
    this.shown = levels[index];
    const edited = this.shown.origin === "edited" ? ", edited" : "";
    fill(
      this.which.lastElementChild!,
      `Level ${index + 1}`,
      el("small", {}, ` of ${levels.length}${edited}`),
    );
    MODES.forEach((mode, i) =>
      setAria(this.tabs[i], "current", mode === this.mode && "page")
    );
  }

  private newScreen(): Screen {
    if (this.mode === "edit") return new EditScreen(this);
    const level = checked(this.pack.puzzle, this.shown.draft);
    if (isFlaw(level)) return this.flawScreen(level.reason);
    try {
      return new (this.mode === "play" ? PlayScreen : WatchScreen)(this, level);
    } catch (error) {
      // A user's rules may fail on a map that their format lets through.
      return this.flawScreen((error as Error).message);
    }
  }

  /** Stands in for Play or Watch on a level that they cannot run. */
  private flawScreen(reason: string): Screen {
    const view = boardArea();
    view.setBoard(lookOf(this.pack.puzzle, this.shown.draft).board);
    const edit = (): void => this.go({ mode: "edit" });
    const element = layOut(
      el("h2", {}, "This level is not ready"),
      view.element,
      el("p", "message bad", sentence(reason)),
      button("Open it in the editor", edit, PRIMARY),
    );
    return { element };
  }

  private readAddress(): void {
    if (location.hash === "") return;
    this.linked = undefined;
    const refusal = this.openLink(location.hash);
    if (!refusal) this.linked = this.shown.id;
    this.say(refusal && `${refusal} It was not opened.`);
  }

  /** Or a reload would go back to the link's level. */
  private forgetLink(): void {
    if (this.linked === undefined) return;
    this.linked = undefined;
    history.replaceState(history.state, "", location.href.split("#")[0]);
  }

  private onKey(event: KeyboardEvent): void {
    const typing = (event.target as Element)
      .matches?.("textarea, select, input:not([type=checkbox], [type=range])");
    if (typing || event.altKey || document.querySelector("dialog[open]")) {
      return;
    }
    if (this.screen.onKey?.(event)) event.preventDefault();
  }

  /** Replaces the last message, or with none removes it. */
  private say(message?: string): void {
    this.message = message;
    this.dismissed.delete(message ?? "");
    this.showNotices();
  }

  private showNotices(): void {
    const { store } = this.pack;
    const banner = (message: string, ...actions: Child[]): Child => {
      const dismiss = (): void => {
        this.dismissed.add(message);
        this.showNotices();
      };
      return !this.dismissed.has(message) && el(
        "div",
        "notice",
        el("div", "row", el("p", {}, message), ...actions),
        button("Dismiss", dismiss, CLOSING),
      );
    };
    fill(
      this.notices,
      this.message && banner(this.message),
      store.isFailing && banner(STORAGE_FAILS),
      ...store.unreadable.slice(0, 2).map((item) => {
        const name = `fewest-${item.format.name}.json`;
        const save = (): void => download(name, item.text!, "application/json");
        return banner(
          item.refusal!,
          button("Download it", save),
          button("Discard it", () => item.discard()),
        );
      }),
    );
  }
}
