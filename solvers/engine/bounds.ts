// A level's bound from its puzzle's `easier`: which tables it has, and when they grow.
//
// Tables are made only once the search has done as much work as they should take. An
// easy level thus pays nothing, and tables that do not help at most double the time.
import {
  FewerPieces,
  type Group,
  type Grouping,
  type View,
} from "./fewer_pieces.ts";
import { levelWith } from "./level.ts";
import { declaredKinds } from "./pieces.ts";
import { StateSpace } from "./space.ts";
import { ABSENT, DEAD, Table, type TablePlan } from "./table.ts";
import { groupBy } from "./text.ts";
import type { EasierPuzzle, Puzzle, Rules, State } from "./types.ts";

/** The estimate of a state that the easier puzzle does not have, against its promise. */
export const UNKNOWN = -1;

/** One look into a table, for a state of the real puzzle. */
interface Lookup extends View {
  readonly table: Table;
}

/** What a run keeps from one level to the next, for as long as they have one ground. */
export class KeptTables {
  puzzle: Puzzle | undefined;
  ground = "";
  /** The work of those levels' searches, which counts toward larger tables. */
  work = 0;
  /** How many pieces each table holds. */
  size = 0;
  /** By the types of their pieces, with the easier puzzle that each was made from. */
  tables: Map<string, { table: Table; space: StateSpace }> = new Map();
}

/** Making a table is given up once it has taken this many times the work expected. */
const PATIENCE = 4;
/** Roughly what it takes to make a table, which then keeps far less. */
const BYTES_PER_STATE = 75;
/** The work that it takes to set up a table, however small. */
const SETUP = 200;
/** After tables that spared next to nothing, the next wait so many times as long. */
const MOST_CAUTION = 16;
/** A search that waited for all the work of larger tables than this would fill its memory. */
const LONG_WAIT = 2_000_000;

export class Bounds {
  /** The search's work at which to `grow`. */
  due = 0;
  /** The memory that the tables hold, and the work that all have taken. */
  bytes = 0;
  work = 0;
  private lookups: readonly Lookup[] = [];
  private share = 1;
  /** How many pieces each of the next tables will hold. */
  private nextSize = 1;
  /** The work that the next tables should take, and the states of the largest. */
  private expected = 0;
  private largest = 0;
  /** How many times as long it waits, after tables that were of little use. */
  private caution = 1;
  private pieces: FewerPieces | undefined;

  /** `roots` are the states from which all that it is asked about are reached. */
  constructor(
    private readonly space: StateSpace,
    private readonly roots: readonly State[] = [space.start],
    private readonly kept: KeptTables = new KeptTables(),
  ) {
    if (kept.puzzle === space.level.puzzle && this.inherit()) return;
    Object.assign(kept, new KeptTables());
    // A first table has a state for each cell, or for each pair of them with a player.
    const { cellCount: cells, hasPlayer, start, level: { puzzle } } = space;
    const tables = declaredKinds(puzzle).flatMap(({ part, alike, shape }) =>
      alike || shape === "chain" ? 1 : start[part]
    );
    const each = SETUP + cells ** (hasPlayer ? 2 : 1) / 8;
    const isOwn = typeof puzzle.easier === "function";
    this.expect(isOwn ? cells / 4 : tables.length * each);
  }

  get hasTables(): boolean {
    return this.lookups.length > 0;
  }

  /** The least first cost of a win from a state: `Infinity` for none, or else `UNKNOWN`. */
  estimate(state: State): number {
    const { lookups, pieces } = this;
    const read = pieces?.read(state);
    let [most, sum] = [0, 0];
    for (let i = 0; i < lookups.length; i++) {
      const { table, table: { digits, whole, charged }, slots, project } =
        lookups[i];
      let index = 0;
      if (digits === undefined) index = table.states!.find(project(state));
      else {
        const { values, width } = read!;
        for (let at = 0; at < slots!.length; at++) {
          index += digits[at * width + values[slots![at]]];
        }
      }
      const cost = index < 0 ? ABSENT : (whole ?? charged!)[index];
      if (cost === ABSENT) return UNKNOWN;
      if (cost === DEAD) return Infinity;
      if (whole !== undefined && cost > most) most = cost;
      if (charged !== undefined) sum += charged[index] - 1;
    }
    // A move that shifts one piece is charged to each group that the piece is in.
    return Math.max(most - 1, Math.ceil(sum / this.share));
  }

  /**
   * Makes the next tables, within so much memory. It is false if they would not come,
   * and the bound is then as it was. `onProgress` may throw to stop it.
   */
  grow(room: number, onProgress?: () => void): boolean {
    let [done, held] = [0, 0];
    if (this.largest * BYTES_PER_STATE > room) {
      this.expect(Infinity);
      return false;
    }
    const allowed = PATIENCE *
      Math.max(this.expected, this.space.cellCount * PATIENCE);
    const make: Maker = (plan) => {
      let spent = 0;
      const goesOn = (work: number, bytes: number): boolean => {
        onProgress?.();
        spent = work;
        if (held + bytes > room) this.expected = Infinity;
        return done + work <= allowed && held + bytes <= room;
      };
      const table = Table.of({ ...plan, goesOn });
      done += table?.work ?? spent;
      held += table?.bytes ?? 0;
      return table;
    };
    const { easier } = this.space.level.puzzle;
    const isMade = typeof easier === "string"
      ? this.usePieces(this.nextSize, make)
      : this.useOwnRules(make);
    this.work += done;
    if (!isMade) this.expect(PATIENCE * this.expected);
    return isMade;
  }

  /** Is told what share of the search so far the latest tables would have spared. */
  rate(spared: number): void {
    this.caution = Math.max(1, Math.min(MOST_CAUTION, 2 / spared - 2));
    this.expect(this.expected);
  }

  /** Makes every table that is expected to take no more than this work. */
  growTo(work: number): this {
    while (this.due <= work) this.grow(Infinity);
    return this;
  }

  /** Notes the work that the level's search took in the end. */
  finish(work: number): void {
    if (this.pieces) this.kept.work += work;
  }

  private expect(work: number): void {
    this.expected = work;
    const wait = Math.min(work, Math.max(LONG_WAIT, work / PATIENCE));
    this.due = this.caution * wait - (this.pieces ? this.kept.work : 0);
  }

  private useOwnRules(make: Maker): boolean {
    const { level, view } = this.space;
    const { name, format, moves, freeMoves, chosen, easier } = level.puzzle;
    const all = (easier as EasierPuzzle<object, State>["rules"])(view, chosen);
    const lookups: Lookup[] = [];
    for (const given of [all].flat()) {
      const { of, ...rules } = given ?? {};
      if (typeof of !== "function") {
        this.space.refuse(
          "easier(level) must return rules with of(state), which gives the easier state",
        );
      }
      const project = of as Lookup["project"];
      const parts = { format, moves: rules.move ? moves : "", freeMoves };
      const puzzle = { ...parts, name: `${name}: easier` } as Puzzle;
      const start = project(this.roots[0]);
      const whole = { ...rules, start } as Rules;
      const space = new StateSpace(levelWith(level, { puzzle }), whole);
      const table = make({ space, roots: [start], keepsWhole: true });
      if (!table) return false;
      lookups.push({ table, project });
    }
    this.use(lookups);
    this.expect(Infinity);
    return true;
  }

  /** Takes over the last level's tables, if they are this one's too. */
  private inherit(): boolean {
    const { kept } = this;
    this.pieces = new FewerPieces(this.space);
    const reuse: Maker = (plan, types) => {
      const { table, space } = kept.tables.get(types!) ?? {};
      // The rules may go by where the pieces began, so they are tried on some states.
      const tried = table && behaviourOf(space!, table);
      if (table && behaviourOf(plan.space, table) === tried) return table;
    };
    const isSame = kept.ground === this.pieces.ground &&
      this.usePieces(kept.size, reuse) &&
      this.estimate(this.roots[0]) !== UNKNOWN;
    if (isSame) return true;
    this.use([]);
    this.nextSize = 1;
    this.largest = 0;
    return false;
  }

  private usePieces(size: number, make: Maker): boolean {
    const { space, kept } = this;
    const pieces = this.pieces ??= new FewerPieces(space);
    const grouping = pieces.grouping(size);
    if (!grouping) {
      this.expected = Infinity;
      return false;
    }
    const { groups, share } = grouping;
    const { isAdded, ground } = pieces;
    const tables: KeptTables["tables"] = new Map();
    const lookups: Lookup[] = [];
    for (const [types, alike] of byTypes(grouping)) {
      const views = alike.map((group) => pieces.viewOf(group, size));
      const plan = {
        space: new StateSpace(pieces.levelFor(alike[0], size)),
        roots: views.flatMap(({ project }) => this.roots.map(project)),
        keepsWhole: !isAdded || pieces.hasOthers,
        isCharged: isAdded ? pieces.charger() : undefined,
      };
      // Most states of a large table are dead, where any are, and it can do without them.
      const smaller = this.lookups.some(({ table }) => table.hasDead) &&
        new Bounds(plan.space, plan.roots);
      const isDead = smaller && smaller.usePieces(Math.min(2, size - 1), make)
        ? (state: State) => smaller.estimate(state) === Infinity
        : undefined;
      const table = make({ ...plan, isDead, mayBeDense: true }, types);
      if (!table) return false;
      tables.set(types, { table, space: plan.space });
      lookups.push(...views.map((view) => ({ table, ...view })));
    }
    Object.assign(kept, { puzzle: space.level.puzzle, ground, size, tables });
    const before = Math.max(1, ...this.lookups.map(({ table }) => table.size));
    this.share = share;
    this.use(lookups);
    // The next size is the first that changes the groups, or a chain.
    let next: Grouping | undefined;
    this.nextSize = size;
    do next = pieces.grouping(++this.nextSize); while (
      next && groups.length > 1 && next.share === 1 &&
      next.groups.length === groups.length
    );
    // One more piece multiplies a table's states by about as many as each slot has
    // values, but alike pieces have fewer arrangements.
    const { table, slots } = lookups.reduce((a, b) =>
      b.table.size > a.table.size ? b : a
    );
    const orders = tables.size < groups.length ? this.nextSize : 1;
    const perPiece = table.size ** (1 / slots!.length) / orders;
    const growth = Math.min(table.size / before, perPiece) **
      (this.nextSize - size);
    const each = SETUP + table.work * Math.max(2, growth);
    this.largest = table.size * growth;
    this.expect(next ? byTypes(next).size * each : Infinity);
    return true;
  }

  private use(lookups: readonly Lookup[]): void {
    this.lookups = lookups;
    this.bytes = [...new Set(lookups.map(({ table }) => table))]
      .reduce((sum, { bytes }) => sum + bytes, 0);
  }
}

/** Gives the table for a plan, or nothing. `types` names its pieces, if it has some. */
type Maker = (plan: Omit<TablePlan, "goesOn">, types?: string) => Table | void;

/** The groups that share each table. */
function byTypes({ groups }: Grouping): Map<string, Group[]> {
  return groupBy(groups, (group) => group.map(({ type }) => type).join());
}

/** What some rules make of a table's samples. */
function behaviourOf(space: StateSpace, { samples }: Table): string {
  const moves = (from: State): unknown[] =>
    space.moves(from).map(({ cost, state }) => [`${cost}`, state]);
  return JSON.stringify(samples.map((one) => [space.won(one), moves(one)]));
}
