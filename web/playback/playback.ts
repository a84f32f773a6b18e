// The one playback: of `toHtml`'s page, and so of the notebooks, and of Watch.
import type { Board } from "../../render/board.ts";
import type { MoveData, SearchData } from "../../render/viewer_data.ts";
import { prefersCalm } from "../board/motion.ts";
import { BoardView } from "../board/view.ts";
import { el, fill, setAria } from "../dom.ts";
import {
  moveTimeline,
  type PanelView,
  searchTimeline,
  type Status,
  type Timeline,
} from "./timelines.ts";

/** A larger board that turned would be all that anyone saw. */
export const MOST_SIDE_TO_TURN = 30;
/** Milliseconds in play. A long run hurries, but a move can always be followed. */
const BEAT = { usual: 500, turning: 1000, leastForMove: 220, leastDrawn: 60 };
const WHOLE_RUN = 12_000;
/** In pixels: what a panel needs to be read, and what its caption's text takes. */
const PANEL = { narrowest: 104, gap: 10, letter: 7, line: 15 };

/** Play, pause, step and a slider over a timeline, and the words for where it is. */
class PlaybackControls {
  readonly element: HTMLElement;
  readonly status: HTMLElement = el("p", { id: "status", role: "status" });
  onStatus: (status: Status) => void = () => {};
  position = 0;
  /** The least time for which play shows a position, in milliseconds. */
  leastBeat = 0;
  private readonly slider: HTMLInputElement = el("input", {
    id: "slider",
    type: "range",
    max: "0",
    autocomplete: "off",
    "aria-label": "Position",
    oninput: () => this.jump(this.slider.valueAsNumber),
  });
  private readonly player: HTMLElement = el("button", {
    id: "play",
    className: "primary",
    onclick: () => this.toggle(),
  }, "Play");
  private timeline: Timeline | undefined;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor() {
    const stepper = (id: string, sign: string, by: number): HTMLElement =>
      el("button", {
        id,
        "aria-label": `Step ${id}`,
        onclick: () => this.step(by),
      }, sign);
    this.element = el(
      "div",
      "playback-controls",
      stepper("back", "←", -1),
      this.player,
      stepper("forward", "→", 1),
      this.slider,
    );
  }

  private get last(): number {
    return this.timeline?.last ?? 0;
  }

  load(timeline: Timeline, position: number): void {
    this.timeline = timeline;
    this.jump(position);
  }

  private jump(position: number, animates = false): void {
    this.pause();
    this.go(position, animates);
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.player.textContent = "Play";
  }

  toggle(): void {
    if (this.timer !== undefined) return this.jump(this.position);
    const hurried = Math.min(BEAT.usual, WHOLE_RUN / this.last);
    const beat = Math.max(this.leastBeat, hurried);
    const least = prefersCalm() ? BEAT.usual : BEAT.leastDrawn;
    const stride = Math.ceil(least / beat);
    this.player.textContent = "Pause";
    this.timer = setInterval(() => {
      if (this.position + stride >= this.last) this.pause();
      this.go(this.position + stride, true);
    }, beat * stride);
    if (this.position === this.last) this.go(0, false);
  }

  /**
   * Space plays even while a button has the focus; Enter still presses that.
   * Firefox presses it when Space comes up, so this takes `keyup` too.
   */
  onKey(event: KeyboardEvent): void {
    const { key, type, target, altKey, ctrlKey, metaKey } = event;
    const action = {
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      Home: () => this.jump(0),
      End: () => this.jump(this.last),
      " ": () => this.toggle(),
    }[key];
    const isOwn = key === " " &&
      (target as Element).matches("select, summary, [type=checkbox]");
    if (!action || isOwn || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    if (type === "keydown") action();
  }

  private step(by: number): void {
    this.jump(this.position + by, true);
  }

  /** All is set from here, so no control can disagree with the board. */
  private go(wanted: number, animates: boolean): void {
    const before = this.position;
    this.position = Math.max(0, Math.min(this.last, wanted));
    this.slider.max = String(this.last);
    this.slider.valueAsNumber = this.position;
    const advanced = animates && this.position === before + 1;
    const status = this.timeline?.show(this.position, advanced);
    if (!status) return;
    fill(this.status, el("b", {}, status.headline), ` ${status.detail}`);
    this.status.className = status.tone ?? "";
    setAria(this.status, "busy", this.timer !== undefined);
    setAria(this.slider, "valuetext", status.headline);
    this.onStatus(status);
  }
}

/** Shows a path or a search on one board. Its owner lays out the elements. */
export class Playback {
  readonly controls: PlaybackControls = new PlaybackControls();
  readonly stage: HTMLElement = el("div", { id: "stage", className: "stage" });
  readonly legend: HTMLElement = el("div", { id: "legends" });
  readonly filter: HTMLSelectElement = el("select", {
    id: "panel",
    hidden: true,
    autocomplete: "off",
    "aria-label": "Which states to show",
  });
  private readonly panels: HTMLElement = el("div", {
    id: "panels",
    hidden: true,
  });
  private readonly view: BoardView = new BoardView(el("div", { id: "board" }));
  private grid: PanelView[] | undefined;

  constructor(private readonly board: Board) {
    fill(this.stage, this.view.element, this.panels);
    this.view.setBoard(board);
  }

  /** `turning` says whether the board turns with the world. */
  showMoves(data: MoveData, turning: boolean, position = 0): void {
    this.view.element.hidden = false;
    this.panels.hidden = this.filter.hidden = true;
    this.view.turning = turning;
    this.view.resetCamera();
    this.controls.leastBeat = turning ? BEAT.turning : BEAT.leastForMove;
    this.load(moveTimeline(data, this.view), position);
  }

  /** With `split` its panels stand side by side, and otherwise a list offers them. */
  showSearch(data: SearchData, { split = false, position = 0 } = {}): void {
    const { filter, view, controls } = this;
    const isSplit = split && data.panels.length > 1;
    this.view.element.hidden = isSplit;
    this.panels.hidden = !isSplit;
    filter.hidden = isSplit || data.panels.length === 0;
    const titles = ["all states", ...data.panels.map(({ title }) => title)];
    fill(filter, ...titles.map((title) => new Option(title)));
    filter.onchange = () => {
      const index = filter.selectedIndex;
      const shown = { view, panel: index > 0 ? index - 1 : undefined };
      this.load(searchTimeline(data, [shown]), controls.position);
    };
    view.turning = false;
    view.resetCamera();
    controls.leastBeat = 0;
    const views = isSplit ? this.grid ??= this.makeGrid(data) : [{ view }];
    this.load(searchTimeline(data, views), position);
  }

  private load(timeline: Timeline, position: number): void {
    this.legend.innerHTML = timeline.legend;
    this.controls.load(timeline, position);
  }

  private makeGrid({ panels }: SearchData): PanelView[] {
    const longest = Math.max(...panels.map(({ title }) => title.length));
    const arrange = (): void => this.arrangePanels(longest);
    // A notebook's frame may have no size yet when the script first runs.
    new ResizeObserver(arrange).observe(this.stage);
    new MutationObserver(arrange)
      .observe(this.panels, { subtree: true, attributeFilter: ["hidden"] });
    // The last board has the states of the panels that the page does not list.
    return [...panels.keys(), -1].map((panel) => {
      const title = panels[panel]?.title ?? "other panels";
      const host = el("div");
      this.panels.append(el("figure", {}, el("figcaption", {}, title), host));
      const view = new BoardView(host, "thumbnail");
      view.setBoard(this.board);
      return { view, panel };
    });
  }

  /** Takes the columns that give the largest cells. What then does not fit scrolls. */
  private arrangePanels(letters: number): void {
    const panels = this.panels.querySelectorAll("figure:not([hidden])").length;
    const { board: { rows, cols }, stage: { clientWidth, clientHeight } } =
      this;
    const most = Math.min(panels, clientWidth / (PANEL.narrowest + PANEL.gap));
    let [across, height, above] = [1, -Infinity, 0];
    for (let columns = 1; columns <= Math.max(1, most); columns++) {
      const width = clientWidth / columns - PANEL.gap;
      const caption = Math.ceil(letters * PANEL.letter / width) * PANEL.line;
      const room = clientHeight / Math.ceil(panels / columns) - PANEL.gap;
      const fit = Math.min(width * rows / cols, room - caption);
      if (fit > height) [across, height, above] = [columns, fit, caption];
    }
    const least = PANEL.narrowest * Math.min(0.7, rows / cols);
    this.panels.style.setProperty("--across", `${across}`);
    this.panels.style.setProperty("--caption", `${above}px`);
    this.panels.style.setProperty("--height", `${Math.max(least, height)}px`);
  }
}
