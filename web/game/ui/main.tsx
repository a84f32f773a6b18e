/// <reference lib="dom" />
import { render } from "preact";
import shared from "../../../render/viewer/shared.css" with { type: "text" };
import type { Puzzle } from "../../../solvers/engine/types.ts";
import { rulesFailure } from "../state/play.ts";
import { Pack } from "../model/pack.ts";
import { Solver } from "../solver/solver.ts";
import { server } from "../solver/worker.ts";
import { App } from "../state/app.ts";
import frame from "../style/frame.css" with { type: "text" };
import play from "../style/play.css" with { type: "text" };
import tools from "../style/tools.css" with { type: "text" };
import { Page } from "./page.tsx";
import { redraw } from "./widgets.tsx";

/** The page is drawn again after each of these, so no handler has to ask for it. */
const EVENTS = [
  ...["click", "change", "submit", "keydown", "paste"],
  ...["pointerdown", "pointerup"],
  // A page that was kept for the Back button has heard nothing from other tabs.
  ...["hashchange", "storage", "pageshow", "redraw"],
];
/** How close two taps are, at most, in a double tap. */
const DOUBLE = { milliseconds: 500, pixels: 40 };

/** One script is both the page and, from a blob: URL, its workers. */
export function main(puzzle: Puzzle, maxStates?: number): void {
  if (typeof document === "undefined") {
    const hear = server(puzzle, (reply) => postMessage(reply), maxStates);
    addEventListener("message", ({ data }) => hear(data));
    return;
  }
  const [data, script] = ["data", "script"].map((id) =>
    document.getElementById(id)!.textContent!
  );
  const blob = new Blob([script], { type: "text/javascript" });
  const url = URL.createObjectURL(blob);
  const solver = (): Solver => new Solver(() => new Worker(url), redraw);
  const solvers = { figures: solver(), help: solver(), list: solver() };
  const pack = new Pack(puzzle, JSON.parse(data), () => localStorage, script);
  const app = new App(pack, script, solvers);
  const style = document.head.appendChild(document.createElement("style"));
  style.append(shared, frame, play, tools);
  addEventListener("hashchange", () => app.readAddress());
  addEventListener("storage", () => {
    if (typeof app.dialog === "object") app.dialog.refresh();
  });
  addEventListener("submit", (event) => event.preventDefault());
  // It would otherwise be silent.
  addEventListener("error", ({ error }) => {
    if (error) app.tell(`Something went wrong: ${error.message}`);
  });
  ignoreSecondTaps();
  const draw = drawing(app);
  for (const type of EVENTS) addEventListener(type, draw);
  draw();
}

function newRoot(): HTMLElement {
  const root = document.body.appendChild(document.createElement("div"));
  return Object.assign(root, { className: "page" });
}

function drawing(app: App): () => void {
  let root = newRoot();
  let isDrawing = false;
  return () => {
    // Drawing can cause events, such as a field's `change` as it loses the focus.
    if (isDrawing) return queueMicrotask(redraw);
    isDrawing = true;
    const holder = document.activeElement?.closest<HTMLElement>("[tabindex]");
    try {
      app.update();
      render(<Page app={app} />, root);
    } catch (error) {
      // A user's rules may fail on a map that their format lets through.
      app.fail({ cell: -1, reason: rulesFailure(error) });
      // Preact cannot go on from a drawing that it left half done.
      render(null, root);
      root.remove();
      render(<Page app={app} />, root = newRoot());
    } finally {
      isDrawing = false;
    }
    // The keyboard stays near a control that has gone.
    const active = document.activeElement!;
    const isLost = active === document.body || !active.getClientRects()[0];
    if (isLost && document.hasFocus()) {
      const near = holder?.isConnected ? holder : root.querySelector("main");
      near?.focus({ preventScroll: true });
    }
  };
}

/** A double tap on a button that then goes is no move on what takes its place. */
function ignoreSecondTaps(): void {
  let first: { event: MouseEvent; target: Element } | undefined;
  const watch = (event: MouseEvent): void => {
    const { timeStamp = -Infinity, x = 0, y = 0 } = first?.event ?? {};
    const target = event.target as Element;
    const isSecond = event.timeStamp - timeStamp < DOUBLE.milliseconds &&
      Math.hypot(event.x - x, event.y - y) < DOUBLE.pixels &&
      first?.target.getClientRects().length === 0;
    if (isSecond && target.closest(".controls, .stage")) {
      event.stopPropagation();
    } else if (event.type === "click") first = { event, target };
  };
  addEventListener("pointerdown", watch, true);
  addEventListener("click", watch, true);
}
