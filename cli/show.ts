import { toHtml } from "../render/html.ts";
import { titleOf } from "../render/story.ts";
import { toSvg } from "../render/svg.ts";
import { toText } from "../render/text.ts";
import {
  at,
  CASE,
  type Invocation,
  SUCCESS,
  type Usage,
  UsageError,
} from "./command.ts";
import { choice } from "./flags.ts";
import { inputCase } from "./input.ts";
import { print, usesColour } from "./output.ts";

export const usage: Usage = {
  flags: [
    CASE,
    { name: "moves", value: "STRING", help: "draw these moves instead" },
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

const DRAWERS = { text: toText, svg: toSvg, html: toHtml };

export function run(invocation: Invocation): number {
  const { rules, switches, values } = invocation;
  const format = choice(invocation, "format", Object.keys(DRAWERS));
  const drawnOnly = ["split", "no-layers"].find((name) => switches.has(name));
  if (drawnOnly && format !== "svg" && format !== "html") {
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
  const { level, label } = inputCase(invocation);
  const options = {
    ...rules,
    title: `${label}: ${titleOf(level)}`,
    moves: values.get("moves"),
    path: !switches.has("no-path"),
    split: switches.has("split"),
    layers: !switches.has("no-layers"),
    colour: usesColour("stdout"),
  };
  const draw = DRAWERS[format as keyof typeof DRAWERS];
  print(at(label, () => draw(level, options)));
  return SUCCESS;
}
