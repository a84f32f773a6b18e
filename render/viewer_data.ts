// What the playback is handed, in `toHtml`'s page and in the game's Watch. It is
// plain data with every figure worked out, so the playback needs no rules and adds
// nothing up.
import type { SearchReport } from "../solvers/analysis/compare.ts";
import { attempt } from "../solvers/engine/replay.ts";
import { StateSpace } from "../solvers/engine/space.ts";
import { groupBy, printable } from "../solvers/engine/text.ts";
import type { State } from "../solvers/engine/types.ts";
import type { Board, BoardScene, Frame } from "./board.ts";
import { layerCaption, type LayerMap } from "./layers.ts";
import { panelFrame, Panels } from "./panels.ts";
import { cutNote, type Picture } from "./picture.ts";
import { captionOf, frameOf } from "./scene.ts";

/** The start, or one move. */
type Moment = readonly [
  move: string,
  number: number,
  /** A place in `looks`. */
  look: number,
  /** The cell that it leaves, then each that it enters. */
  route: readonly number[],
  /** The cell that it belongs to, if any. */
  tapped?: number,
];

/** A path, move by move. */
export interface MoveData {
  readonly moments: readonly Moment[];
  /** A long path has few different boards, so each is stored once. */
  readonly looks: readonly (readonly [scene: BoardScene, caption: string])[];
  /** What the last moment is, and the words for it. */
  readonly ending: Picture["path"]["ending"];
  readonly lastWords: string;
}

/** The states of one panel that a search meets in one step. */
type Batch = readonly [
  step: number,
  /** A place in `panels`, or -1 for states that no listed panel has. */
  panel: number,
  states: number,
  /** How many states the panel has by now. */
  reached: number,
  cells: readonly number[],
  /** For an expansion's state: the last of the steps after it in which it waits. */
  until?: number,
];

/** A search, step by step. A step is a layer, or else one state's expansion. */
export interface SearchData {
  /** By step: the layer's number, or how many expansions have been made. */
  readonly numbers: readonly number[];
  /** By step: the layer's states, or the entries that the search chose from. */
  readonly frontier: readonly number[];
  /** By step: the states that have been met. */
  readonly reached: readonly number[];
  /** By step, for layers: how many cells the layer's states stand on. */
  readonly spread?: readonly number[];
  /** For each expansion, which is a step from 1 on: the cell and the panel of the state. */
  readonly expanded?: readonly (readonly [cell: number, panel: number])[];
  /** In the order of their steps. With no player there are none. */
  readonly batches: readonly Batch[];
  /** The best first. */
  readonly wins:
    readonly (readonly [step: number, panel: number, cell: number])[];
  /** The board under all the states together, and under each panel's. */
  readonly frame: Frame;
  readonly panels: readonly { readonly title: string; readonly frame: Frame }[];
  /** With no player to colour by, a state of some of the steps is shown. */
  readonly samples: readonly (readonly [step: number, scene: BoardScene])[];
  readonly scaleCaption: string;
  /** False if a budget ended it. */
  readonly isWhole: boolean;
  /** What is left out, as sentences. */
  readonly notes: readonly string[];
}

/** What `toHtml` stores in its page. */
export interface ViewerData extends MoveData {
  readonly board: Board;
  readonly search?: SearchData;
  readonly begin: "moves" | "layers";
  readonly split: boolean;
}

/** The moves stop once their different boards take this much JSON. */
const MOST_BYTES_OF_LOOKS = 12_000_000;
const LISTED_PANELS = { least: 4, most: 100 };
const MOST_SAMPLES = 2000;
const FORGETS =
  "This search keeps only the path that it is on, and the moves " +
  "left to try from it. That is its frontier; it forgets the rest, and meets it again.";
const BOTH_ENDS =
  "The states that are met from the win count too, and the start " +
  "may lead to only some of them.";

export function moveDataOf({ space, first, path }: Picture): MoveData {
  const looks: [BoardScene, string][] = [];
  const places = new Map<string, number>();
  let bytes = 0;
  const lookOf = (state: State): number => {
    // A scene does not depend on the player's cell, but pieces may.
    const { pieces } = space.level.puzzle;
    const key = JSON.stringify(pieces ? state : { ...state, cell: 0 });
    if (!places.has(key)) {
      places.set(key, looks.length);
      const { scene } = frameOf(space, state);
      looks.push([scene, printable(captionOf(space, state))]);
      bytes += JSON.stringify(looks.at(-1)).length;
    }
    return places.get(key)!;
  };
  const home = first.cell < 0 ? [] : [first.cell];
  const moments: Moment[] = [["", 0, lookOf(space.start), home]];
  for (const { move, number, to, route, tapped } of path.steps) {
    if (bytes > MOST_BYTES_OF_LOOKS) break;
    const moment = [move, number, lookOf(to), route] as const;
    moments.push(tapped === undefined ? moment : [...moment, tapped]);
  }
  const steps = path.steps.slice(0, moments.length - 1);
  if (path.ending === "cut" || steps.length < path.steps.length) {
    return { moments, looks, ending: "cut", lastWords: cutNote(steps) };
  }
  const lastWords = path.verdict.replace(/^Solved/, "Won")
    .replace(/^Your attempt: (.)/, (_, initial) => initial.toUpperCase());
  return { moments, looks, ending: path.ending, lastWords };
}

/** The panels that a page lists, and the count of the states in each. */
class PanelCounter {
  readonly parts: Pick<SearchData, "frame" | "panels"> & { batches: Batch[] };
  readonly notes: readonly string[];
  private readonly places: ReadonlyMap<number, number>;
  private readonly reached: Map<number, number> = new Map();

  constructor(space: StateSpace, all: Panels) {
    // Many more are listed than stand side by side at one step.
    const chosen = all.choose(LISTED_PANELS.least, LISTED_PANELS.most);
    const listed = chosen.length < 2 ? [] : chosen;
    const { cell, scene: { pieces } } = frameOf(space, space.start);
    const panels = listed.map((panel) => ({
      title: printable(panel.title),
      frame: panelFrame(space, panel),
    }));
    this.places = new Map(listed.map(({ id }, place) => [id, place]));
    this.parts = { frame: { cell, scene: { pieces } }, panels, batches: [] };
    const some = all.leftOut(chosen.length);
    const note = `Only ${some}. The totals count the states of all.`;
    this.notes = some ? [note] : [];
  }

  placeOf(panelId: number): number {
    return this.places.get(panelId) ?? -1;
  }

  /** `cells` has one for each state. */
  add(step: number, panel: number, cells: number[], until?: number): void {
    const reached = (this.reached.get(panel) ?? 0) + cells.length;
    const distinct = [...new Set(cells)];
    const batch = [step, panel, cells.length, reached, distinct] as const;
    this.reached.set(panel, reached);
    this.parts.batches.push(until === undefined ? batch : [...batch, until]);
  }
}

/** Evenly spaced steps, and the last, each with the board in its state. */
function samplesOf(
  space: StateSpace,
  last: number,
  stateAt: (step: number) => State,
): SearchData["samples"] {
  if (space.hasPlayer) return [];
  const length = Math.min(last + 1, MOST_SAMPLES);
  return Array.from({ length }, (_, i) => {
    const step = i && Math.round(i * last / (length - 1));
    return [step, frameOf(space, stateAt(step)).scene];
  });
}

/** The layers that `analyze` counts, less the empty ones. */
export function layerDataOf(map: LayerMap): SearchData {
  const { graph, graph: { space }, cells, panelIds, wins } = map;
  const counter = new PanelCounter(space, map.panels!);
  const filled = map.layers.filter(({ from, to }) => from < to);
  const layers = new Map(filled.map((layer) => [layer.cost, layer]));
  // A win may come in a layer that has no state.
  const costs = [...layers.keys(), ...wins.map(({ layer }) => layer)];
  const numbers = [...new Set(costs)].sort((a, b) => a - b);
  const [frontier, reached, spread]: number[][] = [[], [], []];
  numbers.forEach((number, step) => {
    const before = reached.at(-1) ?? 0;
    const { from = before, to = before } = layers.get(number) ?? {};
    const own = cells.subarray(from, to);
    frontier.push(to - from);
    reached.push(to);
    spread.push(new Set(own).size);
    const byPanel = groupBy(own, (_, i) => counter.placeOf(panelIds[from + i]));
    for (const [panel, cells] of byPanel) counter.add(step, panel, cells);
  });
  const stateAt = (step: number): State =>
    numbers[step] === wins[0]?.layer
      ? wins[0].state
      : graph.stateOf(reached[step] - 1);
  return {
    numbers,
    frontier,
    reached,
    spread,
    ...counter.parts,
    wins: wins.map(({ layer, panelId, state }) => [
      numbers.indexOf(layer),
      counter.placeOf(panelId),
      state.cell ?? -1,
    ]),
    samples: samplesOf(space, numbers.length - 1, stateAt),
    scaleCaption: layerCaption(space),
    isWhole: map.isWhole,
    notes: [
      ...counter.notes,
      ...map.isWhole ? [] : [`These are the first ${map.extent}.`],
    ],
  };
}

/** The expansions of one of `compare`'s searches. Step 0 is before the first. */
export function traceDataOf(report: SearchReport): SearchData {
  const { level, path, notes, trace = [] } = report.traced();
  const space = new StateSpace(level);
  const panels = new Panels(space);
  // A search hands out one object for each state.
  type Meeting = { step: number; until?: number; panelId: number };
  const met = new Map<State, Meeting>();
  const meet = (state: State, step: number): void => {
    if (met.has(state) || !space.hasPlayer || space.won(state)) return;
    met.set(state, { step, panelId: panels.add(state) });
  };
  const start = trace.find(({ backwards }) => !backwards)?.state ?? space.start;
  meet(start, 0);
  trace.forEach(({ state, steps }, before) => {
    const known = met.get(state);
    if (known) known.until ??= before + 1;
    for (const next of steps) meet(next.state, before + 1);
  });
  const counter = new PanelCounter(space, panels);
  const last = trace.length;
  const forgets = trace.filter(({ state }) => state === start).length > 1;
  for (const [{ cell }, { step, until = last, panelId }] of met) {
    counter.add(step, counter.placeOf(panelId), [cell], forgets ? step : until);
  }
  const panelOf = (state: State): number =>
    counter.placeOf(met.get(state)?.panelId ?? -1);
  const winning = attempt(space, path ?? "").transitions.slice(-1);
  return {
    numbers: [...Array(last + 1).keys()],
    frontier: [1, ...trace.map(({ frontier }) => frontier)],
    reached: [Number(!space.won(start)), ...trace.map((one) => one.reached)],
    expanded: trace.map(({ state }) => [state.cell ?? -1, panelOf(state)]),
    ...counter.parts,
    wins: winning.map(({ from, to }) => [
      last,
      counter.placeOf(panels.idOfMove(from, to)),
      to.cell ?? -1,
    ]),
    samples: samplesOf(space, last, (step) => trace[step - 1]?.state ?? start),
    scaleCaption: "Expansions before the cell was first met",
    isWhole: report.finished,
    notes: [
      ...counter.notes,
      ...forgets ? [FORGETS] : [],
      ...trace.some(({ backwards }) => backwards) ? [BOTH_ENDS] : [],
      ...notes,
    ],
  };
}
