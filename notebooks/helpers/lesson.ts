// What the lessons share: reading a pasted map, putting results into words, and
// telling a student what an exercise's check makes of an answer.
import {
  InputError,
  type InputProblem,
  type Level,
  type LevelSettings,
  parseCases,
  parseLevel,
  type Puzzle,
  type SearchReport,
  show,
  solve,
} from "fewest/jupyter";
import { count } from "../../solvers/engine/text.ts";
import { literal, markdown, table } from "../display/bundle.ts";

/**
 * The levels in a text that is either a bare map or a judge's file. `settings`
 * serve only a bare map: a file's headers say it all.
 */
export function pasted<Options>(
  puzzle: Puzzle<Options>,
  text: string,
  settings?: LevelSettings,
): Level<Options>[] {
  const ignored: InputProblem[] = [];
  const onWarning = (problem: InputProblem): void => void ignored.push(problem);
  const file = tried(() => parseCases(puzzle, text, { onWarning }));
  const cases = file instanceof Error ? [] : file;
  // What a judge would ignore may be more cases, and none may be lost.
  if (cases.length > 0 && ignored.length > 0) throw new InputError(ignored[0]);
  if (cases.length > 1) return cases;
  const level = tried(() => parseLevel(puzzle, text, settings));
  if (!(level instanceof Error)) return [level];
  const headed = tried(() => parseLevel(puzzle, text));
  if (!(headed instanceof Error)) return [headed];
  throw file instanceof Error && level instanceof InputError &&
      level.code === "count"
    ? file
    : level;
}

/** What was read, or else why it could not be. */
function tried<T>(read: () => T): T | Error {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError || error instanceof TypeError) return error;
    throw error;
  }
}

function refuse(): never {
  throw new Error(
    "there is no map: mend the cell with the map, and run it again",
  );
}

/** A map cell's level until its map is read: a kernel would keep the one before. */
export const noMap: object = new Proxy({}, {
  get: refuse,
  getPrototypeOf: refuse,
});

/** The case with this number, from 1. Of several, it shows the answer to each. */
export async function chooseCase<Options>(
  levels: readonly Level<Options>[],
  number: number,
): Promise<Level<Options>> {
  if (!Number.isInteger(number) || number < 1 || number > levels.length) {
    const cases = count(levels.length, "case");
    throw new RangeError(`there is no case ${number}: the text has ${cases}`);
  }
  if (levels.length > 1) {
    await say`This file has **${levels.length} cases**, and the lesson follows
      case ${number}. To follow another, change the number in \`chooseCase\`.`;
    await show(table(levels.map((level, i) => ({
      case: i + 1,
      rows: level.rows,
      columns: level.cols,
      ...level.settings,
      "fewest moves": solve(level).moves,
    }))));
  }
  return levels[number - 1];
}

/** A character as Markdown. */
function typed(character: string): string {
  if (character === " ") return "a space";
  return character === "`" ? "`` ` ``" : `\`${character}\``;
}

/** A sentence that lists the characters of a puzzle's maps. */
export function legend({ format }: Pick<Puzzle, "format">): object {
  const { names = {}, spellings = {} } = format;
  const entries = Object.entries(format.legend).map(([cell, tiles]) => {
    const others = Object.keys(spellings).filter((c) => spellings[c] === cell);
    const stack = tiles.split(" on ").map((tile) => names[tile] ?? tile);
    const characters = [cell, ...others].map(typed).join(" or ");
    return `${characters} ${literal(stack.join(" on "))}`;
  });
  return markdown(`The map's characters: ${entries.join(", ")}.`);
}

/** A paragraph that holds searches of one level to its true answer. */
export function grade(reports: readonly SearchReport[], unit = "move"): object {
  const fewest = solve(reports[0].level).moves;
  const results = reports.map(({ name, moves, finished, expanded, fault }) => {
    const who = `_${literal(name)}_`;
    if (!finished) {
      return `${who} gives up after ${count(expanded, "expansion")}.`;
    }
    const found = `${who} finds ${literal(moves ?? "no way")}, which is`;
    if (moves !== fewest) return `${found} **wrong**.`;
    return `${found} ${
      fault ? "the answer, but **see the note below**" : "right"
    }.`;
  });
  const truth = fewest === null
    ? "This map **cannot be won**."
    : `The fewest is **${count(fewest, unit)}**.`;
  return markdown([truth, ...results].join(" "));
}

type Template = [parts: TemplateStringsArray, ...values: unknown[]];

/** A template of Markdown, in which each value stays plain text. */
export function prose(...[parts, ...values]: Template): string {
  const raw = parts.map((part) => part.replace(/\s+/g, " "));
  return String.raw({ raw }, ...values.map(literal));
}

/** Displays a paragraph of Markdown, so that its numbers are computed. */
export function say(...template: Template): Promise<void> {
  return show(markdown(prose(...template)));
}

export function percent(share: number): string {
  return `${literal(+(100 * share).toFixed(1))}%`;
}

/** From `first` to `last`, both included. */
export function range(first: number, last: number, step = 1): number[] {
  const length = Math.round((last - first) / step) + 1;
  return Array.from({ length }, (_, i) => +(first + i * step).toFixed(6));
}

/** The mean of a measure. For a test, that is the share that pass it. */
export function mean<T>(
  items: readonly T[],
  measure: (item: T) => number | boolean,
): number {
  return items.reduce((sum, item) => sum + +measure(item), 0) / items.length;
}

/** What a check makes of an answer, and what it shows as evidence. */
export interface Verdict {
  readonly text: string;
  readonly evidence: readonly unknown[];
}

export function right(reason: string, ...evidence: unknown[]): Verdict {
  return { text: `**✓ Right.** ${reason}`, evidence };
}

export function wrong(reason: string, ...evidence: unknown[]): Verdict {
  return { text: `**✗ Not yet.** ${reason}`, evidence };
}

export function unanswered(advice = "Put yours in this cell"): Verdict {
  const text = `**No answer yet.** ${advice}, and run it again.`;
  return { text, evidence: [] };
}

function isBlank(answer: unknown): boolean {
  return typeof answer === "string" ? !answer.trim() : answer === undefined;
}

/** An error in an answer is what is wrong with it, so a check does not throw. */
export function caught<Result>(judge: () => Result): Result | Verdict {
  try {
    return judge();
  } catch (error) {
    return wrong("Your answer ran into an error:", String(error));
  }
}

function tell({ text, evidence }: Verdict, label = ""): Promise<void> {
  return show(markdown(label + text), ...evidence);
}

/** An exercise's check, which takes the student's answer and shows its verdict. */
type Check<Answer extends unknown[]> = (...answer: Answer) => Promise<void>;

export function answerCheck<T>(judge: (answer: T) => Verdict): Check<[T]> {
  return (answer) =>
    tell(isBlank(answer) ? unanswered() : caught(() => judge(answer)));
}

/** The check of a bare map, or of each case of a judge's file, and of what goes with it. */
export function mapCheck<Rest extends unknown[]>(
  puzzle: Puzzle,
  judge: (level: Level, ...rest: Rest) => Verdict,
  settings?: LevelSettings,
): Check<[map: string, ...Rest]> {
  return async (text, ...rest) => {
    if (isBlank(text)) return tell(unanswered());
    const levels = caught(() => pasted(puzzle, text, settings));
    if (!Array.isArray(levels)) return tell(levels);
    for (const [i, level] of levels.entries()) {
      const label = levels.length > 1 ? `Case ${i + 1}: ` : "";
      await tell(caught(() => judge(level, ...rest)), label);
    }
  };
}
