import { boardOf } from "../../../render/scene.ts";
import type { SearchData } from "../../../render/viewer_data.ts";
import { costsText } from "../../../solvers/engine/cost.ts";
import { StateSpace } from "../../../solvers/engine/space.ts";
import { count, grouped } from "../../../solvers/engine/text.ts";
import type { Level } from "../../../solvers/engine/types.ts";
import { prefersCalm } from "../../board/motion.ts";
import { el, fill, setAria } from "../../dom.ts";
import { Playback } from "../../playback/playback.ts";
import type { RaceRow } from "../solver/jobs.ts";
import { type AppServices, layOut, type Screen } from "./screen.ts";
import { button, controlGroup, FigureRow } from "./widgets.ts";

const NAMES: Readonly<Record<string, string>> = {
  bfs: "Breadth-first",
  astar: "A*",
  greedy: "Greedy",
  iddfs: "Iterative deepening",
  idastar: "IDA*",
  bidirectional: "From both ends",
};

/** The layers, and each search of `compare`, in the playback. */
export class WatchScreen implements Screen {
  readonly element: HTMLElement;
  private readonly playback: Playback;
  private readonly figures: FigureRow<"step" | "reached" | "frontier"> =
    new FigureRow({
      step: "Layer",
      reached: "States reached",
      frontier: "Frontier",
    });
  /** By a search's name, which for the layers is empty. */
  private readonly rows: Map<string, HTMLElement> = new Map();
  private readonly known: Map<string, SearchData> = new Map();

  constructor(private readonly app: AppServices, level: Level) {
    const { solvers, pack } = app;
    const space = new StateSpace(level);
    const playback = this.playback = new Playback(boardOf(space));
    const race = controlGroup("race", "Searches");
    playback.controls.onStatus = ({ counts }) => {
      this.figures.set("step", grouped(counts!.number));
      this.figures.set("reached", grouped(counts!.reached));
      this.figures.set("frontier", grouped(counts!.frontier));
    };
    const { stage, controls, filter, legend } = playback;
    this.element = layOut(
      this.figures.element,
      stage,
      controls.status,
      controls.element,
      filter,
      race,
      legend,
    );
    addEventListener("keyup", this.onKeyUp);
    fill(
      race,
      this.row("", "All layers"),
      el("p", "note", "Running the searches…"),
    );
    this.choose("");
    solvers.figures.ask(
      { job: "race", level: pack.current.draft },
      ({ rows = [], failure }) => {
        // One search that is far behind would flatten the bars of the rest.
        const full = Math.min(
          2 * rows[0]?.expanded,
          Math.max(...rows.map(({ expanded }) => expanded)),
        );
        const searches = rows.map((report) => {
          const name = report.name === "bfs" && !space.isUniform
            ? "Cheapest first"
            : NAMES[report.name];
          const row = this.rows.get(report.name) ??
            this.row(report.name, name, outcomeOf(report, space));
          const share = Math.min(1, report.expanded / full);
          row.style.setProperty("--share", `${share}`);
          return row;
        });
        fill(
          race,
          this.rows.get(""),
          ...searches,
          failure && el("p", "note", failure),
        );
      },
    );
  }

  onKey(event: KeyboardEvent): void {
    this.playback.controls.onKey(event);
  }

  leave(): void {
    this.playback.controls.pause();
    removeEventListener("keyup", this.onKeyUp);
  }

  private readonly onKeyUp = (event: KeyboardEvent): void => {
    if (!document.querySelector("dialog[open]")) this.onKey(event);
  };

  private row(search: string, name: string, outcome = ""): HTMLElement {
    const row = button(name, () => this.choose(search));
    row.append(el("small", {}, outcome));
    this.rows.set(search, row);
    return row;
  }

  private choose(search: string): void {
    const { playback, app: { solvers, pack } } = this;
    for (const [name, row] of this.rows) {
      setAria(row, "pressed", name === search);
    }
    playback.controls.pause();
    solvers.help.cancel();
    const known = this.known.get(search);
    if (known) return this.show(search, known);
    fill(playback.controls.status, "Searching…");
    solvers.help.ask(
      { job: "playback", level: pack.current.draft, search },
      ({ data, done, failure }) => {
        if (failure) fill(playback.controls.status, failure);
        else if (data && !done) this.show(search, data);
      },
    );
  }

  private show(search: string, data: SearchData): void {
    const { playback, figures } = this;
    this.known.set(search, data);
    figures.names.step.textContent = search ? "Expanded" : "Layer";
    if (!search) {
      this.rows.get("")!.lastElementChild!.textContent =
        count(data.reached.at(-1) ?? 0, "state") +
        (data.isWhole ? "" : ", then out of budget");
    }
    if (data.numbers.length === 0) {
      return fill(
        playback.controls.status,
        "There is no state to search from.",
      );
    }
    // Where motion is unwanted, it opens on the result.
    playback.showSearch(data, { position: Infinity });
    if (!prefersCalm()) playback.controls.toggle();
  }
}

function outcomeOf(report: RaceRow, { hasCosts }: StateSpace): string {
  const { moves, costs, expanded, peakFrontier, finished } = report;
  const result = moves === null
    ? finished ? "no win" : "out of budget"
    : costs
    ? costsText(costs)
    : hasCosts
    ? `cost ${grouped(moves)}`
    : count(moves, "move");
  return `${result}\n${grouped(expanded)} expanded, peak frontier ${
    grouped(peakFrontier)
  }`;
}
