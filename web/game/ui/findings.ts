// What the solver says of a draft: three figures, a verdict, and advice.
import { placeName } from "../../../solvers/engine/level.ts";
import { StateSpace } from "../../../solvers/engine/space.ts";
import { count, grouped } from "../../../solvers/engine/text.ts";
import type { Flaw, Level, LevelData } from "../../../solvers/engine/types.ts";
import { isFlaw } from "../../../solvers/format/sketch.ts";
import {
  marksBreach,
  numberBreaches,
} from "../../../solvers/format/validity.ts";
import { asJudged } from "../../../solvers/generate/advice.ts";
import { cellIcon } from "../../board/legend.ts";
import type { Highlight } from "../../board/surface.ts";
import { el, fill, setAria } from "../../dom.ts";
import { checked } from "../model/editing.ts";
import { NO_WIN, scoreName, sentence, totalText } from "../model/game.ts";
import type { Suggestion } from "../solver/jobs.ts";
import type { Known } from "../solver/worker.ts";
import type { Canvas } from "./canvas.ts";
import type { AppServices } from "./screen.ts";
import { button, checkbox, drawn, FigureRow } from "./widgets.ts";

/** How long the draft must rest before the slow questions are put. */
const REST_MS = 150;

/** A count that would not fit its box is given as a power of ten. */
function brief(value: bigint | number): string {
  const digits = String(value);
  return digits.length <= 7
    ? grouped(digits)
    : `${digits[0]}.${digits[1]}e${digits.length - 1}`;
}

function unsure(number: number | undefined, noun: string): string {
  return number ? `Too many states to judge ${count(number, noun)}.` : "";
}

export class FindingsPanel {
  readonly figures: FigureRow<"fewest" | "paths" | "dead-ends"> = new FigureRow(
    {
      "fewest": "Fewest moves",
      "paths": "Shortest paths",
      "dead-ends": "Dead ends",
    },
  );
  readonly verdict: HTMLElement = el("p", {
    className: "message",
    role: "status",
  });
  /** Useless pieces, and the changes that lengthen the solution most. */
  readonly advice: HTMLElement;
  private readonly useless: HTMLElement = el("p", { id: "useless" });
  private readonly changes: HTMLElement = el("div", "changes");
  private marks: readonly Highlight[] | undefined;
  /** What a judge would say of the draft, as a sentence to follow the verdict. */
  private objection = "";
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly app: AppServices,
    private readonly canvas: Canvas,
  ) {
    const { pack } = app;
    const marking = checkbox(
      "Mark these on the map",
      pack.isOn("marks"),
      (wanted) => {
        pack.turn("marks", wanted);
        if (this.marks) canvas.mark(wanted ? this.marks : []);
      },
    );
    this.advice = el(
      "section",
      "advice",
      this.useless,
      el("h3", {}, "Make it harder"),
      this.changes,
      marking,
    );
  }

  /** Draws a draft, and puts the questions about it. */
  study(draft: LevelData): void {
    const { solvers, pack } = this.app;
    const level = checked(pack.puzzle, draft);
    this.objection = "";
    if (isFlaw(level)) {
      solvers.figures.cancel();
      this.canvas.show(draft);
      for (const id of ["fewest", "paths", "dead-ends"] as const) {
        this.figures.set(id, "–");
      }
      this.say("bad", sentence(`Not valid: ${this.flawText(level)}`));
      this.clearAdvice("It must be valid first.");
      return this.canvas.mark([{
        cells: level.cell < 0 ? [] : [level.cell],
        colour: "var(--bad)",
        label: "!",
      }]);
    }
    // Asked first, so that the worker solves while the page draws.
    solvers.figures.ask({ job: "figures", level: draft }, (known) => {
      this.showFigures(level, known);
      if (known.fewest === null) this.clearAdvice("It must have a win first.");
      else if (!known.done) return;
      else if (!known.paths) {
        this.clearAdvice("The solver cannot get far enough to say.");
      } else {
        this.timer = setTimeout(() => {
          solvers.help.ask(
            { job: "advice", level: draft },
            (known) => this.showAdvice(known),
          );
        }, REST_MS);
      }
    });
    this.canvas.show(draft);
    const [breach] = [
      ...numberBreaches(level),
      ...marksBreach(level),
      asJudged(level),
    ];
    if (isFlaw(breach)) {
      this.objection = ` A judge would object: ${this.flawText(breach)}.`;
    }
    this.showFigures(level, {});
    this.clearAdvice("Looking…");
    this.canvas.mark([]);
  }

  /** Drops what was found. `why` stands in its place. */
  clearAdvice(why = ""): void {
    clearTimeout(this.timer);
    this.app.solvers.help.cancel();
    this.marks = undefined;
    fill(this.useless);
    fill(this.changes, el("p", "note", why));
  }

  private showFigures(level: Level, known: Known<"figures">): void {
    const { fewest, paths, allPaths, deadEnds, states, failure } = known;
    const { figures } = this;
    const missing = failure && "?";
    const least = fewest === undefined
      ? missing
      : totalText(level.puzzle, fewest);
    figures.set("fewest", least);
    figures.values.paths.title = paths === undefined ? "" : grouped(paths);
    if (fewest === null) {
      figures.set("paths", "0");
      figures.set("dead-ends", "all");
      return this.say("bad", [NO_WIN, ...known.reasons ?? []].join(" "));
    }
    const more = allPaths ? "" : "+";
    figures.set("paths", paths === undefined ? missing : brief(paths) + more);
    figures.set(
      "dead-ends",
      deadEnds === undefined ? missing : brief(deadEnds),
    );
    if (fewest === undefined) {
      return failure
        ? this.say("bad", failure)
        : setAria(this.verdict, "busy", true);
    }
    const name = scoreName(new StateSpace(level));
    const superlative = name === "cost" ? "Least" : "Fewest";
    figures.names.fewest.textContent = `${superlative} ${name}`;
    if (states === undefined) {
      return this.say("plain", `It can be won. ${failure ?? "Counting…"}`);
    }
    const dead = deadEnds ? grouped(deadEnds) : "none";
    this.say(
      "plain",
      `It can be won${paths === 1n ? ", by just one shortest path" : ""}. ` +
        `Of ${count(states, "reachable state")}, ${dead} ` +
        `${deadEnds! > 1 ? "are dead ends" : "is a dead end"}.`,
    );
  }

  private flawText({ cell, reason }: Flaw): string {
    return cell > 0
      ? `${reason} (${placeName(this.canvas.view.board, cell)})`
      : reason;
  }

  private say(tone: string, text: string): void {
    const isHint = tone === "plain" && this.objection;
    this.verdict.className = `message ${isHint ? "hint" : tone}`;
    this.verdict.textContent = text + this.objection;
    setAria(this.verdict, "busy", false);
  }

  private showAdvice(known: Known<"advice">): void {
    const { useless = [], tidied, suggestions = [], done, failure } = known;
    const { length } = useless;
    const isAll = tidied && !known.unsurePieces;
    fill(
      this.useless,
      length > 0 && el("span", "swatch"),
      length > 0
        ? `${count(length, "useless piece")}${isAll ? "" : " so far"}: ` +
          `without ${
            length > 1 ? "any one" : "it"
          }, the moves and paths stay the same. `
        : isAll && "No piece is useless.",
      unsure(known.unsurePieces, "piece"),
    );
    const isNone = suggestions.length === 0 &&
      "No change to one cell, wall or piece lengthens it.";
    const note = failure ??
      (done ? unsure(known.unsureChanges, "change") || isNone : "Looking…");
    fill(
      this.changes,
      ...suggestions.map((one) => this.offer(one)),
      note && el("p", "note", note),
    );
    const colour = "var(--useless)";
    this.marks = [
      { cells: useless.filter(({ length }) => length === 1).flat(), colour },
      ...useless.filter(({ length }) => length > 1)
        .map((cells) => ({ cells, colour, isJoined: true })),
      ...suggestions.map(({ cells, gain }) => ({
        cells: [cells[0]],
        colour: "var(--longer)",
        label: `+${gain}`,
      })),
    ];
    if (this.app.pack.isOn("marks")) this.canvas.mark(this.marks);
  }

  private offer(
    { cells, name, character, draft, gain, moves }: Suggestion,
  ): HTMLElement {
    const { canvas } = this;
    const offer = button(
      `${canvas.placeOf(cells[0])}: ${name}`,
      () => canvas.painter.change(draft),
      { title: `Makes it ${count(moves, "move")}` },
    );
    if (character) {
      offer.prepend(drawn("art", cellIcon(canvas.view.board, character)));
    }
    offer.append(el("b", {}, `+${grouped(gain)}`));
    return offer;
  }
}
