// Where the grammar's complaint is only a symptom, these name the cause. They go by an
// error's code and the lines round it, and never make a refused case readable.
import { closingOf, isCell } from "../engine/legend.ts";
import { quote } from "../engine/text.ts";
import { drawnRows, failForHeader, looksLikeRow, sizeIn } from "./bare_maps.ts";
import type { LevelBuilder } from "./rows.ts";
import { type Cursor, isNumber, itemsOf, numbersIn } from "./lines.ts";
import { type InputProblem, isGarbled } from "./problems.ts";
import type { Scanner } from "./scanner.ts";
import { mayBeRow, MOST_LINES, titleOf } from "./titles.ts";

/** Whether the line could be what the judge prints. */
export function isAnswer({ puzzle }: LevelBuilder, text: string): boolean {
  return isNumber(text) || text === puzzle.noSolution;
}

/** What to add to a complaint about a line below the cases. */
export function answersHint(builder: LevelBuilder, text: string): string {
  return isAnswer(builder, text)
    ? '; if answers follow the cases, put a line "Output" above them'
    : "";
}

/** The parts of the error to reword, if there is more to say. The scanner is at its case. */
export function causeOf(
  error: InputProblem,
  scanner: Scanner,
  builder: LevelBuilder,
  afterCase: boolean,
): Partial<InputProblem> {
  const { alphabet, puzzle: { format } } = builder;
  const found = error.row.trim();
  if (/^[[{]/.test(found) && !isCell(alphabet, found[0])) {
    const reason = "the map is written with brackets, as in code; remove the " +
      "brackets and any quotes, and put one row on each line";
    return { reason };
  }
  if (isGarbled(error.row)) return {};
  const isTitle = error.code === "character" &&
    (titleOf(found, alphabet)?.kind ?? "words") !== "words" &&
    !mayBeRow(found, found.length, alphabet);
  if (isTitle) {
    const reason = `expected a row but found ${
      quote(found)
    }; is a row missing, or the header wrong?`;
    return { code: "missing", column: error.row.indexOf(found) + 1, reason };
  }
  if (format.read || error.code !== "header") return {};
  const hint = headerHint(found, scanner, builder, afterCase);
  return { reason: error.reason + hint };
}

function headerHint(
  found: string,
  scanner: Scanner,
  builder: LevelBuilder,
  afterCase: boolean,
): string {
  const { framing, header: [fields] } = builder.puzzle.format;
  const text = scanner.peekWords() ?? "";
  if (framing !== "zeros" && /^0([ \t,]+0)+$/.test(text)) {
    return `; this puzzle's files have no closing ${quote(text)}`;
  }
  if (afterCase) {
    const isRow =
      found === text && !/^[-+]?\d+\s/.test(text) && numbersIn(text) === 0 ||
      looksLikeRow(builder, text);
    return answersHint(builder, text) ||
      (isRow
        ? "; does the case above have more rows than its header says?"
        : "");
  }
  const isCount = framing !== "count" && /^\d+$/.test(text) &&
    fields.length > 1 &&
    numbersIn(scanner.lineAfter(1)) === fields.length;
  return isCount
    ? `; if ${text} is the number of cases, remove it: this puzzle's files have no count`
    : "";
}

/** Whether the lines below a header are as many as it says, but for a closing line. */
export function bearsOut(
  builder: LevelBuilder,
  lines: readonly Cursor[],
): boolean {
  const texts = lines.map((line) => itemsOf(line.rest()).join(" "));
  const [height] = sizeIn(builder, texts[0].split(" "));
  return height > 0 && texts.length > height &&
    (texts.length === height + 1 ||
      texts.at(-1) === closingOf(builder.puzzle.format));
}

/**
 * The rows of a narrow map of digits can each pass for a header. Where the lines do not
 * bear the first one out, this refuses them as a map.
 */
export function refuseNarrowMap(scanner: Scanner, builder: LevelBuilder): void {
  const { alphabet, puzzle: { format } } = builder;
  if (!format.spaced || format.read) return;
  const lines = scanner.peekLines(
    MOST_LINES,
    (line) =>
      numbersIn(line.rest()) === format.header[0].length &&
      itemsOf(line.rest()).every((item) => isCell(alphabet, item)),
  );
  if (lines.length < 2 || bearsOut(builder, lines)) return;
  if (numbersIn(scanner.lineAfter(lines.length)) > 0) return;
  builder.build(drawnRows(builder, lines));
  failForHeader(builder, lines, ", and a map this narrow needs one");
}

/** So many numbered lines leave no doubt. */
const LISTING = 5;

/**
 * Fails if the lines ahead are numbered, or the rows from a refused one on. With no
 * error it looks only where numbered rows of digits could pass for a narrow map.
 */
export function refuseLineNumbers(
  scanner: Scanner,
  { log, puzzle }: LevelBuilder,
  error?: InputProblem,
): void {
  const text = scanner.peekWords() ?? "";
  if (
    !error &&
    !(/^1[ \t]/.test(text) &&
      numbersIn(text) === puzzle.format.header[0].length + 1)
  ) return;
  const ahead = numberedLines(scanner);
  const rests = ahead.map((line) => /^\d+(.{0,3})/.exec(line.rest())![1]);
  // Rows of digits can begin 1, 2 by chance, so it takes more than that to be sure.
  const isTelling = scanner.lineAfter(ahead.length) === "" ||
    ahead.length === LISTING ||
    /[^\d\s,]/.test(rests.join("")) ||
    rests.length > 2 && rests.join("") === "";
  let [first] = isTelling && ahead.length >= (error ? 2 : 3) ? ahead : [];
  if (
    !first && error && ["length", "character", "missing"].includes(error.code)
  ) {
    const rows = scanner.lookahead(() => {
      while (scanner.lines.line < error.line) scanner.rawLine()?.finish();
      return numberedLines(scanner);
    });
    if (
      !isNumber(error.row.trim()) &&
      rows.length >= (rows[0]?.rest().startsWith("0") ? 3 : 2)
    ) {
      [first] = rows;
    }
  }
  if (!first) return;
  const reason =
    "the lines seem to be numbered, as in a listing; remove the line number from the start of each";
  log.fail("layout", first.place, reason);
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
