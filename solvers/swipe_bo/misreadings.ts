import {
  byRule,
  changingMoves,
  playingMoves,
  pricingMoves,
  type Tried,
} from "../diagnose/mutations.ts";
import { DIRECTIONS } from "../engine/level.ts";
import type { Level, Misreading, Mutation } from "../engine/types.ts";
import { type Bo, ENDLESS, OFF_THE_MAP, STUCK } from "./puzzle.ts";

type Keys = Bo["keys"];

/** What the true rules made of one swipe. */
interface Slide extends Tried<Bo> {
  /** Why it was lost, if it was. */
  readonly lost?: string;
  /** The places that the slides of this search have marked. */
  readonly marked: Map<unknown, boolean>;
  /** Bo after so many cells. */
  after(entered: number): Bo;
  /** Whether Bo is on the exit with every key, even where the level has no goal. */
  wins(bo: Bo): boolean;
}

/** A test of a slide's cell, which has this index in its route. */
type CellTest = (cell: number, index: number, slide: Slide) => boolean;

function isSign(level: Level, cell: number): boolean {
  return DIRECTIONS.includes(level.at(cell));
}

function keysAfter(level: Level, held: Keys, route: readonly number[]): Keys {
  return level.marks.filter((key) => held.includes(key) || route.includes(key));
}

/** The route of an endless slide, which ends where it repeats, made longer. */
function withMoreLaps(route: readonly number[], laps: number): number[] {
  const last = route.length - 1;
  const before = route.findLastIndex((cell, i) =>
    i < last && cell === route[last] &&
    (i === 0 || route[i - 1] === route[last - 1])
  );
  const lap = before < 0 ? [] : route.slice(before + 1);
  return route.concat(...Array(laps).fill(lap));
}

/** Gives slides other outcomes. Where `change` gives none, the true one stands. */
function changingSlides(
  change: (slide: Slide) => Bo | string | false | undefined,
): Mutation<Bo> {
  return changingMoves((move, marked) => {
    const { level, from, next, route } = move;
    const after = (entered: number): Bo => ({
      cell: route[entered - 1] ?? from.cell,
      keys: keysAfter(level, from.keys, route.slice(0, entered)),
    });
    const lost = typeof next === "string" ? next : undefined;
    const wins = ({ cell, keys }: Bo): boolean =>
      level.at(cell) === "E" && keys.length >= level.marks.length;
    const outcome = change({ ...move, lost, marked, after, wins });
    // A second mutation must not see cells that Bo no longer gets to.
    if (typeof outcome === "object") {
      route.length = route.indexOf(outcome.cell) + 1;
    }
    return outcome;
  });
}

const LOOPS = "A slide is endless only once it repeats itself with no new " +
  "key; until then it may cross its own track, and win on a later lap.";

/** Bo rests where a slide was lost for this reason, if its last cell passes the test. */
function restsAfter(reason: string, test: CellTest = () => true): Mutation<Bo> {
  return cutAt((cell, i, slide) =>
    slide.lost === reason && isLast(cell, i, slide) && test(cell, i, slide)
  );
}

/** Cuts a slide at the first cell that passes the test. By default Bo rests there. */
function cutAt(
  test: CellTest,
  outcome = (entered: number, slide: Slide): Bo | string =>
    slide.after(entered),
): Mutation<Bo> {
  return changingSlides((slide) => {
    const index = slide.route.findIndex((cell, i) => test(cell, i, slide));
    return index < 0 ? undefined : outcome(index + 1, slide);
  });
}

const isLocked: CellTest = (cell, index, slide) =>
  slide.level.at(cell) === "E" && !slide.wins(slide.after(index + 1));
const isLast: CellTest = (_, index, { route }) => index === route.length - 1;
const isNoSign: CellTest = (cell, _, { level }) => !isSign(level, cell);
const circles = (): string => "it takes the slide for endless";
const isRepeat: CellTest = (cell, index, { route }) =>
  route.indexOf(cell) < index;
const isRepeatOrFirst: CellTest = (cell, index, slide) =>
  cell === slide.from.cell || isRepeat(cell, index, slide);
const isSignAgain: CellTest = (cell, index, slide) =>
  isSign(slide.level, cell) && isRepeat(cell, index, slide);
/** Whether Bo has been here before, heading the same way. */
const isRetraced: CellTest = (cell, index, { route, level, from }) =>
  route.some((other, i) =>
    i < index && other === cell &&
    (isSign(level, cell) || (route[i - 1] ?? from.cell) === route[index - 1])
  );

/** A program may look for the exit before it looks for a loop, or after. */
function circlingAt(test: CellTest): Mutation<Bo>[] {
  const winsFirst = cutAt(
    test,
    (entered, { after, wins }) =>
      wins(after(entered)) ? after(entered) : circles(),
  );
  return [winsFirst, cutAt(test, circles)];
}

/** Slides go on over the exit, and Bo wins by resting there with every key. */
function pastTheExit(mutation: Mutation<Bo>): Mutation<Bo> {
  return {
    map: () => ({ goal: -1 }),
    rules: (usual, level) => ({
      ...mutation.rules?.(usual, level),
      won: ({ cell, keys }) =>
        level.at(cell) === "E" && keys.length === level.marks.length,
    }),
  };
}

/** Bo's keys after he enters a key's cell with these. */
type Take = (keys: Keys, key: number, slide: Slide) => Keys;

/**
 * Keys are taken in another way. If it `loops`, an endless slide goes round once more
 * for each key.
 */
function taking(take: Take, { loops = true } = {}): Mutation<Bo> {
  return pastTheExit(changingSlides((slide) => {
    const { level, route, lost, wins } = slide;
    const laps = loops && lost === ENDLESS ? level.marks.length : 0;
    let { keys } = slide.from;
    for (const cell of withMoreLaps(route, laps)) {
      if (level.at(cell) === "K") keys = take(keys, cell, slide);
      if (wins({ cell, keys })) return { cell, keys };
    }
    return lost ??
      { cell: route.at(-1)!, keys: keys.toSorted((a, b) => a - b) };
  }));
}

/** The exit counts if the slide crossed it at all, and ends in such a way. */
function exitRemembered(counts: (lost?: string) => boolean): Mutation<Bo> {
  return changingSlides(({ level: { goal }, route, lost, after, wins }) => {
    const bo = { ...after(route.length), cell: goal };
    return route.includes(goal) && wins(bo) && counts(lost) && bo;
  });
}

/** Bo wins on the exit when he holds so many keys. */
function opensWith(enough: (level: Level) => number): Mutation<Bo> {
  return cutAt(
    (cell, i, { level, after }) =>
      cell === level.goal && after(i).keys.length >= enough(level),
    (_, { level }) => ({ cell: level.goal, keys: level.marks }),
  );
}

export const misreadings: Misreading<Bo>[] = byRule<Bo>({
  "A slide that leaves the map is lost.": [{
    name: "edge-stops",
    belief: "the edge of the map stopped Bo like a wall",
    forms: [restsAfter(OFF_THE_MAP, isNoSign), restsAfter(OFF_THE_MAP)],
  }],
  "A slide that ends on a sign that faces a wall is lost.": [{
    name: "rests-on-a-sign",
    belief: "Bo could rest on a sign that faces a wall, and swipe again",
    ...restsAfter(STUCK),
  }, {
    name: "sign-leads-into-a-wall",
    belief: "a sign could send Bo into the wall that it faces",
    ...changingSlides(({ lost, level, route, after, usual }) => {
      if (lost !== STUCK) return undefined;
      const bo = after(route.length);
      const way = level.at(bo.cell);
      const wall = level.step(bo.cell, way);
      const isThick = level.at(level.step(wall, way)) === "#";
      const inWall = { ...bo, cell: wall };
      return isThick ? inWall : usual.move(inWall, way);
    }),
    witness: "4 1\nS\nD\n#\nE\n",
  }, {
    name: "sign-at-a-wall-ignored",
    belief: "a sign that faces a wall were plain floor",
    map: (level) => ({
      cells: level.cells.map((code, cell) =>
        isSign(level, cell) &&
          level.at(level.step(cell, level.at(cell))) === "#"
          ? ".".charCodeAt(0)
          : code
      ),
    }),
  }],
  "A slide that circles for ever is lost.": [{
    name: "rests-in-a-loop",
    belief: "Bo came to rest when a slide closes a loop",
    forms: [isSignAgain, isRetraced, isRepeat].map((test) =>
      cutAt((cell, i, slide) => slide.lost === ENDLESS && test(cell, i, slide))
    ),
  }],
  "Bo wins on entering the exit with every key, in mid-slide too.": [{
    name: "must-rest-on-the-exit",
    belief: "Bo had to come to rest on the exit",
    ...pastTheExit({}),
  }, {
    name: "lost-slide-never-wins",
    belief: "a slide that would be lost later could not win on the way",
    ...pastTheExit(
      cutAt((_, i, { lost, after, wins }) => !lost && wins(after(i + 1))),
    ),
  }, {
    name: "key-ignored",
    belief: "the exit opened without the keys",
    cells: { K: "." },
  }, {
    name: "one-key-is-enough",
    belief: "any one key opened the exit",
    ...opensWith(() => 1),
  }, {
    name: "one-key-short",
    belief: "the exit opened with one key still missing",
    ...opensWith(({ marks }) => marks.length - 1),
  }],
  "Bo must hold every key at the moment of entering the exit.": [{
    name: "exit-before-key",
    belief:
      "a slide won by crossing the exit first and the last key afterwards",
    forms: [
      exitRemembered(() => true),
      exitRemembered((lost) => !lost),
      exitRemembered((lost) => lost === ENDLESS),
      exitRemembered((lost) => lost !== ENDLESS),
      exitRemembered((lost) => lost !== OFF_THE_MAP),
    ],
    witness: "4 2\nS.\nE.\nK.\nRL\n",
  }],
  "Keys taken earlier in the same slide count at the exit.": [{
    name: "keys-count-next-swipe",
    belief: "a key counted only from the next swipe on",
    forms: [false, true].map((atRest) =>
      pastTheExit(changingSlides(({ from, lost, route, after, wins }) => {
        const index = route.findIndex((cell) => wins({ ...from, cell }));
        if (index >= 0) return after(index + 1);
        const end = after(route.length);
        // Resting there unopened, Bo holds a key too many to have won.
        return !atRest && !lost && wins(end) &&
          { ...end, keys: [...end.keys, -1] };
      }))
    ),
  }],
  "Until Bo has every key, the exit is plain floor.": [{
    name: "locked-exit-is-a-wall",
    belief: "the exit were a wall until Bo has every key",
    ...cutAt(isLocked, (entered, { after, level }) => {
      const before = after(entered - 1);
      return isSign(level, before.cell) ? STUCK : before;
    }),
  }, {
    name: "locked-exit-stops",
    belief: "Bo stopped on the exit even without every key",
    ...cutAt(isLocked),
  }, {
    name: "locked-exit-loses",
    belief: "a slide were lost on entering the exit without every key",
    ...cutAt(isLocked, () => "it crosses the locked exit"),
  }, {
    name: "no-rest-on-the-locked-exit",
    belief: "Bo could not rest on the exit without every key",
    ...cutAt(
      (cell, i, slide) => isLast(cell, i, slide) && isLocked(cell, i, slide),
      () => "it ends on the locked exit",
    ),
  }],
  "With no keys on the map, the exit is open from the start.": [{
    name: "needs-a-key",
    belief: "a map without keys could not be won",
    answer: (moves, { marks }) => marks.length === 0 ? null : moves,
  }],
  "Sliding over a key takes it, once, and the slide goes on.": [{
    name: "key-stops",
    belief: "Bo stopped on a key",
    forms: [true, false].map((evenIfHeld) =>
      cutAt((cell, _, { level, from }) =>
        level.at(cell) === "K" && (evenIfHeld || !from.keys.includes(cell))
      )
    ),
  }, {
    name: "keys-only-at-rest",
    belief: "Bo took a key only by coming to rest on it",
    ...pastTheExit(changingSlides(({ level, from, lost, route, wins }) => {
      const exit = route.find((cell) => wins({ ...from, cell }));
      if (exit !== undefined) return { ...from, cell: exit };
      const cell = route.at(-1)!;
      return lost ?? { cell, keys: keysAfter(level, from.keys, [cell]) };
    })),
  }, {
    name: "key-counts-again",
    belief: "a key counted again each time that Bo slides over it",
    ...taking(
      (keys, _, { level }) => level.marks.slice(0, keys.length + 1),
      { loops: false },
    ),
  }, {
    name: "key-dropped-again",
    belief: "sliding over a key a second time put it back",
    ...taking((keys, key) =>
      keys.includes(key) ? keys.filter((held) => held !== key) : [...keys, key]
    ),
  }, {
    name: "one-key-a-slide",
    belief: "a slide took at most one key",
    ...taking((keys, key, { from }) =>
      keys === from.keys && !keys.includes(key) ? [...keys, key] : keys
    ),
  }],
  "The keys may be taken in any order.": [{
    name: "keys-in-order",
    belief: "the keys had to be taken in reading order",
    ...taking((keys, key, { level }) =>
      key === level.marks[keys.length] ? [...keys, key] : keys
    ),
  }],
  "A key, once taken, is kept.": [{
    name: "keys-in-one-slide",
    belief: "Bo dropped his keys after each slide",
    ...changingSlides(({ lost, route, after, wins }) => {
      const end = after(route.length);
      return !lost && !wins(end) && { ...end, keys: [] };
    }),
  }],
  "Each line of play has its own keys: the map must not change.": [{
    name: "keys-wiped-from-the-map",
    belief: "a key that one line of play takes were gone in all the others",
    ordered: true,
    ...taking((keys, key, { marked }) =>
      marked.size < marked.set(key, true).size ? [...keys, key] : keys
    ),
  }],
  "Each swipe starts from the keys of the state that it leaves.": [{
    name: "keys-leak",
    belief: "keys taken by one swipe were still held when it tries another",
    ordered: true,
    ...playingMoves<Bo, Keys>(({ usual, level, from, letter, route }, held) => {
      const keys = held.get(from) ?? from.keys;
      const next = usual.move({ ...from, keys }, letter, route);
      held.set(from, keysAfter(level, keys, route));
      return next;
    }),
  }],
  "A map may have 7 keys, which make 128 sets.": [{
    name: "few-keys",
    belief: "a map had at most {limit} keys",
    limit: {
      range: [1, 7],
      usual: 6,
      at: (most) => ({
        answer: (moves, { marks }) => marks.length > most ? null : moves,
      }),
    },
  }],
  [LOOPS]: [{
    name: "one-lap",
    belief: "a slide were endless as soon as it passes a sign again",
    forms: [isSignAgain, isRetraced].flatMap(circlingAt),
    witness: "4 2\n.S\nRD\nKE\nUL\n",
  }, {
    name: "crossing-is-a-loop",
    belief: "a slide were endless as soon as it enters any cell again",
    forms: [isRepeat, isRepeatOrFirst].flatMap(circlingAt),
  }],
  "Signs can lead one slide over the whole map, more than once.": [{
    name: "slide-within-the-map",
    belief:
      "a slide were endless once it is longer than a bound made from the map's size",
    forms: [
      (level: Level) => level.rows + level.cols,
      (level: Level) => level.cells.length,
    ].flatMap((bound) =>
      [0, 1].map((more) =>
        cutAt((_, index, { level }) => index >= bound(level) + more, circles)
      )
    ),
    witness: "1 12\nRES.......KL\n",
  }, {
    name: "long-slide-is-a-loop",
    belief: "a slide of more than {limit} cells were endless",
    limit: {
      range: [4, 2 ** 19],
      usual: 100,
      at: (most) => cutAt((_, index) => index >= most, circles),
    },
  }],
  "Only a cell where Bo rests makes a state: slides may cross each other.": [{
    name: "passed-cells-are-visited",
    belief: "a cell that some slide has crossed were not worth crossing again",
    ordered: true,
    // A mark may note no keys, those held as the slide began, or those held now.
    forms: ["none", "earlier", "all"].map((noted) =>
      cutAt((cell, index, { level, after, marked }) => {
        if (noted !== "all" && !isSign(level, cell)) return false;
        const { keys } = after(noted === "all" ? index + 1 : 0);
        const place = `${cell} ${noted === "none" || keys}`;
        return marked.size === marked.set(place, true).size;
      }, () => "another slide has been there")
    ),
  }],
  "A sign turns Bo at no cost, and the slide goes on.": [{
    name: "signs-ignored",
    belief: "the signs were plain floor",
    cells: { U: ".", D: ".", L: ".", R: "." },
  }, {
    name: "signs-are-walls",
    belief: "the signs were walls",
    cells: { U: "#", D: "#", L: "#", R: "#" },
  }, {
    name: "sign-stops",
    belief: "Bo stopped on a sign, free to swipe any way",
    ...cutAt((cell, _, { level }) => isSign(level, cell)),
  }, {
    name: "sign-costs-a-move",
    belief: "being turned by a sign cost a move",
    forms: [true, false].map((always) =>
      pricingMoves<Bo>(({ level, from, route }) => {
        const turns = (cell: number, i: number): boolean =>
          isSign(level, cell) &&
          (always ||
            level.step(route[i - 1] ?? from.cell, level.at(cell)) !== cell);
        return 1 + route.filter(turns).length;
      })
    ),
  }],
  "U points to the row above, D to the row below, L left and R right.": [{
    name: "signs-mixed-up",
    belief: "the signs pointed other ways",
    forms: ["DULR", "UDRL", "DURL", "LRUD", "RLDU"]
      .map(([U, D, L, R]) => ({ cells: { U, D, L, R } })),
  }],
  "A move is one swipe, however far Bo slides.": [{
    name: "counts-cells",
    belief: "each cell of a slide were a move",
    ...pricingMoves<Bo>(({ route }) => route.length),
  }],
  "A swipe slides Bo until a wall is ahead.": [{
    name: "stops-anywhere",
    belief: "Bo moved one cell at a time",
    ...cutAt(isNoSign),
  }],
});
