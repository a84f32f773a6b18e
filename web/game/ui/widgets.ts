// The small parts that the game's screens and dialogs are made of.
import { type Child, el, setAria } from "../../dom.ts";

/** Icons, as strokes on a 24 × 24 square. */
const PATHS = {
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  clockwise: "M19.5 13a7.5 7.5 0 1 1-2.3-6.4L20 9.3M20 4v5.5h-5.5",
  anticlockwise: "M4.5 13a7.5 7.5 0 1 0 2.3-6.4L4 9.3M4 4v5.5h5.5",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  restart: "M6 5v14M19 6l-9 6 9 6z",
  play: "M8 5l11 7-11 7z",
  help: "M9.5 20.5h5M9 17c0-3-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 4.5-3 7.5z",
  rules: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 " +
    "2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
  levels: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3L12 17.2l-5.6 3.1 " +
    "1.2-6.3L3 9.6l6.3-.8z",
  file: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
  move: "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5" +
    "M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
};

export type IconName = keyof typeof PATHS;

function icon(name: IconName, className = "glyph"): HTMLElement {
  const svg = `<svg viewBox="0 0 24 24"><path d="${PATHS[name]}"/></svg>`;
  return drawn(className, svg);
}

/** A picture, from markup that the renderer has written, and so has escaped. */
export function drawn(className: string, innerHTML: string): HTMLElement {
  return el("span", { className, innerHTML, "aria-hidden": "true" });
}

export function medal(atPar: boolean): HTMLElement {
  return atPar ? icon("star", "medal gold") : icon("tick", "medal");
}

interface ButtonOptions {
  readonly icon?: IconName;
  readonly className?: string;
  readonly title?: string;
  /** Whether only the icon is shown. */
  readonly quiet?: boolean;
}

export const PRIMARY: ButtonOptions = { className: "primary" };
export const CLOSING: ButtonOptions = {
  icon: "close",
  className: "bare",
  quiet: true,
};

export function button(
  label: string,
  action: () => unknown,
  { icon: name, className = "", quiet, title = quiet ? label : "" }:
    ButtonOptions = {},
): HTMLButtonElement {
  return el(
    "button",
    { className, title, onclick: () => void action() },
    name && icon(name),
    el("span", quiet ? "unseen" : "label", label),
  );
}

/** Greys a button without taking the keyboard's focus from it. */
export function enable(control: HTMLElement, enabled: boolean): void {
  setAria(control, "disabled", !enabled);
}

export function checkbox(
  label: string,
  checked: boolean,
  action: (checked: boolean) => void,
): HTMLElement {
  const box = el("input", { type: "checkbox", checked });
  box.onchange = () => action(box.checked);
  return el("label", "check", box, label);
}

/** A holder for controls that a screen reader names together. */
export function controlGroup(className: string, label: string): HTMLElement {
  return el("div", { className, role: "group", "aria-label": label });
}

/** The line under a board that says where the player or the cursor is. */
export function placeLine(): HTMLElement {
  return el("p", { className: "place", "aria-live": "polite" });
}

/** A row of large numbers, each with its name. */
export class FigureRow<Id extends string> {
  readonly element: HTMLElement = el("dl", "figures");
  readonly names = {} as Record<Id, HTMLElement>;
  readonly values = {} as Record<Id, HTMLElement>;

  constructor(names: Readonly<Record<Id, string>>) {
    for (const id in names) {
      this.names[id] = el("dt", {}, names[id]);
      this.values[id] = el("dd", { id }, "…");
      this.element.append(el("div", "figure", this.names[id], this.values[id]));
    }
  }

  /** With no text it is not known yet, and the last one stays for a moment. */
  set(id: Id, text: string | undefined, className = ""): void {
    setAria(this.values[id], "busy", text === undefined);
    if (text !== undefined) {
      Object.assign(this.values[id], { textContent: text, className });
    }
  }
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Copies a field's text, and says how that went. */
export async function copyFrom(
  field: HTMLInputElement | HTMLTextAreaElement,
): Promise<string> {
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

/** Opens a modal dialog, which is removed when it closes. */
export function openDialog(
  title: string,
  ...children: Child[]
): HTMLDialogElement {
  const close = (): void => dialog.close();
  const content = el(
    "div",
    { className: "content", tabIndex: -1 },
    ...children,
  );
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    el("header", {}, el("h2", {}, title), button("Close", close, CLOSING)),
    content,
  );
  dialog.onpointerdown = ({ target }) => {
    dialog.onclick = target === dialog ? close : null;
  };
  document.body.append(dialog);
  dialog.showModal();
  // So that the arrows scroll it at once.
  content.focus();
  return dialog;
}
