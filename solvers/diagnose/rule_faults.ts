// Misreadings of any puzzle's map, header and moves.
import {
  alphabetOf,
  ENDS,
  nameOf,
  settingFields,
  sideLimits,
} from "../engine/legend.ts";
import { DIRECTIONS } from "../engine/level.ts";
import { groupBy, kebabCase } from "../engine/text.ts";
import type {
  Level,
  Limit,
  Misreading,
  Mutation,
  Puzzle,
  State,
  UsualRules,
} from "../engine/types.ts";
import { addingMoves, playingMoves } from "./mutations.ts";

type CellTest = (level: Level, cell: number) => boolean;

const EDGES: Readonly<Record<string, CellTest>> = {
  "first row": ({ cols }, cell) => cell < cols,
  "last row": ({ rows, cols }, cell) => cell >= (rows - 1) * cols,
  "first column": ({ cols }, cell) => cell % cols === 0,
  "last column": ({ cols }, cell) => cell % cols === cols - 1,
};

export function ruleMisreadings(puzzle: Puzzle): Misreading[] {
  return [
    ...forgettingPlayer(puzzle),
    ...moveMisreadings(puzzle),
    ...cellMisreadings(puzzle),
    ...endMisreadings(puzzle),
    ...settingMisreadings(puzzle),
    ...sizeMisreadings(puzzle),
    ...Object.entries(EDGES).map(([edge, isOnEdge]): Misreading => ({
      name: `no-${kebabCase(edge)}`,
      belief: `the ${edge} were off the map`,
      truth: `The ${edge} is part of the map: check the bounds for an index ` +
        "that is off by one.",
      forms: [avoiding(isOnEdge), cutting(isOnEdge)],
    })),
  ];
}

/**
 * Forbids moves that put these parts of a state on a shut cell. With `butToWin`, a
 * winning move is allowed.
 */
function avoiding(
  isShut: CellTest,
  parts = ["cell"],
  butToWin = false,
): Mutation {
  return {
    rules: (usual, level) =>
      filtered(usual, (from, to, route) => {
        const entered = parts.flatMap((part): number[] => [
          ...part === "cell" ? route : [],
          ...[to[part]].flat().filter((cell) =>
            ![from[part]].flat().includes(cell)
          ) as number[],
        ]);
        return !entered.some((cell) => isShut(level, cell)) ||
          butToWin && usual.won(to);
      }, "it never enters a cell on the way"),
  };
}

/** The map is read without some whole rows and columns, unless the start is in them. */
function cutting(isCut: CellTest): Mutation {
  const map: Mutation["map"] = (level) => {
    if (level.floors > 1 || isCut(level, level.start)) return undefined;
    const kept = [...level.cells.keys()].filter((cell) => !isCut(level, cell));
    const rows = new Set(kept.map((cell) => level.point(cell).y)).size;
    return {
      rows,
      cols: kept.length / rows,
      cells: Uint8Array.from(kept, (cell) => level.cells[cell]),
      start: kept.indexOf(level.start),
      goal: kept.indexOf(level.goal),
      marks: level.marks.map((cell) => kept.indexOf(cell)),
    };
  };
  return { map };
}

function cellMisreadings(puzzle: Puzzle): Misreading[] {
  const { format, format: { legend } } = puzzle;
  const pieces = piecePartsOf(puzzle);
  const hasPieces = pieces.length > 0;
  const movers = [["cell"], ...hasPieces ? [pieces, ["cell", ...pieces]] : []];
  const tiles = groupBy(Object.keys(legend), (cell) => legend[cell]);
  const [floor, wall] = [tiles.get("floor")?.[0], tiles.get("wall")?.[0]];
  return [...tiles].flatMap(([tile, cells]): Misreading[] => {
    if (/^(floor|wall)$| on /.test(tile)) return [];
    const readAs = (other: string): Mutation => ({
      cells: Object.fromEntries(cells.map((cell) => [cell, other])),
    });
    const what = `cell "${cells[0]}" (${nameOf(format, tile)})`;
    const butToWin = tile === "goal";
    const unless = butToWin ? " but to win" : "";
    const isTile: CellTest = (level, cell) => level.is(cell, tile);
    const blocks = {
      name: `${kebabCase(tile)}-blocks`,
      belief: `the ${what} could not be entered${unless}`,
      truth: `The rules let ${hasPieces ? "a move" : "the player"} enter the ` +
        `${what}${butToWin ? " without winning" : ""}.`,
      forms: movers.map((parts) => avoiding(isTile, parts, butToWin))
        .concat(!wall || butToWin ? [] : readAs(wall)),
    };
    if (tile === "start" || butToWin || !floor) return [blocks];
    return [blocks, {
      name: `${kebabCase(tile)}-ignored`,
      belief: `the ${what} were plain floor`,
      truth: `The ${what} has a rule of its own.`,
      ...readAs(floor),
    }];
  });
}

type Choice = (cells: readonly number[], level: Level) => number | undefined;

/** The cell that a scan of the map keeps, by how its loops run and where they break. */
const PICKS: Readonly<Record<string, readonly Choice[]>> = {
  "the first": [(cells) => cells[0]],
  "the last": [(cells) => cells.at(-1)],
  one: [
    (cells, { cols }) =>
      cells.find((cell) => cell >= cells.at(-1)! - cells.at(-1)! % cols),
    (cells, { cols }) =>
      cells.findLast((cell) => cell < cells[0] - cells[0] % cols + cols),
    (cells, { cols }) => cells.toSorted((a, b) => a % cols - b % cols)[0],
    (cells, { cols }) => cells.toSorted((a, b) => a % cols - b % cols).at(-1),
  ],
};

/** Where a map may have several starts or goals, a program may note only one. */
function endMisreadings({ format }: Puzzle): Misreading[] {
  const { floor, wall } = alphabetOf(format);
  // It may walk over the others, or not know them for open cells.
  const codes = [floor, wall].filter((code) => code >= 0);
  const several = ENDS.filter((end) => (format.counts?.[end]?.[1] ?? 1) > 1);
  return several.flatMap((end) => {
    const name = nameOf(format, end);
    const keeping = (pick: Choice, code: number): Mutation => ({
      map(level) {
        const all = level.cellsOf(end);
        const kept = pick(all, level) ?? -1;
        const cells = level.cells.slice();
        for (const cell of all) if (cell !== kept) cells[cell] = code;
        return { cells, [end]: kept };
      },
    });
    return Object.entries(PICKS).map(([which, picks]): Misreading => ({
      name: `only-${kebabCase(which)}-${end}`,
      belief: `only ${which} ${name} in the map counted`,
      truth: `A map may have more than one ${name}, and any will do.`,
      forms: picks.flatMap((pick) => codes.map((code) => keeping(pick, code))),
    }));
  });
}

function settingMisreadings({ format }: Puzzle): Misreading[] {
  return settingFields(format).flatMap(({ name, symbol }) =>
    [1, -1].map((change): Misreading => ({
      name: `${kebabCase(name)}-one-${change > 0 ? "more" : "less"}`,
      belief: `the ${name} were ${symbol} ${change > 0 ? "+" : "−"} 1`,
      truth: `The ${name} is ${symbol}, exactly as the header gives it.`,
      map: ({ settings }) => ({
        settings: { ...settings, [name]: settings[name] + change },
      }),
    }))
  );
}

/** The greater of a cell's row and column numbers. */
function farthestOf(level: Level, cell: number): number {
  return Math.max(level.point(cell).x, level.point(cell).y);
}

/** A program that finds no way where this size of a map is above some number. */
function overrun(most: number, sizeOf: (level: Level) => number): Limit {
  return {
    range: [Math.ceil(most / 10), most],
    usual: most - 1,
    at: (n) => ({ answer: (moves, level) => sizeOf(level) > n ? null : moves }),
  };
}

function sizeMisreadings({ format }: Puzzle): Misreading[] {
  const names = format.header.flat().map((field) => field.name);
  const widthFirst = names.indexOf("cols") < names.indexOf("rows");
  const isBeyondSquare = (level: Level, cell: number): boolean =>
    farthestOf(level, cell) > Math.min(level.rows, level.cols);
  const [tallest, widest] = sideLimits(format).most;
  const longest = Math.max(tallest, widest);
  return [{
    name: "sizes-swapped",
    belief: "the map's height and width were swapped",
    truth: `The ${widthFirst ? "width" : "height"} comes first, and the map ` +
      "need not be square.",
    forms: [
      { map: ({ rows, cols }) => ({ rows: cols, cols: rows }) },
      avoiding(isBeyondSquare),
      cutting(isBeyondSquare),
    ],
  }, {
    name: "one-size-for-both",
    belief: "the map were square",
    truth: "The height and the width may differ: check which bounds which.",
    forms: (["rows", "cols"] as const).map((side) =>
      avoiding((level, cell) => farthestOf(level, cell) > level[side])
    ),
  }, {
    name: "small-array",
    belief: "no side of a map were longer than {limit}",
    truth: `A side may be as long as ${longest}: check the arrays.`,
    limit: overrun(longest, ({ rows, cols }) => Math.max(rows, cols)),
  }, {
    name: "short-rows",
    belief: "no row were longer than {limit}",
    truth: `A row may be as long as ${widest}: check the line's buffer.`,
    limit: overrun(widest, ({ cols }) => cols),
  }];
}

const ARROWS: Readonly<Record<string, string>> = {
  U: "up",
  D: "down",
  L: "left",
  R: "right",
};
const DIAGONALS = ["UL", "UR", "DL", "DR"];

/** Whether the puzzle has a move in each of the four directions. */
function isWalk({ moves }: Puzzle): boolean {
  return [...DIRECTIONS].every((letter) => moves.includes(letter));
}

function moveMisreadings(puzzle: Puzzle): Misreading[] {
  const { moves, about } = puzzle;
  if (!moves) return [];
  const spare = [..."WQEZCABFGHIJKMNOPSTVXY"].filter((l) => !moves.includes(l));
  const truth = `The moves are ${[...moves].join(" ")}`;
  const missing = [...moves].map((letter): Misreading => {
    const word = about?.moves?.[letter] ?? (isWalk(puzzle) && ARROWS[letter]);
    return {
      name: `no-move-${letter.toLowerCase()}`,
      belief: `there were no move ${letter}${word ? ` (${word})` : ""}`,
      truth: `${truth}.`,
      moves: moves.replace(letter, ""),
    };
  });
  return [...missing, {
    name: "may-wait",
    belief: "the player may wait",
    truth: `${truth}, and waiting is not one of them.`,
    ...waiting(moves, spare[0]),
  }, {
    name: "diagonal-steps",
    belief: "the player may step diagonally",
    truth: `${truth}, and none is diagonal.`,
    ...isWalk(puzzle) && diagonals(moves, spare.slice(1, 5).join("")),
  }, {
    name: "illegal-move-ends-the-turn",
    belief: "one illegal move ruled out all those that it tries after it",
    truth: "Every move must be tried from every state: look for a break or " +
      "a return where a continue belongs.",
    ordered: true,
    forms: [true, false].map((anyMove) =>
      playingMoves(({ usual, from, letter, route }, spoilt) => {
        if (spoilt.has(from)) return "an earlier move from here was illegal";
        const next = usual.move(from, letter, route);
        const counts = anyMove || route.length > 0;
        if (typeof next === "string" && counts) spoilt.set(from, true);
        return next;
      })
    ),
  }];
}

const WAYS: Readonly<Record<string, string>> = {
  UD: "up or down",
  LR: "left or right",
  ...ARROWS,
};

/** The parts of a mutation that changes nothing but the rules. */
const RULES_ONLY = ["rules", "ordered", "witness"];

/** The misreading in some directions only, as code written out for each may have it. */
export function byDirection(
  puzzle: Puzzle,
  misreading: Misreading,
): Misreading[] {
  const { name, belief, truth, forms = [{}], ...common } = misreading;
  const ofRules = forms.map((form): Mutation => ({ ...common, ...form }))
    .filter((form) =>
      Object.keys(form).every((part) => RULES_ONLY.includes(part))
    );
  if (!isWalk(puzzle) || ofRules.length === 0) return [];
  return Object.entries(WAYS).map(([letters, words]) => ({
    name: `${name}-${kebabCase(words)}`,
    belief: `${belief}, but only on moves ${words}`,
    truth: `${truth} That holds in every direction.`,
    forms: ofRules.map(({ rules, ordered }) => ({
      ordered,
      rules(usual, level) {
        const wrong = { ...usual, ...rules!(usual, level) };
        const by = (letter: string): typeof usual =>
          letters.includes(letter) ? wrong : usual;
        return {
          move: (state, letter, route) => by(letter).move(state, letter, route),
          cost: (from, letter, to) => by(letter).cost(from, letter, to),
        };
      },
    })),
  }));
}

/**
 * Adds a move that stays in place, and advances any number, such as a clock, that
 * all legal moves advance alike.
 */
function waiting(moves: string, letter: string): Mutation {
  return addingMoves(moves, letter, ({ usual, from }) => {
    const outcomes = [...moves].map((other) => usual.move(from, other));
    const [first, ...others] = outcomes.filter((to) => typeof to !== "string");
    const clocks = Object.entries(first ?? {}).filter(([part, value]) =>
      part !== "cell" && typeof from[part] === "number" &&
      others.every((next) => next[part] === value)
    );
    if (clocks.length === 0) return "there is nothing to wait for";
    return { ...from, ...Object.fromEntries(clocks) };
  });
}

/** A diagonal step is a step sideways from the cell above or below. */
function diagonals(moves: string, letters: string): Mutation {
  return addingMoves(moves, letters, ({ usual, level, from, letter }) => {
    const [upright, sideways] = DIAGONALS[letters.indexOf(letter)];
    const cell = level.step(from.cell, upright);
    if (cell < 0) return "the step leaves the map";
    const next = usual.move({ ...from, cell }, sideways);
    const isStep = typeof next === "string" ||
      next.cell === level.step(cell, sideways);
    return isStep ? next : "that is more than a step";
  });
}

/** The parts of a state that hold the cells of pieces, other than `cell`. */
function piecePartsOf({ pieces = {} }: Puzzle): string[] {
  return Object.keys(pieces).filter((part) => part !== "cell");
}

/**
 * A search over the places of pieces, with the player's walks inside it, that marks
 * only those places. Of two arrivals after as many pushes it may keep either.
 */
function forgettingPlayer(puzzle: Puzzle): Misreading[] {
  return piecePartsOf(puzzle).map((part) => ({
    name: `visited-by-${kebabCase(part)}`,
    belief: `the "${part}" were never worth bringing to one place twice, ` +
      "wherever the player then stands",
    truth: `A state is the player's cell together with "${part}", and the ` +
      "visited set must tell all states apart.",
    ordered: true,
    forms: [true, false].map((keepsTies) => ({
      rules(usual) {
        const depths = new Map([[`${usual.start[part]}`, 0]]);
        const admits = (from: State, to: State): boolean => {
          const [before, after] = [`${from[part]}`, `${to[part]}`];
          if (before === after) return true;
          const depth = depths.get(before)! + 1;
          if (depths.has(after)) {
            return keepsTies && depths.get(after) === depth;
          }
          depths.set(after, depth);
          return true;
        };
        return filtered(usual, admits, `the "${part}" has been there`);
      },
    })),
  }));
}

/** The rules with only those moves that pass the test, in either form. */
function filtered(
  usual: UsualRules,
  admits: (from: State, to: State, route: readonly number[]) => boolean,
  refusal: string,
): Partial<UsualRules> {
  return {
    moves: (from, add) =>
      usual.moves(from, (name, to) => admits(from, to, []) && add(name, to)),
    move(from, letter, route = []) {
      const to = usual.move(from, letter, route);
      return typeof to === "string" || admits(from, to, route) ? to : refusal;
    },
  };
}
