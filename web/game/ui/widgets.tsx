// The small parts that the screens and dialogs are made of.
import type { ButtonHTMLAttributes, ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { grouped } from "../../../solvers/engine/text.ts";
import type { Pack, SwitchName } from "../model/pack.ts";
import type { Solver } from "../solver/solver.ts";
import type { App } from "../state/app.ts";
import type { Remark } from "../state/hand.ts";
import { Icon, type IconName } from "./icons.tsx";

export type Children = { readonly children?: ComponentChildren };
type Action = () => unknown;

/** For a change that no click or key has made. */
export function redraw(): void {
  dispatchEvent(new Event("redraw"));
}

/** Markup that the renderer has written, and so has escaped. */
export function Markup(props: { class?: string; html: string }): VNode {
  const markup = { __html: props.html };
  return <div class={props.class} dangerouslySetInnerHTML={markup} />;
}

interface ButtonProps extends ButtonHTMLAttributes {
  readonly label: string;
  readonly run: Action;
  readonly icon?: IconName;
  /** A picture in the icon's place, as markup. */
  readonly art?: string;
  /** Whether only the icon is shown. */
  readonly quiet?: boolean;
  /** Greys it without taking the keyboard's focus from it. */
  readonly off?: boolean;
}

export function Button(props: ButtonProps): VNode {
  const { label, run, icon, art, quiet, off, children, ...rest } = props;
  const attributes = { title: quiet ? label : undefined, ...rest };
  return (
    <button type="button" onClick={run} aria-disabled={off} {...attributes}>
      {icon && <Icon name={icon} />}
      {art && <Markup class="art" html={art} />}
      <span class={quiet ? "unseen" : "label"}>{label}</span>
      {children}
    </button>
  );
}

export function Closer({ label = "Close", run }: Partial<ButtonProps>): VNode {
  return <Button label={label} run={run!} icon="close" class="bare" quiet />;
}

export function Check(
  props: { label: string; on: boolean; run: Action },
): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={props.on} onClick={props.run} />
      {props.label}
    </label>
  );
}

/** A checkbox that is stored. */
export function Switch(
  { pack, name, label }: { pack: Pack; name: SwitchName; label: string },
): VNode {
  const toggle = (): void => pack.toggle(name);
  return <Check label={label} on={pack.isOn(name)} run={toggle} />;
}

/** A value or, until it is known again, the last one, so that a quick answer does not flicker. */
export function useLast<T>(value: T | undefined, first: T): T {
  const last = useRef(first);
  return last.current = value ?? last.current;
}

interface FigureProps {
  readonly name: string;
  readonly text: string | undefined;
  readonly class?: string;
  readonly title?: string;
}

function Figure({ name, text, ...rest }: FigureProps & { id: string }): VNode {
  return (
    <div class="figure">
      <dt>{name}</dt>
      <dd aria-busy={text === undefined} {...rest}>{useLast(text, "…")}</dd>
    </div>
  );
}

/** The large numbers at the top of a screen, by their ids. */
export function Figures(figures: Record<string, FigureProps>): VNode {
  const items = Object.entries(figures)
    .map(([id, figure]) => <Figure key={id} id={id} {...figure} />);
  return <dl class="top figures">{items}</dl>;
}

/** A remark with a button beside it, or more below it. */
export interface Saying extends Remark {
  readonly action?: ButtonProps;
  readonly more?: VNode;
  readonly isBusy?: boolean;
}

export function Message(props: Saying): VNode {
  const { tone = "", text, action, more, isBusy } = props;
  return (
    <div class={`message ${tone}`} role="status" aria-busy={Boolean(isBusy)}>
      {action && <Button {...action} />}
      {text || undefined}
      {more}
    </div>
  );
}

/** How a search stands that has failed, was cut short, or is a long one under way. */
export function searchNews(solver: Solver, what: string): Saying | undefined {
  const { failure, isHard, isLong, met, done } = solver.known;
  if (failure) return { tone: "bad", text: failure };
  if (isHard) {
    const action = { label: "Search longer", run: () => solver.searchLonger() };
    const text = `${what} needs a longer search, which may take much memory.`;
    return { action, text };
  }
  if (!isLong || done) return;
  const action = { label: "Stop", run: () => solver.stop() };
  const count = met && `${grouped(met)} states so far`;
  // A screen reader would read out every count.
  const more = <div class="note" aria-hidden="true">{count}</div>;
  return { action, text: "Searching…", more };
}

/** A modal dialog. It opens with its current item in focus, or so that the arrows scroll it. */
export function Dialog(props: Children & { app: App; title: string }): VNode {
  const { app, title, children } = props;
  const close = (): void => app.dialog = undefined;
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current!;
    const dismiss = (): void => (close(), redraw());
    dialog.oncancel = dialog.onclose = dismiss;
    dialog.onpointerdown = ({ target }) => {
      dialog.onclick = target === dialog ? dismiss : null;
    };
    dialog.showModal();
    const parts = dialog.querySelectorAll(".content, [aria-current=true]");
    ([...parts].at(-1) as HTMLElement).focus();
    return () => {
      dialog.onclose = null;
      dialog.close();
    };
  }, []);
  return (
    <dialog ref={ref} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <Closer run={close} />
      </header>
      <div class="content" tabIndex={-1}>{children}</div>
    </dialog>
  );
}

/** Hands a screen the keys that no field or dialog has. It returns whether it used one. */
export function useKeys(
  onKey: (event: KeyboardEvent) => boolean | void,
  type: "keydown" | "keyup" = "keydown",
): void {
  useLayoutEffect(() => {
    const hear = (event: KeyboardEvent): void => {
      const isTaken = event.altKey || document.querySelector("dialog[open]") ||
        (event.target as Element).matches?.("select, [type=number]");
      if (!isTaken && onKey(event)) event.preventDefault();
    };
    document.addEventListener(type, hear);
    return () => document.removeEventListener(type, hear);
  });
}

/** -1 if the key asks for undo, 1 for redo, and otherwise 0. */
export function historyStep({ key, shiftKey }: KeyboardEvent): number {
  if (/^y$/i.test(key) || /^z$/i.test(key) && shiftKey) return 1;
  return /^(z|backspace)$/i.test(key) ? -1 : 0;
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Copies the text of the dialog's first field, and says how that went. */
export async function copyField(): Promise<string> {
  const field = document
    .querySelector<HTMLInputElement>("dialog :is(input, textarea)")!;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied.";
  } catch {
    return document.execCommand("copy")
      ? "Copied."
      : "The browser would not copy it. It is selected for you to copy.";
  }
}
