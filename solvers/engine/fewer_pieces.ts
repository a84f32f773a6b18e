// The easier puzzles that `easier: "fewer pieces"` promises: the same rules, on a level
// and in states that keep only a group of the pieces.
import { manhattan } from "./grid.ts";
import { alphabetOf, withoutTile } from "./legend.ts";
import { levelWith } from "./level.ts";
import {
  declaredKinds,
  type Kind,
  linksOf,
  piecesOf,
  typeOf,
} from "./pieces.ts";
import { isEqual, type StateSpace } from "./space.ts";
import { Slots } from "./table.ts";
import type { Level, LevelPiece, State } from "./types.ts";

/** A piece that an easier puzzle may do without, at its index in its kind's list. */
export interface Member {
  readonly kind: Kind;
  readonly index: number;
  /** The same for pieces that are alike, so that their groups share a table. */
  readonly type: string;
  /** Its home, or else where it begins. */
  readonly place: number;
}

export type Group = readonly Member[];

/** How to see a state of the real puzzle as one of an easier puzzle. */
export interface View {
  readonly project: (state: State) => State;
  /** Which of the real state's slots it has, for a table with digits. */
  readonly slots?: Int32Array;
}

/** Sets of pieces, each of which is left alone on the board in an easier puzzle. */
export interface Grouping {
  readonly groups: readonly Group[];
  /** How many of the groups each piece is in. */
  readonly share: number;
}

/** Each group costs a look-up for each state, so there are no more than this. */
const MOST_GROUPS = 70;
const FEW = 5;

export class FewerPieces {
  private readonly slots: Slots;
  /** The kinds that are lists in a state. Any other piece is always kept, as a lead is. */
  private readonly lists: ReadonlyMap<Kind, LevelPiece[]>;
  private readonly members: readonly Member[];

  constructor(private readonly space: StateSpace) {
    const { level, start } = space;
    const kinds = declaredKinds(level.puzzle).filter(({ part }) =>
      Array.isArray(start[part])
    );
    this.lists = new Map(kinds.map((kind) => [kind, piecesOf(level, kind)]));
    this.members = [...this.lists].flatMap(([kind, pieces]) => {
      if (kind.shape === "chain") return [];
      const { length } = start[kind.part] as number[];
      if (length !== pieces.length) {
        space.refuse(
          `easier needs the part "${kind.part}" to list the ${pieces.length} pieces ` +
            `of level.pieces in their order, but the start has ${length}`,
        );
      }
      return pieces.map((piece, index) => {
        const type = `${kind.part} ${typeOf(level, kind, piece)}`;
        const place = piece.home < 0 ? piece.cell : piece.home;
        return { kind, index, place, type };
      }).slice(Number(kind.hasLead));
    });
    this.slots = new Slots(space, start);
  }

  /** Whether no move shifts two pieces, so that groups' costs can be added. */
  get isAdded(): boolean {
    return this.space.level.puzzle.easier !== "fewer pieces";
  }

  /** Whether a piece must get somewhere that no group counts: a player, lead or chain. */
  get hasOthers(): boolean {
    return this.space.hasPlayer || declaredKinds(this.space.level.puzzle)
      .some((kind) =>
        kind.hasLead || !this.lists.has(kind) || kind.shape === "chain"
      );
  }

  /**
   * The groups of up to so many pieces, beside which a chain keeps as many links. There
   * are none if that is the whole puzzle, or if they would be too many.
   */
  grouping(size: number): Grouping | undefined {
    const { members, members: { length } } = this;
    const isLonger = ([{ shape }, pieces]: [Kind, LevelPiece[]]): boolean =>
      shape === "chain" && pieces[0].cells.length > size;
    if (size >= length && ![...this.lists].some(isLonger)) {
      // With one piece beside a lead, the lead alone is still easier.
      const isEasier = size === 1 && length === 1 && this.hasOthers;
      return isEasier ? { groups: [[]], share: 1 } : undefined;
    }
    if (size >= length) return { groups: [members], share: 1 };
    const areAlike = new Set(members.map(({ type }) => type)).size < length;
    // Every group of a few pieces is taken, unless their costs are to be added.
    if (!areAlike && (this.isAdded || length > FEW)) {
      const even = Math.ceil(length / Math.ceil(length / size));
      return { groups: this.clusters(even), share: 1 };
    }
    // Alike pieces have no names to group them by, so of them too every group is taken.
    let groups: Member[][] = [[]];
    for (let taken = 0; taken < size; taken++) {
      groups = groups.flatMap((group) => {
        const later = members.slice(members.indexOf(group.at(-1)!) + 1);
        return later.map((next) => [...group, next]);
      });
      if (taken > 0 && groups.length > MOST_GROUPS) return;
    }
    return { groups, share: groups.length * size / length };
  }

  /** The view that keeps only a group, and so many links of a chain. */
  viewOf(group: Group, links: number): View {
    const { start } = this.space;
    const kept = [...this.lists.keys()]
      .map((kind) => [kind.part, this.kept(kind, group, links)] as const);
    const project = (state: State): State => {
      const easier: Record<string, unknown> = { ...state };
      for (const [part, indices] of kept) {
        easier[part] = indices.map((index) => (state[part] as number[])[index]);
      }
      return easier as State;
    };
    // A state that holds the numbers of its slots shows which of them are kept.
    let slot = 0;
    const numbered = Object.entries(start)
      .map(([part, value]) => [part, [value].flat().map(() => slot++)]);
    const slots = Object.values(project(Object.fromEntries(numbered))).flat();
    return { project, slots: Int32Array.from(slots as number[]) };
  }

  /** The slots of a real state. They last until the next is read. */
  read(state: State): Slots {
    if (this.slots.read(state)) return this.slots;
    this.space.refuse(
      "easier needs each list in a state to keep its length; for a piece that has gone, use -1",
    );
  }

  /** Says whether a move of an easier puzzle shifts a piece of its group. */
  charger(): (from: State, to: State) => boolean {
    const kinds = [...new Set(this.members.map(({ kind }) => kind))];
    return (from, to) => {
      for (let k = 0; k < kinds.length; k++) {
        const { part, hasLead } = kinds[k];
        const [before, after] = [from[part] as number[], to[part] as number[]];
        if (before === after) continue;
        for (let i = hasLead ? 1 : 0; i < before.length; i++) {
          const [was, is] = [before[i], after[i]];
          if (was === is) continue;
          if (typeof was === "number" || !isEqual(was, is)) return true;
        }
      }
      return false;
    };
  }

  /** The level without the other pieces, nor the homes that only they could use. */
  levelFor(group: Group, links: number): Level {
    const { level, level: { puzzle } } = this.space;
    const cells = level.cells.slice();
    const [data, settings] = [{ ...level.data }, { ...level.settings }];
    const lift = (cell: number, tile: string): unknown =>
      cells[cell] = withoutTile(puzzle.format, cells[cell], tile);
    for (const [kind, pieces] of this.lists) {
      const kept = this.kept(kind, group, links);
      const things = kind.shape === "chain" ? linksOf(pieces[0]) : pieces;
      const gone = things.filter((_, index) => !kept.includes(index));
      const homeTile = !kind.hasLead && !kind.sharesHomes && kind.homeTile;
      for (const { cells, home } of gone) {
        for (const cell of cells) lift(cell, kind.tile);
        if (homeTile) lift(home, homeTile);
      }
      const stays = (_: unknown, at: number): boolean =>
        !gone.some(({ rank }) => rank === at);
      for (const key of [kind.part, homeTile || ""]) {
        if (key in data) data[key] = [data[key]].flat().filter(stays);
      }
      if (kind.field) settings[kind.field] = kept.length;
    }
    return levelWith(level, { cells, data, settings });
  }

  /** Equal for levels that differ only in where the player and the pieces begin. */
  get ground(): string {
    const { level, level: { puzzle: { format } } } = this.space;
    const { stacks } = alphabetOf(format);
    const tiles = ["start", ...[...this.lists.keys()].map(({ tile }) => tile)];
    const bare = level.cells.map((code) =>
      stacks[code].filter((tile) => tiles.includes(tile))
        .reduce((code, tile) => withoutTile(format, code, tile), code)
    );
    const data = { ...level.data };
    const pieces = [...this.lists].map(([{ part }, pieces]) => {
      delete data[part];
      return pieces.map(({ rank, cell, cells, home }) =>
        [rank, home, cells.map((at) => at - cell)].join()
      );
    });
    const parts = [level.cols, level.goal, level.settings, data, pieces];
    return JSON.stringify(parts) + new TextDecoder().decode(bare);
  }

  /** Parts the pieces into groups that lie close together, and so get in each other's way most. */
  private clusters(size: number): Member[][] {
    const { members, space: { level } } = this;
    const groups: Member[][] = [];
    for (const left = [...members]; left.length > 0;) {
      const group = left.splice(0, 1);
      const away = ({ place }: Member): number =>
        group.reduce((sum, to) => sum + manhattan(level, place, to.place), 0);
      while (group.length < size && left.length > 0) {
        const nearest = left.reduce((a, b) => away(b) < away(a) ? b : a);
        group.push(...left.splice(left.indexOf(nearest), 1));
      }
      groups.push(members.filter((member) => group.includes(member)));
    }
    return groups;
  }

  /** The indices of a kind's list that an easier puzzle keeps. */
  private kept(kind: Kind, group: Group, links: number): number[] {
    if (kind.shape === "chain") {
      return [...this.lists.get(kind)![0].cells.keys()].slice(0, links);
    }
    const own = group.flatMap((one) => one.kind === kind ? one.index : []);
    return kind.hasLead ? [0, ...own] : own;
  }
}
