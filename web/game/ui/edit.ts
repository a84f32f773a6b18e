import { capitalised } from "../../../render/markup.ts";
import { fieldOf, settingFields } from "../../../solvers/engine/legend.ts";
import { kindsOf } from "../../../solvers/engine/pieces.ts";
import type { LevelData, Puzzle } from "../../../solvers/engine/types.ts";
import {
  formatCase,
  formatCases,
  levelData,
} from "../../../solvers/format/level_data.ts";
import { headline } from "../../../solvers/format/problems.ts";
import { parseCases } from "../../../solvers/format/reader.ts";
import { type Axis, MapSketch } from "../../../solvers/format/sketch.ts";
import { el } from "../../dom.ts";
import { cleared, resized, unchecked } from "../model/editing.ts";
import { printOf } from "../model/pack.ts";
import { Canvas, type Painter } from "./canvas.ts";
import { FindingsPanel } from "./findings.ts";
import {
  type AppServices,
  historyStep,
  isPlain,
  layOut,
  type Screen,
} from "./screen.ts";
import {
  button,
  checkbox,
  copyFrom,
  enable,
  openDialog,
  PRIMARY,
} from "./widgets.ts";

/** One number of a draft. */
interface NumberField {
  readonly name: string;
  range(sketch: MapSketch): readonly [number, number];
  read(sketch: MapSketch): number;
  write(sketch: MapSketch, value: number): MapSketch;
}

/** The longest side that the editor will make. */
const LONGEST = 1000;

/** The map's size, unless the statement fixes it, and the header's other numbers. */
function numberFieldsOf(puzzle: Puzzle): NumberField[] {
  const { format } = puzzle;
  // A count of pieces follows the map.
  const settings = settingFields(format)
    .filter(({ name }) => !kindsOf(puzzle).some(({ field }) => field === name));
  const sizeField = (name: string, ...axes: Axis[]): NumberField[] => {
    const [least, most] = fieldOf(format, axes[0])?.limits ?? [1, 1];
    return least === most ? [] : [{
      name,
      range({ size, cells }): [number, number] {
        const fits = size[axes[0]] *
          (format.maxCells / cells.length) ** (1 / axes.length);
        const most = Math.min(LONGEST, Math.floor(fits));
        return [1, Math.max(size[axes[0]], most)];
      },
      read: ({ size }) => size[axes[0]],
      write: (sketch, value) =>
        resized(sketch, {
          ...sketch.size,
          ...Object.fromEntries(axes.map((axis) => [axis, value])),
        }),
    }];
  };
  return [
    ...fieldOf(format, "side")
      ? sizeField("Side", "rows", "cols")
      : [...sizeField("Rows", "rows"), ...sizeField("Columns", "cols")],
    ...sizeField("Floors", "floors"),
    ...settings.map((
      { name, symbol, accepts, limits },
    ): NumberField => ({
      name: `${capitalised(name)} ${symbol}`,
      range: () => accepts ?? limits,
      read: ({ settings }) => settings[name],
      write(sketch, value): MapSketch {
        sketch.settings[name] = value;
        return sketch;
      },
    })),
  ];
}

export class EditScreen implements Screen, Painter {
  readonly element: HTMLElement;
  private readonly id: string;
  private readonly canvas: Canvas;
  private readonly findings: FindingsPanel;
  private readonly inputs: Map<NumberField, HTMLInputElement> = new Map();
  private readonly refusal: HTMLElement = el("p", {
    className: "bad",
    role: "alert",
  });
  private readonly undo: HTMLElement = button("Undo", () => this.step(-1), {
    icon: "undo",
  });
  private readonly redo: HTMLElement = button("Redo", () => this.step(1), {
    icon: "redo",
  });
  private readonly revert: HTMLElement;
  /** The draft that is shown. */
  private draft: LevelData;

  constructor(private readonly app: AppServices) {
    const { pack, pack: { puzzle, current: { id, draft } } } = app;
    const original = pack.originals.get(id);
    this.id = id;
    this.draft = draft;
    const canvas = this.canvas = new Canvas(puzzle, draft, this);
    const findings = this.findings = new FindingsPanel(app, canvas);
    this.revert = button("Revert", () => this.change(original!), {
      title: "Bring back the page's own level",
    });
    this.element = layOut(
      findings.figures.element,
      canvas.view.element,
      canvas.place,
      findings.verdict,
      canvas.palette,
      el(
        "div",
        "row even",
        this.undo,
        this.redo,
        button("Judge file", () => this.openFile(), { icon: "file" }),
      ),
      el(
        "div",
        "fields",
        ...numberFieldsOf(puzzle).map((field) => this.fieldFor(field)),
        this.refusal,
      ),
      findings.advice,
      el(
        "div",
        "row even",
        button("New level", () => app.go({ id: pack.addEmpty() })),
        button("Duplicate", () => app.go({ id: pack.add(this.draft) })),
        button("Clear", () => this.change(cleared(puzzle, this.draft))),
        original ? this.revert : button("Delete", () => this.confirmDelete()),
      ),
    );
    document.addEventListener("paste", this.onPaste);
    this.show(true);
  }

  onKey(event: KeyboardEvent): boolean {
    if (isPlain(event) && this.canvas.onKey(event)) return true;
    if (historyStep(event)) this.step(historyStep(event));
    return historyStep(event) !== 0;
  }

  follow(): boolean {
    this.show();
    return true;
  }

  leave(): void {
    this.findings.clearAdvice();
    document.removeEventListener("paste", this.onPaste);
  }

  change(draft: LevelData, amends = false): void {
    this.app.pack.edit(this.id, draft, amends);
    this.show();
    this.app.edited();
  }

  step(by: number): void {
    this.app.pack.step(this.id, by);
    this.show();
    this.app.edited();
  }

  private show(isNew = false): void {
    const { pack } = this.app;
    const { drafts, at } = pack.historyOf(this.id);
    const draft = drafts[at] ?? this.draft;
    enable(this.undo, at > 0);
    enable(this.redo, at < drafts.length - 1);
    const original = pack.originals.get(this.id) ?? draft;
    enable(this.revert, printOf(draft) !== printOf(original));
    if (!isNew && printOf(draft) === printOf(this.draft)) return;
    this.draft = draft;
    this.findings.study(draft);
    this.showNumbers();
  }

  private showNumbers(): void {
    const sketch = MapSketch.from(this.app.pack.puzzle, this.draft);
    this.refusal.textContent = "";
    for (const [field, input] of this.inputs) {
      input.value = `${field.read(sketch)}`;
    }
  }

  private fieldFor(field: NumberField): HTMLElement {
    const input = el("input", { type: "number", "aria-label": field.name });
    const set = (valueAfter: (now: number) => number): void => {
      const sketch = MapSketch.from(this.app.pack.puzzle, this.draft);
      const [least, most] = field.range(sketch);
      const value = valueAfter(field.read(sketch));
      if (Number.isInteger(value) && value >= least && value <= most) {
        return this.change(field.write(sketch, value).toData());
      }
      this.showNumbers();
      this.refusal.textContent =
        `${field.name} must be a whole number from ${least} to ${most}.`;
    };
    const stepper = (by: number, icon: "minus" | "plus"): HTMLElement =>
      button(`${field.name} ${icon} 1`, () => set((now) => now + by), {
        icon,
        quiet: true,
      });
    input.onchange = () => set(() => input.valueAsNumber);
    this.inputs.set(field, input);
    return el(
      "div",
      {},
      el("span", "note", field.name),
      el("div", "stepper", stepper(-1, "minus"), input, stepper(1, "plus")),
    );
  }

  private confirmDelete(): void {
    const { app, app: { pack } } = this;
    const { index } = pack;
    const remove = (): void => {
      dialog.close();
      pack.drop(this.id);
      app.go({ id: pack.levels[index - 1].id });
    };
    const dialog = openDialog(
      `Delete level ${index + 1}?`,
      el("p", {}, "Undo will not bring it back."),
      el(
        "div",
        "row",
        button("Keep it", () => dialog.close()),
        button("Delete it", remove, PRIMARY),
      ),
    );
  }

  private readonly onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text");
    if (!text || (event.target as Element).closest?.("input, dialog")) return;
    event.preventDefault();
    this.openFile(text);
  };

  /** Reads a judge file into the levels, and returns what there is to say of it. */
  private use(text: string): string[] {
    const { app, app: { pack, pack: { puzzle } } } = this;
    const doubts: string[] = [];
    const levels = parseCases(puzzle, text, {
      onWarning: (doubt) => doubts.push(headline(doubt)),
    });
    if (levels.length === 0) throw new Error("The text holds no case.");
    const report = doubts.length > 0
      ? ["It was read, but check:", ...doubts]
      : [];
    if (levels.length === 1) {
      // The dialog outlives this screen if an earlier text opened another level.
      pack.edit(pack.current.id, levelData(levels[0]));
      app.edited();
      app.go({});
      return report;
    }
    const known = new Set(pack.levels.map(({ draft }) => printOf(draft)));
    // A draft's text may read back as other data, so texts are compared too.
    const canWrite = puzzle.format.write || !puzzle.format.read;
    if (canWrite) {
      for (const { draft } of pack.levels) {
        known.add(formatCase(unchecked(puzzle, draft)));
      }
    }
    const added = levels
      .filter((level) =>
        !known.has(printOf(levelData(level))) &&
        !(canWrite && known.has(formatCase(level)))
      )
      .map((level) => pack.add(levelData(level)));
    if (added.length === 0) {
      return ["Each of its cases is a level here already.", ...report];
    }
    app.go({ id: added[0] });
    return report;
  }

  /** Shows levels as a judge file, to copy or to paste over. */
  private openFile(pasted?: string): void {
    const { pack } = this.app;
    const field = el("textarea", {
      "aria-label": "Judge file",
      rows: 12,
      spellcheck: false,
      wrap: "off",
    });
    const outcome = el("pre", { className: "outcome", role: "status" });
    const tell = (textContent: string, tone = ""): unknown =>
      Object.assign(outcome, { textContent, className: `outcome ${tone}` });
    const attempt = (action: () => void): void => {
      try {
        tell("");
        action();
      } catch (error) {
        tell((error as Error).message, "bad");
      }
    };
    const write = (all: boolean): void =>
      attempt(() => {
        const chosen = all ? pack.levels : [pack.current];
        const levels = chosen.map(({ draft }) => unchecked(pack.puzzle, draft));
        field.value = formatCases(levels);
      });
    const read = (): void =>
      attempt(() => {
        const lines = this.use(field.value);
        if (lines.length > 0) tell(lines.join("\n"));
        else dialog.close();
      });
    const dialog = openDialog(
      "Judge file",
      el(
        "p",
        "note",
        "Copy this, or paste a file over it. One case replaces this level, and Undo brings that " +
          "back. Of several cases, those that are new become new levels.",
      ),
      field,
      outcome,
      el(
        "div",
        "row",
        pack.levels.length > 1 && checkbox("All levels", false, write),
        button("Copy", async () => tell(await copyFrom(field))),
        button("Use this text", read, PRIMARY),
      ),
    );
    if (pasted === undefined) return write(false);
    field.value = pasted;
    read();
  }
}
