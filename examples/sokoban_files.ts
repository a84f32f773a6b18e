// Sokoban's files as people save them: plain rows (.xsb), rows with counts, titles and
// notes (.sok), and XML (.slc). The puzzle itself is in sokoban.ts.
import type { Input, Level, LevelData, Point, Surroundings } from "fewest";

/** The most cells in a level, or moves in a path, that counts may spell out. */
const MOST = 1_000_000;
const MOST_ROWS = 10_000;
const DEEPEST_GROUP = 100;
/** Only so much of a line is matched against patterns, so a long one costs no more. */
const HEAD = 1000;

// Counts and groups

/**
 * Spells out counts and groups: `2(3#-)` is `###-###-`. Lengths are added up before
 * anything is repeated. `fail` is given a reason and an index in the text.
 */
function expand(
  text: string,
  most: number,
  fail: (reason: string, index: number) => never,
): string {
  const open: { before: string; times: number; index: number }[] = [];
  let [done, size] = ["", 0];
  const tokens = /(\d*)([()]|[^\d()]{1,1000}|$)/g;
  for (const { 1: count, 2: marks, index } of text.matchAll(tokens)) {
    const times = Number(count || 1);
    if (times === 0) fail("a count must be at least 1", index);
    if (count && (marks === "" || marks === ")")) {
      fail("a count must have something after it to repeat", index);
    }
    const grow = (length: number): void => {
      if ((size += length) <= most) return;
      fail("the level is too large: the limit is 1,000,000 cells", index);
    };
    if (marks === "(") {
      open.push({ before: done, times, index });
      if (open.length > DEEPEST_GROUP) fail("the groups nest too deep", index);
      done = "";
    } else if (marks === ")") {
      const group = open.pop() ?? fail('this ")" closes no group', index);
      if (done === "") fail("the group is empty", index);
      grow(done.length * (group.times - 1));
      done = group.before + done.repeat(group.times);
    } else if (marks !== "") {
      grow(times + marks.length - 1);
      done += marks[0].repeat(times) + marks.slice(1);
    }
  }
  if (open.length > 0) fail("this group is not closed", open[0].index);
  return done;
}

/** Spells out a saved solution: `2r2R` is `rrRR`. */
export function readMoves(typed: string): string {
  try {
    return expand(typed.replace(/[\s,]+/g, ""), MOST, (reason) => {
      throw new SyntaxError(reason);
    });
  } catch {
    // As it stands, its first digit or bracket is refused as a move.
    return typed;
  }
}

// Which lines are rows

const NOT_OF_A_BOARD = /[^-_ #.$*@+pPbB\d|()]/;
const XML_ROW = /<L ?\/?>/;
const EMPTY_ROW = /^ *\d*[-_]+$/;
const HEADING = /^#{1,3} +[\p{L}\d][^#*|]*$|^#\d+$/u;
/** `-----` and `*** Easy ***` look like rows, but at a board's edge they are not. */
const ORNAMENT = /^ *([-_]{3,}|\*+[^#*]*\p{L}{3}[^#*]*\**)$/u;

/** The line, less a comment after `;` or `//`, or words that follow its last wall. */
function withoutComment(line: string): string {
  const odd = line.search(NOT_OF_A_BOARD);
  if (odd < 0) return line;
  const [before, after] = [line.slice(0, odd), line.slice(odd, odd + HEAD)];
  if (/^\s*(;|\/\/)/.test(after)) return before.trimEnd();
  const end = before.lastIndexOf("#") + 1;
  const hasWords = /^\s[^#]*\p{L}{3}/u.test(line.slice(end, end + HEAD));
  return end > 0 && hasWords ? line.slice(0, end) : line;
}

function isRow(line: string): boolean {
  const head = line.slice(0, HEAD);
  if (XML_ROW.test(head) || ORNAMENT.test(head)) return true;
  if (HEADING.test(head)) return false;
  const board = withoutComment(head);
  if (NOT_OF_A_BOARD.test(board)) {
    // A mistyped row with counts is taken, so that no count gets the blame.
    return /^[-_ \d(]*[#*].*[#*|]$/.test(board) && /\||\d[-_#$*(]/.test(board);
  }
  if (board.length === HEAD || EMPTY_ROW.test(board)) return true;
  // A number in a title, as in "#1-2" or "(#3)", counts no wall.
  const endsAsRow = !/\d/.test(board) ||
    /[#*B|](\d*[-_ .$]|\))*$/.test(board) &&
      !/^#\d+\.$/.test(board);
  return endsAsRow && /[#*]|BB/.test(board);
}

// From lines to rows

/** A row, and where its first cell was typed among the lines of its block. */
interface Row extends Point {
  readonly cells: string;
  /** Whether its cells stand in the line one for one. */
  readonly isPlain: boolean;
}

/** The part of a line that is board, and the index at which it begins. */
function boardIn(line: string, y: number, input: Input): [string, number] {
  if (!XML_ROW.test(line)) return [withoutComment(line), 0];
  const [, tag, board = ""] = /^(\s*<L ?)(?:\/>|>([^<]*)<\/L>)$/.exec(line) ??
    input.fail("each <L>…</L> must be a line of its own", { x: 1, y });
  return [board, tag.length + 1];
}

function rowsIn(lines: readonly string[], input: Input): Row[] {
  const isDrawn = (line: string): boolean =>
    !ORNAMENT.test(line.slice(0, HEAD));
  const rows: Row[] = [];
  let room = MOST;
  const [first, last] = [
    lines.findIndex(isDrawn),
    lines.findLastIndex(isDrawn),
  ];
  for (let y = first + 1; first >= 0 && y <= last + 1; y++) {
    const [board, from] = boardIn(lines[y - 1], y, input);
    const fail = (reason: string, index: number): never =>
      input.fail(reason, { x: from + index + 1, y });
    const odd = board.search(NOT_OF_A_BOARD);
    if (odd >= 0) fail(`unknown character ${JSON.stringify(board[odd])}`, odd);
    const spelt = expand(board, room, fail);
    room -= spelt.length;
    // A line's last row may have a "|" after it too.
    for (const cells of spelt.replace(/\|$/, "").split("|", MOST_ROWS + 1)) {
      if (rows.length === MOST_ROWS) fail("the level has over 10,000 rows", 0);
      rows.push({ cells, x: from + 1, y, isPlain: cells === board });
    }
  }
  return rows;
}

// Open walls

/** The cells, as `[row, col]`, that can be reached from these without crossing walls. */
function* reached(
  rows: readonly string[],
  from: readonly number[][],
  walls: string,
): Generator<number[]> {
  const seen = rows.map((row) => new Uint8Array(row.length));
  const stack = [...from];
  for (let cell; (cell = stack.pop());) {
    const [row, col] = cell;
    if (seen[row]?.[col] !== 0 || walls.includes(rows[row][col])) continue;
    seen[row][col] = 1;
    yield cell;
    stack.push(...around(cell));
  }
}

function around([row, col]: number[]): number[][] {
  return [[row - 1, col], [row + 1, col], [row, col - 1], [row, col + 1]];
}

/**
 * A cell by which play could leave the map. Boxes on targets may stand for walls, so
 * what lies behind them matters only if it has a loose box or a free target.
 */
function gapIn(rows: readonly string[]): number[] | undefined {
  const row = rows.findIndex((cells) => /[@+pP]/.test(cells));
  if (row < 0) return;
  const inPlay = [[row, rows[row].search(/[@+pP]/)]];
  for (const [row, col] of reached(rows, inPlay, "#")) {
    if ("$b.".includes(rows[row][col])) inPlay.push([row, col]);
  }
  for (const cell of reached(rows, inPlay, "#*B")) {
    if (around(cell).some(([row, col]) => !rows[row]?.[col])) return cell;
  }
}

// A level

/** The next level. Taking it by `block` lets the levels after a bad one be read. */
export function read(input: Input): LevelData | undefined {
  for (let lines; (lines = input.block(isRow)).length > 0;) {
    const typed = rowsIn(lines, input);
    const rows = typed.map(({ cells }) => cells);
    // A banner is walls round some words, and a line of stars parts levels.
    if (/^[-_ #]*$|^[-_ *]*$/.test(rows.join(""))) continue;
    const gap = gapIn(rows);
    if (!gap) return { rows };
    const [row, col] = gap;
    const { x, y, isPlain } = typed[row];
    input.fail(
      `the walls are open: there is a gap at row ${row + 1}, column ${col + 1}`,
      { x: isPlain ? x + col : x, y },
    );
  }
}

/** An empty line would end the level, so an empty row is written as `-`. */
export function write(level: Level): string {
  const rows = level.toRows().map((row) => row.trim() === "" ? "-" : row);
  return `${rows.join("\n")}\n\n`;
}

// Titles

const TITLE_NOTE = /^\s*Title\s*:\s*(?=\S)/i;
const ENTITIES: Readonly<Record<string, string>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
};

function unescaped(xml: string): string {
  return xml.replace(
    /&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi,
    (all, code, name) =>
      code ? String.fromCodePoint(Number(`0${code}`)) : ENTITIES[name] ?? all,
  );
}

/**
 * Parts the lines between two boards into the first's notes and the second's heading.
 * The heading is the paragraph that touches the second board alone, or else the last
 * line, if that follows a blank line or is the only one.
 */
function parted(between: readonly string[]): [string[], string[]] {
  const lines = between.filter((line) => !/^\s*(::|```|~~~)/.test(line));
  const last = lines.findLastIndex((line) => line !== "");
  const paragraph = lines.slice(0, last + 1).lastIndexOf("") + 1;
  const isOnlyLine = last === 0 && !TITLE_NOTE.test(lines[0]);
  const isHeading = isOnlyLine ||
    paragraph > 0 && (paragraph === last || last === lines.length - 1);
  if (!isHeading) return [lines, []];
  return [lines.slice(0, paragraph), lines.slice(paragraph, last + 1)];
}

/** A level's `Id` in XML, its `Title:` note, or else the title line above it. */
export function title(
  { above, below, isFirst, isLast }: Surroundings,
): string | undefined {
  const tag = above.findLast((line) => line.includes("<Level "));
  const id = tag && /\sId=(?:"([^"]*)"|'([^']*)')/i.exec(tag);
  if (id) return unescaped(id[1] ?? id[2]);
  const [, heading] = parted(isFirst ? ["", ...above] : above);
  const notes = isLast ? below : parted(below)[0];
  const note = [...heading, ...notes].find((line) => TITLE_NOTE.test(line));
  if (note) return note.replace(TITLE_NOTE, "");
  return heading.length === 1 ? heading[0] : undefined;
}
