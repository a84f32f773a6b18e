// The grammar of one case, as a format's `header` declares it.
import type { Level } from "../level.ts";
import { isCell } from "./alphabet.ts";
import { sizeRefusal } from "./assemble.ts";
import { numbersIn } from "./cursor.ts";
import type { Draft } from "./draft.ts";
import { takeCleanRows } from "./fast/clean_rows.ts";
import { badHeader, Header } from "./header.ts";
import type { Place } from "./input_error.ts";
import { type Layout, layoutOf, pointIn, settingsIn } from "./layout.ts";
import type { RowReader } from "./rows.ts";
import type { Scanner } from "./scanner.ts";

export class DeclaredCase {
  readonly #scanner: Scanner;
  readonly #draft: Draft;
  readonly #rows: RowReader;
  readonly #layout: Layout;

  constructor(scanner: Scanner, draft: Draft, rows: RowReader) {
    this.#scanner = scanner;
    this.#draft = draft;
    this.#rows = rows;
    this.#layout = layoutOf(draft.puzzle.format);
  }

  /** The case, or `undefined` for a size of zero that closes the file. */
  read(): Level | undefined {
    const draft = this.#draft;
    const layout = this.#layout;
    const { format } = draft.puzzle;
    const header = new Header(format, this.#scanner);
    const { values, places } = header;
    const above = format.header.length - (format.linesAfterMap ?? 0);
    for (const fields of format.header.slice(0, above)) header.read(fields);
    const isZero = values[layout.rows] === 0 && values[layout.cols] === 0;
    const closesOnZeros = format.framing === "zeros" && !format.closing;
    if (isZero && closesOnZeros && !this.#scanner.open) return;
    this.#beginMap(header);
    this.#readRows(places);
    for (const fields of format.header.slice(above)) header.read(fields);
    for (const at of layout.settings) {
      draft.checkSetting(layout.fields[at], values[at], places[at]);
    }
    draft.count();
    for (const at of layout.ends) {
      draft.placeEnd(at.end, pointIn(at, values), places[Math.min(at.x, at.y)]);
    }
    if (layout.marks >= 0) this.#compareMarks(header);
    return draft.finish(settingsIn(layout, values));
  }

  #beginMap({ values, places }: Header): void {
    const { log, puzzle: { format } } = this.#draft;
    const { rows, cols, floors } = this.#layout;
    const { open } = this.#scanner;
    const sizes = floors < 0 ? [rows, cols] : [rows, cols, floors];
    const empty = sizes.find((at) => values[at] < 1);
    if (empty !== undefined) {
      log.fail(
        places[empty],
        "bad header: a map needs at least one row and column",
      );
    }
    const storeys = floors < 0 ? 1 : values[floors];
    const stacked = values[rows] * storeys;
    const refusal = sizeRefusal(format, stacked, values[cols]);
    if (refusal) log.fail(places[0], refusal);
    this.#draft.begin(stacked, values[cols], storeys);
    if (open && this.#isSurplus(open.rest())) {
      log.fail(open.place, badHeader(format, "more numbers than that"));
    }
  }

  /** Whether what follows the header on its line is numbers, but no row. */
  #isSurplus(rest: string): boolean {
    const { alphabet, cols } = this.#draft;
    const numbers = rest.length < 40 ? numbersIn(rest) : 0;
    return numbers > 0 && !isCell(alphabet, rest[0]) ||
      numbers === 1 && rest.length !== cols;
  }

  #readRows(places: readonly Place[]): void {
    const scanner = this.#scanner;
    const draft = this.#draft;
    const { rows, cols, floors, puzzle: { format } } = draft;
    const lastPlace = (): Place =>
      draft.filled > 0
        ? draft.placeOf(draft.filled * cols - 1)
        : places.at(-1)!;
    this.#rows.begin(rows, cols, places[0].line);
    for (let floor = 0; floor < floors; floor++) {
      if (floor > 0 && format.blankLine) scanner.wantBlankLine();
      const end = (floor + 1) * rows / floors;
      while (draft.filled < end) {
        const { firstByte, lines } = scanner;
        const [row, line] = [draft.filled, lines.line];
        if (firstByte >= 0 && takeCleanRows(lines, draft, end)) {
          draft.traceRows(row, line);
          this.#rows.sawCleanRow();
        } else draft.addRow(this.#rows.take(draft.filled, lastPlace));
      }
    }
  }

  #compareMarks({ values, places }: Header): void {
    const { log, census: { marks }, puzzle: { format } } = this.#draft;
    const { fields, marks: at } = this.#layout;
    if (values[at] === marks.length) return;
    const reason = `${fields[at].symbol} is ${values[at]}, but the map's ` +
      `${format.marks!.noun} number ${marks.length}`;
    log.doubt(places[at], reason, "; going by the map");
  }
}
