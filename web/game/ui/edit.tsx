// The editor's screen, its fields and its dialogs.
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { cleared } from "../model/editing.ts";
import { type NumberField, numberFieldsOf } from "../model/fields.ts";
import type { App } from "../state/app.ts";
import type { Editor } from "../state/editor.ts";
import { JudgeFile } from "../state/judge_file.ts";
import { Canvas, Palette, placeOf } from "./canvas.tsx";
import { Advice, Measures, Verdict } from "./findings.tsx";
import { Button, Check, copyField, Dialog, redraw } from "./widgets.tsx";

type Props = { app: App; editor: Editor };

export function EditScreen({ app, editor }: Props): VNode {
  const { pack, pack: { puzzle }, id, draft } = editor;
  const { drafts, at } = pack.historyOf(id);
  const original = pack.originals.get(id);
  const openFile = (pasted?: string): void => {
    const file = new JudgeFile(pack, id, editor.draft);
    if (pasted) file.text = pasted;
    else file.write(false);
    if (!pasted || !file.read()) app.dialog = file;
  };
  useLayoutEffect(() => {
    document.onpaste = ({ clipboardData, target }) => {
      const text = clipboardData?.getData("text");
      if (text && !(target as Element).closest?.("input, dialog")) {
        openFile(text);
      }
    };
    return () => document.onpaste = null;
  }, []);
  const fields = useMemo(() => numberFieldsOf(puzzle, draft), [draft])
    .map((field) => <Stepper key={field.name} editor={editor} field={field} />);
  const isEdited = app.current.origin === "edited";
  const title = "Bring back the page's own level";
  const revert = { title, off: !isEdited, run: () => pack.edit(id, original!) };
  return (
    <>
      <Measures editor={editor} />
      <Canvas editor={editor} />
      <div class="panel">
        <p class="place" aria-live="polite">{placeOf(editor)}</p>
        <Verdict editor={editor} />
        <Palette editor={editor} />
        <div class="row even">
          <Button
            label="Undo"
            icon="undo"
            off={!at}
            run={() => pack.step(id, -1)}
          />
          <Button
            label="Redo"
            icon="redo"
            off={!drafts[at + 1]}
            run={() => pack.step(id, 1)}
          />
          <Button label="Judge file" icon="file" run={() => openFile()} />
        </div>
        <div class="fields">
          {fields}
          <p class="bad" role="alert">{editor.refusal?.text}</p>
        </div>
        <Advice editor={editor} />
        <div class="row even">
          <Button label="New level" run={() => app.go(pack.addEmpty(draft))} />
          <Button label="Duplicate" run={() => app.go(pack.add(draft))} />
          <Button
            label="Clear"
            run={() => pack.edit(id, cleared(puzzle, draft))}
          />
          {original
            ? <Button label="Revert" {...revert} />
            : <Button label="Delete" run={() => app.dialog = "delete"} />}
        </div>
      </div>
    </>
  );
}

function Stepper(
  { editor, field }: { editor: Editor; field: NumberField },
): VNode {
  const { pack, id, refusal } = editor;
  const { name, now, range: [least, most] } = field;
  const input = useRef<HTMLInputElement>(null);
  // Only then, or drawing the page would wipe a number that is being typed.
  useLayoutEffect(() => void (input.current!.value = `${now}`), [now, refusal]);
  const set = (value: number): void => {
    const text = `${name} must be a whole number from ${least} to ${most}.`;
    const fits = Number.isInteger(value) && value >= least && value <= most;
    if (fits) pack.edit(id, field.draftWith(value));
    else editor.refusal = { text };
  };
  const step = (by: number, icon: "minus" | "plus"): VNode => {
    const label = `${name} ${icon} 1`;
    return <Button label={label} icon={icon} quiet run={() => set(now + by)} />;
  };
  const read = (): void => set(input.current!.valueAsNumber);
  return (
    <div>
      <span class="note">{name}</span>
      <div class="stepper">
        {step(-1, "minus")}
        <input
          ref={input}
          type="number"
          aria-label={name}
          onChange={read}
        />
        {step(1, "plus")}
      </div>
    </div>
  );
}

export function DeleteDialog({ app }: { app: App }): VNode {
  const { levels, index, current, pack } = app;
  const remove = (): void => {
    pack.drop(current);
    app.go(levels[index - 1].id);
  };
  return (
    <Dialog app={app} title={`Delete level ${index + 1}?`}>
      <p>Undo will not bring it back.</p>
      <div class="row">
        <Button label="Keep it" run={() => app.dialog = undefined} />
        <Button label="Delete it" class="primary" run={remove} />
      </div>
    </Dialog>
  );
}

export function FileDialog(props: { app: App; file: JudgeFile }): VNode {
  const { app, file, file: { text, hasAll, outcome } } = props;
  const copy = async (): Promise<void> => {
    file.outcome = { text: await copyField() };
    redraw();
  };
  return (
    <Dialog app={app} title="Judge file">
      <p class="note">
        Copy this, or paste a file over it. One case replaces this level, and
        Undo brings that back. Of several cases, those that are new become new
        levels.
      </p>
      <textarea
        aria-label="Judge file"
        rows={12}
        spellcheck={false}
        wrap="off"
        value={text}
        onInput={(event) => file.text = event.currentTarget.value}
      />
      <pre
        class={`outcome ${outcome?.tone ?? ""}`}
        role="status"
      >{outcome?.text}</pre>
      <div class="row">
        {app.levels.length > 1 &&
          (
            <Check
              label="All levels"
              on={hasAll}
              run={() => file.write(!hasAll)}
            />
          )}
        <Button label="Copy" run={copy} />
        <Button
          label="Use this text"
          class="primary"
          run={() => file.read() && (app.dialog = undefined)}
        />
      </div>
    </Dialog>
  );
}
