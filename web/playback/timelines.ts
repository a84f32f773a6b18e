// The two things that a playback steps through. They draw what they are handed and
// put its figures into words, but work none out.
import { plate } from "../../render/art.ts";
import type { Board, Frame } from "../../render/board.ts";
import { opensWalls } from "../../render/legend.ts";
import { escaped } from "../../render/markup.ts";
import { PATH, TINTS } from "../../render/palette.ts";
import { LayerScale, scaleOver } from "../../render/scale.ts";
import type { MoveData, SearchData } from "../../render/viewer_data.ts";
import { placeName } from "../../solvers/engine/level.ts";
import { count, grouped } from "../../solvers/engine/text.ts";
import { htmlLegend, htmlScale } from "../board/legend.ts";
import { type Highlight, LONGEST_TRAIL, type Marks } from "../board/surface.ts";
import type { BoardView } from "../board/view.ts";

export interface Status {
  readonly headline: string;
  readonly detail: string;
  readonly tone?: string;
  /** A search's figures. */
  readonly counts?: Readonly<Record<"number" | "reached" | "frontier", number>>;
}

export interface Timeline {
  /** The last position. */
  readonly last: number;
  /** As HTML. */
  readonly legend: string;
  /** Draws a position, with an animation if it has just `advanced` by one. */
  show(position: number, advanced: boolean): Status;
}

/** A board, and the panel whose states it shows: all, if there is none. */
export type PanelView = { readonly view: BoardView; readonly panel?: number };

/** How many panels stand side by side, unless a layer touches more. */
const USUAL_PANELS = 12;
const SHARING = "A state is more than a cell, so several can share one. " +
  "A cell keeps the colour of the first.";

export function moveTimeline(data: MoveData, view: BoardView): Timeline {
  const { board } = view;
  const { moments, looks, ending, lastWords } = data;
  const last = moments.length - 1;
  const failsAt = (position: number): boolean =>
    ending === "illegal" && position === last;
  const frameAt = (position: number): Frame => {
    const [, , look, route, tapped] = moments[position];
    const cell = route.at(failsAt(position) ? 0 : -1) ?? -1;
    return { cell, scene: looks[look][0], tapped };
  };
  const trailTo = (position: number): Marks["trail"] =>
    moments.slice(Math.max(1, position - LONGEST_TRAIL), position + 1)
      .map(([, , , route]) => route);
  const draw = async (position: number, advanced: boolean): Promise<void> => {
    const [frame, fails] = [frameAt(position), failsAt(position)];
    const [, , , route] = moments[position];
    view.setHeat();
    const trail = trailTo(position - Number(fails || advanced));
    const move = [frameAt(Math.max(0, position - 1)), frame] as const;
    view.setMarks({ trail, move, failure: fails ? route : undefined });
    if (!advanced) return view.show(frame);
    if (fails) return view.bump(route.slice(1));
    await view.move(frame, route.slice(1));
    // Something else may have been put on the board meanwhile.
    if (view.frame !== frame) return;
    view.setMarks({ trail: trailTo(position), move });
    if (position === last && ending === "won") view.celebrate();
  };
  return {
    last,
    legend: htmlLegend(board, looks.map(([scene]) => scene), {
      hasFailure: failsAt(last),
    }),
    show(position, advanced): Status {
      draw(position, advanced);
      const [move, number, look] = moments[position];
      const isFree = number === moments[position - 1]?.[1];
      const made = isFree ? `${move} (free)` : `Move ${number}: ${move}`;
      const name = position === 0 ? "Start" : made;
      const { cell } = frameAt(position);
      const details = [cell >= 0 && placeName(board, cell), looks[look][1]]
        .filter(Boolean);
      if (position < last || !lastWords) {
        return { headline: name, detail: details.join(" · ") };
      }
      const detail = ending === "illegal" ? "" : [name, ...details].join(" · ");
      return { headline: lastWords, detail, tone: ending };
    },
  };
}

/** What a search's step says of one panel, or else of all its states. */
export function searchStatus(
  data: SearchData,
  step: number,
  panel?: number,
): Status {
  const { numbers, spread, batches, wins, panels } = data;
  const [number, total] = [numbers[step], data.reached[step]];
  let reached = total;
  let frontier = data.frontier[step];
  let places = spread?.[step];
  let more = sampleText(data, step);
  if (panel !== undefined) {
    const [latest, , states = 0, own = 0, cells = []] =
      batches.findLast(([at, place]) => at <= step && place === panel) ?? [];
    reached = own;
    more = ` · ${panels[panel].title} · ${grouped(total)} in all panels`;
    // A search does not say which states its frontier holds, so no panel has its own.
    if (spread) {
      [frontier, places] = latest === step ? [states, cells.length] : [0, 0];
    }
  }
  const isWin = wins[0]?.[0] === step && (panel ?? wins[0][1]) === wins[0][1];
  const expansion = `Expansion ${grouped(number)}, from a frontier of ` +
    grouped(frontier) + (isWin ? ", and then the win" : "");
  const layer = `Layer ${number}: ${layerText(frontier, places, isWin)}`;
  return {
    headline: spread ? layer : step === 0 ? "Start" : expansion,
    detail: `${count(reached, "state")} so far${more}`,
    counts: { number, reached, frontier },
    tone: isWin ? "won" : "",
  };
}

function layerText(states: number, cells = 0, isWin = false): string {
  if (states === 0) return isWin ? "the win" : "no new states";
  const places = cells > 0 ? ` on ${count(cells, "cell")}` : "";
  return count(states, "new state") + places + (isWin ? ", and the win" : "");
}

/** With no player, which state the board shows at a step. */
function sampleText(data: SearchData, step: number): string {
  const [shown] = data.samples.findLast(([at]) => at <= step) ?? [];
  if (!shown) return "";
  const lead = " · the board shows";
  if (!data.spread) return `${lead} the state of expansion ${grouped(shown)}`;
  if (data.wins[0]?.[0] === shown) return `${lead} the win`;
  return `${lead} one of layer ${data.numbers[shown]}`;
}

/** By cell, the number of the step that first met it, or -1; and what to outline. */
function sweep(
  board: Board,
  { numbers, batches, wins, expanded }: SearchData,
  position: number,
  only?: number,
): { values: Float64Array; highlights: Highlight[] } {
  const values = new Float64Array(board.cells.length).fill(-1);
  const outlined = new Set<number>();
  const shows = (panel: number): boolean => (only ?? panel) === panel;
  for (const [step, panel, , , cells, until] of batches) {
    if (step > position) break;
    if (!shows(panel)) continue;
    const isOutlined = until === undefined
      ? step === position
      : step < position && position <= until;
    for (const cell of cells) {
      if (values[cell] < 0) values[cell] = numbers[step];
      if (isOutlined) outlined.add(cell);
    }
  }
  const highlights: Highlight[] = [{ cells: [...outlined], colour: PATH }];
  const [now = -1, nowPanel = -1] = expanded?.[position - 1] ?? [];
  if (now >= 0 && shows(nowPanel)) {
    highlights.push({ cells: [now], colour: PATH, label: "now" });
  }
  wins.forEach(([step, panel, cell], i) => {
    if (step > position || cell < 0 || !shows(panel)) return;
    if (values[cell] < 0 || values[cell] > numbers[step]) {
      values[cell] = numbers[step];
    }
    if (i === 0) {
      highlights.push({ cells: [cell], colour: TINTS.green, label: "win" });
    }
  });
  return { values, highlights };
}

/**
 * The panels to show at a step: all that it touches, and then their neighbours,
 * which change a dozen at a time so that the grid mostly stands still.
 */
export function panelsAt(data: SearchData, step: number): Set<number> {
  const touched = [...data.batches, ...data.wins].filter(([at]) => at === step);
  const shown = new Set(touched.map(([, panel]) => panel));
  const [first = 0] = shown;
  const { length } = data.panels;
  const from = Math.min(first - first % USUAL_PANELS, length - USUAL_PANELS);
  for (let i = Math.max(0, from); i < length; i++) {
    if (shown.size < USUAL_PANELS) shown.add(i);
  }
  return shown;
}

export function searchTimeline(data: SearchData, views: PanelView[]): Timeline {
  const [{ view: { board }, panel: first }] = views;
  const { numbers, reached, spread, panels, samples, batches } = data;
  const last = numbers.length - 1;
  const { values } = sweep(board, data, last);
  const scale = first === undefined
    ? scaleOver([values])
    : new LayerScale(numbers[last] + 1);
  const frames = views.map(({ panel = -1 }) => (panels[panel] ?? data).frame);
  const icon = plate(2, { fill: "none", stroke: PATH, "stroke-width": 3 });
  const name = spread ? "new in this layer" : "met, and not yet expanded";
  const hasOutline = batches.some(([step, , , , , until]) => until !== step);
  const isShared = board.hasPlayer &&
    reached[last] > values.filter((value) => value >= 0).length;
  const paragraph = (text: string): string => `<p>${escaped(text)}</p>`;
  return {
    last,
    // What is left out comes first, since a notebook shows only the top of this.
    legend: data.notes.map(paragraph).join("") +
      (board.hasPlayer ? htmlScale(scale, data.scaleCaption) : "") +
      htmlLegend(board, frames.map(({ scene }) => scene), {
        more: hasOutline ? [{ icon, name }] : [],
        hasOpenedWall: opensWalls(board, values),
      }) + (isShared ? paragraph(SHARING) : ""),
    show(position): Status {
      const [, scene] = samples.findLast(([step]) => step <= position) ?? [];
      const shown = views.length > 1 ? panelsAt(data, position) : undefined;
      views.forEach(({ view, panel }, i) => {
        if (shown) view.element.parentElement!.hidden = !shown.has(panel!);
        if (shown?.has(panel!) === false) return;
        const { values, highlights } = sweep(board, data, position, panel);
        view.show(scene ? { cell: -1, scene } : frames[i], { follow: false });
        view.setHeat({ values, scale, numbered: spread !== undefined });
        view.setMarks({ highlights });
      });
      const status = searchStatus(data, position, shown ? undefined : first);
      const out = shown ? panels.filter((_, i) => !shown.has(i)).length : 0;
      const more = ` · ${count(out, "panel")} with nothing new left out`;
      return out ? { ...status, detail: status.detail + more } : status;
    },
  };
}
