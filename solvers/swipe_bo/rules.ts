import { glider } from "../engine/glider.ts";
import { movesTo } from "../engine/grid.ts";
import { sizeFields } from "../engine/legend.ts";
import { DIRECTIONS } from "../engine/level.ts";
import { WIN } from "../engine/search.ts";
import type { Definition, Format, Level, Rules } from "../engine/types.ts";

export type Bo = {
  readonly cell: number;
  /** The cells of the keys taken, in reading order. */
  readonly keys: readonly number[];
};

/** The three ways to lose a slide. */
export const OFF_THE_MAP = "Bo slides off the map";
export const ENDLESS = "the signs send Bo round for ever";
export const STUCK = "Bo ends on a sign that faces a wall";

export function swipeBoRules(level: Level): Rules<Bo> {
  const isWall = (cell: number): boolean => level.at(cell) === "#";
  const isKey = (cell: number): boolean => level.at(cell) === "K";
  /** The direction that the cell's sign shows, or -1. */
  const signOn = (cell: number): number => DIRECTIONS.indexOf(level.at(cell));

  const slide = glider(level, {
    blocks: isWall,
    turns: (cell, direction) => signOn(cell) < 0 ? direction : signOn(cell),
    pauses: (cell) => isKey(cell) || cell === level.goal,
  });

  function won({ cell, keys }: Bo): boolean {
    return cell === level.goal && keys.length === level.marks.length;
  }

  function move(
    { cell, keys }: Bo,
    letter: string,
    route?: number[],
  ): Bo | string {
    if (isWall(level.step(cell, letter))) {
      return "a wall is next to Bo on that side";
    }
    let at = slide(cell, DIRECTIONS.indexOf(letter), route);
    // Where Bo has paused, and heading which way, since the last new key.
    let sinceLastKey: number[] = [];
    for (; at.ending === "paused"; at = slide(at.cell, at.direction, route)) {
      if (isKey(at.cell) && !keys.includes(at.cell)) {
        keys = [...keys, at.cell].sort((a, b) => a - b);
        sinceLastKey = [];
      }
      if (won({ cell: at.cell, keys })) return { cell: at.cell, keys };
      const moment = at.cell * 4 + at.direction;
      if (sinceLastKey.includes(moment)) break;
      sinceLastKey.push(moment);
    }
    if (at.ending === "edge") return OFF_THE_MAP;
    if (at.ending !== "block") return ENDLESS;
    if (signOn(at.cell) >= 0) return STUCK;
    return { cell: at.cell, keys };
  }

  return { start: { cell: level.start, keys: [] }, move, won };
}

function swipes(rules: Rules<Bo>, from: Bo): Bo[] {
  return [...DIRECTIONS].map((letter) => rules.move(from, letter))
    .filter((to) => typeof to !== "string");
}

/** Where Bo can rest. Keys change no slide, except by ending it in a win. */
function restingCells(rules: Rules<Bo>): Set<number> {
  const cells = new Set([rules.start.cell]);
  for (const cell of cells) {
    for (const to of swipes(rules, { cell, keys: [] })) cells.add(to.cell);
  }
  return cells;
}

/** The swipes left from each cell to the exit, with only one key to fetch. */
function withOneKey(
  level: Level,
  rules: Rules<Bo>,
  cells: Iterable<number>,
  key: number | undefined,
): (bo: Bo) => number {
  const others = level.marks.filter((mark) => mark !== key);
  const placeOf = ({ cell, keys }: Bo): number =>
    cell * 2 + Number(keys.includes(key!));
  const origins = new Map<number, number[]>();
  for (const cell of cells) {
    for (const from of [{ cell, keys: others }, { cell, keys: level.marks }]) {
      for (const to of swipes(rules, from)) {
        const place = rules.won(to) ? WIN : placeOf(to);
        if (!origins.has(place)) origins.set(place, []);
        origins.get(place)!.push(placeOf(from));
      }
    }
  }
  const left = movesTo(WIN, (place) => origins.get(place) ?? []);
  return (bo) => left(placeOf(bo));
}

export const guides: Pick<Definition<object, Bo>, "heuristic" | "backwards"> = {
  /** The swipes left if only the most awkward of the keys had to be fetched. */
  heuristic(level) {
    const rules = swipeBoRules(level);
    const cells = restingCells(rules);
    const keys = level.marks.length > 0 ? level.marks : [undefined];
    const guesses = keys.map((key) => withOneKey(level, rules, cells, key));
    return (bo) => Math.max(...guesses.map((guess) => guess(bo)));
  },
};

export const format: Format = {
  legend: {
    "#": "wall",
    ".": "floor",
    S: "start",
    E: "goal",
    K: "key",
    L: "left",
    R: "right",
    U: "up",
    D: "down",
  },
  names: { goal: "exit" },
  header: [sizeFields(1, 200)],
  framing: "end-of-file",
  maxCases: 40,
  maxCells: 1_000_000,
  marks: { cell: "K", noun: "keys", limit: 7, accepts: 10 },
};
