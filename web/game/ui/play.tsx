// Playing: the score, the buttons, the card of a win, and the keys.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { capitalised } from "../../../render/markup.ts";
import { captionOf } from "../../../render/scene.ts";
import { costFrom } from "../../../solvers/engine/cost.ts";
import { placeName } from "../../../solvers/engine/level.ts";
import { count } from "../../../solvers/engine/text.ts";
import { scoreName, scoreText, totalText, winText } from "../model/game.ts";
import { arrowOf, ARROWS, type Control, DIRECTIONS } from "../model/moves.ts";
import type { App } from "../state/app.ts";
import type { Play } from "../state/play.ts";
import { GameBoard, Legend } from "./game_board.tsx";
import { HelpPanel, sayingOf } from "./help.tsx";
import { type IconName, Medal } from "./icons.tsx";
import { Button, Figures, historyStep, Message, useKeys } from "./widgets.tsx";

type Props = { app: App; play: Play };

/** The card takes the buttons' place, so it takes no tap until it can be seen. */
const WIN_CARD_MS = 600;

type Shortcut = [name: string, keys: string[], run?: (props: Props) => unknown];

/** Both what the keys do and what the rules list. Each gives way to a move or a piece. */
export const SHORTCUTS: readonly Shortcut[] = [
  ["Undo", ["Z", "Backspace", "Ctrl+Z"]],
  ["Redo", ["Y", "Ctrl+Y"]],
  ["Restart", ["Home", "0"], ({ play }) => play.backTo(0)],
  ["Next move", ["H", "/"], ({ play }) => play.ask("hint")],
  ["Rules", ["?"], ({ app }) => app.dialog = "rules"],
];

/** Space picks even while a button has the focus. Enter still presses that. */
function actionOf(
  props: Props,
  event: KeyboardEvent,
): (() => unknown) | undefined {
  const { play, play: { hand } } = props;
  const key = event.ctrlKey || event.metaKey ? "Control" : event.key;
  const control = (event.target as Element).closest?.("button, input");
  const arrow = arrowOf(key);
  const picks = key === " " && hand.canPick && !control?.matches("input");
  const confirms = /^( |Enter)$/.test(key) && hand.picked && !control;
  const move = hand.actionOf(key) ?? (arrow && (() => hand.arrow(arrow))) ??
    (picks ? () => hand.pickNext(event.shiftKey ? -1 : 1) : undefined) ??
    (confirms ? () => hand.confirm() : undefined);
  if (move) return play.demonstration ? () => play.demonstrate(false) : move;
  if (key === "Escape") return () => play.ask();
  if (historyStep(event)) return () => play.step(historyStep(event));
  const [, , run] =
    SHORTCUTS.find(([, keys]) =>
      keys.some((one) => one.toLowerCase() === key.toLowerCase())
    ) ?? [];
  return run && (() => run(props));
}

export function PlayScreen(props: Props): VNode {
  const { play, play: { pack: { puzzle, scores }, draft, hand, shown } } =
    props;
  const { space, present: { spent, state, move }, length, undone } = shown;
  useKeys((event) => {
    const action = actionOf(props, event);
    action?.();
    return action !== undefined;
  });
  // Enter is for the piece in hand, and not for the button that was pressed last.
  useLayoutEffect(() => {
    if (hand.picked) document.querySelector("main")!.focus();
  }, [hand.chosen, play.hint]);
  const [par, best] = [scores.parAt(draft), scores.bestAt(draft)];
  const parText = par
    ? scoreText(par)
    : par === null
    ? "none"
    : play.help.par.done
    ? "?"
    : "…";
  const over = par && spent > costFrom(par) ? "over" : "";
  const gold = scores.hasStar(draft) ? "gold" : "";
  const name = capitalised(scoreName(space));
  const place = [
    space.hasPlayer
      ? placeName(space.level, state.cell)
      : move && `last move: ${move}`,
    captionOf(space, state),
  ].filter(Boolean).join(" · ");
  const win = play.game.won && !play.demonstration && winOf(props);
  const saying = sayingOf(play) ??
    (win ? { tone: "unseen", text: `${win.title} ${win.text}` } : { text: "" });
  const toggleHelp = (): boolean => play.isHelpOpen = !play.isHelpOpen;
  return (
    <>
      <Figures
        moves={{ name, text: totalText(puzzle, spent), class: over }}
        par={{ name: "Par", text: parText }}
        best={{ name: "Best", text: best ? scoreText(best) : "–", class: gold }}
      />
      <GameBoard play={play} />
      <div
        class={`panel ${win ? "won" : ""} ${play.isHelpOpen ? "helping" : ""}`}
      >
        <p class="place" aria-live="polite">{capitalised(place)}</p>
        <div class="said" tabIndex={-1}>
          <Message {...saying} />
          <Legend play={play} />
        </div>
        {win && <WinCard {...props} {...win} />}
        <div class="controls">
          <div class="history">
            <Button
              label="Undo"
              icon="undo"
              off={!length && !hand.plan[0]}
              run={() => play.step(-1)}
            />
            <Button
              label="Redo"
              icon="redo"
              off={!undone}
              run={() => play.step(1)}
            />
            <Button
              label="Restart"
              icon="restart"
              class="restart"
              off={!length}
              run={() => play.backTo(0)}
            />
            <Button
              label="Help"
              icon="help"
              class="opens-help"
              aria-expanded={play.isHelpOpen}
              run={toggleHelp}
            />
          </div>
          <Pad play={play} />
        </div>
        <HelpPanel play={play} />
      </div>
    </>
  );
}

/** The icon for a move that its name describes. */
function iconOf({ name, direction }: Control): IconName | undefined {
  if (/(anti|counter)-?clockwise/i.test(name)) return "anticlockwise";
  if (/clockwise/i.test(name)) return "clockwise";
  const isNamed = direction &&
    [direction, DIRECTIONS[direction].point].includes(name);
  return isNamed ? direction : undefined;
}

/** The buttons for moves: arrows as on a keyboard, and the other moves round them. */
function Pad({ play }: { play: Play }): VNode {
  const { hand, game, board, controls, hint, demonstration } = play;
  const hasArrows = game.space.hasPlayer || board.movers[0] && !hand.hasCursor;
  const keys: readonly Control[] = hand.isListed && hasArrows
    ? ARROWS.map((direction) => ({ letter: "", name: direction, direction }))
    : controls;
  const isCross = keys.some(({ name, direction }) =>
    direction === "down" && !/clockwise/i.test(name)
  );
  const others = hand.others.map((letter): Control => ({
    letter,
    name: play.pack.puzzle.about?.moves?.[letter] ?? letter,
  }));
  const act = (action: () => void) => (): void =>
    demonstration ? play.demonstrate(false) : action();
  const buttons = [...keys, ...others].map((control) => {
    const { letter, name, direction } = control;
    const icon = iconOf(control);
    // A move that is seldom allowed lights up when it is. It can still be tried.
    const isIdle = game.won || !direction && !game.allows(letter);
    const isHinted = hint &&
      (letter ? letter === hint : hand.leadsTo(direction!, hint));
    const classes = [
      isCross ? direction : icon,
      isIdle && "idle",
      isHinted && "suggested",
    ];
    return (
      <Button
        key={letter || name}
        label={name}
        icon={icon}
        quiet={icon !== undefined}
        title={letter && name !== letter ? `${name} (${letter})` : ""}
        class={classes.filter(Boolean).join(" ")}
        data-move={letter}
        run={act(() => letter ? play.move(letter) : hand.arrow(direction!))}
      />
    );
  });
  const shape = !isCross && keys.length < 5 && keys.length !== 3
    ? "narrow"
    : "wide";
  return (
    <div class={`pad ${shape}`} role="group" aria-label="Moves">
      {hand.canPick && (
        <Button
          label="next piece"
          run={act(() => hand.pickNext(1))}
        />
      )}
      {hand.choices.isJoint && (
        <Button
          label="Go"
          run={act(() => hand.confirm())}
        />
      )}
      {buttons}
    </div>
  );
}

interface Win {
  readonly title: string;
  readonly text: string;
  /** Neither holds while par is not known. */
  readonly isAtPar: boolean;
  readonly isOver: boolean;
  readonly next: string | undefined;
}

function winOf({ app: { levels, index }, play }: Props): Win {
  const { game, pack: { scores } } = play;
  const par = scores.parAt(play.draft);
  const fewest = par && costFrom(par);
  const open = [...levels.slice(index + 1), ...levels.slice(0, index)]
    .filter(({ draft }) =>
      !scores.bestAt(draft) && scores.parAt(draft) !== null
    );
  const more = open.length === 0 && levels.length > 1
    ? ` That completes the pack of ${
      count(levels.length, "level")
    }. You can make more under Edit.`
    : "";
  const isAtPar = game.present.spent === fewest;
  return {
    title: isAtPar ? "Perfect!" : "You win!",
    text: winText(game, fewest) + more,
    isAtPar,
    isOver: Boolean(par) && !isAtPar,
    next: (levels[index + 1] ?? open[0])?.id,
  };
}

function WinCard(props: Props & Win): VNode {
  const { app, play, title, text, isAtPar, isOver, next } = props;
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const { style } = card.current!;
    card.current!.querySelector<HTMLElement>(".primary")!.focus();
    style.pointerEvents = "none";
    setTimeout(() => style.pointerEvents = "", WIN_CARD_MS);
  }, []);
  const goOn = (): unknown => next ? app.go(next) : app.dialog = "levels";
  return (
    <section ref={card} class={isAtPar ? "win at-par" : "win"}>
      <Medal isStar={isAtPar} />
      <div>
        <h2>{title}</h2>
        <p>{text}</p>
      </div>
      <div class="row">
        {isOver && (
          <Button
            label="Find the slip"
            run={() => play.ask("mistake")}
          />
        )}
        <Button
          label={isOver ? "Try for par" : "Play again"}
          run={() => play.backTo(0)}
        />
        <Button
          label={next ? "Next level" : "All levels"}
          class="primary"
          run={goOn}
        />
      </div>
    </section>
  );
}
