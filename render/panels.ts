// Splits a search into panels, one for each value of what the board does not show.
import type { StateSpace } from "../solvers/engine/space.ts";
import { groupBy, grouped } from "../solvers/engine/text.ts";
import type { Panel, State } from "../solvers/engine/types.ts";
import type { Frame } from "./board.ts";
import type { Step } from "./path.ts";
import { otherPieces } from "./pieces.ts";
import { boardOf, inPanel, panelOf, piecesFrame } from "./scene.ts";

/** The states of one panel. Ids are in the order of discovery, so the start's is 0. */
interface Group extends Panel {
  readonly id: number;
  /** Its first state. */
  readonly sample: State;
}

/** A panel that is drawn, with the moves that arrive in it. */
type ShownPanel = Group & { readonly steps: readonly Step[] };

const MOST_GROUPS = 2000;
/** Each panel may list or draw every cell. This many in all leave a file about 2 MB. */
const MOST_CELLS = 2_000_000;

/** Sorts states into panels, and chooses which to draw. A path's panels come first. */
export class Panels {
  private readonly groups: Map<string, Group> = new Map();
  /** The titles of the path's panels, which are kept even past the most groups. */
  private readonly visited: ReadonlySet<string>;
  /** Whether some states were left out of the groups, with an id of -1. */
  private hasMore = false;

  constructor(
    private readonly space: StateSpace,
    private readonly steps: readonly Step[] = [],
  ) {
    this.visited = new Set(steps.map(({ to }) => panelOf(space, to).title));
  }

  /** The id of a state's panel, which may be a new one. */
  add(sample: State): number {
    const { groups } = this;
    const { title, order } = panelOf(this.space, sample);
    let group = groups.get(title);
    if (!group && (groups.size < MOST_GROUPS || this.visited.has(title))) {
      groups.set(title, group = { title, order, sample, id: groups.size });
    }
    this.hasMore ||= !group;
    return group?.id ?? -1;
  }

  /** A winning move may arrive in a panel that no state is in. It stays in the last. */
  idOfMove(from: State, to: State): number {
    const find = (state: State): Group | undefined =>
      this.groups.get(panelOf(this.space, state).title);
    return (find(to) ?? find(from))?.id ?? -1;
  }

  /** Up to `most` panels in their order, or on a very large map as few as `least`. */
  choose(least: number, most: number): ShownPanel[] {
    const affordable = MOST_CELLS / this.space.level.cells.length;
    const room = Math.max(least, Math.min(most, affordable));
    const stepsIn = groupBy(this.steps, (at) => this.idOfMove(at.from, at.to));
    const all = [...this.groups.values()].sort((a, b) => a.order - b.order);
    const first = all.filter(({ id }) => id === 0 || stepsIn.has(id));
    const kept = [...new Set([...first, ...all])].slice(0, room);
    return all.filter((group) => kept.includes(group))
      .map((group) => ({ ...group, steps: stepsIn.get(group.id) ?? [] }));
  }

  /** "12 of 40 panels are shown, 28 left out", unless all are drawn. */
  leftOut(drawn: number): string {
    const { size } = this.groups;
    const [all, rest] = [size, size - drawn]
      .map((panels) => `${this.hasMore ? "over " : ""}${grouped(panels)}`);
    const note = `${drawn} of ${all} panels are shown, ${rest} left out`;
    return drawn < size ? note : "";
  }
}

/** The board in a panel. The player is only in the one that it starts in. */
export function panelFrame(
  space: StateSpace,
  { id, sample }: Group,
  state: State = sample,
): Frame {
  const own = piecesFrame(space, state);
  const pieces = otherPieces(boardOf(space), own);
  return inPanel(space, id ? { cell: -1, scene: { pieces } } : own, sample);
}
