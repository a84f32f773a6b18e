import { alphabetOf, fieldOf, settingFields, sizeFields } from "./legend.ts";
import { checkKeys, describe, listed, meantName, quote } from "./text.ts";
import type {
  Definition,
  Format,
  ListedRules,
  PieceKind,
  Puzzle,
  Rules,
} from "./types.ts";

/** For each part: its `typeof`, or `list`, or else the values that it may have. */
type Types = Readonly<Record<string, string | readonly unknown[]>>;

/** The parts of a definition that are true only of the game that they were written for. */
export const SHORTCUTS: Types = {
  misreadings: "list",
  interchangeable: "list",
  visited: "function",
  lowerBound: "function",
  heuristic: "function",
  backwards: "function",
  stateCount: "function",
  solve: "function",
  count: "function",
};

/**
 * What a copy may change and still be the same game. Any part that is not listed
 * here, today's or a later one, makes the copy lose its original's shortcuts.
 */
export const HARMLESS: Types = {
  name: "string",
  aliases: "object",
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
  easier: "string or function",
  verified: "boolean",
  ...SHORTCUTS,
};

const DEFINITION: Types = {
  format: "object",
  moves: "string",
  freeMoves: "string",
  costs: "list",
  options: "list",
  chosen: "object",
  rules: "function",
  ...HARMLESS,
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
  origin: [0, 1],
  startMayBeGoal: "boolean",
  framing: ["end-of-file", "zeros", "count"],
  closing: "string",
  blankLine: ["before", "between", "after"],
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
  exit: ["U", "D", "L", "R"],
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
const NESTED: Readonly<Record<string, string>> = {
  about: "origin summary rules reading input output example sample moves",
  judge: "seconds megabytes",
  insight: "panel scene panelScene caption explain",
  generator: "families knobs densest",
};

/** Throws a `TypeError` for a part that is unknown, misplaced or of a wrong type. */
function checkParts(owner: string, given: object, types: Types): void {
  for (const [part, value] of Object.entries(given)) {
    const isKnown = Object.hasOwn(types, part);
    const mistake = isKnown
      ? misfit(value, types[part])
      : misplacement(part, types);
    refuse(owner + (types === FORMAT ? "." : ": ") + part, mistake);
    if (!isKnown) checkKeys(owner, given, Object.keys(types));
  }
}

function misfit(value: unknown, type: Types[string]): string | undefined {
  if (value === undefined) return;
  if (typeof type !== "string") {
    if (type.includes(value)) return;
    return `must be ${type.map(describe).join(" or ")}`;
  }
  const isList = type === "list";
  if (isList ? Array.isArray(value) : type.includes(typeof value)) return;
  const wanted = isList ? "an array" : `of type ${type}`;
  return `must be ${wanted}, not ${typeof value}`;
}

function misplacement(part: string, among: Types): string | undefined {
  const isInner = among === KIND || among === RULES;
  if (isInner && meantName(part, Object.keys(among))) return;
  if (Object.hasOwn(FORMAT, part)) return "belongs inside format";
  if (Object.hasOwn(RULES, part)) {
    return "belongs in the object that rules(level) returns";
  }
  if (Object.hasOwn(DEFINITION, part)) {
    return "belongs in the definition, beside rules";
  }
}

function refuse(owner: string, mistake: string | undefined): void {
  if (mistake) throw new TypeError(`${owner} ${mistake}`);
}

/**
 * Throws a `TypeError` that names a definition's first mistake. If it has none, this
 * gives its format, with the defaults filled in.
 */
export function checkDefinition(definition: Definition): Format {
  const owner = `${definition?.name || "a puzzle"}:`;
  refuse(owner, definitionMistake(definition ?? {}));
  const { format: given, pieces = {} } = definition;
  const format: Format = {
    ...given,
    header: given.header ?? [sizeFields(1, 1000)],
    framing: given.framing ?? (given.closing ? "zeros" : "end-of-file"),
    maxCells: given.maxCells ?? 1_000_000,
  };
  checkParts(`${owner} format`, format, FORMAT);
  refuse(owner, legendMistake(format) ?? headerMistake(format));
  for (const [part, kind] of Object.entries(pieces)) {
    if (typeof kind === "string") continue;
    checkParts(`${owner} pieces.${part}`, kind ?? {}, KIND);
    refuse(`${owner} pieces.${part}`, kindMistake(format, kind ?? {}));
  }
  return format;
}

function definitionMistake(definition: Definition): string | undefined {
  const { name, moves, freeMoves = "", rules } = definition;
  if (!name || typeof name !== "string") return "it needs a name";
  const isLettered = typeof moves === "string" && /^[A-Z]+$/.test(moves);
  if (moves && !(isLettered && new Set(moves).size === moves.length)) {
    return 'moves must be a string of distinct capital letters, such as "UDLR"; to ' +
      "list other moves, leave it out and give the rules moves(state, add)";
  }
  if (typeof rules !== "function") return "rules must be a function of a level";
  checkParts(name, definition, DEFINITION);
  for (const [part, keys] of Object.entries(NESTED)) {
    const given = Reflect.get(definition, part) ?? {};
    checkKeys(`${name}: ${part}`, given, keys.split(" "));
  }
  const stray = [...freeMoves].find((letter) => !moves?.includes(letter));
  if (stray) return `the free move ${stray} is not in moves`;
  const { about, costs, interchangeable = [], options = [] } = definition;
  if (!options.every((option) => option.name && option.values?.length)) {
    return "options must be an array of { name, values, help }";
  }
  const isNames = (list: readonly unknown[]): boolean =>
    list.every((name) => typeof name === "string");
  if (costs && !(isNames(costs) && costs.length > 1)) {
    return 'costs must be two or more names, such as ["pushes", "moves"]';
  }
  const { easier, pieces = {} } = definition;
  if (typeof easier === "string") {
    if (!/^fewer pieces(, moved singly)?$/.test(easier)) {
      return 'easier must be "fewer pieces", "fewer pieces, moved singly" or a function';
    }
    if (!Object.values(pieces).some((kind) => typeof kind === "object")) {
      return 'easier needs a kind in pieces, such as { boxes: { tile: "box" } }';
    }
  }
  if (!isNames(interchangeable)) {
    return "interchangeable must list parts' names";
  }
  const hasSummary = typeof about?.summary === "string";
  if (about && !(hasSummary && Array.isArray(about.rules))) {
    return "about needs a summary, and rules as an array of paragraphs";
  }
  if (!definition.format?.legend) return "it needs format.legend";
}

function kindMistake(format: Format, kind: PieceKind): string | undefined {
  const { tile, shape = "cell", count, home, goal, exit } = kind;
  const { tiles } = alphabetOf(format);
  if (!tile) return "needs a tile";
  for (const name of [tile, home, goal]) {
    const isKnown = typeof name !== "string" || format.read ||
      tiles.includes(name) || name === "goal" && fieldOf(format, "goalX");
    if (isKnown) continue;
    const advice = "Pieces that are given by coordinates need format.read";
    return `${namesNoTile(name, tiles)}. ${advice}`;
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
      `format.header, which has ${listed(fields)}`;
  }
  if ([home, goal, exit].filter(Boolean).length > 1) {
    return "may have only one of home, goal and exit";
  }
}

function namesNoTile(name: string, tiles: readonly string[]): string {
  const known = `it has ${[...new Set(tiles)].join(", ")}`;
  return `names ${quote(name)}, which is no tile of the legend; ${known}`;
}

/** Throws a `TypeError` that names the first mistake in a level's rules. */
export function checkRules(puzzle: Puzzle, rules: Rules & ListedRules): void {
  const owner = `${puzzle.name}: rules(level)`;
  // An instance of a class keeps fields of its own beside the rules.
  if (rules?.constructor === Object) checkParts(owner, rules, RULES);
  refuse(owner, rulesMistake(puzzle, rules));
}

function rulesMistake(
  { moves, pieces = {}, costs }: Puzzle,
  rules: Partial<Rules & ListedRules>,
): string | undefined {
  if (typeof rules !== "object" || !rules) return "must return an object";
  if (moves && rules.moves) {
    return "lists its moves, so leave the letters in moves out of the definition";
  }
  if (!moves && rules.move) {
    return 'has move, so the definition needs its letters, such as moves: "UDLR"';
  }
  const wanted = moves ? "move" : "moves";
  const lack = (["start", wanted, "won"] as const).find((part) => !rules[part]);
  if (lack) return `must return start, ${wanted} and won; no ${lack}`;
  for (const [part, kind] of Object.entries(pieces)) {
    if (typeof kind === "string" || part in rules.start!) continue;
    return `gave a start with no part "${part}", which pieces declares`;
  }
  if (costs && !rules.cost) return "needs cost, since the puzzle has costs";
  if ("limit" in rules && !(rules.limit! > -Infinity)) {
    return `gave the limit ${rules.limit}; it must be a number`;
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
  const stray = named.find((it) => it !== undefined && !tiles.includes(it));
  if (stray !== undefined) return `format ${namesNoTile(stray, tiles)}`;
  for (const [tile, range] of Object.entries(counts ?? {})) {
    if (!isRange(range)) return `format.counts.${tile} must be [least, most]`;
  }
  for (const cell of [...Object.values(spellings ?? {}), marks?.cell]) {
    if (cell === undefined || Object.hasOwn(legend, cell)) continue;
    const part = cell === marks?.cell ? "marks" : "spellings";
    const name = quote(`${cell}`);
    return `format.${part} names ${name}, which is not in the legend`;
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
  const { header, linesAfterMap = 0, closing } = format;
  if (closing !== undefined && !/^\S+( \S+)*$/.test(closing)) {
    return "format.closing must be one line, with single spaces";
  }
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
  const hasSides = above.includes("rows") && above.includes("cols");
  if (!hasSides && !above.includes("side")) {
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
