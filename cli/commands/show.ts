import { toHtml } from "../../render/html.ts";
import { titleOf } from "../../render/picture.ts";
import { toSvg } from "../../render/svg.ts";
import { toText } from "../../render/text.ts";
import { choice } from "../arguments.ts";
import {
  at,
  CASE,
  type Invocation,
  SUCCESS,
  type Usage,
  UsageError,
} from "../command.ts";
import { inputCase, labelOf } from "../input.ts";
import { print, usesColour } from "../output.ts";

export const usage: Usage = {
  flags: [
    CASE,
    {
      name: "moves",
      value: "PATH",
      help:
        "draw these moves, such as RRD, in place of a shortest path; in generate it is a number",
    },
    { name: "path", help: "draw a shortest path (the default)" },
    { name: "no-path", help: "draw no path, and give no answer" },
    { name: "format", value: "text|svg|html", help: "default text" },
    {
      name: "split",
      help: "svg, html: a panel for each hidden part",
    },
    { name: "no-layers", help: "svg, html: leave out the search's colours" },
  ],
};

export async function run(invocation: Invocation): Promise<number> {
  const { maxStates, switches, values } = invocation;
  const format = choice(invocation, "format", ["text", "svg", "html"]);
  const drawnOnly = ["split", "no-layers"].find((name) => switches.has(name));
  if (drawnOnly && format === "text") {
    throw new UsageError(`--${drawnOnly} goes with --format svg or html`);
  }
  const drawing = values.has("moves")
    ? "moves"
    : switches.has("path") && "path";
  if (switches.has("no-path") && drawing) {
    throw new UsageError(
      `--${drawing} gives a path to draw, so leave out --no-path`,
    );
  }
  const found = await inputCase(invocation);
  const { level } = found;
  const options = {
    maxStates,
    title: `${labelOf(found)}: ${titleOf(level)}`,
    moves: values.get("moves"),
    path: !switches.has("no-path"),
  };
  const layers = {
    split: switches.has("split"),
    layers: !switches.has("no-layers"),
  };
  const draw = {
    text: () => toText(level, { ...options, colour: usesColour("stdout") }),
    svg: () => toSvg(level, { ...options, ...layers }),
    html: () => toHtml(level, { ...options, ...layers }),
  }[format];
  print(at(labelOf(found), draw));
  return SUCCESS;
}
