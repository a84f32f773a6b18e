// The bar's three dialogs: the levels, the rules and sharing.
import { capitalised } from "../../../render/markup.ts";
import { rulesText } from "../../../render/statement.ts";
import { settingFields } from "../../../solvers/engine/legend.ts";
import { StateSpace } from "../../../solvers/engine/space.ts";
import { count } from "../../../solvers/engine/text.ts";
import { isFlaw } from "../../../solvers/format/sketch.ts";
import { htmlLegend } from "../../board/legend.ts";
import { BoardView } from "../../board/view.ts";
import { type Child, el, fill, setAria } from "../../dom.ts";
import { gameHtml } from "../document.ts";
import { checked } from "../model/editing.ts";
import { scoreText, sentence } from "../model/game.ts";
import { controlsOf } from "../model/moves.ts";
import type { Pack, PackLevel } from "../model/pack.ts";
import { readingOf } from "../stored/formats.ts";
import { linkTo } from "../stored/link.ts";
import { type AppServices, lookOf } from "./screen.ts";
import {
  button,
  copyFrom,
  download,
  medal,
  openDialog,
  PRIMARY,
} from "./widgets.ts";

/** A larger map would be a blur on a card, so its size is given in its place. */
const MOST_CELLS_DRAWN = 900;

/** A level in the list. Its picture and par come when it scrolls into view. */
class Card {
  readonly element: HTMLElement;
  private readonly picture: HTMLElement = el("span", {
    className: "thumb",
    "aria-hidden": "true",
  });
  private readonly result: HTMLElement = el("span", "result");

  constructor(
    private readonly pack: Pack,
    readonly level: PackLevel,
    number: number,
  ) {
    const origin = level.origin !== "pack" &&
      el("small", {}, ` ${level.origin}`);
    this.element = el(
      "button",
      "card",
      this.picture,
      el("b", {}, `Level ${number}`, origin),
      this.result,
    );
    this.showResult();
  }

  showPicture(): void {
    const { board, frame } = lookOf(this.pack.puzzle, this.level.draft);
    if (board.cells.length > MOST_CELLS_DRAWN) {
      return fill(this.picture, `${board.rows} × ${board.cols}`);
    }
    const host = this.picture.appendChild(el("span", { inert: true }));
    const view = new BoardView(host, "thumbnail");
    view.setBoard(board);
    view.show(frame, { follow: false });
  }

  showResult(failed = false): void {
    const { pack, level: { draft } } = this;
    const [best, par] = [pack.bestAt(draft), pack.parAt(draft)];
    const atPar = pack.isAtPar(draft);
    const words = [
      failed && "par unknown",
      par === null ? "cannot be won" : par && `par ${scoreText(par)}`,
      best && `best ${scoreText(best)}`,
    ];
    fill(
      this.result,
      words.filter(Boolean).join(" · "),
      best && medal(atPar),
      best && el("span", "unseen", atPar ? " solved at par" : " solved"),
    );
  }
}

export function openLevels(app: AppServices): void {
  const { pack, solvers } = app;
  const cards = pack.levels.map((level, i) => new Card(pack, level, i + 1));
  const solved = cards.filter(({ level }) => pack.bestAt(level.draft)).length;
  const go: AppServices["go"] = (to) => {
    dialog.close();
    app.go(to);
  };
  const create = (): void => go({ id: pack.addEmpty(), mode: "edit" });
  const dialog = openDialog(
    "Levels",
    el(
      "p",
      "solved",
      el("progress", {
        max: cards.length,
        value: solved,
        "aria-hidden": "true",
      }),
      `${solved} of ${count(cards.length, "level")} solved`,
    ),
    el("div", "cards", ...cards.map(({ element }) => element)),
    button("Make a level", create, { icon: "plus" }),
  );
  const waiting: Card[] = [];
  const workOutPar = (): void => {
    const { draft } = waiting[0].level;
    solvers.list.ask({ job: "par", level: draft }, ({ fewest, failure }) => {
      if (fewest !== undefined) pack.notePar(draft, fewest);
      waiting.shift()!.showResult(failure !== undefined);
      if (waiting.length > 0) workOutPar();
      else solvers.list.cancel();
    });
  };
  const observer = new IntersectionObserver((sightings) => {
    for (const { target, isIntersecting } of sightings) {
      if (!isIntersecting) continue;
      const card = cards.find(({ element }) => element === target)!;
      observer.unobserve(target);
      card.showPicture();
      card.showResult();
      const isUnknown = pack.parAt(card.level.draft) === undefined;
      if (isUnknown && waiting.push(card) === 1) workOutPar();
    }
  });
  for (const { element, level: { id } } of cards) {
    observer.observe(element);
    element.onclick = () => go({ id });
  }
  dialog.addEventListener("close", () => {
    observer.disconnect();
    solvers.list.cancel();
  });
  const { element } = cards[pack.index];
  setAria(element, "current", true);
  element.focus();
}

type Shortcut = [action: string, keys: string[]];

const SIGNS = { up: "↑", down: "↓", left: "←", right: "→" };
/** Each key gives way to a move or a piece of the same letter. */
const SHORTCUTS: readonly Shortcut[] = [
  ["Undo", ["Z", "Backspace"]],
  ["Redo", ["Y", "Ctrl+Y"]],
  ["Restart", ["Home", "0"]],
  ["Next move", ["H", "/"]],
  ["Rules", ["?"]],
];

function shortcutsOf({ puzzle, current }: Pack): Shortcut[] {
  const level = checked(puzzle, current.draft);
  const moves = (isFlaw(level) ? [] : controlsOf(new StateSpace(level)))
    .map(({ name, letter, direction }): Shortcut => [
      capitalised(name) + (puzzle.freeMoves.includes(letter) ? " (free)" : ""),
      direction ? [SIGNS[direction], letter] : [letter],
    ]);
  const listed: Shortcut[] = [["Move", Object.values(SIGNS)]];
  if (typeof puzzle.pieces === "function") {
    listed.push(["Pick a piece", ["Space", "its label"]]);
  }
  return [
    ...puzzle.moves ? moves : listed,
    ...SHORTCUTS.map(([name, keys]): Shortcut => [
      name,
      keys.filter((key) => key.length > 1 || !puzzle.moves.includes(key)),
    ]),
  ];
}

function shortcutRow([name, keys]: Shortcut): HTMLElement {
  const signs = keys.map((key) => el("kbd", {}, key));
  return el("div", {}, el("dt", {}, name), el("dd", {}, ...signs));
}

export function openRules({ pack }: AppServices): void {
  const { puzzle, current: { draft } } = pack;
  const { summary = "reach a winning position", origin } = puzzle.about ?? {};
  const numbers = settingFields(puzzle.format)
    .map(({ name, symbol }) =>
      `${symbol} (${name}) is ${draft.settings?.[name]}`
    );
  const chosen = readingOf(puzzle);
  const { board, frame } = lookOf(puzzle, draft);
  const par = puzzle.costs
    ? `fewest ${puzzle.costs.join(", and then the fewest ")}`
    : "fewest moves";
  const gesture = board.hasPlayer
    ? "Swipe on the board"
    : "Drag or tap a piece";
  openDialog(
    "Rules",
    el("p", "lead", sentence(summary)),
    ...rulesText(puzzle).map((paragraph) => el("p", {}, paragraph)),
    ...puzzle.options.map(({ name, help }) =>
      name in chosen &&
      el("p", "note", `With ${name} ${chosen[name]}, ${help}.`)
    ),
    numbers.length > 0 && el("p", {}, `On this level ${numbers.join(", ")}.`),
    el(
      "p",
      {},
      `Par is the ${par} that win: match it for a star. A move that is forbidden, ` +
        "or would lose at once, is taken back and not counted.",
    ),
    el("div", { innerHTML: htmlLegend(board, frame && [frame.scene]) }),
    el("h3", {}, "Controls"),
    el("p", {}, `${gesture}, or use the buttons or these keys.`),
    el("dl", "keys", ...shortcutsOf(pack).map(shortcutRow)),
    origin && el("p", "note", `From ${origin}.`),
  );
}

export function openShare(app: AppServices): void {
  const field = el("input", {
    "aria-label": "A link to open",
    placeholder: "Paste it here",
  });
  const refusal = el("p", { className: "bad", role: "alert" });
  const open = (): void => {
    if (field.value.trim() === "") return field.focus();
    refusal.textContent = app.openLink(field.value) ?? "";
    if (!refusal.textContent) dialog.close();
  };
  // Or the key would go on to press the button that gets the focus back.
  field.onkeydown = ({ key }) => key !== "Enter" || (open(), false);
  const dialog = openDialog(
    "Share",
    el("h3", {}, "A link to this level"),
    ...linkSection(app.pack),
    el("h3", {}, "A copy of the game"),
    pageButtons(app),
    el(
      "p",
      "note",
      "One file that works offline, with your edits and without your scores. It opens on this level.",
    ),
    el("h3", {}, "Were you sent a link?"),
    el("div", "row", field, button("Open", open)),
    refusal,
  );
}

function linkSection({ puzzle, current }: Pack): Child[] {
  const level = checked(puzzle, current.draft);
  if (isFlaw(level)) {
    return [el("p", "bad", `It has to be valid first: ${level.reason}.`)];
  }
  // A file's address is of no use to others, and names the sender's folders.
  const address = /^https?:$/.test(location.protocol)
    ? location.href.split("#")[0]
    : "";
  const field = el("input", {
    id: "link",
    readOnly: true,
    value: address + linkTo(level),
    "aria-label": "Link",
  });
  const note = el(
    "p",
    { className: "note", role: "status" },
    "The level is all in the link. Whoever has a page of this puzzle can paste it there, under Share.",
  );
  const copy = async (): Promise<string> =>
    note.textContent = await copyFrom(field);
  return [el("div", "row", field, button("Copy link", copy, PRIMARY)), note];
}

function pageButtons({ pack, script }: AppServices): HTMLElement {
  const own = (): PackLevel[] =>
    pack.levels.filter(({ origin }) => origin !== "pack");
  const save = (chosen: readonly PackLevel[]): void => {
    const { puzzle: { name }, current } = pack;
    const open = Math.max(0, chosen.findIndex(({ id }) => id === current.id));
    const levels = chosen.map(({ draft }) => draft);
    const page = gameHtml(name, { levels, open }, script);
    download(`${name}.html`, page, "text/html");
  };
  const { length } = own();
  return el(
    "div",
    "row",
    button("Save page", () => save(pack.levels)),
    length > 0 && length < pack.levels.length &&
      button(`Save only my ${count(length, "level")}`, () => save(own())),
  );
}
