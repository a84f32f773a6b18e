import { alphabetOf, fieldOf, settingFields, sizeFields } from "./legend.ts";
import { checkKeys, describe, meantName, quote } from "./text.ts";
import type {
  Definition,
  Format,
  ListedRules,
  PieceKind,
  Puzzle,
  Rules,
} from "./types.ts";

/** Each part's `typeof`. */
type Types = Readonly<Record<string, string>>;

const DEFINITION: Types = {
  name: "string",
  aliases: "object",
  format: "object",
  moves: "string",
  freeMoves: "string",
  costs: "list",
  options: "list",
  chosen: "object",
  rules: "function",
  noSolution: "string",
  answer: "function",
  pathIn: "function",
  caseOutput: "function",
  about: "object",
  judge: "object",
  pieces: "object or function",
  art: "object",
  insight: "object",
  generator: "object",
  misreadings: "list",
  interchangeable: "list",
  visited: "function",
  lowerBound: "function",
  easier: "string or function",
  heuristic: "function",
  backwards: "function",
  stateCount: "function",
  solve: "function",
  count: "function",
  verified: "boolean",
};

const FORMAT: Types = {
  legend: "object",
  names: "object",
  spellings: "object",
  counts: "object",
  pairs: "object",
  solvable: "boolean",
  obstacle: "string",
  walled: "boolean",
  connected: "boolean",
  walls: "object",
  header: "object",
  linesAfterMap: "number",
  origin: "number",
  startMayBeGoal: "boolean",
  framing: "string",
  closing: "string",
  blankLine: "string",
  spaced: "boolean",
  maxCases: "number",
  maxCells: "number",
  marks: "object",
  flaws: "function",
  breaches: "function",
  read: "function",
  write: "function",
  title: "function",
  readMoves: "function",
};

const KIND: Types = {
  tile: "string",
  shape: "string or object",
  count: "string or object",
  alike: "boolean",
  home: "string or function",
  goal: "string or function",
  exit: "string",
  labels: "string or object",
  colours: "list",
};

const RULES: Types = {
  start: "object",
  move: "function",
  moves: "function",
  won: "function",
  cost: "function",
  limit: "number",
};

/** The keys of the parts that are objects of their own. */
const NESTED: Readonly<Record<string, readonly string[]>> = {
  about: "origin summary rules reading input output example sample moves".split(
    " ",
  ),
  judge: ["seconds", "megabytes"],
  insight: ["panel", "scene", "panelScene", "caption", "explain"],
  generator: ["families", "knobs", "densest"],
};

/** Throws a `TypeError` for a part that is unknown, misplaced or of a wrong type. */
function checkParts(owner: string, given: object, types: Types): void {
  for (const [part, value] of Object.entries(given)) {
    const type = Object.hasOwn(types, part) && types[part];
    const fits = type === "list"
      ? Array.isArray(value)
      : type && type.includes(typeof value);
    if (type && (value === undefined || fits)) continue;
    const mistake = type
      ? `must be ${
        type === "list" ? "an array" : `of type ${type}`
      }, not ${typeof value}`
      : misplacement(part, types);
    if (mistake) throw new TypeError(`${owner}: ${part} ${mistake}`);
    checkKeys(owner, given, Object.keys(types));
  }
}

function misplacement(part: string, among: Types): string | undefined {
  if (
    among !== DEFINITION && among !== FORMAT &&
    meantName(part, Object.keys(among))
  ) return;
  if (Object.hasOwn(FORMAT, part)) return "belongs inside format";
  if (Object.hasOwn(RULES, part)) {
    return "belongs in the object that rules(level) returns";
  }
  if (Object.hasOwn(DEFINITION, part)) {
    return "belongs in the definition, beside rules";
  }
}

/** Throws a `TypeError` that names the first mistake outside the format. */
export function checkDefinition(definition: Definition): void {
  const { name, moves, freeMoves = "", rules } = definition ?? {};
  const insist = (holds: unknown, reason: string): void => {
    if (!holds) throw new TypeError(`${name || "a puzzle"}: ${reason}`);
  };
  insist(typeof name === "string" && name, "it needs a name");
  insist(
    !moves || typeof moves === "string" && /^[A-Z]+$/.test(moves) &&
        new Set(moves).size === moves.length,
    'moves must be a string of distinct capital letters, such as "UDLR"; to ' +
      "list other moves, leave it out and give the rules moves(state, add)",
  );
  insist(typeof rules === "function", "rules must be a function of a level");
  checkParts(name, definition, DEFINITION);
  for (const [part, keys] of Object.entries(NESTED)) {
    checkKeys(`${name}: ${part}`, Reflect.get(definition, part) ?? {}, keys);
  }
  for (const letter of freeMoves) {
    insist(moves?.includes(letter), `the free move ${letter} is not in moves`);
  }
  const { about, costs, interchangeable = [], options = [] } = definition;
  insist(
    options.every((option) => option.name && option.values?.length),
    "options must be an array of { name, values, help }",
  );
  const isNames = (list: unknown): boolean =>
    Array.isArray(list) && list.every((name) => typeof name === "string");
  insist(
    !costs || isNames(costs) && costs.length > 1,
    'costs must be two or more names, such as ["pushes", "moves"]',
  );
  const { easier, pieces = {} } = definition;
  if (typeof easier === "string") {
    insist(
      /^fewer pieces(, moved singly)?$/.test(easier),
      'easier must be "fewer pieces", "fewer pieces, moved singly" or a function',
    );
    insist(
      Object.values(pieces).some((kind) => typeof kind === "object"),
      'easier needs a kind in pieces, such as { boxes: { tile: "box" } }',
    );
  }
  insist(isNames(interchangeable), "interchangeable must list parts' names");
  insist(
    !about || typeof about.summary === "string" && Array.isArray(about.rules),
    "about needs a summary, and rules as an array of paragraphs",
  );
}

/** Throws a `TypeError` that names the first mistake in a kind of piece. */
export function checkKinds({ name, format, pieces = {} }: Puzzle): void {
  for (const [part, kind] of Object.entries(pieces)) {
    if (typeof kind === "string") continue;
    checkParts(`${name}: pieces.${part}`, kind ?? {}, KIND);
    const mistake = kindMistake(format, kind ?? {});
    if (mistake) throw new TypeError(`${name}: pieces.${part} ${mistake}`);
  }
}

function kindMistake(format: Format, kind: PieceKind): string | undefined {
  const { tile, shape = "cell", count, home, goal, exit } = kind;
  const { tiles } = alphabetOf(format);
  if (!tile) return "needs a tile";
  for (const name of [tile, home, goal]) {
    const isKnown = typeof name !== "string" || format.read ||
      tiles.includes(name) || name === "goal" && fieldOf(format, "goalX");
    if (isKnown) continue;
    return `names ${quote(name)}, which is no tile of the legend; it has ${
      tiles.join(", ")
    }. Pieces that are given by coordinates need format.read`;
  }
  const isShape = Array.isArray(shape)
    ? shape.length > 0 && shape.every((rows) => /^[#.]+(\/[#.]+)*$/.test(rows))
    : ["cell", "rigid", "chain"].includes(shape as string);
  if (!isShape) {
    return 'has no such shape; give "cell", "rigid", "chain", or a list such as ["##", "#/#"]';
  }
  const fields = settingFields(format).map(({ name }) => name);
  if (count && !isRange(count) && !fields.includes(count as string)) {
    return "needs a count that is [least, most], or the name of a setting in " +
      `format.header, which has ${fields.join(", ") || "none"}`;
  }
  if (exit && !/^[UDLR]$/.test(exit)) return "needs an exit of U, D, L or R";
  if ([home, goal, exit].filter(Boolean).length > 1) {
    return "may have only one of home, goal and exit";
  }
}

/** Throws a `TypeError` that names the first mistake in a level's rules. */
export function checkRules(puzzle: Puzzle, rules: Rules & ListedRules): void {
  const owner = `${puzzle.name}: rules(level)`;
  const insist = (holds: unknown, reason: string): void => {
    if (!holds) throw new TypeError(`${owner} ${reason}`);
  };
  insist(typeof rules === "object" && rules, "must return an object");
  // An instance of a class keeps fields of its own beside the rules.
  if (rules.constructor === Object) checkParts(owner, rules, RULES);
  const [wanted, other] = puzzle.moves
    ? ["move", "moves"] as const
    : ["moves", "move"] as const;
  insist(
    !rules[other],
    puzzle.moves
      ? "lists its moves, so leave the letters in moves out of the definition"
      : 'has move, so the definition needs its letters, such as moves: "UDLR"',
  );
  for (const part of ["start", wanted, "won"] as const) {
    insist(rules[part], `must return start, ${wanted} and won; no ${part}`);
  }
  for (const [part, kind] of Object.entries(puzzle.pieces ?? {})) {
    insist(
      typeof kind === "string" || part in rules.start,
      `gave a start with no part "${part}", which pieces declares`,
    );
  }
  insist(!puzzle.costs || rules.cost, "needs cost, since the puzzle has costs");
  insist(
    !("limit" in rules) || rules.limit! > -Infinity,
    `gave the limit ${rules.limit}; it must be a number`,
  );
}

/** Fills in a format's defaults. Throws a `TypeError` that names any mistake. */
export function completeFormat(
  name: string,
  given: Definition["format"],
): Format {
  if (!given?.legend) throw new TypeError(`${name}: it needs format.legend`);
  const format: Format = {
    ...given,
    header: given.header ?? [sizeFields(1, 1000)],
    framing: given.framing ?? (given.closing ? "zeros" : "end-of-file"),
    maxCells: given.maxCells ?? 1_000_000,
  };
  checkParts(`${name}: format`, format, FORMAT);
  const mistake = choiceMistake(format) ?? legendMistake(format) ??
    headerMistake(format);
  if (mistake) throw new TypeError(`${name}: ${mistake}`);
  return format;
}

const CHOICES: Readonly<Record<string, readonly unknown[]>> = {
  framing: ["end-of-file", "zeros", "count"],
  blankLine: ["before", "between", "after"],
  origin: [0, 1],
};

function choiceMistake(format: Format): string | undefined {
  for (const [part, choices] of Object.entries(CHOICES)) {
    const value = Reflect.get(format, part);
    if (value === undefined || choices.includes(value)) continue;
    return `format.${part} must be ${choices.map(describe).join(" or ")}`;
  }
  if (format.closing !== undefined && !/^\S+( \S+)*$/.test(format.closing)) {
    return "format.closing must be one line, with single spaces";
  }
}

function isRange(range: unknown): boolean {
  return Array.isArray(range) && range.length === 2 && range[0] <= range[1];
}

function legendMistake(format: Format): string | undefined {
  const { legend, counts, pairs, obstacle, spellings, marks, walled } = format;
  for (const [cell, tile] of Object.entries(legend)) {
    if (!/^[ -~]$/.test(cell)) {
      return `a cell must be one ASCII character, not ${quote(cell)}`;
    }
    if (typeof tile !== "string") return `the cell "${cell}" needs a tile name`;
  }
  const tiles = Object.values(legend).join(" on ").split(" on ");
  const named = [...Object.keys(counts ?? {}), ...pairs ?? [], obstacle];
  for (const tile of named) {
    if (tile === undefined || tiles.includes(tile)) continue;
    return `format names ${quote(tile)}, which is no tile of the legend; it ` +
      `has ${[...new Set(tiles)].join(", ")}`;
  }
  for (const [tile, range] of Object.entries(counts ?? {})) {
    if (!isRange(range)) return `format.counts.${tile} must be [least, most]`;
  }
  for (const cell of [...Object.values(spellings ?? {}), marks?.cell]) {
    if (cell === undefined || Object.hasOwn(legend, cell)) continue;
    const part = cell === marks?.cell ? "marks" : "spellings";
    return `format.${part} names ${
      quote(`${cell}`)
    }, which is not in the legend`;
  }
  if (marks && !(marks.cell && marks.limit >= 0 && marks.accepts >= 0)) {
    return "format.marks needs a cell, a noun, a limit and accepts";
  }
  const { walls } = format;
  const hasSides = !walls ||
    [..."UDLR"].every((way) => typeof Reflect.get(walls, way) === "string");
  if (!hasSides) return "format.walls needs characters for U, D, L and R";
  if (walled && !walls && !tiles.includes("wall")) {
    return 'format.walled needs a "wall" in the legend';
  }
}

function headerMistake(format: Format): string | undefined {
  const { header, linesAfterMap = 0 } = format;
  if (!Array.isArray(header) || !header.every(Array.isArray)) {
    return "format.header must be an array of lines, each an array of fields";
  }
  const names: string[] = [];
  for (const field of header.flat()) {
    if (!field?.name || !field.symbol || !isRange(field.limits)) {
      return `field ${names.length + 1} of format.header needs a name, a ` +
        "symbol and limits, which are [least, most]";
    }
    if (names.includes(field.name)) {
      return `format.header has two fields named "${field.name}"`;
    }
    names.push(field.name);
  }
  const above = header.slice(0, Math.max(0, header.length - linesAfterMap))
    .flat().map((field) => field.name);
  if (
    !above.includes("side") &&
    !(above.includes("rows") && above.includes("cols"))
  ) {
    return "format.header gives no size above the map: it needs fields " +
      'named "rows" and "cols", or one named "side"';
  }
  for (const end of ["start", "goal"]) {
    if (names.includes(`${end}X`) === names.includes(`${end}Y`)) continue;
    return `format.header needs both ${end}X and ${end}Y, or neither`;
  }
  if (names.includes("marks") && !format.marks) {
    return 'the header field "marks" needs format.marks';
  }
}
