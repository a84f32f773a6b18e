import type { Puzzle } from "../../solvers/engine/types.ts";
import { el } from "../dom.ts";
import { Pack } from "./model/pack.ts";
import { server, Solver } from "./solver/worker.ts";
import { App } from "./ui/app.ts";
import shared from "../../render/viewer/shared.css" with { type: "text" };
import frame from "./style/frame.css" with { type: "text" };
import play from "./style/play.css" with { type: "text" };
import tools from "./style/tools.css" with { type: "text" };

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
  const pack = new Pack(puzzle, JSON.parse(data), () => localStorage);
  const url = URL.createObjectURL(
    new Blob([script], { type: "text/javascript" }),
  );
  document.head.append(el("style", {}, shared, frame, play, tools));
  const solver = (): Solver => new Solver(() => new Worker(url));
  const solvers = { figures: solver(), help: solver(), list: solver() };
  new App(pack, script, solvers).start();
}
