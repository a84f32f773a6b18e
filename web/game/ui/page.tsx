// The bar, the notices, the screen and the open dialog.
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { capitalised, headingOf } from "../../../render/markup.ts";
import { lookOf } from "../model/editing.ts";
import { sentence } from "../model/game.ts";
import { type App, MODES } from "../state/app.ts";
import { Editor } from "../state/editor.ts";
import { Play } from "../state/play.ts";
import { BoardArea } from "./board.tsx";
import { DeleteDialog, EditScreen, FileDialog } from "./edit.tsx";
import { LevelsDialog } from "./levels.tsx";
import { PlayScreen } from "./play.tsx";
import { RulesDialog } from "./rules.tsx";
import { ShareDialog } from "./share.tsx";
import { WatchScreen } from "./watch.tsx";
import {
  Button,
  type Children,
  Closer,
  download,
  Message,
} from "./widgets.tsx";

const STORAGE_FAILS =
  "This browser's storage is full or switched off, so what you do " +
  "here will not survive a reload. To keep your levels, use Save page, under Share.";

export function Page({ app }: { app: App }): VNode {
  const { dialog } = app;
  return (
    <>
      <Bar app={app} />
      <Notices app={app} />
      <Screen app={app} key={app.screenKey} />
      {dialog === "levels" && <LevelsDialog app={app} />}
      {dialog === "rules" && <RulesDialog app={app} />}
      {dialog === "share" && <ShareDialog app={app} />}
      {dialog === "delete" && <DeleteDialog app={app} />}
      {typeof dialog === "object" && <FileDialog app={app} file={dialog} />}
    </>
  );
}

function Bar({ app }: { app: App }): VNode {
  const { levels, index, current: { id, origin } } = app;
  const edited = origin === "edited" ? ", edited" : "";
  const opener = (icon: "levels" | "rules" | "share", label: string) => ({
    label,
    icon,
    class: icon === "levels" ? "bare which" : "bare extra",
    run: () => app.dialog = icon,
  });
  const tabs = MODES.map((mode) => {
    const tab = { label: capitalised(mode), run: () => app.go(id, mode) };
    const current = mode === app.mode && "page";
    return <Button key={mode} aria-current={current} {...tab} />;
  });
  return (
    <header class="bar">
      <h1>{headingOf(app.pack.puzzle.name)}</h1>
      <Button
        title="Choose a level"
        {...opener("levels", `Level ${index + 1}`)}
      >
        <small>{` of ${levels.length}${edited}`}</small>
      </Button>
      <nav class="tabs" aria-label="Mode">{tabs}</nav>
      <Button {...opener("rules", "Rules")} />
      <Button {...opener("share", "Share")} />
    </header>
  );
}

function Notices({ app }: { app: App }): VNode {
  const { notice, dismissed, pack: { store } } = app;
  const banner = (
    text: string,
    ...actions: Children["children"][]
  ): VNode | false =>
    !dismissed.has(text) && (
      <div class="notice">
        <div class="row">
          <p>{text}</p>
          {actions}
        </div>
        <Closer label="Dismiss" run={() => dismissed.add(text)} />
      </div>
    );
  const damaged = store.unreadable.slice(0, 2).map((item) => {
    const name = `fewest-${item.format.name}.json`;
    const save = (): void => download(name, item.text!, "application/json");
    return banner(
      item.refusal!,
      <Button label="Download it" run={save} />,
      <Button label="Discard it" run={() => store.discard(item)} />,
    );
  });
  return (
    <div role="alert">
      {notice && banner(notice)}
      {store.isFailing && banner(STORAGE_FAILS)}
      {damaged}
    </div>
  );
}

/** Each screen has figures at the top, a stage for its board, and a panel. */
function Screen({ app }: { app: App }): VNode {
  const { screen, mode, index } = app;
  const main = useRef<HTMLElement>(null);
  // So that a screen reader names a new level, and no key goes to the list's button.
  useLayoutEffect(() => {
    if (document.activeElement?.closest("main, nav")) return;
    queueMicrotask(() => main.current?.focus({ preventScroll: true }));
  }, []);
  const label = `Level ${index + 1}`;
  return (
    <main ref={main} class={`screen ${mode}`} aria-label={label} tabIndex={-1}>
      {"reason" in screen
        ? <Unready app={app} reason={screen.reason} />
        : screen instanceof Play
        ? <PlayScreen app={app} play={screen} />
        : screen instanceof Editor
        ? <EditScreen app={app} editor={screen} />
        : <WatchScreen watch={screen} />}
    </main>
  );
}

/** Stands in for a screen on a level that it cannot run. */
function Unready({ app, reason }: { app: App; reason: string }): VNode {
  const { pack: { puzzle, scores }, current: { id, draft } } = app;
  const look = useMemo(() => lookOf(puzzle, draft), []);
  const edit = (): void => app.go(id, "edit");
  return (
    <>
      <h2 class="top">This level cannot be played</h2>
      <BoardArea look={look} view={useRef(null)} />
      <div class="panel">
        <Message tone="bad" text={sentence(reason)} />
        <Button label="Open it in the editor" class="primary" run={edit} />
        {scores.attemptAt(draft) &&
          <Button label="Restart" run={() => app.restart()} />}
      </div>
    </>
  );
}
