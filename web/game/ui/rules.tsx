import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { capitalised } from "../../../render/markup.ts";
import { rulesText } from "../../../render/statement.ts";
import { settingFields } from "../../../solvers/engine/legend.ts";
import { htmlLegend } from "../../board/legend.ts";
import { lookOf } from "../model/editing.ts";
import { sentence } from "../model/game.ts";
import type { App } from "../state/app.ts";
import { Play } from "../state/play.ts";
import { readingOf } from "../stored/formats.ts";
import { SHORTCUTS } from "./play.tsx";
import { Dialog, Markup } from "./widgets.tsx";

const SIGNS = { up: "↑", down: "↓", left: "←", right: "→" };

export function RulesDialog({ app }: { app: App }): VNode {
  const { pack: { puzzle }, current: { draft }, screen } = app;
  const { summary = "reach a winning position", origin } = puzzle.about ?? {};
  const { board, frame } = useMemo(() => lookOf(puzzle, draft), [draft]);
  const chosen = readingOf(puzzle);
  const options = puzzle.options.filter(({ name }) => name in chosen)
    .map(({ name, help }) => `With ${name} ${chosen[name]}, ${help}.`);
  const numbers = settingFields(puzzle.format)
    .map(({ name, symbol }) =>
      `${symbol} (${name}) is ${draft.settings?.[name]}`
    );
  const par = puzzle.costs?.join(", and then the fewest ") ?? "moves";
  const paragraphs = [
    ...rulesText(puzzle),
    ...options,
    numbers.length > 0 && `On this level ${numbers.join(", ")}.`,
    `Par is the fewest ${par} that win: match it for a star. A move that is forbidden, ` +
    "or would lose at once, is taken back and not counted.",
  ].map((text, i) => text && <p key={i}>{text}</p>);
  return (
    <Dialog app={app} title="Rules">
      <p class="lead">{sentence(summary)}</p>
      {paragraphs}
      <Markup html={htmlLegend(board, [frame.scene])} />
      {screen instanceof Play && <Controls play={screen} />}
      {origin && <p class="note">From {origin}.</p>}
    </Dialog>
  );
}

/** What works on this very level: a key that a move or a piece has taken is not listed. */
function Controls(
  { play: { hand, game, controls, pack } }: { play: Play },
): VNode {
  const { isListed, canPick, hasCursor, choices: { isJoint, standing } } = hand;
  const moves = controls.map((
    { name, letter, direction },
  ): [string, string[]] => [
    capitalised(name) +
    (pack.puzzle.freeMoves.includes(letter) ? " (free)" : ""),
    direction ? [SIGNS[direction], letter] : [letter],
  ]);
  if (isListed) {
    moves.push([hasCursor ? "Choose a cell" : "Move", Object.values(SIGNS)]);
  }
  const labels = standing.some(({ label }) => label?.length === 1)
    ? ["its label"]
    : [];
  if (canPick) moves.push(["Pick a piece", ["Space", ...labels]]);
  if (isJoint || hasCursor) moves.push(["Make the move", ["Enter"]]);
  for (const [name, keys] of SHORTCUTS) {
    moves.push([name, keys.filter((key) => !hand.actionOf(key))]);
  }
  const gesture = game.space.hasPlayer
    ? "Swipe on the board"
    : hasCursor
    ? "Tap a cell"
    : "Drag or tap a piece";
  const rows = moves.map(([name, keys]) => (
    <div key={name}>
      <dt>{name}</dt>
      <dd>{keys.map((key) => <kbd key={key}>{key}</kbd>)}</dd>
    </div>
  ));
  return (
    <>
      <h3>Controls</h3>
      <p>{gesture}, or use the buttons or these keys.</p>
      <dl class="keys">{rows}</dl>
    </>
  );
}
