// Maps with no header: how to tell one, where it ends, and what its rows are. Each
// question is settled by counting lines and tiles, before anything is read as a level.
import {
  type Alphabet,
  closingOf,
  nameOf,
  symbolsOf,
} from "../engine/legend.ts";
import { count } from "../engine/text.ts";
import type { Field, Format } from "../engine/types.ts";
import { SIZES } from "./input.ts";
import { Cursor, itemsOf, numbersIn } from "./lines.ts";
import {
  buildLevel,
  cutRow,
  failLength,
  refuseUnknown,
  rowIn,
  type TypedRow,
} from "./rows.ts";
import type { Reading, Scanner } from "./scanner.ts";
import { isPlainlyTitle, mayBeRow, MOST_LINES, titleOf } from "./titles.ts";

/** Whether a line where a header is due looks like a row, even mistyped. */
export function looksLikeRow(reading: Reading, text: string): boolean {
  const { alphabet, format: { header, spaced } } = reading;
  const marks = [...itemsOf(text.slice(0, 200)).join("")];
  const cells = marks.filter((mark) => alphabet.isCell(mark)).length;
  const numbers = numbersIn(text);
  if (numbers === 0) {
    return !/^[-+]?\d+[\s,;]/.test(text) && cells * 5 >= marks.length * 3;
  }
  // Digits are a row only if they cannot be the header's first line.
  return cells === marks.length && marks.length > 2 &&
    (numbers === 1
      ? header[0].length > 1 || marks.length > 3
      : spaced === true && numbers === marks.length &&
        numbers !== header[0].length);
}

/** Whether the text has the start, the goal and the like: enough, and no more if `exactly`. */
function hasItsTiles(
  alphabet: Alphabet,
  text: string,
  exactly = true,
): boolean {
  return alphabet.quotas.every(({ holds, least, most }) => {
    let found = 0;
    for (const mark of text) {
      found += holds[alphabet.cellFor[mark.charCodeAt(0)]] ?? 0;
    }
    return found >= least && !(exactly && found > most);
  });
}

/** The size that a header's numbers give a map. */
function sizeIn({ header }: Format, numbers: string[]): number[] {
  const names = header.flat().map(({ name }) => name);
  return ["rows", "cols"].map((side) =>
    Number(numbers[Math.max(names.indexOf(side), names.indexOf("side"))])
  );
}

/** Whether a bare map comes next, though its digits may be like a header's. */
function bareMapIsNext(scanner: Scanner, countIsDue: boolean): boolean {
  const { alphabet, format, format: { header } } = scanner;
  const text = scanner.peek();
  const numbers = numbersIn(text);
  if (!looksLikeRow(scanner, text)) return false;
  if (numbers > 1) {
    // A flattened file has a header, and after it a whole map.
    const items = itemsOf(text).slice(Number(countIsDue));
    const [rows, cols] = sizeIn(format, items);
    const cells = items.slice(header.flat().length).slice(0, rows * cols);
    return cells.length < (rows * cols || Infinity) ||
      !hasItsTiles(alphabet, cells.join(""), false);
  }
  const next = numbers === 1 && scanner.peek(1);
  if (!next) return numbers === 0 || !countIsDue;
  const isAlike = next.length === text.length && numbersIn(next) < 2;
  return next.length !== Number(text) &&
    (isAlike || !countIsDue && header[0].length > 1);
}

/**
 * Takes the lines of each bare map from here to the next title, if any comes next.
 * `title` is the one above them. Throws an `InputError` that shows the header to add if
 * the rows alone leave anything in doubt.
 */
export function takeBareMaps(
  scanner: Scanner,
  countIsDue: boolean,
  title?: Cursor,
): Cursor[][] {
  if (!bareMapIsNext(scanner, countIsDue)) return [];
  if (title) refuseIfRow(scanner, title, scanner.peekLines(1)[0]);
  const { alphabet, format, log } = scanner;
  const blocks: Cursor[][] = [];
  const all: Cursor[] = [];
  let numbersFollow = false;
  for (let line; ([line] = scanner.peekLines(1), line);) {
    const [text, last] = [line.rest(), all.at(-1)];
    const isTitle = isPlainlyTitle(text, alphabet);
    const isClosing = itemsOf(text).join(" ") === closingOf(format);
    if (last && isTitle) refuseIfRow(scanner, line, last);
    if (last && (isTitle || isClosing)) break;
    numbersFollow = numbersIn(text) > 0 && !looksLikeRow(scanner, text) &&
      alphabet.firstUnknown(text) >= 0;
    if (last && numbersFollow) break;
    if (all.push(line) > MOST_LINES) {
      const most = count(MOST_LINES, "line");
      const reason =
        `the header is missing, and without one the limit is ${most}`;
      log.fail("limit", line.place, reason);
    }
    if (line.line !== (last?.line ?? -1) + 1) blocks.push([]);
    blocks.at(-1)!.push(line);
    scanner.words()!.finish();
  }
  const cases = countIsDue ? blocks.length : 0;
  const fields = format.header.flat();
  if (numbersFollow || fields.some(({ name }) => !SIZES.includes(name))) {
    failForHeader(scanner, blocks[0], "", cases);
  }
  if (hasOpenEdges(alphabet, all)) {
    const reason =
      "the header is missing, so it is unclear which blanks round " +
      `the map are cells; above it, add its size as "${symbolsOf(fields)}"`;
    log.fail("ambiguous", all[0].placeAt(0), reason);
  }
  // A blank line may part two maps, or be one of those that a paste adds.
  const isMap = (lines: readonly Cursor[]): boolean =>
    hasItsTiles(alphabet, lines.map((line) => line.rest()).join(""));
  const widths = new Set(
    all.map((line) => wholeRow(scanner, line).cells.length),
  );
  const areApart = blocks.every(isMap);
  const areJoined = blocks.length > 1 && widths.size === 1 && isMap(all);
  if (areApart && areJoined) {
    const why = ", so it is unclear whether the blank line parts two maps";
    failForHeader(scanner, blocks[0], why, cases);
  }
  const isOne = areJoined || !areApart && blocks.length === all.length;
  return isOne ? [all] : blocks;
}

/** The row that is all of a line, however much of that has been taken. */
function wholeRow(reading: Reading, { text, line }: Cursor): TypedRow {
  return cutRow(reading, new Cursor(text, line), 0);
}

/** Refuses a line that passes for a title, if it could be a row like the other. */
function refuseIfRow(reading: Reading, title: Cursor, row: Cursor): void {
  const { alphabet, log } = reading;
  const text = title.text.trim();
  const odd = alphabet.firstUnknown(text);
  if (odd < 0 || !mayBeRow(text, row.text.trim().length, alphabet)) return;
  const reason = `${alphabet.unknown(text[odd])}; if this line is a title ` +
    'and no row, begin it with a word such as "Level"';
  log.fail("character", title.placeAt(title.indent + odd), reason);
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
function failForHeader(
  reading: Reading,
  lines: Cursor[],
  why: string,
  cases = 0,
): never {
  const { format, log } = reading;
  const rows = drawnRows(reading, lines).map((row) => row.cells);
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
  const unknown = format.header.flat().filter(({ name }) => !(name in known))
    .map((field) => `${field.symbol} is ${meaningOf(format, field)}`);
  const reason = `the header is missing${why}; above the map, add the ` +
    `${shown.length > 1 ? "lines" : "line"} ${shown.join(", ")}` +
    (below.length ? `, and below it ${below.join(", ")}` : "") +
    (unknown.length ? `, where ${unknown.join(", ")}` : "");
  return log.fail("ambiguous", lines[0].placeAt(lines[0].indent), reason);
}

/** Whether the blanks round these lines could be cells that matter. */
function hasOpenEdges(alphabet: Alphabet, lines: Cursor[]): boolean {
  if (!alphabet.hasBlanks) return false;
  const rows = lines.map(({ text }) => text.trim()).filter((row) => row);
  const border = rows.map((row, index) =>
    index === 0 || index === rows.length - 1 ? row : row[0] + row.at(-1)
  ).join("");
  const wall = String.fromCharCode(alphabet.wall);
  return border.replaceAll(wall, "").length * 2 > border.length;
}

/**
 * The rows of lines that are not blank, less their indentation. They must be of
 * one length, unless the format reads for itself.
 */
export function drawnRows(reading: Reading, lines: Cursor[]): TypedRow[] {
  const { alphabet, format: { read } } = reading;
  const from = lines.reduce((at, line) => Math.min(at, line.indent), Infinity);
  const to = lines.reduce((at, line) => Math.max(at, line.end), 0);
  const mayBeTrimmed =
    new Set(lines.map(({ indent, end }) => end - indent)).size === 1 ||
    lines.some(({ text }) => text.length < to);
  const keepsBlanks = alphabet.hasBlanks &&
    (read || !mayBeTrimmed || hasOpenEdges(alphabet, lines));
  if (keepsBlanks) return lines.map((line) => rowIn(line, from, to));
  const rows = lines.map((line) => wholeRow(reading, line));
  const cols = rows[0].cells.length;
  const index = rows.findIndex((row) => row.cells.length !== cols);
  if (index < 0 || read) return rows;
  refuseUnknown(reading, rows[0]);
  return failLength(reading, rows.slice(0, index + 1), cols);
}

/** Whether the lines below a header are as many as it says, but for a closing line. */
function bearsOut(format: Format, lines: readonly Cursor[]): boolean {
  const texts = lines.map((line) => itemsOf(line.rest()).join(" "));
  const [height] = sizeIn(format, texts[0].split(" "));
  return height > 0 && texts.length > height &&
    (texts.length === height + 1 || texts.at(-1) === closingOf(format));
}

/**
 * The rows of a narrow map of digits can each pass for a header. Where the lines do not
 * bear the first one out, this refuses them as a map.
 */
export function refuseNarrowMap(scanner: Scanner): void {
  const { alphabet, format } = scanner;
  if (!format.spaced || format.read) return;
  const isNarrowRow = (line: Cursor): boolean =>
    numbersIn(line.rest()) === format.header[0].length &&
    itemsOf(line.rest()).every((item) => alphabet.isCell(item));
  const lines = scanner.peekLines(MOST_LINES, isNarrowRow);
  if (lines.length < 2 || bearsOut(format, lines)) return;
  if (numbersIn(scanner.peek(lines.length)) > 0) return;
  buildLevel(scanner, drawnRows(scanner, lines));
  failForHeader(scanner, lines, ", and a map this narrow needs one");
}

// `parseLevel` is given one map alone, which leaves less in doubt than a file does.

/** The lines less the titles and fences above them, and the fences below. */
export function withoutTitles(reading: Reading, lines: Cursor[]): Cursor[] {
  const { alphabet, format } = reading;
  const kindOf = (line: Cursor): string => {
    const title = titleOf(line.rest(), alphabet);
    return title?.length === line.rest().length ? title.kind : "";
  };
  const above = format.read ? ["rule", "input"] : ["rule", "input", "name"];
  const from = lines.findIndex((line) => !above.includes(kindOf(line)));
  const to = lines.findLastIndex((line) => kindOf(line) !== "rule");
  if (from > 0 && looksLikeRow(reading, lines[from].rest())) {
    refuseIfRow(reading, lines[from - 1], lines[from]);
  }
  return from < 0 ? lines : lines.slice(from, to + 1);
}

/** Whether the lines are a case as a file has it, and not just a map's rows. */
export function hasHeader(reading: Reading, lines: readonly Cursor[]): boolean {
  const { alphabet, format, format: { read, header, spaced } } = reading;
  const texts = lines.map((line) => line.rest());
  const numbers = numbersIn(texts[0]);
  const areCells = texts.every((text) =>
    alphabet.firstUnknown(spaced ? itemsOf(text).join("") : text) < 0
  );
  const mayBeHeader = read
    ? numbers > 0 || !texts.every((text) => looksLikeRow(reading, text))
    : spaced
    ? numbers === header[0].length ||
      numbers === 1 && (!areCells || texts[0].length === 1)
    : /^\d+(?![^\s,])/.test(texts[0]);
  // Digits may be a narrow map, and are one if they have its shape and its tiles.
  const isEven = areCells &&
    texts.every((text) => text.length === texts[0].length);
  if (!mayBeHeader || !isEven) return mayBeHeader;
  return !hasItsTiles(alphabet, texts.join("")) &&
    (read !== undefined || bearsOut(format, lines));
}

/**
 * The rows of the lines that are `drawn`. Where blanks are cells and no wall bounds
 * them, even lines stand as typed.
 */
export function loneRows(
  reading: Reading,
  lines: Cursor[],
  drawn: Cursor[],
): TypedRow[] {
  const typed = lines.filter(({ text }) => text !== "");
  const asTyped =
    typed.every(({ text }) => text.length === drawn[0].text.length) &&
    !reading.format.read && hasOpenEdges(reading.alphabet, drawn);
  return asTyped ? typed.map((line) => rowIn(line)) : drawnRows(reading, drawn);
}
