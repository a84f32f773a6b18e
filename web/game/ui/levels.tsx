// The list of levels.
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { count } from "../../../solvers/engine/text.ts";
import { lookOf } from "../model/editing.ts";
import { scoreText } from "../model/game.ts";
import type { PackLevel } from "../model/pack.ts";
import type { App } from "../state/app.ts";
import { BoardArea } from "./board.tsx";
import { Medal } from "./icons.tsx";
import { Button, Dialog, redraw } from "./widgets.tsx";

/** A larger map would be a blur on a card, so its size is given in its place. */
const MOST_CELLS_DRAWN = 900;

export function LevelsDialog({ app }: { app: App }): VNode {
  const { levels, list: { inSight }, pack, pack: { scores } } = app;
  const grid = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const cards = (): HTMLElement[] =>
    [...grid.current!.children] as HTMLElement[];
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((sightings) => {
      for (const { target, isIntersecting } of sightings) {
        inSight[isIntersecting ? "add" : "delete"](target.id);
      }
      redraw();
    });
    for (const card of cards()) observer.observe(card);
    return () => (observer.disconnect(), inSight.clear());
  }, [levels.map(({ id }) => id).join()]);
  const onKey = ({ key, target }: KeyboardEvent): boolean => {
    // A digit begins a level's number, and so lands in that field.
    if (/^\d$/.test(key)) field.current!.focus();
    const [all, at] = [cards(), cards().indexOf(target as HTMLElement)];
    const across =
      all.filter((card) => card.offsetTop === all[0].offsetTop).length;
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -across,
      ArrowDown: across,
    };
    const step = { ...steps, Home: -at, End: all.length }[key];
    if (step === undefined || at + step < 0) return false;
    all[Math.min(at + step, all.length - 1)].focus();
    return true;
  };
  const wanted = (): number => field.current!.valueAsNumber - 1;
  const jump = (): void => app.go(levels[wanted()].id);
  const show = (): void =>
    cards()[wanted()]?.scrollIntoView({ block: "center" });
  const solved = levels.filter(({ draft }) => scores.bestAt(draft)).length;
  const strays = scores.strays.map(({ best, played }) =>
    best ? `best ${scoreText(best)}` : `the attempt ${played}`
  );
  const create = (): void => app.go(pack.addEmpty(app.current.draft), "edit");
  return (
    <Dialog app={app} title="Levels">
      <div class="row overview">
        <p class="solved">
          <progress max={levels.length} value={solved} aria-hidden="true" />
          {solved} of {count(levels.length, "level")} solved
        </p>
        <form class="row" onSubmit={jump}>
          <input
            ref={field}
            type="number"
            min={1}
            max={levels.length}
            required
            aria-label="Go to level"
            placeholder="No."
            onInput={show}
          />
          <button type="submit">Go</button>
        </form>
      </div>
      <div
        ref={grid}
        class="cards"
        onKeyDown={(event) => onKey(event) && event.preventDefault()}
      >
        {levels.map((level, i) => (
          <Card key={level.id} app={app} level={level} index={i} />
        ))}
      </div>
      {strays.length > 0 && (
        <p class="note strays">
          An older page stored these results, but not which levels they are for:
          {" "}
          {strays.join(", ")}. If you have those levels as a file, paste it into
          Edit, and the results show on them.
        </p>
      )}
      <Button label="Make a level" icon="plus" run={create} />
    </Dialog>
  );
}

/** A level's picture and par come when it is in sight. */
function Card(
  { app, level, index }: { app: App; level: PackLevel; index: number },
): VNode {
  const { list, pack: { puzzle, scores } } = app;
  const { id, draft, origin } = level;
  const isSeen = list.inSight.has(id);
  const look = useMemo(() => isSeen && lookOf(puzzle, draft), [isSeen, draft]);
  const [best, par] = [scores.bestAt(draft), scores.parAt(draft)];
  const isStar = scores.hasStar(draft);
  const words = [
    par === null
      ? "cannot be won"
      : par
      ? `par ${scoreText(par)}`
      : list.hasGivenUp(level) && "par unknown",
    best && `best ${scoreText(best)}`,
  ].filter(Boolean).join(" · ");
  const picture = look &&
    (look.board.cells.length > MOST_CELLS_DRAWN
      ? `${look.board.rows} × ${look.board.cols}`
      : <BoardArea look={look} inert />);
  return (
    <button
      type="button"
      id={id}
      class="card"
      aria-current={index === app.index}
      onClick={() => app.go(id)}
    >
      <span class="thumb" aria-hidden="true">{picture}</span>
      <b>
        Level {index + 1}
        {origin !== "pack" && <small>{` ${origin}`}</small>}
      </b>
      <span class="result">{words}</span>
      {best && <Medal isStar={isStar} />}
      {best && (
        <span class="unseen">{isStar ? " solved at par" : " solved"}</span>
      )}
      {scores.attemptAt(draft) && <span class="begun">in progress</span>}
    </button>
  );
}
