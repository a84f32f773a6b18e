// Where the grammar's complaint is only a symptom, these name the cause. They go by an
// error's code and the lines round it, and never make a refused case readable.
import { quote } from "../engine/text.ts";
import { looksLikeRow } from "./bare_maps.ts";
import { NO_ROW } from "./input.ts";
import { type Cursor, isNumber, numbersIn } from "./lines.ts";
import { type InputProblem, isGarbled, withEncoding } from "./problems.ts";
import type { Reading, Scanner } from "./scanner.ts";
import { isPlainlyTitle, mayBeRow } from "./titles.ts";

/** Whether the line could be what the judge prints. */
export function isAnswer({ puzzle }: Reading, text: string): boolean {
  return isNumber(text) || text === puzzle.noSolution;
}

/** What to add to a complaint about a line below the cases. */
export function answersHint(reading: Reading, text: string): string {
  return isAnswer(reading, text)
    ? '; if answers follow the cases, put a line "Output" above them'
    : "";
}

/**
 * The parts of the error to reword, if there is more to say. The scanner is at its
 * case, which may have had a title.
 */
export function causeOf(
  error: InputProblem,
  scanner: Scanner,
  afterCase: boolean,
  title = "",
): Partial<InputProblem> {
  // A title that cannot be read may have said "Output".
  if (isGarbled(title) && !isGarbled(error.row)) {
    return { reason: withEncoding(error.reason, title) };
  }
  const { alphabet, format } = scanner;
  const found = error.row.trim();
  if (/^[[{]/.test(found) && !alphabet.isCell(found[0])) {
    const reason = "the map is written with brackets, as in code; remove the " +
      "brackets and any quotes, and put one row on each line";
    return { reason };
  }
  if (isGarbled(error.row)) return {};
  const isTitle = error.code === "character" &&
    isPlainlyTitle(found, alphabet) && !mayBeRow(found, found.length, alphabet);
  if (isTitle) {
    const reason = `expected a row but found ${quote(found)}; ${NO_ROW}`;
    return { code: "missing", column: error.row.indexOf(found) + 1, reason };
  }
  if (format.read || error.code !== "header") return {};
  return { reason: error.reason + headerHint(found, scanner, afterCase) };
}

function headerHint(
  found: string,
  scanner: Scanner,
  afterCase: boolean,
): string {
  const { framing, header: [fields] } = scanner.format;
  const text = scanner.peek();
  if (framing !== "zeros" && /^0([ \t,]+0)+$/.test(text)) {
    return `; this puzzle's files have no closing ${quote(text)}`;
  }
  if (afterCase) {
    const isRow = looksLikeRow(scanner, text) ||
      found === text && !/^[-+]?\d+\s/.test(text) && numbersIn(text) === 0;
    const hint = "; does the case above have more rows than its header says?";
    return answersHint(scanner, text) || (isRow ? hint : "");
  }
  const isCount = framing !== "count" && /^\d+$/.test(text) &&
    fields.length > 1 && numbersIn(scanner.peek(1)) === fields.length;
  if (!isCount) return "";
  return `; if ${text} is the number of cases, remove it: this puzzle's files have no count`;
}

/** So many numbered lines leave no doubt. */
const LISTING = 5;
const NUMBERED =
  "the lines seem to be numbered, as in a listing; remove the line number from the start of each";

/**
 * Fails if the lines ahead are numbered, or the rows from a refused one on. With no
 * error it looks only where numbered rows of digits could pass for a narrow map.
 */
export function refuseLineNumbers(
  scanner: Scanner,
  error?: InputProblem,
): void {
  const fail = ([{ place }]: Cursor[]): never =>
    scanner.log.fail("layout", place, NUMBERED);
  const text = scanner.peek();
  const mayPass = /^1[ \t]/.test(text) &&
    numbersIn(text) === scanner.format.header[0].length + 1;
  if (!error && !mayPass) return;
  const ahead = numberedLines(scanner);
  const rests = ahead.map((line) => line.rest().replace(/^\d+/, "").slice(0, 3))
    .join("");
  // Rows of digits can begin 1, 2 by chance, so it takes more than that to be sure.
  const isTelling = scanner.peek(ahead.length) === "" ||
    ahead.length === LISTING || /[^\d\s,]/.test(rests) ||
    ahead.length > 2 && rests === "";
  if (isTelling && ahead.length >= (error ? 2 : 3)) fail(ahead);
  if (!error || !["length", "character", "missing"].includes(error.code)) {
    return;
  }
  const rows = scanner.lookahead(() => {
    while (scanner.lines.line < error.line) scanner.rawLine()?.finish();
    return numberedLines(scanner);
  });
  const enough = rows[0]?.rest().startsWith("0") ? 3 : 2;
  if (!isNumber(error.row.trim()) && rows.length >= enough) fail(rows);
}

/** The lines ahead that begin with numbers in a row, from 0, 1 or their own number. */
function numberedLines(scanner: Scanner): Cursor[] {
  let due: number | undefined;
  return scanner.peekLines(LISTING, (line) => {
    const number = Number(/^\d{1,6}/.exec(line.rest())?.[0]);
    const follows = due === undefined
      ? number <= 1 || number === line.line
      : number === due;
    due = number + 1;
    return follows;
  });
}
