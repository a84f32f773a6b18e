import type { Level } from "../level.ts";
import type { Puzzle } from "../puzzle.ts";
import { isNumber, numbersIn } from "./cursor.ts";
import type { Bookmark } from "./fast/exact_reader.ts";
import { InputError, type InputProblem } from "./input_error.ts";
import { beginsMap, readBareMaps } from "./pastes/bare_map.ts";
import { refuseLineNumbers } from "./pastes/causes.ts";
import { Margins } from "./pastes/margins.ts";
import type { PastedAnswers } from "./pastes/sample_output.ts";
import { PlainReader } from "./plain_reader.ts";

/** What the readers can be asked. */
export interface ReadOptions {
  /** Told of input that is doubtful but has one clear reading. */
  readonly onWarning?: (warning: InputProblem) => void;
  /** Told of the answers below a heading such as "Sample Output". */
  readonly onAnswers?: (answers: PastedAnswers) => void;
}

/** The reader for what people paste: titles, answers and bare maps too. */
export class CaseReader extends PlainReader {
  readonly #margins: Margins;
  /** Maps without a header that are still to be handed out, the next one last. */
  #bareMaps: Level[] = [];

  constructor(
    puzzle: Puzzle,
    { onWarning, onAnswers }: ReadOptions = {},
    bookmark?: Bookmark,
  ) {
    super(puzzle, onWarning, bookmark);
    this.#margins = new Margins(this.scanner, this.grammar, onAnswers);
    if (bookmark?.cases) this.#margins.noteRead(bookmark.stage !== "closed");
  }

  /** Expects cases at once, though the format opens with a count. */
  skipCount(): void {
    this.grammar.stage = "cases";
  }

  protected override takeClean(): Level | undefined {
    if (this.#bareMaps.length > 0) return this.#bareMaps.pop();
    if (this.#margins.inOutput) return;
    const level = this.grammar.takeClean();
    if (level) this.#margins.noteRead(true);
    return level;
  }

  protected override read(): Level | undefined {
    const { scanner } = this;
    if (this.#margins.take()) return;
    try {
      if (this.#mayBeNumbered()) refuseLineNumbers(scanner);
      const level = this.grammar.step();
      this.#margins.noteRead(level !== undefined);
      return level;
    } catch (error) {
      if (!(error instanceof InputError) || scanner.starved) throw error;
      scanner.rewind(scanner.start);
      return this.#recover(error);
    }
  }

  protected override finish(): void {
    this.#margins.finish();
    super.finish();
  }

  /** Finds another reading of what the grammar refused, or else the true cause. */
  #recover(error: InputError): Level | undefined {
    const { scanner, grammar: { draft } } = this;
    const margins = this.#margins;
    if (draft.puzzle.format.read && margins.skipRefused(error)) return;
    const text = scanner.peekWords() ?? "";
    const bare = !draft.puzzle.format.read && !scanner.open && text &&
      margins.allowsBareMap && beginsMap(draft, text);
    try {
      if (bare) {
        this.#bareMaps = readBareMaps(scanner, this.grammar).reverse();
        margins.noteRead(true);
        return this.#bareMaps.pop();
      }
    } catch (other) {
      if (!(other instanceof InputError)) throw other;
      scanner.rewind(scanner.start);
      // One number above rows of another length was a header after all.
      if (!isNumber(text) || !/too (short|long)/.test(other.reason)) {
        error = other;
      }
    }
    refuseLineNumbers(scanner, error);
    return margins.fail(error);
  }

  /** Numbered rows of digits can read as a narrow map, with no error to show it. */
  #mayBeNumbered(): boolean {
    const { scanner } = this;
    const { header } = this.grammar.draft.puzzle.format;
    const text = !scanner.open && this.#margins.allowsBareMap &&
      scanner.peekWords();
    return !!text && /^1[ \t]/.test(text) &&
      numbersIn(text) === header[0].length + 1;
  }
}
