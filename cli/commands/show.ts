import { toHtml } from "../../render/html.ts";
import { titleOf } from "../../render/picture.ts";
import { toSvg } from "../../render/svg.ts";
import { toText } from "../../render/text.ts";
import { type Invocation, type Usage, UsageError } from "../command.ts";
import { printOneCase } from "../input.ts";
import { usesColour } from "../output.ts";

export const usage: Usage = {
  flags: {
    "--case N": "use the Nth case (default 1)",
    "--moves PATH":
      "draw these moves, such as RRD, in place of a shortest path; in generate it is a number",
    "--path": "draw a shortest path (the default)",
    "--no-path": "draw no path, and give no answer",
    "--format text|svg|html": "default text",
    "--split": "svg, html: a panel for each hidden part",
    "--no-layers": "svg, html: leave out the search's colours",
  },
};

export function run(invocation: Invocation): Promise<void> {
  const { maxStates, flags } = invocation;
  const format = flags.choice("format", ["text", "svg", "html"]);
  const drawnOnly = ["split", "no-layers"].find((name) => flags.has(name));
  if (drawnOnly && format === "text") {
    throw new UsageError(`--${drawnOnly} goes with --format svg or html`);
  }
  const path = !flags.has("no-path");
  const drawing = ["moves", "path"].find((name) => flags.has(name));
  if (drawing && !path) {
    throw new UsageError(
      `--${drawing} gives a path to draw, so leave out --no-path`,
    );
  }
  const layers = { split: flags.has("split"), layers: !flags.has("no-layers") };
  return printOneCase(invocation, ({ level }, label) => {
    const title = `${label}: ${titleOf(level)}`;
    const options = { maxStates, title, moves: flags.get("moves"), path };
    return format === "text"
      ? toText(level, { ...options, colour: usesColour("stdout") })
      : (format === "svg" ? toSvg : toHtml)(level, { ...options, ...layers });
  });
}
