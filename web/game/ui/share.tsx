import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { count } from "../../../solvers/engine/text.ts";
import { isFlaw } from "../../../solvers/format/sketch.ts";
import { gameHtml } from "../document.ts";
import { checked } from "../model/editing.ts";
import type { PackLevel } from "../model/pack.ts";
import type { App } from "../state/app.ts";
import { linkTo } from "../stored/link.ts";
import { Button, copyField, Dialog, download } from "./widgets.tsx";

export function ShareDialog({ app }: { app: App }): VNode {
  const { current, script, pack: { puzzle: { name }, data: { former } } } = app;
  const [refusal, setRefusal] = useState<string | undefined>(undefined);
  const field = useRef<HTMLInputElement>(null);
  const open = (): void => setRefusal(app.openLink(field.current!.value));
  // A level that was only played elsewhere would tell of the sender's scores.
  const all = app.levels
    .filter((level) => level.origin !== "played before" || level === current);
  const own = all.filter(({ origin }) => /edited|added/.test(origin));
  const save = (chosen: readonly PackLevel[]): void => {
    const levels = chosen.map(({ draft }) => draft);
    const data = { levels, open: Math.max(0, chosen.indexOf(current)), former };
    download(`${name}.html`, gameHtml(name, data, script), "text/html");
  };
  return (
    <Dialog app={app} title="Share">
      <h3>A link to this level</h3>
      <Link app={app} />
      <h3>A copy of the game</h3>
      <div class="row">
        <Button label="Save page" run={() => save(all)} />
        {own.length > 0 && own.length < all.length &&
          (
            <Button
              label={`Save only my ${count(own.length, "level")}`}
              run={() => save(own)}
            />
          )}
      </div>
      <p class="note">
        One file that works offline, with your edits and without your scores. It
        opens on this level.
      </p>
      <h3>Were you sent a link?</h3>
      <form class="row" onSubmit={open}>
        <input
          ref={field}
          aria-label="A link to open"
          placeholder="Paste it here"
          required
        />
        <button type="submit">Open</button>
      </form>
      <p
        class="bad"
        role="alert"
        ref={(line) => void (refusal && line?.scrollIntoView())}
      >
        {refusal}
      </p>
    </Dialog>
  );
}

function Link({ app: { pack, current: { draft } } }: { app: App }): VNode {
  const [note, setNote] = useState(
    "The level is all in the link. Whoever has a page of this puzzle can paste it there, under Share.",
  );
  const level = useMemo(() => checked(pack.puzzle, draft), [draft]);
  const link = useMemo(() => isFlaw(level) || linkTo(level), [level]);
  if (isFlaw(level)) {
    return <p class="bad">It has to be valid first: {level.reason}.</p>;
  }
  // A file's address is of no use to others, and names the sender's folders.
  const address = /^https?:$/.test(location.protocol)
    ? location.href.split("#")[0]
    : "";
  return (
    <>
      <div class="row">
        <input id="link" readOnly value={address + link} aria-label="Link" />
        <Button
          label="Copy link"
          class="primary"
          run={() => copyField().then(setNote)}
        />
      </div>
      <p class="note" role="status">{note}</p>
    </>
  );
}
