/// <reference lib="dom" />
// The one playback: of `toHtml`'s page, and so of the notebooks, and of Watch.
import type { Board } from "../../render/board.ts";
import { escaped } from "../../render/markup.ts";
import type { MoveData, SearchData } from "../../render/viewer_data.ts";
import { clamp } from "../board/camera.ts";
import { prefersCalm } from "../board/motion.ts";
import { BoardView } from "../board/view.ts";
import markup from "./playback.html" with { type: "text" };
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

/** Plays, steps and slides through a path or a search. Its owner lays out the elements. */
export class Playback {
  private readonly parts: DocumentFragment = document.createRange()
    .createContextualFragment(markup);
  readonly stage: HTMLElement = this.part("#stage");
  readonly controls: HTMLElement = this.part(".playback-controls");
  readonly status: HTMLElement = this.part("#status");
  readonly filter: HTMLSelectElement = this.part("#panel");
  readonly legend: HTMLElement = this.part("#legends");
  onStatus: (status: Status) => void = () => {};
  position = 0;
  private readonly slider: HTMLInputElement = this.part("#slider");
  private readonly player: HTMLElement = this.part("#play");
  private readonly panels: HTMLElement = this.part("#panels");
  private readonly view: BoardView = new BoardView(this.part("#board"));
  private grid: PanelView[] | undefined;
  private timeline: Timeline | undefined;
  /** The least time for which play shows a position, in milliseconds. */
  private leastBeat = 0;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly board: Board) {
    this.view.setBoard(board);
    this.slider.oninput = () => this.jump(this.slider.valueAsNumber);
    this.player.onclick = () => this.toggle();
    this.part("#back").onclick = () => this.jump(this.position - 1);
    this.part("#forward").onclick = () => this.jump(this.position + 1, true);
  }

  /** `turning` says whether the board turns with the world. */
  showMoves(data: MoveData, turning: boolean, position = 0): void {
    this.view.element.hidden = false;
    this.panels.hidden = this.filter.hidden = true;
    this.view.turning = turning;
    this.view.resetCamera();
    this.leastBeat = turning ? BEAT.turning : BEAT.leastForMove;
    this.load(moveTimeline(data, this.view), position);
  }

  /** With `split` its panels stand side by side, and otherwise a list offers them. */
  showSearch(data: SearchData, { split = false, position = 0 } = {}): void {
    const { filter, view } = this;
    const isSplit = split && data.panels.length > 1;
    view.element.hidden = isSplit;
    this.panels.hidden = !isSplit;
    filter.hidden = isSplit || data.panels.length === 0;
    const titles = ["all states", ...data.panels.map(({ title }) => title)];
    filter.replaceChildren(...titles.map((title) => new Option(title)));
    filter.onchange = () => {
      const index = filter.selectedIndex;
      const shown = { view, panel: index > 0 ? index - 1 : undefined };
      this.load(searchTimeline(data, [shown]), this.position);
    };
    view.turning = false;
    view.resetCamera();
    this.leastBeat = 0;
    const views = isSplit ? this.grid ??= this.makeGrid(data) : [{ view }];
    this.load(searchTimeline(data, views), position);
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.player.textContent = "Play";
  }

  toggle(): void {
    if (this.timer !== undefined) return this.jump(this.position);
    const last = this.timeline?.last ?? 0;
    const hurried = Math.min(BEAT.usual, WHOLE_RUN / last);
    const beat = Math.max(this.leastBeat, hurried);
    const least = prefersCalm() ? BEAT.usual : BEAT.leastDrawn;
    const stride = Math.ceil(least / beat);
    this.player.textContent = "Pause";
    this.timer = setInterval(() => {
      if (this.position + stride >= last) this.pause();
      this.go(this.position + stride, true);
    }, beat * stride);
    if (this.position === last) this.go(0, false);
  }

  /**
   * Space plays even while a button has the focus; Enter still presses that.
   * Firefox presses it when Space comes up, so this takes `keyup` too.
   */
  onKey(event: KeyboardEvent): void {
    const { key, type, target, altKey, ctrlKey, metaKey } = event;
    const action = {
      ArrowLeft: () => this.jump(this.position - 1),
      ArrowRight: () => this.jump(this.position + 1, true),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
      " ": () => this.toggle(),
    }[key];
    const isOwn = key === " " &&
      (target as Element).matches("select, summary, [type=checkbox]");
    if (!action || isOwn || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    if (type === "keydown") action();
  }

  private part<T extends HTMLElement>(selector: string): T {
    return this.parts.querySelector(selector)!;
  }

  private load(timeline: Timeline, position: number): void {
    this.timeline = timeline;
    this.legend.innerHTML = timeline.legend;
    this.jump(position);
  }

  private jump(position: number, animates = false): void {
    this.pause();
    this.go(position, animates);
  }

  /** All is set from here, so no control can disagree with the board. */
  private go(wanted: number, animates: boolean): void {
    const { timeline, slider, position: before } = this;
    if (!timeline) return;
    const position = this.position = clamp(wanted, 0, timeline.last);
    const status = timeline.show(position, animates && position === before + 1);
    Object.assign(slider, { max: timeline.last, valueAsNumber: position });
    slider.setAttribute("aria-valuetext", status.headline);
    this.status.firstChild!.textContent = status.headline;
    this.status.lastChild!.textContent = status.detail;
    this.status.className = status.tone ?? "";
    this.status.setAttribute("aria-busy", `${this.timer !== undefined}`);
    this.onStatus(status);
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
      const title = escaped(panels[panel]?.title ?? "other panels");
      const figure = this.panels.appendChild(document.createElement("figure"));
      figure.innerHTML = `<figcaption>${title}</figcaption><div></div>`;
      const view = new BoardView(figure.querySelector("div")!, "thumbnail");
      view.setBoard(this.board);
      return { view, panel };
    });
  }

  /** Takes the columns that give the largest cells. What then does not fit scrolls. */
  private arrangePanels(letters: number): void {
    const panels = this.panels.querySelectorAll("figure:not([hidden])").length;
    const { rows, cols } = this.board;
    const { clientWidth, clientHeight } = this.stage;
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
