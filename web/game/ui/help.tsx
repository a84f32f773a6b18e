// The questions that a player can put, and all that the game says.
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { lengthText } from "../../../render/path.ts";
import {
  type Mistake,
  mistakeText,
  moveName,
  NO_WIN,
  prospectText,
  sentence,
} from "../model/game.ts";
import type { Play } from "../state/play.ts";
import { Button, Closer, type Saying, searchNews, Switch } from "./widgets.tsx";

export function HelpPanel({ play }: { play: Play }): VNode {
  useLayoutEffect(() => {
    if (play.isHelpOpen) {
      document.querySelector<HTMLElement>(".help button")!.focus();
    }
  }, [play.isHelpOpen]);
  return (
    <section class="help" aria-label="Help">
      <h3>Help</h3>
      <Button label="Can I still win?" run={() => play.ask("prospect")} />
      <Button label="Next move" run={() => play.ask("hint")} />
      <Button label="Where did I go wrong?" run={() => play.ask("mistake")} />
      <Button label="Whole solution" run={() => play.ask("solution")} />
      <div class="row">
        <Switch pack={play.pack} name="warnings" label="Warn me at dead ends" />
        <Closer label="Close the help" run={() => play.isHelpOpen = false} />
      </div>
    </section>
  );
}

/** The one thing to say now, the most pressing first. */
export function sayingOf(play: Play): Saying | undefined {
  const { game, remark, draft, pack, help } = play;
  const { awaited, request, prospect, par: { fewest, reasons = [] } } = help;
  if (play.demonstration) return demonstrating(play);
  const isParKnown = pack.scores.parAt(draft) !== undefined;
  const news = awaited && searchNews(awaited, request ? "This" : "A warning");
  const parNews = searchNews(help.solvers.figures, "Par");
  // A long search stays in sight, so that it can be stopped.
  const running = [news, parNews].find((saying) => saying?.more);
  if (remark) return { ...remark, action: running?.action };
  if (request) {
    return news ?? answerTo(play) ?? { text: "Thinking…", isBusy: true };
  }
  if (fewest === null) {
    return { tone: "bad", text: [NO_WIN, ...reasons].join(" ") };
  }
  if (game.stuck) {
    return { tone: "bad", text: "No move is left. Undo, or restart." };
  }
  if (prospect?.total === null && pack.isOn("warnings")) {
    const text = "Dead end: there is no win from here.";
    const run = (): void => play.ask("mistake");
    return {
      tone: "bad",
      text,
      action: { label: "Where did it happen?", run },
    };
  }
  const { summary } = pack.puzzle.about ?? {};
  const isNew = game.length === 0 && !game.won;
  return running ?? news ?? (isParKnown ? undefined : parNews) ??
    (summary && isNew ? { text: sentence(summary) } : undefined);
}

function answerTo(play: Play): Saying | undefined {
  const { game, hint, help: { request, prospect, mistake, solution, par } } =
    play;
  if (mistake) return mistaken(play, mistake);
  if (hint) {
    const words = play.hand.choices.wordsFor(hint);
    const name = words
      ? `${words} (${hint})`
      : moveName(game, play.controls, hint);
    return { tone: "hint", text: `Try ${name}.` };
  }
  if (request !== "solution") {
    if (!prospect || play.help.awaited) return;
    const text = prospectText(game, prospect.total, par.fewest);
    return { tone: prospect.total === null ? "bad" : "good", text };
  }
  if (par.fewest === null) return { tone: "bad", text: NO_WIN };
  if (!solution) return;
  const { moves, total } = solution;
  return {
    tone: "hint",
    action: {
      label: "Show me",
      icon: "play",
      run: () => play.demonstrate(true),
    },
    text: `From the start, in ${lengthText(play.pack.puzzle, moves, total)}: `,
    more: spelled(play, game.follows(moves) ? game.length : 0),
  };
}

function mistaken(play: Play, mistake: Mistake): Saying {
  const index = mistake.fatal ?? mistake.wasted;
  const text = mistakeText(play.game, play.controls, mistake);
  if (index === undefined) {
    return { tone: mistake.fewest === null ? "bad" : "good", text };
  }
  const run = (): void => play.backTo(index);
  const action = { label: "Go back there", icon: "undo", run } as const;
  return { tone: "hint", action, text };
}

function demonstrating(play: Play): Saying {
  return {
    tone: "hint",
    action: { label: "Back to my game", run: () => play.demonstrate(false) },
    text: "Undo and Redo step through it. ",
    more: <div aria-hidden="true">{spelled(play, play.shown.length)}</div>,
  };
}

/** The solution's moves, letters in fives, with the first so many marked. */
function spelled({ help, hand }: Play, marked: number): VNode {
  const words = help.solution!.moves.map((move, i) =>
    i > 0 && (hand.isListed || i % 5 === 0) ? ` ${move}` : move
  );
  return (
    <code class="path">
      <mark>{words.slice(0, marked).join("")}</mark>
      {words.slice(marked).join("")}
    </code>
  );
}
