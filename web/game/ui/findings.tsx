// What the solver says of a draft: three figures, a verdict, and advice.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { capitalised } from "../../../render/markup.ts";
import { placeName } from "../../../solvers/engine/level.ts";
import { count, grouped } from "../../../solvers/engine/text.ts";
import type { Flaw } from "../../../solvers/engine/types.ts";
import { isFlaw } from "../../../solvers/format/sketch.ts";
import {
  marksBreach,
  numberBreaches,
} from "../../../solvers/format/validity.ts";
import { asJudged } from "../../../solvers/generate/advice.ts";
import { cellIcon } from "../../board/legend.ts";
import type { Highlight } from "../../board/surface.ts";
import { NO_WIN, sentence, totalText } from "../model/game.ts";
import type { Editor } from "../state/editor.ts";
import {
  Button,
  Figures,
  Message,
  type Saying,
  searchNews,
  Switch,
  useLast,
} from "./widgets.tsx";

type Props = { editor: Editor };

/** A count that would not fit its box is given as a power of ten. */
function brief(value: bigint | number): string {
  const digits = String(value);
  return digits.length <= 7
    ? grouped(digits)
    : `${digits[0]}.${digits[1]}e${digits.length - 1}`;
}

export function Measures({ editor: { level, figures, pack } }: Props): VNode {
  const { fewest, paths, allPaths, deadEnds, done } = figures;
  const name = useLast(figures.scoreName, "moves");
  const missing = isFlaw(level) ? "–" : done ? "?" : undefined;
  const texts = fewest === null ? ["none", "0", "all"] : [
    fewest === undefined ? missing : totalText(pack.puzzle, fewest),
    paths === undefined ? missing : brief(paths) + (allPaths ? "" : "+"),
    deadEnds === undefined ? missing : brief(deadEnds),
  ];
  const least = `${name === "cost" ? "Least" : "Fewest"} ${name}`;
  const title = paths ? grouped(paths) : "";
  return (
    <Figures
      fewest={{ name: least, text: texts[0] }}
      paths={{ name: "Shortest paths", text: texts[1], title }}
      dead-ends={{ name: "Dead ends", text: texts[2] }}
    />
  );
}

function flawText({ look }: Editor, { cell, reason }: Flaw): string {
  return cell > 0 ? `${reason} (${placeName(look.board, cell)})` : reason;
}

function verdictOf(editor: Editor): Saying | undefined {
  const { level, figures: { fewest, paths, states, deadEnds, reasons } } =
    editor;
  if (isFlaw(level)) {
    return {
      tone: "bad",
      text: sentence(`Not valid: ${flawText(editor, level)}`),
    };
  }
  if (fewest === null) {
    return { tone: "bad", text: [NO_WIN, ...reasons ?? []].join(" ") };
  }
  const { figures } = editor.solvers;
  if (fewest === undefined) return searchNews(figures, "This level");
  if (states === undefined) {
    const news = searchNews(figures, "Counting") ?? { text: "Counting…" };
    return { ...news, tone: undefined, text: `It can be won. ${news.text}` };
  }
  const only = paths === 1n ? ", by just one shortest path" : "";
  const dead = `${deadEnds ? grouped(deadEnds) : "none"} ${
    deadEnds! > 1 ? "are dead ends" : "is a dead end"
  }`;
  return {
    text: `It can be won${only}. Of ${
      count(states, "reachable state")
    }, ${dead}.`,
  };
}

export function Verdict({ editor, editor: { level } }: Props): VNode {
  const [breach] = useMemo(
    () =>
      isFlaw(level)
        ? []
        : [...numberBreaches(level), ...marksBreach(level), asJudged(level)],
    [level],
  );
  const verdict = verdictOf(editor);
  const last = useLast(verdict, { text: "" });
  const objection = breach && isFlaw(breach) && {
    tone: last.tone ?? "hint",
    text: `${last.text} A judge would object: ${flawText(editor, breach)}.`,
  };
  return <Message {...last} {...objection} isBusy={!verdict} />;
}

export function findingMarks({ level, advice, pack }: Editor): Highlight[] {
  if (isFlaw(level)) {
    const cells = level.cell < 0 ? [] : [level.cell];
    return [{ cells, colour: "var(--bad)", label: "!" }];
  }
  const { useless = [], suggestions = [] } = pack.isOn("marks") ? advice : {};
  const colour = "var(--useless)";
  return [
    { cells: useless.filter(({ length }) => length === 1).flat(), colour },
    ...useless.filter(({ length }) => length > 1)
      .map((cells) => ({ cells, colour, isJoined: true })),
    ...suggestions.map(({ cells: [cell], gain }) => ({
      cells: [cell],
      colour: "var(--longer)",
      label: `+${gain}`,
    })),
  ];
}

function unsure(number: number | undefined, noun: string): string {
  return number ? `Too many states to judge ${count(number, noun)}.` : "";
}

/** What stands after the suggestions, or in their place. */
function noteOf({ level, figures, advice }: Editor): string | false {
  if (isFlaw(level)) return "It must be valid first.";
  if (figures.fewest === null) return "It must have a win first.";
  if (figures.done && !figures.paths) {
    return "The solver cannot get far enough to say.";
  }
  if (!advice.done) return "Looking…";
  return unsure(advice.unsureChanges, "change") ||
    !advice.suggestions?.[0] &&
      "No change to one cell, wall or piece lengthens it.";
}

/** Useless pieces, and the changes that lengthen the solution most. */
export function Advice({ editor }: Props): VNode {
  const { pack, id, look: { board }, advice } = editor;
  const { useless: { length } = [], tidied, suggestions = [] } = advice;
  const isAll = tidied && !advice.unsurePieces;
  const without = `without ${
    length > 1 ? "any one" : "it"
  }, the moves and paths stay the same. `;
  const useless = length > 0
    ? `${count(length, "useless piece")}${isAll ? "" : " so far"}: ${without}`
    : isAll && "No piece is useless.";
  const offers = suggestions.map((
    { cells, name, character, draft, gain, moves },
  ) => (
    <Button
      key={cells[0]}
      label={`${capitalised(placeName(board, cells[0]))}: ${name}`}
      title={`Makes it ${count(moves, "move")}`}
      art={character && cellIcon(board, character)}
      run={() => pack.edit(id, draft)}
    >
      <b>+{grouped(gain)}</b>
    </Button>
  ));
  const news = searchNews(editor.solvers.help, "More advice");
  const note = noteOf(editor);
  return (
    <section class="advice">
      <p id="useless">
        {length > 0 && <span class="swatch" />}
        {useless}
        {unsure(advice.unsurePieces, "piece")}
      </p>
      <h3>Make it harder</h3>
      <div class="changes" tabIndex={-1}>
        {offers}
        {news ? <Message {...news} /> : note && <p class="note">{note}</p>}
      </div>
      <Switch pack={pack} name="marks" label="Mark these on the map" />
    </section>
  );
}
