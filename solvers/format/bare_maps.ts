// Maps with no header: how to tell one, where it ends, and what its rows are. Each
// question is settled by counting lines and tiles, before anything is read as a level.
import {
  closingOf,
  firstUnknown,
  headerSymbols,
  isCell,
  nameOf,
  type Quota,
  unknownCharacter,
} from "../engine/legend.ts";
import { count } from "../engine/text.ts";
import type { Field, Format } from "../engine/types.ts";
import { Cursor, itemsOf, numbersIn } from "./lines.ts";
import {
  blanksAreCells,
  cutRow,
  failLength,
  type LevelBuilder,
  slice,
  type TypedRow,
} from "./rows.ts";
import type { Scanner } from "./scanner.ts";
import { mayBeRow, MOST_LINES, titleOf } from "./titles.ts";

const SIZES = ["rows", "cols", "side"];

/** Whether a line where a header is due looks like a row, even mistyped. */
export function looksLikeRow(
  { alphabet, puzzle }: LevelBuilder,
  text: string,
): boolean {
  const marks = [...itemsOf(text.slice(0, 200)).join("")];
  const cells = marks.filter((mark) => isCell(alphabet, mark)).length;
  const numbers = numbersIn(text);
  if (numbers === 0) {
    return !/^[-+]?\d+[\s,;]/.test(text) && cells * 5 >= marks.length * 3;
  }
  // Digits are a row only if they cannot be the header's first line.
  const { header, spaced } = puzzle.format;
  return cells === marks.length && marks.length > 2 &&
    (numbers === 1
      ? header[0].length > 1 || marks.length > 3
      : spaced === true && numbers === marks.length &&
        numbers !== header[0].length);
}

/** Whether the text has the start, the goal and the like: enough, and no more if `exactly`. */
export function hasItsTiles(
  { alphabet }: LevelBuilder,
  text: string,
  exactly = true,
): boolean {
  const amount = ({ holds }: Quota): number => {
    let found = 0;
    for (let i = 0; i < text.length; i++) {
      found += holds[alphabet.cellFor[text.charCodeAt(i)]] ?? 0;
    }
    return found;
  };
  return alphabet.quotas.every((quota) =>
    amount(quota) >= quota.least && !(exactly && amount(quota) > quota.most)
  );
}

/** The size that a header's numbers give a map. */
export function sizeIn(
  { puzzle }: LevelBuilder,
  numbers: readonly string[],
): number[] {
  const names = puzzle.format.header.flat().map(({ name }) => name);
  return ["rows", "cols"].map((side) =>
    Number(numbers[Math.max(names.indexOf(side), names.indexOf("side"))])
  );
}

/** Whether a bare map comes next, though its digits may be like a header's. */
export function bareMapIsNext(
  scanner: Scanner,
  builder: LevelBuilder,
  countIsDue: boolean,
): boolean {
  const { header } = builder.puzzle.format;
  const text = scanner.peekWords() ?? "";
  const numbers = numbersIn(text);
  if (!looksLikeRow(builder, text)) return false;
  if (numbers > 1) {
    // A flattened file has a header, and after it a whole map.
    const items = itemsOf(text).slice(Number(countIsDue));
    const [rows, cols] = sizeIn(builder, items);
    const cells = items.slice(header.flat().length).slice(0, rows * cols);
    return cells.length < (rows * cols || Infinity) ||
      !hasItsTiles(builder, cells.join(""), false);
  }
  const next = numbers === 1 && scanner.lineAfter(1);
  if (!next) return numbers === 0 || !countIsDue;
  const isAlike = next.length === text.length && numbersIn(next) < 2;
  return next.length !== Number(text) &&
    (isAlike || !countIsDue && header[0].length > 1);
}

/**
 * Takes the lines of each map from here to the next title. Throws an `InputError` that
 * shows the header to add if the rows alone leave anything in doubt.
 */
export function takeBareMaps(
  scanner: Scanner,
  builder: LevelBuilder,
  countIsDue: boolean,
): Cursor[][] {
  const { alphabet, log, puzzle: { format } } = builder;
  const blocks: Cursor[][] = [];
  const all: Cursor[] = [];
  let numbersFollow = false;
  for (let line; ([line] = scanner.peekLines(1), line);) {
    const [text, last] = [line.rest(), all.at(-1)];
    const isTitle = (titleOf(text, alphabet)?.kind ?? "words") !== "words";
    if (last && isTitle) refuseIfRow(builder, line, last);
    if (last && (isTitle || itemsOf(text).join(" ") === closingOf(format))) {
      break;
    }
    numbersFollow = numbersIn(text) > 0 && !looksLikeRow(builder, text) &&
      firstUnknown(alphabet, text) >= 0;
    if (last && numbersFollow) break;
    if (all.push(line) > MOST_LINES) {
      log.fail(
        "limit",
        line.place,
        `the header is missing, and without one the limit is ${
          count(MOST_LINES, "line")
        }`,
      );
    }
    if (line.line !== (last?.line ?? -1) + 1) blocks.push([]);
    blocks.at(-1)!.push(line);
    scanner.words()!.finish();
  }
  const cases = countIsDue && blocks.length;
  if (
    numbersFollow ||
    format.header.flat().some(({ name }) => !SIZES.includes(name))
  ) {
    failForHeader(builder, blocks[0], "", cases);
  }
  if (hasOpenEdges(builder, all)) {
    const reason =
      "the header is missing, so it is unclear which blanks round " +
      `the map are cells; above it, add its size as "${headerSymbols(format)}"`;
    log.fail("ambiguous", all[0].placeAt(0), reason);
  }
  // A blank line may part two maps, or be one of those that a paste adds.
  const isMap = (lines: readonly Cursor[]): boolean =>
    hasItsTiles(builder, lines.map((line) => line.rest()).join(""));
  const widths = new Set(
    all.map(({ text }) => cutRow(new Cursor(text, 0), builder, 0).cells.length),
  );
  const areApart = blocks.every(isMap);
  const areJoined = blocks.length > 1 && widths.size === 1 && isMap(all);
  if (areApart && areJoined) {
    failForHeader(
      builder,
      blocks[0],
      ", so it is unclear whether the blank line parts two maps",
      cases,
    );
  }
  return areJoined || !areApart && blocks.length === all.length
    ? [all]
    : blocks;
}

/** Refuses a line that passes for a title, if it could be a row like the other. */
export function refuseIfRow(
  builder: LevelBuilder,
  title: Cursor,
  row: Cursor,
): void {
  const { alphabet, log, puzzle: { format } } = builder;
  const [text, beside] = [title, row].map(({ text }) => text.trim());
  const odd = firstUnknown(alphabet, text);
  if (odd < 0 || !mayBeRow(text, beside.length, alphabet)) return;
  log.fail(
    "character",
    title.placeAt(title.indent + odd),
    `${unknownCharacter(format, text[odd])}; if this line is a title and no ` +
      'row, begin it with a word such as "Level"',
  );
}

/** What a header's number is, as in "the row of the goal". */
export function meaningOf(format: Format, { name }: Field): string {
  const [, end, axis] = /^(start|goal)([XY])$/.exec(name) ?? [];
  const line = axis === "X" ? "column" : "row";
  if (end) return `the ${line} of the ${nameOf(format, end)}`;
  if (name === "side") return "the number of rows and of columns";
  if (name === "marks") return `the number of ${format.marks!.noun}`;
  if (name === "cols") return "the number of columns";
  return `the ${name.endsWith("s") ? "number of " : ""}${name}`;
}

/** Shows the header that these rows lack, with all that they tell filled in. */
export function failForHeader(
  builder: LevelBuilder,
  lines: readonly Cursor[],
  why: string,
  cases: number | false = false,
): never {
  const { format } = builder.puzzle;
  const rows = drawnRows(builder, lines).map((row) => row.cells);
  const mark = format.marks?.cell ?? "\n";
  const known: Record<string, number> = {
    rows: rows.length,
    cols: rows.reduce((most, row) => Math.max(most, row.length), 0),
    side: rows.length,
    marks: rows.join("").split(mark).length - 1,
  };
  const shown = format.header.map((fields) =>
    `"${fields.map(({ name, symbol }) => known[name] ?? symbol).join(" ")}"`
  );
  const below = shown.splice(shown.length - (format.linesAfterMap ?? 0));
  if (cases) shown.unshift(`"${cases}"`);
  const meaning = (field: Field): string =>
    `${field.symbol} is ${meaningOf(format, field)}`;
  const unknown = format.header.flat().filter(({ name }) => !(name in known));
  return builder.log.fail(
    "ambiguous",
    lines[0].placeAt(lines[0].indent),
    `the header is missing${why}; above the map, add the line${
      shown.length > 1 ? "s" : ""
    } ${shown.join(", ")}` +
      (below.length ? `, and below it ${below.join(", ")}` : "") +
      (unknown.length ? `, where ${unknown.map(meaning).join(", ")}` : ""),
  );
}

/** Whether the blanks round these lines could be cells that matter. */
export function hasOpenEdges(
  builder: LevelBuilder,
  lines: readonly Cursor[],
): boolean {
  if (!blanksAreCells(builder)) return false;
  const rows = lines.map(({ text }) => text.trim()).filter((row) => row);
  const border = rows.map((row, index) =>
    index === 0 || index === rows.length - 1 ? row : row[0] + row.at(-1)
  ).join("");
  const wall = String.fromCharCode(builder.alphabet.wall);
  return border.replaceAll(wall, "").length * 2 > border.length;
}

/**
 * The rows of lines that are not blank, less their indentation. They must be of
 * one length, unless the format reads for itself.
 */
export function drawnRows(
  builder: LevelBuilder,
  lines: readonly Cursor[],
): TypedRow[] {
  const ragged = builder.puzzle.format.read !== undefined;
  const from = lines.reduce(
    (least, line) => Math.min(least, line.indent),
    Infinity,
  );
  const to = lines.reduce((most, line) => Math.max(most, line.end), 0);
  const mayBeTrimmed =
    new Set(lines.map(({ indent, end }) => end - indent)).size === 1 ||
    lines.some(({ text }) => text.length < to);
  if (
    blanksAreCells(builder) &&
    (ragged || !mayBeTrimmed || hasOpenEdges(builder, lines))
  ) {
    return lines.map((line) => slice(line, from, to - from));
  }
  const rows = lines.map(({ text, line }) =>
    cutRow(new Cursor(text, line), builder, 0)
  );
  const cols = rows[0].cells.length;
  const index = rows.findIndex((row) => row.cells.length !== cols);
  if (index < 0 || ragged) return rows;
  builder.refuseUnknown(rows[0]);
  return failLength(builder, rows.slice(0, index + 1), cols);
}
